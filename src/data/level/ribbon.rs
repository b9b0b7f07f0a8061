//! A cross-section swept along a path: the shape of a stretch of track.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

const THICKNESS: f32 = 0.6;
const TRIM_WIDTH: f32 = 0.12;
const RAIL: Vec2 = Vec2::new(0.3, 0.6);
/// How far round a half-pipe's wall curls, in radians.
const PIPE_ARC: f32 = 1.15;
const PIPE_FACETS: i8 = 7;

/// The cross-section of a track.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Profile {
    /// Nothing stops a fall.
    #[default]
    Open,
    /// A low wall on each side.
    Rails,
    /// A half-pipe.
    Pipe,
}

/// Which part of a ribbon a quad belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Face {
    /// What is rolled on.
    Deck,
    /// The lit line along each edge.
    Trim,
    /// Sides, ends and underside.
    Shell,
}

/// One station along a ribbon.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TrackFrame {
    /// The middle of the deck.
    pub position: Vec3,
    /// Turns -Z into the direction of travel.
    pub rotation: Quat,
    /// The deck's width.
    pub width: f32,
    /// Metres from the start of the track.
    pub distance: f32,
}

impl TrackFrame {
    /// Whether its numbers are ones that a level could have given it.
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
    /// Their positions.
    pub corners: [Vec3; 4],
    /// Their distances across and along the track.
    pub coordinates: [Vec2; 4],
    /// The part they form.
    pub face: Face,
}

/// A closed solid made by sweeping a [`Profile`] through [`TrackFrame`]s.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ribbon {
    /// The cross-section.
    pub profile: Profile,
    /// At least two stations.
    pub frames: Vec<TrackFrame>,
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
            Self::Rails => RAIL.x,
            Self::Pipe => TRIM_WIDTH,
        }
    }

    /// Points round the section from left to right and back beneath, each with the face after it.
    fn outline(self, width: f32) -> Vec<(Vec2, Face)> {
        let half = width / 2.0;
        // A flat deck comes in narrow strips, which stay nearly flat where the track twists.
        let lane = |share: f32| (Vec2::X * half * share, Face::Deck);
        // The right half of the top, outward, each point with the face before it.
        let right = match self {
            Self::Open => {
                vec![
                    lane(0.2),
                    lane(0.6),
                    (Vec2::X * (half - TRIM_WIDTH * half.min(1.0)), Face::Deck),
                    (Vec2::X * half, Face::Trim),
                ]
            }
            Self::Rails => vec![
                lane(0.2),
                lane(0.6),
                (Vec2::X * half, Face::Deck),
                (Vec2::new(half, RAIL.y), Face::Shell),
                (Vec2::new(half + TRIM_WIDTH, RAIL.y), Face::Trim),
                (Vec2::X * half + RAIL, Face::Shell),
            ],
            Self::Pipe => {
                let angles = (1..=PIPE_FACETS)
                    .map(|i| PIPE_ARC * (f32::from(i) - 0.5) / (f32::from(PIPE_FACETS) - 0.5));
                let across = angles.map(|angle| half * ops::sin(angle) / ops::sin(PIPE_ARC));
                let wall = across.map(|x| (Vec2::new(x, self.height(width, x)), Face::Deck));
                let mut wall: Vec<_> = wall.collect();
                // The middle facet lies level with the pieces before and after.
                wall[0].0.y = 0.0;
                wall.push((Vec2::new(half + TRIM_WIDTH, self.height(width, half)), Face::Trim));
                wall
            }
        };
        let mirror = |point: Vec2| point * Vec2::new(-1.0, 1.0);
        let mut outline: Vec<_> =
            right.iter().rev().map(|&(point, face)| (mirror(point), face)).collect();
        let faces_after = right.iter().skip(1).map(|&(_, face)| face).chain([Face::Shell]);
        outline.extend(right.iter().map(|&(point, _)| point).zip(faces_after));
        let foot = Vec2::new(-outline[0].0.x, -THICKNESS);
        outline.extend([(foot, Face::Shell), (mirror(foot), Face::Shell)]);
        outline
    }
}

impl Ribbon {
    /// Its whole surface. The collider and the picture are both made from these.
    pub(crate) fn quads(&self) -> Vec<Quad> {
        let outlines: Vec<_> =
            self.frames.iter().map(|frame| self.profile.outline(frame.width)).collect();
        let quad = |corners: [(usize, Vec2); 4], face| Quad {
            corners: corners.map(|(i, point)| {
                self.frames[i].position + self.frames[i].rotation * point.extend(0.0)
            }),
            coordinates: corners.map(|(i, point)| Vec2::new(point.x, self.frames[i].distance)),
            face,
        };
        let mut quads = Vec::new();
        for (i, pair) in outlines.windows(2).enumerate() {
            for (j, &(point, face)) in pair[0].iter().enumerate() {
                let next = (j + 1) % pair[0].len();
                quads.push(quad(
                    [
                        (i, point),
                        (i, pair[0][next].0),
                        (i + 1, pair[1][next].0),
                        (i + 1, pair[1][j].0),
                    ],
                    face,
                ));
            }
        }
        for (i, outline) in
            outlines.iter().enumerate().filter(|&(i, _)| i == 0 || i + 1 == outlines.len())
        {
            for pair in outline.windows(2).filter(|pair| pair[0].0.x < pair[1].0.x) {
                let (left, right) = (pair[0].0, pair[1].0);
                let mut end = [left, left.with_y(-THICKNESS), right.with_y(-THICKNESS), right];
                if i > 0 {
                    end.reverse();
                }
                quads.push(quad(end.map(|point| (i, point)), Face::Shell));
            }
        }
        quads
    }
}
