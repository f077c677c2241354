//! Regions that depend on what is on the sites, or on what has been played.

use pocketlud_engine::format::{Combine, Field};
use pocketlud_geometry::{Area, SiteType};
use pocketlud_ir::{Array, Code, OFF, Op, PseudoMove, any, sequence};
use pocketlud_language::{Call, Error, Result, ludemes};

use crate::lower::{Lower, Owners, Region, Trace, give};
use crate::ludemes::{ToRegion, moves, numbers, pending};

ludemes! {
    pub(super) static LUDEMES: ToRegion;

    /// The empty sites of the board, or of the hand with this number.
    region "(sites Empty [siteType] [container=int])" => |cx, call| {
        let container = cx.arg_or(call, "container", 0)?;
        Ok(cx.container(container).without(cx.occupied_sites()))
    };
    /// The sites, hands included, with a player's pieces; of a stack only the top counts, unless `top:False`.
    region "(sites Occupied by:who|role [container:int|string] [component:int|string] [components:{string}] [top:bool] [on:siteType])" => occupied;
    /// The board sites in a state.
    region "(sites State [siteType] int)" [PieceState] => |cx, call| {
        let state = cx.arg(call, "int")?;
        cx.board().filter(cx, |cx, site| Ok(cx.field(Field::State, site, OFF.into()).equals(state)))
    };
    /// The groups through some sites: like pieces, or the sites for which a condition holds as `(to)`.
    region "(sites Group [siteType] [at:int] [from:region] [direction] [if:bool])" [Group] => group;
    /// The levels of a stack for which a condition holds.
    region "(forEach Level [siteType] at:int [stackOrder] [if:bool] [startAt:int])" => levels;
    /// The empty sites beside a piece, or the centre before the first move.
    region "(sites Playable)" => playable;
    /// The pending sites.
    region "(sites Pending)" [Memory] => |cx, _| Ok(Region::gathered(pending().series(&mut cx.names)));
    /// The sites whose pieces go at the end of the turn.
    region "(sites ToClear)" => |_, _| Ok(Region::stored(moves::doomed()));
    /// Where the last move ended, and where it and its consequences changed the board.
    region "(sites LastTo)" => |cx, _| {
        Ok(cx.on_board(Region::stored(Trace::Touched.sites())).union(Region::one(Array::LastTo.get())))
    };
    /// What the last move hopped over or slid across.
    region "(last Between)" => |_, _| Ok(Region::stored(Trace::Passed.sites()));
    /// Where the last move started.
    region "(sites LastFrom)" => |_, _| Ok(Region::one(Array::LastFrom.get()));
    /// Where some moves start.
    region "(sites From moves)" => |cx, call| ends(cx, call, |parts| &parts.from);
    /// Where some moves end.
    region "(sites To moves)" => |cx, call| ends(cx, call, |parts| &parts.to);
}

fn occupied(cx: &mut Lower, call: &Call) -> Result<Region> {
    let owners = cx.owners(call.arg("by"))?;
    let names: Vec<_> = ["component", "components"]
        .iter()
        .flat_map(|name| call.items(name))
        .filter_map(|name| name.string())
        .collect();
    let numbered = call
        .arg("component")
        .filter(|_| names.is_empty())
        .map(|piece| cx.code(piece))
        .transpose()?;
    let is_wanted = |cx: &Lower, piece: Code| match &numbered {
        Some(wanted) => piece.equals(wanted),
        None if names.is_empty() => true.into(),
        None => cx.is_kind(piece, |kind| names.iter().any(|name| kind.name.contains(name))),
    };
    let top_only = !cx.has_stacks || cx.fixed_or(call, "top", 1)? != 0;
    let mut sites = if top_only { owners.sites(cx) } else { Owners::All.sites(cx) };
    if names.is_empty() && numbered.is_none() {
        sites = sites.union(cx.stale_entries(&owners));
    }
    if let Some(container) = call.arg("container") {
        let index = match container.string() {
            Some(name) => moves::container_named(cx, name, call.arg("by"))?,
            None => cx.code(container)?,
        };
        sites = sites.intersection(cx.container(index));
    } else if cx.site_type() != SiteType::Cell {
        sites = cx.on_board(sites);
    }
    if is_wanted(cx, Array::Pieces.get()).is(1) && top_only {
        return Ok(sites);
    }
    sites.filter(cx, |cx, site| {
        let levels = cx.levels(&site);
        cx.any_of(levels, |cx, level| {
            let owner = cx.owner(site.clone(), level.clone());
            let is_theirs = cx.bind(owner, |cx, owner| {
                Ok(any([(!cx.has_stacks).into(), owners.include(cx, &owner)]))
            })?;
            Ok(is_theirs.and(is_wanted(cx, cx.field(Field::Piece, site, level))))
        })
    })
}

fn playable(cx: &mut Lower, call: &Call) -> Result<Region> {
    let (occupied, neighbours) = (cx.occupied_sites(), numbers::neighbours(cx, call)?);
    let beside = numbers::border(cx, occupied.clone(), &neighbours)?.without(occupied);
    let centre = Region::of(cx.geometry().region(Area::Centre));
    Ok(Region::choose(Array::PREVIOUS.get().equals(0), centre, beside))
}

fn group(cx: &mut Lower, call: &Call) -> Result<Region> {
    let origins = cx.region(call.arg("from").map_or_else(|| call.required("at"), Ok)?)?;
    let set = cx.names.set();
    let grow = origins.each(cx, |cx, site| {
        numbers::group_at(cx, call, &site)?.combine_into(cx, set, Combine::Add)
    })?;
    Ok(Region::Computed(set, sequence([set.clear(), grow])))
}

fn levels(cx: &mut Lower, call: &Call) -> Result<Region> {
    let (site, first) = (cx.arg(call, "at")?, cx.arg_or(call, "startAt", OFF)?);
    let levels = cx.counting(0, cx.count_at(site));
    let levels = cx.filter(levels, |cx, level| {
        let is_reached = match call.word("stackOrder") {
            Some("FromBottom") => level.clone().at_least(first),
            _ => first.clone().less(0).or(level.clone().at_most(first)),
        };
        Ok(is_reached.and(cx.with(|scope| scope.level = level, |cx| cx.arg_or(call, "if", true))?))
    })?;
    Ok(Region::gathered(levels))
}

fn ends(cx: &mut Lower, call: &Call, end: fn(&PseudoMove) -> &Code) -> Result<Region> {
    let moves = cx.arg(call, "moves")?;
    if moves.has(&|op| *op == Op::Longest) {
        return Err(Error::unsupported(call.span, "the sites of only the longest moves"));
    }
    Ok(Region::gathered(cx.visit_moves(moves, |parts| give(end(parts)))))
}
