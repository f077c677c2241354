//! How much the heuristic and random playouts each tell of a game, for the selector to pick a search.

use std::collections::BTreeMap;

use pocketlud_agents::{AgentKind, Settings, StaticEvaluator};
use pocketlud_arena::seed::{self, Random};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Error, Seat};
use pocketlud_tables::Outlook;

use crate::survey::{STAGES, Sample, Survey};

/// One game of the survey, as the first seat saw it.
struct Judged {
    values: [i32; STAGES.len()],
    utility: i32,
    /// What it would have cost as a search's playout, which lists no moves.
    work: u64,
}

/// `compiled` must have the rest of its heuristic data.
pub(super) fn measure(compiled: &Compiled, survey: &Survey) -> Outlook {
    let (game, mut memory) = (compiled.game(), compiled.engine_memory());
    let Ok(mut engine) = Engine::new(game, &mut memory) else { return Outlook::default() };
    let settings = Settings::untrained(AgentKind::AlphaBeta, &game);
    let (mut arena, mut random) =
        (vec![0; StaticEvaluator::words(&settings, &game)], seed::stream(1, 0));
    let judged = StaticEvaluator::lend(&settings, &game, &mut arena, |judge| {
        // A game that the engine fails in shows nothing.
        let judged = |sample| Judged::of(sample, &mut engine, judge, &mut random).ok();
        Vec::from_iter(survey.games.iter().filter_map(judged))
    });
    let plies: usize = survey.games.iter().map(|sample| sample.plies).sum();
    judged.map_or(Outlook::default(), |games| Outlook {
        foresight: foresight(&games),
        upsets: upsets(&games),
        placings: (100 * survey.placings / plies.max(1)) as u8,
    })
}

impl Judged {
    fn of(
        sample: &Sample,
        engine: &mut Engine<'_>,
        judge: &mut StaticEvaluator<'_>,
        random: &mut Random,
    ) -> Result<Self, Error> {
        let (mut values, mut work) = ([0; STAGES.len()], 0);
        for (value, words) in values.iter_mut().zip(&sample.positions) {
            engine.resume(words, [])?;
            *value = judge.value(engine, Seat::FIRST);
            engine.resume(words, [])?;
            let before = engine.work();
            engine.play_at_random(random)?;
            work += engine.work() - before;
        }
        let work = work * sample.plies as u64 / STAGES.len() as u64;
        Ok(Self { values, utility: sample.utility, work })
    }
}

fn foresight(samples: &[Judged]) -> u8 {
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

/// Upsets are counted in so much work, the unit in which the selector was trained.
const UPSETS_WORK: u64 = 1_650_000;

fn upsets(samples: &[Judged]) -> u16 {
    let mut by_utility = BTreeMap::new();
    samples.iter().for_each(|sample| *by_utility.entry(sample.utility).or_insert(0) += 1);
    let upsets = samples.len() as u64 - by_utility.into_values().max().unwrap_or(0);
    let work: u64 = samples.iter().map(|sample| sample.work).sum();
    (upsets * UPSETS_WORK / work.max(1)).try_into().unwrap_or(u16::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples<const N: usize>(games: [(i32, i32); N]) -> [Judged; N] {
        games.map(|(value, utility)| Judged { values: [value; 3], utility, work: 1650 })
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
