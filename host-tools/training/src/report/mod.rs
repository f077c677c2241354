//! The report: one HTML page that needs no other file.

mod figures;

use maud::{Markup, html};
use pocketlud_page::{list, page, section, table};

use super::Analysis;
use super::analysis::{Tree, best_index};
use super::candidate::{self, Candidate};
use super::experiment::KILOTHON_DIVISOR;

const TELLING_CONCEPTS: usize = 3;

impl Analysis {
    /// The tables, the dendrogram, a plot of the clusters and the tree, as a page of HTML.
    pub fn report(&self) -> String {
        let (data, reduction) = (&self.data, &self.reduction);
        let summary = format!(
            "{} games and {} rounds of matches. A configuration's utility is its score under the \
             Kilothon's rules on the device, with 1/{KILOTHON_DIVISOR} of the time for both sides, \
             or with all of it where two of them were close. It runs from -1 for a loss to 1 for a win, with a 95% interval. \
             Of {} concepts, selection kept {}, and {} components explain 90% of their variance.",
            data.games.len(),
            self.rounds,
            data.columns.len(),
            reduction.selected.len(),
            reduction.components[0].len(),
        );
        let tree = html! { ul { (self.branch(&self.tree)) } };
        page(
            "How the portfolio was trained",
            &[
                section("Data", &summary, &[]),
                self.selector_section(),
                section("The decision tree", "This is the tree that ships.", &[tree]),
                self.heuristic_section(),
                self.gain_section(),
                section(
                    "Dendrogram",
                    "Ward's linkage, on the reduced concepts. The strip beneath gives each game the \
                     colour of its cluster in the next section; point at it for the name.",
                    &[figures::dendrogram(self)],
                ),
                self.cluster_section(),
                self.subset_section(),
                self.game_section(),
            ],
        )
    }

    fn selector_section(&self) -> Markup {
        let validation = &self.validation;
        let hindsight = ("best in each game, with hindsight", validation.per_game_best);
        let rows = validation.selectors.iter().chain([&hindsight]);
        let rows = rows.map(|(name, utility)| vec![(*name).to_owned(), utility.to_string()]);
        let text = format!(
            "Each selector picks a configuration in games that it was not fitted to. None of the {} \
             families of near-duplicates is split between folds. Game by game, the tree leads the \
             best single one by {}.",
            validation.families, validation.tree_lead
        );
        section("Selectors", &text, &[table(&["Selector", "Utility"], rows)])
    }

    fn heuristic_section(&self) -> Markup {
        let rows = self.findings.iter().flat_map(|(goal, finding)| {
            finding.pairs.iter().map(move |(pair, utility): &(Candidate, _)| {
                let ships = if pair.terms == finding.terms() { "yes" } else { "" };
                vec![
                    goal.clone(),
                    finding.games.to_string(),
                    Vec::from_iter(
                        pair.terms.iter().map(|(term, weight)| format!("{term:?} {weight}%")),
                    )
                    .join(", "),
                    utility.to_string(),
                    ships.to_owned(),
                ]
            })
        });
        let text = "The best two terms for each goal, each weighting in alpha-beta against the heuristic \
                    that the rules suggest, at equal work. Only a clear gain ships.";
        section(
            "Heuristics",
            text,
            &[table(&["Goal", "Its games", "Terms", "Utility", "Ships"], rows)],
        )
    }

    fn gain_section(&self) -> Markup {
        let rows = self.gains.iter().map(|gain| {
            vec![gain.over.to_owned(), gain.games.to_string(), gain.utility.to_string()]
        });
        let text = if self.gains.is_empty() {
            "The stage `gains` has not been played."
        } else {
            "How much more alpha-beta scores with its trained heuristic and uniform time."
        };
        section(
            "What heuristics and time add",
            text,
            &[table(&["Than with", "Games", "Gain"], rows)],
        )
    }

    fn cluster_section(&self) -> Markup {
        let telling = self.clustering.telling_columns(&self.reduction.standard, TELLING_CONCEPTS);
        let rows =
            self.clustering.0.iter().zip(telling).zip(1..).map(|((games, telling), number)| {
                let concepts = telling
                    .iter()
                    .map(|&(column, gap)| format!("{} {gap:+.1}", self.data.columns[column]));
                let best = self.name(best_index(self.data.mean_utilities(games)));
                vec![
                    number.to_string(),
                    games.len().to_string(),
                    Vec::from_iter(concepts).join(", "),
                    best,
                ]
            });
        let text = "K-means, plotted on the first two components. Each telling concept is followed \
                    by its gap to the other clusters, in standard deviations.";
        let table = table(&["Cluster", "Games", "Telling concepts", "Best configuration"], rows);
        section("Clusters", text, &[figures::clusters(self), table])
    }

    fn subset_section(&self) -> Markup {
        let everything = Vec::from_iter(0..self.data.games.len());
        let row = |words: [&str; 3], games: usize, correlation: f64, utilities: &[f64]| {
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
            &self.data.mean_utilities(&everything),
        );
        let rows = self.subsets.iter().map(|subset| {
            row(
                [subset.concepts, subset.method.name(), subset.picking],
                subset.games.len(),
                subset.correlation,
                &subset.utilities,
            )
        });
        let best = self.subsets[0].games.iter().map(|&game| self.data.games[game].game.clone());
        let best = folded("The games of the best subset", &list(best));
        let text =
            "Pearson's correlation of the configurations' utilities with those in every game.";
        let heads = self.heads(&["Concepts", "Clustering", "Picking", "Games", "Correlation"]);
        section("Subsets", text, &[table(&borrowed(&heads), [full].into_iter().chain(rows)), best])
    }

    fn game_section(&self) -> Markup {
        let rows = self.data.games.iter().zip(&self.data.utilities).map(|(game, utilities)| {
            Vec::from_iter(
                [game.game.clone(), game.goal.clone()].into_iter().chain(cells(utilities)),
            )
        });
        let text =
            "Each configuration's mean utility. It may rest on one match, so trust no single row.";
        section(
            "Games",
            text,
            &[folded("Every game", &table(&borrowed(&self.heads(&["Game", "Goal"])), rows))],
        )
    }

    fn name(&self, configuration: usize) -> String {
        candidate::name(self.data.configurations[configuration])
    }

    /// These heads, and then one for each configuration.
    fn heads(&self, first: &[&str]) -> Vec<String> {
        let names = self.data.configurations.iter().copied().map(candidate::name);
        first.iter().map(|&head| head.to_owned()).chain(names).collect()
    }

    fn branch(&self, tree: &Tree) -> Markup {
        match tree {
            Tree::Leaf { configuration, games } => {
                html! { li { b { (self.name(*configuration)) } " (" (games) " games)" } }
            }
            Tree::Split { column, most, branches } => {
                let concept = &self.data.columns[*column];
                let (unless, when) = match self.data.values.iter().all(|row| row[*column] <= 1.0) {
                    true => (format!("without {concept}"), format!("with {concept}")),
                    false => (format!("{concept} ≤ {most}"), format!("{concept} > {most}")),
                };
                let [low, high] = [0, 1].map(|side| self.branch(&branches[side]));
                html! { li { (unless) ul { (low) } } li { (when) ul { (high) } } }
            }
        }
    }
}

/// Markup that stays hidden until the reader asks for it.
fn folded(summary: &str, body: &Markup) -> Markup {
    html! { details { summary { (summary) } (body) } }
}

fn borrowed(heads: &[String]) -> Vec<&str> {
    heads.iter().map(String::as_str).collect()
}

fn cells(utilities: &[f64]) -> impl Iterator<Item = String> {
    utilities.iter().map(|utility| format!("{utility:.2}"))
}
