//! The built-in machines: each does its job, in a real round.

use std::sync::Arc;

use bevy::prelude::*;
use carom::{
    Command, Kind, Round, Setup,
    data::tuning::Overrides,
    replay::{Playback, Recorder, Replay},
    round::Edit,
    sim::SimEvent,
};

use crate::support::*;

const PREFABS: [&str; 18] = [
    "see_saw",
    "wrecking_ball",
    "swing_gate",
    "deflector",
    "flipper",
    "belt",
    "fan",
    "magnet",
    "turntable",
    "spring_pad",
    "rope_bridge",
    "dominoes",
    "tower",
    "crumbling_floor",
    "glass",
    "door",
    "boulder",
    "pillar",
];

/// The prefab `kind` at the origin, named `it`, on a floor with `others`.
fn with_machine(kind: &str, others: &[&str]) -> Round {
    sandbox(&[&[FLOOR, &object(kind, [0.0; 3], "name = 'it'")], others].concat()).start()
}

fn tank_at(x: f32, z: f32) -> String {
    object("tank", [x, 0.8, z], "")
}

fn map(rows: &str) -> Setup {
    sandbox(&[&format!(
        "[map]\nrows = '''\n{rows}\n'''\n[legend]\nP = {{ kind = 'tank', name = 'tank' }}"
    )])
}

#[test]
fn a_belt_brings_a_crate_and_a_tank_to_its_speed_and_follows_the_tuning() {
    let belt = object("belt", [0.0; 3], "size = [80, 0.2, 8]");
    let mut round =
        sandbox(&[FLOOR, &belt, &object("crate", [-30.0, 0.62, 2.0], ""), &tank_at(-30.0, -2.0)])
            .start();
    for speed in [4.0, -2.0] {
        round.edit(&Edit::Retune(
            Overrides::assignment(&format!("machines.belt_speed={speed}")).unwrap(),
        ));
        round.wait(1.5);
        assert_near(round.get("crate").velocity.x, speed, 0.02);
        assert_near(round.get("tank").velocity.x, speed, 0.02);
    }
}

#[test]
fn a_row_of_belts_carries_a_crate_over_its_joins() {
    let belts = object("belt", [0.0; 3], "grid = [6, 1, 1]");
    let mut round = sandbox(&[FLOOR, &belts, &object("crate", [-5.0, 0.62, 0.0], "")]).start();
    round.wait(0.8);
    for _ in 0..15 {
        round.wait(0.1);
        assert_near(round.get("crate").velocity.distance(Vec3::X * 4.0), 0.0, 0.1);
    }
}

#[test]
fn a_bridge_carries_a_tank_and_drops_it_once_it_is_cut() {
    let mut round = map("P..___...\n...___...").start();
    round.hold(steer(1.0, 0.0), 3.0);
    assert!(round.find("tank").is_none(), "with no bridge, it falls");

    let bridged = map("P.._r_....");
    let mut round = bridged.start();
    round.until(steer(0.6, 0.0), 3.0, |round| round.get("tank").position.x > -1.2);
    round.wait(3.0);
    assert!((-0.6..-0.25).contains(&round.get("tank").foot().y), "{}", round.get("tank").foot());
    round.until(steer(1.0, 0.0), 2.0, |round| round.get("tank").position.x > 4.0);
    assert_near(round.get("tank").foot().y, 0.0, 0.3);

    let mut round = bridged.start();
    let plank = round.snapshot().all(Kind::Slab).nth(2).unwrap().id;
    round.edit(&Edit::Delete(plank));
    round.hold(steer(0.6, 0.0), 4.0);
    assert!(round.find("tank").is_none());
}

#[test]
fn a_tank_drives_over_a_see_saw_and_tips_it() {
    let mut round = with_machine("see_saw", &[&tank_at(-7.0, 0.0)]);
    round.until(steer(0.6, 0.0), 5.0, |round| round.get("tank").position.x > 6.0);
    assert!((round.get("it.plank").rotation * Vec3::X).y < -0.1);
    assert_eq!(round.health("tank"), 100.0);
}

#[test]
fn a_wrecking_ball_keeps_swinging_and_crushes_what_stands_in_its_way() {
    let mut round = with_machine("wrecking_ball", &[]);
    round.wait(60.0);
    round.until(default(), 3.0, |round| round.get("it.ball").velocity.x > 7.0);

    let mut round = with_machine("wrecking_ball", &[&tank_at(2.0, 0.0)]);
    round.wait(1.0);
    assert!(round.health("tank") < 25.0, "{}", round.health("tank"));
}

#[test]
fn a_gate_and_a_door_let_a_tank_through_and_shut_behind_it() {
    for symbol in ["g", "n"] {
        let mut round = map(&format!("....#.....\nP...{symbol}.....\n....#.....")).start();
        let leaf = |round: &Round| *round.snapshot().all(Kind::Slab).next().unwrap();
        let shut = leaf(&round).position;
        round.until(steer(1.0, 0.0), 4.0, |round| round.get("tank").position.x > 5.0);
        round.wait(5.0);
        assert_near(leaf(&round).position.distance(shut), 0.0, 0.05);
    }
}

#[test]
fn a_flipper_and_a_spring_pad_throw_what_presses_their_plates() {
    let mut round =
        with_machine("flipper", &[&object("sphere", [0.8, 0.5, -3.0], "velocity = [0, 0, 4]")]);
    round.until(default(), 3.0, |round| round.get("sphere").velocity.length() > 10.0);
    assert!(round.get("sphere").velocity.z < -6.0);

    let mut round = with_machine("spring_pad", &[&tank_at(-5.0, 0.0)]);
    // v² / 2g is 3.4 m.
    round.until(steer(1.0, 0.0), 2.0, |round| round.get("tank").foot().y > 3.0);
    round.wait(2.0);
    assert_eq!(round.health("tank"), 100.0);
    assert!(round.get("it.pad").position.y < 0.06);
}

#[test]
fn a_fan_blows_and_a_magnet_draws_within_their_range_only() {
    let sphere = |name: &str, x, z| object("sphere", [x, 0.5, z], &format!("name = '{name}'"));
    let mut round = with_machine(
        "fan",
        &[
            &sphere("near", 6.0, 0.0),
            &sphere("aside", 3.0, 3.0),
            &sphere("behind", -2.0, 0.0),
            &tank_at(2.0, 0.0),
        ],
    );
    round.wait(0.5);
    assert!(round.get("near").velocity.x > 4.0 && round.get("tank").velocity.x > 3.0);
    assert_near(
        round.get("aside").velocity.length() + round.get("behind").velocity.length(),
        0.0,
        0.01,
    );

    let mut round = with_machine("magnet", &[&sphere("far", 0.0, 6.5), &tank_at(4.0, 0.0)]);
    round.wait(2.0);
    assert_near(round.get("tank").position.x, 1.55, 0.05);
    assert_near(round.get("far").position.z, 6.5, 0.01);
    round.until(steer(1.0, 0.0), 3.0, |round| round.get("tank").position.x > 7.0);
}

#[test]
fn a_turntable_carries_its_load_round_and_takes_a_new_speed_without_a_jump() {
    let mut round =
        with_machine("turntable", &[&object("crate", [1.5, 0.62, 0.0], ""), &tank_at(-1.5, 0.0)]);
    round.wait(1.5);
    assert_near(round.get("crate").position.xz().distance(vec2(0.0, -1.5)), 0.0, 0.2);
    assert_near(round.get("tank").position.xz().distance(vec2(0.0, 1.5)), 0.0, 0.2);
    round.edit(&Edit::Retune(Overrides::assignment("machines.turntable_spin=-30").unwrap()));
    round.wait(1.0);
    assert_near(round.get("it").rotation.angle_between(Quat::IDENTITY).to_degrees(), 60.0, 1.0);
}

#[test]
fn dominoes_and_a_tower_stand_until_a_blast_topples_them() {
    for (kind, last, x) in [("dominoes", "it.domino-5", -4.5), ("tower", "it.stone-4", -1.5)] {
        let mut round = with_machine(kind, &[&object("grenade", [x, 0.22, 0.0], "lifetime = 3")]);
        let height = round.get(last).position.y;
        round.wait(2.9);
        assert_near(round.get(last).position.y, height, 0.03);
        round.wait(5.0);
        assert!(round.get(last).position.y < height * 0.6, "{kind}");
    }
}

#[test]
fn a_crumbling_floor_holds_a_tank_that_keeps_going_and_drops_one_that_stops() {
    let level = map("P.hhh......");
    let mut round = level.start();
    round.until(steer(1.0, 0.0), 3.0, |round| round.get("tank").position.x > 2.0);
    round.wait(2.0);
    assert_eq!((round.health("tank"), round.snapshot().all(Kind::Slab).count()), (100.0, 0));

    let mut round = level.start();
    round.until(steer(0.5, 0.0), 3.0, |round| round.get("tank").position.x > -6.2);
    round.wait(3.0);
    assert!(round.find("tank").is_none());
}

#[test]
fn glass_stops_a_slow_tank_and_lets_a_fast_one_through() {
    for (throttle, breaks) in [(0.6, false), (1.0, true)] {
        let mut round = with_machine("glass", &[&tank_at(-5.0, 0.0)]);
        round.hold(steer(throttle, 0.0), 1.2);
        assert_eq!(
            (round.find("it").is_none(), round.get("tank").position.x > 2.0),
            (breaks, breaks)
        );
    }
}

#[test]
fn every_machine_holds_together_in_every_mode() {
    for (mode, vehicle) in [
        ("arena", "tank"),
        ("ball", "ball"),
        ("spacebox", "orb"),
        ("invaders", "ship"),
        ("skyline", "jet"),
    ] {
        let enemy = if mode == "arena" { "turret" } else { "drifter" };
        let goal = if mode == "ball" {
            object("goal", [-20.0, 0.0, 0.0], "")
        } else {
            object(enemy, [-20.0, 10.0, 0.0], "")
        };
        for kind in PREFABS {
            let floor = block([5.0, -0.5, 0.0], [24.0, 1.0, 12.0], "");
            let ground = if kind == "rope_bridge" { 2.0 } else { 0.0 };
            let parts = [
                "time_limit = 60",
                &floor,
                &goal,
                &object(vehicle, [-6.0, 1.0, 0.0], ""),
                &object(kind, [8.0, ground, 0.0], ""),
            ];
            let mut round = level(mode, &parts).start();
            let count = round.snapshot().things.iter().filter(|thing| thing.part.is_some()).count();
            round.wait(1.0);
            let things = round.snapshot().things;
            let in_place = things
                .iter()
                .filter(|thing| thing.part.is_some() && (thing.position.x - 8.0).abs() < 6.0);
            assert!(count > 0 && in_place.count() == count, "{kind} in {mode}");
        }
    }
}

#[test]
fn a_replay_of_the_showroom_verifies_and_shows_its_machines() {
    let mut round = built_in("showroom").start();
    let mut recorder = Recorder::new(&round);
    for tick in 0..1200u16 {
        let aim = vec3(f32::from(tick) / 40.0 - 15.0, 0.0, 5.0);
        let command = Command::fire().aiming(aim).steering(vec2(0.4, 0.1));
        recorder.step(&mut round, &[command, default(), default(), default()]);
    }
    let replay = Arc::new(Replay::from_bytes(&recorder.finish(&round).to_bytes()).unwrap());
    assert_eq!(replay.rerun(replay.length()).unwrap().mismatch, None);
    assert!(replay.events().iter().any(|(_, event)| matches!(event, SimEvent::Switched { .. })));

    let mut playback = Playback::new(replay);
    assert_eq!(playback.scenery(round.now()).links, round.scenery().links);
    let summary = |snapshot: carom::sim::Snapshot| -> Vec<_> {
        snapshot
            .things
            .iter()
            .map(|thing| (thing.id, thing.part, thing.is_on, thing.banks, thing.firer))
            .collect()
    };
    assert_eq!(summary(playback.snapshot(round.now())), summary(round.snapshot()));
}

#[test]
fn a_wall_shelters_from_wind() {
    let mut round = with_machine(
        "fan",
        &[&block([3.0, 2.0, 0.0], [1.0, 4.0, 6.0], ""), &object("crate", [6.0, 0.6, 0.0], "")],
    );
    round.wait(1.0);
    assert_near(round.get("crate").position.x, 6.0, 0.01);
}
