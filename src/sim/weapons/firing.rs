//! Firing, input buffering, reloading and ammunition, for every armed vehicle.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::{Deserialize, Serialize};

use super::InstantAttack;
use crate::{
    data::{FireMode, Kind, Shot, Volley, Weapon, level::Object, tuning::Tuning},
    sim::{
        Attribution, Cause, Clock, Controls, Firing, Id, LayerMask, Owner, Seat, Side, SimEvent,
        SimEvents, Size, SpatialQuery, Throw, Ticks,
        mechanics::{Damage, Health, Ward},
        physics::PhysicsQuery,
        seconds, spawn_owned, yaw_of,
    },
};

/// A press is buffered for this long while the cannon turns or finishes reloading.
const INPUT_BUFFER: Ticks = Ticks(20);
const MAX_UPGRADE_LEVEL: u8 = 3;

/// What the primary and the secondary button fire when nothing has been picked up.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub(crate) struct Loadout(pub [Option<Weapon>; 2]);

impl Loadout {
    /// Only a primary weapon.
    pub(crate) fn of(weapon: Weapon) -> Self {
        Self([Some(weapon), None])
    }
}

/// Where a vehicle's weapons point. The vehicle keeps it up to date.
#[derive(Component, Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct Aim {
    /// Where shots start: inside its own body, so never inside or beyond a wall.
    pub origin: Vec3,
    /// Which way a straight shot goes.
    pub direction: Vec3,
    /// Where a lobbed shot lands.
    pub target: Vec3,
    /// Whether it has finished turning.
    pub steady: bool,
}

/// The state of a vehicle's two weapons.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct WeaponSlots {
    slots: [WeaponSlot; 2],
    upgrade_level: u8,
    /// How near an enemy is to firing, from 0 to 1. Its AI sets this, to warn the player.
    pub warning: f32,
}

#[derive(Debug, Default, Serialize)]
struct WeaponSlot {
    /// Replaces the loadout's weapon until its ammunition runs out.
    picked_up: Option<PickedUpWeapon>,
    held: bool,
    /// A press that has not yet led to a shot.
    pressed_at: Option<Ticks>,
    fired_at: Option<Ticks>,
}

#[derive(Debug, Clone, Copy, Serialize)]
struct PickedUpWeapon {
    weapon: Weapon,
    /// At least 1.
    ammo: u32,
}

/// A vehicle's weapons in a snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct WeaponsView {
    /// What each button fires.
    pub slots: [Option<SlotView>; 2],
    /// How near an enemy is to firing, from 0 to 1.
    pub warning: f32,
}

/// One weapon in a snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SlotView {
    /// The weapon in the slot.
    pub weapon: Weapon,
    /// How far it has reloaded, from 0 to 1.
    pub loaded: f32,
    /// Shots left, if they are counted.
    pub ammo: Option<u32>,
}

impl WeaponSlots {
    /// Adds one pickup's worth of `weapon`.
    pub(crate) fn stock(&mut self, weapon: Weapon, tuning: &Tuning) {
        let def = weapon.def(tuning);
        let slot = &mut self.slots[def.slot()];
        let ammo = match slot.picked_up {
            Some(current) if current.weapon == weapon => current.ammo + def.ammo,
            _ => def.ammo,
        };
        slot.picked_up = (ammo > 0).then_some(PickedUpWeapon { weapon, ammo });
    }

    /// Adds one shot to the volley of each weapon that can be upgraded.
    pub(crate) fn upgrade(&mut self) {
        self.upgrade_level = (self.upgrade_level + 1).min(MAX_UPGRADE_LEVEL);
    }

    pub(in crate::sim) fn view(
        &self,
        loadout: Loadout,
        now: Ticks,
        tuning: &Tuning,
    ) -> WeaponsView {
        let slot_view = |index: usize| {
            let slot = &self.slots[index];
            let weapon = slot.picked_up.map(|picked_up| picked_up.weapon).or(loadout.0[index])?;
            let reload = seconds(weapon.def(tuning).reload);
            let loaded = slot
                .fired_at
                .map_or(1.0, |fired| ((now - fired).0 as f32 / reload.0 as f32).min(1.0));
            Some(SlotView { weapon, loaded, ammo: slot.picked_up.map(|picked_up| picked_up.ammo) })
        };
        WeaponsView { slots: [slot_view(0), slot_view(1)], warning: self.warning }
    }
}

impl WeaponSlot {
    /// Records the button, and returns whether to fire: it is held, or a press is still buffered.
    fn update_trigger(&mut self, held: bool, now: Ticks) -> bool {
        if held && !self.held {
            self.pressed_at = Some(now);
        }
        self.held = held;
        held || self.pressed_at.is_some_and(|pressed| now - pressed <= INPUT_BUFFER)
    }

    fn record_shot(&mut self, now: Ticks) {
        self.pressed_at = None;
        self.fired_at = Some(now);
        match &mut self.picked_up {
            Some(picked_up) if picked_up.ammo > 1 => picked_up.ammo -= 1,
            _ => self.picked_up = None,
        }
    }
}

pub(super) fn fire_weapons(
    mut commands: Commands,
    physics: PhysicsQuery,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut vehicles: Query<(
        Entity,
        &mut WeaponSlots,
        &Loadout,
        &Aim,
        &Controls,
        &Health,
        (&Transform, &Size, &Velocity),
        (&Id, &Kind, &Side, Option<&Seat>),
    )>,
    mut attacks: MessageWriter<InstantAttack>,
    mut damage: MessageWriter<Damage>,
    mut events: ResMut<SimEvents>,
) {
    for (
        vehicle,
        mut slots,
        &loadout,
        &aim,
        controls,
        health,
        (pose, size, velocity),
        (&id, &kind, &side, seat),
    ) in &mut vehicles
    {
        let buttons = [controls.buttons.primary, controls.buttons.secondary];
        for (index, held) in buttons.into_iter().enumerate() {
            let wants_to_fire = slots.slots[index].update_trigger(held, clock.now);
            if !wants_to_fire || !aim.steady {
                continue;
            }
            let Some(SlotView { weapon, loaded: 1.0, .. }) =
                slots.view(loadout, clock.now, &tuning).slots[index]
            else {
                continue;
            };
            slots.slots[index].record_shot(clock.now);

            let firing = seat.map(|_| Firing { weapon, at: clock.now });
            let attribution = Attribution { firing, ..Attribution::of(id, seat.copied(), side) };
            let mut direction = aim.direction;
            match weapon.def(&tuning).fire_mode {
                FireMode::Lob(shot, lob) => {
                    let throw = Throw {
                        yaw: yaw_of(direction),
                        ..lob.solve(aim.origin, aim.target, &tuning)
                    };
                    direction = throw.velocity(&tuning).linear.normalize_or(direction);
                    spawn_shot(
                        &mut commands,
                        shot,
                        aim.origin,
                        throw.velocity(&tuning),
                        attribution,
                    );
                }
                FireMode::Straight(volley) => {
                    spawn_volley(&mut commands, volley, slots.upgrade_level, aim, attribution);
                }
                FireMode::Drop(shot) => {
                    let behind = -velocity.linear.with_y(0.0).normalize_or(direction.with_y(0.0));
                    let position = drop_position(
                        physics.spatial_query(),
                        pose.translation,
                        size.radius(),
                        behind,
                    );
                    spawn_shot(&mut commands, shot, position, Velocity::zero(), attribution);
                }
                FireMode::Detonate => {
                    damage.write(Damage {
                        target: vehicle,
                        amount: health.left,
                        cause: Cause::Blast(kind),
                        attribution,
                        from: None,
                    });
                }
                FireMode::Ward => {
                    commands.entity(vehicle).insert(Ward);
                }
                fire_mode @ (FireMode::Cone | FireMode::Beam | FireMode::Repair) => {
                    attacks.write(InstantAttack { fire_mode, vehicle, aim, attribution });
                }
            }

            events.push(SimEvent::Fired {
                id,
                seat: attribution.seat,
                weapon,
                at: aim.origin,
                direction,
            });
        }
    }
}

fn spawn_shot(
    commands: &mut Commands,
    shot: Shot,
    position: Vec3,
    velocity: Velocity,
    attribution: Attribution,
) {
    let object = Object {
        velocity: velocity.linear,
        angular_velocity: velocity.angular,
        ..Object::new(Kind::Shot(shot), position)
    };
    commands.queue(move |world: &mut World| {
        spawn_owned(world, &object, Owner::Firer(attribution));
    });
}

/// Fans a volley's shots out evenly about the aim.
fn spawn_volley(
    commands: &mut Commands,
    volley: Volley,
    upgrade_level: u8,
    aim: Aim,
    attribution: Attribution,
) {
    let Volley { shot, speed, count, spread, upgrades, .. } = volley;
    let count = if upgrades { count + upgrade_level } else { count };
    let direction = volley.direction(aim.direction);
    for index in 0..count {
        let turn = Quat::from_rotation_z(spread * (f32::from(index) - f32::from(count - 1) / 2.0));
        let velocity = Velocity::linear(turn * direction * speed);
        spawn_shot(commands, shot, aim.origin, velocity, attribution);
    }
}

/// Where a dropped shot starts: near the ground just behind the vehicle, but not beyond a wall.
fn drop_position(spatial: SpatialQuery, centre: Vec3, radius: f32, behind: Vec3) -> Vec3 {
    let start = centre - Vec3::Y * (radius - 0.5);
    let max_distance = radius + 0.6;
    let wall = spatial.sphere_cast(start, start + behind * max_distance, 0.4, LayerMask::SCENERY);
    start + behind * wall.map_or(max_distance, |hit| hit.distance)
}
