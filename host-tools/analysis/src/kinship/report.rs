//! Relatives and family trees as text, pages and tables.

use std::fmt;

use maud::{Markup, html};
use pocketlud_page::{page, section, table};

use super::{Ancestor, FamilyTree, Influence, Relative, Relatives};
use crate::Years;
use crate::attestation::year;
use crate::words::{columns, count, csv, one_line};
use pocketlud_page::chart::bars;

const DISTANCES: &str = "A distance runs from 0, the same rules, to 1, nothing in common. It is \
    drawn from the rules alone, never from names or notes. The edit distance is how much of one \
    tree of ludemes must change to give the other, with rare ludemes counting most. The overall \
    distance also takes in the ludemes and concepts that both use, wherever they stand.";

const TREE: &str = "Games are joined in order of likeness. That suggests descent, but does not \
    prove it: one idea may have been had twice. A date is when a game is attested, and it may be \
    far older. The forks A1, A2 and so on stand for ancestors.";

const ANCESTORS: &str = "The most telling of the ludemes that each ancestor is more likely than \
    not to have had, with that probability. It takes the tree to be right. The command “pocketlud \
    grammar” says what each ludeme means.";

const INFLUENCE: &str = "Rules are borrowed as well as inherited. An arrow joins two games that \
    share ludemes which their common ancestor probably lacked, and is thicker as more is shared. \
    It starts at the game that is attested first. Where the dates do not tell, it is dashed, and \
    starts in the branch where they seem older. Colours are the tree's main branches.";

const REVIVED: &str = "Each ancestor as a game that runs: the descendant that agrees best with its \
    likely ludemes, changed towards the other branch for as long as it then agrees better.";

impl Relatives {
    /// The report, as a page of HTML.
    pub fn html(&self) -> String {
        let bar = |it: &Relative| {
            let distances = [it.distance, it.edit_distance].into_iter().chain(it.concept_distance);
            (it.name.clone(), distances.collect())
        };
        let chart = bars(
            &["Overall distance", "Edit distance", "Concept distance"],
            &Vec::from_iter(self.nearest.iter().map(bar)),
        );
        let listing = |relatives: &[Relative]| {
            let heads = [
                "Game",
                "Overall distance",
                "Edit distance",
                "Concept distance",
                "Shared ludemes",
                "Shared concepts",
            ];
            let row = |it: &Relative| [it.row(6), vec![it.shared_concepts.join(", ")]].concat();
            table(&heads, relatives.iter().map(row))
        };
        let sections = [
            section("Verdict", &self.verdict(), &[]),
            section("Nearest games", DISTANCES, &[chart, listing(&self.nearest)]),
            section("By edit distance alone", "", &[listing(&self.by_edit_distance)]),
            section("By concepts alone", self.want_of_concepts(), &[listing(&self.by_concepts)]),
        ];
        page(&format!("Relatives of {}", self.game), &sections)
    }

    /// The nearest games, a row each, for a spreadsheet.
    pub fn csv(&self) -> String {
        let heads = [
            "name",
            "distance",
            "edit_distance",
            "concept_distance",
            "shared_ludemes",
            "shared_concepts",
        ];
        let row = |it: &Relative| {
            let distances = [Some(it.distance), Some(it.edit_distance), it.concept_distance];
            let distances =
                distances.map(|value| value.map(|it| format!("{it:.4}")).unwrap_or_default());
            let shared = [it.shared_ludemes.join(";"), it.shared_concepts.join(";")];
            [it.name.clone()].into_iter().chain(distances).chain(shared).collect()
        };
        csv([heads.map(String::from).to_vec()].into_iter().chain(self.nearest.iter().map(row)))
    }

    fn verdict(&self) -> String {
        let (game, others) = (&self.game, count(self.searched, "other game"));
        match self.nearest.first() {
            Some(nearest) => format!("Of {others}, the nearest to {game} is {}.", nearest.name),
            None => format!("There is no other game to compare {game} with."),
        }
    }

    fn want_of_concepts(&self) -> &'static str {
        let is_unknown = self.by_concepts.is_empty() && self.searched > 0;
        if is_unknown { "Its concepts are not known, as it does not compile." } else { "" }
    }
}

impl Relative {
    fn row(&self, ludemes: usize) -> Vec<String> {
        let distances = [Some(self.distance), Some(self.edit_distance), self.concept_distance];
        let distances =
            distances.map(|value| value.map_or("-".to_owned(), |it| format!("{it:.2}")));
        let shared = written(&self.shared_ludemes, ludemes);
        [self.name.clone()].into_iter().chain(distances).chain([shared]).collect()
    }
}

impl fmt::Display for Relatives {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heads = ["Game", "Distance", "By edits", "By concepts", "Shared ludemes"];
        let rows = self.nearest.iter().map(|relative| relative.row(4));
        writeln!(f, "{}\n\n{}", one_line(&self.verdict()), columns(&heads, rows))?;
        for (measure, relatives) in
            [("edit distance", &self.by_edit_distance), ("concepts", &self.by_concepts)]
        {
            let names = Vec::from_iter(relatives.iter().take(3).map(|it| one_line(&it.name)));
            if !names.is_empty() {
                writeln!(f, "By {measure} alone: {}", names.join(", "))?;
            }
        }
        match self.nearest.first().filter(|nearest| !nearest.shared_concepts.is_empty()) {
            Some(it) => writeln!(
                f,
                "Concepts shared with {}: {}",
                one_line(&it.name),
                it.shared_concepts.join(", ")
            )?,
            None => writeln!(f)?,
        }
        f.write_str(self.want_of_concepts())
    }
}

impl FamilyTree {
    /// The report, as a page of HTML.
    pub fn html(&self) -> String {
        let ancestors = self.ancestors.iter().map(|ancestor| {
            let before = ancestor.before.map(year).unwrap_or_default();
            let beneath = &ancestor.descendants;
            let games = match &beneath[..] {
                [first, _, _, _, .., last] => format!("{} games, {first} to {last}", beneath.len()),
                _ => beneath.join(", "),
            };
            vec![ancestor.name.clone(), games, before, ancestor.most_telling(6)]
        });
        let links = match self.influences[..] {
            [] => html! { p { ("Descent explains nearly all that these games share.") } },
            _ => {
                let rows = self.influences.iter().map(|link| link.row(10));
                html! { (self.influence_map()) (table(&["From", "To", "Strength", "Ludemes"], rows)) }
            }
        };
        let sections = [
            section("Family tree", TREE, &[self.diagram()]),
            section("Horizontal influence", INFLUENCE, &[links]),
            section(
                "Ancestors",
                ANCESTORS,
                &[table(&["Ancestor", "Of", "Before", "Likely ludemes"], ancestors)],
            ),
            html! { @if self.is_revived { (section("Ancestors that run", REVIVED, &[self.revivals()])) } },
            section(
                "Newick",
                "The tree, for programs that draw or study trees.",
                &[html! { pre { (self.newick) } }],
            ),
        ];
        page(&format!("A family of {} games", self.games.len()), &sections)
    }

    fn revivals(&self) -> Markup {
        html! {
            @for ancestor in &self.ancestors {
                details {
                    summary { (ancestor.name) ": " (ancestor.rules()) }
                    @if let Some(it) = &ancestor.revival { pre { (it.conjecture.description) } }
                }
            }
        }
    }

    /// The distances as a square, for a spreadsheet.
    pub fn csv(&self) -> String {
        let heads = ["name".to_owned()].into_iter().chain(self.games.clone()).collect();
        let rows = self.games.iter().zip(&self.distances).map(|(name, row)| {
            [name.clone()].into_iter().chain(row.iter().map(|it| format!("{it:.4}"))).collect()
        });
        csv([heads].into_iter().chain(rows))
    }
}

impl Ancestor {
    fn rules(&self) -> String {
        self.revival.as_ref().map_or("none of its descendants can be played".to_owned(), |it| {
            format!("{} ({:.0}% agreement)", it.conjecture.made(), 100.0 * it.agreement)
        })
    }

    fn most_telling(&self, most: usize) -> String {
        let ludemes = self.ludemes.iter().take(most);
        // No inference is certain, so it never rounds to 100%.
        let percent = |confidence: f64| (100.0 * confidence).min(99.0);
        Vec::from_iter(ludemes.map(|it| format!("({}) {:.0}%", it.ludeme, percent(it.confidence))))
            .join(", ")
    }
}

impl Influence {
    fn row(&self, ludemes: usize) -> Vec<String> {
        let strength = format!("{:.2}", self.strength);
        let dated = |name: &str, years: Option<Years>| {
            years.map_or(name.to_owned(), |years| format!("{name}, {}", year(years.from)))
        };
        let (from, to) = (dated(&self.from, self.from_years), dated(&self.to, self.to_years));
        vec![from, to, strength, written(&self.ludemes, ludemes)]
    }
}

impl fmt::Display for FamilyTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pending = vec![(self.lineage.root(), String::new(), String::new())];
        while let Some((node, lead, margin)) = pending.pop() {
            let mut line = lead + &self.name_of(node);
            line.extend(self.date_of(node).map(|date| format!(", {date}")));
            if let Some([one, other]) = self.lineage.nodes[node].children {
                line +=
                    &format!("  {}", self.ancestors[self.lineage.root() - node].most_telling(3));
                pending.push((other, format!("{margin}└ "), format!("{margin}  ")));
                pending.push((one, format!("{margin}├ "), format!("{margin}│ ")));
            }
            writeln!(f, "{}", one_line(&line))?;
        }
        if !self.influences.is_empty() {
            let heads = ["Influence of", "On", "Strength", "Ludemes"];
            write!(
                f,
                "\n{}",
                columns(&heads, self.influences.iter().take(10).map(|link| link.row(4)))
            )?;
        }
        if self.is_revived {
            let rows = self.ancestors.iter().map(|it| vec![it.name.clone(), it.rules()]);
            write!(f, "\n{}", columns(&["Ancestor", "Runs with"], rows))?;
        }
        Ok(())
    }
}

/// The first of these ludemes, in brackets as a description has them.
fn written(ludemes: &[String], most: usize) -> String {
    Vec::from_iter(ludemes.iter().take(most).map(|ludeme| format!("({ludeme})"))).join(" ")
}
