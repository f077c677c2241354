//! Setting a position up, and clearing from it all that does not matter to one rule.

use pocketlud_engine::{Engine, Game, Move, Placed, Position, Turn};

use super::examples::victims;

/// The most work for clearing one position.
const WORK: u64 = 600_000;

pub struct Easel<'a> {
    engine: Engine<'a>,
}

/// What one move does.
pub struct Effect {
    pub victims: Vec<usize>,
    /// The words of the position after it.
    pub after: Vec<u32>,
    pub wins: bool,
}

impl<'a> Easel<'a> {
    pub fn new(game: Game<'a>, memory: &'a mut [u32]) -> Option<Self> {
        Engine::new(game, memory).ok().map(|engine| Self { engine })
    }

    /// The legal moves in the position with these `words`.
    pub fn moves(&mut self, words: &[u32]) -> Vec<Move> {
        let turn = self.engine.resume(words, []).and_then(|()| self.engine.turn());
        if matches!(turn, Ok(Turn::Seat(_))) { self.engine.moves().to_vec() } else { Vec::new() }
    }

    /// The other sites to which the piece on `from` can go, in order.
    pub fn targets(&mut self, words: &[u32], from: usize) -> Vec<usize> {
        let moves = self.moves(words).into_iter().filter(|action| action.from() == Some(from));
        let mut targets = Vec::from_iter(moves.filter_map(Move::to).filter(|&to| to != from));
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// What each legal move with the ends of `action` does.
    pub fn effects(&mut self, words: &[u32], action: Move) -> Vec<Effect> {
        let game = *self.engine.game();
        let mut twins = self.moves(words);
        twins.retain(|it| {
            (it.from(), it.to(), game.kind(*it)) == (action.from(), action.to(), game.kind(action))
        });
        let effect = |twin| {
            self.engine.resume(words, []).and_then(|()| self.engine.explore(twin)).ok()?;
            let (before, after) = (game.position(words).ok()?, self.engine.position());
            let wins = after.utility(before.mover()).is_some_and(|utility| utility > 0);
            Some(Effect {
                victims: victims(&game, [before, after], twin),
                after: after.words().to_vec(),
                wins,
            })
        };
        twins.into_iter().filter_map(effect).collect()
    }

    /// The same position with other contents on some sites.
    pub fn altered<'p>(
        &mut self,
        words: &[u32],
        changes: impl IntoIterator<Item = (usize, &'p [Placed])>,
    ) -> Option<Vec<u32>> {
        self.engine.resume(words, []).ok()?;
        changes
            .into_iter()
            .try_for_each(|(site, contents)| self.engine.set_contents(site, contents))
            .ok()?;
        Some(self.engine.position().words().to_vec())
    }

    /// Takes each piece off the board without which the position still `shows` the rule.
    pub fn thinned(
        &mut self,
        words: &[u32],
        shows: impl Fn(&mut Self, &[u32]) -> bool,
    ) -> Vec<u32> {
        let (game, mut words, end) =
            (*self.engine.game(), words.to_vec(), self.engine.work() + WORK);
        for site in game.position(&words).map(|it| on_board(&game, it)).unwrap_or_default() {
            if self.engine.work() < end
                && let Some(thinner) = self.altered(&words, [(site, &[][..])])
                && shows(self, &thinner)
            {
                words = thinner;
            }
        }
        words
    }
}

pub fn on_board(game: &Game<'_>, position: Position<'_>) -> Vec<usize> {
    position.occupied().filter(|&site| site < game.board_sites()).collect()
}
