//! Taking pieces off, at once or when the turn ends.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::Combine;
use pocketlud_ir::{
    Action, Arithmetic, Code, OFF, Op, Relevance, StoredSet, choose, nothing, pseudo_move,
    sequence, when,
};
use pocketlud_language::Result;

use crate::declaration::{Feature, ludemes};
use crate::effects::act;
use crate::lower::{Lower, Meaning, Region};
use crate::quirks::leftovers;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Takes what is on a site off, or the top of its stack, now or at the end of the turn.
    /// `(move Remove (sites Occupied by:Next))`
    moves "(move Remove [siteType] sites=int|region [level:int] [at:StartOfTurn|EndOfTurn] [count:int] [then])" [Remove]
        needs |at| [
            Choice,
            LateRemovals if at == Some("EndOfTurn"),
            TurnOrigin if at == Some("StartOfTurn"),
        ]
    /// Removes the pieces of every such site.
    /// `(apply (remove (between)))`
    moves "(remove [siteType] sites=int|region [level:int] [at:StartOfTurn|EndOfTurn] [count:int] [then])" [Remove]
        needs |at| [
            LateRemovals if at == Some("EndOfTurn"),
            TurnOrigin if at == Some("StartOfTurn"),
        ]
        as RemoveArgs { sites, level, at, count } => remove;
}

fn remove(cx: &mut Lower, args: &RemoveArgs) -> Result<Code> {
    cx.region(args.sites)?.each(cx, |cx, site| {
        let action = match args.at {
            Some("EndOfTurn") => mark(cx, &site)?,
            _ => take_off(cx, args, &site)?,
        };
        Ok(when(
            cx.board.is_occupied(site.clone()),
            pseudo_move(MoveKind::Remove, &site, &site, action),
        ))
    })
}

fn take_off(cx: &mut Lower, args: &RemoveArgs, site: &Code) -> Result<Code> {
    let level = match args.level {
        _ if !cx.board.has_stacks => 0.into(),
        None => OFF.into(),
        // The level that is on top now stands for whichever is on top by then.
        Some(level) => {
            let level = cx.code(level)?.arithmetic(Arithmetic::Maximum, 0);
            let top = cx.board.count_at(site) - 1;
            cx.names.bind(level, |_, level| choose(level.clone().equals(top), OFF, level))
        }
    };
    let count = cx.code_or(args.count, 1)?;
    let once = cx.bind(level, |cx, level| {
        let left = cx.bind(level.clone().at_least(0), |cx, is_named| {
            Ok(leftovers::vacate(cx, site, &is_named))
        })?;
        Ok(sequence([left, act(cx, Action::Remove, [site.clone(), level])]))
    })?;
    if count.is(1) {
        return Ok(once);
    }
    Ok(cx.names.local().over_range(0, count.arithmetic(Arithmetic::Maximum, 1), once))
}

/// Defers adding `site` to those that are [`marked_for_removal`].
fn mark(cx: &mut Lower, site: &Code) -> Result<Code> {
    let (set, sites) =
        (cx.names.set(), Region::stored(marked_for_removal()).union(Region::one(site.clone())));
    let store = marked_for_removal().store(set);
    Ok(set
        .scope(sequence([sites.combine_into(cx, set, Combine::Replace)?, store]))
        .inside(Op::Defer))
}

/// The sites whose pieces go at the end of the turn.
pub(crate) fn marked_for_removal() -> StoredSet {
    StoredSet::named("marked for removal", Relevance::Situation)
}

/// Removes those pieces, unless the turn goes on.
pub(crate) fn remove_marked(cx: &mut Lower) -> Result<Code> {
    if !cx.survey.has(Feature::LateRemovals) {
        return Ok(nothing());
    }
    let removal = Region::stored(marked_for_removal()).with_set(cx, |cx, set| {
        let each = Region::local(set)
            .each(cx, |_, site| Ok(Code::act(Action::Remove, [site, OFF.into()])))?;
        Ok(sequence([each, set.clear(), marked_for_removal().store(set)]))
    })?;
    Ok(when(cx.mover().differs(cx.seats().next()), removal))
}
