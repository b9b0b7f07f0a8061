//! Skyline: a side-scrolling shooter, whose waves fly in from the right.

use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::{
    ModeInfo, arcade,
    waves::{self, Arrival, WaveConfig},
};
use crate::{
    data::{
        Kind, Pickup,
        level::{Level, Mode, Object},
        tuning::Tuning,
    },
    sim::{MatchState, SimRng, mechanics::Field},
};

const MAX_FORMATION_SIZE: usize = 5;

const WAVES: WaveConfig = WaveConfig {
    place: fly_in,
    endless: |kind, tuning| waves::flyer_entry(Mode::Skyline, kind, tuning),
    pickups: &[
        Kind::Pickup(Pickup::Upgrade),
        Kind::Pickup(Pickup::Upgrade),
        Kind::Pickup(Pickup::Shield),
    ],
};

pub(crate) fn info(level: &Level) -> ModeInfo {
    arcade::info(level, "skyline", "Survive every wave")
}

pub(crate) fn rules(app: &mut App, level: &Level) {
    arcade::rules(app, level, Field { wraps: false, player_area: Field::INNER }, WAVES);
}

/// One at a time in the first wave; later, small kinds come in ever larger V formations.
fn fly_in(wave: &[Kind], world: &mut World) -> Vec<Arrival> {
    let tuning = world.resource::<Tuning>().clone();
    let formation_size =
        (world.resource::<MatchState>().wave as usize * 2 - 1).min(MAX_FORMATION_SIZE);

    let mut wave = wave.to_vec();
    wave.sort_by_key(|&kind| Kind::all().position(|other| other == kind));
    let size_for = |kind: Kind| match kind {
        Kind::Flyer(flyer) if flyer.def(&tuning).in_formation => formation_size,
        _ => 1,
    };
    let mut formations: Vec<_> =
        wave.chunk_by(|a, b| a == b).flat_map(|same| same.chunks(size_for(same[0]))).collect();
    let mut rng = world.resource_mut::<SimRng>();
    formations.shuffle(&mut **rng);

    let mut arrivals = Vec::new();
    for (number, formation) in formations.into_iter().enumerate() {
        let height = rng.signed_vec3().y * (Field::HALF.y - 3.5 - formation.len() as f32 * 0.8);
        for (index, &kind) in formation.iter().enumerate() {
            let from_middle = index as f32 - (formation.len() - 1) as f32 / 2.0;
            let position = vec3(
                Field::HALF.x + kind.default_size().x / 2.0 + from_middle.abs() * 2.2,
                height + from_middle * 1.9,
                0.0,
            );
            let speed =
                if let Kind::Flyer(flyer) = kind { flyer.def(&tuning).stats.speed } else { 6.0 };
            arrivals.push(Arrival {
                delay: number as f32 * tuning.ship.spawn_gap,
                object: Object { velocity: Vec3::NEG_X * speed, ..Object::new(kind, position) },
            });
        }
    }
    arrivals
}
