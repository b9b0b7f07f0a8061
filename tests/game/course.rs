//! The rules of a ball race: the goal, the time limit, checkpoints and the endless course.

use bevy::prelude::*;
use carom::{
    Kind, Setup, Ticks,
    data::level::Medal,
    sim::{Outcome, Reason, SimEvent},
};

use crate::support::*;

fn race(limit: f32, pieces: &str) -> Setup {
    let track = format!("[track]\npieces = [{{ length = 4, things = \"O\" }}, {pieces}]");
    level("ball", &[&format!("time_limit = {limit}\nmedals = [1, 5, 9]"), &track])
}

const FINISH: &str = "{ length = 20, end = \"goal\" }";

#[test]
fn reaching_the_goal_wins_at_once_with_a_medal() {
    let mut round = race(30.0, FINISH).start();
    round.until(steer(0.0, -1.0), 3.0, |round| round.ended().is_some());
    let report = round.report();
    assert_eq!(
        (report.outcome, report.reason, report.medal, report.damage),
        (Outcome::Won, Some(Reason::Goal), Some(Medal::Silver), 0.0)
    );
    assert_near(report.score as f32, (30.0 - report.seconds) * 100.0 + 500.0, 1.0);
}

#[test]
fn time_is_up_on_exactly_the_tick_of_the_limit() {
    for (limit, tick) in [(3.0, 360), (0.35, 42), (7.1, 852)] {
        let mut round = race(limit, FINISH).start();
        round.run_for(Ticks(tick - 1));
        assert_eq!(round.outcome(), Outcome::Running);
        round.step(&[]);
        assert_eq!((round.outcome(), round.report().reason), (Outcome::Lost, Some(Reason::TimeUp)));
    }
}

#[test]
fn losing_all_health_loses_the_race() {
    let mut round = race(30.0, &format!("{{ length = 20, things = \"X\" }}, {FINISH}"))
        .with(&[("boxes.damage", 50.0)]);
    round.until(steer(0.0, -1.0), 4.0, |round| round.ended().is_some());
    assert_eq!((round.report().reason, round.report().health), (Some(Reason::Destroyed), 0.0));
}

#[test]
fn a_fall_costs_damage_and_returns_to_the_last_checkpoint_with_the_clock_running() {
    let pieces = format!(
        "{{ length = 10, end = \"checkpoint\" }}, {{ length = 10, end = \"checkpoint\" }}, {{ gap = 200 }}, {FINISH}"
    );
    let mut round = race(30.0, &pieces).with(&[("ball.fall_damage", 20.0)]);
    round.until(steer(0.0, -1.0), 6.0, |round| round.tally().respawns == 1);
    round.wait(1.0);
    let snapshot = round.snapshot();
    let ball = snapshot.all(Kind::Ball).next().unwrap();
    assert!(ball.position.abs_diff_eq(vec3(0.0, 0.5, -23.0), 0.05) && ball.shield > Ticks(0));
    assert_eq!(
        (round.report().health, snapshot.countdown),
        (80.0, Some(Ticks(3600) - round.now()))
    );
}

#[test]
fn a_clock_and_a_gate_each_add_time_once() {
    let mut round = race(
        30.0,
        &format!("{{ length = 6, things = \"t\", end = \"gate\" }}, {{ length = 60 }}, {FINISH}"),
    )
    .with(&[("pickup.time", 5.0), ("course.gate_time", 10.0)]);
    round.hold(steer(0.0, -1.0), 1.2);
    round.until(steer(0.0, 1.0), 4.0, |round| {
        round.snapshot().all(Kind::Ball).all(|ball| ball.position.z > -6.0)
    });
    assert_eq!(round.snapshot().countdown, Some(Ticks(45 * 120) - round.now()));
}

#[test]
fn the_endless_course_follows_its_seed_grows_harder_and_stays_small() {
    let scenery = |seed| built_in("ball-endless").seeded(seed).start().scenery().clone();
    assert_eq!(scenery(1), scenery(1));
    assert_ne!(scenery(1), scenery(2));

    let mut round =
        built_in("ball-endless").with(&[("ball.health", 1000.0), ("course.gate_time", 60.0)]);
    let width = |round: &carom::Round| round.scenery().route.last().unwrap().frame.width;
    let initial_width = width(&round);
    let events = round.autoplay(180.0);
    let gates = events
        .iter()
        .filter(|event| matches!(event, SimEvent::Reached { kind: Kind::Gate, .. }))
        .count();
    assert!(gates >= 10, "{gates} gates");
    assert!(width(&round) < initial_width - 1.0);
    assert!(round.snapshot().all(Kind::Gate).count() <= 4 && round.scenery().route.len() < 2000);
}
