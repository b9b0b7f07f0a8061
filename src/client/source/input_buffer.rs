//! The input buffer: it holds each seat's command between a frame and the ticks that use it.

use bevy::prelude::*;

use crate::{
    Command,
    data::level::MAX_PLAYERS,
    sim::{Buttons, Seat},
};

/// What the local players ask for in the coming ticks.
#[derive(Resource, Default)]
pub(crate) struct PendingInputs([SeatInput; MAX_PLAYERS]);

#[derive(Default)]
struct SeatInput {
    held: Command,
    /// Presses that no tick has consumed yet. A tap between two ticks would otherwise be lost.
    tapped: Buttons,
}

impl PendingInputs {
    /// Sets what a seat holds, and adds the buttons that it pressed in this frame.
    pub(crate) fn set(&mut self, seat: Seat, held: Command, pressed: Buttons) {
        let input = &mut self.0[seat.index()];
        input.held = held;
        input.tapped.primary |= pressed.primary;
        input.tapped.secondary |= pressed.secondary;
    }

    /// Releases a seat's steering and buttons, and keeps its aim.
    pub(crate) fn release(&mut self, seat: Seat) {
        let input = &mut self.0[seat.index()];
        input.held = input.held.steering(Vec2::ZERO).pressing(default());
        input.tapped = default();
    }

    /// Replaces a seat's aim for this frame, and taps its primary button if `fires`.
    pub(crate) fn override_aim(&mut self, seat: Seat, point: Vec3, fires: bool) {
        let input = &mut self.0[seat.index()];
        input.held = input.held.aiming(point);
        input.tapped.primary |= fires;
    }

    pub(crate) fn aim(&self, seat: Seat) -> Option<Vec3> {
        self.0[seat.index()].held.aim()
    }

    /// The commands for one tick.
    pub(super) fn take(&mut self) -> [Command; MAX_PLAYERS] {
        self.0.each_mut().map(|input| {
            let tapped = std::mem::take(&mut input.tapped);
            let mut command = input.held;
            command.buttons.primary |= tapped.primary;
            command.buttons.secondary |= tapped.secondary;
            command
        })
    }
}
