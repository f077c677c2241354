//! Facts that are about the squares of a rectangle.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Family;
use crate::survey::{Step, Survey};
use crate::vocabulary::{Vocabulary, natural};

/// The squares along a side. More could not be told apart on the screen.
const SIDE: std::ops::RangeInclusive<usize> = 2..=32;

/// More kinds than this are often the rules' own notes, such as the number of each group.
const MANY_KINDS: usize = 16;

pub(super) struct Plane<'a> {
    /// The names of the columns and of the rows.
    pub axes: [Vec<&'a str>; 2],
    pub functions: Vec<&'a str>,
    /// By fact, its site and what it says is there: its function, and its other arguments.
    pub facts: FxHashMap<usize, (usize, Vec<&'a str>)>,
}

impl<'a> Plane<'a> {
    /// The likeliest plane of which two arguments are the coordinates.
    pub fn of(family: &Family<'a>, vocabulary: &Vocabulary, survey: &Survey) -> Option<Self> {
        let planes = family.pairs().filter_map(|places| Self::at(family, places, vocabulary));
        let sound = planes.filter(|plane| {
            !(plane.is_heaped(survey) || family.arity() == 2 && plane.is_table(survey))
        });
        // Coordinates look alike, as `3 4` or `c 4` do and `3 blank` does not.
        let rank = |plane: &Self| {
            (
                plane.axes.iter().filter(|axis| is_series(axis)).count(),
                plane.axes[0] == plane.axes[1],
            )
        };
        sound.fold(None, |best, plane| {
            Some(best.filter(|best| rank(best) >= rank(&plane)).unwrap_or(plane))
        })
    }

    fn at(family: &Family<'a>, places: [usize; 2], vocabulary: &Vocabulary) -> Option<Self> {
        let axes = places.map(|place| {
            let values = FxHashSet::from_iter(family.members.iter().map(|(_, words)| words[place]));
            let mut axis = Vec::from_iter(values);
            axis.sort_by_cached_key(|word| (natural(word), *word));
            axis
        });
        let names_roles = |axis: &[&str]| {
            axis.iter().all(|word| vocabulary.roles.iter().any(|role| role == word))
        };
        let is_side = |axis: &Vec<&str>| SIDE.contains(&axis.len()) && !names_roles(axis);
        let has_numbers =
            axes.iter().any(|axis| axis.iter().all(|word| word.parse::<u8>().is_ok()));
        let are_alike = match family.arity() {
            // `(on a b)` relates two things.
            2 => has_numbers && axes.iter().all(|axis| is_series(axis)),
            _ => {
                axes.iter().all(|axis| is_series(axis))
                    || axes[0].iter().any(|word| axes[1].contains(word))
            }
        };
        if !axes.iter().all(is_side) || !are_alike {
            return None;
        }
        let mut plane =
            Self { axes, functions: vec![family.function], facts: FxHashMap::default() };
        for (fact, words) in &family.members {
            let others =
                (0..words.len()).filter(|place| !places.contains(place)).map(|place| words[place]);
            let site = plane.site(places.map(|place| words[place]))?;
            plane
                .facts
                .insert(*fact, (site, [family.function].into_iter().chain(others).collect()));
        }
        let squares = FxHashSet::from_iter(plane.facts.values().map(|fact| fact.0)).len();
        // A piece can stand on many squares, where the other end of a line cannot.
        (3 * squares >= plane.sites()
            && squares >= 6
            && 6 * plane.facts.len() >= plane.kinds() * squares)
            .then_some(plane)
    }

    fn kinds(&self) -> usize {
        FxHashSet::from_iter(self.facts.values().map(|fact| &fact.1)).len()
    }

    /// The same squares with nothing on them.
    pub fn emptied(&self) -> Self {
        Self { axes: self.axes.clone(), functions: Vec::new(), facts: FxHashMap::default() }
    }

    /// Whether it has all the squares of `other`.
    pub fn covers(&self, other: &Self) -> bool {
        (0..2).all(|axis| other.axes[axis].iter().all(|word| self.axes[axis].contains(word)))
    }

    pub fn sites(&self) -> usize {
        self.axes[0].len() * self.axes[1].len()
    }

    /// The square with these coordinates.
    pub fn site(&self, words: [&str; 2]) -> Option<usize> {
        let [column, row] =
            [0, 1].map(|axis| self.axes[axis].iter().position(|&own| own == words[axis]));
        Some(row? * self.axes[0].len() + column?)
    }

    /// The squares of some `facts`.
    pub fn squares<'f>(&'f self, facts: &'f [usize]) -> impl Iterator<Item = usize> + 'f {
        facts.iter().filter_map(|fact| Some(self.facts.get(fact)?.0))
    }

    /// The squares whose facts a joint move changed.
    pub fn changed(&self, step: &Step) -> Vec<usize> {
        let lacking = |own: &[usize], others: &[usize]| {
            Vec::from_iter(own.iter().copied().filter(|fact| others.binary_search(fact).is_err()))
        };
        self.squares(
            &[lacking(&step.before, &step.after), lacking(&step.after, &step.before)].concat(),
        )
        .collect()
    }

    /// The more pieces it has and the more often it changes, the more likely it is the board.
    pub fn merit(&self, survey: &Survey) -> usize {
        let of_step = |step: &Step| {
            self.squares(&step.after).count() * usize::from(!self.changed(step).is_empty())
        };
        survey.steps.iter().map(of_step).sum::<usize>()
            / if self.kinds() > MANY_KINDS { 4 } else { 1 }
    }

    /// Whether so many facts share their squares that a board would hide much of them.
    fn is_heaped(&self, survey: &Survey) -> bool {
        let (mut facts, mut squares) = (0, 0);
        for step in &survey.steps {
            facts += self.squares(&step.after).count();
            squares += FxHashSet::from_iter(self.squares(&step.after)).len();
        }
        2 * facts > 3 * squares
    }

    /// Whether each column always has one fact, as the heaps of nim have their sizes.
    fn is_table(&self, survey: &Survey) -> bool {
        let width = self.axes[0].len();
        survey.steps.iter().all(|step| {
            let mut columns = Vec::from_iter(self.squares(&step.before).map(|site| site % width));
            columns.sort_unstable();
            columns.into_iter().eq(0..width)
        })
    }

    /// Takes in the facts of `other`, if they are on its squares. Notes and scenery may hide no piece.
    pub fn overlay(&mut self, other: &Self, survey: &Survey) {
        let width = other.axes[0].len();
        let moved = |(&fact, (site, words)): (&usize, &(usize, Vec<&'a str>))| {
            Some((
                fact,
                (
                    self.site([other.axes[0][site % width], other.axes[1][site / width]])?,
                    words.clone(),
                ),
            ))
        };
        let Some(facts) = other.facts.iter().map(moved).collect::<Option<FxHashMap<_, _>>>() else {
            return;
        };
        let meets = |step: &Step| {
            let taken = FxHashSet::from_iter(self.squares(&step.after));
            step.after
                .iter()
                .filter_map(|fact| facts.get(fact))
                .any(|(site, _)| taken.contains(site))
        };
        let is_minor = other.kinds() > MANY_KINDS || other.merit(survey) == 0;
        if !is_minor || !survey.steps.iter().any(meets) {
            self.facts.extend(facts);
            self.functions.extend(&other.functions);
        }
    }
}

/// Whether words count, as `1 2 3`, `c1 c2 c3` or `a b c` do.
fn is_series(words: &[&str]) -> bool {
    let is_next_letter =
        |pair: &[&str]| matches!(pair.concat().as_bytes(), &[one, other] if one + 1 == other);
    words.iter().all(|word| word.ends_with(|last: char| last.is_ascii_digit()))
        || words.windows(2).all(is_next_letter)
}
