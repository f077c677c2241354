//! Ludemes that give moves.
//!
//! Most come in two spellings. `(move Step ...)` is a player's decision and `(step ...)` an effect
//! or a question, but they generate the same moves.

pub(crate) mod captures;
pub(crate) mod carry;
pub(crate) mod choices;
pub(crate) mod control;
pub(crate) mod dealing;
pub(crate) mod die_moves;
pub(crate) mod enclose;
pub(crate) mod flow;
pub(crate) mod hop;
pub(crate) mod joining;
pub(crate) mod large_tiles;
pub(crate) mod loops;
pub(crate) mod paths;
pub(crate) mod pieces;
pub(crate) mod placing;
pub(crate) mod removing;
pub(crate) mod rotations;
pub(crate) mod secrets;
pub(crate) mod shifts;
pub(crate) mod slide;
pub(crate) mod sow;
pub(crate) mod track_slide;
pub(crate) mod travel;
