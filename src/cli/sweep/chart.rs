//! A sweep as an SVG: line charts for one key, heat maps for two.

use std::error::Error;

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    SweepAxis,
    results::{Cell, MEASURES, Results},
};

const WIDTH: u32 = 1320;
const HEIGHT: u32 = 460;
const FONT: &str = "sans-serif";
const DATA_COLOR: RGBColor = RGBColor(0, 114, 178);
/// A heat map with more cells than this along a side has no room for a number in each.
const MAX_LABELLED_CELLS: usize = 10;

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type DrawResult = Result<(), Box<dyn Error>>;

pub(crate) fn draw(results: &Results) -> Result<String, Box<dyn Error>> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT)).into_drawing_area();
        page.fill(&WHITE)?;
        // The backend escapes markup, but XML has no way to write most control characters.
        let name: String = results
            .level
            .name
            .chars()
            .filter(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'))
            .take(100)
            .collect();

        let seeds = results.cells.first().map_or(0, Cell::seeds);
        let panels = page
            .titled(&format!("{name}: {seeds} seeds for each tuning"), (FONT, 24))?
            .split_evenly((1, 3));
        for (panel, measure) in panels.iter().zip(MEASURES) {
            let means: Vec<_> = results.cells.iter().map(|cell| cell.mean(measure.value)).collect();
            match results.axes {
                [x_axis, y_axis] => heat_map(panel, measure.title, x_axis, y_axis, &means)?,
                axes => line_chart(panel, measure.title, &axes[0], &means)?,
            }
        }
        page.present()?;
    }
    Ok(svg)
}

fn chart_builder<'a, 'b, 'c>(
    panel: &'a Panel<'c>,
    title: &str,
) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(panel);
    builder.caption(title, (FONT, 19)).margin(14).x_label_area_size(46).y_label_area_size(58);
    builder
}

fn min_max<'a>(values: impl IntoIterator<Item = &'a f32>) -> (f32, f32) {
    values
        .into_iter()
        .fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)))
}

fn line_chart(panel: &Panel, title: &str, axis: &SweepAxis, means: &[Option<f32>]) -> DrawResult {
    let (low, high) = min_max(&axis.values);
    let margin = if high > low { (high - low) * 0.04 } else { 1.0 };
    let top = min_max(means.iter().flatten()).1.max(1.0) * 1.06;
    let mut chart =
        chart_builder(panel, title).build_cartesian_2d(low - margin..high + margin, 0.0..top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_labels(7)
        .label_style((FONT, 15))
        .x_desc(axis.label())
        .y_desc(title)
        .draw()?;

    let points = axis.values.iter().zip(means).filter_map(|(&value, &mean)| Some((value, mean?)));
    chart
        .draw_series(LineSeries::new(points, DATA_COLOR.filled().stroke_width(2)).point_size(4))?;
    Ok(())
}

/// The value of the heat map's cell at `position`. A tick between two cells has no label.
fn tick_label(axis: &SweepAxis, position: f32) -> String {
    let is_on_cell = (position - position.round()).abs() < 1e-3;
    match axis.values.get(position.round() as usize) {
        Some(value) if is_on_cell => value.to_string(),
        _ => String::new(),
    }
}

fn heat_map(
    panel: &Panel,
    title: &str,
    x_axis: &SweepAxis,
    y_axis: &SweepAxis,
    means: &[Option<f32>],
) -> DrawResult {
    let (low, high) = min_max(means.iter().flatten());
    let span = |axis: &SweepAxis| -0.5..axis.values.len() as f32 - 0.5;
    let caption = format!("{title}: light {low:.1}, dark {high:.1}");
    let mut chart =
        chart_builder(panel, &caption).build_cartesian_2d(span(x_axis), span(y_axis))?;

    chart
        .configure_mesh()
        .disable_mesh()
        .label_style((FONT, 15))
        .x_labels(x_axis.values.len().min(8))
        .y_labels(y_axis.values.len().min(8))
        .x_label_formatter(&|&position| tick_label(x_axis, position))
        .y_label_formatter(&|&position| tick_label(y_axis, position))
        .x_desc(x_axis.label())
        .y_desc(y_axis.label())
        .draw()?;

    for (index, &mean) in means.iter().enumerate() {
        let Some(mean) = mean else { continue };
        let (x, y) = ((index / y_axis.values.len()) as f32, (index % y_axis.values.len()) as f32);
        let darkness = if high > low { f64::from((mean - low) / (high - low)) } else { 0.5 };
        let tile = Rectangle::new(
            [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)],
            DATA_COLOR.mix(0.08 + 0.92 * darkness).filled(),
        );
        chart.plotting_area().draw(&tile)?;
        if x_axis.values.len().max(y_axis.values.len()) <= MAX_LABELLED_CELLS {
            let style = (FONT, 15).into_font().color(if darkness > 0.6 { &WHITE } else { &BLACK });
            chart.plotting_area().draw(&Text::new(
                format!("{mean:.1}"),
                (x, y),
                style.pos(Pos::new(HPos::Center, VPos::Center)),
            ))?;
        }
    }
    Ok(())
}
