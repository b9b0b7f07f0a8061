//! A number under each player's vehicle, when there are several or a wall hides it.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::pin;
use crate::{
    client::{
        Frame, Session, Stage,
        camera::Lens,
        ui::theme::{SHADOW, heading, show},
        view::palette,
    },
    data::Kind,
    sim::{Layers, Seat, Thing},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow.in_set(Frame::Show));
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
    lens: Res<Lens>,
    stage: Res<Stage>,
    session: Res<Session>,
    scale: Res<UiScale>,
    mut tags: Query<(&Tag, &mut Node, &mut UiTransform)>,
) {
    let several = session.round.setup().seats() > 1;
    for (Tag(seat), mut node, mut place) in &mut tags {
        let hidden = |vehicle: &Thing| {
            session
                .round
                .probe()
                .ray(vehicle.position, lens.pose.translation, Layers::SCENERY)
                .is_some()
        };
        let vehicle = stage
            .shown
            .player(*seat)
            .filter(|vehicle| several || vehicle.kind == Kind::Tank && hidden(vehicle));
        let pixel =
            vehicle.and_then(|vehicle| lens.project(vehicle.position + lens.pose.down() * 1.7));
        show(&mut node, pixel.is_some());
        if let Some(at) = pixel.map(|pixel| pixel / scale.0) {
            place.translation = Val2::px(at.x, at.y);
        }
    }
}
