//! Skyline: fly through all that comes in from the right.

use super::ModeInfo;
use crate::data::level::Mode;
use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::{arcade, waves};
use crate::{
    data::{
        Kind, Pickup,
        level::{Level, Object},
        tuning::Tuning,
    },
    sim::{MatchState, SimRng, mechanics::Field},
};

/// The largest formation.
const MAX_FLIGHT: usize = 5;

const WAVES: waves::WaveConfig = waves::WaveConfig {
    place: fly_in,
    endless: |kind, tuning| waves::flyer_entry(Mode::Skyline, kind, tuning),
    gifts: &[
        Kind::Pickup(Pickup::Upgrade),
        Kind::Pickup(Pickup::Upgrade),
        Kind::Pickup(Pickup::Shield),
    ],
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    arcade::info(level, "skyline", "Survive every wave")
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    arcade::rules(app, level, Field { wraps: false, pen: Field::INNER }, WAVES);
}

/// One at a time in the first wave; later, small kinds come in ever larger vees.
fn fly_in(wave: &[Kind], world: &mut World) -> Vec<(f32, Object)> {
    let tuning = world.resource::<Tuning>().clone();
    let flight_size = (world.resource::<MatchState>().wave as usize * 2 - 1).min(MAX_FLIGHT);
    let mut wave = wave.to_vec();
    wave.sort_by_key(|&kind| Kind::all().position(|other| other == kind));
    let in_formation = |kind: Kind| {
        if matches!(kind, Kind::Flyer(flyer) if flyer.def(&tuning).in_formation) {
            flight_size
        } else {
            1
        }
    };
    let mut flights: Vec<_> =
        wave.chunk_by(|a, b| a == b).flat_map(|kind| kind.chunks(in_formation(kind[0]))).collect();
    let mut rng = world.resource_mut::<SimRng>();
    flights.shuffle(&mut **rng);

    let mut placed = Vec::new();
    for (number, flight) in flights.into_iter().enumerate() {
        let height = rng.signed_vec3().y * (Field::HALF.y - 3.5 - flight.len() as f32 * 0.8);
        for (index, &kind) in flight.iter().enumerate() {
            let wing = index as f32 - (flight.len() - 1) as f32 / 2.0;
            let position = vec3(
                Field::HALF.x + kind.default_size().x / 2.0 + wing.abs() * 2.2,
                height + wing * 1.9,
                0.0,
            );
            let speed =
                if let Kind::Flyer(flyer) = kind { flyer.def(&tuning).stats.speed } else { 6.0 };
            placed.push((
                number as f32 * tuning.ship.spawn_gap,
                Object { velocity: Vec3::NEG_X * speed, ..Object::new(kind, position) },
            ));
        }
    }
    placed
}
