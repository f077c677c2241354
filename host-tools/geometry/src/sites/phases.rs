//! Colours a board so that bordering sites differ.

use std::collections::VecDeque;

use super::relations::bordering;
use crate::SiteType;
use crate::graph::Graph;

/// Sites that find all the lower colours taken share this one.
const LAST_COLOUR: usize = 4;

/// Gives each site the lowest free colour, spreading out from site 0. A site
/// that already sees two colours goes next, which keeps regular tilings regular.
pub(super) fn colour(graph: &Graph, kind: SiteType) -> Vec<usize> {
    let count = graph.count(kind);
    let mut colours = vec![None; count];
    // For each site, a bit for each colour that borders it.
    let mut seen = vec![0u8; count];
    for start in 0..count {
        let mut queue = VecDeque::from([start]);
        while let Some(site) = queue.pop_front() {
            if colours[site].is_some() {
                continue;
            }
            let colour = (seen[site].trailing_ones() as usize).min(LAST_COLOUR);
            colours[site] = Some(colour);
            for other in bordering(graph, kind, site) {
                seen[other] |= 1 << colour;
                match colours[other] {
                    Some(_) => {}
                    None if seen[other].count_ones() > 1 => queue.push_front(other),
                    None => queue.push_back(other),
                }
            }
        }
    }
    colours.into_iter().flatten().collect()
}
