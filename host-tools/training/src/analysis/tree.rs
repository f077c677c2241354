//! The decision tree that ships, distilled from the forest.
//!
//! It is grown to gain the most predicted utility. A classifier would count a wrong pick between
//! two level searches as dearly as one that loses every match.

use super::data::Utilities;
use super::{Data, Points, best_index};

const MAX_DEPTH: usize = 6;
const MIN_GAMES_IN_LEAF: usize = 10;

/// Two deviations of the difference between two configurations in one game. A split must gain more
/// than that much luck would, in each of the games that it parts from the rest.
const LUCK: f64 = 1.0;

#[derive(Debug, PartialEq)]
pub(crate) enum Tree {
    /// The index of a configuration, and the number of games that it was picked for.
    Leaf { configuration: usize, games: usize },
    /// The first branch is for a value of at most `most`.
    Split { column: usize, most: u16, branches: Box<[Tree; 2]> },
}

struct TreeFitter<'a> {
    values: &'a Points,
    columns: usize,
    utilities: &'a [Utilities],
}

impl Tree {
    /// Fits the forest's `utilities` in these games, asking only about what an image gives.
    pub(super) fn distil(data: &Data, utilities: &[Utilities], games: &[usize]) -> Self {
        TreeFitter { values: &data.values, columns: data.image_columns, utilities }.grow(games, 0)
    }

    pub(super) fn pick(&self, values: &[f64]) -> usize {
        match self {
            Self::Leaf { configuration, .. } => *configuration,
            Self::Split { column, most, branches } => {
                branches[usize::from(values[*column] > f64::from(*most))].pick(values)
            }
        }
    }
}

impl TreeFitter<'_> {
    fn grow(&self, games: &[usize], depth: usize) -> Tree {
        let totals = self.totals(games);
        let splits = (0..self.columns).flat_map(|column| self.splits(games, column));
        let best = splits.reduce(|best, next| if next.0 > best.0 + 1e-9 { next } else { best });
        match best {
            Some((utility, column, most)) if depth < MAX_DEPTH && utility > greatest(&totals) => {
                let (low, high): (Vec<_>, Vec<_>) =
                    games.iter().partition(|&&game| self.values[game][column] <= f64::from(most));
                let branches = Box::new([low, high].map(|games| self.grow(&games, depth + 1)));
                Tree::Split { column, most, branches }
            }
            _ => Tree::Leaf { configuration: best_index(totals), games: games.len() },
        }
    }

    /// Each way to split on `column`, with the utility of the best pick on either side, less luck.
    fn splits(&self, games: &[usize], column: usize) -> Vec<(f64, usize, u16)> {
        let value = |game: usize| self.values[game][column];
        let mut sorted = games.to_vec();
        sorted.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
        let (mut low, mut high) = (self.totals(&[]), self.totals(games));
        let mut splits = Vec::new();
        for (count, pair) in (1..).zip(sorted.windows(2)) {
            for ((low, high), utility) in
                low.iter_mut().zip(&mut high).zip(&self.utilities[pair[0]])
            {
                (*low, *high) = (*low + utility, *high - utility);
            }
            let [last, next] = [0, 1].map(|index| value(pair[index]));
            let parted = count.min(games.len() - count);
            if last < next && parted >= MIN_GAMES_IN_LEAF {
                let utility = greatest(&low) + greatest(&high) - LUCK * (parted as f64).sqrt();
                splits.push((utility, column, last.midpoint(next) as u16));
            }
        }
        splits
    }

    fn totals(&self, games: &[usize]) -> Utilities {
        let total = |column: usize| games.iter().map(|&game| self.utilities[game][column]).sum();
        (0..self.utilities[0].len()).map(total).collect()
    }
}

fn greatest(totals: &[f64]) -> f64 {
    totals[best_index(totals)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_splits_where_utility_is_gained_and_not_where_winners_change() {
        // Column 0 picks between two level searches. Above 20 in column 1, search 3 wins by far.
        let values = [[0., 5.], [1., 5.], [0., 10.], [1., 10.], [0., 30.], [1., 40.]]
            .map(Vec::from)
            .to_vec();
        let utilities = Vec::from_iter(values.iter().map(|row: &Vec<f64>| {
            vec![0.11, 0.09 + 0.03 * row[0], 0.0, if row[1] > 20.0 { 1.0 } else { -1.0 }, 0.0]
        }));
        let tree = TreeFitter { values: &values, columns: 2, utilities: &utilities }
            .grow(&[0, 1, 2, 3, 4, 5].repeat(5), 0);
        let branches = Box::new([
            Tree::Leaf { configuration: 0, games: 20 },
            Tree::Leaf { configuration: 3, games: 10 },
        ]);
        assert_eq!(tree, Tree::Split { column: 1, most: 20, branches });
        assert_eq!((tree.pick(&[0.0, 20.0]), tree.pick(&[0.0, 21.0])), (0, 3));
    }
}
