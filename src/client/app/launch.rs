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
    RoundSource,
    camera::CameraRig,
    profile::{ReplayStore, SaveFolder},
    view::OffscreenTarget,
};
use crate::{
    Fault,
    client::{
        audio,
        flow::WatchedFiles,
        platform::{
            adapter, adapter::Adapter, display::QualityOverride, opengl::OpenGlPlugin, system_fonts,
        },
        profile::Quality,
        tuner,
    },
    storage,
};

/// The code that Bevy exits with after Ctrl-C or another signal to stop.
const INTERRUPTED: u8 = 130;

#[derive(Debug, Clone, Copy)]
pub(crate) struct DisplayOptions {
    /// Without one, low on a software adapter and high elsewhere.
    pub quality: Option<Quality>,
    /// Width and height in pixels.
    pub size: UVec2,
}

/// What the game starts with.
#[derive(Default)]
pub(crate) struct LaunchOptions {
    /// A round or a replay; with none, the title screen.
    pub source: Option<RoundSource>,
    /// The files to hot-reload.
    pub watched_files: WatchedFiles,
    /// Where each round's replay is written, besides the player's own folder.
    pub record: Option<PathBuf>,
}

/// Opens a window, and runs until it is closed.
pub(crate) fn play(options: LaunchOptions, display: DisplayOptions) -> Result<(), Fault> {
    let mut app = in_window(options.source, display, SaveFolder(Some(storage::home())))?;
    app.world_mut().resource_mut::<ReplayStore>().copy_to = options.record;
    app.insert_resource(options.watched_files).add_plugins((tuner::plugin, audio::plugin));
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == INTERRUPTED => Ok(()),
        AppExit::Error(_) => Err(Fault::new("carom", "the game stopped after the error above")),
    }
}

pub(super) fn in_window(
    source: Option<RoundSource>,
    display: DisplayOptions,
    save_folder: SaveFolder,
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
    let mut plugins = bevy_plugins(adapter, false)
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    // A software renderer leaves no core free to draw one frame during the next, so that only delays it.
    // OpenGL's context is tied to one thread at a time.
    if adapter != Adapter::Gpu {
        plugins = plugins.disable::<PipelinedRenderingPlugin>();
    }

    // Bevy would install no handler if any one signal is ignored, as SIGINT is in a background job.
    ctrlc::set_handler(TerminalCtrlCHandlerPlugin::gracefully_exit)
        .map_err(|error| Fault::new("cannot start", error))?;
    adapter::catch_startup_panic(|| {
        app.add_plugins(plugins);
    })?;
    app.insert_resource(save_folder);
    add_game(&mut app, source, display, adapter);
    Ok(app)
}

/// An app that draws to an image, and whose caller drives it.
pub(super) fn off_screen(
    source: Option<RoundSource>,
    display: DisplayOptions,
) -> Result<App, Fault> {
    let (mut app, adapter) = bare_app()?;
    let plugins = bevy_plugins(adapter, true)
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .disable::<WinitPlugin>()
        // Its caller drives it, and would never see the request to exit.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<GilrsPlugin>();
    adapter::catch_startup_panic(|| {
        app.add_plugins(plugins);
    })?;
    let target = OffscreenTarget::new(display.size, &mut app.world_mut().resource_mut());
    app.insert_resource(target);
    add_game(&mut app, source, display, adapter);
    Ok(app)
}

fn bare_app() -> Result<(App, Adapter), Fault> {
    let mut app = App::new();
    system_fonts::init_font_context(&mut app)?;
    Ok((app, adapter::detect()?))
}

/// Bevy's plugins, drawing with `adapter`. A screenshot must wait for its shaders, and a window need not.
fn bevy_plugins(adapter: Adapter, synchronous_pipeline_compilation: bool) -> PluginGroupBuilder {
    // OpenGL complains of each shadow texture that Bevy makes, though the low quality uses none.
    let filter = format!("{}wgpu_hal::gles=off", bevy::log::DEFAULT_FILTER);
    // With one thread, composing a tune would hold up the compiling of shaders.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.async_compute.min_threads = 2;
    let plugins = DefaultPlugins.set(TaskPoolPlugin { task_pool_options }).set(LogPlugin {
        level: bevy::log::Level::ERROR,
        filter,
        ..default()
    });

    if adapter == Adapter::OpenGl {
        let opengl = OpenGlPlugin { synchronous_pipeline_compilation };
        return plugins.add_before::<RenderPlugin>(opengl).disable::<RenderPlugin>();
    }
    let settings = WgpuSettings { backends: Some(adapter::allowed_backends()), ..default() };
    plugins.set(RenderPlugin {
        render_creation: settings.into(),
        synchronous_pipeline_compilation,
        ..default()
    })
}

fn add_game(app: &mut App, source: Option<RoundSource>, display: DisplayOptions, adapter: Adapter) {
    app.insert_resource(adapter)
        .insert_resource(Quality::Low)
        .insert_resource(QualityOverride(display.quality))
        .insert_resource(CameraRig { size: display.size.as_vec2(), ..default() });
    if let Some(source) = source {
        app.insert_resource(source);
    }
    app.add_plugins((super::headless_plugin, super::rendering_plugin));
}
