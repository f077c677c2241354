//! Operators that move a graph and keep its numbers.

use pocketlud_language::{Call, Result, ludemes};

use crate::builder::{Builder, Draw};
use crate::graph::Graph;
use crate::number::float;
use crate::plane::{Bounds, Point};

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A graph moved east, north and up.
    /// `(shift 2 0 (square 3))`
    graph "(shift x=float y=float [z=float] graph)" => shift;
    /// A graph stretched from the origin; one factor serves for both x and y.
    /// `(scale 2 1 (square 4))`
    graph "(scale x=float [y=float] [z=float] graph)" => scale;
    /// A graph turned anticlockwise about its middle.
    /// `(rotate 45 (square 8))`
    graph "(rotate degrees=float graph)" => rotate;
    /// A graph slanted to the right, by this much for each unit of height.
    /// `(skew 0.5 (square 5))`
    graph "(skew slant=float graph)" => skew;
}

fn shift(builder: &Builder, call: &Call) -> Result<Graph> {
    let by = Point { x: or(call, "x", 0.0)?, y: or(call, "y", 0.0)?, z: or(call, "z", 0.0)? };
    moved(builder, call, |at, _| at + by)
}

fn scale(builder: &Builder, call: &Call) -> Result<Graph> {
    let x = float(call.required("x")?)?;
    let (y, z) = (or(call, "y", x)?, or(call, "z", 1.0)?);
    moved(builder, call, |at, _| Point { x: at.x * x, y: at.y * y, z: at.z * z })
}

fn rotate(builder: &Builder, call: &Call) -> Result<Graph> {
    let angle = float(call.required("degrees")?)?.to_radians();
    moved(builder, call, |at, bounds| at.turned(bounds.middle(), angle))
}

fn skew(builder: &Builder, call: &Call) -> Result<Graph> {
    let slant = float(call.required("slant")?)?;
    moved(builder, call, |at, bounds| Point { x: at.x + (at.y - bounds.min.y) * slant, ..at })
}

fn or(call: &Call, name: &str, default: f64) -> Result<f64> {
    call.arg(name).map_or(Ok(default), float)
}

fn moved(builder: &Builder, call: &Call, to: impl Fn(Point, Bounds) -> Point) -> Result<Graph> {
    let mut graph = builder.operand(call)?;
    let bounds = graph.bounds();
    graph.transform(|at| to(at, bounds))?;
    Ok(graph)
}
