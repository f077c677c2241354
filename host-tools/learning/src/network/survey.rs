//! What random games show of the contents of sites, from which a network's inputs follow.

use pocketlud_agents::learnt::inputs::{Inputs, Kind};
use pocketlud_agents::learnt::network::Design;
use pocketlud_arena::{Observer, Playouts};
use pocketlud_engine::{Concept, Engine, Game, Move, Piece, Seat};

use super::model::WIDTHS;
use crate::self_play::MAX_PLIES;

const PLAYOUTS: Playouts =
    Playouts { games: 100, plies: MAX_PLIES, work: 3_000_000, seed: 0, picker: None };

/// The sizes of heap that are told apart. Where seeds are sown, the exact number matters more.
const HEAP_SIZES: usize = 5;
const SOWING_SIZES: usize = 15;

const MAX_STATES: usize = 4;

/// The stages of a game in which the number of pieces changes.
const PHASES: usize = 4;

/// The most that was seen of one piece number.
#[derive(Clone, Copy, Default)]
struct Seen {
    on_board: usize,
    anywhere: usize,
    state: usize,
}

#[derive(Default)]
pub(super) struct Survey {
    seen: Vec<Seen>,
    /// For each piece number, a [`Kind`].
    kinds: Vec<u8>,
    planes: u8,
    most_occupied: usize,
    turns_go_on: bool,
    pub work: u64,
}

impl Observer for Survey {
    fn after_move(&mut self, engine: &Engine<'_>, _: Seat, _: Move) {
        let position = engine.position();
        self.most_occupied = self.most_occupied.max(position.occupied_count());
        self.turns_go_on |= position.turn_goes_on();
        for site in position.occupied() {
            let (seen, count) = (
                &mut self.seen[position.piece(site).map_or(0, Piece::number)],
                position.count(site),
            );
            seen.on_board =
                seen.on_board.max(if site < engine.game().board_sites() { count } else { 1 });
            seen.anywhere = seen.anywhere.max(count);
            seen.state = seen.state.max(position.state(site).into());
        }
    }
}

impl Survey {
    /// Surveys a game for two, unless its sites can hold too many things.
    pub fn of(game: Game<'_>) -> Option<Self> {
        if game.players() != 2 || game.concepts().contains(Concept::Teams) {
            return None;
        }
        let mut survey =
            Self { seen: vec![Seen::default(); game.pieces().count() + 1], ..Self::default() };
        // A game that the engine fails in has still shown something.
        survey.work = 2 * PLAYOUTS.play(game, &mut survey).unwrap_or(PLAYOUTS.work);
        let most = if game.concepts().contains(Concept::Sow) { SOWING_SIZES } else { HEAP_SIZES };
        for (number, seen) in survey.seen.iter().enumerate() {
            // Random play may never promote a piece.
            let is_owned = Piece::new(number).and_then(|piece| game.owner(piece)).is_some();
            let sizes = seen.on_board.clamp(is_owned.into(), most) as u8;
            let stride = sizes + u8::from(seen.anywhere > sizes.into());
            let states = (seen.state + 1).min(MAX_STATES) as u8;
            let kind = Kind { first: survey.planes, sizes, stride, states };
            survey.kinds.extend(bytemuck::bytes_of(&kind));
            survey.planes = survey.planes.checked_add(stride * states)?;
        }
        Some(survey)
    }

    /// The widest network of at most `width` units and so many `bytes`, if there is one.
    pub fn design(&self, game: &Game<'_>, width: usize, bytes: usize) -> Option<Design<'_>> {
        let inputs = Inputs {
            sites: game.sites().try_into().ok()?,
            planes: self.planes,
            kinds: &self.kinds,
        };
        // Where pieces heap up, the number of occupied sites says little of how far the game is.
        let phases = if self.seen.iter().any(|seen| seen.on_board > 1) { 1 } else { PHASES };
        let design = |width: usize| Design {
            inputs,
            width: width as u8,
            turns: 1 + u8::from(self.turns_go_on),
            phases: phases as u8,
            pace: (256 * phases / (self.most_occupied + 1)) as u16,
            terms: [0; 3],
        };
        let mut designs = WIDTHS.into_iter().filter(|&it| it <= width).map(design);
        designs.rfind(|design| inputs.rows() > 0 && 4 * design.words() <= bytes)
    }
}
