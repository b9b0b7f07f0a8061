//! Plates, targets, timers and their combinations, and what they work.

use bevy::prelude::*;
use carom::{Kind, Round, round::Trace, sim::Outcome};

use crate::support::*;

/// A door with no plates of its own, 20 m to the east, which `signal` works.
fn door(signal: &str) -> String {
    object("door", [20.0, 0.0, 0.0], &format!("power = '{signal}'"))
}

fn is_open(round: &Round) -> bool {
    round.get("door.leaf").position.y > 2.9
}

#[test]
fn a_plate_is_on_while_it_is_loaded_and_for_its_hold() {
    let parts = [
        FLOOR,
        &door("plate"),
        &object("plate", [0.0, 0.1, 0.0], "hold = 2"),
        &object("tank", [0.0, 0.8, 0.0], ""),
    ];
    let mut round = sandbox(&parts).start();
    assert_eq!(round.snapshot().all(Kind::Plate).count(), 1);
    round.wait(5.0);
    assert!(is_open(&round), "a tank that has gone to sleep still presses it");
    round.hold(steer(-1.0, 0.0), 2.0);
    assert!(is_open(&round));
    round.wait(1.2);
    assert_near(round.get("door.leaf").position.y, 0.95, 0.02);
}

#[test]
fn all_of_these_waits_for_every_one() {
    let parts = [
        FLOOR,
        &door("both"),
        &object("plate", [0.0, 0.1, 0.0], ""),
        &object("crate", [0.0, 0.6, 0.0], ""),
        &object("target", [0.0, 0.8, 9.0], ""),
        &entry("trigger", "kind = 'all'; name = 'both'; of = ['plate', 'target']"),
    ];
    let mut round = sandbox(&parts).start();
    round.wait(2.0);
    assert!(!is_open(&round));
    round.shoot("target", Vec3::X * 2.0);
    round.wait(5.0);
    assert!(is_open(&round), "a target stays on");
}

#[test]
fn a_timer_works_a_belt_and_wakes_what_sleeps_on_it() {
    let parts = [
        FLOOR,
        &object("belt", [0.0; 3], "size = [60, 0.2, 4]; power = 'clock'"),
        &object("crate", [-20.0, 0.62, 0.0], ""),
        &entry("trigger", "kind = 'timer'; name = 'clock'; after = 3; every = 5; hold = 2"),
    ];
    let mut round = sandbox(&parts).start();
    for (wait, speed) in [(2.9, 0.0), (2.0, 4.0), (3.0, 0.0), (2.0, 4.0)] {
        round.wait(wait);
        assert_near(round.get("crate").velocity.x, speed, 0.02);
    }
}

#[test]
fn a_spawn_comes_each_time_up_to_a_limit() {
    let clock = entry("trigger", "kind = 'timer'; name = 'clock'; after = 0.5; every = 1");
    let sphere = object("sphere", [0.0, 3.0, 0.0], "spawn = 'clock'; velocity = [3, 0, 0]");
    let mut round = sandbox(&[FLOOR, &sphere, &clock]).with(&[("parts.max_spawned", 4.0)]);
    for expected in [0, 1, 2, 3, 4, 4] {
        assert_eq!(round.snapshot().all(Kind::Sphere).count(), expected);
        round.wait(1.0);
    }
}

#[test]
fn a_level_is_not_cleared_before_its_ambush() {
    let parts = [
        FLOOR,
        &object("tank", [0.0, 0.8, 0.0], ""),
        &object("lobber", [30.0, 0.8, 0.0], "spawn = 'clock'; lifetime = 1"),
        &entry("trigger", "kind = 'timer'; name = 'clock'; after = 3"),
    ];
    let mut round = level("arena", &parts).start();
    round.wait(3.9);
    assert_eq!(round.match_state().verdict, None);
    round.wait(2.0);
    assert_eq!(round.outcome(), Outcome::Won);
}

#[test]
fn a_spawned_object_is_traced_from_when_it_appears() {
    let parts = [
        FLOOR,
        &object("sphere", [0.0, 0.5, 0.0], "spawn = 'clock'"),
        &entry("trigger", "kind = 'timer'; name = 'clock'; after = 1"),
    ];
    let mut round = sandbox(&parts).start();
    let mut trace = Trace::new(&round, std::io::sink()).unwrap();
    for _ in 0..240 {
        round.step(&[]);
        trace.record(&round).unwrap();
    }
    assert_eq!(trace.finish().unwrap(), 121);
}
