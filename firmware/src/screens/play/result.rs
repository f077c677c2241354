//! The end of a game: who won, and why.

use core::fmt::Write;

use pocketlud_engine::{Ending, Seat, WIN};

use super::{Fault, Next, Play};
use crate::Screen;
use crate::graphics::{Area, Point, Text};
use crate::hardware::{Button, Hardware};
use crate::screens::menu::{Answer, Menu, Row};
use crate::screens::notice;
use crate::shell::{Input, sound};

impl<H: Hardware> Play<'_, H> {
    pub(super) async fn show_result(&mut self) -> Result<Next, Fault> {
        let (verdict, reason) = (self.verdict(), self.reason());
        log!("the game is over: {=str}", &*verdict);
        self.count_result().await;
        let last_site = self.session.trail.latest().and_then(|ply| ply.action.to());
        let last_place = last_site.and_then(|site| self.stage.place(site));
        let items =
            [("Play again", Next::NewGame), ("Library", Next::Leave), ("Review", Next::Review)];
        let mut menu = Menu::new(&verdict, items.len() - usize::from(!self.can_review()));
        menu.set_note(&reason);
        menu.avoid(last_place.map_or(Point::zero(), |place| place.centre));
        (self.stage.prompt, self.stage.hint) = (reason.clone(), ("B", "Board"));
        loop {
            menu.fill(|row| Row::new(items[row].0));
            match self.ask(&mut menu).await {
                Answer::Chose => return Ok(items[menu.selected].1),
                Answer::Cancelled => return Ok(self.show_final_board(&reason).await),
                _ => {}
            }
        }
    }

    /// Only one person's games against the computer count, and only as they first ended.
    async fn count_result(&mut self) {
        let (setup, level) = (&self.session.setup, self.lowest_level());
        let person = self.stage.game.seats().find(|&seat| self.session.is_person(seat));
        let Some(seat) = person.filter(|_| setup.people.count_ones() == 1) else { return };
        let (number, utility, key) = (setup.dice_seed as u32, self.utility(seat), self.entry.key());
        let before = self.shell.progress(key);
        let saved =
            self.shell.change_progress(key, &|progress| progress.count(number, level, utility));
        match saved {
            Err(error) if self.is_saved => {
                notice(self.shell, "The result is not saved", &error).await
            }
            _ if before == self.shell.progress(key) => {}
            _ => self.shell.sound(if utility < 0 { sound::DEFEAT } else { sound::VICTORY }),
        }
    }

    /// 0 while the game goes on.
    pub(super) fn utility(&self, seat: Seat) -> i32 {
        match self.notes.resigned {
            Some(resigned) if usize::from(resigned) == seat.number() => -WIN,
            Some(_) => WIN,
            None => self.session.engine.position().utility(seat).unwrap_or(0),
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

    pub(super) fn verdict(&self) -> Text {
        let (game, utility) = (self.stage.game, |seat: Seat| self.utility(seat));
        let best = game.seats().map(utility).max().unwrap_or(0);
        let winners = || game.seats().filter(|&seat| utility(seat) == best);
        let is_alone = self.session.setup.people.count_ones() == 1;
        let winner = winners().next().unwrap_or(Seat::FIRST);
        let name = self.stage.scene.side_name(winner);
        match winners().count() {
            all if all == game.players() && best < 0 => {
                text!("{}", if is_alone { "You lose" } else { "Nobody wins" })
            }
            all if all == game.players() && best == 0 => text!("A draw"),
            all @ 2.. if all == game.players() && game.is_logic() && best < WIN => text!("A draw"),
            _ if is_alone && winners().any(|seat| self.session.is_person(seat)) => {
                text!("You win!")
            }
            1 if is_alone && game.players() == 2 => text!("The computer wins"),
            1 if name.ends_with('s') => text!("{name} win"),
            1 => text!("{name} wins"),
            count => text!("{name} and {} more win", count - 1),
        }
    }

    /// An end rule is known only by what it is about, so the board has the last word.
    pub(super) fn reason(&self) -> Text {
        let (game, position) = (self.stage.game, self.session.engine.position());
        if let Some(seat) = self.notes.resigned.and_then(|number| Seat::new(number.into())) {
            return text!("{} resigned", self.stage.player_name(seat));
        }
        let Some(ending) = position.ending() else { return Text::default() };
        let scores =
            || game.seats().map(|seat| position.match_score(seat).unwrap_or(position.score(seat)));
        let is_bare = |sign: i32| {
            let mut seats = game.seats().filter(|&seat| self.utility(seat).signum() == sign);
            seats.any(|seat| position.owned(seat).next().is_none())
        };
        let has_track = self.stage.scene.tracks_of(Seat::FIRST).next().is_some();
        match (ending, scores().max().zip(scores().min())) {
            _ if game.is_logic() => {
                let mut goals = text!("Goals:");
                let _too_long = scores().try_for_each(|goal| write!(goals, " {goal}"));
                goals
            }
            (Ending::Score, Some((most, least))) if game.players() == 2 => {
                text!("The count is {most} to {least}")
            }
            _ if self.stage.is_deduction() && self.utility(Seat::FIRST) > 0 => {
                text!("The puzzle is solved")
            }
            (Ending::Material, _) if is_bare(1) && has_track => text!("All pieces are borne off"),
            (Ending::Material, _) if is_bare(1) => text!("The winner has no piece left"),
            (Ending::Material, _) if is_bare(-1) => text!("The last piece is captured"),
            _ => Text::of(reason(ending)),
        }
    }
}

fn reason(ending: Ending) -> &'static str {
    match ending {
        Ending::Line => "A line is complete",
        Ending::Connection => "The sides are joined",
        Ending::Checkmate => "Checkmate",
        Ending::Blocked => "No move is left",
        Ending::Material => "The number of pieces decides",
        Ending::Reach => "The goal is reached",
        Ending::Score => "The scores decide",
        Ending::Full => "The board is full",
        Ending::Repetition => "The position came back",
        Ending::MoveLimit => "The limit on moves is reached",
        Ending::AllPassed => "Everybody passed",
        Ending::Agreement => "The players agreed",
        _ => "The rules end the game",
    }
}
