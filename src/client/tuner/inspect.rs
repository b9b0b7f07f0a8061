//! The Inspect tab: overlay switches, plots of one body, and the collision table.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Sense, pos2};

use super::{
    build_tab::Tool,
    overlays::{Overlays, layer_colour},
    plot::{self, Curve},
    style::egui_colour,
};
use crate::{
    Kind,
    client::{
        source::{self, LocalRound, RoundId, SimEventMessage, ViewState},
        ui::theme::{ACCENT, MUTED},
    },
    sim::{CollisionLayer, DT, Id, SimEvent, TICKS_PER_SECOND},
};

/// The plots keep a shot's whole flight, which the longest fuse bounds.
const SHOT_HISTORY_TICKS: usize = 60 * TICKS_PER_SECOND as usize;
/// Of anything else they keep this much.
const HISTORY_TICKS: usize = 10 * TICKS_PER_SECOND as usize;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inspector>()
        .add_systems(FixedUpdate, record_sample.after(source::tick))
        .add_systems(Update, smooth_frame_time);
}

#[derive(Resource, Default)]
pub(crate) struct Inspector {
    /// The plotted body; with none, the local player's vehicle.
    pub selected: Option<Id>,
    follow_shots: bool,
    /// One for each tick, oldest first.
    history: VecDeque<Sample>,
    /// The round and the body that the history is of.
    history_round: RoundId,
    history_body: Option<Id>,
    frame_seconds: f32,
}

struct Sample {
    /// Seconds since the body was selected.
    time: f32,
    height: f32,
    speed: f32,
}

fn smooth_frame_time(time: Res<Time<Real>>, mut inspector: ResMut<Inspector>) {
    inspector.frame_seconds = inspector.frame_seconds.lerp(time.delta_secs(), 0.05);
}

fn record_sample(
    mut events: MessageReader<SimEventMessage>,
    view: Res<ViewState>,
    mut inspector: ResMut<Inspector>,
) {
    if inspector.history_round != view.round {
        inspector.selected = None;
    }

    let seat = view.local_seat();
    let mut fired = false;
    for event in events.read() {
        fired |= matches!(**event, SimEvent::Fired { seat: firer, .. } if firer == Some(seat));
    }
    if fired && inspector.follow_shots {
        let side = view.latest.player(seat).and_then(|player| player.side);
        inspector.selected =
            view.latest.things.iter().rfind(|thing| thing.side == side).map(|shot| shot.id);
    }

    let subject = inspector.selected.or(view.latest.player(seat).map(|player| player.id));
    if inspector.history_round != view.round || inspector.history_body != subject {
        inspector.history_round = view.round;
        inspector.history_body = subject;
        inspector.history.clear();
    }
    // The plot of a despawned body stays on screen.
    if let Some(thing) = subject.and_then(|id| view.latest.thing(id)) {
        let limit =
            if matches!(thing.kind, Kind::Shot(_)) { SHOT_HISTORY_TICKS } else { HISTORY_TICKS };
        if inspector.history.len() >= limit {
            inspector.history.pop_front();
        }
        let time = inspector.history.back().map_or(0.0, |last| last.time) + DT;
        inspector.history.push_back(Sample {
            time,
            height: thing.position.y,
            speed: thing.velocity.length(),
        });
    }
}

impl Inspector {
    pub(crate) fn performance_line(&self, ui: &mut egui::Ui, round: &LocalRound, view: &ViewState) {
        let rate = 1.0 / self.frame_seconds.max(1e-4);
        let line = format!(
            "{rate:.0} frames/s  ·  tick {:.2} ms  ·  bodies {}  ·  tick no. {}",
            round.tick_ms(),
            round.bodies(),
            view.latest.now.0
        );
        ui.label(egui::RichText::new(line).color(egui_colour(MUTED)));
    }

    pub(crate) fn tab(
        &mut self,
        ui: &mut egui::Ui,
        overlays: &mut Overlays,
        tool: &mut Tool,
        view: &ViewState,
    ) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.checkbox(&mut overlays.colliders, "Colliders");
                ui.checkbox(&mut overlays.joints, "Joints and fields");
                ui.checkbox(&mut overlays.contacts, "Contacts");
                ui.checkbox(&mut overlays.velocities, "Velocities");
                ui.checkbox(&mut overlays.blasts, "Blast radii");
            });
            ui.separator();
            ui.horizontal(|ui| {
                if ui.selectable_label(*tool == Tool::Select, "Pick a body").clicked() {
                    *tool = if *tool == Tool::Select { Tool::Play } else { Tool::Select };
                }
                if ui.button("Me").clicked() {
                    self.selected = None;
                    self.follow_shots = false;
                }
                ui.checkbox(&mut self.follow_shots, "Follow my shots");
            });
            let subject = self
                .history_body
                .and_then(|id| view.latest.thing(id))
                .map_or("gone", |thing| thing.kind.name());
            ui.label(egui::RichText::new(format!("Plotting: {subject}")).color(egui_colour(MUTED)));
            self.plot(ui, |sample| sample.height, "Height of centre", "m");
            self.plot(ui, |sample| sample.speed, "Speed", "m/s");
            ui.separator();
            ui.label("What collides with what");
            collision_table(ui);
        });
    }

    fn plot(&self, ui: &mut egui::Ui, series: fn(&Sample) -> f32, name: &'static str, unit: &str) {
        ui.label(format!("{name}: {:.2} {unit}", self.history.back().map_or(0.0, series)));
        let points = self.history.iter().map(|sample| [sample.time, series(sample)]).collect();
        plot::show(
            ui,
            name,
            96.0,
            ["s", unit],
            vec![Curve { name, colour: egui_colour(ACCENT), points }],
        );
    }
}

/// A row and a column for each layer, in its overlay colour.
fn collision_table(ui: &mut egui::Ui) {
    const CELL_SIZE: f32 = 14.5;
    const NAMES_WIDTH: f32 = 104.0;
    let (area, painter) = ui.allocate_painter(
        [ui.available_width(), CELL_SIZE * (CollisionLayer::all().count() + 1) as f32].into(),
        Sense::hover(),
    );
    let font = FontId::proportional(11.0);
    let centre = |column: usize, row: usize| {
        area.rect.min
            + egui::vec2(
                NAMES_WIDTH + CELL_SIZE * (column as f32 + 0.5),
                CELL_SIZE * (row as f32 + 0.5),
            )
    };
    for (row, layer) in CollisionLayer::all().enumerate() {
        let colour = egui_colour(layer_colour(layer));
        painter.text(centre(row, 0), Align2::CENTER_CENTER, row + 1, font.clone(), colour);
        painter.text(
            pos2(area.rect.min.x, centre(0, row + 1).y),
            Align2::LEFT_CENTER,
            format!("{}  {layer}", row + 1),
            font.clone(),
            colour,
        );
        for (column, other) in CollisionLayer::all().enumerate() {
            let (radius, colour) =
                if layer.collides_with(other) { (4.0, colour) } else { (1.0, Color32::DARK_GRAY) };
            painter.circle_filled(centre(column, row + 1), radius, colour);
        }
    }
}
