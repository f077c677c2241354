//! Small games solved by plain recursion, against which every search is checked.

use std::collections::HashMap;

use pocketlud_agents::{Budget, NoClock, Selectivity};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Move, Turn, WIN};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::{SEARCHES, described, engine, selective, team};

const PLACE: &str = "(move Add (to (sites Empty)))";
const END: &str =
    "(end { (if (is Line 3) (result Mover Win)) (if (is Full) (result Mover Draw)) })";

/// The exact values, to the agent that began first, in a game for one or two with at most one die.
#[derive(Default)]
struct Oracle(HashMap<Vec<u32>, f64>);

impl Oracle {
    fn value(&mut self, engine: &mut Engine<'_>) -> f64 {
        let words = engine.position().words().to_vec();
        if let Some(&value) = self.0.get(&words) {
            return value;
        }
        let value = match engine.turn().unwrap() {
            Turn::Over => {
                let position = engine.position();
                let seat = engine.game().seats().find(|&seat| position.agent(seat).number() == 1);
                f64::from(position.utility(seat.unwrap()).unwrap()) / f64::from(WIN)
            }
            Turn::Chance => {
                let faces = engine.game().dice().next().unwrap().len();
                let after = |face| {
                    engine.restore(&words).unwrap();
                    engine.explore_roll(|_, _| face);
                    self.value(engine)
                };
                (0..faces).map(after).sum::<f64>() / faces as f64
            }
            Turn::Seat(_) => {
                let best = self.moves(engine).iter().map(|&(_, value)| value).fold(-1.0, f64::max);
                best * sign(engine)
            }
        };
        engine.restore(&words).unwrap();
        self.0.insert(words, value);
        value
    }

    /// Each listed move, with its value to the mover.
    fn moves(&mut self, engine: &mut Engine<'_>) -> Vec<(Move, f64)> {
        let (words, sign) = (engine.position().words().to_vec(), sign(engine));
        let moves = engine.moves().to_vec();
        let rate = |action| {
            engine.explore(action).unwrap();
            let value = self.value(engine);
            engine.restore(&words).unwrap();
            (action, sign * value)
        };
        moves.into_iter().map(rate).collect()
    }
}

fn sign(engine: &Engine<'_>) -> f64 {
    let position = engine.position();
    if position.agent(position.mover()).number() == 1 { 1.0 } else { -1.0 }
}

/// In every position of some random games, each search loses at most `tolerance` by its move. One
/// agent plays all of a game's positions, so what it remembers is checked too. The
/// games take turns with one worker, two and three.
fn check(compiled: &Compiled, tolerance: f64) {
    let (mut engine, mut oracle) = (engine(compiled), Oracle::default());
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut tests_that_can_fail = 0;
    for seed in 0..6 {
        engine.reset().unwrap();
        // The first move would need the longest search by far.
        engine.play_at_random(&mut random).unwrap();
        let workers = 1 + seed as u8 % 3;
        let pair = |kind| [0, 1].map(|_| team(kind, workers, &engine, seed));
        let mut agents = Vec::from(SEARCHES.map(pair));
        // A null move errs where having to move is a burden, as it is in some of these games.
        let methods = Selectivity::all() - Selectivity::NULL_MOVES;
        agents.push([0, 1].map(|_| selective(methods, workers, &engine, seed)));
        while engine.position().ending().is_none() {
            if engine.turn().unwrap() == Turn::Chance {
                engine.roll_at_random(&mut random);
                continue;
            }
            let moves = oracle.moves(&mut engine);
            let best = moves.iter().map(|&(_, value)| value).fold(-1.0, f64::max);
            tests_that_can_fail +=
                usize::from(moves.iter().any(|rated| rated.1 < best - tolerance));
            for agent in agents
                .iter_mut()
                .map(|pair| &mut pair[usize::from(sign(&engine) < 0.0)])
                .collect::<Vec<_>>()
            {
                let action = agent.think(&mut engine, Budget::Work(6_000_000), &NoClock).unwrap();
                let value = moves.iter().find(|rated| rated.0 == action).unwrap().1;
                assert!(
                    value >= best - tolerance,
                    "{} chose {action:?} of {moves:?}",
                    agent.kind()
                );
            }
            engine.play(moves[random.next_u32() as usize % moves.len()].0).unwrap();
        }
    }
    assert!(tests_that_can_fail >= 6, "{tests_that_can_fail}");
}

#[test]
fn draws_are_not_losses() {
    check(&described(2, "(board (square 3))", &format!("(play {PLACE}) {END}")), 0.0);
}

#[test]
fn a_line_may_lose() {
    let rules = format!("(play {PLACE}) (end (if (is Line 3) (result Mover Loss)))");
    check(&described(2, "(board (square 3))", &rules), 0.0);
}

#[test]
fn extra_turns_do_not_change_sides() {
    let again = "(then (if (is In (last To) (sites {1 3})) (moveAgain)))";
    let rules = format!("(play (move Add (to (sites Empty)) {again})) {END}");
    check(&described(2, "(board (square 3))", &rules), 0.0);
}

#[test]
fn a_swap_is_scored_by_agent() {
    let swap = "(move Swap Players P1 P2)";
    let play = format!("(play (if (= (count Moves) 1) (or {PLACE} {swap}) {PLACE}))");
    let rules = format!("{play} (end (if (is Line 2) (result Mover Win)))");
    check(&described(2, "(board (rectangle 1 9))", &rules), 0.0);
}

#[test]
fn dice_are_weighed_by_their_odds() {
    let row = "(intersection (sites Empty) (sites Row (- (count Pips) 1)))";
    let rules =
        format!("(play (do (roll) next:(priority {{ (move Add (to {row})) {PLACE} }}))) {END}");
    check(&described(2, "(board (square 3)) (dice d:3 num:1)", &rules), 0.1);
}

#[test]
fn a_lone_player_has_no_opponent() {
    let end = "(if (is Line 3) (result P1 Loss)) (if (= (count Pieces P1) 5) (result P1 Win))";
    check(&described(1, "(board (square 3))", &format!("(play {PLACE}) (end {{ {end} }})")), 0.0);
}
