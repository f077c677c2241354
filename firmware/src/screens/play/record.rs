//! Keeping the game and its save in step: moves, rolls, resuming and undoing.

use pocketlud_engine::Move;

use super::{Fault, Next, Play};
use crate::hardware::Hardware;
use crate::saves::{Event, SaveError};
use crate::screens::notice;

impl<H: Hardware> Play<'_, H> {
    /// Goes back to where the saved game stood, or else offers a new one.
    pub(super) async fn resume(&mut self) -> Next {
        let key = self.entry.key();
        match self.shell.save(|saves, flash| saves.resume(flash, key)) {
            Ok(setup) => {
                self.session.setup = setup;
                self.seat_players();
                self.replay_save().await
            }
            Err(SaveError::Damaged) => {
                let complaint = "its saved game is damaged, and cannot be resumed";
                notice(self.shell, self.label.title, &complaint).await;
                Next::NewGame
            }
            Err(_) => Next::NewGame,
        }
    }

    /// Plays a move, and saves it before it is shown.
    pub(super) async fn commit(&mut self, action: Move) -> Result<Next, Fault> {
        let event = self.session.commit(action, self.scratch)?;
        self.append(event).await;
        self.animate_latest().await;
        Ok(Next::Turn)
    }

    pub(super) async fn roll(&mut self) -> Result<Next, Fault> {
        let event = self.session.roll()?;
        self.append(event).await;
        self.animate_roll().await;
        Ok(Next::Turn)
    }

    pub(super) fn can_undo(&self) -> bool {
        self.is_saved && self.session.last_decision().is_some()
    }

    /// Goes back to the latest move that a person had a choice about.
    pub(super) async fn undo(&mut self) -> Next {
        let Some(length) = self.session.last_decision() else { return Next::Turn };
        self.acknowledge("Taking back...");
        if let Err(error) = self.shell.save(|saves, flash| saves.truncate(flash, length)) {
            notice(self.shell, "Cannot undo", &error).await;
            return Next::Turn;
        }
        self.replay_save().await
    }

    /// Takes note of whether a write to the save worked. Play goes on either way.
    pub(super) async fn check_saved(&mut self, outcome: Result<(), SaveError>) {
        self.is_saved = outcome.is_ok();
        if let Err(error) = outcome {
            let message = format_args!("{error}. You can play on, but not undo");
            notice(self.shell, "Not saved", &message).await;
        }
    }

    async fn append(&mut self, event: Event) {
        if self.is_saved {
            // Events that could not be replayed stay in the save until play goes another way.
            let earlier = self.session.events() - 1;
            let outcome = self.shell.save(|saves, flash| {
                saves.truncate(flash, earlier).and_then(|()| saves.append(flash, event))
            });
            if outcome.is_ok() {
                log!("saved event {=u32}", self.session.events());
            }
            self.check_saved(outcome).await;
        }
    }

    /// Plays the saved events from the start, for as far as they are legal.
    async fn replay_save(&mut self) -> Next {
        let (session, scratch) = (&mut self.session, &mut *self.scratch);
        let replayed = self.shell.save(|saves, flash| {
            // Moved out of its `Result`, the events' buffer would be on the stack twice.
            let mut events = saves.events(flash);
            let events = events.as_mut().map_err(|error| *error)?;
            let started = session.restart();
            events.try_fold(started, |so_far, event| {
                let event = event?;
                Ok(so_far.and_then(|()| session.repeat(event, scratch)))
            })
        });
        (self.has_begun, self.is_saved) = (true, replayed.is_ok());
        let stop = replayed.ok().and_then(Result::err);
        if let Some(room) = self.more_room(stop.and_then(|error| Fault::Rules(error).shortage())) {
            return Next::Grow(room);
        }
        if replayed != Ok(Ok(())) {
            let complaint = match self.session.setup.rules_hash == self.label.rules_hash {
                true => "only a part of the saved game could be played again",
                false => {
                    "its rules have changed. The game goes on from the last move that is still legal"
                }
            };
            notice(self.shell, self.label.title, &complaint).await;
        }
        log!("resumed after event {=u32}", self.session.events());
        Next::Turn
    }
}
