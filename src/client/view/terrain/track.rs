//! A stretch of race track: its deck, its markings, and the lamps that hang from it.

use bevy::prelude::*;

use super::{
    floor::tiling,
    surroundings::{Beyond, Surroundings},
};
use crate::{
    client::view::{
        Theme,
        mesh_builder::MeshBuilder,
        paint::{Paint, matt, neon},
        palette::{TEXT, WALL},
    },
    data::level::{Block, Face, Profile, Ribbon, Surface, TrackFrame},
};

/// Metres between lamps.
const LAMP_SPACING: f32 = 7.0;
/// A bend of more than this many radians a metre has kerbs.
const BEND: f32 = 0.03;
/// The most pieces that one ribbon is marked in.
const MAX_STEPS: usize = 2000;
/// Paint lies this far over the deck.
const COAT: f32 = 0.012;

pub(crate) fn track(
    builder: &mut MeshBuilder,
    ribbon: &Ribbon,
    block: &Block,
    surroundings: &Surroundings,
) {
    let (surface, theme) = (block.surface, surroundings.theme);
    let ((paint, tile), trim) = (tiling(surface), neon(theme.trim).shade(0.8));
    let half = ribbon.frames.iter().map(|frame| frame.width / 2.0).fold(0.0, f32::max);
    // The sides catch the light of their trim, and a pipe's walls are paler, since the moon misses them.
    let lit = |at: Vec2| {
        let outward = (at.x / half).powi(2);
        paint
            .shade(1.3 + outward * if ribbon.profile == Profile::Pipe { 0.7 } else { -0.6 })
            .tinted(theme.trim, 0.035 * outward * outward)
    };
    for quad in ribbon.quads() {
        match quad.face {
            Face::Deck => builder.polygon(
                &quad.corners,
                quad.coordinates.map(|at| at / tile),
                quad.coordinates.map(lit),
            ),
            Face::Trim => builder.face(&quad.corners, trim),
            Face::Shell => builder.face(&quad.corners, matt(WALL).shade(1.8)),
        }
    }

    // Where the track breaks off, a line shows the brink.
    for (frame, way) in [ribbon.frames.first().zip(Some(1.0)), ribbon.frames.last().zip(Some(-1.0))]
        .into_iter()
        .flatten()
    {
        let at = |across: f32, on: f32| {
            frame.position + frame.rotation * vec3(across * frame.width / 2.0, COAT, on * way)
        };
        if surroundings.beyond(block.position + block.rotation * at(0.0, 0.3)) != Beyond::Flush {
            builder.stroke(at(-0.9, -0.2), at(0.9, -0.2), frame.rotation * Vec3::Y, 0.4, trim);
        }
    }

    let ledge = ribbon.profile.ledge();
    // A lit band on each flank shows the course from afar.
    for pair in ribbon.frames.windows(2) {
        builder.mirrored(|builder, side| {
            band(
                builder,
                pair,
                |half| on_side(side, [-0.15, -0.4].map(|y| vec2(half + ledge + COAT, y))),
                trim.shade(0.45),
            )
        });
    }
    for pair in by_the_metre(&ribbon.frames).windows(2) {
        let (here, next) = (&pair[0], &pair[1]);
        let metre = here.distance.round() as u32;
        if surface == Surface::Floor && metre.is_multiple_of(3) {
            band(builder, pair, |_| [vec2(-0.07, COAT), vec2(0.07, COAT)], paint.tinted(TEXT, 0.3));
        }
        let bends =
            here.rotation.angle_between(next.rotation) > BEND * (next.distance - here.distance);
        let lights =
            (here.distance / LAMP_SPACING).floor() < (next.distance / LAMP_SPACING).floor();
        if lights && ribbon.profile == Profile::Pipe {
            rib(builder, *here, trim.shade(0.5));
        }
        builder.mirrored(|builder, side| {
            if bends && ribbon.profile != Profile::Pipe && here.width > 3.0 {
                let kerb = if metre.is_multiple_of(2) {
                    matt(TEXT).shade(0.55)
                } else {
                    matt(theme.trim).shade(0.3)
                };
                band(
                    builder,
                    pair,
                    |half| on_side(side, [0.55, 0.12].map(|inset| vec2(half - inset, COAT))),
                    kerb,
                );
            }
            if lights {
                lamp(builder, here, side, here.width / 2.0 + ledge, theme);
            }
        });
    }
}

/// A lit line across a pipe, which shows its curve.
fn rib(builder: &mut MeshBuilder, frame: TrackFrame, paint: Paint) {
    let frames = [0.0, -0.15].map(|on| TrackFrame {
        position: frame.position + frame.rotation * vec3(0.0, COAT * 2.0, on),
        ..frame
    });
    let quads = Ribbon { profile: Profile::Pipe, frames: frames.into() }.quads();
    quads
        .iter()
        .filter(|quad| quad.face == Face::Deck)
        .for_each(|quad| builder.face(&quad.corners, paint));
}

/// A straight has frames only at its ends, and its markings need more.
fn by_the_metre(frames: &[TrackFrame]) -> Vec<TrackFrame> {
    let between = |pair: &[TrackFrame]| {
        let (from, to) = (pair[0], pair[1]);
        let count = from
            .position
            .distance(to.position)
            .round()
            .min((MAX_STEPS / frames.len()) as f32)
            .max(1.0);
        (0..count as u16).map(move |step| f32::from(step) / count).map(move |share| TrackFrame {
            position: from.position.lerp(to.position, share),
            rotation: from.rotation.slerp(to.rotation, share),
            width: from.width.lerp(to.width, share),
            distance: from.distance.lerp(to.distance, share),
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
    builder: &mut MeshBuilder,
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
fn lamp(builder: &mut MeshBuilder, frame: &TrackFrame, side: f32, reach: f32, theme: Theme) {
    let place = Transform::from_translation(frame.position).with_rotation(frame.rotation);
    builder.within(place, |builder| {
        let (steel, foot) = (matt(WALL).shade(3.0), [side * (reach + 0.75), -0.75, 0.0]);
        builder.cuboid([side * (reach + 0.75) / 2.0, -0.75, 0.0], [reach + 0.75, 0.3, 0.36], steel);
        builder.lathe(foot, 4, &[(0.0, -0.9), (0.38, 0.16)], steel);
        builder.lathe(foot, 4, &[(0.2, 0.16), (0.25, 0.52)], neon(theme.trim).tinted(TEXT, 0.45));
        builder.lathe(foot, 4, &[(0.33, 0.52), (0.0, 0.72)], steel);
    });
}
