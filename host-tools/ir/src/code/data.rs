//! The constant data of the IR: tables, lists and sets.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

/// Sites, or any integers that rules use as a set.
pub type SiteSet = BTreeSet<i32>;

/// A number that is known to be one of a game's sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site(u16);

impl Site {
    /// The site with this number, if it is one of so many `sites`.
    pub fn new(number: i32, sites: usize) -> Option<Self> {
        u16::try_from(number).ok().filter(|&number| usize::from(number) < sites).map(Self)
    }

    /// Its number, as code has it.
    pub fn number(self) -> i32 {
        self.0.into()
    }

    /// The word of a set that holds it, and its bit in that word.
    pub(crate) fn word_and_bit(self) -> (usize, u32) {
        (usize::from(self.0) / 32, u32::from(self.0) % 32)
    }
}

/// The sites of a step or a hop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    /// Where it starts.
    pub from: Site,
    /// What it hops over.
    pub over: Option<Site>,
    /// Where it ends.
    pub to: Site,
}

/// A direction from which pieces may attack a site. Each piece has the bit of its number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AttackLine {
    /// The steps away from the site.
    pub way: SlideLine,
    /// The pieces that attack from one step away.
    pub near: u32,
    /// The pieces that attack from farther off, across empty sites.
    pub far: u32,
}

/// How far there is to go from each site, in steps that each add the same to its number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SlideLine {
    /// What a step adds.
    pub step: i32,
    /// For each site, how many steps there are.
    pub reach: Vec<u8>,
}

/// A direction in which each step adds the same to a site's number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShiftLine {
    /// What it adds.
    pub step: i32,
    /// The sites that have such a step.
    pub origins: SiteSet,
}

/// Large data that is cheap to copy, hash and compare.
#[derive(Debug)]
pub struct Shared<T>(Rc<(u64, T)>);

impl<T: Hash> Shared<T> {
    /// Shares `data`.
    pub fn new(data: T) -> Self {
        let mut hasher = DefaultHasher::new();
        data.hash(&mut hasher);
        Self(Rc::new((hasher.finish(), data)))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.1
    }
}

impl<T: Eq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Eq> Eq for Shared<T> {}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.0.hash(state);
    }
}

/// An entry of a table or a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// A number.
    Number(i32),
    /// A list of numbers, or of lists.
    List(Shared<Vec<Entry>>),
}

impl Entry {
    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item = impl Into<Entry>>) -> Self {
        Self::List(Shared::new(items.into_iter().map(Into::into).collect()))
    }

    /// A list without items.
    pub fn empty_list() -> Self {
        Self::List(Shared::new(Vec::new()))
    }

    /// The number, unless this is a list.
    pub fn number(&self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(*number),
            Self::List(_) => None,
        }
    }

    /// The number, if it is one of so many `sites`.
    pub fn site(&self, sites: usize) -> Option<Site> {
        Site::new(self.number()?, sites)
    }

    /// The items of a list; a number has none.
    pub fn items(&self) -> &[Entry] {
        match self {
            Self::Number(_) => &[],
            Self::List(items) => items,
        }
    }
}

impl From<i32> for Entry {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Entry {
    fn from(number: usize) -> Self {
        Self::Number(number as i32)
    }
}

/// Entries by a key, which picks a row, and an index into that row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LookupTable {
    /// Rows of one length.
    pub rows: Vec<Shared<Vec<Entry>>>,
    /// The entry for any other key or index.
    pub default: Entry,
}

impl LookupTable {
    /// A table whose only key is 0.
    pub fn of_one_row(entries: Vec<Entry>, default: Entry) -> Shared<Self> {
        Shared::new(Self { rows: vec![Shared::new(entries)], default })
    }

    /// The row for `key`, which is empty if there is none.
    pub fn row(&self, key: i32) -> &[Entry] {
        self.rows.get(key as usize).map_or(&[], |row| row)
    }

    /// The entry at `index` of the row for `key`, or else the default.
    pub fn get(&self, key: i32, index: i32) -> &Entry {
        self.row(key).get(index as usize).unwrap_or(&self.default)
    }

    /// The entries of all rows.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().flat_map(|row| row.iter())
    }
}
