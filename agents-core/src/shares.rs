//! How the handheld divides its memory for a game. Matches in the device profile do the same.

use pocketlud_engine::{Capacity, Engine, Game, Room};

use crate::Profile;

/// The most that all but the search take together, unless the engine cannot do with so little.
const GAME_WORDS: usize = 12 << 10;

/// The screens keep a position for each of the latest plies, within both these limits.
const TRAIL_PLIES: usize = 24;
const TRAIL_WORDS: usize = 3 << 10;

/// The words for each use, in the order in which they lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shares {
    /// For a copy of the image, so that the cores do not wait for flash; 0 if that is too large.
    pub image: usize,
    /// For a mark on each site, and the positions that the screens keep.
    pub screens: usize,
    /// For the engine.
    pub engine: usize,
    /// For the search.
    pub arena: usize,
}

impl Shares {
    /// The memory that the handheld divides.
    pub const DEVICE_WORDS: usize = GAME_WORDS + Profile::Device.arena_words();

    /// Divides so many `words`, if they hold the screens and the engine.
    pub fn of(game: &Game<'_>, words: usize) -> Option<Self> {
        let position = game.position_words();
        let trail = (TRAIL_WORDS / position).clamp(1, TRAIL_PLIES);
        let screens =
            game.sites().div_ceil(4) + (3 + usize::from(game.has_secrets()) + trail) * position;
        let spare = GAME_WORDS.min(words).saturating_sub(screens);
        let image = Some(game.image_words()).filter(|image| image + game.engine_words() <= spare);
        let image = image.unwrap_or(0);
        let engine = roomy_engine(game).min(spare - image).max(game.engine_words());
        Some(Self { image, screens, engine, arena: words.checked_sub(image + screens + engine)? })
    }

    /// Cuts its share off `memory`, and gives a copy of `image` there, or else `image` itself.
    pub fn copy_image<'a>(&self, image: &'a [u8], memory: &mut &'a mut [u32]) -> &'a [u8] {
        let share = memory.split_off_mut(..self.image).unwrap_or_default();
        let Some(copy) = bytemuck::cast_slice_mut(share).get_mut(..image.len()) else {
            return image;
        };
        copy.copy_from_slice(image);
        copy
    }

    /// More of `capacity` for `engine`, if so many `words` then still leave a small search.
    pub fn more_room(engine: &Engine<'_>, capacity: Capacity, words: usize) -> Option<Room> {
        let room = engine.more_room(capacity)?;
        let game = engine.game().with_room(room);
        (Self::of(&game, words)?.arena >= 4096 + 12 * game.position_words()).then_some(room)
    }
}

/// The words of an engine that holds more moves and history than random games needed.
pub(crate) fn roomy_engine(game: &Game<'_>) -> usize {
    (2 * game.engine_words()).max(2 << 10)
}
