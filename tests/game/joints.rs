//! Joints against closed forms: periods, levers, limits, motors, strength and energy.

use std::f32::consts::TAU;

use bevy::prelude::*;
use carom::{Round, round::Edit, sim::SimEvent};
use proptest::prelude::*;

use crate::support::*;

const GRAVITY: f32 = 25.0;

fn bob(position: [f32; 3], more: &str) -> String {
    let fields = format!(
        "name = 'bob'; size = [0.6, 0.6, 0.6]; mass = 100; linear_damping = 0; angular_damping = 0; {more}"
    );
    object("sphere", position, &fields)
}

fn joint(fields: &str) -> String {
    entry("joint", &format!("body = 'bob'; {fields}"))
}

/// The mean time between upward zero crossings of `signal`, over 20 s.
fn period(mut round: Round, signal: impl Fn(&Round) -> f32) -> f32 {
    let mut crossings = Vec::new();
    for _ in 0..2400 {
        let before = signal(&round);
        round.step(&[]);
        if before < 0.0 && signal(&round) >= 0.0 {
            crossings.push(round.now().as_seconds());
        }
    }
    (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f32
}

#[test]
fn a_pendulum_has_the_period_of_its_length() {
    let length = 0.35f32.hypot(4.0);
    for kind in ["kind = 'hinge'; axis = [0, 0, 1]", "kind = 'rope'"] {
        let round =
            sandbox(&[&bob([0.35, 4.0, 0.0], ""), &joint(&format!("{kind}; at = [0, 8, 0]"))])
                .start();
        let expected = TAU * (length / GRAVITY).sqrt();
        assert_near(period(round, |round| round.get("bob").position.x), expected, expected * 0.01);
    }
}

#[test]
fn a_spring_has_the_period_of_its_stiffness_and_sags_by_its_load() {
    let spring = joint("kind = 'spring'; at = [0, 8, 0]; stiffness = 2500");
    let round = sandbox(&[&bob([0.0, 4.0, 0.0], ""), &spring]).start();
    // It swings about a sag of m g / k, which is 1 m.
    let expected = TAU * (100.0f32 / 2500.0).sqrt();
    assert_near(
        period(round, |round| round.get("bob").position.y - 3.0),
        expected,
        expected * 0.01,
    );

    let mut damped = sandbox(&[&bob([0.0, 4.0, 0.0], ""), &spring, "damping = 800"]).start();
    damped.wait(4.0);
    assert_near(damped.get("bob").position.y, 3.0, 0.01);
}

#[test]
fn a_see_saw_balances_by_the_law_of_the_lever() {
    // 100 kg at 1 m on the left, and 50 kg at `arm` on the right.
    let tilt = |arm: f32| {
        let weight = |name, x, mass| {
            object(
                "slab",
                [x, 2.3, 0.0],
                &format!("name = '{name}'; size = [0.4, 0.4, 0.4]; mass = {mass}"),
            )
        };
        let parts = [
            &object("slab", [0.0, 2.0, 0.0], "name = 'bob'; size = [6, 0.2, 1]; mass = 40")[..],
            &weight("left", -1.0, 100),
            &weight("right", arm, 50),
            &joint("kind = 'hinge'; axis = [0, 0, 1]"),
        ];
        let mut round = sandbox(&parts).start();
        round.wait(0.6);
        (round.get("bob").rotation * Vec3::X).y.asin().to_degrees()
    };
    assert!(tilt(2.0).abs() < 0.5, "{}", tilt(2.0));
    assert!(tilt(2.1) < -1.5 && tilt(1.9) > 1.5, "{} {}", tilt(2.1), tilt(1.9));
}

#[test]
fn a_motor_runs_at_its_speed_to_its_limit_and_no_harder_than_its_force() {
    let slider = |more: &str| {
        sandbox(&[
            &bob([0.0; 3], ""),
            &joint(&format!(
                "kind = 'slider'; axis = [0, 3, 0]; limits = [0, 3]; motor = 2; {more}"
            )),
        ])
        .start()
    };
    let mut round = slider("");
    round.wait(1.0);
    assert_near(round.get("bob").position.y, 2.0, 0.03);
    round.wait(2.0);
    assert_near(round.get("bob").position.y, 3.0, 0.02);

    let mut weak = slider("motor_force = 2400");
    weak.wait(1.0);
    assert_near(weak.get("bob").position.y, 0.0, 0.02);

    let mut hinge = sandbox(&[
        &bob([2.0, 0.0, 0.0], ""),
        &joint("kind = 'hinge'; at = [0, 0, 0]; axis = [0, 1, 0]; motor = 90"),
    ])
    .start();
    hinge.wait(1.0);
    let before = hinge.get("bob").position;
    hinge.wait(1.0);
    // A quarter turn anticlockwise, as seen from above.
    assert_near(hinge.get("bob").position.distance(vec3(before.z, 0.0, -before.x)), 0.0, 0.02);
}

fn breaks(parts: &[&str]) -> bool {
    sandbox(parts).start().wait(2.0).iter().any(|event| matches!(event, SimEvent::Snapped { .. }))
}

#[test]
fn a_joint_breaks_within_a_tenth_of_its_strength() {
    let kinds = [
        "kind = 'rope'; at = [0, 8, 0]",
        "kind = 'hinge'; at = [0, 8, 0]; axis = [1, 0, 1]",
        "kind = 'weld'; at = [1, 5, 0]",
        "kind = 'slider'; axis = [1, 0, 0]",
        "kind = 'spring'; at = [0, 8, 0]; stiffness = 2500; length = 3",
    ];
    // The bob weighs 2,500 N.
    for kind in kinds {
        for (strength, expected) in [(2300, true), (2700, false)] {
            let joint = joint(&format!("{kind}; strength = {strength}"));
            assert_eq!(
                breaks(&[&bob([0.0, 4.0, 0.0], ""), &joint]),
                expected,
                "{kind} at {strength} N"
            );
        }
    }
}

#[test]
fn the_top_of_a_chain_bears_all_of_it() {
    let lower = object("sphere", [0.0, 2.0, 0.0], "mass = 100");
    let link = entry("joint", "kind = 'rope'; body = 'sphere'; to = 'bob'");
    for (strength, expected) in [(4600, true), (5400, false)] {
        let top = joint(&format!("kind = 'rope'; at = [0, 8, 0]; strength = {strength}"));
        assert_eq!(
            breaks(&[&bob([0.0, 4.0, 0.0], ""), &lower, &link, &top]),
            expected,
            "{strength} N"
        );
    }
}

#[test]
fn a_jerk_or_a_blast_breaks_a_joint_that_holds_the_weight() {
    let slack = joint("kind = 'rope'; at = [0, 5, 0]; length = 3; strength = 10000");
    assert!(breaks(&[&bob([0.0, 4.0, 0.0], ""), &slack]));

    let weld = joint("kind = 'weld'; strength = 10000");
    let grenade = object("grenade", [1.0, 4.0, 0.0], "lifetime = 0.05");
    assert!(breaks(&[&bob([0.0, 4.0, 0.0], ""), &weld, &grenade]));
    assert!(!breaks(&[&bob([0.0, 4.0, 0.0], ""), &weld]));
}

#[test]
fn a_load_drops_when_what_it_hangs_from_is_gone() {
    for holder in ["brick", "platform"] {
        let fields = if holder == "brick" { "" } else { "spin = 10" };
        let parts = [
            FLOOR,
            &object(holder, [0.0, 8.0, 0.0], fields),
            &bob([0.0, 4.0, 0.0], ""),
            &joint(&format!("kind = 'rope'; to = '{holder}'")),
        ];
        let mut round = sandbox(&parts).start();
        round.wait(2.0);
        assert_near(round.get("bob").position.y, 4.0, 0.01);
        round.edit(&Edit::Delete(round.get(holder).id));
        round.wait(2.0);
        assert!(round.get("bob").position.y < 0.5 && round.scenery().links.is_empty(), "{holder}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_assembly_without_a_motor_gains_energy_or_flies_apart(
        links in prop::collection::vec(
            (0usize..5, 0usize..8, 10.0f32..200.0, prop::array::uniform3(-1.0f32..1.0), prop::array::uniform3(0.1f32..1.0)),
            1..7,
        ),
    ) {
        // A tree of small spheres, each hung 2 m from an earlier one or from the world.
        let mut positions = vec![Vec3::ZERO];
        let mut parts = Vec::new();
        for (index, &(kind, parent, mass, direction, axis)) in (1..).zip(&links) {
            let parent = parent % index;
            let at = positions[parent];
            let position = at + Vec3::from(direction).normalize_or(Vec3::X) * 2.0;
            prop_assume!(positions.iter().all(|other| other.distance(position) > 0.7));
            positions.push(position);
            let fields = format!("name = 'b{index}'; size = [0.6, 0.6, 0.6]; mass = {mass}; linear_damping = 0; angular_damping = 0");
            parts.push(object("sphere", position.to_array(), &fields));
            let kind = [
                format!("kind = 'hinge'; axis = {axis:?}"),
                format!("kind = 'slider'; axis = {axis:?}; limits = [-1, 1]"),
                "kind = 'rope'".into(),
                "kind = 'spring'; stiffness = 20000".into(),
                "kind = 'weld'".into(),
            ][kind].clone();
            let to = if parent > 0 { format!("to = 'b{parent}'") } else { String::new() };
            parts.push(entry("joint", &format!("{kind}; body = 'b{index}'; at = {:?}; {to}", at.to_array())));
        }
        let mut round = sandbox(&parts.iter().map(String::as_str).collect::<Vec<_>>()).start();

        // Spin and springs are left out. They start at nothing, so they can only lower this sum.
        let energy = |round: &Round| -> f32 {
            let things = round.snapshot().things;
            things.iter().zip(&links).map(|(thing, link)| link.2 * (GRAVITY * thing.position.y + thing.velocity.length_squared() / 2.0)).sum()
        };
        let start = energy(&round);
        // What lifts the whole assembly by 2 cm.
        let tolerance = links.iter().map(|link| link.2).sum::<f32>() * GRAVITY * 0.02;
        for _ in 0..100 {
            round.wait(0.1);
            prop_assert!(energy(&round) < start + tolerance, "gained {} J", energy(&round) - start);
            let snapshot = round.snapshot();
            for (link, &(kind, ..)) in round.scenery().links.iter().zip(&links) {
                let span = link.from.position(&snapshot).unwrap().distance(link.to.position(&snapshot).unwrap());
                prop_assert!(span < [0.4, 1.5, 2.2, 6.0, 0.2][kind], "joint {kind} spans {span}");
            }
        }
    }
}

#[test]
fn joined_bodies_wrap_together_in_space_box() {
    let parts = [
        &object("orb", [0.0, -12.0, 0.0], "")[..],
        &object("drifter", [-20.0, 10.0, 0.0], "velocity = [0, 0.1, 0]"),
        &bob([20.0, 0.0, 0.0], "velocity = [10, 0, 0]"),
        &object("sphere", [17.0, 0.0, 0.0], "velocity = [10, 0, 0]; linear_damping = 0"),
        &joint("kind = 'rope'; to = 'sphere'"),
    ];
    let mut round = level("spacebox", &parts).start();
    round.wait(1.0);
    // The field is 48 m wide.
    assert_near(round.get("bob").position.x, 30.0 - 48.0, 0.01);
    assert_near(round.get("sphere").position.x, 27.0 - 48.0, 0.01);
}
