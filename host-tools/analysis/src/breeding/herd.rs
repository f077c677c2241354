//! All that a run has found, from which another goes on.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::behaviour::DIFFERENT;
use super::offspring::Offspring;
use crate::Screening;

/// The offspring that are kept to breed from, beside those that are confirmed.
const ROOM: usize = 120;
/// The unconfirmed offspring that are shown when there is no other.
const STOPGAPS: usize = 3;
/// What a game's merit loses for each confirmed one that began as the same parent.
const CROWDING: f32 = 0.5;

/// The state of a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Herd {
    /// The generations that were bred.
    pub generations: usize,
    /// The offspring that were screened.
    pub screened: usize,
    /// What was found of the game that is being tuned.
    pub parent: Option<Screening>,
    pub(super) members: Vec<Offspring>,
    /// The hashes of the rules that were tried.
    pub(super) tried: BTreeSet<u64>,
}

impl Herd {
    /// The confirmed offspring, the best first. If there are none, the most promising others.
    pub fn candidates(&self) -> Vec<&Offspring> {
        let mut candidates = Vec::from_iter(self.confirmed());
        let is_stopgap = candidates.is_empty();
        if is_stopgap {
            candidates.extend(self.members.iter().filter(|it| self.is_worth_screening(it)));
        }
        candidates.sort_by(|one, other| self.order(one, other));
        candidates.truncate(if is_stopgap { STOPGAPS } else { usize::MAX });
        candidates
    }

    /// How many offspring are confirmed to have no flaw.
    pub fn flawless(&self) -> usize {
        self.confirmed().filter(|it| it.screening.flaws.is_empty()).count()
    }

    /// The file of each of its offspring.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|member| member.file.as_str())
    }

    pub(super) fn confirmed(&self) -> impl Iterator<Item = &Offspring> {
        self.members.iter().filter(|member| member.is_confirmed())
    }

    /// The better first. Of two equal mends, that is the one that plays more like the parent.
    pub(super) fn order(&self, one: &Offspring, other: &Offspring) -> std::cmp::Ordering {
        let worth = |game: &Offspring| {
            let family = if game.is_confirmed() { 0 } else { self.family_of(game) };
            game.merit() - CROWDING * family as f32
        };
        let by_merit = worth(other).total_cmp(&worth(one));
        let by_likeness = one.novelty.total_cmp(&other.novelty);
        if self.parent.is_some() {
            one.cost().cmp(&other.cost()).then(by_likeness)
        } else {
            by_merit
        }
    }

    fn family_of(&self, game: &Offspring) -> usize {
        self.confirmed()
            .filter(|it| it.pedigree.parents.first() == game.pedigree.parents.first())
            .count()
    }

    /// Whether it would add to the confirmed games, were it to pass.
    pub(super) fn is_worth_screening(&self, game: &Offspring) -> bool {
        let distance = |other: &Offspring| game.behaviour.distance(&other.behaviour);
        let is_needed = match self.parent {
            None => {
                game.novelty >= DIFFERENT && self.confirmed().all(|it| distance(it) >= DIFFERENT)
            }
            // A mend that leaves a flaw is of interest only as the smallest of all.
            Some(_) if game.cost().0 > 0 => self.confirmed().all(|it| it.cost().1 > game.cost().1),
            // One that plays just as another does is that one, with a change that does nothing.
            Some(_) => !self.confirmed().any(|it| it.plays_as(game)),
        };
        game.is_waiting() && is_needed
    }

    /// Forgets the least of the unconfirmed.
    pub(super) fn cull(&mut self) {
        let mut members = self.members.clone();
        members.sort_by(|one, other| {
            other.is_confirmed().cmp(&one.is_confirmed()).then(self.order(one, other))
        });
        members.truncate(self.confirmed().count() + ROOM);
        self.members = members;
    }
}
