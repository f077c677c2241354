//! Means with their uncertainty.

use std::fmt;

/// A mean utility, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The mean, from -1 to 1.
    pub mean: f64,
    /// Its standard error.
    pub error: f64,
}

impl Estimate {
    /// From independent samples between -1 and 1.
    ///
    /// The variance counts one more sample a whole unit from the mean, so that a few equal results
    /// do not look like a certainty.
    pub fn of(samples: &[f64]) -> Self {
        let count = samples.len().max(1) as f64;
        let mean = mean(samples.iter().copied());
        let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        Self { mean, error: (squares + 1.0).sqrt() / count }
    }

    /// The mean of independent estimates.
    pub fn mean_of(parts: &[Self]) -> Self {
        let variance: f64 = parts.iter().map(|part| part.error.powi(2)).sum();
        let error = variance.sqrt() / parts.len().max(1) as f64;
        Self { mean: mean(parts.iter().map(|part| part.mean)), error }
    }

    /// Whether a sequential probability ratio test has told a mean of `margin` from one of
    /// `-margin`, with a risk of 5% either way.
    pub fn is_decided(self, margin: f64) -> bool {
        const ODDS: f64 = 0.95 / 0.05;
        2.0 * margin * self.mean.abs() > ODDS.ln() * self.error.powi(2)
    }

    /// The ends of the 95% interval.
    pub fn interval(self) -> [f64; 2] {
        [-1.96, 1.96].map(|deviations| (self.mean + deviations * self.error).clamp(-1.0, 1.0))
    }

    /// The lead in Elo that predicts the mean, and each end of the interval. It is at most 800.
    pub fn elo(self) -> [i32; 3] {
        let [low, high] = self.interval();
        let lead = |utility: f64| 400.0 * ((1.0 + utility) / (1.0 - utility)).log10();
        [self.mean, low, high].map(|utility| lead(utility).clamp(-800.0, 800.0).round() as i32)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval();
        write!(formatter, "{:.3} ({low:.3} to {high:.3})", self.mean)
    }
}

/// The mean, or 0 if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / f64::from(count.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_coin_tosses_have_the_normal_interval() {
        let estimate = Estimate::of(&[1.0, -1.0].repeat(200));
        assert_eq!(estimate.to_string(), "0.000 (-0.098 to 0.098)");
    }

    #[test]
    fn a_sequential_test_stops_the_sooner_the_greater_the_lead() {
        let needed = |pattern: &[f64]| {
            let samples = Vec::from_iter(pattern.iter().copied().cycle().take(1_000));
            (0..samples.len()).find(|&count| Estimate::of(&samples[..count]).is_decided(0.05))
        };
        assert_eq!(needed(&[1.0]), Some(6));
        assert_eq!(needed(&[-1.0]), Some(6));
        assert!(needed(&[1.0, -1.0, 1.0]).is_some_and(|count| (60..100).contains(&count)));
        assert_eq!(needed(&[1.0, -1.0]), None);
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(Estimate { mean: 0.5, error: 0.5 / 1.96 }.elo(), [191, 0, 800]);
        assert_eq!(Estimate { mean: -0.5, error: 0.0 }.elo(), [-191; 3]);
    }

    #[test]
    fn a_few_wins_are_no_certainty() {
        assert_eq!(Estimate::of(&[1.0; 4]).to_string(), "1.000 (0.510 to 1.000)");
        assert_eq!(Estimate::of(&[]).interval(), [-1.0, 1.0]);
    }
}
