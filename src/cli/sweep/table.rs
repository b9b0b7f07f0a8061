//! A sweep as text: the estimates, and then each setting against the first.

use super::{
    Setting,
    measure::Measure,
    results::Results,
    statistics::{Estimate, Interval},
};
use crate::cli::output;

/// More measures than this go into a further table, so that lines stay short.
const MEASURES_PER_TABLE: usize = 4;

pub(crate) fn text(results: &Results) -> String {
    let mut parts: Vec<_> = results
        .measures
        .chunks(MEASURES_PER_TABLE)
        .map(|measures| estimates(results, measures))
        .collect();
    if results.cells_per_level() > 1 && results.plan.seeds.len() > 1 {
        parts.push(comparisons(results));
    }
    parts.join("\n\n")
}

fn setting_headings(results: &Results) -> Vec<String> {
    let plan = results.plan;
    let mut headings = vec!["level".to_owned(); plan.labels(&results.cells[0].setting).len()];
    if let Some(last) = headings.last_mut()
        && !plan.tunings.is_empty()
    {
        *last = "tuning".into();
    }
    headings.extend(plan.axes.iter().map(|axis| axis.key.name.clone()));
    headings
}

fn setting_entries(results: &Results, setting: &Setting) -> Vec<String> {
    let mut entries = results.plan.labels(setting);
    entries.extend(setting.values.iter().map(f32::to_string));
    entries
}

fn estimates(results: &Results, measures: &[Measure]) -> String {
    let mut headings = setting_headings(results);
    headings.extend(measures.iter().map(|measure| measure.title()));
    headings.push(format!("[95% interval], {}", results.plan.seed_count()));
    let mut rows = vec![headings];
    for cell in &results.cells {
        let mut row = setting_entries(results, &cell.setting);
        row.extend(measures.iter().map(|&measure| match measure.estimate(&cell.runs) {
            Some(estimate) => format_estimate(measure, estimate, ""),
            None if cell.runs.is_empty() => "failed".into(),
            None => "none".into(),
        }));
        rows.push(row);
    }
    output::table(&rows)
}

fn comparisons(results: &Results) -> String {
    let mut headings = setting_headings(results);
    let setting_columns = headings.len();
    headings.extend(["measure", "difference"].map(String::from));
    let mut rows = vec![headings];
    let mut compared = 0;
    for (index, cell) in results.cells.iter().enumerate() {
        let mut setting = Some(setting_entries(results, &cell.setting));
        for &measure in &results.measures {
            let Some(difference) = results.difference(index, measure) else { continue };
            let verdict = match difference.interval {
                None => "too few different rounds to tell",
                Some(_) if !difference.excludes_zero() => "not told apart from chance",
                Some(_) if difference.value > 0.0 => "HIGHER",
                Some(_) => "LOWER",
            };
            compared += usize::from(difference.interval.is_some());
            let mut row = setting.take().unwrap_or_else(|| vec![String::new(); setting_columns]);
            let sign = if difference.value > 0.0 { "+" } else { "" };
            row.extend([
                measure.title(),
                format_estimate(measure, difference, sign),
                verdict.into(),
            ]);
            rows.push(row);
        }
    }

    let first =
        if results.plan.levels.len() > 1 { "each level's first row" } else { "the first row" };
    let mut text = format!("Against {first}, paired by seed:\n{}", output::table(&rows));
    if compared > 1 {
        text +=
            &format!("\nThese are {compared} comparisons, and chance alone marks about 1 in 20.");
    }
    text
}

fn format_estimate(measure: Measure, estimate: Estimate, sign: &str) -> String {
    let number = |value| format_number(measure, estimate, value);
    match estimate.interval {
        Some(Interval { low, high }) => {
            format!("{sign}{} [{}, {}]", number(estimate.value), number(low), number(high))
        }
        None => format!("{sign}{} [1 round]", number(estimate.value)),
    }
}

/// One of the numbers of `estimate`, with as many decimals as its size calls for.
pub(super) fn format_number(measure: Measure, estimate: Estimate, value: f64) -> String {
    let scale = measure.display_scale();
    let widest =
        estimate.interval.map_or(estimate.value.abs(), |Interval { low, high }| high.max(-low));
    let decimals = match widest * scale {
        _ if scale > 1.0 => 0,
        ..2.0 => 2,
        ..200.0 => 1,
        _ => 0,
    };
    format!("{:.decimals$}", value * scale)
}
