//! Whatever is pressed, nothing panics, hangs or leaves stale pixels.

use std::collections::BTreeSet;

use embedded_graphics::prelude::Point;
use pocketlud_firmware::hardware::{Button, Pointer};
use pocketlud_firmware::{Marks, Screen};
use pocketlud_simulator::{Config, Seen, Simulator};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use rayon::prelude::*;

use crate::{BUNDLED, EVERY_SEAT, FIRST, Fixture, command, keys, pack_of};

/// Gives how many times the position changed.
pub fn mash(game: &Fixture, presses: usize, seed: u64) -> usize {
    let config = Config { saves: game.started(FIRST, 1, seed), seed, ..Config::default() };
    let seen =
        mash_on(game, Simulator::switch_on(game.pack.clone(), config.clone()), &config, presses);
    seen.windows(2).filter(|pair| pair[0].position != pair[1].position).count()
}

/// Gives what was seen before each press. Now and then the power is cut.
fn mash_on(game: &Fixture, mut handheld: Simulator, config: &Config, presses: usize) -> Vec<Seen> {
    let random = &mut Xoshiro128PlusPlus::seed_from_u64(config.seed);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let mut seen = Vec::new();
    for _ in 0..presses {
        let before = handheld.seen();
        assert!(!before.title.ends_with("cannot go on"), "{}: {}", game.entry.name, before.text);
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
        seen.push(before);
    }
    seen
}

#[test]
fn random_buttons_never_panic() {
    let games = Vec::from_iter(BUNDLED.iter().zip(0..));
    let changes: usize = games.par_iter().map(|&(game, seed)| mash(game, 300, seed)).sum();
    assert!(changes > 10 * games.len(), "the presses reached only {changes} positions");
}

#[test]
fn painting_what_changed_gives_the_same_as_painting_everything() {
    BUNDLED.par_iter().for_each(|game| {
        let name = &game.entry.name;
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

#[test]
fn random_buttons_never_panic_in_reviews_puzzles_help_or_the_library() {
    let mut entry = Fixture::bundled("tic-tac-toe").entry;
    let file = include_bytes!("../../../learnt/tic-tac-toe.puzzles");
    entry.compiled.set_learnt(file.to_vec());
    let game = Fixture { pack: pack_of([&entry, &Fixture::bundled("achi").entry]), entry };
    let places = ["Review", "Puzzles", "Rules", "Resign", "New game", "Library"];
    let titles = (0..60).into_par_iter().flat_map_iter(|seed| {
        let config = Config { saves: game.started(FIRST, 1, seed), seed, ..Config::default() };
        let mut handheld = Simulator::new(game.pack.clone(), config.clone());
        keys(&mut handheld, "a a");
        command(&mut handheld, places[seed as usize % places.len()]);
        let seen = mash_on(&game, handheld, &config, 150);
        assert_ne!(game.switch_on(&config.saves).seen().screen, Screen::Page, "its save is whole");
        seen.into_iter().map(|seen| seen.title)
    });
    let titles: BTreeSet<_> = titles.collect();
    for title in ["Play on from here?", "Solved!", "The pieces", "Find", "Settings"] {
        assert!(titles.contains(title), "{title} is not among {titles:?}");
    }
}
