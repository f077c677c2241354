//! Moves to a neighbour, to the end of a walk, or between any sites.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::Field;
use pocketlud_geometry::{Direction, SiteType};
use pocketlud_ir::{
    Action, Arithmetic, Code, Entry, OFF, Op, choose, nothing, pseudo_move, sequence, when,
};
use pocketlud_language::{Call, Error, Result, Term, ludemes};

use super::parts::{Part, carry};
use crate::lower::{End, Lower, Region};
use crate::ludemes::{ToCode, regions};

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Moves a piece to a neighbouring site.
    moves "(move Step [from] [direction] to [stack:bool] [then])" [Step] => step;
    /// A step, as an effect or a question.
    moves "(step [from] [direction] to [stack:bool] [then])" [Step] => step;
    /// Moves a piece to the end of a walk, as a knight does.
    moves "(move Leap [from] walks={{step}} [forward:bool] [rotations:bool] to [then])" [Leap] => leap;
    /// A leap, as an effect or a question.
    moves "(leap [from] walks={{step}} [forward:bool] [rotations:bool] to [then])" [Leap] => leap;
    /// Moves a piece, so many, a stack or a copy between any two sites.
    moves "(move from to [count:int] [copy:bool] [stack:bool] [role] [then])" [Transfer] => transfer;
    /// Such a move, as an effect or a question.
    moves "(fromTo from to [count:int] [copy:bool] [stack:bool] [role] [then])" [Transfer] => transfer;
    /// Names a site or two, and leaves the rest to the consequence.
    moves "(move Select from [to] [role] [then])" => select;
    /// A selection, as a question.
    moves "(select from [to] [role] [then])" => select;
}

/// Offers a move from `from` to each site of the list `targets` that the `(to ...)` accepts.
fn travel(cx: &mut Lower, call: &Call, from: &Code, targets: Code) -> Result<Code> {
    let (arrival, targets) = (Part::of(call, "to"), cx.sites_of_list(targets));
    cx.each(targets, |cx, to| {
        cx.with_to(&to, |cx| {
            let actions = sequence([arrival.effect(cx)?, carry(cx, call, from, &to)?]);
            Ok(when(
                arrival.condition(cx, true)?,
                pseudo_move(MoveKind::Travel, from, &to, actions),
            ))
        })
    })
}

fn step(cx: &mut Lower, call: &Call) -> Result<Code> {
    let origin = Part::of(call, "from");
    // The directions of a step from one site still see the `(from)` of the ludemes around it.
    let is_region = |sites: &Call| sites.declaration.yields == "region";
    let has_one_origin = !origin.arg("sites").and_then(Term::call).is_some_and(is_region);
    let outer = has_one_origin.then(|| cx.scope.from.clone());
    origin.each_origin(cx, |cx, from| {
        let seen = outer.unwrap_or(from.clone());
        let targets = cx.with_from(&seen, |cx| cx.directions_arg(call, &from))?.steps(cx, &from);
        travel(cx, call, &from, targets)
    })
}

fn leap(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (only_forward, rotates) =
        (cx.flag(call, "forward")?, cx.fixed_or(call, "rotations", 1)? != 0);
    Part::of(call, "from").each_origin(cx, |cx, from| {
        let (key, facings) =
            if only_forward { cx.facing(&from) } else { (0.into(), vec![Direction::All]) };
        let facings = cx
            .keyed_directions(key, facings.into_iter().map(|facing| vec![facing]).collect())
            .total();
        let targets = facings.table(cx, &from, Entry::empty_list(), |sites, site, facing| {
            let [x, y, _] = sites.position(site);
            let point = Direction::COMPASS.iter().position(|point| facing.contains(point));
            let is_ahead = |&end: &usize| {
                let [to_x, to_y, _] = sites.position(end);
                let (sine, cosine) =
                    (point.unwrap_or(0) as f64 * std::f64::consts::PI / 8.0).sin_cos();
                point.is_none() || (to_x - x) * sine + (to_y - y) * cosine > 1e-6
            };
            let ends = regions::walk_ends(sites, site, call.items("walks"), rotates);
            Entry::list(
                ends.into_iter().filter(is_ahead).collect::<std::collections::BTreeSet<_>>(),
            )
        });
        travel(cx, call, &from, targets)
    })
}

fn transfer(cx: &mut Lower, call: &Call) -> Result<Code> {
    let arrival = Part::of(call, "to");
    Part::of(call, "from").each_origin(cx, |cx, from| {
        let targets = arrival.sites(cx, cx.scope.to.clone())?;
        let count = call.arg("count").map(|count| cx.code(count)).transpose()?;
        let moves = targets.each(cx, |cx, to| {
            cx.with_to(&to, |cx| {
                let has_level =
                    Part::of(call, "from").arg("level").or(arrival.arg("level")).is_some();
                let action = match count {
                    Some(count) if !has_level => cx.bind(count, |cx, count| {
                        let noted = cx.note_double_entry(&from, &to, &count);
                        let carry = cx.act(Action::CarryMany, [from.clone(), to.clone(), count]);
                        Ok(sequence([noted, carry]))
                    })?,
                    _ if call.arg("copy").is_some() => copy_or_carry(cx, call, &from, &to)?,
                    _ => carry(cx, call, &from, &to)?,
                };
                let is_allowed = arrival.condition(cx, true)?;
                let actions = sequence([arrival.effect(cx)?, action]);
                Ok(when(is_allowed, pseudo_move(MoveKind::Travel, &from, &to, actions)))
            })
        })?;
        Ok(when(cx.is_occupied(from), moves))
    })
}

fn copy_or_carry(cx: &mut Lower, call: &Call, from: &Code, to: &Code) -> Result<Code> {
    let [piece, state, value] = [Field::Piece, Field::State, Field::Value]
        .map(|field| cx.field(field, from.clone(), OFF.into()));
    let cleared =
        if cx.has_stacks { nothing() } else { cx.act(Action::Remove, [to.clone(), 0.into()]) };
    let copy =
        sequence([cleared, super::add_piece(cx, to, piece, 1.into(), [state, value].map(Some))]);
    Ok(choose(cx.arg(call, "copy")?, copy, carry(cx, call, from, to)?))
}

fn select(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (origin, arrival) = (Part::of(call, "from"), Part::of(call, "to"));
    if let Some(effect) = arrival.arg("apply") {
        cx.warnings.push(Error::unsupported(
            effect.span,
            "a selection has no effect, as in Ludii: use `then`",
        ));
    }
    let origins = origin.sites(cx, cx.scope.from.clone())?;
    selectable(cx, call, "from", origins).each(cx, |cx, from| {
        cx.with(
            |scope| (scope.from, scope.to) = (from.clone(), from.clone()),
            |cx| {
                let moves = match arrival.arg("sites") {
                    None => selection(cx, call, &from, &from)?,
                    Some(sites) => {
                        let targets = cx.region(sites)?;
                        selectable(cx, call, "to", targets).each(cx, |cx, to| {
                            cx.with_to(&to, |cx| {
                                Ok(when(
                                    arrival.condition(cx, true)?,
                                    selection(cx, call, &from, &to)?,
                                ))
                            })
                        })?
                    }
                };
                Ok(when(origin.condition(cx, true)?, moves))
            },
        )
    })
}

/// Hands are made of cells, so a selection of vertices or edges cannot reach them.
fn selectable(cx: &Lower, call: &Call, part: &str, sites: Region) -> Region {
    let named = Part::of(call, part).arg("siteType").and_then(Term::word);
    match named.and_then(SiteType::from_word).unwrap_or(cx.equipment.board.default_type()) {
        SiteType::Cell => sites,
        _ if cx.equipment.hands.iter().all(|hand| hand.holds_dice) => sites,
        other => sites.intersection(Region::of(0..cx.equipment.board.sites(other).len())),
    }
}

fn selection(cx: &mut Lower, call: &Call, from: &Code, to: &Code) -> Result<Code> {
    let mut notes = vec![cx.note_ends(from, to).inside(Op::Defer)];
    let last_part = if call.arg("to").is_some() { "to" } else { "from" };
    for (end, part, site) in [(End::From, "from", from), (End::To, last_part, to)] {
        let top = (cx.count_at(site) - 1).arithmetic(Arithmetic::Maximum, 0);
        let level = cx.code_or(Part::of(call, part).arg("level"), top)?;
        notes.push(cx.note_level(end, level));
    }
    Ok(pseudo_move(MoveKind::Select, from, to, sequence(notes)))
}
