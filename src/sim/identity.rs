//! Identity components: ids, sizes, seats, sides, and the attribution of damage.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::EnumIter;

use super::{Ticks, Track};
use crate::data::{Banking, Kind, Weapon, tuning::Tuning};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextId>()
        .track::<NextId>()
        .track::<Id>()
        .track::<Kind>()
        .track::<Size>()
        .track::<Seat>()
        .track::<Side>()
        .track::<Attribution>();
}

/// Identifies one block or object for a whole round. Ids rise in the order of spawning.
#[derive(
    Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Id(pub u32);

#[derive(Resource, Default, Serialize)]
struct NextId(u32);

impl Id {
    pub(super) fn next(world: &mut World) -> Self {
        let mut next = world.resource_mut::<NextId>();
        next.0 += 1;
        Self(next.0)
    }
}

/// An object's full extent.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Size(pub Vec3);

impl Size {
    /// The radius of something round.
    pub fn radius(self) -> f32 {
        self.0.x / 2.0
    }
}

/// A player's number.
#[derive(
    Component,
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumIter,
)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Seat {
    One,
    Two,
    Three,
    Four,
}

impl Seat {
    /// From 0 to 3.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// A team. A side's shots pass through its own bodies.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    /// The players who play with this seat.
    Team(Seat),
    /// All enemies.
    Enemy,
}

/// Who gets the credit for damage: a shot's firer, or the last to hit a prop or a vehicle.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attribution {
    /// The vehicle that is credited.
    pub by: Option<Id>,
    /// Its seat, if a player drives it.
    pub seat: Option<Seat>,
    /// Its side.
    pub side: Option<Side>,
    /// The length of the chain reaction: how many props have passed the credit on.
    pub links: u8,
    /// How many walls the shot bounced off.
    pub banks: u8,
    /// The shot that it began with, if a player fired one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub firing: Option<Firing>,
}

/// One use of a weapon, however many projectiles it makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Firing {
    /// The weapon.
    pub weapon: Weapon,
    /// The tick in which it was fired.
    pub at: Ticks,
}

impl Attribution {
    /// The credit for what a vehicle does itself.
    pub fn of(id: Id, seat: Option<Seat>, side: Side) -> Self {
        Self { by: Some(id), seat, side: Some(side), ..default() }
    }
    /// The factor on a shot's damage for the banks that it has made.
    pub(crate) fn bank_strength(self, banking: Banking, tuning: &Tuning) -> f32 {
        let share =
            if self.side == Some(Side::Enemy) { tuning.combat.enemy_bank_share } else { 1.0 };
        banking.strength(self.banks, share)
    }

    /// The same attribution, one link further along a chain reaction.
    #[must_use]
    pub fn passed_on(self) -> Self {
        Self { links: self.links.saturating_add(1), ..self }
    }
}
