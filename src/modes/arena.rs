//! The arena: destroy every enemy.

use bevy::prelude::*;

use super::referee::{Referee, undecided};
use crate::sim::{Phase, Reason, Side, Tick, mechanics::Health};

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, judge.run_if(undecided).in_set(Phase::Rules));
}

fn judge(mut referee: Referee, vehicles: Query<(&Side, &Health)>) {
    referee.award_kills();
    let standing = |(&side, health): (&Side, &Health)| (health.left > 0.0).then_some(side);
    let (enemies, players): (Vec<_>, Vec<_>) =
        vehicles.iter().filter_map(standing).partition(|&side| side == Side::Enemy);
    if enemies.is_empty() && !players.is_empty() {
        referee.win(Reason::Cleared);
    }
    referee.call_losses();
}
