//! The measures of a throw and of the ball against closed forms, and fits against real rounds.

use carom::{
    data::tuning::Key,
    lab::{Brief, Measure, Subject, Wish},
    prelude::*,
};
use proptest::prelude::*;
use tempfile::tempdir;

use crate::{process::*, support::*};

fn tuned(keys: &[(&str, f32)]) -> Tuning {
    keys.iter().fold(Setup::floor(), |setup, &(key, value)| setup.set(key, value).unwrap()).tuning()
}

#[track_caller]
fn assert_within(percent: f32, actual: Option<f32>, expected: f32) {
    assert_near(actual.unwrap(), expected, expected.abs() * percent / 100.0);
}

/// A throw with no drag, worked out from the tuning alone.
struct Parabola {
    time: f32,
    forward_speed: f32,
    apex: f32,
    impact_speed: f32,
}

impl Parabola {
    fn of(tuning: &Tuning, distance: f32) -> Self {
        let (gravity, grenade) = (tuning.world.gravity, tuning.grenade);
        let time = grenade.flight_time * (0.62 + 0.38 * distance / grenade.range);
        let start = 0.96 - grenade.radius;
        let rise = gravity * time / 2.0 - start / time;
        let apex = start + rise * rise / (2.0 * gravity);
        Self {
            time,
            forward_speed: distance / time,
            apex,
            impact_speed: (2.0 * gravity * apex).sqrt(),
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_throw_and_its_bounce_match_closed_forms(
        distance in 2.0f32..19.0,
        gravity in 6.0f32..50.0,
        restitution in 0.2f32..0.9,
        radius in 0.1f32..0.5,
    ) {
        let tuning = tuned(&[("world.gravity", gravity), ("grenade.restitution", restitution), ("grenade.radius", radius), ("grenade.rolling_resistance", 0.3)]);
        let expected = Parabola::of(&tuning, distance);
        let throw = lab::throw(&tuning, distance);
        assert_within(0.2, throw.apex, expected.apex);
        assert_within(0.2, throw.first_contact, distance);
        assert_within(0.2, throw.contact_time, expected.time);
        assert_within(1.0, throw.bounce_height, expected.apex * restitution * restitution);
        assert_within(1.0, throw.bounce_ratio, restitution * restitution);
    }

    #[test]
    fn the_roll_matches_its_closed_form(
        distance in 8.0f32..19.0,
        restitution in 0.0f32..0.7,
        resistance in 0.05f32..0.3,
backspin in 0.0f32..1.2,
    ) {
        let tuning = tuned(&[("grenade.backspin", backspin), ("grenade.friction", 3.0), ("grenade.restitution", restitution), ("grenade.rolling_resistance", resistance)]);
        let parabola = Parabola::of(&tuning, distance);
        let gravity = tuning.world.gravity;

        // It grips at the first contact. Each contact's impulse then takes some of its spin, but no more
// than it has, and the next contact passes that on to its speed.
        let mut speed = parabola.forward_speed * (5.0 - 2.0 * backspin) / 7.0;
        let mut impact = parabola.impact_speed;
        let (mut roll, mut time) = (0.0, parabola.time);
        while impact > 1e-4 {
            let hop = 2.0 * restitution * impact / gravity;
            roll += speed * hop;
            time += hop;
            speed -= 2.0 / 7.0 * speed.min(2.5 * resistance * (1.0 + restitution) * impact);
            impact *= restitution;
        }
        prop_assume!(speed > 1.0);
        let deceleration = 5.0 / 7.0 * resistance * gravity;

        let throw = lab::throw(&tuning, distance);
assert_within(1.0, throw.rest_distance, roll + speed * speed / (2.0 * deceleration));
assert_within(1.0, throw.rest_time, time + speed / deceleration);
    }
}

proptest! {
#![proptest_config(seeded(60))]

#[test]
fn a_bouncing_grenade_never_gains_energy(
 height in prop::sample::select(vec![0.22, 0.225, 0.3, 2.0]),
 velocity in prop::array::uniform3(-12.0f32..12.0),
 tilt in prop::sample::select(vec![0.0, 0.3, 12.0]),
 restitution in 0.0f32..1.0,
 friction in 0.0f32..2.0,
) {
 let slope = block([0.0, -0.5, 0.0], [900.0, 1.0, 900.0], &format!("rotation = [0, 0, {tilt}]"));
 let mut round = sandbox(&[&slope]).with(&[("grenade.fuse", 60.0), ("grenade.restitution", restitution), ("grenade.friction", friction)]);
 let grenade = Object::new(Kind::Shot(Shot::Grenade), Vec3::Y * (height + 0.02 * f32::min(tilt, 1.0)));
 let id = round.place(grenade.moving(velocity.into())).unwrap();
 let energy = |round: &Round| {
  let Thing { position, velocity, angular_velocity, .. } = round.get(id);
  25.0 * position.y + velocity.length_squared() / 2.0 + 0.2 * (angular_velocity * 0.22).length_squared()
 };
 let start = energy(&round);
 for _ in 0..50 {
  round.wait(0.1);
  prop_assert!(energy(&round) < start * 1.01 + 0.1, "{} from {start}", energy(&round));
 }
}
}

#[test]
fn what_never_happens_is_null() {
    let folder = tempdir().unwrap();
    let throw = |key: &str| json(folder.path(), &["throw", "--distance", "12", "--set", key]);
    let endless = throw("grenade.rolling_resistance=0");
    assert!(
        endless["rest_distance"].is_null()
            && endless["rest_time"].is_null()
            && endless["apex"].is_number()
    );
    let dead = throw("grenade.restitution=0");
    assert!(dead["bounce_height"].is_null() && dead["rest_time"].is_number());
    // It bounces once and floats away.
    let weightless = throw("world.gravity=0");
    assert!(weightless["bounce_height"].is_null() && weightless["first_contact"].is_number());
    assert_eq!(throw("grenade.fuse=0.05"), throw("grenade.fuse=60"));
    assert!(json(folder.path(), &["ball", "--set", "ball.jump_speed=0"])["jump_height"].is_null());
}

#[test]
fn a_rolling_grenade_slows_at_five_sevenths_of_its_resistance_and_sleeps() {
    let mut round =
        Setup::floor().with(&[("grenade.fuse", 60.0), ("grenade.rolling_resistance", 0.1)]);
    let grenade = round
        .place(Object::new(Kind::Shot(Shot::Grenade), Vec3::Y * 0.22).moving(Vec3::X * 5.0))
        .unwrap();
    round.set_angular_velocity(grenade, Vec3::NEG_Z * 5.0 / 0.22).unwrap();
    round.wait(1.0);
    assert_near(round.get(grenade).velocity.x, 5.0 - 5.0 / 7.0 * 0.1 * 25.0, 0.03);
    round.wait(3.0);
    assert_near(round.get(grenade).position.x, 25.0 / (2.0 * 5.0 / 7.0 * 2.5), 0.07);
    assert_eq!(round.get(grenade).velocity, Vec3::ZERO);
}

#[test]
fn the_ball_matches_closed_forms() {
    for (acceleration, top_speed, brake, jump) in
        [(17.0, 15.0, 30.0, 9.0), (6.0, 25.0, 12.0, 14.0), (20.0, 12.0, 9.0, 6.0)]
    {
        let ball = lab::ball(&tuned(&[
            ("ball.linear_damping", 0.0),
            ("ball.angular_damping", 0.0),
            ("ball.acceleration", acceleration),
            ("ball.top_speed", top_speed),
            ("ball.brake", brake),
            ("ball.jump_speed", jump),
        ]));
        assert_within(0.1, ball.top_speed, top_speed);
        assert_within(1.0, ball.time_to_top_speed, 0.99 * top_speed / acceleration);
        // The brake acts at the start of each tick, which saves half a tick's travel.
        assert_within(1.0, ball.braking_distance, top_speed * (top_speed / brake - DT) / 2.0);
        assert_within(1.0, ball.braking_time, top_speed / brake);
        assert_within(1.0, ball.jump_height, jump * jump / 50.0);
        assert_within(1.0, ball.jump_time, 2.0 * jump / 25.0);
        assert_within(1.0, ball.jump_length, top_speed * 2.0 * jump / 25.0);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_tuning_gives_finite_measures(ends in prop::collection::vec(0.0f32..3.0, 64), distance in 0.1f32..100.0) {
        let keys = Key::all().filter(|key| matches!(key.group, "grenade" | "ball" | "tank" | "world"));
        // Two in three are at a limit.
        let values = keys.zip(ends).map(|(key, end)| {
            let (low, high) = key.range.clone().into_inner();
            (key, low + (high - low) * (end - 1.0).clamp(0.0, 1.0))
        });
        let tuning = Tuning::default().with(&values.collect());
        let (throw, ball) = (lab::throw(&tuning, distance), lab::ball(&tuning));
        for measure in [Subject::Throw, Subject::Ball].into_iter().flat_map(Measure::all_of) {
            prop_assert!(measure.read(&throw, &ball).is_none_or(f32::is_finite), "{measure:?}");
        }
    }
}

#[test]
fn the_brief_is_met_in_a_real_round() {
    let folder = tempdir().unwrap();
    let command = "fit --distance 12 --vary grenade.restitution --vary grenade.backspin \
        --want bounce_ratio=40% --want rest_distance=6 --set grenade.fuse=30 --out feel.toml";
    printed(folder.path(), &command.split_whitespace().collect::<Vec<_>>());

    // Measured here from the positions alone.
    let setup = sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]);
    let mut round = setup.preset(folder.path().join("feel.toml")).unwrap().start();
    round.until(Command::fire().aiming(Vec3::X * 12.0), 1.0, |round| round.tally().grenades == 1);
    let grenade = round.snapshot().things.last().unwrap().id;
    let mut peaks = Vec::new();
    for _ in 0..seconds(15.0).0 {
        let before = round.get(grenade);
        round.step(&[]);
        if before.velocity.y > 0.0 && round.get(grenade).velocity.y <= 0.0 {
            peaks.push(before.foot().y);
        }
    }
    assert_within(1.0, Some(peaks[1] / peaks[0]), 0.4);
    assert_within(1.0, Some(round.get(grenade).position.x - 12.0), 6.0);
}

fn brief(keys: &[&str], wishes: &[&str]) -> Brief {
    Brief {
        tuning: Tuning::default(),
        distance: 12.0,
        keys: keys.iter().map(|name| Key::named(name).unwrap()).collect(),
        wishes: wishes.iter().map(|wish| wish.parse().unwrap()).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_fit_finds_the_measures_of_a_hidden_tuning(
        restitution in 0.15f32..0.85,
        resistance in 0.02f32..0.4,
        flight_time in 0.6f32..1.8,
    ) {
        let keys = ["grenade.restitution", "grenade.rolling_resistance", "grenade.flight_time"];
        let hidden = lab::throw(&tuned(&[(keys[0], restitution), (keys[1], resistance), (keys[2], flight_time)]), 12.0);
        let wishes = [Measure::Apex, Measure::BounceHeight, Measure::RestDistance]
            .map(|measure| Wish::exactly(measure, measure.read(&hidden, &Default::default()).unwrap()));
        let fit = Brief { wishes: wishes.into(), ..brief(&keys, &[]) }.fit().unwrap();
        let throw = lab::throw(&Tuning::default().with(&fit.values), 12.0);
        assert_within(1.0, throw.apex, hidden.apex.unwrap());
        assert_within(1.0, throw.bounce_height, hidden.bounce_height.unwrap());
        assert_within(1.0, throw.rest_distance, hidden.rest_distance.unwrap());
    }
}

#[test]
fn a_fit_moves_only_what_it_must() {
    let keys = ["ball.jump_speed", "ball.brake", "turret.range", "ball.acceleration"];
    let fit = brief(&keys, &["jump_height=3 m", "braking_distance<=10"]).fit().unwrap();
    let (fitted, usual) = (Tuning::default().with(&fit.values), Tuning::default());
    assert!(fit.is_met());
    // A little more than √(2 g h), for the drag.
    assert_near(fitted.ball.jump_speed, 150f32.sqrt() + 0.2, 0.1);
    assert_eq!(
        (fitted.ball.brake, fitted.ball.acceleration, fitted.turret),
        (usual.ball.brake, usual.ball.acceleration, usual.turret)
    );
    assert!(fit.problems().iter().any(|line| line.starts_with("turret.range changes none")));
}

#[test]
fn a_key_that_matters_only_once_another_moves_is_fitted() {
    let keys = ["grenade.restitution", "grenade.backspin", "grenade.friction"];
    let tuning = Setup::floor().preset("ice").unwrap().tuning();
    let wishes = ["bounce_ratio=0.4", "rest_distance=0..6"];
    let fit = Brief { tuning: tuning.clone(), ..brief(&keys, &wishes) }.fit().unwrap();
    assert_eq!(fit.problems(), [""; 0]);
    assert!(lab::throw(&tuning.with(&fit.values), 12.0).rest_distance.unwrap() <= 6.0);
}

#[test]
fn a_jump_out_of_the_world_is_not_measured() {
    for gravity in [0.0, 0.1, 0.3] {
        let ball = lab::ball(&tuned(&[("world.gravity", gravity)]));
        assert_eq!([ball.jump_height, ball.jump_length, ball.jump_time], [None; 3], "{gravity}");
    }
}

#[test]
fn each_key_that_the_panel_offers_moves_some_measure() {
    for subject in [Subject::Throw, Subject::Ball] {
        let measure = |tuning: &Tuning| (lab::throw(tuning, 12.0), lab::ball(tuning));
        let usual = measure(&Tuning::default());
        for key in subject.keys() {
            assert_ne!(
                measure(&tuned(&[(&key.name, key.range.end() * 0.11)])),
                usual,
                "{}",
                key.name
            );
        }
    }
}

#[test]
fn a_wish_out_of_range_is_named_and_the_nearest_tuning_is_written() {
    let folder = tempdir().unwrap();
    let command =
        "fit --distance 12 --vary grenade.restitution --want bounce_ratio=1.5 --out near.toml";
    let output = carom(folder.path(), &command.split(' ').collect::<Vec<_>>()).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        stderr.contains("bounce_ratio of 1.5 is out of range")
            && stderr.contains("at its limit of 1"),
        "{stderr}"
    );
    let nearest = Setup::floor().preset(folder.path().join("near.toml")).unwrap();
    assert_eq!(nearest.tuning().grenade.restitution, 1.0);
    assert!(
        std::fs::read_to_string(folder.path().join("near.toml")).unwrap().starts_with("# Not met")
    );
}

#[test]
fn a_bad_brief_is_refused_with_its_cause() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), "").unwrap();
    for (args, expected) in [
        (
            "--distance 9 --vary grenade.friction --want height=2 --out f",
            "a throw has apex, first_contact",
        ),
        (
            "--distance 9 --vary grenade.frction --want apex=2 --out f",
            "nearest is `grenade.friction`",
        ),
        ("--distance 9 --vary grenade.ricochets --want apex=2 --out f", "whole numbers"),
        ("--distance 9 --vary grenade.friction --want apex=2,5 --out f", "with a point"),
        ("--distance 9 --vary grenade.friction --want apex=nan --out f", "not a number"),
        ("--distance 9 --vary grenade.friction --want apex=3..2 --out f", "2..3"),
        ("--distance 9 --vary grenade.friction --want apex=2 apex=3 --out f", "two wishes"),
        ("--distance 9 --vary grenade.friction --want bounce_height=40% --out f", "`bounce_ratio`"),
        ("--vary grenade.friction --want apex=2 --out f", "--distance"),
        ("--distance -1 --vary grenade.friction --want apex=2 --out f", "from 0.1 to 1000"),
        (
            "--distance 9 --vary grenade.friction --want apex=2 --tuning mine.toml --out mine.toml",
            "would replace the tuning",
        ),
    ] {
        let stderr = refused(carom(folder.path(), &["fit"]).args(args.split(' ')), 2);
        assert!(stderr.contains(expected), "{args}: {stderr}");
    }
    assert!(!folder.path().join("f").exists());
}

#[test]
fn later_tunings_win() {
    let folder = tempdir().unwrap();
    let tuning = |args: &[&str]| printed(folder.path(), &[&["tuning"], args].concat());
    let both = tuning(&["--tuning", "heavy", "--tuning", "moon"]);
    assert!(both.contains("gravity = 4.2\n") && both.contains("mass = 500\n"));
    assert!(tuning(&["--tuning", "moon", "--tuning", "heavy"]).contains("gravity = 50\n"));
}
