//! Moves in words.

use core::fmt::Write;

use pocketlud_engine::{Concept, Game, Move, MoveKind, Position, Seat};

use super::Reason;
use super::options::ends;
use super::reasons::is_taken;
use crate::graphics::{Point, Text};
use crate::scene::Form;
use crate::screens::menu::Row;
use crate::stage::{Change, Place, Stage, change};

/// What a move is called, without regard to what it does.
pub fn name<'a>(game: &Game<'a>, action: Move) -> &'a str {
    game.label(action).unwrap_or(match game.kind(action) {
        MoveKind::Pass => "Pass",
        MoveKind::Swap => "Swap sides",
        MoveKind::Remove => "Take off",
        MoveKind::Travel => "Move",
        _ => "Choose",
    })
}

/// Says what `seat` does with a move that is not seen on the board.
pub fn without_site(stage: &Stage<'_>, seat: Seat, action: Move) -> Text {
    let side = stage.scene.side_name(seat);
    let is_open_pass = stage.game.kind(action) == MoveKind::Pass
        && !stage.game.concepts().contains(Concept::Simultaneous);
    match stage.sees_moves_of(seat) || is_open_pass {
        true => text!("{side}: {}", name(&stage.game, action)),
        false => text!("{side} has moved"),
    }
}

/// Says what a move does.
pub fn describe(stage: &Stage<'_>, action: Move, before: Position<'_>, after: Position<'_>) -> Row {
    let Stage { game, scene, .. } = stage;
    let mut row = Row::default();
    let mut say = |fact: core::fmt::Arguments<'_>| {
        let comma = if row.label.is_empty() { "" } else { ", " };
        let _too_long = write!(row.label, "{comma}{fact}");
    };
    let (from, to) = ends(stage, action).unzip();
    let is_selection = game.kind(action) == MoveKind::Select;
    let way = from.filter(|_| is_selection).and_then(|from| sowing(stage, from, before, after));
    let top = |position: Position<'_>, site: Option<usize>| position.contents(site?).last();
    let (left, arrived) = (top(before, from), top(after, to));
    let new_piece = arrived.filter(|arrived| left.is_none_or(|left| left.piece != arrived.piece));
    match new_piece.and_then(|placed| placed.piece).map(|piece| scene.piece_name(piece)) {
        Some(piece) if !piece.is_empty() && game.label(action).is_none() => {
            say(format_args!("{piece}"))
        }
        _ => say(format_args!("{}", way.unwrap_or(name(game, action)))),
    }
    let moved = from
        .filter(|_| way.is_none())
        .map(|from| before.count(from).saturating_sub(after.count(from)));
    if let Some(moved @ 2..) = moved {
        say(format_args!("{moved} pieces"));
    }
    let taken = before.occupied().map(|site| match change(stage, action, [before, after], site) {
        Change::Taken(count) => count,
        _ => 0,
    });
    if let taken @ 1.. = taken.sum::<usize>() {
        say(format_args!("takes {taken}{}", bearing(stage, action, [before, after]).unwrap_or("")));
    }
    for used in before.unused_dice().zip(after.unused_dice()) {
        if let (value @ 1.., 0) = used {
            say(format_args!("uses the {value}"));
        }
    }
    if let Some((left, arrived)) =
        left.zip(arrived).filter(|(left, arrived)| left.piece == arrived.piece)
    {
        if left.value != arrived.value {
            say(format_args!("value {}", arrived.value));
        } else if left.state != arrived.state {
            say(format_args!("state {}", arrived.state));
        }
    }
    let gain = after.score(before.mover()).wrapping_sub(before.score(before.mover()));
    if gain != 0 {
        say(format_args!("{gain:+}"));
    }
    row.piece = new_piece.map(|placed| scene.look(placed));
    row
}

/// Says what `seat` does with a move, in a few words.
pub fn caption(stage: &Stage<'_>, seat: Seat, action: Move, reason: Reason) -> Text {
    let (side, kind) = (stage.scene.side_name(seat), stage.game.kind(action));
    let Some((from, to)) = ends(stage, action).filter(|_| stage.sees_moves_of(seat)) else {
        return without_site(stage, seat, action);
    };
    let piece = stage.position().piece(from).map(|piece| stage.scene.piece_name(piece));
    let piece = Text::of(piece.filter(|name| !name.is_empty()).unwrap_or("piece")).in_lower_case();
    let (is_pit, goal) = (
        stage.place(from).is_some_and(|place| place.tile.form == Form::Pit),
        stage.guide.coordinates_of(to),
    );
    let onto = if goal.is_empty() { Text::default() } else { text!(" to {goal}") };
    match kind {
        _ if reason != Reason::Other => text!("{side}: this {}", reason.words()),
        _ if stage.game.is_logic() && stage.game.label(action).is_some() => {
            without_site(stage, seat, action)
        }
        MoveKind::Select if is_pit => text!("{side}: {} to sow", stage.position().count(from)),
        MoveKind::Remove => text!("{side}: a {piece} comes off"),
        MoveKind::Place => text!("{side}: a new piece{onto}"),
        _ if stage.is_hand(from) => text!("{side}: a new {piece}{onto}"),
        _ if from != to => text!("{side}: the {piece} moves{onto}"),
        _ => text!("{side}: a choice"),
    }
}

/// Whether a capture is by approach or by withdrawal, if it is either.
fn bearing(stage: &Stage<'_>, action: Move, positions: [Position<'_>; 2]) -> Option<&'static str> {
    let victim = positions[0].occupied().find(|&site| is_taken(stage, action, positions, site));
    let [from, to, victim] =
        [action.from(), action.to(), victim].map(|site| Some(stage.place(site?)?.centre));
    let (from, to, victim) = (from?, to?, victim?);
    let along =
        |start: Point| (victim - start).x * (to - from).x + (victim - start).y * (to - from).y;
    match (along(from) < 0, along(to) > 0) {
        (true, _) => Some(" behind"),
        (_, true) => Some(" ahead"),
        _ => None,
    }
}

/// Which way the seeds of the pit at `from` set out, if that is what the move does.
fn sowing(
    stage: &Stage<'_>,
    from: usize,
    before: Position<'_>,
    after: Position<'_>,
) -> Option<&'static str> {
    let start = stage.place(from).filter(|place| place.tile.form == Form::Pit)?;
    let has_grown = |place: &Place<'_>| {
        place.site != from && after.count(place.site) > before.count(place.site)
    };
    let steps = stage.places().filter(has_grown).map(|place| place.centre - start.centre);
    let step = steps.min_by_key(|step| step.x.abs() + step.y.abs())?;
    Some(match (step.x.abs() > step.y.abs(), step.x < 0, step.y < 0) {
        (true, true, _) => "Sow to the left",
        (true, false, _) => "Sow to the right",
        (false, _, true) => "Sow upwards",
        (false, _, false) => "Sow downwards",
    })
}
