//! Several players at one screen.

use bevy::prelude::*;
use carom::{client::Screen, sim::Seat};
use leafwing_input_manager::prelude::*;
use strum::IntoEnumIterator;

use super::{Game, screens::choose};

fn press(game: &mut Game, pad: Entity, button: GamepadButton) {
    for value in [1.0, 0.0] {
        button.set_value_as_gamepad(game.world(), value, Some(pad));
        game.run(0.05);
    }
}

/// The seats that steer while this pad's stick leans.
fn driven_by(game: &mut Game, pad: Entity) -> Vec<Seat> {
    game.lean(pad, GamepadStick::LEFT, Vec2::X);
    game.run(0.1);
    let snapshot = game.round().snapshot();
    game.lean(pad, GamepadStick::LEFT, Vec2::ZERO);
    game.run(0.4);
    Seat::iter().filter(|&seat| snapshot.player(seat).unwrap().velocity.x > 1.0).collect()
}

#[test]
fn four_pads_each_drive_their_own_tank_and_one_that_reconnects_gets_it_back() {
    let mut game = Game::at_title();
    let [a, b, c, d] = [(); 4].map(|()| game.plug_in());
    choose(&mut game, "Multiplayer");
    let joined = [c, a, d, b];
    joined.into_iter().for_each(|pad| press(&mut game, pad, GamepadButton::South));
    // The seats are full, so the keyboard only chooses.
    choose(&mut game, "Versus");
    game.tap(KeyCode::Enter);
    assert_eq!((game.screen(), game.round().setup().players), (Screen::Playing, 4));
    for (pad, seat) in joined.into_iter().zip(Seat::iter()) {
        assert_eq!(driven_by(&mut game, pad), [seat]);
    }
    game.connect(a, false);
    assert_eq!(game.screen(), Screen::Paused);
    game.connect(a, true);
    press(&mut game, a, GamepadButton::Start);
    assert_eq!(driven_by(&mut game, a), [Seat::Two]);
}
