//! The players of Randle, Ogunduyile, Zuva and Fashola's survey of Awale programs, and their
//! comparison. `docs/awale.md` describes them.

mod cases;
mod evolution;
mod features;
mod minimax;

use pocketlud_agents::Level;
use pocketlud_agents::endgame::Rows;
use pocketlud_arena::Estimate;
use pocketlud_engine::Game;

use self::features::MATERIAL;
pub use self::features::{FEATURES, Weights};
use self::minimax::{Effort, Minimax};
use crate::pits::Sowing;
use crate::{Error, Learnt, Progress, portfolio};
use pocketlud_arena::seed;
use pocketlud_arena::{Entrant, Series};

/// The plies that start each match at random.
const OPENING: usize = 4;

/// The names of the players, in the order of the table.
pub const PLAYERS: [&str; 6] =
    ["minimax", "genetic", "co-evolved", "case-based", "casing", "portfolio"];

/// How much to train and to play.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    /// One of [`PLAYERS`], if only its rows are wanted.
    pub only: Option<&'a str>,
    /// The generations of each evolution. There are as many games of cases.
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
        Minimax { rows: self.rows, weights: MATERIAL, effort, reasoner: None, seed: 0 }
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
    let training = |share| progress(share / 12.0);
    let genetic = study.genetic(plan.generations, &training)?;
    let co_evolved = study.co_evolved(plan.generations, &training)?;
    let lessons = study.lessons(plan.generations)?;
    let plain = study.minimax(Effort::Work(plan.work));
    let refined = |has_perceptron| {
        let reasoner = study.reasoner(&lessons, has_perceptron, 2 * plan.generations, &training)?;
        Ok::<_, Error>(Some(Minimax { reasoner: Some(reasoner), ..plain.clone() }))
    };
    let minimaxes = [
        Some(plain.clone()),
        Some(Minimax { weights: genetic, ..plain.clone() }),
        Some(Minimax { weights: co_evolved, ..plain.clone() }),
        refined(false)?,
        refined(true)?,
        None,
    ];
    let mut players = Vec::from_iter(PLAYERS.into_iter().zip(minimaxes));
    players.retain(|(name, _)| plan.only.is_none_or(|only| only == *name));

    let levels = Level::all().filter(|&level| level <= plan.top_level);
    let opponents = Vec::from_iter(levels.map(Some).chain([None]));
    let (bytes, cells) = (database.to_bytes(), 2 * players.len() * opponents.len());
    let playing = |share| progress(share * 2.0 / 3.0 / cells as f64);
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
    Ok(Comparison { opponents, rows, genetic, co_evolved, cases: lessons.len() })
}
