//! What games between equal players show.

use std::collections::BTreeMap;

use pocketlud_arena::Estimate;
use pocketlud_engine::Ending;
use serde::Serialize;

use super::playtest::Record;
use crate::Figure;

/// Games between equal players.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Strength {
    /// `random`, `weak`, `medium` or `strong`.
    pub name: &'static str,
    /// The work of search for a move.
    pub work: u64,
    /// How many games were played.
    pub games: usize,
    /// The mean utility of the player who began in each seat.
    pub seat_utilities: Vec<Figure>,
    /// The share of games that the rules ended in a draw.
    pub draws: Figure,
    /// The share of games that were stopped for their length.
    pub capped: Figure,
    /// The share of games in which a position stood three times.
    pub cycles: Figure,
    /// The length of a game, in plies.
    pub length: Figure,
    /// The legal moves at a ply.
    pub branching: Figure,
    /// How many games ended in each way.
    pub endings: BTreeMap<&'static str, usize>,
}

impl Strength {
    /// From at least one record.
    pub(crate) fn of(name: &'static str, work: u64, records: &[Record]) -> Self {
        let share = |holds: fn(&Record) -> bool| Figure::share(records.iter().map(holds));
        let amount = |of: fn(&Record) -> f64| Figure::amount(records.iter().map(of));
        let utility = |seat: usize| {
            Estimate::of(&Vec::from_iter(records.iter().map(|record| record.utilities[seat])))
                .into()
        };
        let mut endings = BTreeMap::new();
        records.iter().for_each(|record| *endings.entry(ending(record)).or_default() += 1);
        Self {
            name,
            work,
            games: records.len(),
            seat_utilities: (0..records[0].utilities.len()).map(utility).collect(),
            draws: share(Record::is_draw),
            capped: share(|record| record.ending.is_none()),
            cycles: share(|record| record.has_cycle),
            length: amount(|record| record.plies as f64),
            branching: amount(|record| record.legal_moves as f64 / record.plies.max(1) as f64),
            endings,
        }
    }

    /// The index of the seat that does best, and its utility.
    pub(crate) fn best_seat(&self) -> (usize, Figure) {
        let seats = self.seat_utilities.iter().copied().enumerate();
        seats.fold((0, self.seat_utilities[0]), |best, seat| {
            if seat.1.value > best.1.value { seat } else { best }
        })
    }
}

fn ending(record: &Record) -> &'static str {
    match record.ending {
        None => "capped",
        Some(Ending::Line) => "a row",
        Some(Ending::Connection) => "a connection",
        Some(Ending::Checkmate) => "checkmate",
        Some(Ending::Blocked) => "no move left",
        Some(Ending::Material) => "too few pieces",
        Some(Ending::Reach) => "a goal reached",
        Some(Ending::Score) => "the score",
        Some(Ending::Full) => "a full board",
        Some(Ending::Repetition) => "repetition",
        Some(Ending::MoveLimit) => "a move limit",
        Some(Ending::AllPassed) => "all passed",
        Some(Ending::Agreement) => "agreement",
        Some(_) => "another rule",
    }
}
