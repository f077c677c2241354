//! The weights while they are learnt, and the rule that changes them.
//!
//! A position's worth to a seat, from -1 to 1, is the hyperbolic tangent of its logit: the
//! suggested value times a gain, plus the weights of its features.

use pocketlud_agents::learnt::weights::Shape;
use pocketlud_engine::{Engine, Game, Position, Seat};
use pocketlud_geometry::Sites;

/// How much of a later difference is put down to an earlier move of the same seat.
const LAMBDA: f32 = 0.6;

/// The step of a game, before each weight's own coherence scales it.
const RATE: f32 = 30.0;

/// The part of that step for a single site, of which a game says much less than of a row.
const SITE_SHARE: f32 = 0.2;

/// After so many games, half of what was learnt is trusted. Before that it is mostly noise.
const DOUBTED_GAMES: u32 = 1000;

/// The step of the gain's logarithm and of a seat's offset.
const SCALE_RATE: f32 = 0.1;

/// The logit of a suggested hundredth of a pawn: at first, and at its least and its most.
const GAIN: f32 = 1.0 / 800.0;
const GAINS: (f32, f32) = (1.0 / 4000.0, 1.0 / 50.0);

/// What of a weight's sums of changes is left after a game.
const MEMORY: f32 = 0.995;

/// The weights that are shipped are the mean of those after this share of the lessons.
const SETTLING: f64 = 0.5;

/// The position at the end of a principal variation.
#[derive(Clone)]
pub(super) struct Leaf {
    suggested: f32,
    /// Each with its amount, which is negative for an opponent.
    features: Vec<(usize, f32)>,
    result: Option<f32>,
}

/// One weight's history.
#[derive(Clone, Copy, Default)]
struct Record {
    /// The sum of its changes and of their sizes, whose ratio is its temporal coherence.
    net: f32,
    gross: f32,
    /// The sum of what it was worth, in hundredths of a pawn, while it was settling.
    settled: f32,
}

/// A feature's running mean and variance, among one seat's leaves.
#[derive(Clone, Copy, Default)]
struct Spread {
    mean: f32,
    variance: f32,
}

pub(super) struct Model {
    shape: Shape,
    /// For each site, the numbers of its row and its column, counted on from the last site's.
    lines: Vec<[usize; 2]>,
    /// The features of a layer: its sites, rows and columns, and last its material.
    width: usize,
    weights: Vec<f32>,
    gain: f32,
    /// By seat: the logit of its mean leaf, and the same less what the mean features add.
    biases: Vec<f32>,
    offsets: Vec<f32>,
    spreads: Vec<Vec<Spread>>,
    records: Vec<Record>,
    /// The running mean of the squares of a game's scaled features.
    norm: f32,
    games: u32,
    settled_games: u32,
}

impl Model {
    pub fn new(shape: Shape, board: &Sites) -> Self {
        let (rows, columns) = (board.rows().len() + 1, board.columns().len() + 1);
        // The hands share one more row and column.
        let lines_of = |site| match site < board.len() {
            true => [board.row(site).min(rows - 1), board.column(site).min(columns - 1)],
            false => [rows - 1, columns - 1],
        };
        let lines = (0..shape.sites)
            .map(lines_of)
            .map(|[row, column]| [shape.sites + row, shape.sites + rows + column]);
        let width = shape.sites + rows + columns + 1;
        let features = shape.layers() * width;
        Self {
            shape,
            lines: lines.collect(),
            width,
            weights: vec![0.0; features],
            gain: GAIN,
            biases: vec![0.0; shape.seats],
            offsets: vec![0.0; shape.seats],
            spreads: vec![vec![Spread::default(); features]; shape.seats],
            records: vec![Record::default(); features],
            norm: 0.0,
            games: 0,
            settled_games: 0,
        }
    }

    /// The features of a layer that `site` is part of.
    fn indices(&self, layer: usize, site: usize) -> [usize; 4] {
        let [row, column] = self.lines[site];
        [site, row, column, self.width - 1].map(|place| layer * self.width + place)
    }

    /// Visits the features of `site`, as the heuristic counts them for `seat`.
    fn visit(
        &self,
        game: &Game<'_>,
        position: &Position<'_>,
        site: usize,
        seat: Seat,
        mut visit: impl FnMut(usize, f32),
    ) {
        self.shape.features(game, position, site, |owner, layer, amount| {
            let is_ally = position.are_allied(seat, owner);
            let on_its_side = |&other: &Seat| position.are_allied(seat, other) == is_ally;
            let side =
                if self.shape.seats > 2 { game.seats().filter(on_its_side).count() } else { 1 };
            let amount = if is_ally { amount } else { -amount } as f32 / side as f32;
            self.indices(layer, site).into_iter().for_each(|index| visit(index, amount));
        });
    }

    fn of_site(&self, game: &Game<'_>, position: &Position<'_>, site: usize, seat: Seat) -> f32 {
        let mut sum = 0.0;
        self.visit(game, position, site, seat, |index, amount| sum += self.weights[index] * amount);
        sum
    }

    /// What the weights add to the logit of a position.
    pub fn learnt(&self, game: &Game<'_>, position: &Position<'_>, seat: Seat) -> f32 {
        position.occupied().map(|site| self.of_site(game, position, site, seat)).sum()
    }

    /// How much more they add `now` than `before`.
    pub fn change(
        &self,
        game: &Game<'_>,
        before: &Position<'_>,
        now: &Position<'_>,
        seat: Seat,
    ) -> f32 {
        if game.has_stacks() {
            return self.learnt(game, now, seat) - self.learnt(game, before, seat);
        }
        let mut change = 0.0;
        now.for_changed_sites(before, |site| {
            change += self.of_site(game, now, site, seat) - self.of_site(game, before, site, seat);
        });
        change
    }

    pub fn logit(&self, seat: Seat, suggested: f32, learnt: f32) -> f32 {
        self.gain * suggested + learnt + self.offsets[seat.index()]
    }

    pub fn leaf(
        &self,
        engine: &Engine<'_>,
        seat: Seat,
        suggested: f32,
        result: Option<f32>,
    ) -> Leaf {
        let (position, mut features) = (engine.position(), Vec::new());
        for site in position.occupied() {
            self.visit(engine.game(), &position, site, seat, |index, amount| {
                features.push((index, amount))
            });
        }
        features.sort_by_key(|&(index, _)| index);
        let total =
            |alike: &[(usize, f32)]| (alike[0].0, alike.iter().map(|feature| feature.1).sum());
        Leaf {
            suggested,
            features: features.chunk_by(|a, b| a.0 == b.0).map(total).collect(),
            result,
        }
    }

    /// Learns from each seat's leaves in one game, and its result if it has one. Gives the work.
    pub fn learn(&mut self, leaves: &[Vec<Leaf>], results: &[Option<f32>], progress: f64) -> u64 {
        self.games += 1;
        let (mut changes, mut norm) = (vec![0.0; self.weights.len()], 0.0);
        for (seat, (leaves, &result)) in leaves.iter().zip(results).enumerate() {
            if !leaves.is_empty() {
                let errors = self.errors(seat, leaves, result);
                self.observe(seat, leaves);
                norm += self.gather(seat, leaves, &errors, &mut changes);
            }
        }
        self.norm += (norm - self.norm) / self.games.min(100) as f32;
        let step = RATE / self.norm.max(norm).max(1.0);
        let is_settling = progress >= SETTLING;
        let weights = self.weights.iter_mut().zip(&mut self.records);
        for (index, ((weight, record), change)) in weights.zip(changes).enumerate() {
            let step = if index % self.width < self.shape.sites { SITE_SHARE * step } else { step };
            record.net = MEMORY * record.net + change;
            record.gross = MEMORY * record.gross + change.abs();
            // One change is always coherent with itself, so the first few count for less.
            *weight +=
                step * change * record.net.abs() / (record.gross + 4.0 * change.abs() + 1e-9);
            record.settled += if is_settling { *weight / self.gain } else { 0.0 };
        }
        self.settled_games += u32::from(is_settling);
        for ((offset, bias), spreads) in
            self.offsets.iter_mut().zip(&self.biases).zip(&self.spreads)
        {
            *offset = bias
                - self
                    .weights
                    .iter()
                    .zip(spreads)
                    .map(|(weight, spread)| weight * spread.mean)
                    .sum::<f32>();
        }
        let features: usize = leaves.iter().flatten().map(|leaf| leaf.features.len()).sum();
        (8 * features + self.weights.len() * (1 + self.shape.seats)) as u64
    }

    /// For each leaf, how far its λ-return is from its worth, times the slope of that.
    fn errors(&self, seat: usize, leaves: &[Leaf], result: Option<f32>) -> Vec<f32> {
        let worth = |leaf: &Leaf| {
            let learnt: f32 =
                leaf.features.iter().map(|&(index, amount)| self.weights[index] * amount).sum();
            leaf.result.unwrap_or((self.gain * leaf.suggested + learnt + self.offsets[seat]).tanh())
        };
        let worths = Vec::from_iter(leaves.iter().map(worth));
        let mut target = result.unwrap_or(worths[worths.len() - 1]);
        let mut errors = vec![0.0; leaves.len()];
        for ((error, leaf), worth) in errors.iter_mut().zip(leaves).zip(worths).rev() {
            *error =
                if leaf.result.is_some() { 0.0 } else { (target - worth) * (1.0 - worth * worth) };
            target = worth + LAMBDA * (target - worth);
        }
        errors
    }

    fn observe(&mut self, seat: usize, leaves: &[Leaf]) {
        let mut sums = vec![(0.0, 0.0); self.weights.len()];
        for &(index, amount) in leaves.iter().flat_map(|leaf| &leaf.features) {
            sums[index] = (sums[index].0 + amount, sums[index].1 + amount * amount);
        }
        let (count, share) = (leaves.len() as f32, 1.0 / self.games.min(200) as f32);
        for (spread, (sum, squares)) in self.spreads[seat].iter_mut().zip(sums) {
            spread.mean += share * (sum / count - spread.mean);
            let variance = (squares - 2.0 * spread.mean * sum) / count + spread.mean * spread.mean;
            spread.variance += share * (variance - spread.variance);
        }
    }

    /// Adds each weight's gradient to `changes`, moves the gain and the seat's bias, and gives the
    /// squares of the features. Those are centred, and scaled down if they vary by more than 1, so
    /// that a count of seeds does not drown the place of a pawn.
    fn gather(&mut self, seat: usize, leaves: &[Leaf], errors: &[f32], changes: &mut [f32]) -> f32 {
        let (count, total) = (leaves.len() as f32, errors.iter().sum::<f32>());
        let spreads = &self.spreads[seat];
        let mut of_gain = 0.0;
        for (leaf, error) in leaves.iter().zip(errors) {
            of_gain += error * (self.gain * leaf.suggested).clamp(-2.0, 2.0);
            for &(index, amount) in &leaf.features {
                changes[index] += error * amount / spreads[index].variance.max(1.0);
            }
        }
        for (change, spread) in changes.iter_mut().zip(spreads) {
            *change -= total * spread.mean / spread.variance.max(1.0);
        }
        self.biases[seat] += SCALE_RATE * total / count;
        self.gain =
            (self.gain * (4.0 * SCALE_RATE * of_gain / count).exp()).clamp(GAINS.0, GAINS.1);
        count * spreads.iter().map(|spread| spread.variance.min(1.0)).sum::<f32>()
    }

    /// What to add to the suggested weight of each layer and site, in hundredths of a pawn.
    pub fn settled(self) -> impl Fn(usize, usize) -> f32 {
        let trust = self.games as f32 / (self.games + DOUBTED_GAMES) as f32;
        move |layer, site| {
            let sum: f32 =
                self.indices(layer, site).map(|index| self.records[index].settled).iter().sum();
            trust * sum / self.settled_games.max(1) as f32
        }
    }
}
