//! Lines over the game that show what the physics sees.

use bevy::prelude::*;

use super::{inspect::Inspector, is_open};
use crate::{
    client::{
        Frame, Session, Stage,
        camera::Lens,
        view::palette::{self, hex},
    },
    sim::{Layer, mechanics::Blast},
};

/// Colliders further than this from the middle of the picture are left out.
const REACH: f32 = 60.0;
/// An arrow is as long as the way travelled in this many seconds.
const ARROW_TIME: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlays>()
        .add_systems(Update, (draw, ring_selection.run_if(is_open)).in_set(Frame::Show));
    let mut gizmos = app.world_mut().resource_mut::<GizmoConfigStore>();
    let (config, _) = gizmos.config_mut::<DefaultGizmoConfigGroup>();
    (config.depth_bias, config.line.width) = (-1.0, 1.5);
}

/// Which overlays are on. They stay on when the panel is closed.
#[derive(Resource, Default)]
pub struct Overlays {
    pub colliders: bool,
    pub contacts: bool,
    pub velocities: bool,
    pub blasts: bool,
}

pub fn layer_colour(layer: Layer) -> Color {
    match layer {
        Layer::Scenery => hex(0x8FA0C8),
        Layer::Prop => palette::WOOD,
        Layer::Pickup => palette::PRIZE,
        Layer::Trigger => hex(0x6CFF9E),
        Layer::Debris => hex(0x909090),
        Layer::Stray => palette::TEXT,
        Layer::Body(side) => palette::side(Some(side)),
        Layer::Shot(side) => palette::side(Some(side)).lighter(0.25),
    }
}

fn draw(
    overlays: Res<Overlays>,
    session: Res<Session>,
    stage: Res<Stage>,
    lens: Res<Lens>,
    mut gizmos: Gizmos,
) {
    let probe = session.round.probe();
    if overlays.colliders {
        let middle = lens.pose.translation + lens.pose.forward() * lens.distance;
        probe.outline(middle, REACH, |from, to, layer| gizmos.line(from, to, layer_colour(layer)));
    }
    if overlays.contacts {
        for (point, normal) in probe.contacts() {
            gizmos.cross(point, 0.12, palette::ALARM);
            gizmos.line(point, point + normal * 0.45, palette::ALARM);
        }
    }
    if overlays.velocities {
        for thing in stage.shown.things.iter().filter(|thing| thing.velocity.length() > 0.2) {
            gizmos.arrow(
                thing.position,
                thing.position + thing.velocity * ARROW_TIME,
                palette::ENERGY,
            );
        }
    }
    let world = session.round.world();
    if let (true, Some(mut explosives)) =
        (overlays.blasts, world.try_query::<(&Blast, &Transform)>())
    {
        for (blast, pose) in explosives.iter(world) {
            gizmos.circle(
                Isometry3d::new(pose.translation, Quat::from_rotation_arc(Vec3::Z, Vec3::Y)),
                blast.radius,
                palette::FIRE,
            );
        }
    }
}

fn ring_selection(
    inspector: Res<Inspector>,
    stage: Res<Stage>,
    lens: Res<Lens>,
    mut gizmos: Gizmos,
) {
    if let Some(thing) = inspector.selected.and_then(|id| stage.shown.thing(id)) {
        gizmos.circle(
            Isometry3d::new(thing.position, lens.pose.rotation),
            thing.size.length() * 0.6 + 0.1,
            palette::TEXT,
        );
    }
}
