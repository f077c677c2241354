//! Spreading a clock over a whole game.

use core::fmt;
use core::str::FromStr;

use pocketlud_engine::Game;

use crate::Error;

/// How thinking time changes as a game goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeStrategy {
    /// The same for every move.
    #[default]
    Uniform,
    /// From half the mean at the first move to one and a half at the last.
    Increasing,
    /// From one and a half times the mean at the first move to half at the last.
    Decreasing,
}

impl TimeStrategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Uniform, Self::Increasing, Self::Decreasing];

    /// Kept back for the moment by which a search overruns.
    const RESERVE_MS: u32 = 50;

    /// The milliseconds for the next move, with `clock_ms` left after `moves_made` own moves.
    ///
    /// It is always a small share of what is left, so the clock never runs out.
    pub fn allot(self, game: &Game<'_>, clock_ms: u32, moves_made: u32) -> u32 {
        self.share((game.typical_plies() / game.players()) as u32, clock_ms, moves_made)
    }

    fn share(self, typical_moves: u32, clock_ms: u32, moves_made: u32) -> u32 {
        // Random games, whose length is all that is known, drag on where good play would end.
        let expected = u64::from(typical_moves.min(100));
        let made = u64::from(moves_made);
        // A game that has outlasted its estimate is likely to last much longer.
        let overtime = (6 + made / 2).max((2 * made).saturating_sub(60).min(200));
        let to_come = expected.saturating_sub(made).max(overtime);
        let length = made + to_come;
        let (now, last) = match self {
            Self::Uniform => (1, 1),
            Self::Increasing => (length + 2 * made, 3 * length),
            Self::Decreasing => (3 * length - 2 * made, length),
        };
        let usable = u64::from(clock_ms.saturating_sub(Self::RESERVE_MS));
        (2 * usable / to_come * (1024 * now / (now + last)) / 1024) as u32
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Increasing => "increasing",
            Self::Decreasing => "decreasing",
        }
    }
}

impl fmt::Display for TimeStrategy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for TimeStrategy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut strategies = Self::ALL.iter().copied();
        strategies.find(|strategy| strategy.name() == name).ok_or(Error::UnknownTimeStrategy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each of `N` moves gets from a minute.
    fn shares<const N: usize>(strategy: TimeStrategy, typical_moves: u32) -> [u32; N] {
        let mut clock_ms = 60_000;
        core::array::from_fn(|made| {
            let share = strategy.share(typical_moves, clock_ms, made as u32);
            clock_ms -= share;
            share
        })
    }

    #[test]
    fn each_strategy_reaches_the_mean_halfway_from_its_own_start() {
        let ends = |strategy| {
            let [first, .., last] = shares::<30>(strategy, 60);
            ((first + 50) / 100, (last + 50) / 100)
        };
        assert_eq!(ends(TimeStrategy::Uniform), (10, 10));
        assert_eq!(ends(TimeStrategy::Increasing), (5, 10));
        assert_eq!(ends(TimeStrategy::Decreasing), (15, 10));
    }

    #[test]
    fn the_clock_outlasts_a_game_of_any_length() {
        for &strategy in TimeStrategy::ALL {
            for typical_moves in [0, 4, 60, 60_000] {
                let spent: u32 = shares::<5_000>(strategy, typical_moves).iter().sum();
                assert!((55_000..=59_950).contains(&spent), "{strategy} spent {spent}");
            }
        }
    }
}
