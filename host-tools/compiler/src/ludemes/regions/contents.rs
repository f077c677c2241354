//! Regions that depend on what is on the sites, or on what has been played.

use pocketlud_engine::format::{Combine, Field};
use pocketlud_geometry::{Area, SiteType};
use pocketlud_ir::{
    Action, Arithmetic, Array, Code, OFF, Op, PseudoMove, any, choose, sequence, when,
};
use pocketlud_language::{Error, Result, Span, Term};

use crate::declaration::{Match, Noun, ludemes, required};
use crate::effects::{Trace, pending, playing, visit_moves};
use crate::lower::{Lower, Meaning, Owners, Region, give, series};
use crate::ludemes::moves::large_tiles;
use crate::ludemes::moves::removing::marked_for_removal;
use crate::ludemes::numbers::groups::{border, group_at, neighbours};
use crate::ludemes::numbers::history::Clock;
use crate::ludemes::parts::pieces::container_named;
use crate::quirks::stale_entries;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The empty sites of the board, or of the hand with this number.
    /// `(move Add (to (sites Empty)))`
    region "(sites Empty [siteType] [container=int])"
        needs |container| [SiteTypeIgnored if container.is_some()]
        => |cx, container| {
            let container = cx.code_or(container, 0)?;
            Ok(cx.board.container(container).without(Region::occupied(cx)))
        };
    /// The sites, hands included, with a player's pieces; of a stack only the top counts, unless `top:False`.
    /// `(sites Occupied by:Mover component:"King")`
    region "(sites Occupied by:who|role [container:int|string] [component:int|string] [components:{string}] [top:bool] [on:siteType])"
        needs |component: Items, components| [
            ListedSites,
            Names(Noun::Piece, Match::Part, component),
            Names(Noun::Piece, Match::Part, components),
        ]
        as OccupiedArgs { by, container, component, components, top } => occupied;
    /// The board sites in a state.
    /// `(count Sites in:(sites State 1))`
    region "(sites State [siteType] int)" [PieceState] => |cx, int| {
        let state = cx.code(int)?;
        cx.board
            .sites()
            .filter(cx, |cx, site| Ok(cx.board.field(Field::State, site, OFF.into()).equals(state)))
    };
    /// The groups through some sites: like pieces, or the sites for which a condition holds as `(to)`.
    /// `(sites Group at:(last To) Orthogonal)`
    region "(sites Group [siteType] [at:int] [from:region] [direction] [if:bool])" [Group]
        as GroupSitesArgs { span, at, from, direction, r#if } => group;
    /// The levels of a stack for which a condition holds.
    /// `(forEach Level at:(last To) if:(is Friend (who at:(last To) level:(level))))`
    region "(forEach Level [siteType] at:int [stackOrder] [if:bool] [startAt:int])"
        as LevelSitesArgs { at, stack_order, r#if, start_at } => levels;
    /// The empty sites beside a piece, or on a board the centre before the first move.
    /// `(move Add (to (sites Playable)))`
    region "(sites Playable)" as PlayableArgs { span } => playable;
    /// The pending sites.
    /// `(move Remove (sites Pending))`
    region "(sites Pending)" [Memory] => |cx| Ok(Region::gathered(pending().series(&mut cx.names)));
    /// The sites whose pieces go at the end of the turn.
    /// `(between if:(not (is In (between) (sites ToClear))))`
    region "(sites ToClear)" => |_| Ok(Region::stored(marked_for_removal()));
    /// Where the last move ended, and where it and its consequences changed the board.
    /// `(sites Around (sites LastTo))`
    region "(sites LastTo)" needs [TouchedSites] => |cx| Ok(last_changes(cx));
    /// What the last move hopped over or slid across.
    /// `(remove (last Between))`
    region "(last Between)" needs [PassedSites] => |_| Ok(Region::stored(Trace::Passed.sites()));
    /// Where the last move started.
    /// `(difference (sites Empty) (sites LastFrom))`
    region "(sites LastFrom)" => |_| Ok(Region::one(Array::LastFrom.get()));
    /// Where some moves start.
    /// `(sites From (forEach Piece))`
    region "(sites From moves)" => |cx, span, moves| ends(cx, moves, span, |parts| &parts.from);
    /// Where some moves end.
    /// `(sites To (forEach Piece))`
    region "(sites To moves)" => |cx, span, moves| ends(cx, moves, span, |parts| &parts.to);
}

fn occupied(cx: &mut Lower, args: &OccupiedArgs) -> Result<Region> {
    let pieces = sites_of_pieces(cx, args)?;
    // Only where a container is named does Ludii add what large tiles cover.
    if args.container.is_some() { large_tiles::with_covers(cx, pieces) } else { Ok(pieces) }
}

fn sites_of_pieces(cx: &mut Lower, args: &OccupiedArgs) -> Result<Region> {
    let owners = Owners::of(cx, Some(args.by))?;
    let names: Vec<_> = args
        .component
        .into_iter()
        .chain(args.components)
        .filter_map(|name| name.string())
        .collect();
    let numbered =
        args.component.filter(|_| names.is_empty()).map(|piece| cx.code(piece)).transpose()?;
    let is_wanted = |cx: &Lower, piece: Code| match &numbered {
        Some(wanted) => piece.equals(wanted),
        None if names.is_empty() => true.into(),
        None => cx.board.is_kind(piece, |kind| names.iter().any(|name| kind.name.contains(name))),
    };
    let top_only = !cx.board.has_stacks || cx.fixed_or(args.top, 1)? != 0;
    let mut sites = if top_only { owners.sites(cx) } else { Owners::All.sites(cx) };
    if names.is_empty() && numbered.is_none() {
        sites = sites.union(stale_entries::of(cx, &owners));
    }
    if let Some(container) = args.container {
        let index = match container.string() {
            Some(name) => container_named(cx, name, Some(args.by))?,
            None => cx.code(container)?,
        };
        sites = sites.intersection(cx.board.container(index));
    } else if cx.board.site_type() != SiteType::Cell {
        sites = cx.board.on_board(sites);
    }
    if is_wanted(cx, Array::Pieces.get()).is(1) && top_only {
        return Ok(sites);
    }
    sites.filter(cx, |cx, site| {
        let levels = series::levels(cx, &site);
        series::any(cx, levels, |cx, level| {
            let owner = cx.board.owner(site.clone(), level.clone());
            let is_theirs = cx.bind(owner, |cx, owner| {
                Ok(any([(!cx.board.has_stacks).into(), owners.include(cx, &owner)]))
            })?;
            Ok(is_theirs.and(is_wanted(cx, cx.board.field(Field::Piece, site, level))))
        })
    })
}

fn playable(cx: &mut Lower, args: &PlayableArgs) -> Result<Region> {
    let (occupied, neighbours) = (Region::occupied(cx), neighbours(cx, None, args.span)?);
    let beside = border(cx, occupied.clone(), &neighbours)?.without(occupied);
    if cx.equipment.board.is_boardless() {
        return Ok(beside);
    }
    let centre = Region::of(cx.board.geometry().region(Area::Centre));
    Ok(Region::choose(Array::PREVIOUS.get().equals(0), centre, beside))
}

fn group(cx: &mut Lower, args: &GroupSitesArgs) -> Result<Region> {
    let origins = cx.region(required(args.from.or(args.at), "at", args.span)?)?;
    let set = cx.names.set();
    let grow = origins.each(cx, |cx, site| {
        group_at(cx, args.direction, args.r#if, &site, args.span)?.combine_into(
            cx,
            set,
            Combine::Add,
        )
    })?;
    Ok(Region::Computed(set, sequence([set.clear(), grow])))
}

fn levels(cx: &mut Lower, args: &LevelSitesArgs) -> Result<Region> {
    let (site, first) = (cx.code(args.at)?, cx.code_or(args.start_at, OFF)?);
    let levels = series::counting(cx, 0, cx.board.count_at(site));
    let levels = series::filter(cx, levels, |cx, level| {
        let is_reached = match args.stack_order {
            Some("FromBottom") => level.clone().at_least(first),
            _ => first.clone().less(0).or(level.clone().at_most(first)),
        };
        Ok(is_reached.and(cx.with(|scope| scope.level = level, |cx| cx.code_or(args.r#if, true))?))
    })?;
    Ok(Region::gathered(levels))
}

fn ends(cx: &mut Lower, moves: &Term, span: Span, end: fn(&PseudoMove) -> &Code) -> Result<Region> {
    let moves = cx.code(moves)?;
    if moves.has(&|op| matches!(op, Op::Longest(Some(_)))) {
        return Err(Error::unsupported(
            span,
            "the sites of only the moves that take the most value",
        ));
    }
    let moves = only_longest(cx, moves)?;
    Ok(Region::gathered(visit_moves(cx, moves, |parts| give(end(parts)))))
}

/// `moves` with each `(max Moves ...)` worked out in place, as the engine filters only listed moves.
fn only_longest(cx: &mut Lower, moves: Code) -> Result<Code> {
    if !moves.has(&|op| *op == Op::Longest(None)) {
        return Ok(moves);
    }
    let goes_on = cx.mover().equals(cx.seats().next());
    let rest =
        sequence([Clock::tick(cx)?, Code::act(Action::Advance, []), Code::leaf(Op::LongestTurn)]);
    let rest = choose(goes_on, rest, 0);
    Ok(moves.rewrite(&mut |node| {
        if node.op != Op::Longest(None) {
            return node;
        }
        let (moves, most) = (node.into_arg(0), cx.names.local());
        let length =
            |parts: &PseudoMove| sequence([playing(cx, parts), rest.clone()]).inside(Op::Fork);
        let measure = moves.clone().rewrite_moves(&mut |parts| {
            most.set(length(&parts).arithmetic(Arithmetic::Maximum, most))
        });
        let kept =
            moves.rewrite_moves(&mut |parts| when(length(&parts).equals(most), parts.into()));
        most.scope(0, sequence([measure, kept]))
    }))
}

/// `(sites LastTo)`, for a ludeme that needs `TouchedSites`.
pub(crate) fn last_changes(cx: &Lower) -> Region {
    let touched = cx.board.on_board(Region::stored(Trace::Touched.sites()));
    touched.union(Region::one(Array::LastTo.get()))
}
