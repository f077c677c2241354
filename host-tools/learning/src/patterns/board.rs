//! The directions of a board, from the angles of its graph.

use std::f64::consts::TAU;

use pocketlud_agents::learnt::patterns::{MAX_DIRECTIONS, Steps};
use pocketlud_compiler::Compiled;
use pocketlud_engine::Concept;
use pocketlud_geometry::Direction;

/// For each site, its neighbour in each direction.
pub(crate) struct Board {
    directions: usize,
    neighbours: Vec<u8>,
    has_tactics: bool,
}

impl Board {
    /// The board of a game, unless it is too large or no piece belongs to a seat.
    pub fn of(compiled: &Compiled) -> Option<Self> {
        let (game, sites) = (compiled.game(), compiled.equipment().geometry());
        let has_sides = game.pieces().any(|piece| game.owner(piece).is_some());
        if !has_sides || sites.len() > Steps::OFF.into() {
            return None;
        }
        let bearings = |site: usize| {
            let [x, y, _] = sites.position(site);
            sites.neighbours(site, Direction::Adjacent).into_iter().map(move |other| {
                let [other_x, other_y, _] = sites.position(other);
                (other, (other_x - x).atan2(other_y - y).rem_euclid(TAU))
            })
        };
        let compass = compass((0..sites.len()).flat_map(bearings).map(|(_, bearing)| bearing));
        let mut neighbours = vec![Steps::OFF; sites.len() * compass.len()];
        for site in 0..sites.len() {
            for (other, bearing) in bearings(site) {
                let by_angle = |&a: &usize, &b: &usize| {
                    apart(compass[a], bearing).total_cmp(&apart(compass[b], bearing))
                };
                neighbours[site * compass.len() + (0..compass.len()).min_by(by_angle)?] =
                    other as u8;
            }
        }
        let has_tactics = game.concepts().contains(Concept::Enclose);
        (compass.len() > 2).then_some(Self { directions: compass.len(), neighbours, has_tactics })
    }

    pub fn steps(&self) -> Steps<'_> {
        Steps {
            directions: self.directions,
            neighbours: &self.neighbours,
            has_tactics: self.has_tactics,
        }
    }
}

/// The distinct bearings, clockwise, or else evenly spaced ones if there are too many.
fn compass(bearings: impl Iterator<Item = f64>) -> Vec<f64> {
    const ALIKE: f64 = 0.1;
    let mut distinct: Vec<f64> = Vec::new();
    for bearing in bearings {
        if distinct.iter().all(|&known| apart(known, bearing) > ALIKE) {
            distinct.push(bearing);
        }
    }
    distinct.sort_by(f64::total_cmp);
    let even = (0..MAX_DIRECTIONS).map(|index| TAU * index as f64 / MAX_DIRECTIONS as f64);
    if distinct.len() > MAX_DIRECTIONS { even.collect() } else { distinct }
}

fn apart(one: f64, other: f64) -> f64 {
    let angle = (one - other).rem_euclid(TAU);
    angle.min(TAU - angle)
}
