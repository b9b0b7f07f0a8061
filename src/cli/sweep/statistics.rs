//! 95% confidence intervals: of a rate, of a mean, and of their differences between paired samples.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The point of the normal distribution that has 2.5% beyond it.
const Z: f64 = 1.959_964;

/// A figure from a sample.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    /// `None` if the sample is too small to give one.
    pub interval: Option<Interval>,
    /// The size of the sample.
    pub count: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// For a difference: whether it is told apart from chance.
    pub(crate) fn excludes_zero(self) -> bool {
        self.interval.is_some_and(|Interval { low, high }| low > 0.0 || high < 0.0)
    }
}

/// The share of ones among zeros and ones, with Wilson's score interval.
pub(crate) fn rate(sample: &[f64]) -> Option<Estimate> {
    let value = average(sample)?;
    let n = sample.len() as f64;
    let centre = (value * n + Z * Z / 2.0) / (n + Z * Z);
    let half = Z * (value * (1.0 - value) * n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    let interval = Interval {
        low: (centre - half).clamp(0.0, value),
        high: (centre + half).clamp(value, 1.0),
    };
    Some(Estimate { value, interval: Some(interval), count: sample.len() })
}

/// The mean, with Student's t interval. On differences, this is the paired t test.
pub(crate) fn mean(sample: &[f64]) -> Option<Estimate> {
    let value = average(sample)?;
    let n = sample.len() as f64;
    let interval = StudentsT::new(0.0, 1.0, n - 1.0).ok().map(|student| {
        let variance = sample.iter().map(|x| (x - value).powi(2)).sum::<f64>() / (n - 1.0);
        let half = student.inverse_cdf(0.975) * (variance / n).sqrt();
        Interval { low: value - half, high: value + half }
    });
    Some(Estimate { value, interval, count: sample.len() })
}

/// The difference of two rates, from each pair's -1, 0 or 1, with Tango's score interval. It
/// excludes zero just when McNemar's test finds a difference.
pub(crate) fn rate_difference(differences: &[f64]) -> Option<Estimate> {
    let value = average(differences)?;
    let n = differences.len() as f64;
    let gained = differences.iter().filter(|&&difference| difference > 0.0).count() as f64;
    let lost = differences.iter().filter(|&&difference| difference < 0.0).count() as f64;

    let is_plausible = |delta: f64| {
        // The likeliest chance of a loss, if the rates differ by `delta`.
        let b = -gained - lost + (2.0 * n - gained + lost) * delta;
        let loss =
            ((b * b + 8.0 * n * lost * delta * (1.0 - delta)).max(0.0).sqrt() - b) / (4.0 * n);
        let variance = n * (2.0 * loss + delta * (1.0 - delta));
        (gained - lost - n * delta).powi(2) <= Z * Z * variance
    };
    let end_toward = |mut outside: f64| {
        let mut inside = value;
        for _ in 0..40 {
            let middle = inside.midpoint(outside);
            if is_plausible(middle) { inside = middle } else { outside = middle }
        }
        inside
    };
    let interval = Interval { low: end_toward(-1.0), high: end_toward(1.0) };
    Some(Estimate { value, interval: Some(interval), count: differences.len() })
}

fn average(sample: &[f64]) -> Option<f64> {
    (!sample.is_empty()).then(|| sample.iter().sum::<f64>() / sample.len() as f64)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sim::SimRng;

    #[track_caller]
    fn assert_interval(estimate: Option<Estimate>, low: f64, high: f64) {
        let interval = estimate.unwrap().interval.unwrap();
        assert!(
            (interval.low - low).abs() < 1e-3 && (interval.high - high).abs() < 1e-3,
            "{interval:?}"
        );
    }

    fn repeated(counts: &[(f64, usize)]) -> Vec<f64> {
        counts.iter().flat_map(|&(value, count)| vec![value; count]).collect()
    }

    #[test]
    fn intervals_match_worked_values() {
        assert_interval(rate(&repeated(&[(1.0, 15), (0.0, 5)])), 0.5313, 0.8881);
        // With no losses the lower end is n / (n + z²).
        assert_interval(rate(&[1.0; 20]), 0.8389, 1.0);
        // 3 ± 2.776 × √(2.5 / 5)
        assert_interval(mean(&[1.0, 2.0, 3.0, 4.0, 5.0]), 1.037, 4.963);
        assert_eq!(mean(&[7.0]).unwrap().interval, None);
        assert_eq!(mean(&[]), None);
        // With no pair that differs, the ends are ± z² / (n + z²).
        assert_interval(rate_difference(&[0.0; 20]), -0.1611, 0.1611);
    }

    #[test]
    fn a_difference_of_rates_is_claimed_just_when_mcnemar_finds_one() {
        for (gained, lost) in
            (0..=20).flat_map(|gained| (0..=20 - gained).map(move |lost| (gained, lost)))
        {
            let estimate = rate_difference(&repeated(&[
                (1.0, gained),
                (-1.0, lost),
                (0.0, 20 - gained - lost),
            ]));
            let chi_square = (gained as f64 - lost as f64).powi(2) / (gained + lost) as f64;
            assert_eq!(
                estimate.unwrap().excludes_zero(),
                chi_square > 3.841,
                "{gained} and {lost}"
            );
        }
    }

    #[test]
    fn about_one_comparison_in_twenty_of_like_with_like_claims_a_difference() {
        let mut rng = SimRng::new(1);
        let mut share_claimed = |compare: fn(&[f64]) -> Option<Estimate>, draw: fn(f64) -> f64| {
            let mut claims = 0;
            for _ in 0..2000 {
                let differences: Vec<_> =
                    (0..20).map(|_| draw(rng.random()) - draw(rng.random())).collect();
                claims += u32::from(compare(&differences).unwrap().excludes_zero());
            }
            f64::from(claims) / 2000.0
        };
        let wins = share_claimed(rate_difference, |chance| f64::from(chance < 0.7));
        // Times are skewed, as an exponential distribution is.
        let times = share_claimed(mean, |chance| -(1.0 - chance).ln());
        assert!((0.03..0.07).contains(&wins) && (0.03..0.07).contains(&times), "{wins}, {times}");
    }
}
