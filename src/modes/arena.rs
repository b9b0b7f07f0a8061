//! The arena: destroy every enemy, alone or together.

use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::{
    Collection, HudInfo, ModeInfo, Rule,
    match_control::DefeatedAt,
    pickup_respawn, roster,
    waves::{self, Arrival, WaveConfig},
};
use crate::{
    data::{
        Kind, Pickup,
        level::{Category, Level, Object},
    },
    sim::{SimEvent, SimEvents, SimRng, Tick},
};

/// Enemies are dropped from this high, so that their shadows give warning.
const DROP_HEIGHT: f32 = 18.0;
/// They start downward at this speed, so that they land however weak gravity is.
const DROP_SPEED: f32 = 4.0;
/// Seconds between two drops.
const DROP_INTERVAL: f32 = 0.25;
/// Extra seconds before a pad is used again.
const PAD_REUSE_DELAY: f32 = 2.2;
/// A pad nearer than this to a player is used only if all are.
const MIN_PLAYER_DISTANCE: f32 = 7.0;

const WAVES: WaveConfig = WaveConfig {
    place: drop_on_pads,
    endless: |kind, tuning| {
        let Kind::Enemy(enemy) = kind else { return None };
        enemy.def(tuning).endless
    },
    pickups: &[
        Kind::Pickup(Pickup::Repair),
        Kind::Pickup(Pickup::Repair),
        Kind::Pickup(Pickup::Shield),
    ],
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    ModeInfo {
        hud: HudInfo { waves: waves::has_waves(level), enemy_count: true, ..HudInfo::DEFAULT },
        ..ModeInfo::new(Some(Collection::Arena), waves::objective(level, "Destroy every enemy"))
    }
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    waves::rules(app, level, WAVES);
    // A dead partner respawns when the survivors destroy another enemy.
    app.add_systems(
        Tick,
        (roster::record_deaths, roster::respawn_players.run_if(enemy_destroyed))
            .chain()
            .in_set(Rule::Respawn),
    );
    if level.category == Category::Endless {
        pickup_respawn::rules(app, level);
    }
}

fn enemy_destroyed(events: Res<SimEvents>, defeated_at: Res<DefeatedAt>) -> bool {
    let is_kill =
        |event: &SimEvent| matches!(event, SimEvent::Destroyed { kind: Kind::Enemy(_), .. });
    defeated_at.0.is_none() && events.iter().any(is_kill)
}

fn drop_on_pads(wave: &[Kind], world: &mut World) -> Vec<Arrival> {
    let players = roster::player_positions(world);
    let mut things = world.query::<(&Kind, &Transform)>();
    let mut pads: Vec<_> = things
        .iter(world)
        .filter(|(kind, _)| **kind == Kind::Pad)
        .map(|(_, pose)| pose.translation)
        .collect();
    pads.shuffle(&mut **world.resource_mut::<SimRng>());

    // Pickups land where the players are, and enemies where they are not.
    let (far, near): (Vec<_>, Vec<_>) = pads
        .into_iter()
        .partition(|pad| players.iter().all(|player| player.distance(*pad) > MIN_PLAYER_DISTANCE));
    let pickup_pads = if near.is_empty() { &far } else { &near };
    let enemy_pads = if far.is_empty() { &near } else { &far };

    let (enemies, pickups): (Vec<Kind>, Vec<Kind>) =
        wave.iter().partition(|kind| kind.is_hostile());
    let mut arrivals = Vec::new();
    for (index, (kind, &pad)) in enemies.into_iter().zip(enemy_pads.iter().cycle()).enumerate() {
        let earlier_uses = index / enemy_pads.len();
        let delay = index as f32 * DROP_INTERVAL + earlier_uses as f32 * PAD_REUSE_DELAY;
        let mut object = standing_at(kind, pad + Vec3::Y * DROP_HEIGHT);
        object.velocity = Vec3::NEG_Y * DROP_SPEED;
        arrivals.push(Arrival { delay, object });
    }
    for (kind, &pad) in pickups.into_iter().zip(pickup_pads.iter().rev().cycle()) {
        arrivals.push(Arrival { delay: 0.0, object: standing_at(kind, pad) });
    }
    arrivals
}

fn standing_at(kind: Kind, foot: Vec3) -> Object {
    Object::standing(kind, kind.default_size()).placed(foot, Quat::IDENTITY)
}
