//! The methods of a selective alpha-beta.

use pocketlud_agents::{Agent, AgentKind, Budget, NoClock, Progress, Selectivity, Settings};
use pocketlud_engine::{Engine, WIN};

use crate::slices::open;
use crate::{bundled, engine, selective, set_up};

fn search(methods: Selectivity, max_depth: u8, engine: &mut Engine<'_>) -> Agent<Vec<u32>> {
    let usual = Settings::new(AgentKind::AlphaBeta, engine.game());
    let settings = Settings { selectivity: methods, max_depth, ..usual };
    let mut agent = Agent::with_settings(&settings, engine.game(), vec![0; 1 << 15], 1).unwrap();
    agent.think(engine, Budget::Work(u64::MAX), &NoClock).unwrap();
    agent
}

#[test]
fn each_method_that_prunes_reaches_a_depth_with_fewer_nodes() {
    let chess = bundled("chess");
    let mut engine = engine(&chess);
    open(&mut engine);
    let base = Selectivity::CAPTURES;
    let plain = search(base, 5, &mut engine).nodes();
    for method in [
        Selectivity::REDUCTIONS,
        Selectivity::FUTILITY,
        Selectivity::NULL_MOVES,
        Selectivity::EXCHANGES,
        Selectivity::SITUATIONS,
    ] {
        let nodes = search(base | method, 5, &mut engine).nodes();
        assert!(nodes < plain, "{method:?}: {nodes} and {plain}");
    }
}

#[test]
fn slices_change_nothing_with_any_method() {
    for name in ["chess", "kalah", "backgammon"] {
        let compiled = bundled(name);
        let mut engine = engine(&compiled);
        open(&mut engine);
        let outcomes = [3, 777, u32::MAX].map(|slice| {
            let mut agent = selective(Selectivity::all(), 2, &engine, 5);
            agent.start(&mut engine, Budget::Work(1_500_000)).unwrap();
            while agent.advance(&mut engine, slice, &NoClock) == Progress::Thinking {}
            (agent.best_move(), agent.value(), agent.work(), agent.nodes())
        });
        assert_eq!(outcomes, [outcomes[0]; 3], "{name}");
    }
}

/// Sets up a chess position. Each piece is named by the site where its kind starts.
fn chess_position(engine: &mut Engine<'_>, pieces: &[(usize, usize)]) {
    let number = |home| engine.position().piece(home).unwrap().number();
    let pieces = Vec::from_iter(pieces.iter().map(|&(site, home)| (site, number(home))));
    set_up(engine, pieces);
}

const KING: usize = 4;
const QUEEN: usize = 3;
const ROOK: usize = 0;
const PAWN: usize = 8;
const BLACK_KING: usize = 60;
const BLACK_QUEEN: usize = 59;
const BLACK_ROOK: usize = 56;
const BLACK_PAWN: usize = 48;

#[test]
fn a_mate_by_checks_is_seen_past_the_depth() {
    let chess = bundled("chess");
    let mut engine = engine(&chess);
    // Rb7+ and Ra8 mate.
    chess_position(&mut engine, &[(6, KING), (40, ROOK), (33, ROOK), (52, BLACK_KING)]);
    let settings = |methods| Settings {
        selectivity: methods,
        max_depth: 2,
        quiescence: false,
        ..Settings::new(AgentKind::AlphaBeta, &chess.game())
    };
    let [plain, extended] = [Selectivity::empty(), Selectivity::CHECKS].map(|methods| {
        let mut agent =
            Agent::with_settings(&settings(methods), &chess.game(), vec![0; 1 << 15], 1).unwrap();
        agent.think(&mut engine, Budget::Work(u64::MAX), &NoClock).unwrap();
        agent.value().unwrap()
    });
    assert!(plain < WIN && extended == WIN, "{plain} {extended}");
}

#[test]
fn a_side_that_is_lost_finds_a_perpetual_check() {
    let chess = bundled("chess");
    let mut engine = engine(&chess);
    // Qe8+ Kh7 Qh5+ Kg8 and Qe8+ again.
    let white = [(7, KING), (39, QUEEN), (15, PAWN), (14, PAWN)];
    let black =
        [(62, BLACK_KING), (54, BLACK_PAWN), (9, BLACK_QUEEN), (8, BLACK_ROOK), (16, BLACK_ROOK)];
    chess_position(&mut engine, &[&white[..], &black].concat());
    let value = |methods, engine: &mut Engine<'_>| search(methods, 3, engine).value().unwrap();
    assert!(value(Selectivity::empty(), &mut engine) < -WIN / 2);
    assert_eq!(value(Selectivity::SITUATIONS, &mut engine), 0);
}
