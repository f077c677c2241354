//! Seeded damage. A description is changed ludeme by ludeme, so that many stay valid.

use std::ops::Range;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "-1",
    "-2",
    "17",
    "256",
    "32768",
    "2147483647",
    "-2147483647",
    "(last To)",
    "(mover)",
];

pub struct Mutator(Xoshiro128PlusPlus);

impl Mutator {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// One of `images` with a few bytes changed, as often in its header as anywhere else.
    pub fn image(&mut self, images: &[Vec<u8>]) -> Vec<u8> {
        const HEADER: usize = 128;
        let mut image = self.pick(images).clone();
        for _ in 0..=self.below(4) {
            let reach = *self.pick(&[HEADER.min(image.len()), image.len()]);
            let byte = &mut image[self.below(reach)];
            let choices = [0, 0xff, byte.wrapping_add(1), *byte ^ 1 << self.below(8)];
            *byte = *self.pick(&choices);
        }
        image
    }

    /// One of `games` with a part or two dropped, doubled, or replaced by a like part of any game.
    pub fn description(&mut self, games: &[String]) -> String {
        let mut text = self.pick(games).clone();
        for _ in 0..=self.below(2) {
            let (own, donor) = (parts(&text), self.pick(games));
            let Some(place) = own.get(self.below(own.len())).cloned() else { break };
            let part = &text[place.clone()];
            let mut others: Vec<_> = parts(donor).into_iter().map(|other| &donor[other]).collect();
            others.retain(|other| other.starts_with('(') == part.starts_with('('));
            let replacement = match self.below(4) {
                _ if part.parse::<i32>().is_ok() => self.pick(NUMBERS).to_string(),
                0 => String::new(),
                1 => format!("{part} {part}"),
                _ => self.pick(&others).to_string(),
            };
            text.replace_range(place, &replacement);
        }
        text
    }
}

/// Where the ludemes, keywords and numbers of the rules are.
fn parts(text: &str) -> Vec<Range<usize>> {
    let rules = &text[..text.find("(metadata").unwrap_or(text.len())];
    let (mut parts, mut open, mut word) = (Vec::new(), Vec::new(), None);
    for (at, letter) in rules.char_indices() {
        if letter.is_alphanumeric() {
            word.get_or_insert(at);
            continue;
        }
        let is_value = |&start: &usize| !rules[start..].starts_with(char::is_lowercase);
        parts.extend(word.take().filter(is_value).map(|start| start..at));
        match letter {
            '(' => open.push(at),
            ')' => parts.extend(open.pop().map(|start| start..at + 1)),
            _ => {}
        }
    }
    parts
}
