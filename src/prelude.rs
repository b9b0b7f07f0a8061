//! All that a headless test needs: `use carom::prelude::*;`.
//!
//! Bevy's prelude has a `Command` too. Where both are imported, add `use carom::Command;`.

pub use bevy::math::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

pub use crate::{
    Command, Crew, Fault, Kind, Level, Round, RoundPlugin, Setup, Ticks, Tuning,
    data::{Enemy, Flyer, Pickup, Shot, Weapon, level::Object},
    lab,
    round::{Edit, Play, RoundHost, Script},
    seconds,
    sim::{Buttons, Cause, DT, Id, Outcome, Phase, Seat, SimEvent, Snapshot, Thing, Tick},
};
