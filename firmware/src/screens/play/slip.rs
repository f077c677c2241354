//! Finding the move with which a result slipped away.

use pocketlud_engine::{Seat, Turn, WIN};

use super::think::{Effort, STOP};
use super::{Fault, Play};
use crate::hardware::Hardware;
use crate::saves::Slip;

/// Beyond this utility a game is decided, and a move only changes how soon.
const DECIDED: i32 = WIN * 4 / 5;
/// A smaller loss of utility may be the search's own noise.
const NOTABLE: i32 = WIN / 10;

impl<H: Hardware> Play<'_, H> {
    /// The seat whose play is reviewed: the one that did worst, and a person if there is a choice.
    pub(super) fn reviewed_seat(&self) -> (Seat, i32) {
        let rank = |&seat: &Seat| {
            (self.utility(seat) > 0, !self.session.is_person(seat), self.utility(seat))
        };
        let seat = self.stage.game.seats().min_by_key(rank).unwrap_or(Seat::FIRST);
        (seat, self.utility(seat))
    }

    /// Searches at each of the first `length` events. It finds the move of `seat` after which the
    /// value fell furthest, among those for which it knows a better one.
    ///
    /// It gives nothing if it is stopped. A game that is over ended with `utility`.
    pub(super) async fn find_slip(
        &mut self,
        seat: Seat,
        utility: Option<i32>,
        length: u32,
    ) -> Result<Option<Option<Slip>>, Fault> {
        self.session.restart()?;
        let (mut worst, mut doubtful) = ((NOTABLE, None), None);
        let mut settle = |doubtful: Option<(i32, Slip)>, now: i32| {
            if let Some((before, slip)) = doubtful {
                let loss = before.min(DECIDED) - now.max(-DECIDED);
                worst = if loss > worst.0 { (loss, Some(slip)) } else { worst };
            }
        };
        while let Some(event) = self.next_event().filter(|_| self.session.events() < length) {
            self.set_stage();
            if let Turn::Seat(mover) = self.session.engine.turn()?
                && (mover == seat || self.stage.game.players() == 2)
            {
                let activity = text!("Looking: {}%", 100 * self.session.events() / length);
                self.shell.keep_awake();
                let Some((best, value)) = self.search(Effort::GLANCE, &activity, STOP).await?
                else {
                    return Ok(None);
                };
                if let Some(value) = value.map(|value| if mover == seat { value } else { -value }) {
                    settle(doubtful.take(), value);
                    let (events, better) =
                        (self.session.events(), self.session.event_of(best, self.scratch)?);
                    doubtful = (mover == seat && better != event)
                        .then_some((value, Slip { events, better }));
                }
            }
            self.session.repeat(event, self.scratch)?;
        }
        utility.inspect(|&utility| settle(doubtful, utility));
        Ok(Some(worst.1))
    }
}
