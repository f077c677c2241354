//! Cuts a line of numbers into bands: the rows, columns or layers of a board.

use std::ops::RangeInclusive;

/// What a band costs, beside its spread, when ways of cutting are compared.
const BAND_COST: f64 = 0.01;

/// Stretches of the number line in rising order, which between them hold some values.
pub(super) struct Bands {
    ranges: Vec<RangeInclusive<f64>>,
    /// Low where the bands are few and narrow.
    pub cost: f64,
}

impl Bands {
    /// Each band is the longest run of values in which none is over `reach` above the mean of
    /// those before it.
    pub fn new(values: impl Iterator<Item = f64>, reach: f64) -> Self {
        let mut sorted: Vec<f64> = values.collect();
        sorted.sort_by(f64::total_cmp);
        let (mut rest, mut ranges, mut spread) = (&sorted[..], Vec::new(), 0.0);
        while let Some((length, mean)) = running_means(rest)
            .find(|&(length, mean)| rest.get(length).is_none_or(|next| next - mean > reach))
        {
            let top = rest[length - 1];
            spread += (top - mean).powi(2) / length as f64;
            ranges.push(rest[0]..=top);
            rest = &rest[length..];
        }
        Self { cost: spread + BAND_COST * ranges.len() as f64, ranges }
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    /// The first band that `value` is in, or within `slack` of.
    pub fn find(&self, value: f64, slack: f64) -> Option<usize> {
        let band = self.ranges.partition_point(|range| range.end() + slack < value);
        self.ranges.get(band).filter(|range| range.start() - slack <= value).map(|_| band)
    }
}

/// The length and the mean of each beginning of `values`.
fn running_means(values: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    (1..).zip(values).scan(0.0, |sum, (length, value)| {
        *sum += value;
        Some((length, *sum / length as f64))
    })
}
