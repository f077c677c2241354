//! Pressing a lead in pieces, which by itself gives no hint of how to finish a game.

use pocketlud_engine::{Concept, Engine, Position, Seat};

use super::activity::Activity;
use crate::heuristic_data::PAWN;

/// The value of a move that a besieged seat lacks.
const MOVE: i32 = 12;

/// What a besieged piece is worth beyond its material, so that an even trade is a gain.
const BOUNTY: i32 = 60;

/// So few pieces are besieged by a lead of one. More take twice their number.
const FEW_PIECES: i32 = 6;

/// A whole search's attack on its opponents.
#[derive(Clone, Copy)]
pub(super) struct Siege {
    besieger: Seat,
    /// A bit for each seat.
    besieged: u16,
    /// What they had at the root. Only changes count, so that a draw looks no better or worse.
    pieces: i32,
}

impl Siege {
    /// The siege that `seat` can lay, if its side is far enough ahead.
    pub(super) fn by(seat: Seat, engine: &Engine<'_>, worth: &[u8]) -> Option<Self> {
        let position = engine.position();
        let worth_on = |site| {
            let each = position.piece(site).and_then(|piece| worth.get(piece.number()));
            position.count(site) as i32 * i32::from(*each.unwrap_or(&PAWN))
        };
        let (mut pieces, mut lead, mut besieged) = ([0; 2], 0, 0);
        for other in engine.game().seats() {
            let is_ally = position.are_allied(seat, other);
            let material: i32 = position.owned(other).map(worth_on).sum();
            lead += if is_ally { material } else { -material };
            pieces[usize::from(is_ally)] += pieces_of(&position, other);
            besieged |= u16::from(!is_ally) << other.index();
        }
        let [theirs, ours] = pieces;
        // A slider has so many moves that a narrow lead would be thrown away to deny them.
        let are_few = theirs <= FEW_PIECES && !engine.game().concepts().contains(Concept::Slide);
        let is_ahead = are_few && ours > theirs && lead >= PAWN.into();
        let siege = Self { besieger: seat, besieged, pieces: theirs };
        (theirs > 0 && (is_ahead || ours >= 2 * theirs)).then_some(siege)
    }

    /// Counts the moves that the besieged have, and the pieces that they have lost.
    #[inline(never)]
    pub(super) fn add(
        self,
        weight: i32,
        engine: &mut Engine<'_>,
        activity: &mut Activity<'_>,
        totals: &mut [i32],
        effort: &mut u32,
    ) {
        let mut lost = self.pieces;
        for seat in engine.game().seats().filter(|seat| self.besieged >> seat.index() & 1 == 1) {
            let moves = activity.moves_of(engine, seat, effort);
            totals[seat.index()] = totals[seat.index()].saturating_add(moves * weight / 100 * MOVE);
            lost -= pieces_of(&engine.position(), seat);
            *effort += 8;
        }
        let total = &mut totals[self.besieger.index()];
        *total = total.saturating_add(lost * weight / 100 * BOUNTY);
    }
}

fn pieces_of(position: &Position<'_>, seat: Seat) -> i32 {
    position.owned(seat).map(|site| position.count(site) as i32).sum()
}
