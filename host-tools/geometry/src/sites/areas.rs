//! The named parts of a board.

use super::rim::Rim;
use crate::graph::Graph;
use crate::plane::{Bounds, Point};
use crate::{Direction, SiteType};

/// A part of a board that rules can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    /// The sites furthest north.
    Top,
    /// The sites furthest south.
    Bottom,
    /// The sites furthest west.
    Left,
    /// The sites furthest east.
    Right,
    /// The sites that are not on the perimeter.
    Inner,
    /// The same sites as `Perimeter`.
    Outer,
    /// The sites on the board's outline. The edge of a hole is not part of it.
    Perimeter,
    /// The sites where the outline turns sharply.
    Corners,
    /// The corners that point outwards.
    ConvexCorners,
    /// The corners that point inwards.
    ConcaveCorners,
    /// The site or sites nearest the middle.
    Centre,
    /// The cells with the most sides.
    Major,
    /// The other cells.
    Minor,
    /// The perimeter between two corners, by one of the eight main points of the compass.
    Side(Direction),
    /// The edges that are horizontal or vertical.
    Axial,
    /// The edges that run east to west.
    Horizontal,
    /// The edges that run north to south.
    Vertical,
    /// The edges that are neither horizontal nor vertical.
    Angled,
    /// The edges that rise to the right.
    Slash,
    /// The edges that fall to the right.
    Slosh,
}

impl Area {
    /// The area that a keyword names. A side needs a direction too, so it has none.
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "Top" => Self::Top,
            "Bottom" => Self::Bottom,
            "Left" => Self::Left,
            "Right" => Self::Right,
            "Inner" => Self::Inner,
            "Outer" => Self::Outer,
            "Perimeter" => Self::Perimeter,
            "Corners" => Self::Corners,
            "ConvexCorners" => Self::ConvexCorners,
            "ConcaveCorners" => Self::ConcaveCorners,
            "Centre" => Self::Centre,
            "Major" => Self::Major,
            "Minor" => Self::Minor,
            "Axial" => Self::Axial,
            "Horizontal" => Self::Horizontal,
            "Vertical" => Self::Vertical,
            "Angled" => Self::Angled,
            "Slash" => Self::Slash,
            "Slosh" => Self::Slosh,
            _ => return None,
        })
    }
}

/// The areas that a site is in. Those that follow from others are not stored.
#[derive(Clone, Debug, Default)]
pub(super) struct Areas(Vec<Area>);

impl Areas {
    pub fn insert(&mut self, area: Area) {
        if !self.0.contains(&area) {
            self.0.push(area);
        }
    }

    pub fn contains(&self, area: Area) -> bool {
        let either = |a, b| self.0.contains(&a) || self.0.contains(&b);
        match area {
            Area::Outer => self.contains(Area::Perimeter),
            Area::Inner => !self.contains(Area::Perimeter),
            Area::Corners => either(Area::ConvexCorners, Area::ConcaveCorners),
            Area::Axial => either(Area::Horizontal, Area::Vertical),
            Area::Angled => either(Area::Slash, Area::Slosh),
            _ => self.0.contains(&area),
        }
    }
}

/// The areas of each site.
pub(super) fn survey(graph: &Graph, kind: SiteType) -> Vec<Areas> {
    let rim = Rim::new(graph);
    let mut areas = match kind {
        SiteType::Vertex => rim.vertices,
        SiteType::Edge => of_edges(graph, &rim),
        SiteType::Cell => of_cells(graph, &rim),
    };
    let points: Vec<Point> = graph.positions(kind).collect();
    mark_extremes(&points, &mut areas);
    mark_centre(&points, &mut areas);
    areas
}

/// An edge or a cell is on every side that one of its vertices is on.
fn sides_of(vertices: &[usize], rim: &Rim) -> Areas {
    let mut areas = Areas::default();
    let inherited = vertices.iter().flat_map(|&vertex| &rim.vertices[vertex].0);
    inherited.filter(|area| matches!(area, Area::Side(_))).for_each(|&side| areas.insert(side));
    areas
}

fn of_edges(graph: &Graph, rim: &Rim) -> Vec<Areas> {
    let mut all: Vec<Areas> = graph.edges.iter().map(|edge| sides_of(&edge.ends, rim)).collect();
    for (edge, areas) in all.iter_mut().enumerate() {
        areas.insert(match graph.segment(edge).vector().compass_point(16) % 8 {
            0 => Area::Vertical,
            1..4 => Area::Slash,
            4 => Area::Horizontal,
            _ => Area::Slosh,
        });
        if rim.edges[edge] {
            areas.insert(Area::Perimeter);
        }
    }
    for corner in corners(graph, rim) {
        corner.edges.iter().for_each(|&edge| all[edge].insert(corner.kind));
    }
    all
}

fn of_cells(graph: &Graph, rim: &Rim) -> Vec<Areas> {
    let on_rim = |cell: usize| {
        let corners = graph.cells[cell].corners.iter();
        corners.filter(|&&corner| rim.vertices[corner].contains(Area::Perimeter)).count()
    };
    let most = graph.cells.iter().map(|cell| cell.corners.len()).max();
    let mut all: Vec<Areas> = graph.cells.iter().map(|cell| sides_of(&cell.corners, rim)).collect();
    for (cell, areas) in all.iter_mut().enumerate() {
        let is_major = Some(graph.cells[cell].corners.len()) == most;
        areas.insert(if is_major { Area::Major } else { Area::Minor });
        if on_rim(cell) > 0 {
            areas.insert(Area::Perimeter);
        }
    }
    for Corner { vertex, kind, edges, paired } in corners(graph, rim) {
        let cells: Vec<usize> = if kind == Area::ConcaveCorners && !paired {
            // The cell that points into the dent.
            graph.vertices[vertex].cells.iter().copied().filter(|&cell| on_rim(cell) == 1).collect()
        } else {
            edges
                .iter()
                .filter_map(|&edge| graph.edges[edge].cells.into_iter().flatten().next())
                .collect()
        };
        cells.into_iter().for_each(|cell| all[cell].insert(kind));
    }
    all
}

/// A vertex at a corner of the board.
struct Corner {
    vertex: usize,
    kind: Area,
    /// Its edges to other corners or, if it has none, along the rim.
    edges: Vec<usize>,
    /// Whether it has an edge to another corner.
    paired: bool,
}

fn corners(graph: &Graph, rim: &Rim) -> impl Iterator<Item = Corner> {
    let is_corner = |vertex: usize| rim.vertices[vertex].contains(Area::Corners);
    (0..graph.vertices.len()).filter(move |&vertex| is_corner(vertex)).map(move |vertex| {
        let paired = graph.joined_to(vertex).any(is_corner);
        let mut edges = graph.vertices[vertex].edges.clone();
        edges.retain(|&edge| {
            if paired { is_corner(graph.edges[edge].other_end(vertex)) } else { rim.edges[edge] }
        });
        let concave = rim.vertices[vertex].contains(Area::ConcaveCorners);
        Corner {
            vertex,
            kind: if concave { Area::ConcaveCorners } else { Area::ConvexCorners },
            edges,
            paired,
        }
    })
}

fn mark_extremes(points: &[Point], areas: &mut [Areas]) {
    const MARGIN: f64 = 0.01;
    let Bounds { min, max } = Bounds::of(points.iter().copied());
    for (at, areas) in points.iter().zip(areas) {
        let gaps = [max.y - at.y, at.y - min.y, at.x - min.x, max.x - at.x];
        for (gap, area) in gaps.into_iter().zip([Area::Top, Area::Bottom, Area::Left, Area::Right])
        {
            if gap < MARGIN {
                areas.insert(area);
            }
        }
    }
}

/// The centre has the least sum of squared distances to the corners and, on a
/// small board, to the perimeter: that is, it is nearest to their mean.
fn mark_centre(points: &[Point], areas: &mut [Areas]) {
    const SMALL_BOARD: usize = 100;
    const TIE: f64 = 1e-4;
    let sites_in = |area| {
        points.iter().zip(&*areas).filter(move |site| site.1.contains(area)).map(|site| *site.0)
    };
    let perimeter = sites_in(Area::Perimeter).filter(|_| points.len() < SMALL_BOARD);
    let anchors: Vec<Point> = sites_in(Area::Corners).chain(perimeter).collect();
    let mean = Point::mean(anchors.iter().copied());
    let excess = |at: Point| anchors.len() as f64 * (at - mean).dot(at - mean);
    let least = points.iter().map(|&at| excess(at)).fold(f64::INFINITY, f64::min);
    for (&at, areas) in points.iter().zip(areas) {
        if excess(at) - least < TIE {
            areas.insert(Area::Centre);
        }
    }
}
