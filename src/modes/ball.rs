//! The ball race: reach the goal before damage or the countdown ends it.

use bevy::prelude::*;

use super::referee::{Referee, undecided};
use crate::{
    data::Kind,
    sim::{Event, Phase, Reason, Tick},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, judge.run_if(undecided).in_set(Phase::Rules));
}

pub(super) fn judge(mut referee: Referee) {
    referee.award_kills();
    for index in 0..referee.events.len() {
        match referee.events[index] {
            Event::Reached { kind: Kind::Gate, seat, at, .. } => {
                referee.award(seat, referee.tuning.score.gate, at)
            }
            Event::Reached { kind: Kind::Goal, .. } => return referee.win(Reason::Goal),
            _ => {}
        }
    }
    referee.call_losses();
}
