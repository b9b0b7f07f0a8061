//! Triggers, reloading and ammunition, for every vehicle that is armed.

use crate::data::Volley;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::{Deserialize, Serialize};

use super::InstantAttack;
use crate::{
    data::{Delivery, Kind, Weapon, level::Object, tuning::Tuning},
    sim::{
        Attribution, Cause, Clock, Controls, Id, LayerMask, Owner, Seat, Side, SimEvent, SimEvents,
        Size, Throw, Ticks,
        mechanics::{Damage, Health, Ward},
        physics::PhysicsQuery,
        seconds, spawn_owned, yaw_of,
    },
};

/// A press is kept this long while the cannon turns or finishes reloading.
const PATIENCE: Ticks = Ticks(20);
const MAX_POWER: u8 = 3;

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
    /// Where a lobbed one comes down.
    pub target: Vec3,
    /// Whether it has finished turning.
    pub steady: bool,
}

/// The state of a vehicle's two weapons.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct WeaponSlots {
    slots: [WeaponSlot; 2],
    power: u8,
    /// How near an enemy is to firing, from 0 to 1. Its brain shows this as a warning.
    pub warning: f32,
}

#[derive(Debug, Default, Serialize)]
struct WeaponSlot {
    /// A weapon that was picked up, and its shots left.
    loot: Option<(Weapon, u32)>,
    held: bool,
    pressed: Option<Ticks>,
    fired: Option<Ticks>,
}

/// An armament in a snapshot.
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
    /// Which.
    pub weapon: Weapon,
    /// How far it has reloaded, from 0 to 1.
    pub loaded: f32,
    /// Shots left, if they are counted.
    pub ammo: Option<u32>,
}

impl WeaponSlots {
    /// Adds one pickup's worth of `weapon`.
    pub(crate) fn stock(&mut self, weapon: Weapon, tuning: &Tuning) {
        let spec = weapon.def(tuning);
        let loot = &mut self.slots[spec.slot()].loot;
        let had = loot.filter(|&(held, _)| held == weapon).map_or(0, |(_, ammo)| ammo);
        *loot = Some((weapon, had + spec.ammo)).filter(|&(_, ammo)| ammo > 0);
    }

    /// Makes weapons that can be upgraded one step better.
    pub(crate) fn upgrade(&mut self) {
        self.power = (self.power + 1).min(MAX_POWER);
    }

    pub(in crate::sim) fn view(
        &self,
        loadout: Loadout,
        now: Ticks,
        tuning: &Tuning,
    ) -> WeaponsView {
        let slot = |index: usize| {
            let slot = &self.slots[index];
            let weapon = slot.loot.map(|(weapon, _)| weapon).or(loadout.0[index])?;
            let reload = seconds(weapon.def(tuning).reload);
            let loaded =
                slot.fired.map_or(1.0, |fired| ((now - fired).0 as f32 / reload.0 as f32).min(1.0));
            Some(SlotView { weapon, loaded, ammo: slot.loot.map(|(_, ammo)| ammo) })
        };
        WeaponsView { slots: [slot(0), slot(1)], warning: self.warning }
    }
}

impl WeaponSlot {
    /// Whether a shot is wanted: the button is held, or was pressed a moment ago in vain.
    fn pull(&mut self, held: bool, now: Ticks) -> bool {
        if held && !self.held {
            self.pressed = Some(now);
        }
        self.held = held;
        held || self.pressed.is_some_and(|pressed| now - pressed <= PATIENCE)
    }

    fn spend(&mut self, now: Ticks) {
        (self.pressed, self.fired) = (None, Some(now));
        self.loot =
            self.loot.filter(|&(_, ammo)| ammo > 1).map(|(weapon, ammo)| (weapon, ammo - 1));
    }
}

pub(super) fn fire(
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
        (pose, size, motion),
        (&id, &kind, &side, seat),
    ) in &mut vehicles
    {
        for (index, held) in
            [controls.buttons.primary, controls.buttons.secondary].into_iter().enumerate()
        {
            if !slots.slots[index].pull(held, clock.now) || !aim.steady {
                continue;
            }
            let Some(SlotView { weapon, loaded: 1.0, .. }) =
                slots.view(loadout, clock.now, &tuning).slots[index]
            else {
                continue;
            };
            slots.slots[index].spend(clock.now);

            let attribution =
                Attribution { by: Some(id), seat: seat.copied(), side: Some(side), ..default() };
            let mut launch = |shot, position, velocity: Velocity| {
                let object =
                    Object { velocity: velocity.linear, ..Object::new(Kind::Shot(shot), position) };
                commands.queue(move |world: &mut World| {
                    let entity = spawn_owned(world, &object, Owner::Firer(attribution));
                    world.entity_mut(entity).insert(velocity);
                });
            };
            let mut direction = aim.direction;
            match weapon.def(&tuning).delivery {
                Delivery::Lob(shot, lob) => {
                    let throw = Throw {
                        yaw: yaw_of(direction),
                        ..lob.solve(aim.origin, aim.target, &tuning)
                    };
                    direction = throw.velocity(&tuning).linear.normalize_or(direction);
                    launch(shot, aim.origin, throw.velocity(&tuning));
                }
                Delivery::Straight(Volley { shot, speed, count, spread, upgrades, banks }) => {
                    let count = if upgrades { count + slots.power } else { count };
                    let aimed = if banks {
                        direction.with_y(0.0).normalize_or(direction)
                    } else {
                        direction
                    };
                    for place in 0..count {
                        let turn = Quat::from_rotation_z(
                            spread * (f32::from(place) - f32::from(count - 1) / 2.0),
                        );
                        launch(shot, aim.origin, Velocity::linear(turn * aimed * speed));
                    }
                }
                Delivery::Drop(shot) => {
                    let behind = -motion.linear.with_y(0.0).normalize_or(direction.with_y(0.0));
                    let (low, reach) =
                        (pose.translation - Vec3::Y * (size.radius() - 0.5), size.radius() + 0.6);
                    let room = physics
                        .spatial_query()
                        .sphere_cast(low, low + behind * reach, 0.4, LayerMask::SCENERY)
                        .map_or(reach, |hit| hit.distance);
                    launch(shot, low + behind * room, Velocity::zero());
                }
                Delivery::Detonate => {
                    _ = damage.write(Damage {
                        target: vehicle,
                        amount: health.left,
                        cause: Cause::Blast(kind),
                        attribution,
                        from: None,
                    })
                }
                Delivery::Ward => _ = commands.entity(vehicle).insert(Ward),
                delivery @ (Delivery::Cone | Delivery::Beam | Delivery::Mend) => {
                    attacks.write(InstantAttack { delivery, vehicle, aim, attribution });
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
