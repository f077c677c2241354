//! The part of an evaluation that finds flaws, for a caller with many games and little time.

use pocketlud_arena::parallel;
use pocketlud_engine::Game;
use serde::{Deserialize, Serialize};

use super::conditions::Conditions;
use super::flaw::{self, Evidence};
use super::playtest::{Playtest, Record, Skill};
use super::{Effort, Flaw, Solution, Strength};
use crate::Error;

/// The games at each strength are played in so many parts.
const PARTS: usize = 3;
/// After a part, a game with a flaw and this much strain is played no further.
const HOPELESS: f64 = 1.5;

/// The flaws of a rule set, and its chief measures between strong players.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Screening {
    /// What is wrong, the gravest first.
    pub flaws: Vec<Flaw>,
    /// How near it comes to its nearest flaw: 0 is far from all, and 1 is on a threshold.
    pub strain: f32,
    /// The first seat's mean utility.
    pub advantage: f32,
    /// The share of games that are drawn.
    pub draws: f32,
    /// The plies of a game.
    pub length: f32,
    /// The utility of a player against one who searches a quarter as much.
    pub depth: f32,
}

impl Screening {
    /// With the players, games and proof of an evaluation, but a single step for its ladder.
    /// There is none if `is_late` comes to hold first.
    pub(crate) fn of(
        name: &str,
        game: Game<'_>,
        effort: &Effort,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Self>, Error> {
        let solution = Solution::search(game, effort.proof_work());
        if let Some(flaw) = flaw::quick_win(solution) {
            return Ok(Some(Self { flaws: vec![flaw], strain: 3.0, ..Self::default() }));
        }
        if is_late() {
            return Ok(None);
        }
        let conditions = Conditions::fit(&[(name, game)], effort)?;
        Self::played(game, solution, &conditions, is_late).map_err(Error::in_game(name))
    }

    fn played(
        game: Game<'_>,
        solution: Option<Solution>,
        conditions: &Conditions,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Self>, pocketlud_arena::Error> {
        let Conditions { top, games, max_plies, seed, .. } = *conditions;
        let playtest = Playtest { game, max_plies, seed, on_game: &|_| () };
        let players = [("medium", top.halved(2)), ("strong", top)];
        let part = games.div_ceil(PARTS);
        if is_late() {
            return Ok(None);
        }
        let against_random = playtest.duel(top, Skill::RANDOM, part)?.into();
        let mut records: [Vec<Record>; 2] = Default::default();
        let mut screening = Self::default();
        for first in (0..games).step_by(part) {
            for ((_, player), records) in players.iter().zip(&mut records) {
                let play = |index| (!is_late()).then(|| playtest.record(*player, index));
                let more: Option<Vec<_>> =
                    parallel::map(first..games.min(first + part), play).into_iter().collect();
                let Some(more) = more else { return Ok(None) };
                records.extend(more.into_iter().collect::<Result<Vec<_>, _>>()?);
            }
            let [medium, strong] =
                [0, 1].map(|at| Strength::of(players[at].0, players[at].1.work, &records[at]));
            let (strengths, has_dice) = ([&medium, &strong], game.has_chance());
            let evidence = Evidence { strengths, against_random, solution, max_plies, has_dice };
            let strain = flaw::strain(&evidence);
            screening = Self {
                flaws: flaw::find(&evidence),
                strain: strain as f32,
                advantage: strong.seat_utilities[0].value as f32,
                draws: strong.draws.value as f32,
                length: strong.length.value as f32,
                depth: 0.0,
            };
            if strain >= HOPELESS && !screening.flaws.is_empty() {
                return Ok(Some(screening));
            }
        }
        let depth = playtest.duel(top.halved(2), top.halved(4), 2 * part)?.mean as f32;
        Ok(Some(Self { depth, ..screening }))
    }
}
