//! A network in floating point: its output, and the gradient of its loss.

use pocketlud_agents::learnt::network::{Design, Network, ONE, SCALE, UNITS};

use super::samples::Sample;

/// What a row has beside its hidden units: its linear weight, and padding for vector instructions.
pub(super) const EXTRA: usize = 4;

/// The numbers of hidden units that can be trained.
pub(super) const WIDTHS: [usize; 4] = [UNITS, 2 * UNITS, 4 * UNITS, 8 * UNITS];

/// The hundredths of a pawn that add 1 to the output.
pub(super) const PAWNS: f32 = 400.0;

/// The greatest weight of a row, and of a unit in a head.
pub(super) const MAX_ROW_WEIGHT: f32 = 127.0 / ONE as f32;
const MAX_UNIT_WEIGHT: f32 = 4.0;

/// How a sample is seen: the image of each row, and whether the seats are exchanged.
pub(super) struct View {
    pub rows: Vec<u16>,
    pub swaps_seats: bool,
}

/// Weights, or their gradients. An output's hyperbolic tangent is a utility.
#[derive(Clone)]
pub(super) struct Model {
    pub width: usize,
    /// For each row, its hidden weights and then the [`EXTRA`].
    pub rows: Vec<f32>,
    /// For each head, the biases of its units, their weights, and its own bias.
    pub heads: Vec<f32>,
    /// The weight of each term, as a share.
    pub terms: [f32; 3],
}

impl Model {
    pub fn zero(design: &Design<'_>) -> Self {
        let width = design.width.into();
        let rows = vec![0.0; design.inputs.rows() * (width + EXTRA)];
        Self { width, rows, heads: vec![0.0; design.heads() * (2 * width + 1)], terms: [0.0; 3] }
    }

    pub fn row_len(&self) -> usize {
        self.width + EXTRA
    }

    pub fn head_len(&self) -> usize {
        2 * self.width + 1
    }

    /// Gives the output for `sample`, and adds the gradient of its cross-entropy to `gradient`.
    pub fn learn(&self, sample: &Sample, view: &View, gradient: &mut Self) -> f32 {
        // With a length that is known, the sums stay in registers.
        match self.width / UNITS {
            1 => self.learn_with::<{ WIDTHS[0] + EXTRA }>(sample, view, gradient),
            2 => self.learn_with::<{ WIDTHS[1] + EXTRA }>(sample, view, gradient),
            4 => self.learn_with::<{ WIDTHS[2] + EXTRA }>(sample, view, gradient),
            _ => self.learn_with::<{ WIDTHS[3] + EXTRA }>(sample, view, gradient),
        }
    }

    fn learn_with<const LEN: usize>(
        &self,
        sample: &Sample,
        view: &View,
        gradient: &mut Self,
    ) -> f32 {
        let (width, sign) = (LEN - EXTRA, if view.swaps_seats { -1.0 } else { 1.0 });
        let (mut sums, rows) = ([0.0; LEN], self.rows.as_chunks::<LEN>().0);
        view.for_rows(sample, |row, times| add_row(&mut sums, &rows[row], times));

        let start = (usize::from(sample.head) ^ usize::from(view.swaps_seats)) * self.head_len();
        let (biases, weights) = self.heads[start..][..2 * width].split_at(width);
        let (active, extra) = sums.split_at_mut(width);
        active.iter_mut().zip(biases).for_each(|(sum, bias)| *sum = (*sum + bias).clamp(0.0, 1.0));
        let terms = sample.terms.map(|size| sign * size / PAWNS);
        let output = active.iter().zip(weights).map(|(it, weight)| it * it * weight).sum::<f32>()
            + terms.iter().zip(self.terms).map(|(size, weight)| size * weight).sum::<f32>()
            + self.heads[start + 2 * width]
            + extra[0];

        let error = 1.0 - 2.0 / (1.0 + (2.0 * output).exp()) - sign * sample.target;
        let (to_biases, to_weights) = gradient.heads[start..][..2 * width].split_at_mut(width);
        for ((it, weight), to_weight) in active.iter_mut().zip(weights).zip(to_weights) {
            *to_weight += error * *it * *it;
            *it = if *it < 1.0 { 2.0 * error * weight * *it } else { 0.0 };
        }
        add(to_biases, active, 1.0);
        gradient.heads[start + 2 * width] += error;
        add(&mut gradient.terms, &terms, error);
        extra[0] = error;
        let rows = gradient.rows.as_chunks_mut::<LEN>().0;
        view.for_rows(sample, |row, times| add_row(&mut rows[row], &sums, times));
        output
    }

    /// The part that [`Network`] reads.
    pub fn quantise(&self, design: &Design<'_>) -> Vec<u8> {
        let terms = self.terms.map(|share| (100.0 * share).round() as i16);
        // Writing plain numbers to a vector cannot fail.
        let mut part =
            postcard::to_extend(&Design { terms, ..*design }, Vec::new()).unwrap_or_default();
        part.resize(part.len().next_multiple_of(4), 0);
        let output = |weight: f32| (weight * SCALE as f32).round() as i32;
        let hidden = |weight: f32| (weight * ONE as f32).round();
        for row in self.rows.chunks(self.row_len()) {
            part.extend(output(row[self.width]).to_le_bytes());
            for &[a, b, c, d] in row[..self.width].as_chunks().0 {
                part.extend([a, c, b, d].map(|weight| (hidden(weight) + 128.0) as u8));
            }
        }
        for head in self.heads.chunks(self.head_len()) {
            part.extend(output(head[2 * self.width]).to_le_bytes());
            for (&bias, &weight) in head[..self.width].iter().zip(&head[self.width..]) {
                part.extend((hidden(bias) as i16).to_le_bytes());
                part.extend(
                    (output(weight.clamp(-MAX_UNIT_WEIGHT, MAX_UNIT_WEIGHT)) as i16).to_le_bytes(),
                );
            }
        }
        part
    }

    /// The weights that [`quantise`](Self::quantise) stored.
    pub fn read(network: &Network<'_>) -> Self {
        let (design, mut model) = (&network.design, Self::zero(&network.design));
        let (width, row_len, head_len) = (model.width, model.row_len(), model.head_len());
        let (output, hidden) =
            (|it: i32| it as f32 / SCALE as f32, |it: i16| f32::from(it) / ONE as f32);
        for (row, words) in
            model.rows.chunks_mut(row_len).zip(network.rows.chunks(design.row_words()))
        {
            row[width] = output(words[0] as i32);
            for (four, word) in row.as_chunks_mut().0.iter_mut().zip(&words[1..]) {
                let [a, c, b, d] = word.to_le_bytes();
                *four = [a, b, c, d].map(|byte| hidden(i16::from(byte) - 128));
            }
        }
        for (head, words) in
            model.heads.chunks_mut(head_len).zip(network.heads.chunks(design.head_words()))
        {
            head[2 * width] = output(words[0] as i32);
            for (unit, &word) in words[1..].iter().enumerate() {
                (head[unit], head[width + unit]) = (hidden(word as i16), output(word as i32 >> 16));
            }
        }
        Self { terms: design.terms.map(|percent| f32::from(percent) / 100.0), ..model }
    }
}

impl View {
    #[inline(always)]
    fn for_rows(&self, sample: &Sample, mut visit: impl FnMut(usize, f32)) {
        for input in &sample.inputs {
            let row = usize::from(self.rows[usize::from(input.row)]);
            visit(row, 1.0);
            if input.excess > 0 {
                visit(row + 1, input.excess.into());
            }
        }
    }
}

#[inline(always)]
fn add_row<const LEN: usize>(sums: &mut [f32; LEN], row: &[f32; LEN], times: f32) {
    let row = *row;
    *sums = std::array::from_fn(|unit| sums[unit] + times * row[unit]);
}

/// Adds `values`, so many `times`, to `sums`.
#[inline(always)]
pub(super) fn add(sums: &mut [f32], values: &[f32], times: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += times * value);
}
