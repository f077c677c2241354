//! Moves to a neighbour, to the end of a walk, or between any sites.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::Field;
use pocketlud_geometry::{Direction, SiteType};
use pocketlud_ir::{
    Action, Arithmetic, Code, Entry, OFF, Op, choose, nothing, pseudo_move, sequence, when,
};
use pocketlud_language::{Error, Result};

use super::carry::Carrier;
use super::placing::add_piece;
use super::{large_tiles, rotations};
use crate::declaration::{Feature, ludemes};
use crate::effects::{End, act, note_ends, note_level};
use crate::lower::{Directions, KnownPiece, Lower, Meaning, Reach, Region, series};
use crate::ludemes::parts::directions::{directions_or_adjacent, facing};
use crate::ludemes::parts::travel::Part;
use crate::ludemes::parts::walks::walk_ends;
use crate::quirks::{idle_selection, stale_entries};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Moves a piece to a neighbouring site.
    /// `(move Step Forward (to if:(is Empty (to))))`
    moves "(move Step [from] [direction] to [stack:bool] [then])" [Step]
        needs |stack| [Choice, Step, Stacking(stack)]
    /// A step, as an effect or a question.
    /// `(can Move (step (from (last To)) (to if:(is Empty (to)))))`
    moves "(step [from] [direction] to [stack:bool] [then])" [Step]
        needs |stack| [Step, Stacking(stack)]
        as StepArgs { call, from, direction, to, stack } => step;
    /// Moves a piece to the end of a walk, as a knight does.
    /// `(move Leap {{F F R F} {F F L F}} (to if:(is Empty (to))))`
    moves "(move Leap [from] walks={{step}} [forward:bool] [rotations:bool] to [then])" [Leap]
        needs [Choice]
    /// A leap, as an effect or a question.
    /// `(sites To (leap (from (last To)) {{F F R F} {F F L F}} (to if:(is Occupied (to)))))`
    moves "(leap [from] walks={{step}} [forward:bool] [rotations:bool] to [then])" [Leap]
        as LeapArgs { call, from, walks, forward, rotations, to } => leap;
    /// Moves a piece, so many, a stack or a copy between any two sites.
    /// `(move (from (handSite Mover)) (to (sites Empty)))`
    moves "(move from to [count:int] [copy:bool] [stack:bool] [role] [then])" [Transfer]
        needs |stack, from, to, count, role| [
            Choice,
            Chooser(role),
            Transfer,
            HeapMoves if count.is_some(),
            Stacks if from.level.is_some(),
            FromLevel if from.level.is_some(),
            FromTop if from.level.or(to.level).or(count).is_none(),
            UsesRotations if to.rotations.is_some() && !to.has_effect(),
            Stacking(stack),
        ]
    /// Such a move, as an effect or a question.
    /// `(fromTo (from (to)) (to (handSite Mover)) count:(count at:(to)))`
    moves "(fromTo from to [count:int] [copy:bool] [stack:bool] [role] [then])" [Transfer]
        needs |stack, from, to, count| [
            Transfer,
            HeapMoves if count.is_some(),
            Stacks if from.level.is_some(),
            FromLevel if from.level.is_some(),
            FromTop if from.level.or(to.level).or(count).is_none(),
            UsesRotations if to.rotations.is_some() && !to.has_effect(),
            Stacking(stack),
        ]
        as TransferArgs { call, from, to, count, copy, stack } => transfer;
    /// Names a site or two, and leaves the rest to the consequence.
    /// `(move Select (from (sites Mover) if:(is Occupied (from))) (then (sow)))`
    moves "(move Select from [to] [role] [then])" needs |role| [Choice, Chooser(role)]
    /// A selection, as a question.
    /// `(can Move (select (from (sites Mover) if:(is Occupied (from)))))`
    moves "(select from [to] [role] [then])"
        as SelectArgs { from, to } => select;
}

/// A move from `from` to each site of the list `targets` that the `(to ...)` accepts.
fn travel(
    cx: &mut Lower,
    carrier: Carrier,
    arrival: Part,
    from: &Code,
    targets: Code,
) -> Result<Code> {
    let targets = series::of_list(cx, targets);
    series::each(cx, targets, |cx, to| {
        cx.with_to(&to, |cx| {
            let actions = sequence([arrival.effect(cx)?, carrier.carry(cx, from, &to)?]);
            Ok(when(
                arrival.condition(cx, true)?,
                pseudo_move(MoveKind::Travel, from, &to, actions),
            ))
        })
    })
}

fn step(cx: &mut Lower, args: &StepArgs) -> Result<Code> {
    let origin = args.from;
    // The directions of a step from one site still see the `(from)` of the ludemes around it.
    let outer = (!origin.has_region()).then(|| cx.scope.from.clone());
    origin.each_origin(cx, |cx, from| {
        let seen = outer.unwrap_or(from.clone());
        let directions =
            cx.with_from(&seen, |cx| directions_or_adjacent(cx, args.direction, &from))?;
        let carrier = Carrier::new(args.call, args.from, args.to, args.stack);
        let mut moves = |cx: &mut Lower, targets| travel(cx, carrier, args.to, &from, targets);
        if let Some(moves) = directions.point_by_point(cx, &from, Reach::Steps, &mut moves)? {
            return Ok(moves);
        }
        let targets = directions.steps(cx, &from);
        moves(cx, targets)
    })
}

fn leap(cx: &mut Lower, args: &LeapArgs) -> Result<Code> {
    let (only_forward, rotates) = (cx.flag(args.forward)?, cx.fixed_or(args.rotations, 1)? != 0);
    args.from.each_origin(cx, |cx, from| {
        let (key, facings) =
            if only_forward { facing(cx, &from) } else { (0.into(), vec![Direction::All]) };
        let facings =
            Directions::keyed(cx, key, facings.into_iter().map(|facing| vec![facing]).collect())
                .total();
        let targets = facings.table(cx, &from, Entry::empty_list(), &|sites, site, facing| {
            let [x, y, _] = sites.position(site);
            let point = Direction::COMPASS.iter().position(|point| facing.contains(point));
            let is_ahead = |&end: &usize| {
                let [to_x, to_y, _] = sites.position(end);
                let (sine, cosine) =
                    (point.unwrap_or(0) as f64 * std::f64::consts::PI / 8.0).sin_cos();
                point.is_none() || (to_x - x) * sine + (to_y - y) * cosine > 1e-6
            };
            let ends = walk_ends(sites, site, args.walks, rotates);
            Entry::list(
                ends.into_iter().filter(is_ahead).collect::<std::collections::BTreeSet<_>>(),
            )
        });
        travel(cx, Carrier::new(args.call, args.from, args.to, None), args.to, &from, targets)
    })
}

fn transfer(cx: &mut Lower, args: &TransferArgs) -> Result<Code> {
    args.from.each_origin(cx, |cx, from| {
        if !cx.equipment.has_large_tiles() {
            return transfer_from(cx, args, from);
        }
        if let Some(option) = args.count.or(args.copy) {
            return Err(Error::unsupported(option.span, "`count:` or `copy:` beside large tiles"));
        }
        let (piece, owner) = (cx.board.piece_at(&from), cx.board.owner(from.clone(), OFF.into()));
        let pieces = cx.equipment.pieces_where(|kind| !kind.is_large());
        let known = KnownPiece { site: from.clone(), owner, pieces };
        let small = cx.with(
            |scope| scope.known_piece = Some(known),
            |cx| transfer_from(cx, args, from.clone()),
        )?;
        let large = large_tiles::transfer(cx, &from, args.to)?;
        Ok(choose(large_tiles::is_large(cx, &piece), large, when(piece.differs(0), small)))
    })
}

fn transfer_from(cx: &mut Lower, args: &TransferArgs, from: Code) -> Result<Code> {
    let arrival = args.to;
    let targets = arrival.region(cx, cx.scope.to.clone())?;
    let count = args.count.map(|count| cx.code(count)).transpose()?;
    let moves = targets.each(cx, |cx, to| {
        cx.with_to(&to, |cx| {
            let has_level = args.from.level.or(arrival.level).is_some();
            let action = match count {
                Some(count) if !has_level => cx.bind(count, |cx, count| {
                    let noted = stale_entries::note(cx, &from, &to, &count);
                    let carry = act(cx, Action::CarryMany, [from.clone(), to.clone(), count]);
                    Ok(sequence([noted, carry]))
                })?,
                _ => copy_or_carry(cx, args, &from, &to)?,
            };
            let is_allowed = arrival.condition(cx, true)?;
            let actions = sequence([arrival.effect(cx)?, action]);
            let moves = rotations::each_arrival(cx, arrival, &to, |turn| {
                pseudo_move(MoveKind::Travel, &from, &to, sequence([actions, turn]))
            })?;
            Ok(when(is_allowed, moves))
        })
    })?;
    Ok(when(cx.board.is_occupied(from), moves))
}

fn copy_or_carry(cx: &mut Lower, args: &TransferArgs, from: &Code, to: &Code) -> Result<Code> {
    let carrier = Carrier::new(args.call, args.from, args.to, args.stack);
    let Some(copies) = args.copy else { return carrier.carry(cx, from, to) };
    let [piece, state, value] = [Field::Piece, Field::State, Field::Value]
        .map(|field| cx.board.field(field, from.clone(), OFF.into()));
    let cleared = if cx.board.has_stacks {
        nothing()
    } else {
        act(cx, Action::Remove, [to.clone(), 0.into()])
    };
    // Copying a field gives every site room for it, which a compact game spares if no rule sets it.
    let is_set = |features: &[Feature]| !cx.compact || features.iter().any(|&it| cx.survey.has(it));
    let can_flip = cx.equipment.pieces.iter().any(|kind| kind.flips.is_some());
    let state = Some(state).filter(|_| can_flip || is_set(&[Feature::States]));
    let value = Some(value).filter(|_| is_set(&[Feature::SetsValues, Feature::Rotations]));
    let mut copy = sequence([cleared, add_piece(cx, to, piece, 1.into(), [state, value])]);
    if cx.board.packs_rotations {
        copy = sequence([copy, super::rotations::turn(cx, to, cx.board.rotation(from.clone()))]);
    }
    Ok(choose(cx.code(copies)?, copy, carrier.carry(cx, from, to)?))
}

fn select(cx: &mut Lower, args: &SelectArgs) -> Result<Code> {
    let (origin, arrival) = (args.from, args.to);
    idle_selection::ignore(cx, arrival.apply);
    let origins = origin.region(cx, cx.scope.from.clone())?;
    selectable(cx, origin, origins).each(cx, |cx, from| {
        cx.with(
            |scope| (scope.from, scope.to) = (from.clone(), from.clone()),
            |cx| {
                let moves = match arrival.sites {
                    None => selection(cx, args, &from, &from)?,
                    Some(sites) => {
                        let targets = cx.region(sites)?;
                        selectable(cx, arrival, targets).each(cx, |cx, to| {
                            cx.with_to(&to, |cx| {
                                Ok(when(
                                    arrival.condition(cx, true)?,
                                    selection(cx, args, &from, &to)?,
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
fn selectable(cx: &Lower, part: Part, sites: Region) -> Region {
    match part.site_type.unwrap_or(cx.equipment.board.default_type()) {
        SiteType::Cell => sites,
        _ if cx.equipment.hands.iter().all(|hand| hand.holds_dice) => sites,
        other => sites.intersection(Region::of(0..cx.equipment.board.sites(other).len())),
    }
}

fn selection(cx: &mut Lower, args: &SelectArgs, from: &Code, to: &Code) -> Result<Code> {
    let mut notes = vec![note_ends(cx, from, to).inside(Op::Defer)];
    let last_part = if args.to.is_given() { args.to } else { args.from };
    for (end, part, site) in [(End::From, args.from, from), (End::To, last_part, to)] {
        let top = (cx.board.count_at(site) - 1).arithmetic(Arithmetic::Maximum, 0);
        let level = cx.code_or(part.level, top)?;
        notes.push(note_level(cx, end, level));
    }
    Ok(pseudo_move(MoveKind::Select, from, to, sequence(notes)))
}
