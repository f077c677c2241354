//! Finding a game.

use std::collections::BTreeSet;

use pocketlud_builder::PackWriter;
use pocketlud_catalog::{Catalog, Family};
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::Screen;
use pocketlud_firmware::hardware::Button;
use pocketlud_simulator::{Config, Simulator};

use crate::{Fixture, command, keys, pack_of, rows};

#[test]
fn shelves_hold_starters_and_families_and_empty_ones_are_passed() {
    let games = ["chess", "fanorona", "oware"].map(Fixture::bundled);
    let handheld =
        &mut Simulator::new(pack_of(games.iter().map(|game| &game.entry)), Config::default());
    let shelves = [(); 7].map(|()| {
        let shelf = format!("{}: {}", handheld.seen().title, rows(handheld).join(", "));
        handheld.press(Button::Right);
        shelf
    });
    let starters = "Start here: Chess, Oware";
    let by_region = ["Africa: Fanorona, Oware", "Europe: Chess"];
    let by_family = ["Battles: Chess, Fanorona", "Sowing: Oware"];
    let all = "All games: Chess, Fanorona, Oware";
    assert_eq!(shelves[..], [&[starters, all][..], &by_family, &by_region, &[starters]].concat());
}

/// A handheld with a thousand games, forty to a letter.
fn thousand() -> Simulator {
    let mut entry = Fixture::bundled("tic-tac-toe").entry;
    let mut pack = PackWriter::new(IMAGE_VERSION as u16, usize::MAX);
    for index in 0..1000 {
        entry.name = format!("{} {index:03}", char::from(b'A' + (index / 40) as u8));
        (entry.info.title, entry.info.starter, entry.info.family) =
            (entry.name.clone(), false, Family::Other);
        entry.add_to(&mut pack).unwrap();
    }
    Simulator::new(pack.finish(), Config { has_display: false, ..Config::default() })
}

#[test]
fn letters_lead_quickly_through_a_thousand_games() {
    let handheld = &mut thousand();
    let scripts = [("y*12 down", "M 481"), ("b", "M 480"), ("b*13", "Y 960"), ("y up", "Y 999")];
    for (script, title) in
        scripts.into_iter().chain([("type:c09", "C 090"), ("wait:2000 type:777", "T 777")])
    {
        keys(handheld, script);
        assert_eq!(handheld.seen().text, title);
    }
}

#[test]
fn any_of_a_thousand_games_is_seven_presses_away() {
    let handheld = &mut thousand();
    for index in 0..1000 {
        let wanted = format!("{} {index:03}", char::from(b'A' + (index / 40) as u8));
        keys(handheld, "x a");
        for _ in 0..5 {
            let seen = handheld.seen();
            if seen.screen == Screen::Page {
                let quarter = seen
                    .text
                    .split('|')
                    .filter(|&first| !first.is_empty() && first <= &*wanted)
                    .count();
                handheld
                    .press([Button::Up, Button::Left, Button::Right, Button::Down][quarter - 1]);
            }
        }
        assert_eq!(handheld.seen().text, wanted);
    }
}

#[test]
fn favourites_outlast_the_power_and_like_games_come_first() {
    let games = ["chess", "gardner", "hex", "kalah", "oware"].map(Fixture::bundled);
    let (pack, config) = (pack_of(games.iter().map(|game| &game.entry)), Config::default());
    let handheld = &mut Simulator::new(pack.clone(), config.clone());
    keys(handheld, "type:ow");
    command(handheld, "Favourite: No");
    let handheld = &mut Simulator::new(pack, config);
    assert_eq!((&*handheld.seen().title, rows(handheld)), ("Favourites", vec!["Oware".into()]));
    command(handheld, "More like this");
    assert_eq!(handheld.seen().text, "Kalah");
    let surprises = BTreeSet::from_iter((0..30).map(|_| {
        command(handheld, "Surprise me");
        handheld.seen().text
    }));
    assert_eq!(surprises.len(), games.len());
}

#[test]
fn a_variant_is_chosen_with_its_game_and_has_a_save_of_its_own() {
    let mut hex = Fixture::bundled("hex").entry;
    let variants = Catalog::default().variants(&mut hex);
    let handheld =
        &mut Simulator::new(pack_of([&hex].into_iter().chain(&variants)), Config::default());
    assert_eq!(rows(handheld), ["Hex"]);
    keys(handheld, "a a");
    command(handheld, "New game");
    keys(handheld, "down*3 right*2");
    assert_eq!(handheld.seen().text, "Variant: 7x7");
    keys(handheld, "up*3 a");
    assert_eq!(handheld.seen().marks.len(), 49);
    command(handheld, "Library");
    keys(handheld, "left");
    assert_eq!((&*handheld.seen().title, rows(handheld).len()), ("Recent", 2));
}
