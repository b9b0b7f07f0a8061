//! Ball physics: rolling, braking, jumping, and collisions with hazards, platforms and pickups.

use bevy::prelude::*;
use carom::{
    Command, Kind, Round, Ticks,
    sim::{Cause, SimEvent},
};
use proptest::prelude::*;

use crate::support::*;

const NO_DAMPING: &[(&str, f32)] = &[("ball.linear_damping", 0.0), ("ball.angular_damping", 0.0)];

fn ball(more: &str) -> String {
    object("ball", [0.0, 0.5, 0.0], more)
}

/// The damage of each hit that the ball took.
fn ball_damage(events: &[SimEvent]) -> Vec<f32> {
    let damage = |event: &SimEvent| match *event {
        SimEvent::Hit { kind: Kind::Ball, damage, .. } => Some(damage),
        _ => None,
    };
    events.iter().filter_map(damage).collect()
}

/// A ball that slides without drag or friction, so it keeps its speed until it hits `obstacle`.
fn glide(velocity: Vec3, obstacle: &str) -> Round {
    let keys = [
        NO_DAMPING,
        &[("ball.friction", 0.0), ("boxes.damage", 2.0), ("boxes.harmless_speed", 1.0)],
    ]
    .concat();
    sandbox(&[FLOOR, &ball(&format!("velocity = {:?}", velocity.to_array())), obstacle]).with(&keys)
}

#[test]
fn a_ball_rolls_down_a_slope_at_five_sevenths_g_sin_angle() {
    for degrees in [5.0f32, 15.0, 30.0, 45.0] {
        let slope = block([0.0; 3], [400.0, 1.0, 10.0], &format!("rotation = [0, 0, {degrees}]"));
        let start = Quat::from_rotation_z(degrees.to_radians()) * Vec3::Y;
        let mut round = sandbox(&[&slope, &object("ball", start.to_array(), "")]).with(NO_DAMPING);
        round.wait(0.5);
        let before = round.get("ball").velocity.length();
        round.wait(1.0);
        let expected = 5.0 / 7.0 * 25.0 * degrees.to_radians().sin();
        assert_near(round.get("ball").velocity.length() - before, expected, expected * 0.02);
    }
}

#[test]
fn a_ball_responds_in_the_first_tick_and_keeps_its_momentum() {
    let mut round =
        sandbox(&[FLOOR, &ball("")]).with(&[NO_DAMPING, &[("ball.acceleration", 12.0)]].concat());
    round.step(&[steer(1.0, 0.0)]);
    assert_near(round.get("ball").velocity.x, 0.1, 0.005);
    round.hold(steer(1.0, 0.0), 0.5 - 1.0 / 120.0);
    round.wait(2.0);
    assert_near(round.get("ball").velocity.x, 6.0, 0.1);
}

#[test]
fn the_brake_stops_a_ball_in_v_squared_over_two_a() {
    let mut round = sandbox(&[FLOOR, &ball("")])
        .with(&[NO_DAMPING, &[("ball.brake", 25.0), ("ball.top_speed", 10.0)]].concat());
    round.hold(steer(1.0, 0.0), 2.0);
    let from = round.get("ball").position.x;
    round.hold(Command::secondary(), 1.0);
    assert_near(round.get("ball").position.x - from, 100.0 / 50.0, 0.1);
}

#[test]
fn a_jump_rises_v_squared_over_two_g_and_needs_the_ground() {
    let mut round =
        sandbox(&[FLOOR, &ball("")]).with(&[NO_DAMPING, &[("ball.jump_speed", 10.0)]].concat());
    let events = round.hold(Command::fire(), 0.4);
    assert_near(round.get("ball").position.y - 0.5, 2.0, 0.05);
    assert_eq!(events.iter().filter(|event| matches!(event, SimEvent::Jumped { .. })).count(), 1);
}

#[test]
fn a_box_deals_damage_once_according_to_the_closing_speed() {
    for speed in [4.0, 10.0, 20.0] {
        let mut round = glide(Vec3::X * speed, &object("box", [3.0, 1.0, 0.0], "size = [2, 2, 2]"));
        let damage = ball_damage(&round.wait(2.0));
        assert_eq!(damage.len(), 1);
        assert_near(damage[0], (speed - 1.0) * 2.0, 0.05);
    }
}

#[test]
fn a_graze_deals_damage_only_for_its_speed_along_the_normal() {
    let mut round =
        glide(vec3(2.0, 0.0, 15.0), &object("box", [2.0, 1.0, 0.0], "size = [2, 2, 60]"));
    assert_near(ball_damage(&round.wait(1.0)).iter().sum(), 2.0, 0.05);
}

#[test]
fn two_boxes_hit_together_are_one_collision() {
    let pair = [-0.5, 0.5]
        .map(|z| object("box", [3.0, 0.5, z], &format!("size = [1, 1, 1]; name = \"{z}\"")))
        .concat();
    assert_near(ball_damage(&glide(Vec3::X * 10.0, &pair).wait(1.0)).iter().sum(), 18.0, 0.1);
}

#[test]
fn pushing_against_a_box_after_hitting_it_deals_no_more_damage() {
    let mut round =
        sandbox(&[FLOOR, &ball(""), &object("box", [9.0, 1.0, 0.0], "size = [2, 2, 8]")]).start();
    assert_eq!(ball_damage(&round.hold(steer(1.0, 0.0), 6.0)).len(), 1);
}

#[test]
fn walls_and_floors_are_harmless() {
    let mut round = glide(vec3(30.0, -20.0, 0.0), &block([3.0, 5.0, 0.0], [1.0, 10.0, 10.0], ""));
    assert_eq!(ball_damage(&round.wait(2.0)), [0.0; 0]);
    assert!(round.get("ball").velocity.x < 0.0);
}

#[test]
fn a_sliding_box_hurts_a_ball_at_rest() {
    let mut round =
        glide(Vec3::ZERO, &object("box", [-5.0, 0.7, 0.0], "slide = [10, 0, 0]; period = 4"));
    // Halfway through an eased trip of 10 m in 1.44 s, the box is at its fastest: 10.4 m/s.
    assert_near(ball_damage(&round.wait(1.0))[0], (10.2 - 1.0) * 2.0, 0.6);
}

#[test]
fn a_platform_carries_a_resting_ball() {
    for motion in
        ["slide = [12, 0, 0]", "slide = [0, 5, 0]", "slide = [4, -3, 8]; phase = 0.2", "spin = 60"]
    {
        let platform =
            object("platform", [0.0, -0.25, 0.0], &format!("size = [6, 0.5, 6]; {motion}"));
        let start = sandbox(&[&platform]).start().get("platform").position + vec3(1.0, 0.75, 0.0);
        let mut round = sandbox(&[&platform, &object("ball", start.to_array(), "")]).start();
        for _ in 0..600 {
            round.step(&[]);
            let platform = round.get("platform");
            let ball = round.get("ball");
            let local_position = platform.rotation.inverse() * (ball.position - platform.position);
            assert!(
                local_position.xz().distance(Vec2::X) < 0.5
                    && (local_position.y - 0.75).abs() < 0.02,
                "{motion}: {local_position} at tick {}",
                round.now().0
            );
        }
    }
}

#[test]
fn ice_gives_less_grip_and_mud_adds_drag() {
    let speed = |surface: &str| {
        let floor =
            block([0.0, -0.5, 0.0], [200.0, 1.0, 20.0], &format!("surface = \"{surface}\""));
        let keys = [
            NO_DAMPING,
            &[("ball.acceleration", 5.0), ("surface.ice_grip", 0.2), ("surface.mud_drag", 2.5)],
        ]
        .concat();
        let mut round = sandbox(&[&floor, &ball("")]).with(&keys);
        round.hold(steer(1.0, 0.0), 2.5);
        round.get("ball").velocity.x
    };
    assert_near(speed("floor"), 12.5, 0.15);
    assert_near(speed("ice"), 2.5, 0.05);
    assert_near(speed("mud"), 5.0 / 2.5, 0.06);
}

#[test]
fn a_bumper_kicks_and_a_pad_boosts() {
    let mut round = glide(Vec3::X * 3.0, &object("bumper", [2.0, 0.5, 0.0], ""));
    assert_eq!(ball_damage(&round.wait(0.6)), [0.0; 0]);
    assert_near(round.get("ball").velocity.x, -round.tuning().course.bumper_speed, 0.1);

    let mut round = glide(Vec3::X * 3.0, &object("boost", [2.0, 0.15, 0.0], ""));
    round.wait(0.6);
    assert_near(
        round.get("ball").velocity.xz().distance(Vec2::NEG_Y * round.tuning().course.boost_speed),
        0.0,
        0.1,
    );
}

#[test]
fn a_turrets_blast_shoves_the_ball() {
    let mut round = sandbox(&[FLOOR, &ball(""), &object("turret", [0.0, 0.8, -12.0], "")])
        .with(&[("turret.aim_error", 0.0)]);
    round.until(default(), 6.0, |round| round.tally().explosions == 1);
    round.run_for(Ticks(1));
    assert!(round.get("ball").velocity.length() > 5.0);
}

#[test]
fn a_shield_stops_damage_and_a_repair_undoes_it() {
    let hazard = object("box", [8.0, 1.0, 0.0], "size = [2, 2, 2]");
    let mut round = glide(Vec3::X * 10.0, &(object("shield", [3.0, 0.5, 0.0], "") + &hazard));
    assert_eq!(ball_damage(&round.wait(1.5)), [0.0; 0]);
    assert!(round.find("shield").is_none());

    let mut round = glide(Vec3::X * 30.0, &(object("repair", [-3.0, 0.5, 0.0], "") + &hazard));
    round.until(default(), 4.0, |round| round.find("repair").is_none());
    assert_near(round.health("ball"), 100.0 - 58.0 + round.tuning().pickup.repair, 0.1);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_ball_does_not_hop_on_flush_blocks_however_they_are_split(
        lengths in prop::collection::vec(0.2f32..3.0, 80),
        seam in -0.5f32..0.5,
        bearing in -0.06f32..0.06,
        radius in prop::sample::select(vec![0.15, 0.3, 0.5, 1.0]),
    ) {
        let mut floor = block([-50.0, -0.5, 0.0], [100.0, 1.0, 20.0], "");
        let mut edge = 0.0;
        for (index, length) in lengths.into_iter().enumerate() {
            let depth = 0.5 + (index % 3) as f32;
            for z in [-5.0, 5.0] {
                let position = [edge + length / 2.0, -depth / 2.0, z + seam];
                floor += &block(position, [length, depth, 10.0], "");
            }
            edge += length;
        }

        let keys = [NO_DAMPING, &[("ball.top_speed", 20.0), ("ball.radius", radius)]].concat();
        let mut round =
            sandbox(&[&floor, &object("ball", [-30.0, radius, -bearing * 50.0], "")]).with(&keys);
        round.until(steer(1.0, bearing), 4.0, |round| round.get("ball").position.x > -3.0);

        let mut lowest = f32::MAX;
        let mut highest = f32::MIN;
        while round.get("ball").position.x < edge - 2.0 {
            round.step(&[]);
            let ball = round.get("ball");
            lowest = lowest.min(ball.position.y);
            highest = highest.max(ball.position.y);
            prop_assert!(
                highest - lowest.min(radius) < 0.01,
                "{lowest} to {highest} at x = {}",
                ball.position.x
            );
            prop_assert!(ball.velocity.length() > 19.8);
        }
    }

    #[test]
    fn a_crusher_never_pushes_a_ball_through_the_floor(
        offset in 0.0f32..1.8,
        period in 0.8f32..5.0,
        thickness in 0.05f32..1.0,
    ) {
        let floor = block([0.0, -thickness / 2.0, 0.0], [60.0, thickness, 60.0], "");
        let crusher = object(
            "box",
            [offset, 4.0, 0.0],
            &format!("size = [4, 2, 4]; crush = [0, -3, 0]; period = {period}"),
        );
        let mut round = sandbox(&[&floor, &ball(""), &crusher])
            .with(&[("ball.health", 1000.0), ("ball.fall_damage", 1.0)]);
        let mut crushed = false;
        for _ in 0..(period * 120.0) as u32 {
            round.step(&[]);
            crushed |= round
                .events()
                .iter()
                .any(|event| matches!(event, SimEvent::Hit { cause: Cause::Crush, .. }));
            prop_assert!(round.get("ball").position.y > 0.0);
        }
        prop_assert!(crushed);
    }
}
