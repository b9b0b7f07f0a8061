//! The tab that measures: overlay switches, plots of one body, and the collision table.

use crate::client::{
    source,
    source::{LocalRound, RoundId, SimEventMessage},
};
use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Sense, Stroke, pos2};

use super::{
    build::Tool,
    overlays::{Overlays, layer_colour},
    style::colour,
};
use crate::{
    client::{
        source::ViewState,
        ui::theme::{ACCENT, MUTED},
    },
    sim::{CollisionLayer, Id, SimEvent, TICKS_PER_SECOND},
};

/// The plots show the last four seconds.
const HISTORY: usize = 4 * TICKS_PER_SECOND as usize;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inspector>()
        .add_systems(FixedUpdate, sample.after(source::tick))
        .add_systems(Update, |time: Res<Time<Real>>, mut inspector: ResMut<Inspector>| {
            inspector.frame_seconds = inspector.frame_seconds.lerp(time.delta_secs(), 0.05);
        });
}

#[derive(Resource, Default)]
pub(crate) struct Inspector {
    /// The plotted body; with none, the local player's vehicle.
    pub selected: Option<Id>,
    follow_shots: bool,
    /// Height and speed after each tick.
    history: VecDeque<[f32; 2]>,
    /// The round and the body that the history is of.
    recorded: (RoundId, Option<Id>),
    frame_seconds: f32,
}

fn sample(
    mut events: MessageReader<SimEventMessage>,
    view: Res<ViewState>,
    mut inspector: ResMut<Inspector>,
) {
    if inspector.recorded.0 != view.round {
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
    if std::mem::replace(&mut inspector.recorded, (view.round, subject)) != inspector.recorded {
        inspector.history.clear();
    }
    // The plot of something that is gone stays, to be read.
    if let Some(thing) = subject.and_then(|id| view.latest.thing(id)) {
        if inspector.history.len() == HISTORY {
            inspector.history.pop_front();
        }
        inspector.history.push_back([thing.position.y, thing.velocity.length()]);
    }
}

impl Inspector {
    pub(crate) fn vitals(&self, ui: &mut egui::Ui, round: &LocalRound, view: &ViewState) {
        let rate = 1.0 / self.frame_seconds.max(1e-4);
        let line = format!(
            "{rate:.0} frames/s  ·  tick {:.2} ms  ·  {} bodies  ·  tick no. {}",
            round.tick_ms(),
            round.bodies(),
            view.latest.now.0
        );
        ui.label(egui::RichText::new(line).color(colour(MUTED)));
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
                    (self.selected, self.follow_shots) = (None, false);
                }
                ui.checkbox(&mut self.follow_shots, "Follow my shots");
            });
            let subject = self
                .recorded
                .1
                .and_then(|id| view.latest.thing(id))
                .map_or("gone", |thing| thing.kind.name());
            self.plot(ui, 0, &format!("Height ({subject})"), "m");
            self.plot(ui, 1, "Speed", "m/s");
            ui.separator();
            ui.label("What collides with what");
            collision_table(ui);
        });
    }

    fn plot(&self, ui: &mut egui::Ui, series: usize, title: &str, unit: &str) {
        let values = || self.history.iter().map(|sample| sample[series]);
        let (low, high) =
            values().fold((0.0f32, 1.0f32), |(low, high), value| (low.min(value), high.max(value)));
        ui.label(format!("{title}: {:.2} {unit}", values().next_back().unwrap_or(0.0)));
        let (area, painter) =
            ui.allocate_painter([ui.available_width(), 78.0].into(), Sense::hover());
        painter.rect_filled(area.rect, 4, Color32::from_rgb(8, 11, 24));
        let field = area.rect.shrink(4.0);
        let point = |(index, value): (usize, f32)| {
            field.lerp_inside([index as f32 / HISTORY as f32, (high - value) / (high - low)])
        };
        painter
            .line(values().enumerate().map(point).collect(), Stroke::new(1.5_f32, colour(ACCENT)));
        let font = FontId::proportional(11.0);
        painter.text(
            field.right_top(),
            Align2::RIGHT_TOP,
            format!("{high:.1} {unit}"),
            font.clone(),
            colour(MUTED),
        );
        painter.text(
            field.right_bottom(),
            Align2::RIGHT_BOTTOM,
            format!("{low:.1} {unit}, over 4 s"),
            font,
            colour(MUTED),
        );
    }
}

/// A row and a column for each layer, in its overlay colour.
fn collision_table(ui: &mut egui::Ui) {
    const CELL: f32 = 14.5;
    const NAMES: f32 = 104.0;
    let (area, painter) = ui.allocate_painter(
        [ui.available_width(), CELL * (CollisionLayer::all().count() + 1) as f32].into(),
        Sense::hover(),
    );
    let font = FontId::proportional(11.0);
    let centre = |column: usize, row: usize| {
        area.rect.min + egui::vec2(NAMES + CELL * (column as f32 + 0.5), CELL * (row as f32 + 0.5))
    };
    for (row, layer) in CollisionLayer::all().enumerate() {
        let colour = colour(layer_colour(layer));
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
                if layer.meets(other) { (4.0, colour) } else { (1.0, Color32::DARK_GRAY) };
            painter.circle_filled(centre(column, row + 1), radius, colour);
        }
    }
}
