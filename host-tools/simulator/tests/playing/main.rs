//! Plays the handheld as its owner would: through its buttons, its screen and its power switch.

mod computer;
mod controls;
mod entering;
mod every_move;
mod help;
mod library;
mod logic;
mod mashing;
mod matches;
mod player;
mod power;
mod puzzles;
mod review;
mod room;
mod saving;
mod scenes;
mod secrets;
mod self_test;
mod state;
mod walker;

use std::sync::LazyLock;

use pocketlud_builder::{PackBytes, PackWriter};
use pocketlud_catalog::{Catalog, Entry, Footprint, Source, Variant};
use pocketlud_compiler::Settings;
use pocketlud_engine::{IMAGE_VERSION, Position};
use pocketlud_firmware::guide::Guide;
use pocketlud_firmware::hardware::Button;
use pocketlud_firmware::pack::GameKey;
use pocketlud_firmware::saves::{Event, Saves, Setup};
use pocketlud_firmware::{Marks, Screen};
use pocketlud_simulator::{Config, SaveFile, Simulator};
use rayon::prelude::*;

/// Which seats people hold.
const FIRST: u16 = 0b01;
const SECOND: u16 = 0b10;
const EVERY_SEAT: u16 = u16::MAX;

fn pack_of<'a>(games: impl IntoIterator<Item = &'a Entry>) -> PackBytes {
    let mut pack = PackWriter::new(IMAGE_VERSION as u16, usize::MAX);
    games.into_iter().for_each(|game| game.add_to(&mut pack).unwrap());
    pack.finish()
}

/// One game, in a pack of its own.
struct Fixture {
    entry: Entry,
    pack: PackBytes,
}

/// Every bundled game, built once for all the tests.
static BUNDLED: LazyLock<Vec<Fixture>> =
    LazyLock::new(|| Catalog::bundled().map(Fixture::bundled).collect());

impl Fixture {
    fn new(entry: Entry) -> Self {
        Self { pack: pack_of([&entry]), entry }
    }

    fn bundled(name: &str) -> Self {
        Self::new(Catalog::default().load(name, &Variant::default()).unwrap())
    }

    fn written(name: &str, text: &str) -> Self {
        let built = Catalog::default().build(Source::new(name, text), &Settings::default());
        Self::new(built.unwrap_or_else(|error| panic!("{error}")))
    }

    /// A bundled game that starts with these pieces, each on the sites with these labels.
    fn set_up(name: &str, pieces: &[(&str, &str)]) -> Self {
        let original = Self::bundled(name).entry;
        let description = original.compiled.description();
        let place = |(piece, labels): &(&str, &str)| {
            labels
                .split(' ')
                .map(|label| format!("(place \"{piece}\" coord:\"{label}\")"))
                .collect::<String>()
        };
        let start = format!("(start {{{}}})", pieces.iter().map(place).collect::<String>());
        let text = description.self_contained();
        Self::written(
            name,
            &match description.game().find("start") {
                Some(old) => text.replace(&old.to_string(), &start),
                None => text.replace(" (play ", &format!(" {start} (play ")),
            },
        )
    }

    /// Flash on which a game has just been started.
    fn started(&self, people: u16, level: u8, seed: u64) -> SaveFile {
        let mut flash = SaveFile::default();
        let people = people & (u16::MAX >> (16 - self.entry.compiled.game().players()));
        let setup = Setup::new(&self.entry.name, self.entry.rules_hash(), people, level, seed);
        Saves::open(&mut flash).unwrap().start(&mut flash, &setup).unwrap();
        flash
    }

    /// A handheld that draws nothing.
    fn switch_on(&self, saves: &SaveFile) -> Simulator {
        Simulator::new(
            self.pack.clone(),
            Config { saves: saves.clone(), has_display: false, ..Config::default() },
        )
    }

    fn switch_on_lit(&self, saves: &SaveFile) -> Simulator {
        Simulator::new(self.pack.clone(), Config { saves: saves.clone(), ..Config::default() })
    }

    fn guide(&self) -> Guide<'_> {
        Guide::read(&self.entry.teaching().guide).unwrap()
    }

    fn site(&self, label: &str) -> usize {
        self.entry.compiled.equipment().geometry().find(label).unwrap()
    }

    /// The labels of the sites that have `marks`, sorted.
    fn marked(&self, handheld: &Simulator, marks: Marks) -> String {
        let sites = self.entry.compiled.equipment().geometry();
        let seen = handheld.seen().marks;
        let mut labels: Vec<_> = (0..sites.len())
            .filter(|&site| seen[site].has(marks))
            .map(|site| sites.label(site))
            .collect();
        labels.sort_unstable();
        labels.join(" ")
    }

    fn on_board<T>(&self, handheld: &Simulator, look: impl FnOnce(Position<'_>) -> T) -> T {
        look(self.entry.compiled.game().position(&handheld.seen().position).unwrap())
    }

    /// Takes the cursor to each site in turn, and presses A there.
    fn choose(&self, handheld: &mut Simulator, labels: &str) {
        for label in labels.split(' ') {
            assert!(
                walker::Walker::default().walk(handheld, Some(self.site(label))),
                "{label} is out of reach"
            );
            handheld.press(Button::A);
        }
    }

    fn events(&self, saves: &SaveFile) -> Vec<Event> {
        let flash = &mut SaveFile::in_memory(saves.bytes());
        let mut saves = Saves::open(flash).unwrap();
        saves.resume(flash, GameKey::of(&self.entry.name)).unwrap();
        saves.events(flash).unwrap().map(Result::unwrap).collect()
    }
}

/// Checks each game of `POCKETLUD_LUDII` that fits the handheld.
fn over_the_library<T: Send>(check: impl Fn(Fixture) -> T + Sync) -> Vec<T> {
    let path = std::env::var_os("POCKETLUD_LUDII").expect("POCKETLUD_LUDII is not set");
    let catalog = Catalog::with_ludii(path).unwrap();
    let check = |name: &String| {
        let entry = catalog.load(name, &Variant::default()).ok()?;
        Footprint::of(&entry.compiled).misfit().is_none().then(|| check(Fixture::new(entry)))
    };
    catalog.library().games().par_iter().filter_map(check).collect()
}

fn keys(handheld: &mut Simulator, script: &str) {
    handheld.run(&script.parse().unwrap());
}

/// The rows of the open menu or shelf, from the selected one.
fn rows(handheld: &mut Simulator) -> Vec<String> {
    assert!(
        matches!(handheld.seen().screen, Screen::Menu | Screen::Library),
        "{:?}",
        handheld.seen()
    );
    let (first, mut rows) = (handheld.seen().cursor, Vec::new());
    loop {
        rows.push(handheld.seen().text);
        handheld.press(Button::Down);
        if handheld.seen().cursor == first {
            return rows;
        }
    }
}

/// Chooses a row of the open menu or shelf.
fn pick(handheld: &mut Simulator, row: &str) {
    let rows = rows(handheld);
    let index =
        rows.iter().position(|own| own == row).unwrap_or_else(|| panic!("no {row} in {rows:?}"));
    keys(handheld, &format!("down*{index} a"));
}

/// Chooses a row of the menu behind X.
fn command(handheld: &mut Simulator, row: &str) {
    handheld.press(Button::X);
    pick(handheld, row);
}
