//! The ball race: reach the goal before damage or the countdown ends it.

use bevy::prelude::*;

use super::{Rule, combo, course, referee::Referee};
use crate::{
    data::{
        Kind,
        level::{Category, Level},
    },
    sim::{Event, Reason, Tick},
};

pub fn rules(app: &mut App, level: &Level) {
    app.add_plugins(combo::plugin).add_systems(Tick, judge.in_set(Rule::Judge));
    if level.category == Category::Endless {
        app.add_plugins(course::plugin);
    }
}

fn judge(mut referee: Referee) {
    for index in 0..referee.events.len() {
        match referee.events[index] {
            Event::Reached { kind: Kind::Gate, seat, at, .. } => {
                referee.award(seat, referee.tuning.score.gate, at)
            }
            Event::Reached { kind: Kind::Goal, seat, .. } if referee.is_alive(seat) => {
                return referee.win(Reason::Goal);
            }
            _ => {}
        }
    }
    referee.call_losses();
}
