//! The tuning keys that a sweep varies, parsed from `--vary`.

use crate::data::tuning::{Key, Overrides};

const MAX_STEPS: u32 = 1000;
const USAGE: &str = "expected KEY=FROM..TO:STEPS or KEY=A,B,C, such as world.gravity=10..40:4";

/// One key and its values.
#[derive(Clone)]
pub(crate) struct SweepAxis {
    pub key: &'static Key,
    pub values: Vec<f32>,
}

impl SweepAxis {
    /// Reads `KEY=FROM..TO:STEPS` or `KEY=A,B,C`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let (name, values) = text.split_once('=').ok_or(USAGE)?;
        let key = Key::named(name.trim())?;
        match values.split_once("..") {
            Some((from, rest)) => Self::evenly_spaced(key, from, rest),
            None => Self::listed(key, values),
        }
    }

    fn listed(key: &'static Key, list: &str) -> Result<Self, String> {
        let mut values = Vec::new();
        for text in list.trim().trim_start_matches('[').trim_end_matches([']', ',']).split(',') {
            let value = Overrides::typed_value(key, text)?;
            if values.contains(&value) {
                return Err(format!(
                    "{value} is in the list twice; commas separate values, and decimals take a point"
                ));
            }
            values.push(value);
            if values.len() > MAX_STEPS as usize {
                return Err(format!("a list has at most {MAX_STEPS} values"));
            }
        }
        Ok(Self { key, values })
    }

    fn evenly_spaced(key: &'static Key, from: &str, rest: &str) -> Result<Self, String> {
        let (to, steps) = rest.rsplit_once(':').ok_or(USAGE)?;
        let (from, to) = (Overrides::typed_value(key, from)?, Overrides::typed_value(key, to)?);
        let steps = steps.trim().parse().ok().filter(|steps| (1..=MAX_STEPS).contains(steps));
        let steps = steps.ok_or(format!("STEPS is a whole number from 1 to {MAX_STEPS}"))?;
        if (steps == 1) != (from == to) {
            return Err(
                "one step needs FROM and TO to be equal, and more steps need them to differ".into(),
            );
        }

        let value = |step: u32| {
            let fraction = f64::from(step) / f64::from((steps - 1).max(1));
            let exact = f64::from(from) + (f64::from(to) - f64::from(from)) * fraction;
            // Six significant digits, so that 0.1 to 0.9 passes through 0.3 and not 0.29999998.
            Overrides::typed_value(key, &format!("{exact:.5e}"))
        };
        Ok(Self { key, values: (0..steps).map(value).collect::<Result<_, _>>()? })
    }

    /// The key's name with its unit.
    pub(crate) fn label(&self) -> String {
        match self.key.unit {
            "" => self.key.name.clone(),
            unit => format!("{} ({unit})", self.key.name),
        }
    }
}

/// Every combination of the axes' values, with the last axis changing fastest.
pub(crate) fn grid(axes: &[SweepAxis]) -> Result<Vec<Vec<f32>>, &'static str> {
    match axes {
        [] => Ok(vec![Vec::new()]),
        [only] => Ok(only.values.iter().map(|&value| vec![value]).collect()),
        [first, second] if first.key == second.key => Err("the two keys are the same"),
        [first, second] => Ok(first
            .values
            .iter()
            .flat_map(|&a| second.values.iter().map(move |&b| vec![a, b]))
            .collect()),
        _ => Err("a sweep varies at most two keys"),
    }
}
