//! A sweep as an SVG, with a panel for each measure: intervals side by side when no key is varied,
//! curves with error bars for one key, and heat maps for two.

use std::{error::Error, ops::Range};

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    axis::SweepAxis,
    measure::Measure,
    plan::printable,
    results::{Cell, Results},
    statistics::{Estimate, Interval},
    table::format_number,
};

const PANEL_WIDTH: u32 = 440;
const PANEL_HEIGHT: u32 = 400;
const TITLE_HEIGHT: u32 = 44;
const MAX_COLUMNS: usize = 4;
/// The height of one setting, where they are listed.
const ROW_HEIGHT: u32 = 22;
const FONT: &str = "sans-serif";
/// Colours that stay apart for the colour-blind, after Okabe and Ito.
const COLORS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(60, 60, 60),
];
/// A heat map with more cells than this along a side has no room for numbers in each.
const MAX_LABELLED_CELLS: usize = 6;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type DrawResult = Result<(), Box<dyn Error>>;

/// What one panel shows.
struct Panel<'a> {
    results: &'a Results<'a>,
    measure: Measure,
    /// The cells of one level and one tuning make a series.
    series: &'a [&'a [Cell]],
}

pub(crate) fn draw(results: &Results) -> Result<String, Box<dyn Error>> {
    let plan = results.plan;
    let same_series = |a: &Cell, b: &Cell| {
        a.setting.level == b.setting.level && a.setting.tuning == b.setting.tuning
    };
    let series: Vec<_> = results.cells.chunk_by(same_series).collect();
    let (series_per_panel, panel_height) = match plan.axes.len() {
        0 => (series.len(), 130 + ROW_HEIGHT * series.len() as u32),
        1 => (COLORS.len(), PANEL_HEIGHT),
        _ => (1, PANEL_HEIGHT),
    };
    let mut panels = Vec::new();
    for series in series.chunks(series_per_panel) {
        panels.extend(results.measures.iter().map(|&measure| Panel { results, measure, series }));
    }
    let columns = results.measures.len().clamp(1, MAX_COLUMNS);
    let rows = panels.len().div_ceil(columns).max(1);

    let mut svg = String::new();
    {
        let size = (PANEL_WIDTH * columns.max(2) as u32, TITLE_HEIGHT + panel_height * rows as u32);
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let name = match &plan.levels[..] {
            [only] => printable(&only.level.name),
            levels => format!("{} levels", levels.len()),
        };
        let title = format!("{name}: {} for each setting, with 95% intervals", plan.seed_count());
        let areas = page.titled(&title, (FONT, 24))?.split_evenly((rows, columns));
        for (area, panel) in areas.iter().zip(&panels) {
            match &plan.axes[..] {
                [] => panel.list(area)?,
                [axis] => panel.curves(area, axis)?,
                [x_axis, y_axis, ..] => panel.heat_map(area, x_axis, y_axis)?,
            }
        }
        page.present()?;
    }
    Ok(svg)
}

fn chart_builder<'a, 'b, 'c>(
    area: &'a Area<'c>,
    title: &str,
) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(area);
    builder.caption(title, (FONT, 19)).margin(14).x_label_area_size(46).y_label_area_size(58);
    builder
}

fn min_max(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    values
        .into_iter()
        .fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

/// The label of the whole number at `position`. A tick between two has none.
fn tick_label(position: f32, label: impl Fn(usize) -> Option<String>) -> String {
    let is_whole = (position - position.round()).abs() < 1e-3 && position > -0.5;
    if is_whole { label(position.round() as usize).unwrap_or_default() } else { String::new() }
}

impl Panel<'_> {
    fn label(&self, series: &[Cell]) -> String {
        self.results.plan.labels(&series[0].setting).join(", ")
    }

    /// The lower end, the value and the upper end, as they are shown.
    fn bar(&self, cell: &Cell) -> Option<[f32; 3]> {
        let Estimate { value, interval, .. } = self.measure.estimate(&cell.runs)?;
        let Interval { low, high } = interval.unwrap_or(Interval { low: value, high: value });
        Some([low, value, high].map(|number| (number * self.measure.display_scale()) as f32))
    }

    fn value_range(&self) -> Range<f32> {
        let mut most: f32 = 1.0;
        for &measure in
            self.results.measures.iter().filter(|&&other| other.shares_scale(self.measure))
        {
            let panel = Self { measure, ..*self };
            let cells = self.series.iter().copied().flatten();
            most = cells.filter_map(|cell| panel.bar(cell)).flatten().fold(most, f32::max);
        }
        0.0..most * 1.06
    }

    /// Its measure, and what its points do not show.
    fn title(&self) -> String {
        let cells = self.series.iter().copied().flatten();
        let estimates: Vec<_> =
            cells.filter_map(|cell| self.measure.estimate(&cell.runs)).collect();
        let note = if estimates.is_empty() {
            ": no such round"
        } else if estimates.iter().any(|estimate| estimate.interval.is_none()) {
            "; a bare value is 1 round"
        } else {
            ""
        };
        self.measure.title() + note
    }

    fn list(&self, area: &Area) -> DrawResult {
        let title = self.title();
        // A long path is told from the others by its end.
        let shortened =
            |label: String| label.chars().skip(label.chars().count().saturating_sub(28)).collect();
        let labels: Vec<String> =
            self.series.iter().rev().map(|series| shortened(self.label(series))).collect();
        let widest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        let mut chart = chart_builder(area, &title)
            .y_label_area_size(14 + 7 * widest as u32)
            .build_cartesian_2d(self.value_range(), -0.5..labels.len() as f32 - 0.5)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .disable_y_mesh()
            .x_labels(5)
            .y_labels(labels.len() + 1)
            .y_label_formatter(&|&position| {
                tick_label(position, |index| labels.get(index).cloned())
            })
            .label_style((FONT, 15))
            .draw()?;

        for (row, series) in self.series.iter().rev().enumerate() {
            let Some([low, value, high]) = self.bar(&series[0]) else { continue };
            let style = COLORS[series[0].setting.tuning % COLORS.len()].filled();
            chart
                .draw_series([ErrorBar::new_horizontal(row as f32, low, value, high, style, 8)])?;
        }
        Ok(())
    }

    fn curves(&self, area: &Area, axis: &SweepAxis) -> DrawResult {
        let title = self.title();
        let (least, most) = min_max(axis.values.iter().copied());
        let margin = if most > least { (most - least) * 0.05 } else { 1.0 };
        let mut chart = chart_builder(area, &title)
            .build_cartesian_2d(least - margin..most + margin, self.value_range())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_labels(7)
            .label_style((FONT, 15))
            .x_desc(axis.label())
            .draw()?;

        for (index, (series, color)) in self.series.iter().zip(COLORS).enumerate() {
            // Bars of different series stand a little apart, so that none hides another.
            let shift = (index as f32 - (self.series.len() - 1) as f32 / 2.0) * margin * 0.25;
            let mut bars: Vec<_> = series
                .iter()
                .filter_map(|cell| Some((cell.setting.values[0] + shift, self.bar(cell)?)))
                .collect();
            bars.sort_by(|(a, _), (b, _)| a.total_cmp(b));
            chart.draw_series(bars.iter().map(|&(x, [low, value, high])| {
                ErrorBar::new_vertical(x, low, value, high, color.filled(), 8)
            }))?;
            let line = LineSeries::new(
                bars.iter().map(|&(x, [_, value, _])| (x, value)),
                color.stroke_width(2),
            );
            chart.draw_series(line)?.label(self.label(series)).legend(move |(x, y)| {
                PathElement::new([(x, y), (x + 16, y)], color.stroke_width(3))
            });
        }
        let is_first_panel = self.measure == self.results.measures[0];
        if is_first_panel && !self.label(self.series[0]).is_empty() {
            chart
                .configure_series_labels()
                .position(SeriesLabelPosition::LowerLeft)
                .label_font((FONT, 14))
                .background_style(WHITE.mix(0.8))
                .draw()?;
        }
        Ok(())
    }

    fn heat_map(&self, area: &Area, x_axis: &SweepAxis, y_axis: &SweepAxis) -> DrawResult {
        let cells = self.series[0];
        let bars: Vec<_> = cells.iter().map(|cell| self.bar(cell)).collect();
        // The colours span the intervals, so that differences within the noise look slight.
        let (least, most) = min_max(bars.iter().flatten().flatten().copied());
        let has_room = x_axis.values.len().max(y_axis.values.len()) <= MAX_LABELLED_CELLS;
        let mut caption = format!("{} {}", self.label(cells), self.title());
        if !has_room && least <= most {
            let (_, widest) = min_max(
                bars.iter().flatten().map(|&[low, value, high]| (value - low).max(high - value)),
            );
            caption += &format!(": light {least:.1}, dark {most:.1}, each within ±{widest:.1}");
        }

        let span = |axis: &SweepAxis| -0.5..axis.values.len() as f32 - 0.5;
        let value_label = |axis: &SweepAxis, position| {
            tick_label(position, |index| axis.values.get(index).map(f32::to_string))
        };
        let mut chart =
            chart_builder(area, caption.trim()).build_cartesian_2d(span(x_axis), span(y_axis))?;
        chart
            .configure_mesh()
            .disable_mesh()
            .label_style((FONT, 15))
            .x_labels(x_axis.values.len().min(8) + 1)
            .y_labels(y_axis.values.len().min(8) + 1)
            .x_label_formatter(&|&position| value_label(x_axis, position))
            .y_label_formatter(&|&position| value_label(y_axis, position))
            .x_desc(x_axis.label())
            .y_desc(y_axis.label())
            .draw()?;

        for (index, (cell, bar)) in cells.iter().zip(bars).enumerate() {
            let Some([_, value, _]) = bar else { continue };
            let (x, y) =
                ((index / y_axis.values.len()) as f32, (index % y_axis.values.len()) as f32);
            let darkness =
                if most > least { f64::from((value - least) / (most - least)) } else { 0.0 };
            let fill = COLORS[0].mix(0.08 + 0.92 * darkness).filled();
            chart
                .plotting_area()
                .draw(&Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], fill))?;

            let Some(estimate) = self.measure.estimate(&cell.runs).filter(|_| has_room) else {
                continue;
            };
            let number = |value| format_number(self.measure, estimate, value);
            let ends = estimate
                .interval
                .map(|Interval { low, high }| format!("{}–{}", number(low), number(high)));
            let text = |text, offset, size| {
                let style =
                    (FONT, size).into_font().color(if darkness > 0.6 { &WHITE } else { &BLACK });
                Text::new(text, (0, offset), style.pos(Pos::new(HPos::Center, VPos::Center)))
            };
            let numbers = EmptyElement::at((x, y))
                + text(number(estimate.value), -7, 16)
                + text(ends.unwrap_or_default(), 9, 12);
            chart.plotting_area().draw(&numbers)?;
        }
        Ok(())
    }
}
