//! The menu of moves that the cursor cannot tell apart: those with the same ends, or with none.

use pocketlud_engine::{Game, Move, MoveKind, Position};

use super::options::ends;
use super::wording::{describe, name};
use super::{Fault, Play};
use crate::graphics::{Point, Text};
use crate::hardware::Hardware;
use crate::pack::checksum;
use crate::screens::menu::{Answer, Menu, Row};
use crate::session::fingerprint;

/// Once moves have this many different outcomes, no more are compared.
const MAX_OUTCOMES: usize = 12;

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
        let is_stuck = self.session.engine.turn().is_ok() && self.session.engine.moves().len() == 1;
        let title = match self.stage.game.kind(first) {
            MoveKind::Pass if is_stuck => "You cannot move",
            MoveKind::Promote => "Promote to",
            _ => "Which move?",
        };
        let mut menu = Menu::new(title, moves.len());
        let position = self.stage.position();
        let own = position.owned(position.mover()).find_map(|site| self.stage.place(site));
        menu.avoid(end.or(own).map_or(Point::zero(), |end| end.centre));
        menu.selected = moves.iter().position(|&action| Some(action) == suggestion).unwrap_or(0);
        let is_numbered = !self.stage.game.is_logic() && self.have_a_label_in_common(moves);
        loop {
            menu.fill(|index| {
                let row = self.row_for(moves[index]);
                if is_numbered {
                    Row { label: text!("{}. {}", index + 1, row.label), ..row }
                } else {
                    row
                }
            });
            let Self { session, stage, .. } = self;
            if end.is_some() {
                let action = moves[menu.selected];
                session.peek(action, |before, after| {
                    stage.show(after.words());
                    stage.chooser = Some(before.mover());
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

    fn row_for(&mut self, action: Move) -> Row {
        let Self { session, stage, .. } = self;
        if stage.game.is_logic() {
            return Row::new(name(&stage.game, action));
        }
        let row = session.peek(action, |before, after| describe(stage, action, before, after));
        row.unwrap_or_else(|_| Row::new(name(&stage.game, action)))
    }

    /// Among very many moves, it does not look.
    #[inline(never)]
    fn have_a_label_in_common(&mut self, moves: &[Move]) -> bool {
        let mut labels = heapless::Vec::<u32, MAX_OUTCOMES>::new();
        moves.iter().any(|&action| {
            let label = checksum(self.row_for(action).label.as_bytes());
            labels.contains(&label) || labels.push(label).is_err()
        })
    }

    /// Drops the moves that come to the same as an earlier one, as with either die of a double.
    fn distinct<'m>(&mut self, moves: &'m mut [Move]) -> Result<&'m [Move], Fault> {
        // Moves that look alike to the mover may differ in what they do to a secret. Those of logic
        // all have names of their own.
        if moves.len() < 2 || self.stage.game.has_secrets() || self.stage.game.is_logic() {
            return Ok(moves);
        }
        let mut outcomes = heapless::Vec::<Outcome<'_>, MAX_OUTCOMES>::new();
        let mut kept = 0;
        for index in 0..moves.len() {
            let (action, game) = (moves[index], &self.stage.game);
            if !outcomes.is_full() {
                let outcome =
                    self.session.peek(action, |_, after| Outcome::of(game, action, after))?;
                if outcomes.iter().any(|earlier| earlier.is_as_good_as(&outcome)) {
                    continue;
                }
                outcomes.extend([outcome]);
            }
            moves[kept] = action;
            kept += 1;
        }
        Ok(&moves[..kept])
    }
}

/// What a move leads to.
struct Outcome<'a> {
    label: Option<&'a str>,
    key: u64,
    appearance: u32,
    /// Which dice are used up, as bits, and how many are left of each value, as octal digits.
    dice: (u32, u64),
}

impl<'a> Outcome<'a> {
    fn of(game: &Game<'a>, action: Move, after: Position<'_>) -> Self {
        let count = |(used, left): (u32, u64), die: i16| {
            (used << 1 | u32::from(die == 0), left.wrapping_add(1 << (3 * die.rem_euclid(21))))
        };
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
