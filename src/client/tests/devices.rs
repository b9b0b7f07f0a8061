//! Quirks of real monitors, windows, gamepads and trackpads, reproduced with mock events.

use crate::client::{
    bindings::{Action, Binding, Bindings, ControlScheme},
    common::Screen,
    input::MouseState,
};
use bevy::{
    input::{
        gamepad::GamepadRumbleRequest,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::{OnMonitor, WindowFocused},
    winit::{UpdateMode, WinitSettings},
};
use leafwing_input_manager::prelude::*;

use super::Game;
use crate::test_support::*;

fn tank_game() -> Game {
    Game::playing(&sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]), 60.0)
}

fn set_focus(game: &mut Game, focused: bool) {
    game.world().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused });
    game.run(0.1);
}

#[test]
fn the_window_outlives_the_monitor_that_it_was_on() {
    let mut game = tank_game();
    let monitor = game.world().spawn_empty().id();
    let window = game.world().spawn((Window::default(), OnMonitor(monitor))).id();
    game.run(0.1);
    game.world().despawn(monitor);
    game.run(0.1);
    assert!(game.world().get::<Window>(window).is_some());
}

#[test]
fn a_pad_does_nothing_while_another_window_has_the_focus() {
    let mut game = tank_game();
    let pad = game.plug_in();
    set_focus(&mut game, true);
    set_focus(&mut game, false);
    let focused = game.focused_item().label.clone();
    game.tilt_stick(pad, GamepadStick::LEFT, Vec2::NEG_Y);
    game.tap(GamepadButton::Start);
    assert_eq!((game.screen(), &game.focused_item().label), (Screen::Paused, &focused));
    set_focus(&mut game, true);
    game.tap(GamepadButton::Start);
    assert_eq!(game.screen(), Screen::Playing);
}

#[test]
fn rumble_asks_only_for_the_motor_that_bevy_drives() {
    let mut game = tank_game();
    game.plug_in();
    GamepadButton::RightTrigger.press(game.world());
    game.app.update();
    let requests: Vec<_> =
        game.world().resource_mut::<Messages<GamepadRumbleRequest>>().drain().collect();
    let [GamepadRumbleRequest::Add { intensity, .. }] = requests[..] else { panic!("no rumble") };
    assert_eq!((intensity.strong_motor, intensity.weak_motor), (0.25, 0.0));
}

#[test]
fn a_trackpad_scrolls_a_notch_for_each_hundred_pixels() {
    let mut game = Game::at_title();
    let mut scroll = |unit, y, frames| {
        let mut notches = 0;
        for _ in 0..frames {
            game.world().write_message(MouseWheel {
                unit,
                x: 0.0,
                y,
                window: Entity::PLACEHOLDER,
                phase: TouchPhase::Moved,
            });
            game.app.update();
            notches += game.world().resource::<MouseState>().scroll;
        }
        notches
    };
    assert_eq!(scroll(MouseScrollUnit::Pixel, -7.0, 30), -2);
    assert_eq!(scroll(MouseScrollUnit::Line, 1.0, 3), 3);
    assert_eq!(scroll(MouseScrollUnit::Line, 0.125, 8), 1);
}

#[test]
fn a_minimised_window_idles_on_systems_that_never_say_it_is_occluded() {
    let idles = |game: &mut Game| {
        game.run(2.5);
        game.world().resource::<WinitSettings>().focused_mode != UpdateMode::Continuous
    };
    let mut game = Game::at_title();
    game.world().insert_resource(WinitSettings::game());
    let window = game.world().spawn(Window::default()).id();
    set_focus(&mut game, true);
    assert!(!idles(&mut game));

    // On Wayland, minimising only removes the focus.
    set_focus(&mut game, false);
    assert!(idles(&mut game));
    set_focus(&mut game, true);
    assert!(!idles(&mut game));

    // On Windows, it also sets the size to zero.
    game.world().get_mut::<Window>(window).unwrap().resolution.set_physical_resolution(0, 0);
    assert!(idles(&mut game));
}

#[test]
fn prompts_avoid_shift_which_still_works() {
    let mut bindings = Bindings::default();
    let prompts = |bindings: &Bindings| {
        [Action::Shoot, Action::Brake].map(|action| bindings.label(action, ControlScheme::Keys))
    };
    assert_eq!(prompts(&bindings), ["F", "F"]);
    for key in [KeyCode::KeyF, KeyCode::ShiftLeft] {
        let mut game = tank_game();
        game.tap(key);
        assert_eq!(game.round().tally().shots, 1);
    }

    // A player who steers with E, S, D and F must not also fire with F.
    bindings.bind(Action::Right, Binding::Key(KeyCode::KeyF));
    assert_eq!(prompts(&bindings), ["Shift", "Shift"]);
    assert_eq!(bindings.conflict(Action::Right, false), None);
}
