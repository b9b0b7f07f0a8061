//! The game's colours.

use bevy::prelude::*;

use crate::{
    Level,
    client::Session,
    data::{
        Kind,
        level::{Mode, Sky},
    },
    sim::{Dice, Seat, Side},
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
pub const FLAME: Color = hex(0xFFD27A);
pub const DUST: Color = hex(0x9A9BAA);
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
        Kind::Tank => STEEL,
        kind if kind.is_player() => seat(Seat::One),
        _ => HAZARD,
    }
}

/// What sets the look of a mode and a level apart. Floors and walls are the same everywhere.
#[derive(Clone, Copy, PartialEq)]
pub struct Theme {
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
    pub fn of(level: &Level) -> Self {
        let (trim, night) = match level.mode {
            Mode::Arena => (0x9C8CFF, [0x24305A, 0x4C78D8]),
            Mode::Ball => (0x3FE0C5, [0x24305A, 0x5C8CD8]),
            Mode::Spacebox => (0xC77DFF, [0x1C1840, 0x7A4CD8]),
            Mode::Invaders => (0x7CFF6B, [0x182C40, 0x3C9C90]),
            Mode::Skyline => (0xFF9E8F, [0x3C285C, 0xC8548C]),
            Mode::Sandbox => (0xB8C7E8, [0x24305A, 0x4C78D8]),
        };
        let [horizon, glow] = match level.sky {
            Sky::Night => night,
            Sky::Aurora => [0x143C50, 0x30C8A0],
            Sky::Dusk => [0x40286C, 0xE0709C],
            Sky::Ember => [0x401C34, 0xD8483C],
        }
        .map(hex);
        let seed = xxhash_rust::xxh3::xxh3_64(level.name.as_bytes());
        Self { mode: level.mode, sky: level.sky, trim: hex(trim), horizon, glow, seed }
    }

    /// A generator that gives the same numbers whenever this level is shown.
    pub fn dice(self) -> Dice {
        Dice::new(self.seed)
    }
}

impl From<&Session> for Theme {
    fn from(session: &Session) -> Self {
        Self::of(&session.round.setup().level)
    }
}
