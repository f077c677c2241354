//! Finding a game, and reading about it.

use pocketlud_builder::PackWriter;
use pocketlud_catalog::{Catalog, Family};
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::Screen;
use pocketlud_firmware::hardware::Button;
use pocketlud_simulator::{Config, Simulator};

use crate::{FIRST, Fixture, command, keys, pack_of, rows};

#[test]
fn shelves_hold_starters_and_families_and_empty_ones_are_passed() {
    let games = ["chess", "fanorona", "oware"].map(Fixture::bundled);
    let handheld =
        &mut Simulator::new(pack_of(games.iter().map(|game| &game.entry)), Config::default());
    let shelves = [(); 5].map(|()| {
        let shelf = format!("{}: {}", handheld.seen().title, rows(handheld).join(", "));
        handheld.press(Button::Right);
        shelf
    });
    let starters = "Start here: Chess, Oware";
    assert_eq!(
        shelves,
        [
            starters,
            "All games: Chess, Fanorona, Oware",
            "Battles: Chess, Fanorona",
            "Sowing: Oware",
            starters
        ]
    );
}

#[test]
fn letters_lead_quickly_through_800_games() {
    let mut entry = Fixture::bundled("tic-tac-toe").entry;
    let mut pack = PackWriter::new(IMAGE_VERSION as u16, usize::MAX);
    for index in 0..800 {
        entry.name = format!("{} {index:03}", char::from(b'A' + (index / 32) as u8));
        (entry.info.title, entry.info.starter, entry.info.family) =
            (entry.name.clone(), false, Family::Other);
        entry.add_to(&mut pack).unwrap();
    }
    let handheld = &mut Simulator::new(pack.finish(), Config::default());
    for (script, title) in
        [("y*12 down", "M 385"), ("b", "M 384"), ("b*13", "Y 768"), ("y up", "Y 799")]
    {
        keys(handheld, script);
        assert_eq!(handheld.seen().text, title);
    }
}

#[test]
fn every_bundled_game_names_its_variant_and_shows_all_its_rules() {
    for name in Catalog::bundled() {
        let game = Fixture::bundled(name);
        let info = &game.entry.info;
        let handheld = &mut game.switch_on(&game.started(FIRST | 0b10, 1, 0));
        if handheld.seen().screen == Screen::Menu {
            handheld.press(Button::B);
        }
        command(handheld, "Rules");
        assert!(!info.variant.is_empty() && handheld.seen().text == info.variant, "{name}");
        keys(handheld, "down*20");
        let last_page = handheld.seen().text;
        assert!(
            last_page == info.variant || info.rules.ends_with(&last_page) && last_page.len() < 480,
            "{name}"
        );
    }
}
