//! Regular expressions as relations between two squares.
//!
//! A relation is a state of an automaton: it holds from `?x ?y` to `?x2 ?y2` if the rest of a word
//! leads there. A rule takes its step before it recurs, which suits a prover that works top down.

use std::collections::{BTreeMap, BTreeSet};

use super::Sheet;
use crate::sbg::path::{Content, Path};

const START: &str = "?x ?y";
const MIDDLE: &str = "?x1 ?y1";
const END: &str = "?x2 ?y2";

/// The number of the relation that must follow a path, unless the word ends with it.
type Then = Option<usize>;

#[derive(Default)]
pub struct Relations {
    numbers: BTreeMap<(Path, Then), usize>,
    /// The comment and the rules of each.
    texts: Vec<String>,
    /// The numbers of columns, and of rows, that steps go.
    offsets: [BTreeSet<i32>; 2],
}

impl Relations {
    /// The body of a rule for each way to follow `path`, and `then` the rest.
    pub fn bodies(&mut self, path: &Path, then: Then) -> Vec<String> {
        match (path, then) {
            (Path::Step(offset, contents), None) => vec![self.step(*offset, contents, 2)],
            (Path::Step(offset, contents), Some(rest)) => {
                vec![format!("{} {}", self.step(*offset, contents, 1), call(rest, MIDDLE, END))]
            }
            (Path::Either(parts), _) => {
                parts.iter().flat_map(|part| self.bodies(part, then)).collect()
            }
            (Path::Chain(parts), _) => {
                let Some((first, others)) = parts.split_first() else {
                    return vec![self.stay(then)];
                };
                let then = others.iter().rfold(then, |then, part| Some(self.number(part, then)));
                self.bodies(first, then)
            }
            (Path::Star(_), _) => vec![call(self.number(path, then), START, END)],
            (Path::Power(inner, 1), _) => self.bodies(inner, then),
            (Path::Power(..), Some(rest)) => vec![both(self.number(path, None), rest)],
            // In halves, so that powers of powers stay short.
            (Path::Power(inner, times), None) => {
                let [first, second] = [times / 2, times - times / 2]
                    .map(|times| self.number(&Path::Power(inner.clone(), times), None));
                vec![both(first, second)]
            }
        }
    }

    /// Writes the relations that the bodies name.
    pub fn write(self, size: [i32; 2], sheet: &mut Sheet) {
        self.texts.iter().for_each(|text| sheet.line(text));
        sheet.section("Steps: so many columns or rows, from one to another", "");
        for ((name, offsets), side) in ["across", "up"].into_iter().zip(self.offsets).zip(size) {
            for by in offsets {
                let starts = (0..side).filter(|from| (0..side).contains(&(from + by)));
                sheet.facts(starts.map(|from| format!("({name} {by} {from} {})", from + by)));
            }
        }
    }

    /// The relation for `path` and `then` the rest, which is defined once.
    fn number(&mut self, path: &Path, then: Then) -> usize {
        let (key, number) = ((path.clone(), then), self.texts.len());
        if let Some(&known) = self.numbers.get(&key) {
            return known;
        }
        self.numbers.insert(key, number);
        self.texts.push(String::new());
        let bodies = match path {
            Path::Star(inner) => [vec![self.stay(then)], self.bodies(inner, Some(number))].concat(),
            _ => self.bodies(path, then),
        };
        let rest = then.map(|rest| format!(", then path{rest}")).unwrap_or_default();
        let rules = bodies.iter().map(|body| format!("\n(<= {} {body})", call(number, START, END)));
        self.texts[number] = format!("\n; {path}{rest}{}", String::from_iter(rules));
        number
    }

    fn stay(&mut self, then: Then) -> String {
        then.map_or_else(|| self.shift([0, 0], 2), |rest| call(rest, START, END))
    }

    /// Goes to the square whose variables end in `to`.
    fn shift(&mut self, [dx, dy]: [i32; 2], to: u8) -> String {
        self.offsets[0].insert(dx);
        self.offsets[1].insert(dy);
        format!("(across {dx} ?x ?x{to}) (up {dy} ?y ?y{to})")
    }

    fn step(&mut self, offset: [i32; 2], contents: &[Content], to: u8) -> String {
        let is = |content| match content {
            Content::Empty => format!("(empty ?x{to} ?y{to})"),
            Content::Enemy => format!("(enemy ?x{to} ?y{to})"),
            Content::Friend => format!("(own ?x{to} ?y{to})"),
        };
        let mut all = [Content::Empty, Content::Enemy, Content::Friend].into_iter();
        let shift = self.shift(offset, to);
        match (contents, all.find(|content| !contents.contains(content))) {
            (&[only], _) => format!("{shift} {}", is(only)),
            (_, Some(barred)) => format!("{shift} (not {})", is(barred)),
            (_, None) => shift,
        }
    }
}

fn call(number: usize, from: &str, to: &str) -> String {
    format!("(path{number} {from} {to})")
}

fn both(first: usize, second: usize) -> String {
    format!("{} {}", call(first, START, MIDDLE), call(second, MIDDLE, END))
}
