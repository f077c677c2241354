//! The constant data of the IR: tables, lists and sets.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

/// Sites, or any integers that a description uses as a region.
pub(crate) type SiteSet = BTreeSet<i32>;

/// The sites of a step or a hop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Route {
    pub from: usize,
    pub over: Option<usize>,
    pub to: usize,
}

/// Large data that is cheap to copy, hash and compare.
#[derive(Debug)]
pub(crate) struct Shared<T>(Rc<(u64, T)>);

impl<T: Hash> Shared<T> {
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
pub(crate) enum Entry {
    Number(i32),
    List(Shared<Vec<Entry>>),
}

impl Entry {
    pub fn list(items: impl IntoIterator<Item = impl Into<Entry>>) -> Self {
        Self::List(Shared::new(items.into_iter().map(Into::into).collect()))
    }

    pub fn empty_list() -> Self {
        Self::List(Shared::new(Vec::new()))
    }

    pub fn number(&self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(*number),
            Self::List(_) => None,
        }
    }

    /// The number, if it is one of so many `sites`.
    pub fn site(&self, sites: usize) -> Option<usize> {
        self.number().map(|site| site as usize).filter(|&site| site < sites)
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
pub(crate) struct Table {
    /// Rows of one length.
    pub rows: Vec<Shared<Vec<Entry>>>,
    /// The entry for any other key or index.
    pub default: Entry,
}

impl Table {
    pub fn of_one_row(entries: Vec<Entry>, default: Entry) -> Shared<Self> {
        Shared::new(Self { rows: vec![Shared::new(entries)], default })
    }

    pub fn row(&self, key: i32) -> &[Entry] {
        self.rows.get(key as usize).map_or(&[], |row| row)
    }

    pub fn get(&self, key: i32, index: i32) -> &Entry {
        self.row(key).get(index as usize).unwrap_or(&self.default)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().flat_map(|row| row.iter())
    }
}
