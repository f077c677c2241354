//! Why a move is good, as far as a look at the replies to it shows.

use pocketlud_engine::{Engine, Error, Move, MoveKind, Position, Seat, Turn, WIN};

use super::Play;
use crate::hardware::Hardware;
use crate::memory::{collect, take};
use crate::stage::{Change, Stage, change};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Wins,
    WinsLater,
    EscapesCheck,
    StopsAThreat,
    Captures,
    Escapes,
    Scores,
    /// No solution of the puzzle has all that was written, and this is among the wrong values.
    IsWrong,
    Other,
}

impl Reason {
    /// What follows "it".
    pub fn words(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::WinsLater => "leads to a win",
            Self::EscapesCheck => "gets out of check",
            Self::StopsAThreat => "stops a threat",
            Self::Captures => "captures",
            Self::Escapes => "escapes capture",
            Self::Scores => "adds to the count",
            Self::IsWrong => "is wrong; erase it",
            Self::Other => "has the best outlook",
        }
    }
}

/// What the other side could do with one move.
#[derive(Clone, Copy, Default)]
struct Threats {
    wins: bool,
    takes: bool,
}

impl<H: Hardware> Play<'_, H> {
    /// `value` is what a search expects of the move.
    #[inline(never)]
    pub(super) fn reason_for(&mut self, action: Move, value: Option<i32>) -> Reason {
        let Self { session, stage, scratch, .. } = self;
        if stage.game.has_secrets() {
            return Reason::Other;
        }
        if stage.is_deduction() && value == Some(WIN) && stage.game.kind(action) == MoveKind::Remove
        {
            return Reason::IsWrong;
        }
        let reason = session.aside(|engine, before| {
            let (game, seat) = (*engine.game(), engine.position().mover());
            let other = Seat::new(seat.number() % game.players() + 1).unwrap_or(seat);
            engine.set_mover(other)?;
            let was = threats(stage, engine, seat, action.from(), scratch).unwrap_or_default();
            engine.restore(before)?;
            engine.explore(action)?;
            let positions = [game.position(before)?, engine.position()];
            let wins = positions[1].utility(seat).is_some_and(|utility| utility > 0);
            let captures =
                positions[0].occupied().any(|site| is_taken(stage, action, positions, site));
            let tally = stage.guide.tallies.clone().nth(seat.index());
            let [earlier, later] = positions.map(|it| tally.as_ref()?.measure.of(&game, it, seat));
            let is = threats(stage, engine, seat, action.to(), scratch).unwrap_or_default();
            let found = [
                (wins, Reason::Wins),
                (value.is_some_and(|value| value >= WIN), Reason::WinsLater),
                (stage.checked.is_some(), Reason::EscapesCheck),
                (was.wins && !is.wins, Reason::StopsAThreat),
                (captures, Reason::Captures),
                (was.takes && !is.takes && action.from() != action.to(), Reason::Escapes),
                (later > earlier && action.from().is_some(), Reason::Scores),
            ];
            Ok(found.into_iter().find_map(|(holds, reason)| holds.then_some(reason)))
        });
        reason.ok().flatten().unwrap_or(Reason::Other)
    }
}

/// The threats to `seat` and to its piece on `site`. It leaves the engine anywhere.
fn threats(
    stage: &Stage<'_>,
    engine: &mut Engine<'_>,
    seat: Seat,
    site: Option<usize>,
    mut memory: &mut [u32],
) -> Result<Threats, Error> {
    let mut threats = Threats::default();
    if !matches!(engine.turn()?, Turn::Seat(mover) if mover != seat) {
        return Ok(threats);
    }
    let game = *engine.game();
    let start: &mut [u32] =
        take(&mut memory, game.position_words()).ok_or(Error::MemoryTooSmall)?;
    start.copy_from_slice(engine.position().words());
    let replies =
        collect(&mut memory, engine.moves().iter().copied()).ok_or(Error::MemoryTooSmall)?;
    for &reply in &*replies {
        engine.explore(reply)?;
        let positions = [game.position(start)?, engine.position()];
        threats.wins |= positions[1].utility(seat).is_some_and(|utility| utility < 0);
        threats.takes |= site.is_some_and(|site| is_taken(stage, reply, positions, site));
        engine.restore(start)?;
    }
    Ok(threats)
}

pub fn is_taken(
    stage: &Stage<'_>,
    action: Move,
    positions: [Position<'_>; 2],
    site: usize,
) -> bool {
    matches!(change(stage, action, positions, site), Change::Taken(_))
}
