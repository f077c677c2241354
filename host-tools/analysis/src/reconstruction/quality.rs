//! A quick opinion of a game, from a few games between weak players.

use pocketlud_agents::AgentKind;
use pocketlud_engine::Game;

use crate::evaluation::playtest::{Playtest, Skill};
use crate::evaluation::{Strength, cap};

const GAMES: usize = 8;
/// The work of all the games between equals, were they all to be capped.
const WORK: usize = 4_000_000;
/// A game with costly rules is stopped when they have taken about this much, but not at once.
const RULES_WORK: usize = 2_000_000;
const FEWEST_PLIES: usize = 20;
/// In plies for each player. A shorter game has hardly begun.
const SHORT: f64 = 4.0;

pub(super) struct Quality {
    /// From 0 to 1.
    pub value: f64,
    pub remarks: Vec<&'static str>,
}

impl Quality {
    /// `ply_work` is the mean work of listing the moves and playing one.
    pub fn of(game: Game<'_>, ply_work: usize, seed: u64) -> Result<Self, pocketlud_arena::Error> {
        let max_plies = cap(&game).min(RULES_WORK / ply_work.max(1)).max(FEWEST_PLIES);
        let is_cut = 2 * max_plies < cap(&game);
        let playtest = Playtest { game, max_plies, seed, on_game: &|_| () };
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
            (capped > 0.5, if is_cut { "too slow to judge" } else { "seldom ends" }),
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
