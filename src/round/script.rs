//! A script: timed commands for seat one, read from TOML.

use std::{ops::RangeInclusive, path::Path, sync::Arc};

use crate::{
    data::{
        Source,
        level::read_format,
        reader::{self, Table, Value},
    },
    fault::Fault,
    sim::{Buttons, Command, Ticks, seconds},
};

const TIME_RANGE: RangeInclusive<f32> = 0.0..=86_400.0;
const AIM_RANGE: RangeInclusive<f32> = -200_000.0..=200_000.0;

/// Commands with the times at which they begin. Each holds until the next.
///
/// ```
/// use carom::prelude::*;
///
/// let script = Script::from_toml("step = [{ at = 0.5, primary = true }, { at = 0.6 }]")?;
/// let mut round = Setup::find("sandbox")?.start();
/// round.run_script(&script, 3.0);
/// assert_eq!(round.tally().grenades, 1);
/// # Ok::<(), Fault>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Script(Arc<[Step]>);

#[derive(Debug, Clone, Copy, PartialEq)]
struct Step {
    at: Ticks,
    command: Command,
}

impl Script {
    /// Reads a script file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Fault> {
        Self::parse(&Source::read(path.as_ref())?)
    }

    /// Reads a script that is already in memory.
    pub fn from_toml(text: &str) -> Result<Self, Fault> {
        Self::parse(&Source::new("script", text))
    }

    pub(crate) fn parse(source: &Source) -> Result<Self, Fault> {
        reader::read(source, |file| {
            if let Some(mode) = file.get("mode") {
                return Err(mode.fault("this is a level, not a script"));
            }
            file.allow_only(&["format", "step"])?.optional("format", read_format)?;
            let mut steps: Vec<Step> = Vec::new();
            for table in file.tables("step")? {
                let step = read_step(table)?;
                if let Some(last) = steps.last()
                    && step.at <= last.at
                {
                    return Err(table.required("at")?.fault(format!(
                        "a step must come at least a tick (1/120 s) after the one before it, which is at {:.3} s; \
                         `at` counts from the start of the round",
                        last.at.as_seconds()
                    )));
                }
                steps.push(step);
            }
            if steps.is_empty() {
                return Err(Fault::new(&source.name, "a script needs at least one `[[step]]`"));
            }
            Ok(Self(steps.into()))
        })
    }

    /// Whether `source` is meant as a script, and not as a level or a tuning.
    pub(crate) fn is_script(source: &Source) -> Result<bool, Fault> {
        reader::read(source, |file| Ok(file.get("step").is_some() && file.get("mode").is_none()))
    }

    pub(crate) fn step_count(&self) -> usize {
        self.0.len()
    }

    /// The command for the tick that follows `now`. Before the first step it is idle.
    pub fn command(&self, now: Ticks) -> Command {
        let begun = self.0.partition_point(|step| step.at <= now);
        self.0[..begun].last().map_or(Command::default(), |step| step.command)
    }
}

fn read_step(table: Table) -> Result<Step, Fault> {
    table.allow_only(&["at", "steer", "aim", "primary", "secondary", "follow"])?;
    let at = seconds(table.required("at")?.number(TIME_RANGE)?);
    let button = |key| Ok(table.optional(key, Value::flag)?.unwrap_or(false));
    let mut command = Command::default().pressing(Buttons {
        primary: button("primary")?,
        secondary: button("secondary")?,
        follow: button("follow")?,
    });
    if let Some(steer) = table.get("steer") {
        if steer.list().is_ok_and(|numbers| numbers.len() == 3) {
            return Err(steer.fault("expected two numbers, X and Z, with no height"));
        }
        command = command.steering(steer.vec2(-1.0..=1.0)?);
    }
    if let Some(aim) = table.get("aim") {
        command = command.aiming(aim.vec3(AIM_RANGE)?);
    }
    Ok(Step { at, command })
}
