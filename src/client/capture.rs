//! Drives the client with nobody watching, for a picture or for timings.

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

use super::{Display, Driver, Session, launch, view::Canvas};
use crate::{Fault, Setup, Ticks, seconds};

/// The longest-lived effect, a scorch mark, is gone after this.
const MEMORY: f32 = 9.0;
/// Frames that it takes for meshes, pipelines and text to reach the picture.
const SETTLING_FRAMES: usize = 4;
const WARM_UP_FRAMES: u32 = 20;

/// The game, `at` into the autopilot's run, as a PNG file's bytes.
pub fn photograph(setup: &Setup, at: Ticks, display: Display) -> Result<Vec<u8>, Fault> {
    let mut session = Session::new(setup, Driver::Autopilot);
    // What happened too long ago to have left a mark is played without the client.
    while session.round.now() < at - seconds(MEMORY) && session.round.ended().is_none() {
        session.step(default());
    }
    session.stop_at = Some(at);
    let mut app = launch::off_screen(Some(session), display)?;
    app.finish();
    app.cleanup();
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(3));
    app.update();

    set_drawing(&mut app, false);
    while !app.world().resource::<Session>().has_stopped() {
        app.update();
    }
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    set_drawing(&mut app, true);
    (0..SETTLING_FRAMES).for_each(|_| app.update());

    let (sender, receiver) = mpsc::channel();
    let canvas = app.world().resource::<Canvas>().0.clone();
    let keep = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
    app.world_mut().spawn(Screenshot::image(canvas)).observe(keep);
    let picture = (0..200).find_map(|_| {
        app.update();
        receiver.try_recv().ok()
    });
    let failed =
        |why: &dyn std::fmt::Display| Fault::new("shot", format!("no picture was drawn: {why}"));
    let picture = picture.ok_or_else(|| failed(&"the renderer did not answer"))?;
    let pixels = picture.try_into_dynamic().map_err(|error| failed(&error))?.into_rgb8();
    let mut png = Cursor::new(Vec::new());
    let format = ImageFormat::Png.as_image_crate_format().expect("the `png` feature is on");
    pixels.write_to(&mut png, format).map_err(|error| failed(&error))?;
    Ok(png.into_inner())
}

fn set_drawing(app: &mut App, drawing: bool) {
    let mut cameras = app.world_mut().query::<&mut Camera>();
    cameras.iter_mut(app.world_mut()).for_each(|mut camera| camera.is_active = drawing);
}

/// The milliseconds that each frame takes while the autopilot plays for `length` of real time.
pub fn time_frames(
    setup: &Setup,
    length: Duration,
    display: Display,
    in_window: bool,
) -> Result<Vec<f64>, Fault> {
    let session = Some(Session::new(setup, Driver::Autopilot));
    let mut app = if in_window {
        launch::in_window(session, display, default())?
    } else {
        launch::off_screen(session, display)?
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
    let clock = move |mut session: ResMut<Session>, mut exit: MessageWriter<AppExit>| {
        let now = Instant::now();
        frames += 1;
        if frames <= WARM_UP_FRAMES {
            started = now;
        } else if sender.send((now - last).as_secs_f64() * 1e3).is_err() || now - started > length {
            exit.write(AppExit::Success);
        }
        last = now;
        if session.round.ended().is_some() {
            *session = session.again();
        }
    };
    app.add_systems(Last, clock).run();
    Ok(receiver.try_iter().collect())
}
