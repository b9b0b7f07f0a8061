//! A number under each player's vehicle, when there are several or a wall hides it.

use crate::client::source::CollisionWorld;
use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::pin;
use crate::{
    client::{
        camera::CameraRig,
        common::FrameSet,
        source::ViewState,
        ui::theme::{SHADOW, heading, show},
        view::palette,
    },
    data::Kind,
    sim::{LayerMask, Seat, Thing},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow.in_set(FrameSet::Show));
}

#[derive(Component)]
struct Tag(Seat);

fn spawn(mut commands: Commands) {
    for seat in Seat::iter() {
        let words = heading(format!("P{}", seat.index() + 1), 16.0, palette::seat(seat));
        commands.spawn((Tag(seat), pin(), children![(words, SHADOW)]));
    }
}

fn follow(
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    scale: Res<UiScale>,
    mut tags: Query<(&Tag, &mut Node, &mut UiTransform)>,
) {
    let several = view.seats > 1;
    for (Tag(seat), mut node, mut place) in &mut tags {
        let hidden = |vehicle: &Thing| {
            collision
                .query()
                .raycast(vehicle.position, rig.pose.translation, LayerMask::SCENERY)
                .is_some()
        };
        let vehicle = view
            .interpolated
            .player(*seat)
            .filter(|vehicle| several || vehicle.kind == Kind::Tank && hidden(vehicle));
        let pixel =
            vehicle.and_then(|vehicle| rig.project(vehicle.position + rig.pose.down() * 1.7));
        show(&mut node, pixel.is_some());
        if let Some(at) = pixel.map(|pixel| pixel / scale.0) {
            place.translation = Val2::px(at.x, at.y);
        }
    }
}
