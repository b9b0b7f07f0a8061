//! Space Box: clear a wrapping field of tumbling boxes.

use bevy::prelude::*;

use super::{
    HealthGauge, ModeInfo, Rule, arcade, roster,
    waves::{self, Arrival, WaveConfig},
};
use crate::{
    data::{
        Kind, Pickup,
        level::{Level, Mode, Object},
        tuning::Tuning,
    },
    sim::{
        Clock, SimRng, Tick,
        mechanics::{Age, Field, Lifetime},
        seconds, spawn,
    },
};

/// A box spawns further than this from every player, if one of a few random points allows it.
const MIN_PLAYER_DISTANCE: f32 = 13.0;

const WAVES: WaveConfig = WaveConfig {
    place: enter_from_edges,
    endless: |kind, tuning| waves::flyer_entry(Mode::Spacebox, kind, tuning),
    pickups: &[Kind::Pickup(Pickup::Repair)],
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    let mut info = arcade::info(level, "space box", "Shoot every box");
    info.hud.health = Some(HealthGauge::Energy);
    info.hud.crosshair = true;
    info
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    arcade::rules(app, level, Field { wraps: true, player_area: Field::WHOLE }, WAVES);
    app.add_systems(Tick, spawn_ward_pickup.in_set(Rule::Upkeep));
}

fn random_point(world: &mut World) -> Vec3 {
    (world.resource_mut::<SimRng>().signed_vec3().xy() * Field::HALF * 0.8).extend(0.0)
}

fn spawn_ward_pickup(world: &mut World) {
    let orb = world.resource::<Tuning>().orb;
    if world.resource::<Clock>().now.0.is_multiple_of(seconds(orb.ward_every).0) {
        let ward = Object::new(Kind::Pickup(Pickup::Ward), random_point(world));
        let ward = spawn(world, &ward);
        world.entity_mut(ward).insert((Age::default(), Lifetime(seconds(orb.ward_stays))));
    }
}

fn enter_from_edges(wave: &[Kind], world: &mut World) -> Vec<Arrival> {
    let players = roster::player_positions(world);
    let mut arrivals = Vec::new();
    for (index, &kind) in wave.iter().enumerate() {
        let object = entering_object(kind, &players, world);
        arrivals.push(Arrival { delay: index as f32 * 0.3, object });
    }
    arrivals
}

/// A box starts at an edge and heads inward. Anything else appears at rest inside the field.
fn entering_object(kind: Kind, players: &[Vec3], world: &mut World) -> Object {
    let Kind::Flyer(flyer) = kind else { return Object::new(kind, random_point(world)) };
    let candidates: [Vec3; 6] = std::array::from_fn(|_| project_to_edge(random_point(world)));
    let position = candidates
        .into_iter()
        .find(|edge| players.iter().all(|player| player.distance(*edge) > MIN_PLAYER_DISTANCE))
        .unwrap_or(candidates[0]);
    let direction = (random_point(world) - position).normalize_or_zero();
    let velocity = direction * flyer.def(world.resource()).stats.speed;
    Object { velocity, ..Object::new(kind, position) }
}

/// Moves a point away from the centre until it is just inside the field's edge.
fn project_to_edge(point: Vec3) -> Vec3 {
    point / (point.xy() / Field::HALF).abs().max_element().max(0.01) * 0.99
}
