//! Screen flow and menus: title, play, pause and result.

use std::time::Duration;

use crate::{
    Setup, Ticks,
    client::{bindings::Action, common::Screen, input::Controller, menu::Menu, profile::Settings},
};
use bevy::{prelude::*, time::TimeUpdateStrategy, window::WindowFocused};
use leafwing_input_manager::prelude::*;

use super::Game;
use crate::test_support::*;

/// A round in which a grenade is about to destroy the player's tank.
fn quick_loss() -> Setup {
    let parts = [
        FLOOR,
        &object("tank", [0.0, 0.8, 0.0], ""),
        &object("turret", [0.0, 0.8, -40.0], ""),
        &object("grenade", [0.0, 2.0, 0.0], ""),
    ];
    level("arena", &parts).set("grenade.blast_damage", 500.0).unwrap()
}

/// Moves the focus down to the item with this label, and chooses it.
pub(crate) fn choose(game: &mut Game, label: &str) {
    for _ in 0..40 {
        if game.focused_item().label == label {
            game.tap(KeyCode::Enter);
            return;
        }
        game.tap(KeyCode::ArrowDown);
    }
    panic!("no item `{label}`");
}

#[test]
fn two_presses_start_a_round_and_the_second_does_not_fire() {
    let mut game = Game::at_title();
    game.run(0.3);
    assert!(game.round().now() > Ticks(0), "the autopilot plays behind the title");
    game.tap(KeyCode::Space);
    KeyCode::Space.press(game.world());
    game.run(0.5);
    assert_eq!(
        (game.screen(), &*game.round().setup().level.source.name, game.round().tally().shots),
        (Screen::Playing, "arena-01", 0)
    );
}

#[test]
fn a_pad_alone_reaches_a_race_pauses_it_and_leaves() {
    let mut game = Game::at_title();
    let pad = game.plug_in();
    game.tilt_stick(pad, GamepadStick::LEFT, Vec2::NEG_Y);
    game.run(0.1);
    game.tilt_stick(pad, GamepadStick::LEFT, Vec2::ZERO);
    for button in [GamepadButton::South, GamepadButton::DPadRight, GamepadButton::South] {
        game.tap(button);
    }
    assert_eq!(
        (game.screen(), &*game.round().setup().level.source.name),
        (Screen::Playing, "ball-02")
    );
    game.tap(GamepadButton::Start);
    assert_eq!(game.screen(), Screen::Paused);
    for button in [GamepadButton::DPadUp, GamepadButton::South] {
        game.tap(button);
    }
    assert_eq!(game.screen(), Screen::Title);
}

#[test]
fn a_preset_chosen_in_the_menu_is_played() {
    let mut game = Game::at_title();
    game.tap(KeyCode::Enter);
    for key in [KeyCode::ArrowLeft; 2] {
        game.tap(key);
    }
    assert_eq!(game.focused_item().label, "Physics");
    // The second preset is `heavy`.
    for key in [KeyCode::Enter, KeyCode::Enter, KeyCode::Escape] {
        game.tap(key);
    }
    choose(&mut game, "Test Range");
    assert_eq!(game.round().tuning().world.gravity, 50.0);
}

#[test]
fn the_count_in_and_a_pause_cost_no_time() {
    let mut game = Game::playing(&built_in("ball-01"), 60.0);
    game.run(2.0);
    assert_eq!(game.round().now(), Ticks(0));
    game.run(1.0);
    game.tap(KeyCode::Escape);
    let paused_at = game.round().snapshot().countdown;
    game.run(3.0);
    assert_eq!((game.screen(), game.round().snapshot().countdown), (Screen::Paused, paused_at));
    game.tap(KeyCode::Escape);
    game.run(0.1);
    assert!(game.round().snapshot().countdown < paused_at);
}

#[test]
fn a_key_held_through_a_pause_is_honoured() {
    let mut game = Game::playing(&sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]), 60.0);
    game.tap(KeyCode::Escape);
    KeyCode::KeyD.press(game.world());
    game.tap(KeyCode::Escape);
    game.run(0.3);
    assert!(game.local_player().velocity.x > 7.0);
}

#[test]
fn a_death_leads_to_a_result_that_says_why_and_retry_is_one_press() {
    let mut game = Game::playing(&quick_loss(), 60.0);
    game.run(1.0);
    assert_eq!((game.screen(), game.round().tally().explosions), (Screen::Playing, 1));
    game.run(1.4);
    assert_eq!(
        (game.screen(), &*game.app.world().resource::<Menu>().content.heading),
        (Screen::Result, "Destroyed")
    );
    game.tap(KeyCode::KeyR);
    assert!(game.screen() == Screen::Playing && game.round().now() < Ticks(8));
}

#[test]
fn losing_focus_or_a_pad_pauses() {
    let mut game = Game::playing(&built_in("arena-01"), 60.0);
    game.world().write_message_batch(
        [true, false].map(|focused| WindowFocused { window: Entity::PLACEHOLDER, focused }),
    );
    game.run(0.05);
    assert_eq!(game.screen(), Screen::Paused);
    game.tap(KeyCode::Escape);
    let pad = game.plug_in();
    assert_eq!(game.screen(), Screen::Playing);
    game.connect(pad, false);
    assert_eq!(game.screen(), Screen::Paused);
}

#[test]
fn a_half_held_trigger_is_one_press() {
    let mut game = Game::playing(&sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]), 60.0);
    let pad = game.plug_in();
    let mut presses = 0;
    for value in [0.2, 0.5, 0.44, 0.5, 0.6, 0.4, 0.5] {
        GamepadButton::RightTrigger2.set_value_as_gamepad(game.world(), value, Some(pad));
        game.app.update();
        if game.world().get::<Controller>(pad).unwrap().pressed(Action::Throw) {
            presses += 1;
        }
    }
    assert_eq!(presses, 1);
}

#[test]
fn a_stall_does_not_make_the_round_leap_ahead() {
    let mut game = Game::playing(&built_in("arena-01"), 60.0);
    game.world().insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(5)));
    game.app.update();
    assert!((1..=12).contains(&game.round().now().0));
}

#[test]
fn hit_stop_and_slow_motion_do_not_change_the_checksum() {
    let parts = [
        FLOOR,
        &object("tank", [0.0, 0.8, 0.0], ""),
        &object("turret", [9.0, 0.8, 0.0], ""),
        &object("grenade", [9.0, 2.0, 0.0], ""),
    ];
    let setup = level("arena", &parts).set("grenade.blast_damage", 500.0).unwrap();
    let [(frames_with, checksum_with), (frames_without, checksum_without)] =
        [true, false].map(|shake| {
            let mut game = Game::playing(&setup, 60.0);
            game.world().resource_mut::<Settings>().shake = shake;
            game.local_round().stop_at(Ticks(200));
            let mut frames = 0;
            while frames < 600 {
                game.app.update();
                if game.round().now() >= Ticks(200) {
                    break;
                }
                frames += 1;
            }
            (frames, game.round().checksum())
        });
    assert!(frames_with > frames_without + 10, "{frames_with} and {frames_without}");
    assert_eq!(checksum_with, checksum_without);
}

#[test]
fn a_key_held_over_from_play_does_not_scroll_the_result_and_a_fresh_one_does() {
    let mut game = Game::playing(&quick_loss().set("tank.speed", 0.0).unwrap(), 60.0);
    KeyCode::KeyW.press(game.world());
    game.run(4.0);
    assert_eq!(game.focused_item().label, "Retry");
    KeyCode::ArrowDown.press(game.world());
    // One step at once, and one more after 0.4 s.
    game.run(0.46);
    assert_eq!(game.focused_item().label, "Keep replay");
}

#[test]
fn a_press_shows_in_the_frame_that_reads_it() {
    let mut game = Game::playing(&sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]), 60.0);
    game.run(0.5);
    KeyCode::KeyD.press(game.world());
    game.app.update();
    assert!(game.view().local_player().unwrap().position.x > 0.0);
}
