//! Turns pieces of track into blocks, objects and a route.

use std::{f32::consts::PI, sync::Arc};

use bevy::{math::FloatPow, prelude::*};
use serde::{Deserialize, Serialize};

use crate::data::{
    Kind,
    level::{
        Block, Layout, Object, Profile, Ribbon, Shape, Surface, TrackFrame, legend::Legend,
        smooth_step,
    },
};

/// Metres between waypoints, and between the frames of a piece that bends.
const FRAME_SPACING: f32 = 1.0;
/// Metres over which a piece changes to its new width.
const TAPER_LENGTH: f32 = 4.0;
/// Metres of track left beyond a goal, for the ball to stop in.
const GOAL_RUN_OFF: f32 = 8.0;
/// The longest track, in metres.
pub(crate) const MAX_TRACK_LENGTH: f32 = 50_000.0;

/// How a piece gains its height.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RiseCurve {
    /// It starts and ends level.
    Smooth,
    /// It starts level and ends at its steepest.
    Launch,
}

/// One stretch of track.
#[derive(Debug, Clone)]
pub(crate) struct Piece {
    /// Metres along its middle, seen from above.
    pub length: f32,
    /// Radians to the right.
    pub turn: f32,
    /// Radians that its middle leans into the turn.
    pub bank: f32,
    /// Metres gained.
    pub rise: f32,
    /// The curve of that rise.
    pub curve: RiseCurve,
    /// The width from here on.
    pub width: Option<f32>,
    pub profile: Profile,
    /// `None` for a gap.
    pub surface: Option<Surface>,
    /// Rows of legend characters, nearest first, separated by spaces.
    pub things: String,
    /// A checkpoint, gate or goal at its end.
    pub end: Option<Kind>,
}

impl Piece {
    /// A plain, level, empty straight.
    pub(crate) fn straight(length: f32) -> Self {
        Self {
            length,
            turn: 0.0,
            bank: 0.0,
            rise: 0.0,
            curve: RiseCurve::Smooth,
            width: None,
            profile: Profile::Open,
            surface: Some(Surface::Floor),
            things: String::new(),
            end: None,
        }
    }
}

/// A point on the centre line of a track.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    /// The track's position, orientation and width there.
    pub frame: TrackFrame,
    /// The track's surface there; `None` over a gap.
    pub surface: Option<Surface>,
    /// The cross-section.
    pub profile: Profile,
}

/// A cursor at the end of a track, which appends pieces to it.
#[derive(Clone, Serialize)]
pub(crate) struct TrackBuilder {
    position: Vec3,
    yaw: f32,
    width: f32,
    distance: f32,
    #[serde(skip)]
    legend: Legend,
}

impl TrackBuilder {
    /// Starts a track, heading `yaw` radians to the left of -Z.
    pub(crate) fn new(position: Vec3, yaw: f32, width: f32) -> Self {
        Self { position, yaw, width, distance: 0.0, legend: Legend::default() }
    }

    /// Continues from the end of another track.
    pub(crate) fn after(end: &TrackFrame) -> Self {
        let (yaw, ..) = end.rotation.to_euler(EulerRot::YXZ);
        Self { distance: end.distance, ..Self::new(end.position, yaw, end.width) }
    }

    pub(super) fn with_legend(self, legend: Legend) -> Self {
        Self { legend, ..self }
    }

    /// Where the track ends so far.
    pub(crate) fn position(&self) -> Vec3 {
        self.position
    }

    /// Radians to the left of -Z in which it is heading.
    pub(crate) fn yaw(&self) -> f32 {
        self.yaw
    }

    /// How wide it is there.
    pub(crate) fn width(&self) -> f32 {
        self.width
    }

    /// The frame at fraction `t` of the way along `piece`, if that were appended next.
    pub(crate) fn frame(&self, piece: &Piece, t: f32) -> TrackFrame {
        let horizontal = if piece.turn == 0.0 {
            Vec3::NEG_Z * piece.length * t
        } else {
            let (sin, cos) = ops::sin_cos(piece.turn * t);
            Vec3::new(1.0 - cos, 0.0, -sin) * piece.length / piece.turn
        };
        let (height, slope) = match piece.curve {
            RiseCurve::Smooth => (smooth_step(t), 6.0 * t * (1.0 - t)),
            RiseCurve::Launch => (t * t, 2.0 * t),
        };
        // Objects that float over a gap stay level.
        let pitch = if piece.surface.is_some() {
            ops::atan2(piece.rise * slope, piece.length)
        } else {
            0.0
        };
        let roll = -piece.bank * piece.turn.signum() * ops::sin(PI * t).squared();
        let taper = (t * piece.length / TAPER_LENGTH).max(t).min(1.0);
        TrackFrame {
            position: self.position
                + Quat::from_rotation_y(self.yaw) * horizontal
                + Vec3::Y * piece.rise * height,
            rotation: Quat::from_euler(EulerRot::YXZ, self.yaw - piece.turn * t, pitch, roll),
            width: self.width.lerp(piece.width.unwrap_or(self.width), taper),
            distance: self.distance + piece.length * t,
        }
    }

    /// Adds `piece` to `layout` and moves to its end.
    pub(crate) fn append(&mut self, piece: &Piece, layout: &mut Layout) -> Result<(), String> {
        if layout.route.len() as f32 * FRAME_SPACING > MAX_TRACK_LENGTH {
            return Err(format!("more than the limit of {MAX_TRACK_LENGTH} m of track"));
        }

        let steps = (piece.length / FRAME_SPACING).max(piece.turn.abs() * 8.0).ceil() as usize;
        let frames: Vec<_> =
            (0..=steps).map(|i| self.frame(piece, i as f32 / steps as f32)).collect();
        let waypoint = |&frame| Waypoint { frame, surface: piece.surface, profile: piece.profile };
        layout.route.extend(frames[1..].iter().map(waypoint));
        if let Some(surface) = piece.surface {
            layout.blocks.push(Self::ribbon_block(piece, &frames, surface));
        }
        self.place_objects(piece, layout)?;

        let end = frames[steps];
        if let Some(kind) = piece.end {
            let size = Kind::Checkpoint.default_size().with_x(end.width);
            let run_off = if kind == Kind::Goal { GOAL_RUN_OFF.min(piece.length) } else { 0.0 };
            let base = self.frame(piece, 1.0 - run_off / piece.length);
            layout.objects.push(Object::standing(kind, size).placed(base.position, base.rotation));
        }

        self.position = end.position;
        self.width = end.width;
        self.distance = end.distance;
        self.yaw -= piece.turn;
        Ok(())
    }

    fn ribbon_block(piece: &Piece, frames: &[TrackFrame], surface: Surface) -> Block {
        let bends = piece.turn != 0.0 || piece.rise != 0.0;
        let position = frames[frames.len() / 2].position;

        // A level straight needs frames only at its ends and where its width changes.
        let mut local_frames = Vec::new();
        for (i, frame) in frames.iter().enumerate() {
            let is_end = i == 0 || i + 1 == frames.len();
            if bends || is_end || frame.width != frames[i - 1].width {
                local_frames.push(TrackFrame { position: frame.position - position, ..*frame });
            }
        }
        let shape =
            Shape::Ribbon(Arc::new(Ribbon { profile: piece.profile, frames: local_frames }));
        Block { position, rotation: Quat::IDENTITY, shape, surface }
    }

    /// Spreads the piece's rows of objects evenly along and across it.
    fn place_objects(&self, piece: &Piece, layout: &mut Layout) -> Result<(), String> {
        let rows = piece.things.split_whitespace().count();
        for (row, symbols) in piece.things.split_whitespace().enumerate() {
            let frame = self.frame(piece, (row as f32 + 0.5) / rows as f32);
            let columns = symbols.chars().count() as f32;
            for (column, symbol) in symbols.chars().enumerate() {
                if symbol == '.' {
                    continue;
                }
                let across = ((column as f32 + 0.5) / columns - 0.5) * frame.width;
                let height = piece.profile.height(frame.width, across);
                let base = frame.position + frame.rotation * Vec3::new(across, height, 0.0);
                let prefab = self.legend.get(symbol)?;
                let is_turned = prefab.is_defined && !prefab.across_track;
                let along_track = Quat::from_rotation_y(if is_turned { PI / 2.0 } else { 0.0 });
                layout.append(&prefab.parts, base, frame.rotation * along_track)?;
            }
        }
        Ok(())
    }
}
