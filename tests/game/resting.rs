//! Sleeping bodies: what comes to rest, what must stay awake, and what a platform carries.

use bevy::prelude::*;
use carom::{Round, round::Edit};

use crate::support::*;

fn is_still(round: &mut Round, name: &str) -> bool {
    let before = round.get(name).position;
    round.wait(0.2);
    round.get(name).position == before
}

#[test]
fn a_crate_falls_half_g_t_squared_under_weak_gravity() {
    for gravity in [0.2, 0.02] {
        let mut round = sandbox(&[FLOOR, &object("crate", [0.0, 12.0, 0.0], "")])
            .with(&[("world.gravity", gravity)]);
        round.wait(10.0);
        assert_near(12.0 - round.get("crate").position.y, gravity * 50.0, gravity);
    }
}

#[test]
fn a_sphere_rolls_down_a_slope_of_a_quarter_of_a_degree() {
    let slope = block([0.0, -0.5, 0.0], [100.0, 1.0, 100.0], "rotation = [0, 0, -0.25]");
    let mut round = sandbox(&[&slope, &object("grenade", [0.0, 0.22, 0.0], "")])
        .with(&[("grenade.fuse", 60.0), ("grenade.rolling_resistance", 0.0)]);
    round.wait(10.0);
    let expected = 5.0 / 7.0 * 25.0 * 0.25f32.to_radians() * 50.0;
    assert_near(round.get("grenade").position.x, expected, expected * 0.03);
}

#[test]
fn a_slow_crate_slides_on_without_friction_and_drifts_on_without_gravity() {
    for (key, height) in [("crates.friction", 0.6), ("world.gravity", 5.0)] {
        let parts = [FLOOR, &object("crate", [0.0, height, 0.0], "velocity = [0.05, 0, 0]")];
        let mut round = sandbox(&parts).with(&[(key, 0.0)]);
        round.wait(10.0);
        assert_near(round.get("crate").position.x, 0.5, 0.01);
    }
}

#[test]
fn a_stack_comes_to_rest_and_falls_when_its_base_is_deleted() {
    let stack = object("crate", [0.0, 3.0, 0.0], "grid = [1, 5, 1]");
    let mut round = sandbox(&[FLOOR, &stack]).start();
    round.wait(3.0);
    assert!(is_still(&mut round, "crate-5"));
    round.edit(&Edit::Delete(round.get("crate-1").id));
    round.wait(1.0);
    assert_near(round.get("crate-5").position.y, 4.2, 0.05);
}

#[test]
fn a_sleeping_crate_falls_when_what_holds_it_is_moved() {
    let parts =
        [FLOOR, &object("brick", [0.0, 1.2, 0.0], ""), &object("crate", [0.0, 3.0, 0.0], "")];
    let mut round = sandbox(&parts).start();
    round.wait(2.0);
    round.edit(&Edit::Move(round.get("brick").id, vec3(9.0, 1.2, 0.0)));
    round.wait(1.0);
    assert_near(round.get("crate").position.y, 0.6, 0.02);
}

#[test]
fn a_crate_follows_a_slow_lift_down_after_a_long_rest() {
    let lift = object("platform", [0.0, 9.75, 0.0], "slide = [0, -1, 0]; period = 60");
    let mut round = sandbox(&[FLOOR, &lift, &object("crate", [0.0, 10.6, 0.0], "")]).start();
    for _ in 0..30 {
        round.wait(1.0);
        assert_near(round.get("crate").position.y - round.get("platform").position.y, 0.85, 0.02);
    }
    assert_near(round.get("crate").position.y, 9.6, 0.02);
}

#[test]
fn a_turntable_carries_its_load_at_a_constant_radius() {
    for (kind, height) in [("crate", 0.6), ("barrel", 0.65), ("loose_box", 0.45)] {
        for spin in [2.0f32, 20.0] {
            let table = object(
                "platform",
                [0.0, -0.25, 0.0],
                &format!("size = [12, 0.5, 12]; spin = {spin}"),
            );
            let mut round = sandbox(&[&table, &object(kind, [2.0, height, 0.0], "")]).start();
            round.wait(18.0);
            let expected =
                Quat::from_rotation_y((spin * 18.0).to_radians()) * vec3(2.0, height, 0.0);
            let position = round.get(kind).position;
            assert_near(position.xz().length(), 2.0, 0.05);
            assert!(
                position.distance(expected) < 0.15,
                "{kind} at {spin}: {position}, not {expected}"
            );
        }
    }
}

#[test]
fn a_fast_turntable_keeps_its_load_for_as_long_as_friction_can() {
    for (spin, radius) in [(90.0, 1.0), (90.0, 3.0), (-45.0, 4.0), (60.0, 2.0), (150.0, 1.0)] {
        let table = format!("size = [12, 0.5, 12]; spin = {spin}");
        let table = object("platform", [0.0, -0.25, 0.0], &table);
        let load = object("crate", [radius, 0.6, 0.0], "");
        for parts in [[&*table, &load], [&load, &table]] {
            let mut round = sandbox(&parts).start();
            // The load skids until it has caught up with the table.
            round.wait(3.0);
            let settled = round.get("crate").position.xz().length();
            round.wait(60.0);
            let end = round.get("crate").position.xz().length();
            assert!((end - settled).abs() < 0.05, "{spin}: {settled} m became {end} m");
        }
    }
}
