//! Ludii's notation for what is not known: `[#]` and `[?]` for a hole, `[A | B]` for alternatives.

use std::ops::Range;

use pocketlud_language::{Report, Source};
use rand::RngExt;

use pocketlud_arena::seed::Random;

use crate::tree::Tree;

/// A hole's marker has up to two digits, so that it fits where `[#]` stood.
const MAX_HOLES: usize = 99;
const MAX_DEPTH: usize = 10;
const MAX_IN_RANGE: u32 = 1_000;

const NOTATION: &str = "write `[#]` for a hole, and `[A | B]` for alternatives";

/// A description whose unknown parts have been found.
pub(super) struct Partial<'a> {
    pub source: &'a Source,
    clauses: Vec<Clause>,
    /// Where each hole is, and what its filling must and must not contain.
    pub holes: Vec<Hole>,
}

pub(super) struct Hole {
    pub place: Range<usize>,
    demands: Vec<Demand>,
}

/// `[+TEXT]` or `[-TEXT]`, among alternatives.
#[derive(Clone)]
struct Demand {
    is_wanted: bool,
    text: String,
}

/// Something in square brackets.
struct Clause {
    place: Range<usize>,
    choices: Vec<Choice>,
    /// Whether it is in an option's item that is not in force, so that its first choice will do.
    is_idle: bool,
}

enum Choice {
    Hole(usize),
    Number(i32),
    /// The author's text, and the clauses in it.
    Text(Range<usize>, Vec<Clause>),
}

/// One choice of all the alternatives.
#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    /// The text with a [`marker`] for each hole. Every other byte keeps its place, for errors.
    pub text: String,
    /// The indices of its holes, in the order of the text.
    pub holes: Vec<usize>,
    /// The place of each alternative that was taken, and its text.
    pub choices: Vec<(usize, String)>,
}

/// The word that stands for a hole in a [`Draft`].
pub(super) fn marker(hole: usize) -> String {
    format!("?{hole}")
}

/// The hole that a word stands for.
pub(super) fn hole_of(word: &str) -> Option<usize> {
    word.strip_prefix('?')?.parse().ok()
}

impl Tree {
    /// The hole that this stands for.
    pub fn hole(&self) -> Option<usize> {
        hole_of(self.text())
    }

    /// The first hole at any depth.
    pub fn inner_hole(&self) -> Option<usize> {
        self.all().find_map(Self::hole)
    }

    /// The hole that is its only argument, as in `(play [#])`.
    pub fn sole_hole(&self) -> Option<usize> {
        match self.members()[..] {
            [only] => only.hole(),
            _ => None,
        }
    }
}

/// Whether a description has holes or alternatives.
pub(crate) fn is_partial(source: &Source) -> bool {
    let rules = source.text().split("(metadata").next().unwrap_or_default();
    signs(rules, 0..rules.len()).any(|(_, sign)| sign == b'[')
}

impl<'a> Partial<'a> {
    pub fn parse(source: &'a Source) -> Result<Self, Report> {
        let mut partial = Self { source, clauses: Vec::new(), holes: Vec::new() };
        partial.clauses = partial.clauses_in(0..source.text().len(), 0)?;
        if partial.clauses.is_empty() {
            return Err(source.refuse(0..0, "nothing is marked as missing", NOTATION));
        }
        Ok(partial)
    }

    /// The text with a [`marker`] for each outermost clause, to see which of them a variant has.
    pub fn outline(&self) -> String {
        let mut text = self.source.text().to_owned();
        for (index, clause) in self.clauses.iter().enumerate().rev() {
            text.replace_range(clause.place.clone(), &format!("{} ", marker(index)));
        }
        text
    }

    /// Sets aside the clauses in options, except those whose markers an [outline](Self::outline) has.
    pub fn settle_options_but(&mut self, open: &[usize]) {
        let options = self.source.text().find("(option").unwrap_or(usize::MAX);
        for (index, clause) in self.clauses.iter_mut().enumerate() {
            clause.is_idle = clause.place.start > options && !open.contains(&index);
        }
    }

    /// How many drafts there are.
    pub fn count(&self) -> usize {
        count(&self.clauses)
    }

    /// Every draft, or so many at random if there are more.
    pub fn drafts(&self, most: usize, random: &mut Random) -> Vec<Draft> {
        let (count, mut drafts) = (self.count(), Vec::new());
        for index in 0..count.min(most) {
            let index = if count > most { random.random_range(..count) } else { index };
            let text = self.source.text().to_owned();
            let mut draft = Draft { text, holes: Vec::new(), choices: Vec::new() };
            self.choose(&self.clauses, index, &mut draft);
            if !drafts.contains(&draft) {
                drafts.push(draft);
            }
        }
        drafts
    }

    fn choose(&self, clauses: &[Clause], mut index: usize, draft: &mut Draft) {
        for clause in clauses {
            let mut own = index % clause.count();
            index /= clause.count();
            let is_chosen =
                |choice: &&Choice| own.checked_sub(choice.count()).map(|rest| own = rest).is_none();
            let Some(choice) = clause.choices.iter().find(is_chosen) else { continue };
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            let blanks: String = draft.text[clause.place.clone()].bytes().map(blank).collect();
            draft.text.replace_range(clause.place.clone(), &blanks);
            let (at, text) = match choice {
                Choice::Hole(hole) => (self.holes[*hole].place.start, marker(*hole)),
                Choice::Number(number) => (clause.place.start, number.to_string()),
                Choice::Text(place, _) => {
                    (place.start, self.source.text()[place.clone()].to_owned())
                }
            };
            draft.text.replace_range(at..at + text.len(), &text);
            let chosen = draft.choices.len();
            match choice {
                Choice::Hole(hole) => draft.holes.push(*hole),
                Choice::Text(_, inner) if !inner.is_empty() => self.choose(inner, own, draft),
                _ => draft.choices.push((at, Vec::from_iter(text.split_whitespace()).join(" "))),
            }
            if clause.is_idle {
                draft.choices.truncate(chosen);
            }
        }
    }

    fn clauses_in(&mut self, within: Range<usize>, depth: usize) -> Result<Vec<Clause>, Report> {
        let (source, mut clauses) = (self.source, Vec::new());
        let (mut open, mut cuts) = (0, Vec::new());
        for (at, sign) in signs(source.text(), within) {
            match (sign, open) {
                (b'[', 0) | (b'|' | b']', 1) => cuts.push(at),
                (b']', 0) => {
                    return Err(source.refuse(at..at + 1, "this `]` has no partner", NOTATION));
                }
                _ => {}
            }
            open += i32::from(sign == b'[') - i32::from(sign == b']');
            if sign == b']' && open == 0 {
                clauses.push(self.clause(&std::mem::take(&mut cuts), depth)?);
            }
        }
        match cuts.first() {
            Some(&at) => Err(source.refuse(at..at + 1, "this `[` is never closed", NOTATION)),
            None => Ok(clauses),
        }
    }

    /// Reads a clause from the places of its brackets and bars.
    fn clause(&mut self, cuts: &[usize], depth: usize) -> Result<Clause, Report> {
        let (source, place) = (self.source, cuts[0]..cuts[cuts.len() - 1] + 1);
        let refuse = |message: &str, help| Err(source.refuse(place.clone(), message, help));
        if depth == MAX_DEPTH {
            return refuse(
                &format!("alternatives nest deeper than the limit of {MAX_DEPTH}"),
                NOTATION,
            );
        }
        let parts = cuts.windows(2).map(|ends| ends[0] + 1..ends[1]);
        let parts = parts.map(|part| (source.text()[part.clone()].trim(), part));
        let demands = Vec::from_iter(parts.clone().filter_map(|(text, _)| Demand::parse(text)));
        // In `{[0..5 | 6..11]}` each range is a whole list.
        let are_lists = cuts.len() > 2 && source.text()[..place.start].trim_end().ends_with('{');
        let (first_hole, mut choices) = (self.holes.len(), Vec::new());
        for (text, part) in parts.filter(|(text, _)| Demand::parse(text).is_none()) {
            if !text.is_empty() && text.chars().all(|sign| "#?".contains(sign)) {
                choices.push(Choice::Hole(self.holes.len()));
                self.holes.push(Hole { place: place.clone(), demands: Vec::new() });
            } else if let Some((first, last)) = range(text).filter(|_| !are_lists) {
                if first.abs_diff(last) >= MAX_IN_RANGE {
                    let message = format!("this range is longer than the limit of {MAX_IN_RANGE}");
                    return refuse(&message, "give the numbers that are plausible");
                }
                choices.extend((first.min(last)..=first.max(last)).map(Choice::Number));
            } else {
                let inner = self.clauses_in(part.clone(), depth + 1)?;
                if !inner.is_empty() || Demand::all_allow(&demands, text) {
                    choices.push(Choice::Text(part, inner));
                }
            }
        }
        self.holes[first_hole..].iter_mut().for_each(|hole| hole.demands.extend(demands.clone()));
        match &choices[..] {
            _ if self.holes.len() > MAX_HOLES => {
                let message = format!("there are more holes than the limit of {MAX_HOLES}");
                refuse(&message, "for one rule in several places, put its hole in a definition")
            }
            [] => refuse("no alternative is left here", NOTATION),
            [Choice::Text(_, inner)] if inner.is_empty() && demands.is_empty() => {
                refuse("this is neither a hole nor a choice", NOTATION)
            }
            _ => Ok(Clause { place, choices, is_idle: false }),
        }
    }
}

impl Hole {
    pub fn allows(&self, filling: &str) -> bool {
        Demand::all_allow(&self.demands, filling)
    }
}

impl Demand {
    fn parse(text: &str) -> Option<Self> {
        let (sign, text) = text.strip_prefix('[')?.strip_suffix(']')?.split_at_checked(1)?;
        let is_demand = matches!(sign, "+" | "-") && !text.contains('|') && range(text).is_none();
        is_demand.then(|| Self { is_wanted: sign == "+", text: text.trim().to_owned() })
    }

    /// As in Ludii, one of the wanted texts is enough.
    fn all_allow(demands: &[Self], text: &str) -> bool {
        let (wanted, barred): (Vec<_>, Vec<_>) =
            demands.iter().partition(|demand| demand.is_wanted);
        let has = |demand: &&Self| text.contains(&demand.text);
        !barred.iter().any(has) && (wanted.is_empty() || wanted.iter().any(has))
    }
}

impl Clause {
    fn count(&self) -> usize {
        let count = self.choices.iter().map(Choice::count).fold(0, usize::saturating_add);
        if self.is_idle { 1 } else { count }
    }
}

impl Choice {
    fn count(&self) -> usize {
        if let Self::Text(_, inner) = self { count(inner) } else { 1 }
    }
}

fn count(clauses: &[Clause]) -> usize {
    clauses.iter().map(Clause::count).fold(1, usize::saturating_mul)
}

fn range(text: &str) -> Option<(i32, i32)> {
    let (first, last) = text.split_once("..")?;
    Some((first.trim().parse().ok()?, last.trim().parse().ok()?))
}

/// The square brackets and bars that are outside strings and comments.
fn signs(text: &str, within: Range<usize>) -> impl Iterator<Item = (usize, u8)> {
    let (bytes, mut in_string, mut in_comment) = (text.as_bytes(), false, false);
    within.map(move |at| (at, bytes[at])).filter(move |&(at, byte)| {
        match byte {
            b'\n' => in_comment = false,
            b'"' if !in_comment && !bytes[..at].ends_with(b"\\") => in_string = !in_string,
            b'/' if !in_string && bytes[at..].starts_with(b"//") => in_comment = true,
            _ => {}
        }
        !in_string && !in_comment && b"[|]".contains(&byte)
    })
}
