//! The games in which short matches leave the best search in doubt.
//!
//! In a short match a tree search has a few dozen playouts a move, so alpha-beta leads even where
//! it would lose with the whole clock. Close cases are played again at full length.

use std::collections::BTreeMap;

use pocketlud_tables::{Configuration, Search};

use super::{Data, best_index, selectors};
use crate::Error;
use crate::concepts::GameConcepts;
use crate::heuristics::Finding;
use crate::ledger::Ledger;

/// The most by which the forest may expect the runner-up to trail.
const CLOSE: f64 = 0.4;

const FOLDS: usize = 5;

/// The games that have a final, each with the best alpha-beta and the best tree search over all games:
/// one match of each cannot rank a game's own, and the forest needs the same pair in many. Playouts
/// that are cut off are quick, so short matches are fair to them.
pub(crate) fn finalists(
    concepts: &[GameConcepts],
    ledger: &Ledger,
    findings: &BTreeMap<String, Finding>,
) -> Result<BTreeMap<String, [Configuration; 2]>, Error> {
    let data = Data::of_short_matches(concepts, ledger, findings)?;
    let everything = Vec::from_iter(0..data.games.len());
    let overall = data.mean_utilities(&everything);
    let best = |is_alpha_beta: bool| {
        let entered = data.configurations.iter().zip(&overall);
        best_index(entered.map(|(configuration, &utility)| {
            let is_of_kind = (configuration.search == Search::AlphaBeta) == is_alpha_beta
                && configuration.cut_off.is_none();
            if is_of_kind { utility } else { f64::MIN }
        }))
    };
    let (pair, mut finals) = ([best(true), best(false)], BTreeMap::new());
    // A game's own luck must not decide, or only the runner-up's lucky matches would be replaced.
    for fold in 0..FOLDS {
        let (judged, known): (Vec<_>, Vec<_>) =
            everything.iter().partition(|&game| game % FOLDS == fold);
        let expected = selectors::forest(&data, &known)?;
        for game in judged {
            if is_open(pair, &data.utilities[game], &expected[game]) {
                finals.insert(
                    data.games[game].game.clone(),
                    pair.map(|index| data.configurations[index]),
                );
            }
        }
    }
    Ok(finals)
}

/// Where all drew or all won, the pick matters little.
fn is_open([best, runner_up]: [usize; 2], played: &[f64], expected: &[f64]) -> bool {
    let is_settled = played.iter().all(|&utility| utility == played[0] && utility >= 0.0);
    !is_settled && expected[best] - expected[runner_up] <= CLOSE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_has_a_final_if_the_best_two_are_close_and_the_pick_matters() {
        let (close, clear) = ([0.3, -0.3, -0.2, 0.2, -0.1], [0.7, -0.3, -0.2, 0.2, -0.1]);
        let mixed = [1.0, -1.0, -1.0, 1.0, -1.0];
        let cases = [
            (mixed, close, true),
            ([-1.0; 5], close, true),
            (mixed, clear, false),
            ([0.0; 5], close, false),
        ];
        for (played, expected, is_played) in cases {
            assert_eq!(is_open([0, 3], &played, &expected), is_played, "{played:?} {expected:?}");
        }
    }
}
