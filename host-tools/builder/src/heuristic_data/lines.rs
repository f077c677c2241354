//! The windows of a game in which rows count.

use std::collections::BTreeSet;

use pocketlud_agents::heuristic_data::Lines;
use pocketlud_compiler::Compiled;
use pocketlud_geometry::{Direction, Sites};
use pocketlud_language::Call;

/// Rows through taller stacks are not counted.
const MAX_LEVELS: usize = 8;

/// A board on which more lines cross one place is not one for counting rows.
const MAX_SPANS: usize = 16;

pub(super) struct Windows {
    lines: Lines<'static>,
    spans: Vec<u8>,
}

impl Windows {
    /// Those of the longest row that the rules ask for, if its length is a constant.
    pub(super) fn find(compiled: &Compiled, tallest: usize) -> Option<Self> {
        let mut rules = Vec::new();
        compiled.tree().walk(&mut |call| rules.extend((call.name() == "is Line").then_some(call)));
        let length = |call: &Call| usize::try_from(call.arg("length")?.integer()?).ok();
        let rule = rules.into_iter().max_by_key(|rule| length(rule))?;
        let length = length(rule).filter(|length| (2..=Lines::LONGEST).contains(length))?;
        let direction = rule.args.iter().find_map(|(_, term)| Direction::from_word(term.word()?));
        let board = &compiled.equipment().board;
        let sites = board.sites(board.default_type());
        let mut lines = whole_lines(sites, direction.unwrap_or(Direction::Adjacent));
        let levels =
            if rule.word("byLevel") == Some("True") { tallest.clamp(1, MAX_LEVELS) } else { 1 };
        if levels > 1 {
            lines = through_levels(&lines, sites.len(), levels);
        }
        Self::number(&lines, length, levels, sites.len() * levels)
    }

    /// Numbers the windows along each line, so that those through a place are consecutive.
    fn number(lines: &[Vec<usize>], length: usize, levels: usize, places: usize) -> Option<Self> {
        let (mut windows, mut spans) = (0, vec![Vec::new(); places]);
        for line in lines.iter().filter(|line| line.len() >= length) {
            let count = line.len() - length + 1;
            for (index, &place) in line.iter().enumerate() {
                let (first, last) = (index.saturating_sub(length - 1), index.min(count - 1));
                spans[place].push((8 * (windows + first) + last - first + 1) as u16);
            }
            windows += count;
        }
        let spans_per_place = spans.iter().map(Vec::len).max()?;
        spans.iter_mut().for_each(|spans| spans.resize(spans_per_place, 0));
        (windows <= Lines::MAX_WINDOWS && spans_per_place <= MAX_SPANS).then(|| Self {
            lines: Lines {
                length: length as u8,
                levels: levels as u8,
                windows: windows as u16,
                spans_per_place: spans_per_place as u8,
                spans: &[],
            },
            spans: spans.concat().into_iter().flat_map(u16::to_le_bytes).collect(),
        })
    }

    pub(super) fn as_lines(&self) -> Lines<'_> {
        Lines { spans: &self.spans, ..self.lines }
    }
}

/// Each straight line of the board once, from end to end.
fn whole_lines(sites: &Sites, direction: Direction) -> Vec<Vec<usize>> {
    let through = (0..sites.len()).flat_map(|site| sites.lines(site, direction));
    let from_an_end = through.filter(|line| line.backward.iter().all(|half| half.len() < 2));
    let either_way = from_an_end
        .map(|line| Vec::from_iter(line.forward.iter().rev().copied()).min(line.forward));
    BTreeSet::from_iter(either_way).into_iter().collect()
}

/// The lines among the places of stacks: up each stack, and level or sloping along each line.
fn through_levels(lines: &[Vec<usize>], sites: usize, levels: usize) -> Vec<Vec<usize>> {
    let mut places =
        Vec::from_iter((0..sites).map(|site| Vec::from_iter(site * levels..(site + 1) * levels)));
    for line in lines {
        let reach = (line.len() + levels) as isize;
        for (slope, start) in [-1, 0, 1]
            .into_iter()
            .flat_map(|slope| (-reach..reach).map(move |start| (slope, start)))
        {
            let place = |(index, &site): (usize, &usize)| {
                let level = usize::try_from(start + slope * index as isize).ok()?;
                (level < levels).then_some(site * levels + level)
            };
            places.push(line.iter().enumerate().filter_map(place).collect());
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seven_stacks_of_six_have_69_rows_of_four() {
        let lines = through_levels(&[Vec::from_iter(0..7)], 7, 6);
        let windows = Windows::number(&lines, 4, 6, 42).unwrap();
        assert_eq!(windows.lines.windows, 69);
        let through = |place: usize| {
            windows.spans[8 * place..][..8].iter().step_by(2).map(|low| low % 8).sum::<u8>()
        };
        assert_eq!((through(0), through(3 * 6 + 2)), (3, 13));
    }
}
