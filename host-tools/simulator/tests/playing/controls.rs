//! Resigning, turning the board, changing the level, sound, and the results that follow.

use pocketlud_builder::PackWriter;
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::saves::MAX_GAMES;
use pocketlud_simulator::{Config, Simulator};

use crate::{FIRST, Fixture, command, keys, pick, rows};

#[test]
fn a_resignation_outlasts_the_power_and_counts_once_at_the_lowest_level() {
    let game = Fixture::bundled("hex");
    let saves = game.started(FIRST, 2, 7);
    let handheld = &mut game.switch_on(&saves);
    command(handheld, "Level: 2 Easy");
    keys(handheld, "b");
    let handheld = &mut game.switch_on(&saves);
    keys(handheld, "x");
    assert!(rows(handheld).contains(&"Level: 3 Fair".into()));
    pick(handheld, "Resign");
    keys(handheld, "a");
    let handheld = &mut game.switch_on(&saves);
    assert_eq!(handheld.seen().title, "The computer wins");
    keys(handheld, "b");
    command(handheld, "Undo");
    command(handheld, "Resign");
    keys(handheld, "a");
    pick(handheld, "Play again");
    assert!(rows(handheld).contains(&"Level: 1 Novice".into()));
    keys(handheld, "b");
    pick(handheld, "Library");
    command(handheld, "Results");
    assert_eq!(handheld.seen().text, "Level 2: 0 - 0 - 1\nSuggested: level 1");
}

#[test]
fn the_board_stays_turned_and_shapes_are_a_setting() {
    let game = Fixture::bundled("english-draughts");
    let saves = game.started(FIRST, 1, 0);
    let handheld = &mut game.switch_on_lit(&saves);
    let upright = handheld.picture();
    command(handheld, "Turn the board");
    let turned = game.switch_on_lit(&saves).picture();
    command(handheld, "Settings");
    pick(handheld, "Sides: By colour");
    let shaped = game.switch_on_lit(&saves).picture();
    assert!(upright != turned && turned != shaped);
}

#[test]
fn each_tune_ends_and_a_muted_handheld_has_none() {
    let game = Fixture::bundled("hex");
    let saves = game.started(FIRST, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    keys(handheld, "a wait:500");
    let tones = handheld.listen();
    assert!(tones[0].0 > 0 && tones.last() == Some(&(0, 0)), "{tones:?}");
    command(handheld, "Settings");
    pick(handheld, "Sound: On");
    let handheld = &mut game.switch_on(&saves);
    keys(handheld, "a wait:500");
    assert_eq!(handheld.listen(), []);
}

#[test]
fn no_save_is_dropped_without_asking() {
    let (mut entry, mut pack) =
        (Fixture::bundled("tic-tac-toe").entry, PackWriter::new(IMAGE_VERSION as u16, usize::MAX));
    for index in 0..=MAX_GAMES {
        (entry.name, entry.info.title) = (index.to_string(), format!("Game {index:02}"));
        entry.add_to(&mut pack).unwrap();
    }
    let handheld =
        &mut Simulator::new(pack.finish(), Config { has_display: false, ..Config::default() });
    for _ in 0..MAX_GAMES {
        keys(handheld, "a a x up a down");
    }
    keys(handheld, "a a");
    assert_eq!(handheld.seen().title, "No room for another save");
    keys(handheld, "b b down a");
    assert_eq!(handheld.seen().text, "Play here", "the oldest game still resumes");
}
