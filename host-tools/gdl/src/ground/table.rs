//! The atoms that match one sentence, as rows of the values of its variables.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::Atom;
use crate::rule::{Pattern, Variables, each};
use crate::term::{Term, Terms};

pub struct Table {
    /// The sentence's arguments, with each variable numbered by its column.
    arguments: Vec<Pattern>,
    width: usize,
    values: Vec<Term>,
    atoms: Vec<Atom>,
    indexes: Vec<Index>,
}

/// The rows by a hash of some columns, in chains from the last to the first.
struct Index {
    columns: Vec<usize>,
    set: Variables,
    chains: FxHashMap<u64, Chain>,
    earlier: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Chain {
    last: u32,
    len: u32,
}

/// The rows that may have some values, to be taken with [`Table::next`].
#[derive(Clone, Copy)]
pub struct Rows {
    index: usize,
    chain: Chain,
}

impl Rows {
    #[inline]
    pub fn len(self) -> usize {
        self.chain.len as usize
    }
}

impl Table {
    pub fn new(arguments: Vec<Pattern>, width: usize) -> Self {
        Self { arguments, width, values: Vec::new(), atoms: Vec::new(), indexes: Vec::new() }
    }

    /// Adds `atom`, which has these `arguments`, if it matches. Gives its row.
    pub fn offer(&mut self, atom: Atom, arguments: &[Term], terms: &Terms) -> Option<usize> {
        let start = self.values.len();
        if !matches(&self.arguments, arguments, terms, (&mut self.values, start)) {
            self.values.truncate(start);
            return None;
        }
        self.atoms.push(atom);
        self.indexes.iter_mut().for_each(|index| index.add(&self.values[start..]));
        Some(self.atoms.len() - 1)
    }

    #[inline]
    pub fn row(&self, row: usize) -> (Atom, &[Term]) {
        (self.atoms[row], &self.values[row * self.width..][..self.width])
    }

    /// The rows that have `value` in each of a `set` of columns, and by chance a few more.
    #[inline]
    pub fn find(&mut self, set: Variables, value: impl Fn(usize) -> Term) -> Rows {
        let known = self.indexes.iter().position(|index| index.set == set);
        let index = known.unwrap_or_else(|| self.add_index(set));
        let own = &self.indexes[index];
        Rows {
            index,
            chain: own.chains.get(&key(&own.columns, value)).copied().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn next(&self, Rows { index, chain }: &mut Rows) -> Option<usize> {
        let row = chain.last as usize;
        *chain = Chain { len: chain.len.checked_sub(1)?, last: self.indexes[*index].earlier[row] };
        Some(row)
    }

    fn add_index(&mut self, set: Variables) -> usize {
        let (chains, earlier) = Default::default();
        let mut index = Index { columns: each(set).collect(), set, chains, earlier };
        (0..self.atoms.len()).for_each(|row| index.add(self.row(row).1));
        self.indexes.push(index);
        self.indexes.len() - 1
    }
}

impl Index {
    fn add(&mut self, values: &[Term]) {
        let chain = self.chains.entry(key(&self.columns, |column| values[column])).or_default();
        let row = self.earlier.len() as u32;
        self.earlier.push(chain.last);
        *chain = Chain { last: row, len: chain.len + 1 };
    }
}

#[inline]
fn key(columns: &[usize], value: impl Fn(usize) -> Term) -> u64 {
    let mut hasher = FxHasher::default();
    for &column in columns {
        value(column).hash(&mut hasher);
    }
    hasher.finish()
}

/// The row starts at `start` of `values`, and grows as its variables first come.
fn matches(
    patterns: &[Pattern],
    given: &[Term],
    terms: &Terms,
    (values, start): (&mut Vec<Term>, usize),
) -> bool {
    patterns.len() == given.len()
        && patterns.iter().zip(given).all(|(pattern, &term)| match pattern {
            Pattern::Ground(own) => *own == term,
            Pattern::Compound(parts) => matches(parts, terms.parts(term), terms, (values, start)),
            Pattern::Variable(column) => {
                if start + column == values.len() {
                    values.push(term);
                }
                values[start + column] == term
            }
        })
}
