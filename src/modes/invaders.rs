//! Invaders: shoot the monsters down before any of them lands.

use bevy::prelude::*;

use super::{Rule, lives, referee::Referee, waves};
use crate::{
    data::{
        Flyer::*,
        Kind, Pickup,
        level::{Level, Object},
        tuning::Tuning,
    },
    sim::{Dice, Outcome, Reason, Tick, mechanics::Field},
};

/// A monster whose centre is this low has landed.
const GROUND: f32 = Field::LOWER.min.y;
const PER_ROW: usize = 10;
const SPACING: Vec2 = Vec2::new(3.4, 2.3);

const PLAN: waves::Plan = waves::Plan {
    place: form_rows,
    kinds: &[
        (Kind::Flyer(Crab), 0.35),
        (Kind::Flyer(Squid), 0.5),
        (Kind::Flyer(Brute), 0.7),
        (Kind::Flyer(Diver), 0.9),
    ],
    bosses: &[Kind::Flyer(Mothership)],
    gifts: &[Kind::Pickup(Pickup::Bombs)],
};

pub fn rules(app: &mut App, level: &Level) {
    lives::rules(app, level, Field { wraps: false, pen: Field::LOWER }, PLAN);
    app.add_systems(Tick, watch_the_ground.in_set(Rule::Supply));
}

fn watch_the_ground(mut referee: Referee, things: Query<(&Kind, &Transform)>) {
    if things.iter().any(|(kind, pose)| kind.is_hostile() && pose.translation.y < GROUND) {
        referee.decide(Outcome::Lost, Reason::Overrun, None);
    }
}

/// One kind to a row, the first kind lowest, with rows setting off in turn to left and right.
fn form_rows(wave: &[Kind], world: &mut World) -> Vec<(f32, Object)> {
    let mut wave = wave.to_vec();
    // Divers need a clear way down.
    wave.sort_by_key(|&kind| {
        (kind != Kind::Flyer(Diver), Kind::all().position(|other| other == kind))
    });
    let (monsters, gifts): (Vec<Kind>, Vec<Kind>) = wave.iter().partition(|kind| kind.is_hostile());
    let mut placed = Vec::new();
    let (mut top, mut way) = (Field::HALF.y - 2.4, 1.0);
    for row in monsters.chunk_by(|a, b| a == b).flat_map(|kind| kind.chunks(PER_ROW)).rev() {
        let Kind::Flyer(flyer) = row[0] else { continue };
        let pitch = SPACING.max(flyer.size().xy() + 0.8);
        let velocity = Vec3::X * way * world.resource::<Tuning>().flyer(flyer).speed;
        placed.extend((0..row.len()).map(|index| {
            let position = vec3(
                (index as f32 - (row.len() - 1) as f32 / 2.0) * pitch.x,
                top - pitch.y / 2.0,
                0.0,
            );
            (0.0, Object { velocity, ..Object::new(row[0], position) })
        }));
        (top, way) = (top - pitch.y, -way);
    }
    let mut dice = world.resource_mut::<Dice>();
    placed.extend(gifts.into_iter().map(|kind| {
        (
            2.0,
            Object {
                velocity: Vec3::NEG_Y * 4.0,
                ..Object::new(kind, vec3(dice.scatter().x * 16.0, Field::HALF.y + 1.0, 0.0))
            },
        )
    }));
    placed
}
