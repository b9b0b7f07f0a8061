//! The aim pin, with which the tuning panel holds a tank's aim and repeats its throw.

use bevy::prelude::*;

use super::{ControlScheme, MouseState};
use crate::client::{
    common::Screen,
    source::{PendingInputs, ViewState},
};

/// It overrides the first local player's aim, through ordinary commands.
#[derive(Resource, Debug, Default)]
pub(crate) struct AimPin {
    /// Where the aim stays while the pointer is on the panel. `None` while the panel is closed.
    pub point: Option<Vec3>,
    /// Whether it stays there wherever the pointer is.
    pub is_locked: bool,
    /// Presses the throw button until it is cleared.
    pub wants_throw: bool,
}

pub(super) fn apply(
    pin: Res<AimPin>,
    mouse: Res<MouseState>,
    scheme: Res<ControlScheme>,
    screen: Res<State<Screen>>,
    view: Res<ViewState>,
    mut pending: ResMut<PendingInputs>,
) {
    let Some(point) = pin.point else { return };
    let is_pointer_away = mouse.captured && *scheme == ControlScheme::Mouse;
    if *screen == Screen::Playing && (pin.is_locked || pin.wants_throw || is_pointer_away) {
        pending.override_aim(view.local_seat(), point, pin.wants_throw);
    }
}
