//! Assembles the client's app, in a window or off screen.

use std::path::PathBuf;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    gilrs::GilrsPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin, settings::WgpuSettings},
    window::{ExitCondition, WindowResizeConstraints},
    winit::WinitPlugin,
};

use super::{
    Quality, Session, Watch,
    camera::Lens,
    display::AskedQuality,
    hardware::{self, Adapter},
    opengl::OpenGlPlugin,
    profile::{Archive, Home},
    system_fonts,
    view::Canvas,
};
use crate::{Fault, data::home};

/// The code that Bevy exits with after Ctrl-C or another signal to stop.
const INTERRUPTED: u8 = 130;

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
        AppExit::Error(code) if code.get() == INTERRUPTED => Ok(()),
        AppExit::Error(_) => Err(Fault::new("carom", "the game stopped after the error above")),
    }
}

pub(super) fn in_window(
    session: Option<Session>,
    display: Display,
    home: Home,
) -> Result<App, Fault> {
    let (mut app, adapter) = bare_app()?;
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
    let mut plugins =
        engine(adapter, false).set(WindowPlugin { primary_window: Some(window), ..default() });
    // A software renderer leaves no core free to draw one frame during the next, so that only delays it.
    // OpenGL's context is tied to one thread at a time.
    if adapter != Adapter::Gpu {
        plugins = plugins.disable::<PipelinedRenderingPlugin>();
    }
    // Bevy would install no handler if any one signal is ignored, as SIGINT is in a background job.
    ctrlc::set_handler(TerminalCtrlCHandlerPlugin::gracefully_exit)
        .map_err(|error| Fault::new("cannot start", error))?;
    hardware::explain_failure(|| _ = app.add_plugins(plugins))?;
    app.insert_resource(home);
    add_game(&mut app, session, display, adapter);
    Ok(app)
}

/// An app that draws to an image, and whose caller drives it.
pub(super) fn off_screen(session: Option<Session>, display: Display) -> Result<App, Fault> {
    let (mut app, adapter) = bare_app()?;
    let plugins = engine(adapter, true)
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .disable::<WinitPlugin>()
        // Its caller drives it, and would never see the request to exit.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<GilrsPlugin>();
    hardware::explain_failure(|| _ = app.add_plugins(plugins))?;
    let canvas = Canvas::new(display.size, &mut app.world_mut().resource_mut());
    app.insert_resource(canvas);
    add_game(&mut app, session, display, adapter);
    Ok(app)
}

fn bare_app() -> Result<(App, Adapter), Fault> {
    let mut app = App::new();
    system_fonts::open(&mut app)?;
    Ok((app, hardware::adapter()?))
}

/// Bevy's plugins, drawing with `adapter`. A picture must wait for its shaders, and a window need not.
fn engine(adapter: Adapter, synchronous_pipeline_compilation: bool) -> PluginGroupBuilder {
    // OpenGL complains of each shadow texture that Bevy makes, though the low quality uses none.
    let filter = format!("{}wgpu_hal::gles=off", bevy::log::DEFAULT_FILTER);
    let plugins =
        DefaultPlugins.set(LogPlugin { level: bevy::log::Level::ERROR, filter, ..default() });
    if adapter == Adapter::OpenGl {
        let opengl = OpenGlPlugin { synchronous_pipeline_compilation };
        return plugins.add_before::<RenderPlugin>(opengl).disable::<RenderPlugin>();
    }
    let settings = WgpuSettings { backends: Some(hardware::usual_backends()), ..default() };
    plugins.set(RenderPlugin {
        render_creation: settings.into(),
        synchronous_pipeline_compilation,
        ..default()
    })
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
