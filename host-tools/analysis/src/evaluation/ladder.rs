//! The strategy ladder: a game is deep for as long as more thought keeps winning.

use pocketlud_arena::{Error, Estimate};
use serde::Serialize;

use super::conditions::{Conditions, TOP_DOUBLINGS};
use super::playtest::{Playtest, Skill};
use crate::Figure;

/// What more search gains, as the utility of the player who searches more.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ladder {
    /// The mean gain of the top four doublings, by which ladders are ranked.
    pub gain: Figure,
    /// The top strength against random play.
    pub against_random: Figure,
    /// Each doubling, from the weakest up.
    pub steps: Vec<Step>,
}

/// A player against one who searches half as much.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The work of the stronger player for a move.
    pub work: u64,
    /// Its mean utility, over all seats.
    pub gain: Figure,
}

impl Ladder {
    pub(super) fn climb(playtest: &Playtest<'_>, conditions: &Conditions) -> Result<Self, Error> {
        let gains = conditions
            .rungs()
            .map(|player| playtest.duel(player, player.halved(1), conditions.games));
        let gains = gains.collect::<Result<Vec<_>, _>>()?;
        let step =
            |(player, &gain): (Skill, &Estimate)| Step { work: player.work, gain: gain.into() };
        Ok(Self {
            gain: Estimate::mean_of(&gains[gains.len() - TOP_DOUBLINGS as usize..]).into(),
            against_random: playtest.duel(conditions.top, Skill::RANDOM, conditions.games)?.into(),
            steps: conditions.rungs().zip(&gains).map(step).collect(),
        })
    }
}
