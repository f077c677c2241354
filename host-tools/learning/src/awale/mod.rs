//! The players of Randle, Ogunduyile, Zuva and Fashola's survey of Awale programs, and their
//! comparison. `docs/awale.md` describes them.

mod cases;
mod classes;
mod clusters;
mod evolution;
mod features;
mod minimax;
mod refinement;
mod school;
mod teacher;

use pocketlud_agents::Level;
use pocketlud_agents::endgame::Rows;
use pocketlud_arena::Estimate;
use pocketlud_engine::Game;

use self::features::MATERIAL;
pub use self::features::{FEATURES, Weights};
use self::minimax::{Effort, Evaluation, Minimax};
use self::school::School;
use crate::pits::Sowing;
use crate::{Error, Learnt, Progress, portfolio};
use pocketlud_arena::seed;
use pocketlud_arena::{Entrant, Series};

/// The plies that start each match at random.
const OPENING: usize = 4;

/// The names of the players, in the order of the table.
pub const PLAYERS: [&str; 12] = [
    "minimax",
    "genetic",
    "co-evolved",
    "discriminant",
    "network",
    "basic",
    "priority",
    "case-based",
    "casing",
    "clustering",
    "mahalanobis",
    "portfolio",
];

/// How much to train and to play.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    /// One of [`PLAYERS`], if only its rows are wanted.
    pub only: Option<&'a str>,
    /// The generations of each evolution. The games to learn from are in proportion.
    pub generations: usize,
    /// The matches for each cell of the table.
    pub games: usize,
    /// The work for a move, which is the same for all the players.
    pub work: u64,
    /// The strongest of the handheld's levels to play against.
    pub top_level: Level,
    /// The seed of all of it.
    pub seed: u64,
}

/// One player's results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The player.
    pub player: &'static str,
    /// Whether it had the endgame database.
    pub has_database: bool,
    /// Its utility against each of [`Comparison::opponents`].
    pub scores: Vec<Estimate>,
}

/// The survey's table, and what was trained for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The levels from the weakest, and last the portfolio with the players' work and database.
    pub opponents: Vec<String>,
    /// Each player, without the database and with it.
    pub rows: Vec<Row>,
    /// The weights from the genetic algorithm.
    pub genetic: Weights,
    /// The weights from co-evolution.
    pub co_evolved: Weights,
    /// The weights of the linear discriminant.
    pub discriminant: Weights,
    /// The number of cases.
    pub cases: usize,
}

struct Study<'a> {
    game: Game<'a>,
    rows: Rows,
    seed: u64,
}

impl Study<'_> {
    fn minimax(&self, effort: Effort) -> Minimax {
        let evaluation = Evaluation::Linear(MATERIAL);
        Minimax { rows: self.rows, evaluation, effort, refinement: None, seed: 0 }
    }
}

/// Trains each player on `game`, which is two rows of pits, and plays it against each opponent.
pub fn compare(
    game: Game<'_>,
    database: &Learnt,
    plan: &Plan,
    progress: Progress,
) -> Result<Comparison, Error> {
    let study = Study { game, rows: Sowing::recognise(game)?.rows, seed: plan.seed };
    let names = Vec::from_iter(
        PLAYERS.into_iter().filter(|&name| plan.only.is_none_or(|only| only == name)),
    );
    let school = School::new(&study, plan, &|share| progress(share / 12.0))?;
    let mut players = Vec::new();
    for &name in &names {
        let training = |share| progress(share / 12.0 / names.len() as f64);
        players.push((name, school.player(name, &training)?));
    }

    let levels = Level::all().filter(|&level| level <= plan.top_level);
    let opponents = Vec::from_iter(levels.map(Some).chain([None]));
    let (bytes, cells) = (database.to_bytes(), 2 * players.len() * opponents.len());
    let playing = |share| progress(share * 5.0 / 6.0 / cells as f64);
    let mut rows = Vec::new();
    for ((name, minimax), has_database) in
        players.iter().flat_map(|player| [(player, false), (player, true)])
    {
        let own = if has_database { game.with_learnt(&bytes) } else { game };
        let seating = minimax.clone().map(Minimax::seating);
        let custom = seating.as_ref().map(|seating| Entrant::custom(seating).prepared_as(&own));
        let first = custom.unwrap_or_else(|| portfolio(plan.work, &own));
        let score = |&level: &Option<Level>| {
            let second =
                level.map_or_else(|| portfolio(plan.work, &own), |it| Entrant::level(it, &game));
            // The openings are the same in every cell, and none of training's.
            let seed = seed::of_part(plan.seed, 4);
            Series { opening: OPENING, ..Series::new(game, first, second, seed) }
                .lead(plan.games, &playing)
        };
        let scores = opponents.iter().map(score).collect::<Result<_, _>>()?;
        rows.push(Row { player: name, has_database, scores });
    }
    let name = |level: Option<Level>| {
        level.map_or("portfolio".into(), |level| format!("level-{}", level.number()))
    };
    let opponents = opponents.into_iter().map(name).collect();
    let School { genetic, co_evolved, discriminant, lessons, .. } = school;
    Ok(Comparison { opponents, rows, genetic, co_evolved, discriminant, cases: lessons.len() })
}
