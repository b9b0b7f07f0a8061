//! Assembles the client's app, in a window or off screen.

use std::path::PathBuf;

use bevy::{
    app::PluginGroupBuilder,
    audio::AudioPlugin,
    gilrs::GilrsPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{ExitCondition, WindowResizeConstraints},
    winit::WinitPlugin,
};

use super::{
    Quality, Session, Watch,
    camera::Lens,
    display::AskedQuality,
    hardware::{self, Adapter},
    profile::{Archive, Home},
    view::Canvas,
};
use crate::{Fault, data::home};

/// How the game is drawn.
#[derive(Debug, Clone, Copy)]
pub struct Display {
    /// Without one, low on a software adapter and high elsewhere.
    pub quality: Option<Quality>,
    /// Width and height in pixels.
    pub size: UVec2,
}

/// What a window is opened on.
#[derive(Default)]
pub struct Launch {
    /// A round or a replay; with none, the title screen.
    pub session: Option<Session>,
    /// The files to apply again when they are saved.
    pub watch: Watch,
    /// Where each round's replay is written, besides the player's own folder.
    pub record: Option<PathBuf>,
}

/// Opens a window, and runs until it is closed.
pub fn play(launch: Launch, display: Display) -> Result<(), Fault> {
    let mut app = in_window(launch.session, display, Home(Some(home::folder())))?;
    launch.record.into_iter().for_each(|path| app.world().resource::<Archive>().copy_to(path));
    match app
        .insert_resource(launch.watch)
        .add_plugins((super::tuner::plugin, super::audio::plugin))
        .run()
    {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Fault::new("carom", "the game stopped after the error above")),
    }
}

pub(super) fn in_window(
    session: Option<Session>,
    display: Display,
    home: Home,
) -> Result<App, Fault> {
    let adapter = hardware::adapter()?;
    let window = Window {
        title: "Carom".into(),
        name: Some("carom".into()),
        resolution: display.size.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 180.0,
            ..default()
        },
        ..default()
    };
    let mut plugins = engine().set(WindowPlugin { primary_window: Some(window), ..default() });
    // A software renderer leaves no core free to draw one frame during the next, so that only delays it.
    if adapter == Adapter::Software {
        plugins = plugins.disable::<PipelinedRenderingPlugin>();
    }
    let mut app = App::new();
    hardware::with_display(|| _ = app.add_plugins(plugins))?;
    app.insert_resource(home);
    add_game(&mut app, session, display, adapter);
    Ok(app)
}

/// An app that draws to an image, and whose caller drives it.
pub(super) fn off_screen(session: Option<Session>, display: Display) -> Result<App, Fault> {
    let adapter = hardware::adapter()?;
    let plugins = engine()
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<AudioPlugin>()
        .disable::<GilrsPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    let canvas = Canvas::new(display.size, &mut app.world_mut().resource_mut());
    app.insert_resource(canvas);
    add_game(&mut app, session, display, adapter);
    Ok(app)
}

fn engine() -> PluginGroupBuilder {
    DefaultPlugins.set(LogPlugin { level: bevy::log::Level::ERROR, ..default() })
}

fn add_game(app: &mut App, session: Option<Session>, display: Display, adapter: Adapter) {
    app.insert_resource(adapter)
        .insert_resource(Quality::Low)
        .insert_resource(AskedQuality(display.quality))
        .insert_resource(Lens { size: display.size.as_vec2(), ..default() });
    if let Some(session) = session {
        app.insert_resource(session);
    }
    app.add_plugins((super::play_plugin, super::picture_plugin));
}
