//! An opening book: moves that the host has found to be about as good as the best.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::{Engine, Game, Move, Position, Seat, WIN};

use super::{Tag, part};
use crate::context::fingerprint;
use crate::random::{Random, below};

/// One move of one position. Its numbers are little-endian.
///
/// It names both by a hash, so a book that was made for other rules has nothing to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    position: [u8; 4],
    action: [u8; 2],
    /// The mover's utility, in hundredths.
    value: i8,
    /// The odds of being chosen, against the position's other lines.
    odds: u8,
}

impl Line {
    /// The line for a move that promises the mover `utility`.
    pub fn new(position: &Position<'_>, action: Move, utility: i32, odds: u8) -> Self {
        Self {
            position: (position.situation_key() as u32).to_le_bytes(),
            action: (fingerprint(Seat::FIRST, action) as u16).to_le_bytes(),
            value: (utility * 100 / WIN) as i8,
            odds,
        }
    }
}

/// The part is its lines, in any order.
#[derive(Clone, Copy, Debug)]
pub struct Book<'a>(pub &'a [Line]);

impl<'a> Book<'a> {
    /// The part's tag.
    pub const TAG: Tag = *b"BOK1";

    /// The book that came with `game`.
    pub fn of(game: &Game<'a>) -> Option<Self> {
        bytemuck::try_cast_slice(part(game, Self::TAG)?).ok().map(Self)
    }

    /// Draws one of the engine's listed moves by its odds, and gives it with its utility.
    #[cold]
    pub(crate) fn draw(&self, engine: &Engine<'_>, random: &mut Random) -> Option<(Move, i32)> {
        let name = |action| Line::new(&engine.position(), action, 0, 0);
        let (here, mut drawn, mut total) = (name(Move::default()).position, None, 0);
        for line in self.0.iter().filter(|line| line.position == here && line.odds > 0) {
            let action = engine.moves().iter().find(|&&it| name(it).action == line.action)?;
            total += usize::from(line.odds);
            if below(random, total) < line.odds.into() {
                drawn = Some((*action, i32::from(line.value.clamp(-100, 100)) * WIN / 100));
            }
        }
        drawn
    }
}
