//! The moves for each of some sites, values, players, levels, directions or groups.

use pocketlud_geometry::{Direction, Track};
use pocketlud_ir::{Code, OFF, choose, nothing, sequence, when};
use pocketlud_language::{Result, Term};

use crate::declaration::{Match, Noun, ludemes};
use crate::effects::{append_consequence, first_with_moves, noting_moves};
use crate::lower::{Lower, Meaning, Reach, Scope, Tracks, by_site, series};
use crate::ludemes::numbers::groups::each_visited_group;
use crate::ludemes::parts::directions::{directions_or_adjacent, facing};
use crate::quirks::stray_level;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The moves for each `(site)` of a region, or if that gives none, others without the consequence.
    /// `(forEach Site (sites Top) (remove (site)))`
    moves "(forEach Site region moves [noMoveYet:moves] [consequence=then])"
        as ForEachSiteArgs { region, moves, no_move_yet, consequence } => for_each_site;
    /// The moves for each `(value)` of an array.
    /// `(forEach Value (values Remembered) (remove (value)))`
    moves "(forEach Value array moves [then])" => |cx, array, moves| {
        let values = cx.code(array)?;
        each(cx, moves, values, |scope, value| scope.value = value)
    };
    /// The moves for each `(value)` from one number to another.
    /// `(forEach Value min:1 max:3 (move Remove 0 count:(value)))`
    moves "(forEach Value min:int max:int moves [then])" => |cx, min, max, moves| {
        let (least, most) = (cx.code(min)?, cx.code(max)?);
        let values = series::counting(cx, least, most + 1);
        each(cx, moves, values, |scope, value| scope.value = value)
    };
    /// The moves for each `(player)`.
    /// `(forEach Player (set Score Player (count Pieces Player)))`
    moves "(forEach Player moves [then])" => |cx, moves| {
        let players = series::seats(cx);
        each(cx, moves, players, |scope, player| scope.player = player)
    };
    /// The moves for each `(player)` of an array.
    /// `(forEach (players Enemy) (addScore Player -1))`
    moves "(forEach array moves [then])" => |cx, array, moves| {
        let players = cx.code(array)?;
        each(cx, moves, players, |scope, player| scope.player = player)
    };
    /// The moves for each `(level)` of a stack, by default from the top.
    /// `(forEach Level (last To) (addScore (player (who at:(last To) level:(level))) 1))`
    moves "(forEach Level [siteType] int [stackOrder] moves [then])"
        needs |moves| [LevelLoop, LevelMoves(moves)]
        => |cx, call, int, stack_order, moves| {
            let site = cx.code(int)?;
            cx.bind(site, |cx, site| {
                stray_level::each_level(cx, call, &site, stack_order != Some("FromBottom"), moves)
            })
        };
    /// The moves for the `(sites)` of each group.
    /// `(forEach Group Orthogonal (if (> (count Sites in:(sites)) 4) (remove (sites))))`
    moves "(forEach Group [siteType] [direction] [if:bool] moves [then])" [Group]
        => |cx, span, direction, r#if, moves| {
            each_visited_group(cx, direction, r#if, span, |cx| cx.code(moves))
        };
    /// The moves for each `(to)` along some rays. Within another, forward is the way that it went.
    /// `(forEach Direction Diagonal (to if:(is Empty (to)) (apply (move (from (from)) (to
    /// (to))))))`
    moves "(forEach Direction [from] [direction] [between] [to] [moves] [then])"
        as ForEachDirectionArgs { from, direction, between, to, moves } => for_each_direction;
    /// The moves for the first `(site)` of a track that has any.
    /// `(firstMoveOnTrack "Track" Mover (if (is Occupied (site)) (move Remove (site))))`
    moves "(firstMoveOnTrack [track=string] [role] moves)" [Track]
        needs |track: Items, role| [Names(Noun::Track, Match::by(role), track)]
        as FirstOnTrackArgs { track, role, moves } => first_on_track;
}

fn each(cx: &mut Lower, moves: &Term, series: Code, bind: fn(&mut Scope, Code)) -> Result<Code> {
    series::each(cx, series, |cx, value| cx.with(|scope| bind(scope, value), |cx| cx.code(moves)))
}

fn for_each_site(cx: &mut Lower, args: &ForEachSiteArgs) -> Result<Code> {
    let sites = cx.region(args.region)?.series(cx)?;
    let mut moves =
        each(cx, args.moves, sites, |scope, site| (scope.site, scope.to) = (site.clone(), site))?;
    if let Some(then) = args.consequence {
        moves = append_consequence(cx, moves, then)?;
    }
    let Some(fallback) = args.no_move_yet else { return Ok(moves) };
    let fallback = cx.code(fallback)?;
    Ok(first_with_moves(cx, vec![moves, fallback]))
}

fn for_each_direction(cx: &mut Lower, args: &ForEachDirectionArgs) -> Result<Code> {
    let (least, most) = args.between.range(cx, (1, 1))?;
    let heading = heading(cx);
    args.from.region(cx, cx.scope.from.clone())?.each(cx, |cx, from| {
        let directions = cx.with(
            |scope| scope.heading = Some(heading),
            |cx| directions_or_adjacent(cx, args.direction, &from),
        )?;
        let mut uncut = |cx: &mut Lower, rays| along_rays(cx, args, rays, [&least, &most], false);
        if let Some(moves) =
            directions.point_by_point(cx, &from, Reach::Rays { shortest: 1 }, &mut uncut)?
        {
            return Ok(moves);
        }
        let longest = most.constant().map(|most| most.max(0) as usize);
        let rays = directions.rays(cx, &from, longest.unwrap_or(usize::MAX));
        along_rays(cx, args, rays, [&least, &most], longest.is_some())
    })
}

/// The moves for the sites from `least` to `most` steps along `rays`, which end there if they `are_cut`.
fn along_rays(
    cx: &mut Lower,
    args: &ForEachDirectionArgs,
    rays: Code,
    [least, most]: [&Code; 2],
    are_cut: bool,
) -> Result<Code> {
    let (passage, arrival) = (args.between, args.to);
    series::each_ray(cx, rays, |cx, ray| {
        let sites = if are_cut { series::of_list(cx, ray) } else { series::along(cx, ray, most)? };
        let steps = cx.names.bounded((1, i32::MAX));
        let walk = cx.finds(|cx, stop| {
            series::each(cx, sites, |cx, to| {
                let is_near = steps.get().less(least);
                let is_open =
                    (!is_near.clone()).or(cx.with_between(&to, |cx| passage.condition(cx, true))?);
                cx.with_to(&to, |cx| {
                    let moves = arrival
                        .effect_moves(cx)?
                        .map_or_else(|| cx.code_or(args.moves, nothing()), Ok)?;
                    let is_open = is_open.and(arrival.condition(cx, true)?);
                    Ok(sequence([when(!is_open, stop), when(!is_near, moves), steps.increase(1)]))
                })
            })
        })?;
        Ok(steps.scope(1, walk))
    })
}

/// The way from `(from)` to a neighbouring `(to)`, or else the way that the piece on `(from)` faces.
fn heading(cx: &mut Lower) -> (Code, Vec<Direction>) {
    let (from, to) = (cx.scope.from.clone(), cx.scope.to.clone());
    let (own, mut facings) = facing(cx, &from);
    if to.is(OFF) {
        return (own, facings);
    }
    let mut key = own;
    for direction in cx.board.geometry().supported(Direction::All) {
        let geometry = cx.board.geometry();
        let step = by_site(cx, from.clone(), OFF, |site| {
            geometry.steps(site, direction).first().map_or(OFF, |&step| step as i32)
        });
        key = choose(step.equals(&to), facings.len(), key);
        facings.push(direction);
    }
    (key, facings)
}

fn first_on_track(cx: &mut Lower, args: &FirstOnTrackArgs) -> Result<Code> {
    let (owner, name) = (cx.code_or(args.role, 0)?, args.track);
    let tracks = Tracks::choose(
        cx,
        owner,
        &[&|track: &Track, owner| match (name, args.role) {
            (None, _) => true,
            (Some(name), None) => track.name == name,
            (Some(name), Some(_)) => track.owner == owner && track.name.contains(name),
        }],
    );
    let (sites, has_any) = (series::of_list(cx, tracks.sites()), cx.names.bounded((0, 1)));
    let search = cx.finds(|cx, found| {
        series::each(cx, sites, |cx, site| {
            let moves = cx.with_site(&site, |cx| cx.code(args.moves))?;
            Ok(sequence([noting_moves(moves, Some(has_any)), when(has_any.get(), found)]))
        })
    })?;
    Ok(has_any.scope(false, search))
}
