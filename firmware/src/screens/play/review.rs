//! Going back and forth through the saved game.

use pocketlud_engine::Viewers;

use super::options::ends;
use super::{Fault, Next, Play};
use crate::graphics::Area;
use crate::hardware::{Button, Hardware};
use crate::saves::{Event, Notes};
use crate::screens::notice;
use crate::shell::Input;
use crate::stage::Hint;
use crate::{Marks, Screen};

/// The events that up and down go over.
const STRIDE: u32 = 10;
const FIND: Hint = ("Y", "Mistake");

impl<H: Hardware> Play<'_, H> {
    pub(super) fn can_review(&self) -> bool {
        self.is_saved && self.session.events() > 0
    }

    pub(super) async fn review(&mut self) -> Result<Next, Fault> {
        let length = self.session.events();
        let outcome = self.browse_game(length).await;
        match outcome {
            Ok(Some(kept)) => return Ok(self.go_back(kept).await),
            Ok(None) => self.acknowledge("Back to the game..."),
            Err(fault) => notice(self.shell, "The review cannot go on", &fault).await,
        }
        Ok(self.replay_save().await)
    }

    /// Gives the number of events after which to play on.
    async fn browse_game(&mut self, length: u32) -> Result<Option<u32>, Fault> {
        let ((seat, utility), is_over) = (self.reviewed_seat(), self.is_over());
        loop {
            let at = self.session.events();
            self.show_step(length)?;
            let button = loop {
                match self.shell.input().await {
                    Input::Press(button) => break button,
                    Input::Click(pixel) if !Area::BODY.contains(pixel) => break Button::B,
                    Input::Click(pixel) if pixel.x < Area::BODY.centre().x => break Button::Left,
                    Input::Click(_) => break Button::Right,
                    _ => {}
                }
            };
            let wanted = match button {
                Button::B | Button::X => return Ok(None),
                Button::A if at == length => return Ok(None),
                Button::A => {
                    if self
                        .confirm_that(
                            "Play on from here?",
                            "The later moves are dropped",
                            "Play on",
                        )
                        .await
                    {
                        return Ok(Some(at));
                    }
                    continue;
                }
                Button::Left => at.saturating_sub(1),
                Button::Right => at + 1,
                Button::Up => at.saturating_sub(STRIDE),
                Button::Down => at + STRIDE,
                // Its searches would see what the other seats see.
                Button::Y if self.stage.viewers != Viewers::NONE => continue,
                Button::Y => {
                    if self.notes.slip.is_none() {
                        match self.find_slip(seat, is_over.then_some(utility), length).await? {
                            Some(slip @ Some(_)) => {
                                self.set_notes(Notes { slip, ..self.notes }).await
                            }
                            Some(None) => {
                                notice(
                                    self.shell,
                                    "No mistake",
                                    &"no single move lost much, as far as a quick search sees",
                                )
                                .await
                            }
                            None => {}
                        }
                    }
                    self.notes.slip.map_or(at, |slip| slip.events)
                }
            };
            self.seek(wanted.min(length))?;
        }
    }

    fn seek(&mut self, events: u32) -> Result<(), Fault> {
        if events == self.session.events() + 1
            && let Some(event) = self.next_event()
        {
            return Ok(self.session.repeat(event, self.scratch)?);
        }
        // If the flash fails, the board stays as it is.
        Ok(self.replay(events).unwrap_or(Ok(()))?)
    }

    fn show_step(&mut self, length: u32) -> Result<(), Fault> {
        let at = self.session.events();
        self.set_stage();
        self.look_at_latest();
        let sees_all = self.stage.viewers == Viewers::NONE;
        let hint = if sees_all { FIND } else { ("B", "Back") };
        (self.stage.prompt, self.stage.hint) = (text!("« Step {at} of {length} »"), hint);
        match self.notes.slip.filter(|_| sees_all) {
            Some(slip) if slip.events == at => self.show_better(slip.better)?,
            Some(slip) if slip.events + 1 == at => {
                self.stage.prompt = text!("« The move that was played »")
            }
            _ => {}
        }
        self.paint(Area::SCREEN);
        self.announce(Screen::Board);
        Ok(())
    }

    fn show_better(&mut self, better: Event) -> Result<(), Fault> {
        let action = self.session.move_of(better, self.scratch)?;
        let stage = &mut self.stage;
        stage.hint = ("A", "Play on");
        stage.prompt = match ends(stage, action) {
            Some((from, to)) => {
                stage.clear_marks();
                stage.mark(from, Marks::HELD);
                stage.mark(to, Marks::LEGAL);
                stage.add_path(from, to);
                text!("It slipped here. This was better")
            }
            None => text!("It slipped here. Better: {}", super::wording::name(&stage.game, action)),
        };
        self.look_at(action.to());
        Ok(())
    }
}
