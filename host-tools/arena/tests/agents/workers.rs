//! Searches that are divided among workers.

use std::thread;

use pocketlud_agents::{
    Agent, AgentKind, Budget, Cores, Job, NoClock, OneCore, Profile, Progress, Settings,
    StaticEvaluator,
};
use pocketlud_engine::{Engine, Move, Seat, Turn, WIN};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::slices::open;
use crate::{SEARCHES, bundled, engine, team};

struct Threads;

impl Cores for Threads {
    fn run(&mut self, own: &mut dyn FnMut(), others: &mut [Job<'_>]) {
        thread::scope(|scope| {
            others.iter_mut().for_each(|job| drop(scope.spawn(|| job.run())));
            own();
        });
    }
}

struct Backwards;

impl Cores for Backwards {
    fn run(&mut self, own: &mut dyn FnMut(), others: &mut [Job<'_>]) {
        others.iter_mut().rev().for_each(Job::run);
        own();
    }
}

#[test]
fn neither_cores_nor_slices_change_a_search() {
    // Chess has a history, kalah extra turns, and the game of Ur dice.
    for (name, workers) in [("chess", 2), ("kalah", 3), ("royal-game-of-ur", 2)] {
        let compiled = bundled(name);
        let mut engine = engine(&compiled);
        open(&mut engine);
        let root = engine.position().words().to_vec();
        for kind in SEARCHES {
            let ways: [(&mut dyn Cores, u32); 3] =
                [(&mut OneCore, u32::MAX), (&mut Threads, 50_000), (&mut Backwards, 777)];
            let outcomes = ways.map(|(cores, slice)| {
                let mut agent = team(kind, workers, &engine, 5);
                agent.start(&mut engine, Budget::Work(900_000)).unwrap();
                while agent.advance_on(cores, &mut engine, slice, &NoClock) == Progress::Thinking {
                    assert_eq!(engine.position().words(), root);
                }
                assert!(agent.span() < agent.work() * 3 / 5, "{kind} in {name} was not divided");
                (agent.best_move(), agent.work(), agent.nodes())
            });
            assert_eq!(outcomes, [outcomes[0]; 3], "{kind} in {name}");
        }
    }
}

/// Plain alpha-beta, as the search counts depth: a forced move is free.
fn minimax(
    engine: &mut Engine<'_>,
    judge: &mut StaticEvaluator<'_>,
    me: Seat,
    depth: u8,
    (mut low, mut high): (i32, i32),
) -> i32 {
    if let Some(utility) = engine.position().utility(me) {
        return utility / WIN * 30_000;
    } else if depth == 0 {
        return judge.value(engine, me);
    }
    let is_mine = engine.turn().unwrap() == Turn::Seat(me);
    let (words, moves) = (engine.position().words().to_vec(), engine.moves().to_vec());
    for &action in &moves {
        engine.explore(action).unwrap();
        let value = minimax(engine, judge, me, depth - u8::from(moves.len() > 1), (low, high));
        engine.restore(&words).unwrap();
        (low, high) = if is_mine { (low.max(value), high) } else { (low, high.min(value)) };
        if low >= high {
            break;
        }
    }
    if is_mine { low } else { high }
}

/// In these games every move adds a disc, so the table cannot bring a value from another depth.
#[test]
fn workers_find_the_minimax_move_sooner_than_one() {
    let mut spans = [0; 3];
    for (name, depth) in [("connect-four", 6), ("reversi", 5)] {
        let compiled = bundled(name);
        let (mut engine, game) = (engine(&compiled), compiled.game());
        let usual = Settings::new(AgentKind::AlphaBeta, &game);
        let settings = Settings { max_depth: depth, quiescence: false, ..usual };
        let mut tables = vec![0; StaticEvaluator::words(&settings, &game)];
        for seed in 0..8 {
            engine.reset().unwrap();
            engine.playout(&mut Xoshiro128PlusPlus::seed_from_u64(seed), 6).unwrap();
            let (words, me) = (engine.position().words().to_vec(), engine.position().mover());
            let mut value = |engine: &mut Engine<'_>, first: Option<Move>| {
                first.into_iter().for_each(|action| engine.explore(action).unwrap());
                let depth = depth - u8::from(first.is_some());
                let search = |judge: &mut StaticEvaluator<'_>| {
                    minimax(engine, judge, me, depth, (i32::MIN, i32::MAX))
                };
                let value = StaticEvaluator::lend(&settings, &game, &mut tables, search).unwrap();
                engine.restore(&words).unwrap();
                value
            };
            let best = value(&mut engine, None);
            for (workers, span) in [1, 2, 4].into_iter().zip(&mut spans) {
                let arena = vec![0; Profile::Device.arena_words()];
                let settings = Settings { workers, ..settings };
                let mut agent = Agent::with_settings(&settings, &game, arena, seed).unwrap();
                let action = agent.think(&mut engine, Budget::Work(u64::MAX), &NoClock).unwrap();
                assert_eq!(value(&mut engine, Some(action)), best, "{workers} in {name}, {seed}");
                *span += agent.span();
            }
        }
    }
    assert!(4 * spans[1] < 3 * spans[0] && spans[2] < spans[1], "{spans:?}");
}

#[test]
fn an_arena_too_small_to_divide_has_one_worker_with_its_share_of_the_work() {
    let compiled = bundled("connect-four");
    let (mut engine, game) = (engine(&compiled), compiled.game());
    let settings = Settings::new(AgentKind::Uct, &game).on_device();
    let mut agent = Agent::with_settings(&settings, &game, vec![0; 4_000], 0).unwrap();
    agent.think(&mut engine, Budget::Work(200_000), &NoClock).unwrap();
    assert_eq!((agent.span(), agent.work() / 10_000), (agent.work(), 10));
}
