//! Loads the system's fonts, with a fallback for a system that has none.

use std::{env, fs, io};

use bevy::{prelude::*, text::FontCx};
use tempfile::TempDir;

use super::adapter::catch_startup_panic;
use crate::{Fault, client::ui::fonts::TYPEFACE};

/// Holds the files that stand in for the system's fonts, for as long as the app runs.
#[derive(Resource)]
struct FallbackFontFolder(#[expect(dead_code, reason = "dropping it removes the files")] TempDir);

/// Gives `app` its font context. Call it before any plugin is added.
///
/// Bevy can only make that context with the system's fonts in it, and fontique 0.9 panics if
/// fontconfig lists none. Then fontconfig is given a folder that holds the game's own typeface.
pub(crate) fn init_font_context(app: &mut App) -> Result<(), Fault> {
    let context = match catch_startup_panic(FontCx::default) {
        Ok(context) => context,
        Err(_) => {
            let folder = create_fallback_folder().map_err(|error| {
                Fault::new("cannot start", format!("the system has no fonts; install any. {error}"))
            })?;
            app.insert_resource(FallbackFontFolder(folder));
            catch_startup_panic(FontCx::default)?
        }
    };
    app.insert_resource(context);
    Ok(())
}

fn create_fallback_folder() -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let configuration = folder.path().join("fonts.conf");
    fs::write(folder.path().join("sora.otf"), TYPEFACE)?;
    fs::write(
        &configuration,
        r#"<fontconfig><dir prefix="relative">.</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>"#,
    )?;
    // SAFETY: the engine has not started, so no other thread is reading the environment.
    #[expect(unsafe_code, reason = "fontconfig takes its configuration from the environment alone")]
    unsafe {
        env::set_var("FONTCONFIG_FILE", configuration);
    }
    Ok(folder)
}
