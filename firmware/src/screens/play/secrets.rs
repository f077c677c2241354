//! Whose view the screen shows, in a game with secrets.

use pocketlud_engine::{Seat, Viewers};

use super::Play;
use crate::Screen;
use crate::graphics::{Area, Font, Point, palette};
use crate::hardware::{Button, Hardware};
use crate::shell::Input;
use crate::stage::{draw_hints, draw_large_sample};
use crate::status::Status;

impl<H: Hardware> Play<'_, H> {
    /// Shows a lone person's view, or of several that of the one who holds the device. Once the
    /// game is over, it shows everything.
    pub(super) fn choose_viewers(&mut self) {
        let mut people = self.stage.game.seats().filter(|&seat| self.session.is_person(seat));
        self.stage.viewers = match (people.next(), people.next()) {
            _ if !self.stage.game.has_secrets() || self.has_begun && self.is_over() => {
                Viewers::NONE
            }
            (None, _) => Viewers::only(Seat::FIRST),
            (Some(person), None) => Viewers::only(person),
            _ => self.holder.map_or(Viewers::ALL, Viewers::only),
        };
    }

    /// Has the device passed to the person in `seat`, unless they hold it. Says whether they now do.
    pub(super) async fn hand_to(&mut self, seat: Seat) -> bool {
        if [Viewers::NONE, Viewers::only(seat)].contains(&self.stage.viewers) {
            return true;
        }
        // Whoever has just moved is to see how that turned out.
        if self.holder.is_some() {
            self.stage.prompt = text!("Your turn is over");
            self.stage.hint = ("A", "Pass on");
            self.paint(Area::SCREEN);
            self.announce(Screen::Page);
            if !self.is_confirmed().await {
                return false;
            }
        }
        let (look, name) = (self.stage.scene.side(seat), self.stage.scene.side_name(seat));
        let (middle, line) = (Area::SCREEN.centre(), text!("Only {name} may look"));
        self.shell.paint(Area::SCREEN, &|canvas| {
            canvas.fill(Area::SCREEN, palette::PANEL);
            canvas.centred("Pass it on", middle - Point::new(0, 50), Font::BOLD, palette::FOCUS);
            draw_large_sample(canvas, look, middle - Point::new(0, 15));
            canvas.centred(&line, middle + Point::new(0, 20), Font::BODY, palette::PAPER);
            draw_hints(canvas, &[("A", "Ready"), ("X", "Menu")]);
        });
        self.shell.hardware.observe(&Status::new(Screen::Page, "Pass it on", &line));
        self.holder = self.is_confirmed().await.then_some(seat);
        self.choose_viewers();
        self.set_stage();
        self.holder.is_some()
    }

    /// Waits for A, or else for the menu's button.
    async fn is_confirmed(&mut self) -> bool {
        loop {
            match self.shell.input().await {
                Input::Press(Button::A) | Input::Click(_) => return true,
                Input::Press(Button::X) => return false,
                _ => {}
            }
        }
    }
}
