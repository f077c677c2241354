//! How much the heuristic and random playouts each tell of a game, for the selector to pick a search.

use std::collections::BTreeMap;

use pocketlud_agents::{AgentKind, DEVICE_WORK_PER_MS, Judge, Settings};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Error, MoveKind, Seat};
use pocketlud_tables::Outlook;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

const MOST_GAMES: usize = 200;
const MOST_PLIES: usize = 400;
const MOST_WORK: u64 = 3_000_000;

/// How far through a game, in percent, the heuristic is asked. Near the end a search needs no help.
const STAGES: [usize; 3] = [40, 60, 80];

/// One random game, as the first seat saw it.
struct Sample {
    values: [i32; STAGES.len()],
    utility: i32,
    work: u64,
    plies: usize,
    placings: usize,
}

/// `compiled` must have the rest of its guide.
pub(super) fn measure(compiled: &Compiled) -> Outlook {
    let (game, mut memory) = (compiled.game(), compiled.engine_memory());
    let Ok(mut engine) = Engine::new(game, &mut memory) else { return Outlook::default() };
    let (mut random, mut samples) = (Xoshiro128PlusPlus::seed_from_u64(1), Vec::new());
    let settings = Settings::untrained(AgentKind::AlphaBeta, &game);
    let mut arena = vec![0; Judge::words(&settings, &game)];
    let judged = Judge::lend(&settings, &game, &mut arena, |judge| {
        for _ in 0..MOST_GAMES {
            if engine.work() < MOST_WORK {
                // A game that the engine fails in shows nothing.
                samples.extend(sample(&mut engine, judge, &mut random).ok());
            }
        }
    });
    let total = |part: fn(&Sample) -> usize| samples.iter().map(part).sum::<usize>();
    judged.map_or(Outlook::default(), |()| Outlook {
        foresight: foresight(&samples),
        upsets: upsets(&samples),
        placings: (100 * total(|sample| sample.placings) / total(|sample| sample.plies).max(1))
            as u8,
    })
}

fn sample(
    engine: &mut Engine<'_>,
    judge: &mut Judge<'_>,
    random: &mut impl Rng,
) -> Result<Sample, Error> {
    engine.reset()?;
    let (start, mut placings) = (engine.work(), 0);
    let mut positions = vec![engine.position().words().to_vec()];
    while positions.len() <= MOST_PLIES && engine.work() - start <= MOST_WORK {
        let Some(action) = engine.play_at_random(random)? else { break };
        placings += usize::from(engine.game().kind(action) == MoveKind::Place);
        positions.push(engine.position().words().to_vec());
    }
    let (plies, work) = (positions.len() - 1, engine.work() - start);
    let utility = engine.position().utility(Seat::FIRST).unwrap_or(0);
    let mut sample = Sample { values: [0; STAGES.len()], utility, work, plies, placings };
    for (value, stage) in sample.values.iter_mut().zip(STAGES) {
        engine.restore(&positions[plies * stage / 100])?;
        *value = judge.value(engine, Seat::FIRST);
    }
    Ok(sample)
}

fn foresight(samples: &[Sample]) -> u8 {
    let (mut lead, mut pairs) = (0, 0);
    for better in samples {
        for worse in samples.iter().filter(|other| other.utility < better.utility) {
            for (high, low) in better.values.iter().zip(worse.values) {
                (lead, pairs) = (lead + high.cmp(&low) as i32, pairs + 1);
            }
        }
    }
    (50 + 50 * lead / pairs.max(1)) as u8
}

fn upsets(samples: &[Sample]) -> u16 {
    let mut by_utility = BTreeMap::new();
    samples.iter().for_each(|sample| *by_utility.entry(sample.utility).or_insert(0) += 1);
    let upsets = samples.len() as u64 - by_utility.into_values().max().unwrap_or(0);
    let work: u64 = samples.iter().map(|sample| sample.work).sum();
    (upsets * 1000 * u64::from(DEVICE_WORK_PER_MS) / work.max(1)).try_into().unwrap_or(u16::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples<const N: usize>(games: [(i32, i32); N]) -> [Sample; N] {
        games.map(|(value, utility)| Sample {
            values: [value; 3],
            utility,
            work: 1650,
            plies: 1,
            placings: 0,
        })
    }

    #[test]
    fn foresight_is_how_often_the_better_game_looked_better() {
        assert_eq!(foresight(&samples([(5, 1), (4, 0), (3, -1)])), 100);
        assert_eq!(foresight(&samples([(3, 1), (5, -1)])), 0);
        assert_eq!(foresight(&samples([(7, 1), (7, -1), (6, -1)])), 75);
        assert_eq!(foresight(&samples([(1, 1), (2, 1)])), 50);
    }

    #[test]
    fn upsets_are_the_games_of_a_second_that_end_in_a_rarer_way() {
        assert_eq!(upsets(&samples([(0, 1), (0, 1), (0, 1), (0, -1)])), 250);
        assert_eq!(upsets(&samples([(0, 0), (0, 0)])), 0);
    }
}
