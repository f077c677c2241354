//! The loops that whole families of games spend their time in, one instruction each.

mod attacks;
mod flanks;
mod groups;
mod lines;
mod slides;

pub(super) use groups::Neighbours;
