//! Puzzles from self-play: positions in which just one move wins within so many.

mod prover;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use pocketlud_agents::{Agent, Level, NoClock, Profile};
use pocketlud_arena::{Entrant, Match, Seeds, parallel, seed};
use pocketlud_engine::{Engine, Game, Move};

use crate::{Error, Progress, engine_memory};
use prover::Prover;

/// The most moves that a solver has to see ahead.
const MAX_MOVES: usize = 5;
/// With fewer legal moves, a guess does as well as thought.
const MIN_CHOICES: usize = 3;
/// The handheld keeps a puzzle as the game that leads to it.
const MAX_PLIES: usize = 200;
/// For one position.
const PROOF_WORK: u64 = 12_000_000;
/// How many of the winner's last turns are looked at.
const TURNS: usize = 6;
/// Games are played in batches, so that the puzzles do not depend on the number of cores.
const BATCH: u64 = 16;

/// A position, with the only move that wins soonest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The moves that lead to it.
    pub game: Vec<Move>,
    /// The move that wins.
    pub solution: Move,
    /// The moves in which it does so, itself included. No other wins in as few.
    pub moves: usize,
    /// The number of legal moves.
    pub choices: usize,
    /// From 1, the easiest, to 5.
    pub grade: u8,
    key: u64,
}

/// Finds up to `count` with so much `work`, and gives them from the easiest.
pub fn mine(
    game: Game<'_>,
    count: usize,
    work: u64,
    seed: u64,
    progress: Progress<'_>,
) -> Result<Vec<Puzzle>, Error> {
    if !game.is_deterministic() {
        return Err(Error::HasDice);
    }
    let (mut found, mut spent, mut keys) = (Vec::<Puzzle>::new(), 0, BTreeSet::new());
    // Twice as many as are wanted leave a choice. A win in one is only a stopgap.
    let is_enough = |found: &[Puzzle]| found.iter().filter(|it| it.moves > 1).count() >= 2 * count;
    for batch in 0.. {
        if spent >= work || is_enough(&found) {
            break;
        }
        let games = batch * BATCH..(batch + 1) * BATCH;
        let mined = parallel::map(games, |number| mine_one(game, seed::of_part(seed, number)));
        for mined in mined {
            let (puzzles, cost) = mined?;
            progress(cost.min(work.saturating_sub(spent)) as f64 / work as f64);
            spent += cost.max(1);
            // Two from one game would share their answer's end.
            found.extend(puzzles.into_iter().rev().find(|puzzle| keys.insert(puzzle.key)));
        }
    }
    Ok(choose(found, count))
}

/// The shortest games of each depth, with the depths taking turns.
fn choose(mut found: Vec<Puzzle>, count: usize) -> Vec<Puzzle> {
    found.sort_by_key(|puzzle| puzzle.game.len());
    let mut taken = [0; MAX_MOVES + 1];
    let mut rank = |puzzle: &Puzzle| {
        taken[puzzle.moves] += if puzzle.moves == 1 { count / 2 } else { 1 };
        (taken[puzzle.moves], Reverse(puzzle.moves))
    };
    let mut ranked = Vec::from_iter(found.into_iter().map(|puzzle| (rank(&puzzle), puzzle)));
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut chosen = Vec::from_iter(ranked.into_iter().take(count).map(|(_, puzzle)| puzzle));
    chosen.sort_by_key(|puzzle| (puzzle.grade, puzzle.moves, puzzle.choices));
    chosen
}

/// The puzzles of one game between weak players, from its end backwards, and the work.
fn mine_one(game: Game<'_>, seed: u64) -> Result<(Vec<Puzzle>, u64), Error> {
    let entrant =
        |seat: usize| Entrant::level(Level::ALL[usize::from((seed >> seat) & 3 != 0)], &game);
    let (seeds, opening) = (Seeds { dice: seed, agents: seed }, (seed >> 32) as usize % 8);
    let played = Match { opening, max_plies: MAX_PLIES, ..Match::new(game, seeds) }
        .play(entrant, &mut ())?;
    let mut memory = engine_memory(&game);
    let (mut engine, mut puzzles) = (Engine::new(game, &mut memory)?, Vec::new());
    let mut turns = Vec::new();
    for (ply, &action) in played.moves.iter().enumerate() {
        let position = engine.position();
        let is_winner = played.utilities[position.agent(position.mover()).index()] > 0.0;
        turns.extend((is_winner && !position.turn_goes_on()).then_some(ply));
        // A game that outgrows the handheld's engine is no use there.
        if engine.play(action).is_err() {
            return Ok((puzzles, played.work));
        }
    }
    for &ply in turns.iter().rev().take(TURNS) {
        engine.reset()?;
        played.moves[..ply].iter().try_for_each(|&action| engine.play(action))?;
        engine.turn()?;
        let (choices, key) = (engine.moves().len(), engine.position().key());
        let mut prover = Prover::new(&mut engine, PROOF_WORK);
        let mut proofs =
            (1..=MAX_MOVES).map_while(|moves| Some((moves, prover.winning_moves(moves)?)));
        let Some((moves, winning)) = proofs.find(|(_, winning)| !winning.is_empty()) else { break };
        if let ([solution], MIN_CHOICES..) = (&winning[..], choices) {
            let grade = grade(&mut engine, *solution, moves, choices)?;
            puzzles.push(Puzzle {
                game: played.moves[..ply].to_vec(),
                solution: *solution,
                moves,
                choices,
                grade,
                key,
            });
        }
    }
    Ok((puzzles, played.work + engine.work()))
}

/// Depth makes a puzzle hard, and so do many moves, and an answer that level 2 does not think of.
fn grade(
    engine: &mut Engine<'_>,
    solution: Move,
    moves: usize,
    choices: usize,
) -> Result<u8, Error> {
    let (level, arena) = (Level::ALL[1], vec![0; Profile::Device.arena_words()]);
    let is_missed =
        Agent::at_level(level, engine.game(), arena, 0)?.think(engine, level.budget(), &NoClock)?
            != solution;
    Ok((moves - 1 + usize::from(is_missed) + usize::from(moves > 1 && choices >= 20)).clamp(1, 5)
        as u8)
}
