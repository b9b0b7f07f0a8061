//! Models of the parts that machines are made of, by their look.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::Part;
use crate::{
    client::view::{
        mesh_builder::FlatMeshBuilder,
        paint::{Paint, emissive, matte},
        palette::{
            ALARM, ENERGY, FIRE, GOLD, HAZARD, HEAL, RUBBER, STEEL, STONE, TEXT, WALL, WOOD, hex,
        },
    },
    data::{Kind, level::Look},
};

/// What lies flush with a floor is drawn this much higher, over the floor's markings.
pub(crate) const FLUSH_LIFT: f32 = 0.03;
const CLAY: Color = hex(0x9A7F9C);
const PINK: Color = hex(0xFF6FD0);

/// The paint of a part's faces, and that of its edges and markings.
fn paints(look: Look) -> (Paint, Paint) {
    match look {
        Look::Stone => (matte(STONE).shade(0.75), matte(STONE).shade(1.2)),
        Look::Wood | Look::Plank => (matte(WOOD), matte(WOOD).shade(0.45)),
        Look::Steel => (matte(STEEL).shade(0.7), matte(TEXT).shade(0.9)),
        Look::Hazard | Look::Door => {
            (matte(HAZARD).with_emission(0.2).striped(1.1), matte(FIRE).with_emission(0.8))
        }
        Look::Domino => (matte(TEXT).shade(0.85), matte(RUBBER)),
        Look::Mirror => (matte(TEXT).shade(0.7).with_emission(0.3), emissive(GOLD).shade(0.7)),
        Look::Glass => {
            (matte(ENERGY).shade(0.5).with_emission(0.4), matte(ENERGY).with_emission(0.9))
        }
        Look::Paddle => (matte(TEXT).shade(0.8), emissive(PINK)),
        Look::Spring => (matte(HEAL).shade(0.25), emissive(HEAL).shade(0.8)),
        Look::Belt => (matte(RUBBER).shade(1.6), matte(STEEL)),
        Look::Turntable => (matte(STEEL).shade(0.28), matte(GOLD).shade(0.7).with_emission(0.4)),
        Look::Fan => (matte(STEEL).shade(0.45), matte(TEXT)),
        Look::Magnet => (matte(ALARM).shade(0.7).with_emission(0.2), matte(TEXT)),
        Look::Tile => (matte(CLAY).shade(0.7), matte(CLAY).shade(0.3)),
    }
}

pub(super) fn part(builder: &mut FlatMeshBuilder, part: Part, kind: Kind, look: Look, size: Vec3) {
    if let Part::Cracks(quarters) = part {
        cracks(builder, quarters, size);
    } else if part == Part::Rotor {
        rotor(builder, size);
    } else if kind == Kind::Sphere {
        sphere(builder, look, size.x / 2.0);
    } else if kind == Kind::Cylinder {
        cylinder(builder, look, size);
    } else {
        slab(builder, look, size);
    }
}

/// Patches and a band show how it rolls.
fn sphere(builder: &mut FlatMeshBuilder, look: Look, radius: f32) {
    let (face, trim) = paints(look);
    let iron = matte(RUBBER).shade(3.5);
    builder.sphere(Vec3::ZERO, radius, 8, |ring, segment| {
        let is_band = matches!(ring, 3 | 4);
        if look == Look::Hazard {
            if is_band { face } else { iron }
        } else if look == Look::Stone {
            face.shade([1.0, 1.3, 0.7, 1.15, 0.85][usize::from(ring * 7 + segment / 2 * 3) % 5])
        } else if is_band {
            trim
        } else {
            face
        }
    });
}

fn cylinder(builder: &mut FlatMeshBuilder, look: Look, size: Vec3) {
    let (face, trim) = paints(look);
    let (radius, half) = (size.x / 2.0, size.y / 2.0);
    let bevel = (radius.min(half) * 0.2).min(0.1);
    if look == Look::Turntable {
        let top = half + FLUSH_LIFT;
        builder.lathe(Vec3::ZERO, 32, &[(radius, -half), (radius, top - 0.004)], trim);
        builder.lathe(Vec3::ZERO, 32, &[(radius * 0.95, 0.0), (radius * 0.95, top)], face);
        builder.lathe(Vec3::ZERO, 12, &[(radius * 0.12, top), (radius * 0.1, top + 0.01)], trim);
        builder.radial(6, |builder| {
            let [from, to] = [0.25, 0.85].map(|share| vec3(radius * share, top + 0.004, 0.0));
            builder.stroke(from, to, Vec3::Y, radius * 0.05, trim);
        });
        return;
    }

    let profile = [
        (radius - bevel, -half),
        (radius, bevel - half),
        (radius, half - bevel),
        (radius - bevel, half),
    ];
    builder.lathe(Vec3::ZERO, 20, &profile, face);
    for height in [-0.55, 0.55] {
        builder.lathe(
            [0.0, half * height, 0.0],
            20,
            &[(radius * 1.02, -half * 0.1), (radius * 1.02, half * 0.1)],
            trim,
        );
    }
    if look == Look::Magnet {
        // A horseshoe, lying on top.
        let arm = radius * 0.42;
        let [left, right] =
            [-arm, arm].map(|x| [vec3(x, half + 0.01, -arm), vec3(x, half + 0.01, arm * 0.9)]);
        for [from, to] in [left, right, [left[1], right[1]]] {
            builder.stroke(from, to, Vec3::Y, radius * 0.3, emissive(TEXT).shade(0.7));
        }
    } else {
        builder.stroke(
            vec3(0.0, half + 0.005, 0.0),
            vec3(radius * 0.7, half + 0.005, 0.0),
            Vec3::Y,
            radius * 0.12,
            trim,
        );
    }
}

fn slab(builder: &mut FlatMeshBuilder, look: Look, size: Vec3) {
    let (face, trim) = paints(look);
    let half = size / 2.0;
    let bevel = (size.min_element() * 0.2).min(0.08);
    match look {
        Look::Stone
        | Look::Steel
        | Look::Hazard
        | Look::Door
        | Look::Magnet
        | Look::Tile
        | Look::Turntable => {
            builder.bevelled(Vec3::ZERO, size, bevel, face, trim);
        }
        Look::Mirror => {
            builder.bevelled(Vec3::ZERO, size, bevel, face, trim);
            let radius = half.xz().min_element().min(0.15);
            builder.lathe(
                [0.0, half.y, 0.0],
                10,
                &[(radius * 2.2, 0.0), (radius * 1.6, 0.15)],
                trim,
            );
            builder.lathe(
                [0.0, -half.y - 0.05, 0.0],
                16,
                &[(radius * 5.0, 0.0), (radius * 4.5, 0.12)],
                matte(RUBBER).shade(2.0),
            );
        }
        Look::Paddle => {
            builder.bevelled(Vec3::ZERO, size, bevel, face, face);
            builder.cuboid(Vec3::Y * half.y * 0.7, (size + 0.08).with_y(size.y * 0.25), trim);
            builder.stroke(
                vec3(-half.x * 0.7, half.y + 0.005, 0.0),
                vec3(half.x * 0.85, half.y + 0.005, 0.0),
                Vec3::Y,
                half.z * 0.6,
                trim,
            );
        }
        Look::Wood => {
            builder.bevelled(Vec3::ZERO, size, bevel, face, trim);
            for z in [-0.33, 0.33] {
                let [from, to] =
                    [-0.97, 0.97].map(|x| vec3(half.x * x, half.y + 0.004, half.z * z));
                builder.stroke(from, to, Vec3::Y, 0.05f32.min(half.z * 0.1), trim);
            }
        }
        Look::Plank => {
            builder.bevelled(Vec3::ZERO, size, bevel, face, trim);
            // A post and a length of hand rope on each side.
            builder.mirrored(|builder, side| {
                let z = side * (half.z - 0.06);
                builder.cuboid([0.0, 0.35, z], [0.07, 0.7, 0.07], trim);
                builder.cuboid([0.0, 0.7, z], [size.x + 0.14, 0.08, 0.08], matte(STONE));
            });
        }
        Look::Domino => {
            builder.bevelled(Vec3::ZERO, size, bevel, face, face.shade(1.2));
            let through = size.x + 0.012;
            builder.cuboid(Vec3::ZERO, [through, size.y * 0.025, size.z + 0.012], trim);
            for (y, z) in [(0.72, -0.45), (0.5, 0.0), (0.28, 0.45), (-0.3, -0.4), (-0.7, 0.4)] {
                builder.cuboid(
                    [0.0, half.y * y, half.z * z],
                    [through, size.z * 0.17, size.z * 0.17],
                    trim,
                );
            }
        }
        // The pane itself is a sprite, so that it can be seen through.
        Look::Glass => frame(builder, size, 0.07, trim),
        Look::Spring => {
            // Its body hangs below it, and shows only once it has risen out of the floor.
            builder.bevelled(Vec3::NEG_Y * 0.1, size + Vec3::Y * 0.2, bevel, face, trim);
            builder.radial(4, |builder| {
                let reach = half.xz().min_element() * 0.68;
                builder.stroke(
                    vec3(-reach, half.y + 0.004, reach),
                    vec3(reach, half.y + 0.004, reach),
                    Vec3::Y,
                    0.1,
                    trim,
                );
            });
        }
        // Its chevrons are sprites, so that they can move.
        Look::Belt => {
            builder.cuboid(Vec3::Y * FLUSH_LIFT / 2.0, size + Vec3::Y * FLUSH_LIFT, face);
            builder.mirrored(|builder, side| {
                builder.cuboid(
                    [0.0, half.y + FLUSH_LIFT, side * (half.z - 0.06)],
                    [size.x, 0.05, 0.12],
                    trim,
                );
            });
        }
        Look::Fan => {
            // A round duct with a lit mouth, on a foot.
            let radius = half.yz().min_element();
            let duct = [
                (radius * 0.88, -half.x),
                (radius, -half.x),
                (radius, half.x),
                (radius * 0.88, half.x),
                (radius * 0.88, -half.x),
            ];
            builder.with_transform(
                Transform::from_rotation(Quat::from_rotation_z(-FRAC_PI_2)),
                |builder| {
                    for pair in duct.windows(2) {
                        builder.band(
                            16,
                            pair[0],
                            pair[1],
                            if pair[0].1 > 0.0 && pair[1].1 > 0.0 {
                                emissive(ENERGY)
                            } else {
                                face
                            },
                        );
                    }
                    builder.band(
                        16,
                        (radius * 1.02, half.x * 0.5),
                        (radius * 1.02, half.x * 0.9),
                        emissive(ENERGY).shade(0.7),
                    );
                    builder.lathe(
                        [0.0, -half.x * 1.6, 0.0],
                        8,
                        &[
                            (radius * 0.2, 0.0),
                            (radius * 0.4, half.x * 0.6),
                            (radius * 0.3, half.x * 1.5),
                        ],
                        face.shade(0.6),
                    );
                },
            );
            builder.cuboid([0.0, -half.y + 0.1, 0.0], size.with_y(0.2), matte(WALL).shade(2.0));
        }
    }
}

/// The twelve edges of a cuboid.
fn frame(builder: &mut FlatMeshBuilder, size: Vec3, bar: f32, paint: Paint) {
    let bar = bar.min(size.min_element() / 2.0);
    for (index, &along) in Vec3::AXES.iter().enumerate() {
        let (a, b) = (Vec3::AXES[(index + 1) % 3], Vec3::AXES[(index + 2) % 3]);
        for corner in [a + b, a - b, b - a, -a - b] {
            builder.cuboid(corner * (size - bar) / 2.0, along * size + (a + b) * bar, paint);
        }
    }
}

/// Four pitched blades about X.
fn rotor(builder: &mut FlatMeshBuilder, size: Vec3) {
    let radius = size.yz().min_element() * 0.42;
    builder.with_transform(
        Transform::from_rotation(Quat::from_rotation_z(-FRAC_PI_2)),
        |builder| {
            builder.lathe(
                Vec3::ZERO,
                8,
                &[(radius * 0.25, -0.1), (radius * 0.25, 0.15), (0.0, 0.3)],
                emissive(ENERGY),
            );
            builder.radial(4, |builder| {
                builder.with_transform(
                    Transform::from_rotation(Quat::from_rotation_x(0.7)),
                    |builder| {
                        builder.cuboid(
                            [radius * 0.6, 0.0, 0.0],
                            [radius * 0.8, 0.05, radius * 0.55],
                            paints(Look::Fan).1,
                        );
                    },
                );
            });
        },
    );
}

/// Glowing lines from the middle of a tile's top. Each quarter adds three.
fn cracks(builder: &mut FlatMeshBuilder, quarters: u8, size: Vec3) {
    let on_top = |angle: f32, reach: f32| {
        (Vec2::from_angle(angle) * reach).extend(1.0).xzy() * size / 2.0 + Vec3::Y * 0.006
    };
    for arm in 0..3u8 {
        let angle = f32::from(arm) * 2.1 + f32::from(quarters) * 0.75;
        let points = [on_top(angle, 0.0), on_top(angle + 0.35, 0.45), on_top(angle - 0.1, 0.92)];
        for pair in points.windows(2) {
            builder.stroke(pair[0], pair[1], Vec3::Y, 0.08, emissive(FIRE));
        }
    }
}
