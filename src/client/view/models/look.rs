//! The types that describe the effects and animation of a weapon, a shot or an arcade enemy.

use bevy::prelude::*;

pub(crate) struct WeaponLook {
    pub muzzle: Muzzle,
    /// From 0 to 1.
    pub recoil: f32,
}

/// What appears at the muzzle.
pub(crate) enum Muzzle {
    None,
    Flash,
    /// A larger flash, and puffs of smoke.
    Smoke,
    Flame,
    /// A ring round the vehicle.
    Halo,
}

#[derive(Clone, Copy)]
pub(crate) struct ShotLook {
    pub glow: Glow,
    /// Whether it leaves a trail in its side's colour.
    pub trail: bool,
    pub bounce: BounceEffect,
    pub warning: GroundWarning,
    /// The radius of its blob shadow, as a fraction of its width.
    pub shadow: f32,
    /// Whether rings spread from what it hits.
    pub ripples: bool,
    /// Whether its model spins, though its body does not.
    pub tumbles: bool,
}

/// The additive sprite that follows a shot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Glow {
    None,
    /// It blinks, faster as its lifetime runs out.
    Fuse,
    /// A ring at its trigger radius, once it is armed.
    TriggerRing,
    /// A streak in its side's colour.
    Tracer,
    /// A streak of fire.
    Exhaust,
    /// A billboard in this colour, or in its side's if `None`.
    Halo(Option<Color>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BounceEffect {
    None,
    Dust,
    Sparks,
}

/// What is drawn on the ground to warn of a shot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GroundWarning {
    None,
    /// Its blast radius, when it is near a player.
    BlastRing,
    /// Where it will come down.
    LandingMark,
}

pub(crate) struct FlyerLook {
    pub animation: FlyerAnimation,
    /// Whether fire streams from its tail.
    pub exhaust: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FlyerAnimation {
    /// It turns only as its body does.
    None,
    /// It alternates between two frames.
    Walk,
    /// It tilts as it climbs and dives.
    Bank,
    /// It turns steadily, like a saucer.
    Spin,
}
