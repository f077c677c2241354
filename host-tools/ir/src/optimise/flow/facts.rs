//! What is known at one place in the code.

use std::rc::Rc;

use crate::optimise::effects::Footprint;
use crate::{Code, Local};

/// The oldest facts are forgotten past this many, which keeps a long body quick to compile.
const MAX_FACTS: usize = 40;

/// That an expression has the value of an atom, until something that it depends on changes.
struct Fact {
    expression: Code,
    value: Code,
    reads: Footprint,
    locals: Vec<Local>,
}

#[derive(Clone, Default)]
pub(super) struct Facts {
    known: Vec<Rc<Fact>>,
    /// Whether no run comes here, so that anything is true.
    is_unreached: bool,
}

impl Facts {
    pub fn unreached() -> Self {
        Self { known: Vec::new(), is_unreached: true }
    }

    pub fn value_of(&self, expression: &Code) -> Option<&Code> {
        self.known.iter().rfind(|fact| fact.expression == *expression).map(|fact| &fact.value)
    }

    pub fn learn(&mut self, expression: Code, value: Code, reads: Footprint) {
        if self.known.len() == MAX_FACTS {
            self.known.remove(0);
        }
        let locals = [expression.free_locals(), value.free_locals()].concat();
        self.known.push(Rc::new(Fact { expression, value, reads, locals }));
    }

    pub fn forget(&mut self, written: Footprint) {
        if !written.is_empty() {
            self.known.retain(|fact| !fact.reads.overlaps(written));
        }
    }

    pub fn forget_local(&mut self, local: Local) {
        self.known.retain(|fact| !fact.locals.contains(&local));
    }

    /// Keeps what `other` knows too, where two ways come together.
    pub fn meet(&mut self, other: Self) {
        if self.is_unreached {
            *self = other;
        } else if !other.is_unreached {
            self.known.retain(|fact| other.known.iter().any(|its| Rc::ptr_eq(fact, its)));
        }
    }
}
