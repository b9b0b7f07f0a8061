//! The colour palette, shared by the 3D view and the UI.

use bevy::prelude::*;

use crate::{
    data::Kind,
    sim::{Seat, Side},
};

pub(crate) const fn hex(rgb: u32) -> Color {
    Color::srgb_u8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub(crate) const ZENITH: Color = hex(0x0C1020);
pub(crate) const FLOOR: Color = hex(0x4A5570);
pub(crate) const WALL: Color = hex(0x2C344C);
pub(crate) const ICE: Color = hex(0x9CCFE6);
pub(crate) const MUD: Color = hex(0x6B4E37);
pub(crate) const BRICK: Color = hex(0x8C7A86);
pub(crate) const STONE: Color = hex(0xB9B2A6);
pub(crate) const WOOD: Color = hex(0xC89658);
pub(crate) const STEEL: Color = hex(0x9AA5BD);
pub(crate) const RUBBER: Color = hex(0x1B1F2C);
pub(crate) const HAZARD: Color = hex(0xD55E00);
pub(crate) const GOLD: Color = hex(0xF0E442);
pub(crate) const FIRE: Color = hex(0xFF8A2B);
pub(crate) const FLAME: Color = hex(0xFFD27A);
pub(crate) const DUST: Color = hex(0x9A9BAA);
pub(crate) const ALARM: Color = hex(0xFF4A3A);
pub(crate) const ENERGY: Color = hex(0x8FE6FF);
pub(crate) const HEAL: Color = hex(0x6CFF9E);
pub(crate) const TEXT: Color = hex(0xF2F5FF);

pub(crate) fn seat(seat: Seat) -> Color {
    hex([0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7][seat.index()])
}

pub(crate) fn side(side: Option<Side>) -> Color {
    match side {
        Some(Side::Team(lead)) => seat(lead),
        Some(Side::Enemy) => HAZARD,
        None => STEEL,
    }
}

/// A shot has its player's colour, or else its side's.
pub(crate) fn owner(firer: Option<Seat>, team: Option<Side>) -> Color {
    firer.map_or(side(team), seat)
}

/// A shot's colour is nearer to white with each bank.
pub(crate) fn banked(colour: Color, banks: u8) -> Color {
    colour.mix(&TEXT, 1.0 - 1.0 / (1.0 + 0.7 * f32::from(banks)))
}

/// The colour of the debris that a kind of thing breaks into.
pub(crate) fn debris(kind: Kind) -> Color {
    match kind {
        Kind::Crate => WOOD,
        Kind::Brick => BRICK,
        Kind::Bunker => HEAL,
        Kind::Tank => STEEL,
        Kind::Sphere | Kind::Slab | Kind::Cylinder => STONE,
        kind if kind.is_player() => seat(Seat::One),
        _ => HAZARD,
    }
}
