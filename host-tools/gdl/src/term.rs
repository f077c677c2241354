//! Ground terms, each kept once and known by its number.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A word, or a function of terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

const COMPOUND: u32 = 1 << 31;

/// The relations to which GDL gives a meaning. They are the first words.
const KEYWORDS: [&str; 8] = ["role", "init", "true", "does", "next", "legal", "goal", "terminal"];

impl Term {
    pub const ROLE: Self = Self(0);
    pub const INIT: Self = Self(1);
    pub const TRUE: Self = Self(2);
    pub const DOES: Self = Self(3);
    pub const NEXT: Self = Self(4);
    pub const LEGAL: Self = Self(5);
    pub const GOAL: Self = Self(6);
    pub const TERMINAL: Self = Self(7);

    /// The relations that a game is asked about.
    pub const ASKED: [Self; 5] = [Self::INIT, Self::NEXT, Self::LEGAL, Self::GOAL, Self::TERMINAL];

    /// The place of a word among all words.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Lists of terms, numbered in the order in which they came.
#[derive(Default)]
pub struct Tuples(IndexSet<Box<[Term]>, FxBuildHasher>);

impl Tuples {
    pub fn find(&self, tuple: &[Term]) -> Option<usize> {
        self.0.get_index_of(tuple)
    }

    pub fn intern(&mut self, tuple: &[Term]) -> usize {
        self.find(tuple).unwrap_or_else(|| self.0.insert_full(tuple.into()).0)
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[Term] {
        &self.0[index]
    }
}

/// All the terms of a game.
pub struct Terms {
    words: IndexSet<Box<str>, FxBuildHasher>,
    /// Each is a function's name, and then its arguments.
    compounds: Tuples,
    /// The symbols in each of those.
    sizes: Vec<usize>,
}

impl Default for Terms {
    fn default() -> Self {
        let words = KEYWORDS.iter().map(|&word| word.into()).collect();
        Self { words, compounds: Tuples::default(), sizes: Vec::new() }
    }
}

impl Terms {
    pub fn word(&mut self, word: &str) -> Term {
        Term(self.words.insert_full(word.into()).0 as u32)
    }

    /// A word that no rule sheet can have, since it would start a comment.
    pub fn fresh_word(&mut self) -> Term {
        self.word(&format!(";{}", self.words.len()))
    }

    /// The number of terms that are not words.
    pub fn compounds(&self) -> usize {
        self.sizes.len()
    }

    /// The number of words.
    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn compound(&mut self, parts: &[Term]) -> Term {
        let index = self.compounds.intern(parts);
        if index == self.sizes.len() {
            self.sizes.push(parts.iter().map(|&part| self.size(part)).sum());
        }
        Term(COMPOUND | index as u32)
    }

    /// The name of its function and its arguments; a word has none.
    #[inline]
    pub fn parts(&self, term: Term) -> &[Term] {
        term.0.checked_sub(COMPOUND).map_or(&[], |index| self.compounds.get(index as usize))
    }

    /// The number of its symbols.
    pub fn size(&self, term: Term) -> usize {
        term.0.checked_sub(COMPOUND).map_or(1, |index| self.sizes[index as usize])
    }

    /// As KIF.
    pub fn text(&self, term: Term) -> String {
        match self.parts(term) {
            [] => self.words[term.index()].to_string(),
            parts => {
                format!("({})", Vec::from_iter(parts.iter().map(|&part| self.text(part))).join(" "))
            }
        }
    }
}
