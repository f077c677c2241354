use pocketlud_agents::learnt::patterns::Patterns;
use pocketlud_agents::learnt::triples::Triples;
use pocketlud_agents::learnt::weights::Weights;
use pocketlud_agents::learnt::{SEARCH, search};
use pocketlud_agents::{Agent, AgentKind, Budget, NoClock, Settings, StaticEvaluator};
use pocketlud_arena::seed::Random;
use pocketlud_catalog::{Catalog, Source};
use pocketlud_engine::{Engine, Game, Seat, Turn};
use pocketlud_learning::{Learnt, Lesson, Notebook, Study, learn, piece_values};
use rand::{Rng, SeedableRng};

use crate::{Entry, altered, bundled};

fn lesson(entry: &Entry, work: u64) -> Lesson {
    learn(&entry.compiled, &Notebook::default(), &Study { work, seed: 1 }, &|_| {}).unwrap()
}

fn bytes_of(lesson: &Lesson, method: &str) -> Vec<u8> {
    lesson.trials.iter().find(|trial| trial.method == method).unwrap().learnt.to_bytes()
}

pub fn judged<T>(game: &Game, task: impl FnOnce(&mut StaticEvaluator) -> T) -> T {
    let settings = Settings { is_prepared: true, ..Settings::new(AgentKind::AlphaBeta, game) };
    StaticEvaluator::lend(&settings, game, &mut vec![0; 1 << 16], task).unwrap()
}

#[test]
fn a_site_that_wins_is_found_to_be_worth_more_than_the_rules_suggest() {
    let text = r#"
        (game "Corner" (players 2)
            (equipment {(board (square 4)) (piece "Disc" Each)})
            (rules
                (play (move Add (to (sites Empty))))
                (end (if (is Full) (if (= (who at:0) 1) (result P1 Win)) (result P2 Win)))))"#;
    let corner =
        Catalog::default().build(Source::new("corner.lud", text), &Default::default()).unwrap();
    let bytes = bytes_of(&lesson(&corner, 200_000_000), "weights");
    let weights = Weights::of(&corner.compiled.game().with_learnt(&bytes)).unwrap();
    for piece in [1, 2] {
        assert_eq!((0..16).max_by_key(|&site| weights.get(piece, site)), Some(0));
    }
}

#[test]
fn pieces_start_from_what_the_rules_suggest() {
    let chess = bundled("regular-chess");
    let bytes = bytes_of(&lesson(&chess, 1), "weights");
    let values = piece_values(&chess.compiled, &chess.compiled.game().with_learnt(&bytes)).unwrap();
    let value = |name: &str| values.iter().find(|value| value.0 == name).unwrap().1[0];
    assert!(value("Pawn") < value("Knight") && value("Rook") < value("Queen"), "{values:?}");
    assert!(value("King") > 10.0 * value("Queen"), "{values:?}");
}

#[test]
fn a_seed_gives_the_same_lesson_for_any_number_of_players() {
    let alone = altered("tic-tac-toe", "(players 2)", "(players 1)");
    for entry in [alone, bundled("kalah"), bundled("ludo")] {
        let [one, other] = [(); 2].map(|()| lesson(&entry, 5_000_000));
        assert!(one.trials[0].games > 0);
        assert_eq!(
            (bytes_of(&one, "weights"), one.score),
            (bytes_of(&other, "weights"), other.score)
        );
    }
}

#[test]
fn what_cannot_win_is_not_kept() {
    assert_eq!(lesson(&bundled("tic-tac-toe"), 100_000_000).kept(), None);
}

#[test]
fn judging_what_has_changed_gives_the_value_of_judging_afresh() {
    let mut random = Random::seed_from_u64(1);
    for name in Catalog::bundled() {
        let compiled = bundled(name).compiled;
        let (game, mut memory) = (compiled.game(), compiled.engine_memory());
        let mut engine = Engine::new(game, &mut memory).unwrap();
        judged(&game, |judge| {
            for _ in 0..12 {
                engine.playout(&mut random, 3).unwrap();
                let afresh = judged(&game, |judge| judge.value(&mut engine, Seat::FIRST));
                assert_eq!(judge.value(&mut engine, Seat::FIRST), afresh, "{name}");
            }
        });
    }
}

#[test]
fn a_search_keeps_the_leaf_that_its_value_comes_from() {
    fn minimax(engine: &mut Engine, judge: &mut StaticEvaluator, depth: u8) -> i32 {
        if depth == 0 {
            return judge.value(engine, Seat::FIRST);
        }
        engine.turn().unwrap();
        let (words, moves) = (engine.position().words().to_vec(), engine.moves().to_vec());
        let sign = if engine.position().mover() == Seat::FIRST { 1 } else { -1 };
        let values = moves.into_iter().map(|action| {
            engine.restore(&words).unwrap();
            engine.explore(action).unwrap();
            sign * minimax(engine, judge, depth - 1)
        });
        sign * values.max().unwrap()
    }
    let compiled = bundled("reversi").compiled;
    let (game, mut memory) = (compiled.game(), compiled.engine_memory());
    let usual = Settings::new(AgentKind::AlphaBeta, &game);
    let settings = Settings { max_depth: 3, quiescence: false, keeps_leaf: true, ..usual };
    for seed in 0..8 {
        let mut engine = Engine::new(game, &mut memory).unwrap();
        engine.playout(&mut Random::seed_from_u64(seed), 12).unwrap();
        let mut agent = Agent::with_settings(&settings, &game, vec![0; 1 << 15], seed).unwrap();
        agent.think(&mut engine, Budget::Work(u64::MAX), &NoClock).unwrap();
        judged(&game, |judge| {
            let expected = minimax(&mut engine, judge, 3);
            engine.restore(agent.leaf()).unwrap();
            assert_eq!(engine.position().occupied_count(), 4 + 12 + 3);
            assert_eq!(judge.value(&mut engine, Seat::FIRST), expected);
        });
    }
}

#[test]
fn the_portfolio_takes_the_chosen_search_and_plays_legally_with_any_bytes() {
    let mut random = Random::seed_from_u64(1);
    for name in ["go-9x9", "chess", "backgammon", "kalah"] {
        let entry = bundled(name);
        let (compiled, sound) = (&entry.compiled, bytes_of(&lesson(&entry, 1), "weights"));
        let weights = Weights::of(&compiled.game().with_learnt(&sound)).unwrap();
        for (kind, len) in
            [(AgentKind::Uct, 900), (AgentKind::Grave, 400), (AgentKind::AlphaBeta, 900)]
        {
            let mut learnt = Learnt::of(SEARCH, kind.name().into());
            let mut noise = |len| Vec::from_iter((0..len).map(|_| random.next_u32() as u8));
            let [layers, rest] = [weights.layers.len(), len].map(&mut noise);
            let (rest, byte) = (&rest[..], rest[0]);
            let triples = Triples {
                radix: byte,
                classes: rest,
                empty_codes: rest,
                digits_per_site: 3,
                digits: rest,
                shift: byte,
                values: rest,
            };
            let damaged = Weights { layers: &layers, triples, terms: [i16::MIN; 3], ..weights };
            learnt
                .add(Learnt::of(Weights::TAG, postcard::to_extend(&damaged, Vec::new()).unwrap()));
            learnt.add(Learnt::of(Patterns::TAG, noise(len)));
            let (bytes, mut memory) = (learnt.to_bytes(), compiled.engine_memory());
            let game = compiled.game().with_learnt(&bytes);
            let mut engine = Engine::new(game, &mut memory).unwrap();
            let mut agent = Agent::new(AgentKind::Portfolio, &game, vec![0; 1 << 15], 1).unwrap();
            assert_eq!((search(&game), agent.kind()), (Some(kind), kind));
            if engine.turn().unwrap() == Turn::Chance {
                engine.roll_at_random(&mut random);
            }
            let action = agent.think(&mut engine, Budget::Work(300_000), &NoClock).unwrap();
            engine.play(action).unwrap();
        }
    }
}
