//! Seams between flush blocks must not disturb anything that rolls, slides or bounces over them.

use bevy::prelude::*;
use carom::{Command, Kind, Round, data::Shot};
use proptest::prelude::*;

use crate::support::*;

/// A floor in two pieces that meet at `x`, or in one piece if there is no seam.
fn floor(seam: Option<f32>) -> String {
    match seam {
        Some(x) => [-100.0, 100.0]
            .map(|side| block([x + side, -0.5, 0.0], [200.0, 1.0, 20.0], ""))
            .concat(),
        None => FLOOR.into(),
    }
}

/// The object's position after each tick, for two seconds.
fn path(mut round: Round, name: &str) -> Vec<Vec3> {
    let mut positions = Vec::new();
    for _ in 0..240 {
        round.step(&[]);
        positions.push(round.get(name).position);
    }
    positions
}

fn max_distance(a: &[Vec3], b: &[Vec3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

#[test]
fn a_real_step_still_stops_a_crate_and_lifts_a_grenade() {
    let step = block([10.0, 0.025, 0.0], [10.0, 0.05, 10.0], "");
    let parts = [FLOOR, &step, &object("grenade", [0.0, 0.22, 0.0], "velocity = [9, 0, 0]")];
    let rolled = path(sandbox(&parts).with(&[("grenade.fuse", 60.0)]), "grenade");
    assert!(rolled.iter().any(|position| position.y > 0.3));

    let parts = [FLOOR, &step, &object("crate", [3.0, 0.6, 0.0], "velocity = [2, 0, 0]")];
    let slid = path(sandbox(&parts).with(&[("crates.friction", 0.0)]), "crate");
    assert!(slid.iter().all(|position| position.x < 4.5));
}

#[test]
fn more_backspin_always_stops_a_long_throw_sooner() {
    let final_speed = |backspin: f32| {
        let mut round = sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]).with(&[
            ("grenade.backspin", backspin),
            ("grenade.fuse", 60.0),
            ("grenade.rolling_resistance", 0.0),
        ]);
        round.hold(Command::fire().aiming(Vec3::NEG_Z * 19.0), 0.1);
        round.wait(6.0);
        -round.snapshot().all(Kind::Shot(Shot::Grenade)).next().unwrap().velocity.z
    };
    // A solid sphere ends up rolling at (5v - 2ωr) / 7, and it was thrown at 19 m in 0.92 s.
    for backspin in [0.0, 0.5, 1.0, 1.25, 1.5, 1.75, 2.0] {
        assert_near(final_speed(backspin), 19.0 / 0.92 * (5.0 - 2.0 * backspin) / 7.0, 0.4);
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
        speed in 4.0f32..20.0,
        seam in 1.0f32..2.0,
    ) {
        let body = object(kind, [0.0, height, 0.0], &format!("velocity = [{speed}, 0, 0]; {more}"));
        let keys = [("grenade.fuse", 60.0), ("cluster.fuse", 5.0), ("crates.friction", 0.1), ("grenade.rolling_resistance", 0.02)];
        let path = path(sandbox(&[&floor(Some(seam)), &body]).with(&keys), kind);
        prop_assert!(path.last().unwrap().x > seam + 0.5);
        let highest = path.iter().map(|position| position.y).fold(0.0, f32::max);
        prop_assert!(highest < height + 0.01, "{highest}");
    }

    #[test]
    fn a_grenade_bounces_off_a_seam_as_it_does_off_a_plain_floor(seam in 2.5f32..3.5) {
        let grenade = object("grenade", [0.0, 2.0, 0.0], "velocity = [8, 0, 0]");
        let [plain, joined] = [None, Some(seam)].map(|seam| {
            path(sandbox(&[&floor(seam), &grenade]).with(&[("grenade.fuse", 60.0)]), "grenade")
        });
        prop_assert!(
            max_distance(&plain[..90], &joined[..90]) < 0.1,
            "{}",
            max_distance(&plain, &joined)
        );
    }

    #[test]
    fn a_shell_banks_off_a_seam_in_a_wall_at_the_mirror_angle(seam in 3.4f32..4.2) {
        let wall = [-10.0, 10.0]
            .map(|side| block([seam + side, 0.0, -4.5], [20.0, 4.0, 1.0], ""))
            .concat();
        let mut round =
            sandbox(&[&wall, &object("shell", [0.0; 3], "velocity = [15, 0, -15]")]).start();
        round.wait(0.5);
        let velocity = round.get("shell").velocity;
        prop_assert!(velocity.distance(vec3(15.0, 0.0, 15.0)) < 0.3, "{velocity}");
    }
}
