//! Whatever is pressed, nothing panics, hangs or leaves stale pixels.

use embedded_graphics::prelude::Point;
use pocketlud_catalog::Catalog;
use pocketlud_firmware::hardware::{Button, Pointer};
use pocketlud_firmware::{Marks, Screen};
use pocketlud_simulator::{Config, Simulator};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use rayon::prelude::*;

use crate::{EVERY_SEAT, FIRST, Fixture, keys};

/// Gives how many times the position changed.
pub fn mash(game: &Fixture, presses: usize, seed: u64) -> usize {
    let random = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let config = Config { saves: game.started(FIRST, 1, seed), seed, ..Config::default() };
    let mut handheld = Simulator::switch_on(game.pack.clone(), config.clone());
    let mut changes = 0;
    for _ in 0..presses {
        let before = handheld.seen();
        assert_ne!(before.title, "The game cannot go on", "{}: {}", game.entry.name, before.text);
        let pixel = Point::new(below(240) as i32, below(240) as i32);
        match below(100) {
            0 => handheld = Simulator::switch_on(game.pack.clone(), config.clone()),
            1..6 => handheld.hold(Button::ALL.into_iter().filter(|_| below(3) == 0).collect()),
            6..10 => handheld.touch(Pointer::Hover(pixel)),
            10..15 => handheld.touch(Pointer::Click(pixel)),
            15..30 => handheld.wait(below(200) as u64),
            30..60 => handheld.tap(Button::A),
            _ => handheld.tap(Button::ALL[below(8)]),
        }
        changes += usize::from(handheld.seen().position != before.position);
    }
    changes
}

#[test]
fn random_buttons_never_panic() {
    let games = Vec::from_iter(Catalog::bundled().zip(0..));
    let changes: usize =
        games.par_iter().map(|&(name, seed)| mash(&Fixture::bundled(name), 300, seed)).sum();
    assert!(changes > 10 * games.len(), "the presses reached only {changes} positions");
}

#[test]
fn painting_what_changed_gives_the_same_as_painting_everything() {
    Vec::from_iter(Catalog::bundled()).par_iter().for_each(|name| {
        let game = Fixture::bundled(name);
        let handheld = &mut game.switch_on_lit(&game.started(EVERY_SEAT, 1, 0));
        keys(handheld, "a a left up right right down y");
        let (seen, picture) = (handheld.seen(), handheld.picture());
        if seen.screen == Screen::Board
            && seen.cursor.is_some()
            && !seen.marks.iter().any(|marks| marks.has(Marks::HELD))
        {
            keys(handheld, "x b");
            assert!(handheld.picture() == picture, "{name}");
        }
    });
}
