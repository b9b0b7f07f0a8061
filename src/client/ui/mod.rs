//! Menus and the HUD.

mod crosshair;
pub mod fonts;
mod hud;
mod menus;
pub mod theme;
mod timeline;
mod toast;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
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
