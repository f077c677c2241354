//! The replay buffer: the latest samples, which steps draw from again and again.

use std::collections::VecDeque;
use std::hint::black_box;

use pocketlud_arena::seed::Random;
use rand::RngExt;

use super::model::View;
use super::optimiser::{BATCH, Optimiser};
use super::samples::Sample;

/// The most samples.
const CAPACITY: usize = 2 << 20;

/// One sample in this many pushes the oldest out even while there is room, since a weaker player
/// made that.
const FORGETTING: usize = 2;

/// A sample is drawn at most so often on average.
const MAX_DRAWS: usize = 24;

#[derive(Default)]
pub(super) struct Replay {
    samples: VecDeque<Sample>,
    /// All the samples so far, their inputs, and the draws.
    added: usize,
    inputs: usize,
    drawn: usize,
}

impl Replay {
    pub fn add(&mut self, sample: Sample) {
        (self.added, self.inputs) = (self.added + 1, self.inputs + sample.inputs.len());
        self.samples.push_back(sample);
        if self.samples.len() > CAPACITY || self.added.is_multiple_of(FORGETTING) {
            self.samples.pop_front();
        }
    }

    /// Takes steps of the size `rate` for at most so much `work`, and gives the work that they took.
    pub fn teach(
        &mut self,
        pupil: &mut Optimiser,
        views: &[View],
        (work, rate): (u64, f32),
        random: &mut Random,
    ) -> u64 {
        let each = pupil.work(self.inputs / self.added.max(1));
        let steps = (work / each).min(((MAX_DRAWS * self.added - self.drawn) / BATCH) as u64);
        for _ in 0..steps {
            let mut draw = || {
                let sample = &self.samples[random.random_range(..self.samples.len())];
                (sample, &views[random.random_range(..views.len())])
            };
            let batch: [_; BATCH] = std::array::from_fn(|_| draw());
            // Touched in a tight loop, the samples come from memory side by side.
            let ends =
                batch.iter().flat_map(|(sample, _)| [sample.inputs.first(), sample.inputs.last()]);
            black_box(ends.flatten().fold(0, |all, input| all ^ input.row));
            pupil.step(batch.into_iter(), rate);
            self.drawn += BATCH;
        }
        steps * each
    }
}
