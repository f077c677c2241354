//! All the distances of a game are in one kind of step.
//!
//! Ludii keeps one table of distances for a game, by the first of the relations below that any rule
//! asks for.

use pocketlud_geometry::Direction;
use pocketlud_language::{Error, Span};

use crate::lower::Lower;

/// The relation that is used where a rule asks for `own`.
pub(crate) fn relation(cx: &mut Lower, own: Direction, span: Span) -> Direction {
    use Direction::{Adjacent, All, Diagonal, OffDiagonal, Orthogonal};
    let order = [Adjacent, All, OffDiagonal, Diagonal, Orthogonal];
    let first =
        order.into_iter().find(|relation| cx.survey.distances.contains(relation)).unwrap_or(own);
    if first != own {
        let message = format!("all distances of this game are in {first:?} steps, as in Ludii");
        let help = "a `step` with directions measures by those";
        cx.warnings.push(Error::unsupported(span, message).with_help(help));
    }
    first
}
