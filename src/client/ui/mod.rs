//! The user interface: draws the menus, the HUD, notices and the replay timeline.

mod crosshair;
pub(crate) mod fonts;
mod hud;
mod menus;
pub(crate) mod theme;
mod timeline;
mod toast;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    // Only nodes with `Pickable` take the pointer, so the HUD and notices never block a menu.
    app.insert_resource(UiPickingSettings { require_markers: true });
    app.add_plugins((
        fonts::plugin,
        theme::plugin,
        menus::plugin,
        hud::plugin,
        crosshair::plugin,
        toast::plugin,
        timeline::plugin,
    ));
}
