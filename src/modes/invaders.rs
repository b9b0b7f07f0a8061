//! Invaders: shoot the monsters down before any of them lands.

use bevy::prelude::*;

use super::{
    ModeInfo, Rule, arcade,
    match_control::MatchControl,
    waves::{self, Arrival, WaveConfig},
};
use crate::{
    data::{
        FlightPattern, Kind, Pickup,
        level::{Level, Mode, Object},
        tuning::Tuning,
    },
    sim::{Outcome, Reason, SimRng, Tick, mechanics::Field},
};

/// A monster whose centre is this low has landed.
const GROUND_HEIGHT: f32 = Field::LOWER.min.y;
const PER_ROW: usize = 10;
const MIN_SPACING: Vec2 = Vec2::new(3.4, 2.3);

const WAVES: WaveConfig = WaveConfig {
    place: form_rows,
    endless: |kind, tuning| waves::flyer_entry(Mode::Invaders, kind, tuning),
    pickups: &[Kind::Pickup(Pickup::Bombs)],
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    let mut info = arcade::info(level, "invaders", "Shoot them before they land");
    info.hud.player_at_bottom = true;
    info.hud.landing_warning = Some(-4.0);
    info
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    arcade::rules(app, level, Field { wraps: false, player_area: Field::LOWER }, WAVES);
    app.add_systems(Tick, lose_on_landing.in_set(Rule::Upkeep));
}

fn lose_on_landing(mut control: MatchControl, things: Query<(&Kind, &Transform)>) {
    if things.iter().any(|(kind, pose)| kind.is_hostile() && pose.translation.y < GROUND_HEIGHT) {
        control.decide(Outcome::Lost, Reason::Overrun, None);
    }
}

/// One kind to a row, the first kind lowest, with rows setting off in turn to left and right.
fn form_rows(wave: &[Kind], world: &mut World) -> Vec<Arrival> {
    let tuning = world.resource::<Tuning>();
    let mut wave = wave.to_vec();
    // Divers go lowest, since they need a clear way down.
    wave.sort_by_key(|&kind| (!dives(kind, tuning), Kind::all().position(|other| other == kind)));
    let (monsters, pickups): (Vec<Kind>, Vec<Kind>) =
        wave.iter().partition(|kind| kind.is_hostile());

    let mut arrivals = Vec::new();
    let mut top = Field::HALF.y - 2.4;
    let mut direction = 1.0;
    for row in monsters.chunk_by(|a, b| a == b).flat_map(|same| same.chunks(PER_ROW)).rev() {
        let kind = row[0];
        let Kind::Flyer(flyer) = kind else { continue };
        let spacing = MIN_SPACING.max(kind.default_size().xy() + 0.8);
        let velocity = Vec3::X * direction * flyer.def(tuning).stats.speed;
        for index in 0..row.len() {
            let column = index as f32 - (row.len() - 1) as f32 / 2.0;
            let position = vec3(column * spacing.x, top - spacing.y / 2.0, 0.0);
            let object = Object { velocity, ..Object::new(kind, position) };
            arrivals.push(Arrival { delay: 0.0, object });
        }
        top -= spacing.y;
        direction = -direction;
    }

    let mut rng = world.resource_mut::<SimRng>();
    for kind in pickups {
        let position = vec3(rng.signed_vec3().x * 16.0, Field::HALF.y + 1.0, 0.0);
        let object = Object { velocity: Vec3::NEG_Y * 4.0, ..Object::new(kind, position) };
        arrivals.push(Arrival { delay: 2.0, object });
    }
    arrivals
}

fn dives(kind: Kind, tuning: &Tuning) -> bool {
    let Kind::Flyer(flyer) = kind else { return false };
    matches!(flyer.def(tuning).flight, FlightPattern::Sweep { swoops: true, .. })
}
