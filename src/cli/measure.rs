//! `carom throw` and `carom ball`: the measures of a tuning, taken in a real round.

use serde::Serialize;

use super::{Failure, args::TuningArgs, output};
use crate::{
    Tuning,
    data::reader::decimal_comma_advice,
    lab::{self, BallMeasures, DISTANCE_RANGE, Measure, Subject, ThrowMeasures},
};

#[derive(clap::Args)]
pub(crate) struct ThrowArgs {
    /// How far off the throw is aimed, in metres
    #[arg(long, value_name = "M", value_parser = parse_distance, allow_negative_numbers = true)]
    distance: f32,
    #[command(flatten)]
    common: Args,
}

#[derive(clap::Args)]
#[group(id = "measure")]
pub(crate) struct Args {
    #[command(flatten)]
    tuning: TuningArgs,
    /// Print the measures as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn throw(ThrowArgs { distance, common }: ThrowArgs) -> Result<(), Failure> {
    let tuning = Tuning::default().with(&common.tuning.overrides()?);
    warn_of_range(&tuning, distance);
    let throw = lab::throw(&tuning, distance);
    print(Subject::Throw, &throw, common.json, |measure| {
        measure.read(&throw, &BallMeasures::default())
    })?;
    if !common.json
        && let Some(note) = throw.fuse_note(&tuning)
    {
        output::print_line(format!("\n{note}"))?;
    }
    Ok(())
}

pub(crate) fn ball(args: Args) -> Result<(), Failure> {
    let ball = lab::ball(&Tuning::default().with(&args.tuning.overrides()?));
    print(Subject::Ball, &ball, args.json, |measure| measure.read(&ThrowMeasures::default(), &ball))
}

fn print(
    subject: Subject,
    measures: &impl Serialize,
    json: bool,
    read: impl Fn(Measure) -> Option<f32>,
) -> Result<(), Failure> {
    if json {
        return Ok(output::print_json(measures)?);
    }
    let row = |measure: Measure| {
        vec![measure.name().into(), measure.format(read(measure)), measure.help().into()]
    };
    Ok(output::print_line(output::table(&Measure::all_of(subject).map(row).collect::<Vec<_>>()))?)
}

pub(super) fn warn_of_range(tuning: &Tuning, distance: f32) {
    let range = tuning.grenade.range;
    if distance > range {
        output::print_warning(format!(
            "--distance {distance} is beyond grenade.range, so the throw goes {range} m"
        ));
    }
}

pub(super) fn parse_distance(text: &str) -> Result<f32, String> {
    let distance = text.trim().parse().ok().filter(|distance| DISTANCE_RANGE.contains(distance));
    distance.ok_or_else(|| {
        let (low, high) = DISTANCE_RANGE.into_inner();
        decimal_comma_advice(text)
            .unwrap_or(format!("expected a number of metres, from {low} to {high}"))
    })
}
