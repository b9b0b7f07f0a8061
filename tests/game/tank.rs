//! Tanks: driving, aiming, firing, winning and losing, and enemy pathfinding.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use carom::{
    Command, Kind, seconds,
    sim::{Outcome, Reason, SimEvent},
};

use crate::support::*;

fn tank() -> String {
    object("tank", [0.0, 0.8, 0.0], "")
}

#[test]
fn a_tank_reaches_its_top_speed_in_any_direction_and_stops() {
    for (x, z) in [(1.0, 0.0), (1.0, 1.0), (-5.0, 3.0)] {
        let mut round = sandbox(&[FLOOR, &tank()]).with(&[("tank.speed", 8.0)]);
        round.hold(steer(x, z), 1.0);
        assert!(round.get("tank").velocity.xz().abs_diff_eq(vec2(x, z).normalize() * 8.0, 0.08));
        round.wait(0.4);
        assert!(round.get("tank").velocity.length() < 0.01);
    }
}

#[test]
fn a_tank_shoves_a_crate_and_is_not_hurt_by_it() {
    let mut round = sandbox(&[FLOOR, &tank(), &object("crate", [3.0, 0.6, 0.0], "")]).start();
    round.hold(steer(1.0, 0.0), 1.0);
    assert!(round.get("crate").position.x > 5.0);
    assert_eq!(round.health("tank"), 100.0);
}

#[test]
fn the_cannon_turns_and_pitches_whichever_way_the_hull_faces() {
    let mut round = sandbox(&[FLOOR, &tank()]).start();
    round.hold(steer(1.0, 0.0).aiming(vec3(-1000.0, 0.0, 0.0)), 0.6);
    let tank = round.get("tank");
    assert!((tank.rotation * Vec3::NEG_Z).abs_diff_eq(Vec3::X, 0.02));
    assert_near(tank.cannon.unwrap().yaw, FRAC_PI_2, 0.01);
    round.hold(Command::default().aiming(tank.position.with_y(0.0) + Vec3::Z * 3.0), 0.5);
    assert!(round.get("tank").cannon.unwrap().pitch > tank.cannon.unwrap().pitch + 0.2);
}

#[test]
fn a_tank_climbs_a_ramp_and_parks_on_it() {
    let ramp = block([0.0, 1.5, -8.0], [6.0, 3.0, 10.0], "shape = \"ramp\"");
    let mut round = sandbox(&[FLOOR, &ramp, &tank()]).start();
    round.until(steer(0.0, -1.0), 2.0, |round| round.get("tank").position.y > 2.0);
    round.wait(0.5);
    let parked = round.get("tank").position;
    round.wait(3.0);
    assert!(round.get("tank").position.distance(parked) < 0.1);
}

#[test]
fn a_held_button_fires_at_the_reload_rate() {
    let mut round = sandbox(&[FLOOR, &tank()]).with(&[("grenade.reload", 0.5)]);
    round.hold(Command::fire(), 2.0);
    assert_eq!(round.tally().grenades, 4);
}

#[test]
fn a_point_blank_shot_stays_on_this_side_of_a_thin_wall() {
    for command in [Command::fire(), Command::secondary()] {
        let mut round =
            sandbox(&[FLOOR, &tank(), &block([0.0, 10.0, -0.83], [40.0, 20.0, 0.05], "")]).start();
        for _ in 0..150 {
            round.step(&[command.aiming(vec3(0.0, 0.0, -19.0))]);
            assert!(round.snapshot().things.iter().all(|thing| thing.position.z > -0.8));
        }
        assert!(round.tally().shots > 0);
    }
}

#[test]
fn the_round_plays_on_for_a_moment_after_the_last_kill_or_a_death() {
    for (grenade_position, reason, outcome) in [
        ([0.0, 0.5, -40.0], Reason::Cleared, Outcome::Won),
        ([0.0, 0.5, 0.0], Reason::Destroyed, Outcome::Lost),
    ] {
        let parts = [
            FLOOR,
            &tank(),
            &object("turret", [0.0, 0.8, -40.0], ""),
            &object("grenade", grenade_position, ""),
        ];
        let mut round = level("arena", &parts).with(&[("grenade.blast_damage", 1000.0)]);
        round.until(default(), 2.0, |round| round.tally().explosions == 1);
        let kill_tick = round.now();
        round.until(default(), 2.0, |round| round.ended().is_some());
        assert_eq!(
            (round.now() - kill_tick, round.report().reason, round.outcome()),
            (seconds(1.2), Some(reason), outcome)
        );
    }
}

#[test]
fn a_tank_that_drives_off_the_edge_is_destroyed() {
    let parts = [
        &block([0.0, -0.5, 0.0], [8.0, 1.0, 80.0], ""),
        &tank(),
        &object("turret", [0.0, 0.8, -38.0], ""),
    ];
    let mut round = level("arena", &parts.map(String::as_str)).start();
    round.until(steer(1.0, 0.0), 4.0, |round| round.ended().is_some());
    assert_eq!(round.report().reason, Some(Reason::Destroyed));
}

#[test]
fn an_enemy_finds_a_path_around_walls_and_pits() {
    let map = "[map]\nrim = 3\nrows = '''\nP.H.....H.G\n..H.H_H.H..\n..H.H_H.H..\n....H_H....\n'''";
    let mut round = level("arena", &[map]).start();
    round.until(default(), 25.0, |round| round.tally().damage[0] > 0.0);
}

#[test]
fn an_enemy_lobs_a_real_arc_over_a_low_wall() {
    let parts = [
        FLOOR,
        &tank(),
        &block([0.0, 0.7, -7.0], [40.0, 1.4, 1.0], ""),
        &object("turret", [0.0, 0.8, -14.0], ""),
    ];
    let mut round = level("arena", &parts).with(&[("turret.aim_error", 0.0)]);
    let events = round.wait(5.5);
    assert!(events.iter().any(
        |event| matches!(event, SimEvent::Hit { kind: Kind::Tank, damage, .. } if *damage > 15.0)
    ));
}
