//! Explosions: falloff, cover, chain reactions and kill attribution.

use bevy::prelude::*;
use carom::{
    Command, Kind,
    sim::{Cause, Seat, SimEvent},
};
use proptest::prelude::*;

use crate::support::*;

const BLAST_TUNING: &[(&str, f32)] = &[
    ("grenade.fuse", 0.1),
    ("grenade.blast_radius", 5.0),
    ("grenade.blast_damage", 50.0),
    ("grenade.blast_impulse", 800.0),
    ("combat.blast_lift", 0.0),
    ("world.gravity", 0.0),
    ("tank.mass", 160.0),
    ("tank.radius", 0.8),
];

#[test]
fn damage_and_impulse_fall_off_linearly_to_zero() {
    for (gap, strength) in [(1.0, 0.8), (2.5, 0.5), (4.5, 0.1), (5.5, 0.0)] {
        let tank = object("tank", [gap + 0.8, 0.0, 0.0], "");
        let mut round = sandbox(&[&object("grenade", [0.0; 3], ""), &tank]).with(BLAST_TUNING);
        round.wait(0.2);
        assert_near(round.health("tank"), 100.0 - 50.0 * strength, 0.01);
        assert_near(round.get("tank").velocity.x, 800.0 * strength / 160.0, 0.01);
    }
}

#[test]
fn scenery_gives_cover() {
    let hidden = object("tank", [3.0, 0.0, 0.0], "name = \"hidden\"");
    let exposed = object("tank", [-3.0, 0.0, 0.0], "name = \"exposed\"");
    let wall = block([1.5, 0.0, 0.0], [0.05, 4.0, 4.0], "");
    let mut round =
        sandbox(&[&object("grenade", [0.0; 3], ""), &hidden, &exposed, &wall]).with(BLAST_TUNING);
    round.wait(0.2);
    assert_eq!((round.health("hidden"), round.get("hidden").velocity), (100.0, Vec3::ZERO));
    assert_near(round.health("exposed"), 72.0, 0.01);
}

#[test]
fn crates_fly_and_break() {
    let far = object("crate", [-3.5, 0.6, 0.0], "name = \"far\"");
    let parts = [
        FLOOR,
        &object("grenade", [0.0, 0.3, 0.0], ""),
        &object("crate", [1.0, 0.6, 0.0], ""),
        &far,
    ];
    let mut round =
        sandbox(&parts).with(&[("grenade.blast_damage", 100.0), ("crates.health", 50.0)]);
    round.wait(1.6);
    assert!(round.find("crate").is_none());
    assert_eq!(round.snapshot().all(Kind::Debris).count(), 5);
    assert!(round.get("far").position.x < -4.5);
    round.wait(2.0);
    assert_eq!(round.snapshot().all(Kind::Debris).count(), 0);
}

#[test]
fn a_grenade_explodes_on_contact_with_an_opponent() {
    let parts =
        [FLOOR, &object("tank", [0.0, 0.8, 0.0], ""), &object("turret", [0.0, 0.8, -10.0], "")];
    let mut round = sandbox(&parts).with(&[
        ("grenade.fuse", 60.0),
        ("turret.range", 2.0),
        ("turret.health", 500.0),
    ]);
    round.step(&[Command::fire().aiming(vec3(0.0, 0.0, -10.5))]);
    round.until(default(), 0.9, |round| round.tally().explosions == 1);
    assert!(round.health("turret") < 460.0);
}

#[test]
fn a_grenade_passes_through_its_thrower_but_its_blast_hurts_them() {
    let mut round = sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")])
        .with(&[("grenade.blast_damage", 40.0), ("combat.friendly_damage", 0.5)]);
    round.step(&[Command::fire().aiming(Vec3::NEG_Z * 0.01)]);
    round.wait(1.25);
    assert_eq!(round.tally().explosions, 0);
    assert!(round.get("tank").position.xz().length() < 0.01);
    round.wait(0.1);
    assert_near(round.health("tank"), 80.0, 0.01);
}

#[test]
fn a_chain_of_barrels_credits_whoever_began_it() {
    let barrels = (0..5u8).map(|i| {
        object("barrel", [0.0, 0.65, -10.0 - 3.5 * f32::from(i)], &format!("name = \"barrel {i}\""))
    });
    let parts = [
        FLOOR,
        &object("tank", [0.0, 0.8, 0.0], ""),
        &barrels.collect::<String>(),
        &object("turret", [0.0, 0.8, -27.0], ""),
    ];
    let mut round = level("arena", &parts).with(&[
        ("turret.health", 10.0),
        ("score.health_left", 0.0),
        ("bullet.damage", 12.0),
    ]);

    let mut events = round.hold(Command::secondary().aiming(vec3(0.0, 0.0, -10.0)), 0.4);
    events.extend(round.wait(3.0));
    assert_eq!(round.tally().explosions, 5);
    let kill = events.iter().find_map(|event| match *event {
        SimEvent::Destroyed { kind: Kind::Enemy(_), attribution, cause, .. } => {
            Some((attribution.seat, cause))
        }
        _ => None,
    });
    assert_eq!(kill, Some((Some(Seat::One), Cause::Blast(Kind::Barrel))));
    assert!(round.report().score >= 100);
}

#[test]
fn a_kill_by_a_flying_crate_is_credited_too() {
    let parts = [
        FLOOR,
        &object("tank", [0.0, 0.8, 0.0], ""),
        &object("barrel", [0.0, 0.65, -8.0], ""),
        &object("crate", [0.0, 0.6, -9.6], ""),
        &object("turret", [0.0, 0.8, -14.5], ""),
    ];
    let keys = [
        ("bullet.damage", 12.0),
        ("crates.health", 1000.0),
        ("combat.blast_lift", 0.1),
        ("turret.health", 5.0),
        ("turret.range", 2.0),
    ];
    let mut round = sandbox(&parts).with(&keys);
    let mut events = round.hold(Command::secondary().aiming(vec3(0.0, 0.0, -8.0)), 0.4);
    events.extend(round.wait(2.0));
    assert!(events.iter().any(|event| matches!(
        event,
        SimEvent::Destroyed {
            kind: Kind::Enemy(_),
            cause: Cause::Impact(Kind::Crate),
            attribution,
            ..
        } if attribution.seat == Some(Seat::One) && attribution.links == 2
    )));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_blast_pushes_anything_through_a_wall(
        kind in prop::sample::select(vec!["tank", "ball", "crate", "loose_box"]),
        gap in 0.0f32..2.0,
        offset in -1.0f32..1.0,
    ) {
        let victim = object(kind, [-0.85 - gap, 0.8, 0.0], "");
        let parts = [
            FLOOR,
            &block([0.0, 100.0, 0.0], [0.05, 200.0, 400.0], ""),
            &victim,
            &object("grenade", [-2.5 - gap, 0.8, offset], ""),
        ];
        let keys = [
            ("grenade.fuse", 0.1),
            ("grenade.blast_damage", 0.0),
            ("grenade.blast_impulse", 20000.0),
            ("combat.max_push", 100.0),
        ];
        let mut round = sandbox(&parts).with(&keys);
        round.wait(0.8);
        prop_assert!(round.get(kind).position.x < 0.0);
    }
}
