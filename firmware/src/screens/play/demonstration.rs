//! A game that the handheld plays by itself, with a caption for each move.

use pocketlud_agents::Level;
use pocketlud_engine::{Seat, Turn};

use super::think::{Effort, STOP};
use super::wording::caption;
use super::{Fault, Play};
use crate::Screen;
use crate::graphics::{Area, Text};
use crate::hardware::{Button, Hardware};
use crate::shell::Input;

const READING_MS: u32 = 1_100;
const MAX_EVENTS: u32 = 300;

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn demonstrate(&mut self) -> Result<(), Fault> {
        (self.session.setup.people, self.session.setup.dice_seed) =
            (0, self.shell.hardware.entropy());
        self.session.restart()?;
        self.seat_players();
        // An uneven match is soon over, and shows how to win.
        self.play_on(&|seat| Level::ALL[if seat == Seat::FIRST { 2 } else { 0 }]).await
    }

    /// Plays every seat at its `level`, until the end or until the player stops it.
    pub(super) async fn play_on(&mut self, level: &dyn Fn(Seat) -> Level) -> Result<(), Fault> {
        let (mut said, last) = (Text::default(), self.session.events() + MAX_EVENTS);
        while self.session.events() < last {
            self.set_stage();
            let seat = match self.session.engine.turn()? {
                Turn::Over => break,
                Turn::Seat(seat) => seat,
                Turn::Chance => {
                    self.roll().await?;
                    continue;
                }
            };
            let Some((action, value)) = self.search(Effort::at(level(seat)), &said, STOP).await?
            else {
                return Ok(());
            };
            let reason = self.reason_for(action, value);
            said = caption(&self.stage, seat, action, reason);
            self.stage.prompt = said.clone();
            self.commit(action).await?;
            self.set_stage();
            (self.stage.prompt, self.stage.hint) = (said.clone(), STOP);
            self.paint(Area::SCREEN);
            self.announce(Screen::Moving);
            self.shell.keep_awake();
            if let Some(Input::Press(Button::B | Button::X)) =
                self.shell.input_within(READING_MS).await
            {
                return Ok(());
            }
        }
        self.set_stage();
        self.stage.prompt = match self.is_over() {
            true => text!("{}. {}", self.verdict(), self.reason()),
            false => text!("And so it goes on"),
        };
        self.stage.hint = ("A", "Close");
        self.paint(Area::SCREEN);
        self.announce(Screen::Board);
        while let Input::Hover(_) = self.shell.input().await {}
        Ok(())
    }
}
