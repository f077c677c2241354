//! Groups of connected sites.

use pocketlud_engine::format::Combine;
use pocketlud_geometry::Direction;
use pocketlud_ir::{
    Array, Code, Entry, Local, LookupTable, OFF, Op, PseudoMove, SetLocal, Shared, sequence, when,
};
use pocketlud_language::{Error, Result, Span, Term};

use crate::declaration::ludemes;
use crate::lower::{Directions, Lower, Meaning, Owners, Region, give, series};
use crate::ludemes::parts::directions::directions_or_adjacent;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The number of groups, of at least `min` sites, of the sites for which a condition holds as `(to)`.
    /// `(= (count Groups if:(= (who at:(to)) Mover)) 1)`
    int "(count Groups [siteType] [direction] [if:bool] [min:int])" [Group]
        => |cx, span, direction, r#if, min| {
            if cx.constraints.are_being_lowered() && r#if.or(min).is_none() {
                let table = neighbours(cx, direction, span)?;
                return crate::lower::constraints::groups(cx, &table, span);
            }
            let members = members(cx, r#if, None)?;
            let sizes = sizes(cx, members, direction, min, span)?;
            series::sum(cx, sizes, |_, _| Ok(1.into()))
        };
    /// The sizes of the groups of a player, or of the sites for which a condition holds as `(to)`.
    /// `(max (sizes Group Orthogonal Mover))`
    array "(sizes Group [siteType] [direction] [role] [of:int] [if:bool] [min:int])" [Group]
        => |cx, span, direction, role, of, r#if, min| {
            let members = members(cx, r#if, role.or(of))?;
            sizes(cx, members, direction, min, span)
        };
    /// The size of the group through a site.
    /// `(size Group at:(last To) Orthogonal)`
    int "(size Group [siteType] at:int [direction] [if:bool])" [Group]
        => |cx, span, at, direction, r#if| {
            let site = cx.code(at)?;
            cx.bind(site, |cx, site| group_at(cx, direction, r#if, &site, span)?.size(cx))
        };
    /// The number of empty sites beside the group through a site.
    /// `(= (count Liberties at:(last To) Orthogonal) 0)`
    int "(count Liberties [siteType] [at:int] [direction] [if:bool])" [Enclose]
        as LibertiesArgs { span, at, direction, r#if } => liberties;
    /// The number of empty sites in areas that only a player's pieces border.
    /// `(size Territory Mover Orthogonal)`
    int "(size Territory [siteType] of=role|who [absolute])" [Territory]
        as TerritoryArgs { span, of, absolute: Term } => territory;
    /// Whether a condition holds for the `(sites)` of every group.
    /// `(all Groups Orthogonal of:(is Occupied (to)) if:(< (count Sites in:(sites)) 5))`
    bool "(all Groups [siteType] [direction] [of:bool] if:bool)" [Group]
        => |cx, span, direction, of, r#if| {
            Ok(!cx.finds(|cx, failed| {
                each_visited_group(cx, direction, of, span, |cx| Ok(when(!cx.code(r#if)?, failed)))
            })?)
        };
}

/// Each site's neighbours in `direction`, or else its adjacent ones.
pub(crate) fn neighbours(
    cx: &mut Lower,
    direction: Option<&Term>,
    span: Span,
) -> Result<Shared<LookupTable>> {
    let site = cx.names.local().get();
    let directions = directions_or_adjacent(cx, direction, &site)?;
    let table = step_table(cx, &directions, site);
    table.ok_or_else(|| Error::unsupported(span, "a group whose directions depend on the position"))
}

/// Each site's neighbours by a relation.
pub(super) fn neighbours_by(cx: &mut Lower, relation: Direction) -> Shared<LookupTable> {
    let geometry = cx.board.geometry();
    let lists = (0..geometry.len()).map(|site| Entry::list(geometry.neighbours(site, relation)));
    LookupTable::of_one_row(lists.collect(), Entry::empty_list())
}

fn step_table(cx: &mut Lower, directions: &Directions, site: Code) -> Option<Shared<LookupTable>> {
    match directions.steps(cx, &site) {
        Code { op: Op::Lookup(table), args } if args == [0.into(), site] => Some(table),
        Code { op: Op::List(_), .. } => Some(LookupTable::of_one_row(
            vec![Entry::empty_list(); cx.board.geometry().len()],
            Entry::empty_list(),
        )),
        _ => None,
    }
}

/// `seeds`, and the sites of `within` that chains of `neighbours` join to them.
pub(crate) fn flood(
    cx: &mut Lower,
    seeds: Region,
    within: Region,
    neighbours: Shared<LookupTable>,
) -> Result<Region> {
    let set = cx.names.set();
    let seeds = cx.board.on_board(seeds).combine_into(cx, set, Combine::Replace)?;
    let grow =
        within.with_set(cx, |_, within| Ok(Code::leaf(Op::Flood { set, within, neighbours })))?;
    Ok(Region::Computed(set, sequence([seeds, grow])))
}

/// Whether `seed`, or a site that chains of `neighbours` through `within` join to it, is next to `goal`.
pub(crate) fn reaches(
    cx: &mut Lower,
    seed: &Code,
    [within, goal]: [Region; 2],
    neighbours: &Shared<LookupTable>,
) -> Result<Code> {
    within.with_set(cx, |cx, within| {
        goal.with_set(cx, |_, goal| {
            Ok(seed.clone().inside(Op::Reaches { within, goal, neighbours: neighbours.clone() }))
        })
    })
}

/// Whether each site is a neighbour of its neighbours, so that a group is the same from any seed.
pub(crate) fn are_mutual(neighbours: &LookupTable) -> bool {
    (0..).zip(neighbours.row(0)).all(|(site, list): (i32, _)| {
        let mut others = list.items().iter().filter_map(Entry::number);
        others.all(|other| neighbours.get(0, other).items().contains(&site.into()))
    })
}

/// The sites next to `region`, which may be in it too.
pub(crate) fn border(
    cx: &mut Lower,
    region: Region,
    neighbours: &Shared<LookupTable>,
) -> Result<Region> {
    let around = region.each(cx, |cx, site| {
        Ok(series::of_list(cx, Code::new(Op::Lookup(neighbours.clone()), [0.into(), site])))
    })?;
    Ok(Region::gathered(around))
}

/// Runs `body` with each part of `members` that chains of `neighbours` join.
pub(super) fn each_component(
    cx: &mut Lower,
    members: Region,
    neighbours: Shared<LookupTable>,
    body: impl FnOnce(&mut Lower, SetLocal) -> Result<Code>,
) -> Result<Code> {
    each_seeded_component(cx, members, neighbours, |cx, part, _| body(cx, part))
}

/// The same, where `body` is also given the first site of each part.
fn each_seeded_component(
    cx: &mut Lower,
    members: Region,
    neighbours: Shared<LookupTable>,
    body: impl FnOnce(&mut Lower, SetLocal, Local) -> Result<Code>,
) -> Result<Code> {
    members.with_set(cx, |cx, within| {
        let (seed, set) = (cx.site_local(), cx.names.set());
        let grow = Code::leaf(Op::Flood { set, within, neighbours });
        Ok(set.scope(seed.over_members(
            within,
            sequence([set.clear(), set.insert(seed), grow, body(cx, set, seed)?]),
        )))
    })
}

/// Runs `body` with `(sites)` at each of the mover's groups, or at each that has a piece in it and
/// meets `condition`.
pub(crate) fn each_visited_group(
    cx: &mut Lower,
    direction: Option<&Term>,
    condition: Option<&Term>,
    span: Span,
    body: impl FnOnce(&mut Lower) -> Result<Code>,
) -> Result<Code> {
    let own = Owners::One(cx.mover()).sites(cx);
    let members =
        if condition.is_some() { members(cx, condition, None)? } else { cx.board.on_board(own) };
    let neighbours = neighbours(cx, direction, span)?;
    each_seeded_component(cx, members.clone(), neighbours.clone(), |cx, group, seed| {
        let is_bare = match condition {
            Some(_) => Region::local(group).intersection(Region::occupied(cx)).is_empty(cx)?,
            None => false.into(),
        };
        let visit = cx.with(|scope| scope.group = Some(Region::local(group)), body)?;
        if !visit.has_moves() {
            return Ok(when(!is_bare, visit));
        }

        let find = flood(cx, Region::one(seed.get()), members, neighbours)?.combine_into(
            cx,
            group,
            Combine::Replace,
        )?;
        let moves = finding_again(visit, group, &find);
        Ok(when(!is_bare, moves))
    })
}

/// A move carries no set, so what it does first, and its check, `find` the `group` again.
fn finding_again(mut moves: Code, group: SetLocal, find: &Code) -> Code {
    let with_group = |code: Code| match code.names(group.0) {
        true => group.scope(sequence([find.clone(), code])),
        false => code,
    };
    match moves.op {
        Op::Move(_) => moves.rewrite_moves(&mut |parts| {
            let (actions, check) = (with_group(parts.actions), with_group(parts.check));
            PseudoMove { actions, check, ..parts }.into()
        }),
        Op::Suppose if moves.has_moves() => {
            moves.args[0] = with_group(moves.args[0].clone());
            moves
        }
        _ => moves.map_args(|arg| finding_again(arg, group, find)),
    }
}

/// The board sites for which `condition` holds as `(to)`, or else those of `owners`.
fn members(cx: &mut Lower, condition: Option<&Term>, owners: Option<&Term>) -> Result<Region> {
    match condition {
        Some(condition) => {
            cx.board.sites().filter(cx, |cx, site| cx.with_to(&site, |cx| cx.code(condition)))
        }
        None => {
            let owned = Owners::of(cx, owners)?.sites(cx);
            Ok(cx.board.on_board(owned))
        }
    }
}

fn sizes(
    cx: &mut Lower,
    members: Region,
    direction: Option<&Term>,
    min: Option<&Term>,
    span: Span,
) -> Result<Code> {
    let (least, neighbours) = (cx.code_or(min, 0)?, neighbours(cx, direction, span)?);
    each_component(cx, members, neighbours, |cx, group| {
        cx.bind(group.size(), |_, size| Ok(when(size.clone().at_least(least), give(size))))
    })
}

/// The group through `site`, an atom: like pieces, or the sites for which the condition holds.
pub(crate) fn group_at(
    cx: &mut Lower,
    direction: Option<&Term>,
    condition: Option<&Term>,
    site: &Code,
    span: Span,
) -> Result<Region> {
    let within = match condition {
        Some(_) => cx.with_from(site, |cx| members(cx, condition, None))?,
        None => like(cx, site)?,
    };
    let (seed, neighbours) = (
        Region::one(site.clone()).filter(cx, |cx, site| within.clone().contains(cx, site))?,
        neighbours(cx, direction, span)?,
    );
    flood(cx, seed, within, neighbours)
}

/// The sites that hold the same piece as `site`, or that are as empty.
pub(super) fn like(cx: &mut Lower, site: &Code) -> Result<Region> {
    let alike = alike(cx, site)?;
    Ok(Region::choose(cx.board.is_occupied(site.clone()), alike, Region::vacant(cx)))
}

/// The sites that hold the same piece as `site`, which is occupied.
fn alike(cx: &mut Lower, site: &Code) -> Result<Region> {
    let owner = cx.board.owner(site.clone(), OFF.into());
    let mut alike = Owners::One(owner).sites(cx);
    let pieces = &cx.equipment.pieces[1..];
    if pieces
        .iter()
        .any(|piece| pieces.iter().filter(|other| other.owner == piece.owner).count() > 1)
    {
        alike = alike
            .filter(cx, |cx, other| Ok(cx.board.piece_at(other).equals(cx.board.piece_at(site))))?;
    }
    Ok(alike)
}

fn liberties(cx: &mut Lower, args: &LibertiesArgs) -> Result<Code> {
    let (site, neighbours) =
        (cx.code_or(args.at, Array::LastTo.get())?, neighbours(cx, args.direction, args.span)?);
    let has_any = match cx.optimise && args.r#if.is_none() {
        true => Some(cx.bind(site.clone(), |cx, site| {
            let sets = [alike(cx, &site)?, Region::vacant(cx)];
            Ok(cx.board.is_occupied(site.clone()).and(reaches(cx, &site, sets, &neighbours)?))
        })?),
        false => None,
    };
    let count = cx.bind(site, |cx, site| {
        let within = like(cx, &site)?.filter(cx, |cx, to| {
            cx.with(
                |scope| (scope.from, scope.to) = (site.clone(), to),
                |cx| cx.code_or(args.r#if, true),
            )
        })?;
        let seed =
            Region::one(site.clone()).filter(cx, |cx, site| within.clone().contains(cx, site))?;
        flood(cx, seed, within, neighbours.clone())?.with_set(cx, |cx, group| {
            let free =
                border(cx, Region::local(group), &neighbours)?.intersection(Region::vacant(cx));
            free.without(Region::local(group)).size(cx)
        })
    })?;
    Ok(has_any.map_or(count.clone(), |has_any| Code::new(Op::Tally, [count, has_any])))
}

fn territory(cx: &mut Lower, args: &TerritoryArgs) -> Result<Code> {
    let (own, neighbours) =
        (Owners::of(cx, Some(args.of))?.sites(cx), neighbours(cx, args.absolute, args.span)?);
    let others = Owners::All.sites(cx).without(own);
    let empty = Region::vacant(cx);
    flood(cx, others, empty, neighbours)?
        .with_set(cx, |cx, reached| Region::vacant(cx).without(Region::local(reached)).size(cx))
}
