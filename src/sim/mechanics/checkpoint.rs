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
    /// Whether any seat has passed it.
    pub(crate) fn passed(&self) -> bool {
        self.0.contains(&true)
    }
}

pub(super) fn pass_checkpoints(
    tuning: Res<Tuning>,
    mut contacts: MessageReader<Contact>,
    mut checkpoints: Query<(&mut Checkpoint, &Id, &Kind, &Transform, &Size)>,
    mut players: Query<(&Seat, &Transform, &Size, Option<&mut Respawn>)>,
    mut countdown: Option<ResMut<Countdown>>,
    mut events: ResMut<SimEvents>,
) {
    for contact in contacts.read() {
        let Ok((mut checkpoint, &id, &kind, pose, size)) = checkpoints.get_mut(contact.this) else {
            continue;
        };
        let Ok((&seat, player_pose, player_size, respawn)) = players.get_mut(contact.other) else {
            continue;
        };

        if kind == Kind::Gate
            && !checkpoint.passed()
            && let Some(countdown) = &mut countdown
        {
            countdown.0 = countdown.0 + seconds(tuning.course.gate_time);
        }
        let already_passed = std::mem::replace(&mut checkpoint.0[seat.index()], true);
        if already_passed {
            continue;
        }

        if let Some(mut respawn) = respawn {
            // Just before the checkpoint, since the track may end beneath it.
            let anchor = pose.transform_point(Vec3::Z * size.0.z);
            respawn.push_anchor(anchor.with_y(player_pose.translation.y + player_size.radius()));
        }
        events.push(SimEvent::Reached { seat, id, kind, at: pose.translation });
    }
}
