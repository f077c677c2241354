//! The end of a game: who won, and why.

use pocketlud_engine::{Ending, Seat};

use super::{Next, Play};
use crate::Screen;
use crate::graphics::{Area, Point, Text};
use crate::hardware::{Button, Hardware};
use crate::screens::menu::{Answer, Menu, Row};
use crate::shell::Input;

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn show_result(&mut self) -> Next {
        let verdict = self.verdict();
        let reason = self.session.engine.position().ending().map_or("", reason);
        log!("the game is over: {=str}", &*verdict);
        let last_site = self.session.trail.latest().and_then(|ply| ply.action.to());
        let last_place = last_site.and_then(|site| self.stage.place(site));
        let items = [("Play again", Next::NewGame), ("Library", Next::Leave)];
        let mut menu = Menu::new(&verdict, items.len());
        menu.set_note(reason);
        menu.avoid(last_place.map_or(Point::zero(), |place| place.centre));
        (self.stage.prompt, self.stage.hint) = (Text::of(reason), ("B", "Board"));
        loop {
            menu.fill(|row| Row::new(items[row].0));
            match self.ask(&mut menu).await {
                Answer::Chose => return items[menu.selected].1,
                Answer::Cancelled => return self.show_final_board(reason).await,
                _ => {}
            }
        }
    }

    async fn show_final_board(&mut self, reason: &str) -> Next {
        loop {
            self.set_stage();
            self.stage.prompt = Text::of(reason);
            self.paint(Area::SCREEN);
            self.announce(Screen::Board);
            loop {
                match self.shell.input().await {
                    Input::Press(Button::A) | Input::Click(_) => return Next::Turn,
                    Input::Press(Button::X) => return Next::Pause,
                    Input::Press(Button::B) => break self.replay_turn().await,
                    _ => {}
                }
            }
        }
    }

    fn verdict(&self) -> Text {
        let (position, game) = (self.session.engine.position(), self.stage.game);
        let utility = |seat: Seat| position.utility(seat).unwrap_or(0);
        let best = game.seats().map(utility).max().unwrap_or(0);
        let winners = || game.seats().filter(|&seat| utility(seat) == best);
        let is_alone = self.session.setup.people.count_ones() == 1;
        let winner = winners().next().unwrap_or(Seat::FIRST);
        let name = self.stage.scene.side_name(winner);
        match winners().count() {
            _ if best < 0 => text!("{}", if is_alone { "You lose" } else { "Nobody wins" }),
            all if all == game.players() && best == 0 => text!("A draw"),
            _ if is_alone && winners().any(|seat| self.session.is_person(seat)) => {
                text!("You win!")
            }
            1 if is_alone && game.players() == 2 => text!("The computer wins"),
            1 if name.ends_with('s') => text!("{name} win"),
            1 => text!("{name} wins"),
            count => text!("{name} and {} more win", count - 1),
        }
    }
}

fn reason(ending: Ending) -> &'static str {
    match ending {
        Ending::Line => "A line is complete",
        Ending::Connection => "The sides are joined",
        Ending::Checkmate => "Checkmate",
        Ending::Blocked => "No move is left",
        Ending::Material => "Too few pieces are left",
        Ending::Reach => "The goal is reached",
        Ending::Score => "The scores decide",
        Ending::Full => "The board is full",
        Ending::Repetition => "The position came back",
        Ending::MoveLimit => "Too long without progress",
        Ending::AllPassed => "Everybody passed",
        Ending::Agreement => "The players agreed",
        _ => "The rules end the game",
    }
}
