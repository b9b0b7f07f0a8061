//! Joints between two objects, or an object and the world, and their parsing.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{Amount, Layout, names::ObjectNames, parse::POSITION_RANGE};
use crate::{
    data::{
        Kind,
        reader::{Table, Value},
        tuning::Tuning,
    },
    fault::Fault,
};

const LENGTH_RANGE: RangeInclusive<f32> = 0.01..=1000.0;
const FORCE_RANGE: RangeInclusive<f32> = 0.0..=1e9;
/// Rapier measures a hinge's angle within one turn.
const MAX_HINGE_RANGE: f32 = 350.0;

/// The motion that a joint allows.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum JointKind {
    /// Turning about an axis.
    Hinge,
    /// Sliding along an axis.
    Slider,
    /// Any, up to a distance.
    Rope,
    /// Any, against a force that restores a distance.
    Spring,
    /// None.
    Weld,
}

impl JointKind {
    /// Whether its two ends are apart.
    pub fn has_length(self) -> bool {
        matches!(self, Self::Rope | Self::Spring)
    }

    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Hinge | Self::Slider => &[
                "axis",
                "limits",
                "stiffness",
                "damping",
                "motor",
                "motor_off",
                "motor_force",
                "power",
            ],
            Self::Rope => &["tie", "length"],
            Self::Spring => &["tie", "length", "stiffness", "damping"],
            Self::Weld => &[],
        }
    }
}

/// A joint as it is laid out. Points and axes are in world space.
#[derive(Debug, Clone, PartialEq)]
pub struct Joint {
    /// The motion that it allows.
    pub kind: JointKind,
    /// The index of the loose object that it holds.
    pub body: usize,
    /// The index of the object at its other end; with none, the world.
    pub to: Option<usize>,
    /// Its end on `to`.
    pub at: Vec3,
    /// Its end on `body`. It differs from `at` only for a rope or a spring.
    pub tie: Vec3,
    /// The unit axis of a hinge or a slider.
    pub axis: Vec3,
    /// The length of a rope, or that of a spring at rest.
    pub length: f32,
    /// How it resists, drives and breaks.
    pub settings: JointSettings,
}

/// A joint's numbers. They are in degrees for a hinge, and otherwise in metres.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct JointSettings {
    /// How far it may move either way from where it is laid out.
    pub limits: Option<[f32; 2]>,
    /// The force for each metre, or the torque for each radian, that draws it back.
    pub stiffness: Option<Amount>,
    /// The force for each m/s, or the torque for each rad/s, that slows it.
    pub damping: Option<Amount>,
    /// Its motor's speed while it has power.
    pub motor: Option<Amount>,
    /// Its motor's speed while it has none.
    pub motor_off: Option<Amount>,
    /// The most force or torque that its motor gives.
    pub motor_force: Option<Amount>,
    /// The force that breaks it.
    pub strength: Option<Amount>,
}

impl Joint {
    pub(super) fn read(table: Table, layout: &Layout, names: &ObjectNames) -> Result<Self, Fault> {
        let common = ["kind", "body", "to", "at", "strength"];
        table
            .allow_only(&[&common[..], JointKind::Hinge.keys(), JointKind::Rope.keys()].concat())?;
        let kind: JointKind = table.required("kind")?.choice()?;
        let is_foreign =
            |value: &Value| !common.contains(&value.key) && !kind.keys().contains(&value.key);
        if let Some(value) = table.values().find(is_foreign) {
            return Err(value.fault(format!("a {kind} takes no `{}`", value.key)));
        }

        let (body, to) = read_ends(table, kind, layout, names)?;
        let point = |key| table.optional(key, |value| value.vec3(POSITION_RANGE));
        let centre = layout.objects[body].position;
        let at = match (point("at")?, to) {
            (Some(at), _) => at,
            (None, _) if !kind.has_length() => centre,
            (None, Some(to)) => layout.objects[to].position,
            (None, None) => return Err(table.fault(format!("a {kind} needs `at` or `to`"))),
        };
        let tie = if kind.has_length() { point("tie")?.unwrap_or(centre) } else { at };

        let length = table.number("length", LENGTH_RANGE)?.unwrap_or(at.distance(tie));
        if kind.has_length() && length < *LENGTH_RANGE.start() {
            return Err(
                table.fault(format!("both ends of this {kind} are at {at}; give a `length`"))
            );
        }
        let axis = match kind {
            JointKind::Hinge | JointKind::Slider => read_axis(table.required("axis")?)?,
            JointKind::Rope | JointKind::Spring | JointKind::Weld => Vec3::X,
        };
        Ok(Self { kind, body, to, at, tie, axis, length, settings: read_settings(table, kind)? })
    }
}

fn read_ends(
    table: Table,
    kind: JointKind,
    layout: &Layout,
    names: &ObjectNames,
) -> Result<(usize, Option<usize>), Fault> {
    let body_value = table.required("body")?;
    let body = names.find_present(body_value)?;
    let object = &layout.objects[body];
    let is_bolted_down = matches!(object.kind, Kind::Enemy(enemy) if enemy.def(Tuning::built_in()).range_fraction.is_none());
    if !object.is_loose() || is_bolted_down {
        let message =
            format!("this {} cannot move; `body` names the loose end", object.kind.name());
        return Err(body_value.fault(message));
    }
    if matches!(object.kind, Kind::Tank | Kind::Enemy(_)) && !kind.has_length() {
        return Err(body_value.fault(format!("a tank keeps itself upright, so a {kind} cannot hold it; use a rope or a spring, or stand it on a slab")));
    }
    let to = table.optional("to", |value| names.find_present(value))?;
    if to == Some(body) {
        return Err(table.required("to")?.fault("an object cannot be joined to itself"));
    }
    Ok((body, to))
}

fn read_axis(value: Value) -> Result<Vec3, Fault> {
    let axis = value.vec3(POSITION_RANGE)?.try_normalize().filter(|axis| axis.is_normalized());
    axis.ok_or_else(|| value.fault("an axis cannot be zero"))
}

fn read_settings(table: Table, kind: JointKind) -> Result<JointSettings, Fault> {
    let amount = |key, range| table.optional(key, |value| Amount::read(value, range));
    let top_speed = if kind == JointKind::Hinge { 3600.0 } else { 100.0 };
    let settings = JointSettings {
        limits: table.optional("limits", |value| read_limits(value, kind))?,
        stiffness: amount("stiffness", FORCE_RANGE)?,
        damping: amount("damping", FORCE_RANGE)?,
        motor: amount("motor", -top_speed..=top_speed)?,
        motor_off: amount("motor_off", -top_speed..=top_speed)?,
        motor_force: amount("motor_force", FORCE_RANGE)?,
        strength: amount("strength", FORCE_RANGE)?,
    };

    let any_of = |keys: &[&str]| keys.iter().find_map(|key| table.get(key));
    if settings.motor.is_none()
        && let Some(value) = any_of(&["motor_off", "motor_force", "power"])
    {
        return Err(value.fault("it needs a `motor`"));
    }
    if settings.motor.is_some()
        && let Some(value) = any_of(&["stiffness", "damping"])
    {
        return Err(value.fault("a joint with a `motor` is no spring; use `motor_force`"));
    }
    Ok(settings)
}

fn read_limits(value: Value, kind: JointKind) -> Result<[f32; 2], Fault> {
    let [low, high] = value.list()?[..] else {
        return Err(value.fault("expected two numbers: the least and the most"));
    };
    let [low, high] = [low.number(-1000.0..=1000.0)?, high.number(-1000.0..=1000.0)?];
    if low > high {
        return Err(value.fault("give the least first, and then the most"));
    }
    if low > 0.0 || high < 0.0 {
        return Err(
            value.fault("limits count from where it is laid out, so 0 must lie between them")
        );
    }
    if kind == JointKind::Hinge && high - low > MAX_HINGE_RANGE {
        return Err(
            value.fault(format!("a hinge's limits are at most {MAX_HINGE_RANGE} degrees apart"))
        );
    }
    Ok([low, high])
}
