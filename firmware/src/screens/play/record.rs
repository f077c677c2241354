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
        let complaint = match self.shell.save(|saves, flash| saves.resume(flash, key)) {
            Ok(setup) if setup.rules_hash == self.label.rules_hash => {
                self.table.setup = setup;
                self.seat_players();
                return self.replay_save().await;
            }
            Ok(_) => "its rules have changed since you saved it, so that game cannot be resumed",
            Err(SaveError::Damaged) => "its saved game is damaged, and cannot be resumed",
            Err(_) => return Next::NewGame,
        };
        notice(self.shell, self.label.title, &complaint).await;
        Next::NewGame
    }

    /// Plays a move, and saves it before it is shown.
    pub(super) async fn commit(&mut self, action: Move) -> Result<Next, Fault> {
        let event = self.table.commit(action, self.scratch)?;
        self.append(event).await;
        self.animate_latest().await;
        Ok(Next::Turn)
    }

    pub(super) async fn roll(&mut self) -> Result<Next, Fault> {
        let event = self.table.roll()?;
        self.append(event).await;
        self.animate_roll().await;
        Ok(Next::Turn)
    }

    pub(super) fn can_undo(&self) -> bool {
        self.is_saved && self.table.last_decision().is_some()
    }

    /// Goes back to the latest move that a person had a choice about.
    pub(super) async fn undo(&mut self) -> Next {
        let Some(length) = self.table.last_decision() else { return Next::Turn };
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
            let outcome = self.shell.save(|saves, flash| saves.append(flash, event));
            if outcome.is_ok() {
                log!("saved event {=u32}", self.table.events());
            }
            self.check_saved(outcome).await;
        }
    }

    /// Plays the saved events from the start, for as far as they are legal.
    async fn replay_save(&mut self) -> Next {
        let (table, scratch) = (&mut self.table, &mut *self.scratch);
        let is_whole = self.shell.save(|saves, flash| {
            let mut events = saves.events(flash)?;
            let started = table.restart().is_ok();
            events.try_fold(started, |is_legal, event| {
                let event = event?;
                Ok(is_legal && table.repeat(event, scratch).is_ok())
            })
        });
        (self.has_begun, self.is_saved) = (true, is_whole.is_ok());
        if is_whole != Ok(true) {
            notice(self.shell, self.label.title, &"only a part of the saved game could be read")
                .await;
        }
        if is_whole == Ok(false) {
            let length = self.table.events();
            let outcome = self.shell.save(|saves, flash| saves.truncate(flash, length));
            self.check_saved(outcome).await;
        }
        log!("resumed after event {=u32}", self.table.events());
        Next::Turn
    }
}
