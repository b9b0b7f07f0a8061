//! The rules of Space Box, Invaders and Skyline.

use bevy::prelude::*;
use carom::{
    Command, Kind, Round, Setup,
    data::{Flyer, Pickup, Shot},
    sim::{Outcome, Reason, Seat, SimEvent, mechanics::Field},
};
use rayon::prelude::*;

use crate::support::*;

/// A stage that holds `parts`, and a wave still to come.
fn stage(mode: &str, parts: &[&str]) -> Setup {
    let foe = match mode {
        "spacebox" => "drifter",
        "invaders" => "crab",
        _ => "drone",
    };
    let waves = format!("waves = [{{ {foe} = 1 }}]");
    level(mode, &[&[&*waves], parts].concat()).set("waves.pause", 10.0).unwrap()
}

fn at(kind: &str, x: f32, y: f32, more: &str) -> String {
    object(kind, [x, y, 0.0], more)
}

fn toward(x: f32, y: f32) -> Command {
    let mut command = Command::default().aiming(vec3(x, y, 0.0));
    command.buttons.follow = true;
    command
}

fn count(round: &Round, kind: Kind) -> usize {
    round.snapshot().all(kind).count()
}

#[test]
fn the_band_pulls_harder_from_further_overshoots_and_has_a_top_speed() {
    let start = || stage("spacebox", &[&at("orb", 0.0, 0.0, "")]).with(&[("orb.top_speed", 12.0)]);
    let speed_after = |x: f32, time: f32| {
        let mut round = start();
        round.hold(toward(x, 0.0), time);
        round.get("orb").velocity.x
    };
    assert_near(speed_after(6.0, 0.05) / speed_after(2.0, 0.05), 3.0, 0.1);
    assert_near(speed_after(22.0, 0.7), 12.0, 0.3);
    let mut round = start();
    round.until(toward(5.0, 0.0), 3.0, |round| round.get("orb").position.x > 6.0);
    assert!(round.get("orb").rotation.angle_between(Quat::IDENTITY) > 0.1);
    let mut round = start();
    round.hold(Command::default().flying(Vec2::Y), 0.3);
    assert!(round.get("orb").velocity.y > 5.0);
}

#[test]
fn what_leaves_one_edge_comes_in_at_the_other_with_its_velocity() {
    let orb = at("orb", Field::HALF.x - 1.0, 3.0, "velocity = [8, 2, 0]");
    let mut round = stage("spacebox", &[&orb]).with(&[("orb.damping", 0.0)]);
    round.until(default(), 1.0, |round| round.get("orb").position.x < 0.0);
    let orb = round.get("orb");
    assert!(
        orb.position.x < 1.0 - Field::HALF.x && orb.velocity.distance(vec3(8.0, 2.0, 0.0)) < 0.01
    );
}

#[test]
fn boxes_bounce_off_each_other_and_charge_only_from_near() {
    let parts = [
        &*at("orb", -20.0, -10.0, ""),
        &at("drifter", 4.0, 6.0, "velocity = [4, 0, 0]"),
        &at("drifter", 10.0, 6.0, "velocity = [-4, 0, 0]; name = \"other\""),
    ];
    let mut round = stage("spacebox", &parts).start();
    round.wait(1.2);
    assert!(round.get("drifter").velocity.x < 0.0 && round.get("other").velocity.x > 0.0);
    let fall = |y| {
        let parts = [&*at("orb", 0.0, -6.0, ""), &at("drifter", 0.0, y, "velocity = [2, 0, 0]")];
        let mut round = stage("spacebox", &parts).with(&[("orb.charge_range", 9.0)]);
        round.wait(0.4);
        -round.get("drifter").velocity.y
    };
    assert!(fall(1.0) > 2.0 && fall(6.0).abs() < 0.1);
}

#[test]
fn lasers_take_energy_and_a_big_box_splits() {
    let parts = [&*at("orb", -12.0, 0.0, ""), &at("hulk", 2.0, 0.0, "")];
    let keys = [("hulk.health", 30.0), ("laser.damage", 10.0), ("hulk.speed", 0.1)];
    let (mut round, fire) =
        (stage("spacebox", &parts).with(&keys), Command::fire().aiming(vec3(2.0, 0.0, 0.0)));
    round.until(fire, 2.0, |round| round.health("hulk") == 20.0);
    round.until(fire, 2.0, |round| round.find("hulk").is_none());
    round.step(&[]);
    assert_eq!(count(&round, Kind::Flyer(Flyer::Drifter)), 3);
}

#[test]
fn a_ward_comes_and_goes() {
    let keys = [("orb.ward_every", 4.0), ("orb.ward_stays", 2.0)];
    let mut round = stage("spacebox", &[&at("orb", -22.0, -12.0, "")]).with(&keys);
    let wards = [3.9, 0.2, 2.0].map(|time| {
        round.wait(time);
        count(&round, Kind::Pickup(Pickup::Ward))
    });
    assert_eq!(wards, [0, 1, 0]);
}

#[test]
fn a_raised_ward_destroys_the_first_box_only() {
    let parts = [
        &*at("orb", 0.0, 0.0, ""),
        &at("ward", 0.0, 0.0, ""),
        &at("drifter", 5.0, 0.0, "velocity = [-4, 0, 0]"),
        &at("drifter", -12.0, 0.0, "velocity = [4, 0, 0]; name = \"second\""),
    ];
    let mut round = stage("spacebox", &parts).start();
    round.wait(0.1);
    assert!(!round.get("orb").guarded);
    round.until(Command::secondary(), 2.0, |round| round.find("drifter").is_none());
    assert_eq!((round.health("orb"), round.get("orb").guarded), (100.0, false));
    round.until(Command::secondary(), 5.0, |round| round.health("orb") < 100.0);
}

#[test]
fn monsters_sweep_rebound_descend_fire_and_land() {
    let parts = [
        &*at("ship", 0.0, -11.0, ""),
        &at("crab", 18.0, 0.0, "velocity = [3, 0, 0]"),
        &at("squid", -20.0, 9.0, "velocity = [6, 0, 0]"),
    ];
    let mut round = stage("invaders", &parts).with(&[("ship.lives", 9.0)]);
    round.wait(3.0);
    let (crab, squid) = (round.get("crab"), round.get("squid"));
    assert!(crab.velocity.x < -2.0 && crab.position.y < -1.0 && squid.velocity.x > 5.0);
    assert!(
        round.wait(30.0).iter().any(|event| matches!(event, SimEvent::Fired { seat: None, .. }))
    );

    let parts = [&*at("ship", -20.0, -4.0, ""), &at("crab", 0.0, -11.0, "")];
    let mut round = stage("invaders", &parts).with(&[("ship.descent", 0.5)]);
    round.wait(4.0);
    let verdict = round.ended().unwrap();
    assert_eq!(verdict.reason, Reason::Overrun);
    assert_near(verdict.decided.as_seconds(), 2.0, 0.3);
}

#[test]
fn the_ship_keeps_to_the_lower_field() {
    let mut round = stage("invaders", &[&at("ship", 0.0, -11.0, "")]).start();
    round.hold(Command::default().flying(Vec2::ONE), 3.0);
    let ship = round.get("ship").position;
    assert!((-4.0..-2.5).contains(&ship.y) && (20.0..Field::HALF.x).contains(&ship.x), "{ship}");
}

#[test]
fn a_missile_kills_a_monster_whose_wreck_kills_the_one_beneath() {
    let parts = [
        &*at("ship", -15.0, -11.0, ""),
        &at("crab", 0.0, 9.0, ""),
        &at("crab", 0.0, 2.0, "name = \"beneath\""),
        &at("missile", 0.0, 6.0, "velocity = [0, 30, 0]"),
    ];
    let mut round = stage("invaders", &parts).with(&[("crab.speed", 0.1)]);
    round.wait(0.3);
    assert!(round.find("crab").is_none() && round.find("beneath").is_some());
    round.until(default(), 2.0, |round| round.find("beneath").is_none());
}

#[test]
fn a_cluster_bomb_bursts_in_eight_directions_and_there_are_few() {
    let mut round =
        stage("invaders", &[&at("ship", 0.0, -11.0, ""), &at("bombs", 0.0, -11.0, "")]).start();
    round.wait(0.1);
    let stock = round.get("ship").slot(1).unwrap().ammo.unwrap();
    round.hold(Command::secondary(), 0.02);
    round.until(default(), 2.0, |round| count(round, Kind::Shot(Shot::Flak)) == 0);
    round.step(&[]);
    let snapshot = round.snapshot();
    let eighth = |velocity: Vec3| (velocity.xy().to_angle().to_degrees() / 45.0).round() as i32 & 7;
    let shards = snapshot.things.iter().filter(|thing| matches!(thing.kind, Kind::Shot(_)));
    let mut ways: Vec<_> = shards.map(|shard| eighth(shard.velocity)).collect();
    ways.sort();
    assert_eq!(ways, [0, 1, 2, 3, 4, 5, 6, 7]);
    round.hold(Command::secondary(), 9.0);
    assert_eq!(round.tally().shots, stock);
}

#[test]
fn shots_knock_a_bunker_apart() {
    let mut round =
        stage("invaders", &[&at("ship", 0.0, -11.0, ""), &at("bunker", 0.0, -6.0, "")]).start();
    round.hold(Command::fire(), 0.02);
    round.wait(1.0);
    assert!(round.get("bunker").position.y > -5.8);
}

#[test]
fn the_jet_follows_the_pointer_within_the_screen() {
    let mut round = stage("skyline", &[&at("jet", -16.0, 0.0, "")]).start();
    round.hold(toward(3.0, 5.0), 2.0);
    assert!(round.get("jet").position.distance(vec3(3.0, 5.0, 0.0)) < 0.1);
    round.hold(toward(90.0, -90.0), 3.0);
    assert!(Field::WHOLE.contains(round.get("jet").position.xy()));
}

#[test]
fn enemies_enter_from_the_right_a_second_apart_at_seeded_heights_and_leave() {
    let heights = |seed| {
        let parts = ["waves = [{ drone = 4 }, { drone = 1 }]", &at("jet", -20.0, 12.4, "")];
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
fn a_touch_destroys_both_and_the_round_plays_on_after_the_last_life() {
    let parts = [&*at("jet", 0.0, 0.0, ""), &at("gunship", 4.0, 0.0, "velocity = [-8, 0, 0]")];
    let mut round = stage("skyline", &parts).with(&[("ship.lives", 1.0), ("world.aftermath", 1.0)]);
    round.until(default(), 2.0, |round| round.snapshot().player(Seat::One).is_none());
    round.wait(0.9);
    assert!(round.find("gunship").is_none() && round.outcome() == Outcome::Running);
    round.wait(0.2);
    assert_eq!(round.outcome(), Outcome::Lost);
}

#[test]
fn a_power_up_adds_to_the_volley() {
    let volley = |gift: &str| {
        let mut round =
            stage("skyline", &[&at("jet", 0.0, 0.0, ""), &at(gift, 0.0, 0.0, "")]).start();
        round.wait(0.1);
        round.hold(Command::fire(), 0.05);
        round.snapshot().things.iter().filter(|thing| matches!(thing.kind, Kind::Shot(_))).count()
    };
    assert_eq!([volley("shield"), volley("upgrade")], [1, 2]);
}

#[test]
fn ten_endless_minutes_leave_the_bodies_bounded() {
    ["spacebox", "invaders", "skyline"].into_par_iter().for_each(|mode| {
        let mut round = built_in(&format!("{mode}-endless")).start();
        for _ in 0..120 {
            round.meddle(|world| world.resource_mut::<carom::sim::MatchState>().lives = Some(99));
            round.autoplay(5.0);
            assert!(round.bodies() < 400, "{}", round.report());
            if round.ended().is_some() {
                // Lives do not help once a monster lands.
                assert_eq!(round.ended().unwrap().reason, Reason::Overrun);
                round = round.setup().clone().seeded(round.now().0.into()).start();
            }
        }
    });
}
