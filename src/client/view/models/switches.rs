//! Models of the switches: pressure plates and targets.

use bevy::prelude::*;

use super::Part;
use crate::{
    client::view::{
        mesh_builder::FlatMeshBuilder,
        paint::{emissive, matte},
        palette::{GOLD, HEAL, RUBBER, STEEL, TEXT},
    },
    data::Kind,
};

/// A plate or a target. Its lamp is gold while it waits, and green once it is on.
pub(super) fn switch(builder: &mut FlatMeshBuilder, part: Part, kind: Kind, size: Vec3) {
    let half = size / 2.0;
    let lamp = match part {
        Part::Lamp(true) => Some(emissive(HEAL)),
        Part::Lamp(false) => Some(matte(GOLD).shade(0.8).with_emission(0.5)),
        Part::Body
        | Part::Turret
        | Part::Barrel
        | Part::Rotor
        | Part::Cracks(_)
        | Part::Pose(_) => None,
    };
    if kind == Kind::Plate {
        let floor = Vec3::NEG_Y * half.y;
        let Some(lamp) = lamp else {
            return builder.bevelled(
                floor,
                size.with_y(0.1),
                0.03,
                matte(RUBBER).shade(2.0),
                matte(STEEL),
            );
        };
        // It sinks when it is pressed.
        let height = if part == Part::Lamp(true) { 0.06 } else { 0.17 };
        let radius = half.xz().min_element() * 0.72;
        builder.lathe(
            floor,
            12,
            &[(radius, 0.0), (radius, height * 0.7), (radius * 0.85, height)],
            lamp,
        );
        builder.lathe(
            floor,
            12,
            &[(radius * 0.4, height), (radius * 0.4, height + 0.005)],
            matte(RUBBER),
        );
        return;
    }

    // A bullseye from above, and bands from the side.
    let Some(lamp) = lamp else {
        builder.lathe(
            Vec3::ZERO,
            14,
            &[(half.x, -half.y), (half.x, half.y)],
            matte(TEXT).shade(0.8),
        );
        return builder.lathe(
            Vec3::ZERO,
            14,
            &[(half.x * 0.55, half.y), (half.x * 0.55, half.y + 0.02)],
            matte(RUBBER),
        );
    };
    for height in [-0.45, 0.3] {
        builder.lathe(
            [0.0, half.y * height, 0.0],
            14,
            &[(half.x * 1.03, 0.0), (half.x * 1.03, half.y * 0.35)],
            if part == Part::Lamp(true) { lamp } else { matte(RUBBER) },
        );
    }
    for (radius, lift) in [(0.82, 0.01), (0.3, 0.03)] {
        builder.lathe(
            Vec3::ZERO,
            14,
            &[(half.x * radius, half.y), (half.x * radius, half.y + lift)],
            lamp,
        );
    }
}
