//! Improving a network by AdamW.
//!
//! Self-play has too few games to judge every piece on every site. So a row of weights is a sum:
//! what its plane has on any site, what it has on this one, and the row for a heap of one fewer.
//! Likewise a head is what all heads have, and its own.

use pocketlud_agents::learnt::network::{Design, ONE};
use pocketlud_arena::seed::Random;
use rand::RngExt;

use super::model::{MAX_ROW_WEIGHT, Model, View, add};
use super::samples::Sample;

/// The samples of one step.
pub(super) const BATCH: usize = 512;

/// How much of the mean gradient, and of its mean square, a step keeps.
const MOMENTUM: [f32; 2] = [0.9, 0.995];

/// The share of a step's size by which a weight of its own shrinks.
const DECAY: f32 = 0.08;

/// Numbers that are learnt, with Adam's means.
struct Parameters {
    values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Parameters {
    fn new(values: Vec<f32>) -> Self {
        Self { means: vec![0.0; values.len()], squares: vec![0.0; values.len()], values }
    }

    fn step(&mut self, gradient: &[f32], rate: f32, decay: f32) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, (mean, square)), slope) in self.values.iter_mut().zip(moments).zip(gradient) {
            // The trace keeps the means of unused rows out of the slow subnormal numbers.
            *mean += (1.0 - MOMENTUM[0]) * (slope + 1e-12 - *mean);
            *square += (1.0 - MOMENTUM[1]) * (slope * slope + 1e-5 - *square);
            *value -= rate * (*mean / square.sqrt() + decay * *value);
        }
    }
}

pub(super) struct Optimiser {
    /// The sums of the parameters, rounded as the handheld has them.
    pub model: Model,
    gradient: Model,
    /// The linear weight that each row started with.
    prior: Vec<f32>,
    /// For each plane, whether it is for one more piece than the plane before.
    follows: Vec<bool>,
    rows: Parameters,
    planes: Parameters,
    heads: Parameters,
    all_heads: Parameters,
    terms: Parameters,
    steps: i32,
}

impl Optimiser {
    /// Goes on from `model`.
    pub fn new(design: &Design<'_>, model: Model) -> Self {
        let of_state = |sizes, stride| (0..stride).map(move |plane| (1..sizes).contains(&plane));
        let kinds = design.inputs.kinds().iter();
        let states =
            kinds.flat_map(|kind| (0..kind.states).map(|_| of_state(kind.sizes, kind.stride)));
        let (follows, len) = (Vec::from_iter(states.flatten()), model.row_len());
        let mut rows = model.rows.clone();
        let prior =
            Vec::from_iter(rows.chunks_mut(len).map(|row| std::mem::take(&mut row[model.width])));
        for row in (0..prior.len()).rev().filter(|row| follows[row % follows.len()]) {
            let (before, own) = rows[(row - 1) * len..][..2 * len].split_at_mut(len);
            add(own, before, -1.0);
        }
        Self {
            gradient: Model::zero(design),
            rows: Parameters::new(rows),
            planes: Parameters::new(vec![0.0; follows.len() * len]),
            heads: Parameters::new(model.heads.clone()),
            all_heads: Parameters::new(vec![0.0; model.head_len()]),
            terms: Parameters::new(model.terms.into()),
            steps: 0,
            model,
            prior,
            follows,
        }
    }

    /// Starts from the linear weights of `model`, with hidden units that say nothing yet.
    pub fn fresh(design: &Design<'_>, mut model: Model, random: &mut Random) -> Self {
        let (width, row_len, head_len) = (model.width, model.row_len(), model.head_len());
        for row in model.rows.chunks_mut(row_len) {
            row[..width].fill_with(|| random.random_range(-0.1..0.1));
        }
        model.heads.chunks_mut(head_len).for_each(|head| head[..width].fill(0.3));
        Self::new(design, model)
    }

    /// The work of a step whose samples have so many inputs each.
    pub fn work(&self, inputs: usize) -> u64 {
        let len = self.model.row_len();
        (BATCH * (30 + len / 2 + inputs * (len + 30) / 40) + self.model.rows.len() / 3) as u64
    }

    /// Takes one step of about the size `rate`.
    pub fn step<'a>(&mut self, batch: impl Iterator<Item = (&'a Sample, &'a View)>, rate: f32) {
        let Self { model, gradient, follows, .. } = self;
        gradient.rows.fill(0.0);
        gradient.heads.fill(0.0);
        gradient.terms.fill(0.0);
        batch.for_each(|(sample, view)| _ = model.learn(sample, view, gradient));

        let (row_len, head_len) = (model.row_len(), model.head_len());
        let (mut planes, mut all_heads) = (vec![0.0; follows.len() * row_len], vec![0.0; head_len]);
        for site in gradient.rows.chunks_mut(planes.len()) {
            for plane in (0..follows.len()).rev().filter(|&plane| follows[plane]) {
                let (before, own) =
                    site[(plane - 1) * row_len..][..2 * row_len].split_at_mut(row_len);
                add(before, own, 1.0);
            }
            add(&mut planes, site, 1.0);
        }
        gradient.heads.chunks(head_len).for_each(|head| add(&mut all_heads, head, 1.0));

        self.steps += 1;
        let rate = rate * (1.0 - MOMENTUM[1].powi(self.steps));
        self.rows.step(&gradient.rows, rate, DECAY);
        self.planes.step(&planes, rate, 0.0);
        self.heads.step(&gradient.heads, rate, DECAY / 4.0);
        self.all_heads.step(&all_heads, rate, 0.0);
        self.terms.step(&gradient.terms, rate, 0.0);
        self.compose();
    }

    fn compose(&mut self) {
        // Adding this to a small number rounds it to a whole one, far sooner than `round` does.
        const ROUNDER: f32 = 12_582_912.0;
        let Self { model, follows, planes, .. } = self;
        let (width, row_len, head_len) = (model.width, model.row_len(), model.head_len());
        model.rows.copy_from_slice(&self.rows.values);
        for site in model.rows.chunks_mut(planes.values.len()) {
            add(site, &planes.values, 1.0);
            for plane in (0..follows.len()).filter(|&plane| follows[plane]) {
                let (before, own) =
                    site[(plane - 1) * row_len..][..2 * row_len].split_at_mut(row_len);
                add(own, before, 1.0);
            }
        }
        for (row, prior) in model.rows.chunks_mut(row_len).zip(&self.prior) {
            row[width] += prior;
            for weight in &mut row[..width] {
                let steps = weight.clamp(-MAX_ROW_WEIGHT, MAX_ROW_WEIGHT) * ONE as f32;
                *weight = (steps + ROUNDER - ROUNDER) / ONE as f32;
            }
        }
        model.heads.copy_from_slice(&self.heads.values);
        model.heads.chunks_mut(head_len).for_each(|head| add(head, &self.all_heads.values, 1.0));
        model.terms.copy_from_slice(&self.terms.values);
    }
}
