//! Groups of connected sites.

use pocketlud_engine::format::Combine;
use pocketlud_geometry::Direction;
use pocketlud_ir::{
    Array, Code, Entry, Local, LookupTable, OFF, Op, PseudoMove, SetLocal, Shared, sequence, when,
};
use pocketlud_language::{Call, Error, Result, ludemes};

use crate::lower::{Directions, Lower, Owners, Region, give, relation};
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// The number of groups, of at least `min` sites, of the sites for which a condition holds as `(to)`.
    int "(count Groups [siteType] [direction] [if:bool] [min:int])" [Group] => |cx, call| {
        let sizes = sizes(cx, call)?;
        cx.sum(sizes, |_, _| Ok(1.into()))
    };
    /// The sizes of the groups of a player, or of the sites for which a condition holds as `(to)`.
    array "(sizes Group [siteType] [direction] [role] [of:int] [if:bool] [min:int])" [Group] => sizes;
    /// The size of the group through a site.
    int "(size Group [siteType] at:int [direction] [if:bool])" [Group] => |cx, call| {
        let site = cx.arg(call, "at")?;
        cx.bind(site, |cx, site| group_at(cx, call, &site)?.size(cx))
    };
    /// The number of empty sites beside the group through a site.
    int "(count Liberties [siteType] [at:int] [direction] [if:bool])" [Enclose] => liberties;
    /// The number of empty sites in areas that only a player's pieces border.
    int "(size Territory [siteType] of=role|who [absolute])" [Territory] => territory;
    /// Whether a condition holds for the `(sites)` of every group.
    bool "(all Groups [siteType] [direction] [of:bool] if:bool)" [Group] => |cx, call| {
        Ok(!cx.finds(|cx, failed| each_visited_group(cx, call, "of", |cx| Ok(when(!cx.arg(call, "if")?, failed))))?)
    };
}

/// Each site's neighbours in the directions that `call` gives.
pub(in crate::ludemes) fn neighbours(cx: &mut Lower, call: &Call) -> Result<Shared<LookupTable>> {
    let site = cx.names.local().get();
    let directions = match call.arg("absolute") {
        Some(_) => cx.absolute(vec![relation(call, "absolute")]),
        None => cx.directions_arg(call, &site)?,
    };
    let table = step_table(cx, &directions, site);
    table.ok_or_else(|| {
        Error::unsupported(call.span, "a group whose directions depend on the position")
    })
}

/// Each site's neighbours by a relation.
pub(super) fn neighbours_by(cx: &mut Lower, relation: Direction) -> Shared<LookupTable> {
    let geometry = cx.geometry();
    let lists = (0..geometry.len()).map(|site| Entry::list(geometry.neighbours(site, relation)));
    LookupTable::of_one_row(lists.collect(), Entry::empty_list())
}

fn step_table(cx: &mut Lower, directions: &Directions, site: Code) -> Option<Shared<LookupTable>> {
    match directions.steps(cx, &site) {
        Code { op: Op::Lookup(table), args } if args == [0.into(), site] => Some(table),
        Code { op: Op::List(_), .. } => Some(LookupTable::of_one_row(
            vec![Entry::empty_list(); cx.geometry().len()],
            Entry::empty_list(),
        )),
        _ => None,
    }
}

/// `seeds`, and the sites of `within` that chains of `neighbours` join to them.
pub(in crate::ludemes) fn flood(
    cx: &mut Lower,
    seeds: Region,
    within: Region,
    neighbours: Shared<LookupTable>,
) -> Result<Region> {
    let set = cx.names.set();
    let seeds = cx.on_board(seeds).combine_into(cx, set, Combine::Replace)?;
    let grow =
        within.with_set(cx, |_, within| Ok(Code::leaf(Op::Flood { set, within, neighbours })))?;
    Ok(Region::Computed(set, sequence([seeds, grow])))
}

/// The sites next to `region`, which may be in it too.
pub(in crate::ludemes) fn border(
    cx: &mut Lower,
    region: Region,
    neighbours: &Shared<LookupTable>,
) -> Result<Region> {
    let around = region.each(cx, |cx, site| {
        Ok(cx.sites_of_list(Code::new(Op::Lookup(neighbours.clone()), [0.into(), site])))
    })?;
    Ok(Region::gathered(around))
}

/// Runs `body` with each group of `members`.
pub(super) fn each_group(
    cx: &mut Lower,
    call: &Call,
    members: Region,
    body: impl FnOnce(&mut Lower, SetLocal) -> Result<Code>,
) -> Result<Code> {
    let neighbours = neighbours(cx, call)?;
    each_component(cx, members, neighbours, body)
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
/// meets the condition called `name`.
pub(in crate::ludemes) fn each_visited_group(
    cx: &mut Lower,
    call: &Call,
    name: &str,
    body: impl FnOnce(&mut Lower) -> Result<Code>,
) -> Result<Code> {
    let own = Owners::One(cx.mover()).sites(cx);
    let members =
        if call.arg(name).is_some() { members(cx, call, name)? } else { cx.on_board(own) };
    let neighbours = neighbours(cx, call)?;
    each_seeded_component(cx, members.clone(), neighbours.clone(), |cx, group, seed| {
        let is_bare = match call.arg(name) {
            Some(_) => Region::local(group).intersection(cx.occupied_sites()).is_empty(cx)?,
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

/// The board sites for which the condition called `name` holds as `(to)`, or else the occupied ones.
fn members(cx: &mut Lower, call: &Call, name: &str) -> Result<Region> {
    match call.arg(name) {
        Some(condition) => {
            cx.board().filter(cx, |cx, site| cx.with_to(&site, |cx| cx.code(condition)))
        }
        None => {
            let owned = cx.owners(call.arg("role").or(call.arg("of")))?.sites(cx);
            Ok(cx.on_board(owned))
        }
    }
}

fn sizes(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (members, least) = (members(cx, call, "if")?, cx.arg_or(call, "min", 0)?);
    each_group(cx, call, members, |cx, group| {
        cx.bind(group.size(), |_, size| Ok(when(size.clone().at_least(least), give(size))))
    })
}

/// The group through `site`, an atom: like pieces, or the sites for which the condition holds.
pub(in crate::ludemes) fn group_at(cx: &mut Lower, call: &Call, site: &Code) -> Result<Region> {
    let within = match call.arg("if") {
        Some(_) => cx.with_from(site, |cx| members(cx, call, "if"))?,
        None => like(cx, site)?,
    };
    let (seed, neighbours) = (
        Region::one(site.clone()).filter(cx, |cx, site| within.clone().contains(cx, site))?,
        neighbours(cx, call)?,
    );
    flood(cx, seed, within, neighbours)
}

/// The sites that hold the same piece as `site`, or that are as empty.
pub(super) fn like(cx: &mut Lower, site: &Code) -> Result<Region> {
    let owner = cx.owner(site.clone(), OFF.into());
    let mut alike = Owners::One(owner).sites(cx);
    let pieces = &cx.equipment.pieces[1..];
    if pieces
        .iter()
        .any(|piece| pieces.iter().filter(|other| other.owner == piece.owner).count() > 1)
    {
        alike = alike.filter(cx, |cx, other| Ok(cx.piece_at(other).equals(cx.piece_at(site))))?;
    }
    Ok(Region::choose(cx.is_occupied(site.clone()), alike, cx.empty_sites()))
}

fn liberties(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (site, neighbours) = (cx.arg_or(call, "at", Array::LastTo.get())?, neighbours(cx, call)?);
    cx.bind(site, |cx, site| {
        let within = like(cx, &site)?.filter(cx, |cx, to| {
            cx.with(
                |scope| (scope.from, scope.to) = (site.clone(), to),
                |cx| cx.arg_or(call, "if", true),
            )
        })?;
        let seed =
            Region::one(site.clone()).filter(cx, |cx, site| within.clone().contains(cx, site))?;
        flood(cx, seed, within, neighbours.clone())?.with_set(cx, |cx, group| {
            let free =
                border(cx, Region::local(group), &neighbours)?.intersection(cx.empty_sites());
            free.without(Region::local(group)).size(cx)
        })
    })
}

fn territory(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (own, neighbours) = (cx.owners(call.arg("of"))?.sites(cx), neighbours(cx, call)?);
    let others = Owners::All.sites(cx).without(own);
    let empty = cx.empty_sites();
    flood(cx, others, empty, neighbours)?
        .with_set(cx, |cx, reached| cx.empty_sites().without(Region::local(reached)).size(cx))
}
