//! Works out which named parts of a board each site is in.

use super::area::{Area, Areas};
use super::perimeter::Perimeter;
use crate::SiteType;
use crate::graph::Graph;
use crate::plane::{Bounds, Point};

/// The areas of each site.
pub(super) fn of_all(graph: &Graph, kind: SiteType) -> Vec<Areas> {
    let perimeter = Perimeter::new(graph);
    let max_corners = graph.cells.iter().map(|cell| cell.corners.len()).max();
    let by_shape = |site: usize| match kind {
        SiteType::Vertex => None,
        SiteType::Edge => Some(match graph.segment(site).vector().compass_point(16) % 8 {
            0 => Area::Vertical,
            1..4 => Area::Slash,
            4 => Area::Horizontal,
            _ => Area::Slosh,
        }),
        SiteType::Cell if Some(graph.cells[site].corners.len()) == max_corners => Some(Area::Major),
        SiteType::Cell => Some(Area::Minor),
    };
    let points: Vec<Point> = graph.positions(kind).collect();
    let mut areas: Vec<Areas> = (0..points.len()).map(|site| perimeter.areas(kind, site)).collect();
    areas.iter_mut().enumerate().for_each(|(site, areas)| areas.extend(by_shape(site)));
    mark_extremes(&points, &mut areas);
    mark_centre(&points, &mut areas);
    areas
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
