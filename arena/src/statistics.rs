//! Means and shares, with their 95% intervals, and medians.

use std::{collections::BTreeMap, ops::Add};

/// 95% of a normal distribution lies within this many standard deviations.
pub(crate) const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// Whole numbers, summed exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    count: u64,
    sum: u64,
    sum_of_squares: u64,
}

impl Sample {
    pub(crate) fn of(value: u32) -> Self {
        Self { count: 1, sum: value.into(), sum_of_squares: u64::from(value).pow(2) }
    }

    /// By the normal approximation, which needs some dozens of values.
    pub(crate) fn mean(self) -> Estimate {
        let count = self.count.max(1) as f64;
        let value = self.sum as f64 / count;
        let variance = (self.sum_of_squares as f64 - count * value * value).max(0.0) / (count - 1.0).max(1.0);
        let margin = Z * (variance / count).sqrt();
        Estimate { value, low: (value - margin).max(0.0), high: value + margin }
    }
}

impl Add for Sample {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            sum_of_squares: self.sum_of_squares + other.sum_of_squares,
        }
    }
}

/// How often each value has come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    pub(crate) fn add(&mut self, value: u32) {
        *self.0.entry(value).or_default() += 1;
    }

    /// The higher of two middle values, and 0 if there is none.
    pub(crate) fn median(&self) -> u32 {
        let (half, mut so_far) = (self.0.values().sum::<u64>() / 2, 0);
        let middle = self.0.iter().find(|&(_, count)| {
            so_far += count;
            so_far > half
        });
        middle.map_or(0, |(&value, _)| value)
    }
}

/// With Wilson's interval, which holds near 0 and 1 too.
pub(crate) fn share(successes: u32, trials: u32) -> Estimate {
    let (successes, trials) = (f64::from(successes), f64::from(trials));
    let value = successes / trials.max(1.0);
    let centre = (successes + Z * Z / 2.0) / (trials + Z * Z);
    let margin = Z * (successes * (1.0 - value) + Z * Z / 4.0).sqrt() / (trials + Z * Z);
    Estimate { value, low: (centre - margin).clamp(0.0, value), high: (centre + margin).clamp(value, 1.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(Estimate { value, low, high }: Estimate) -> String {
        format!("{low:.4} {value:.4} {high:.4}")
    }

    #[test]
    fn shares_have_wilson_intervals() {
        assert_eq!(rounded(share(50, 100)), "0.4038 0.5000 0.5962");
        assert_eq!(rounded(share(0, 10)), "0.0000 0.0000 0.2775");
    }

    #[test]
    fn a_median_is_the_middle_value() {
        let mut histogram = Histogram::default();
        let medians = [9, 1, 1, 200, 9].map(|value| {
            histogram.add(value);
            histogram.median()
        });
        assert_eq!(medians, [9, 9, 1, 9, 9]);
    }

    #[test]
    fn a_mean_is_within_two_standard_errors() {
        // A standard deviation of 2 and four values give a standard error of 1.
        let sample = [9, 9, 9, 13].into_iter().map(Sample::of).fold(Sample::default(), Add::add);
        assert_eq!(rounded(sample.mean()), "8.0400 10.0000 11.9600");
        assert_eq!(rounded(Sample::of(7).mean()), "7.0000 7.0000 7.0000");
    }
}
