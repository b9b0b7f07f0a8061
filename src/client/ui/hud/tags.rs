//! Player tags: a number under each player's vehicle, when there are several or a wall hides it.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::anchor;
use crate::{
    client::{
        camera::CameraRig,
        common::FrameSet,
        source::{CollisionWorld, ViewState},
        ui::theme::{SHADOW, heading, show},
        view::palette,
    },
    data::Kind,
    sim::{LayerMask, Seat, Thing},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow_vehicles.in_set(FrameSet::Show));
}

#[derive(Component)]
struct PlayerTag(Seat);

fn spawn(mut commands: Commands) {
    for seat in Seat::iter() {
        let label = heading(format!("P{}", seat.index() + 1), 16.0, palette::seat(seat));
        commands.spawn((PlayerTag(seat), anchor(), children![(label, SHADOW)]));
    }
}

fn follow_vehicles(
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    scale: Res<UiScale>,
    mut tags: Query<(&PlayerTag, &mut Node, &mut UiTransform)>,
) {
    let is_multiplayer = view.seats > 1;
    for (PlayerTag(seat), mut node, mut transform) in &mut tags {
        let is_occluded = |vehicle: &Thing| {
            collision
                .query()
                .raycast(vehicle.position, rig.pose.translation, LayerMask::SCENERY)
                .is_some()
        };
        let vehicle = view.interpolated.player(*seat).filter(|vehicle| {
            is_multiplayer || (vehicle.kind == Kind::Tank && is_occluded(vehicle))
        });
        let pixel =
            vehicle.and_then(|vehicle| rig.project(vehicle.position + rig.pose.down() * 1.7));
        show(&mut node, pixel.is_some());
        if let Some(pixel) = pixel {
            let at = pixel / scale.0;
            transform.translation = Val2::px(at.x, at.y);
        }
    }
}
