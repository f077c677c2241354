//! Colours a board so that bordering sites differ.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::relations::bordering;
use crate::SiteType;
use crate::graph::Graph;

/// Sites that find all the lower colours taken share this one.
const LAST_COLOUR: usize = 4;

/// When a site's turn comes: the greatest goes first. `docs/boards.md` states the order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Unreached(Reverse<usize>),
    BordersOneColour(Reverse<usize>),
    BordersMore(usize),
}

/// Greedy colouring: each site in its turn takes the lowest colour that it does not border.
pub(super) fn colour(graph: &Graph, kind: SiteType) -> Vec<usize> {
    let count = graph.count(kind);
    let mut colours = vec![None; count];
    // For each site, a bit for each colour that borders it.
    let mut seen = vec![0u8; count];
    let mut waiting =
        BinaryHeap::from_iter((0..count).map(|site| (Turn::Unreached(Reverse(site)), site)));
    let mut clock = 0..;
    while let Some((_, site)) = waiting.pop() {
        if colours[site].is_some() {
            continue;
        }
        let colour = (seen[site].trailing_ones() as usize).min(LAST_COLOUR);
        colours[site] = Some(colour);
        for (other, time) in bordering(graph, kind, site).into_iter().zip(&mut clock) {
            seen[other] |= 1 << colour;
            let turn = match seen[other].count_ones() {
                1 => Turn::BordersOneColour(Reverse(time)),
                _ => Turn::BordersMore(time),
            };
            waiting.push((turn, other));
        }
    }
    colours.into_iter().flatten().collect()
}
