//! Fitting: finds the values of some tuning keys at which the measures are as wished.

use std::cell::LazyCell;

use bevy::prelude::*;

use super::{BallMeasures, Measure, Subject, TIME_LIMIT, ThrowMeasures, Wish, ball, search, throw};
use crate::{
    Fault, Tuning,
    data::tuning::{Key, Overrides},
};

/// The most keys that one fit may move.
pub const MAX_KEYS: usize = 12;

/// The search ends once no relative error is greater than this.
const GOOD_ENOUGH: f32 = 0.002;
/// It gives up after simulating this many ticks for each key. A clock would make results vary.
const TICKS_PER_KEY: usize = 60_000;
/// Starting a round takes about as long as this many ticks.
const START_COST: usize = 200;

/// What to fit.
#[derive(Debug, Clone)]
pub struct Brief {
    /// The tuning to start from.
    pub tuning: Tuning,
    /// How far off a throw is aimed.
    pub distance: f32,
    /// The keys that may move.
    pub keys: Vec<&'static Key>,
    /// What the measures should be.
    pub wishes: Vec<Wish>,
}

/// The nearest that a fit came.
#[derive(Debug, Clone)]
pub struct Fit {
    /// A value for each key of the brief.
    pub values: Overrides,
    /// Each wish, with the measure under those values.
    pub reached: Vec<(Wish, Option<f32>)>,
    /// The keys that change none of those measures, and were left alone.
    pub idle_keys: Vec<&'static Key>,
}

impl Fit {
    /// Whether every wish is met.
    pub fn is_met(&self) -> bool {
        self.reached.iter().all(|&(wish, value)| wish.is_met_by(value))
    }

    /// A sentence for each wish that is out of range, and each key that had no effect or no room.
    pub fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        let others = if self.reached.len() > 1 { " and the other wishes" } else { "" };
        for &(wish, value) in self.reached.iter().filter(|&&(wish, value)| !wish.is_met_by(value)) {
            let nearest = match value {
                Some(_) => format!("the nearest found is {}", wish.measure.format(value)),
                None => "it never happens in the nearest tuning found".into(),
            };
            let name = wish.measure.name();
            problems.push(format!(
                "{name} of {wish} is out of range with these keys{others}; {nearest}"
            ));
        }
        for (key, value) in self.values.iter() {
            if self.idle_keys.contains(&key) {
                problems.push(format!(
                    "{} changes none of these measures, and is left as it was",
                    key.name
                ));
            } else if !self.is_met() && [key.range.start(), key.range.end()].contains(&&value) {
                problems.push(format!("{} is at its limit of {value}", key.name));
            }
        }
        problems
    }
}

/// The outcome of one set of values.
#[derive(Clone)]
struct Trial {
    values: Overrides,
    reached: Vec<Option<f32>>,
    /// Relative to each wish. A measure that never happened has one too, which shows the way.
    errors: Vec<f32>,
    /// The measures that those errors are of.
    estimates: Vec<f32>,
    ticks: usize,
    is_met: bool,
}

impl Trial {
    fn cost(&self) -> f32 {
        self.errors.iter().map(|error| error * error).sum()
    }

    fn is_good_enough(&self) -> bool {
        self.is_met && self.errors.iter().all(|error| error.abs() <= GOOD_ENOUGH)
    }

    fn is_better_than(&self, other: &Self) -> bool {
        if self.is_met == other.is_met { self.cost() < other.cost() } else { self.is_met }
    }
}

impl Brief {
    /// Finds the values nearest to the wishes. The same brief always gives the same result.
    pub fn fit(&self) -> Result<Fit, Fault> {
        self.check()?;
        let start =
            self.try_values(self.keys.iter().map(|&key| (key, key.get(&self.tuning))).collect());
        // A key may matter only once another has moved, as backspin does once there is friction.
        let moved = LazyCell::new(|| {
            self.try_values(self.keys.iter().map(|&key| (key, value_at(key, 0.3))).collect())
        });
        let (keys, idle_keys): (Vec<_>, Vec<_>) = self
            .keys
            .iter()
            .partition(|key| self.has_effect(key, &start) || self.has_effect(key, &moved));

        let mut best = start.clone();
        if !keys.is_empty() && !start.is_good_enough() {
            best = self.tidy(self.search(&keys, start), &keys);
        }
        let reached = self.wishes.iter().copied().zip(best.reached).collect();
        Ok(Fit { values: best.values, reached, idle_keys })
    }

    fn check(&self) -> Result<(), Fault> {
        if self.wishes.is_empty() || !(1..=MAX_KEYS).contains(&self.keys.len()) {
            return Err(Fault::new(
                "fit",
                format!("it takes at least one wish, and 1 to {MAX_KEYS} keys"),
            ));
        }
        for (index, key) in self.keys.iter().enumerate() {
            if key.whole {
                return Err(Fault::new(
                    &key.name,
                    "a key that takes only whole numbers cannot be fitted",
                ));
            }
            if self.keys[..index].contains(key) {
                return Err(Fault::new(&key.name, "this key is given twice"));
            }
        }
        for (index, wish) in self.wishes.iter().enumerate() {
            let name = wish.measure.name();
            if !wish.error(0.0).is_finite() || wish.low > wish.high {
                return Err(Fault::new(name, "the wish is not a number or a range"));
            }
            if self.wishes[..index].iter().any(|other| other.measure == wish.measure) {
                return Err(Fault::new(
                    name,
                    format!("there are two wishes for it; for a range, write {name}=LOW..HIGH"),
                ));
            }
        }
        Ok(())
    }

    fn has_effect(&self, key: &'static Key, start: &Trial) -> bool {
        [0.3, 0.9, 0.02, 0.0].into_iter().any(|fraction| {
            let trial = self.try_with(start, key, value_at(key, fraction));
            let mut pairs = trial.estimates.iter().zip(&start.estimates);
            pairs.any(|(new, old)| (new - old).abs() > old.abs() * GOOD_ENOUGH)
        })
    }

    fn search(&self, keys: &[&'static Key], start: Trial) -> Trial {
        let fraction = |key: &&Key| {
            f32::inverse_lerp(*key.range.start(), *key.range.end(), key.get(&self.tuning))
        };
        let mut ticks_left = TICKS_PER_KEY * keys.len();
        let mut best = start;
        search::minimise(&keys.iter().map(fraction).collect::<Vec<_>>(), |point| {
            if best.is_good_enough() || ticks_left == 0 {
                return None;
            }
            let moved =
                keys.iter().zip(point).map(|(&key, &fraction)| (key, value_at(key, fraction)));
            let trial = self.try_values(best.values.iter().chain(moved).collect());
            ticks_left = ticks_left.saturating_sub(trial.ticks);
            let errors = trial.errors.clone();
            if trial.is_better_than(&best) {
                best = trial;
            }
            Some(errors)
        });
        best
    }

    /// Gives each key the plainest value that does as well: its old one, a limit, or few digits.
    fn tidy(&self, mut best: Trial, keys: &[&'static Key]) -> Trial {
        let found = best.clone();
        for &key in keys {
            let value = key.get(&self.tuning.clone().with(&best.values));
            let rounded = [1, 2, 3, 4]
                .map(|decimals| format!("{value:.decimals$e}").parse().unwrap_or(value));
            let (low, high) = (*key.range.start(), *key.range.end());
            let limit =
                [low, high].into_iter().filter(|limit| (limit - value).abs() < (high - low) * 0.02);
            for candidate in [key.get(&self.tuning)].into_iter().chain(limit).chain(rounded) {
                let trial = self.try_with(&best, key, candidate);
                let is_as_good =
                    trial.is_met >= found.is_met && trial.cost() <= found.cost() * 1.001;
                if trial.is_good_enough() || is_as_good {
                    best = trial;
                    break;
                }
            }
        }
        best
    }

    fn try_with(&self, trial: &Trial, key: &'static Key, value: f32) -> Trial {
        self.try_values(trial.values.iter().chain([(key, value)]).collect())
    }

    fn try_values(&self, values: Overrides) -> Trial {
        let tuning = self.tuning.clone().with(&values);
        let needs = |subject| self.wishes.iter().any(|wish| wish.measure.subject() == subject);
        let throw = if needs(Subject::Throw) { throw(&tuning, self.distance) } else { default() };
        let ball = if needs(Subject::Ball) { ball(&tuning) } else { default() };

        let ticks = START_COST + throw.path.len() + 2 * ball.speeds.len();
        let mut trial = Trial {
            values,
            reached: vec![],
            errors: vec![],
            estimates: vec![],
            ticks,
            is_met: true,
        };
        for wish in &self.wishes {
            let value = wish.measure.read(&throw, &ball);
            let estimate = value.unwrap_or_else(|| estimate(wish.measure, &throw, &ball));
            trial.is_met &= wish.is_met_by(value);
            trial.reached.push(value);
            trial.estimates.push(estimate);
            // A roll that is a hundred times too long must not drown out the other wishes.
            let error = ops::asinh(wish.error(estimate));
            trial.errors.push(if value.is_some() { error } else { error + error.signum() });
        }
        trial
    }
}

fn value_at(key: &Key, fraction: f32) -> f32 {
    key.range.start().lerp(*key.range.end(), fraction)
}

/// A stand-in for a measure that never happened, which is the nearer the nearer it came.
fn estimate(measure: Measure, throw: &ThrowMeasures, ball: &BallMeasures) -> f32 {
    let end = throw.path.last().copied().unwrap_or_default();
    let last_speed = ball.speeds.last().copied().unwrap_or_default();
    match measure {
        Measure::BounceHeight
        | Measure::BounceRatio
        | Measure::JumpHeight
        | Measure::JumpLength
        | Measure::JumpTime => 0.0,
        Measure::Apex => end.y,
        Measure::FirstContact => end.x,
        Measure::RestDistance => end.x - throw.first_contact.unwrap_or_default(),
        Measure::ContactTime | Measure::RestTime => TIME_LIMIT + end.length(),
        Measure::TopSpeed => last_speed,
        Measure::TimeToTopSpeed | Measure::BrakingTime => TIME_LIMIT,
        Measure::BrakingDistance => TIME_LIMIT * ball.top_speed.unwrap_or(last_speed),
    }
}
