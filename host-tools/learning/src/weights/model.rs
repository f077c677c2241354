//! The weights while they are learnt, and the rule that changes them.
//!
//! A position's worth to a seat, from -1 to 1, is the hyperbolic tangent of its value over [`SCALE`].

use super::features::Amounts;
use super::sharing::Sharing;

/// In hundredths of a pawn.
const SCALE: f32 = 500.0;

/// How much of a later difference is put down to an earlier move of the same seat.
const LAMBDA: f32 = 0.7;

/// How hard parameters are pulled back to 0. The leaves of one game err together, so they are
/// much less evidence than their number suggests.
const DOUBT: f32 = 6.0;

/// What is left, after a step, of a parameter's sums of changes and of their sizes.
const NET_MEMORY: f32 = 0.9;
const GROSS_MEMORY: f32 = 0.98;

/// The step of a seat's offset, in hundredths of a pawn for a mean error of 1.
const OFFSET_RATE: f32 = 100.0;

/// The position at the end of a principal variation.
pub(super) struct Leaf {
    pub amounts: Amounts,
    pub result: Option<f32>,
    /// Whether a random move came before the seat's next leaf, which then says nothing of this one.
    pub is_cut_off: bool,
}

/// One seat's leaves in one game.
pub(super) struct Trace {
    pub seat: usize,
    pub leaves: Vec<Leaf>,
    pub result: Option<f32>,
}

impl Trace {
    pub fn size(&self) -> usize {
        self.leaves.iter().map(|leaf| leaf.amounts.len()).sum()
    }
}

#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    /// The recent mean of its changes and of their sizes, whose ratio is its temporal coherence.
    net: f32,
    gross: f32,
}

/// A seat's usual leaf. Features are measured from it, so that what never varies is never blamed.
#[derive(Clone)]
struct Usual {
    amounts: Vec<f32>,
    traces: u32,
    /// What it is worth, in hundredths of a pawn.
    value: f32,
}

pub(super) struct Model {
    sharing: Sharing,
    start: Vec<f32>,
    parameters: Vec<Parameter>,
    pub weights: Vec<f32>,
    usuals: Vec<Usual>,
    /// By seat, what is added to the weights of a leaf.
    offsets: Vec<f32>,
}

impl Model {
    pub fn new(sharing: Sharing, start: Vec<f32>, seats: usize) -> Self {
        Self {
            parameters: vec![Parameter::default(); sharing.sizes.len()],
            weights: start.clone(),
            usuals: vec![Usual { amounts: vec![0.0; start.len()], traces: 0, value: 0.0 }; seats],
            offsets: vec![0.0; seats],
            sharing,
            start,
        }
    }

    /// What each seat must have on an empty board for the device to value positions as this does.
    pub fn biases(&self) -> Vec<f32> {
        let seats = self.offsets.len() as f32;
        let share = if seats > 1.0 { (seats - 1.0) / seats } else { 1.0 };
        self.offsets.iter().map(|offset| share * offset).collect()
    }

    /// Takes note of a new trace.
    pub fn observe(&mut self, trace: &Trace) {
        let usual = &mut self.usuals[trace.seat];
        usual.traces += 1;
        let share = 1.0 / usual.traces.min(500) as f32;
        usual.amounts.iter_mut().for_each(|amount| *amount *= 1.0 - share);
        for &(feature, amount) in trace.leaves.iter().flat_map(|leaf| &leaf.amounts) {
            usual.amounts[feature as usize] += share * amount / trace.leaves.len() as f32;
        }
        self.centre();
    }

    /// One step on `traces`, which are a sample of so many `known`. A parameter moves by at most
    /// `rate` times its size. Gives the work.
    pub fn step(&mut self, traces: &[&Trace], known: usize, rate: f32) -> u64 {
        let (changes, errors) = self.changes(traces);
        for (usual, error) in self.usuals.iter_mut().zip(errors) {
            usual.value += OFFSET_RATE * error;
        }
        let pull = DOUBT * SCALE * traces.len() as f32 / known as f32;
        for ((parameter, change), size) in
            self.parameters.iter_mut().zip(changes).zip(&self.sharing.sizes)
        {
            let change = change - pull * parameter.value / (size * size);
            parameter.net += (1.0 - NET_MEMORY) * (change - parameter.net);
            parameter.gross += (1.0 - GROSS_MEMORY) * (change.abs() - parameter.gross);
            parameter.value +=
                rate * size * (parameter.net / (parameter.gross + 1e-3)).clamp(-1.0, 1.0);
        }
        self.weights.copy_from_slice(&self.start);
        for link in &self.sharing.links {
            self.weights[link.feature as usize] +=
                link.factor * self.parameters[link.parameter as usize].value;
        }
        self.centre();
        let amounts: usize = traces.iter().map(|trace| trace.size()).sum();
        (amounts / 2 + self.sharing.links.len() + self.weights.len() * self.usuals.len() / 4) as u64
    }

    /// The change that `traces` ask of each parameter, and each seat's mean error.
    fn changes(&self, traces: &[&Trace]) -> (Vec<f32>, Vec<f32>) {
        let mut by_feature = vec![0.0; self.weights.len()];
        let mut errors = Vec::new();
        for (seat, usual) in self.usuals.iter().enumerate() {
            let own = || traces.iter().filter(|trace| trace.seat == seat);
            let total: f32 = own().map(|trace| self.blame(trace, &mut by_feature)).sum();
            by_feature.iter_mut().zip(&usual.amounts).for_each(|(it, usual)| *it -= total * usual);
            errors.push(total / own().map(|trace| trace.leaves.len()).sum::<usize>().max(1) as f32);
        }
        let mut changes = vec![0.0; self.parameters.len()];
        for link in &self.sharing.links {
            changes[link.parameter as usize] += link.factor * by_feature[link.feature as usize];
        }
        (changes, errors)
    }

    /// Adds to each feature's change what TDLeaf(λ) puts down to it. Gives the sum of the errors.
    fn blame(&self, trace: &Trace, changes: &mut [f32]) -> f32 {
        let (mut target, mut total) = (trace.result, 0.0);
        for leaf in trace.leaves.iter().rev() {
            let worth = leaf.result.unwrap_or_else(|| self.worth(trace.seat, leaf));
            let difference =
                target.filter(|_| !leaf.is_cut_off).map_or(0.0, |target| target - worth);
            target = Some(worth + LAMBDA * difference);
            if leaf.result.is_none() {
                let error = difference * (1.0 - worth * worth);
                leaf.amounts
                    .iter()
                    .for_each(|&(feature, amount)| changes[feature as usize] += error * amount);
                total += error;
            }
        }
        total
    }

    fn worth(&self, seat: usize, leaf: &Leaf) -> f32 {
        let weighed =
            leaf.amounts.iter().map(|&(feature, amount)| self.weights[feature as usize] * amount);
        ((weighed.sum::<f32>() + self.offsets[seat]) / SCALE).tanh()
    }

    fn centre(&mut self) {
        for (offset, usual) in self.offsets.iter_mut().zip(&self.usuals) {
            let weighed =
                self.weights.iter().zip(&usual.amounts).map(|(weight, amount)| weight * amount);
            *offset = usual.value - weighed.sum::<f32>();
        }
    }
}
