//! Drives the client with nobody watching, for a picture or for timings.

use crate::client::{
    source::{LocalRound, ViewState},
    view,
};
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
use crate::{Fault, Setup, Ticks, client::source::Driver, seconds};

/// The longest-lived effect, a scorch mark, is gone after this.
const MEMORY: f32 = 9.0;
/// Frames that it takes for meshes, pipelines and text to reach the picture.
const SETTLING_FRAMES: usize = 4;
const WARM_UP_FRAMES: u32 = 20;

/// The game, `at` into the autopilot's run, as a PNG file's bytes.
pub(crate) fn photograph(
    setup: &Setup,
    at: Ticks,
    display: DisplayOptions,
) -> Result<Vec<u8>, Fault> {
    let mut round = LocalRound::new(setup, Driver::Autopilot);
    // What happened too long ago to have left a mark is played without the client.
    round.skip_to(at - seconds(MEMORY));
    round.stop_at(at);
    let failed =
        |why: &dyn std::fmt::Display| Fault::new("shot", format!("no picture was drawn: {why}"));
    let picture = last_frame(round.into(), display)?;
    let pixels = picture.try_into_dynamic().map_err(|error| failed(&error))?.into_rgb8();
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

    set_drawing(&mut app, false);
    while !app.world().resource::<RoundSource>().has_stopped() {
        app.update();
    }
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    set_drawing(&mut app, true);
    while !view::shaders_are_loaded(app.world()) {
        app.update();
    }
    (0..SETTLING_FRAMES).for_each(|_| app.update());

    let (sender, receiver) = mpsc::channel();
    let canvas = app.world().resource::<OffscreenTarget>().0.clone();
    let keep = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
    app.world_mut().spawn(Screenshot::image(canvas)).observe(keep);
    let picture = (0..200).find_map(|_| {
        app.update();
        receiver.try_recv().ok()
    });
    picture.ok_or_else(|| Fault::new("shot", "no picture was drawn: the renderer did not answer"))
}

fn set_drawing(app: &mut App, drawing: bool) {
    let mut cameras = app.world_mut().query::<&mut Camera>();
    cameras.iter_mut(app.world_mut()).for_each(|mut camera| camera.is_active = drawing);
}

/// The milliseconds that each frame takes while the autopilot plays for `length` of real time.
pub(crate) fn time_frames(
    setup: &Setup,
    length: Duration,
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
        // With no window to wait for, frames would only be queued and never seen through.
        let finish_frame =
            |device: Res<RenderDevice>| _ = device.poll(wgpu::PollType::wait_indefinitely());
        app.sub_app_mut(RenderApp).add_systems(Render, finish_frame.in_set(RenderSystems::Cleanup));
    }

    let (sender, receiver) = mpsc::channel();
    let (mut frames, mut started, mut last) = (0, Instant::now(), Instant::now());
    let clock = move |mut source: ResMut<RoundSource>,
                      view: Res<ViewState>,
                      mut exit: MessageWriter<AppExit>| {
        let now = Instant::now();
        frames += 1;
        if frames <= WARM_UP_FRAMES {
            started = now;
        } else if sender.send((now - last).as_secs_f64() * 1e3).is_err() || now - started > length {
            exit.write(AppExit::Success);
        }
        last = now;
        if view.latest.match_state.ended(view.latest.now).is_some() {
            source.restart();
        }
    };
    app.add_systems(Last, clock).run();
    Ok(receiver.try_iter().collect())
}
