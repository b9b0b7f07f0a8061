//! Models of the enemy tanks, each with its own silhouette. All are built at the size of a player's
//! tank, and scaled.

use bevy::prelude::*;

use super::{
    Part,
    tanks::{barrel, tracked_hull, wheeled_hull},
};
use crate::{
    client::view::{
        mesh_builder::FlatMeshBuilder,
        paint::{Paint, emissive, matte},
        palette::{ALARM, ENERGY, FIRE, FLAME, HAZARD, HEAL, RUBBER, STEEL, TEXT},
    },
    data::Enemy,
};

pub(crate) fn enemy(builder: &mut FlatMeshBuilder, part: Part, enemy: Enemy) {
    match part {
        Part::Turret => turret(builder, enemy),
        Part::Barrel => gun(builder, enemy),
        Part::Body | Part::Rotor | Part::Lamp(_) | Part::Cracks(_) | Part::Pose(_) => {
            hull(builder, enemy)
        }
    }
}

struct EnemyPaints {
    paint: Paint,
    dark: Paint,
    eye: Paint,
}

fn paints() -> EnemyPaints {
    EnemyPaints {
        // Lighter than any floor, so that enemies stand out to a colour-blind player too.
        paint: matte(HAZARD).tinted(FLAME, 0.1).shade(1.2),
        dark: matte(HAZARD).shade(0.3),
        eye: emissive(ALARM),
    }
}

fn hull(builder: &mut FlatMeshBuilder, enemy: Enemy) {
    let EnemyPaints { paint, dark, eye } = paints();
    let saucer = |builder: &mut FlatMeshBuilder, sides, paint| {
        builder.lathe(
            [0.0, -0.7, 0.0],
            sides,
            &[(0.55, 0.0), (0.98, 0.25), (0.9, 0.42), (0.5, 0.6)],
            paint,
        )
    };
    match enemy {
        Enemy::Turret => {
            builder.lathe(
                [0.0, -0.8, 0.0],
                6,
                &[(1.15, 0.0), (1.05, 0.3), (0.62, 0.42), (0.55, 0.75)],
                matte(RUBBER).shade(1.5),
            );
            builder.radial(3, |builder| {
                builder.bevelled_cuboid([0.0, -0.58, 0.9], [0.36, 0.44, 0.6], paint)
            });
        }
        Enemy::Lobber | Enemy::Flamer | Enemy::Banker => {
            tracked_hull(builder, vec2(1.8, 1.8), paint, eye)
        }
        Enemy::Bulwark | Enemy::Mortar => tracked_hull(builder, vec2(2.0, 1.6), dark, eye),
        Enemy::Gunner | Enemy::Mite => wheeled_hull(builder, paint, eye),
        Enemy::Rusher => {
            builder.sphere([0.0, -0.15, 0.0], 0.66, 5, |ring, _| {
                if ring == 2 { eye } else { matte(RUBBER).shade(3.0) }
            });
            builder.radial(8, |builder| {
                builder.tube([0.0, -0.15, -0.55], &[(0.2, 0.0), (0.0, 0.55)], paint.shade(1.3))
            });
        }
        Enemy::Miner => {
            wheeled_hull(builder, dark, eye);
            for y in [-0.1, 0.12, 0.34] {
                builder.lathe(
                    [0.0, y, 0.7],
                    8,
                    &[(0.5, 0.0), (0.5, 0.1), (0.3, 0.18)],
                    matte(STEEL).shade(0.7),
                );
            }
        }
        Enemy::Dodger => {
            builder.lathe(
                [0.0, -0.55, 0.0],
                3,
                &[(0.8, 0.0), (1.25, 0.2), (0.6, 0.45)],
                paint.shade(1.3),
            );
            builder.radial(3, |builder| {
                builder.lathe([0.0, -0.6, -1.0], 6, &[(0.2, 0.0), (0.3, 0.36)], emissive(ENERGY))
            });
        }
        Enemy::Splitter => builder.mirrored(|builder, side| {
            builder.sphere([side * 0.52, -0.22, 0.0], 0.62, 4, |ring, _| {
                if ring == 3 { paint.shade(1.4) } else { paint.shade(0.8) }
            });
            builder.cuboid([side * 0.52, -0.1, -0.55], [0.24, 0.16, 0.14], eye);
        }),
        Enemy::Mender => saucer(builder, 10, matte(TEXT).shade(0.7)),
        Enemy::Warden => {
            tracked_hull(builder, vec2(1.9, 2.1), dark, eye);
            for x in [-0.6, -0.2, 0.2, 0.6] {
                builder.tube([x, -0.5, -0.9], &[(0.16, 0.0), (0.0, 0.45)], matte(STEEL));
            }
        }
        Enemy::Overlord => {
            saucer(builder, 8, matte(RUBBER).shade(4.0));
            builder.radial(6, |builder| {
                builder.bevelled_cuboid([0.0, -0.5, 0.95], [0.34, 0.6, 0.5], paint);
                builder.cuboid([0.0, -0.19, 0.95], [0.14, 0.04, 0.3], eye);
            });
        }
    }
}

fn turret(builder: &mut FlatMeshBuilder, enemy: Enemy) {
    let EnemyPaints { paint, dark, eye } = paints();
    let dome = |builder: &mut FlatMeshBuilder, sides, radius: f32, paint| {
        builder.lathe(
            [0.0, -0.12, 0.0],
            sides,
            &[(radius * 0.8, 0.0), (radius, 0.2), (radius * 0.8, 0.5), (radius * 0.4, 0.64)],
            paint,
        );
        builder.lathe([0.0, 0.52, 0.0], sides, &[(radius * 0.26, 0.0), (radius * 0.16, 0.1)], eye);
    };
    match enemy {
        Enemy::Turret => dome(builder, 6, 0.76, paint),
        Enemy::Lobber => {
            builder.bevelled_cuboid([0.0, 0.12, 0.1], [1.0, 0.56, 1.0], paint.shade(1.2));
            builder.cuboid([0.0, 0.41, 0.25], [0.6, 0.04, 0.16], eye);
        }
        Enemy::Gunner | Enemy::Mite | Enemy::Dodger | Enemy::Splitter | Enemy::Miner => {
            dome(builder, 4, 0.5, dark.shade(1.5))
        }
        Enemy::Rusher => {
            builder.lathe([0.0, 0.45, 0.0], 5, &[(0.12, 0.0), (0.05, 0.4)], emissive(FIRE))
        }
        Enemy::Mortar => builder.mirrored(|builder, side| {
            builder.bevelled_cuboid([side * 0.56, 0.1, 0.0], [0.2, 0.7, 0.9], paint)
        }),
        Enemy::Banker => {
            dome(builder, 3, 0.95, matte(STEEL).shade(0.8));
            builder.mirrored(|builder, side| {
                builder.bevelled_cuboid([side * 0.75, 0.3, 0.3], [0.1, 0.7, 0.8], matte(TEXT))
            });
        }
        Enemy::Flamer => {
            dome(builder, 8, 0.5, dark);
            builder.mirrored(|builder, side| {
                builder.tube(
                    [side * 0.42, 0.36, 1.15],
                    &[(0.14, 0.0), (0.32, 0.14), (0.32, 0.9), (0.14, 1.05)],
                    matte(FIRE).with_emission(0.5).shade(1.3),
                )
            });
        }
        Enemy::Bulwark => {
            dome(builder, 6, 0.55, paint);
            for yaw in [-0.8, 0.0, 0.8] {
                let transform = Transform::from_rotation(Quat::from_rotation_y(yaw));
                builder.with_transform(transform, |builder| {
                    builder.bevelled(
                        vec3(0.0, -0.05, -1.12),
                        vec3(1.0, 1.3, 0.2),
                        0.07,
                        matte(STEEL),
                        emissive(ENERGY),
                    )
                });
            }
        }
        Enemy::Mender => {
            builder.lathe([0.0, -0.1, 0.0], 10, &[(0.7, 0.0), (0.62, 0.3)], paint);
            builder.cuboid([0.0, 0.3, 0.0], [1.3, 0.16, 0.36], emissive(HEAL));
            builder.cuboid([0.0, 0.3, 0.0], [0.36, 0.16, 1.3], emissive(HEAL));
        }
        Enemy::Warden => {
            builder.bevelled_cuboid([0.0, 0.16, 0.1], [1.25, 0.55, 1.15], paint);
            builder.bevelled_cuboid([0.0, 0.55, 0.25], [0.6, 0.3, 0.55], dark);
            builder.cuboid([0.0, 0.56, -0.03], [0.44, 0.1, 0.06], eye);
            builder.mirrored(|builder, side| {
                builder.lathe([side * 0.5, 0.4, 0.55], 5, &[(0.12, 0.0), (0.1, 0.55)], matte(STEEL))
            });
        }
        Enemy::Overlord => {
            dome(builder, 8, 0.68, paint);
            builder.radial(5, |builder| {
                builder.lathe([0.0, 0.3, 0.45], 4, &[(0.14, 0.0), (0.0, 0.65)], emissive(FIRE))
            });
        }
    }
}

fn gun(builder: &mut FlatMeshBuilder, enemy: Enemy) {
    match enemy {
        Enemy::Turret | Enemy::Splitter | Enemy::Bulwark => barrel(builder, 0.0, 0.19, 1.15),
        Enemy::Lobber => barrel(builder, 0.0, 0.22, 1.05),
        Enemy::Gunner => builder.mirrored(|builder, side| barrel(builder, side * 0.17, 0.07, 1.4)),
        Enemy::Dodger | Enemy::Mite => barrel(builder, 0.0, 0.08, 1.2),
        Enemy::Mortar => barrel(builder, 0.0, 0.33, 1.5),
        Enemy::Banker => barrel(builder, 0.0, 0.11, 1.9),
        Enemy::Flamer => builder.tube(
            Vec3::ZERO,
            &[(0.1, 0.0), (0.1, 0.8), (0.3, 1.2)],
            matte(RUBBER).shade(4.0),
        ),
        Enemy::Warden => builder.mirrored(|builder, side| barrel(builder, side * 0.3, 0.13, 1.25)),
        Enemy::Overlord => {
            for x in [-0.32, 0.0, 0.32] {
                barrel(builder, x, 0.11, 1.3 - x.abs());
            }
        }
        Enemy::Rusher | Enemy::Miner | Enemy::Mender => {
            builder.tube(Vec3::ZERO, &[(0.05, 0.0), (0.03, 0.5)], matte(STEEL))
        }
    }
}
