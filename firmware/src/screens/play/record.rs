//! Keeping the game and its save in step: moves, rolls, resuming and undoing.

use pocketlud_engine::{Error, Move};

use super::reasons::is_taken;
use super::{Fault, Next, Play};
use crate::hardware::Hardware;
use crate::pack::GameKey;
use crate::saves::{Event, Notes, SaveError};
use crate::screens::notice;
use crate::shell::sound;

impl<'a, H: Hardware> Play<'a, H> {
    /// Goes back to where the saved game stood, or else offers a new one.
    pub(super) async fn resume(&mut self) -> Next {
        let key = self.entry.key();
        match self.shell.save(|saves, flash| saves.resume(flash, key)) {
            Ok(setup) => {
                self.session.setup = setup;
                self.notes = self.shell.save(|saves, _| Ok(saves.notes())).unwrap_or_default();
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
        while self.session.engine.outcomes().is_some() {
            self.roll().await?;
        }
        self.animate_latest().await;
        let tune = match self.checked_king() {
            Some(_) => sound::CHECK,
            None if self.has_captured() => sound::CAPTURE,
            None => sound::MOVE,
        };
        self.shell.sound(tune);
        Ok(Next::Turn)
    }

    fn has_captured(&self) -> bool {
        let (stage, now) = (&self.stage, self.session.engine.position());
        self.session.trail.steps(now.words()).last().is_some_and(|(ply, before, _)| {
            let before = stage.read(before);
            before.occupied().any(|site| is_taken(stage, ply.action, [before, now], site))
        })
    }

    pub(super) async fn roll(&mut self) -> Result<Next, Fault> {
        let (is_draw, event) = (self.session.engine.outcomes().is_some(), self.session.roll()?);
        self.append(event).await;
        if !is_draw {
            self.animate_roll().await;
        }
        Ok(Next::Turn)
    }

    pub(super) fn can_undo(&self) -> bool {
        self.notes.resigned.is_some() || self.is_saved && self.session.last_decision().is_some()
    }

    /// Goes back to the latest move that a person had a choice about, or takes a resignation back.
    pub(super) async fn undo(&mut self) -> Next {
        let length = self.notes.resigned.map(|_| self.session.events());
        match length.or(self.session.last_decision()) {
            Some(length) => self.go_back(length).await,
            None => Next::Turn,
        }
    }

    /// Keeps only so many events.
    pub(super) async fn go_back(&mut self, length: u32) -> Next {
        self.acknowledge("Taking back...");
        self.set_notes(self.notes.lasting()).await;
        if !self.is_saved {
            return Next::Turn;
        }
        if let Err(error) = self.shell.save(|saves, flash| saves.truncate(flash, length)) {
            notice(self.shell, "Cannot undo", &error).await;
        }
        self.replay_save().await
    }

    pub(super) async fn set_notes(&mut self, notes: Notes) {
        self.notes = notes;
        if self.is_saved {
            let outcome = self.shell.save(|saves, flash| saves.set_notes(flash, notes));
            self.check_saved(outcome).await;
        }
    }

    /// The title of a game that has a save.
    pub(super) fn title_of(&self, game: GameKey) -> &'a str {
        let label = self.pack.find(game).and_then(|entry| entry.label().ok());
        label.map_or("a game of an earlier pack", |label| label.title)
    }

    /// Takes note of whether a write to the save worked. Play goes on either way.
    pub(super) async fn check_saved(&mut self, outcome: Result<(), SaveError>) {
        self.is_saved = outcome.is_ok();
        if let Err(error) = outcome {
            let message = format_args!("{error}. You can play on, but not undo");
            notice(self.shell, "Not saved", &message).await;
        }
        if let Ok(Some(game)) = self.shell.save(|saves, _| Ok(saves.take_dropped())) {
            let title = self.title_of(game);
            let message = format_args!("there was no room, so the save of {title} was dropped");
            notice(self.shell, "A save was dropped", &message).await;
        }
    }

    async fn append(&mut self, event: Event) {
        self.notes = self.notes.lasting();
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

    /// Plays the first saved events from the start, up to `length`, for as far as they are legal.
    #[inline(never)]
    pub(super) fn replay(&mut self, length: u32) -> Result<Result<(), Error>, SaveError> {
        let (session, scratch) = (&mut self.session, &mut *self.scratch);
        self.shell.save(|saves, flash| {
            // Moved out of its `Result`, the events' buffer would be on the stack twice.
            let mut events = saves.events(flash);
            let events = events.as_mut().map_err(|error| *error)?;
            let started = session.restart();
            events.take(length as usize).try_fold(started, |so_far, event| {
                let event = event?;
                Ok(so_far.and_then(|()| session.repeat(event, scratch)))
            })
        })
    }

    /// The saved event that comes next, if the game stands before its end.
    #[inline(never)]
    pub(super) fn next_event(&mut self) -> Option<Event> {
        let index = self.session.events() as usize;
        let event = self.shell.save(|saves, flash| {
            saves.events(flash).as_mut().map_err(|error| *error)?.nth(index).transpose()
        });
        event.ok().flatten()
    }

    /// Plays the whole save again.
    pub(super) async fn replay_save(&mut self) -> Next {
        let replayed = self.replay(u32::MAX);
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
