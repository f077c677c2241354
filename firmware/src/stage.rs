//! The picture of a game: its board, pieces and marks, with the players above and a prompt below.

mod bars;
mod camera;
mod captives;
mod changes;
mod dice;
mod faces;
mod facts;
mod ground;
mod marks;
mod piece;
mod portrait;
mod site;

use heapless::Vec;
use pocketlud_engine::{Game, Placed, Position, Seat, Viewers};

use crate::graphics::{Area, Canvas, PIXEL, Point, Text, palette};
use crate::guide::Guide;
use crate::memory::take;
use crate::scene::{Form, Scene, Tile};
use crate::session::Throws;
use crate::{Marks, Screen, Status};
pub use bars::{Hint, OTHER_MOVES, draw_hints};
pub use camera::Camera;
pub use changes::{Change, change};
pub use piece::{draw_large_sample, draw_piece, draw_sample};
pub use portrait::portrait;

const LARGEST_PIECE: i32 = 26 * PIXEL;

/// Where the cursor can stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Site(usize),
    /// The button in the footer, for moves that have no site.
    OtherMoves,
}

/// A piece on its way.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub placed: Placed,
    /// The site that it was lifted from, which shows one piece fewer.
    pub lifted: Option<usize>,
    pub centre: Point,
    pub radius: i32,
}

/// A site as it lies on the screen, in fine units.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub site: usize,
    pub centre: Point,
    pub half: Point,
    /// The radius of a piece on it.
    pub radius: i32,
    pub tile: &'a Tile,
}

impl Place<'_> {
    /// All the pixels that its piece, its marks and the cursor may touch.
    #[inline]
    pub fn area(&self) -> Area {
        Area::around(self.centre, self.half).grown(7)
    }
}

pub struct Stage<'a> {
    pub game: Game<'a>,
    pub scene: Scene<'a>,
    pub guide: Guide<'a>,
    pub camera: Camera,
    pub marks: &'a mut [Marks],
    pub cursor: Option<Stop>,
    pub flight: Option<Flight>,
    pub prompt: Text,
    /// Shown beside the prompt if there is room.
    pub hint: Hint,
    /// The label of [`Stop::OtherMoves`], if there are any.
    pub other_moves: Option<&'static str>,
    /// Bit `n` is set if a person began in seat `n`.
    pub people: u16,
    /// Whose turn it still is, while the board shows what a move would do.
    pub chooser: Option<Seat>,
    /// Without any, no dice are shown.
    pub throws: Option<Throws>,
    /// The site of a king that is in check.
    pub checked: Option<usize>,
    /// Whether so many sites are legal that their marks must be faint.
    pub is_crowded: bool,
    /// Counts up while the dice tumble.
    pub tumble: Option<u8>,
    /// It never holds what is hidden from these.
    pub viewers: Viewers,
    shown: &'a mut [u32],
    /// What sites with [`Marks::REACHED`] show instead.
    coming: &'a mut [u32],
    /// The journeys of the latest turn.
    paths: Vec<[u16; 2], { crate::session::MAX_PLIES }>,
    captives: captives::Captives,
    has_numerals: bool,
}

impl<'a> Stage<'a> {
    pub const MENU_HINT: Hint = ("X", "Menu");

    pub fn new(game: Game<'a>, scene: Scene<'a>, memory: &mut &'a mut [u32]) -> Option<Self> {
        let words = game.position_words();
        let mut stage = Self {
            game,
            scene,
            guide: Guide::default(),
            camera: Camera::default(),
            marks: take(memory, game.sites())?,
            cursor: None,
            flight: None,
            prompt: Text::default(),
            hint: Self::MENU_HINT,
            other_moves: None,
            people: 0,
            chooser: None,
            throws: None,
            checked: None,
            is_crowded: false,
            has_numerals: scene.has_numerals(),
            tumble: None,
            viewers: if game.has_secrets() { Viewers::ALL } else { Viewers::NONE },
            shown: take(memory, words)?,
            coming: take(memory, words)?,
            paths: Vec::new(),
            captives: Vec::new(),
        };
        stage.clear_marks();
        Some(stage)
    }

    pub fn show(&mut self, words: &[u32]) {
        read(&self.game, words).veil(self.viewers, self.shown);
        (self.chooser, self.checked) = (None, None);
        self.unmark(Marks::REACHED | Marks::AWAITED | Marks::LAND);
        self.count_captives();
    }

    /// Shows `before`, of which each site turns to `after` once it is [`Marks::REACHED`].
    pub fn show_between(&mut self, before: &[u32], after: &[u32]) {
        self.show(before);
        read(&self.game, after).veil(self.viewers, self.coming);
    }

    /// Marks each empty site on which `filled` has a piece as the territory of that piece's side.
    pub fn show_territory(&mut self, filled: &[u32]) {
        self.coming.copy_from_slice(filled);
        for site in 0..self.marks.len() {
            if self.position().count(site) == 0 && self.read(self.coming).count(site) > 0 {
                self.mark(site, Marks::LAND);
            }
        }
    }

    pub fn position(&self) -> Position<'_> {
        self.read(self.shown)
    }

    /// Reads the words of a position of this game.
    pub fn read<'s>(&'s self, words: &'s [u32]) -> Position<'s> {
        read(&self.game, words)
    }

    /// The position that an animation leads to.
    pub fn coming(&self) -> Position<'_> {
        self.read(self.coming)
    }

    #[inline]
    pub fn place(&self, site: usize) -> Option<Place<'a>> {
        let (centre, tile) = self.scene.site(site).filter(|_| site < self.marks.len())?;
        let (centre, half) = (self.camera.project(centre), self.camera.enlarge(tile.half));
        let radius = self.camera.scaled(i32::from(tile.radius) * PIXEL / 4).min(LARGEST_PIECE);
        Some(Place { site, centre, half, radius, tile })
    }

    /// Whether the pieces are the values of a deduction puzzle.
    pub fn is_deduction(&self) -> bool {
        cfg!(feature = "puzzles") && self.has_numerals
    }

    pub fn is_hand(&self, site: usize) -> bool {
        self.scene.site(site).is_some_and(|(_, tile)| tile.form == Form::Hand)
    }

    pub fn places(&self) -> impl Iterator<Item = Place<'a>> + Clone {
        (0..self.marks.len()).filter_map(|site| self.place(site))
    }

    /// The pixels that change when the cursor comes to `stop` or leaves it.
    pub fn area(&self, stop: Stop) -> Area {
        match stop {
            Stop::Site(site) => self.place(site).map_or(Area::BODY, |place| place.area()),
            Stop::OtherMoves => OTHER_MOVES,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.inside(Area::BODY, |canvas| self.draw_board(canvas));
        canvas.inside(Area::HEADER, |canvas| self.draw_players(canvas));
        canvas.inside(Area::FOOTER, |canvas| self.draw_footer(canvas));
    }

    pub fn draw_board(&self, canvas: &mut Canvas<'_>) {
        if self.game.has_only_facts() {
            return self.draw_facts(canvas, 0);
        }
        let clip = canvas.clip();
        let near_place = |site: usize| self.place(site).filter(|place| clip.meets(place.area()));
        // Sites are mostly numbered row by row, so few between these two lie outside a band.
        let mut sites = (0..self.marks.len()).filter(|&site| near_place(site).is_some());
        let first = sites.next().unwrap_or(self.marks.len());
        let near = (first..sites.next_back().unwrap_or(first) + 1).filter_map(near_place);
        canvas.fill(Area::BODY, palette::TABLE);
        self.draw_panels(canvas);
        self.draw_captives(canvas);
        near.clone().for_each(|place| self.draw_tile(canvas, place));
        self.draw_lines(canvas);
        self.draw_track(canvas);
        self.draw_paths(canvas);
        for place in near.clone() {
            self.draw_under(canvas, place);
            self.draw_contents(canvas, place);
        }
        // Nearly every site of a deduction puzzle is legal, and marks would hide its numerals.
        match self.is_deduction() {
            true => self.draw_clues(canvas),
            false => near.for_each(|place| self.draw_over(canvas, place)),
        }
        if let Some(Flight { placed, centre, radius, .. }) = self.flight {
            draw_piece(canvas, self.scene.look(placed), centre, radius);
        }
        self.draw_cursor(canvas);
        self.camera.draw_scroll_bars(canvas);
    }

    pub fn status(&self, screen: Screen) -> Status<'_> {
        let cursor = match self.cursor {
            Some(Stop::Site(site)) => Some(site),
            _ => None,
        };
        Status {
            cursor,
            position: self.shown,
            marks: self.marks,
            ..Status::new(screen, "", &self.prompt)
        }
    }
}

fn read<'a>(game: &'a Game<'_>, words: &'a [u32]) -> Position<'a> {
    game.position(words).expect("positions come from this game's engine")
}
