//! A thing as a row of whole numbers. The order and the scales are part of the file format.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Ticks,
    data::Weapon,
    sim::{
        Id, Seat, Side, Thing,
        mechanics::{Health, Mover},
        vehicles::Cannon,
        weapons::{SlotView, WeaponsView},
    },
};

pub(crate) const CHANNELS: usize = 30;
pub(crate) type Row = [i32; CHANNELS];

/// Steps in a metre, in a metre a second, in a point of health, and in 1.
const LENGTH: f32 = 128.0;
const SPEED: f32 = 8.0;
const HEALTH: f32 = 16.0;
const UNIT: f32 = 256.0;

/// What never changes about a thing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct EntityInfo {
    kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    piece_of: Option<Kind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mover: Option<Mover>,
}

impl From<&Thing> for EntityInfo {
    fn from(&Thing { kind, side, seat, piece_of, mover, .. }: &Thing) -> Self {
        Self { kind, side, seat, piece_of, mover }
    }
}

/// `weapon` numbers a weapon, from 1.
pub(crate) fn encode(thing: &Thing, now: Ticks, mut weapon: impl FnMut(Weapon) -> i32) -> Row {
    let mut row = Vec::with_capacity(CHANNELS);
    let mut put = |values: &[f32], steps: f32| {
        row.extend(values.iter().map(|value| (value * steps).round() as i32))
    };
    let slots = [thing.slot(0), thing.slot(1)];
    put(&thing.position.to_array(), LENGTH);
    put(&thing.rotation.to_array(), UNIT);
    put(&thing.velocity.to_array(), SPEED);
    put(&thing.size.to_array(), LENGTH);
    put(&thing.health.map_or([0.0; 2], |health| [health.left, health.full]), HEALTH);
    put(&thing.ground.unwrap_or_default().xz().to_array(), UNIT / 8.0);
    put(&thing.cannon.map_or([0.0; 2], |cannon| [cannon.yaw, cannon.pitch]), UNIT);
    put(
        &[thing.spent, thing.thrust.x, thing.thrust.y, thing.arms.map_or(0.0, |arms| arms.warning)],
        UNIT / 2.0,
    );
    put(&slots.map(|slot| slot.map_or(0.0, |slot| slot.loaded)), UNIT / 16.0);
    // Ammunition above the weapon's number; and moments, which do not change as times would.
    row.extend(slots.map(|slot| {
        slot.map_or(0, |slot| {
            weapon(slot.weapon) | (slot.ammo.map_or(0, |ammo| ammo.min(1 << 20) + 1) << 8) as i32
        })
    }));
    row.push(if thing.age == Ticks(0) { -1 } else { (now - thing.age).0 as i32 });
    row.push(if thing.shield == Ticks(0) { 0 } else { (now + thing.shield).0 as i32 });
    let flags = [
        thing.ground.is_some(),
        thing.cannon.is_some(),
        thing.arms.is_some(),
        thing.burning,
        thing.guarded,
    ];
    row.push(flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | i32::from(flag)));
    std::array::from_fn(|channel| row[channel])
}

pub(crate) fn decode(id: Id, role: EntityInfo, row: &Row, now: Ticks, weapons: &[Weapon]) -> Thing {
    let EntityInfo { kind, side, seat, piece_of, mover } = role;
    let at = |channel: usize, steps: f32| row[channel] as f32 / steps;
    let triple = |first: usize, steps: f32| {
        vec3(at(first, steps), at(first + 1, steps), at(first + 2, steps))
    };
    let flag = |bit: u8| row[29] >> bit & 1 == 1;
    let share = |channel, steps| at(channel, steps).clamp(0.0, 1.0);
    let slot = |index: usize| {
        let (number, ammo) = ((row[25 + index] & 0xFF) as usize, row[25 + index] as u32 >> 8);
        Some(SlotView {
            weapon: *weapons.get(number.checked_sub(1)?)?,
            loaded: share(23 + index, UNIT / 16.0),
            ammo: ammo.checked_sub(1),
        })
    };
    let lean = vec2(at(15, UNIT / 8.0), at(16, UNIT / 8.0)).clamp_length_max(0.95);
    Thing {
        id,
        kind,
        side,
        seat,
        piece_of,
        mover,
        position: triple(0, LENGTH),
        rotation: Quat::from_vec4(triple(3, UNIT).extend(at(6, UNIT)).normalize_or(Vec4::W)),
        velocity: triple(7, SPEED),
        size: triple(10, LENGTH).clamp(Vec3::splat(0.01), Vec3::splat(20_000.0)),
        health: (row[14] > 0).then(|| Health {
            left: at(13, HEALTH).clamp(0.0, at(14, HEALTH)),
            full: at(14, HEALTH),
        }),
        ground: flag(0).then(|| vec3(lean.x, (1.0 - lean.length_squared()).sqrt(), lean.y)),
        cannon: flag(1).then(|| Cannon { yaw: at(17, UNIT), pitch: at(18, UNIT) }),
        spent: share(19, UNIT / 2.0),
        thrust: vec2(at(20, UNIT / 2.0), at(21, UNIT / 2.0)).clamp_length_max(1.0),
        arms: flag(2)
            .then(|| WeaponsView { slots: [slot(0), slot(1)], warning: share(22, UNIT / 2.0) }),
        age: now - Ticks(row[27] as u32),
        shield: Ticks(row[28] as u32) - now,
        burning: flag(3),
        guarded: flag(4),
    }
}
