//! All that lies beyond the level. Each mode has its own, laid out differently for each level.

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
    mesh_builder::{MeshBuilder, outline},
    paint::{matt, neon},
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
pub(crate) struct BackdropMesh(MeshBuilder, MaterialKind, Anchor);

#[derive(Debug, Clone, Copy)]
enum Anchor {
    World,
    /// It goes wherever the camera does, and so seems endlessly far.
    Camera,
    /// Copies of this width and turn tile the ground, this far beneath the level.
    Ground {
        width: f32,
        turn: f32,
        depth: f32,
    },
    /// Copies of this width go by to the left, at this many metres a second.
    Scrolling {
        width: f32,
        speed: f32,
    },
}

impl Anchor {
    /// The place of each copy, in widths.
    fn copies(self) -> Vec<Vec3> {
        let (columns, rows) = match self {
            Self::World | Self::Camera => (0, 0),
            Self::Ground { width, .. } => {
                let out = (190.0 / width).ceil() as i8;
                (out, out)
            }
            Self::Scrolling { .. } => (2, 0),
        };
        (-rows..=rows)
            .flat_map(|z| (-columns..=columns).map(move |x| vec3(x.into(), 0.0, z.into())))
            .collect()
    }
}

#[derive(Component)]
struct Piece(Anchor, Vec3);

fn rebuild(
    mut commands: Commands,
    view: Res<ViewState>,
    old: Query<Entity, With<Piece>>,
    materials: Res<Materials>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<Option<Theme>>,
) {
    let theme = Theme::of(&view.level);
    if built.replace(theme) == Some(theme) {
        return;
    }
    old.iter().for_each(|piece| commands.entity(piece).despawn());
    let mut layers = (theme.look().backdrop)(theme);
    layers.extend(theme.mode.is_arcade().then(|| field_frame(theme)));
    for BackdropMesh(builder, finish, anchor) in layers {
        let mesh = meshes.add(builder.finish());
        for copy in anchor.copies() {
            commands.spawn((
                Piece(anchor, copy),
                Mesh3d(mesh.clone()),
                materials.get(finish),
                NotShadowCaster,
            ));
        }
    }
}

/// So that the field's edges are no surprise on a window of another shape.
fn field_frame(theme: Theme) -> BackdropMesh {
    let mut builder = MeshBuilder::default();
    for corner in outline(Field::WHOLE) {
        for arm in [vec2(3.0, 0.1), vec2(0.1, 3.0)] {
            builder.cuboid(
                (corner - corner.signum() * arm / 2.0).extend(0.0),
                arm.extend(0.1),
                neon(theme.trim).shade(0.6),
            );
        }
    }
    // Just outside the picture of a 16:9 window.
    let frame = outline(Field::WHOLE.inflate(0.7)).map(|corner| corner.extend(0.0));
    for (index, &from) in frame.iter().enumerate() {
        builder.stroke(
            from,
            frame[(index + 1) % 4],
            Vec3::Z,
            0.1,
            matt(theme.trim).shade(0.15).glowing(1.0),
        );
    }
    BackdropMesh(builder, MaterialKind::Plain, Anchor::World)
}

fn follow_camera(
    time: Res<Time>,
    rig: Res<CameraRig>,
    view: Res<ViewState>,
    mut pieces: Query<(&Piece, &mut Transform)>,
) {
    for (&Piece(anchor, copy), mut pose) in &mut pieces {
        pose.set_if_neq(match anchor {
            Anchor::World => Transform::IDENTITY,
            Anchor::Camera => Transform::from_translation(rig.pose.translation),
            Anchor::Ground { width, turn, depth } => {
                let turn = Quat::from_rotation_y(turn);
                let looked_at = rig.pose.translation + rig.pose.forward() * (rig.distance + 60.0);
                let place = turn * ((turn.inverse() * looked_at / width).round() + copy) * width;
                let level = view.scenery.bounds.map_or(0.0, |(low, _)| low.y);
                Transform::from_translation(place.with_y(level - depth)).with_rotation(turn)
            }
            Anchor::Scrolling { width, speed } => {
                let scrolled = (time.elapsed_secs_f64() * f64::from(speed / width)).fract() as f32;
                Transform::from_xyz((copy.x + 0.5 - scrolled) * width, 0.0, 0.0)
            }
        });
    }
}

/// A smooth, repeatable unevenness from about -1 to 1, with features about 1 apart.
fn undulation(at: Vec2) -> f32 {
    let waves = [
        (vec2(1.7, 1.1), 0.45),
        (vec2(-2.3, 3.1), 0.3),
        (vec2(5.9, -2.9), 0.17),
        (vec2(7.3, 9.1), 0.1),
    ];
    waves
        .iter()
        .map(|&(way, height)| {
            height * ops::sin(at.dot(way) + 1.3 * ops::sin(at.perp_dot(way) * 0.6))
        })
        .sum()
}
