//! The Build tab of the test range: place, drag and delete objects, and switch vehicle.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{inspect::Inspector, is_open};
use crate::{
    Kind,
    client::{
        camera::CameraRig,
        common::FrameSet,
        input::MouseState,
        source::{CollisionWorld, LocalRound, RoundSource, ViewState},
    },
    data::level::Object,
    round::Edit,
    sim::{Id, LayerMask},
};

/// What is dragged is held this far over the ground, to clear low things.
const CARRY_HEIGHT: f32 = 0.3;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ToolState>()
        .add_systems(Update, use_tool.run_if(is_open).in_set(FrameSet::Flow));
}

/// What a click in the world does.
#[derive(Default, Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Play,
    /// Picks a body to plot and, in a sandbox, drags it.
    Select,
    Delete,
    Place(Kind),
}

#[derive(Resource, Default)]
pub(crate) struct ToolState {
    pub tool: Tool,
    /// Whether the pointer is over the world and not the panel.
    pub pointer_over_world: bool,
    dragged: Option<Dragged>,
}

#[derive(Clone, Copy)]
struct Dragged {
    id: Id,
    half_height: f32,
    /// The height of its centre when it was picked up.
    height: f32,
}

pub(crate) fn tab(ui: &mut egui::Ui, tool: &mut Tool, round: &mut LocalRound, view: &ViewState) {
    vehicle_buttons(ui, round, view);
    ui.separator();
    ui.horizontal(|ui| {
        ui.label("A click");
        ui.selectable_value(tool, Tool::Play, "fires");
        ui.selectable_value(tool, Tool::Select, "drags");
        ui.selectable_value(tool, Tool::Delete, "deletes");
        ui.label("or places:");
    });
    kind_buttons(ui, tool);
}

fn vehicle_buttons(ui: &mut egui::Ui, round: &mut LocalRound, view: &ViewState) {
    let player = view.local_player();
    ui.horizontal(|ui| {
        ui.label("Drive a");
        for kind in [Kind::Tank, Kind::Ball] {
            let is_current = player.is_some_and(|player| player.kind == kind);
            if ui.selectable_label(is_current, kind.name()).clicked() {
                let start = view.level.layout.objects.iter().find(|object| object.kind.is_player());
                let at = player.map(|player| player.position).or(start.map(|start| start.position));
                round.edit(Edit::Place(Object::new(kind, at.unwrap_or_default() + Vec3::Y * 0.4)));
            }
        }
    });
}

/// A button for each kind of object that can be placed, under headings.
fn kind_buttons(ui: &mut egui::Ui, tool: &mut Tool) {
    let mut groups: Vec<(&str, Vec<Kind>)> = Vec::new();
    for kind in Kind::all() {
        match groups.last_mut() {
            Some((title, kinds)) if *title == group_title(kind) => kinds.push(kind),
            _ => groups.push((group_title(kind), vec![kind])),
        }
    }
    egui::ScrollArea::vertical().show(ui, |ui| {
        for (title, kinds) in groups {
            ui.separator();
            ui.strong(title);
            ui.horizontal_wrapped(|ui| {
                for kind in kinds {
                    ui.selectable_value(tool, Tool::Place(kind), kind.name());
                }
            });
        }
    });
}

fn group_title(kind: Kind) -> &'static str {
    match kind {
        Kind::Enemy(_) => "Enemy tanks",
        Kind::Flyer(_) => "Arcade enemies",
        Kind::Shot(_) => "Shots",
        Kind::Pickup(_) => "Pickups",
        _ if kind.is_player() => "Vehicles",
        _ => "Props",
    }
}

fn use_tool(
    buttons: Res<ButtonInput<MouseButton>>,
    mouse: Res<MouseState>,
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut tools: ResMut<ToolState>,
    mut source: ResMut<RoundSource>,
    mut inspector: ResMut<Inspector>,
) {
    let Some(round) = source.local_mut() else { return };
    let Some(pixel) = mouse.pixel else { return };
    let ray = rig.ray(pixel);
    if buttons.just_pressed(MouseButton::Left) && tools.pointer_over_world {
        match (tools.tool, round.pick(ray)) {
            (Tool::Select, Some(picked)) => {
                inspector.selected = Some(picked.id);
                let dragged = Dragged {
                    id: picked.id,
                    half_height: picked.size.y / 2.0,
                    height: picked.position.y,
                };
                tools.dragged = view.mode.editable.then_some(dragged);
            }
            (Tool::Delete, Some(picked)) => round.edit(Edit::Delete(picked.id)),
            (Tool::Place(kind), _) => {
                // On top of whatever is there, so that clicks build a stack.
                if let Some(hit) =
                    collision.query().raycast(ray.origin, ray.get_point(2000.0), LayerMask::SOLIDS)
                {
                    let object = Object::standing(kind, kind.default_size());
                    let foot = hit.point + hit.normal.with_y(0.0) * object.size / 2.0;
                    round.edit(Edit::Place(object.placed(foot, Quat::IDENTITY)));
                }
            }
            (Tool::Play, _) | (Tool::Select | Tool::Delete, None) => {}
        }
    } else if let Some(Dragged { id, half_height, height }) = tools.dragged {
        let held = buttons.pressed(MouseButton::Left);
        if let Some(point) =
            ray.plane_intersection_point(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y))
        {
            let ground = round.ground_height(point, id).unwrap_or(height - half_height);
            let lift = if held { CARRY_HEIGHT } else { 0.0 };
            round.edit(Edit::Move(id, point.with_y(ground + half_height + lift)));
        }
        if !held {
            tools.dragged = None;
        }
    }
}
