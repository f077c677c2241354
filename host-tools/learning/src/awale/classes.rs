//! Two classes of points, told apart by their means and covariances.

use smartcore::linalg::basic::arrays::{Array, Array2, ArrayView2, MutArray};
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::metrics::distance::Distance;
use smartcore::metrics::distance::mahalanobis::Mahalanobis;

use super::features::{SEED, Weights};
use super::refinement::{Episode, Rule};
use super::teacher::{Example, Lesson};
use crate::Error;

/// Added to each variance. The seeds always add up to the same, so no covariance has an inverse without it.
const RIDGE: f64 = 0.01;

type Metric = Mahalanobis<f64, DenseMatrix<f64>>;

struct Class {
    mean: Vec<f64>,
    metric: Metric,
}

impl Class {
    fn of(points: Vec<Vec<f64>>) -> Result<Self, Error> {
        let [first, _, ..] = &points[..] else { return Err(Error::TooFewExamples) };
        let size = first.len();
        let points = DenseMatrix::from_iterator(points.concat().into_iter(), points.len(), size, 0);
        let mut covariance = DenseMatrix::zeros(size, size);
        ArrayView2::cov(&points, &mut covariance);
        (0..size).for_each(|index| covariance.add_element_mut((index, index), RIDGE));
        Ok(Self { mean: points.mean_by(0), metric: Metric::new_from_covariance(&covariance) })
    }

    fn distance(&self, point: &Vec<f64>) -> f64 {
        self.metric.distance(point, &self.mean)
    }

    /// Fisher's direction from `other` to this class.
    fn discriminant(&self, other: &Self) -> Vec<f64> {
        let pooled = Metric::new_from_covariance(&self.metric.sigma.add(&other.metric.sigma));
        let gap = self.mean.iter().zip(&other.mean).map(|(own, other)| own - other).enumerate();
        let weight = |row| gap.clone().map(|(at, gap)| pooled.sigmaInv.get((row, at)) * gap).sum();
        (0..self.mean.len()).map(weight).collect()
    }
}

/// The weights that best part the positions that were won from those that were lost. The greatest is a seed's.
pub(super) fn discriminant(examples: &[Example]) -> Result<Weights, Error> {
    let class = |sign| {
        let members = examples.iter().filter(|example| example.outcome.signum() == sign);
        Class::of(members.map(|example| example.features.map(f64::from).into()).collect())
    };
    let direction = class(1)?.discriminant(&class(-1)?);
    let greatest = direction.iter().fold(f64::EPSILON, |most, weight| most.max(weight.abs()));
    Ok(std::array::from_fn(|index| (f64::from(SEED) * direction[index] / greatest).round() as i32))
}

/// Rates a move by the share that the refused moves have of its Mahalanobis distances to both classes.
pub(super) struct AggregateDistance {
    chosen: Class,
    refused: Class,
}

impl AggregateDistance {
    pub fn train(lessons: &[Lesson]) -> Result<Self, Error> {
        let refused = lessons.iter().flat_map(|lesson| &lesson.refused);
        Ok(Self {
            chosen: Class::of(lessons.iter().map(|lesson| lesson.chosen.point()).collect())?,
            refused: Class::of(refused.map(Episode::point).collect())?,
        })
    }
}

impl Rule for AggregateDistance {
    fn rating(&self, episode: &Episode, _: &Episode) -> f64 {
        let point = episode.point();
        let (chosen, refused) = (self.chosen.distance(&point), self.refused.distance(&point));
        refused / (chosen + refused).max(f64::EPSILON)
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_engine::Seat;

    use super::*;

    fn padded([x, y]: [i32; 2]) -> Weights {
        [x, y, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    }

    #[test]
    fn the_discriminant_allows_for_features_that_vary_together() {
        // The covariance is in proportion to [[2, 1], [1, 1]], whose inverse takes (1, 0) to (1, -1).
        let spread = [[10, 10], [-10, -10], [10, 0], [-10, 0]];
        let class = |outcome: i32| {
            spread.map(|[x, y]| Example {
                words: Vec::new(),
                mover: Seat::FIRST,
                features: padded([x + outcome, y]),
                value: 0,
                outcome,
            })
        };
        let examples = Vec::from_iter([1, -1].into_iter().flat_map(class));
        assert_eq!(discriminant(&examples).unwrap(), padded([100, -100]));
        assert!(matches!(discriminant(&examples[..5]), Err(Error::TooFewExamples)));
    }

    #[test]
    fn each_class_measures_distance_by_its_own_spread() {
        let episode = |x| Episode { change: padded([x, 0]), ..Episode::default() };
        let lessons = [(-10, 60), (0, 100), (10, 140)].map(|(chosen, refused)| Lesson {
            chosen: episode(chosen),
            refused: vec![episode(refused)],
        });
        // 40 is four deviations of 10 from the chosen, and one and a half of 40 from the refused.
        let rating = AggregateDistance::train(&lessons).unwrap().rating(&episode(40), &episode(0));
        assert!((rating - 1.5 / 5.5).abs() < 1e-4, "{rating}");
    }
}
