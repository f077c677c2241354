//! Games in which a seat does not see everything.

use pocketlud_agents::{Agent, AgentKind, Budget, Imagination, NoClock, Progress};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Move, Seat, Turn, Viewers};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as Random;

use crate::{SEARCHES, agent, bundled, choice, described, engine, play_to, team, written};

const WORK: u64 = 60_000;

fn view(engine: &Engine<'_>, seat: Seat) -> Vec<u32> {
    let mut words = engine.position().words().to_vec();
    engine.position().veil(Viewers::only(seat), &mut words);
    words
}

/// All that an agent tells of a search.
fn thought(
    mut agent: Agent<Vec<u32>>,
    engine: &mut Engine<'_>,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let action = agent.think(engine, Budget::Work(WORK), &NoClock).unwrap();
    (action.from(), action.to(), agent.value(), agent.work(), agent.nodes())
}

/// The first seat makes a `hiding` move, and the second wins if the site that it picks is `right`.
fn guessing(hiding: &str, right: &str) -> Compiled {
    let rules = format!(
        r#"(start (set Hidden (sites Board) to:P2))
           (play (if (is Mover P1) {hiding} (move Select (from (sites Board)))))
           (end (if (is Mover P2) {{(if {right} (result P2 Win)) (if True (result P1 Win))}}))"#
    );
    let kinds = r#"(piece "A" P1) (piece "B" P1) (piece "C" P1) (piece "D" P1) (piece "E" P1)"#;
    described(2, &format!("(board (rectangle 1 5)) {kinds}"), &rules)
}

#[test]
fn no_search_tells_apart_what_its_seat_has_not_seen() {
    let games = [
        guessing("(move Add (to (sites Empty)))", "(is Occupied (last To))"),
        guessing(
            r#"(move Add (piece {"A1" "B1" "C1" "D1" "E1"}) (to 0))"#,
            "(= (what at:0) (+ (last To) 1))",
        ),
        guessing(
            "(move Select (from (sites Board)) (then (set Var (last To))))",
            "(= (var) (last To))",
        ),
    ];
    for (compiled, kind) in games.iter().flat_map(|game| SEARCHES.map(|kind| (game, kind))) {
        let thoughts = Vec::from_iter((0..5).map(|secret| {
            let mut engine = engine(compiled);
            engine.turn().unwrap();
            engine.play(engine.moves()[secret]).unwrap();
            thought(team(kind, 2, &engine, 3), &mut engine)
        }));
        assert!(thoughts.iter().all(|thought| *thought == thoughts[0]), "{kind}: {thoughts:?}");
    }
}

#[test]
fn no_search_depends_on_what_the_others_choose_at_the_same_time() {
    let compiled = written(
        r#"(game "Pennies" (players 2) (mode Simultaneous)
             (equipment {(board (rectangle 1 4)) (hand Each) (piece "Disc" Each)})
             (rules
               (start (place "Disc" "Hand" count:2))
               (play (forEach Player (move (from (handSite Player)) (to (sites Empty)) Player)))
               (end (if (= (count Moves) 2) {
                 (if (is Full) (result P1 Win)) (if True (result P2 Win))}))))"#,
    );
    for (kind, earlier) in SEARCHES.into_iter().flat_map(|kind| [(kind, &[][..]), (kind, &[0, 1])])
    {
        let thoughts = [2, 3].map(|noted| {
            let mut engine = engine(&compiled);
            play_to(&mut engine, &[earlier, &[noted]].concat());
            thought(team(kind, 2, &engine, 3), &mut engine)
        });
        assert_eq!(thoughts[0], thoughts[1], "{kind}");
    }
}

/// Starts a game with these draws, and plays moves with these ends for as long as they are legal.
fn retrace<'a>(
    compiled: &'a Compiled,
    draws: &[usize],
    line: &[Move],
    seat: Seat,
) -> (Engine<'a>, Vec<Vec<u32>>) {
    let mut engine = engine(compiled);
    draws.iter().for_each(|&outcome| engine.draw(outcome).unwrap());
    let mut views = vec![view(&engine, seat)];
    for played in line {
        engine.turn().unwrap();
        let is_same = |it: &&Move| (it.from(), it.to()) == (played.from(), played.to());
        let Some(&action) = engine.moves().iter().find(is_same) else { break };
        engine.play(action).unwrap();
        views.push(view(&engine, seat));
    }
    (engine, views)
}

#[test]
fn the_portfolio_moves_alike_in_deals_that_look_alike() {
    for (name, plies) in [("briscola", 9), ("block-dominoes", 2), ("gunjin-shogi", 16)] {
        let (compiled, mut random, mut compared) = (bundled(name), Random::seed_from_u64(2), 0);
        while compared < 3 {
            let (mut first, mut sizes, mut draws) = (engine(&compiled), Vec::new(), Vec::new());
            while let Some(outcomes) = first.outcomes() {
                sizes.push(outcomes);
                draws.push(random.random_range(..outcomes));
                first.draw(draws[draws.len() - 1]).unwrap();
            }
            let mut line = Vec::new();
            while line.len() < plies && matches!(first.turn(), Ok(Turn::Seat(_))) {
                line.push(first.moves()[random.random_range(..first.moves().len())]);
                first.play(line[line.len() - 1]).unwrap();
            }
            let Ok(Turn::Seat(seat)) = first.turn() else { continue };
            let (_, seen) = retrace(&compiled, &draws, &line, seat);
            let twin = (0..40).find_map(|_| {
                let (mut other, changed) = (draws.clone(), random.random_range(..draws.len()));
                other[changed] = random.random_range(..sizes[changed]);
                let (twin, views) = retrace(&compiled, &other, &line, seat);
                (views == seen && twin.position().key() != first.position().key()).then_some(twin)
            });
            let Some(mut twin) = twin.filter(|_| first.moves().len() > 1) else { continue };
            let [one, other] = [&mut first, &mut twin]
                .map(|engine| thought(team(AgentKind::Portfolio, 2, engine, 7), engine));
            assert_eq!(one, other, "{name}");
            compared += 1;
        }
    }
}

#[test]
fn a_search_leaves_the_real_game_as_it_was_however_it_is_sliced() {
    let compiled = bundled("briscola");
    let mut engine = engine(&compiled);
    engine.draw_at_random(&mut Random::seed_from_u64(1)).unwrap();
    for _ in 0..7 {
        let state = |engine: &Engine| {
            (engine.position().words().to_vec(), Vec::from_iter(engine.history()))
        };
        let (before, whole) = (state(&engine), choice(AgentKind::Portfolio, &mut engine, WORK, 1));
        let mut sliced = agent(AgentKind::Portfolio, &engine, 1);
        sliced.start(&mut engine, Budget::Work(WORK)).unwrap();
        while sliced.advance(&mut engine, 700, &NoClock) == Progress::Thinking {
            assert_eq!(state(&engine), before);
        }
        assert_eq!((sliced.best_move(), state(&engine)), (whole, before));
        engine.play(whole).unwrap();
    }
}

#[test]
fn a_world_has_each_card_that_was_not_played_once() {
    let compiled = bundled("briscola");
    let (mut engine, mut random) = (engine(&compiled), Random::seed_from_u64(4));
    engine.draw_at_random(&mut random).unwrap();
    for _ in 0..15 {
        engine.turn().unwrap();
        engine.play(engine.moves()[random.random_range(..3_usize)]).unwrap();
    }
    let cards = |engine: &Engine| {
        let mut cards = engine.position().piece_numbers().to_vec();
        cards.sort_unstable();
        cards
    };
    let (seat, real) = (engine.position().mover(), engine.position().words().to_vec());
    let (seen, left) = (view(&engine, seat), cards(&engine));
    let memory = &mut vec![0; Imagination::words(engine.game())];
    let mut imagination = Imagination::new(&engine, memory, 1);
    for shuffles in [false, true, false] {
        imagination.begin(&mut engine, memory, 0).unwrap();
        while imagination.follow(&mut engine, memory).unwrap() {}
        imagination.finish(&mut engine, memory, shuffles).unwrap();
        assert_eq!((view(&engine, seat), cards(&engine)), (seen.clone(), left.clone()));
        assert_ne!(
            engine.position().piece_numbers(),
            engine.game().position(&real).unwrap().piece_numbers()
        );
    }
}

#[test]
fn a_piece_that_was_seen_is_remembered_once_it_is_hidden() {
    let rules = r#"
        (play (if (is Mover P1)
            (if (is Prev P1)
                (move Pass (then (set Hidden (sites Board) to:P2)))
                (move Add (to (sites Empty)) (then (moveAgain))))
            (move Select (from (sites Board)))))
        (end (if (is Mover P2) {(if (is Occupied (last To)) (result P2 Win)) (if True (result P1 Win))}))"#;
    let compiled = described(2, "(board (square 3))", rules);
    for site in [1, 5, 8] {
        let mut engine = engine(&compiled);
        play_to(&mut engine, &[site]);
        engine.turn().unwrap();
        engine.play(engine.moves()[0]).unwrap();
        assert!(
            engine.position().seen(site, Viewers::only(engine.position().mover())).next().is_none()
        );
        assert_eq!(choice(AgentKind::Portfolio, &mut engine, WORK, 1).to(), Some(site));
    }
}

#[test]
fn a_move_that_the_referee_refused_is_not_tried_again() {
    let rules = r#"
        (start {(place "Disc2" (sites {0..6})) (set Hidden (sites Board) to:P1)})
        (play (move Select (from (sites Board)) (then (if (is Occupied (last To)) (moveAgain)))))
        (end (if (is Mover P2) (result P2 Win)))"#;
    let compiled = described(2, "(board (rectangle 1 8))", rules);
    let (mut engine, mut tried) = (engine(&compiled), Vec::new());
    while engine.position().mover() == Seat::FIRST {
        let action = choice(AgentKind::Portfolio, &mut engine, WORK, 1);
        assert!(!tried.contains(&action), "{tried:?}");
        tried.push(action);
        engine.play(action).unwrap();
    }
    assert!(tried.len() > 1);
}
