//! Rendering tests, on frames that the real renderer draws off screen.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;

use super::{
    Game,
    sources::{live_until, recording},
};
use crate::{
    client::{
        app::{DisplayOptions, last_frame},
        camera::CameraRig,
        profile::Quality,
        source::RoundSource,
    },
    seconds,
    test_support::*,
};

const SIZE: UVec2 = UVec2::new(1280, 720);
/// The rows above the prompts and the timeline, which differ between a live round and a replay.
const COMPARED_ROWS: u32 = 600;

fn render(source: RoundSource) -> Image {
    // Starting a renderer swaps the process's panic hook.
    static RENDERER_LOCK: Mutex<()> = Mutex::new(());
    let _lock = RENDERER_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    last_frame(source, DisplayOptions { quality: Some(Quality::Low), size: SIZE }).unwrap()
}

fn colour_at(picture: &Image, pixel: UVec2) -> Vec3 {
    picture.get_color_at(pixel.x, pixel.y).unwrap().to_srgba().to_vec3()
}

/// The fraction of pixels that differ, of those in the compared rows.
fn difference(a: &Image, b: &Image) -> f32 {
    let mut differing: u32 = 0;
    for y in 0..COMPARED_ROWS {
        for x in 0..SIZE.x {
            if colour_at(a, uvec2(x, y)).distance(colour_at(b, uvec2(x, y))) > 0.1 {
                differing += 1;
            }
        }
    }
    differing as f32 / (COMPARED_ROWS * SIZE.x) as f32
}

#[test]
fn the_side_of_a_floor_is_drawn_whole() {
    let slab = block([0.0, -1.5, 0.0], [20.0, 3.0, 10.0], "");
    let setup = sandbox(&[&slab, &object("tank", [0.0, 0.8, -3.0], "")]);
    let picture = render(live_until(&setup, seconds(5.0)));
    let mut game = Game::playing(&setup, 60.0);
    game.run(0.1);
    let rig = game.world().resource::<CameraRig>();
    let side =
        |x: i8| colour_at(&picture, rig.project(vec3(x.into(), -0.7, 5.0)).unwrap().as_uvec2());
    // The side is lit evenly along its length, and the city behind it is not.
    for x in -9..=9 {
        assert!(side(x).distance(side(-9)) < 0.01, "{x}: {}", side(x));
    }
}

#[test]
fn a_replay_renders_the_same_as_the_live_round() {
    let setup = built_in("ball-13");
    let end = seconds(6.0);
    let live = render(live_until(&setup, end));
    let replay = render(RoundSource::watch(recording(&setup, end)).unwrap());
    let a_frame_later = render(live_until(&setup, end + seconds(0.05)));
    let same_tick = difference(&live, &replay);
    let other_tick = difference(&live, &a_frame_later);
    assert!(same_tick < 0.005 && other_tick > 0.02, "{same_tick} and {other_tick}");
}
