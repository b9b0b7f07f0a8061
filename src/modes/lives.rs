//! What the arcade modes share: a field, waves, and a few lives.

use bevy::prelude::*;

use super::{Rule, roster, waves};
use crate::{
    data::{level::Level, tuning::Tuning},
    sim::{Event, Events, Standing, Tick, mechanics::Field},
};

pub fn rules(app: &mut App, level: &Level, field: Field, plan: waves::Plan) {
    waves::rules(app, level, plan);
    let has_lives = |standing: Res<Standing>| standing.lives > Some(0);
    app.insert_resource(field)
        .add_systems(Startup, |tuning: Res<Tuning>, mut standing: ResMut<Standing>| {
            standing.lives = Some(tuning.ship.lives)
        })
        .add_systems(
            Tick,
            (lose_lives, roster::note_the_fallen, roster::revive.run_if(has_lives))
                .chain()
                .in_set(Rule::Revive),
        );
}

fn lose_lives(events: Res<Events>, mut standing: ResMut<Standing>) {
    for _ in events.iter().filter(|event| matches!(event, Event::Destroyed { seat: Some(_), .. })) {
        standing.lives = standing.lives.map(|lives| lives.saturating_sub(1));
    }
}
