//! The names of moves and facts, in a game whose rules are [logic](Concept::Logic).
//!
//! Its labels are a line for each move, a [`FACTS`] mark, and a line for each fact. What the board
//! tells well enough has an empty line.

use crate::format::{FACTS, Instruction};
use crate::{Concept, Game, Move, Position};

impl<'a> Game<'a> {
    /// Whether its rules are logic.
    #[doc(hidden)]
    #[inline]
    pub fn is_logic(&self) -> bool {
        self.concepts().contains(Concept::Logic)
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
    /// Its words from the bits of its facts on, or none if the rules are not logic.
    #[doc(hidden)]
    #[inline(never)]
    pub fn truths(&self) -> &'a [u32] {
        if !self.game().is_logic() {
            return &[];
        }
        let array = self.game().code.iter().find_map(|step| match *step {
            Instruction::Derive { array, .. } => self.words().get(array.into()..),
            _ => None,
        });
        array.unwrap_or_default()
    }

    /// The names of the facts that hold, and that the board does not show.
    #[doc(hidden)]
    pub fn facts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let truths = self.truths();
        let holds = move |fact: usize| {
            truths.get(fact / 32).is_some_and(|word| word >> (fact % 32) & 1 != 0)
        };
        let names = self.game().labels.lines().skip_while(|&line| line != FACTS).skip(1);
        names
            .enumerate()
            .filter(move |&(fact, name)| !name.is_empty() && holds(fact))
            .map(|(_, name)| name)
    }
}
