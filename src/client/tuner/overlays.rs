//! Physics debug overlays, drawn with gizmos: colliders, contacts, velocities and blast radii.

use bevy::prelude::*;

use super::{inspect::Inspector, is_open};
use crate::{
    client::{
        camera::CameraRig,
        common::FrameSet,
        source::{RoundSource, ViewState},
        view::palette::{self, hex},
    },
    sim::CollisionLayer,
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
    pub contacts: bool,
    pub velocities: bool,
    pub blasts: bool,
}

pub(crate) fn layer_colour(layer: CollisionLayer) -> Color {
    match layer {
        CollisionLayer::Scenery => hex(0x8FA0C8),
        CollisionLayer::Prop => palette::WOOD,
        CollisionLayer::Pickup => palette::GOLD,
        CollisionLayer::Trigger => hex(0x6CFF9E),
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
