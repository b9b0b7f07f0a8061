//! Assembles the client's app, in a window or off screen.

use bevy::{
    app::PluginGroupBuilder,
    audio::AudioPlugin,
    gilrs::GilrsPlugin,
    log::LogPlugin,
    prelude::*,
    render::RenderPlugin,
    window::{ExitCondition, WindowResizeConstraints},
    winit::WinitPlugin,
};

use super::{
    Quality, Session, Watch,
    camera::Lens,
    hardware::{self, Adapter},
    view::Canvas,
};
use crate::Fault;

/// How the game is drawn.
#[derive(Debug, Clone, Copy)]
pub struct Display {
    /// Without one, low on a software adapter and high elsewhere.
    pub quality: Option<Quality>,
    /// Width and height in pixels.
    pub size: UVec2,
}

/// Opens a window on `session`, or on the title screen, and runs until it is closed.
pub fn play(session: Option<Session>, watch: Watch, display: Display) -> Result<(), Fault> {
    match in_window(session, display)?
        .insert_resource(watch)
        .add_plugins(super::tuner::plugin)
        .run()
    {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Fault::new("carom", "the game stopped after the error above")),
    }
}

pub(super) fn in_window(session: Option<Session>, display: Display) -> Result<App, Fault> {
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
    let plugins = engine().set(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    hardware::with_display(|| _ = app.add_plugins(plugins))?;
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
        .disable::<GilrsPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    let canvas = Canvas::new(display.size, &mut app.world_mut().resource_mut());
    app.insert_resource(canvas);
    add_game(&mut app, session, display, adapter);
    Ok(app)
}

fn engine() -> PluginGroupBuilder {
    DefaultPlugins
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() })
        .disable::<AudioPlugin>()
}

fn add_game(app: &mut App, session: Option<Session>, display: Display, adapter: Adapter) {
    let usual = if adapter == Adapter::Software { Quality::Low } else { Quality::High };
    app.insert_resource(adapter)
        .insert_resource(display.quality.unwrap_or(usual))
        .insert_resource(Lens { size: display.size.as_vec2(), ..default() });
    if let Some(session) = session {
        app.insert_resource(session);
    }
    app.add_plugins((super::play_plugin, super::picture_plugin));
}
