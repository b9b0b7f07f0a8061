//! Draws the stage: scenery, models and effects.

mod aim;
mod backdrop;
mod decor;
mod effects;
mod eye;
mod figures;
mod ink;
mod material;
mod models;
mod paint;
pub mod palette;
mod patch;
mod shadows;
mod shaper;
mod sprites;
mod terrain;
mod warnings;

use bevy::prelude::*;

pub use eye::Canvas;
pub use models::portrait;
pub use shaper::outline;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        material::plugin,
        sprites::plugin,
        eye::plugin,
        backdrop::plugin,
        shadows::plugin,
        terrain::plugin,
        figures::plugin,
        effects::plugin,
        decor::plugin,
        warnings::plugin,
        aim::plugin,
    ));
}
