//! How often a rule that is cut out of a game is found again.
//!
//! Of the shuffled games it takes the first ten whose end rule matters in random play, and of the
//! rest the first ten whose capture rule does. All twenty are hidden from the search.

use std::hash::{DefaultHasher, Hash, Hasher};

use pocketlud_analysis::Known;
use pocketlud_arena::seed::Random;
use pocketlud_catalog::Catalog;
use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::{Engine, Turn};
use pocketlud_language::{Library, Node, Source};
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::complete;

const GAMES_OF_A_KIND: usize = 10;
const CANDIDATES: usize = 5;
const PLAYOUTS: u64 = 200;
const PLAYOUTS_TO_MATTER: u64 = 10;
const MAX_PLIES: usize = 1_000;

type Finder = fn(&Node) -> Option<&Node>;

/// Each kind of rule: how to find it, and a rule in its place that never applies.
const KINDS: [(&str, Finder, &str); 2] = [
    ("end", |game| game.find("end"), "(end (if False (result Mover Win)))"),
    ("capture", capture, "(if (< (count Moves) 0) (pass))"),
];

struct Case {
    name: String,
    kind: &'static str,
    original: Compiled,
    partial: Source,
}

pub fn run(catalog: &Catalog, names: Vec<String>) {
    let (mut names, mut cases) = (names.into_iter(), Vec::new());
    for kind in 0..KINDS.len() {
        cases.extend(
            names.by_ref().filter_map(|name| cut(name, kind, catalog)).take(GAMES_OF_A_KIND),
        );
    }
    let known =
        &Known::read(catalog).without(&Vec::from_iter(cases.iter().map(|case| &*case.name)));
    let mut restored = 0;
    for Case { name, kind, original, partial } in &cases {
        let candidates =
            complete(partial, catalog, known, CANDIDATES).map_or(Vec::new(), |it| it.candidates);
        let is_right = |text: &str| {
            alone(text).is_some_and(|candidate| play_alike(original, &candidate, PLAYOUTS))
        };
        let rank = candidates.iter().position(|candidate| is_right(&candidate.description));
        restored += usize::from(rank.is_some());
        println!(
            "{kind:8} {name:36} {}",
            rank.map_or("-".to_owned(), |index| (index + 1).to_string())
        );
    }
    println!("{restored} of {} are among the first {CANDIDATES} candidates", cases.len());
}

/// The game with one hole for every copy of the rule, if it plays otherwise without that rule.
fn cut(name: String, kind: usize, catalog: &Catalog) -> Option<Case> {
    let ((kind, find, idle), library) = (KINDS[kind], catalog.library());
    let original = compile(&library.find_game(&name).ok()?, library, &Settings::default()).ok()?;
    let game = original.description().game();
    let rule = find(game)?.to_string();
    let with = |other: &str| game.to_string().replace(&rule[rule.find('(').unwrap_or(0)..], other);
    let matters = !play_alike(&original, &alone(&with(idle))?, PLAYOUTS_TO_MATTER);
    let text = format!("(define \"the missing rule\" [#])\n{}", with("\"the missing rule\""));
    matters.then(|| Case { name, kind, partial: Source::new("partial.lud", text), original })
}

/// The first whole rule that captures: a custodial capture or its kin, a move that removes what it
/// meets, or what a sowing does where it ends.
fn capture(node: &Node) -> Option<&Node> {
    let removes = |part: &Node| {
        matches!(part.head(), Some("to" | "between"))
            && part.find("apply").is_some_and(|it| it.find("remove").is_some())
    };
    let own = match node.head() {
        Some("custodial" | "surround" | "intervene" | "enclose") => {
            node.find("remove").and(Some(node))
        }
        Some("move") => node.children().iter().any(removes).then_some(node),
        Some("sow") => node.labelled("apply").filter(|rule| rule.find("fromTo").is_some()),
        _ => None,
    };
    own.or_else(|| node.children().iter().find_map(capture))
}

fn alone(text: &str) -> Option<Compiled> {
    compile(&Source::new("whole.lud", text), &Library::default(), &Settings::default()).ok()
}

fn play_alike(one: &Compiled, other: &Compiled, playouts: u64) -> bool {
    let is_alike = |index| playout(one, index).is_some_and(|it| playout(other, index) == Some(it));
    (0..playouts).into_par_iter().all(is_alike)
}

/// A hash of the movers, legal moves, pieces and result of one random game.
fn playout(compiled: &Compiled, index: u64) -> Option<u64> {
    let (game, mut memory) = (compiled.game(), compiled.engine_memory());
    let (mut engine, mut log) = (Engine::new(game, &mut memory).ok()?, DefaultHasher::new());
    // These are not the playouts by which the search merges candidates.
    let mut random = Random::seed_from_u64(1_000 + index);
    for _ in 0..MAX_PLIES {
        let seat = loop {
            match engine.turn().ok()? {
                Turn::Chance => engine.roll_at_random(&mut random),
                Turn::Seat(seat) => break Some(seat),
                Turn::Over => break None,
            }
        };
        let Some(seat) = seat else { break };
        let mut keys = Vec::from_iter(engine.moves().iter().map(|it| (it.from(), it.to())));
        keys.sort_unstable();
        keys.dedup();
        let chosen = keys[random.next_u32() as usize % keys.len()];
        let moves =
            Vec::from_iter(engine.moves().iter().filter(|it| (it.from(), it.to()) == chosen));
        engine.explore(*moves[random.next_u32() as usize % moves.len()]).ok()?;
        (seat, keys).hash(&mut log);
        for (site, placed) in compiled.equipment().cells(engine.position()) {
            (site, placed.piece, placed.count).hash(&mut log);
        }
    }
    game.seats().for_each(|seat| engine.position().utility(seat).hash(&mut log));
    Some(log.finish())
}
