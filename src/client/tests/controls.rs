//! Input: keyboard, mouse and gamepad, through leafwing, into a round.

use crate::{
    Kind, Setup, Ticks,
    client::{
        camera::CameraRig,
        input::MouseState,
        source::{Driver, LocalRound, RoundSource, TimeControl},
    },
    data::Shot,
    sim::LayerMask,
};
use bevy::{
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};
use leafwing_input_manager::prelude::*;

use super::Game;
use crate::test_support::*;

fn tank_sandbox() -> Setup {
    sandbox(&[
        &block([0.0, -0.5, 0.0], [60.0, 1.0, 44.0], ""),
        &object("tank", [0.0, 0.8, 0.0], ""),
    ])
}

fn ball_sandbox() -> Setup {
    sandbox(&[FLOOR, &object("ball", [0.0, 0.5, 0.0], "")])
}

/// Runs until the grenade in flight lands, and returns where.
fn landing_point(game: &mut Game) -> Vec2 {
    for _ in 0..240 {
        game.app.update();
        if let Some(grenade) = game
            .round()
            .snapshot()
            .all(Kind::Shot(Shot::Grenade))
            .find(|grenade| grenade.position.y < 0.35)
        {
            return grenade.position.xz();
        }
    }
    panic!("no grenade came down");
}

#[test]
fn with_a_mouse_the_grenade_comes_down_at_the_pointer() {
    let mut game = Game::playing(&tank_sandbox(), 120.0);
    KeyCode::KeyD.press(game.world());
    game.run(0.5);
    assert!(game.local_player().velocity.abs_diff_eq(Vec3::X * 7.5, 0.05));
    game.point_at(vec3(-6.0, 0.0, 9.0));
    game.tap(MouseButton::Left);
    assert!(landing_point(&mut game).distance(vec2(-6.0, 9.0)) < 0.5);
    game.tap(MouseButton::Right);
    assert_eq!((game.round().tally().grenades, game.round().tally().shots), (1, 2));
}

#[test]
fn pointing_at_the_top_of_a_wall_banks_the_gun_off_it() {
    let parts = [
        &block([0.0, -0.5, 0.0], [60.0, 1.0, 44.0], "")[..],
        &block([0.0, 0.7, -6.0], [20.0, 1.4, 1.0], ""),
        &object("tank", [0.0, 0.8, 0.0], ""),
    ];
    let mut game = Game::playing(&sandbox(&parts), 120.0);
    game.run(0.5);
    game.point_at(vec3(4.0, 1.4, -6.0));
    game.tap(MouseButton::Right);
    game.run(0.6);
    let bullet = *game.round().snapshot().all(Kind::Shot(Shot::Bullet)).next().unwrap();
    assert!(bullet.banks == 1 && bullet.velocity.z > 0.0, "{bullet:?}");
}

#[test]
fn the_keyboard_alone_drives_aims_and_fires() {
    let mut game = Game::playing(&tank_sandbox(), 120.0);
    KeyCode::KeyW.press(game.world());
    KeyCode::ArrowLeft.press(game.world());
    game.run(0.5);
    KeyCode::ArrowLeft.release(game.world());
    assert!(game.local_player().velocity.abs_diff_eq(Vec3::NEG_Z * 7.5, 0.05));
    game.tap(KeyCode::Space);
    // The aim starts half the range ahead, and the key has moved it at 20 m/s.
    assert!(landing_point(&mut game).distance(vec2(-10.0, -9.5)) < 0.7);
}

#[test]
fn a_pad_drives_with_one_stick_and_aims_with_the_other() {
    let mut game = Game::playing(&tank_sandbox(), 120.0);
    let pad = game.plug_in();
    game.tilt_stick(pad, GamepadStick::LEFT, Vec2::NEG_Y);
    game.tilt_stick(pad, GamepadStick::RIGHT, Vec2::X);
    game.run(0.5);
    assert!(game.local_player().velocity.abs_diff_eq(Vec3::Z * 7.5, 0.05));
    let from = game.local_player().position.xz();
    game.tap(GamepadButton::RightTrigger2);
    assert!(landing_point(&mut game).distance(from + Vec2::X * 19.0) < 0.7);
}

#[test]
fn a_tap_shorter_than_a_frame_fires_once() {
    for frame_rate in [20.0, 240.0, 600.0] {
        let mut game =
            Game::playing(&tank_sandbox().set("grenade.reload", 0.1).unwrap(), frame_rate);
        game.plug_in();
        let taps: [fn(&mut Game); 3] = [
            |game| game.tap(KeyCode::Space),
            |game| game.tap(MouseButton::Left),
            |game| game.tap(GamepadButton::RightTrigger),
        ];
        for (count, tap) in (1..).zip(taps) {
            tap(&mut game);
            game.run(0.4);
            assert_eq!(game.round().tally().grenades, count, "at {frame_rate} frames a second");
        }
    }
}

#[test]
fn stick_drift_is_ignored_and_keys_plus_a_stick_are_no_faster() {
    let mut game = Game::playing(&tank_sandbox(), 60.0);
    let pad = game.plug_in();
    game.tilt_stick(pad, GamepadStick::LEFT, vec2(0.12, -0.1));
    game.run(0.5);
    assert!(game.local_player().position.xz().length() < 1e-3);

    game.tilt_stick(pad, GamepadStick::LEFT, Vec2::ONE);
    KeyCode::KeyW.press(game.world());
    KeyCode::KeyD.press(game.world());
    game.run(0.5);
    assert_near(game.local_player().velocity.length(), 7.5, 0.05);
}

#[test]
fn a_click_on_a_panel_never_fires() {
    let mut game = Game::playing(&tank_sandbox(), 60.0);
    game.world().resource_mut::<MouseState>().captured = true;
    MouseButton::Left.press(game.world());
    game.run(0.2);
    // Nor does dragging a slider out over the arena.
    game.world().resource_mut::<MouseState>().captured = false;
    game.run(0.2);
    assert_eq!(game.round().tally().shots, 0);
}

#[test]
fn a_key_works_while_the_pointer_is_on_a_panel_and_the_ball_stays_in_view() {
    let mut game = Game::playing(&ball_sandbox(), 60.0);
    game.point_at(Vec3::ZERO);
    game.world().resource_mut::<MouseState>().captured = true;
    let mut rig = game.world().resource_mut::<CameraRig>();
    (rig.covered_fraction, rig.covered_height) = (0.3, 0.3);
    game.run(2.0);
    let ball = game.local_player().position;
    let rig = game.world().resource::<CameraRig>();
    let on_screen = rig.project(ball).unwrap() / rig.size;
    assert!(on_screen.distance(vec2(0.35, 0.42)) < 0.06, "{on_screen}");

    game.tap(KeyCode::Space);
    game.run(0.2);
    assert!(game.local_player().position.y > ball.y + 1.0);
}

#[test]
fn the_ball_is_steered_relative_to_the_camera_by_each_device() {
    let devices: [fn(&mut Game); 4] = [
        |game| KeyCode::KeyD.press(game.world()),
        |game| KeyCode::ArrowRight.press(game.world()),
        |game| {
            let pad = game.plug_in();
            game.tilt_stick(pad, GamepadStick::LEFT, Vec2::X);
        },
        |game| {
            let right = game.world().resource::<CameraRig>().pose.right();
            game.point_at(game.local_player().position + right * 4.0);
            MouseButton::Left.press(game.world());
        },
    ];
    for steer_right in devices {
        let mut game = Game::playing(&ball_sandbox(), 60.0);
        KeyCode::KeyE.press(game.world());
        game.run(0.5);
        KeyCode::KeyE.release(game.world());
        game.run(0.05);
        let right = *game.world().resource::<CameraRig>().pose.right();
        assert!(right.z > 0.8, "the camera has turned");

        steer_right(&mut game);
        game.run(0.3);
        assert!(
            game.local_player().velocity.length() > 3.0
                && game.local_player().velocity.normalize().dot(right) > 0.99
        );
    }
}

#[test]
fn the_chase_camera_is_never_behind_scenery() {
    for id in ["ball-07", "ball-15", "ball-17"] {
        let mut game = Game::launch(
            Some(RoundSource::start(&built_in(id), Driver::Autopilot)),
            30.0,
            default(),
        );
        while game.round().ended().is_none() {
            game.app.update();
            let camera = game.world().resource::<CameraRig>().pose.translation;
            let ball = game.view().local_player().unwrap().position;
            assert!(
                game.round().spatial_query().raycast(ball, camera, LayerMask::SCENERY).is_none(),
                "{id} at tick {}",
                game.round().now().0
            );
        }
    }
}

#[test]
fn frame_rate_speed_and_single_steps_do_not_change_the_round() {
    let setup = built_in("arena-02").seeded(3);
    let checksum = |frame_rate, time_control: TimeControl| {
        let mut round = LocalRound::new(&setup, Driver::Autopilot);
        round.stop_at(Ticks(360));
        let mut game = Game::launch(Some(round.into()), frame_rate, default());
        game.world().insert_resource(time_control);
        while game.round().now() < Ticks(360) {
            game.app.update();
        }
        game.round().checksum()
    };
    let mut headless = setup.start();
    headless.autoplay(3.0);

    let cases = [
        (20.0, TimeControl::default()),
        (60.0, TimeControl::default()),
        (144.0, TimeControl::default()),
        (600.0, TimeControl::default()),
        (20.0, TimeControl { speed: 0.1, ..default() }),
        (20.0, TimeControl { speed: 4.0, ..default() }),
        (20.0, TimeControl { paused: true, steps: 360, ..default() }),
    ];
    for (frame_rate, time_control) in cases {
        assert_eq!(
            checksum(frame_rate, time_control.clone()),
            headless.checksum(),
            "{frame_rate} {time_control:?}"
        );
    }
}

#[test]
fn held_keys_and_mouse_give_the_same_round_at_any_frame_rate() {
    let checksums = [20.0, 60.0, 144.0].map(|frame_rate| {
        let mut round = LocalRound::new(&built_in("arena-02"), Driver::Human);
        round.stop_at(Ticks(0));
        let mut game = Game::launch(Some(round.into()), frame_rate, default());
        game.point_at(Vec3::ZERO);
        KeyCode::KeyD.press(game.world());
        MouseButton::Left.press(game.world());
        game.local_round().stop_at(Ticks(360));
        game.run(3.2);
        assert_eq!(game.round().tally().grenades, 4);
        game.round().checksum()
    });
    assert_eq!(checksums, [checksums[0]; 3]);
}

#[test]
fn a_sandbox_camera_zooms_toward_the_pointer_orbits_and_looks_square_on() {
    let mut game = Game::playing(&tank_sandbox(), 60.0);
    let rig = |game: &mut Game| game.world().resource::<CameraRig>().clone();
    let point = vec3(12.0, 0.0, 9.0);
    game.point_at(point);
    game.run(0.2);
    let usual = rig(&mut game);

    game.world().write_message(MouseWheel {
        unit: MouseScrollUnit::Line,
        x: 0.0,
        y: 4.0,
        window: Entity::PLACEHOLDER,
        phase: bevy::input::touch::TouchPhase::Moved,
    });
    game.run(0.2);
    let zoomed = rig(&mut game);
    assert_near(zoomed.distance / usual.distance, 0.85f32.powi(4), 0.03);
    assert!(zoomed.project(point).unwrap().distance(usual.project(point).unwrap()) < 2.0);

    KeyCode::KeyE.press(game.world());
    game.run(0.5);
    KeyCode::KeyE.release(game.world());
    assert_near(rig(&mut game).pose.right().angle_between(Vec3::X), 0.7, 0.05);

    game.point_at(point);
    game.run(0.2);
    game.tap(KeyCode::KeyC);
    game.run(0.1);
    assert!(rig(&mut game).pose.right().distance(point.normalize()) < 0.02);
    // Pointing high over the throw's line, or under the floor, aims along that line.
    for height in [4.0, -3.0] {
        game.point_at((point * 0.6).with_y(height));
        game.run(0.2);
        assert!(game.view().commands[0].aim().unwrap().distance(point * 0.6) < 0.3);
    }
    game.tap(KeyCode::KeyC);
    game.run(0.1);
    assert_eq!(rig(&mut game).pose, usual.pose);
}
