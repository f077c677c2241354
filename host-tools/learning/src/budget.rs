//! Dividing a budget among games.

use pocketlud_arena::Estimate;

use crate::Study;

/// The share of the budget that is divided evenly, to see what each game gains.
const TRIAL: f64 = 0.4;

/// A game gets at most so many times its even share in the second round.
const MAX_SHARES: f64 = 4.0;

impl Study {
    /// The first of two rounds, for each of several games that have this study on average.
    #[must_use]
    pub fn first_round(&self) -> Self {
        self.part(TRIAL, 0)
    }

    /// The second round of each game, from its `gains` in the first. The more a game has gained, the
    /// more it is taken to have left. It has the benefit of one standard error.
    pub fn second_rounds(&self, gains: &[Option<Estimate>]) -> Vec<Option<Self>> {
        let promise =
            |gain: &Option<Estimate>| gain.map_or(0.0, |gain| (gain.mean + gain.error).max(0.0));
        let total: f64 = gains.iter().map(promise).sum();
        let round = |gain| {
            let shares = (gains.len() as f64 * promise(gain) / total).min(MAX_SHARES);
            (promise(gain) > 0.0).then(|| self.part((1.0 - TRIAL) * shares, 1))
        };
        gains.iter().map(round).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rest_goes_where_the_first_round_gained() {
        let study = Study { work: 1_000, seed: 1 };
        let gains = [Some(0.625), Some(0.125), Some(-0.25), None];
        let rounds =
            study.second_rounds(&gains.map(|it| Some(Estimate { mean: it?, error: 0.125 })));
        let works = Vec::from_iter(rounds.iter().map(|round| round.map(|it| it.work.div_ceil(10))));
        assert_eq!(works, [Some(180), Some(60), None, None]);
        assert_eq!(study.first_round().work, 400);
    }
}
