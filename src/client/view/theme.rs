//! Each level's visual theme: the colours and backdrop of its mode and its sky.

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
    let base = ModeLook {
        trim: 0xB8C7E8,
        night: SkyColours { horizon: 0x24305A, glow: 0x4C78D8 },
        backdrop: |theme| vec![city::from_above(theme)],
        has_horizon: false,
        in_space: false,
        is_stadium: false,
        striped_edges: true,
    };
    match mode {
        Mode::Arena => ModeLook { trim: 0x9C8CFF, is_stadium: true, ..base },
        Mode::Ball => ModeLook {
            trim: 0x3FE0C5,
            night: SkyColours { horizon: 0x24305A, glow: 0x5C8CD8 },
            backdrop: |theme| {
                vec![landscape::sea_and_islands(theme), horizon::mountains_and_sky(theme)]
            },
            striped_edges: false,
            ..base
        },
        Mode::Spacebox => ModeLook {
            trim: 0xC77DFF,
            night: SkyColours { horizon: 0x1C1840, glow: 0x7A4CD8 },
            backdrop: |theme| vec![space::nebula_and_planet(theme)],
            in_space: true,
            ..base
        },
        Mode::Invaders => ModeLook {
            trim: 0x7CFF6B,
            night: SkyColours { horizon: 0x182C40, glow: 0x3C9C90 },
            backdrop: |theme| vec![moonscape::colony(theme), space::home_planet(theme)],
            has_horizon: true,
            ..base
        },
        Mode::Skyline => ModeLook {
            trim: 0xFF9E8F,
            night: SkyColours { horizon: 0x3C285C, glow: 0xC8548C },
            backdrop: |theme| vec![city::skyline(theme), horizon::sunset(theme)],
            has_horizon: true,
            ..base
        },
        Mode::Sandbox => base,
    }
}

/// As `0xRRGGBB`.
struct SkyColours {
    horizon: u32,
    glow: u32,
}

/// What sets a mode's look apart. Floors and walls are the same everywhere.
pub(crate) struct ModeLook {
    /// The colour of emissive edges.
    trim: u32,
    /// The colours for [`Sky::Night`]. The other skies are the same in every mode.
    night: SkyColours,
    pub backdrop: fn(Theme) -> Vec<BackdropMesh>,
    /// Whether the sky glows along the bottom of the screen.
    pub has_horizon: bool,
    /// Whether stars keep their brightness toward the bottom of the screen.
    pub in_space: bool,
    /// Whether to draw court lines on the floor, and spectator stands behind it.
    pub is_stadium: bool,
    /// Whether the edge of a drop has hazard stripes, or just an emissive line.
    pub striped_edges: bool,
}

/// The look of one level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Theme {
    pub mode: Mode,
    pub sky: Sky,
    pub trim: Color,
    pub horizon: Color,
    /// The colour of the glow on the horizon and in the streets.
    pub glow: Color,
    /// Seeds the backdrop's layout.
    seed: u64,
}

impl Theme {
    pub(crate) fn of(level: &Level) -> Self {
        let look = look_of(level.mode);
        let SkyColours { horizon, glow } = match level.sky {
            Sky::Night => look.night,
            Sky::Aurora => SkyColours { horizon: 0x143C50, glow: 0x30C8A0 },
            Sky::Dusk => SkyColours { horizon: 0x40286C, glow: 0xE0709C },
            Sky::Ember => SkyColours { horizon: 0x401C34, glow: 0xD8483C },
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
