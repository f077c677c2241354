//! A game that was bred, and how it has fared so far.

use std::fmt;

use pocketlud_catalog::Source;
use serde::{Deserialize, Serialize};

use super::behaviour::{Behaviour, DIFFERENT};
use super::mutation::Change;
use crate::words::one_line;
use crate::{FlawKind, Screening};

/// The screenings in turn, each with its share of the full work, what the games are divided by,
/// and the strain that it lets pass. The last two leave a margin for other seeds.
pub(super) const STAGES: [(f64, usize, f32); 4] =
    [(0.01, 4, 1.3), (0.08, 1, 0.8), (1.0, 1, 0.7), (1.0, 1, 0.7)];

/// Where a game comes from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pedigree {
    /// The game that it began as, and then those that gave it rules.
    pub parents: Vec<String>,
    /// What was done to the first, in order.
    pub changes: Vec<String>,
    /// The ludemes and values that those took out, put in or altered.
    pub change_size: usize,
}

impl Pedigree {
    pub(super) fn of_founder(name: &str) -> Self {
        Self { parents: vec![name.to_owned()], ..Self::default() }
    }

    /// That of a child, whose change may have borrowed from a game of the pedigree `other`.
    pub(super) fn after(&self, change: Change, other: &Self) -> Self {
        let mut child = self.clone();
        let lenders = if change.borrows { &other.parents[..] } else { &[] };
        child.parents.extend(lenders.iter().filter(|name| !self.parents.contains(name)).cloned());
        child.changes.push(match lenders {
            [] => change.words,
            _ => format!("{} [from {}]", change.words, lenders.join(", ")),
        });
        child.change_size += change.size;
        child
    }
}

/// A game that was bred. It fits the handheld.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offspring {
    /// The name of its file.
    pub file: String,
    /// Its description.
    pub text: String,
    /// Where it comes from.
    pub pedigree: Pedigree,
    /// Its latest screening.
    pub screening: Screening,
    /// The known game that plays most like it.
    pub nearest: String,
    /// The distance between their behaviours.
    pub novelty: f32,
    pub(super) behaviour: Behaviour,
    pub(super) size: usize,
    /// The screenings that it has passed, and whether it failed the next.
    pub(super) passed: usize,
    pub(super) has_failed: bool,
}

impl Offspring {
    /// Whether it passed every screening.
    pub fn is_confirmed(&self) -> bool {
        self.passed >= STAGES.len()
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.has_failed && !self.is_confirmed()
    }

    /// Whether random games show no difference between the two.
    pub(super) fn plays_as(&self, other: &Self) -> bool {
        self.behaviour == other.behaviour
    }

    pub(super) fn source(&self) -> Source {
        Source::new(&self.file, &self.text)
    }

    /// Higher for a game that is sound, deep, new and short to state.
    pub(super) fn merit(&self) -> f32 {
        let Screening { strain, depth, .. } = self.screening;
        let novelty = (self.novelty / DIFFERENT).min(1.5);
        0.5 * (depth + novelty - strain.max(0.5)) - self.size as f32 / 500.0
    }

    /// Lower for a better mend.
    pub(super) fn cost(&self) -> (u32, usize) {
        (gravity(&self.screening), self.pedigree.change_size)
    }
}

/// How badly a game is flawed. One that goes round in circles is still played; one that is won
/// at once is not.
pub(super) fn gravity(screening: &Screening) -> u32 {
    let weight = |kind| match kind {
        FlawKind::FirstMoveWin | FlawKind::QuickWin => 8,
        FlawKind::Biased | FlawKind::Short | FlawKind::NoChoice | FlawKind::NoSkill => 4,
        FlawKind::Cycles | FlawKind::Unfinished | FlawKind::Drawish | FlawKind::Long => 1,
    };
    screening.flaws.iter().map(|flaw| weight(flaw.kind)).sum()
}

/// Its parents, changes and findings, in indented lines.
impl fmt::Display for Offspring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Screening { flaws, advantage, draws, length, depth, .. } = &self.screening;
        writeln!(f, "  From {}:", one_line(&self.pedigree.parents.join(", ")))?;
        self.pedigree.changes.iter().try_for_each(|it| writeln!(f, "  - {}", one_line(it)))?;
        flaws.iter().try_for_each(|flaw| writeln!(f, "  Still flawed. {}", flaw.text))?;
        if flaws.is_empty() {
            let drawn = 100.0 * draws;
            write!(f, "  No flaw found: {length:.0} plies, {drawn:.0}% drawn, ")?;
            writeln!(f, "first player {advantage:+.2}, depth {depth:.2}.")?;
        }
        write!(f, "  Plays most like {}, at {:.2}.", one_line(&self.nearest), self.novelty)
    }
}
