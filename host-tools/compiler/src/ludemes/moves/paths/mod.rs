//! Moves along the words of a regular expression of steps, as in Simplified Boardgames.
//!
//! Any expression can be followed a set of sites at a time, in [`sweep`]. Most pieces only leap and
//! slide, which [`plain`] finds out from the words themselves, however they were written.

mod grid;
mod plain;
mod sweep;

use pocketlud_engine::MoveKind;
use pocketlud_geometry::Direction;
use pocketlud_ir::{Code, Entry, pseudo_move, sequence, when};
use pocketlud_language::{Call, Error, Result, Term, ludemes};

use self::grid::Grid;
use super::parts::{Part, carry};
use crate::lower::Lower;
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// Moves a piece to each other site where a path may end, and replaces what is there. Not in Ludii.
    moves "(move Path [from] path [then])" => along_path;
}

ludemes! {
    pub(super) static PARTS: ();

    /// A step of so many columns and rows to an empty site. For a piece that faces south, rows count down.
    path "(onto Empty dx=integer dy=integer)" [Step] => ();
    /// Such a step to an enemy's site.
    path "(onto Enemy dx=integer dy=integer)" [Step, Remove] => ();
    /// Such a step to one of the mover's own sites.
    path "(onto Friend dx=integer dy=integer)" [Step] => ();
    /// Any one of several paths.
    path "(either {path})" => ();
    /// Several paths, one after another.
    path "(chain {path})" => ();
    /// A path, exactly so many times.
    path "(times integer path)" => ();
    /// A path, any number of times or not at all.
    path "(onwards path)" [Slide] => ();
}

/// Columns and rows.
type Offset = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Empty,
    Enemy,
    Friend,
}

type Step = (Offset, Content);

enum Path {
    Step(Step),
    Either(Vec<Path>),
    Chain(Vec<Path>),
    Times(i32, Box<Path>),
    Onwards(Box<Path>),
}

impl Path {
    fn read(term: &Term) -> Result<Self> {
        let call = term.call().ok_or_else(|| Error::invalid(term.span, "a path is needed here"))?;
        let number = |name| call.arg(name).and_then(Term::integer).unwrap_or(0);
        // Anything longer leaves every board, and sums of these cannot overflow.
        let offset = ["dx", "dy"].map(|name| number(name).clamp(-1 << 15, 1 << 15)).into();
        let parts = || call.items("path").iter().map(Self::read).collect::<Result<_>>();
        let inner = || Self::read(call.required("path")?).map(Box::new);
        Ok(match call.name() {
            "onto Empty" => Self::Step((offset, Content::Empty)),
            "onto Enemy" => Self::Step((offset, Content::Enemy)),
            "onto Friend" => Self::Step((offset, Content::Friend)),
            "either" => Self::Either(parts()?),
            "chain" => Self::Chain(parts()?),
            "onwards" => Self::Onwards(inner()?),
            _ if number("integer") > 0 => Self::Times(number("integer"), inner()?),
            _ => return Err(Error::invalid(call.span, "a path is taken at least once")),
        })
    }
}

fn along_path(cx: &mut Lower, call: &Call) -> Result<Code> {
    let path = Path::read(call.required("path")?)?;
    let Some(grid) = Grid::of(&cx.geometry()).filter(|_| !cx.has_stacks) else {
        return Err(Error::unsupported(call.span, "a path among stacks, or off a grid of squares"));
    };
    let shape = cx.optimise.then(|| plain::Shape::of(&path, grid.size)).flatten();
    Part::of(call, "from").each_origin(cx, |cx, from| {
        let mover = Mover { call, from, grid };
        let (plain, rest) = match &shape {
            Some(shape) => (shape.moves(cx, &mover)?, shape.rest.as_ref()),
            None => (sequence([]), Some(&path)),
        };
        let rest = rest.map(|path| sweep::moves(cx, &mover, path)).transpose()?;
        Ok(sequence([plain].into_iter().chain(rest)))
    })
}

/// The piece that moves.
struct Mover<'a> {
    call: &'a Call,
    from: Code,
    grid: Grid,
}

/// The site at an offset from a given one, as the piece sees it.
type Shift<'a> = &'a dyn Fn(Offset) -> Option<usize>;

impl Mover<'_> {
    /// Offers the move to `to`, if `is_allowed`.
    fn offer(&self, cx: &mut Lower, to: &Code, is_allowed: Code) -> Result<Code> {
        let actions = cx.with_to(to, |cx| carry(cx, self.call, &self.from, to))?;
        Ok(when(is_allowed, pseudo_move(MoveKind::Travel, &self.from, to, actions)))
    }

    /// What `entry` makes of the sites around `site`.
    fn table(
        &self,
        cx: &mut Lower,
        site: &Code,
        default: Entry,
        entry: impl Fn(Shift) -> Entry,
    ) -> Code {
        let (key, facings) = cx.facing(&self.from);
        let facings = facings.into_iter().map(|facing| vec![facing]).collect();
        cx.keyed_directions(key, facings).total().table(cx, site, default, |_, site, facing| {
            let forward = if facing == [Direction::S] { -1 } else { 1 };
            entry(&|(dx, dy)| self.grid.shifted(site, (dx, dy * forward)))
        })
    }
}
