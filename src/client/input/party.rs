//! Which device drives which seat.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Controller, Device};
use crate::{client::Session, data::level::MAX_PLAYERS, sim::Seat};

/// The devices that have joined, in the order of their seats.
///
/// While nobody has joined, the keyboard has the first seat and pads are dealt out from the second
/// on, so that with one player every device drives that one.
#[derive(Resource, Debug, Default)]
pub struct Party {
    /// One for each seat taken.
    pub devices: Vec<Device>,
    /// Whether a versus match is two against two.
    pub teams: bool,
}

impl Party {
    /// Gives `device` the next seat, and says whether it got one just now.
    pub fn join(&mut self, device: Device) -> bool {
        let joins = !self.devices.contains(&device) && self.devices.len() < MAX_PLAYERS;
        self.devices.extend(joins.then_some(device));
        joins
    }
}

pub(super) fn seat_controllers(
    party: Res<Party>,
    session: Option<Res<Session>>,
    mut controllers: Query<&mut Controller>,
) {
    let players = session.map_or(1, |session| session.round.setup().players);
    for mut controller in &mut controllers {
        let joined = party.devices.iter().position(|&device| device == controller.device);
        let place =
            if party.devices.is_empty() { Some(controller.number % players) } else { joined };
        controller.seat = place.and_then(|place| Seat::iter().nth(place));
    }
}
