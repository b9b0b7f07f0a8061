//! What the arcade modes share: a field, waves, and a few lives.

use super::{Collection, HudInfo, ModeInfo};
use bevy::prelude::*;

use super::{Rule, roster, waves};
use crate::{
    data::{level::Level, tuning::Tuning},
    sim::{MatchState, SimEvent, SimEvents, Tick, mechanics::Field},
};

pub(crate) fn rules(app: &mut App, level: &Level, field: Field, config: waves::WaveConfig) {
    waves::rules(app, level, config);
    let has_lives = |match_state: Res<MatchState>| match_state.lives > Some(0);
    app.insert_resource(field)
        .add_systems(Startup, |tuning: Res<Tuning>, mut match_state: ResMut<MatchState>| {
            match_state.lives = Some(tuning.ship.lives)
        })
        .add_systems(
            Tick,
            (lose_lives, roster::note_the_fallen, roster::revive.run_if(has_lives))
                .chain()
                .in_set(Rule::Revive),
        );
}

fn lose_lives(events: Res<SimEvents>, mut match_state: ResMut<MatchState>) {
    for _ in
        events.iter().filter(|event| matches!(event, SimEvent::Destroyed { seat: Some(_), .. }))
    {
        match_state.lives = match_state.lives.map(|lives| lives.saturating_sub(1));
    }
}

pub(crate) fn info(level: &Level, label: &'static str, objective: &'static str) -> ModeInfo {
    let waves = waves::has_waves(level);
    ModeInfo {
        label: Some(label),
        hud: HudInfo { health: None, lives: true, waves, crosshair: false, ..HudInfo::USUAL },
        ..ModeInfo::new(Some(Collection::Arcade), waves::objective(level, objective))
    }
}
