//! Runs `graph` ludemes.

use pocketlud_language::{Call, Ludeme, Result, Term, ludemes};

use crate::SiteType;
use crate::arguments::points;
use crate::calls::{ludeme, meaning, placed};
use crate::graph::Graph;
use crate::limits::{MAX_SITES, SITE_WORK, Work, at_most};
use crate::number::dim;
use crate::plane::{Point, Polygon};

/// The meaning of a `graph` ludeme.
pub(crate) type Draw = fn(&Builder, &Call) -> Result<Graph>;

/// The ludemes of one file of shapes or operators.
pub(crate) type Family = &'static [Ludeme<Draw>];

ludemes! {
    pub(crate) static POLYGONS: ();

    /// A polygon by its corners, which `rotns` repeats evenly round the origin.
    /// `(poly {{0 0} {0 4} {4 0}})`
    poly "(poly corners={{ordinate}} [rotns:integer])" => ();
}

/// What all the ludemes of one board share.
pub(crate) struct Builder {
    /// The sites that the game is played on, which are what a shape's size counts.
    pub played_on: SiteType,
    pub work: Work,
    ludemes: Vec<&'static Ludeme<Draw>>,
}

impl Builder {
    pub fn new(played_on: SiteType, ludemes: impl Iterator<Item = &'static Ludeme<Draw>>) -> Self {
        Self { played_on, work: Work::default(), ludemes: ludemes.collect() }
    }

    /// The graph that `term` describes.
    pub fn graph(&self, term: &Term) -> Result<Graph> {
        let call = ludeme(term)?;
        let draw = meaning(self.ludemes.iter().copied(), call)?;
        let finished = draw(self, call).and_then(|mut graph| {
            self.work.spend(SITE_WORK * graph.size())?;
            graph.compact();
            Ok(graph)
        });
        finished.map_err(|error| placed(error, call))
    }

    /// The graph that an operator works on.
    pub fn operand(&self, call: &Call) -> Result<Graph> {
        self.graph(call.required("graph")?)
    }

    pub fn on_cells(&self) -> bool {
        self.played_on == SiteType::Cell
    }

    /// The polygon that `term` describes.
    pub fn polygon(&self, term: &Term) -> Result<Polygon> {
        let call = ludeme(term)?;
        let mut corners = points(call.items("corners"))?;
        let turns = call.arg("rotns").map_or(Ok(1), dim)?;
        let copies = turns.unsigned_abs().max(1) as usize;
        let total = corners.len().saturating_mul(copies);
        at_most(MAX_SITES, total.max(copies), "corners in a polygon")?;
        self.work.spend(total + copies)?;
        if turns < 0 {
            corners.reverse();
        }
        let arc = std::f64::consts::TAU / f64::from(turns);
        let copied = (1..copies).flat_map(|copy| {
            corners.iter().map(move |corner| corner.turned(Point::ORIGIN, arc * copy as f64))
        });
        Ok(Polygon(corners.iter().copied().chain(copied).collect()))
    }
}
