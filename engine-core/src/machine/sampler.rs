//! Playing a random move without listing them all.

use super::bits::{nth_one, ones};
use super::lookahead::FORCED_PASS;
use super::{Machine, Purpose, Step, Stop, hash_words};
use crate::{Capacity, Move, Position};

/// Scales 32 random bits to a number below `bound`.
#[inline]
pub(crate) fn below(bits: u32, bound: usize) -> usize {
    ((u64::from(bits) * bound as u64) >> 32) as usize
}

/// Up to 32 moves of one rule, whose sites lie the same distance apart.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveBatch {
    /// The first two words of what the move of the lowest bit would be.
    first: [u32; 2],
    /// 1 if each higher bit adds 1 to the start, and 2^16 if it does to the bound value.
    shifts: u32,
    bits: u32,
}

impl MoveBatch {
    /// `action` for the lowest of `bits`. Each higher bit adds 1 to its end, and to those of its
    /// start and its first bound value that `shift`.
    #[inline(always)]
    pub fn new(action: Move, shift: [bool; 2], bits: u32) -> Self {
        let pair = |low: i32, high: i16| low.wrapping_add(i32::from(high) << 16) as u32;
        let first =
            [pair(action.rule.into(), action.from), pair(action.to.into(), action.bound[0])];
        Self { first, shifts: u32::from(shift[0]) | u32::from(shift[1]) << 16, bits }
    }

    #[inline(always)]
    fn ending_at(self, site: usize) -> Option<Move> {
        let bit = (site as u32).wrapping_sub(self.first[1] as i16 as u32);
        (bit < 32 && self.bits >> bit & 1 != 0).then(|| self.at(bit))
    }

    #[inline(always)]
    fn at(self, bit: u32) -> Move {
        let [start, end] = self.first;
        let (start_shift, end_shift) = (self.shifts << 16, self.shifts | 1);
        bytemuck::cast([
            start.wrapping_add(bit * start_shift),
            end.wrapping_add(bit * end_shift),
            0,
        ])
    }
}

/// The batches to draw from. Any more than it holds are listed.
#[derive(Default)]
pub(super) struct MoveSampler {
    batches: [MoveBatch; Self::ROOM],
    sizes: [u8; Self::ROOM],
    len: usize,
    /// The moves in all, once they are counted.
    moves: usize,
    /// If the moves were foreseen, how many more were listed, and the work of generating them all.
    pub listed: usize,
    pub work: usize,
    /// The move that was drawn last.
    drawn: Move,
}

impl MoveSampler {
    const ROOM: usize = 24;

    /// Counts the moves of each batch, and of all.
    #[inline(always)]
    fn count(&mut self) {
        let mut moves = 0;
        for (batch, size) in self.batches.iter().zip(&mut self.sizes).take(self.len) {
            *size = batch.bits.count_ones() as u8;
            moves += usize::from(*size);
        }
        self.moves = moves;
    }

    #[inline(always)]
    fn take(&mut self, mut rank: usize) -> Move {
        let mut index = 0;
        while index + 1 < Self::ROOM && rank >= usize::from(self.sizes[index]) {
            rank -= usize::from(self.sizes[index]);
            index += 1;
        }
        let batch = &mut self.batches[index];
        let bit = nth_one(batch.bits, rank as u32);
        batch.bits ^= 1 << bit;
        self.sizes[index] -= 1;
        self.moves -= 1;
        batch.at(bit)
    }
}

impl Machine<'_> {
    /// Generates a batch, which may be empty.
    #[inline(always)]
    pub(super) fn emit_batch(&mut self, batch: MoveBatch) -> Step {
        if self.purpose == Purpose::Drawing && self.sampler.len < MoveSampler::ROOM {
            // Whether a batch is empty is hard to predict, so an empty one is written over.
            self.sampler.batches[self.sampler.len] = batch;
            self.sampler.len += usize::from(batch.bits != 0);
        } else if batch.bits != 0 {
            self.emit_each(batch.first, batch.shifts, batch.bits)?;
        }
        Ok(())
    }

    /// The batch comes in parts, so that it can stay in registers.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn emit_each(&mut self, first: [u32; 2], shifts: u32, bits: u32) -> Step {
        let moves = ones(bits).map(|bit| MoveBatch { first, shifts, bits }.at(bit as u32));
        if self.purpose == Purpose::Probing {
            return moves.into_iter().try_for_each(|action| self.probe(action));
        }
        let (spare, mut count) = (self.moves.spare(), 0);
        for action in moves {
            *spare.get_mut(count).ok_or(Capacity::Moves)? = action;
            count += 1;
        }
        self.moves.grow(count);
        self.spend(1 + count / 2);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn fill_sampler(&mut self) -> Step {
        if self.inherit_moves() { Ok(()) } else { self.generate_for_drawing() }
    }

    #[inline(always)]
    pub(super) fn generate_for_drawing(&mut self) -> Step {
        (self.sampler.len, self.sampler.moves) = (0, 0);
        self.generate(Purpose::Drawing)?;
        self.sampler.count();
        self.spend(self.sampler.len);
        Ok(())
    }

    /// Whether any of the moves to draw from is legal.
    #[inline(always)]
    pub(super) fn has_legal_sample(&mut self) -> Step<bool> {
        if !self.has_checks {
            return Ok(self.moves.len() + self.sampler.moves > 0);
        }
        for index in 0..self.sampler.len {
            let batch = self.sampler.batches[index];
            for bit in ones(batch.bits) {
                if self.is_legal(batch.at(bit as u32))? {
                    return Ok(true);
                }
            }
        }
        for index in 0..self.moves.len() {
            let Some(&action) = self.moves.as_slice().get(index) else { break };
            if self.is_legal(action)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes one of the pseudo-legal moves that are left, each as likely as another.
    #[inline(always)]
    fn draw(&mut self, random: u32) -> Option<Move> {
        let left = Some(self.moves.len() + self.sampler.moves).filter(|&left| left > 0)?;
        let rank = below(random, left);
        self.spend(3);
        Some(match rank.checked_sub(self.moves.len()) {
            Some(rank) => self.sampler.take(rank),
            None => self.moves.swap_remove(rank),
        })
    }

    /// Plays a random move, and gives it. A caller that has no use for it is spared its copies.
    #[inline(always)]
    pub(crate) fn play_any(&mut self, random: u32) -> Step<Move> {
        self.play_drawn(random).map(|()| self.sampler.drawn)
    }

    /// Draws among the pseudo-legal moves until one passes its check, which is uniform over the legal.
    #[inline(never)]
    fn play_drawn(&mut self, mut random: u32) -> Step {
        self.fill_sampler()?;
        self.intent.draws = true;
        loop {
            let action = self.draw(random);
            self.sampler.drawn = action.unwrap_or(FORCED_PASS);
            if self.play_if_legal(action.unwrap_or(FORCED_PASS))? {
                break;
            }
            // Only a damaged image has a check for its forced pass.
            action.ok_or(Stop::IMPOSSIBLE)?;
            random = hash_words(random, &[]);
        }
        self.intent.draws = false;
        self.moves.clear();
        Ok(())
    }
}

/// The pseudo-legal moves of a position, unlisted. Any may yet fail its check.
pub struct PseudoLegalMoves<'m, 'a>(pub(crate) &'m mut Machine<'a>);

impl PseudoLegalMoves<'_, '_> {
    /// The position that they are moves of.
    #[inline]
    pub fn position(&self) -> Position<'_> {
        Position::new(&self.0.game, self.0.position)
    }

    /// How many are left.
    #[inline]
    pub fn left(&self) -> usize {
        self.0.moves.len() + self.0.sampler.moves
    }

    /// Takes one out, by 32 random bits.
    #[inline]
    pub fn draw(&mut self, random: u32) -> Option<Move> {
        self.0.draw(random)
    }

    /// One that ends on `site`.
    #[inline]
    pub fn ending_at(&mut self, site: usize) -> Option<Move> {
        self.0.spend(1 + (self.0.sampler.len + self.0.moves.len()) / 8);
        let Machine { sampler, moves, .. } = &*self.0;
        let bunched =
            sampler.batches.iter().take(sampler.len).find_map(|batch| batch.ending_at(site));
        bunched
            .or_else(|| moves.as_slice().iter().copied().find(|action| action.to() == Some(site)))
    }
}
