//! Runs the client unattended, to take a screenshot or to time frames.

use std::{
    io::Cursor,
    sync::mpsc,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
};

use super::{DisplayOptions, RoundSource, launch, view::OffscreenTarget};
use crate::{
    Fault, Setup, Ticks,
    client::{
        source::{Driver, LocalRound, ViewState},
        view,
    },
    round::Script,
    seconds,
};

/// The lifetime of the longest-lived effect, a scorch decal.
const LONGEST_EFFECT_SECONDS: f32 = 9.0;
/// Frames that it takes for meshes, pipelines and text to reach the picture.
const SETTLING_FRAMES: usize = 4;
/// Frames to wait for the renderer to deliver a screenshot.
const SCREENSHOT_TIMEOUT_FRAMES: usize = 200;
const WARM_UP_FRAMES: u32 = 20;

/// The bytes of a PNG of the autopilot's run, or the script's, at the tick `at`.
pub(crate) fn screenshot(
    setup: &Setup,
    script: Option<Script>,
    at: Ticks,
    display: DisplayOptions,
) -> Result<Vec<u8>, Fault> {
    let mut round = LocalRound::new(setup, Driver::Autopilot);
    if let Some(script) = script {
        round.set_script(script);
    }
    // Ticks too early to leave a visible effect are simulated without the client.
    round.skip_to(at - seconds(LONGEST_EFFECT_SECONDS));
    round.stop_at(at);

    let failed =
        |why: &dyn std::fmt::Display| Fault::new("shot", format!("no picture was drawn: {why}"));
    let image = last_frame(round.into(), display)?;
    let pixels = image.try_into_dynamic().map_err(|error| failed(&error))?.into_rgb8();
    let mut png = Cursor::new(Vec::new());
    let format = ImageFormat::Png.as_image_crate_format().expect("the `png` feature is on");
    pixels.write_to(&mut png, format).map_err(|error| failed(&error))?;
    Ok(png.into_inner())
}

/// Runs `source` until it stops, and draws that frame.
pub(crate) fn last_frame(source: RoundSource, display: DisplayOptions) -> Result<Image, Fault> {
    let mut app = launch::off_screen(Some(source), display)?;
    app.finish();
    app.cleanup();
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(3));
    app.update();

    set_cameras_active(&mut app, false);
    while !app.world().resource::<RoundSource>().has_stopped() {
        app.update();
    }
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    set_cameras_active(&mut app, true);
    while !view::shaders_are_loaded(app.world()) {
        app.update();
    }
    for _ in 0..SETTLING_FRAMES {
        app.update();
    }

    let (sender, receiver) = mpsc::channel();
    let target = app.world().resource::<OffscreenTarget>().0.clone();
    app.world_mut().spawn(Screenshot::image(target)).observe(
        move |captured: On<ScreenshotCaptured>| {
            // The receiver is only gone after the timeout.
            let _ = sender.send(captured.image.clone());
        },
    );
    for _ in 0..SCREENSHOT_TIMEOUT_FRAMES {
        app.update();
        if let Ok(image) = receiver.try_recv() {
            return Ok(image);
        }
    }
    Err(Fault::new("shot", "no picture was drawn: the renderer did not answer"))
}

/// With no window to present to, frames would only be queued, and their real cost never measured.
fn wait_for_gpu(device: Res<RenderDevice>) {
    let _ = device.poll(wgpu::PollType::wait_indefinitely());
}

fn set_cameras_active(app: &mut App, active: bool) {
    let mut cameras = app.world_mut().query::<&mut Camera>();
    for mut camera in cameras.iter_mut(app.world_mut()) {
        camera.is_active = active;
    }
}

/// The milliseconds that each frame takes while the autopilot plays for `duration` of real time.
pub(crate) fn time_frames(
    setup: &Setup,
    duration: Duration,
    display: DisplayOptions,
    in_window: bool,
) -> Result<Vec<f64>, Fault> {
    let source = Some(RoundSource::start(setup, Driver::Autopilot));
    let mut app = if in_window {
        launch::in_window(source, display, default())?
    } else {
        launch::off_screen(source, display)?
    };
    if !in_window {
        app.add_plugins(bevy::app::ScheduleRunnerPlugin::run_loop(Duration::ZERO));
        app.sub_app_mut(RenderApp).add_systems(Render, wait_for_gpu.in_set(RenderSystems::Cleanup));
    }

    let (sender, receiver) = mpsc::channel();
    let mut frames = 0;
    let mut started = Instant::now();
    let mut last = Instant::now();
    let time_frame = move |mut source: ResMut<RoundSource>,
                           view: Res<ViewState>,
                           mut exit: MessageWriter<AppExit>| {
        let now = Instant::now();
        frames += 1;
        if frames <= WARM_UP_FRAMES {
            started = now;
        } else if sender.send((now - last).as_secs_f64() * 1e3).is_err() || now - started > duration
        {
            exit.write(AppExit::Success);
        }
        last = now;
        if view.latest.match_state.ended(view.latest.now).is_some() {
            source.restart();
        }
    };
    app.add_systems(Last, time_frame).run();
    Ok(receiver.try_iter().collect())
}
