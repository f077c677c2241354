//! Borrowing the board for something else, and coming back to the game through its save.

use super::{Next, Play};
use crate::hardware::Hardware;
use crate::screens::notice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    Demonstration,
    Puzzles,
}

impl<H: Hardware> Play<'_, H> {
    pub(super) fn can_step_aside(&self) -> bool {
        self.is_saved || !self.has_begun
    }

    pub(super) async fn step_aside(&mut self, aside: Aside) -> Next {
        let own = (self.session.setup.people, self.session.setup.dice_seed, self.notes);
        (self.is_saved, self.notes) = Default::default();
        let outcome = match aside {
            Aside::Demonstration => self.demonstrate().await,
            Aside::Puzzles => self.pose_puzzles().await,
        };
        (self.session.setup.people, self.session.setup.dice_seed, self.notes) = own;
        self.moves_to_win = None;
        if let Err(fault) = outcome.and(self.session.restart().map_err(Into::into)) {
            notice(self.shell, "This cannot go on", &fault).await;
        }
        self.seat_players();
        if !self.has_begun {
            return Next::NewGame;
        }
        self.acknowledge("Back to the game...");
        match self.replay_save().await {
            Next::Turn if aside == Aside::Demonstration => Next::NewGame,
            next => next,
        }
    }
}
