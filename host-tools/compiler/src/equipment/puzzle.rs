//! What a deduction puzzle has beside its board: values, clues and constraints.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use pocketlud_geometry::{Board, SiteType};
use pocketlud_language::{Call, Error, Result, Span, Term};

use super::read::{HintArgs, HintsArgs};

/// A site has room for two digits.
const MAX_VALUE: i32 = 99;

/// A deduction puzzle. Each value is a kind of piece, from number 1 on, and a given has state 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// What may be written on a site.
    pub values: RangeInclusive<i32>,
    /// The description's `hints`.
    pub clues: Vec<Clue>,
    /// What a solution satisfies.
    pub constraints: Vec<Constraint>,
}

/// A number that is told of some sites.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clue {
    /// The type of those sites.
    pub site_type: SiteType,
    /// There is at least one.
    pub sites: Vec<usize>,
    /// The number, unless the sites and their order say it all.
    pub number: Option<i32>,
}

/// A demand on the values of some sites.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Constraint {
    /// What is demanded.
    pub demand: Demand,
    /// Of which sites.
    pub sites: Vec<usize>,
}

/// The kinds of [`Constraint`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    /// The values add up to one of some totals.
    Total {
        /// The value that counts 1 where all others count nothing, if they do not count as themselves.
        of: Option<i32>,
        /// There is at least one.
        totals: BTreeSet<i32>,
    },
    /// The second of two values exceeds the first by at least so much, which is 0 or 1.
    Rising(i32),
    /// No two values are the same.
    Different,
    /// The first half of the values is not the same as the second.
    Unlike,
    /// The sites with any but the lowest value hang together. These are each site's neighbours.
    Connected(Vec<Vec<usize>>),
}

impl Puzzle {
    /// Reads all but the constraints, which take the rules' own ludemes.
    pub(super) fn read(board: &Board, items: &[&Call], span: Span) -> Result<Self> {
        let values = board.values().ok_or_else(|| {
            Error::invalid(span, "the board does not say which values the puzzle has")
                .with_help("write, for example, `(board (square 9) (values Cell (range 1 9)))`")
        })?;
        if *values.start() < 0 || *values.end() > MAX_VALUE || values.is_empty() {
            return Err(Error::invalid(span, "a puzzle's values rise from 0 to 99 at most"));
        }
        let mut clues = Vec::new();
        for hints in items.iter().filter_map(|item| HintsArgs::of(item)) {
            let site_type = hints.site_type.unwrap_or(board.default_type());
            for hint in hints.clue.iter().filter_map(Term::call).map(HintArgs::read) {
                let count = board.sites(site_type).len();
                let site =
                    |term: &Term| usize::try_from(term.integer()?).ok().filter(|&it| it < count);
                let sites: Option<Vec<_>> = hint.sites.iter().map(site).collect();
                let sites = sites.filter(|sites| !sites.is_empty()).ok_or_else(|| {
                    Error::invalid(
                        hint.span,
                        format!("a hint is about sites from 0 to {}", count - 1),
                    )
                })?;
                clues.push(Clue { site_type, sites, number: hint.number });
            }
        }
        Ok(Self { values, clues, constraints: Vec::new() })
    }

    /// The number of the piece that stands for `value`.
    pub fn piece(&self, value: i32) -> i32 {
        value - self.values.start() + 1
    }

    /// Whether a site that is left blank counts as 0.
    pub fn may_leave_blanks(&self) -> bool {
        *self.values.start() == 0
    }

    /// Which of so many `sites` take a value. One that no constraint is about need not.
    pub fn variables(&self, sites: usize) -> BTreeSet<usize> {
        let constrained = self.constraints.iter().flat_map(|it| it.sites.iter().copied());
        if self.may_leave_blanks() { (0..sites).collect() } else { constrained.collect() }
    }
}

impl Demand {
    /// A total's least, its greatest, and each number between them that it must not be.
    pub fn spread(totals: &BTreeSet<i32>) -> (i32, i32, Vec<i32>) {
        let [least, most] = [totals.first(), totals.last()].map(|end| end.copied().unwrap_or(0));
        (least, most, (least..most).filter(|total| !totals.contains(total)).collect())
    }
}
