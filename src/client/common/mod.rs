//! What every other part of the client uses: the order of a frame, the screen, notices and labels.

pub(crate) mod labels;
mod notice;
mod screen;

use bevy::prelude::*;
pub(crate) use notice::Notice;
pub(crate) use screen::Screen;

pub(super) fn plugin(app: &mut App) {
    use FrameSet::*;
    app.configure_sets(Update, (Load, Flow, Sync, Camera, Show, Flush).chain())
        .add_plugins(notice::plugin);
}

/// The order of a frame's work within `Update`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FrameSet {
    /// A new round replaces the last in the view state.
    Load,
    /// Menus and screens react. They may edit or replace the round source.
    Flow,
    /// The view state is interpolated, and mirror entities and colliders follow it.
    Sync,
    /// The camera is placed.
    Camera,
    /// Models, effects, sound and the HUD follow the view state.
    Show,
    /// This frame's sprites and lights go to the renderer.
    Flush,
}
