//! The array of bits that a game's networks work on.
//!
//! | Words | Content |
//! | --- | --- |
//! | The facts | Those that are true |
//! | A row for each role | Its legal moves. Once it has chosen, only that move; and at the end, its goal. |
//! | One | Whether the game has ended |
//! | As many as the facts | Those that the last joint move changed, if there is a board to keep up |

use std::ops::Range;

/// The greatest goal.
pub const BEST_GOAL: usize = 100;

/// Where things are in the array, in bits.
#[derive(Clone, Copy)]
pub struct Layout {
    pub roles: usize,
    /// The bits of the facts, and of a role's row.
    pub facts: usize,
    row: usize,
}

impl Layout {
    pub fn new(roles: usize, moves: usize, facts: usize) -> Self {
        let [facts, row] = [facts, moves.max(BEST_GOAL + 1)].map(|bits| bits.next_multiple_of(32));
        Self { roles, facts, row }
    }

    pub fn row(self, role: usize) -> Range<usize> {
        self.facts + role * self.row..self.facts + (role + 1) * self.row
    }

    /// The same in words.
    pub fn words_of(self, role: usize) -> Range<usize> {
        self.row(role).start / 32..self.row(role).end / 32
    }

    pub fn terminal(self) -> usize {
        self.row(self.roles).start
    }

    pub fn changes(self) -> usize {
        self.terminal() + 32
    }
}

/// The bits that are set, in order.
pub fn ones(words: &[u32]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 32 * index + rest.trailing_zeros() as usize)
    })
}

/// So many words with just these `bits` set.
pub fn words_with(bits: &[usize], len: usize) -> Vec<u32> {
    let mut words = vec![0; len];
    bits.iter().for_each(|bit| words[bit / 32] |= 1 << (bit % 32));
    words
}
