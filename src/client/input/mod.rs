//! From keys, mouse and gamepads, through leafwing, to commands.

mod action;
mod bindings;
mod controller;
mod layout;
mod party;
mod pointer;
mod reticle;
mod wishes;

use bevy::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

pub use action::Action;
pub use bindings::{Binding, Bindings};
pub use controller::{Controller, Controllers, Device, Scheme};
pub use party::Party;
pub use pointer::Pointer;
pub use wishes::Wishes;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .insert_resource(ClashStrategy::PressAll)
        .init_resource::<Party>()
        .init_resource::<Pointer>()
        .init_resource::<Scheme>()
        .init_resource::<Wishes>()
        .add_systems(Startup, controller::add_keyboard)
        .add_systems(
            PreUpdate,
            (
                (controller::add_gamepads, controller::bind, controller::keep_taps)
                    .chain()
                    .after(InputManagerSystem::Unify)
                    .before(InputManagerSystem::Update),
                (
                    layout::learn,
                    pointer::track,
                    pointer::count_notches,
                    controller::read,
                    party::replace_unplugged_pads,
                    party::seat_controllers,
                    wishes::gather,
                )
                    .chain()
                    .after(InputManagerSystem::Update),
            ),
        );
}
