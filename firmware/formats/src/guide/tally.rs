//! What a game's end rule counts for a side.

use pocketlud_engine::{Game, Position, Seat};
use serde::{Deserialize, Serialize};

use crate::List;

/// The number that the screen shows beside a side's name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally<'a> {
    /// What is counted.
    #[serde(borrow)]
    pub measure: Measure<'a>,
    /// The number that wins, or 0 if none does.
    pub target: u16,
    /// In a race, the steps that a piece has to go from each site.
    pub steps: &'a [u8],
}

/// A way to count how far a side has come. A set of seats has bit `n` for the seat of index `n`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Measure<'a> {
    /// Nothing is counted.
    Nothing,
    /// Its score.
    Score,
    /// The pieces that have left the game.
    Gone {
        /// Whose they are.
        seats: u16,
        /// How many they began with.
        start: u16,
    },
    /// Its pieces on the board.
    Pieces,
    /// Its pieces on these sites.
    Home(#[serde(borrow)] List<'a, u16>),
    /// All that is on these sites.
    Heap(List<'a, u16>),
    /// All that is on the sites whose state is its number.
    Claimed,
}

impl Tally<'_> {
    /// The steps that all the pieces of `seat` have to go, if this is a race.
    pub fn distance(&self, game: &Game<'_>, position: Position<'_>, seat: Seat) -> Option<i32> {
        let steps = |site: usize| self.steps.get(site).copied().unwrap_or(0).into();
        (!self.steps.is_empty()).then(|| weigh(game, position, 1 << seat.index(), &steps))
    }
}

impl Measure<'_> {
    /// Its value for `seat`.
    pub fn of(&self, game: &Game<'_>, position: Position<'_>, seat: Seat) -> Option<i32> {
        let own = |weight: &dyn Fn(usize) -> bool| {
            weigh(game, position, 1 << seat.index(), &|site| weight(site).into())
        };
        Some(match self {
            Self::Nothing => return None,
            Self::Score => position.score(seat),
            Self::Gone { seats, start } => {
                i32::from(*start) - weigh(game, position, *seats, &|_| 1)
            }
            Self::Pieces => own(&|site| site < game.board_sites()),
            Self::Home(sites) => own(&|site| sites.clone().any(|home| site == home.into())),
            Self::Claimed => {
                let claimed = position
                    .occupied()
                    .filter(|&site| usize::from(position.state(site)) == seat.number());
                claimed.map(|site| position.count(site) as i32).sum()
            }
            Self::Heap(sites) => {
                let sites = sites.clone().map(usize::from).filter(|&site| site < game.sites());
                sites.map(|site| position.count(site) as i32).sum()
            }
        })
    }
}

/// The sum, over the pieces of `seats`, of the weights of their sites.
fn weigh(
    game: &Game<'_>,
    position: Position<'_>,
    seats: u16,
    weight: &dyn Fn(usize) -> i32,
) -> i32 {
    let mut sum = 0;
    for site in position.occupied() {
        for placed in position.contents(site) {
            let owner = placed.piece.and_then(|piece| game.owner(piece));
            if owner.is_some_and(|owner| seats >> owner.index() & 1 != 0) {
                sum += weight(site) * i32::from(placed.count.max(1));
            }
        }
    }
    sum
}
