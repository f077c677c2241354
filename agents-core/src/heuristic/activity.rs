//! The terms that need every seat's legal moves, and so cost the most.

use pocketlud_engine::{Engine, Game, Seat, Turn};
use pocketlud_tables::Term;

use super::Weights;
use super::placement::Placement;
use crate::arena::{Arena, words_for};

/// The value of a legal move, and of a site that one reaches.
const MOVE: i32 = 8;

/// The terms that list the moves of every seat.
const OF_ALL_SEATS: [Term; 3] = [Term::Mobility, Term::Influence, Term::UnthreatenedMaterial];

#[derive(Clone, Copy)]
pub(super) struct Sizes {
    position: usize,
    sites: usize,
    only_counts: bool,
}

impl Sizes {
    pub(super) fn new(weights: &Weights, game: &Game<'_>) -> Self {
        let lists_all = OF_ALL_SEATS.iter().any(|&term| weights.of(term) != 0);
        let lists_any = lists_all || weights.of(Term::Siege) != 0;
        Self {
            position: if lists_any { game.position_words() } else { 0 },
            sites: if lists_all { game.sites() } else { 0 },
            only_counts: OF_ALL_SEATS[1..].iter().all(|&term| weights.of(term) == 0)
                && game.has_plain_moves(),
        }
    }

    pub(super) fn words(&self) -> usize {
        self.position + words_for::<u16>(self.sites)
    }
}

pub(super) struct Activity<'a> {
    position: &'a mut [u32],
    /// For each site, a bit for each seat that has a move to it.
    reached_by: &'a mut [u16],
    /// Whether the number of moves is all that matters, so that they need not be listed.
    only_counts: bool,
}

impl<'a> Activity<'a> {
    pub(super) fn attach<'m: 'a>(sizes: &Sizes, memory: &mut Arena<'m>) -> Self {
        Self {
            position: memory.take(sizes.position),
            reached_by: memory.take(sizes.sites),
            only_counts: sizes.only_counts,
        }
    }

    /// Whether any of its terms has a weight.
    #[inline]
    pub(super) fn counts(&self) -> bool {
        !self.reached_by.is_empty()
    }

    #[inline(never)]
    pub(super) fn add(
        &mut self,
        weights: &Weights,
        engine: &mut Engine<'_>,
        placement: &Placement<'_>,
        totals: &mut [i32],
        effort: &mut u32,
    ) {
        self.position.copy_from_slice(engine.position().words());
        if !self.only_counts {
            self.reached_by.fill(0);
        }
        for seat in engine.game().seats() {
            let (moves, sites) = self.reach(engine, seat, effort);
            let sum = moves * weights.of(Term::Mobility) + sites * weights.of(Term::Influence);
            totals[seat.index()] = totals[seat.index()].saturating_add(sum / 4 * MOVE / 25);
        }
        let weight = weights.of(Term::UnthreatenedMaterial);
        if weight != 0 {
            for seat in engine.game().seats() {
                let safe = self.unthreatened(engine, placement, seat, effort);
                let safe = safe.saturating_mul(weight) / 100;
                totals[seat.index()] = totals[seat.index()].saturating_add(safe);
            }
        }
    }

    /// How many moves `seat` would have if it were its turn.
    pub(super) fn moves_of(
        &mut self,
        engine: &mut Engine<'_>,
        seat: Seat,
        effort: &mut u32,
    ) -> i32 {
        self.position.copy_from_slice(engine.position().words());
        self.reach(engine, seat, effort).0
    }

    /// The same, and how many sites they reach. The position must have been put aside.
    fn reach(&mut self, engine: &mut Engine<'_>, seat: Seat, effort: &mut u32) -> (i32, i32) {
        let (mut moves, mut sites) = (0, 0);
        let has_turn = engine.set_mover(seat).is_ok();
        if has_turn && self.only_counts {
            moves = engine.count_moves() as i32;
        } else if has_turn && engine.turn() == Ok(Turn::Seat(seat)) {
            *effort += engine.moves().len() as u32 * 2 / 3;
            for site in engine.moves().iter().filter_map(|action| action.to()) {
                moves += 1;
                if let Some(seats) = self.reached_by.get_mut(site) {
                    sites += i32::from(*seats >> seat.index() & 1 == 0);
                    *seats |= 1 << seat.index();
                }
            }
        }
        *effort += 8;
        let restored = engine.restore(self.position);
        debug_assert!(restored.is_ok(), "the words came from this engine");
        (moves.min(4096), sites.min(4096))
    }

    fn unthreatened(
        &self,
        engine: &Engine<'_>,
        placement: &Placement<'_>,
        seat: Seat,
        effort: &mut u32,
    ) -> i32 {
        let position = engine.position();
        let opponents = engine.game().seats().filter(|&other| !position.are_allied(seat, other));
        let opponents: u16 = opponents.map(|other| 1 << other.index()).sum();
        let is_safe =
            |&site: &usize| self.reached_by.get(site).is_some_and(|seats| seats & opponents == 0);
        let pieces = position.owned(seat).inspect(|_| *effort += 2).filter(is_safe);
        pieces.filter_map(|site| position.piece(site)).map(|piece| placement.worth(piece)).sum()
    }
}
