//! Moves that make themselves.

use pocketlud_engine::format::Combine;
use pocketlud_ir::{Code, Function, Op, choose, nothing, sequence, when};
use pocketlud_language::{Error, Result};

use crate::declaration::{Feature, ludemes};
use crate::effects::{as_actions, visit_moves};
use crate::lower::{Lower, Meaning};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// After a move, each of the mover's moves that is the only one to its site is made, until there is none.
    /// `(meta (automove))`
    metaRule "(automove)" needs [Automove];
}

/// Code that makes those of the `legal` moves. All that are found together are made together.
pub(super) fn after_each_move(cx: &mut Lower, legal: &Code) -> Result<Code> {
    if !cx.survey.has(Feature::Automove) {
        return Ok(nothing());
    } else if cx.survey.has(Feature::Roll) {
        return Err(Error::unsupported(cx.rules.span, "`automove` in a game with rolls"));
    }
    let (forced, open) = (cx.names.set(), cx.names.set());
    let tally = visit_moves(cx, legal.clone(), |parts| {
        let note =
            choose(forced.contains(&parts.to), open.insert(&parts.to), forced.insert(&parts.to));
        when(parts.to.clone().at_least(0), note)
    });
    let find = [
        forced.clear(),
        open.clear(),
        tally,
        forced.combine(Combine::Drop, open),
        forced.has_any(),
    ];
    let moves =
        legal.clone().rewrite_moves(&mut |parts| when(forced.contains(&parts.to), parts.into()));
    let rounds = sequence(find).repeat(as_actions(cx, moves).inside(Op::Batch));
    let function = Function {
        parameters: Vec::new(),
        body: forced.scope(open.scope(rounds)),
        has_result: false,
    };
    Ok(Code::call(cx.functions.add(&mut cx.names, function)))
}
