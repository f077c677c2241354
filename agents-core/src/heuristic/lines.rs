//! Line completion: what the windows that only one side has entered are worth.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::{Game, Piece, Position};

use crate::arena::{Arena, words_for};
use crate::heuristic_data::Lines;

/// A window's value, by how many pieces it lacks.
const BY_PIECES_LACKING: [i32; Lines::LONGEST] = [100, 50, 14, 4, 1, 1, 1];

/// A window's state counts allies in its low three bits, and opponents in the next three.
const STATES: usize = 64;
const ALLY: u8 = 1;
const OPPONENT: u8 = 8;

/// What the states were last counted for, and what they came to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Count {
    /// A bit for each seat on the first one's side; 0 before the first count.
    allies: u32,
    value: i32,
}

pub(super) struct Windows<'a> {
    lines: Lines<'a>,
    values: &'a mut [i16],
    states: &'a mut [u8],
    count: &'a mut Count,
}

impl<'a> Windows<'a> {
    pub(super) fn words(windows: usize) -> usize {
        words_for::<i16>(STATES) + words_for::<u8>(windows) + words_for::<Count>(1)
    }

    pub(super) fn attach<'m: 'a>(lines: Lines<'a>, windows: usize, memory: &mut Arena<'m>) -> Self {
        let (values, states) = (memory.take(STATES), memory.take(windows));
        Self { lines, values, states, count: &mut memory.take(1)[0] }
    }

    pub(super) fn fill(&mut self, weight: i32) {
        *self.count = Count::zeroed();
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

    #[inline]
    pub(super) fn exist(&self) -> bool {
        !self.states.is_empty()
    }

    /// The value to `allies`, a bit for each seat's index. It follows the change from the position
    /// that was judged `last`, unless stacks or other alliances make it count afresh.
    #[inline(never)]
    pub(super) fn value(
        &mut self,
        game: &Game<'_>,
        [last, now]: [Position<'_>; 2],
        allies: u32,
        effort: &mut u32,
    ) -> i32 {
        // Counted for the first seat's side, the states serve its opponents too.
        let (allies, sign) = if allies & 1 == 1 { (allies, 1) } else { (!allies, -1) };
        let allies = allies & ((1 << game.players()) - 1);
        let step = |piece: Option<Piece>| match piece.and_then(|piece| game.owner(piece)) {
            Some(seat) if allies >> seat.index() & 1 == 1 => ALLY,
            Some(_) => OPPONENT,
            None => 0,
        };
        let (levels, work) =
            (usize::from(self.lines.levels).max(1), 4 + u32::from(self.lines.length));
        let is_afresh = game.has_stacks() || self.count.allies != allies;
        if is_afresh {
            self.states.fill(0);
            *self.count = Count { allies, value: 0 };
            *effort += self.states.len() as u32 / 64;
        }
        let mut enter = |place: usize, step: u8| {
            if step != 0 {
                self.count.value += self.enter(place, step);
                *effort += work;
            }
        };
        if !is_afresh {
            now.for_changed_sites(&last, |site| {
                enter(site * levels, step(now.piece(site)).wrapping_sub(step(last.piece(site))));
            });
        } else if levels == 1 {
            now.occupied().for_each(|site| enter(site, step(now.piece(site))));
        } else {
            for site in now.occupied() {
                let stack = now.contents(site).take(levels).enumerate();
                stack.for_each(|(level, placed)| enter(site * levels + level, step(placed.piece)));
            }
        }
        sign * self.count.value
    }

    /// Adds `step` to the state of each window through `place`, and gives the change in their value.
    #[inline]
    fn enter(&mut self, place: usize, step: u8) -> i32 {
        let size = 2 * usize::from(self.lines.spans_per_place);
        let spans = self.lines.spans.get(place * size..(place + 1) * size).unwrap_or_default();
        let values = &self.values[..STATES];
        let mut change = 0;
        for &span in spans.as_chunks().0 {
            let span = usize::from(u16::from_le_bytes(span));
            let windows = self.states.get_mut(span / 8..span / 8 + span % 8);
            for state in windows.unwrap_or_default() {
                change -= i32::from(values[usize::from(*state) % STATES]);
                *state = state.wrapping_add(step);
                change += i32::from(values[usize::from(*state) % STATES]);
            }
        }
        change
    }
}
