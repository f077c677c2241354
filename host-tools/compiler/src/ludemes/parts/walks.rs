//! Walks of steps forward and turns, such as a knight's.

use pocketlud_geometry::{Direction, Sites};
use pocketlud_language::Term;

/// Where `walks` lead from `site`, starting in one or every direction.
pub(crate) fn walk_ends(sites: &Sites, site: usize, walks: &[Term], rotates: bool) -> Vec<usize> {
    let paths = walks.iter().flat_map(|walk| walk_paths(sites, site, walk.items(), rotates));
    paths.filter_map(|path| path.last().copied()).collect()
}

/// The sites that `walk` visits, from `site` on, for each first direction that keeps it on the board.
pub(crate) fn walk_paths(
    sites: &Sites,
    site: usize,
    walk: &[Term],
    rotates: bool,
) -> Vec<Vec<usize>> {
    let firsts = sites.supported(Direction::Orthogonal).into_iter();
    let firsts = firsts.take(if rotates { usize::MAX } else { 1 });
    firsts.filter_map(|first| walk_path(sites, site, walk, first)).collect()
}

/// The sites that `walk` visits, from `site` on, if it starts towards `first` and stays on the board.
pub(crate) fn walk_path(
    sites: &Sites,
    site: usize,
    walk: &[Term],
    first: Direction,
) -> Option<Vec<usize>> {
    let supported = sites.supported(Direction::Orthogonal);
    let clockwise: Vec<_> =
        Direction::COMPASS.into_iter().filter(|point| supported.contains(point)).collect();
    let mut heading = clockwise.iter().position(|&point| point == first)?;
    let mut path = vec![site];
    for step in walk {
        match step.word() {
            Some("R") => heading = (heading + 1) % clockwise.len(),
            Some("L") => heading = (heading + clockwise.len() - 1) % clockwise.len(),
            _ => path.push(sites.steps(*path.last()?, clockwise[heading]).pop()?),
        }
    }
    Some(path)
}
