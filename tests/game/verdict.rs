//! A round's verdict: what counts toward it, and that nothing changes it once it is decided.

use bevy::prelude::*;
use carom::{
    Command, Round, Setup,
    round::Edit,
    seconds,
    sim::{Outcome, Reason},
};

use crate::support::*;

fn tank() -> String {
    object("tank", [0.0, 0.8, 0.0], "")
}

/// A round that is won within about a second, because its only enemy falls out of the world.
fn quick_win(more: &[&str]) -> Setup {
    let floor = block([0.0, -0.5, 0.0], [20.0, 1.0, 20.0], "");
    let rusher = object("rusher", [0.0, -3.0, -14.0], "");
    level("arena", &[&[&*floor, &tank(), &rusher], more].concat())
}

fn drop_out_of_world(round: &mut Round, name: &str) {
    round.edit(&Edit::Move(round.get(name).id, Vec3::NEG_Y * 100.0));
    round.step(&[]);
}

#[test]
fn a_blast_after_the_win_does_not_hurt() {
    let mut round = quick_win(&[&object("grenade", [1.5, 0.22, 0.0], "")]).start();
    round.until(default(), 1.2, |round| round.match_state().verdict.is_some());
    let decided = round.match_state().clone();
    round.wait(5.0);
    let report = round.report();
    assert_eq!((report.outcome, report.damage, report.health), (Outcome::Won, 0.0, 100.0));
    assert_eq!(
        (round.match_state(), report.tally.explosions),
        (&decided, 2),
        "the rusher and the grenade"
    );
}

#[test]
fn a_winner_who_drives_off_the_edge_respawns_with_full_health() {
    let mut round = quick_win(&[]).start();
    round.until(default(), 1.2, |round| round.match_state().verdict.is_some());
    drop_out_of_world(&mut round, "tank");
    round.wait(2.0);
    assert_eq!(round.health("tank"), 100.0);
    assert!(round.get("tank").position.distance(Vec3::Y * 0.8) < 0.1);
}

#[test]
fn a_repair_after_the_win_does_not_change_the_result() {
    let mut round = quick_win(&[&object("repair", [5.0, 0.7, 0.0], "")]).start();
    round.set_health("tank", 40.0);
    round.until(default(), 1.2, |round| round.match_state().verdict.is_some());
    round.hold(steer(1.0, 0.0), 1.2);
    assert_eq!(round.report().health, 40.0);
}

#[test]
fn a_ball_that_is_destroyed_on_the_finish_line_has_lost() {
    let parts = [
        "time_limit = 60\nmedals = [5, 10, 20]",
        FLOOR,
        &object("goal", [0.0, 1.5, -6.5], ""),
        &object("box", [0.0, 0.7, -5.75], ""),
        &object("ball", [0.0, 0.5, 0.0], "velocity = [0, 0, -15]"),
    ];
    for (health, outcome, reason) in
        [(10.0, Outcome::Lost, Reason::Destroyed), (100.0, Outcome::Won, Reason::Goal)]
    {
        let mut round = level("ball", &parts).with(&[("ball.health", health)]);
        round.wait(2.0);
        assert_eq!((round.outcome(), round.report().reason), (outcome, Some(reason)));
    }
}

#[test]
fn a_grenade_in_flight_scores_for_a_player_who_has_died() {
    let turret = object("turret", [0.0, 0.8, -12.0], "");
    let mut round = level("arena", &[FLOOR, &tank(), &turret])
        .with(&[("grenade.blast_damage", 500.0), ("waves.respawn_delay", 0.0)]);
    round.hold(Command::fire().aiming(Vec3::NEG_Z * 12.0), 0.1);
    drop_out_of_world(&mut round, "tank");
    let died = round.now();
    round.wait(3.0);
    let report = round.report();
    assert_eq!((report.outcome, report.kills[0], report.score), (Outcome::Lost, 1, 100));
    assert_eq!((report.seconds, report.health), (died.as_seconds(), 0.0));
}

#[test]
fn a_long_fuse_delays_the_loss_by_no_more_than_the_credit_time() {
    let turret = object("turret", [0.0, 0.8, -60.0], "");
    let mut round = level("arena", &[FLOOR, &tank(), &turret]).with(&[("grenade.fuse", 60.0)]);
    round.hold(Command::fire(), 0.1);
    drop_out_of_world(&mut round, "tank");
    let died = round.now();
    round.until(default(), 5.0, |round| round.ended().is_some());
    assert_eq!(round.now() - died, seconds(4.0));
}

#[test]
fn credit_for_a_fall_expires_four_seconds_after_the_hit() {
    for (delay, kills) in [(3.0, 1), (4.5, 0)] {
        let turret = object("turret", [0.0, 0.8, -6.0], "");
        let mut round = level("arena", &[FLOOR, &tank(), &turret]).with(&[
            ("turret.health", 1000.0),
            ("tank.health", 1000.0),
            ("grenade.blast_damage", 0.0),
        ]);
        let shoot = Command::secondary().aiming(Vec3::NEG_Z * 6.0);
        round.until(shoot, 1.0, |round| round.health("turret") < 1000.0);
        round.wait(delay);
        drop_out_of_world(&mut round, "turret");
        assert_eq!((round.tally().kills, round.match_state().kills[0]), (1, kills), "{delay}");
    }
}

#[test]
fn a_repair_under_a_tank_is_picked_up_once_it_is_needed() {
    let mut round = sandbox(&[FLOOR, &tank(), &object("repair", [0.0, 0.7, 0.0], "")]).start();
    round.wait(3.0);
    assert!(round.find("repair").is_some());
    round.set_health("tank", 83.0);
    round.step(&[]);
    assert_eq!((round.health("tank"), round.find("repair")), (100.0, None));
}

#[test]
fn a_wave_lands_without_gravity_and_the_round_is_decided() {
    let parts =
        ["waves = [{ gunner = 1 }]", FLOOR, &tank(), &object("pad", [0.0, 0.02, -12.0], "")];
    for seed in 0..4 {
        let mut round = level("arena", &parts).seeded(seed).with(&[("world.gravity", 0.0)]);
        round.until(default(), 8.0, |round| {
            round.snapshot().enemies().any(|enemy| enemy.ground.is_some())
        });
        round.autoplay(120.0);
        assert!(round.ended().is_some(), "{seed}");
    }
}

#[test]
fn a_tank_that_floats_away_is_out_of_play() {
    let gunner = object("gunner", [0.0, 3.0, -40.0], "velocity = [0, 5, 0]");
    let mut round = level("arena", &[FLOOR, &tank(), &gunner]).with(&[("world.gravity", 0.0)]);
    round.until(default(), 7.0, |round| round.outcome() == Outcome::Won);
}
