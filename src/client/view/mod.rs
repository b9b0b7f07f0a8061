//! Draws the stage: scenery, models and effects.

mod aim;
mod city;
mod decor;
mod effects;
mod eye;
mod figures;
mod material;
mod models;
pub mod palette;
mod scenery;
mod shadows;
mod shaper;
mod sky;
mod sprites;

use bevy::prelude::*;

pub use eye::Canvas;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        material::plugin,
        sprites::plugin,
        eye::plugin,
        sky::plugin,
        city::plugin,
        shadows::plugin,
        scenery::plugin,
        figures::plugin,
        effects::plugin,
        decor::plugin,
        aim::plugin,
    ));
}
