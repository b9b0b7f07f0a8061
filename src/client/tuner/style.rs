//! Styles egui with the game's fonts and colours, at the size of the rest of the interface.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use crate::client::{
    ui::{
        fonts::{FALLBACK_TYPEFACE, TYPEFACE},
        theme::{ACCENT, FOCUS, WELL},
    },
    view::palette::{TEXT, ZENITH},
};

/// Smaller than this, the panel's text could not be read.
const MIN_ZOOM: f32 = 0.8;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (apply_style.run_if(run_once), zoom).before(super::draw),
    );
}

pub(crate) fn egui_colour(colour: Color) -> egui::Color32 {
    let [red, green, blue] = colour.to_srgba().to_u8_array_no_alpha();
    egui::Color32::from_rgb(red, green, blue)
}

fn apply_style(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    // egui's own fonts stay as fallbacks, for the symbols that these lack.
    let mut fonts = egui::FontDefinitions::default();
    for (name, bytes) in [("Inter", FALLBACK_TYPEFACE), ("Sora", TYPEFACE)] {
        fonts.font_data.insert(name.into(), Arc::new(egui::FontData::from_static(bytes)));
        fonts.families.entry(egui::FontFamily::Proportional).or_default().insert(0, name.into());
    }
    context.set_fonts(fonts);

    let mut visuals = egui::Visuals::dark();
    visuals.override_text_color = Some(egui_colour(TEXT));
    visuals.window_fill = egui_colour(ZENITH);
    visuals.extreme_bg_color = egui_colour(WELL.darker(0.012));
    visuals.selection.bg_fill = egui_colour(FOCUS);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = egui_colour(WELL);
    for (widget, fill) in [
        (&mut widgets.inactive, WELL),
        (&mut widgets.open, WELL),
        (&mut widgets.hovered, FOCUS),
        (&mut widgets.active, FOCUS),
    ] {
        widget.bg_fill = egui_colour(fill);
        widget.weak_bg_fill = egui_colour(fill);
        widget.corner_radius = 5.into();
        widget.fg_stroke.color = egui_colour(ACCENT);
    }
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);

    context.all_styles_mut(|style| {
        style.spacing.button_padding = [6.0, 2.0].into();
        style.spacing.item_spacing.y = 4.0;
        for font in style.text_styles.values_mut() {
            font.size -= 0.5;
        }
    });
    Ok(())
}

fn zoom(mut contexts: EguiContexts, scale: Res<UiScale>) -> Result {
    contexts.ctx_mut()?.set_zoom_factor(scale.0.max(MIN_ZOOM));
    Ok(())
}
