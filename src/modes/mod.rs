//! Game modes. A mode's rules decide score and outcome, and leave the rest to the mechanics.

mod arcade;
mod arena;
mod ball;
mod combo;
mod endless_course;
mod info;
mod invaders;
mod match_control;
mod pickup_respawn;
mod roster;
mod sandbox;
mod skyline;
mod spacebox;
mod versus;
mod waves;

use bevy::prelude::*;

pub(crate) use info::{Collection, HealthGauge, HudInfo, ModeInfo, Progress, Ranking};
pub(crate) use roster::{Player, Roster};

use crate::{
    data::level::{Category, Level, Mode},
    sim::{Phase, Tick, Track, undecided},
};

/// The steps of [`Phase::Rules`], in order. None runs once the round is decided.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Rule {
    Score,
    /// Destroyed players come back.
    Respawn,
    /// The mode's own upkeep, such as spawning pickups or track.
    Upkeep,
    SpawnWaves,
    /// The round is won or lost.
    Judge,
}

/// The two functions that each mode's file has.
struct ModeDef {
    rules: fn(&mut App, &Level),
    info: fn(&Level) -> ModeInfo,
}

#[deny(clippy::wildcard_enum_match_arm)]
fn definition(level: &Level) -> ModeDef {
    match level.mode {
        Mode::Arena if level.category == Category::Versus => {
            ModeDef { rules: versus::rules, info: versus::info }
        }
        Mode::Arena => ModeDef { rules: arena::rules, info: arena::info },
        Mode::Ball => ModeDef { rules: ball::rules, info: ball::info },
        Mode::Spacebox => ModeDef { rules: spacebox::rules, info: spacebox::info },
        Mode::Invaders => ModeDef { rules: invaders::rules, info: invaders::info },
        Mode::Skyline => ModeDef { rules: skyline::rules, info: skyline::info },
        Mode::Sandbox => ModeDef { rules: sandbox::rules, info: sandbox::info },
    }
}

/// What a client needs to know about the rules of `level`.
pub(crate) fn info(level: &Level) -> ModeInfo {
    (definition(level).info)(level)
}

/// Adds the rules that `level` is played by. The app needs a [`Roster`].
pub(crate) fn add_rules(app: &mut App, level: &Level) {
    let steps = (Rule::Score, Rule::Respawn, Rule::Upkeep, Rule::SpawnWaves, Rule::Judge).chain();
    app.track::<Roster>()
        .configure_sets(Tick, steps.in_set(Phase::Rules))
        .configure_sets(Tick, Phase::Rules.run_if(undecided))
        .init_resource::<match_control::DefeatedAt>()
        .track::<match_control::DefeatedAt>()
        .add_systems(
            Tick,
            roster::allow_respawns.run_if(not(undecided)).after(Phase::Rules).before(Phase::Remove),
        );
    (definition(level).rules)(app, level);
}
