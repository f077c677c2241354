//! An opening book, from the agent's own long searches.
//!
//! The position that is likeliest to come up is analysed next. Each move that is nearly as good as
//! the best gets a line, so that games differ and a person cannot repeat a win move for move.

use pocketlud_agents::learnt::book::{Book, Line};
use pocketlud_agents::{Agent, AgentKind, Budget, NoClock, Profile};
use pocketlud_arena::parallel;
use pocketlud_engine::{Engine, Game, Move, Turn, WIN};

use crate::{Error, Learnt, Study, engine_memory};

/// The work after each move that is a finalist, and after each move to find those. A search of the
/// position itself would give its best move about as much at level 5.
const FINAL_WORK: u64 = 6_000_000;
const HEAT_WORK: u64 = 400_000;
const FINALISTS: usize = 5;

/// A move's odds fall to nothing as its utility falls this far short of the best.
const MARGIN: i32 = WIN / 25;

const MAX_PLIES: usize = 12;
const MAX_LINES: usize = 512;

/// A position that waits to be analysed.
struct Opening {
    moves: Vec<Move>,
    chance: f64,
}

/// The book of the portfolio with what `game` has learnt, unless it has chance or is not for two.
pub(crate) fn write(game: Game<'_>, study: &Study) -> Result<Learnt, Error> {
    let (mut lines, mut seen, mut work) = (Vec::<Line>::new(), Vec::new(), 0);
    let mut waiting = vec![Opening { moves: Vec::new(), chance: 1.0 }];
    let mut memory = engine_memory(&game);
    while game.players() == 2
        && game.is_deterministic()
        && work + FINALISTS as u64 * FINAL_WORK < study.work
        && lines.len() < MAX_LINES
        && let Some(Opening { moves, chance }) = waiting.pop()
    {
        let mut engine = after(game, &mut memory, &moves)?;
        let key = engine.position().situation_key();
        if seen.contains(&key) || !matches!(engine.turn()?, Turn::Seat(_)) {
            continue;
        }
        seen.push(key);
        let rate = |actions: &[Move], budget| rate(game, &moves, actions, (budget, study.seed));
        let mut rated = Vec::from_iter(engine.moves().iter().map(|&action| (0, action)));
        for budget in [HEAT_WORK, FINAL_WORK] {
            let actions = Vec::from_iter(rated.iter().map(|&(_, action)| action));
            work += budget * actions.len() as u64;
            if work > study.work {
                return Ok(part(&lines));
            }
            rated = rate(&actions, budget)?;
            rated.truncate(FINALISTS);
        }
        let best = rated.first().map_or(0, |&(utility, _)| utility);
        // A decided game is left to the search, which knows the shortest way.
        rated.retain(|&(utility, _)| best.abs() < WIN && best - utility < MARGIN);
        let odds = |utility: i32| (255 * (MARGIN - (best - utility)) / MARGIN) as u8;
        let total: f64 = rated.iter().map(|&(utility, _)| f64::from(odds(utility))).sum();
        for (utility, action) in rated {
            lines.push(Line::new(&engine.position(), action, utility, odds(utility)));
            let chance = chance * f64::from(odds(utility)) / total;
            let next = Opening { moves: [&moves[..], &[action]].concat(), chance };
            waiting.extend(Some(next).filter(|next| next.moves.len() < MAX_PLIES));
        }
        waiting.sort_by(|a, b| a.chance.total_cmp(&b.chance));
    }
    Ok(part(&lines))
}

fn part(lines: &[Line]) -> Learnt {
    if lines.is_empty() {
        Learnt::default()
    } else {
        Learnt::of(Book::TAG, bytemuck::cast_slice(lines).into())
    }
}

fn after<'a>(game: Game<'a>, memory: &'a mut [u32], moves: &[Move]) -> Result<Engine<'a>, Error> {
    let mut engine = Engine::new(game, memory)?;
    for &action in moves {
        engine.turn()?;
        engine.play(action)?;
    }
    Ok(engine)
}

/// Each of `actions` with what it promises the one who plays it after `moves`, from the best.
fn rate(
    game: Game<'_>,
    moves: &[Move],
    actions: &[Move],
    (work, seed): (u64, u64),
) -> Result<Vec<(i32, Move)>, Error> {
    let rate = |&action: &Move| {
        let mut memory = engine_memory(&game);
        let mut engine = after(game, &mut memory, moves)?;
        let chooser = engine.position().agent(engine.position().mover());
        let arena = vec![0; 16 * Profile::Device.arena_words()];
        let mut agent = Agent::new(AgentKind::Portfolio, &game, arena, seed)?;
        let mut next = action;
        // A forced reply is not searched, so the line goes on to a choice.
        for _ in 0..MAX_PLIES {
            engine.turn()?;
            engine.play(next)?;
            let (position, mover) = (engine.position(), engine.position().mover());
            let sign = if position.agent(mover) == chooser { 1 } else { -1 };
            if let Some(utility) = position.utility(mover) {
                return Ok((sign * utility, action));
            }
            next = agent.think(&mut engine, Budget::Work(work), &NoClock)?;
            if let Some(utility) = agent.value() {
                return Ok((sign * utility, action));
            }
        }
        Ok((0, action))
    };
    let mut rated = parallel::try_map::<_, _, Error>(actions.iter(), rate)?;
    rated.sort_by_key(|&(utility, _)| -utility);
    Ok(rated)
}
