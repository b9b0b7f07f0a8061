//! The behaviour of each weapon. The targets are tanks that nobody drives.

use bevy::prelude::*;
use carom::{
    Command, Kind, Round,
    data::Shot,
    sim::{Feat, SimEvent},
};

use crate::support::*;

/// A tank that has picked up `pickup` and turned its cannon toward `aim`.
fn armed(pickup: &str, aim: Vec3, parts: &[&str], keys: &[(&str, f32)]) -> Round {
    let base = [FLOOR, &object("tank", [0.0, 0.8, 0.0], ""), &object(pickup, [0.0, 0.8, 0.0], "")];
    let mut round = sandbox(&[&base, parts].concat()).with(keys);
    round.hold(Command::default().aiming(aim), 0.3);
    round
}

fn target(name: &str, x: f32, z: f32) -> String {
    object("tank", [x, 0.8, z], &format!("name = \"{name}\""))
}

fn fire_once(round: &mut Round, trigger: Command, aim: Vec3, time: f32) -> Vec<SimEvent> {
    [round.hold(trigger.aiming(aim), 0.02), round.wait(time)].concat()
}

#[test]
fn a_shell_ricochets_off_a_wall_at_the_mirror_angle() {
    // The wall's face is at x = 6, so a shot at (6, -6) comes back through (0, -12).
    let wall = block([6.5, 1.0, -6.0], [1.0, 2.0, 30.0], "");
    let aim = vec3(6.0, 0.8, -6.0);
    let parts = [&*wall, &target("round the corner", 0.0, -11.6)];
    let mut round = armed("shells", aim, &parts, &[("shell.damage", 30.0)]);
    fire_once(&mut round, Command::secondary(), aim, 2.0);
    assert_eq!(round.health("round the corner"), 100.0 - 30.0 * 1.5);

    let mut round = armed("time", aim, &parts, &[("bullet.ricochets", 0.0)]);
    fire_once(&mut round, Command::secondary(), aim, 2.0);
    assert_eq!(
        round.health("round the corner"),
        100.0,
        "a bullet that cannot bank stops at the wall"
    );
}

#[test]
fn a_cluster_bomb_bursts_into_eight() {
    let aim = vec3(14.0, 0.0, 0.0);
    let events = fire_once(&mut armed("clusters", aim, &[], &[]), Command::fire(), aim, 4.0);
    let blasts: Vec<_> = events
        .iter()
        .filter_map(|event| match *event {
            SimEvent::Exploded { kind: Kind::Shot(Shot::Bomblet), at, .. } => Some(at),
            _ => None,
        })
        .collect();
    assert_eq!(blasts.len(), 8);
    assert!(blasts.iter().any(|at| at.z > 1.0) && blasts.iter().any(|at| at.z < -1.0));
}

#[test]
fn a_sticky_grenade_rides_on_what_it_hits() {
    let aim = vec3(9.0, 0.8, 0.0);
    let mut round = armed("stickies", aim, &[&target("runner", 9.0, 0.0)], &[("sticky.fuse", 2.5)]);
    fire_once(&mut round, Command::fire(), aim, 1.1);
    for _ in 0..240 {
        round.step(&[Command::default(), steer(0.0, 1.0)]);
    }
    assert!(round.health("runner") < 50.0, "it would have driven 10 m clear of a grenade");
}

#[test]
fn a_mine_waits_for_an_opponent_and_spares_its_owner() {
    let aim = vec3(9.0, 0.0, 0.0);
    let mut round = armed("mines", aim, &[&target("chaser", -9.0, 0.0)], &[]);
    fire_once(&mut round, Command::fire(), aim, 5.0);
    round.hold(steer(1.0, 0.0), 1.5);
    assert_eq!(round.tally().explosions, 0);
    for _ in 0..150 {
        round.step(&[Command::default(), steer(1.0, 0.0)]);
    }
    assert_eq!((round.tally().explosions, round.health("tank")), (1, 100.0));
    assert!(round.health("chaser") < 80.0);
}

#[test]
fn flames_fill_a_cone_are_blocked_by_walls_and_leave_targets_burning() {
    let aim = vec3(5.0, 0.8, 0.0);
    let parts = [
        &*target("ahead", 5.0, 1.0),
        &target("aside", 1.0, 5.0),
        &target("sheltered", 6.0, -1.7),
        &block([3.5, 1.5, -2.2], [0.4, 3.0, 4.0], ""),
    ];
    let mut round = armed("flamethrower", aim, &parts, &[("flame.burn_damage", 10.0)]);
    round.hold(Command::secondary().aiming(aim), 0.5);
    round.wait(0.3);
    let health_after_flames = round.health("ahead");
    round.wait(2.0);
    assert_near(health_after_flames - round.health("ahead"), 20.0, 5.0);
    assert_eq!([round.health("aside"), round.health("sheltered")], [100.0; 2]);
}

#[test]
fn flames_set_crates_and_barrels_alight() {
    for kind in ["crate", "barrel"] {
        let aim = vec3(6.0, 0.8, 0.0);
        let prop = object(kind, [6.0, 0.65, 0.0], "");
        let mut round = armed("flamethrower", aim, &[&prop], &[]);
        fire_once(&mut round, Command::secondary(), aim, 0.1);
        assert!(round.get(kind).burning, "{kind}");
    }
}

#[test]
fn lightning_jumps_only_between_near_targets() {
    let aim = vec3(8.0, 0.8, 0.0);
    let parts =
        [&*target("first", 8.0, 0.0), &target("near", 12.0, 3.0), &target("far", 12.0, 12.0)];
    let mut round = armed("lightning", aim, &parts, &[("lightning.damage", 20.0)]);
    fire_once(&mut round, Command::secondary(), aim, 0.1);
    assert_eq!([round.health("first"), round.health("far")], [80.0, 100.0]);
    assert!(round.health("near") < 100.0);
}

#[test]
fn ammunition_runs_out_and_the_grenade_comes_back() {
    let aim = vec3(18.0, 0.0, 0.0);
    let mut round = armed("stickies", aim, &[], &[("sticky.ammo", 2.0)]);
    round.hold(Command::fire().aiming(aim), 2.5);
    assert_eq!((round.tally().shots, round.tally().grenades), (3, 1));
}

#[test]
fn a_shield_stops_damage_until_it_runs_out() {
    let mut round =
        armed("shield", Vec3::X, &[], &[("pickup.shield", 3.0), ("bullet.damage", 10.0)]);
    let healths = [2.2, 0.4].map(|delay| {
        round.wait(delay);
        round.shoot("tank", Vec3::X * 2.0);
        round.health("tank")
    });
    assert_eq!(healths, [100.0, 90.0]);
}

#[derive(Debug, PartialEq)]
enum Award {
    Feat(Feat),
    Points(u32),
}

#[test]
fn a_chain_and_a_double_kill_are_feats_and_raise_the_multiplier() {
    let parts = [
        FLOOR,
        &object("tank", [0.0, 0.8, 0.0], ""),
        &object("barrel", [9.0, 0.65, 0.0], ""),
        &object("turret", [10.0, 0.8, 1.6], ""),
        &object("turret", [10.0, 0.8, -1.6], "name = \"other\""),
    ];
    let keys = [("turret.health", 10.0), ("bullet.damage", 50.0), ("score.kill", 100.0)];
    let mut round = level("arena", &parts).with(&keys);
    let aim = vec3(9.0, 0.0, 0.0);
    round.hold(Command::default().aiming(aim), 0.2);
    let events = fire_once(&mut round, Command::secondary(), aim, 2.0);

    let award = |event: &SimEvent| match *event {
        SimEvent::Feat { feat, .. } => Some(Award::Feat(feat)),
        SimEvent::Scored { points, .. } => Some(Award::Points(points)),
        _ => None,
    };
    assert_eq!(
        events.iter().filter_map(award).take(5).collect::<Vec<_>>(),
        [
            Award::Feat(Feat::Chain),
            Award::Points(200),
            Award::Feat(Feat::Chain),
            Award::Feat(Feat::MultiKill(2)),
            Award::Points(400)
        ]
    );
}
