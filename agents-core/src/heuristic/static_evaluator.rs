//! The heuristic on its own, for the host to learn from.

use pocketlud_engine::{Engine, Game, Piece, Seat};

use super::{Evaluator, Heuristic, Knowledge};
use crate::arena::Arena;
use crate::heuristic_data::HeuristicData;
use crate::{Error, Settings};

/// Values positions as a search does, in hundredths of a pawn. It may change in any release.
pub struct StaticEvaluator<'a> {
    evaluator: Evaluator<'a>,
    /// The work that it has done beside the engine's.
    pub work: u64,
}

impl StaticEvaluator<'_> {
    /// The words of arena that [`lend`](Self::lend) needs.
    pub fn words(settings: &Settings, game: &Game<'_>) -> usize {
        Heuristic::new(settings, game, &HeuristicData::of(game), 0).words()
    }

    /// Lends `task` the judge that an agent with these `settings` has.
    pub fn lend<T>(
        settings: &Settings,
        game: &Game<'_>,
        arena: &mut [u32],
        task: impl FnOnce(&mut StaticEvaluator<'_>) -> T,
    ) -> Result<T, Error> {
        let data = HeuristicData::of(game);
        let heuristic = Heuristic::new(settings, game, &data, 0);
        if arena.len() < heuristic.words() {
            return Err(Error::ArenaTooSmall(heuristic.words()));
        }
        let learnt = Knowledge::of(&settings.as_known(game));
        heuristic.fill(game, &data, learnt, &mut Arena(arena));
        let evaluator = heuristic.attach(data.lines, learnt, &mut Arena(arena));
        Ok(task(&mut StaticEvaluator { evaluator, work: 0 }))
    }

    /// How well `seat` stands. It may drop the listed moves.
    pub fn value(&mut self, engine: &mut Engine<'_>, seat: Seat) -> i32 {
        let mut effort = 0;
        let value = self.evaluator.evaluate(engine, seat, &mut effort);
        self.work += u64::from(effort);
        value
    }

    /// The utility that a [`value`](Self::value) promises.
    pub fn utility(&self, value: i32) -> i32 {
        self.evaluator.utility(value)
    }

    /// The lead in hundredths of a pawn that a small [`value`](Self::value) stands for.
    pub fn lead(&self, value: i32) -> f32 {
        value as f32 / self.evaluator.linear_scale().unwrap_or(1) as f32
    }

    /// What the rules suggest that one `piece`, or else one seed, on `site` is worth to `seat`.
    pub fn suggested(&self, piece: Option<Piece>, site: usize, seat: Seat) -> i32 {
        self.evaluator.placement.value_of(piece, site)[seat.index()]
    }
}
