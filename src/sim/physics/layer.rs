//! Collision layers and query masks: the one table of what collides with what.

use std::{fmt, ops::BitOr};

use bevy_rapier3d::prelude::{CollisionGroups, Group};
use strum::IntoEnumIterator;

use crate::{
    data::{Kind, tuning::Tuning},
    sim::{Seat, Side},
};

/// A Rapier collision group. Every collider is in exactly one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CollisionLayer {
    /// Blocks, and other solids that nothing can push.
    Scenery,
    /// Loose solids.
    Prop,
    /// Things to collect.
    Pickup,
    /// Goals, checkpoints and pads.
    Trigger,
    /// Debris, which collides only with scenery.
    Debris,
    /// A shot that nobody fired.
    Stray,
    /// Pressure plates, which sense props as well as vehicles.
    Plate,
    /// A side's vehicles.
    Body(Side),
    /// A side's shots.
    Shot(Side),
}

impl CollisionLayer {
    /// The collision table. Each pair is listed once; [`CollisionLayer::meets`] reads it both ways.
    fn is_listed_with(self, other: Self) -> bool {
        use CollisionLayer::*;
        match (self, other) {
            (Scenery, Prop | Debris | Stray | Body(_) | Shot(_)) => true,
            (Prop, Prop | Stray | Plate | Body(_) | Shot(_)) => true,
            (Body(_), Body(_) | Stray | Trigger | Plate) => true,
            (Body(Side::Team(_)), Pickup) => true,
            (Body(side), Shot(firer)) => side != firer,
            _ => false,
        }
    }

    /// Whether colliders of the two layers touch, or pass through each other.
    pub fn collides_with(self, other: Self) -> bool {
        self.is_listed_with(other) || other.is_listed_with(self)
    }

    /// Every layer.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let sides = Seat::iter().map(Side::Team).chain([Side::Enemy]);
        [Self::Scenery, Self::Prop, Self::Pickup, Self::Trigger, Self::Debris, Self::Stray]
            .into_iter()
            .chain(sides.clone().map(Self::Body))
            .chain(sides.map(Self::Shot))
            .chain([Self::Plate])
    }

    /// The component that puts a collider in this layer.
    pub fn groups(self) -> CollisionGroups {
        let colliding = Self::all().filter(|&other| self.collides_with(other));
        CollisionGroups::new(self.group(), colliding.map(Self::group).collect())
    }

    /// The layer of one object. A part that is fixed is scenery.
    pub(crate) fn of_object(kind: Kind, side: Option<Side>, is_fixed: bool) -> Self {
        if is_fixed { Self::Scenery } else { Self::of_kind(kind, side) }
    }

    /// The layer of a kind of object, on this side, unless a level fixes it.
    pub fn of_kind(kind: Kind, side: Option<Side>) -> Self {
        match kind {
            Kind::Tank
            | Kind::Ball
            | Kind::Orb
            | Kind::Ship
            | Kind::Jet
            | Kind::Enemy(_)
            | Kind::Flyer(_) => Self::Body(side.unwrap_or(Side::Enemy)),
            Kind::Shot(shot) if shot.def(Tuning::built_in()).is_prop() => Self::Prop,
            Kind::Shot(_) => side.map_or(Self::Stray, Self::Shot),
            Kind::Crate
            | Kind::Barrel
            | Kind::LooseBox
            | Kind::Bunker
            | Kind::Sphere
            | Kind::Slab
            | Kind::Cylinder => Self::Prop,
            Kind::Plate => Self::Plate,
            Kind::Box | Kind::Platform | Kind::Bumper | Kind::Brick | Kind::Target => Self::Scenery,
            Kind::Boost | Kind::Checkpoint | Kind::Gate | Kind::Goal | Kind::Ruler | Kind::Pad => {
                Self::Trigger
            }
            Kind::Pickup(_) => Self::Pickup,
            Kind::Debris => Self::Debris,
        }
    }

    /// The layer of a collider with these memberships.
    pub fn of(memberships: u32) -> Option<Self> {
        Self::all().nth(memberships.trailing_zeros() as usize)
    }

    const fn group(self) -> Group {
        const fn side_index(side: Side) -> u32 {
            match side {
                Side::Team(seat) => seat as u32,
                Side::Enemy => 4,
            }
        }
        let bit = match self {
            Self::Scenery => 0,
            Self::Prop => 1,
            Self::Pickup => 2,
            Self::Trigger => 3,
            Self::Debris => 4,
            Self::Stray => 5,
            Self::Body(side) => 6 + side_index(side),
            Self::Shot(side) => 11 + side_index(side),
            Self::Plate => 16,
        };
        Group::from_bits_retain(1 << bit)
    }
}

impl fmt::Display for CollisionLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Body(Side::Team(seat)) => write!(f, "Body {}", seat.index() + 1),
            Self::Shot(Side::Team(seat)) => write!(f, "Shot {}", seat.index() + 1),
            Self::Body(Side::Enemy) => f.write_str("Enemy body"),
            Self::Shot(Side::Enemy) => f.write_str("Enemy shot"),
            other => write!(f, "{other:?}"),
        }
    }
}

/// The layers that a query looks at.
#[derive(Debug, Clone, Copy)]
pub struct LayerMask(pub(super) Group);

impl LayerMask {
    /// Blocks and other solids that nothing can push. They block line of sight.
    pub const SCENERY: Self = Self(CollisionLayer::Scenery.group());
    /// Loose solids.
    pub const PROPS: Self = Self(CollisionLayer::Prop.group());
    /// Debris.
    pub const DEBRIS: Self = Self(CollisionLayer::Debris.group());
    /// What can be stood on or bounced off.
    pub const SOLIDS: Self = Self(Self::SCENERY.0.union(Self::PROPS.0));
    /// The vehicles of all sides.
    pub const BODIES: Self = Self(Group::from_bits_retain(
        // Five consecutive bits: four teams and the enemy.
        0b11111 * CollisionLayer::Body(Side::Team(Seat::One)).group().bits(),
    ));
    /// Props, debris, vehicles and shots.
    pub const LOOSE: Self = Self(
        Group::ALL.difference(
            Self::SCENERY
                .0
                .union(CollisionLayer::Pickup.group())
                .union(CollisionLayer::Trigger.group())
                .union(CollisionLayer::Plate.group()),
        ),
    );
    /// Everything.
    pub const ALL: Self = Self(Group::ALL);

    /// The layers that a collider in these groups collides with.
    pub(crate) fn colliding_with(groups: CollisionGroups) -> Self {
        Self(groups.filters)
    }
}

impl BitOr for LayerMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
