//! Local multiplayer: gamepads that join, disconnect and take over seats.

use crate::{Setup, client::common::Screen, sim::Seat};
use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use strum::IntoEnumIterator;

use super::{Game, screens::choose};
use crate::test_support::*;

fn press(game: &mut Game, pad: Entity, button: GamepadButton) {
    for value in [1.0, 0.0] {
        button.set_value_as_gamepad(game.world(), value, Some(pad));
        game.run(0.05);
    }
}

/// The seats that steer while this pad's stick is tilted.
fn seats_driven_by(game: &mut Game, pad: Entity) -> Vec<Seat> {
    game.tilt_stick(pad, GamepadStick::LEFT, Vec2::X);
    game.run(0.1);
    let snapshot = game.round().snapshot();
    game.tilt_stick(pad, GamepadStick::LEFT, Vec2::ZERO);
    game.run(0.4);
    Seat::iter()
        .filter(|&seat| snapshot.player(seat).is_some_and(|tank| tank.velocity.x > 1.0))
        .collect()
}

#[test]
fn four_pads_each_drive_their_own_tank_and_one_that_reconnects_gets_it_back() {
    let mut game = Game::at_title();
    let [a, b, c, d] = [(); 4].map(|()| game.plug_in());
    choose(&mut game, "Multiplayer");
    let joined = [c, a, d, b];
    for pad in joined {
        press(&mut game, pad, GamepadButton::South);
    }
    // The seats are full, so the keyboard works the menu without joining.
    choose(&mut game, "Versus");
    game.tap(KeyCode::Enter);
    assert_eq!((game.screen(), game.round().setup().players), (Screen::Playing, 4));
    for (pad, seat) in joined.into_iter().zip(Seat::iter()) {
        assert_eq!(seats_driven_by(&mut game, pad), [seat]);
    }

    game.connect(a, false);
    assert_eq!(game.screen(), Screen::Paused);
    game.connect(a, true);
    press(&mut game, a, GamepadButton::Start);
    assert_eq!(seats_driven_by(&mut game, a), [Seat::Two]);
}

#[test]
fn a_pad_that_returns_as_a_new_device_or_a_spare_one_takes_the_empty_seat() {
    let mut game = Game::at_title();
    let [a, b, spare] = [(); 3].map(|()| game.plug_in());
    choose(&mut game, "Multiplayer");
    for pad in [a, b] {
        press(&mut game, pad, GamepadButton::South);
    }
    // The first pad goes on to the campaign, and starts its first mission.
    for _ in 0..2 {
        press(&mut game, a, GamepadButton::South);
    }
    assert_eq!((game.screen(), game.round().setup().players), (Screen::Playing, 2));

    game.connect(b, false);
    let b_again = game.plug_in();
    press(&mut game, b_again, GamepadButton::Start);
    assert_eq!(seats_driven_by(&mut game, b_again), [Seat::Two]);
    assert_eq!(seats_driven_by(&mut game, spare), []);

    game.connect(a, false);
    press(&mut game, spare, GamepadButton::Start);
    assert_eq!(seats_driven_by(&mut game, spare), [Seat::One]);
}

#[test]
fn a_new_pad_takes_the_empty_seat_in_a_round_started_from_the_command_line() {
    let mut game = Game::playing(&Setup { players: 2, ..built_in("arena-01") }, 60.0);
    let pad = game.plug_in();
    assert_eq!(seats_driven_by(&mut game, pad), [Seat::Two]);
    game.connect(pad, false);
    let pad = game.plug_in();
    press(&mut game, pad, GamepadButton::Start);
    assert_eq!(seats_driven_by(&mut game, pad), [Seat::Two]);
}
