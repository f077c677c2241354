//! The menu behind X.

use heapless::Vec;
use pocketlud_engine::Seat;

use super::setup::{level_after, level_row};
use super::{Aside, Fault, Next, Play};
use crate::hardware::Hardware;
use crate::saves::Notes;
use crate::screens::menu::{Answer, Menu, Row};
use crate::screens::settings;

#[derive(Clone, Copy)]
enum Item {
    Go(Next),
    Rules,
    Facts,
    Zoom,
    Turn,
    Level,
    Resign,
    Settings,
}

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn pause(&mut self) -> Result<Next, Fault> {
        let (items, mut level) = (self.pause_items(), self.session.setup.level);
        let mut menu = Menu::new(self.label.title, items.len());
        let chosen = loop {
            (self.stage.prompt, self.stage.hint) =
                (text!("Level {}", self.session.setup.level), ("B", "Back"));
            menu.fill(|row| match items[row] {
                (_, Item::Level) => level_row(level),
                (label, _) => Row::new(label),
            });
            match (self.ask(&mut menu).await, items[menu.selected].1) {
                (Answer::Moved, _) => continue,
                (Answer::Adjusted(step), _) => {
                    level = level_after(level, step);
                    continue;
                }
                (Answer::Cancelled, _) => break Item::Go(Next::Turn),
                (Answer::Chose, Item::Rules) => self.show_help().await?,
                (Answer::Chose, Item::Facts) => self.show_facts().await,
                (Answer::Chose, Item::Settings) => {
                    settings::edit(self.shell, &|canvas| self.stage.draw(canvas)).await;
                }
                (Answer::Chose, item) => break item,
            }
            self.set_stage();
            menu.invalidate();
        };
        let mut notes = self.notes;
        if level != self.session.setup.level {
            notes.levels = Some((level, self.lowest_level().min(level)));
            self.session.setup.level = level;
        }
        let camera = &mut self.stage.camera;
        match chosen {
            Item::Zoom => {
                camera.set_zoom(if camera.is_zoomed() { 1 } else { self.stage.scene.zoom.max(2) })
            }
            Item::Turn => {
                (camera.is_turned, notes.is_turned) = (!camera.is_turned, !notes.is_turned)
            }
            Item::Resign if self.confirm_that("Give this game up?", "", "Resign").await => {
                notes = Notes {
                    resigned: self.first_person().map(|seat| seat.number() as u8),
                    ..notes.lasting()
                };
            }
            _ => {}
        }
        self.set_notes(notes).await;
        Ok(if let Item::Go(next) = chosen { next } else { Next::Turn })
    }

    fn pause_items(&self) -> Vec<(&'static str, Item), 13> {
        let is_person = self.session.is_person(self.session.engine.position().mover());
        let goes_on = !self.is_over();
        let has_computer = self.stage.game.seats().any(|seat| !self.session.is_person(seat));
        let zoom = if self.stage.camera.is_zoomed() { "Whole board" } else { "Zoom in" };
        let has_board = !self.stage.game.has_only_facts();
        let items = [
            (self.can_undo(), "Undo", Item::Go(Next::Undo)),
            (goes_on && is_person, "Hint", Item::Go(Next::Hint)),
            (true, "Rules", Item::Rules),
            (self.stage.game.is_logic(), "Facts", Item::Facts),
            (has_board, zoom, Item::Zoom),
            (has_board, "Turn the board", Item::Turn),
            (self.can_review(), "Review", Item::Go(Next::Review)),
            (goes_on && has_computer, "Level", Item::Level),
            (goes_on && self.first_person().is_some(), "Resign", Item::Resign),
            (self.has_puzzles(), "Puzzles", Item::Go(Next::Aside(Aside::Puzzles))),
            (true, "New game", Item::Go(Next::NewGame)),
            (true, "Settings", Item::Settings),
            (true, "Library", Item::Go(Next::Leave)),
        ];
        items.into_iter().filter(|item| item.0).map(|(_, label, item)| (label, item)).collect()
    }

    /// The mover if that is a person, or else the first seat that is.
    fn first_person(&self) -> Option<Seat> {
        let mover = self.session.engine.position().mover();
        [mover]
            .into_iter()
            .chain(self.stage.game.seats())
            .find(|&seat| self.session.is_person(seat))
    }

    /// A result counts at this level.
    pub(super) fn lowest_level(&self) -> u8 {
        self.notes.levels.map_or(self.session.setup.level, |(_, lowest)| lowest)
    }

    /// Asks before a step that loses something.
    pub(super) async fn confirm_that(&mut self, question: &str, note: &str, yes: &str) -> bool {
        let mut menu = Menu::new(question, 2);
        menu.set_note(note);
        loop {
            menu.fill(|row| Row::new([yes, "Back"][row]));
            match self.ask(&mut menu).await {
                Answer::Chose => return menu.selected == 0,
                Answer::Cancelled => return false,
                _ => {}
            }
        }
    }
}
