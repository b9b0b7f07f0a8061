//! A sweep as an SVG: curves for one key, heat maps for two.

use std::error::Error;

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    Axis,
    results::{Cell, MEASURES, Results},
};

const SIZE: (u32, u32) = (1320, 460);
const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(0, 114, 178);
/// A heat map with more cells than this along a side has no room for a number in each.
const LABELLED_CELLS: usize = 10;

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

pub(crate) fn draw(results: &Results) -> Result<String, Box<dyn Error>> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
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
        for (panel, (title, measure)) in panels.iter().zip(MEASURES) {
            let means: Vec<_> = results.cells.iter().map(|cell| cell.mean(measure)).collect();
            match results.axes {
                [across, up] => heat_map(panel, title, across, up, &means)?,
                axes => curve(panel, title, &axes[0], &means)?,
            }
        }
        page.present()?;
    }
    Ok(svg)
}

fn frame<'a, 'b, 'c>(panel: &'a Panel<'c>, title: &str) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(panel);
    builder.caption(title, (FONT, 19)).margin(14).x_label_area_size(46).y_label_area_size(58);
    builder
}

fn extent<'a>(values: impl IntoIterator<Item = &'a f32>) -> (f32, f32) {
    values
        .into_iter()
        .fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)))
}

fn curve(panel: &Panel, title: &str, axis: &Axis, means: &[Option<f32>]) -> Drawn {
    let (low, high) = extent(&axis.values);
    let margin = if high > low { (high - low) * 0.04 } else { 1.0 };
    let top = extent(means.iter().flatten()).1.max(1.0) * 1.06;
    let mut chart =
        frame(panel, title).build_cartesian_2d(low - margin..high + margin, 0.0..top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_labels(7)
        .label_style((FONT, 15))
        .x_desc(axis.label())
        .y_desc(title)
        .draw()?;
    let points = axis.values.iter().zip(means).filter_map(|(&value, &mean)| Some((value, mean?)));
    chart.draw_series(LineSeries::new(points, INK.filled().stroke_width(2)).point_size(4))?;
    Ok(())
}

fn heat_map(panel: &Panel, title: &str, across: &Axis, up: &Axis, means: &[Option<f32>]) -> Drawn {
    let (low, high) = extent(means.iter().flatten());
    let span = |axis: &Axis| -0.5..axis.values.len() as f32 - 0.5;
    let caption = format!("{title}: light {low:.1}, dark {high:.1}");
    let mut chart = frame(panel, &caption).build_cartesian_2d(span(across), span(up))?;
    let name = |axis: &Axis, place: f32| {
        let on_cell = (place - place.round()).abs() < 1e-3;
        axis.values
            .get(place.round() as usize)
            .filter(|_| on_cell)
            .map(f32::to_string)
            .unwrap_or_default()
    };
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style((FONT, 15))
        .x_labels(across.values.len().min(8))
        .y_labels(up.values.len().min(8))
        .x_label_formatter(&|&place| name(across, place))
        .y_label_formatter(&|&place| name(up, place))
        .x_desc(across.label())
        .y_desc(up.label())
        .draw()?;
    for (index, &mean) in means.iter().enumerate() {
        let Some(mean) = mean else { continue };
        let (x, y) = ((index / up.values.len()) as f32, (index % up.values.len()) as f32);
        let depth = if high > low { f64::from((mean - low) / (high - low)) } else { 0.5 };
        let tile = Rectangle::new(
            [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)],
            INK.mix(0.08 + 0.92 * depth).filled(),
        );
        chart.plotting_area().draw(&tile)?;
        if across.values.len().max(up.values.len()) <= LABELLED_CELLS {
            let style = (FONT, 15).into_font().color(if depth > 0.6 { &WHITE } else { &BLACK });
            chart.plotting_area().draw(&Text::new(
                format!("{mean:.1}"),
                (x, y),
                style.pos(Pos::new(HPos::Center, VPos::Center)),
            ))?;
        }
    }
    Ok(())
}
