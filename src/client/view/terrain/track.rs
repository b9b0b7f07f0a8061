//! The mesh for a stretch of race track: its deck, its markings, and the lamps that hang from it.

use bevy::prelude::*;

use super::{
    floor::tiling,
    neighbours::{Beyond, Neighbours},
};
use crate::{
    client::view::{
        Theme,
        mesh_builder::FlatMeshBuilder,
        paint::{Paint, emissive, matte},
        palette::{TEXT, WALL},
    },
    data::level::{Block, Profile, Ribbon, RibbonFace, Surface, TrackFrame},
};

/// Metres between lamps.
const LAMP_SPACING: f32 = 7.0;
/// A bend of more than this many radians a metre has kerbs.
const KERB_CURVATURE: f32 = 0.03;
/// The most frames that a ribbon is resampled into.
const MAX_STEPS: usize = 2000;
/// Markings lie this far over the deck, to avoid z-fighting.
const MARKING_OFFSET: f32 = 0.012;

pub(crate) fn track(
    builder: &mut FlatMeshBuilder,
    ribbon: &Ribbon,
    block: &Block,
    neighbours: &Neighbours,
) {
    let theme = neighbours.theme;
    let trim = emissive(theme.trim).shade(0.8);
    body(builder, ribbon, block.surface, trim, theme);
    end_lines(builder, ribbon, block, trim, neighbours);
    side_bands(builder, ribbon, trim.shade(0.45));
    markings_and_lamps(builder, ribbon, block.surface, trim, theme);
}

fn body(
    builder: &mut FlatMeshBuilder,
    ribbon: &Ribbon,
    surface: Surface,
    trim: Paint,
    theme: Theme,
) {
    let (paint, tile) = tiling(surface);
    let half = ribbon.frames.iter().map(|frame| frame.width / 2.0).fold(0.0, f32::max);
    // The sides are tinted by their trim. A pipe's walls are paler, since the moon misses them.
    let deck_paint = |at: Vec2| {
        let outward = (at.x / half).powi(2);
        paint
            .shade(1.3 + outward * if ribbon.profile == Profile::Pipe { 0.7 } else { -0.6 })
            .tinted(theme.trim, 0.035 * outward * outward)
    };

    for quad in ribbon.quads() {
        match quad.face {
            RibbonFace::Deck => builder.polygon(
                &quad.corners,
                quad.coordinates.map(|at| at / tile),
                quad.coordinates.map(deck_paint),
            ),
            RibbonFace::Trim => builder.face(&quad.corners, trim),
            RibbonFace::Shell => builder.face(&quad.corners, matte(WALL).shade(1.8)),
        }
    }
}

/// A line across each end at which the track breaks off.
fn end_lines(
    builder: &mut FlatMeshBuilder,
    ribbon: &Ribbon,
    block: &Block,
    paint: Paint,
    neighbours: &Neighbours,
) {
    let (Some(first), Some(last)) = (ribbon.frames.first(), ribbon.frames.last()) else { return };
    for (frame, outward) in [(first, 1.0), (last, -1.0)] {
        let at = |across: f32, along: f32| {
            frame.position
                + frame.rotation * vec3(across * frame.width / 2.0, MARKING_OFFSET, along * outward)
        };
        if neighbours.beyond(block.position + block.rotation * at(0.0, 0.3)) != Beyond::Flush {
            builder.stroke(at(-0.9, -0.2), at(0.9, -0.2), frame.rotation * Vec3::Y, 0.4, paint);
        }
    }
}

/// An emissive band on each side, which shows the course from afar.
fn side_bands(builder: &mut FlatMeshBuilder, ribbon: &Ribbon, paint: Paint) {
    let ledge = ribbon.profile.ledge();
    for pair in ribbon.frames.windows(2) {
        builder.mirrored(|builder, side| {
            band(
                builder,
                pair,
                |half| on_side(side, [-0.15, -0.4].map(|y| vec2(half + ledge + MARKING_OFFSET, y))),
                paint,
            )
        });
    }
}

/// The dashed centre line, the kerbs on bends, and the lamps.
fn markings_and_lamps(
    builder: &mut FlatMeshBuilder,
    ribbon: &Ribbon,
    surface: Surface,
    trim: Paint,
    theme: Theme,
) {
    let (paint, _) = tiling(surface);
    let ledge = ribbon.profile.ledge();
    for pair in resample_per_metre(&ribbon.frames).windows(2) {
        let (here, next) = (&pair[0], &pair[1]);
        let metre = here.distance.round() as u32;
        if surface == Surface::Floor && metre.is_multiple_of(3) {
            band(
                builder,
                pair,
                |_| [vec2(-0.07, MARKING_OFFSET), vec2(0.07, MARKING_OFFSET)],
                paint.tinted(TEXT, 0.3),
            );
        }

        let is_bend = here.rotation.angle_between(next.rotation)
            > KERB_CURVATURE * (next.distance - here.distance);
        let has_lamps =
            (here.distance / LAMP_SPACING).floor() < (next.distance / LAMP_SPACING).floor();
        if has_lamps && ribbon.profile == Profile::Pipe {
            rib(builder, *here, trim.shade(0.5));
        }
        builder.mirrored(|builder, side| {
            if is_bend && ribbon.profile != Profile::Pipe && here.width > 3.0 {
                let kerb = if metre.is_multiple_of(2) {
                    matte(TEXT).shade(0.55)
                } else {
                    matte(theme.trim).shade(0.3)
                };
                band(
                    builder,
                    pair,
                    |half| {
                        on_side(side, [0.55, 0.12].map(|inset| vec2(half - inset, MARKING_OFFSET)))
                    },
                    kerb,
                );
            }
            if has_lamps {
                lamp(builder, here, side, here.width / 2.0 + ledge, theme);
            }
        });
    }
}

/// An emissive line across a pipe, which shows its curve.
fn rib(builder: &mut FlatMeshBuilder, frame: TrackFrame, paint: Paint) {
    let frames = [0.0, -0.15].map(|along| TrackFrame {
        position: frame.position + frame.rotation * vec3(0.0, MARKING_OFFSET * 2.0, along),
        ..frame
    });
    let quads = Ribbon { profile: Profile::Pipe, frames: frames.into() }.quads();
    for quad in quads {
        if quad.face == RibbonFace::Deck {
            builder.face(&quad.corners, paint);
        }
    }
}

/// A straight has frames only at its ends, and its markings need more.
fn resample_per_metre(frames: &[TrackFrame]) -> Vec<TrackFrame> {
    let between = |pair: &[TrackFrame]| {
        let (from, to) = (pair[0], pair[1]);
        let count = from
            .position
            .distance(to.position)
            .round()
            .min((MAX_STEPS / frames.len()) as f32)
            .max(1.0);
        (0..count as u16).map(move |step| f32::from(step) / count).map(move |fraction| TrackFrame {
            position: from.position.lerp(to.position, fraction),
            rotation: from.rotation.slerp(to.rotation, fraction),
            width: from.width.lerp(to.width, fraction),
            distance: from.distance.lerp(to.distance, fraction),
        })
    };
    frames.windows(2).flat_map(between).chain(frames.last().copied()).collect()
}

/// The ends of a strip on the right as they are, or mirrored for the left.
fn on_side(side: f32, [inner, outer]: [Vec2; 2]) -> [Vec2; 2] {
    if side > 0.0 { [inner, outer] } else { [outer, inner].map(|end| end * vec2(-1.0, 1.0)) }
}

/// A strip between two frames. `section` gives its left and right ends from half the track's width.
fn band(
    builder: &mut FlatMeshBuilder,
    pair: &[TrackFrame],
    section: impl Fn(f32) -> [Vec2; 2],
    paint: Paint,
) {
    let [near, far] = [&pair[0], &pair[1]].map(|frame| {
        section(frame.width / 2.0).map(|at| frame.position + frame.rotation * at.extend(0.0))
    });
    builder.face(&[near[0], near[1], far[1], far[0]], paint);
}

/// It hangs below the deck, where nothing that rolls would touch it.
fn lamp(
    builder: &mut FlatMeshBuilder,
    frame: &TrackFrame,
    side: f32,
    half_width: f32,
    theme: Theme,
) {
    let transform = Transform::from_translation(frame.position).with_rotation(frame.rotation);
    builder.with_transform(transform, |builder| {
        let steel = matte(WALL).shade(3.0);
        let foot = [side * (half_width + 0.75), -0.75, 0.0];
        builder.cuboid(
            [side * (half_width + 0.75) / 2.0, -0.75, 0.0],
            [half_width + 0.75, 0.3, 0.36],
            steel,
        );
        builder.lathe(foot, 4, &[(0.0, -0.9), (0.38, 0.16)], steel);
        builder.lathe(
            foot,
            4,
            &[(0.2, 0.16), (0.25, 0.52)],
            emissive(theme.trim).tinted(TEXT, 0.45),
        );
        builder.lathe(foot, 4, &[(0.33, 0.52), (0.0, 0.72)], steel);
    });
}
