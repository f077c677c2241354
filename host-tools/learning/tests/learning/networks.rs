//! Networks and books, from a study to the agent that reads them.

use std::sync::Mutex;

use pocketlud_agents::learnt::book::{Book, Line};
use pocketlud_agents::learnt::network::Network;
use pocketlud_agents::learnt::weights::Weights;
use pocketlud_agents::{Agent, AgentKind, Budget, NoClock, Selectivity, Settings};
use pocketlud_arena::{Entrant, Series};
use pocketlud_engine::{Engine, Move, Seat};
use pocketlud_learning::{Learnt, Notebook, Study, learn};

use crate::self_play::judged;
use crate::{Entry, bundled};

/// A network, its weights, its selectivity and its book for connect-four, for rules with the hash 7.
const SAMPLE: &[u8] = include_bytes!("../samples/network-v1.bin");

fn sample() -> Learnt {
    Learnt::from_file(SAMPLE, 7).unwrap()
}

/// The last draft of a study that goes on from `draft`.
fn drafted(entry: &Entry, draft: &Learnt, work: u64) -> Learnt {
    let last = Mutex::new(Learnt::default());
    let save = |draft| *last.lock().unwrap() = draft;
    let notebook = Notebook { draft, save: &save, ..Notebook::default() };
    learn(&entry.compiled, &notebook, &Study { work, seed: 1 }, &|_| {}).unwrap();
    last.into_inner().unwrap()
}

#[test]
fn a_study_goes_on_from_its_draft_and_gains() {
    let reversi = bundled("reversi");
    let first = drafted(&reversi, &Learnt::default(), 1_400_000_000);
    let [afresh, resumed] =
        [Learnt::default(), first].map(|draft| drafted(&reversi, &draft, 40_000_000).to_bytes());
    let [afresh, resumed] = [&afresh, &resumed].map(|bytes| {
        let game = reversi.compiled.game().with_learnt(bytes);
        Entrant::with_work(AgentKind::Portfolio, 10_000, &game).prepared_as(&game)
    });
    let series = Series { opening: 4, ..Series::new(reversi.compiled.game(), resumed, afresh, 1) };
    let lead = series.lead(120, &|_| {}).unwrap();
    assert!(lead.interval()[0] > 0.0, "{lead}");
}

#[test]
fn any_number_of_cores_gives_the_same_network() {
    let kalah = bundled("kalah");
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| drafted(&kalah, &Learnt::default(), 30_000_000))
    });
    assert!(one.has_network() && one == three);
}

#[test]
fn the_sample_still_judges_as_it_did() {
    let (entry, bytes) = (bundled("connect-four"), sample().to_bytes());
    let (game, mut memory) =
        (entry.compiled.game().with_learnt(&bytes), entry.compiled.engine_memory());
    let mut engine = Engine::new(game, &mut memory).unwrap();
    assert!(Network::of(&game).is_some());
    assert_eq!(
        Settings::new(AgentKind::Portfolio, &game).selectivity,
        Selectivity::from_bits_retain(51)
    );
    let values = judged(&game, |judge| {
        [3, 3, 0, 4].map(|column| {
            engine.turn().unwrap();
            let action = engine.moves().iter().find(|it| it.to().unwrap() % 7 == column);
            engine.play(*action.unwrap()).unwrap();
            judge.value(&mut engine, Seat::FIRST)
        })
    });
    assert_eq!(values, [44, 52, -102, -10]);
}

/// The first move of the portfolio in connect-four with each of 100 seeds, none of which is searched.
fn openings(learnt: impl Fn(&mut Engine<'_>) -> Learnt) -> Vec<usize> {
    let compiled = bundled("connect-four").compiled;
    let mut memory = compiled.engine_memory();
    let bytes = learnt(&mut Engine::new(compiled.game(), &mut memory).unwrap()).to_bytes();
    let game = compiled.game().with_learnt(&bytes);
    let mut engine = Engine::new(game, &mut memory).unwrap();
    let opening = |seed| {
        let mut agent = Agent::new(AgentKind::Portfolio, &game, vec![0; 1 << 15], seed).unwrap();
        let action = agent.think(&mut engine, Budget::Work(100_000), &NoClock).unwrap();
        assert!(agent.value().is_some() && agent.work() == 0);
        action.to().unwrap()
    };
    (0..100).map(opening).collect()
}

#[test]
fn the_sample_still_opens_in_the_centre() {
    assert_eq!(openings(|_| sample()), [3; 100]);
}

#[test]
fn a_book_varies_its_moves_by_their_odds() {
    let openings = openings(|engine| {
        engine.turn().unwrap();
        let line = |&action: &Move| {
            let odds = [0, 0, 60, 20, 0, 0, 0][action.to().unwrap()];
            Line::new(&engine.position(), action, 0, odds)
        };
        let lines = Vec::from_iter(engine.moves().iter().map(line));
        Learnt::for_search(AgentKind::AlphaBeta, Book::TAG, bytemuck::cast_slice(&lines).into())
    });
    let [often, seldom] = [2, 3].map(|site| openings.iter().filter(|&&it| it == site).count());
    assert!(often + seldom == 100 && (15..35).contains(&seldom), "{seldom}");
}

#[test]
fn no_damage_makes_a_move_illegal() {
    let (entry, sound) = (bundled("connect-four"), sample().to_bytes());
    let mut memory = entry.compiled.engine_memory();
    assert!(Book::of(&entry.compiled.game().with_learnt(&sound)).is_some());
    for at in (0..sound.len()).filter(|at| at % 5 == 0 || *at < 300) {
        let mut bytes = sound.clone();
        bytes[at] ^= 0xA5;
        let game = entry.compiled.game().with_learnt(&bytes);
        let mut engine = Engine::new(game, &mut memory).unwrap();
        let mut agent = Agent::new(AgentKind::Portfolio, &game, vec![0; 1 << 13], 1).unwrap();
        for _ in 0..4 {
            let action = agent.think(&mut engine, Budget::Work(500), &NoClock).unwrap();
            engine.play(action).unwrap();
        }
    }
}

#[test]
fn a_network_gives_way_only_to_what_has_beaten_it() {
    let weights = |byte| Learnt::for_search(AgentKind::AlphaBeta, Weights::TAG, vec![byte]);
    let keeps_network = |newer: Learnt| {
        let mut learnt = sample();
        learnt.update(newer);
        learnt.has_network()
    };
    assert!(keeps_network(weights(1)));
    assert!(keeps_network(sample().without_network()));
    assert!(!keeps_network(weights(1).with_selectivity(Selectivity::empty())));
}
