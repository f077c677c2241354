//! A loaded game, with its actions and its planes.

use std::cell::RefCell;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::RgbColor;
use pocketlud_arena::{EngineMemory, GrowingEngine};
use pocketlud_catalog::Entry;
use pocketlud_compiler::Equipment;
use pocketlud_engine::{Game, Piece, Position, Room};
use pocketlud_firmware::scene::WINDOW;

use super::Error;
use super::actions::{Actions, Families};
use super::planes::{Planes, piece_name};
use super::survey::Survey;

self_cell::self_cell!(
    /// Opening an image takes longer than many steps, so it is done once.
    struct Opened {
        owner: Entry,
        #[covariant]
        dependent: Game,
    }
);

pub struct Rules {
    opened: Opened,
    pub actions: Actions,
    pub planes: Planes,
    pub max_plies: usize,
    pub is_zero_sum: bool,
}

/// An engine for any states of one game. Each is resumed before it is used.
pub struct Bench<'a> {
    pub rules: &'a Rules,
    pub engine: GrowingEngine<'a>,
    pub(super) taken: &'a mut Vec<bool>,
}

thread_local! {
    static SCRATCH: RefCell<(EngineMemory, Vec<bool>)> = RefCell::default();
}

impl Rules {
    /// The rows, columns and colours of a [`picture`](Self::picture).
    pub const PICTURE: [usize; 3] = [WINDOW.size.height as usize, WINDOW.size.width as usize, 3];

    pub fn new(entry: Entry, max_plies: Option<usize>) -> Result<Self, Error> {
        let opened = Opened::new(entry, |entry| entry.compiled.game());
        let (game, mut memory) = (*opened.borrow_dependent(), EngineMemory::default());
        let (survey, mut engine) = (Survey::take(game), GrowingEngine::new(game, &mut memory)?);
        let equipment = opened.borrow_owner().compiled.equipment();
        Ok(Self {
            actions: match &equipment.vocabulary {
                Some(vocabulary) => Actions::Ground(vocabulary.moves.len()),
                None => Actions::Surveyed(Families::new(&game, &survey.listings)),
            },
            planes: Planes::new(&mut engine, equipment),
            max_plies: max_plies.unwrap_or(pocketlud_arena::max_plies(&game)),
            is_zero_sum: game.players() == 2 && !survey.has_other_sums,
            opened,
        })
    }

    pub fn entry(&self) -> &Entry {
        self.opened.borrow_owner()
    }

    #[inline]
    pub fn game(&self) -> &Game<'_> {
        self.opened.borrow_dependent()
    }

    pub fn equipment(&self) -> &Equipment {
        self.entry().compiled.equipment()
    }

    /// All that could be true in a GDL game.
    pub fn facts(&self) -> &[String] {
        self.equipment().vocabulary.as_ref().map_or(&[], |vocabulary| &vocabulary.facts)
    }

    /// The numbers of those that are.
    pub fn true_facts<'a>(&'a self, position: Position<'a>) -> impl Iterator<Item = usize> {
        self.equipment().vocabulary.iter().flat_map(move |it| it.true_facts(position))
    }

    pub fn piece_name(&self, piece: Piece) -> Option<String> {
        piece_name(self.game(), self.equipment(), piece)
    }

    /// Lends an engine with `room`, in this thread's memory.
    #[inline]
    pub fn on_bench<T>(
        &self,
        room: Room,
        work: impl FnOnce(&mut Bench<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        SCRATCH.with_borrow_mut(|(memory, taken)| {
            let engine = GrowingEngine::vacant(*self.game(), room, memory)?;
            work(&mut Bench { rules: self, engine, taken })
        })
    }

    /// The handheld's drawing of the position that has these `words`.
    pub fn picture(game: &Game<'_>, words: &[u32]) -> Option<Vec<u8>> {
        let mut pixels = vec![Rgb565::BLACK; Self::PICTURE[0] * Self::PICTURE[1]];
        let memory = &mut vec![0; game.sites() + 2 * words.len()];
        pocketlud_firmware::portrait(*game, words, memory, &mut pixels)?;
        let colours = pixels.into_iter().map(Rgb888::from);
        Some(colours.flat_map(|colour| [colour.r(), colour.g(), colour.b()]).collect())
    }
}
