//! No game is lost: power cuts, other games, new packs and failing flash.

use pocketlud_builder::PackBytes;
use pocketlud_firmware::Screen;
use pocketlud_simulator::{Config, SaveFile, SaveFileError, Simulator};

use crate::{EVERY_SEAT, FIRST, Fixture, command, keys, pack_of, pick, rows};

#[test]
fn power_on_returns_to_the_board_after_every_move() {
    let game = Fixture::bundled("backgammon");
    let saves = game.started(FIRST, 1, 4);
    for _ in 0..12 {
        let handheld = &mut game.switch_on(&saves);
        keys(handheld, "a a");
        assert_eq!(game.switch_on(&saves).seen().position, handheld.seen().position);
    }
    assert!(game.events(&saves).len() > 12);
}

#[test]
fn a_move_is_saved_before_it_is_shown() {
    let game = Fixture::bundled("oware");
    let saves = game.started(EVERY_SEAT, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    keys(handheld, "a!");
    assert_eq!((handheld.seen().screen, game.events(&saves).len()), (Screen::Moving, 1));
}

#[test]
fn each_game_keeps_its_own_save() {
    let games = ["hex", "kalah"].map(Fixture::bundled);
    let handheld =
        &mut Simulator::new(pack_of(games.iter().map(|game| &game.entry)), Config::default());
    keys(handheld, "a a a");
    let hex = handheld.seen().position;
    command(handheld, "Library");
    pick(handheld, "Kalah");
    keys(handheld, "a a");
    command(handheld, "Library");
    keys(handheld, "left");
    assert_eq!(
        (handheld.seen().title, rows(handheld)),
        ("Recent".into(), vec!["Kalah".into(), "Hex".into()])
    );
    pick(handheld, "Hex");
    assert_eq!(handheld.seen().position, hex);
}

#[test]
fn backing_out_of_a_new_game_keeps_the_old_one() {
    let game = Fixture::bundled("hex");
    let saves = game.started(FIRST, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    keys(handheld, "a");
    let before = handheld.seen();
    command(handheld, "New game");
    keys(handheld, "down a b");
    assert_eq!((handheld.seen().position, game.events(&saves).len()), (before.position, 2));
}

#[test]
fn a_missing_game_gets_a_message_and_keeps_its_save() {
    let old = Fixture::bundled("tic-tac-toe");
    let saves = old.started(FIRST, 1, 0);
    keys(&mut old.switch_on(&saves), "a");
    assert!(
        Fixture::bundled("hex").switch_on(&saves).seen().text.contains("no longer in the pack")
    );
    assert_eq!(old.on_board(&old.switch_on(&saves), |position| position.occupied().count()), 2);
}

#[test]
fn a_save_resumes_under_corrected_rules_as_far_as_its_moves_are_legal() {
    let old = Fixture::bundled("tic-tac-toe");
    let saves = old.started(EVERY_SEAT, 1, 0);
    old.choose(&mut old.switch_on(&saves), "A1 B1 B2 C1");
    let corrected = |from: &str, to: &str| {
        Fixture::written("tic-tac-toe", &old.entry.source.text().replace(from, to))
    };
    let pieces = |game: &Fixture, handheld: &Simulator| {
        game.on_board(handheld, |position| Vec::from_iter(position.occupied()))
    };

    let longer = corrected("(is Line 3)", "(is Line 4)");
    assert_ne!(longer.entry.rules_hash(), old.entry.rules_hash());
    assert_eq!(pieces(&longer, &longer.switch_on(&saves)), [0, 1, 2, 4]);

    let hollow = corrected("(sites Empty)", "(difference (sites Empty) 4)");
    let handheld = &mut hollow.switch_on(&saves);
    assert!(handheld.seen().text.contains("rules have changed"));
    keys(handheld, "a");
    assert_eq!(pieces(&hollow, handheld), [0, 1]);
    assert_eq!(pieces(&old, &old.switch_on(&saves)), [0, 1, 2, 4], "looking loses nothing");
    hollow.choose(handheld, "C3");
    assert_eq!(pieces(&hollow, &hollow.switch_on(&saves)), [0, 1, 8]);
}

#[test]
fn without_flash_play_goes_on_after_one_warning() {
    let game = Fixture::bundled("tic-tac-toe");
    let handheld = &mut game.switch_on(&SaveFile::in_memory(Vec::new()));
    keys(handheld, "a a");
    assert_eq!(handheld.seen().title, "Not saved");
    keys(handheld, "a a x");
    assert_eq!(game.on_board(handheld, |position| position.occupied().count()), 2);
    assert!(!rows(handheld).contains(&"Undo".into()));
}

#[test]
fn a_truncated_pack_or_too_little_memory_gets_a_message() {
    let game = Fixture::bundled("chess");
    let cut = PackBytes::new(&game.pack[..game.pack.len() / 2]);
    assert!(Simulator::new(cut, Config::default()).seen().text.contains("cut short"));
    let handheld =
        &mut Simulator::new(game.pack.clone(), Config { memory_words: 300, ..Config::default() });
    keys(handheld, "a");
    assert!(handheld.seen().text.contains("more memory"));
}

#[test]
fn a_file_keeps_saves_and_no_other_file_is_overwritten() {
    let (game, folder) = (Fixture::bundled("hex"), tempfile::tempdir().unwrap());
    let path = folder.path().join("new/saves.bin");
    let position = {
        let handheld = &mut game.switch_on(&SaveFile::open(&path).unwrap());
        keys(handheld, "a a a");
        assert!(matches!(SaveFile::open(&path), Err(SaveFileError::InUse(_))));
        handheld.seen().position
    };
    assert_eq!(game.switch_on(&SaveFile::open(&path).unwrap()).seen().position, position);
    std::fs::write(&path, "notes").unwrap();
    assert!(matches!(SaveFile::open(&path), Err(SaveFileError::Foreign(_))));
    assert_eq!(std::fs::read(&path).unwrap(), b"notes");
}

#[test]
fn draws_are_saved_and_come_out_the_same_after_an_undo() {
    let game = Fixture::written(
        "lots.lud",
        r#"(game "Lots" (players 2)
            (equipment {(board (square 5)) (piece "Disc" Each) (piece "Square" Neutral)})
            (rules (start (place Random {"Square0"} count:3))
                (play (move Add (to (sites Empty)) (then (add (piece "Square0") (to (sites Random))))))
                (end (if (is Full) (result Mover Win)))))"#,
    );
    let pieces =
        |handheld: &_| game.on_board(handheld, |position| Vec::from_iter(position.occupied()));
    let saves = game.started(FIRST, 3, 7);
    let handheld = &mut game.switch_on(&saves);
    let start = pieces(handheld);
    assert_eq!(start.len(), 3);
    assert_ne!(pieces(&game.switch_on(&game.started(FIRST, 3, 8))), start);
    let site = handheld.seen().cursor;
    keys(handheld, "a");
    let later = pieces(handheld);
    assert_eq!((later.len(), game.events(&saves).len()), (7, 7));
    assert_eq!(pieces(&game.switch_on(&saves)), later);
    command(handheld, "Undo");
    assert_eq!(pieces(handheld), start);
    let handheld = &mut game.switch_on(&saves);
    assert_eq!(handheld.seen().cursor, site);
    keys(handheld, "a");
    assert_eq!(pieces(handheld), later);
}
