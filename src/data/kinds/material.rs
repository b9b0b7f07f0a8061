//! The mass, friction, restitution and damping of each kind of dynamic body.

use std::f32::consts::{FRAC_PI_4, FRAC_PI_6};

use bevy::{math::FloatPow, prelude::*};

use super::Kind;
use crate::data::{
    level::{Properties, Property},
    tuning::Tuning,
};

/// The solver loses precision on bodies outside this range of kilograms.
const MASS_LIMITS: [f32; 2] = [0.01, 1e6];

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
    /// The material of a `kind` of this `size`, unless that kind is never a dynamic body.
    pub(crate) fn of(kind: Kind, size: Vec3, tuning: &Tuning) -> Option<Self> {
        let Tuning { tank, parts, .. } = tuning;
        let [least, most] = MASS_LIMITS;
        // The tuning gives the mass at the default size.
        let wood = |mass: f32| {
            let scale = (size / kind.default_size()).element_product();
            Self::wood((mass * scale).clamp(least, most), tuning)
        };
        // `fill` is the share of its bounding box that the shape takes up.
        let part = |fill: f32| {
            let mass = (size.element_product() * fill * parts.density).clamp(least, most);
            Self {
                linear_damping: parts.linear_damping,
                angular_damping: parts.angular_damping,
                ..Self::new(mass, parts.friction, parts.restitution)
            }
        };
        Some(match kind {
            Kind::Tank => Self::new(tank.mass, 0.0, 0.0),
            Kind::Enemy(enemy) => Self::new(tank.mass * enemy.def(tuning).scale.cubed(), 0.0, 0.0),
            Kind::Ball => Self::ball(tuning),
            Kind::Orb => Self::new(30.0, 0.0, 1.0).damped(tuning.orb.damping),
            Kind::Ship | Kind::Jet => Self::new(30.0, 0.0, 0.0),
            Kind::Flyer(_) => Self::new(size.element_product() * 12.0, 0.0, 1.0),
            Kind::Shot(shot) => shot.def(tuning).material,
            Kind::Crate => wood(tuning.crates.mass),
            Kind::LooseBox => wood(tuning.boxes.loose_mass),
            Kind::Bunker => wood(tuning.ship.block_mass).damped(2.0),
            Kind::Barrel => Self { angular_damping: 1.5, ..wood(tuning.barrel.mass) },
            Kind::Debris => Self::wood(1.0, tuning),
            Kind::Sphere => part(FRAC_PI_6),
            Kind::Slab => part(1.0),
            Kind::Cylinder => part(FRAC_PI_4),
            Kind::Box
            | Kind::Platform
            | Kind::Brick
            | Kind::Bumper
            | Kind::Target
            | Kind::Plate
            | Kind::Boost
            | Kind::Checkpoint
            | Kind::Gate
            | Kind::Goal
            | Kind::Ruler
            | Kind::Pad
            | Kind::Pickup(_) => return None,
        })
    }

    /// The same, but for the values that an object was given.
    pub(crate) fn with(self, properties: &Properties, tuning: &Tuning) -> Self {
        let given = |property, usual| properties.get(property, tuning).unwrap_or(usual);
        Self {
            mass: given(Property::Mass, self.mass),
            friction: given(Property::Friction, self.friction),
            restitution: given(Property::Restitution, self.restitution),
            linear_damping: given(Property::LinearDamping, self.linear_damping),
            angular_damping: given(Property::AngularDamping, self.angular_damping),
        }
    }

    /// A material with no damping.
    pub(crate) fn new(mass: f32, friction: f32, restitution: f32) -> Self {
        Self { mass, friction, restitution, linear_damping: 0.0, angular_damping: 0.0 }
    }

    /// The friction and restitution of a crate.
    pub(crate) fn wood(mass: f32, tuning: &Tuning) -> Self {
        Self::new(mass, tuning.crates.friction, tuning.crates.restitution)
    }

    fn ball(Tuning { ball, .. }: &Tuning) -> Self {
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
