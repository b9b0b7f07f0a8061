//! Bursts, which split a despawning thing into a ring of others, and boss phases.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::Serialize;

use super::{Despawning, Field, Health, Shield};
use crate::{
    data::{Burst, Kind, level::Object, tuning::Tuning},
    sim::{
        Attribution, Clock, Id, LayerMask, Owner, SimEvent, SimEvents, Size, SpatialQuery,
        archetypes, seconds, spawn_owned,
    },
};

/// An enemy that enters a new phase with each third of its health that it loses.
#[derive(Component, Debug, Serialize)]
pub struct Boss {
    /// 0, 1 or 2.
    pub phase: u8,
    /// What it spawns at each change of phase.
    pub(crate) escort: Burst,
}

impl Boss {
    const PHASES: u8 = 3;

    /// The phase that goes with this much health.
    fn phase_at(health: Health) -> u8 {
        let lost = 1.0 - health.fraction();
        // With very little health left, `lost` rounds to 1.
        ((lost * f32::from(Self::PHASES)) as u8).min(Self::PHASES - 1)
    }
}

impl Burst {
    /// The ring starts `radius` from `centre`, or nearer where scenery is in the way.
    fn spawn(self, world: &mut World, centre: Vec3, radius: f32, attribution: Attribution) {
        let in_field = world.contains_resource::<Field>();
        let owner = if self.kind.is_vehicle() { Owner::Nobody } else { Owner::Firer(attribution) };
        for index in 0..self.count {
            let on_circle = Vec2::from_angle(TAU * index as f32 / self.count as f32).extend(0.0);
            let outward = if in_field { on_circle } else { on_circle.xzy() };
            let wall = SpatialQuery::of(world).sphere_cast(
                centre,
                centre + outward * radius,
                self.kind.default_size().x * 0.45,
                LayerMask::SCENERY,
            );
            let position = centre + outward * wall.map_or(radius, |hit| hit.distance);
            let velocity = outward * self.speed + self.drift;
            spawn_owned(world, &Object { velocity, ..Object::new(self.kind, position) }, owner);
        }
    }
}

pub(super) fn spawn_bursts(
    mut commands: Commands,
    bursting: Query<(&Burst, &Despawning, &Kind, &Transform, &Size, &Attribution)>,
    mut events: ResMut<SimEvents>,
) {
    for (&burst, &despawning, &kind, pose, size, &attribution) in &bursting {
        if despawning == Despawning::Silent {
            continue;
        }
        let at = pose.translation;
        let radius = if burst.kind.is_vehicle() { size.radius() * 0.75 } else { 0.0 };
        commands.queue(move |world: &mut World| burst.spawn(world, at, radius, attribution));
        events.push(SimEvent::Burst { kind, at });
    }
}

pub(super) fn advance_boss_phases(
    mut commands: Commands,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut bosses: Query<(Entity, &mut Boss, &Health, &Id, &Transform, &Size)>,
    mut events: ResMut<SimEvents>,
) {
    for (entity, mut boss, &health, &id, pose, size) in &mut bosses {
        if health.left <= 0.0 || Boss::phase_at(health) <= boss.phase {
            continue;
        }
        boss.phase += 1;
        commands
            .entity(entity)
            .insert(Shield { until: clock.now + seconds(tuning.gadget.phase_shield) })
            .queue(|mut boss: EntityWorldMut| archetypes::apply_tuning(&mut boss));

        let escort = boss.escort;
        let at = pose.translation;
        let radius = size.radius() + 1.2;
        commands.queue(move |world: &mut World| escort.spawn(world, at, radius, default()));
        events.push(SimEvent::Enraged { id, at });
    }
}
