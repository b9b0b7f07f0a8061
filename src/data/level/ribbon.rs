//! Track geometry: a cross-section swept along a path into a closed mesh of quads.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

const THICKNESS: f32 = 0.6;
const TRIM_WIDTH: f32 = 0.12;
const RAIL_SIZE: Vec2 = Vec2::new(0.3, 0.6);
/// The arc of each wall of a half-pipe, in radians.
const PIPE_ARC: f32 = 1.15;
/// Facets on each side of a half-pipe.
const PIPE_FACETS: i8 = 7;

/// The cross-section of a track.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Profile {
    /// Flat, with no walls.
    #[default]
    Open,
    /// A low wall on each side.
    Rails,
    /// A half-pipe.
    Pipe,
}

/// Which part of a ribbon a quad belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RibbonFace {
    /// The top surface, which the ball rolls on.
    Deck,
    /// The lit line along each edge.
    Trim,
    /// Sides, ends and underside.
    Shell,
}

/// The position, orientation and width of a ribbon at one point along it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TrackFrame {
    /// The middle of the deck.
    pub position: Vec3,
    /// Rotates -Z into the direction of travel.
    pub rotation: Quat,
    /// The deck's width.
    pub width: f32,
    /// Metres from the start of the track.
    pub distance: f32,
}

impl TrackFrame {
    /// Whether its values are within the limits of a level file.
    pub fn is_valid(&self) -> bool {
        super::is_within_reach(self.position)
            && self.rotation.is_normalized()
            && (0.1..100.0).contains(&self.width)
            && self.distance.is_finite()
    }
}

/// Four corners, anticlockwise as seen from outside.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Quad {
    pub corners: [Vec3; 4],
    /// Each corner's metres across and along the track, for use as UVs.
    pub coordinates: [Vec2; 4],
    pub face: RibbonFace,
}

/// A closed solid made by sweeping a [`Profile`] through [`TrackFrame`]s.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ribbon {
    /// The cross-section.
    pub profile: Profile,
    /// At least two frames, in order along the track.
    pub frames: Vec<TrackFrame>,
}

/// A vertex of a cross-section, and the face that an edge next to it makes.
#[derive(Clone, Copy)]
struct OutlinePoint {
    position: Vec2,
    face: RibbonFace,
}

impl OutlinePoint {
    fn new(position: Vec2, face: RibbonFace) -> Self {
        Self { position, face }
    }
}

impl Profile {
    /// How high the deck is, `across` metres from the middle of a track this wide.
    pub fn height(self, width: f32, across: f32) -> f32 {
        let radius = width / 2.0 / ops::sin(PIPE_ARC);
        match self {
            Self::Pipe => radius - (radius * radius - across * across).max(0.0).sqrt(),
            Self::Open | Self::Rails => 0.0,
        }
    }

    /// How far a track reaches beyond each side of its deck.
    pub fn ledge(self) -> f32 {
        match self {
            Self::Open => 0.0,
            Self::Rails => RAIL_SIZE.x,
            Self::Pipe => TRIM_WIDTH,
        }
    }

    /// The right half of the top, from the middle outward. Each point has the face before it.
    fn right_half(self, width: f32) -> Vec<OutlinePoint> {
        let half = width / 2.0;
        // A flat deck comes in narrow strips, which stay nearly flat where the track twists.
        let strip = |fraction: f32| OutlinePoint::new(Vec2::X * half * fraction, RibbonFace::Deck);
        match self {
            Self::Open => vec![
                strip(0.2),
                strip(0.6),
                OutlinePoint::new(Vec2::X * (half - TRIM_WIDTH * half.min(1.0)), RibbonFace::Deck),
                OutlinePoint::new(Vec2::X * half, RibbonFace::Trim),
            ],
            Self::Rails => vec![
                strip(0.2),
                strip(0.6),
                OutlinePoint::new(Vec2::X * half, RibbonFace::Deck),
                OutlinePoint::new(Vec2::new(half, RAIL_SIZE.y), RibbonFace::Shell),
                OutlinePoint::new(Vec2::new(half + TRIM_WIDTH, RAIL_SIZE.y), RibbonFace::Trim),
                OutlinePoint::new(Vec2::X * half + RAIL_SIZE, RibbonFace::Shell),
            ],
            Self::Pipe => {
                let mut points = Vec::with_capacity(PIPE_FACETS as usize + 1);
                for i in 1..=PIPE_FACETS {
                    let angle = PIPE_ARC * (f32::from(i) - 0.5) / (f32::from(PIPE_FACETS) - 0.5);
                    let x = half * ops::sin(angle) / ops::sin(PIPE_ARC);
                    points.push(OutlinePoint::new(
                        Vec2::new(x, self.height(width, x)),
                        RibbonFace::Deck,
                    ));
                }
                // The middle facet lies level with the pieces before and after.
                points[0].position.y = 0.0;
                let lip = Vec2::new(half + TRIM_WIDTH, self.height(width, half));
                points.push(OutlinePoint::new(lip, RibbonFace::Trim));
                points
            }
        }
    }

    /// The cross-section, from left to right and back beneath. Each point has the face after it.
    fn outline(self, width: f32) -> Vec<OutlinePoint> {
        let right = self.right_half(width);
        let mirror = |position: Vec2| position * Vec2::new(-1.0, 1.0);

        let mut outline = Vec::with_capacity(2 * right.len() + 2);
        for point in right.iter().rev() {
            outline.push(OutlinePoint::new(mirror(point.position), point.face));
        }
        for (i, point) in right.iter().enumerate() {
            let face_after = right.get(i + 1).map_or(RibbonFace::Shell, |next| next.face);
            outline.push(OutlinePoint::new(point.position, face_after));
        }
        let bottom_right = Vec2::new(-outline[0].position.x, -THICKNESS);
        outline.push(OutlinePoint::new(bottom_right, RibbonFace::Shell));
        outline.push(OutlinePoint::new(mirror(bottom_right), RibbonFace::Shell));
        outline
    }
}

impl Ribbon {
    /// Its whole surface. The collider and the mesh are both made from these.
    pub(crate) fn quads(&self) -> Vec<Quad> {
        let outlines: Vec<_> =
            self.frames.iter().map(|frame| self.profile.outline(frame.width)).collect();
        let mut quads = Vec::new();

        // Join each cross-section to the next.
        for (i, pair) in outlines.windows(2).enumerate() {
            let (near, far) = (&pair[0], &pair[1]);
            for j in 0..near.len() {
                let next = (j + 1) % near.len();
                let corners = [
                    (i, near[j].position),
                    (i, near[next].position),
                    (i + 1, far[next].position),
                    (i + 1, far[j].position),
                ];
                quads.push(self.quad(corners, near[j].face));
            }
        }

        // Cap both ends, with a quad under each edge of the top.
        for (i, outline) in outlines.iter().enumerate() {
            if i != 0 && i + 1 != outlines.len() {
                continue;
            }
            for pair in outline.windows(2) {
                let (left, right) = (pair[0].position, pair[1].position);
                if left.x < right.x {
                    let mut cap = [left, left.with_y(-THICKNESS), right.with_y(-THICKNESS), right];
                    if i > 0 {
                        cap.reverse();
                    }
                    quads.push(self.quad(cap.map(|point| (i, point)), RibbonFace::Shell));
                }
            }
        }
        quads
    }

    /// Each corner is the index of a frame, and a point in that frame's cross-section.
    fn quad(&self, corners: [(usize, Vec2); 4], face: RibbonFace) -> Quad {
        Quad {
            corners: corners.map(|(i, point)| {
                self.frames[i].position + self.frames[i].rotation * point.extend(0.0)
            }),
            coordinates: corners.map(|(i, point)| Vec2::new(point.x, self.frames[i].distance)),
            face,
        }
    }
}
