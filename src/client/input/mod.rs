//! From keys, mouse and gamepads, through leafwing, to commands in the input buffer.

mod aim_control;
mod aim_pin;
mod commands;
mod controller;
mod focus;
mod keyboard_layout;
mod mouse;
mod orbit_controls;
mod party;
mod replay_controls;
mod rumble;

pub(crate) use aim_pin::AimPin;
use bevy::{picking::PickingSystems, prelude::*};
pub(crate) use controller::{Controller, Controllers};
pub(crate) use focus::Focus;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};
pub(crate) use mouse::MouseState;
pub(crate) use party::Party;

use super::bindings::{Action, ControlScheme};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        InputManagerPlugin::<Action>::default(),
        focus::plugin,
        replay_controls::plugin,
        orbit_controls::plugin,
        rumble::plugin,
    ))
    .insert_resource(ClashStrategy::PressAll)
    .init_resource::<AimPin>()
    .init_resource::<Party>()
    .init_resource::<MouseState>()
    .init_resource::<ControlScheme>()
    .add_systems(Startup, controller::add_keyboard)
    .add_systems(
        PreUpdate,
        (
            (
                controller::add_gamepads,
                controller::update_input_maps,
                controller::keep_short_presses,
            )
                .chain()
                .after(InputManagerSystem::Unify)
                .before(InputManagerSystem::Update),
            (
                keyboard_layout::learn_key_labels,
                mouse::track_cursor,
                mouse::accumulate_scroll,
                controller::read_actions,
                party::replace_unplugged_pads,
                party::assign_seats,
                commands::gather_commands,
                aim_pin::apply,
            )
                .chain()
                .after(InputManagerSystem::Update)
                .before(PickingSystems::Hover),
        ),
    );
}
