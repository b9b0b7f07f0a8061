//! Links: what a client is told of each joint and wire, so that it can draw them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    data::level::JointKind,
    sim::{Id, Snapshot},
};

/// A joint or a wire, between two things.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// Its own id.
    pub id: Id,
    /// What it is.
    pub kind: LinkKind,
    /// The pivot or far end of a joint, or the switch of a wire.
    pub from: Anchor,
    /// The end on the body that a joint holds, or on what a wire works.
    pub to: Anchor,
    /// The axis of a hinge or a slider, in the frame of `to`.
    pub axis: Vec3,
    /// The length of a rope, or that of a spring at rest.
    pub length: f32,
}

/// What a [`Link`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkKind {
    /// A joint of this kind.
    Joint(JointKind),
    /// From a switch to what it works.
    Wire,
}

/// One end of a [`Link`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    /// The thing that it is on; with none, the world.
    pub thing: Option<Id>,
    /// In that thing's frame.
    pub point: Vec3,
}

impl Anchor {
    /// Where it is in `snapshot`, unless its thing is gone.
    pub fn position(self, snapshot: &Snapshot) -> Option<Vec3> {
        let Some(id) = self.thing else { return Some(self.point) };
        snapshot.thing(id).map(|thing| thing.position + thing.rotation * self.point)
    }
}
