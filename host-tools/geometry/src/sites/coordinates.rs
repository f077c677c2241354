//! Gives sites their rows, columns, layers and labels.

use std::collections::{HashMap, HashSet};
use std::f64::consts::PI;

use super::bands::Bands;
use crate::SiteType;
use crate::graph::{Graph, SAME_PLACE};
use crate::plane::{Bounds, Point, Segment, min_by_measure};

/// The slopes that rows may have, and that columns may have to the rows, in degrees.
const ROW_SLOPES: [f64; 5] = [0.0, 15.0, 30.0, 45.0, 60.0];
const COLUMN_SLOPES: [f64; 3] = [90.0, 105.0, 120.0];
/// How far a band reaches, as a share of the spacing of the sites.
const REACH: f64 = 0.6;

#[derive(Debug)]
pub(super) struct Coordinates {
    pub rows: Partition,
    pub columns: Partition,
    pub layers: Partition,
    pub labels: Vec<String>,
    pub by_label: HashMap<String, usize>,
}

/// The rows, the columns or the layers.
#[derive(Clone, Debug)]
pub(super) struct Partition {
    pub of_site: Vec<usize>,
    pub members: Vec<Vec<usize>>,
}

impl Coordinates {
    /// With `on_ground`, rows and columns are those of the lowest layer, but labels are as without.
    pub fn new(graph: &Graph, kind: SiteType, on_ground: bool) -> Self {
        let layout = Layout::new(graph, kind);
        let slopes = match kind {
            SiteType::Edge => Layout::new(graph, SiteType::Vertex).slopes(),
            _ => layout.slopes(),
        };
        let slanted = [0, 1].map(|axis| layout.partition(layout.distance(axis, slopes[axis])));
        let exact = [0, 1].map(|axis| layout.aligned(axis, &slanted[axis]));
        let layers = layout.partition(|at| at.z);

        let sites = 0..layout.points.len();
        let place = |site: usize| [&slanted[0], &slanted[1], &layers].map(|by| by.of_site[site]);
        let is_distinct = sites.clone().map(place).collect::<HashSet<_>>().len() == sites.len();
        let [rows, columns] = if is_distinct { &slanted } else { &exact };
        let label = |site: usize| {
            let (letters, number) = (letters(columns.of_site[site]), rows.of_site[site] + 1);
            match kind {
                SiteType::Edge => site.to_string(),
                _ if is_distinct && layers.members.len() > 1 => {
                    format!("{letters}{number}/{}", layers.of_site[site])
                }
                _ => format!("{letters}{number}"),
            }
        };
        let labels: Vec<String> = sites.clone().map(label).collect();
        let by_label = labels.iter().cloned().zip(sites).rev().collect();
        let [rows, columns] = if is_distinct && !on_ground { slanted } else { exact };
        Self { rows, columns, layers, labels, by_label }
    }
}

/// A to Z, then AA, AB and so on.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.into(),
        rest => format!("{}{last}", letters(rest - 1)),
    }
}

/// The places of the sites of one type. Axis 0 counts their rows, and axis 1 their columns.
struct Layout {
    points: Vec<Point>,
    bounds: Bounds,
}

impl Layout {
    fn new(graph: &Graph, kind: SiteType) -> Self {
        Self { points: graph.positions(kind).collect(), bounds: Bounds::of(graph.positions(kind)) }
    }

    /// The cheapest slope for the rows, and with it the cheapest for the columns, in radians.
    fn slopes(&self) -> [f64; 2] {
        let cheapest = |axis: usize, from: f64, degrees: &[f64]| {
            let slopes = degrees.iter().map(|degrees| from + degrees / 180.0 * PI);
            min_by_measure(slopes, |&slope| self.bands(self.distance(axis, slope)).cost)
                .unwrap_or(from)
        };
        let rows = cheapest(0, 0.0, &ROW_SLOPES);
        [rows, cheapest(1, rows, &COLUMN_SLOPES)]
    }

    /// The distance of a point from the line of this slope that rows or columns are counted from.
    fn distance(&self, axis: usize, slope: f64) -> impl Fn(Point) -> f64 + Copy {
        let (middle, size) = (self.bounds.middle(), self.bounds.size());
        let outside = self.bounds.min - size;
        let origin = [Point::new(middle.x, outside.y), Point::new(outside.x, middle.y)][axis];
        let baseline = Segment(origin, origin + Point::polar(size.x, slope));
        move |at| baseline.offset(at)
    }

    fn bands(&self, measure: impl Fn(Point) -> f64) -> Bands {
        let size = self.bounds.size();
        let spacing = size.x.midpoint(size.y) / (self.points.len() as f64).sqrt();
        Bands::new(self.points.iter().copied().map(measure), REACH * spacing)
    }

    fn partition(&self, measure: impl Fn(Point) -> f64 + Copy) -> Partition {
        let bands = self.bands(measure);
        let found = self.points.iter().map(|&at| bands.find(measure(at), 0.0));
        Partition::new(bands.len(), found, |_| 0)
    }

    /// A band for each line of sites on the ground that is exactly level or upright. A site above
    /// that is in none keeps its number from `slanted`.
    fn aligned(&self, axis: usize, slanted: &Partition) -> Partition {
        let ordinate = |at: &Point| [at.y, at.x][axis];
        let bands =
            Bands::new(self.points.iter().filter(|at| at.z == 0.0).map(ordinate), SAME_PLACE);
        let slack = |at: &Point| if at.z == 0.0 { 0.0 } else { SAME_PLACE };
        let found = self.points.iter().map(|at| bands.find(ordinate(at), slack(at)));
        Partition::new(bands.len(), found, |site| slanted.of_site[site])
    }
}

impl Partition {
    /// From the band of each site. One that has none is a member of none, and is numbered `otherwise`.
    fn new(
        count: usize,
        bands: impl Iterator<Item = Option<usize>>,
        otherwise: impl Fn(usize) -> usize,
    ) -> Self {
        let (mut of_site, mut members) = (Vec::new(), vec![Vec::new(); count]);
        for (site, band) in bands.enumerate() {
            band.into_iter().for_each(|band| members[band].push(site));
            of_site.push(band.unwrap_or_else(|| otherwise(site)));
        }
        Self { of_site, members }
    }
}
