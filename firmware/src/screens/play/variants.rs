//! The menu of moves that the cursor cannot tell apart: those with the same ends, or with none.

use core::fmt::Write;

use pocketlud_engine::{Game, Move, MoveKind, Position};

use super::options::ends;
use super::{Fault, Play};
use crate::graphics::{Point, Text};
use crate::hardware::Hardware;
use crate::screens::menu::{Answer, Menu, Row};
use crate::stage::{Change, Stage, change};
use crate::table::fingerprint;

/// How many moves are compared to find those that come to the same.
const MOST_MERGED: usize = 8;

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

impl<H: Hardware> Play<'_, H> {
    /// Lets the player pick one of `moves`, while the board shows what each would do.
    pub(super) async fn pick(
        &mut self,
        moves: &mut [Move],
        suggestion: Option<Move>,
    ) -> Result<Option<Move>, Fault> {
        let moves = self.distinct(moves)?;
        let Some(&first) = moves.first() else { return Ok(None) };
        let end = ends(&self.stage, first).and_then(|(_, to)| self.stage.place(to));
        if moves.len() == 1 && end.is_some() {
            return Ok(Some(first));
        }
        let is_stuck = self.table.engine.turn().is_ok() && self.table.engine.moves().len() == 1;
        let title = match self.stage.game.kind(first) {
            MoveKind::Pass if is_stuck => "You cannot move",
            MoveKind::Promote => "Promote to",
            _ => "Which move?",
        };
        let mut menu =
            Menu::new(title, moves.len()).avoiding(end.map_or(Point::zero(), |end| end.centre));
        menu.selected = moves.iter().position(|&action| Some(action) == suggestion).unwrap_or(0);
        loop {
            let Self { table, stage, .. } = self;
            menu.fill(|index| {
                let row = table.peek(moves[index], |before, after| {
                    describe(stage, moves[index], before, after)
                });
                row.unwrap_or_else(|_| Row::new(name(&stage.game, moves[index])))
            });
            if end.is_some() {
                let action = moves[menu.selected];
                table.peek(action, |before, after| {
                    stage.show(after.words());
                    stage.clear_marks();
                    stage.mark_move(action, before.words(), after.words());
                })?;
                (stage.cursor, stage.other_moves) = (None, None);
                menu.invalidate();
            }
            stage.prompt = if moves.len() > 1 {
                text!("Choice {} of {}", menu.selected + 1, moves.len())
            } else {
                Text::default()
            };
            stage.hint = ("B", "Back");
            match self.ask(&mut menu).await {
                Answer::Chose => return Ok(Some(moves[menu.selected])),
                Answer::Cancelled => return Ok(None),
                _ => menu.invalidate(),
            }
        }
    }

    /// Drops the moves that come to the same as an earlier one, as with either die of a double.
    fn distinct<'m>(&mut self, moves: &'m mut [Move]) -> Result<&'m [Move], Fault> {
        if !(2..=MOST_MERGED).contains(&moves.len()) {
            return Ok(moves);
        }
        let mut outcomes = heapless::Vec::<Outcome<'_>, MOST_MERGED>::new();
        for index in 0..moves.len() {
            let (action, game) = (moves[index], &self.stage.game);
            let outcome = self.table.peek(action, |_, after| Outcome::of(game, action, after))?;
            if !outcomes.iter().any(|earlier| earlier.is_as_good_as(&outcome)) {
                moves[outcomes.len()] = action;
                outcomes.extend([outcome]);
            }
        }
        Ok(&moves[..outcomes.len()])
    }
}

/// What a move leads to.
struct Outcome<'a> {
    label: Option<&'a str>,
    key: u64,
    appearance: u32,
    /// Which dice are used up, as bits, and the sum of the others.
    dice: (u32, i32),
}

impl<'a> Outcome<'a> {
    fn of(game: &Game<'a>, action: Move, after: Position<'_>) -> Self {
        let count =
            |(used, sum): (u32, i32), die| (used << 1 | u32::from(die == 0), sum + i32::from(die));
        let dice = after.unused_dice().fold((0, 0), count);
        Self {
            label: game.label(action),
            key: after.key(),
            appearance: fingerprint(game, after),
            dice,
        }
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        let used_its_twin = self.dice.0 != other.dice.0 && self.dice.1 == other.dice.1;
        self.label == other.label
            && (self.key == other.key || used_its_twin && self.appearance == other.appearance)
    }
}

/// Says what a move does.
fn describe(stage: &Stage<'_>, action: Move, before: Position<'_>, after: Position<'_>) -> Row {
    let Stage { game, scene, .. } = stage;
    let mut row = Row::default();
    let mut say = |fact: core::fmt::Arguments<'_>| {
        let comma = if row.label.is_empty() { "" } else { ", " };
        let _too_long = write!(row.label, "{comma}{fact}");
    };
    let (from, to) = ends(stage, action).unzip();
    let top = |position: Position<'_>, site: Option<usize>| position.contents(site?).last();
    let (left, arrived) = (top(before, from), top(after, to));
    let new_piece = arrived.filter(|arrived| left.is_none_or(|left| left.piece != arrived.piece));
    match new_piece.and_then(|placed| placed.piece).map(|piece| scene.piece_name(piece)) {
        Some(piece) if !piece.is_empty() && game.label(action).is_none() => {
            say(format_args!("{piece}"))
        }
        _ => say(format_args!("{}", name(game, action))),
    }
    if let Some(moved @ 2..) = from.map(|from| before.count(from).saturating_sub(after.count(from)))
    {
        say(format_args!("{moved} pieces"));
    }
    let taken = before.occupied().map(|site| match change(stage, action, [before, after], site) {
        Change::Taken(count) => count,
        _ => 0,
    });
    if let taken @ 1.. = taken.sum::<usize>() {
        say(format_args!("takes {taken}"));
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
