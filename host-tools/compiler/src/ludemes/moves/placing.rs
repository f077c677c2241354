//! Adding, removing and changing pieces where they stand.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::{Combine, Field};
use pocketlud_language::{Call, Result, ludemes};

use super::parts::Part;
use crate::ir::{Action, Array, Code, OFF, Op, Variable, Width, choose, nothing, sequence, when};
use crate::lower::{Lower, Region, offer};
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Puts a piece, by default the one with the mover's number, on a site.
    moves "(move Add [piece] to [count:int] [stack:bool] [then])" [Place] => add;
    /// Adds a piece to every such site.
    moves "(add [piece] to [count:int] [stack:bool] [then])" [Place] => add;
    /// Takes a site with the mover's piece.
    moves "(move Claim [piece] to [then])" [Place] => add;
    /// Takes every such site.
    moves "(claim [piece] to [then])" [Place] => add;
    /// Takes what is on a site off, or the top of its stack, now or at the end of the turn.
    moves "(move Remove [siteType] sites=int|region [level:int] [at:StartOfTurn|EndOfTurn] [count:int] [then])" [Remove] => remove;
    /// Removes the pieces of every such site.
    moves "(remove [siteType] sites=int|region [level:int] [at:StartOfTurn|EndOfTurn] [count:int] [then])" [Remove] => remove;
    /// Turns the piece on a site into one of some others.
    moves "(move Promote [siteType] [site=int] piece [of=who|role] [then])" [Promote] => promote;
    /// Turns the piece on a site into another.
    moves "(promote [siteType] [site=int] piece [of=who|role] [then])" [Promote] => promote;
    /// Turns a piece over.
    moves "(flip [siteType] [site=int] [then])" [Flip] => flip;
    /// Sets the number of pieces on a site.
    moves "(set Count [siteType] at:int [level:int] int [then])" => set_count;
    /// Sets the state of a site.
    moves "(set State [siteType] at:int [level:int] int [then])" [PieceState] => |cx, call| set_field(cx, call, Field::State);
    /// Sets the value of the piece on a site.
    moves "(set Value [siteType] at:int [level:int] int [then])" [PieceState] => |cx, call| set_field(cx, call, Field::Value);
    /// Exchanges the pieces on two sites, by default the ends of the last move.
    moves "(move Swap Pieces [a=int] [b=int] [then])" [Swap] => swap;
    /// Such an exchange, as an effect.
    moves "(swap Pieces [a=int] [b=int] [then])" [Swap] => swap;
}

/// Defers putting `count` of `piece` on `site`, an atom, with a state and a value if they are given.
pub(in crate::ludemes) fn add_piece(
    cx: &mut Lower,
    site: &Code,
    piece: Code,
    count: Code,
    fields: [Option<Code>; 2],
) -> Code {
    let mut actions = vec![cx.act(Action::Place, [site.clone(), piece, count])];
    for (field, value) in [Field::State, Field::Value].into_iter().zip(fields) {
        let Some(value) = value.filter(|value| !value.is(OFF)) else { continue };
        let set = cx.act(Action::SetField(field), [site.clone(), OFF.into(), value.clone()]);
        actions.push(when(value.at_least(0), set));
    }
    sequence(actions)
}

fn add(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (arrival, count) = (Part::of(call, "to"), cx.arg_or(call, "count", 1)?);
    let pieces =
        if call.arg("piece").is_some() { super::pieces(cx, call)? } else { vec![cx.mover()] };
    let pieces = cx.series_of(pieces);
    let moves = cx.each(pieces, |cx, piece| {
        let moves = arrival.sites(cx, cx.scope.to.clone())?.each(cx, |cx, to| {
            let is_allowed = cx.with_to(&to, |cx| arrival.condition(cx, true))?;
            let state = call.call("piece").and_then(|piece| piece.arg("state"));
            let state = cx.with_to(&to, |cx| state.map(|state| cx.code(state)).transpose())?;
            let effect = cx.with(
                |scope| (scope.from, scope.to) = (to.clone(), to.clone()),
                |cx| arrival.effect(cx),
            )?;
            let mut actions =
                vec![effect, add_piece(cx, &to, piece.clone(), count.clone(), [state, None])];
            if let Some(level) = arrival.arg("level") {
                let level = cx.with_to(&to, |cx| cx.code(level))?;
                actions.push(cx.act(Action::Carry, [to.clone(), to.clone(), OFF.into(), level]));
            }
            Ok(when(is_allowed, offer(MoveKind::Place, &to, &to, sequence(actions))))
        })?;
        Ok(when(piece.greater(0), moves))
    })?;
    Ok(when(count.at_least(1), moves))
}

/// The sites whose pieces go at the end of the turn.
pub(in crate::ludemes) fn doomed() -> Array {
    Variable::new("doomed", Width::Set).array()
}

/// Removes those pieces, unless the turn goes on.
pub(in crate::ludemes) fn remove_doomed(cx: &mut Lower) -> Result<Code> {
    if !cx.mentions(&["EndOfTurn"]) {
        return Ok(nothing());
    }
    let removal = Region::stored(doomed()).with_set(cx, |cx, set| {
        let each = Region::local(set)
            .each(cx, |_, site| Ok(Code::act(Action::Remove, [site, OFF.into()])))?;
        Ok(sequence([each, set.clear(), Code::act(Action::StoreSet(doomed(), set), [])]))
    })?;
    Ok(when(cx.mover().differs(cx.next()), removal))
}

fn remove(cx: &mut Lower, call: &Call) -> Result<Code> {
    let sites = cx.region(call.required("sites")?)?;
    sites.each(cx, |cx, site| {
        let action =
            if call.word("at") == Some("EndOfTurn") {
                let set = cx.names.set();
                let marked = Region::stored(doomed())
                    .union(Region::one(site.clone()))
                    .combine_into(cx, set, Combine::Replace)?;
                set.scope(sequence([marked, Code::act(Action::StoreSet(doomed(), set), [])]))
                    .inside(Op::Defer)
            } else {
                let level = if cx.has_stacks { cx.level_arg(call)? } else { 0.into() };
                let level = cx.bind(level, |cx, level| {
                    Ok(choose(
                        level
                            .clone()
                            .equals(cx.count_at(&site) - 1)
                            .and((call.arg("level").is_some()).into()),
                        OFF,
                        level,
                    ))
                })?;
                let (count, once) =
                    (cx.arg_or(call, "count", 1)?, cx.act(Action::Remove, [site.clone(), level]));
                let round = cx.names.local();
                if count.is(1) {
                    once
                } else {
                    round.over_range(0, count.arithmetic(crate::ir::Arithmetic::Maximum, 1), once)
                }
            };
        Ok(when(cx.is_occupied(site.clone()), offer(MoveKind::Remove, &site, &site, action)))
    })
}

fn promote(cx: &mut Lower, call: &Call) -> Result<Code> {
    let kinds = call.call("piece").map_or(&[][..], |piece| piece.items("kinds"));
    let pieces = match call.arg("of") {
        Some(owner) if kinds.iter().all(|kind| kind.string().is_some()) => {
            let owner = cx.code(owner)?;
            kinds
                .iter()
                .filter_map(|kind| kind.string())
                .map(|name| cx.piece_of(name, owner.clone()))
                .collect()
        }
        _ => super::pieces(cx, call)?,
    };
    let (pieces, site) = (cx.series_of(pieces), cx.arg_or(call, "site", cx.scope.to.clone())?);
    Region::one(site).each(cx, |cx, site| {
        cx.each(pieces, |cx, piece| {
            let replace = [
                cx.act(Action::Remove, [site.clone(), OFF.into()]),
                cx.act(Action::Place, [site.clone(), piece.clone(), 1.into()]),
            ];
            Ok(when(piece.greater(0), offer(MoveKind::Promote, &site, &site, sequence(replace))))
        })
    })
}

fn flip(cx: &mut Lower, call: &Call) -> Result<Code> {
    let site = cx.arg_or(call, "site", cx.scope.to.clone())?;
    Region::one(site).each(cx, |cx, site| {
        let turn = |cx: &mut Lower, level: Code| {
            let piece = cx.field(Field::Piece, site.clone(), level.clone());
            let [one, other] = [0, 1].map(|side| {
                cx.by_piece(piece.clone(), OFF, |kind| kind.flips.map_or(OFF, |flips| flips[side]))
            });
            let state =
                cx.bind(cx.field(Field::State, site.clone(), level.clone()), |_, state| {
                    Ok(choose(
                        state.clone().equals(&one),
                        other.clone(),
                        choose(state.clone().equals(other), one, state),
                    ))
                })?;
            Ok(cx.act(Action::SetField(Field::State), [site.clone(), level, state]))
        };
        let levels = cx.levels(&site);
        let mut actions = vec![cx.each(levels.clone(), turn)?];
        if cx.has_stacks {
            actions.push(cx.each(levels, |cx, level| {
                Ok(cx.act(Action::Carry, [site.clone(), site.clone(), OFF.into(), level]))
            })?);
        }
        Ok(when(cx.is_occupied(site.clone()), cx.effect(sequence(actions))?))
    })
}

fn set_count(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (site, count) = (cx.arg(call, "at")?, cx.arg(call, "int")?);
    cx.bind(site, |cx, site| {
        cx.deferred_effect(Code::act(Action::SetCount, [site.clone(), cx.piece_at(site), count]))
    })
}

fn set_field(cx: &mut Lower, call: &Call, field: Field) -> Result<Code> {
    let (site, level, value) = (cx.arg(call, "at")?, cx.level_arg(call)?, cx.arg(call, "int")?);
    cx.bind(site, |cx, site| {
        cx.bind(value, |cx, value| {
            let set = cx.act(Action::SetField(field), [site.clone(), level, value.clone()]);
            Ok(when(site.at_least(0).and(value.at_least(0)), cx.effect(set)?))
        })
    })
}

fn swap(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (a, b) =
        (cx.arg_or(call, "a", Array::LastFrom.get())?, cx.arg_or(call, "b", Array::LastTo.get())?);
    cx.bind(a, |cx, a| {
        cx.bind(b, |cx, b| {
            let there = cx.act(Action::Carry, [a.clone(), b.clone(), OFF.into(), OFF.into()]);
            let back = when(
                cx.is_occupied(b.clone()),
                cx.act(Action::Place, [a.clone(), cx.piece_at(&b), 1.into()]),
            );
            Ok(offer(MoveKind::Travel, a, b, sequence([there, back])))
        })
    })
}
