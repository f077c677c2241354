//! Choosing a game.

mod finder;
mod likeness;
mod more;
mod shelf;
mod view;

use super::{cycle, draw_activity};
use crate::graphics::{Area, Point, Text};
use crate::hardware::{Button, Hardware};
use crate::pack::{Entry, Pack};
use crate::shell::{Input, Shell};
use likeness::Alike;
use shelf::{SHELVES, Shelf, Stock, Ticket};
use view::{ROW_HEIGHT, ROWS, View};

/// Letters that come within this time of each other make one word.
const TYPING_MS: u64 = 1_200;

/// The shelves of a pack. It keeps its place while a game is played.
pub struct Library<'a> {
    pack: Pack<'a>,
    shelf: usize,
    /// The selected game, by its index in the pack.
    game: Option<usize>,
    /// The place on the shelf of the top row.
    first: usize,
    alike: Alike,
}

/// How the player leaves a shelf.
enum Way<'a> {
    Open(Entry<'a>),
    /// To the next shelf that has games, by this step.
    Turn(isize),
    /// To the game with this index in the pack, on this shelf.
    Jump(Shelf, usize),
    Type(char),
    More,
}

impl<'a> Library<'a> {
    pub fn new(pack: Pack<'a>) -> Self {
        Self { pack, shelf: 0, game: None, first: 0, alike: Alike::new() }
    }

    /// Runs until a game is chosen. The pack must have one.
    pub async fn browse(
        &mut self,
        shell: &mut Shell<impl Hardware>,
        memory: &mut [u32],
    ) -> Entry<'a> {
        let mut stock = Stock::read(self.pack, shell, memory);
        let (mut step, mut typed, mut typed_at) = (1, Text::default(), 0);
        loop {
            while stock.on(SHELVES[self.shelf], &self.alike).is_empty()
                && SHELVES[self.shelf] != Shelf::All
            {
                self.shelf = cycle(self.shelf, step, SHELVES.len());
            }
            let mut way =
                self.browse_shelf(shell, stock.on(SHELVES[self.shelf], &self.alike)).await;
            if let Way::More = way {
                way = self.offer_more(shell, &mut stock).await;
            }
            match way {
                Way::Open(entry) => {
                    shell.paint(Area::FOOTER, &|canvas| draw_activity(canvas, "Opening..."));
                    return entry;
                }
                Way::Turn(turn) => {
                    step = turn;
                    (self.shelf, self.game, self.first) =
                        (cycle(self.shelf, step, SHELVES.len()), None, 0);
                }
                Way::Jump(shelf, game) => (self.shelf, self.game) = (shelf.place(), Some(game)),
                Way::Type(letter) => {
                    let now = shell.hardware.now_ms();
                    let start = if now - core::mem::replace(&mut typed_at, now) < TYPING_MS {
                        &*typed
                    } else {
                        ""
                    };
                    typed = text!("{start}{letter}");
                    if let Some(game) =
                        finder::spelt(self.pack, stock.on(Shelf::All, &self.alike), &typed)
                    {
                        (self.shelf, self.game) = (Shelf::All.place(), Some(game));
                    }
                }
                Way::More => {}
            }
        }
    }

    async fn browse_shelf(
        &mut self,
        shell: &mut Shell<impl Hardware>,
        games: &[Ticket],
    ) -> Way<'a> {
        let mut selected = games.iter().position(|it| Some(it.index()) == self.game).unwrap_or(0);
        let mut painted = None;
        loop {
            self.first = self.first.clamp((selected + 1).saturating_sub(ROWS), selected);
            self.game = games.get(selected).map(|ticket| ticket.index());
            self.view(shell, games).paint(shell, painted.replace((self.first, selected)));

            let row_at = |pixel: Point| {
                let row = self.first + ((pixel.y - Area::BODY.top) / ROW_HEIGHT).max(0) as usize;
                Some(row).filter(|&row| Area::BODY.contains(pixel) && row < games.len())
            };
            let mut chosen = None;
            match shell.input().await {
                Input::Press(Button::Left) => return Way::Turn(-1),
                Input::Press(Button::Right) => return Way::Turn(1),
                Input::Click(pixel) if Area::HEADER.contains(pixel) => {
                    return Way::Turn(if pixel.x < Area::HEADER.centre().x / 2 { -1 } else { 1 });
                }
                Input::Letter(letter) => return Way::Type(letter),
                Input::Press(Button::Up) => selected = cycle(selected, -1, games.len()),
                Input::Press(Button::Down) => selected = cycle(selected, 1, games.len()),
                Input::Press(Button::Y) => selected = shelf::next_letter(games, selected),
                Input::Press(Button::B) => selected = shelf::previous_letter(games, selected),
                Input::Hover(pixel) => selected = row_at(pixel).unwrap_or(selected),
                Input::Press(Button::A) => chosen = Some(selected),
                Input::Click(pixel) if Area::BODY.contains(pixel) => chosen = row_at(pixel),
                Input::Press(Button::X) | Input::Click(_) => return Way::More,
            }
            if let Some(entry) = chosen.and_then(|row| self.pack.get(games.get(row)?.index())) {
                self.game = Some(entry.index());
                return Way::Open(entry);
            }
        }
    }

    fn view(&self, shell: &Shell<impl Hardware>, games: &[Ticket]) -> View<'a> {
        let selected = games.iter().position(|it| Some(it.index()) == self.game).unwrap_or(0);
        let row = |ticket: &Ticket| {
            let entry = self.pack.get(ticket.index())?;
            Some(view::Row::of(entry, shell.has_save(entry.key()), ticket.is_on(Shelf::Favourites)))
        };
        let rows = games.iter().skip(self.first).filter_map(row).take(ROWS).collect();
        View {
            shelf: SHELVES[self.shelf].name(),
            rows,
            first: self.first,
            selected,
            len: games.len(),
        }
    }
}
