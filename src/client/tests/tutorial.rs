//! Help for a new player: the initial aim, tutorial tips, and the reason shown for a defeat.

use crate::{
    Setup,
    client::{
        common::Screen,
        flow::{Tip, Tutorial},
        menu::{Menu, Tone},
    },
};
use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::Game;
use crate::test_support::*;

impl Game {
    fn tip(&self) -> Option<Tip> {
        self.app.world().resource::<Tutorial>().tip()
    }

    /// Plays on until the result, and returns each tip that was shown on the way.
    fn tips_until_result(&mut self) -> Vec<Tip> {
        let mut tips = Vec::new();
        while self.screen() == Screen::Playing {
            assert!(self.round().now().as_seconds() < 120.0, "the round did not end");
            self.run(0.1);
            tips.extend(self.tip());
        }
        tips.dedup();
        tips
    }

    fn defeat_reason(&mut self) -> String {
        self.run(0.1);
        let content = &self.app.world().resource::<Menu>().content;
        assert_eq!(content.tone, Tone::Defeat);
        content.note.lines().next().unwrap().into()
    }
}

fn duel(turret: [f32; 3]) -> Setup {
    let parts = [FLOOR, &object("tank", [0.0, 0.8, 0.0], ""), &object("turret", turret, "")];
    level("arena", &parts).set("grenade.blast_damage", 1000.0).unwrap()
}

#[test]
fn the_keyboard_aim_starts_toward_the_nearest_enemy() {
    for turret in [[30.0, 0.8, 0.0], [-20.0, 0.8, 20.0]] {
        let mut game = Game::playing(&duel(turret), 60.0);
        game.run(1.0);
        let facing = crate::sim::heading(game.local_player().cannon.unwrap().yaw);
        assert!(facing.xz().dot(Vec3::from(turret).xz().normalize()) > 0.99, "{facing}");
    }
}

#[test]
fn the_result_says_whose_grenade_it_was() {
    let mut game = Game::playing(&duel([10.0, 0.8, 0.0]), 60.0);
    assert_eq!(game.tips_until_result(), [], "only the first levels show tips");
    assert_eq!(game.defeat_reason(), "The turret's grenade finished you.");

    let mut game = Game::playing(&duel([40.0, 0.8, 0.0]).set("grenade.fuse", 0.1).unwrap(), 60.0);
    game.run(0.5);
    game.tap(KeyCode::Space);
    game.tips_until_result();
    assert_eq!(game.defeat_reason(), "Your own grenade finished you.");
}

#[test]
fn a_throw_out_of_range_is_explained_once_a_round() {
    let mut game = Game::playing(&built_in("arena-01"), 60.0);
    let throw = |game: &mut Game, metres: f32| {
        game.point_at(game.local_player().foot() + Vec3::X * metres);
        game.tap(MouseButton::Left);
        game.tip()
    };
    let far = game.round().tuning().grenade.range + 6.0;
    assert_eq!(throw(&mut game, far / 2.0), None);
    game.run(2.0);
    assert_eq!(throw(&mut game, far), Some(Tip::TooFar));
    game.run(5.0);
    assert_eq!(throw(&mut game, far), None);
    game.tap(KeyCode::KeyR);
    assert_eq!(throw(&mut game, far), Some(Tip::TooFar));
}

#[test]
fn a_ball_that_hits_a_box_is_told_to_brake() {
    let mut game = Game::playing(&built_in("ball-01"), 60.0);
    KeyCode::KeyW.press(game.world());
    game.run(2.5);
    assert_eq!(game.tip(), None);
    game.run(2.0);
    assert_eq!(game.tip(), Some(Tip::Brake));
}

#[test]
fn monsters_are_announced_before_they_land() {
    let mut game = Game::playing(&built_in("invaders-01").set("ship.lives", 99.0).unwrap(), 30.0);
    assert_eq!(game.tips_until_result(), [Tip::Landing]);
    assert_eq!(game.defeat_reason(), "A monster reached the ground.");
}
