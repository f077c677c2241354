//! Pieces that turn. A rotation is kept in the piece's value, so it goes where the piece goes.

use pocketlud_engine::MoveKind;
use pocketlud_engine::format::Field;
use pocketlud_geometry::{Direction, SiteType};
use pocketlud_ir::{Action, Code, OFF, Op, choose, nothing, pseudo_move, sequence, when};
use pocketlud_language::{Call, Error, Result, Span, Term};

use crate::declaration::{Feature, Need, ludemes};
use crate::effects::{act, note_site};
use crate::lower::{BoardView, Lower, Meaning, series};
use crate::ludemes::parts::directions::headings;
use crate::ludemes::parts::travel::Part;

/// The sides of a square, as a description numbers them.
pub(crate) const SIDES: [Direction; 4] = [Direction::N, Direction::E, Direction::S, Direction::W];

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Turns a piece, by default that on `(from)`, to some rotations, and by one step either way.
    /// `(move Set Rotation (to (last To)) next:False)`
    moves "(move Set Rotation [to] [rotations=int|{int}] [previous:bool] [next:bool] [then])" [PieceState]
        needs [Choice, Rotations]
    /// Such turns, as an effect.
    /// `(then (set Rotation (to (last To)) 2 previous:False next:False))`
    moves "(set Rotation [to] [rotations=int|{int}] [previous:bool] [next:bool] [then])" [PieceState]
        needs [Rotations]
        as SetRotationArgs { to, rotations, previous, next } => set_rotation;
    /// The ways in which a piece may face as it arrives, each of which is a move.
    /// `(move (from (handSite Mover)) (to (sites Empty) (rotations {N E})))`
    rotations "(rotations ways=absolute|{absolute})" [PieceState] needs [Rotations, ListsRotations]
        as RotationsArgs { span, ways };
    /// How many steps clockwise the piece on a site has turned from the way that its kind faces.
    /// `(= (rotation at:(last To)) 0)`
    int "(rotation [siteType] at:int)" [PieceState] needs [Rotations] => |cx, at| {
        let site = cx.code(at)?;
        Ok(cx.board.rotation(site))
    };
}

/// Refuses the games that have no room for rotations.
pub(crate) fn check(cx: &Lower, needs: &[(&Call, Need)]) -> Result<()> {
    let calls = |wanted| {
        needs.iter().filter(move |(_, need)| matches!(need, Need::Feature(it) if *it == wanted))
    };
    if let Some((call, _)) =
        calls(Feature::ListsRotations).nth(calls(Feature::UsesRotations).count())
    {
        return Err(Error::unsupported(call.span, "`rotations` in such a move")
            .with_help("it is supported in `(move (from ...) (to ...))`, without an `apply`"));
    }
    let is_crowded = cx.board.has_stacks || cx.equipment.has_large_tiles();
    match calls(Feature::Rotations).next().filter(|_| is_crowded) {
        Some((call, _)) => {
            Err(Error::unsupported(call.span, "rotations beside stacks or large tiles"))
        }
        None => Ok(()),
    }
}

/// The way that each kind of piece faces at each rotation, or nothing if pieces do not turn.
pub(crate) fn of_each_piece(cx: &Lower) -> Vec<Vec<Direction>> {
    let supported = cx.equipment.geometry().supported(cx.turns_among.unwrap_or(Direction::All));
    let kinds = cx.equipment.pieces.iter().filter(|_| cx.survey.has(Feature::Rotations));
    kinds.map(|kind| headings(kind.facing.unwrap_or(Direction::N), &supported)).collect()
}

/// The steps of a whole turn.
fn steps(cx: &Lower) -> usize {
    let directions = |kind| cx.equipment.board.sites(kind).supported(Direction::All).len();
    directions(SiteType::Cell).max(directions(SiteType::Vertex))
}

/// Defers giving the piece on `site`, an atom, a rotation.
pub(crate) fn turn(cx: &mut Lower, site: &Code, rotation: Code) -> Code {
    if !cx.board.packs_rotations {
        return act(cx, Action::SetField(Field::Value), [site.clone(), OFF.into(), rotation]);
    }
    let value = cx.board.field(Field::Value, site.clone(), OFF.into()) * BoardView::ROTATIONS;
    let (place, noted) = (cx.board.stored(site), note_site(cx, site));
    cx.names.bind(rotation, |_, rotation| {
        let set = Code::act(Action::SetField(Field::Value), [place, OFF.into(), value + rotation]);
        sequence([set, noted]).inside(Op::Defer)
    })
}

/// What `make` gives for each way to face that `arrival` lists, with the action that turns the piece on `site`.
pub(super) fn each_arrival(
    cx: &mut Lower,
    arrival: Part,
    site: &Code,
    make: impl FnOnce(Code) -> Code,
) -> Result<Code> {
    let Some(args) = arrival.rotations.and_then(Term::call).map(RotationsArgs::read) else {
        return Ok(make(nothing()));
    };
    require_squares(cx, args.span, "`rotations`")?;
    let (geometry, mut rotations) = (cx.board.geometry(), Vec::new());
    let all = geometry.supported(Direction::All);
    for way in args.ways.iter().filter_map(|way| Direction::from_word(way.word()?)) {
        let named =
            if Direction::COMPASS.contains(&way) { vec![way] } else { geometry.supported(way) };
        rotations.extend(named.iter().filter_map(|way| all.iter().position(|other| other == way)));
    }
    rotations.sort_unstable();
    rotations.dedup();
    let rotations = series::of(cx, rotations.into_iter().map(Code::from).collect());
    series::each(cx, rotations, |cx, rotation| Ok(make(turn(cx, site, rotation))))
}

/// Refuses `what` unless pieces lie on square cells, where a quarter turn is two steps.
pub(crate) fn require_squares(cx: &Lower, span: Span, what: &str) -> Result<()> {
    let sides = cx.board.geometry().supported(Direction::Orthogonal);
    if cx.board.site_type() == SiteType::Cell && sides == SIDES && steps(cx) == 2 * SIDES.len() {
        return Ok(());
    }
    Err(Error::unsupported(span, format!("{what} on other sites than a grid of squares")))
}

fn set_rotation(cx: &mut Lower, args: &SetRotationArgs) -> Result<Code> {
    let last = steps(cx) as i32 - 1;
    args.to.region(cx, cx.scope.from.clone())?.each(cx, |cx, site| {
        let present = cx.board.rotation(site.clone());
        let back = choose(present.clone().greater(0), present.clone() - 1, last);
        let on = choose(present.clone().less(last), present + 1, 0);
        let named = cx.codes(args.rotations)?;
        let rotations = sequence([
            series::of(cx, named),
            when(cx.code_or(args.previous, true)?, series::give(back)),
            when(cx.code_or(args.next, true)?, series::give(on)),
        ]);
        series::each(cx, rotations, |cx, rotation| {
            Ok(pseudo_move(MoveKind::Select, &site, &site, turn(cx, &site, rotation)))
        })
    })
}
