//! Straight runs of steps.

use super::Sites;
use super::steps::bearing;
use crate::Direction::{self, All, CCW, CW, In, Out, Rotational};
use crate::plane::{Point, min_by_measure, sort_by_measure};

/// The sharpest turn, in radians, that a radial may take at a site.
const MAX_TURN: f64 = 0.25;
/// The sharpest turn at which two radials from a site still make one line.
const MAX_LINE_TURN: f64 = 0.1;
const ROTATIONAL: [Direction; 4] = [In, Out, CW, CCW];

/// A line through a site, as two halves that each start with that site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// One half.
    pub forward: Vec<usize>,
    /// The other half, unless the line ends at the site.
    pub backward: Vec<Vec<usize>>,
}

/// A run of sites, with the direction that it follows.
struct Radial {
    direction: Direction,
    sites: Vec<usize>,
}

impl Sites {
    /// For each step from `site` in a direction, the sites straight on, starting with `site`.
    pub fn radials(&self, site: usize, direction: Direction) -> Vec<Vec<usize>> {
        let radials = self.fan(site, direction).into_iter().map(|radial| radial.sites);
        self.clockwise(radials.collect(), |sites| sites)
    }

    /// The radials from `site`, with two that continue each other paired as one line.
    pub fn lines(&self, site: usize, direction: Direction) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        for radial in self.fan(site, direction) {
            if !lines.iter().any(|line| line.backward.contains(&radial.sites)) {
                let backward = Vec::from_iter(self.continuation(&radial));
                lines.push(Line { forward: radial.sites, backward });
            }
        }
        self.clockwise(lines, |line| &line.forward)
    }

    fn way(&self, from: usize, to: usize) -> Point {
        self.positions[to] - self.positions[from]
    }

    fn clockwise<T>(&self, items: Vec<T>, sites: impl Fn(&T) -> &Vec<usize>) -> Vec<T> {
        let mut order: Vec<usize> = (0..items.len()).collect();
        sort_by_measure(&mut order, |at| {
            bearing(self.way(sites(&items[at])[0], sites(&items[at])[1]))
        });
        let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
        order.into_iter().filter_map(|at| items[at].take()).collect()
    }

    fn fan(&self, site: usize, direction: Direction) -> Vec<Radial> {
        let along = |direction| {
            let steps = self.steps_along(site, direction);
            steps
                .map(move |step| Radial { direction, sites: self.follow(site, step.to, direction) })
        };
        let mut fan: Vec<Radial> = along(direction).collect();
        if direction == Rotational {
            // The runs round a hub may bend, and replace the straight runs that they extend.
            fan.extend(ROTATIONAL.into_iter().flat_map(along));
            for at in (0..fan.len()).rev() {
                let radial = fan.remove(at);
                if !fan.iter().any(|longer| longer.sites.starts_with(&radial.sites)) {
                    fan.insert(at, radial);
                }
            }
        }
        fan
    }

    /// The run that starts with the step from `behind` to `here`, until it ends or meets itself.
    fn follow(&self, mut behind: usize, mut here: usize, direction: Direction) -> Vec<usize> {
        let mut visited = vec![0u64; self.len().div_ceil(64)];
        let mut first_visit = |site: usize| {
            let before = visited[site / 64];
            visited[site / 64] |= 1 << (site % 64);
            visited[site / 64] != before
        };
        first_visit(behind);
        first_visit(here);
        let (mut sites, sharpest) = (vec![behind, here], libm::tan(MAX_TURN));
        loop {
            let mut onward = self.steps_along(here, direction).map(|step| step.to);
            let bend = |&to: &usize| self.way(behind, here).bend(self.way(here, to));
            let next = match ROTATIONAL.contains(&direction) {
                true => onward.next(),
                false => min_by_measure(onward, bend).filter(|to| bend(to) < sharpest),
            };
            let Some(next) = next.filter(|&next| first_visit(next)) else { return sites };
            sites.push(next);
            (behind, here) = (here, next);
        }
    }

    /// The radial that leaves the same site the opposite way.
    fn continuation(&self, radial: &Radial) -> Option<Vec<usize>> {
        let (site, direction) = (radial.sites[0], radial.direction);
        let arriving = self.way(radial.sites[1], site);
        let reverse = direction.opposite().filter(|_| ROTATIONAL.contains(&direction));
        let candidates = self.steps_along(site, All).filter_map(|step| {
            let straight = arriving.bend(self.way(site, step.to)) < libm::tan(MAX_LINE_TURN);
            let way_on = match direction.is_single() {
                true => step.directions.singles().find(|&way| straight || Some(way) == reverse),
                false => Some(direction).filter(|&way| straight && step.directions.contains(way)),
            };
            Some((way_on?, step.to))
        });
        let (way_on, to) = candidates.min_by_key(|&(way_on, _)| way_on)?;
        Some(self.follow(site, to, way_on))
    }
}
