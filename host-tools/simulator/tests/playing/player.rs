//! A player who enters any move with the buttons, and checks the outcome on an engine of its own.

use std::collections::HashMap;

use pocketlud_engine::{Engine, Move, MoveKind, Position, Turn, Viewers};
use pocketlud_firmware::hardware::Button;
use pocketlud_firmware::saves::Event;
use pocketlud_firmware::{Marks, Screen};
use pocketlud_simulator::{SaveFile, Simulator};

use crate::walker::{Stop, Walker};
use crate::{Fixture, keys};

/// Enters the moves of one position, in a game where people hold every seat.
pub struct Player<'a> {
    fixture: &'a Fixture,
    saves: Vec<u8>,
    /// By the piece that is picked up.
    walkers: HashMap<Option<usize>, Walker>,
    /// How often the d-pad did not lead to a site, so that Y was needed.
    pub detours: usize,
}

impl<'a> Player<'a> {
    pub fn new(fixture: &'a Fixture, saves: &SaveFile) -> Self {
        Self { fixture, saves: saves.bytes(), walkers: HashMap::new(), detours: 0 }
    }

    /// Enters `action` on a copy of the flash, and gives that copy. Leaves `engine` as it was.
    pub fn enter(&mut self, engine: &mut Engine<'_>, action: Move) -> Result<SaveFile, String> {
        // Where the move is in a menu or on a keypad is not known, so each row or key is tried.
        for row in 0.. {
            let saves = SaveFile::in_memory(self.saves.clone());
            let handheld = &mut self.fixture.switch_on(&saves);
            if handheld.seen().title == "Pass it on" {
                handheld.press(Button::A);
            }
            self.point_out(handheld, engine, action)?;
            if handheld.seen().screen == Screen::Menu && self.saves == saves.bytes() {
                let first = handheld.seen().cursor;
                keys(handheld, &format!("y*{row}"));
                if row > 0 && handheld.seen().cursor == first {
                    break;
                }
                handheld.press(Button::A);
            } else if row > 0 {
                break;
            }
            let shown = handheld.seen();
            if shown.screen == Screen::Page && shown.text != "Your turn is over" {
                return Err(shown.text);
            }
            // A menu may open by itself, and then previews a move.
            if shown.screen == Screen::Menu {
                handheld.press(Button::B);
            }
            let is_right = leads_to(engine, action, &handheld.seen().position);
            if is_right {
                return Ok(saves);
            }
        }
        Err(format!("no buttons play {action:?}"))
    }

    fn point_out(
        &mut self,
        handheld: &mut Simulator,
        engine: &Engine<'_>,
        action: Move,
    ) -> Result<(), String> {
        if handheld.seen().screen == Screen::Menu {
            handheld.press(Button::B);
        }
        if held(handheld).is_some() {
            handheld.press(Button::B);
        }
        let has_sites = !matches!(engine.game().kind(action), MoveKind::Pass | MoveKind::Swap);
        let is_marked = |&site: &usize| {
            has_sites
                && handheld.seen().marks.get(site).is_some_and(|marks| marks.has(Marks::LEGAL))
        };
        let from = action.from().or(action.to()).filter(is_marked);
        let before = handheld.seen().position;
        self.press_on(handheld, from)?;
        if from.is_some()
            && held(handheld) == from
            && handheld.seen().screen == Screen::Board
            && handheld.seen().position == before
        {
            self.press_on(handheld, action.to().or(from))?;
        }
        Ok(())
    }

    fn press_on(&mut self, handheld: &mut Simulator, stop: Stop) -> Result<(), String> {
        if !self.walkers.entry(held(handheld)).or_default().walk(handheld, stop) {
            self.detours += 1;
            let mut tries = (0..=handheld.seen().marks.len()).map(|_| {
                handheld.press(Button::Y);
                handheld.seen().cursor
            });
            tries
                .find(|&cursor| cursor == stop)
                .ok_or(format!("the cursor cannot reach {stop:?}"))?;
        }
        handheld.press(Button::A);
        Ok(())
    }
}

fn held(handheld: &Simulator) -> Option<usize> {
    handheld.seen().marks.iter().position(|marks| marks.has(Marks::HELD))
}

/// Whether `action`, and the roll after it, give the position with these words.
fn leads_to(engine: &mut Engine<'_>, action: Move, words: &[u32]) -> bool {
    let (game, before) = (*engine.game(), engine.position().words().to_vec());
    let shown = game.position(words).unwrap();
    let mover = engine.position().mover();
    engine.explore(action).unwrap();
    if game.has_secrets() && engine.position().ending().is_none() {
        let mut view = before.clone();
        engine.position().veil(Viewers::only(mover), &mut view);
        engine.restore(&before).unwrap();
        return view == words;
    }
    if engine.turn() == Ok(Turn::Chance) {
        let faces = game
            .dice()
            .zip(shown.dice())
            .map(|(die, value)| die.iter().position(|&face| face == value));
        let faces: Vec<_> = faces.map(Option::unwrap).collect();
        engine.explore_roll(|die, _| faces[die]);
    }
    // Dice that show the same can stand in for each other.
    let sight = |position: Position<'_>| {
        let mut dice: Vec<_> = position.unused_dice().collect();
        dice.sort_unstable();
        let contents: Vec<Vec<_>> =
            (0..game.sites()).map(|site| position.contents(site).collect()).collect();
        (
            position.mover(),
            position.ending(),
            dice,
            contents,
            Vec::from_iter(game.seats().map(|seat| position.score(seat))),
        )
    };
    let has_dice = game.dice().next().is_some();
    let is_same = engine.position().key() == shown.key()
        || has_dice && sight(engine.position()) == sight(shown);
    engine.restore(&before).unwrap();
    is_same
}

/// Plays `action` on `engine`, or else the start's draws, and then the roll that the handheld has saved.
pub fn catch_up(
    fixture: &Fixture,
    engine: &mut Engine<'_>,
    action: Option<Move>,
    saves: &SaveFile,
) {
    if let Some(action) = action {
        engine.play(action).unwrap();
    } else {
        for event in fixture.events(saves) {
            if let (Event::Roll { outcome }, Some(_)) = (event, engine.outcomes()) {
                engine.draw(outcome as usize).unwrap();
            }
        }
    }
    if let (Ok(Turn::Chance), Some(Event::Roll { mut outcome })) =
        (engine.turn(), fixture.events(saves).pop())
    {
        let digit = |die: &[i16]| {
            let face = outcome % die.len() as u32;
            outcome /= die.len() as u32;
            face as u8
        };
        engine.roll(&Vec::from_iter(engine.game().dice().map(digit))).unwrap();
    }
}
