//! What is done with a description or an image that may be damaged. The fuzz targets share it.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::format::{PREAMBLE, checksum};
use pocketlud_engine::{Engine, Error, Game, Turn};
use pocketlud_language::{Library, Report, Source};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

const PLIES: usize = 30;
/// Play stops past this much work, so that a slow game does not pass for a hang.
const WORK: u64 = 2_000_000;

/// The texts of the bundled games.
pub static GAMES: LazyLock<Vec<String>> = LazyLock::new(|| texts("", "lud"));

/// Two rule sheets in GDL.
pub static RULE_SHEETS: LazyLock<Vec<String>> =
    LazyLock::new(|| texts("../../tests/samples", "kif"));

/// Their images.
pub static PROPNETS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| images(&RULE_SHEETS));

/// The images of the bundled games.
pub static IMAGES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| images(&GAMES));

fn images(texts: &[String]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| build(text.as_bytes()).expect("it compiles").image().to_vec()).collect()
}

thread_local! {
    static LIBRARY: Library = {
        let mut library = Library::default();
        for text in texts("definitions", "def") {
            library.add_definitions(Source::new("bundled.def", text));
        }
        library
    };
}

fn texts(folder: &str, extension: &str) -> Vec<String> {
    let games = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .map(|root| root.join("host-tools/catalog/games"))
        .find(|games| games.is_dir())
        .expect("this is a checkout");
    let entries = fs::read_dir(games.join(folder)).expect("the folder can be read");
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).expect("a game can be read")).collect()
}

fn build(text: &[u8]) -> Result<Compiled, Report> {
    let source = Source::from_bytes("damaged", text)?;
    LIBRARY.with(|library| compile(&source, library, &Settings::default()))
}

/// Compiles and plays `text`, and says whether it compiled.
pub fn description(text: &[u8]) -> bool {
    match build(text) {
        Ok(compiled) => {
            // A rule that fails is an error like any other; only a panic or a hang is a fault.
            _ = play(compiled.game());
            true
        }
        Err(report) => {
            assert!(report.to_string().contains("damaged") || report.to_string().contains(".def"));
            false
        }
    }
}

/// Repairs the checksum of `bytes`, opens and plays them, and says whether they opened.
pub fn image(bytes: &[u8]) -> bool {
    let mut words = vec![0_u32; bytes.len().div_ceil(4)];
    let aligned = &mut bytemuck::cast_slice_mut(&mut words)[..bytes.len()];
    aligned.copy_from_slice(bytes);
    if let Some((preamble, rest)) = aligned.split_at_mut_checked(PREAMBLE) {
        preamble[PREAMBLE - 4..].copy_from_slice(&checksum(rest).to_le_bytes());
    }
    Game::open(aligned).map(play).is_ok()
}

/// Plays at random, in both ways that a caller can, and reads all that a caller can see.
fn play(game: Game) -> Result<(), Error> {
    let mut memory = vec![0; game.engine_words()];
    let mut engine = Engine::new(game, &mut memory)?;
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for _ in 0..PLIES {
        match engine.turn()? {
            Turn::Seat(_) if engine.work() < WORK => {
                look_at(&engine);
                let moves = engine.moves();
                engine.play(moves[random.next_u32() as usize % moves.len()])?;
                engine.play_at_random(&mut random)?;
            }
            Turn::Chance => engine.roll_at_random(&mut random),
            _ => break,
        }
    }
    look_at(&engine);
    Ok(())
}

fn look_at(engine: &Engine) {
    let (game, position) = (engine.game(), engine.position());
    let moves = engine.moves().iter().map(|&action| (game.kind(action), game.label(action)));
    let pieces = position.occupied().flat_map(|site| position.contents(site));
    let owners = pieces.map(|placed| placed.piece.map(|piece| game.owner(piece)));
    let seats = game
        .seats()
        .map(|seat| (position.score(seat), position.utility(seat), position.agent(seat)));
    std::hint::black_box((Vec::from_iter(moves), Vec::from_iter(owners), Vec::from_iter(seats)));
    std::hint::black_box(position.facts().count());
    std::hint::black_box((position.mover(), position.ending(), engine.history().count()));
}
