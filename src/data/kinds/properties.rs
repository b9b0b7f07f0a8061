//! Components and properties that weapon and enemy definitions share. Their systems are in `sim`.

use bevy::prelude::*;
use serde::Serialize;

use super::{Kind, Weapon};
use crate::data::tuning::Tuning;

/// Makes an entity explode when it despawns.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub(crate) struct Blast {
    /// Damage and impulse fall linearly to zero at this distance from a body's surface.
    pub radius: f32,
    /// Damage at the centre.
    pub damage: f32,
    /// Impulse at the centre.
    pub impulse: f32,
}

impl Blast {
    pub(crate) fn new(radius: f32, damage: f32, impulse: f32) -> Self {
        Self { radius, damage, impulse }
    }
}

/// Makes an entity spawn a ring of others when it despawns.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub(crate) struct Burst {
    pub kind: Kind,
    pub count: u32,
    /// Their outward speed.
    pub speed: f32,
    /// A velocity added to all of them.
    pub drift: Vec3,
}

/// What a shot does on contact. Collision groups already keep it from hitting its own side.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub(crate) enum Projectile {
    /// Bounces off everything but a vehicle.
    Bouncing,
    /// Damages the first thing that it touches, after bouncing off scenery `ricochets` times.
    Striking { damage: f32, ricochets: u32 },
    /// Attaches to the first thing that it touches.
    Sticking,
}

/// The mass and coefficients of a dynamic body. Friction and restitution apply on a plain block.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BodyMaterial {
    pub mass: f32,
    pub friction: f32,
    pub restitution: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
}

impl BodyMaterial {
    /// A material with no damping.
    pub(crate) fn new(mass: f32, friction: f32, restitution: f32) -> Self {
        Self { mass, friction, restitution, linear_damping: 0.0, angular_damping: 0.0 }
    }

    /// The friction and restitution of a crate.
    pub(crate) fn wood(mass: f32, tuning: &Tuning) -> Self {
        Self::new(mass, tuning.crates.friction, tuning.crates.restitution)
    }

    pub(crate) fn ball(Tuning { ball, .. }: &Tuning) -> Self {
        Self {
            linear_damping: ball.linear_damping,
            angular_damping: ball.angular_damping,
            ..Self::new(ball.mass, ball.friction, ball.restitution)
        }
    }

    pub(crate) fn grenade(Tuning { grenade, .. }: &Tuning) -> Self {
        Self {
            linear_damping: grenade.linear_damping,
            ..Self::new(grenade.mass, grenade.friction, grenade.restitution)
        }
    }

    /// Sets both the linear and the angular damping.
    pub(crate) fn damped(self, damping: f32) -> Self {
        Self { linear_damping: damping, angular_damping: damping, ..self }
    }
}

/// An enemy's primary and secondary weapon in each phase. Only a boss has more than one phase.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PhaseWeapons(pub &'static [&'static [Weapon]]);

impl PhaseWeapons {
    /// The last entry also applies to any later phase.
    pub(crate) fn in_phase(self, phase: usize) -> [Option<Weapon>; 2] {
        let weapons = self.0.get(phase).or(self.0.last()).copied().unwrap_or_default();
        [weapons.first().copied(), weapons.get(1).copied()]
    }
}

/// What a boss launches at each change of phase.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Escort {
    pub kind: Kind,
    pub count: u32,
}

/// How an enemy appears in the generated waves of an endless level.
#[derive(Debug, Clone, Copy)]
pub(crate) enum EndlessEntry {
    /// It may appear from `first_wave` on, and uses up `cost` of a wave's budget.
    Regular { first_wave: u32, cost: f32 },
    /// It is one of the bosses that the boss waves cycle through.
    Boss,
}
