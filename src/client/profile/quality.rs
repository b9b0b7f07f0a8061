//! The graphics quality setting.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// A level of picture quality. Every effect is there at each.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quality {
    /// Flat lighting that a software renderer can keep up with
    Low,
    /// Adds shadow maps, lights from blasts, and bloom
    Medium,
    /// Adds multisampling and finer shadows
    High,
}
