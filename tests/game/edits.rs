//! Live edits: objects that are placed, moved and deleted between ticks.

use bevy::prelude::*;
use carom::{
    Kind, Round,
    data::level::{Gait, Motion, Object},
    replay::{Recorder, Replay},
    round::Edit,
    sim::LayerMask,
};

use crate::support::*;

/// The height of the highest solid at `x`, found by a raycast from above.
fn surface_height(round: &Round, x: f32) -> f32 {
    round
        .spatial_query()
        .raycast(vec3(x, 50.0, 0.0), vec3(x, -1.0, 0.0), LayerMask::SOLIDS)
        .unwrap()
        .point
        .y
}

#[test]
fn three_placements_with_no_tick_between_them_make_a_stack() {
    let mut round = sandbox(&[FLOOR]).start();
    for _ in 0..3 {
        let foot = Vec3::Y * surface_height(&round, 0.0);
        let block = Object::standing(Kind::Crate, Vec3::splat(1.2));
        round.edit(&Edit::Place(block.placed(foot, Quat::IDENTITY)));
    }
    assert_near(surface_height(&round, 0.0), 3.6, 1e-4);
    round.wait(2.0);
    assert_near(surface_height(&round, 0.0), 3.6, 0.02);
}

#[test]
fn a_raycast_sees_a_move_and_a_deletion_at_once() {
    for (kind, height) in [("crate", 1.2), ("brick", 2.4)] {
        let mut round = sandbox(&[FLOOR, &object(kind, [0.0, height / 2.0, 0.0], "")]).start();
        round.wait(1.0);
        let id = round.get(kind).id;
        round.edit(&Edit::Move(id, vec3(9.0, height / 2.0, 0.0)));
        assert_eq!(
            [0.0, 9.0].map(|x| (surface_height(&round, x) * 10.0).round()),
            [0.0, height * 10.0]
        );
        round.edit(&Edit::Delete(id));
        assert_near(surface_height(&round, 9.0), 0.0, 1e-4);

        // Rapier gives the new collider the slot of the old one.
        round.edit(&Edit::Place(Object::new(Kind::Crate, vec3(5.0, 3.0, 0.0))));
        round.wait(1.5);
        assert_near(surface_height(&round, 5.0), 1.2, 0.02);
    }
}

#[test]
fn an_enemy_drives_around_an_obstacle_that_was_placed_or_moved_into_its_way() {
    for (kind, moved) in [(Kind::Box, false), (Kind::Bumper, false), (Kind::Brick, true)] {
        let floor = block([0.0, -0.5, 0.0], [50.0, 1.0, 30.0], "");
        let parts = [
            &*floor,
            &object("tank", [20.0, 0.8, 0.0], ""),
            &object("rusher", [-20.0, 0.8, 0.0], ""),
        ];
        let mut round = sandbox(&parts).start();
        let size = if kind == Kind::Bumper { vec3(12.0, 2.0, 12.0) } else { vec3(2.0, 2.0, 16.0) };
        let wall = |position| Edit::Place(Object { size, ..Object::new(kind, position) });
        if moved {
            round.edit(&wall(vec3(0.0, 1.0, 80.0)));
        }

        // Let the enemy plan its path over the empty floor first.
        round.wait(0.5);
        let change = match round.snapshot().all(Kind::Brick).next() {
            Some(brick) => Edit::Move(brick.id, Vec3::Y),
            None => wall(Vec3::Y),
        };
        round.edit(&change);

        // The enemy never comes within a metre of the middle of the obstacle's face.
        round.until(default(), 9.0, |round| {
            let position = round.get("rusher").position;
            assert!(
                position.z.abs() > 1.5 || position.x.abs() > size.x / 2.0 + 1.0,
                "{kind:?}: {position}"
            );
            position.x > 10.0
        });
    }
}

#[test]
fn whatever_is_placed_the_replay_opens_and_verifies() {
    let mut round = sandbox(&[FLOOR]).start();
    let mut recorder = Recorder::new(&round);
    let plain = Object::new(Kind::Crate, Vec3::Y * 3.0);
    let motion = Some(Motion::new(Gait::Slide, Vec3::X, 2.0));
    let valid = [
        Object { rotation: Quat::from_rotation_y(0.7), ..plain.clone() },
        Object { size: vec3(3.0, 0.5, 1.0), ..plain.clone() },
        Object { velocity: Vec3::X * 9.0, name: Some("thrown".into()), ..plain.clone() },
        Object { motion, ..Object::new(Kind::Platform, Vec3::Y * 9.0) },
    ];
    let invalid = [
        Object { position: Vec3::NAN, ..plain.clone() },
        Object { size: Vec3::ZERO, ..plain.clone() },
        Object { rotation: Quat::from_xyzw(0.0, 0.0, 0.0, 0.0), ..plain },
    ];

    for object in valid.into_iter().chain(invalid) {
        recorder.edit(&mut round, &Edit::Place(object));
        recorder.step(&mut round, &default());
    }

    // As when an object is dragged to the horizon.
    let far = Edit::Move(round.get("thrown").id, Vec3::X * 1e9);
    recorder.edit(&mut round, &far);
    assert_eq!(round.snapshot().things.len(), 4);
    let replay = Replay::from_bytes(&recorder.finish(&round).to_bytes()).unwrap();
    assert_eq!(replay.rerun(replay.length()).unwrap().mismatch, None);
}
