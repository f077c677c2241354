//! Between two games of a match: who has won, and how the match stands.

use pocketlud_engine::{Move, MoveKind, Position, Seat};

use super::{Fault, Next, Play};
use crate::graphics::Text;
use crate::hardware::Hardware;
use crate::screens::menu::{Answer, Menu, Row};

impl<H: Hardware> Play<'_, H> {
    /// The moves must be listed.
    pub(super) fn is_between_games(&self) -> bool {
        let first = self.session.engine.moves().first().filter(|_| self.stage.game.is_match());
        first.is_some_and(|&action| self.stage.game.kind(action) == MoveKind::NextGame)
    }

    /// Waits for a person, even where the move is the computer's.
    pub(super) async fn interlude(&mut self) -> Result<Next, Fault> {
        let go_on = self.session.engine.moves()[0];
        let (title, standing) = self.standing(go_on)?;
        let mut menu = Menu::new(&title, 1);
        menu.set_note(&standing);
        menu.avoid(Default::default());
        menu.fill(|_| Row::new("Go on"));
        self.stage.hint = ("B", "Menu");
        Ok(if self.ask(&mut menu).await == Answer::Chose { Next::Play(go_on) } else { Next::Pause })
    }

    #[inline(never)]
    fn standing(&mut self, go_on: Move) -> Result<(Text, Text), Fault> {
        let Self { session, stage, .. } = self;
        Ok(session.aside(|engine, before| {
            let (game, before) = (stage.game, stage.read(before));
            engine.explore(go_on)?;
            // The next game may start with draws, and the scores show only after them.
            while engine.outcomes().is_some() {
                engine.draw(0)?;
            }
            let score = |position: Position<'_>, seat| position.match_score(seat).unwrap_or(0);
            let now = |seat| score(engine.position(), seat);
            let gain = |seat| now(seat).wrapping_sub(score(before, seat));
            let best = |a: Seat, b: Seat| if gain(b) > gain(a) { b } else { a };
            let winner = game.seats().fold(Seat::FIRST, best);
            let rivals = game.seats().filter(|&seat| gain(seat) != gain(winner));
            Ok(match rivals.map(now).max() {
                Some(rival) => (
                    text!("Game to {}", stage.scene.side_name(winner)),
                    text!("The match stands {} to {rival}", now(winner)),
                ),
                None => (text!("The game is over"), text!("Each side gets {}", gain(winner))),
            })
        })?)
    }
}
