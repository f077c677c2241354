//! Taking pieces off, at once or when the turn ends.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::{Combine, Field};
use pocketlud_ir::{
    Action, Arithmetic, Code, OFF, Op, Relevance, StoredList, StoredSet, choose, nothing,
    pseudo_move, sequence, when,
};
use pocketlud_language::Result;

use super::large_tiles;
use crate::declaration::{Feature, ludemes};
use crate::effects::{act, taken_values};
use crate::lower::{Lower, Meaning, Region, series};
use crate::quirks::{blank_pieces, former_pieces, leftovers, weighed_levels};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Takes what is on a site off, or the top of its stack, now or at the end of the turn.
    /// `(move Remove (sites Occupied by:Next))`
    moves "(move Remove [siteType] sites=int|region [level:int] [at:StartOfTurn|EndOfTurn] [count:int] [then])" [Remove]
        needs |at, count| [
            Choice,
            LateRemovals if at == Some("EndOfTurn"),
            CountedLateRemovals if at == Some("EndOfTurn") && count.is_some(),
            TurnOrigin if at == Some("StartOfTurn"),
        ]
    /// Removes the pieces of every such site.
    /// `(apply (remove (between)))`
    moves "(remove [siteType] sites=int|region [level:int] [at:StartOfTurn|EndOfTurn] [count:int] [then])" [Remove]
        needs |at, count| [
            LateRemovals if at == Some("EndOfTurn"),
            CountedLateRemovals if at == Some("EndOfTurn") && count.is_some(),
            TurnOrigin if at == Some("StartOfTurn"),
        ]
        as RemoveArgs { sites, level, at, count } => remove;
}

fn remove(cx: &mut Lower, args: &RemoveArgs) -> Result<Code> {
    cx.region(args.sites)?.each(cx, |cx, site| {
        let action = match args.at {
            Some("EndOfTurn") => sequence([mark(cx, &site)?, mark_again(cx, args, &site)?]),
            _ if cx.equipment.has_large_tiles() => large_tiles::remove(cx, &site)?,
            _ => take_off(cx, args, &site)?,
        };
        let action = sequence([note_value(cx, args, &site)?, action]);
        let has_piece = match cx.equipment.has_large_tiles() || blank_pieces::can_arise(cx) {
            true => cx.board.piece_at(&site).differs(0),
            false => cx.board.is_occupied(site.clone()),
        };
        Ok(when(has_piece, pseudo_move(MoveKind::Remove, &site, &site, action)))
    })
}

/// Defers noting what the removal is worth, if any rule asks.
fn note_value(cx: &mut Lower, args: &RemoveArgs, site: &Code) -> Result<Code> {
    if !cx.survey.has(Feature::TakenValues) {
        return Ok(nothing());
    }
    let count = cx.code_or(args.count, 1)?.arithmetic(Arithmetic::Maximum, 1);
    let level = cx.code_or(args.level, OFF)?;
    Ok(add_values(cx, site, level, &count, |add| add.inside(Op::Defer)))
}

/// Adds the value of `count` removals from `level` of `site` to what the ply took, as `timed` has it.
fn add_values(
    cx: &mut Lower,
    site: &Code,
    level: Code,
    count: &Code,
    timed: fn(Code) -> Code,
) -> Code {
    let levels = weighed_levels::of(level).into_iter().enumerate();
    sequence(levels.map(|(index, level)| {
        let value = cx.board.field(Field::Value, site.clone(), level) * count;
        cx.names.bind(value, |_, value| {
            timed(taken_values().set_at(index, taken_values().at(index) + value))
        })
    }))
}

/// Takes a piece that was marked off `site` at once. Its value counts a second time, as in Ludii.
fn take_marked(cx: &mut Lower, site: Code) -> Result<Code> {
    let is_weighed = cx.survey.has(Feature::TakenValues);
    let note = if is_weighed {
        add_values(cx, &site, OFF.into(), &1.into(), |add| add)
    } else {
        nothing()
    };
    let level = if cx.survey.has(Feature::CountedLateRemovals) { 0 } else { OFF };
    Ok(sequence([note, Code::act(Action::Remove, [site, level.into()])]))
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

/// Defers listing `site` once for each piece of its stack that goes after the first.
fn mark_again(cx: &mut Lower, args: &RemoveArgs, site: &Code) -> Result<Code> {
    let Some(count) = args.count.filter(|_| cx.board.has_stacks) else { return Ok(nothing()) };
    let count = cx.code(count)?;
    let others = series::counting(cx, 1, count);
    series::each(cx, others, |_, _| Ok(marked_again().push(site).inside(Op::Defer)))
}

fn marked_again() -> StoredList {
    StoredList::named("marked again")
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
        let each = Region::local(set).each(cx, |cx, site| {
            let is_listed = Code::from(cx.survey.has(Feature::CountedLateRemovals));
            let delisted = when(is_listed, former_pieces::forget(cx, &site, &0.into()));
            Ok(sequence([delisted, take_marked(cx, site)?]))
        })?;
        Ok(sequence([each, set.clear(), marked_for_removal().store(set)]))
    })?;
    let mut steps = vec![removal];
    if cx.board.has_stacks && cx.survey.has(Feature::CountedLateRemovals) {
        let sites = marked_again().series(&mut cx.names);
        steps.push(series::each(cx, sites, |cx, site| {
            Ok(sequence([former_pieces::keep_top(cx, &site), take_marked(cx, site)?]))
        })?);
        steps.push(marked_again().clear());
    }
    Ok(when(cx.mover().differs(cx.seats().next()), sequence(steps)))
}
