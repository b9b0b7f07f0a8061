//! The arena: destroy every enemy, alone or together.

use super::{Collection, HudInfo, ModeInfo};
use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::{Rule, match_control::DefeatedAt, pickup_respawn, roster, waves};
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
/// Seconds between two drops, and between two on the same pad.
const STAGGER: (f32, f32) = (0.25, 2.2);
/// A pad nearer than this to a player is used only if all are.
const ELBOW_ROOM: f32 = 7.0;

const WAVES: waves::WaveConfig = waves::WaveConfig {
    place: drop_on_pads,
    endless: |kind, tuning| {
        let Kind::Enemy(enemy) = kind else { return None };
        enemy.def(tuning).endless
    },
    gifts: &[
        Kind::Pickup(Pickup::Repair),
        Kind::Pickup(Pickup::Repair),
        Kind::Pickup(Pickup::Shield),
    ],
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    ModeInfo {
        hud: HudInfo { waves: waves::has_waves(level), enemy_count: true, ..HudInfo::USUAL },
        ..ModeInfo::new(Some(Collection::Arena), waves::objective(level, "Destroy every enemy"))
    }
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    waves::rules(app, level, WAVES);
    // A fallen partner returns once those who are left have seen off another enemy.
    app.add_systems(
        Tick,
        (roster::note_the_fallen, roster::revive.run_if(enemy_fell)).chain().in_set(Rule::Revive),
    );
    if level.category == Category::Endless {
        pickup_respawn::restock(app, level);
    }
}

fn enemy_fell(events: Res<SimEvents>, defeated_at: Res<DefeatedAt>) -> bool {
    let is_kill =
        |event: &SimEvent| matches!(event, SimEvent::Destroyed { kind: Kind::Enemy(_), .. });
    defeated_at.0.is_none() && events.iter().any(is_kill)
}

fn drop_on_pads(wave: &[Kind], world: &mut World) -> Vec<(f32, Object)> {
    let players = roster::positions(world);
    let mut all = world.query::<(&Kind, &Transform)>();
    let mut pads: Vec<_> = all
        .iter(world)
        .filter(|(kind, _)| **kind == Kind::Pad)
        .map(|(_, pose)| pose.translation)
        .collect();
    pads.shuffle(&mut **world.resource_mut::<SimRng>());
    let (clear, crowded): (Vec<_>, Vec<_>) = pads
        .into_iter()
        .partition(|pad| players.iter().all(|player| player.distance(*pad) > ELBOW_ROOM));
    // Gifts land where the players are, and enemies where they are not.
    let (near, far) = (
        if crowded.is_empty() { &clear } else { &crowded },
        if clear.is_empty() { &crowded } else { &clear },
    );

    let (enemies, gifts): (Vec<Kind>, Vec<Kind>) = wave.iter().partition(|kind| kind.is_hostile());
    let land = |kind: Kind, at: Vec3| {
        Object::standing(kind, kind.default_size()).placed(at, Quat::IDENTITY)
    };
    let enemies =
        enemies.into_iter().zip(far.iter().cycle()).enumerate().map(|(index, (kind, &pad))| {
            (
                index as f32 * STAGGER.0 + (index / far.len()) as f32 * STAGGER.1,
                Object {
                    velocity: Vec3::NEG_Y * DROP_SPEED,
                    ..land(kind, pad + Vec3::Y * DROP_HEIGHT)
                },
            )
        });
    enemies
        .chain(
            gifts
                .into_iter()
                .zip(near.iter().rev().cycle())
                .map(|(kind, &pad)| (0.0, land(kind, pad))),
        )
        .collect()
}
