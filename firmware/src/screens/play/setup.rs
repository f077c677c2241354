//! Starting a game: who plays which side, in which variant and at what level.

use core::ops::Range;

use heapless::Vec;
use pocketlud_agents::Level;
use pocketlud_engine::{MAX_PLAYERS, Seat};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::{Aside, Fault, Next, Play};
use crate::Screen;
use crate::graphics::{Area, Font};
use crate::hardware::Hardware;
use crate::saves::{Notes, Settings, Setup};
use crate::screens::cycle;
use crate::screens::menu::{Answer, Menu, Row};

const LEVEL_NAMES: [&str; Level::MAX.number() as usize] =
    ["Novice", "Easy", "Fair", "Strong", "Club", "Deep", "Best"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Start,
    Side(Seat),
    Variant,
    Puzzles,
    Demonstration,
    Level,
    Rules,
}

pub fn level_row(level: u8) -> Row {
    let name = LEVEL_NAMES[usize::from(level).clamp(1, LEVEL_NAMES.len()) - 1];
    Row::setting("Level", format_args!("{level} {name}"))
}

pub fn level_after(level: u8, step: isize) -> u8 {
    cycle(usize::from(level).saturating_sub(1), step, LEVEL_NAMES.len()) as u8 + 1
}

impl<H: Hardware> Play<'_, H> {
    /// The old game and its save stay as they are until the new one starts.
    pub(super) async fn new_game(&mut self) -> Result<Next, Fault> {
        let (items, progress) = (self.setup_items(), self.shell.progress(self.entry.key()));
        let mut people = self.session.setup.people;
        let offered = Level::new(progress.suggested).or(Level::new(self.session.setup.level));
        let mut level = offered.map_or(1, Level::number);
        let (_, is_slow, card) = self.entry.listing()?;
        let mut menu = Menu::new(self.label.title, items.len());
        match items.iter().position(|&item| item == Item::Variant) {
            Some(row) if core::mem::take(&mut self.is_switching) => menu.selected = row,
            Some(_) => {}
            None => menu.set_note(
                self.entry.about().unwrap_or_default().variant.lines().next().unwrap_or_default(),
            ),
        }
        loop {
            let prompt = match (items[menu.selected], progress.results[usize::from(level) - 1]) {
                (Item::Level, [won, drawn, lost]) => text!("Won {won}, drawn {drawn}, lost {lost}"),
                _ if progress.suggested > 0 => text!("Suggested: level {}", progress.suggested),
                _ => text!("{}", if is_slow { "A slow game" } else { "" }),
            };
            self.stage.hint = ("B", "Back");
            if core::mem::replace(&mut self.stage.prompt, prompt) != self.stage.prompt {
                self.paint(Area::FOOTER);
            }
            menu.fill(|row| match items[row] {
                Item::Start => Row::new("Start"),
                Item::Side(seat) => {
                    let who = if people >> seat.index() & 1 != 0 { "Person" } else { "Computer" };
                    let piece = Some(self.stage.scene.side(seat));
                    Row { piece, ..Row::setting(self.stage.scene.side_name(seat), who) }
                }
                Item::Variant if card.variant.is_empty() => Row::setting("Variant", "Usual"),
                Item::Variant => Row::setting("Variant", Font::BODY.start_of(card.variant, 108)),
                Item::Puzzles => Row::new("Puzzles"),
                Item::Demonstration => Row::new("Demonstration"),
                Item::Level => level_row(level),
                Item::Rules => Row::new("Rules"),
            });
            match (self.ask(&mut menu).await, items[menu.selected]) {
                (Answer::Cancelled, _) => {
                    return Ok(if self.has_begun { Next::Turn } else { Next::Leave });
                }
                (Answer::Chose, Item::Start) => break,
                (Answer::Chose, Item::Puzzles) => return Ok(Next::Aside(Aside::Puzzles)),
                (Answer::Chose, Item::Demonstration) => {
                    return Ok(Next::Aside(Aside::Demonstration));
                }
                (Answer::Chose, _) => {
                    self.show_help().await?;
                    self.set_stage();
                    menu.invalidate();
                }
                (Answer::Adjusted(_), Item::Side(seat)) => people ^= 1 << seat.index(),
                (Answer::Adjusted(step), Item::Variant) => {
                    let (variants, own) = (self.variants(), self.entry.index());
                    self.acknowledge("Opening...");
                    return Ok(Next::Switch(
                        variants.start + cycle(own - variants.start, step, variants.len()),
                    ));
                }
                (Answer::Adjusted(step), _) => level = level_after(level, step),
                (Answer::Moved, _) => {}
            }
        }
        let key = self.entry.key();
        if let Ok(Some(game)) = self.shell.save(|saves, _| Ok(saves.displaced_by(key))) {
            let title = self.title_of(game);
            if !self.confirm_that("No room for another save", title, "Drop that save").await {
                return Ok(Next::NewGame);
            }
            let _start_reports_faults = self.shell.save(|saves, flash| saves.remove(flash, game));
        }
        self.start(people, level).await
    }

    fn setup_items(&self) -> Vec<Item, { MAX_PLAYERS + 6 }> {
        let extras = [
            (self.variants().len() > 1 && self.can_step_aside()).then_some(Item::Variant),
            self.has_puzzles().then_some(Item::Puzzles),
            self.can_step_aside().then_some(Item::Demonstration),
        ];
        let sides = self.stage.game.seats().map(Item::Side);
        let extras = extras.into_iter().flatten();
        [Item::Start]
            .into_iter()
            .chain(sides)
            .chain(extras)
            .chain([Item::Level, Item::Rules])
            .collect()
    }

    /// The indices of this game and its variants. They share a title, and so stand together.
    fn variants(&self) -> Range<usize> {
        let parent = |index: usize| {
            let entry = self.pack.get(index)?;
            Some(entry.listing().ok()?.2.parent.unwrap_or(entry.key()))
        };
        let own = self.entry.index();
        let is_kin = |&index: &usize| parent(index) == parent(own);
        own - (0..own).rev().take_while(is_kin).count()
            ..own + (own..self.pack.len()).take_while(is_kin).count()
    }

    async fn start(&mut self, people: u16, level: u8) -> Result<Next, Fault> {
        self.acknowledge("Starting...");
        let seed = SplitMix64::seed_from_u64(self.shell.hardware.entropy()).next_u64();
        let setup = Setup::new(self.label.name, self.label.rules_hash, people, level, seed);
        self.shell.set_settings(Settings { level, ..self.shell.settings() });
        let outcome = self.shell.save(|saves, flash| saves.start(flash, &setup));
        (self.session.setup, self.has_begun, self.notes) = (setup, true, Notes::default());
        self.session.restart()?;
        self.seat_players();
        self.check_saved(outcome).await;
        Ok(Next::Turn)
    }

    /// Turns the board to face the first person.
    pub(super) fn seat_players(&mut self) {
        let (scene, camera) = (self.stage.scene, &mut self.stage.camera);
        let first = self.session.setup.people.trailing_zeros() % u16::BITS;
        camera.is_turned = (scene.turned_for >> first & 1 != 0) != self.notes.is_turned;
        camera.set_zoom(scene.zoom);
        self.last_sites.fill(None);
    }

    /// Shows a menu over the board.
    pub(super) async fn ask(&mut self, menu: &mut Menu<'_>) -> Answer {
        let stage = &self.stage;
        menu.ask(self.shell, &|canvas| stage.draw(canvas), stage.status(Screen::Menu)).await
    }
}
