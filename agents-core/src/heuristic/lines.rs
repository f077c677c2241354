//! Line completion: what the windows that only one side has entered are worth.

use pocketlud_engine::{Engine, Piece};

use crate::arena::{Arena, words_for};
use crate::heuristic_data::Lines;

/// A window's value, by how many pieces it lacks.
const BY_PIECES_LACKING: [i32; Lines::LONGEST] = [100, 50, 14, 4, 1, 1, 1];

/// A window's state counts allies in its low three bits, and opponents in the next three.
const STATES: usize = 64;
const ALLY: u8 = 1;
const OPPONENT: u8 = 8;

pub(super) struct Windows<'a> {
    lines: Lines<'a>,
    values: &'a mut [i16],
    states: &'a mut [u8],
}

impl<'a> Windows<'a> {
    pub(super) fn words(windows: usize) -> usize {
        words_for::<i16>(STATES) + words_for::<u8>(windows)
    }

    pub(super) fn attach<'m: 'a>(lines: Lines<'a>, windows: usize, memory: &mut Arena<'m>) -> Self {
        Self { lines, values: memory.take(STATES), states: memory.take(windows) }
    }

    pub(super) fn fill(&mut self, weight: i32) {
        let worth = |pieces: usize| {
            let lacking = usize::from(self.lines.length).saturating_sub(pieces);
            BY_PIECES_LACKING.get(lacking).map_or(0, |worth| (worth * weight / 100) as i16)
        };
        for (state, value) in self.values.iter_mut().enumerate() {
            *value = match (state % usize::from(OPPONENT), state / usize::from(OPPONENT)) {
                (allies @ 1.., 0) => worth(allies),
                (0, opponents @ 1..) => worth(opponents).saturating_neg(),
                _ => 0,
            };
        }
    }

    /// `allies` has a bit for each seat's index.
    #[inline]
    pub(super) fn value(&mut self, engine: &Engine<'_>, allies: u32, effort: &mut u32) -> i32 {
        if self.states.is_empty() {
            return 0;
        }
        self.states.fill(0);
        let (game, position) = (engine.game(), engine.position());
        let levels = usize::from(self.lines.levels);
        let (mut value, mut pieces) = (0, 0);
        let mut enter = |place: usize, piece: Option<Piece>| {
            if let Some(seat) = piece.and_then(|piece| game.owner(piece)) {
                let side = if allies >> seat.index() & 1 == 1 { ALLY } else { OPPONENT };
                value += self.enter(place, side);
                pieces += 1;
            }
        };
        for site in position.occupied() {
            if levels > 1 {
                let stack = position.contents(site).take(levels).enumerate();
                stack.for_each(|(level, placed)| enter(site * levels + level, placed.piece));
            } else {
                enter(site, position.piece(site));
            }
        }
        *effort += self.states.len() as u32 / 64 + pieces * (4 + u32::from(self.lines.length));
        value
    }

    /// Puts a piece in the windows through `place`, and gives the change in their value.
    #[inline]
    fn enter(&mut self, place: usize, side: u8) -> i32 {
        let size = 2 * usize::from(self.lines.spans_per_place);
        let spans = self.lines.spans.get(place * size..(place + 1) * size).unwrap_or_default();
        let values = &self.values[..STATES];
        let mut change = 0;
        for &span in spans.as_chunks().0 {
            let span = usize::from(u16::from_le_bytes(span));
            let windows = self.states.get_mut(span / 8..span / 8 + span % 8);
            for state in windows.unwrap_or_default() {
                change -= i32::from(values[usize::from(*state) % STATES]);
                *state = state.wrapping_add(side);
                change += i32::from(values[usize::from(*state) % STATES]);
            }
        }
        change
    }
}
