//! Stopping and resuming a search.

use std::cell::Cell;

use pocketlud_agents::{AgentKind, Budget, Error, NoClock, Progress, SLICE};
use pocketlud_engine::{Engine, Turn};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::{SEARCHES, agent, bundled, engine};

/// Plays at random until there is a choice, some way into the game.
pub fn open(engine: &mut Engine<'_>) {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(3);
    engine.playout(&mut random, 6).unwrap();
    loop {
        match engine.turn().unwrap() {
            Turn::Chance => engine.roll_at_random(&mut random),
            _ if engine.moves().len() > 1 => return,
            _ => drop(engine.play_at_random(&mut random).unwrap().unwrap()),
        }
    }
}

#[test]
fn slices_change_nothing_and_leave_the_engine_at_the_root() {
    for name in ["chess", "kalah", "royal-game-of-ur"] {
        let compiled = bundled(name);
        let mut engine = engine(&compiled);
        open(&mut engine);
        let (root, legal) = (engine.position().words().to_vec(), engine.moves().to_vec());
        for kind in SEARCHES {
            let outcomes = [1, 777, u32::MAX].map(|slice| {
                let mut agent = agent(kind, &engine, 5);
                agent.start(&mut engine, Budget::Work(1_000_000)).unwrap();
                while agent.advance(&mut engine, slice, &NoClock) == Progress::Thinking {
                    assert_eq!(engine.position().words(), root);
                    assert!(legal.contains(&agent.best_move()));
                }
                assert_eq!(engine.position().words(), root);
                (agent.best_move(), agent.work(), agent.nodes())
            });
            assert_eq!(outcomes, [outcomes[0]; 3], "{kind} in {name}");
        }
    }
}

#[test]
fn a_slice_ends_inside_a_long_playout() {
    let compiled = bundled("chess");
    let mut engine = engine(&compiled);
    for kind in SEARCHES {
        let mut agent = agent(kind, &engine, 0);
        agent.start(&mut engine, Budget::Work(u64::MAX)).unwrap();
        for _ in 0..100 {
            let before = agent.work();
            assert_eq!(agent.advance(&mut engine, SLICE, &NoClock), Progress::Thinking);
            assert!(agent.work() - before < 3 * u64::from(SLICE), "{kind}");
        }
    }
}

#[test]
fn a_budget_of_time_follows_a_clock_that_wraps() {
    let compiled = bundled("connect-four");
    let mut engine = engine(&compiled);
    let now = Cell::new(u32::MAX - 15);
    let clock = || now.replace(now.get().wrapping_add(10));
    let mut agent = agent(AgentKind::Uct, &engine, 0);
    agent.think(&mut engine, Budget::Millis(50), &clock).unwrap();
    assert_eq!(agent.work() / u64::from(SLICE), 5);
}

#[test]
fn a_search_needs_a_choice_in_its_own_game() {
    let (ur, kalah) = (bundled("royal-game-of-ur"), bundled("kalah"));
    let mut agent = agent(AgentKind::Portfolio, &engine(&ur), 0);
    assert_eq!(agent.start(&mut engine(&ur), Budget::Work(1)), Err(Error::NothingToChoose));
    assert_eq!(agent.start(&mut engine(&kalah), Budget::Work(1)), Err(Error::OtherGame));
    assert_eq!(agent.advance(&mut engine(&kalah), SLICE, &NoClock), Progress::Done);
}
