//! Moves and rolls as saves keep them: by what they do.
//!
//! Moves with the same ends and kind are *twins*. The tag of a twin is a hash of the position that
//! it leads to, and then its place among the twins that agree even in that.

use heapless::Vec;
use pocketlud_engine::{Error, Game, Move, Position};

use super::{Session, Throws, stream};
use crate::memory::collect;
use crate::saves::Event;

const PLACE_BITS: u16 = 7;
const NO_SITE: u16 = u16::MAX;
const MAX_DICE: usize = 32;

impl Session<'_> {
    /// Plays a legal move, and gives the event to save.
    pub fn commit(&mut self, action: Move, scratch: &mut [u32]) -> Result<Event, Error> {
        let (from, to, kind) = outline(self.engine.game(), action);
        if self.play_without_twin((from, to, kind))? {
            return Ok(Event::Move { from, to, kind, tag: 0 });
        }
        let choices = self.list_moves()?.len();
        let event = self.event_of(action, scratch)?;
        self.play(action, choices).map(|()| event)
    }

    /// The event that stands for a legal move.
    pub fn event_of(&mut self, action: Move, scratch: &mut [u32]) -> Result<Event, Error> {
        let (from, to, kind) = outline(self.engine.game(), action);
        let twins = self.twins((from, to, kind), scratch)?;
        let mut tag = 0;
        if twins.len() > 1 {
            let effect = self.effect(action)?;
            tag = effect;
            for &earlier in twins.iter().take_while(|&&twin| twin != action) {
                tag = tag.wrapping_add((self.effect(earlier)? == effect).into());
            }
        }
        Ok(Event::Move { from, to, kind, tag })
    }

    /// Rolls the dice or makes a draw, and gives the event to save. A game's nth is always the same.
    pub fn roll(&mut self) -> Result<Event, Error> {
        let mut dice = self.engine.game().dice();
        let faces = dice.try_fold(1_u32, |product, die| product.checked_mul(die.len() as u32));
        let outcomes = self.engine.outcomes().map(|outcomes| outcomes as u32).or(faces);
        let random = stream(self.setup.dice_seed as u32, self.rolls);
        let outcome = (random % u64::from(outcomes.ok_or(Error::IllegalRoll)?)) as u32;
        self.settle(outcome)?;
        Ok(Event::Roll { outcome })
    }

    /// Plays a saved event again.
    pub fn repeat(&mut self, event: Event, scratch: &mut [u32]) -> Result<(), Error> {
        match event {
            Event::Roll { outcome } => self.settle(outcome),
            Event::Move { from, to, kind, .. } if self.play_without_twin((from, to, kind))? => {
                Ok(())
            }
            Event::Move { .. } => {
                let choices = self.list_moves()?.len();
                let action = self.move_of(event, scratch)?;
                self.play(action, choices)
            }
        }
    }

    /// The legal move that an event stands for.
    pub fn move_of(&mut self, event: Event, scratch: &mut [u32]) -> Result<Move, Error> {
        let Event::Move { from, to, kind, tag } = event else { return Err(Error::IllegalMove) };
        let twins = self.twins((from, to, kind), scratch)?;
        let mut place = tag & ((1 << PLACE_BITS) - 1);
        let effect = tag - place;
        for &twin in twins {
            if twins.len() == 1 || self.effect(twin)? == effect {
                if twins.len() == 1 || place == 0 {
                    return Ok(twin);
                }
                place -= 1;
            }
        }
        Err(Error::IllegalMove)
    }

    /// The quick way to play most moves. Says whether it did.
    fn play_without_twin(&mut self, wanted: (u16, u16, u8)) -> Result<bool, Error> {
        let game = *self.engine.game();
        self.play_by(&|engine| engine.play_only(&|action| outline(&game, action) == wanted))
    }

    fn settle(&mut self, outcome: u32) -> Result<(), Error> {
        if self.engine.outcomes().is_some() {
            self.engine.draw(outcome as usize)?;
        } else {
            self.show_faces(outcome)?;
        }
        self.events += 1;
        self.rolls += 1;
        Ok(())
    }

    fn show_faces(&mut self, outcome: u32) -> Result<(), Error> {
        let faces: Vec<u8, MAX_DICE> = faces(self.engine.game(), outcome).take(MAX_DICE).collect();
        self.engine.roll(&faces)?;
        let (seat, Throws { latest, earlier, .. }) = (self.engine.position().mover(), self.throws);
        let other = latest.filter(|&(thrower, _)| thrower != seat).map(|(_, outcome)| outcome);
        self.throws =
            Throws { latest: Some((seat, outcome)), earlier: other.or(earlier), moves: 0 };
        Ok(())
    }

    /// The legal moves with this outline.
    fn twins<'s>(
        &mut self,
        wanted: (u16, u16, u8),
        mut scratch: &'s mut [u32],
    ) -> Result<&'s [Move], Error> {
        if self.engine.moves().is_empty() {
            self.list_moves()?;
        }
        let (game, moves) = (self.engine.game(), self.engine.moves().iter().copied());
        let twins = collect(&mut scratch, moves.filter(|&action| outline(game, action) == wanted));
        Ok(twins.ok_or(Error::MemoryTooSmall)?)
    }

    fn effect(&mut self, action: Move) -> Result<u16, Error> {
        let game = *self.engine.game();
        let label = game.label(action).unwrap_or_default().bytes().map(u32::from);
        let hash = self.aside(|engine, _| {
            engine.explore(action).map(|()| label.fold(fingerprint(&game, engine.position()), stir))
        })?;
        Ok((hash >> 16) as u16 >> PLACE_BITS << PLACE_BITS)
    }
}

/// The index of each die's face. `outcome` has a digit for each, the first die's lowest.
pub fn faces<'a>(game: &Game<'a>, mut outcome: u32) -> impl Iterator<Item = u8> + use<'a> {
    game.dice().map(move |die| {
        let face = outcome % die.len() as u32;
        outcome /= die.len() as u32;
        face as u8
    })
}

fn outline(game: &Game<'_>, action: Move) -> (u16, u16, u8) {
    let site = |site: Option<usize>| site.map_or(NO_SITE, |site| site as u16);
    (site(action.from()), site(action.to()), game.kind(action) as u8)
}

/// A hash of what a position holds, which does not depend on how the compiler laid it out.
pub fn fingerprint(game: &Game<'_>, position: Position<'_>) -> u32 {
    let on = move |site: usize| {
        position.contents(site).flat_map(move |placed| {
            let piece = placed.piece.map_or(0, |piece| piece.number() as u32);
            [site as u32, piece, placed.count.into(), placed.state.into(), placed.value as u32]
        })
    };
    let scores = game.seats().map(move |seat| position.score(seat) as u32);
    position.occupied().flat_map(on).chain(scores).fold(position.mover().number() as u32, stir)
}

fn stir(hash: u32, fact: u32) -> u32 {
    (hash.rotate_left(15) ^ fact).wrapping_add(1).wrapping_mul(0x9E37_79B1)
}
