//! `WeaponDef`, `ShotDef` and their parts: the types that the definitions in `weapons.rs` fill in.

use bevy::prelude::*;

use super::{Banking, Blast, BodyMaterial, Burst, Projectile, Shot};
use crate::data::tuning::Tuning;

/// How a weapon fires.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WeaponDef {
    /// Seconds between shots.
    pub reload: f32,
    /// Shots in one pickup.
    pub ammo: u32,
    pub fire_mode: FireMode,
    /// Seconds for which a bot holds the trigger in one attack, if not just a tap.
    pub bot_burst: Option<f32>,
}

impl WeaponDef {
    pub(super) fn new(reload: f32, ammo: u32, fire_mode: FireMode) -> Self {
        Self { reload, ammo, fire_mode, bot_burst: None }
    }

    /// The slot that it takes when picked up: 0 if it is thrown or dropped, and otherwise 1.
    pub(crate) fn slot(self) -> usize {
        if matches!(self.fire_mode, FireMode::Lob(..) | FireMode::Drop(_)) { 0 } else { 1 }
    }
}

/// What firing does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FireMode {
    /// Throws a shot so that it lands on the aim point.
    Lob(Shot, Lob),
    /// Fires shots in straight lines.
    Straight(Volley),
    /// Leaves a shot on the ground behind the vehicle.
    Drop(Shot),
    /// Burns everything in a cone.
    Cone,
    /// Strikes a chain of targets.
    Beam,
    /// Repairs the ally that is aimed at.
    Repair,
    /// Destroys the vehicle that fires it.
    Detonate,
    /// Raises a shield that destroys the first enemy to touch it.
    Ward,
}

/// Straight shots, fanned evenly about the aim.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Volley {
    pub shot: Shot,
    pub speed: f32,
    pub count: u8,
    /// Radians between two shots.
    pub spread: f32,
    /// Whether each upgrade adds a shot.
    pub upgrades: bool,
    /// Whether it flies level, however high the aim is.
    pub flies_level: bool,
}

impl Volley {
    pub(super) fn single(shot: Shot, speed: f32) -> Self {
        Self { shot, speed, count: 1, spread: 0.0, upgrades: false, flies_level: false }
    }
    /// The direction of its middle shot, for a cannon that points in `direction`.
    pub(crate) fn direction(self, direction: Vec3) -> Vec3 {
        if self.flies_level { direction.with_y(0.0).normalize_or(direction) } else { direction }
    }
}

/// How far a weapon throws, and how high.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lob {
    /// The longest throw, in metres.
    pub range: f32,
    /// The seconds that the longest throw is in the air.
    pub flight_time: f32,
}

impl Lob {
    /// The throw of a grenade.
    pub fn grenade(tuning: &Tuning) -> Self {
        Self { range: tuning.grenade.range, flight_time: tuning.grenade.flight_time }
    }
}

/// How a projectile flies, and what it does.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ShotDef {
    /// The size that its model is built at. It must not depend on the tuning.
    pub size: Vec3,
    pub shape: ShotShape,
    pub material: BodyMaterial,
    pub gravity: Gravity,
    /// Whether it has CCD however slowly it is fired.
    pub always_ccd: bool,
    /// Seconds until it despawns by itself.
    pub lifetime: f32,
    pub trigger: ShotTrigger,
    pub blast: Option<Blast>,
    pub burst: Option<Burst>,
    /// The area that bots avoid while it exists.
    pub threat: Option<Threat>,
}

impl ShotDef {
    /// A shot with a grenade's body.
    pub(super) fn lobbed(lifetime: f32, contact: Projectile, tuning: &Tuning) -> Self {
        Self {
            size: Vec3::splat(0.4),
            shape: ShotShape::TunedSphere(tuning.grenade.radius),
            material: BodyMaterial::grenade(tuning),
            gravity: Gravity::Normal,
            always_ccd: false,
            lifetime,
            trigger: ShotTrigger::Contact(contact),
            blast: None,
            burst: None,
            threat: None,
        }
    }

    /// A weightless shot with a bullet's mass, which damages the first thing that it touches.
    pub(super) fn straight(lifetime: f32, damage: f32, tuning: &Tuning) -> Self {
        Self {
            shape: ShotShape::Sphere,
            material: BodyMaterial::new(tuning.bullet.mass, 0.0, 0.0),
            gravity: Gravity::None,
            ..Self::lobbed(
                lifetime,
                Projectile::Striking { damage, banking: Banking::NONE },
                tuning,
            )
        }
    }

    /// A straight shot that comes off walls at the speed that it met them with.
    pub(super) fn banking(lifetime: f32, damage: f32, banking: Banking, tuning: &Tuning) -> Self {
        Self {
            material: BodyMaterial::new(tuning.bullet.mass, 0.0, 1.0),
            trigger: ShotTrigger::Contact(Projectile::Striking { damage, banking }),
            always_ccd: true,
            ..Self::straight(lifetime, damage, tuning)
        }
    }

    /// The radius of its collider.
    pub(crate) fn radius(&self) -> f32 {
        match self.shape {
            ShotShape::TunedSphere(radius) => radius,
            ShotShape::Sphere | ShotShape::Cylinder => self.size.x / 2.0,
        }
    }

    /// What it does on contact, unless it ignores contacts.
    pub(crate) fn projectile(&self) -> Option<Projectile> {
        match self.trigger {
            ShotTrigger::Contact(projectile) => Some(projectile),
            ShotTrigger::Proximity { .. } => None,
        }
    }

    /// Whether it acts as a prop, and so can be shot, pushed and struck by lightning.
    pub(crate) fn is_prop(&self) -> bool {
        matches!(self.trigger, ShotTrigger::Proximity { .. })
    }

    /// Zero if it does not explode.
    pub(crate) fn blast_radius(&self) -> f32 {
        self.blast.map_or(0.0, |blast| blast.radius)
    }
}

/// A shot's collider.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ShotShape {
    /// As wide as the shot's size.
    Sphere,
    /// Of this radius, to which the model is scaled.
    TunedSphere(f32),
    /// Upright, and of the shot's size.
    Cylinder,
}

/// Whether gravity acts on a shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gravity {
    None,
    /// It falls, except in an arcade field.
    Normal,
    /// It falls in an arcade field too.
    Always,
}

/// What ends a shot before its lifetime does.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ShotTrigger {
    Contact(Projectile),
    /// An opponent within `radius`, once `arming` seconds have passed.
    Proximity {
        radius: f32,
        arming: f32,
    },
}

/// The area that a shot makes dangerous, for bots to avoid.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Threat {
    pub area: ThreatArea,
    pub radius: f32,
    /// Its importance relative to other threats; a grenade's is 1.
    pub weight: f32,
}

/// A part of a shot's path, seen from above.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ThreatArea {
    /// From where it lands to where it will have bounced to.
    AfterLanding,
    /// The last tenth of its flight.
    BeforeLanding,
    Landing,
    /// Its path for the rest of its lifetime.
    UntilExpiry,
    /// Where it lies. Its own side ignores it.
    InPlace,
    /// Its path over this many seconds. Only bots that dodge straight shots avoid it.
    Ahead(f32),
}
