//! The family tree of a set of games.

use std::collections::BTreeSet;

use pocketlud_arena::parallel;
use serde::Serialize;

use super::ancestry::{Character, Lineage};
use super::{Influence, Known, Revival, Specimen, influence};
use crate::attestation::year;
use crate::words::one_line;
use crate::{Error, Years};

/// Games joined by likeness, what their ancestors were like, and what crossed between branches.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FamilyTree {
    /// The games' names.
    pub games: Vec<String>,
    /// When each is attested, if its description says.
    pub dates: Vec<Option<Years>>,
    /// The distance between each two games.
    pub distances: Vec<Vec<f64>>,
    /// The tree in Newick's notation.
    pub newick: String,
    /// The forks of the tree, from the root on.
    pub ancestors: Vec<Ancestor>,
    /// What descent does not explain, the strongest first.
    pub influences: Vec<Influence>,
    #[serde(skip)]
    pub(super) lineage: Lineage,
    #[serde(skip)]
    pub(super) is_revived: bool,
}

/// A game that may never have existed, from which two branches descend.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ancestor {
    /// `A1` for the root, then `A2` and so on.
    pub name: String,
    /// The games beneath it.
    pub descendants: Vec<String>,
    /// The ludemes that it is more likely than not to have had, the most telling first.
    pub ludemes: Vec<Trait>,
    /// The earliest year of any of its descendants, which it must precede.
    pub before: Option<i32>,
    /// Its rules, after [`FamilyTree::revive`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revival: Option<Revival>,
}

/// A likely ludeme of an ancestor.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trait {
    /// The ludeme.
    pub ludeme: String,
    /// Its probability, if the tree is right.
    pub confidence: f64,
}

impl FamilyTree {
    /// Joins at least two games. How rare each ludeme is comes from the `known` games.
    ///
    /// It tells `on_progress` each further share of the whole that is done.
    pub fn of(
        games: &[&Specimen],
        known: &Known,
        on_progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, Error> {
        let count = games.len();
        if count < 2 {
            return Err(Error::TooFewGames);
        }
        let profiles = Vec::from_iter(games.iter().map(|game| known.profile(game)));
        let row = |one: usize| {
            let (ours, later) = (&profiles[one], profiles[one + 1..].iter());
            let row = Vec::from_iter(later.map(|theirs| ours.distance(theirs)));
            on_progress((2 * row.len()) as f64 / (count * (count - 1)) as f64);
            row
        };
        let upper = parallel::map(0..count, row);
        let between = |one: usize, other: usize| {
            one.abs_diff(other).checked_sub(1).map_or(0.0, |later| upper[one.min(other)][later])
        };
        let mut tree = Self {
            games: distinct_names(games),
            distances: (0..count)
                .map(|one| (0..count).map(|other| between(one, other)).collect())
                .collect(),
            dates: games.iter().map(|game| game.attestation.years).collect(),
            is_revived: false,
            newick: String::new(),
            ancestors: Vec::new(),
            influences: Vec::new(),
            lineage: Lineage::new(count, upper.concat()),
        };
        tree.newick = tree.newick_of_root();
        tree.add_history(games, known);
        Ok(tree)
    }

    fn add_history(&mut self, games: &[&Specimen], known: &Known) {
        let ludemes = BTreeSet::from_iter(games.iter().flat_map(|game| &game.ludemes));
        let ludemes = known.most_telling_first(ludemes.into_iter());
        let characters = Vec::from_iter(ludemes.iter().map(|ludeme| Character {
            is_present: games.iter().map(|game| game.ludemes.contains(ludeme)).collect(),
            frequency: known.frequency(ludeme),
        }));
        let chances = self.lineage.infer(&characters);
        for node in (games.len()..self.lineage.nodes.len()).rev() {
            let likely = ludemes.iter().zip(&chances).filter(|(_, chances)| chances[node] > 0.5);
            let likely = likely.map(|(ludeme, chances)| Trait {
                ludeme: ludeme.clone(),
                confidence: chances[node],
            });
            let beneath = self.lineage.nodes[node].games.iter();
            self.ancestors.push(Ancestor {
                name: self.name_of(node),
                before: beneath.clone().filter_map(|&game| Some(self.dates[game]?.from)).min(),
                revival: None,
                descendants: beneath.map(|&game| self.games[game].clone()).collect(),
                ludemes: likely.collect(),
            });
        }
        let history = influence::History {
            tree: self,
            ludemes: &ludemes[..ludemes.partition_point(|ludeme| known.is_telling(ludeme))],
            characters: &characters,
            chances: &chances,
        };
        self.influences = history.influences();
    }

    /// The name of a game or an ancestor.
    pub(super) fn name_of(&self, node: usize) -> String {
        self.games
            .get(node)
            .cloned()
            .unwrap_or_else(|| format!("A{}", self.lineage.nodes.len() - node))
    }

    /// The years of a game, or the year before which an ancestor was played.
    pub(super) fn date_of(&self, node: usize) -> Option<String> {
        match self.dates.get(node) {
            Some(years) => years.map(|years| years.to_string()),
            None => self.ancestors[self.lineage.root() - node]
                .before
                .map(|it| format!("before {}", year(it))),
        }
    }

    fn newick_of_root(&self) -> String {
        let mut texts = Vec::<String>::new();
        for (node, fork) in self.lineage.nodes.iter().enumerate() {
            let text = match fork.children {
                None => format!("'{}'", one_line(&self.games[node]).replace('\'', "''")),
                Some(children) => {
                    let [one, other] = children.map(|child| {
                        format!(
                            "{}:{:.4}",
                            std::mem::take(&mut texts[child]),
                            self.lineage.branch(child)
                        )
                    });
                    format!("({one},{other}){}", self.name_of(node))
                }
            };
            texts.push(text);
        }
        texts.concat() + ";"
    }
}

/// Files in two folders may have one name.
fn distinct_names(games: &[&Specimen]) -> Vec<String> {
    let name = |(index, game): (usize, &&Specimen)| match games[..index]
        .iter()
        .filter(|earlier| earlier.name == game.name)
        .count()
    {
        0 => game.name.clone(),
        earlier => format!("{} ({})", game.name, earlier + 1),
    };
    games.iter().enumerate().map(name).collect()
}
