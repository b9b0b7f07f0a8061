//! Renders the round in 3D: terrain, backdrops, models and effects.

mod aim;
mod animation;
mod backdrop;
mod effects;
mod glows;
mod ground_patch;
mod machines;
mod material;
mod mesh_builder;
mod models;
mod paint;
pub(crate) mod palette;
mod render_camera;
mod shadows;
mod sprite_style;
mod sprites;
mod telegraphs;
mod terrain;
#[deny(clippy::wildcard_enum_match_arm)]
mod theme;

use bevy::prelude::*;

pub(crate) use mesh_builder::rect_corners;
pub(crate) use models::icon_triangles;
pub(crate) use render_camera::OffscreenTarget;
pub(crate) use theme::Theme;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        material::plugin,
        sprites::plugin,
        render_camera::plugin,
        backdrop::plugin,
        shadows::plugin,
        terrain::plugin,
        animation::plugin,
        effects::plugin,
        glows::plugin,
        machines::plugin,
        telegraphs::plugin,
        aim::plugin,
    ));
}

/// Whether the embedded shaders have been loaded, which takes a few frames.
pub(crate) fn shaders_are_loaded(world: &World) -> bool {
    let assets = world.resource::<AssetServer>();
    [material::SHADER, sprites::SHADER]
        .into_iter()
        .all(|path| assets.get_path_id(path).is_some_and(|id| assets.is_loaded(id)))
}
