//! Whether a rule set works: self-play at several strengths, a ladder, and a search for a proof.

mod boards;
mod comparison;
mod conditions;
mod flaw;
mod ladder;
pub(crate) mod playtest;
mod report;
mod screening;
mod solution;
mod strength;

use pocketlud_engine::Game;
use serde::Serialize;

use self::boards::Sample;
pub use self::comparison::Comparison;
use self::conditions::Conditions;
pub use self::conditions::Effort;
pub(crate) use self::conditions::cap;
pub use self::flaw::{Flaw, FlawKind};
pub use self::ladder::{Ladder, Step};
use self::playtest::Playtest;
pub use self::screening::Screening;
pub use self::solution::Solution;
pub use self::strength::Strength;
use crate::Error;

/// What play shows of one rule set.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The rule set's name.
    pub game: String,
    /// The findings in a sentence or two.
    pub verdict: String,
    /// What is wrong, the gravest first.
    pub flaws: Vec<Flaw>,
    /// Each seat's mean utility at the top strength, from -1 to 1.
    pub seat_utilities: Vec<f64>,
    /// The share of games at the top strength that the rules end in a draw.
    pub draw_share: f64,
    /// The result of perfect play, if a search of the positions proves it.
    pub solution: Option<Solution>,
    /// The search that played.
    pub agent: &'static str,
    /// The plies after which a game was capped.
    #[serde(rename = "most_plies")]
    pub max_plies: usize,
    /// Games between equals, from random play up.
    pub strengths: Vec<Strength>,
    /// What more search gains.
    pub ladder: Ladder,
    /// For each site, the moves that ended on it in the games at the top strength.
    pub moves_by_site: Vec<usize>,
    #[serde(skip)]
    sample: Sample,
}

impl Evaluation {
    /// Plays `game`, and tells `on_progress` each further share of the whole that is done.
    pub fn of(
        name: &str,
        game: Game<'_>,
        effort: &Effort,
        on_progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, Error> {
        let conditions = Conditions::fit(&[(name, game)], effort)?;
        Self::planned(name, game, &conditions, on_progress).map_err(Error::in_game(name))
    }

    fn planned(
        name: &str,
        game: Game<'_>,
        conditions: &Conditions,
        on_progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, pocketlud_arena::Error> {
        let on_game = |work: u64| on_progress(work as f64 / conditions.work_per_ply() as f64);
        let playtest = Playtest {
            game,
            max_plies: conditions.max_plies,
            seed: conditions.seed,
            on_game: &on_game,
        };
        let (mut strengths, mut records) = (Vec::new(), Vec::new());
        for (name, player) in conditions.strengths() {
            records = playtest.among_equals(player, conditions.games)?;
            strengths.push(Strength::of(name, player.work, &records));
        }
        let mut moves_by_site = vec![0; game.sites()];
        for &site in records.iter().flat_map(|record| &record.ends) {
            moves_by_site.get_mut(site).into_iter().for_each(|moves| *moves += 1);
        }
        let top = &strengths[strengths.len() - 1];
        let mut evaluation = Self {
            game: name.to_owned(),
            verdict: String::new(),
            flaws: Vec::new(),
            seat_utilities: top.seat_utilities.iter().map(|utility| utility.value).collect(),
            draw_share: top.draws.value,
            solution: Solution::search(game, conditions.proof_work),
            agent: conditions.top.agent.name(),
            max_plies: conditions.max_plies,
            ladder: Ladder::climb(&playtest, conditions)?,
            strengths,
            moves_by_site,
            sample: Sample::among(&records, conditions.top, conditions.seed),
        };
        evaluation.flaws = flaw::find(&flaw::Evidence {
            strengths: [&evaluation.strengths[evaluation.strengths.len() - 2], evaluation.top()],
            against_random: evaluation.ladder.against_random,
            solution: evaluation.solution,
            max_plies: evaluation.max_plies,
            has_dice: game.has_chance(),
        });
        evaluation.verdict = flaw::verdict(&evaluation);
        Ok(evaluation)
    }

    /// Whether it has a flaw of this kind.
    pub fn has(&self, kind: FlawKind) -> bool {
        self.flaws.iter().any(|flaw| flaw.kind == kind)
    }

    fn top(&self) -> &Strength {
        &self.strengths[self.strengths.len() - 1]
    }
}
