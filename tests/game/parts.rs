//! Plain parts: their mass and material, what they crush, and the properties that any object takes.

use bevy::prelude::*;
use carom::{Command, Kind, Round, sim::SimEvent};

use crate::support::*;

const FRICTIONLESS: &str = "friction = 0; linear_damping = 0; angular_damping = 0";

/// The mass of an object, from the speed that an inelastic 100 kg slab leaves it with.
fn weigh(kind: &str, fields: &str) -> f32 {
    let fields = format!("name = 'it'; restitution = 0; linear_damping = 0; {fields}");
    let hammer = format!("mass = 100; restitution = 0; velocity = [2, 0, 0]; {FRICTIONLESS}");
    let parts = [&object(kind, [0.0; 3], &fields)[..], &object("slab", [-3.0, 0.0, 0.0], &hammer)];
    let mut round = sandbox(&parts).with(&[("world.gravity", 0.0)]);
    round.wait(1.5);
    100.0 * (2.0 - round.get("slab").velocity.x) / round.get("it").velocity.x
}

#[test]
fn mass_follows_size_unless_it_is_given() {
    assert_near(weigh("crate", ""), 25.0, 0.3);
    assert_near(weigh("crate", "size = [2.4, 2.4, 2.4]"), 200.0, 2.0);
    assert_near(weigh("crate", "mass = 70"), 70.0, 0.7);
    // A density of 100, times 4/3 π r³ and π r² h.
    assert_near(weigh("sphere", "size = [2, 2, 2]"), 418.9, 4.0);
    assert_near(weigh("cylinder", "size = [2, 1, 2]"), 314.2, 3.0);
}

#[test]
fn friction_restitution_damping_and_spin_are_the_objects_own() {
    let parts = [
        FLOOR,
        &object(
            "slab",
            [0.0, 0.2, 0.0],
            "friction = 0.2; linear_damping = 0; velocity = [10, 0, 0]",
        ),
        &object("sphere", [0.0, 4.5, 9.0], "restitution = 0.8; linear_damping = 0"),
        &object(
            "cylinder",
            [0.0, 900.0, -9.0],
            "angular_velocity = [0, 90, 0]; angular_damping = 0; linear_damping = 2",
        ),
    ];
    let mut round = sandbox(&parts).start();
    round.wait(1.0);
    assert_near(
        round.get("cylinder").rotation.angle_between(Quat::IDENTITY).to_degrees(),
        90.0,
        0.5,
    );
    // It falls for 0.566 s, and rises for 0.8 of that, to 0.8² of 4 m.
    assert_near(round.get("sphere").foot().y, 2.56, 0.06);
    round.wait(3.0);
    // v² / 2μg, and the terminal speed g / k.
    assert_near(round.get("slab").position.x, 10.0, 0.15);
    assert_near(round.get("cylinder").velocity.y, -12.5, 0.25);
}

#[test]
fn a_struck_row_of_five_spheres_sends_off_only_the_last() {
    let elastic = format!("restitution = 1; {FRICTIONLESS}");
    let row = format!("name = 'row'; grid = [5, 1, 1]; spacing = [1.03, 0, 0]; {elastic}");
    let parts = [
        FLOOR,
        &object("sphere", [0.0, 0.5, 0.0], &row),
        &object("sphere", [-5.0, 0.5, 0.0], &format!("velocity = [3, 0, 0]; {elastic}")),
    ];
    let mut round = sandbox(&parts).start();
    round.wait(2.0);
    for name in ["sphere", "row-1", "row-2", "row-3", "row-4"] {
        assert_near(round.get(name).velocity.x, 0.0, 0.05);
    }
    assert_near(round.get("row-5").velocity.x, 3.0, 0.05);
}

fn tank_struck_by(fields: &str) -> Round {
    let sphere = object(
        "sphere",
        [-3.0, 0.8, 0.0],
        &format!("size = [1.6, 1.6, 1.6]; {FRICTIONLESS}; {fields}"),
    );
    let mut round = sandbox(&[FLOOR, &sphere, &object("tank", [0.0, 0.8, 0.0], "")]).start();
    round.wait(0.45);
    round
}

#[test]
fn what_is_heavy_and_fast_crushes() {
    // 24 for each m/s over 3, times m / (m + 160).
    assert_near(
        tank_struck_by("mass = 160; velocity = [8, 0, 0]").health("tank"),
        100.0 - 60.0,
        0.5,
    );
    assert_near(tank_struck_by("mass = 8; velocity = [8, 0, 0]").health("tank"), 100.0 - 5.7, 0.1);
    assert_eq!(tank_struck_by("mass = 900; velocity = [12, 0, 0]").health("tank"), 0.0);
    assert_eq!(
        tank_struck_by("mass = 900; velocity = [12, 0, 0]; harmless = true").health("tank"),
        100.0
    );
}

#[test]
fn a_tank_crushes_only_when_it_has_been_thrown() {
    let tanks = object("tank", [0.0, 0.8, 0.0], "") + &object("turret", [2.5, 0.8, 0.0], "");
    let mut round = sandbox(&[FLOOR, &tanks]).start();
    round.hold(steer(1.0, 0.0), 0.6);
    assert_eq!(round.health("turret"), 85.0);

    let tanks = object("tank", [-9.0, 0.8, 0.0], "")
        + &object("lobber", [0.0, 0.8, 0.0], "")
        + &object("turret", [2.2, 0.8, 0.0], "");
    let keys = [
        ("grenade.blast_damage", 0.0),
        ("grenade.blast_radius", 1.5),
        ("grenade.blast_impulse", 2500.0),
        ("combat.blast_lift", 0.0),
        ("lobber.speed", 0.0),
    ];
    let mut round = sandbox(&[FLOOR, &tanks]).with(&keys);
    let aim = Vec3::X * -0.4;
    round.hold(Command::default().aiming(aim), 0.2);
    round.step(&[Command::fire().aiming(aim)]);
    round.wait(1.2);
    assert!(round.health("turret") < 70.0, "{}", round.health("turret"));
}

#[test]
fn driving_into_a_boulder_does_not_hurt() {
    let mut round = sandbox(&[
        FLOOR,
        &object("boulder", [8.0, 0.0, 0.0], ""),
        &object("tank", [0.0, 0.8, 0.0], ""),
    ])
    .start();
    round.hold(steer(1.0, 0.0), 2.0);
    assert!(round.get("boulder").position.x > 9.0);
    assert_eq!(round.health("tank"), 100.0);
}

#[test]
fn a_grenade_beside_a_tank_throws_it_two_lengths() {
    let grenade = object("grenade", [-1.2, 0.22, 0.0], "lifetime = 0.1");
    let mut round = sandbox(&[FLOOR, &grenade, &object("tank", [0.0, 0.8, 0.0], "")]).start();
    round.wait(2.0);
    // It leaves at 9.4 m/s and 45°, flies v² / g, and loses a little to its tracks at each end.
    assert_near(round.get("tank").position.x, 3.55, 0.4);
}

#[test]
fn any_object_can_have_health_a_blast_or_a_lifetime() {
    for kind in ["box", "platform", "bumper", "sphere", "crate", "brick"] {
        let it = object(kind, [0.0, 0.7, 0.0], "health = 8; blast_radius = 7");
        let mut round = sandbox(&[FLOOR, &it]).start();
        round.wait(0.5);
        round.shoot(kind, vec3(0.0, 3.0, 0.0));
        assert_eq!(round.health(kind), 3.0, "{kind}");
        round.shoot(kind, vec3(0.0, 3.0, 0.0));
        round.wait(0.2);
        assert_eq!((round.find(kind), round.tally().explosions), (None, 1), "{kind}");
    }
    for kind in ["box", "sphere", "repair", "barrel", "lobber"] {
        let mut round =
            sandbox(&[FLOOR, &object(kind, [0.0, 0.8, 0.0], "lifetime = 2; blast_damage = 1")])
                .start();
        round.wait(1.99);
        assert!(round.find(kind).is_some(), "{kind}");
        let exploded = |event: &SimEvent| matches!(event, SimEvent::Exploded { kind: what, .. } if Some(*what) == Kind::named(kind));
        assert!(round.wait(0.02).iter().any(exploded) && round.find(kind).is_none(), "{kind}");
    }
}

#[test]
fn a_fixed_explosive_does_not_shelter_from_its_own_blast() {
    for (kind, more) in [("sphere", "fixed = true"), ("brick", ""), ("box", "")] {
        let bomb =
            object(kind, [0.0, 1.2, 0.0], &format!("lifetime = 0.5; blast_damage = 500; {more}"));
        let mut round = sandbox(&[FLOOR, &bomb, &object("crate", [2.5, 0.6, 0.0], "")]).start();
        round.wait(0.6);
        assert_eq!(round.health("crate"), 0.0, "{kind}");
    }
}
