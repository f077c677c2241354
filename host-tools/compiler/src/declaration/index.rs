//! Finding what was declared beside a signature, from a use of it.

use std::collections::HashMap;

use pocketlud_language::{Call, Declaration, Term};

use super::needs::{Feature, Need};
use super::table::NeedsOf;

/// Something for each of some declarations.
pub(crate) struct Index<T>(HashMap<usize, T>);

fn address(declaration: &Declaration) -> usize {
    std::ptr::from_ref(declaration).addr()
}

impl<T: Copy> Index<T> {
    pub fn new(entries: impl Iterator<Item = (&'static Declaration, T)>) -> Self {
        Self(entries.map(|(declaration, entry)| (address(declaration), entry)).collect())
    }

    pub fn get(&self, call: &Call) -> Option<T> {
        self.0.get(&address(call.declaration)).copied()
    }
}

/// What each ludeme needs.
pub(crate) struct NeedsIndex(pub Index<NeedsOf>);

impl NeedsIndex {
    /// The needs of `call` itself.
    pub fn of<'a>(&self, call: &'a Call) -> Vec<Need<'a>> {
        let mut needs = Vec::new();
        self.0.get(call).inspect(|list| list(call, &mut needs));
        needs
    }

    /// The needs of `call` and of all beneath it, in the order of the text, each with its ludeme.
    pub fn within<'a>(&self, call: &'a Call) -> Vec<(&'a Call, Need<'a>)> {
        let mut needs = Vec::new();
        call.walk(&mut |inner| needs.extend(self.of(inner).into_iter().map(|need| (inner, need))));
        needs
    }

    /// Whether `call` itself has `feature`.
    pub fn has(&self, call: &Call, feature: Feature) -> bool {
        self.of(call).iter().any(|need| matches!(need, Need::Feature(own) if *own == feature))
    }

    /// How many of `call` and the ludemes beneath it have `feature`.
    pub fn count(&self, call: &Call, feature: Feature) -> usize {
        let mut count = 0;
        call.walk(&mut |inner| count += usize::from(self.has(inner, feature)));
        count
    }

    /// Whether any ludeme of `term` has any of `features`.
    pub fn any(&self, term: &Term, features: &[Feature]) -> bool {
        let mut found = false;
        term.walk(&mut |call| found |= features.iter().any(|&feature| self.has(call, feature)));
        found
    }
}
