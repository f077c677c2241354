//! Colours a board so that bordering sites differ.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::relations::bordering;
use crate::SiteType;
use crate::graph::Graph;

/// Sites that find all the lower colours taken share this one.
const LAST_COLOUR: usize = 4;

/// Brélaz's DSATUR: the site that borders the most colours takes the lowest that it does not.
/// Among equals, the site that has waited longest goes first.
pub(super) fn colour(graph: &Graph, kind: SiteType) -> Vec<usize> {
    let count = graph.count(kind);
    let mut colours = vec![None; count];
    // For each site, a bit for each colour that borders it.
    let mut seen = vec![0u8; count];
    let mut waiting: BinaryHeap<_> = (0..count).map(|site| (0, Reverse(site), site)).collect();
    let mut clock = 0;
    while let Some((_, _, site)) = waiting.pop() {
        if colours[site].is_some() {
            continue;
        }
        let colour = (seen[site].trailing_ones() as usize).min(LAST_COLOUR);
        colours[site] = Some(colour);
        for other in bordering(graph, kind, site) {
            if seen[other] & 1 << colour == 0 {
                seen[other] |= 1 << colour;
                clock += 1;
                waiting.push((seen[other].count_ones(), Reverse(clock), other));
            }
        }
    }
    colours.into_iter().flatten().collect()
}
