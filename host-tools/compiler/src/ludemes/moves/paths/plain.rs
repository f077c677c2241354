//! Sorts the words of a path into leaps and slides, for which the engine has single instructions.

use std::collections::{BTreeMap, BTreeSet};

use pocketlud_ir::{Code, Entry, OFF, sequence, when};
use pocketlud_language::Result;

use super::{Content, Mover, Offset, Path, Step};
use crate::lower::{Lower, series};

/// Listing the words is given up after handling so many steps, as it is for a path with a loop.
const EFFORT: usize = 200_000;

/// With more words left over than this, the path as it was written is the shorter one.
const MAX_LEFT_OVER: usize = 16;

type Word = Vec<Step>;
type Words = BTreeSet<Word>;

/// The words of a path that fit the board. No two have both their end and its content in common.
#[derive(Default)]
pub(super) struct Shape {
    /// By whether they may capture at the end.
    slides: BTreeMap<bool, Vec<Offset>>,
    /// By what they may land on.
    leaps: BTreeMap<Vec<Content>, Vec<Offset>>,
    pub rest: Option<Path>,
}

impl Shape {
    pub fn of(path: &Path, size: Offset) -> Option<Self> {
        let mut words = Lister { size, effort: EFFORT }.extend(Words::from([Vec::new()]), path)?;
        words.retain(|word| end(word) != (0, 0));
        let ends = words.iter().map(|word| (end(word), word.last().map(|step| step.1)));
        if BTreeSet::from_iter(ends).len() < words.len() {
            return None;
        }
        let mut shape = Self::default();
        for offset in BTreeSet::from_iter(words.iter().map(|word| word[0].0)) {
            let [quiet, capturing] =
                [Content::Empty, Content::Enemy].map(|last| slide(offset, last, size));
            if quiet.len() > 1 && quiet.is_subset(&words) {
                let captures = capturing.is_subset(&words);
                words
                    .retain(|word| !(quiet.contains(word) || captures && capturing.contains(word)));
                shape.slides.entry(captures).or_default().push(offset);
            }
        }
        let (single, longer): (Vec<_>, Vec<_>) =
            words.into_iter().partition(|word| word.len() == 1);
        for leaps in single.concat().chunk_by(|one, other| one.0 == other.0) {
            let contents = leaps.iter().map(|leap| leap.1).collect();
            shape.leaps.entry(contents).or_default().push(leaps[0].0);
        }
        let chain = |word: &Word| Path::Chain(word.iter().copied().map(Path::Step).collect());
        shape.rest = (!longer.is_empty()).then(|| Path::Either(longer.iter().map(chain).collect()));
        (longer.len() <= MAX_LEFT_OVER).then_some(shape)
    }

    /// The leaps and the slides.
    pub fn moves(&self, cx: &mut Lower, mover: &Mover) -> Result<Code> {
        let mut moves = Vec::new();
        for (contents, offsets) in &self.leaps {
            moves.push(leaps(cx, mover, offsets, contents)?);
        }
        for (&captures, offsets) in &self.slides {
            moves.push(slides(cx, mover, offsets, captures)?);
        }
        Ok(sequence(moves))
    }
}

fn leaps(cx: &mut Lower, mover: &Mover, offsets: &[Offset], contents: &[Content]) -> Result<Code> {
    let ends = mover.table(cx, &mover.from, Entry::empty_list(), |shift| {
        Entry::list(BTreeSet::from_iter(offsets.iter().copied().filter_map(shift)))
    });
    let ends = series::of_list(cx, ends);
    series::each(cx, ends, |cx, to| {
        let all = [Content::Empty, Content::Enemy, Content::Friend];
        let is_allowed = match (contents, all.iter().find(|content| !contents.contains(content))) {
            (&[only], _) => holds(cx, &to, only)?,
            (_, Some(&barred)) => !holds(cx, &to, barred)?,
            (_, None) => true.into(),
        };
        Ok(mover.move_to(cx, &to, is_allowed))
    })
}

fn slides(cx: &mut Lower, mover: &Mover, offsets: &[Offset], captures: bool) -> Result<Code> {
    let rays = mover.table(cx, &mover.from, Entry::empty_list(), |shift| {
        let ray = |&(dx, dy): &Offset| Vec::from_iter((1..).map_while(|n| shift((n * dx, n * dy))));
        // In order, so that a piece that is the same from both sides has one table.
        let rays = BTreeSet::from_iter(offsets.iter().map(ray).filter(|ray| !ray.is_empty()));
        Entry::list(rays.into_iter().map(Entry::list))
    });
    series::each_ray(cx, rays, |cx, ray| {
        let sites = series::of_list(cx, ray);
        cx.finds(|cx, stop| {
            series::each(cx, sites, |cx, to| {
                let arrive = mover.move_to(cx, &to, true.into());
                let is_prey = Code::from(captures).and(holds(cx, &to, Content::Enemy)?);
                Ok(sequence([
                    when(is_prey, sequence([arrive.clone(), stop.clone()])),
                    when(!cx.board.is_empty(&to), stop),
                    arrive,
                ]))
            })
        })
    })
}

fn holds(cx: &mut Lower, site: &Code, content: Content) -> Result<Code> {
    let owner = cx.board.owner(site.clone(), OFF.into());
    match content {
        Content::Empty => Ok(cx.board.is_empty(site)),
        Content::Enemy => cx.bind(owner, |cx, owner| Ok(cx.seats().is_enemy(&owner))),
        Content::Friend => cx.bind(owner, |cx, owner| Ok(cx.seats().is_friend(&owner))),
    }
}

fn end(word: &[Step]) -> Offset {
    word.iter().fold((0, 0), |(x, y), ((dx, dy), _)| (x + dx, y + dy))
}

/// Whether there is a site from which the word stays on the board.
fn fits(word: &[Step], (columns, rows): Offset) -> bool {
    let spread = |along: fn(Offset) -> i32| {
        let (mut at, mut least, mut most) = (0, 0, 0);
        for &(offset, _) in word {
            at += along(offset);
            (least, most) = (at.min(least), at.max(most));
        }
        most - least
    };
    spread(|offset| offset.0) < columns && spread(|offset| offset.1) < rows
}

/// The words that cross empty sites in one direction, and end on `last`. Standing still has none.
fn slide(offset: Offset, last: Content, size: Offset) -> Words {
    let word = |passed| [vec![(offset, Content::Empty); passed], vec![(offset, last)]].concat();
    (0..).map(word).take_while(|word| offset != (0, 0) && fits(word, size)).collect()
}

struct Lister {
    size: Offset,
    effort: usize,
}

impl Lister {
    /// Each of `words` followed by each word of `path`, if they fit the board and are not too many.
    fn extend(&mut self, mut words: Words, path: &Path) -> Option<Words> {
        self.effort = self.effort.checked_sub(1 + words.iter().map(Vec::len).sum::<usize>())?;
        match path {
            Path::Step(step) => {
                let longer = words.into_iter().map(|word| [word, vec![*step]].concat());
                Some(longer.filter(|word| fits(word, self.size)).collect())
            }
            Path::Chain(parts) => {
                parts.iter().try_fold(words, |words, part| self.extend(words, part))
            }
            Path::Either(parts) => parts.iter().try_fold(Words::new(), |mut all, part| {
                all.extend(self.extend(words.clone(), part)?);
                Some(all)
            }),
            Path::Times(times, part) => {
                (0..*times).try_fold(words, |words, _| self.extend(words, part))
            }
            Path::Onwards(part) => {
                let mut fresh = words.clone();
                while !fresh.is_empty() {
                    fresh = &self.extend(fresh, part)? - &words;
                    words.extend(fresh.iter().cloned());
                }
                Some(words)
            }
        }
    }
}
