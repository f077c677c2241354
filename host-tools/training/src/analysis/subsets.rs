//! Small sets of games that stand for them all.

use rand::{RngExt, SeedableRng};

use super::clusters::centre;
use super::data::Utilities;
use super::{Clustering, Data, Method, Points, Reduction, squared_distance};
use crate::Error;
use pocketlud_arena::mean;
use pocketlud_arena::seed::Random;

/// A cluster gives one game for so many of its own, and at least two.
const GAMES_PER_PICK: usize = 10;

pub(crate) struct Subset {
    pub(crate) concepts: &'static str,
    pub(crate) method: Method,
    pub(crate) picking: &'static str,
    pub(crate) games: Vec<usize>,
    pub(crate) utilities: Utilities,
    /// Pearson's, between the searches' utilities here and in all the games.
    pub(crate) correlation: f64,
}

/// Every way of making a subset, the most faithful first.
pub(super) fn compare(data: &Data, reduction: &Reduction) -> Result<Vec<Subset>, Error> {
    type Pick = fn(&Points, &[usize], usize) -> Vec<usize>;
    let full = data.mean_utilities(&Vec::from_iter(0..data.games.len()));
    let mut subsets = Vec::new();
    for (concepts, points) in [("all", &reduction.standard), ("reduced", &reduction.components)] {
        for method in Method::ALL {
            let clustering = Clustering::new(method, points)?;
            for (picking, pick) in [("random", at_random as Pick), ("by distance", by_distance)] {
                let share = |cluster: &Vec<usize>| {
                    (cluster.len() / GAMES_PER_PICK).max(2).min(cluster.len())
                };
                let games = Vec::from_iter(
                    clustering.0.iter().flat_map(|cluster| pick(points, cluster, share(cluster))),
                );
                let utilities = data.mean_utilities(&games);
                let correlation = pearson(&utilities, &full);
                subsets.push(Subset { concepts, method, picking, games, utilities, correlation });
            }
        }
    }
    subsets.sort_by(|a, b| b.correlation.total_cmp(&a.correlation));
    Ok(subsets)
}

fn at_random(_: &Points, cluster: &[usize], count: usize) -> Vec<usize> {
    let (mut left, mut random) = (cluster.to_vec(), Random::seed_from_u64(cluster[0] as u64));
    (0..count).map(|_| left.swap_remove(random.random_range(..left.len()))).collect()
}

/// The games nearest the centre, and the one furthest from it.
fn by_distance(points: &Points, cluster: &[usize], count: usize) -> Vec<usize> {
    let (mut games, centre) = (cluster.to_vec(), centre(points, cluster));
    let distance = |game: usize| squared_distance(&points[game], &centre);
    games.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    games.drain(count - 1..cluster.len() - 1);
    games
}

/// 0 if either side does not vary.
fn pearson(one: &[f64], other: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        let (mean_a, mean_b) = (mean(a.iter().copied()), mean(b.iter().copied()));
        mean(a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)))
    };
    let spread = (covariance(one, one) * covariance(other, other)).sqrt();
    if spread > 0.0 { covariance(one, other) / spread } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pearson_has_its_known_values() {
        assert!((pearson(&[1.0, 2.0, 3.0], &[1.0, 3.0, 2.0]) - 0.5).abs() < 1e-12);
        assert!((pearson(&[1.0, 2.0, 3.0], &[6.0, 4.0, 2.0]) + 1.0).abs() < 1e-12);
        assert_eq!(pearson(&[1.0, 2.0], &[4.0, 4.0]), 0.0);
    }

    #[test]
    fn distance_picks_the_central_games_and_one_outlier() {
        let points = [0.0, 4.0, 5.5, 3.0, 12.5].map(|value| vec![value]).to_vec();
        assert_eq!(by_distance(&points, &[0, 1, 2, 3, 4], 3), [2, 1, 4]);
    }
}
