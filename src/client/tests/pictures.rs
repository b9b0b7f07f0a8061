//! Frames drawn off screen by the real renderer.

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

fn drawn(source: RoundSource) -> Image {
    // Starting a renderer swaps the process's panic hook.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    last_frame(source, DisplayOptions { quality: Some(Quality::Low), size: SIZE }).unwrap()
}

fn colour_at(picture: &Image, pixel: UVec2) -> Vec3 {
    picture.get_color_at(pixel.x, pixel.y).unwrap().to_srgba().to_vec3()
}

/// The share of pixels that differ, above the prompts and the timeline.
fn difference(a: &Image, b: &Image) -> f32 {
    let (mut differing, rows) = (0, 600);
    for y in 0..rows {
        for x in 0..SIZE.x {
            differing +=
                u32::from(colour_at(a, uvec2(x, y)).distance(colour_at(b, uvec2(x, y))) > 0.1);
        }
    }
    differing as f32 / (rows * SIZE.x) as f32
}

#[test]
fn the_side_of_a_floor_is_drawn_whole() {
    let slab = block([0.0, -1.5, 0.0], [20.0, 3.0, 10.0], "");
    let setup = sandbox(&[&slab, &object("tank", [0.0, 0.8, -3.0], "")]);
    let picture = drawn(live_until(&setup, seconds(5.0)));
    let mut game = Game::playing(&setup, 60.0);
    game.run(0.1);
    let rig = game.world().resource::<CameraRig>();
    let side =
        |x: i8| colour_at(&picture, rig.project(vec3(x.into(), -0.7, 5.0)).unwrap().as_uvec2());
    // It is lit evenly along its length, and the city behind it is not.
    for x in -9..=9 {
        assert!(side(x).distance(side(-9)) < 0.01, "{x}: {}", side(x));
    }
}

#[test]
fn a_replay_is_drawn_as_its_round_was() {
    let (setup, at) = (built_in("ball-13"), seconds(6.0));
    let live = drawn(live_until(&setup, at));
    let replay = drawn(RoundSource::watch(recording(&setup, at)).unwrap());
    let a_frame_later = drawn(live_until(&setup, at + seconds(0.05)));
    let (same_tick, other_tick) = (difference(&live, &replay), difference(&live, &a_frame_later));
    assert!(same_tick < 0.005 && other_tick > 0.02, "{same_tick} and {other_tick}");
}
