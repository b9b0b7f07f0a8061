//! Flush blocks act as one, for all that rolls, slides or bounces.

use bevy::prelude::*;
use carom::{Command, Kind, Round, data::Shot};
use proptest::prelude::*;

use crate::support::*;

/// A floor in two pieces that meet at `x`, or in one.
fn floor(seam: Option<f32>) -> String {
    match seam {
        Some(x) => [-100.0, 100.0]
            .map(|side| block([x + side, -0.5, 0.0], [200.0, 1.0, 20.0], ""))
            .concat(),
        None => FLOOR.into(),
    }
}

/// Where the object is after each tick of two seconds.
fn path(mut round: Round, name: &str) -> Vec<Vec3> {
    let tick = |_| {
        round.step(&[]);
        round.get(name).position
    };
    (0..240).map(tick).collect()
}

fn furthest_apart(a: &[Vec3], b: &[Vec3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

#[test]
fn a_real_step_still_stops_a_crate_and_lifts_a_grenade() {
    let step = block([10.0, 0.025, 0.0], [10.0, 0.05, 10.0], "");
    let parts = [FLOOR, &step, &object("grenade", [0.0, 0.22, 0.0], "velocity = [9, 0, 0]")];
    let rolled = path(sandbox(&parts).with(&[("grenade.fuse", 60.0)]), "grenade");
    assert!(rolled.iter().any(|at| at.y > 0.3));
    let parts = [FLOOR, &step, &object("crate", [3.0, 0.6, 0.0], "velocity = [2, 0, 0]")];
    let slid = path(sandbox(&parts).with(&[("crates.friction", 0.0)]), "crate");
    assert!(slid.iter().all(|at| at.x < 4.5));
}

#[test]
fn more_backspin_always_stops_a_long_throw_sooner() {
    let carry = |backspin: f32| {
        let mut round = sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")])
            .with(&[("grenade.backspin", backspin), ("grenade.fuse", 60.0)]);
        round.hold(Command::fire().aiming(Vec3::NEG_Z * 19.0), 0.1);
        round.wait(6.0);
        -round.snapshot().all(Kind::Shot(Shot::Grenade)).next().unwrap().velocity.z
    };
    // A solid sphere ends up rolling at (5v - 2ωr) / 7, and it was thrown at 19 m in 0.92 s.
    for backspin in [0.0, 0.5, 1.0, 1.25, 1.5, 1.75, 2.0] {
        assert_near(carry(backspin), 19.0 / 0.92 * (5.0 - 2.0 * backspin) / 7.0, 0.4);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nothing_that_rolls_or_slides_hops_at_a_seam(
        (kind, height, more) in prop::sample::select(vec![
            ("grenade", 0.22, ""), ("bomblet", 0.154, ""), ("barrel", 0.5, "rotation = [90, 0, 0]"),
            ("barrel", 0.65, ""), ("crate", 0.6, ""),
        ]),
        speed in 4.0f32..20.0, seam in 1.0f32..2.0,
    ) {
        let body = object(kind, [0.0, height, 0.0], &format!("velocity = [{speed}, 0, 0]; {more}"));
        let keys = [("grenade.fuse", 60.0), ("cluster.fuse", 5.0), ("crates.friction", 0.1)];
        let path = path(sandbox(&[&floor(Some(seam)), &body]).with(&keys), kind);
        prop_assert!(path[239].x > seam + 0.5);
        let highest = path.iter().map(|at| at.y).fold(0.0, f32::max);
        prop_assert!(highest < height + 0.01, "{highest}");
    }

    #[test]
    fn a_grenade_bounces_off_a_seam_as_off_a_plain_floor(seam in 2.5f32..3.5) {
        let grenade = object("grenade", [0.0, 2.0, 0.0], "velocity = [8, 0, 0]");
        let [plain, joined] = [None, Some(seam)].map(|seam| {
            path(sandbox(&[&floor(seam), &grenade]).with(&[("grenade.fuse", 60.0)]), "grenade")
        });
        prop_assert!(furthest_apart(&plain[..90], &joined[..90]) < 0.1, "{}", furthest_apart(&plain, &joined));
    }

    #[test]
    fn a_shell_banks_off_a_seam_in_a_wall_at_the_mirror_angle(seam in 3.4f32..4.2) {
        let wall = [-10.0, 10.0].map(|side| block([seam + side, 0.0, -4.5], [20.0, 4.0, 1.0], "")).concat();
        let mut round = sandbox(&[&wall, &object("shell", [0.0; 3], "velocity = [15, 0, -15]")]).start();
        round.wait(0.5);
        let velocity = round.get("shell").velocity;
        prop_assert!(velocity.distance(vec3(15.0, 0.0, 15.0)) < 0.3, "{velocity}");
    }
}
