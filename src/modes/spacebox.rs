//! Space Box: clear a wrapping field of tumbling boxes.

use super::{HealthGauge, ModeInfo};
use crate::data::level::Mode;
use bevy::prelude::*;

use super::{Rule, arcade, waves};
use crate::{
    data::{
        Kind, Pickup,
        level::{Level, Object},
        tuning::Tuning,
    },
    sim::{
        Clock, SimRng, Tick,
        mechanics::{Age, Field, Lifetime},
        seconds, spawn,
    },
};

/// Boxes do not come in nearer than this to a player, if a few tries can help it.
const ELBOW_ROOM: f32 = 13.0;

const WAVES: waves::WaveConfig = waves::WaveConfig {
    place: enter_from_edges,
    endless: |kind, tuning| waves::flyer_entry(Mode::Spacebox, kind, tuning),
    gifts: &[Kind::Pickup(Pickup::Repair)],
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    let mut info = arcade::info(level, "space box", "Shoot every box");
    info.hud.health = Some(HealthGauge::Energy);
    info.hud.crosshair = true;
    info
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    arcade::rules(app, level, Field { wraps: true, pen: Field::WHOLE }, WAVES);
    app.add_systems(Tick, offer_ward.in_set(Rule::Supply));
}

fn anywhere(world: &mut World) -> Vec3 {
    (world.resource_mut::<SimRng>().signed_vec3().xy() * Field::HALF * 0.8).extend(0.0)
}

fn offer_ward(world: &mut World) {
    let orb = world.resource::<Tuning>().orb;
    if world.resource::<Clock>().now.0.is_multiple_of(seconds(orb.ward_every).0) {
        let ward = Object::new(Kind::Pickup(Pickup::Ward), anywhere(world));
        let ward = spawn(world, &ward);
        world.entity_mut(ward).insert((Age::default(), Lifetime(seconds(orb.ward_stays))));
    }
}

fn enter_from_edges(wave: &[Kind], world: &mut World) -> Vec<(f32, Object)> {
    let players = super::roster::positions(world);
    let mut enter = |kind: Kind| {
        let Kind::Flyer(flyer) = kind else { return Object::new(kind, anywhere(world)) };
        let on_edge = |inside: Vec3| {
            inside / (inside.xy() / Field::HALF).abs().max_element().max(0.01) * 0.99
        };
        let tries = [(); 6].map(|()| on_edge(anywhere(world)));
        let position = tries
            .into_iter()
            .find(|edge| players.iter().all(|player| player.distance(*edge) > ELBOW_ROOM))
            .unwrap_or(tries[0]);
        let velocity = (anywhere(world) - position).normalize_or_zero()
            * flyer.def(world.resource()).stats.speed;
        Object { velocity, ..Object::new(kind, position) }
    };
    wave.iter().enumerate().map(|(index, &kind)| (index as f32 * 0.3, enter(kind))).collect()
}
