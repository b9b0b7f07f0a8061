//! The game's colours.

use bevy::prelude::*;

use crate::{
    client::Stage,
    data::{
        Kind,
        level::{Mode, Sky},
    },
    sim::{Seat, Side},
};

pub const fn hex(rgb: u32) -> Color {
    Color::srgb_u8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const ZENITH: Color = hex(0x0C1020);
pub const FLOOR: Color = hex(0x4A5570);
pub const WALL: Color = hex(0x2C344C);
pub const ICE: Color = hex(0x9CCFE6);
pub const MUD: Color = hex(0x6B4E37);
pub const BRICK: Color = hex(0x8C7A86);
pub const WOOD: Color = hex(0xC89658);
pub const STEEL: Color = hex(0x9AA5BD);
pub const RUBBER: Color = hex(0x1B1F2C);
pub const HAZARD: Color = hex(0xD55E00);
pub const PRIZE: Color = hex(0xF0E442);
pub const FIRE: Color = hex(0xFF8A2B);
pub const ALARM: Color = hex(0xFF4A3A);
pub const ENERGY: Color = hex(0x8FE6FF);
pub const MEND: Color = hex(0x6CFF9E);
pub const TEXT: Color = hex(0xF2F5FF);

pub fn seat(seat: Seat) -> Color {
    hex([0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7][seat.index()])
}

pub fn side(side: Option<Side>) -> Color {
    match side {
        Some(Side::Team(lead)) => seat(lead),
        Some(Side::Enemy) => HAZARD,
        None => STEEL,
    }
}

/// The colour of the pieces that a kind of thing breaks into.
pub fn rubble(kind: Kind) -> Color {
    match kind {
        Kind::Crate => WOOD,
        Kind::Brick => BRICK,
        Kind::Bunker => MEND,
        kind if kind.is_player() => STEEL,
        _ => HAZARD,
    }
}

/// What sets the look of a mode and a level apart.
#[derive(Clone, Copy)]
pub struct Theme {
    pub trim: Color,
    pub horizon: Color,
    pub floor: Color,
    pub wall: Color,
    /// Lit windows on each side of a tower, and metres from the highest roof to the lowest.
    pub windows: u8,
    pub relief: f32,
}

impl Theme {
    pub fn new(mode: Mode, sky: Sky) -> Self {
        let (trim, night) = match mode {
            Mode::Arena => (0x9C8CFF, 0x24305A),
            Mode::Ball => (0x3FE0C5, 0x24406A),
            Mode::Spacebox => (0xC77DFF, 0x221A48),
            Mode::Invaders => (0x7CFF6B, 0x1C3C44),
            Mode::Skyline => (0xFF9E8F, 0x5A3260),
            Mode::Sandbox => (0xB8C7E8, 0x24305A),
        };
        let [horizon, floor, wall] = match sky {
            Sky::Night => [hex(night), FLOOR, WALL],
            Sky::Aurora => [0x17505A, 0x406068, 0x243A44].map(hex),
            Sky::Dusk => [0x4A3078, 0x584E7A, 0x342C54].map(hex),
            Sky::Ember => [0x542638, 0x524858, 0x34283A].map(hex),
        };
        let (windows, relief) = if mode == Mode::Skyline { (16, 22.0) } else { (5, 42.0) };
        Self { trim: hex(trim), horizon, floor, wall, windows, relief }
    }
}

impl From<&Stage> for Theme {
    fn from(stage: &Stage) -> Self {
        Self::new(stage.mode, stage.sky)
    }
}
