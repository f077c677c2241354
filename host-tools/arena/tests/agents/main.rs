//! The agents, in compiled games.

mod answers;
mod arena;
mod decoupled;
mod heuristics;
mod levels;
mod matches;
mod oracle;
mod room;
mod secrets;
mod selective;
mod self_harm;
mod slices;
mod solver;
mod strength;
mod subgames;
mod workers;

use std::sync::LazyLock;

use pocketlud_agents::{Agent, AgentKind, Budget, NoClock, Profile, Selectivity};
use pocketlud_catalog::{Catalog, Source, Variant};
use pocketlud_compiler::{Compiled, Settings};
use pocketlud_engine::{Engine, Move, Piece, Placed};

const SEARCHES: [AgentKind; 5] =
    [AgentKind::AlphaBeta, AgentKind::Uct, AgentKind::Mast, AgentKind::Grave, AgentKind::PnMcts];

/// Every bundled game by its name, built once for all the tests.
static BUNDLED: LazyLock<Vec<(&str, Compiled)>> =
    LazyLock::new(|| Catalog::bundled().map(|name| (name, bundled(name))).collect());

fn bundled(name: &str) -> Compiled {
    Catalog::default().load(name, &Variant::default()).unwrap().compiled
}

/// A game in which each player has discs.
fn described(players: usize, equipment: &str, rules: &str) -> Compiled {
    let text = format!(
        r#"(game "Test" (players {players})
             (equipment {{ {equipment} (piece "Disc" Each) }}) (rules {rules}))"#
    );
    written(&text)
}

fn written(text: &str) -> Compiled {
    let entry = Catalog::default().build(Source::new("test.lud", text), &Settings::default());
    entry.unwrap_or_else(|error| panic!("{error}")).compiled
}

/// An engine at the start, for as long as the test runs.
fn engine(compiled: &Compiled) -> Engine<'_> {
    Engine::new(compiled.game(), compiled.engine_memory().leak()).unwrap()
}

fn agent(kind: AgentKind, engine: &Engine<'_>, seed: u64) -> Agent<Vec<u32>> {
    Agent::new(kind, engine.game(), vec![0; Profile::Device.arena_words()], seed).unwrap()
}

/// An agent whose search is divided among so many workers.
fn team(kind: AgentKind, workers: u8, engine: &Engine<'_>, seed: u64) -> Agent<Vec<u32>> {
    let settings = pocketlud_agents::Settings::new(kind, engine.game());
    split(settings, workers, engine, seed)
}

/// The same for an alpha-beta with these methods.
fn selective(methods: Selectivity, workers: u8, engine: &Engine<'_>, seed: u64) -> Agent<Vec<u32>> {
    let usual = pocketlud_agents::Settings::new(AgentKind::AlphaBeta, engine.game());
    split(pocketlud_agents::Settings { selectivity: methods, ..usual }, workers, engine, seed)
}

fn split(
    settings: pocketlud_agents::Settings,
    workers: u8,
    engine: &Engine<'_>,
    seed: u64,
) -> Agent<Vec<u32>> {
    let arena = vec![0; Profile::Device.arena_words() * usize::from(workers).div_ceil(2)];
    let settings = pocketlud_agents::Settings { workers, ..settings };
    Agent::with_settings(&settings, engine.game(), arena, seed).unwrap()
}

/// Replaces the board with one of the piece of each number on each site.
fn set_up(engine: &mut Engine<'_>, pieces: impl IntoIterator<Item = (usize, usize)>) {
    (0..engine.game().board_sites()).for_each(|site| engine.set_contents(site, &[]).unwrap());
    for (site, number) in pieces {
        let placed = Placed { piece: Piece::new(number), count: 1, state: 0, value: 0 };
        engine.set_contents(site, &[placed]).unwrap();
    }
}

fn choice(kind: AgentKind, engine: &mut Engine<'_>, work: u64, seed: u64) -> Move {
    agent(kind, engine, seed).think(engine, Budget::Work(work), &NoClock).unwrap()
}

/// Plays the moves that end on these sites.
fn play_to(engine: &mut Engine<'_>, sites: &[usize]) {
    for &site in sites {
        engine.turn().unwrap();
        let action = engine.moves().iter().find(|action| action.to() == Some(site));
        engine.play(*action.unwrap()).unwrap();
    }
}
