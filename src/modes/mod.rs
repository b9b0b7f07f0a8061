//! The rules of each mode. A mode decides score and outcome, and leaves the rest to the mechanics.

mod arena;
mod ball;
mod combo;
mod course;
mod invaders;
mod lives;
mod referee;
mod roster;
mod skyline;
mod spacebox;
mod supplies;
mod versus;
mod waves;

use bevy::prelude::*;

pub use roster::Roster;

use crate::{
    data::level::{Category, Level, Mode},
    sim::{Phase, Tick, Track, undecided},
};

/// The steps of [`Phase::Rules`], in order. None runs once the round is decided.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Rule {
    Score,
    Revive,
    Supply,
    Reinforce,
    Judge,
}

/// Adds the rules that `level` is played by. The app needs a [`Roster`].
pub fn add_rules(app: &mut App, level: &Level) {
    let steps = (Rule::Score, Rule::Revive, Rule::Supply, Rule::Reinforce, Rule::Judge).chain();
    app.track::<Roster>()
        .configure_sets(Tick, steps.in_set(Phase::Rules))
        .configure_sets(Tick, Phase::Rules.run_if(undecided))
        .init_resource::<referee::Wipeout>()
        .track::<referee::Wipeout>()
        .add_systems(
            Tick,
            roster::allow_respawns.run_if(not(undecided)).after(Phase::Rules).before(Phase::Remove),
        );
    match (level.mode, level.category) {
        (Mode::Arena, Category::Versus) => versus::rules(app, level),
        (Mode::Arena, _) => arena::rules(app, level),
        (Mode::Ball, _) => ball::rules(app, level),
        (Mode::Spacebox, _) => spacebox::rules(app, level),
        (Mode::Invaders, _) => invaders::rules(app, level),
        (Mode::Skyline, _) => skyline::rules(app, level),
        (Mode::Sandbox, _) => {}
    }
}
