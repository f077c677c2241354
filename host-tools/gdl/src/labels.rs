//! The names that the handheld shows: of the moves and the facts that a board does not.

use crate::grid::Grid;
use crate::survey::counts;
use crate::vocabulary::{Vocabulary, words};

/// Beside a board, a function with more facts than this is the rules' own bookkeeping.
const MAX_FACTS_OF_FUNCTION: usize = 500;

pub fn write(vocabulary: &Vocabulary, grid: Option<&Grid>) -> String {
    let ends = grid.map_or(&[][..], |grid| &grid.moves);
    let twins = counts(ends.iter().flatten());
    let moves = vocabulary.moves.iter().enumerate().map(|(number, name)| match ends.get(number) {
        Some(Some(ends)) if twins[ends] == 1 => "",
        _ => bare(name),
    });
    let sizes = counts(vocabulary.facts.iter().map(|fact| function(fact)));
    let facts = vocabulary.facts.iter().map(|name| match (grid, function(name)) {
        (Some(grid), own) if grid.functions.iter().any(|shown| shown == own) => "",
        (Some(_), own) if sizes[own] > MAX_FACTS_OF_FUNCTION => "",
        _ => bare(name),
    });
    let width = facts.clone().map(str::len).max().unwrap_or(0);
    let bits = facts.chain(std::iter::repeat("")).take(vocabulary.facts.len().next_multiple_of(32));
    let padded = bits.map(|name| format!("\n{name}{}", " ".repeat(width - name.len())));
    Vec::from_iter(moves).join("\n") + &String::from_iter(padded)
}

fn function(term: &str) -> &str {
    words(term).next().unwrap_or_default()
}

/// `(mark 1 2)` as `mark 1 2`.
fn bare(term: &str) -> &str {
    term.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(term)
}
