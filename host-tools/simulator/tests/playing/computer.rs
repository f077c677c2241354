//! Playing against the computer: following its moves, undoing, and fair dice.

use pocketlud_engine::Seat;
use pocketlud_firmware::hardware::Button;
use pocketlud_firmware::saves::Event;
use pocketlud_firmware::{Marks, Screen};
use pocketlud_simulator::{Config, SaveFile, Simulator};

use crate::{EVERY_SEAT, FIRST, Fixture, SECOND, command, keys, pack_of, pick};

fn rolls(events: &[Event]) -> Vec<Event> {
    events.iter().copied().filter(|event| matches!(event, Event::Roll { .. })).collect()
}

#[test]
fn a_game_is_chosen_played_to_its_end_and_explained() {
    let game = Fixture::bundled("connect-four");
    let handheld = &mut game.switch_on(&SaveFile::default());
    keys(handheld, "a a");
    for _ in 0..21 {
        if handheld.seen().screen == Screen::Board {
            keys(handheld, "y a");
        }
    }
    assert_eq!(handheld.seen().title, "The computer wins");
    keys(handheld, "b");
    assert_eq!(handheld.seen().text, "A line is complete");
}

#[test]
fn a_double_jump_stays_marked_and_b_replays_it() {
    let game = Fixture::set_up("english-draughts", &[("Counter1", "A1"), ("Counter2", "B2 D4 H8")]);
    let saves = game.started(SECOND, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    let marks =
        |handheld: &_| [Marks::VISITED, Marks::TAKEN].map(|marks| game.marked(handheld, marks));
    let now = handheld.seen();
    assert_eq!(marks(handheld), ["A1 C3 E5", "B2 D4"]);
    handheld.tap(Button::B);
    handheld.wait(20);
    assert_eq!(handheld.seen().screen, Screen::Moving);
    assert!(game.on_board(handheld, |position| position.piece(game.site("A1")).is_some()));
    handheld.settle();
    assert_eq!(handheld.seen(), now);
    assert_eq!(marks(&game.switch_on(&saves)), ["A1 C3 E5", "B2 D4"]);
}

#[test]
fn a_button_skips_the_sowing() {
    let game = Fixture::bundled("oware");
    let time_to_reply = |script| {
        let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
        keys(handheld, script);
        handheld.settle();
        (handheld.now_ms(), handheld.seen().position)
    };
    let (watched, skipped) = (time_to_reply("a"), time_to_reply("a! wait:20 b!"));
    assert!(watched.0 > 400 && skipped.0 < 100, "{} and {} ms", watched.0, skipped.0);
    assert_eq!(watched.1, skipped.1);
}

#[test]
fn undo_passes_the_computers_extra_turns_and_keeps_the_dice() {
    let mut longest = 0;
    for (name, seed) in
        [("kalah", 1), ("royal-game-of-ur", 1), ("backgammon", 2), ("backgammon", 3)]
    {
        let game = Fixture::bundled(name);
        let saves = game.started(FIRST, 2, seed);
        let handheld = &mut game.switch_on(&saves);
        for _ in 0..12 {
            let (before, events) = (handheld.seen(), game.events(&saves));
            let play = |handheld: &mut Simulator| {
                while game.events(&saves).len() == events.len() {
                    handheld.press(Button::A);
                }
                game.events(&saves)
            };
            let has_choice =
                before.marks.iter().filter(|marks| marks.has(Marks::LEGAL)).count() > 1;
            let played = play(handheld);
            if has_choice && handheld.seen().screen == Screen::Board {
                longest =
                    longest.max(played.len() - events.len() - rolls(&played[events.len()..]).len());
                command(handheld, "Undo");
                assert_eq!(
                    (handheld.seen().position, game.events(&saves)),
                    (before.position, events.clone())
                );
                let again = play(handheld);
                assert!(
                    rolls(&again).iter().zip(rolls(&played)).all(|(again, first)| *again == first)
                );
            }
            if game.on_board(handheld, |position| position.ending().is_some()) {
                break;
            }
        }
    }
    assert!(longest > 4, "the computer never had three extra moves");
}

#[test]
fn undo_during_the_search_leaves_no_late_move() {
    let game = Fixture::bundled("gomoku");
    let saves = game.started(FIRST, 5, 0);
    let handheld = &mut game.switch_on(&saves);
    let start = handheld.seen().position;
    keys(handheld, "a! wait:300");
    assert_eq!(handheld.seen().screen, Screen::Thinking);
    command(handheld, "Undo");
    handheld.wait(20_000);
    assert_eq!((handheld.seen().position, game.events(&saves)), (start, vec![]));
}

#[test]
fn a_makes_the_computer_move_now() {
    let game = Fixture::bundled("gomoku");
    let saves = game.started(FIRST, 5, 0);
    let handheld = &mut game.switch_on(&saves);
    keys(handheld, "a! wait:500");
    assert_eq!(game.events(&saves).len(), 1);
    keys(handheld, "a! wait:10");
    assert_eq!(game.events(&saves).len(), 2);
}

#[test]
fn one_seed_rolls_the_same_at_every_level_and_boots_differ() {
    let game = Fixture::bundled("royal-game-of-ur");
    let first_rolls = |level: u8, seed| {
        let config = Config { seed, has_display: false, ..Config::default() };
        let saves = config.saves.clone();
        keys(
            &mut Simulator::new(game.pack.clone(), config),
            &format!("a up*2 right*{} down*2 a*16", level + 5),
        );
        rolls(&game.events(&saves))[..8].to_vec()
    };
    assert_eq!(first_rolls(1, 7), first_rolls(3, 7));
    assert_ne!(first_rolls(1, 7), first_rolls(1, 8));
}

#[test]
fn later_rolls_do_not_change_the_computers_move() {
    // The lower half of a seed makes the dice, and the upper half the computer.
    let game = Fixture::bundled("backgammon");
    let openings: Vec<_> = (0..60)
        .map(|dice| {
            let saves = game.started(SECOND, 2, 5 << 32 | dice);
            game.switch_on(&saves);
            game.events(&saves)
        })
        .collect();
    let pairs = openings.iter().flat_map(|one| openings.iter().map(move |other| (one, other)));
    let pairs: Vec<_> =
        pairs.filter(|(one, other)| one[0] == other[0] && one.last() != other.last()).collect();
    assert!(pairs.len() > 10);
    pairs.iter().for_each(|(one, other)| assert_eq!(one[..3], other[..3]));
}

#[test]
fn a_game_after_another_plays_as_after_a_cold_boot() {
    let [first, second] = ["chess", "reversi"].map(Fixture::bundled);
    let pack = pack_of([&first.entry, &second.entry]);
    let play_second = |after_first: bool| {
        let saves = second.started(FIRST, 3, 9);
        let game = after_first.then(|| first.entry.name.clone());
        let handheld = &mut Simulator::new(
            pack.clone(),
            Config { saves: saves.clone(), game, ..Config::default() },
        );
        if after_first {
            keys(handheld, "a a a");
            command(handheld, "Library");
            pick(handheld, "Reversi");
        }
        keys(handheld, "a*6");
        (second.events(&saves), handheld.picture())
    };
    assert!(play_second(true) == play_second(false));
}

#[test]
fn a_lost_computer_defends_for_as_long_as_it_can() {
    // Black loses by force, but at once unless it blocks the four.
    let game = Fixture::set_up(
        "gomoku",
        &[("Marker1", "A1 B1 C1 D1 F8 G8 H8 K12 L12 M12"), ("Marker2", "O1 O3 O5")],
    );
    for seed in 0..3 {
        let handheld = &mut game.switch_on(&game.started(FIRST, 4, seed << 32));
        game.choose(handheld, "H15");
        assert_eq!(game.marked(handheld, Marks::VISITED), "E1");
    }
}

#[test]
fn a_winning_computer_takes_the_shortest_way() {
    let game = Fixture::set_up("chess", &[("King1", "G6"), ("Rook1", "A1 B2"), ("King2", "G8")]);
    for level in 3..=5 {
        let handheld = game.switch_on(&game.started(SECOND, level, 0));
        assert!(game.on_board(&handheld, |position| position.utility(Seat::FIRST) > Some(0)));
    }
}

#[test]
fn when_the_computer_plays_itself_only_the_latest_round_is_marked() {
    let game = Fixture::bundled("go-9x9");
    let saves = game.started(0, 1, 0);
    let config = Config { saves: saves.clone(), has_display: false, ..Config::default() };
    let handheld = &mut Simulator::switch_on(game.pack.clone(), config);
    keys(handheld, "wait:4000 x");
    assert!(game.events(&saves).len() > 4);
    assert!(matches!(game.marked(handheld, Marks::VISITED).split(' ').count(), 1 | 2));
}
