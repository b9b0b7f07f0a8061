//! The rules of Space Box, Invaders and Skyline.

use bevy::prelude::*;
use carom::{
    Command, Kind, Round, Setup,
    data::{Flyer, Pickup, Shot},
    sim::{MatchState, Outcome, Reason, Seat, SimEvent, mechanics::Field},
};
use rayon::prelude::*;

use crate::support::*;

/// An arcade level with `parts` and a wave that is still to come, so the round does not end.
fn arcade_level(mode: &str, parts: &[&str]) -> Setup {
    let enemy = match mode {
        "spacebox" => "drifter",
        "invaders" => "crab",
        _ => "drone",
    };
    let waves = format!("waves = [{{ {enemy} = 1 }}]");
    level(mode, &[&[&*waves], parts].concat()).set("waves.pause", 10.0).unwrap()
}

fn object_at(kind: &str, x: f32, y: f32, more: &str) -> String {
    object(kind, [x, y, 0.0], more)
}

fn follow_pointer(x: f32, y: f32) -> Command {
    let mut command = Command::default().aiming(vec3(x, y, 0.0));
    command.buttons.follow = true;
    command
}

fn count(round: &Round, kind: Kind) -> usize {
    round.snapshot().all(kind).count()
}

#[test]
fn the_band_pulls_harder_from_further_overshoots_and_has_a_top_speed() {
    let start = || {
        arcade_level("spacebox", &[&object_at("orb", 0.0, 0.0, "")])
            .with(&[("orb.top_speed", 12.0)])
    };
    let speed_after = |x: f32, time: f32| {
        let mut round = start();
        round.hold(follow_pointer(x, 0.0), time);
        round.get("orb").velocity.x
    };
    assert_near(speed_after(6.0, 0.05) / speed_after(2.0, 0.05), 3.0, 0.1);
    assert_near(speed_after(22.0, 0.7), 12.0, 0.3);

    let mut round = start();
    round.until(follow_pointer(5.0, 0.0), 3.0, |round| round.get("orb").position.x > 6.0);
    assert!(round.get("orb").rotation.angle_between(Quat::IDENTITY) > 0.1);

    let mut round = start();
    round.hold(Command::default().flying(Vec2::Y), 0.3);
    assert!(round.get("orb").velocity.y > 5.0);
}

#[test]
fn a_body_wraps_around_the_edges_and_keeps_its_velocity() {
    let orb = object_at("orb", Field::HALF.x - 1.0, 3.0, "velocity = [8, 2, 0]");
    let mut round = arcade_level("spacebox", &[&orb]).with(&[("orb.damping", 0.0)]);
    round.until(default(), 1.0, |round| round.get("orb").position.x < 0.0);
    let orb = round.get("orb");
    assert!(
        orb.position.x < 1.0 - Field::HALF.x && orb.velocity.distance(vec3(8.0, 2.0, 0.0)) < 0.01
    );
}

#[test]
fn boxes_bounce_off_each_other_and_charge_only_from_near() {
    let parts = [
        &*object_at("orb", -20.0, -10.0, ""),
        &object_at("drifter", 4.0, 6.0, "velocity = [4, 0, 0]"),
        &object_at("drifter", 10.0, 6.0, "velocity = [-4, 0, 0]; name = \"other\""),
    ];
    let mut round = arcade_level("spacebox", &parts).start();
    round.wait(1.2);
    assert!(round.get("drifter").velocity.x < 0.0 && round.get("other").velocity.x > 0.0);

    let downward_speed = |y| {
        let parts = [
            &*object_at("orb", 0.0, -6.0, ""),
            &object_at("drifter", 0.0, y, "velocity = [2, 0, 0]"),
        ];
        let mut round = arcade_level("spacebox", &parts).with(&[("orb.charge_range", 9.0)]);
        round.wait(0.4);
        -round.get("drifter").velocity.y
    };
    assert!(downward_speed(1.0) > 2.0 && downward_speed(6.0).abs() < 0.1);
}

#[test]
fn lasers_take_energy_and_a_big_box_splits() {
    let parts = [&*object_at("orb", -12.0, 0.0, ""), &object_at("hulk", 2.0, 0.0, "")];
    let keys = [("hulk.health", 30.0), ("laser.damage", 10.0), ("hulk.speed", 0.1)];
    let mut round = arcade_level("spacebox", &parts).with(&keys);
    let fire = Command::fire().aiming(vec3(2.0, 0.0, 0.0));
    round.until(fire, 2.0, |round| round.health("hulk") == 20.0);
    round.until(fire, 2.0, |round| round.find("hulk").is_none());
    round.step(&[]);
    assert_eq!(count(&round, Kind::Flyer(Flyer::Drifter)), 3);
}

#[test]
fn a_ward_pickup_spawns_and_despawns_on_schedule() {
    let keys = [("orb.ward_every", 4.0), ("orb.ward_stays", 2.0)];
    let mut round = arcade_level("spacebox", &[&object_at("orb", -22.0, -12.0, "")]).with(&keys);
    let wards = [3.9, 0.2, 2.0].map(|time| {
        round.wait(time);
        count(&round, Kind::Pickup(Pickup::Ward))
    });
    assert_eq!(wards, [0, 1, 0]);
}

#[test]
fn a_raised_ward_destroys_the_first_box_only() {
    let parts = [
        &*object_at("orb", 0.0, 0.0, ""),
        &object_at("ward", 0.0, 0.0, ""),
        &object_at("drifter", 5.0, 0.0, "velocity = [-4, 0, 0]"),
        &object_at("drifter", -12.0, 0.0, "velocity = [4, 0, 0]; name = \"second\""),
    ];
    let mut round = arcade_level("spacebox", &parts).start();
    round.wait(0.1);
    assert!(!round.get("orb").guarded);
    round.until(Command::secondary(), 2.0, |round| round.find("drifter").is_none());
    assert_eq!((round.health("orb"), round.get("orb").guarded), (100.0, false));
    round.until(Command::secondary(), 5.0, |round| round.health("orb") < 100.0);
}

#[test]
fn monsters_sweep_rebound_descend_fire_and_land() {
    let parts = [
        &*object_at("ship", 0.0, -11.0, ""),
        &object_at("crab", 18.0, 0.0, "velocity = [3, 0, 0]"),
        &object_at("squid", -20.0, 9.0, "velocity = [6, 0, 0]"),
    ];
    let mut round = arcade_level("invaders", &parts).with(&[("ship.lives", 9.0)]);
    round.wait(3.0);
    let (crab, squid) = (round.get("crab"), round.get("squid"));
    assert!(crab.velocity.x < -2.0 && crab.position.y < -1.0 && squid.velocity.x > 5.0);
    assert!(
        round.wait(30.0).iter().any(|event| matches!(event, SimEvent::Fired { seat: None, .. }))
    );

    let parts = [&*object_at("ship", -20.0, -4.0, ""), &object_at("crab", 0.0, -11.0, "")];
    let mut round = arcade_level("invaders", &parts).with(&[("ship.descent", 0.5)]);
    round.wait(4.0);
    let verdict = round.ended().unwrap();
    assert_eq!(verdict.reason, Reason::Overrun);
    assert_near(verdict.decided.as_seconds(), 2.0, 0.3);
}

#[test]
fn the_ship_keeps_to_the_lower_field() {
    let mut round = arcade_level("invaders", &[&object_at("ship", 0.0, -11.0, "")]).start();
    round.hold(Command::default().flying(Vec2::ONE), 3.0);
    let ship = round.get("ship").position;
    assert!((-4.0..-2.5).contains(&ship.y) && (20.0..Field::HALF.x).contains(&ship.x), "{ship}");
}

#[test]
fn a_missile_kills_a_monster_whose_wreck_kills_the_one_beneath() {
    let parts = [
        &*object_at("ship", -15.0, -11.0, ""),
        &object_at("crab", 0.0, 9.0, ""),
        &object_at("crab", 0.0, 2.0, "name = \"beneath\""),
        &object_at("missile", 0.0, 6.0, "velocity = [0, 30, 0]"),
    ];
    let mut round = arcade_level("invaders", &parts).with(&[("crab.speed", 0.1)]);
    round.wait(0.3);
    assert!(round.find("crab").is_none() && round.find("beneath").is_some());
    round.until(default(), 2.0, |round| round.find("beneath").is_none());
}

#[test]
fn a_cluster_bomb_bursts_in_eight_directions_and_has_limited_ammo() {
    let mut round = arcade_level(
        "invaders",
        &[&object_at("ship", 0.0, -11.0, ""), &object_at("bombs", 0.0, -11.0, "")],
    )
    .start();
    round.wait(0.1);
    let ammo = round.get("ship").slot(1).unwrap().ammo.unwrap();
    round.hold(Command::secondary(), 0.02);
    round.until(default(), 2.0, |round| count(round, Kind::Shot(Shot::Flak)) == 0);
    round.step(&[]);

    let snapshot = round.snapshot();
    let octant = |velocity: Vec3| (velocity.xy().to_angle().to_degrees() / 45.0).round() as i32 & 7;
    let shards = snapshot.things.iter().filter(|thing| matches!(thing.kind, Kind::Shot(_)));
    let mut octants: Vec<_> = shards.map(|shard| octant(shard.velocity)).collect();
    octants.sort();
    assert_eq!(octants, [0, 1, 2, 3, 4, 5, 6, 7]);

    round.hold(Command::secondary(), 9.0);
    assert_eq!(round.tally().shots, ammo);
}

#[test]
fn shots_knock_a_bunker_apart() {
    let mut round = arcade_level(
        "invaders",
        &[&object_at("ship", 0.0, -11.0, ""), &object_at("bunker", 0.0, -6.0, "")],
    )
    .start();
    round.hold(Command::fire(), 0.02);
    round.wait(1.0);
    assert!(round.get("bunker").position.y > -5.8);
}

#[test]
fn the_jet_follows_the_pointer_within_the_screen() {
    let mut round = arcade_level("skyline", &[&object_at("jet", -16.0, 0.0, "")]).start();
    round.hold(follow_pointer(3.0, 5.0), 2.0);
    assert!(round.get("jet").position.distance(vec3(3.0, 5.0, 0.0)) < 0.1);
    round.hold(follow_pointer(90.0, -90.0), 3.0);
    assert!(Field::WHOLE.contains(round.get("jet").position.xy()));
}

#[test]
fn enemies_enter_from_the_right_a_second_apart_at_seeded_heights_and_leave() {
    let heights = |seed| {
        let parts = ["waves = [{ drone = 4 }, { drone = 1 }]", &object_at("jet", -20.0, 12.4, "")];
        let mut round = level("skyline", &parts).seeded(seed).start();
        round.until(default(), 3.0, |round| round.snapshot().enemies().count() == 1);
        round.wait(2.1);
        let snapshot = round.snapshot();
        let entered: Vec<_> = snapshot.enemies().copied().collect();
        assert!(entered.len() == 3 && entered.iter().all(|drone| drone.velocity.x < 0.0));
        assert!(entered[2].position.x > Field::HALF.x - 2.0);
        round.wait(7.0);
        assert!(round.snapshot().thing(entered[0].id).is_none() && round.tally().kills == 0);
        entered.iter().map(|drone| drone.position.y).collect::<Vec<_>>()
    };
    assert!(heights(1) == heights(1) && heights(1) != heights(2));
}

#[test]
fn a_collision_destroys_both_and_the_round_plays_on_after_the_last_life() {
    let parts = [
        &*object_at("jet", 0.0, 0.0, ""),
        &object_at("gunship", 4.0, 0.0, "velocity = [-8, 0, 0]"),
    ];
    let mut round =
        arcade_level("skyline", &parts).with(&[("ship.lives", 1.0), ("world.aftermath", 1.0)]);
    round.until(default(), 2.0, |round| round.snapshot().player(Seat::One).is_none());
    round.wait(0.9);
    assert!(round.find("gunship").is_none() && round.outcome() == Outcome::Running);
    round.wait(0.2);
    assert_eq!(round.outcome(), Outcome::Lost);
}

#[test]
fn a_power_up_adds_to_the_volley() {
    let volley = |pickup: &str| {
        let mut round = arcade_level(
            "skyline",
            &[&object_at("jet", 0.0, 0.0, ""), &object_at(pickup, 0.0, 0.0, "")],
        )
        .start();
        round.wait(0.1);
        round.hold(Command::fire(), 0.05);
        round.snapshot().things.iter().filter(|thing| matches!(thing.kind, Kind::Shot(_))).count()
    };
    assert_eq!([volley("shield"), volley("upgrade")], [1, 2]);
}

#[test]
fn the_body_count_stays_bounded_over_ten_minutes_of_endless_play() {
    ["spacebox", "invaders", "skyline"].into_par_iter().for_each(|mode| {
        let mut round = built_in(&format!("{mode}-endless")).start();
        for _ in 0..120 {
            round.meddle(|world| world.resource_mut::<MatchState>().lives = Some(99));
            round.autoplay(5.0);
            assert!(round.bodies() < 400, "{}", round.report());
            if let Some(verdict) = round.ended() {
                // Lives do not help once a monster lands.
                assert_eq!(verdict.reason, Reason::Overrun);
                round = round.setup().clone().seeded(round.now().0.into()).start();
            }
        }
    });
}
