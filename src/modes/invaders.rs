//! Invaders: shoot the monsters down before any of them lands.

use super::ModeInfo;
use crate::data::{FlightPattern, level::Mode};
use bevy::prelude::*;

use super::{Rule, arcade, match_control::MatchControl, waves};
use crate::{
    data::{
        Kind, Pickup,
        level::{Level, Object},
    },
    sim::{Outcome, Reason, SimRng, Tick, mechanics::Field},
};

/// A monster whose centre is this low has landed.
const GROUND: f32 = Field::LOWER.min.y;
const PER_ROW: usize = 10;
const SPACING: Vec2 = Vec2::new(3.4, 2.3);

const WAVES: waves::WaveConfig = waves::WaveConfig {
    place: form_rows,
    endless: |kind, tuning| waves::flyer_entry(Mode::Invaders, kind, tuning),
    gifts: &[Kind::Pickup(Pickup::Bombs)],
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    let mut info = arcade::info(level, "invaders", "Shoot them before they land");
    info.hud.player_at_bottom = true;
    info.hud.landing_warning = Some(-4.0);
    info
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    arcade::rules(app, level, Field { wraps: false, pen: Field::LOWER }, WAVES);
    app.add_systems(Tick, watch_the_ground.in_set(Rule::Supply));
}

fn watch_the_ground(mut control: MatchControl, things: Query<(&Kind, &Transform)>) {
    if things.iter().any(|(kind, pose)| kind.is_hostile() && pose.translation.y < GROUND) {
        control.decide(Outcome::Lost, Reason::Overrun, None);
    }
}

/// One kind to a row, the first kind lowest, with rows setting off in turn to left and right.
fn form_rows(wave: &[Kind], world: &mut World) -> Vec<(f32, Object)> {
    let mut wave = wave.to_vec();
    // Divers need a clear way down.
    wave.sort_by_key(|&kind| {
        let swoops = matches!(kind, Kind::Flyer(flyer) if matches!(flyer.def(world.resource()).flight, FlightPattern::Sweep { swoops: true, .. }));
(!swoops, Kind::all().position(|other| other == kind))
    });
    let (monsters, gifts): (Vec<Kind>, Vec<Kind>) = wave.iter().partition(|kind| kind.is_hostile());
    let mut placed = Vec::new();
    let (mut top, mut way) = (Field::HALF.y - 2.4, 1.0);
    for row in monsters.chunk_by(|a, b| a == b).flat_map(|kind| kind.chunks(PER_ROW)).rev() {
        let Kind::Flyer(flyer) = row[0] else { continue };
        let pitch = SPACING.max(row[0].default_size().xy() + 0.8);
        let velocity = Vec3::X * way * flyer.def(world.resource()).stats.speed;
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
    let mut rng = world.resource_mut::<SimRng>();
    placed.extend(gifts.into_iter().map(|kind| {
        (
            2.0,
            Object {
                velocity: Vec3::NEG_Y * 4.0,
                ..Object::new(kind, vec3(rng.signed_vec3().x * 16.0, Field::HALF.y + 1.0, 0.0))
            },
        )
    }));
    placed
}
