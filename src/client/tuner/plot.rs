//! The panel's plots, which give the value under the pointer.

use bevy::math::ops;
use bevy_egui::egui::{self, Color32};
use egui_plot::{GridInput, GridMark, HoverPosition, Line, Plot, PlotPoints};

use super::style::egui_colour;
use crate::client::ui::theme::MUTED;

/// A longer curve is thinned out, or drawing it would cost frames.
const MAX_POINTS: usize = 1000;

pub(super) struct Curve {
    pub name: &'static str,
    pub colour: Color32,
    pub points: Vec<[f32; 2]>,
}

/// `units` are those of the horizontal and the vertical axis. Later curves are drawn on top.
pub(super) fn show(ui: &mut egui::Ui, id: &str, height: f32, units: [&str; 2], curves: Vec<Curve>) {
    let [x_unit, y_unit] = units;
    let describe = |hover: &HoverPosition| {
        let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) =
            hover;
        let mut text = format!("At {:.2} {x_unit}", position.x);
        for curve in &curves {
            let value = match hover {
                HoverPosition::NearDataPoint { plot_name, .. } if *plot_name == curve.name => {
                    Some(position.y as f32)
                }
                _ => curve.value_at(position.x as f32),
            };
            if let Some(value) = value {
                text += &format!("\n{}: {value:.2} {y_unit}", curve.name);
            }
        }
        Some(text)
    };
    Plot::new(id)
        .height(height)
        .include_y(0.0)
        .include_y(1.0)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_zoom(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .sense(egui::Sense::hover())
        .grid_color(egui_colour(MUTED).gamma_multiply(0.2))
        .x_grid_spacer(|grid| marks(grid, 6.0))
        .y_grid_spacer(|grid| marks(grid, 4.0))
        .x_axis_formatter(|mark, _| format!("{} {x_unit}", mark.value as f32))
        .y_axis_formatter(|mark, _| format!("{}", mark.value as f32))
        .label_formatter(describe)
        .show(ui, |plot| {
            for curve in &curves {
                let thinned = curve.points.iter().step_by(curve.points.len() / MAX_POINTS + 1);
                let points: PlotPoints =
                    thinned.chain(curve.points.last()).map(|point| point.map(f64::from)).collect();
                plot.line(Line::new(curve.name, points).color(curve.colour).width(1.6_f32));
            }
        });
}

/// At most `count` grid lines at round values. The usual powers of ten often leave only one.
fn marks(GridInput { bounds: (low, high), .. }: GridInput, count: f64) -> Vec<GridMark> {
    let least_step = (high - low) / count;
    let power = f64::from(ops::powf(10.0, ops::log10(least_step as f32).floor()));
    let mut steps = [1.0, 2.0, 5.0, 10.0].into_iter().map(|factor| factor * power);
    let Some(step) = steps.find(|&step| step >= least_step && step > 0.0) else {
        return Vec::new();
    };
    let indices = (low / step).ceil() as i64..=(high / step).floor() as i64;
    // A mark's `step_size` only says how much room it has, and so whether it is labelled.
    indices.map(|index| GridMark { value: index as f64 * step, step_size: high - low }).collect()
}

impl Curve {
    /// Its value where it first passes `x`.
    fn value_at(&self, x: f32) -> Option<f32> {
        let pair = self.points.windows(2).find(|pair| (pair[0][0] <= x) != (pair[1][0] <= x))?;
        let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
        Some(y0 + (y1 - y0) * (x - x0) / (x1 - x0))
    }
}
