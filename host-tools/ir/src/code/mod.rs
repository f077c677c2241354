//! The language: nodes, the names that they bind, and the data and storage that they name.

mod arithmetic;
mod build;
mod data;
mod fold;
mod moves;
mod names;
mod node;
mod op;
mod program;
mod roles;
mod storage;

pub use arithmetic::Arithmetic;
pub use build::{all, any, choose, nothing, sequence, when};
pub use data::{
    AttackLine, Entry, LookupTable, Route, Shared, ShiftLine, Site, SiteSet, SlideLine,
};
pub use moves::{MoveInfo, PseudoMove, SiteSpace, pseudo_move};
pub use names::{FunctionId, Label, Local, Names, SetLocal};
pub use node::{Code, OFF, UNBOUNDED};
pub use op::{Action, Extent, Flanks, Op, SetSource};
pub use program::{Function, MoveRule, Program, RuleId};
pub use storage::{Array, Relevance, Storage, StoredList, StoredSet, Variable, Width};
