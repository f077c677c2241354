//! How an evaluation spends its work, so that a short game and a long one take about as long.

use pocketlud_agents::AgentKind;
use pocketlud_engine::Game;

use super::playtest::{Playtest, Skill};
use crate::Error;

/// The work of one evaluation at the usual effort.
const WORK: f64 = 3e9;
/// All its series together cost about so many at the top strength.
const TOP_SERIES: f64 = 3.3;
/// The share of the work for the trial between searches, and for the proof.
const SIDE_SHARE: f64 = 0.05;

const TRIAL_GAMES: usize = 16;
const PILOT_GAMES: usize = 6;
/// Below this work a move, a search has hardly begun.
const MIN_WORK: u64 = 1 << 10;
/// At the usual effort. More would only fill the arena.
const MAX_WORK: f64 = 1e6;

/// The doublings at the top of the ladder, which every ladder has.
pub(super) const TOP_DOUBLINGS: u32 = 4;
const MAX_DOUBLINGS: u32 = 12;
/// The ladder starts where a search has about this much work for each legal move.
const FOOT_OF_LADDER: u64 = 32;

/// How thorough an evaluation is.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The work, as a multiple of the usual. More buys stronger players.
    pub scale: f64,
    /// The games at each strength, and at each step of the ladder. More are each played less well.
    pub games: usize,
    /// The search that plays. Without one, alpha-beta and GRAVE play a short match for the part.
    pub agent: Option<AgentKind>,
    /// The seed of every game.
    pub seed: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { scale: 1.0, games: 48, agent: None, seed: 1 }
    }
}

impl Effort {
    pub(super) fn proof_work(&self) -> u64 {
        (WORK * self.scale * SIDE_SHARE) as u64
    }
}

/// The conditions that the rule sets of one comparison share.
pub(super) struct Conditions {
    pub top: Skill,
    pub games: usize,
    pub max_plies: usize,
    min_work: u64,
    pub proof_work: u64,
    pub seed: u64,
}

impl Conditions {
    /// The strongest play that each of these games can afford. The first picks the search.
    pub fn fit(games: &[(&str, Game<'_>)], effort: &Effort) -> Result<Self, Error> {
        let max_plies = games.iter().map(|(_, game)| cap(game)).max().unwrap_or(1);
        let moves = games.iter().map(|(_, game)| game.typical_moves()).fold(1, usize::max);
        let agent = effort.agent.unwrap_or(AgentKind::AlphaBeta);
        let mut conditions = Self {
            top: Skill { agent, work: (MAX_WORK * effort.scale) as u64 },
            games: effort.games.max(1),
            max_plies,
            min_work: FOOT_OF_LADDER * moves as u64,
            proof_work: effort.proof_work(),
            seed: effort.seed,
        };
        for (index, &(name, game)) in games.iter().enumerate() {
            let playtest = Playtest { game, max_plies, seed: !effort.seed, on_game: &|_| () };
            if index == 0 && effort.agent.is_none() {
                conditions.top.agent =
                    conditions.better_search(&playtest).map_err(Error::in_game(name))?;
            }
            conditions.top.work =
                conditions.affordable(&playtest, effort.scale).map_err(Error::in_game(name))?;
        }
        Ok(conditions)
    }

    /// Games between equals, from the weakest up.
    pub fn strengths(&self) -> impl Iterator<Item = (&'static str, Skill)> {
        let searching = [("weak", 4), ("medium", 2), ("strong", 0)];
        let searching = searching.map(|(name, halvings)| (name, self.top.halved(halvings)));
        [("random", Skill::RANDOM)].into_iter().chain(searching)
    }

    /// The stronger player of each step of the ladder, from the weakest up.
    pub fn rungs(&self) -> impl Iterator<Item = Skill> {
        let doublings = (self.top.work / self.min_work).max(1).ilog2();
        (0..doublings.clamp(TOP_DOUBLINGS, MAX_DOUBLINGS)).rev().map(|step| self.top.halved(step))
    }

    /// The work a move, summed over every game that is planned.
    pub fn work_per_ply(&self) -> u64 {
        let equals: u64 = self.strengths().map(|(_, player)| player.work).sum();
        let ladder: u64 = self.rungs().map(|player| player.work * 3 / 4).sum();
        (equals + ladder + self.top.work / 2).saturating_mul(self.games as u64)
    }

    /// Alpha-beta needs a heuristic that suits the game, and GRAVE needs playouts that tell.
    fn better_search(&self, playtest: &Playtest<'_>) -> Result<AgentKind, pocketlud_arena::Error> {
        let plies = (TRIAL_GAMES * playtest.game.typical_plies().max(20)) as u64;
        let work = (self.proof_work / plies).min(self.top.work).max(MIN_WORK);
        let [first, second] =
            [AgentKind::AlphaBeta, AgentKind::Grave].map(|agent| Skill { agent, work });
        let lead = playtest.duel(first, second, TRIAL_GAMES)?.mean;
        Ok(if lead >= 0.0 { first.agent } else { second.agent })
    }

    /// Better players may play longer games, so the length is measured twice on the way up.
    fn affordable(
        &self,
        playtest: &Playtest<'_>,
        scale: f64,
    ) -> Result<u64, pocketlud_arena::Error> {
        let for_one_game = WORK * scale / TOP_SERIES / self.games as f64;
        let mut top = self.top.work;
        let mut pilot = (for_one_game / playtest.max_plies as f64) as u64 / 4;
        for _ in 0..2 {
            let player = Skill { work: pilot.min(top).max(MIN_WORK), ..self.top };
            let records = playtest.among_equals(player, PILOT_GAMES)?;
            let decisions: usize = records.iter().map(|record| record.decisions).sum();
            let per_game = (decisions as f64 / PILOT_GAMES as f64).max(1.0);
            top = ((for_one_game / per_game) as u64).min(self.top.work);
            pilot = top / 4;
        }
        Ok(top.max(MIN_WORK << TOP_DOUBLINGS))
    }
}

/// The plies after which a game is capped: far more than random games take, within reason.
pub(crate) fn cap(game: &Game<'_>) -> usize {
    (3 * game.typical_plies()).clamp(150 * game.players(), 500 * game.players())
}
