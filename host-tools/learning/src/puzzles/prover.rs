//! Proving that a seat wins within so many of its moves, whatever the others do.

use pocketlud_engine::{Engine, Move, Seat, Turn};

/// The most plies of a line, since a turn may have many.
const MAX_PLIES: usize = 40;

/// An exhaustive search. Each answer is nothing if the work ran out, or the engine failed.
pub struct Prover<'e, 'a> {
    engine: &'e mut Engine<'a>,
    /// The seat that the winner began in.
    winner: Seat,
    end_of_work: u64,
    /// By ply, the move that settled the last position there.
    killers: [Move; MAX_PLIES],
}

impl<'e, 'a> Prover<'e, 'a> {
    /// For the mover in the engine's position, to which each answer returns.
    pub fn new(engine: &'e mut Engine<'a>, work: u64) -> Self {
        let (position, end_of_work) = (engine.position(), engine.work() + work);
        Self {
            winner: position.agent(position.mover()),
            engine,
            end_of_work,
            killers: [Move::default(); MAX_PLIES],
        }
    }

    /// Up to two of the moves that win within so many `moves`, themselves included.
    pub fn winning_moves(&mut self, moves: usize) -> Option<Vec<Move>> {
        self.engine.turn().ok()?;
        let (start, mut winning) = (self.engine.position().words().to_vec(), Vec::new());
        for action in self.engine.moves().to_vec() {
            let wins = self.engine.explore(action).ok().and_then(|()| self.wins(moves - 1, 1));
            self.engine.restore(&start).ok()?;
            winning.extend(wins?.then_some(action));
            if winning.len() == 2 {
                break;
            }
        }
        Some(winning)
    }

    fn wins(&mut self, moves: usize, ply: usize) -> Option<bool> {
        let (game, position) = (*self.engine.game(), self.engine.position());
        let seat = game.seats().find(|&seat| position.agent(seat) == self.winner)?;
        if let Some(utility) = position.utility(seat) {
            return Some(utility > 0);
        }
        let is_own = position.mover() == seat;
        if is_own && moves == 0 {
            return Some(false);
        }
        let is_stuck = self.engine.work() > self.end_of_work || ply == MAX_PLIES;
        if is_stuck || !matches!(self.engine.turn().ok()?, Turn::Seat(_)) {
            return None;
        }
        let (start, mut actions) =
            (self.engine.position().words().to_vec(), self.engine.moves().to_vec());
        if let Some(killer) = actions.iter().position(|&action| action == self.killers[ply]) {
            actions.swap(0, killer);
        }
        for action in actions {
            self.engine.explore(action).ok()?;
            if self.wins(moves - usize::from(is_own), ply + 1)? == is_own {
                self.killers[ply] = action;
                return Some(is_own);
            }
            self.engine.restore(&start).ok()?;
        }
        Some(!is_own)
    }
}
