//! What a move did beside going from one site to another. Only what a rule asks for is noted.

use pocketlud_ir::{Code, Relevance, SetLocal, StoredSet, nothing};

use crate::declaration::Feature;
use crate::lower::Lower;

/// A set of sites that each move fills anew.
#[derive(Clone, Copy)]
pub(crate) enum Trace {
    /// Where its actions took place.
    Touched,
    /// What it hopped over or slid across.
    Passed,
}

impl Trace {
    /// What a ludeme that reads it needs.
    fn feature(self) -> Feature {
        match self {
            Self::Touched => Feature::TouchedSites,
            Self::Passed => Feature::PassedSites,
        }
    }

    pub fn sites(self) -> StoredSet {
        StoredSet::named(&format!("{:?}", self.feature()), Relevance::Situation)
    }

    /// Changes it as a local set. Such code never nests, so one name serves all of it.
    fn update(self, cx: &Lower, change: impl FnOnce(SetLocal) -> Code) -> Code {
        if !cx.survey.has(self.feature()) {
            return nothing();
        }
        self.sites().update(cx.scratch_set, change(cx.scratch_set))
    }

    pub fn add(self, cx: &Lower, site: &Code) -> Code {
        self.update(cx, |set| set.insert(site))
    }

    pub(super) fn clear(self, cx: &Lower) -> Code {
        self.update(cx, SetLocal::clear)
    }
}
