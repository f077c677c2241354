//! What is kept, for how long, and what damage costs.

use pocketlud_formats::pack::GameKey;
use pocketlud_formats::saves::{MAX_GAMES, RECENT_GAMES, SaveError, Saves, Settings, Setup};

use crate::chip::{Chip, SECTOR};
use crate::{event, first_events, load, play, setup};

#[test]
fn undo_reaches_back_over_sectors() {
    let chip = &mut Chip::blank(16);
    let mut saves = play(chip, "chess", 1000);
    saves.truncate(chip, 2).unwrap();
    saves.append(chip, event(77)).unwrap();
    saves.truncate(chip, 50).unwrap();
    assert_eq!(load(chip, "chess").unwrap(), [event(0), event(1), event(77)]);
}

#[test]
fn settings_and_the_recent_list_survive() {
    let chip = &mut Chip::blank(16);
    let settings = Settings { brightness: 30, level: 5, animate: false };
    play(chip, "chess", 1).set_settings(chip, settings).unwrap();
    play(chip, "oware", 1);
    play(chip, "hex", 1).remove(chip, GameKey::of("hex")).unwrap();
    load(chip, "chess").unwrap();
    let saves = Saves::open(chip).unwrap();
    assert_eq!(saves.settings(), settings);
    assert_eq!(saves.recent(), ["chess", "hex", "oware"].map(GameKey::of));
    assert!(!saves.contains(GameKey::of("hex")));
}

#[test]
fn one_game_too_many_drops_the_oldest_that_is_not_recent() {
    let chip = &mut Chip::blank(64);
    let name = |number: usize| format!("game-{number}");
    (0..MAX_GAMES).for_each(|number| drop(play(chip, &name(number), 2)));
    load(chip, &name(0)).unwrap();
    let saves = play(chip, &name(MAX_GAMES), 2);
    let dropped: Vec<_> =
        (0..=MAX_GAMES).filter(|&number| !saves.contains(GameKey::of(&name(number)))).collect();
    assert_eq!(dropped, [1]);
    assert_eq!(saves.recent().len(), RECENT_GAMES);
}

#[test]
fn a_game_that_outgrows_the_flash_keeps_what_it_has() {
    for (sectors, at_least) in [(4, 600), (64, 7000)] {
        let chip = &mut Chip::blank(sectors);
        let mut saves = play(chip, "chess", 0);
        let count = (0..).find(|&number| saves.append(chip, event(number)).is_err()).unwrap();
        assert!(count >= at_least, "only {count} events fit {sectors} sectors");
        assert_eq!(saves.append(chip, event(count)), Err(SaveError::Full));
        assert_eq!(load(chip, "chess").unwrap(), first_events(count));
        play(chip, "chess", 3);
        assert_eq!(load(chip, "chess").unwrap(), first_events(3));
    }
}

#[test]
fn wear_is_level() {
    let chip = &mut Chip::blank(16);
    (0..400).for_each(|number| drop(play(chip, ["chess", "oware"][number % 2], 20)));
    let (least, most) = (chip.erases.iter().min().unwrap(), chip.erases.iter().max().unwrap());
    assert!(*most <= 28 && *least >= 14, "{:?}", chip.erases);
}

#[test]
fn a_worn_sector_is_passed_over() {
    for worn in 0..4 {
        let chip = &mut Chip::blank(8);
        chip.worn = Some(worn);
        play(chip, "chess", 600);
        assert_eq!(load(chip, "chess").unwrap(), first_events(600));
    }
}

#[test]
fn a_damaged_byte_shortens_one_game_and_harms_no_other() {
    let mut sound = Chip::blank(8);
    play(&mut sound, "chess", 12);
    play(&mut sound, "oware", 12);
    let written = (0..8 * SECTOR).filter(|&offset| sound.memory.0[offset] != 0xFF);
    for offset in written {
        let chip = &mut sound.clone();
        chip.memory.0[offset] ^= 0x10;
        let games = ["chess", "oware"].map(|name| load(chip, name).unwrap_or_default());
        assert!(games.iter().all(|events| first_events(12).starts_with(events)), "at {offset}");
        assert!(games.contains(&first_events(12)), "at {offset}");
    }
}

#[test]
fn another_programs_data_is_not_mistaken_for_saves() {
    let chip = &mut Chip::blank(8);
    chip.memory.0.iter_mut().zip(0_u32..).for_each(|(byte, index)| *byte = (index * 167 / 3) as u8);
    assert_eq!(load(chip, "chess"), Err(SaveError::NoGame));
    play(chip, "chess", 5);
    assert_eq!(load(chip, "chess").unwrap(), first_events(5));
}

#[test]
fn the_largest_setup_fits_a_record() {
    let chip = &mut Chip::blank(4);
    let largest = Setup::new(&"é".repeat(100), u64::MAX, u16::MAX, u8::MAX, u64::MAX);
    Saves::open(chip).unwrap().start(chip, &largest).unwrap();
    assert_eq!(Saves::open(chip).unwrap().resume(chip, largest.key), Ok(largest));
}

#[test]
fn misuse_is_an_error() {
    let chip = &mut Chip::blank(4);
    let mut saves = play(chip, "chess", 1);
    saves.remove(chip, setup("chess").key).unwrap();
    assert_eq!(saves.append(chip, event(1)), Err(SaveError::NoGame));
    assert_eq!(Saves::open(&mut Chip::blank(3)).unwrap_err(), SaveError::Full);
}
