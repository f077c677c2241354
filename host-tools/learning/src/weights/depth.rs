//! How deep self-play searches.
//!
//! A shallow search teaches the habits of weak play, such as running where nobody defends, and a
//! deep one leaves too few games.

/// The fewest games that are worth having with this much work. More work buys more games and
/// deeper searches in equal measure.
const MIN_GAMES: f64 = 1_000.0;
const WORK: f64 = 750e6;

/// A ply more is tried if the games could take this many times the work.
const GROWTH: u64 = 5;

/// Without dice, one ply never sees the reply, so two plies may take this many times the work.
const REPLY_WORTH: u64 = 8;

/// The games at a depth before it is judged.
const TRIAL_GAMES: u64 = 6;

const MAX_PLIES: u8 = 8;

pub(super) struct Depth {
    pub plies: u8,
    max_plies: u8,
    /// What a game may take.
    pub max_work: u64,
    /// The work at which a game is left unfinished.
    pub limit: u64,
    has_dice: bool,
    /// The games at this depth, and their work.
    games: u64,
    work: u64,
}

impl Depth {
    /// For self-play that has `budget` work in all.
    pub fn new(budget: u64, has_dice: bool) -> Self {
        let games = MIN_GAMES * (budget as f64 / WORK).sqrt();
        let max_work = (budget as f64 / games) as u64;
        Self {
            plies: 1,
            max_plies: MAX_PLIES,
            max_work,
            limit: budget / 8,
            has_dice,
            games: 0,
            work: 0,
        }
    }

    /// What a game of searches so deep may take.
    fn allowance(&self, plies: u8) -> u64 {
        self.max_work * if plies == 2 && !self.has_dice { REPLY_WORTH } else { 1 }
    }

    /// Takes note of a game that took `work`.
    pub fn review(&mut self, work: u64) {
        (self.games, self.work) = (self.games + 1, self.work + work);
        let [now, deeper] = [self.plies, self.plies + 1].map(|plies| self.allowance(plies));
        let plies = if self.work > self.games.max(TRIAL_GAMES) * now {
            self.max_plies = (self.plies - 1).max(1);
            self.max_plies
        } else if self.games >= TRIAL_GAMES && GROWTH * self.work < self.games * deeper {
            self.max_plies.min(self.plies + 1)
        } else {
            return;
        };
        *self = Self { plies, games: 0, work: 0, ..*self };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_on_the_deepest_search_that_leaves_enough_games() {
        // A game may take 750,000.
        for (first, factor, has_dice, expected) in [
            (150, 6, false, 5),
            (15_000, 100, true, 1),
            (15_000, 100, false, 2),
            (1_500_000, 6, false, 1),
        ] {
            let mut depth = Depth::new(WORK as u64, has_dice);
            (0..100)
                .for_each(|_| depth.review(first * u64::pow(factor, u32::from(depth.plies) - 1)));
            assert_eq!(depth.plies, expected, "{first} {factor}");
        }
    }
}
