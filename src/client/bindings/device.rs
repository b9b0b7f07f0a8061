//! Input devices and control schemes.

use bevy::prelude::*;

/// An input device that can be given a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Device {
    /// The keyboard, with or without the mouse.
    Keyboard,
    /// A gamepad. Bevy keeps its entity while it is unplugged, though it may return as another.
    Pad(Entity),
}

/// A control scheme. As a resource, the one last used.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ControlScheme {
    /// Keys alone.
    #[default]
    Keys,
    /// Keys and mouse.
    Mouse,
    Pad,
}
