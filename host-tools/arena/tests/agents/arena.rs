//! Arenas that are dirty, small or full.

use pocketlud_agents::{Agent, AgentKind, Budget, Error, NoClock};
use pocketlud_engine::{Game, Turn};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::{BUNDLED, SEARCHES, bundled, engine, play_to};

fn min_words(kind: AgentKind, game: &Game<'_>) -> usize {
    match Agent::new(kind, game, [0u32; 0], 0) {
        Err(Error::ArenaTooSmall(words)) => words,
        _ => panic!("{kind} needs no arena"),
    }
}

#[test]
fn what_the_arena_held_does_not_matter() {
    let compiled = bundled("connect-four");
    let mut engine = engine(&compiled);
    for kind in SEARCHES {
        let outcomes = [0, u32::MAX, 0x1234_5678].map(|filling| {
            let mut arena = vec![filling; 8_000];
            let mut agent = Agent::new(kind, engine.game(), &mut arena[..], 1).unwrap();
            (agent.think(&mut engine, Budget::Work(500_000), &NoClock), agent.nodes())
        });
        assert_eq!(outcomes, [outcomes[0]; 3], "{kind}");
    }
}

#[test]
fn the_least_arena_plays_legal_moves_in_every_bundled_game() {
    for (name, compiled) in &*BUNDLED {
        let mut engine = engine(compiled);
        let mut random = Xoshiro128PlusPlus::seed_from_u64(0);
        for kind in SEARCHES {
            let arena = vec![0; min_words(kind, engine.game())];
            let mut agent = Agent::new(kind, engine.game(), arena, 0).unwrap();
            engine.reset().unwrap();
            for _ in 0..12 {
                match engine.turn().unwrap() {
                    Turn::Chance => engine.roll_at_random(&mut random),
                    Turn::Over => break,
                    Turn::Seat(_) => {
                        let action = agent.think(&mut engine, Budget::Work(30_000), &NoClock);
                        assert_eq!(engine.play(action.unwrap()), Ok(()), "{kind} in {name}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_full_tree_goes_on_searching_at_the_same_rate() {
    let compiled = bundled("connect-four");
    let mut engine = engine(&compiled);
    for kind in SEARCHES.into_iter().filter(|&kind| kind != AgentKind::AlphaBeta) {
        let [short, long] = [4_000_000, 16_000_000].map(|work| {
            let arena = vec![0; min_words(kind, engine.game())];
            let mut agent = Agent::new(kind, engine.game(), arena, 0).unwrap();
            agent.think(&mut engine, Budget::Work(work), &NoClock).unwrap();
            agent.nodes()
        });
        // The arena holds at most 350 nodes.
        assert!(short > 700 && long > 3 * short, "{kind}: {short} and {long} playouts");
    }
}

#[test]
fn a_full_tree_still_finds_the_only_defence() {
    let compiled = bundled("connect-four");
    let mut engine = engine(&compiled);
    play_to(&mut engine, &[2, 9, 3]);
    let arena = vec![0; min_words(AgentKind::Uct, engine.game())];
    let mut agent = Agent::new(AgentKind::Uct, engine.game(), arena, 0).unwrap();
    let action = agent.think(&mut engine, Budget::Work(10_000_000), &NoClock).unwrap();
    assert!(matches!(action.to(), Some(1 | 4)));
}

#[test]
fn a_proof_is_remembered_for_the_next_move() {
    let compiled = bundled("tic-tac-toe");
    let mut engine = engine(&compiled);
    for kind in [AgentKind::AlphaBeta, AgentKind::Uct] {
        // One seed may give the new agent a lucky order of moves.
        let mut nodes = [0, 0];
        for seed in 0..10 {
            engine.reset().unwrap();
            let [mut old, mut new] = [seed, seed].map(|seed| crate::agent(kind, &engine, seed));
            play_to(&mut engine, &[4]);
            let action = old.think(&mut engine, Budget::Work(u64::MAX), &NoClock).unwrap();
            play_to(&mut engine, &[action.to().unwrap(), 8 - action.to().unwrap()]);
            for (agent, nodes) in [&mut old, &mut new].into_iter().zip(&mut nodes) {
                agent.think(&mut engine, Budget::Work(u64::MAX), &NoClock).unwrap();
                *nodes += agent.nodes();
            }
        }
        assert!(10 * nodes[0] < 9 * nodes[1], "{kind}: {nodes:?}");
    }
}
