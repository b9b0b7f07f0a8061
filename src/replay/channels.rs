//! Quantises a thing to a row of integers. The order and the scales are part of the file format.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Ticks,
    data::Weapon,
    sim::{
        Id, Seat, Side, Thing,
        machines::PartInfo,
        mechanics::{Health, Mover},
        vehicles::Cannon,
        weapons::{SlotView, WeaponsView},
    },
};

pub(crate) const CHANNELS: usize = 30;
pub(crate) type Row = [i32; CHANNELS];

// Where each value starts in a row. A vector takes one channel for each component.
const POSITION: usize = 0;
const ROTATION: usize = 3;
const VELOCITY: usize = 7;
const SIZE: usize = 10;
const HEALTH_LEFT: usize = 13;
const HEALTH_FULL: usize = 14;
/// The x and z of the ground's normal.
const GROUND: usize = 15;
const CANNON_YAW: usize = 17;
const CANNON_PITCH: usize = 18;
const SPENT: usize = 19;
const THRUST: usize = 20;
const WARNING: usize = 22;
/// One channel for each of the two weapon slots.
const LOADED: usize = 23;
/// For each slot, the weapon's number in the low byte and its ammunition plus one above that.
const WEAPON: usize = 25;
/// This and the next are ticks of the round, since a duration would change in every frame.
const BORN_AT: usize = 27;
const SHIELD_UNTIL: usize = 28;
const FLAGS: usize = 29;

// The bits of the `FLAGS` channel.
const ON_GROUND: i32 = 1 << 0;
const HAS_CANNON: i32 = 1 << 1;
const HAS_WEAPONS: i32 = 1 << 2;
const BURNING: i32 = 1 << 3;
const GUARDED: i32 = 1 << 4;
const IS_ON: i32 = 1 << 5;
/// The byte above the flags holds how often a shot has banked.
const BANKS_SHIFT: u32 = 8;

// Quantisation steps in one unit of each value.
const LENGTH_SCALE: f32 = 128.0;
const SPEED_SCALE: f32 = 8.0;
const HEALTH_SCALE: f32 = 16.0;
const ROTATION_SCALE: f32 = 256.0;
const NORMAL_SCALE: f32 = 32.0;
const FRACTION_SCALE: f32 = 128.0;
const LOADED_SCALE: f32 = 16.0;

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    firer: Option<Seat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part: Option<PartInfo>,
}

impl From<&Thing> for EntityInfo {
    fn from(&Thing { kind, side, seat, piece_of, mover, firer, part, .. }: &Thing) -> Self {
        Self { kind, side, seat, piece_of, mover, firer, part }
    }
}

/// `weapon_number` counts from 1, since 0 is an empty slot.
pub(crate) fn encode(
    thing: &Thing,
    now: Ticks,
    mut weapon_number: impl FnMut(Weapon) -> i32,
) -> Row {
    let mut row = [0; CHANNELS];
    let mut put = |first: usize, values: &[f32], scale: f32| {
        for (channel, value) in row[first..].iter_mut().zip(values) {
            *channel = (value * scale).round() as i32;
        }
    };
    put(POSITION, &thing.position.to_array(), LENGTH_SCALE);
    put(ROTATION, &thing.rotation.to_array(), ROTATION_SCALE);
    put(VELOCITY, &thing.velocity.to_array(), SPEED_SCALE);
    put(SIZE, &thing.size.to_array(), LENGTH_SCALE);
    if let Some(health) = thing.health {
        put(HEALTH_LEFT, &[health.left], HEALTH_SCALE);
        put(HEALTH_FULL, &[health.full], HEALTH_SCALE);
    }
    if let Some(normal) = thing.ground {
        put(GROUND, &[normal.x, normal.z], NORMAL_SCALE);
    }
    if let Some(cannon) = thing.cannon {
        put(CANNON_YAW, &[cannon.yaw], ROTATION_SCALE);
        put(CANNON_PITCH, &[cannon.pitch], ROTATION_SCALE);
    }
    put(SPENT, &[thing.spent], FRACTION_SCALE);
    put(THRUST, &[thing.thrust.x, thing.thrust.y], FRACTION_SCALE);
    if let Some(arms) = thing.weapons {
        put(WARNING, &[arms.warning], FRACTION_SCALE);
    }

    let slots = [thing.slot(0), thing.slot(1)];
    put(LOADED, &slots.map(|slot| slot.map_or(0.0, |slot| slot.loaded)), LOADED_SCALE);
    for (index, slot) in slots.into_iter().enumerate() {
        if let Some(slot) = slot {
            let ammo = slot.ammo.map_or(0, |ammo| ammo.min(1 << 20) + 1);
            row[WEAPON + index] = weapon_number(slot.weapon) | (ammo << 8) as i32;
        }
    }

    row[BORN_AT] = if thing.age == Ticks(0) { -1 } else { (now - thing.age).0 as i32 };
    row[SHIELD_UNTIL] = if thing.shield == Ticks(0) { 0 } else { (now + thing.shield).0 as i32 };
    row[FLAGS] = i32::from(thing.banks) << BANKS_SHIFT;
    for (bit, is_set) in [
        (ON_GROUND, thing.ground.is_some()),
        (HAS_CANNON, thing.cannon.is_some()),
        (HAS_WEAPONS, thing.weapons.is_some()),
        (BURNING, thing.burning),
        (GUARDED, thing.guarded),
        (IS_ON, thing.is_on),
    ] {
        if is_set {
            row[FLAGS] |= bit;
        }
    }
    row
}

/// The row comes from a file, so its values are clamped to their valid ranges.
pub(crate) fn decode(id: Id, info: EntityInfo, row: &Row, now: Ticks, weapons: &[Weapon]) -> Thing {
    let EntityInfo { kind, side, seat, piece_of, mover, firer, part } = info;
    let get = |channel: usize, scale: f32| row[channel] as f32 / scale;
    let get_vec2 = |first, scale| vec2(get(first, scale), get(first + 1, scale));
    let get_vec3 = |first, scale| get_vec2(first, scale).extend(get(first + 2, scale));
    let get_fraction = |channel, scale| get(channel, scale).clamp(0.0, 1.0);
    let flag = |bit: i32| row[FLAGS] & bit != 0;
    let slot = |index: usize| {
        let packed = row[WEAPON + index];
        let number = (packed & 0xFF) as usize;
        let ammo = packed as u32 >> 8;
        Some(SlotView {
            weapon: *weapons.get(number.checked_sub(1)?)?,
            loaded: get_fraction(LOADED + index, LOADED_SCALE),
            ammo: ammo.checked_sub(1),
        })
    };

    let rotation = get_vec3(ROTATION, ROTATION_SCALE).extend(get(ROTATION + 3, ROTATION_SCALE));
    let full_health = get(HEALTH_FULL, HEALTH_SCALE);
    let normal_xz = get_vec2(GROUND, NORMAL_SCALE).clamp_length_max(0.95);
    Thing {
        id,
        kind,
        side,
        seat,
        piece_of,
        mover,
        position: get_vec3(POSITION, LENGTH_SCALE),
        rotation: Quat::from_vec4(rotation.normalize_or(Vec4::W)),
        velocity: get_vec3(VELOCITY, SPEED_SCALE),
        angular_velocity: Vec3::ZERO,
        mass: None,
        size: get_vec3(SIZE, LENGTH_SCALE).clamp(Vec3::splat(0.01), Vec3::splat(20_000.0)),
        health: (row[HEALTH_FULL] > 0).then(|| Health {
            left: get(HEALTH_LEFT, HEALTH_SCALE).clamp(0.0, full_health),
            full: full_health,
        }),
        ground: flag(ON_GROUND)
            .then(|| vec3(normal_xz.x, (1.0 - normal_xz.length_squared()).sqrt(), normal_xz.y)),
        cannon: flag(HAS_CANNON).then(|| Cannon {
            yaw: get(CANNON_YAW, ROTATION_SCALE),
            pitch: get(CANNON_PITCH, ROTATION_SCALE),
        }),
        spent: get_fraction(SPENT, FRACTION_SCALE),
        thrust: get_vec2(THRUST, FRACTION_SCALE).clamp_length_max(1.0),
        weapons: flag(HAS_WEAPONS).then(|| WeaponsView {
            slots: [slot(0), slot(1)],
            warning: get_fraction(WARNING, FRACTION_SCALE),
        }),
        age: now - Ticks(row[BORN_AT] as u32),
        shield: Ticks(row[SHIELD_UNTIL] as u32) - now,
        burning: flag(BURNING),
        guarded: flag(GUARDED),
        is_on: flag(IS_ON),
        banks: (row[FLAGS] >> BANKS_SHIFT) as u8,
        firer,
        part,
    }
}
