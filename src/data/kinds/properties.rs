//! Components and properties that weapon and enemy definitions share. Their systems are in `sim`.

use bevy::prelude::*;
use serde::Serialize;

use super::{Kind, Weapon};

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
    Bouncing(Banking),
    /// Damages the first thing that it touches and does not bank off.
    Striking { damage: f32, banking: Banking },
    /// Attaches to the first thing that it touches.
    Sticking,
}

impl Projectile {
    pub(crate) fn banking(self) -> Banking {
        match self {
            Self::Bouncing(banking) | Self::Striking { banking, .. } => banking,
            Self::Sticking => Banking::NONE,
        }
    }
}

/// How a shot gains from coming off walls and machines.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Banking {
    /// The most banks that count. A straight shot ends at the next wall.
    pub ricochets: u32,
    /// What each bank multiplies its damage by.
    pub gain: f32,
}

impl Banking {
    pub(crate) const NONE: Self = Self { ricochets: 0, gain: 1.0 };

    /// The factor on the damage of a shot that has banked this often. `share` is how much of the gain it gets.
    pub(crate) fn strength(self, banks: u8, share: f32) -> f32 {
        (0..banks).fold(1.0, |strength, _| strength * 1f32.lerp(self.gain, share))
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
