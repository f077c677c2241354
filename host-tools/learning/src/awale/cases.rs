//! Refinements that recall a deeper search: by its cases, by a perceptron, or by both.

use pocketlud_agents::endgame::{Counts, Rows};

use super::features::{Weights, dot};
use super::refinement::{Episode, Rule};
use super::teacher::Lesson;

const EPOCHS: usize = 10;

/// The least correlations with a case that are tried.
pub(super) const SIMILARITIES: [f32; 3] = [0.0, 0.8, 0.9];

/// The pits less their mean, scaled to length 1. The dot product of two is their correlation.
struct Case([f32; Rows::MAX_PITS]);

impl Case {
    fn of(counts: &Counts, pits: usize) -> Self {
        let mean = counts.iter().map(|&count| f32::from(count)).sum::<f32>() / pits as f32;
        let centred: [f32; Rows::MAX_PITS] =
            std::array::from_fn(|pit| if pit < pits { f32::from(counts[pit]) - mean } else { 0.0 });
        let length = centred.iter().map(|it| it * it).sum::<f32>().sqrt().max(f32::EPSILON);
        Self(centred.map(|value| value / length))
    }

    fn similarity(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(own, other)| own * other).sum()
    }
}

/// Prefers the position that is most like one that the teacher chose to leave.
pub(super) struct Reasoner {
    pits: usize,
    cases: Vec<Case>,
    /// With "casing", it must prefer a move to minimax's too.
    perceptron: Option<Perceptron>,
    /// The least correlation with a case.
    least: f32,
}

impl Reasoner {
    pub fn new(
        rows: &Rows,
        lessons: &[Lesson],
        perceptron: Option<Perceptron>,
        least: f32,
    ) -> Self {
        let pits = 2 * usize::from(rows.length);
        let cases = lessons.iter().map(|lesson| Case::of(&lesson.chosen.pits, pits)).collect();
        Self { pits, cases, perceptron, least }
    }
}

impl Rule for Reasoner {
    fn rating(&self, episode: &Episode, usual: &Episode) -> f64 {
        if self.perceptron.is_some_and(|it| it.rating(episode, usual) <= 0.0) {
            return self.least.into();
        }
        let own = Case::of(&episode.pits, self.pits);
        self.cases.iter().map(|case| case.similarity(&own)).fold(self.least, f32::max).into()
    }
}

/// Tells the better of two moves by the difference of their features. Alone, it is "priority".
#[derive(Clone, Copy)]
pub(super) struct Perceptron(Weights);

impl Perceptron {
    /// The mean of the weights over all steps.
    pub fn train(lessons: &[Lesson]) -> Self {
        let (mut weights, mut sums) = (Weights::default(), [0_i64; size_of::<Weights>() / 4]);
        let pairs = lessons
            .iter()
            .flat_map(|lesson| lesson.refused.iter().map(|refused| (&lesson.chosen, refused)));
        let mut steps = 1;
        for (chosen, refused) in std::iter::repeat_n(pairs, EPOCHS).flatten() {
            let difference: Weights =
                std::array::from_fn(|index| chosen.change[index] - refused.change[index]);
            if dot(&weights, &difference) <= 0 {
                weights.iter_mut().zip(difference).for_each(|(weight, change)| *weight += change);
            }
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += i64::from(weight));
            steps += 1;
        }
        Self(sums.map(|sum| (16 * sum / steps) as i32))
    }
}

impl Rule for Perceptron {
    fn rating(&self, episode: &Episode, usual: &Episode) -> f64 {
        (dot(&self.0, &episode.change) - dot(&self.0, &usual.change)).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similarity_is_the_correlation_of_the_pits() {
        let case = |pits: [u8; 4]| {
            Case::of(&std::array::from_fn(|pit| pits.get(pit).copied().unwrap_or(0)), 4)
        };
        let rising = case([1, 2, 3, 4]);
        for (pits, correlation) in
            [([3, 5, 7, 9], 1.0), ([4, 3, 2, 1], -1.0), ([1, 3, 2, 4], 0.8), ([2; 4], 0.0)]
        {
            assert!((rising.similarity(&case(pits)) - correlation).abs() < 1e-5, "{pits:?}");
        }
    }

    #[test]
    fn priority_follows_what_set_the_chosen_move_apart() {
        let episode = |first, second| {
            let mut episode = Episode::default();
            episode.change[..2].copy_from_slice(&[first, second]);
            episode
        };
        let lesson = Lesson { chosen: episode(3, 1), refused: vec![episode(1, 2)] };
        // The first step gives (2, -1), which ten of the eleven means have: 16 × 10/11 of it.
        let perceptron = Perceptron::train(&[lesson]);
        assert_eq!(perceptron.rating(&episode(1, 0), &episode(0, 0)), 29.0);
        assert_eq!(perceptron.rating(&episode(0, 1), &episode(0, 0)), -14.0);
    }
}
