//! The panel's plots, which give the value under the pointer.

use bevy_egui::egui::{self, Color32};
use egui_plot::{HoverPosition, Line, Plot, PlotPoints};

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
    let describe = |position: &HoverPosition| match position {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some(format!("{plot_name}\n{:.2} {y_unit} at {:.2} {x_unit}", position.y, position.x))
        }
        HoverPosition::Elsewhere { position } => {
            let values = curves.iter().filter_map(|curve| {
                Some(format!(
                    "\n{}: {:.2} {y_unit}",
                    curve.name,
                    curve.value_at(position.x as f32)?
                ))
            });
            Some(format!("At {:.2} {x_unit}{}", position.x, values.collect::<String>()))
        }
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
        .grid_color(egui_colour(MUTED).gamma_multiply(0.35))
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

impl Curve {
    /// Its value where it first passes `x`.
    fn value_at(&self, x: f32) -> Option<f32> {
        let pair = self.points.windows(2).find(|pair| (pair[0][0] <= x) != (pair[1][0] <= x))?;
        let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
        Some(y0 + (y1 - y0) * (x - x0) / (x1 - x0))
    }
}
