//! Captures by position: between, around and beside other pieces.

use pocketlud_engine::MoveKind;
use pocketlud_geometry::Direction;
use pocketlud_ir::Arithmetic::Maximum;
use pocketlud_ir::{
    Action, Array, Code, Entry, Flanks, Local, OFF, Op, choose, pseudo_move, sequence, when,
};
use pocketlud_language::{Error, Result, Span};

use super::slide::FAR;
use crate::declaration::{Match, Noun, ludemes};
use crate::effects::act;
use crate::lower::{
    Directions, Lower, Meaning, Scope, Seats, are_apart, by_site, give, series, sites_by_contents,
};
use crate::ludemes::parts::directions::directions_from;
use crate::ludemes::parts::pieces::{kinds, piece_number};
use crate::ludemes::parts::travel::Part;
use crate::quirks::site_for_owner;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Captures the rows `between` a site, by default the last move's end, and a friend at `to`.
    /// `(custodial (between (max 1) if:(is Enemy (who at:(between))) (apply (remove (between))))
    /// (to if:(is Friend (who at:(to)))))`
    moves "(custodial [from] [absolute] [between] [to] [then])" [Custodial]
        as CustodialArgs { span, from, absolute, between, to } => custodial;
    /// Captures each neighbour that has friends all round it, but for `except` sites.
    /// `(surround Orthogonal (between if:(is Enemy (who at:(between))) (apply (remove
    /// (between)))))`
    moves "(surround [from] [relation] [between] [to] [except:int] [with:piece] [then])" [Custodial]
        needs |with| [Names(Noun::Piece, Match::Whole, kinds(with))]
        as SurroundArgs { span, from, relation, between, to, except, with } => surround;
    /// Captures the two pieces, or rows, on opposite sides of a site.
    /// `(intervene (to if:(is Enemy (who at:(to))) (apply (remove (to)))))`
    moves "(intervene [from] [absolute] [between] [to] [then])" [Custodial]
        as InterveneArgs { span, from, absolute, between, to } => intervene;
    /// Captures the unbroken row of pieces that starts next to a site, by default in the last move's direction.
    /// `(directional (to if:(is Enemy (who at:(to))) (apply (remove (to)))))`
    moves "(directional [from] [direction] [to] [then])" [Custodial]
        as DirectionalArgs { span, from, direction, to } => directional;
}

/// On a board of more sites, making sets of the victims and the guards costs more than a few rays.
const MAX_ROW_BOARD: usize = 256;

/// Whether `part` accepts `site` as a victim.
pub(super) fn is_target(cx: &mut Lower, span: Span, part: Part, site: &Code) -> Result<Code> {
    site_for_owner::condition(cx, part.r#if, Seats::is_enemy, site, span)
}

fn is_friend(cx: &mut Lower, span: Span, part: Part, site: &Code) -> Result<Code> {
    cx.with_to(site, |cx| site_for_owner::condition(cx, part.r#if, Seats::is_friend, site, span))
}

/// The effect of `part`, or else the removal of the piece on `site`.
pub(super) fn capture(cx: &mut Lower, part: Part, site: &Code) -> Result<Code> {
    let removal = pseudo_move(
        MoveKind::Remove,
        site,
        site,
        act(cx, Action::Remove, [site.clone(), OFF.into()]),
    );
    Ok(part.effect_moves(cx)?.unwrap_or(when(cx.board.is_occupied(site.clone()), removal)))
}

fn custodial(cx: &mut Lower, args: &CustodialArgs) -> Result<Code> {
    let (victims, guard) = (args.between, args.to);
    let (least, most) = victims.range(cx, (0, FAR))?;
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let longest = most.constant().unwrap_or(FAR).clamp(0, FAR) as usize + 1;
        let rays = Directions::absolute(cx, vec![args.absolute.unwrap_or(Direction::Adjacent)])
            .rays(cx, &from, longest);
        if cx.optimise
            && least.is_within(i32::MIN, 1)
            && let Some(captures) = custodial_by_sets(cx, args, [&from, &rays, &most])?
        {
            return Ok(captures);
        }
        series::each_ray(cx, rays, |cx, ray| {
            let (length, end) = (cx.names.bounded((0, FAR)), cx.names.local());
            let is_victim = cx.bind(ray.item(length), |cx, site| {
                Ok(site
                    .clone()
                    .at_least(0)
                    .and(cx.with_between(&site, |cx| is_target(cx, args.span, victims, &site))?))
            })?;
            let measure = length.get().less(&most).and(is_victim).repeat(length.increase(1));
            let is_guarded =
                cx.with_between(&end.get(), |cx| is_friend(cx, args.span, guard, &end.get()))?;
            let is_guarded = end.get().at_least(0).or((!most.is(1)).into()).and(is_guarded);
            let indices = series::counting(cx, 0, length);
            let captures = series::each(cx, indices, |cx, index| {
                let site = cx.site_local();
                let bind = |scope: &mut Scope| (scope.between, scope.to) = (site.get(), end.get());
                Ok(site
                    .scope(ray.item(index), cx.with(bind, |cx| capture(cx, victims, &site.get()))?))
            })?;
            let is_long_enough = length.get().at_least(least.arithmetic(Maximum, 1));
            let closed =
                end.scope(ray.item(length).arithmetic(Maximum, OFF), when(is_guarded, captures));
            Ok(length.scope(0, sequence([measure, when(is_long_enough, closed)])))
        })
    })
}

/// The same captures as one operation on sets, if only the contents of sites decide them, and
/// nothing can tell in which order they are made.
fn custodial_by_sets(
    cx: &mut Lower,
    args: &CustodialArgs,
    [from, rays, most]: [&Code; 3],
) -> Result<Option<Code>> {
    let has_conditions = args.between.r#if.is_some() && args.to.r#if.is_some();
    let fits = has_conditions && cx.board.geometry().len() <= MAX_ROW_BOARD && are_apart(rays);
    let Some(most) = most.constant().filter(|&most| most > 0 && fits) else { return Ok(None) };
    let victims = sites_by_contents(cx, |cx, site| {
        cx.with_between(site, |cx| is_target(cx, args.span, args.between, site))
    })?;
    let guards = sites_by_contents(cx, |cx, site| {
        cx.with_between(site, |cx| is_friend(cx, args.span, args.to, site))
    })?;
    let (site, end) = (cx.site_local(), cx.names.local());
    let bind = |scope: &mut Scope| (scope.between, scope.to) = (site.get(), end.get());
    let captures = cx.with(bind, |cx| capture(cx, args.between, &site.get()))?;
    let (Some((victims, _)), Some((guards, edge_guards_nothing))) = (victims, guards) else {
        return Ok(None);
    };
    if !(edge_guards_nothing || most == 1)
        || captures.names(end.id)
        || !is_unordered(&captures, site, from)
    {
        return Ok(None);
    }
    let code = victims.with_set(cx, |cx, victims| {
        guards.with_set(cx, |cx, guards| {
            let (rows, most) = (cx.names.set(), u8::try_from(most).unwrap_or(u8::MAX));
            let find = rays.clone().inside(Op::Flanked(rows, Flanks { victims, guards, most }));
            Ok(rows.scope(sequence([find, site.over_members(rows, captures)])))
        })
    });
    code.map(Some)
}

/// Whether `captures` change only `site`, or `from` in the same way for each.
fn is_unordered(captures: &Code, site: Local, from: &Code) -> bool {
    let mut is_unordered = !captures.changes_its_surroundings();
    captures.visit(&mut |node| {
        is_unordered &= match &node.op {
            Op::Act(Action::Remove | Action::Place | Action::SetField(_)) => {
                node.args[0] == site.get()
                    || node.args[0] == *from
                        && node.free_locals().iter().all(|local| local.get() == *from)
            }
            Op::Act(Action::Store(_)) => node.args.iter().all(|arg| arg.constant().is_some()),
            Op::Act(Action::CutHistory) => true,
            op => !matches!(op, Op::Act(_) | Op::Call(_) | Op::Batch | Op::Suppose),
        };
    });
    is_unordered
}

fn surround(cx: &mut Lower, args: &SurroundArgs) -> Result<Code> {
    let (victims, guard) = (args.between, args.to);
    let (directions, allowed) = (
        Directions::absolute(cx, vec![args.relation.unwrap_or(Direction::Adjacent)]),
        cx.code_or(args.except, 0)?,
    );
    let leader = kinds(args.with).first();
    let leader = leader.map(|kind| piece_number(cx, kind)).transpose()?;
    let neighbours = |cx: &mut Lower, site: &Code| {
        let list = directions.steps(cx, site);
        series::of_list(cx, list)
    };
    args.from.region(cx, cx.scope.from.clone())?.each(cx, |cx, from| {
        let candidates = neighbours(cx, &from);
        series::each(cx, candidates, |cx, site| {
            cx.with_between(&site, |cx| {
                let around = neighbours(cx, &site);
                let gaps = series::sum(cx, around.clone(), |cx, other| {
                    Ok(other.clone().differs(&from).and(!is_friend(cx, args.span, guard, &other)?))
                })?;
                let is_led = match leader {
                    Some(leader) => series::any(cx, around, |cx, other| {
                        Ok(cx.board.piece_at(other).equals(leader))
                    })?,
                    None => true.into(),
                };
                Ok(when(
                    is_target(cx, args.span, victims, &site)?
                        .and(gaps.at_most(allowed))
                        .and(is_led),
                    capture(cx, victims, &site)?,
                ))
            })
        })
    })
}

fn intervene(cx: &mut Lower, args: &InterveneArgs) -> Result<Code> {
    let (least, most) = args.between.range(cx, (1, 1))?;

    let geometry = cx.board.geometry();
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let reach = most.constant().unwrap_or(FAR).clamp(0, FAR) as usize;
        let lines = by_site(cx, from, Entry::empty_list(), |site| {
            let half = |ray: &Vec<usize>| Entry::list(ray.iter().copied().skip(1).take(reach));
            let lines =
                geometry.lines(site, args.absolute.unwrap_or(Direction::Adjacent)).into_iter();
            Entry::list(lines.filter_map(|line| {
                Some(Entry::list([half(line.backward.first()?), half(&line.forward)]))
            }))
        });
        series::each_ray(cx, lines, |cx, halves| {
            let is_spared = cx.finds(|cx, found| {
                series::each_ray(cx, halves.clone(), |cx, half| {
                    let row = row_of_targets(cx, args.span, args.to, half, &most)?;
                    Ok(when(series::sum(cx, row, |_, _| Ok(1.into()))?.less(&least), found))
                })
            })?;
            let captures = series::each_ray(cx, halves, |cx, half| {
                capture_row(cx, args.span, args.to, half, &most)
            })?;
            Ok(when(!is_spared, captures))
        })
    })
}

/// The series of the targets, at most `most`, with which `ray` starts.
fn row_of_targets(
    cx: &mut Lower,
    span: Span,
    victims: Part,
    ray: Code,
    most: &Code,
) -> Result<Code> {
    let sites = if most.constant().is_some() {
        series::of_list(cx, ray)
    } else {
        series::along(cx, ray, most)?
    };
    cx.finds(|cx, gap| {
        series::each(cx, sites, |cx, site| {
            Ok(choose(
                cx.with_to(&site, |cx| is_target(cx, span, victims, &site))?,
                give(site),
                gap,
            ))
        })
    })
}

fn capture_row(cx: &mut Lower, span: Span, victims: Part, ray: Code, most: &Code) -> Result<Code> {
    let row = row_of_targets(cx, span, victims, ray, most)?;
    series::each(cx, row, |cx, site| cx.with_to(&site, |cx| capture(cx, victims, &site)))
}

fn directional(cx: &mut Lower, args: &DirectionalArgs) -> Result<Code> {
    let victims = args.to;
    if victims.effect_moves(cx)?.is_none() {
        let message =
            "a `directional` without an `apply`, with which Ludii removes the wrong piece";
        return Err(Error::unsupported(args.span, message).with_help("add `(apply (remove (to)))`"));
    }
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let directions = match args.direction {
            Some(directions) => directions_from(cx, directions, &from)?,
            None => {
                Directions::between(cx, Array::LastFrom.get(), Array::LastTo.get(), Direction::All)?
            }
        };
        let rays = directions.rays(cx, &from, usize::MAX);
        series::each_ray(cx, rays, |cx, ray| capture_row(cx, args.span, args.to, ray, &FAR.into()))
    })
}
