//! Patterns for a person to read.

use std::fmt;

use pocketlud_agents::learnt::patterns::{Cell, PATTERNS, Patterns, Template, UNIT};
use pocketlud_engine::Game;

const CELLS: [Cell; 4] = [Cell::Empty, Cell::Friend, Cell::Enemy, Cell::Closed];

/// What lies at the ends of some walks from the end of a move.
///
/// A walk is written as its turns, each followed by a step: `{0,1}` is a step ahead, a turn of one
/// direction to the right, and another step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    /// The logarithm of how much more likely it makes a move.
    pub weight: f32,
    template: Template,
    cells: [Cell; 3],
    directions: usize,
}

fn parts(number: usize) -> (Template, [Cell; 3]) {
    (Template::ALL[number >> 6], [4, 2, 0].map(|shift| CELLS[number >> shift & 3]))
}

/// The lower number of a pattern and of its mirror image, which share a weight.
pub(super) fn unmirrored(number: usize) -> usize {
    let (template, [first, second, third]) = parts(number);
    number.min(match template {
        Template::Arc | Template::Reply => template.pattern([third, second, first]),
        Template::Span => template.pattern([second, first, third]),
        Template::Through | Template::Ray | Template::Target => number,
    })
}

/// The patterns that came with `game`, without mirror images, from the one that matters most.
pub fn strongest_patterns(game: &Game<'_>) -> Vec<Pattern> {
    let Some(Patterns { steps, weights, .. }) = Patterns::of(game) else { return Vec::new() };
    let read = |number: usize| {
        let ((template, cells), weight) =
            (parts(number), f32::from(weights[number] as i8) / UNIT as f32);
        Pattern { weight, template, cells, directions: steps.directions }
    };
    let numbers =
        (0..PATTERNS).filter(|&number| weights[number] != 0 && unmirrored(number) == number);
    let mut patterns = Vec::from_iter(numbers.map(read));
    patterns.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
    patterns
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let back = (self.directions / 2).to_string();
        let walks: &[&str] = match self.template {
            Template::Arc | Template::Reply => &["-1", "0", "1"],
            Template::Through => &[&back, "0", "0,0"],
            Template::Ray => &["0", "0,0", "0,0,0"],
            Template::Span => &["0", "1", "0,1"],
            Template::Target => &[""],
        };
        let element = |(walk, cell): (&&str, Cell)| {
            let is_last = self.template == Template::Reply && *walk == "0";
            format!(
                "{} {{{walk}}}{}",
                format!("{cell:?}").to_lowercase(),
                if is_last { " just played" } else { "" }
            )
        };
        formatter.pad(&Vec::from_iter(walks.iter().zip(self.cells).map(element)).join(", "))
    }
}
