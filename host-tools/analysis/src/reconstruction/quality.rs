//! A quick opinion of a game, from a few games between weak players.

use pocketlud_agents::AgentKind;
use pocketlud_engine::Game;

use crate::evaluation::playtest::{Playtest, Skill};
use crate::evaluation::{Strength, cap};

const GAMES: usize = 16;
/// The work of all the games between equals, were they all to be capped.
const WORK: usize = 30_000_000;
/// In plies for each player. A shorter game has hardly begun.
const SHORT: f64 = 4.0;

pub(super) struct Quality {
    /// From 0 to 1.
    pub value: f64,
    pub remarks: Vec<&'static str>,
}

impl Quality {
    pub fn of(game: Game<'_>, seed: u64) -> Result<Self, pocketlud_arena::Error> {
        let playtest = Playtest { game, max_plies: cap(&game), seed, on_game: &|_| () };
        let player =
            Skill { agent: AgentKind::AlphaBeta, work: (WORK / GAMES / playtest.max_plies) as u64 };
        // Random games show what the rules can do; those of searchers, what they come to.
        let equals = [
            playtest.among_equals(player, GAMES)?,
            playtest.among_equals(Skill::RANDOM, GAMES / 2)?,
        ];
        let games =
            Strength::of("weak", player.work, &Vec::from_iter(equals.into_iter().flatten()));
        let skill = playtest.duel(player, Skill::RANDOM, GAMES / 2)?.mean.max(0.0);
        let (capped, draws) = (games.capped.value, games.draws.value);
        let bias = if game.players() > 1 { games.best_seat().1.value } else { 0.0 };
        let length = (games.length.value / (SHORT * game.players() as f64)).min(1.0);
        let remarks = [
            (length < 1.0, "over at once"),
            (capped > 0.5, "seldom ends"),
            (draws > 0.5, "drawish"),
            (bias > 0.6, "one-sided"),
            (skill < 0.2, "skill counts for little"),
        ];
        let decisive = 1.0 - capped - draws;
        let balance = (1.0 - capped - bias).max(0.0);
        Ok(Self {
            value: length * length * (decisive + balance + skill) / 3.0,
            remarks: remarks.into_iter().filter(|remark| remark.0).map(|remark| remark.1).collect(),
        })
    }
}
