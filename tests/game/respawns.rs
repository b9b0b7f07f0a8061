//! Respawning: where a vehicle comes back, and that the place is safe.

use bevy::prelude::*;
use carom::{
    Kind, Level, Round, Setup,
    data::level::{Category, Mode},
    round::Edit,
    sim::{LayerMask, Seat, SimEvent, Thing},
};
use rayon::prelude::*;

use crate::support::*;

fn player(round: &Round, seat: Seat) -> Thing {
    *round.snapshot().player(seat).unwrap()
}

/// Drops these players out of the world in one tick, and steps until they have respawned.
fn fall_and_respawn(round: &mut Round, seats: &[Seat]) {
    let respawns = round.tally().respawns + seats.len() as u32;
    for (&seat, x) in seats.iter().zip([0.0, 10.0, 20.0, 30.0]) {
        round.edit(&Edit::Move(player(round, seat).id, vec3(x, -500.0, 0.0)));
    }
    round.until(default(), 5.0, |round| round.tally().respawns >= respawns);
}

fn course(pieces: &str, more: &str) -> Setup {
    level("ball", &[&format!("time_limit = 60\n[track]\npieces = [{pieces}]"), more])
}

const GAP_THEN_GOAL: &str = "{ gap = 30 }, { length = 12, end = \"goal\" }";

#[test]
fn a_ball_does_not_respawn_inside_a_box() {
    let pieces = format!(
        "{{ length = 6 }}, {{ length = 2, things = \"X\", end = \"checkpoint\" }}, {GAP_THEN_GOAL}"
    );
    let mut round =
        course(&pieces, &object("ball", [2.0, 0.5, -2.0], "velocity = [0, 0, -12]")).start();
    round.wait(6.0);
    assert_eq!((round.tally().respawns, round.health("ball")), (1, 80.0));
    assert!(round.get("ball").position.distance(vec3(0.0, 0.5, -7.0)) < 2.5);
}

#[test]
fn a_ball_does_not_respawn_over_a_gap() {
    let pieces = format!(
        "{{ length = 8 }}, {{ gap = 3, end = \"checkpoint\" }}, {{ length = 3 }}, {GAP_THEN_GOAL}"
    );
    let mut round =
        course(&pieces, &object("ball", [0.0, 0.5, -2.0], "velocity = [0, 6, -16]")).start();
    round.wait(8.0);
    assert_eq!((round.tally().respawns, round.health("ball")), (1, 80.0));
    assert!((-14.0..-11.0).contains(&round.get("ball").position.z));
}

#[test]
fn a_ball_does_not_respawn_under_a_crusher_or_in_the_path_of_a_spinner() {
    for hazard in
        ["size = [3, 1, 3]; crush = [0, -3, 0]; period = 2", "size = [5, 8, 0.4]; spin = 90"]
    {
        let parts =
            [FLOOR, &object("ball", [1.0, 0.5, 1.0], ""), &object("box", [0.0, 3.5, 0.0], hazard)];
        let mut round = sandbox(&parts).start();
        fall_and_respawn(&mut round, &[Seat::One]);
        let respawned_at = round.get("ball").position;
        round.wait(5.0);
        assert_eq!((round.tally().respawns, round.health("ball")), (1, 80.0), "{hazard}");
        assert!(round.get("ball").position.distance(respawned_at) < 0.1, "{hazard}");
    }
}

#[test]
fn balls_that_respawn_together_do_not_overlap() {
    let pieces = "{ length = 4, things = \"OOOO\" }, { length = 4, end = \"checkpoint\" }, { length = 40, end = \"goal\" }";
    let mut round = Setup { players: 4, ..course(pieces, "") }.start();
    let seats = [Seat::One, Seat::Two, Seat::Three, Seat::Four];
    for _ in 0..130 {
        round.step(&[steer(0.0, -1.0); 4]);
    }
    fall_and_respawn(&mut round, &seats);
    let positions = seats.map(|seat| player(&round, seat).position);
    for (index, position) in positions.iter().enumerate() {
        assert!(position.distance(vec3(0.0, 0.5, -7.0)) < 3.0, "{positions:?}");
        assert!(
            positions[..index].iter().all(|other| other.distance(*position) > 1.0),
            "{positions:?}"
        );
    }
}

#[test]
fn tanks_respawn_apart_when_every_spawn_point_is_blocked() {
    let tank = |name, x| object("tank", [x, 0.8, 0.0], &format!("name = \"{name}\""));
    let versus = "kind = \"versus\"";
    let mut round = level("arena", &[versus, FLOOR, &tank("a", -9.0), &tank("b", 9.0)]).start();
    for x in [-9.0, 9.0] {
        let brick = carom::data::level::Object::new(Kind::Brick, vec3(x, 1.2, 0.0));
        round.edit(&Edit::Place(brick));
    }
    fall_and_respawn(&mut round, &[Seat::One, Seat::Two]);
    let [a, b] = [Seat::One, Seat::Two].map(|seat| player(&round, seat).position);
    assert!(a.distance(b) > 1.6, "{a} {b}");
    for tank in [a, b] {
        assert_near(tank.y, 0.8, 0.1);
        assert!(
            round.spatial_query().overlap_sphere(tank, 0.8, LayerMask::SOLIDS).is_empty(),
            "{tank}"
        );
    }
}

/// Passes the checkpoint `marker` and falls. Describes what is wrong with the respawn, if anything.
fn respawn_problem_at(round: &mut Round, marker: &Thing) -> Option<String> {
    round.edit(&Edit::Move(player(round, Seat::One).id, marker.position - Vec3::Y * 1.4));
    let reached =
        |event: &SimEvent| matches!(*event, SimEvent::Reached { id, .. } if id == marker.id);
    round.until(default(), 0.1, |round| round.events().iter().any(reached));

    fall_and_respawn(round, &[Seat::One]);
    let respawned_at = player(round, Seat::One).position;
    let is_free =
        round.spatial_query().overlap_sphere(respawned_at, 0.5, LayerMask::SOLIDS).is_empty();

    let events = round.wait(4.0);
    let is_hurt = |event: &SimEvent| {
        matches!(event, SimEvent::Hit { seat: Some(_), .. } | SimEvent::Respawned { .. })
    };
    let rests = player(round, Seat::One).ground.is_some() && !events.iter().any(is_hurt);
    let is_near = respawned_at.xz().distance(marker.position.xz()) < 5.0;
    if is_free && rests && is_near {
        None
    } else {
        Some(format!("at {respawned_at}: free {is_free}, rests {rests}, near {is_near}"))
    }
}

/// The result of `respawn_problem_at` for each checkpoint of a course.
fn check_checkpoints(level: Level) -> Vec<Option<String>> {
    let id = level.source.name.clone();
    let endless = level.category == Category::Endless;
    let mut round =
        Setup::new(level).with(&[("ball.fall_damage", 0.0), ("ball.respawn_shield", 0.0)]);
    round.meddle(|world| world.remove_resource::<carom::sim::mechanics::Countdown>());
    // Turrets would shoot a ball that waits anywhere.
    for turret in round.snapshot().enemies() {
        round.edit(&Edit::Delete(turret.id));
    }

    let is_checkpoint = |thing: &&Thing| matches!(thing.kind, Kind::Checkpoint | Kind::Gate);
    let mut results = Vec::new();
    while let Some(&marker) =
        round.snapshot().things.iter().filter(is_checkpoint).find(|marker| marker.spent == 0.0)
    {
        results
            .push(respawn_problem_at(&mut round, &marker).map(|problem| format!("{id} {problem}")));
        if endless && results.len() == 20 {
            break;
        }
    }
    results
}

#[test]
fn every_checkpoint_of_every_built_in_course_is_safe_to_respawn_at() {
    let courses: Vec<_> = Level::built_in().filter(|level| level.mode == Mode::Ball).collect();
    let results: Vec<_> = courses.into_par_iter().flat_map_iter(check_checkpoints).collect();
    assert!(results.len() > 40, "{}", results.len());
    assert_eq!(results.into_iter().flatten().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_ball_waits_until_a_crusher_over_its_whole_floor_has_left_room() {
    let floor = block([0.0, -0.5, 0.0], [6.0, 1.0, 6.0], "");
    let crusher =
        object("box", [0.0, 5.0, 0.0], "size = [6, 2, 6]; crush = [0, -4, 0]; period = 2");
    // From every part of the crusher's cycle.
    for tenths in 0..20u8 {
        let mut round = sandbox(&[&floor, &crusher, &object("ball", [0.0, 0.5, 0.0], "")]).start();
        let id = player(&round, Seat::One).id;
        for _ in 0..12 * u16::from(tenths) {
            round.edit(&Edit::Move(id, vec3(0.0, 12.0, 0.0)));
            round.step(&[]);
        }
        fall_and_respawn(&mut round, &[Seat::One]);
        assert!(
            round
                .spatial_query()
                .overlap_sphere(round.get("ball").position, 0.5, LayerMask::SOLIDS)
                .is_empty()
        );
        round.wait(0.5);
        assert_eq!((round.tally().respawns, round.health("ball")), (1, 80.0), "{tenths}");
    }
}

#[test]
fn a_ball_that_began_on_a_moving_platform_respawns_on_it() {
    let platform = object(
        "platform",
        [0.0, -0.25, 0.0],
        "size = [3, 0.5, 3]; slide = [0, 0, -30]; period = 12",
    );
    let shore = block([0.0, -0.5, -37.0], [6.0, 1.0, 10.0], "");
    for delay in [1.0, 3.0, 6.0, 10.0] {
        let parts = [&*platform, &shore, &object("ball", [0.0, 0.5, 0.0], "")];
        let mut round = sandbox(&parts).with(&[("ball.fall_damage", 0.0)]);
        round.wait(delay);
        fall_and_respawn(&mut round, &[Seat::One]);
        round.wait(0.4);
        let offset = round.get("ball").position - round.get("platform").position;
        assert!(offset.distance(Vec3::Y * 0.75) < 0.4, "after {delay} s: {offset}");
    }
}

#[test]
fn a_respawned_tank_is_traced_under_its_name() {
    let tank = |name, x| object("tank", [x, 0.8, 0.0], &format!("name = \"{name}\""));
    let mut round =
        level("arena", &["kind = \"versus\"", FLOOR, &tank("a", -9.0), &tank("b", 9.0)]).start();
    let mut text = Vec::new();
    let mut trace = carom::round::Trace::new(&round, &mut text).unwrap();
    fall_and_respawn(&mut round, &[Seat::Two]);
    trace.record(&round).unwrap();
    assert_eq!(trace.finish().unwrap(), 2);
    assert_eq!(round.get("b").id, player(&round, Seat::Two).id);
}
