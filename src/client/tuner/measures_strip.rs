//! The strip under the level: the measures of a throw or of the ball, their plot, and the controls
//! of the aim pin and the camera.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText};

use super::{
    measuring::{LevelFloor, Measurements, RealThrow},
    plot::{self, Curve},
    style::egui_colour,
};
use crate::{
    client::{
        bindings::{Action, Bindings, ControlScheme},
        camera::Orbit,
        input::AimPin,
        source::ViewState,
        ui::theme::{ACCENT, MUTED},
        view::palette::{GOLD, TEXT},
    },
    lab::{BallMeasures, DISTANCE_RANGE, Measure, Subject},
    sim::DT,
};

pub(super) const HEIGHT: f32 = 206.0;
/// A smaller change than this, relative to the value, is not marked.
const MIN_CHANGE: f32 = 0.005;
/// In a narrower space the plot is left out.
const MIN_PLOT_WIDTH: f32 = 120.0;

pub(super) struct Strip<'a> {
    pub subject: Subject,
    pub view: &'a ViewState,
    pub measurements: &'a mut Measurements,
    pub pin: &'a mut AimPin,
    pub orbit: &'a mut Orbit,
    pub bindings: &'a Bindings,
    pub scheme: ControlScheme,
}

impl Strip<'_> {
    pub(super) fn show(mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            if self.subject == Subject::Throw {
                self.pin_controls(ui);
            }
            if self.view.mode.editable {
                self.camera_controls(ui);
            }
        });
        ui.horizontal_top(|ui| {
            self.table(ui);
            if ui.available_width() > MIN_PLOT_WIDTH {
                ui.vertical(|ui| self.plot(ui));
            }
        });
    }

    fn key(&self, action: Action) -> String {
        self.bindings.label(action, self.scheme)
    }

    fn pin_controls(&mut self, ui: &mut egui::Ui) {
        let label = format!("Pin aim ({})", self.key(Action::PinAim));
        ui.checkbox(&mut self.pin.is_locked, label).on_hover_text(
            "Unpinned, the aim still waits at your last throw while the pointer is on a panel",
        );
        let range = *DISTANCE_RANGE.start()..=self.view.tuning.grenade.range;
        let slider = egui::Slider::new(&mut self.measurements.distance, range)
            .clamping(egui::SliderClamping::Edits)
            .fixed_decimals(1)
            .suffix(" m");
        let has_moved = ui.add(slider).on_hover_text("How far off the throw is aimed").changed();
        let throws = ui.button("Throw").clicked();
        if (has_moved || throws)
            && let Some(tank) = self.view.local_player()
        {
            let offset = self.pin.point.map_or(Vec3::X, |point| point - tank.position);
            self.pin.point = Some(
                tank.foot() + offset.with_y(0.0).normalize_or(Vec3::X) * self.measurements.distance,
            );
            self.pin.is_locked |= has_moved;
            self.pin.wants_throw |= throws;
        }
        if self.view.mode.editable {
            ui.checkbox(&mut self.measurements.repeats, "Repeat")
                .on_hover_text("Throws again whenever you change the grenade or the world");
            ui.separator();
        }
    }

    fn camera_controls(&mut self, ui: &mut egui::Ui) {
        if ui.selectable_label(!self.orbit.is_active(), "Usual view").clicked() {
            self.orbit.reset();
        }
        let label = format!("Side ({})", self.key(Action::SideView));
        if ui.selectable_label(self.orbit.is_side_view(), label).clicked() {
            self.orbit.show_side(self.view, self.pin.point);
        }
        let keys = [Action::LookLeft, Action::LookRight]
            .map(|action| self.bindings.label(action, ControlScheme::Keys))
            .join(" ");
        for (text, help, turn, zoom) in [
            ("⟲", format!("Orbit: {keys}, or drag with the middle button"), -0.3, 0.0),
            ("⟳", format!("Orbit: {keys}, or drag with the middle button"), 0.3, 0.0),
            ("+", "Zoom: the wheel".into(), 0.0, 2.0),
            ("−", "Zoom: the wheel".into(), 0.0, -2.0),
        ] {
            let is_offered = self.subject == Subject::Throw || self.orbit.is_active();
            if ui.add_enabled(is_offered, egui::Button::new(text)).on_hover_text(help).clicked() {
                self.orbit.input.turn.x += turn;
                self.orbit.input.zoom += zoom;
            }
        }
    }

    fn table(&self, ui: &mut egui::Ui) {
        let Measurements { now, before, last_throw, previous_throw, .. } = &*self.measurements;
        let is_throw = self.subject == Subject::Throw;
        let grid = egui::Grid::new(("measures", is_throw))
            .min_row_height(15.0)
            .min_col_width(64.0)
            .spacing([8.0, 2.0]);
        grid.show(ui, |ui| {
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
            let floor_help =
                "On a bare level floor, whatever the fuse, as the command line measures it";
            let throw_help = "Your own grenade here, whatever it met, until it went off. Raise grenade.fuse to see it rest";
            let distance = |floor: &Option<LevelFloor>| match floor {
                Some(floor) if is_throw => format!("\nat {:.1} m", floor.distance),
                _ => "\n".into(),
            };
            ui.label("");
            ui.colored_label(egui_colour(ACCENT), format!("Level floor{}", distance(now)))
                .on_hover_text(floor_help);
            ui.colored_label(egui_colour(MUTED), format!("Before{}", distance(before)))
                .on_hover_text("The same, before your last change");
            if is_throw {
                ui.colored_label(egui_colour(GOLD), "Your last\nthrow").on_hover_text(throw_help);
                ui.colored_label(egui_colour(MUTED), "Previous\nthrow").on_hover_text(throw_help);
            }
            ui.end_row();

            for measure in Measure::all_of(self.subject) {
                ui.label(measure.name()).on_hover_text(measure.help());
                let on_floor =
                    |floor: &Option<LevelFloor>| Reading::on_floor(floor.as_ref(), measure);
                show_pair(ui, measure, [now, before].map(on_floor));
                if is_throw {
                    let thrown =
                        |throw: &Option<RealThrow>| Reading::of_throw(throw.as_ref(), measure);
                    show_pair(ui, measure, [last_throw, previous_throw].map(thrown));
                }
                ui.end_row();
            }
        });
    }

    fn plot(&self, ui: &mut egui::Ui) {
        let Measurements { now, before, last_throw, .. } = &*self.measurements;
        let path = |points: &[Vec2]| points.iter().map(Vec2::to_array).collect();
        let mut curves = Vec::new();
        for (name, colour, floor) in [("Before", MUTED, before), ("Level floor", ACCENT, now)] {
            let Some(floor) = floor else { continue };
            let points = match self.subject {
                Subject::Throw => path(&floor.throw.path),
                Subject::Ball => (0..)
                    .zip(&floor.ball.speeds)
                    .map(|(tick, &speed)| [tick as f32 * DT, speed])
                    .collect(),
            };
            curves.push(Curve { name, colour: egui_colour(colour), points });
        }
        let (title, units) = match self.subject {
            Subject::Throw => {
                if let Some(throw) = last_throw {
                    let points = path(&throw.meter.measures.path);
                    curves.push(Curve {
                        name: "Your last throw",
                        colour: egui_colour(GOLD),
                        points,
                    });
                }
                ("Height (m) along the throw", ["m", "m"])
            }
            Subject::Ball => ("Speed (m/s) under full steering, then the brake", ["s", "m/s"]),
        };
        ui.label(RichText::new(title).size(11.0).color(egui_colour(MUTED)));
        plot::show(ui, title, ui.available_height(), units, curves);
    }
}

/// One entry of the table.
#[derive(Clone, Copy)]
enum Reading {
    Value(f32),
    /// A word in place of one.
    Missing(&'static str),
}

impl Reading {
    fn on_floor(floor: Option<&LevelFloor>, measure: Measure) -> Self {
        match floor {
            Some(floor) if floor.subject == measure.subject() => {
                floor.read(measure).map_or(Self::Missing("never"), Self::Value)
            }
            _ => Self::Missing(""),
        }
    }

    fn of_throw(throw: Option<&RealThrow>, measure: Measure) -> Self {
        let Some(throw) = throw else { return Self::Missing("") };
        let is_of_bounce = matches!(measure, Measure::BounceHeight | Measure::BounceRatio);
        let missing = if is_of_bounce && throw.meter.has_hit_side {
            "hit a side"
        } else if throw.meter.measures.rest_time.is_some() {
            "never"
        } else if throw.is_gone {
            "went off"
        } else {
            "…"
        };
        measure
            .read(&throw.meter.measures, &BallMeasures::default())
            .map_or(Self::Missing(missing), Self::Value)
    }

    fn text(self, measure: Measure) -> String {
        match self {
            Self::Value(value) => measure.format(Some(value)),
            Self::Missing(word) => word.into(),
        }
    }
}

/// A reading with an arrow for how it has changed, and the earlier one.
fn show_pair(ui: &mut egui::Ui, measure: Measure, [new, old]: [Reading; 2]) {
    let arrow = match (new, old) {
        (Reading::Value(new), Reading::Value(old))
            if (new - old).abs() > old.abs().max(1.0) * MIN_CHANGE =>
        {
            if new > old {
                " ↑"
            } else {
                " ↓"
            }
        }
        _ => "",
    };
    let colour = if matches!(new, Reading::Value(_)) { TEXT } else { MUTED };
    ui.colored_label(egui_colour(colour), new.text(measure) + arrow);
    ui.colored_label(egui_colour(MUTED), old.text(measure));
}
