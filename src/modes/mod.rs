//! The rules of each mode. A mode decides score and outcome, and leaves the rest to the mechanics.

mod arena;
mod ball;
mod course;
mod referee;

use bevy::prelude::*;

use crate::data::level::{Category, Level, Mode};

/// Adds the rules that `level` is played by.
pub fn add_rules(app: &mut App, level: &Level) {
    match level.mode {
        Mode::Arena => app.add_plugins(arena::plugin),
        Mode::Ball if level.category == Category::Endless => {
            app.add_plugins((ball::plugin, course::plugin))
        }
        Mode::Ball => app.add_plugins(ball::plugin),
        Mode::Sandbox => app,
    };
}
