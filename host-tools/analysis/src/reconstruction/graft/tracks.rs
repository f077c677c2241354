//! Laying a lender's tracks on another board.

use std::f64::consts::{PI, TAU};

use pocketlud_arena::sort;
use pocketlud_geometry::Track;

use super::chart::{Chart, Route};
use crate::reconstruction::layout::{Layout, Point, centre, distance, least};
use crate::tree::Tree;

/// The lender's tracks on this board. Nothing if they branch, and the boards are too unlike.
///
/// On a grid with as many rows they are stretched. On any other board they follow the edge.
pub(super) fn lay(chart: &mut Chart<'_>) -> Option<Vec<Tree>> {
    let (from, onto) = (chart.from, chart.onto);
    let (tracks, players) = (from.equipment().board.tracks(), from.equipment().players);
    let grids = from.grid().zip(onto.grid());
    if chart.is_same || grids.is_some_and(|(theirs, ours)| theirs[0] == ours[0]) {
        let laid = |track| written(track, &stretched(&on_board(track, from), chart), chart);
        return Some(tracks.iter().map(laid).collect());
    }
    if tracks
        .iter()
        .enumerate()
        .any(|(index, it)| tracks[..index].iter().any(|o| o.owner == it.owner))
    {
        return None;
    }
    let (first, mut laid) = (tour(onto, 0.0), Vec::new());
    for track in tracks {
        let theirs = on_board(track, from);
        let is_apart = theirs.first() != on_board(&tracks[0], from).first();
        let turn = track.owner.saturating_sub(1) as f64 / players as f64;
        let turned = is_apart.then(|| tour(onto, TAU * turn));
        let ours =
            turned.filter(|it| jumps(onto, it) <= jumps(onto, &first)).unwrap_or(first.clone());
        laid.push(written(track, &ours, chart));
        chart.routes.push(Route { owner: track.owner, theirs, ours });
    }
    Some(laid)
}

/// Matches the lender's tracks with those that this board has, and counts how they differ.
pub(super) fn compare(chart: &mut Chart<'_>) -> i32 {
    let [theirs, ours] = [chart.from, chart.onto].map(|layout| layout.equipment().board.tracks());
    for track in theirs.iter().filter(|_| !chart.onto.equipment().board.is_mancala()) {
        let Some(own) = ours.iter().find(|own| own.owner == track.owner).or(ours.first()) else {
            break;
        };
        let (theirs, ours) = (on_board(track, chart.from), on_board(own, chart.onto));
        chart.routes.push(Route { owner: track.owner, theirs, ours });
    }
    let traits = |layout: &Layout| {
        let tracks = layout.equipment().board.tracks();
        let any = |test: &dyn Fn(i32) -> bool| {
            usize::from(tracks.iter().flat_map(|it| &it.steps).any(|step| test(step.site)))
        };
        let loops = tracks.iter().filter(|track| track.looped).count();
        [
            tracks.len(),
            loops,
            any(&|site| site < 0),
            any(&|site| site >= layout.points.len() as i32),
        ]
    };
    traits(chart.from)
        .iter()
        .zip(traits(chart.onto))
        .map(|(one, other)| i32::from(*one != other))
        .sum()
}

/// Gives the tracks in the lender's rules the names of those on this board.
pub(super) fn rename(game: &mut Tree, chart: &Chart<'_>) {
    let [theirs, ours] = [chart.from, chart.onto].map(|layout| layout.equipment().board.tracks());
    let stem = |name: &str| name.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned();
    game.edit(&mut |tree| {
        let name = tree.string().filter(|name| ours.iter().all(|own| !own.name.contains(name)));
        for (track, own) in theirs.iter().zip(ours.iter().cycle()) {
            if name == Some(&track.name) {
                return tree.set(Tree::quoted(&own.name));
            } else if name == Some(&stem(&track.name)) {
                return tree.set(Tree::quoted(&stem(&own.name)));
            }
        }
    });
}

fn on_board(track: &Track, layout: &Layout) -> Vec<usize> {
    let sites = track.steps.iter().filter_map(|step| usize::try_from(step.site).ok());
    sites.filter(|&site| layout.is_on_board(site)).collect()
}

/// A track like the lender's, which starts in a hand or leaves the board if that does.
fn written(track: &Track, sites: &[usize], chart: &Chart<'_>) -> Tree {
    let beyond = |step: Option<&pocketlud_geometry::TrackStep>| match usize::try_from(step?.site) {
        Ok(site) if chart.from.is_on_board(site) => None,
        Ok(hand) => Some(Tree::value(chart.site(hand, track.owner))),
        Err(_) => Some(Tree::value("End")),
    };
    let path = beyond(track.steps.first()).into_iter().chain(sites.iter().map(Tree::value));
    let flag = |label, is_set: bool| is_set.then(|| Tree::value("True").labelled(label));
    let arguments = [
        Some(Tree::quoted(&track.name)),
        Some(Tree::list(path.chain(beyond(track.steps.last())))),
        flag("loop", track.looped),
        (track.owner > 0).then(|| Tree::value(format!("P{}", track.owner))),
        flag("directed", track.directed),
    ];
    Tree::call("track", arguments.into_iter().flatten())
}

/// For each of the lender's steps, the sites here that stand for it, in the way that it runs.
fn stretched(theirs: &[usize], chart: &Chart<'_>) -> Vec<usize> {
    let mut path = Vec::new();
    let sources = Vec::from_iter((0..chart.onto.points.len()).map(|site| chart.source(site)));
    for (step, &site) in theirs.iter().enumerate() {
        let [before, after] = [step.saturating_sub(1), (step + 1).min(theirs.len() - 1)];
        let way = chart.from.points[theirs[after]][0] - chart.from.points[theirs[before]][0];
        let mut ours = Vec::from_iter((0..sources.len()).filter(|&it| sources[it] == Some(site)));
        let along = |&site: &usize| way * chart.onto.points[site][0];
        sort::rising(&mut ours, along);
        path.extend(ours);
    }
    path
}

/// Every site once, anticlockwise round the edge and then inwards, from a start that is turned by
/// `angle` about the middle. At a dead end it jumps to the nearest site that is left.
fn tour(layout: &Layout, angle: f64) -> Vec<usize> {
    let points = &layout.points;
    let mut left = Vec::from_iter((0..points.len()).filter(|site| !layout.stores.contains(site)));
    let lowness = |site: usize| {
        let is_end = neighbours(layout, site).len() < 2;
        points[site][1] + 1e-3 * points[site][0] - f64::from(is_end)
    };
    let (Some(lowest), Some([x, y])) = (least(left.iter().copied(), lowness), centre(points))
    else {
        return left;
    };
    let ([east, north], (sin, cos)) =
        ([points[lowest][0] - x, points[lowest][1] - y], angle.sin_cos());
    let mut site = layout.nearest([x + east * cos - north * sin, y + east * sin + north * cos]);
    let (mut heading, mut path) = (angle - PI / 2.0, Vec::new());
    loop {
        path.push(site);
        left.retain(|&other| other != site);
        let to = |next: usize| bearing(points[site], points[next]);
        let near = neighbours(layout, site).into_iter().filter(|next| left.contains(next));
        let rightmost = least(near, |next| (to(next) - heading + PI).rem_euclid(TAU));
        let nearest = || least(left.iter().copied(), |next| distance(points[site], points[next]));
        let Some(next) = rightmost.or_else(nearest) else { return path };
        (heading, site) = (to(next), next);
    }
}

fn bearing(from: Point, to: Point) -> f64 {
    (to[1] - from[1]).atan2(to[0] - from[0])
}

fn neighbours(layout: &Layout, site: usize) -> Vec<usize> {
    let board = &layout.equipment().board;
    board.incident(board.default_type(), site, board.default_type())
}

fn jumps(layout: &Layout, path: &[usize]) -> usize {
    path.windows(2).filter(|step| !neighbours(layout, step[0]).contains(&step[1])).count()
}
