//! The referee, series and the Kilothon's opponent.

use std::time::Duration;

use pocketlud_agents::{AgentKind, Budget, Profile, TimeStrategy};
use pocketlud_arena::kilothon::Event;
use pocketlud_arena::{Contestant, Entrant, Match, Pace, Seeds, Series};
use pocketlud_engine::Game;

use crate::{bundled, described};

const SEEDS: Seeds = Seeds { dice: 1, agents: 2 };

fn entrant(game: &Game<'_>, kind: AgentKind, pace: Pace) -> Entrant<'static> {
    Contestant::Agent(kind).enter(game, Profile::Device, pace)
}

#[test]
fn a_match_is_the_same_alone_and_among_any_threads() {
    let compiled = bundled("royal-game-of-ur");
    let (game, pace) = (compiled.game(), Pace::EachMove(Budget::Work(5_000)));
    let [first, second] = [AgentKind::Mast, AgentKind::Uct].map(|kind| entrant(&game, kind, pace));
    let series = Series::new(game, first, second, 7);
    let alone = Vec::from_iter(
        (0..12).rev().map(|index| series.play(index).unwrap().utilities[index % 2]).rev(),
    );
    assert!(alone.contains(&1.0) && alone.contains(&-1.0));
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| series.utilities(12, || ())).unwrap(), alone);
    }
    assert_eq!(series.play(5).unwrap(), series.play(5).unwrap());
}

#[test]
fn seats_swap_in_pairs() {
    let rules = "(play (move Add (to (sites Empty)))) (end (if (is Full) (result P1 Win)))";
    let compiled = described(2, "(board (square 2))", rules);
    let random = Entrant::random(&compiled.game());
    let series = Series::new(compiled.game(), random, random, 0);
    assert_eq!(series.utilities(4, || ()).unwrap(), [1.0, -1.0, 1.0, -1.0]);
}

#[test]
fn the_matches_of_a_round_share_an_opening_of_their_own() {
    let compiled = bundled("gomoku");
    let random = Entrant::random(&compiled.game());
    let series = Series { opening: 3, ..Series::new(compiled.game(), random, random, 0) };
    let [first, second, next] = [0, 1, 2].map(|index| series.play(index).unwrap().moves);
    assert_eq!(first[..3], second[..3]);
    assert_ne!(first[3], second[3]);
    assert_ne!(first[..3], next[..3]);
}

#[test]
fn the_agent_that_swaps_takes_the_seats_result() {
    let play_rule =
        "(if (= (count Moves) 1) (move Swap Players P1 P2) (move Add (to (sites Empty))))";
    let rules = format!("(play {play_rule}) (end (if (is Full) (result P1 Win)))");
    let compiled = described(2, "(board (square 2))", &rules);
    let played = Match::new(compiled.game(), SEEDS)
        .play(|_| Entrant::random(&compiled.game()), &mut ())
        .unwrap();
    assert_eq!(played.utilities, [-1.0, 1.0]);
}

#[test]
fn an_endless_game_is_cut_with_time_on_the_clock() {
    let rules = "(play (move Select (from (sites Board)))) (end (if (is Full) (result P1 Win)))";
    for (players, utility) in [(1, -1.0), (2, 0.0)] {
        let compiled = described(players, "(board (square 2))", rules);
        let game = compiled.game();
        let uct = entrant(&game, AgentKind::Uct, Pace::WholeGame(2_000, TimeStrategy::Decreasing));
        let played = Match::new(game, SEEDS).play(|_| uct, &mut ()).unwrap();
        assert_eq!(
            (played.ending, played.moves.len(), played.utilities[0]),
            (None, 500 * players, utility)
        );
        assert!((Duration::from_secs(1)..Duration::from_secs(2)).contains(&played.thinking[0]));
    }
}

#[test]
fn the_stand_in_beats_random_play_with_and_without_dice() {
    for (name, matches) in [("connect-four", 6), ("royal-game-of-ur", 6)] {
        let compiled = bundled(name);
        let event = Event { uct_plies_per_move: Some(5_000), ..Event::named(name) };
        let random = Entrant::random(&compiled.game());
        let utility = |index| event.play(&compiled.game(), random, 1, index).unwrap().utilities[0];
        assert!((0..matches).map(utility).sum::<f64>() <= -4.0, "{name}");
    }
}
