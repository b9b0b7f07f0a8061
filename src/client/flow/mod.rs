//! What happens around a round by itself: screen changes, hot reload, hit-stop and tutorial tips.

mod hit_stop;
mod hot_reload;
mod screens;
mod tutorial;

use bevy::prelude::*;
pub(crate) use hot_reload::WatchedFiles;
pub(crate) use screens::showcase;
pub(crate) use tutorial::{Tip, Tutorial};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((screens::plugin, hot_reload::plugin, hit_stop::plugin, tutorial::plugin));
}
