//! How well the agents play, with less work than a desktop does in 50 ms.

use pocketlud_agents::{Budget, Profile};
use pocketlud_arena::{Contestant, Pace, Series};
use pocketlud_compiler::Compiled;

use crate::{BUNDLED, bundled};

fn utilities(compiled: &Compiled, agents: [&str; 2], matches: usize) -> Vec<f64> {
    let (game, pace) = (compiled.game(), Pace::EachMove(Budget::Work(1_000_000)));
    let enter =
        |name: &str| name.parse::<Contestant>().unwrap().enter(&game, Profile::Device, pace);
    let [first, second] = agents.map(enter);
    Series::new(game, first, second, 1).utilities(matches, || ()).unwrap()
}

fn mean(utilities: &[f64]) -> f64 {
    utilities.iter().sum::<f64>() / utilities.len() as f64
}

#[test]
fn the_searches_beat_random_play() {
    for game in ["connect-four", "breakthrough", "oware", "english-draughts"] {
        let compiled = bundled(game);
        for agent in ["alpha-beta", "uct", "portfolio"] {
            assert!(mean(&utilities(&compiled, [agent, "random"], 4)) >= 0.9, "{agent} in {game}");
        }
    }
}

#[test]
fn the_searches_never_lose_tic_tac_toe() {
    let compiled = bundled("tic-tac-toe");
    for agent in ["alpha-beta", "uct", "portfolio"] {
        for opponent in ["random", "alpha-beta"] {
            assert!(!utilities(&compiled, [agent, opponent], 20).contains(&-1.0), "{agent}");
        }
    }
}

#[test]
fn level_1_lies_between_random_and_greedy_play() {
    let against = |opponent| {
        let games = BUNDLED.iter().map(|(_, game)| utilities(game, ["level-1", opponent], 4));
        mean(&Vec::from_iter(games).concat())
    };
    assert!(against("random") > 0.2 && against("greedy") < 0.0);
}
