//! A game with a weight on each of its features, and the ways in which two are compared.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use pocketlud_engine::Concepts;

use super::Specimen;
use super::aim::Aim;
use super::edit::Tree;
use super::genome::{Gene, Part};
use super::specimen::Sides;

/// How much each [`Part`] counts. The rules of play and of the end make a game what it is.
const PARTS: [f64; 4] = [2.0 / 11.0, 1.0 / 11.0, 4.0 / 11.0, 4.0 / 11.0];
/// The shares of a likeness that come from the concepts and the sides. The rest is the ludemes'.
const CONCEPTS: f64 = 0.15;
const SIDES: f64 = 0.08;
/// The shares of a kinship that come from both or neither being for one player, from the aims, and
/// from the size of the rules. The rest is the likeness.
const SOLITUDE: f64 = 0.12;
const AIMS: f64 = 0.08;
const SIZE: f64 = 0.04;

pub(crate) struct Profile {
    /// For each part, its features in order, with their weights.
    features: [Vec<(u64, f32)>; 4],
    totals: [f64; 4],
    trees: [Tree; 4],
    concepts: Option<Concepts>,
    sides: Sides,
    aims: BTreeSet<Aim>,
    genes: usize,
}

impl Profile {
    pub fn of(game: &Specimen, weight: impl Fn(u64) -> f32) -> Self {
        let weighed = |part: Vec<u64>| Vec::from_iter(part.into_iter().map(|it| (it, weight(it))));
        let features = game.genome.features().map(weighed);
        Self {
            totals: features.each_ref().map(|part| part.iter().map(|it| f64::from(it.1)).sum()),
            trees: std::array::from_fn(|part| Tree::of(&game.genome.0[part], part, &weight)),
            concepts: game.concepts,
            sides: game.sides,
            aims: game.aims.clone(),
            genes: game.genome.0.iter().flat_map(Gene::descendants).count(),
            features,
        }
    }

    /// Every measure together, from 0 to 1.
    pub fn distance(&self, other: &Self) -> f64 {
        super::distance(self.edit_distance(other), self.kinship(other))
    }

    /// The weighted edit distance, from 0 to 1.
    pub fn edit_distance(&self, other: &Self) -> f64 {
        (0..4).map(|part| PARTS[part] * self.trees[part].distance(&other.trees[part])).sum()
    }

    /// The share of their concepts that only one of the two has, if both are known.
    pub fn concept_distance(&self, other: &Self) -> Option<f64> {
        let (ours, theirs) = (self.concepts?, other.concepts?);
        let both = ours.iter().filter(|&concept| theirs.contains(concept)).count();
        let either = ours.iter().count() + theirs.iter().count() - both;
        Some((either - both) as f64 / either.max(1) as f64)
    }

    /// From 0 to 1, and quick: what the two use, wherever in a part they use it.
    pub fn likeness(&self, other: &Self) -> f64 {
        let shared: [f64; 4] = std::array::from_fn(|part| self.shared(other, part));
        let by_parts = (0..4).map(|part| PARTS[part] * shared[part] / self.mean(other, part));
        let [ours, theirs] = [self, other].map(|profile| profile.totals.iter().sum::<f64>());
        let whole = shared.iter().sum::<f64>() / (ours * theirs).sqrt();
        let ludemes = whole.midpoint(by_parts.sum());
        let concepts = self.concept_distance(other).map_or(ludemes, |distance| 1.0 - distance);
        let agree = [
            self.sides.players == other.sides.players,
            self.sides.has_unequal_forces == other.sides.has_unequal_forces,
            self.sides.has_unequal_goals == other.sides.has_unequal_goals,
        ];
        let sides = agree.map(f64::from).iter().sum::<f64>() / 3.0;
        (1.0 - CONCEPTS - SIDES) * ludemes + CONCEPTS * concepts + SIDES * sides
    }

    /// From 0 to 1, for two whole games: their likeness, and whether they are of one kind.
    pub fn kinship(&self, other: &Self) -> f64 {
        let solitude = f64::from((self.sides.players == 1) == (other.sides.players == 1));
        let aims = match self.aims.union(&other.aims).count() {
            0 => 1.0,
            either => self.aims.intersection(&other.aims).count() as f64 / either as f64,
        };
        let size = self.genes.min(other.genes) as f64 / self.genes.max(other.genes) as f64;
        let kind = SOLITUDE * solitude + AIMS * aims + SIZE * size;
        kind + (1.0 - SOLITUDE - AIMS - SIZE) * self.likeness(other)
    }

    /// The likeness of the ludemes of one part alone.
    pub fn likeness_in(&self, other: &Self, part: Part) -> f64 {
        self.shared(other, part as usize) / self.mean(other, part as usize)
    }

    /// Never 0, as even an empty part has a root.
    fn mean(&self, other: &Self, part: usize) -> f64 {
        (self.totals[part] * other.totals[part]).sqrt()
    }

    fn shared(&self, other: &Self, part: usize) -> f64 {
        let (mut ours, mut theirs) = (&self.features[part][..], &other.features[part][..]);
        let mut shared = 0.0;
        while let ([(our, weight), our_rest @ ..], [(their, _), their_rest @ ..]) = (ours, theirs) {
            match our.cmp(their) {
                Ordering::Less => ours = our_rest,
                Ordering::Greater => theirs = their_rest,
                Ordering::Equal => {
                    (shared, ours, theirs) = (shared + f64::from(*weight), our_rest, their_rest)
                }
            }
        }
        shared
    }
}
