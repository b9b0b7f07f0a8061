//! The look of each mode, and the colours that a level's sky gives it.

use bevy::prelude::*;

use super::{
    backdrop::{BackdropMesh, city, horizon, landscape, moonscape, space},
    palette::hex,
};
use crate::{
    Level,
    data::level::{Mode, Sky},
    sim::SimRng,
};

fn look_of(mode: Mode) -> ModeLook {
    let usual = ModeLook {
        trim: 0xB8C7E8,
        night: [0x24305A, 0x4C78D8],
        backdrop: |theme| vec![city::from_above(theme)],
        has_horizon: false,
        in_space: false,
        is_stadium: false,
        striped_edges: true,
    };
    match mode {
        Mode::Arena => ModeLook { trim: 0x9C8CFF, is_stadium: true, ..usual },
        Mode::Ball => ModeLook {
            trim: 0x3FE0C5,
            night: [0x24305A, 0x5C8CD8],
            backdrop: |theme| vec![landscape::land(theme), horizon::over_the_wilds(theme)],
            striped_edges: false,
            ..usual
        },
        Mode::Spacebox => ModeLook {
            trim: 0xC77DFF,
            night: [0x1C1840, 0x7A4CD8],
            backdrop: |theme| vec![space::nebula_and_planet(theme)],
            in_space: true,
            ..usual
        },
        Mode::Invaders => ModeLook {
            trim: 0x7CFF6B,
            night: [0x182C40, 0x3C9C90],
            backdrop: |theme| vec![moonscape::colony(theme), space::home_world(theme)],
            has_horizon: true,
            ..usual
        },
        Mode::Skyline => ModeLook {
            trim: 0xFF9E8F,
            night: [0x3C285C, 0xC8548C],
            backdrop: |theme| vec![city::skyline(theme), horizon::sunset(theme)],
            has_horizon: true,
            ..usual
        },
        Mode::Sandbox => usual,
    }
}

/// What sets a mode's look apart. Floors and walls are the same everywhere.
pub(crate) struct ModeLook {
    /// The colour of lit edges.
    trim: u32,
    /// The horizon and its glow, under the `night` sky.
    night: [u32; 2],
    pub backdrop: fn(Theme) -> Vec<BackdropMesh>,
    /// Whether the sky glows along the bottom of the picture.
    pub has_horizon: bool,
    /// Whether stars are as bright low in the picture as high.
    pub in_space: bool,
    /// Whether the floor has court lines, and stands behind it.
    pub is_stadium: bool,
    /// Whether the edge of a drop is striped as a hazard, and not just lit.
    pub striped_edges: bool,
}

/// The look of one level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Theme {
    pub mode: Mode,
    pub sky: Sky,
    pub trim: Color,
    pub horizon: Color,
    /// The light low in the sky, and in the streets.
    pub glow: Color,
    /// Lays out the backdrop.
    seed: u64,
}

impl Theme {
    pub(crate) fn of(level: &Level) -> Self {
        let look = look_of(level.mode);
        let [horizon, glow] = match level.sky {
            Sky::Night => look.night,
            Sky::Aurora => [0x143C50, 0x30C8A0],
            Sky::Dusk => [0x40286C, 0xE0709C],
            Sky::Ember => [0x401C34, 0xD8483C],
        };
        Self {
            mode: level.mode,
            sky: level.sky,
            trim: hex(look.trim),
            horizon: hex(horizon),
            glow: hex(glow),
            seed: xxhash_rust::xxh3::xxh3_64(level.name.as_bytes()),
        }
    }

    pub(crate) fn look(self) -> ModeLook {
        look_of(self.mode)
    }

    /// An RNG that gives the same numbers whenever this level is shown.
    pub(crate) fn rng(self) -> SimRng {
        SimRng::new(self.seed)
    }
}
