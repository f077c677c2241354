//! The searches for puzzles, in which nobody answers a move and only a whole solution counts.

mod deduction;
mod planning;
mod propagation;
pub mod table;

use pocketlud_engine::Game;

use self::deduction::Deduction;
use self::planning::Planning;
use self::table::Puzzle;
use crate::arena::Arena;
use crate::context::Context;

#[derive(Clone)]
pub(crate) enum Solver {
    Deduction(Deduction),
    Planning(Planning),
}

impl Solver {
    /// A deduction puzzle that is too large for so many `words` is taken for any other.
    pub(crate) fn new(game: &Game<'_>, words: usize) -> Self {
        match Puzzle::of(game) {
            Some(Puzzle::Deduction(table)) if Deduction::words(game, &table) <= words => {
                Self::Deduction(Deduction::default())
            }
            _ => Self::Planning(Planning::default()),
        }
    }

    /// Goes on until the tally has so much `work`, or else starts on a new position.
    pub(crate) fn run(
        &mut self,
        context: &mut Context<'_, '_>,
        memory: Arena<'_>,
        work: Option<u64>,
    ) {
        let game = *context.engine.game();
        match (self, Puzzle::of(&game)) {
            _ if !cfg!(feature = "puzzles") => {}
            (Self::Deduction(state), Some(Puzzle::Deduction(table))) => {
                let mut search = state.attach(&game, table, memory);
                work.inspect(|&work| context.run(work, |context| search.step(context)));
            }
            (Self::Planning(state), puzzle) => {
                let mut search = state.attach(&game, puzzle, memory);
                match work {
                    Some(work) => context.run(work, |context| search.step(context)),
                    None => search.start(context),
                }
            }
            _ => context.tally.is_settled = true,
        }
    }
}
