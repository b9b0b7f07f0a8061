//! Physics debug overlays, drawn with gizmos: colliders, joints, contacts, velocities and blast radii.

use bevy::prelude::*;

use super::{inspect::Inspector, is_open};
use crate::{
    client::{
        camera::CameraRig,
        common::FrameSet,
        source::{RoundSource, ViewState},
        view::palette::{self, hex},
    },
    data::level::JointKind,
    sim::{
        CollisionLayer,
        machines::{FieldKind, ForceField, LinkKind},
    },
};

/// Colliders further than this from the camera's target are left out.
const DRAW_DISTANCE: f32 = 60.0;
/// An arrow is as long as the distance travelled in this many seconds.
const ARROW_SECONDS: f32 = 0.2;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Overlays>()
        .add_systems(Update, (draw, highlight_selection.run_if(is_open)).in_set(FrameSet::Show));
    let mut gizmos = app.world_mut().resource_mut::<GizmoConfigStore>();
    let (config, _) = gizmos.config_mut::<DefaultGizmoConfigGroup>();
    config.depth_bias = -1.0;
    config.line.width = 1.5;
}

/// Which overlays are on. They stay on when the panel is closed.
#[derive(Resource, Default)]
pub(crate) struct Overlays {
    pub colliders: bool,
    pub joints: bool,
    pub contacts: bool,
    pub velocities: bool,
    pub blasts: bool,
}

pub(crate) fn layer_colour(layer: CollisionLayer) -> Color {
    match layer {
        CollisionLayer::Scenery => hex(0x8FA0C8),
        CollisionLayer::Prop => palette::WOOD,
        CollisionLayer::Pickup => palette::GOLD,
        CollisionLayer::Trigger | CollisionLayer::Plate => hex(0x6CFF9E),
        CollisionLayer::Debris => hex(0x909090),
        CollisionLayer::Stray => palette::TEXT,
        CollisionLayer::Body(side) => palette::side(Some(side)),
        CollisionLayer::Shot(side) => palette::side(Some(side)).lighter(0.25),
    }
}

fn draw(
    overlays: Res<Overlays>,
    source: Res<RoundSource>,
    view: Res<ViewState>,
    rig: Res<CameraRig>,
    mut gizmos: Gizmos,
) {
    let Some(round) = source.local() else { return };
    let rapier = round.rapier();
    if overlays.colliders {
        let target = rig.pose.translation + rig.pose.forward() * rig.distance;
        rapier.draw_collider_edges(target, DRAW_DISTANCE, |from, to, layer| {
            gizmos.line(from, to, layer_colour(layer))
        });
    }
    if overlays.joints {
        draw_joints_and_fields(&mut gizmos, &view);
    }
    if overlays.contacts {
        for (point, normal) in rapier.contacts() {
            gizmos.cross(point, 0.12, palette::ALARM);
            gizmos.line(point, point + normal * 0.45, palette::ALARM);
        }
    }
    if overlays.velocities {
        for thing in view.interpolated.things.iter().filter(|thing| thing.velocity.length() > 0.2) {
            gizmos.arrow(
                thing.position,
                thing.position + thing.velocity * ARROW_SECONDS,
                palette::ENERGY,
            );
        }
    }
    if overlays.blasts {
        for (centre, radius) in round.blasts() {
            gizmos.circle(
                Isometry3d::new(centre, Quat::from_rotation_arc(Vec3::Z, Vec3::Y)),
                radius,
                palette::FIRE,
            );
        }
    }
}

/// Each joint's ends and axis, each wire, and the reach of each wind and pull.
fn draw_joints_and_fields(gizmos: &mut Gizmos, view: &ViewState) {
    let snapshot = &view.interpolated;
    for link in &view.scenery.links {
        let (Some(from), Some(to)) = (link.from.position(snapshot), link.to.position(snapshot))
        else {
            continue;
        };
        let colour = if link.kind == LinkKind::Wire { palette::HEAL } else { palette::GOLD };
        gizmos.line(from, to, colour);
        gizmos.cross(from, 0.2, colour);
        if let Some(body) = link.to.thing.and_then(|id| snapshot.thing(id)) {
            gizmos.line(to, body.position, colour);
            if matches!(link.kind, LinkKind::Joint(JointKind::Hinge | JointKind::Slider)) {
                gizmos.arrow(to, to + body.rotation * link.axis * 1.5, palette::ALARM);
            }
        }
    }
    for thing in &snapshot.things {
        match thing.force_field() {
            Some(ForceField { kind: FieldKind::Wind, range, .. }) => {
                gizmos.arrow(
                    thing.position,
                    thing.position + thing.rotation * Vec3::X * range,
                    palette::ENERGY,
                );
            }
            Some(ForceField { kind: FieldKind::Pull, range, .. }) => {
                gizmos.sphere(thing.position, range, palette::ENERGY);
            }
            None => {}
        }
    }
}

fn highlight_selection(
    inspector: Res<Inspector>,
    view: Res<ViewState>,
    rig: Res<CameraRig>,
    mut gizmos: Gizmos,
) {
    if let Some(thing) = inspector.selected.and_then(|id| view.interpolated.thing(id)) {
        gizmos.circle(
            Isometry3d::new(thing.position, rig.pose.rotation),
            thing.size.length() * 0.6 + 0.1,
            palette::TEXT,
        );
    }
}
