//! What moves do, and the uses to which they are put.
//!
//! A ludeme gives moves as code that generates each pseudo-legal move. The same code serves as a
//! player's choices, as the effects of another move, or as the answer to whether there is a move.
//! Each use replaces the moves with code of its own.

mod actions;
mod aiming;
mod applying;
mod call;
mod choosers;
mod hiding;
mod moves;
mod notes;
mod playing;
mod program;
mod traces;

pub(crate) use actions::{act, defer, note_level};
pub(crate) use aiming::aimed_at;
pub(crate) use applying::{
    actions_of, append_consequence, as_actions, deferred_effect, effect_move, prior_actions_of,
};
pub(crate) use call::lower_call;
pub(crate) use choosers::{chooser_of, consequences_that};
pub(crate) use hiding::{Sight, follow_piece};
pub(crate) use moves::{first_with_moves, has_move, noting_moves, visit_moves};
pub(crate) use notes::{End, clear_notes, note_ends, note_site, publish_notes, taken_values};
pub(crate) use playing::{checked_afterwards, pending, playing};
pub(crate) use program::build_program;
pub(crate) use traces::Trace;
