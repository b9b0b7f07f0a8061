//! The arena: destroy every enemy, alone or together.

use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::{Rule, referee::Wipeout, roster, supplies, waves};
use crate::{
    data::{
        Enemy::*,
        Kind, Pickup,
        level::{Category, Level, Object},
    },
    sim::{Dice, Event, Events, Tick},
};

/// Enemies are dropped from this high, so that their shadows give warning.
const DROP_HEIGHT: f32 = 18.0;
/// They start downward at this speed, so that they land however weak gravity is.
const DROP_SPEED: f32 = 4.0;
/// Seconds between two drops, and between two on the same pad.
const STAGGER: (f32, f32) = (0.25, 2.2);
/// A pad nearer than this to a player is used only if all are.
const ELBOW_ROOM: f32 = 7.0;

const PLAN: waves::Plan = waves::Plan {
    place: drop_on_pads,
    kinds: &[
        (Kind::Enemy(Lobber), 1.6),
        (Kind::Enemy(Gunner), 1.6),
        (Kind::Enemy(Rusher), 1.0),
        (Kind::Enemy(Splitter), 2.4),
        (Kind::Enemy(Mortar), 2.0),
        (Kind::Enemy(Flamer), 2.4),
        (Kind::Enemy(Miner), 1.6),
        (Kind::Enemy(Dodger), 2.4),
        (Kind::Enemy(Bulwark), 2.4),
        (Kind::Enemy(Banker), 2.4),
        (Kind::Enemy(Mender), 1.6),
    ],
    bosses: &[Kind::Enemy(Warden), Kind::Enemy(Overlord)],
    gifts: &[
        Kind::Pickup(Pickup::Repair),
        Kind::Pickup(Pickup::Repair),
        Kind::Pickup(Pickup::Shield),
    ],
};

pub fn rules(app: &mut App, level: &Level) {
    waves::rules(app, level, PLAN);
    // A fallen partner returns once those who are left have seen off another enemy.
    app.add_systems(
        Tick,
        (roster::note_the_fallen, roster::revive.run_if(enemy_fell)).chain().in_set(Rule::Revive),
    );
    if level.category == Category::Endless {
        supplies::restock(app, level);
    }
}

fn enemy_fell(events: Res<Events>, wipeout: Res<Wipeout>) -> bool {
    let is_kill = |event: &Event| matches!(event, Event::Destroyed { kind: Kind::Enemy(_), .. });
    wipeout.0.is_none() && events.iter().any(is_kill)
}

fn drop_on_pads(wave: &[Kind], world: &mut World) -> Vec<(f32, Object)> {
    let players = roster::positions(world);
    let mut all = world.query::<(&Kind, &Transform)>();
    let mut pads: Vec<_> = all
        .iter(world)
        .filter(|(kind, _)| **kind == Kind::Pad)
        .map(|(_, pose)| pose.translation)
        .collect();
    pads.shuffle(&mut **world.resource_mut::<Dice>());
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
