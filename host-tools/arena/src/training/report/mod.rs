//! The report: one HTML page that needs no other file.

mod figures;

use pocketlud_agents::AgentKind;
use pocketlud_page::{escape, page, section, table};

use super::Analysis;
use super::analysis::{Tree, best_index};
use super::candidate::{Candidate, SEARCHES};

const TELLING_CONCEPTS: usize = 3;

impl Analysis {
    /// The tables, the dendrogram, a plot of the clusters and the tree, as a page of HTML.
    pub fn report(&self) -> String {
        let (data, reduction) = (&self.data, &self.reduction);
        let summary = format!(
            "{} games and {} rounds of two matches. Utilities are from -1 to 1, with 95% intervals. \
             Of {} concepts, selection kept {}, and {} components explain 90% of their variance.",
            data.games.len(),
            self.rounds,
            data.columns.len(),
            reduction.selected.len(),
            reduction.components[0].len(),
        );
        let tree = format!("<ul>{}</ul>", self.branch(&self.tree));
        page(
            "How the portfolio was trained",
            &[
                section("Data", &summary, ""),
                self.selector_section(),
                section("The decision tree", "This is the tree that ships.", &tree),
                self.heuristic_section(),
                section(
                    "Dendrogram",
                    "Ward's linkage, on the reduced concepts.",
                    &figures::dendrogram(self),
                ),
                self.cluster_section(),
                self.subset_section(),
                self.game_section(),
            ],
        )
    }

    fn selector_section(&self) -> String {
        let validation = &self.validation;
        let hindsight = ("best in each game, with hindsight", validation.per_game_best);
        let rows = validation.selectors.iter().chain([&hindsight]);
        let rows = rows.map(|(name, utility)| vec![(*name).to_owned(), utility.to_string()]);
        let text = format!(
            "Utility against UCT in held-out games. None of the {} families of near-duplicates is split between folds.",
            validation.families
        );
        section("Selectors", &text, &table(&["Selector", "Utility"], rows))
    }

    fn heuristic_section(&self) -> String {
        let rows = self.findings.iter().flat_map(|(goal, finding)| {
            finding.pairs.iter().map(move |(pair, utility): &(Candidate, _)| {
                let ships = if pair.terms == finding.terms() { "yes" } else { "" };
                vec![
                    goal.clone(),
                    finding.games.to_string(),
                    pair.to_string(),
                    utility.to_string(),
                    ships.to_owned(),
                ]
            })
        });
        let text = "The best two terms for each goal, against the heuristic that the rules suggest, at equal work.";
        section("Heuristics", text, &table(&["Goal", "Games", "Terms", "Utility", "Ships"], rows))
    }

    fn cluster_section(&self) -> String {
        let telling = self.clustering.telling_columns(&self.reduction.standard, TELLING_CONCEPTS);
        let rows =
            self.clustering.0.iter().zip(telling).zip(1..).map(|((games, telling), number)| {
                let concepts = telling
                    .iter()
                    .map(|&(column, gap)| format!("{} {gap:+.1}", self.data.columns[column]));
                let best = name(best_index(self.data.mean_utilities(games)));
                vec![
                    number.to_string(),
                    games.len().to_string(),
                    Vec::from_iter(concepts).join(", "),
                    best.to_owned(),
                ]
            });
        let text = "K-means, on the first two components. A telling concept has its gap to the other clusters, in standard deviations.";
        let table = table(&["Cluster", "Games", "Telling concepts", "Best search"], rows);
        section("Clusters", text, &(figures::clusters(self) + &table))
    }

    fn subset_section(&self) -> String {
        let everything = Vec::from_iter(0..self.data.games.len());
        let row = |words: [&str; 3], games: usize, correlation: f64, utilities| {
            let labels = words
                .map(str::to_owned)
                .into_iter()
                .chain([games.to_string(), format!("{correlation:.3}")]);
            Vec::from_iter(labels.chain(cells(utilities)))
        };
        let full = row(
            ["every game", "", ""],
            everything.len(),
            1.0,
            self.data.mean_utilities(&everything),
        );
        let rows = self.subsets.iter().map(|subset| {
            row(
                [subset.concepts, subset.method.name(), subset.picking],
                subset.games.len(),
                subset.correlation,
                subset.utilities,
            )
        });
        let best = self.subsets[0].games.iter().map(|&game| self.data.games[game].game.as_str());
        let text = format!(
            "Pearson's correlation of the searches' utilities with those in every game. The best subset is {}.",
            Vec::from_iter(best).join(", ")
        );
        let heads = with_searches(&["Concepts", "Clustering", "Picking", "Games", "Correlation"]);
        section("Subsets", &text, &table(&heads, [full].into_iter().chain(rows)))
    }

    fn game_section(&self) -> String {
        let rows = self.data.games.iter().zip(&self.data.utilities).map(|(game, &utilities)| {
            Vec::from_iter(
                [game.game.clone(), game.goal.clone()].into_iter().chain(cells(utilities)),
            )
        });
        let text = "Each search against UCT, whose utility against itself is 0 by symmetry.";
        section("Games", text, &table(&with_searches(&["Game", "Goal"]), rows))
    }

    fn branch(&self, tree: &Tree) -> String {
        match tree {
            Tree::Leaf { search, games } => {
                format!("<li><b>{}</b> ({games} games)</li>", name(*search))
            }
            Tree::Split { column, most, branches } => {
                let concept = escape(&self.data.columns[*column]);
                let [low, high] = [0, 1].map(|side| self.branch(&branches[side]));
                format!(
                    "<li>{concept} &le; {most}<ul>{low}</ul></li><li>{concept} &gt; {most}<ul>{high}</ul></li>"
                )
            }
        }
    }
}

fn name(search: usize) -> &'static str {
    AgentKind::from(SEARCHES[search]).name()
}

fn with_searches(heads: &[&'static str]) -> Vec<&'static str> {
    heads.iter().copied().chain((0..SEARCHES.len()).map(name)).collect()
}

fn cells(utilities: [f64; SEARCHES.len()]) -> [String; SEARCHES.len()] {
    utilities.map(|utility| format!("{utility:.2}"))
}
