//! Local multiplayer: which device drives which seat.

use bevy::prelude::*;

use super::Controller;
use crate::{
    client::{bindings::Device, source::ViewState},
    data::level::MAX_PLAYERS,
};

/// The devices that have joined, in the order of their seats.
///
/// While nobody has joined, the keyboard has the first seat and pads are dealt out from the second
/// on, so that with one player every device drives that one.
#[derive(Resource, Debug, Default)]
pub(crate) struct Party {
    /// One for each seat taken.
    pub devices: Vec<Device>,
    /// Whether a versus match is two against two.
    pub teams: bool,
}

impl Party {
    /// Gives `device` the next seat, unless it has one or all are taken. Returns whether it joined.
    pub(crate) fn join(&mut self, device: Device) -> bool {
        let joins = !self.devices.contains(&device) && self.devices.len() < MAX_PLAYERS;
        if joins {
            self.devices.push(device);
        }
        joins
    }
}

/// A pad that has no seat takes that of an unplugged one, as it is plugged in or at its next press.
///
/// A pad that is plugged in again is often a new entity: always on macOS, and in another port on Windows.
pub(super) fn replace_unplugged_pads(
    mut party: ResMut<Party>,
    mut plugged_in: Query<(&mut Controller, Option<&Name>), With<Gamepad>>,
    mut others: Query<(&mut Controller, Option<&Name>), Without<Gamepad>>,
) {
    for (mut pad, name) in &mut plugged_in {
        let wants_seat = pad.seat.is_none() && (pad.is_added() || !pad.pressed.is_empty());
        if !wants_seat {
            continue;
        }
        let unplugged = others
            .iter_mut()
            .filter(|(other, _)| other.device != Device::Keyboard && other.seat.is_some());
        // Of several, it is most likely the one of the same model.
        let Some((mut old, _)) = unplugged.min_by_key(|(old, model)| (*model != name, old.number))
        else {
            continue;
        };
        std::mem::swap(&mut pad.number, &mut old.number);
        old.seat = None;
        if let Some(device) = party.devices.iter_mut().find(|device| **device == old.device) {
            *device = pad.device;
        }
    }
}

pub(super) fn assign_seats(
    party: Res<Party>,
    view: Res<ViewState>,
    mut controllers: Query<&mut Controller>,
) {
    let players = view.local_seats.len();
    for mut controller in &mut controllers {
        let joined = party.devices.iter().position(|&device| device == controller.device);
        let index =
            if party.devices.is_empty() { Some(controller.number % players) } else { joined };
        controller.seat = index.and_then(|index| view.local_seats.get(index).copied());
    }
}
