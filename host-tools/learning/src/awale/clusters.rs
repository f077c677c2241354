//! Probabilistic distance clustering: a point's chance of being in a cluster is inversely
//! proportional to its distance from the centre.

use pocketlud_arena::seed::Random;
use rand::RngExt;
use smartcore::metrics::distance::Distance;
use smartcore::metrics::distance::euclidian::Euclidian;

use super::refinement::{Episode, Rule};
use super::teacher::Lesson;
use crate::Error;

const CLUSTERS: usize = 4;
const ROUNDS: usize = 30;

/// No point is nearer to a centre than this, so that one on top of it has a finite weight.
const NEAREST: f64 = 1e-6;

struct Centres(Vec<Vec<f64>>);

impl Centres {
    /// For each cluster, the probability that `point` is in it, and its distance.
    fn memberships(&self, point: &Vec<f64>) -> Vec<(f64, f64)> {
        let distance = |centre| Euclidian::new().distance(point, centre).max(NEAREST);
        let distances = Vec::from_iter(self.0.iter().map(distance));
        let sum = distances.iter().map(|distance| distance.recip()).sum::<f64>();
        distances.into_iter().map(|distance| (distance.recip() / sum, distance)).collect()
    }

    /// Each centre moves to the mean of the points, weighted by probability squared over distance.
    fn improved(&self, points: &[Vec<f64>]) -> Self {
        let mut sums = vec![(0.0, vec![0.0; self.0[0].len()]); self.0.len()];
        for point in points {
            for ((total, sum), (chance, distance)) in sums.iter_mut().zip(self.memberships(point)) {
                let weight = chance * chance / distance;
                *total += weight;
                sum.iter_mut().zip(point).for_each(|(sum, value)| *sum += weight * value);
            }
        }
        Self(sums.iter().map(|(total, sum)| sum.iter().map(|it| it / total).collect()).collect())
    }
}

/// Clusters of moves, found without their labels. A move is rated by the clusters that it may be in.
pub(super) struct Clusters {
    centres: Centres,
    /// The share of each cluster that the teacher chose.
    worths: Vec<f64>,
}

impl Clusters {
    pub fn train(lessons: &[Lesson], random: &mut Random) -> Result<Self, Error> {
        let chosen = lessons.iter().map(|lesson| &lesson.chosen);
        let refused = lessons.iter().flat_map(|lesson| &lesson.refused);
        let points = Vec::from_iter(chosen.chain(refused).map(Episode::point));
        if points.is_empty() {
            return Err(Error::TooFewExamples);
        }
        // A centre that starts on a point would never leave it.
        let start = |_| {
            let point = &points[random.random_range(..points.len())];
            point.iter().map(|value| value + random.random_range(-0.5..0.5)).collect()
        };
        let first = Centres((0..CLUSTERS).map(start).collect());
        let centres = (0..ROUNDS).fold(first, |centres, _| centres.improved(&points));
        let members = |points: &[Vec<f64>], cluster: usize| {
            points.iter().map(|point| centres.memberships(point)[cluster].0).sum::<f64>()
        };
        let worth =
            |cluster| members(&points[..lessons.len()], cluster) / members(&points, cluster);
        Ok(Self { worths: (0..CLUSTERS).map(worth).collect(), centres })
    }
}

impl Rule for Clusters {
    fn rating(&self, episode: &Episode, _: &Episode) -> f64 {
        let memberships = self.centres.memberships(&episode.point());
        memberships.iter().zip(&self.worths).map(|((chance, _), worth)| chance * worth).sum()
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_arena::seed;

    use super::*;

    #[test]
    fn a_point_thrice_as_near_is_thrice_as_likely() {
        let centres = Centres(vec![vec![0.0], vec![4.0]]);
        assert_eq!(centres.memberships(&vec![1.0]), [(0.75, 1.0), (0.25, 3.0)]);
        // The near point weighs 9/16, and the far one 1/48.
        let Centres(moved) = centres.improved(&[vec![1.0], vec![3.0]]);
        assert!((moved[0][0] - 15.0 / 14.0).abs() + (moved[1][0] - 41.0 / 14.0).abs() < 1e-9);
    }

    #[test]
    fn a_move_is_worth_the_share_of_its_cluster_that_was_chosen() {
        let episode = |at| Episode { change: [at; _], ..Episode::default() };
        let lessons = [(0, 9), (0, 9), (0, 9), (9, 0)].map(|(chosen, refused)| Lesson {
            chosen: episode(chosen),
            refused: vec![episode(refused)],
        });
        let clusters = Clusters::train(&lessons, &mut seed::stream(1, 0)).unwrap();
        for (at, share) in [(0, 0.75), (9, 0.25)] {
            let rating = clusters.rating(&episode(at), &episode(0));
            assert!((rating - share).abs() < 1e-3, "{rating}");
        }
    }
}
