//! The games in which short matches leave the best search in doubt.
//!
//! In a short match a tree search has a few dozen playouts a move, so alpha-beta leads even where
//! it would lose with the whole clock. Close cases are played again at full length.

use std::collections::BTreeMap;

use pocketlud_tables::Search;

use super::data::Utilities;
use super::{Data, selectors};
use crate::Error;
use crate::candidate::SEARCHES;
use crate::concepts::GameConcepts;
use crate::heuristics::Finding;
use crate::ledger::Ledger;

/// The most by which the forest may expect the runner-up to trail.
const CLOSE: f64 = 0.4;

const FOLDS: usize = 5;

/// The games that have a final, each with its two searches. They are the best two over all games:
/// one match of each cannot rank a game's own, and the forest needs the same pair in many.
pub(crate) fn finalists(
    concepts: &[GameConcepts],
    ledger: &Ledger,
    findings: &BTreeMap<String, Finding>,
) -> Result<BTreeMap<String, [Search; 2]>, Error> {
    let data = Data::of_short_matches(concepts, ledger, findings)?;
    let everything = Vec::from_iter(0..data.games.len());
    let (overall, mut order) =
        (data.mean_utilities(&everything), Vec::from_iter(0..SEARCHES.len()));
    order.sort_by(|&one, &other| overall[other].total_cmp(&overall[one]));
    let (pair, mut finals) = ([order[0], order[1]], BTreeMap::new());
    // A game's own luck must not decide, or only the runner-up's lucky matches would be replaced.
    for fold in 0..FOLDS {
        let (judged, known): (Vec<_>, Vec<_>) =
            everything.iter().partition(|&game| game % FOLDS == fold);
        let expected = selectors::forest(&data, &known)?;
        for game in judged {
            if is_open(pair, &data.utilities[game], &expected[game]) {
                finals.insert(data.games[game].game.clone(), pair.map(|search| SEARCHES[search]));
            }
        }
    }
    Ok(finals)
}

/// Where all drew or all won, the pick matters little.
fn is_open([best, runner_up]: [usize; 2], played: &Utilities, expected: &Utilities) -> bool {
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
