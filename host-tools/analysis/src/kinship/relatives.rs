//! The known games that are nearest to one.

use pocketlud_arena::{parallel, sort};
use serde::Serialize;

use super::{Known, Specimen, distance};

/// The games beyond those asked for whose exact distance is worked out.
const SHORTLIST: usize = 20;

/// The known games that are nearest to one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Relatives {
    /// The game's name.
    pub game: String,
    /// How many other games were searched.
    pub searched: usize,
    /// The nearest, by every measure together.
    pub nearest: Vec<Relative>,
    /// The nearest by edit distance alone.
    pub by_edit_distance: Vec<Relative>,
    /// The nearest by concepts alone. There are none if the game's concepts are not known.
    pub by_concepts: Vec<Relative>,
}

/// A game, and what it shares with another. Distances are from 0 to 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Relative {
    /// Its name.
    pub name: String,
    /// Every measure together.
    pub distance: f64,
    /// The weighted edit distance between the ludeme trees.
    pub edit_distance: f64,
    /// The share of their concepts that only one has, unless either uses an unsupported ludeme.
    pub concept_distance: Option<f64>,
    /// The ludemes of both, the most telling first.
    pub shared_ludemes: Vec<String>,
    /// The concepts of both.
    pub shared_concepts: Vec<String>,
}

impl Relatives {
    /// The `most` known games nearest to `game`, which is not its own relative.
    pub fn of(game: &Specimen, known: &Known, most: usize) -> Self {
        let profile = known.profile(game);
        let mut others = known.by_kinship(game, &profile);
        let concepts = game.concept_names();
        let relative = |&index: &usize| {
            let (other, theirs) = (&known.games()[index], &known.profiles[index]);
            let edit_distance = profile.edit_distance(theirs);
            let mut shared_concepts = other.concept_names();
            shared_concepts.retain(|concept| concepts.contains(concept));
            Relative {
                name: other.name.clone(),
                distance: distance(edit_distance, profile.kinship(theirs)),
                edit_distance,
                concept_distance: profile.concept_distance(theirs),
                shared_ludemes: known.most_telling_first(game.ludemes.intersection(&other.ludemes)),
                shared_concepts,
            }
        };
        let searched = others.len();
        let shortlist = parallel::map(others.iter().take(most.saturating_add(SHORTLIST)), relative);
        let nearest_by = |key: fn(&Relative) -> f64| {
            let mut sorted = Vec::from_iter(&shortlist);
            sort::rising(&mut sorted, |it| key(it));
            sorted.into_iter().take(most).cloned().collect()
        };
        let concept_distance = |&other: &usize| profile.concept_distance(&known.profiles[other]);
        others.retain(|other| concept_distance(other).is_some());
        others.sort_by_cached_key(|other| concept_distance(other).map(f64::to_bits));
        Self {
            game: game.name.clone(),
            searched,
            nearest: nearest_by(|relative| relative.distance),
            by_edit_distance: nearest_by(|relative| relative.edit_distance),
            by_concepts: parallel::map(others.iter().take(most), relative),
        }
    }
}
