//! The names of moves and facts, in a game whose rules are [logic](Concept::Logic).
//!
//! Its labels are a line for each move, and then lines of one length for each bit of the facts, which
//! a screen looks up often. What the board tells well enough has a blank line.

use crate::format::Instruction;
use crate::format::propnet::Propnet;
use crate::machine::members;
use crate::{Concept, Game, Move, Position};

impl<'a> Game<'a> {
    /// Whether its rules are logic.
    #[doc(hidden)]
    #[inline]
    pub fn is_logic(&self) -> bool {
        cfg!(feature = "logic") && self.concepts().contains(Concept::Logic)
    }

    /// Whether its rules are logic, and its facts form no board.
    #[doc(hidden)]
    pub fn has_only_facts(&self) -> bool {
        self.is_logic() && !self.concepts().contains(Concept::SquareTiling)
    }

    #[inline(never)]
    pub(crate) fn move_name(&self, action: Move) -> Option<&'a str> {
        self.labels.lines().nth(action.number()).filter(|name| !name.is_empty())
    }
}

impl Move {
    /// Where the rules are logic, its place among all the moves of the game.
    #[doc(hidden)]
    pub fn number(self) -> usize {
        usize::from(self.bound[0] as u16)
    }
}

impl<'a> Position<'a> {
    /// The array that its networks work on, and how many of its words are facts.
    #[inline(never)]
    fn array(&self) -> Option<(&'a [u32], usize)> {
        let game = Some(self.game()).filter(|game| game.is_logic())?;
        let (array, address) = game.code.iter().find_map(|step| match *step {
            Instruction::Derive { array, address } => Some((array, address)),
            _ => None,
        })?;
        // A network writes the facts, or else what follows them.
        let head = Propnet::read(game.sets.get(address as usize..)?)?.head;
        let facts = if head.inputs == head.target { head.inputs } else { head.outputs };
        Some((self.words().get(array.into()..)?, facts as usize))
    }

    /// Its words from the bits of its facts on, or none if the rules are not logic.
    #[doc(hidden)]
    pub fn truths(&self) -> &'a [u32] {
        self.array().unwrap_or_default().0
    }

    /// A bit for each fact, or none if the rules are not logic.
    #[doc(hidden)]
    pub fn fact_words(&self) -> &'a [u32] {
        self.array().and_then(|(array, facts)| array.get(..facts)).unwrap_or_default()
    }

    /// The names of the facts that hold, and that the board does not show.
    #[doc(hidden)]
    pub fn facts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (words, labels) = (self.fact_words(), self.game().labels);
        let width = 1 + labels.bytes().rev().take_while(|&byte| byte != b'\n').count();
        let start = labels.len().wrapping_sub(width.wrapping_mul(32 * words.len()));
        let name = move |fact: usize| {
            labels.get(start.wrapping_add(width.wrapping_mul(fact))..)?.get(..width)
        };
        members(words).filter_map(name).map(str::trim_ascii).filter(|name| !name.is_empty())
    }
}
