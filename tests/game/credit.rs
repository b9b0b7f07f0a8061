//! Who is credited with a kill, through props and machines, and how it is counted.

use bevy::prelude::*;
use carom::{
    Command, Round,
    sim::{Buttons, KillCounts, Seat, SimEvent},
};

use crate::support::*;

/// A tank at the origin, among `others` whose enemies are frail and hold their fire.
fn scene(floor: &str, others: &[&str]) -> Round {
    let keys = [
        ("turret.health", 20.0),
        ("turret.pause", 20.0),
        ("lobber.pause", 20.0),
        ("lobber.speed", 0.0),
        ("combat.credit_time", 2.0),
    ];
    sandbox(&[&[floor, &object("tank", [0.0, 0.8, 0.0], "")], others].concat()).with(&keys)
}

fn turret(x: f32) -> String {
    object("turret", [x, 0.8, 0.0], "")
}

fn shoot_east(round: &mut Round, time: f32) {
    round.hold(
        Command::default()
            .aiming(Vec3::X * 10.0)
            .pressing(Buttons { secondary: true, ..default() }),
        time,
    );
}

#[test]
fn a_shot_is_direct_and_a_barrel_is_a_chain() {
    let mut round = scene(FLOOR, &[&turret(10.0)]);
    shoot_east(&mut round, 2.0);
    assert_eq!(round.tally().kills_by, KillCounts { direct: 1, ..default() });

    for explosive in [
        object("barrel", [9.0, 0.65, 0.0], ""),
        object("cylinder", [9.0, 0.75, 0.0], "blast_radius = 5"),
    ] {
        let mut round = scene(FLOOR, &[&explosive, &turret(11.0)]);
        shoot_east(&mut round, 0.8);
        round.wait(1.0);
        assert_eq!(round.tally().kills_by, KillCounts { chain: 1, ..default() });
    }
}

#[test]
fn credit_runs_down_a_row_of_dominoes_for_longer_than_it_would_last() {
    let row = object(
        "slab",
        [20.0, 1.5, 0.0],
        "size = [0.3, 3, 1.2]; grid = [16, 1, 1]; spacing = [2, 0, 0]; mass = 120; restitution = 0",
    );
    let mut round = scene(FLOOR, &[&row, &turret(37.6)]);
    round.until(steer(1.0, 0.0), 2.0, |round| round.get("tank").position.x > 4.3);
    round.hold(steer(-1.0, 0.0), 0.6);
    round.wait(2.0);
    assert_eq!(round.tally().kills, 0);
    round.wait(10.0);
    assert_eq!(round.tally().kills_by, KillCounts { impact: 1, ..default() });
}

#[test]
fn credit_crosses_a_joint() {
    // The tank pushes one end of a turnstile, whose other end is a separate body.
    let parts = [
        &object("slab", [4.0, 0.8, 0.0], "name = 'near'; size = [0.3, 1, 2]; mass = 20")[..],
        &object("slab", [4.0, 0.8, -8.0], "name = 'far'; size = [0.3, 1, 2]; mass = 60"),
        &entry("joint", "kind = 'hinge'; body = 'near'; at = [4, 0.8, -2]; axis = [0, 1, 0]"),
        &entry("joint", "kind = 'weld'; body = 'far'; to = 'near'"),
        &object("turret", [1.2, 0.8, -7.5], "health = 1"),
    ];
    let mut round = scene(FLOOR, &parts);
    round.hold(steer(1.0, 0.0), 3.0);
    assert_eq!(round.tally().kills_by, KillCounts { impact: 1, ..default() });
}

#[test]
fn what_a_players_target_drops_is_theirs_and_what_a_timer_drops_is_nobodys() {
    for (signal, impact) in [("target", 1), ("clock", 0)] {
        let parts = [
            &object("target", [6.0, 0.8, 0.0], "")[..],
            &entry("trigger", "kind = 'timer'; name = 'clock'; after = 1"),
            &object("boulder", [20.0, 6.0, 0.0], &format!("spawn = '{signal}'")),
            &turret(20.0),
        ];
        let mut round = scene(FLOOR, &parts);
        shoot_east(&mut round, 0.2);
        round.wait(3.0);
        assert_eq!(
            (round.tally().kills, round.tally().kills_by),
            (1, KillCounts { impact, ..default() })
        );
    }
}

#[test]
fn a_blast_off_the_edge_is_a_fall() {
    let mut round = scene(
        &block([0.0, -0.5, 0.0], [24.0, 1.0, 8.0], ""),
        &[&object("lobber", [10.0, 0.8, 0.0], "")],
    );
    let aim = Vec3::X * 9.4;
    round.hold(Command::default().aiming(aim), 0.3);
    round.step(&[Command::fire().aiming(aim)]);
    round.wait(4.0);
    assert_eq!(round.tally().kills_by, KillCounts { fall: 1, ..default() });
}

#[test]
fn a_fall_by_a_belt_or_a_fan_goes_to_whoever_switched_it_on() {
    for machine in [
        object("belt", [9.0, 0.0, 0.0], "size = [10, 0.2, 4]; power = 'plate'"),
        object("fan", [7.0, 0.0, 0.0], "power = 'plate'"),
    ] {
        let parts = [
            &machine[..],
            &object("plate", [0.0, 0.1, 0.0], ""),
            &object("lobber", [9.5, 0.82, 0.0], ""),
        ];
        let mut round = scene(&block([0.0, -0.5, 0.0], [24.0, 1.0, 8.0], ""), &parts);
        round.wait(5.0);
        assert_eq!(round.tally().kills_by, KillCounts { fall: 1, ..default() });
    }
}

#[test]
fn a_shot_or_a_slow_bomb_that_a_plate_spawns_is_the_pressers() {
    for (kind, fields) in [("grenade", ""), ("sphere", "lifetime = 6; blast_radius = 5")] {
        let spawned = object(kind, [18.5, 0.5, 0.0], &format!("spawn = 'plate'; {fields}"));
        let mut round =
            scene(FLOOR, &[&object("plate", [0.0, 0.1, 0.0], ""), &spawned, &turret(20.0)]);
        round.wait(7.0);
        assert_eq!(round.tally().kills_by, KillCounts { chain: 1, ..default() }, "{kind}");
    }
}

#[test]
fn all_of_these_credits_whoever_completed_it() {
    for of in ["['first', 'last']", "['last', 'first']"] {
        let parts = [
            &object("plate", [0.0, 0.1, 0.0], "name = 'first'")[..],
            &object("plate", [0.0, 0.1, 6.0], "name = 'last'"),
            &object("tank", [0.0, 4.0, 6.0], "name = 'partner'"),
            &entry("trigger", &format!("kind = 'all'; name = 'both'; of = {of}")),
            &object("boulder", [20.0, 6.0, 0.0], "spawn = 'both'"),
            &turret(20.0),
        ];
        let killer = scene(FLOOR, &parts).wait(3.0).into_iter().find_map(|event| match event {
            SimEvent::Destroyed { attribution, .. } => attribution.seat,
            _ => None,
        });
        assert_eq!(killer, Some(Seat::Two));
    }
}
