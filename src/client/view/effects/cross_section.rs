//! Fills the ground where a side view cuts through it, since blocks are hollow.

use bevy::prelude::*;

use crate::client::{
    camera::CameraRig,
    view::{
        mesh_builder::rect_corners, palette::ZENITH, sprite_style::SpriteStyle, sprites::Sprites,
    },
};

pub(crate) fn draw(rig: Res<CameraRig>, mut sprites: ResMut<Sprites>) {
    let Some(cutaway) = rig.cutaway else { return };
    // Just past the near plane, and oversize so that screen shake shows no gap.
    let depth = rig.near() + 0.05;
    let half = rig.half_extents() * depth * 1.1;
    let centre = rig.pose.translation + rig.pose.forward() * depth;
    let top = ((cutaway.floor - centre.y) / rig.pose.up().y).clamp(-half.y, half.y);
    let corners = rect_corners(Rect::from_corners(-half, vec2(half.x, top)));
    sprites.fan(
        corners.map(|at| (rig.pose * at.extend(-depth), Vec2::ZERO)),
        SpriteStyle::alpha(ZENITH.lighter(0.01), 1.0),
    );
}
