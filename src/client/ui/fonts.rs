//! The fonts: Sora, then Inter for the letters that Sora lacks, then the system's own.

use std::sync::Arc;

use bevy::{asset::uuid_handle, prelude::*, text::FontCx};
use fontique::{Blob, FallbackKey, Script};

pub(crate) const TYPEFACE: &[u8] = include_bytes!("../../../assets/fonts/Sora-SemiBold.otf");
const HEAVY_TYPEFACE: &[u8] = include_bytes!("../../../assets/fonts/Sora-ExtraBold.otf");
pub(crate) const FALLBACK_TYPEFACE: &[u8] = include_bytes!("../../../assets/fonts/Inter-Bold.otf");
/// The scripts that the fallback is for. Latin is among them for Vietnamese.
const FALLBACK_SCRIPTS: [[u8; 4]; 3] = [*b"Latn", *b"Cyrl", *b"Grek"];

const PLAIN: Handle<Font> = uuid_handle!("7c0a1c1e-5b0e-4a51-9d0c-3f6f1b6c2a03");
const HEAVY: Handle<Font> = uuid_handle!("7c0a1c1e-5b0e-4a51-9d0c-3f6f1b6c2a04");

pub(crate) fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    for (handle, bytes) in [(PLAIN, TYPEFACE), (HEAVY, HEAVY_TYPEFACE)] {
        fonts.insert(&handle, Font::from_bytes(bytes.to_vec())).expect("the handle is a UUID");
    }
    app.add_systems(Startup, add_fallback);
}

fn add_fallback(mut context: ResMut<FontCx>) {
    let collection = &mut context.collection;
    let bundled = collection.register_fonts(Blob::new(Arc::new(FALLBACK_TYPEFACE)), None);
    for script in FALLBACK_SCRIPTS {
        let key = FallbackKey::new(Script::from_bytes(script), None);
        let system: Vec<_> = collection.fallback_families(key).collect();
        collection.set_fallbacks(key, bundled.iter().map(|&(family, _)| family).chain(system));
    }
}

pub(crate) fn plain(size: f32) -> TextFont {
    font(PLAIN, FontWeight::SEMIBOLD, size)
}

pub(crate) fn heavy(size: f32) -> TextFont {
    font(HEAVY, FontWeight::EXTRA_BOLD, size)
}

/// The weight chooses among the system's fonts, where one is needed.
fn font(font: Handle<Font>, weight: FontWeight, size: f32) -> TextFont {
    TextFont { font: font.into(), weight, font_size: FontSize::Px(size), ..default() }
}
