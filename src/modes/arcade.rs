//! What the arcade modes share: a field, waves, and a few lives.

use bevy::prelude::*;

use super::{Collection, HudInfo, ModeInfo, Rule, roster, waves};
use crate::{
    data::{level::Level, tuning::Tuning},
    sim::{MatchState, SimEvent, SimEvents, Tick, mechanics::Field},
};

pub(crate) fn rules(app: &mut App, level: &Level, field: Field, config: waves::WaveConfig) {
    waves::rules(app, level, config);
    app.insert_resource(field).add_systems(Startup, set_starting_lives).add_systems(
        Tick,
        (lose_lives, roster::record_deaths, roster::respawn_players.run_if(has_lives))
            .chain()
            .in_set(Rule::Respawn),
    );
}

fn set_starting_lives(tuning: Res<Tuning>, mut match_state: ResMut<MatchState>) {
    match_state.lives = Some(tuning.ship.lives);
}

fn has_lives(match_state: Res<MatchState>) -> bool {
    match_state.lives.is_some_and(|lives| lives > 0)
}

fn lose_lives(events: Res<SimEvents>, mut match_state: ResMut<MatchState>) {
    for event in events.iter() {
        if matches!(event, SimEvent::Destroyed { seat: Some(_), .. }) {
            match_state.lives = match_state.lives.map(|lives| lives.saturating_sub(1));
        }
    }
}

pub(crate) fn info(level: &Level, label: &'static str, objective: &'static str) -> ModeInfo {
    let waves = waves::has_waves(level);
    ModeInfo {
        label: Some(label),
        hud: HudInfo { health: None, lives: true, waves, crosshair: false, ..HudInfo::DEFAULT },
        ..ModeInfo::new(Some(Collection::Arcade), waves::objective(level, objective))
    }
}
