//! Sorts sites into rows, columns and layers, and labels them.

use std::collections::HashMap;
use std::f64::consts::PI;

use crate::SiteType;
use crate::graph::{Graph, SAME_PLACE};
use crate::plane::{Bounds, Point, Segment, min_by_measure, sort_by_measure};

#[derive(Debug)]
pub(super) struct Coordinates {
    pub rows: Bands,
    pub columns: Bands,
    pub layers: Bands,
    pub labels: Vec<String>,
    pub by_label: HashMap<String, usize>,
}

/// The rows, the columns or the layers.
#[derive(Debug)]
pub(super) struct Bands {
    pub of_site: Vec<usize>,
    pub members: Vec<Vec<usize>>,
}

impl Coordinates {
    /// With `on_ground`, rows and columns are those of the lowest layer, but labels are as without.
    pub fn new(graph: &Graph, kind: SiteType, on_ground: bool) -> Self {
        let cloud = Cloud::new(graph, kind);
        let mut coordinates = Self::lettered(graph, kind, &cloud);
        if on_ground {
            coordinates.rows = cloud.align(coordinates.rows, |at| at.y);
            coordinates.columns = cloud.align(coordinates.columns, |at| at.x);
        }
        if kind != SiteType::Edge {
            return coordinates;
        }
        let labels: Vec<String> = (0..graph.edges.len()).map(|edge| edge.to_string()).collect();
        Self { by_label: labels.iter().cloned().zip(0..).collect(), labels, ..coordinates }
    }

    fn lettered(graph: &Graph, kind: SiteType, cloud: &Cloud) -> Self {
        let [row_slope, column_slope] = match kind {
            SiteType::Edge => Cloud::new(graph, SiteType::Vertex).best_slopes(),
            _ => cloud.best_slopes(),
        };
        let (rows, columns) = (cloud.rows(row_slope).0, cloud.columns(column_slope).0);
        let layers = cloud.cluster(|at| at.z).0;
        let with_layers = layers.members.len() > 1;
        let loose = Self::labelled(rows, columns, layers, with_layers);
        if loose.by_label.len() == loose.labels.len() {
            return loose;
        }
        // Two sites got the same label, so only sites exactly in line share a row or column.
        let rows = cloud.align(loose.rows, |at| at.y);
        Self::labelled(rows, cloud.align(loose.columns, |at| at.x), loose.layers, false)
    }

    fn labelled(rows: Bands, columns: Bands, layers: Bands, with_layers: bool) -> Self {
        let label = |site: usize| {
            let flat = format!("{}{}", letters(columns.of_site[site]), rows.of_site[site] + 1);
            if with_layers { format!("{flat}/{}", layers.of_site[site]) } else { flat }
        };
        let labels: Vec<String> = (0..rows.of_site.len()).map(label).collect();
        let by_label = labels.iter().cloned().zip(0..labels.len()).rev().collect();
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

/// The places of all the sites of a type.
struct Cloud {
    points: Vec<Point>,
    bounds: Bounds,
}

impl Cloud {
    fn new(graph: &Graph, kind: SiteType) -> Self {
        Self { points: graph.positions(kind).collect(), bounds: Bounds::of(graph.positions(kind)) }
    }

    /// The slopes at which rows, and then columns, are fewest and straightest.
    fn best_slopes(&self) -> [f64; 2] {
        let best = |slopes: &[f64], untidiness: &dyn Fn(f64) -> f64| {
            min_by_measure(slopes.iter().copied(), |&slope| untidiness(slope)).unwrap_or(0.0)
        };
        let radians = |degrees: f64| degrees / 180.0 * PI;
        let rows = best(&[0.0, 15.0, 30.0, 45.0, 60.0].map(radians), &|slope| self.rows(slope).1);
        let across = [90.0, 105.0, 120.0].map(|degrees| rows + radians(degrees));
        [rows, best(&across, &|slope| self.columns(slope).1)]
    }

    fn rows(&self, slope: f64) -> (Bands, f64) {
        let below = Point::new(self.bounds.middle().x, self.bounds.min.y - self.bounds.size().y);
        self.parallel_to(below, slope)
    }

    fn columns(&self, slope: f64) -> (Bands, f64) {
        let beside = Point::new(self.bounds.min.x - self.bounds.size().x, self.bounds.middle().y);
        self.parallel_to(beside, slope)
    }

    fn parallel_to(&self, start: Point, slope: f64) -> (Bands, f64) {
        let baseline = Segment(start, start + Point::polar(self.bounds.size().x, slope));
        self.cluster(|at| baseline.offset(at))
    }

    /// Groups sites whose measures are close, and says how untidy the groups are.
    fn cluster(&self, measure: impl Fn(Point) -> f64) -> (Bands, f64) {
        let size = self.bounds.size();
        let spacing = (size.x + size.y) / 2.0 / (self.points.len() as f64).sqrt();
        let measures: Vec<f64> = self.points.iter().map(|&at| measure(at)).collect();
        let mut order: Vec<usize> = (0..measures.len()).collect();
        sort_by_measure(&mut order, |site| measures[site]);

        let mut of_site = vec![0; measures.len()];
        let mut groups: Vec<Group> = Vec::new();
        for site in order {
            let last = measures[site];
            match groups.last_mut().filter(|group| (last - group.mean()).abs() <= 0.6 * spacing) {
                Some(group) => {
                    *group = Group { sum: group.sum + last, count: group.count + 1.0, last }
                }
                None => groups.push(Group { sum: last, count: 1.0, last }),
            }
            of_site[site] = groups.len() - 1;
        }
        let mut members = vec![Vec::new(); groups.len()];
        of_site.iter().enumerate().for_each(|(site, &group)| members[group].push(site));
        let spread: f64 =
            groups.iter().map(|group| (group.mean() - group.last).powi(2) / group.count).sum();
        (Bands { of_site, members }, spread + 0.01 * groups.len() as f64)
    }

    /// One band for each `ordinate` found on the ground. A site above that is in line
    /// with none keeps its number from `loose`.
    fn align(&self, loose: Bands, ordinate: impl Fn(Point) -> f64) -> Bands {
        let mut lines: Vec<f64> = Vec::new();
        let near = |lines: &[f64], value: f64| {
            let start = lines.partition_point(|&line| value - line >= SAME_PLACE);
            start..lines.partition_point(|&line| line - value < SAME_PLACE)
        };
        for value in self.points.iter().filter(|at| at.z == 0.0).map(|&at| ordinate(at)) {
            let found = near(&lines, value);
            if found.is_empty() {
                lines.insert(found.start, value);
            }
        }
        let mut bands = Bands { of_site: loose.of_site, members: vec![Vec::new(); lines.len()] };
        for (site, &at) in self.points.iter().enumerate() {
            for line in near(&lines, ordinate(at)) {
                bands.of_site[site] = line;
                bands.members[line].push(site);
            }
        }
        bands
    }
}

/// The measures of a band so far, which arrive in rising order.
struct Group {
    sum: f64,
    count: f64,
    last: f64,
}

impl Group {
    fn mean(&self) -> f64 {
        self.sum / self.count
    }
}
