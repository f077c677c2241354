//! Moves along the words of a regular expression of steps, as in Simplified Boardgames.
//!
//! Any expression can be followed a set of sites at a time, in [`sweep`]. Most pieces only leap and
//! slide, which [`plain`] finds out from the words themselves, however they were written.

mod grid;
mod plain;
mod sweep;

use pocketlud_engine::MoveKind;
use pocketlud_geometry::Direction;
use pocketlud_ir::{Action, Code, Entry, pseudo_move, sequence, when};
use pocketlud_language::{Error, Result, Span, Term};

use self::grid::Grid;
use crate::declaration::ludemes;
use crate::effects::act;
use crate::lower::{Directions, Lower, Meaning};
use crate::ludemes::parts::directions::facing;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Moves a piece to each other site where a path may end, and replaces what is there. Not in Ludii.
    /// `(move Path (onwards (onto Empty 0 1)))`
    moves "(move Path [from] path [then])" needs [Choice]
        as PathArgs { span, from, path } => along_path;

    /// A step of so many columns and rows to an empty site. For a piece that faces south, rows count down.
    /// `(onto Empty 0 1)`
    path "(onto Empty dx=integer dy=integer)" [Step] as OntoEmptyArgs { dx, dy };
    /// Such a step to an enemy's site.
    /// `(onto Enemy 1 1)`
    path "(onto Enemy dx=integer dy=integer)" [Step, Remove] as OntoEnemyArgs { dx, dy };
    /// Such a step to one of the mover's own sites.
    /// `(chain {(onto Friend 0 1) (onto Empty 0 1)})`
    path "(onto Friend dx=integer dy=integer)" [Step] as OntoFriendArgs { dx, dy };
    /// Any one of several paths.
    /// `(either {(onto Enemy 1 1) (onto Enemy -1 1)})`
    path "(either {path})" as EitherArgs { path };
    /// Several paths, one after another.
    /// `(chain {(onto Empty 0 1) (onto Empty 1 1)})`
    path "(chain {path})" as ChainArgs { path };
    /// A path, exactly so many times.
    /// `(times 2 (onto Empty 0 1))`
    path "(times integer path)" as TimesArgs { integer, path };
    /// A path, any number of times or not at all.
    /// `(onwards (onto Empty 1 1))`
    path "(onwards path)" [Slide] as OnwardsArgs { path };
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
        // Anything longer leaves every board, and sums of these cannot overflow.
        let step = |dx: i32, dy: i32, content| {
            Self::Step(([dx, dy].map(|steps| steps.clamp(-1 << 15, 1 << 15)).into(), content))
        };
        let all = |parts: &[Term]| parts.iter().map(Self::read).collect::<Result<_>>();
        Ok(if let Some(onto) = OntoEmptyArgs::of(call) {
            step(onto.dx, onto.dy, Content::Empty)
        } else if let Some(onto) = OntoEnemyArgs::of(call) {
            step(onto.dx, onto.dy, Content::Enemy)
        } else if let Some(onto) = OntoFriendArgs::of(call) {
            step(onto.dx, onto.dy, Content::Friend)
        } else if let Some(either) = EitherArgs::of(call) {
            Self::Either(all(either.path)?)
        } else if let Some(chain) = ChainArgs::of(call) {
            Self::Chain(all(chain.path)?)
        } else if let Some(onwards) = OnwardsArgs::of(call) {
            Self::Onwards(Self::read(onwards.path)?.into())
        } else {
            let times = TimesArgs::read(call);
            if times.integer < 1 {
                return Err(Error::invalid(call.span, "a path is taken at least once"));
            }
            Self::Times(times.integer, Self::read(times.path)?.into())
        })
    }
}

fn along_path(cx: &mut Lower, args: &PathArgs) -> Result<Code> {
    let path = Path::read(args.path)?;
    let Some(grid) = Grid::of(&cx.board.geometry()).filter(|_| !cx.board.has_stacks) else {
        return Err(Error::unsupported(args.span, "a path among stacks, or off a grid of squares"));
    };
    let shape = cx.optimise.then(|| plain::Shape::of(&path, grid.size)).flatten();
    args.from.each_origin(cx, |cx, from| {
        let mover = Mover { span: args.span, from, grid };
        let (plain, rest) = match &shape {
            Some(shape) => (shape.moves(cx, &mover)?, shape.rest.as_ref()),
            None => (sequence([]), Some(&path)),
        };
        let rest = rest.map(|path| sweep::moves(cx, &mover, path)).transpose()?;
        Ok(sequence([plain].into_iter().chain(rest)))
    })
}

/// The piece that moves.
struct Mover {
    span: Span,
    from: Code,
    grid: Grid,
}

/// The site at an offset from a given one, as the piece sees it.
type Shift<'a> = &'a dyn Fn(Offset) -> Option<usize>;

impl Mover {
    /// The move to `to`, if `is_allowed`.
    fn move_to(&self, cx: &mut Lower, to: &Code, is_allowed: Code) -> Code {
        let actions = act(cx, Action::Carry, [self.from.clone(), to.clone(), 0.into(), 0.into()]);
        when(is_allowed, pseudo_move(MoveKind::Travel, &self.from, to, actions))
    }

    /// What `entry` makes of the sites around `site`.
    fn table(
        &self,
        cx: &mut Lower,
        site: &Code,
        default: Entry,
        entry: impl Fn(Shift) -> Entry,
    ) -> Code {
        let (key, facings) = facing(cx, &self.from);
        let facings = facings.into_iter().map(|facing| vec![facing]).collect();
        Directions::keyed(cx, key, facings).total().table(cx, site, default, &|_, site, facing| {
            let forward = if facing == [Direction::S] { -1 } else { 1 };
            entry(&|(dx, dy)| self.grid.shifted(site, (dx, dy * forward)))
        })
    }
}
