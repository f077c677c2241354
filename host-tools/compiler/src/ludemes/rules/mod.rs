//! The rules of a whole game: its start, its phases, its plies and its end.

pub(super) mod automove;
pub(crate) mod end;
pub(crate) mod endings;
pub(crate) mod game;
pub(crate) mod joint;
pub(crate) mod linking;
pub(crate) mod matches;
pub(crate) mod phases;
pub(crate) mod ply;
pub(crate) mod shuffles;
pub(crate) mod start;
pub(crate) mod undefined;
