//! Results for hundreds of games, and room for them beside the saves.

use pocketlud_formats::pack::GameKey;
use pocketlud_formats::saves::{MAX_GAMES, Progress, Saves};

use crate::chip::{Chip, SECTOR};
use crate::{first_events, load, play};

#[test]
fn the_suggested_level_follows_the_results_and_no_game_counts_twice() {
    let mut progress = Progress::default();
    let games = [(2, 2, 1), (2, 2, -1), (4, 3, -1), (6, 2, -1), (8, 2, -1), (10, 7, 1), (12, 1, 0)];
    let suggestions = games.map(|(number, level, utility)| {
        progress.count(number, level, utility);
        progress.suggested
    });
    assert_eq!(suggestions, [3, 3, 2, 2, 1, 7, 1]);
    assert_eq!(progress.results[..3], [[0, 1, 0], [1, 0, 2], [0, 0, 1]]);
}

#[test]
fn four_hundred_games_keep_their_results_through_many_changes() {
    let chip = &mut Chip::blank(64);
    let mut saves = play(chip, "chess", 50);
    let keys = Vec::from_iter((0..400).map(|number| GameKey::of(&format!("game {number}"))));
    let progress =
        |key: GameKey, round: u32| Progress { solved: key.0 ^ round, ..Progress::default() };
    for round in 0..4 {
        keys.iter().for_each(|&key| saves.set_progress(chip, key, &progress(key, round)).unwrap());
    }
    let saves = Saves::open(chip).unwrap();
    assert!(keys.iter().all(|&key| saves.progress(chip, key) == Ok(progress(key, 3))));
    assert_eq!(load(chip, "chess").unwrap(), first_events(50));
}

#[test]
fn the_save_that_is_dropped_is_named_before_and_after() {
    let chip = &mut Chip::blank(64);
    (0..MAX_GAMES).for_each(|number| drop(play(chip, &number.to_string(), 1)));
    let saves = Saves::open(chip).unwrap();
    let [first, new] = ["0", "new"].map(GameKey::of);
    assert_eq!([saves.displaced_by(first), saves.displaced_by(new)], [None, Some(first)]);
    assert_eq!(play(chip, "new", 1).take_dropped(), Some(first));
}

#[test]
fn sectors_of_a_later_version_are_left_alone() {
    let chip = &mut Chip::blank(8);
    play(chip, "chess", 1);
    let mut later = chip.memory.0[..SECTOR].to_vec();
    later[3] = 2;
    chip.memory.0[5 * SECTOR..][..SECTOR].copy_from_slice(&later);
    (0..20).for_each(|_| drop(play(chip, "oware", 400)));
    assert!(chip.memory.0[5 * SECTOR..].starts_with(&later) && chip.erases[4] > 1);
}
