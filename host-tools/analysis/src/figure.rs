//! Measurements with their uncertainty.

use pocketlud_arena::Estimate;
use serde::Serialize;

/// The standard errors on either side of a 95% interval.
const REACH: f64 = 1.96;

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// The value.
    pub value: f64,
    /// The low and the high end.
    pub interval: [f64; 2],
}

impl From<Estimate> for Figure {
    fn from(estimate: Estimate) -> Self {
        Self { value: estimate.mean, interval: estimate.interval() }
    }
}

impl Figure {
    /// The lower end, the value and the upper end, as a chart takes them.
    pub(crate) fn span(self) -> [f64; 3] {
        [self.interval[0], self.value, self.interval[1]]
    }

    /// The share of cases that hold, with Wilson's interval, which is sound near 0 and 1 too.
    pub(crate) fn share(cases: impl ExactSizeIterator<Item = bool>) -> Self {
        let count = cases.len().max(1) as f64;
        let value = cases.filter(|&holds| holds).count() as f64 / count;
        let pull = REACH * REACH / count;
        let reach = (pull * (value * (1.0 - value) + pull / 4.0)).sqrt();
        let [low, high] = [-reach, reach].map(|end| (value + pull / 2.0 + end) / (1.0 + pull));
        Self { value, interval: [low.clamp(0.0, value), high.clamp(value, 1.0)] }
    }

    /// The mean of amounts that cannot be negative.
    pub(crate) fn amount(samples: impl Iterator<Item = f64> + Clone) -> Self {
        let count = samples.clone().count().max(1) as f64;
        let value = samples.clone().sum::<f64>() / count;
        let squares: f64 = samples.map(|sample| (sample - value).powi(2)).sum();
        let reach = REACH * (squares / count / (count - 1.0).max(1.0)).sqrt();
        Self { value, interval: [(value - reach).max(0.0), value + reach] }
    }

    /// Whether two independent figures are further apart than chance explains.
    pub(crate) fn differs_from(self, other: Self) -> bool {
        let (low, high) = if self.value < other.value { (self, other) } else { (other, self) };
        high.value - low.value > (low.interval[1] - low.value).hypot(high.value - high.interval[0])
    }

    /// As `+0.50 (+0.25 to +0.75)`.
    pub(crate) fn signed(self) -> String {
        let [low, high] = self.interval;
        format!("{:+.2} ({low:+.2} to {high:+.2})", self.value)
    }

    /// As `50% (25 to 75)`.
    pub(crate) fn percent(self) -> String {
        let [low, high] = self.interval.map(|end| 100.0 * end);
        format!("{:.0}% ({low:.0} to {high:.0})", 100.0 * self.value)
    }

    /// As `7.5 (7.1 to 7.9)`.
    pub(crate) fn plain(self) -> String {
        let ([low, high], digits) = (self.interval, usize::from(self.value < 20.0));
        format!("{:.digits$} ({low:.digits$} to {high:.digits$})", self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(holding: usize, of: usize) -> Figure {
        Figure::share((0..of).map(|case| case < holding))
    }

    #[test]
    fn intervals_are_the_textbook_ones() {
        assert_eq!(share(0, 10).percent(), "0% (0 to 28)");
        assert_eq!(share(50, 100).percent(), "50% (40 to 60)");
        assert_eq!(Figure::amount([2.0, 4.0, 6.0].into_iter()).plain(), "4.0 (1.7 to 6.3)");
    }

    #[test]
    fn the_same_gap_counts_only_with_enough_cases() {
        assert!(!share(4, 10).differs_from(share(6, 10)));
        assert!(share(60, 100).differs_from(share(40, 100)));
        assert!(!share(10, 10).differs_from(share(10, 10)));
    }
}
