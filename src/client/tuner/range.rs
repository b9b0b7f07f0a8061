//! The test range's tab: place, drag and delete objects, and switch vehicle.

use bevy::{
    math::bounding::{Aabb3d, RayCast3d},
    prelude::*,
};
use bevy_egui::egui;

use super::{inspect::Inspector, is_open};
use crate::{
    Kind,
    client::{Frame, Session, Stage, camera::Lens, input::Pointer},
    data::level::{Mode, Object, Shape},
    round::Edit,
    sim::{Id, Layers, Probe},
};

/// What is dragged is held this far over the ground, to clear low things.
const CARRY_HEIGHT: f32 = 0.3;
/// Small things can be picked within this distance.
const LEAST_PICK: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Hand>().add_systems(Update, use_tool.run_if(is_open).in_set(Frame::Flow));
}

/// What a click in the world does.
#[derive(Default, Clone, Copy, PartialEq)]
pub enum Tool {
    #[default]
    Play,
    /// Picks a body to plot and, in a sandbox, drags it.
    Select,
    Delete,
    Place(Kind),
}

#[derive(Resource, Default)]
pub struct Hand {
    pub tool: Tool,
    /// Whether the pointer is over the world and not the panel.
    pub free: bool,
    /// What is being dragged: its id, its half height, and the height that it was picked up at.
    holding: Option<(Id, f32, f32)>,
}

pub fn tab(ui: &mut egui::Ui, tool: &mut Tool, session: &mut Session, stage: &Stage) {
    ui.horizontal(|ui| {
        ui.label("Drive a");
        for kind in [Kind::Tank, Kind::Ball] {
            if ui
                .selectable_label(stage.hero().is_some_and(|hero| hero.kind == kind), kind.name())
                .clicked()
            {
                let start = session
                    .round
                    .setup()
                    .level
                    .layout
                    .objects
                    .iter()
                    .find(|object| object.kind.is_player());
                let at =
                    stage.hero().map(|hero| hero.position).or(start.map(|start| start.position));
                session
                    .edit(Edit::Place(Object::new(kind, at.unwrap_or_default() + Vec3::Y * 0.4)));
            }
        }
    });
    ui.separator();
    ui.horizontal(|ui| {
        ui.label("A click");
        ui.selectable_value(tool, Tool::Play, "fires");
        ui.selectable_value(tool, Tool::Select, "drags");
        ui.selectable_value(tool, Tool::Delete, "deletes");
        ui.label("or places:");
    });
    let mut groups: Vec<(&str, Vec<Kind>)> = Vec::new();
    for kind in Kind::all() {
        match groups.last_mut().filter(|(title, _)| *title == group(kind)) {
            Some((_, kinds)) => kinds.push(kind),
            None => groups.push((group(kind), vec![kind])),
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

fn group(kind: Kind) -> &'static str {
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
    pointer: Res<Pointer>,
    lens: Res<Lens>,
    stage: Res<Stage>,
    mut hand: ResMut<Hand>,
    mut session: ResMut<Session>,
    mut inspector: ResMut<Inspector>,
) {
    let Some(ray) = pointer.pixel.map(|pixel| lens.ray(pixel)) else { return };
    if buttons.just_pressed(MouseButton::Left) && hand.free {
        match (hand.tool, pick(ray, &stage)) {
            (Tool::Select, Some((id, position, size))) => {
                inspector.selected = Some(id);
                let sandbox = session.round.setup().level.mode == Mode::Sandbox;
                hand.holding = sandbox.then_some((id, size.y / 2.0, position.y));
            }
            (Tool::Delete, Some((id, ..))) => session.edit(Edit::Delete(id)),
            (Tool::Place(kind), _) => {
                // On top of whatever is there, so that clicks build a stack.
                let hit =
                    session.round.probe().ray(ray.origin, ray.get_point(2000.0), Layers::SOLIDS);
                let object = Object::standing(kind, kind.default_size());
                let foot = hit.map(|hit| hit.point + hit.normal.with_y(0.0) * object.size / 2.0);
                foot.into_iter().for_each(|foot| {
                    session.edit(Edit::Place(object.placed(foot, Quat::IDENTITY)))
                });
            }
            _ => {}
        }
    } else if let Some((id, half_height, picked_at)) = hand.holding {
        let held = buttons.pressed(MouseButton::Left);
        if let Some(over) =
            ray.plane_intersection_point(Vec3::Y * picked_at, InfinitePlane3d::new(Vec3::Y))
        {
            let ground = ground_beneath(over, id, &session).unwrap_or(picked_at - half_height);
            session.edit(Edit::Move(
                id,
                over.with_y(ground + half_height + if held { CARRY_HEIGHT } else { 0.0 }),
            ));
        }
        hand.holding.take_if(|_| !held);
    }
}

/// The height of the scenery at `point`, looking through the thing being carried.
fn ground_beneath(point: Vec3, carried: Id, session: &Session) -> Option<f32> {
    let cast =
        |probe: Probe| probe.ray(point + Vec3::Y * 20.0, point - Vec3::Y * 20.0, Layers::SCENERY);
    let first = cast(session.round.probe())?;
    let is_carried = session.round.world().get::<Id>(first.entity) == Some(&carried);
    Some(
        if is_carried { cast(session.round.probe().without(first.entity))? } else { first }.point.y,
    )
}

/// The id, position and size of the nearest object on `ray`.
fn pick(ray: Ray3d, stage: &Stage) -> Option<(Id, Vec3, Vec3)> {
    let loose = stage
        .shown
        .things
        .iter()
        .map(|thing| (thing.id, thing.position, thing.rotation, thing.size));
    let fixed =
        stage.scenery.blocks.iter().filter_map(|(id, block, kind)| match (&block.shape, kind) {
            (&Shape::Box(size), Some(_)) => Some((*id, block.position, block.rotation, size)),
            _ => None,
        });
    let hit = |(id, position, rotation, size): (Id, Vec3, Quat, Vec3)| {
        let local = RayCast3d::new(
            rotation.inverse() * (ray.origin - position),
            rotation.inverse() * ray.direction,
            f32::MAX,
        );
        let distance = local.aabb_intersection_at(&Aabb3d::new(
            Vec3::ZERO,
            (size / 2.0).max(Vec3::splat(LEAST_PICK)),
        ))?;
        Some((distance, (id, position, size)))
    };
    loose.chain(fixed).filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, object)| object)
}
