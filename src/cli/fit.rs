//! `carom fit`: writes the tuning under which a throw or the ball does what is wished.

use std::{collections::BTreeMap, path::PathBuf};

use serde::Serialize;

use super::{
    Failure,
    args::TuningArgs,
    measure::{parse_distance, warn_of_range},
    output,
    overwrite::{self, NamedPath},
};
use crate::{
    Fault, Tuning,
    data::tuning::{Key, Overrides},
    lab::{self, Brief, Fit, Measure, Subject, Wish},
    storage,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How far off the throw is aimed, in metres. The ball's measures do not need it
    #[arg(long, value_name = "M", value_parser = parse_distance, allow_negative_numbers = true)]
    distance: Option<f32>,
    /// A tuning key that may move; may be repeated
    #[arg(long, required = true, value_name = "KEY", num_args = 1.., value_delimiter = ',', value_parser = parse_key)]
    vary: Vec<&'static Key>,
    /// What a measure of `carom throw` or `carom ball` should be: a value, or LOW..HIGH with either
    /// end left open; may be repeated
    #[arg(long, required = true, value_name = "MEASURE=VALUE", num_args = 1..)]
    want: Vec<Wish>,
    /// Where to write the tuning, which holds `--tuning` and `--set` too
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    tuning: TuningArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    met: bool,
    keys: BTreeMap<&'a str, f32>,
    measures: BTreeMap<&'a str, Option<f32>>,
}

fn parse_key(text: &str) -> Result<&'static Key, String> {
    if text.contains('=') {
        return Err("give the key alone; it may move over its whole range".into());
    }
    Key::named(text.trim())
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let overrides = args.tuning.overrides()?;
    let throw_wish = args.want.iter().find(|wish| wish.measure.subject() == Subject::Throw);
    if let (Some(wish), None) = (throw_wish, args.distance) {
        let message = format!(
            "`{}` is a measure of a throw, so say how far off it is aimed",
            wish.measure.name()
        );
        return Err(Fault::new("--distance", message).into());
    }
    overwrite::check(&args.tuning.inputs(), &[NamedPath::new("--out", &args.out)])?;

    let tuning = Tuning::default().with(&overrides);
    let distance = throw_wish.and(args.distance).unwrap_or_default();
    let brief = Brief { tuning, distance, keys: args.vary, wishes: args.want };
    let fit = brief.fit()?;
    let fitted = brief.tuning.clone().with(&fit.values);
    warn_of_range(&fitted, distance);

    let all: Overrides = overrides.iter().chain(fit.values.iter()).collect();
    let comments = heading(&fit, distance.min(fitted.grenade.range));
    storage::save(&args.out, format!("{comments}{all}"))?;
    if args.json {
        output::print_json(&Summary {
            met: fit.is_met(),
            keys: fit.values.iter().map(|(key, value)| (key.name.as_str(), value)).collect(),
            measures: fit
                .reached
                .iter()
                .map(|&(wish, value)| (wish.measure.name(), value))
                .collect(),
        })?;
    } else {
        output::print_line(tables(&brief, &fit))?;
        let is_of_rest =
            |wish: &Wish| matches!(wish.measure, Measure::RestDistance | Measure::RestTime);
        if brief.wishes.iter().any(is_of_rest)
            && let Some(note) = lab::throw(&fitted, distance).fuse_note(&fitted)
        {
            output::print_line(format!("\n{note}"))?;
        }
    }

    for problem in fit.problems() {
        output::print_warning(problem);
    }
    if fit.is_met() {
        return Ok(());
    }
    output::print_error(Fault::new(
        args.out.display(),
        "not every wish could be met; this holds the nearest tuning found",
    ));
    Err(Failure::ProblemsFound)
}

/// Comments that say what the file was fitted to.
fn heading(fit: &Fit, distance: f32) -> String {
    let mut text = String::new();
    for &(wish, value) in &fit.reached {
        let measure = wish.measure;
        let throw = match measure.subject() {
            Subject::Throw => format!(" in a throw of {distance} m"),
            Subject::Ball => String::new(),
        };
        let verdict = if wish.is_met_by(value) { "Met" } else { "Not met" };
        text += &format!(
            "# {verdict}: {} of {wish}{throw}; reached {}.\n",
            measure.name(),
            measure.format(value)
        );
    }
    text
}

fn tables(brief: &Brief, fit: &Fit) -> String {
    let mut keys = vec![["key", "was", "fitted"].map(String::from).to_vec()];
    let fitted = brief.tuning.clone().with(&fit.values);
    for key in &brief.keys {
        keys.push(vec![
            key.name.clone(),
            key.get(&brief.tuning).to_string(),
            key.get(&fitted).to_string(),
        ]);
    }
    let mut wishes = vec![["measure", "wanted", "reached"].map(String::from).to_vec()];
    for &(wish, value) in &fit.reached {
        let verdict = if wish.is_met_by(value) { "met" } else { "out of range" };
        wishes.push(vec![
            wish.measure.name().into(),
            wish.to_string(),
            wish.measure.format(value),
            verdict.into(),
        ]);
    }
    format!("{}\n\n{}", output::table(&keys), output::table(&wishes))
}
