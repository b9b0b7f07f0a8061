//! The tuning keys that a sweep varies, parsed from `--vary`.

use crate::data::tuning::{Key, Overrides};

const MAX_STEPS: u32 = 1000;

/// One key and its values.
#[derive(Clone)]
pub(crate) struct SweepAxis {
    pub key: &'static Key,
    pub values: Vec<f32>,
}

impl SweepAxis {
    /// Reads `KEY=FROM..TO:STEPS`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let parts = || {
            let (name, rest) = text.split_once('=')?;
            let (range, steps) = rest.rsplit_once(':')?;
            Some((name, range.split_once("..")?, steps))
        };
        let (name, (from, to), steps) =
            parts().ok_or("expected KEY=FROM..TO:STEPS, such as world.gravity=10..40:4")?;
        let key = Key::named(name.trim())?;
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
        [only] => Ok(only.values.iter().map(|&value| vec![value]).collect()),
        [first, second] if first.key == second.key => Err("the two keys are the same"),
        [first, second] => Ok(first
            .values
            .iter()
            .flat_map(|&a| second.values.iter().map(move |&b| vec![a, b]))
            .collect()),
        _ => Err("a sweep varies one key or two"),
    }
}
