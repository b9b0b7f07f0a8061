//! Projectile flight: grenades and bullets, checked against closed-form values.

use bevy::prelude::*;
use carom::{
    Command, Kind, Round, Ticks,
    data::{Lob, Shot},
    sim::{SimEvent, vehicles::muzzle},
};
use proptest::prelude::*;

use crate::support::*;

const GRENADE: Kind = Kind::Shot(Shot::Grenade);

fn bounced(round: &Round) -> bool {
    round.events().iter().any(|event| matches!(event, SimEvent::Bounced { kind: GRENADE, .. }))
}

fn grenade_position(round: &Round) -> Vec3 {
    round.snapshot().all(GRENADE).next().unwrap().position
}

#[test]
fn a_dropped_grenade_falls_half_g_t_squared() {
    for gravity in [0.0, 9.81, 25.0, 50.0] {
        let mut round = sandbox(&[&object("grenade", [0.0, 10.0, 0.0], "")])
            .with(&[("world.gravity", gravity)]);
        round.wait(1.0);
        assert_near(10.0 - round.get("grenade").position.y, gravity / 2.0, gravity * 0.002);
        assert_near(round.get("grenade").velocity.y, -gravity, 0.01);
    }
}

#[test]
fn a_throw_carries_v_squared_sin_two_theta_over_g() {
    let thrown = object("grenade", [0.0, 0.3, 0.0], "velocity = [12, 9, 0]");
    let mut round = sandbox(&[FLOOR, &thrown]).start();
    round.wait(0.1);
    round.until(default(), 1.0, |round| round.get("grenade").position.y <= 0.3);
    assert_near(round.get("grenade").position.x, 2.0 * 12.0 * 9.0 / 25.0, 0.12);
}

#[test]
fn a_rebound_reaches_e_squared_of_the_drop() {
    for restitution in [0.3, 0.55, 0.9, 1.0] {
        let keys =
            [("grenade.restitution", restitution), ("grenade.fuse", 60.0), ("grenade.radius", 0.2)];
        let mut round = sandbox(&[FLOOR, &object("grenade", [0.0, 5.2, 0.0], "")]).with(&keys);
        round.until(default(), 1.0, |round| round.get("grenade").velocity.y > 0.0);
        round.until(default(), 1.0, |round| round.get("grenade").velocity.y <= 0.0);
        let expected = restitution * restitution * 5.0;
        assert_near(round.get("grenade").position.y - 0.2, expected, expected * 0.03);
    }
}

#[test]
fn the_fuse_ends_on_tick_156() {
    let mut round = sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]).start();
    round.step(&[Command::fire()]);
    round.run_for(Ticks(154));
    assert_eq!((round.tally().grenades, round.tally().explosions), (1, 0));
    round.step(&[]);
    assert_eq!((round.tally().explosions, round.snapshot().all(GRENADE).count()), (1, 0));
}

#[test]
fn a_bullet_flies_straight_for_its_lifetime() {
    let bullet = object("bullet", [0.0, 2.0, 0.0], "velocity = [40, 0, 0]");
    let mut round = sandbox(&[FLOOR, &bullet]).with(&[("bullet.lifetime", 0.5)]);
    round.run_for(Ticks(59));
    assert!(round.get("bullet").position.abs_diff_eq(vec3(40.0 * 59.0 / 120.0, 2.0, 0.0), 1e-3));
    round.step(&[]);
    assert!(round.find("bullet").is_none());
}

#[test]
fn a_bullet_despawns_at_its_first_hit() {
    let bullet = object("bullet", [0.0, 0.6, 0.0], "velocity = [30, 0, 0]");
    let second = object("crate", [8.0, 0.6, 0.0], "name = \"behind\"");
    let mut round = sandbox(&[FLOOR, &bullet, &object("crate", [4.0, 0.6, 0.0], ""), &second])
        .with(&[("bullet.damage", 7.0), ("crates.health", 50.0)]);
    round.wait(0.3);
    assert!(round.find("bullet").is_none());
    assert_eq!((round.health("crate"), round.health("behind")), (43.0, 50.0));
}

#[test]
fn what_falls_out_of_the_world_despawns_without_exploding() {
    let off_floor =
        [object("crate", [300.0, 0.0, 0.0], ""), object("grenade", [310.0, 0.0, 0.0], "")];
    let mut round = sandbox(&[FLOOR, &off_floor[0], &off_floor[1]]).with(&[("grenade.fuse", 60.0)]);
    round.wait(2.0);
    assert_eq!((round.bodies(), round.tally().explosions), (0, 0));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn nothing_passes_through_a_five_centimetre_wall(
        kind in prop::sample::select(vec!["bullet", "grenade", "ball", "crate"]),
        start in -12.0f32..-3.0,
        speed in 20.0f32..300.0,
        skew in -0.3f32..0.3,
    ) {
        let shot =
            object(kind, [start, 3.0, 0.0], &format!("velocity = [{speed}, 0, {}]", speed * skew));
        let mut round =
            sandbox(&[FLOOR, &block([0.0, 50.0, 0.0], [0.05, 100.0, 300.0], ""), &shot]).start();
        for _ in 0..100 {
            round.step(&[]);
            prop_assert!(round.find(kind).is_none_or(|thing| thing.position.x < 0.0));
        }
    }

    #[test]
    fn nothing_passes_through_a_moving_tank(
        kind in prop::sample::select(vec!["bullet", "grenade"]),
        start in 10.0f32..20.0,
        direction in -1.0f32..1.0,
    ) {
        let shot = object(kind, [-start, 0.8, 0.0], "velocity = [300, 0, 0]");
        let tank =
            object("tank", [0.0, 0.8, 0.0], &format!("velocity = [{}, 0, 5]", direction * 5.0));
        let mut round = sandbox(&[FLOOR, &tank, &shot]).start();
        round.hold(steer(direction, 1.0), 0.2);
        prop_assert!(round.find(kind).is_none());
        prop_assert!(round.health("tank") < 100.0);
    }

    #[test]
    fn a_lob_comes_down_where_it_is_aimed_well_before_the_fuse_ends(
        distance in 3.0f32..19.0,
        bearing in -3.1f32..3.1,
        gravity in 10.0f32..50.0,
        drag in prop::sample::select(vec![0.0, 0.4, 1.5]),
    ) {
        let aim = (Vec2::from_angle(bearing) * distance).extend(0.0).xzy();
        let keys = [("world.gravity", gravity), ("grenade.linear_damping", drag)];
        let mut round = sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]).with(&keys);
        round.hold(Command::default().aiming(aim), 0.2);
        round.step(&[Command::fire().aiming(aim)]);
        round.until(default(), 1.0, bounced);
        prop_assert!(grenade_position(&round).xz().distance(aim.xz()) < 0.45);
    }

    #[test]
    fn the_predicted_arc_holds_through_the_first_bounce(
        distance in 4.0f32..19.0,
        bearing in -3.1f32..3.1,
        gravity in 4.0f32..50.0,
        drag in 0.0f32..1.0,
        bounce in 0.2f32..1.0,
        friction in 0.0f32..2.0,
    ) {
        let aim = (Vec2::from_angle(bearing) * distance).extend(0.0).xzy();
        let keys = [
            ("world.gravity", gravity),
            ("grenade.linear_damping", drag),
            ("grenade.restitution", bounce),
            ("grenade.friction", friction),
            ("grenade.fuse", 2.0),
        ];
        let wall = block([9.0, 3.0, 0.0], [1.0, 6.0, 30.0], "rotation = [0, 20, 0]");
        let mut round = sandbox(&[FLOOR, &wall, &object("tank", [0.0, 0.8, 0.0], "")]).with(&keys);
        round.hold(Command::default().aiming(aim), 0.2);

        let tank = round.get("tank");
        let tuning = round.tuning();
        let throw = Lob::grenade(tuning).solve(muzzle(tank.position, tank.size), aim, tuning);
        let flight = throw.predict(round.spatial_query(), tuning);
        prop_assert!(flight.bounce.is_some());

        for (tick, &predicted) in flight.path.iter().enumerate().take(239) {
            round.step(&[if tick == 0 { Command::fire().aiming(aim) } else { default() }]);
            prop_assert!(grenade_position(&round).distance(predicted) < 0.2, "tick {tick}");
        }
    }
}
