//! The backdrop: scenery beyond the level. Each mode has its own, generated from the level's seed.

pub(crate) mod city;
pub(crate) mod horizon;
pub(crate) mod landscape;
pub(crate) mod moonscape;
mod sky;
pub(crate) mod space;

use bevy::{light::NotShadowCaster, prelude::*};

use super::{
    Theme,
    material::{MaterialKind, Materials},
    mesh_builder::{FlatMeshBuilder, rect_corners},
    paint::{emissive, matte},
};
use crate::{
    client::{camera::CameraRig, common::FrameSet, source::ViewState},
    sim::mechanics::Field,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(sky::plugin)
        .add_systems(Update, (rebuild, follow_camera).chain().in_set(FrameSet::Show));
}

/// One mesh of a backdrop, and how it is placed.
pub(crate) struct BackdropMesh {
    builder: FlatMeshBuilder,
    material: MaterialKind,
    anchor: Anchor,
}

#[derive(Debug, Clone, Copy)]
enum Anchor {
    World,
    /// Follows the camera, like a skybox.
    Camera,
    /// Tiles the ground, `depth` metres beneath the level.
    Ground {
        width: f32,
        yaw: f32,
        depth: f32,
    },
    /// Tiles a row that scrolls to the left, at `speed` metres a second.
    Scrolling {
        width: f32,
        speed: f32,
    },
}

impl Anchor {
    /// The offset of each tile, in tile widths.
    fn tile_offsets(self) -> Vec<Vec3> {
        let (columns, rows) = match self {
            Self::World | Self::Camera => (0, 0),
            Self::Ground { width, .. } => {
                let radius = (190.0 / width).ceil() as i8;
                (radius, radius)
            }
            Self::Scrolling { .. } => (2, 0),
        };
        (-rows..=rows)
            .flat_map(|z| (-columns..=columns).map(move |x| vec3(x.into(), 0.0, z.into())))
            .collect()
    }
}

#[derive(Component)]
struct BackdropTile {
    anchor: Anchor,
    /// In tile widths.
    offset: Vec3,
}

fn rebuild(
    mut commands: Commands,
    view: Res<ViewState>,
    old: Query<Entity, With<BackdropTile>>,
    materials: Res<Materials>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<Option<Theme>>,
) {
    let theme = Theme::of(&view.level);
    if *built == Some(theme) {
        return;
    }
    *built = Some(theme);

    for entity in &old {
        commands.entity(entity).despawn();
    }

    let mut layers = (theme.look().backdrop)(theme);
    if theme.mode.is_arcade() {
        layers.push(field_frame(theme));
    }
    for BackdropMesh { builder, material, anchor } in layers {
        let mesh = meshes.add(builder.finish());
        for offset in anchor.tile_offsets() {
            commands.spawn((
                BackdropTile { anchor, offset },
                Mesh3d(mesh.clone()),
                materials.get(material),
                NotShadowCaster,
            ));
        }
    }
}

/// Marks the arcade field's edges, which a window of another aspect ratio would not show.
fn field_frame(theme: Theme) -> BackdropMesh {
    let mut builder = FlatMeshBuilder::default();
    for corner in rect_corners(Field::WHOLE) {
        for arm in [vec2(3.0, 0.1), vec2(0.1, 3.0)] {
            builder.cuboid(
                (corner - corner.signum() * arm / 2.0).extend(0.0),
                arm.extend(0.1),
                emissive(theme.trim).shade(0.6),
            );
        }
    }

    // Just off screen in a 16:9 window.
    let frame = rect_corners(Field::WHOLE.inflate(0.7)).map(|corner| corner.extend(0.0));
    for (index, &from) in frame.iter().enumerate() {
        builder.stroke(
            from,
            frame[(index + 1) % 4],
            Vec3::Z,
            0.1,
            matte(theme.trim).shade(0.15).with_emission(1.0),
        );
    }

    BackdropMesh { builder, material: MaterialKind::Plain, anchor: Anchor::World }
}

fn follow_camera(
    time: Res<Time>,
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    mut tiles: Query<(&BackdropTile, &mut Transform)>,
) {
    for (&BackdropTile { anchor, offset }, mut transform) in &mut tiles {
        transform.set_if_neq(match anchor {
            Anchor::World => Transform::IDENTITY,
            Anchor::Camera => Transform::from_translation(rig.pose.translation),
            Anchor::Ground { width, yaw, depth } => {
                let rotation = Quat::from_rotation_y(yaw);
                let looked_at = rig.pose.translation + rig.pose.forward() * (rig.distance + 60.0);
                let centre_tile = (rotation.inverse() * looked_at / width).round();
                let position = rotation * (centre_tile + offset) * width;
                let level_bottom = view.scenery.bounds.map_or(0.0, |(low, _)| low.y);
                Transform::from_translation(position.with_y(level_bottom - depth))
                    .with_rotation(rotation)
            }
            Anchor::Scrolling { width, speed } => {
                let scrolled = (time.elapsed_secs_f64() * f64::from(speed / width)).fract() as f32;
                Transform::from_xyz((offset.x + 0.5 - scrolled) * width, 0.0, 0.0)
            }
        });
    }
}

/// Smooth 2D noise from a sum of sines. It runs from about -1 to 1, with features about 1 apart.
fn noise(at: Vec2) -> f32 {
    let waves = [
        (vec2(1.7, 1.1), 0.45),
        (vec2(-2.3, 3.1), 0.3),
        (vec2(5.9, -2.9), 0.17),
        (vec2(7.3, 9.1), 0.1),
    ];
    waves
        .iter()
        .map(|&(frequency, amplitude)| {
            amplitude * ops::sin(at.dot(frequency) + 1.3 * ops::sin(at.perp_dot(frequency) * 0.6))
        })
        .sum()
}
