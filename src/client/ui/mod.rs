//! Menus and the HUD.

mod crosshair;
mod hud;
mod menus;
pub mod theme;
mod timeline;
mod toast;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        theme::plugin,
        menus::plugin,
        hud::plugin,
        crosshair::plugin,
        toast::plugin,
        timeline::plugin,
    ));
}
