//! Checkpoints, gates and goals: places that count when a player first passes them.

use bevy::prelude::*;
use serde::Serialize;

use super::{Countdown, Respawn};
use crate::{
    data::{Kind, level::MAX_PLAYERS, tuning::Tuning},
    sim::{Id, Seat, SimEvent, SimEvents, Size, physics::Contact, seconds},
};

/// Remembers which seats have passed it.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct Checkpoint([bool; MAX_PLAYERS]);

impl Checkpoint {
    /// Whether anyone has.
    pub(crate) fn passed(&self) -> bool {
        self.0.contains(&true)
    }
}

pub(super) fn pass(
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    mut markers: Query<(&mut Checkpoint, &Id, &Kind, &Transform, &Size)>,
    mut players: Query<(&Seat, &Transform, &Size, Option<&mut Respawn>)>,
    mut countdown: Option<ResMut<Countdown>>,
    mut events: ResMut<SimEvents>,
) {
    for contact in contacts.read() {
        let (Ok((mut marker, &id, &kind, pose, size)), Ok((&seat, vehicle, body, respawn))) =
            (markers.get_mut(contact.this), players.get_mut(contact.other))
        else {
            continue;
        };
        if let (Kind::Gate, false, Some(countdown)) = (kind, marker.passed(), &mut countdown) {
            countdown.0 = countdown.0 + seconds(tuning.course.gate_time);
        }
        if std::mem::replace(&mut marker.0[seat.index()], true) {
            continue;
        }
        if let Some(mut respawn) = respawn {
            // Just short of the marker, since the track may end beneath it.
            let short = pose.transform_point(Vec3::Z * size.0.z);
            respawn.advance_to(short.with_y(vehicle.translation.y + body.radius()));
        }
        events.push(SimEvent::Reached { seat, id, kind, at: pose.translation });
    }
}
