//! Starting a game: who plays which side, and at what level.

use pocketlud_agents::Level;
use pocketlud_engine::Seat;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::{Fault, Next, Play};
use crate::Screen;
use crate::hardware::Hardware;
use crate::saves::{Settings, Setup};
use crate::screens::cycle;
use crate::screens::menu::{Answer, Menu, Row};

const LEVEL_NAMES: [&str; Level::MAX.number() as usize] =
    ["Novice", "Easy", "Fair", "Strong", "Club", "Deep", "Best"];

#[derive(Clone, Copy)]
enum Item {
    Start,
    Side(Seat),
    Level,
    Rules,
}

impl<H: Hardware> Play<'_, H> {
    /// The old game and its save stay as they are until the new one starts.
    pub(super) async fn new_game(&mut self) -> Result<Next, Fault> {
        let players = self.stage.game.players();
        let item = |row: usize| match Seat::new(row) {
            None if row == 0 => Item::Start,
            Some(seat) if row <= players => Item::Side(seat),
            _ if row == players + 1 => Item::Level,
            _ => Item::Rules,
        };
        let mut people = self.session.setup.people;
        let mut level = usize::from(self.session.setup.level).clamp(1, LEVEL_NAMES.len()) - 1;
        let variant = self.entry.about().unwrap_or_default().variant;
        let mut menu = Menu::new(self.label.title, players + 3);
        menu.set_note(variant);
        self.stage.hint = ("B", "Back");
        if self.entry.is_slow() {
            self.stage.prompt = text!("A slow game");
        }
        loop {
            menu.fill(|row| match item(row) {
                Item::Start => Row::new("Start"),
                Item::Side(seat) => {
                    let who = if people >> seat.index() & 1 != 0 { "Person" } else { "Computer" };
                    let piece = Some(self.stage.scene.side(seat));
                    Row { piece, ..Row::setting(self.stage.scene.side_name(seat), who) }
                }
                Item::Level => {
                    Row::setting("Level", format_args!("{} {}", level + 1, LEVEL_NAMES[level]))
                }
                Item::Rules => Row::new("Rules"),
            });
            match (self.ask(&mut menu).await, item(menu.selected)) {
                (Answer::Cancelled, _) => {
                    return Ok(if self.has_begun { Next::Turn } else { Next::Leave });
                }
                (Answer::Chose, Item::Start) => break,
                (Answer::Chose, _) => {
                    self.show_rules().await;
                    menu.invalidate();
                }
                (Answer::Adjusted(_), Item::Side(seat)) => people ^= 1 << seat.index(),
                (Answer::Adjusted(step), _) => level = cycle(level, step, LEVEL_NAMES.len()),
                (Answer::Moved, _) => {}
            }
        }
        self.start(people, level as u8 + 1).await
    }

    async fn start(&mut self, people: u16, level: u8) -> Result<Next, Fault> {
        self.acknowledge("Starting...");
        let seed = SplitMix64::seed_from_u64(self.shell.hardware.entropy()).next_u64();
        let setup = Setup::new(self.label.name, self.label.rules_hash, people, level, seed);
        self.shell.set_settings(Settings { level, ..self.shell.settings() });
        let outcome = self.shell.save(|saves, flash| saves.start(flash, &setup));
        (self.session.setup, self.has_begun) = (setup, true);
        self.session.restart()?;
        self.seat_players();
        self.check_saved(outcome).await;
        Ok(Next::Turn)
    }

    /// Turns the board to face the first person.
    pub(super) fn seat_players(&mut self) {
        let (scene, camera) = (self.stage.scene, &mut self.stage.camera);
        let first = self.session.setup.people.trailing_zeros() % u16::BITS;
        camera.is_turned = scene.turned_for >> first & 1 != 0;
        camera.set_zoom(scene.zoom);
        self.last_sites.fill(None);
    }

    /// Shows a menu over the board.
    pub(super) async fn ask(&mut self, menu: &mut Menu<'_>) -> Answer {
        let stage = &self.stage;
        menu.ask(self.shell, &|canvas| stage.draw(canvas), stage.status(Screen::Menu)).await
    }
}
