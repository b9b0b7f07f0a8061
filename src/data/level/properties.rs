//! The properties that a level can give one object: its material, its health, its mechanics.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantNames};

use super::Amount;
use crate::{
    data::{
        Kind,
        reader::{Table, Value},
        tuning::Tuning,
    },
    fault::Fault,
};

/// A number that a level can give an object. Its key is its name in snake case.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumIter,
    IntoStaticStr,
    VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Property {
    /// Kilograms.
    Mass,
    /// The friction coefficient.
    Friction,
    /// Rebound speed over impact speed.
    Restitution,
    /// Air drag, per second.
    LinearDamping,
    /// Drag on its spin, per second.
    AngularDamping,
    /// The damage that destroys it.
    Health,
    /// Seconds until it breaks up by itself.
    Lifetime,
    /// The reach of the blast when it is destroyed or its lifetime ends.
    BlastRadius,
    /// Damage at the centre of that blast.
    BlastDamage,
    /// Push at the centre of that blast.
    BlastImpulse,
    /// Degrees a second about its own Y axis.
    Spin,
    /// The speed of its surface along its own X axis.
    Conveyor,
    /// The acceleration that it gives to what is in front of its +X face.
    Wind,
    /// The acceleration with which it attracts.
    Pull,
    /// How far its wind or pull reaches.
    Range,
    /// Seconds from a vehicle's first touch until it breaks.
    Crumble,
    /// The impact speed that breaks it.
    Shatter,
    /// Seconds for which a switch stays on.
    Hold,
}

impl Property {
    pub(super) fn range(self) -> RangeInclusive<f32> {
        match self {
            Self::Mass => 0.01..=1e6,
            Self::Friction => 0.0..=10.0,
            Self::Restitution => 0.0..=1.0,
            Self::LinearDamping | Self::AngularDamping => 0.0..=100.0,
            Self::Health => 0.1..=1e6,
            Self::Lifetime | Self::Crumble => 0.01..=86_400.0,
            Self::Hold => 0.0..=86_400.0,
            Self::BlastRadius => 0.0..=100.0,
            Self::BlastDamage | Self::BlastImpulse => 0.0..=1e6,
            Self::Spin => -1440.0..=1440.0,
            Self::Conveyor => -50.0..=50.0,
            Self::Wind | Self::Pull => -200.0..=200.0,
            Self::Range => 0.1..=100.0,
            Self::Shatter => 0.0..=400.0,
        }
    }

    fn suits(self, kind: Kind, is_fixed: bool) -> bool {
        match self {
            Self::Mass | Self::LinearDamping | Self::AngularDamping => kind.is_loose() && !is_fixed,
            Self::Friction | Self::Restitution => kind.is_loose() || kind.is_obstacle(),
            // What a switch works would lose its signal.
            Self::Health
            | Self::Lifetime
            | Self::BlastRadius
            | Self::BlastDamage
            | Self::BlastImpulse
                if kind.is_switch() =>
            {
                false
            }
            Self::Health => kind.is_obstacle() || kind.is_vehicle(),
            Self::Lifetime | Self::BlastRadius | Self::BlastDamage | Self::BlastImpulse => true,
            Self::Spin => kind.can_follow_path(),
            Self::Conveyor
            | Self::Wind
            | Self::Pull
            | Self::Range
            | Self::Crumble
            | Self::Shatter => kind.is_part(),
            Self::Hold => kind.is_switch(),
        }
    }
}

/// How a sphere, a slab or a cylinder looks and sounds. It has no effect on the physics.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is named for what it looks like")]
pub enum Look {
    #[default]
    Stone,
    Wood,
    Steel,
    Hazard,
    Plank,
    Domino,
    Door,
    Mirror,
    Paddle,
    Spring,
    Belt,
    Turntable,
    Fan,
    Magnet,
    Tile,
    Glass,
}

/// What sets one object apart from others of its kind.
#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Properties {
    /// The numbers that it was given.
    pub amounts: BTreeMap<Property, Amount>,
    /// How a part looks.
    pub look: Look,
    /// Whether a part is scenery, which nothing can push.
    pub is_fixed: bool,
    /// Whether it does no damage, however hard it hits.
    pub is_harmless: bool,
}

impl Properties {
    /// Its keys in a file, apart from those of [`Property`].
    pub(super) const KEYS: &[&str] = &["look", "fixed", "harmless"];

    /// The value of `property` under `tuning`, if it was given.
    pub fn get(&self, property: Property, tuning: &Tuning) -> Option<f32> {
        self.amounts.get(&property).map(|amount| amount.get(tuning))
    }

    pub(crate) fn has_any(&self, properties: &[Property]) -> bool {
        properties.iter().any(|property| self.amounts.contains_key(property))
    }

    pub(crate) fn is_explosive(&self) -> bool {
        self.has_any(&[Property::BlastRadius, Property::BlastDamage, Property::BlastImpulse])
    }

    /// Whether they let an object be destroyed or expire.
    pub(crate) fn can_end(&self) -> bool {
        self.is_explosive() || self.has_any(&[Property::Health, Property::Lifetime])
    }

    /// Whether a trigger can switch something in it on and off.
    pub(super) fn takes_power(&self) -> bool {
        self.has_any(&[Property::Conveyor, Property::Wind, Property::Pull])
    }

    pub(super) fn is_valid(&self, kind: Kind) -> bool {
        let is_valid = |(property, amount): (&Property, &Amount)| {
            amount.is_within(&property.range()) && property.suits(kind, self.is_fixed)
        };
        self.amounts.iter().all(is_valid) && (kind.is_part() || !self.is_fixed)
    }

    /// Adds what `table` gives to an object of this `kind`.
    pub(super) fn read(&mut self, table: Table, kind: Kind, has_motion: bool) -> Result<(), Fault> {
        for property in Property::iter() {
            if let Some(value) = table.get(property.into()) {
                self.amounts.insert(property, Amount::read(value, property.range())?);
            }
        }
        let look = table.optional("look", Value::choice)?;
        self.look = look.or(self.implied_look()).unwrap_or(self.look);
        self.is_harmless = table.optional("harmless", Value::flag)?.unwrap_or(self.is_harmless);

        let must_be_fixed = has_motion || self.has_any(&[Property::Conveyor, Property::Crumble]);
        let fixed = table.optional("fixed", Value::flag)?;
        if must_be_fixed && fixed == Some(false) {
            return Err(
                table.fault("a part with a motion, `conveyor` or `crumble` is always fixed")
            );
        }
        self.is_fixed = kind.is_part() && fixed.unwrap_or(self.is_fixed || must_be_fixed);
        self.check_combination(table, kind)
    }

    fn check_combination(&self, table: Table, kind: Kind) -> Result<(), Fault> {
        for property in Property::iter() {
            if let Some(value) = table.get(property.into())
                && !property.suits(kind, self.is_fixed)
            {
                let fixed = if self.is_fixed { "fixed " } else { "" };
                return Err(value.fault(format!(
                    "a {fixed}`{}` takes no `{}`",
                    kind.name(),
                    value.key
                )));
            }
        }
        for [first, second] in
            [[Property::Wind, Property::Pull], [Property::Lifetime, Property::Crumble]]
        {
            if self.has_any(&[first]) && self.has_any(&[second]) {
                let [first, second]: [&str; 2] = [first.into(), second.into()];
                return Err(table.fault(format!("give `{first}` or `{second}`, not both")));
            }
        }
        match table.get("range") {
            Some(value) if !self.has_any(&[Property::Wind, Property::Pull]) => {
                Err(value.fault("it needs a `wind` or a `pull` to reach with"))
            }
            _ => Ok(()),
        }
    }

    /// A mechanic shows what it does, unless the part has been given a look.
    fn implied_look(&self) -> Option<Look> {
        if self.look != Look::default() {
            return None;
        }
        let looks = [
            (Property::Conveyor, Look::Belt),
            (Property::Wind, Look::Fan),
            (Property::Pull, Look::Magnet),
            (Property::Crumble, Look::Tile),
            (Property::Shatter, Look::Glass),
            (Property::BlastRadius, Look::Hazard),
            (Property::BlastDamage, Look::Hazard),
        ];
        looks.into_iter().find(|&(property, _)| self.has_any(&[property])).map(|(_, look)| look)
    }
}
