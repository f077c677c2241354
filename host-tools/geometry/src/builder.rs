//! Runs `graph` ludemes, and reads the arguments that many of them share.

use pocketlud_language::{Call, Error, Ludeme, Result, Span, Term, ludemes};

use crate::graph::Graph;
use crate::limits::{MAX_SITES, SITE_WORK, Work, at_most};
use crate::number::{count, dim, float};
use crate::plane::{Point, Polygon};
use crate::{SiteType, operators, shapes};

/// The meaning of a `graph` ludeme.
pub(crate) type Draw = fn(&Builder, &Call) -> Result<Graph>;

pub(crate) static FAMILIES: [&[Ludeme<Draw>]; 13] = [
    shapes::square::LUDEMES,
    shapes::honeycomb::LUDEMES,
    shapes::concentric::LUDEMES,
    shapes::figures::LUDEMES,
    shapes::tiling::LUDEMES,
    shapes::brick::LUDEMES,
    shapes::celtic::LUDEMES,
    shapes::quadhex::LUDEMES,
    operators::transform::LUDEMES,
    operators::combine::LUDEMES,
    operators::add::LUDEMES,
    operators::remove::LUDEMES,
    operators::rework::LUDEMES,
];

ludemes! {
    pub(crate) static POLYGONS: ();

    /// A polygon by its corners, which `rotns` repeats evenly round the origin.
    poly "(poly corners={{ordinate}} [rotns:integer])" => ();
}

/// What all the ludemes of one board share.
pub(crate) struct Builder {
    /// The sites that the game is played on, which are what a shape's size counts.
    pub played_on: SiteType,
    pub work: Work,
}

impl Builder {
    pub fn new(played_on: SiteType) -> Self {
        Self { played_on, work: Work::default() }
    }

    /// The graph that `term` describes.
    pub fn graph(&self, term: &Term) -> Result<Graph> {
        let call = ludeme(term)?;
        let draw = meaning(FAMILIES.iter().copied().flatten(), call)?;
        let finished = draw(self, call).and_then(|mut graph| {
            self.work.spend(SITE_WORK * graph.size())?;
            graph.tidy();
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

/// The meaning that `table` gives to `call`.
pub(crate) fn meaning<M: Copy + 'static>(
    table: impl IntoIterator<Item = &'static Ludeme<M>>,
    call: &Call,
) -> Result<M> {
    let found = table.into_iter().find(|entry| std::ptr::eq(&entry.declaration, call.declaration));
    found.map(|entry| entry.meaning).ok_or_else(|| {
        let signature = call.declaration.signature;
        Error::unsupported(call.span, format!("`{signature}` cannot be used in a board"))
    })
}

/// Gives the place of `call` to an error that has none yet.
pub(crate) fn placed(error: Error, call: &Call) -> Error {
    if error.span == Span::default() { Error { span: call.span, ..error } } else { error }
}

pub(crate) fn ludeme(term: &Term) -> Result<&Call> {
    term.call().ok_or_else(|| Error::invalid(term.span, "a ludeme is needed here"))
}

/// A `True|False` argument.
pub(crate) fn flag(call: &Call, name: &str, default: bool) -> bool {
    call.word(name).map_or(default, |word| word == "True")
}

/// A size argument, if it was given. It is positive, and small enough to square.
pub(crate) fn optional_size(call: &Call, name: &str) -> Result<Option<i32>> {
    call.arg(name).map(|_| size(call, name)).transpose()
}

/// A size argument: positive, and small enough to square.
pub(crate) fn size(call: &Call, name: &str) -> Result<i32> {
    let size = count(call.required(name)?, 1)?;
    at_most(MAX_SITES, size as usize, "sites")?;
    Ok(size)
}

/// A list of lengths whose signs have a meaning, each small enough to square.
pub(crate) fn signed_sizes(terms: &[Term]) -> Result<Vec<i32>> {
    let sizes: Vec<i32> = terms.iter().map(dim).collect::<Result<_>>()?;
    at_most(MAX_SITES, sizes.iter().map(|size| size.unsigned_abs() as usize).sum(), "sites")?;
    Ok(sizes)
}

/// A point written as `{x y}` or `{x y z}`.
pub(crate) fn point(term: &Term) -> Result<Point> {
    match term.items() {
        [x, y] => Ok(Point::new(float(x)?, float(y)?)),
        [x, y, z] => Ok(Point { x: float(x)?, y: float(y)?, z: float(z)? }),
        _ => Err(Error::invalid(term.span, "a point needs two or three coordinates")),
    }
}

pub(crate) fn points(terms: &[Term]) -> Result<Vec<Point>> {
    terms.iter().map(point).collect()
}

/// Site numbers, which need not be on the board.
pub(crate) fn site_numbers(terms: &[Term]) -> Result<Vec<usize>> {
    terms.iter().map(|term| Ok(count(term, 0)? as usize)).collect()
}
