//! A wish: the value, or the range, that a measure should have.

use std::{fmt, str::FromStr};

use super::Measure;
use crate::data::{reader::decimal_comma_advice, suggest::truncate};

/// A wish for one value is met within this fraction of it.
const TOLERANCE: f32 = 0.01;
/// Near zero, errors are taken relative to this instead.
const MIN_SCALE: f32 = 0.1;
const MAX_VALUE: f32 = 1e6;

/// What one measure should be: from `low` to `high`. Either may be infinite.
///
/// It parses from `apex=3`, `bounce_ratio=40%`, `rest_distance=0..6`, `rest_time=..2` or `apex>=3`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wish {
    /// The measure.
    pub measure: Measure,
    /// The least that it may be.
    pub low: f32,
    /// The most that it may be.
    pub high: f32,
}

impl Wish {
    /// A wish for one value.
    pub fn exactly(measure: Measure, value: f32) -> Self {
        Self { measure, low: value, high: value }
    }

    /// Whether `value` is in the range, or within 1% of a single value.
    pub fn is_met_by(self, value: Option<f32>) -> bool {
        let Some(value) = value else { return false };
        (self.low..=self.high).contains(&value)
            || self.is_narrow() && self.error(value).abs() <= TOLERANCE
    }

    fn is_narrow(self) -> bool {
        self.high - self.low <= 2.0 * TOLERANCE * scale(self.low).min(scale(self.high))
    }

    /// How far `value` is from what the search aims at, relative to that. It aims a little inside a
    /// range, so that to come close is to be in it.
    pub(super) fn error(self, value: f32) -> f32 {
        let margin = |end: f32| if end.is_finite() { scale(end) * TOLERANCE } else { 0.0 };
        let aim = if self.is_narrow() {
            self.low.midpoint(self.high)
        } else {
            value.max(self.low + margin(self.low)).min(self.high - margin(self.high))
        };
        (value - aim) / scale(aim)
    }
}

fn scale(value: f32) -> f32 {
    value.abs().max(MIN_SCALE)
}

impl FromStr for Wish {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = "expected MEASURE=VALUE or MEASURE=LOW..HIGH, such as rest_distance=0..6";
        let (name, rest) = text.split_at(text.find(['=', '<', '>']).ok_or(usage)?);
        let measure = Measure::named(name.trim())?;
        let (relation, value) = rest.split_at(1);
        let value = value.strip_prefix('=').unwrap_or(value).trim();
        let number = |text| parse_value(measure, text);
        let (low, high) = match (relation, value.split_once("..")) {
            ("<", _) => (f32::NEG_INFINITY, number(value)?),
            (">", _) => (number(value)?, f32::INFINITY),
            (_, None) => return Ok(Self::exactly(measure, number(value)?)),
            (_, Some(("", high))) => (f32::NEG_INFINITY, number(high)?),
            (_, Some((low, ""))) => (number(low)?, f32::INFINITY),
            (_, Some((low, high))) => (number(low)?, number(high)?),
        };
        if low > high {
            return Err(format!("the range runs backward; write {high}..{low}"));
        }
        Ok(Self { measure, low, high })
    }
}

/// A number, which may carry the measure's own unit or, for a ratio, be a percentage.
pub(crate) fn parse_value(measure: Measure, text: &str) -> Result<f32, String> {
    let text = text.trim();
    let (digits, divisor) = match text.strip_suffix('%') {
        Some(digits) if measure.unit().is_empty() => (digits, 100.0),
        Some(_) if measure == Measure::BounceHeight => {
            return Err("this is in metres; for a share of the apex, use `bounce_ratio`".into());
        }
        _ => (text.strip_suffix(measure.unit()).unwrap_or(text), 1.0),
    };
    let Ok(value) = digits.trim().parse::<f32>() else {
        return Err(
            decimal_comma_advice(digits).unwrap_or(format!("`{}` is not a number", truncate(text)))
        );
    };
    if !(-MAX_VALUE..=MAX_VALUE).contains(&value) {
        return Err(format!("{value} is not a number from -{MAX_VALUE} to {MAX_VALUE}"));
    }
    Ok(value / divisor)
}

impl fmt::Display for Wish {
    /// The wanted value alone, without the measure's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { measure, low, high } = *self;
        let value = if low == high {
            format!("{low}")
        } else if low.is_infinite() {
            format!("at most {high}")
        } else if high.is_infinite() {
            format!("at least {low}")
        } else {
            format!("{low} to {high}")
        };
        f.pad(format!("{value} {}", measure.unit()).trim_end())
    }
}
