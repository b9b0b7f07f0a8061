//! A sweep as CSV: `sweep.csv` has a row for each round, and `summary.csv` one for each setting.

use std::io;

use super::{Setting, measure::Measure, results::Results, run::RUN_COLUMNS, statistics::Estimate};
use crate::{round::escape_csv_formula, sim::Outcome};

fn setting_headings(results: &Results) -> Vec<String> {
    let plan = results.plan;
    let tuning = (!plan.tunings.is_empty()).then_some("tuning");
    let keys = plan.axes.iter().map(|axis| axis.key.name.as_str());
    ["level", "name"].into_iter().chain(tuning).chain(keys).map(String::from).collect()
}

fn names(results: &Results, setting: &Setting) -> Vec<String> {
    let plan = results.plan;
    let level = [plan.level_id(setting), &plan.levels[setting.level].level.name];
    level.into_iter().chain(plan.tuning_name(setting)).map(escape_csv_formula).collect()
}

fn writer<W: io::Write>(output: W) -> csv::Writer<W> {
    csv::WriterBuilder::new().has_headers(false).from_writer(output)
}

pub(crate) fn write_runs(results: &Results, output: impl io::Write) -> io::Result<()> {
    use super::measure::RoundMeasure::*;
    // The usual columns already give these.
    let is_further = |measure: &Measure| {
        !matches!(
            measure,
            Measure::Round(WinRate | WinTime | LossTime | Time | Damage | Health | Score)
        )
    };
    let further: Vec<_> = results.measures.iter().copied().filter(is_further).collect();

    let mut rows = writer(output);
    let mut headings = setting_headings(results);
    headings.extend(RUN_COLUMNS.map(String::from));
    headings.extend(further.iter().map(|measure| measure.name()));
    rows.write_record(headings)?;
    for cell in &results.cells {
        let names = names(results, &cell.setting);
        for run in &cell.runs {
            let values: Vec<_> = further
                .iter()
                .map(|measure| measure.value(run).map(|value| value.to_string()))
                .collect();
            rows.serialize((&names, &cell.setting.values, run, values))?;
        }
    }
    rows.flush()
}

pub(crate) fn write_summary(results: &Results, output: impl io::Write) -> io::Result<()> {
    let mut measures = vec![Measure::WIN_RATE];
    measures.extend(results.measures.iter().filter(|&&measure| measure != Measure::WIN_RATE));

    let mut rows = writer(output);
    let mut headings = setting_headings(results);
    headings.extend(["runs", "wins", "losses"].map(String::from));
    for measure in &measures {
        let name = measure.name();
        let stem = name.trim_end_matches("_rate").to_owned();
        headings.push(name);
        let suffixes = ["low", "high", "diff", "diff_low", "diff_high", "differs"];
        headings.extend(suffixes.map(|suffix| format!("{stem}_{suffix}")));
    }
    rows.write_record(headings)?;

    for (index, cell) in results.cells.iter().enumerate() {
        let figures = measures.iter().map(|&measure| {
            let difference = results.difference(index, measure);
            let differs = difference
                .filter(|difference| difference.interval.is_some())
                .map(Estimate::excludes_zero);
            (columns(measure.estimate(&cell.runs)), columns(difference), differs)
        });
        let counts = [cell.runs.len(), cell.count(Outcome::Won), cell.count(Outcome::Lost)];
        rows.serialize((
            names(results, &cell.setting),
            &cell.setting.values,
            counts,
            figures.collect::<Vec<_>>(),
        ))?;
    }
    rows.flush()
}

/// The value and the ends of its interval.
fn columns(estimate: Option<Estimate>) -> [Option<f32>; 3] {
    let interval = estimate.and_then(|estimate| estimate.interval);
    [
        estimate.map(|estimate| estimate.value),
        interval.map(|ends| ends.low),
        interval.map(|ends| ends.high),
    ]
    .map(|number| number.map(|number| number as f32))
}
