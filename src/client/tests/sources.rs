//! The client's copy of a round: its mirror entities, its collision world and its local seats.

use std::sync::Arc;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use rand::RngExt;

use super::Game;
use crate::{
    Crew, Kind, Setup, Ticks,
    client::{
        camera::CameraRig,
        source::{CollisionWorld, Driver, LocalRound, Mirror, RoundSource},
    },
    data::{Lob, level::Object, tuning::Overrides},
    replay::{Recorder, Replay},
    round::Edit,
    seconds,
    sim::{LayerMask, Seat, SimRng},
    test_support::*,
};

/// A live round that the autopilot plays, and that stops at `end`.
pub(crate) fn live_until(setup: &Setup, end: Ticks) -> RoundSource {
    let mut round = LocalRound::new(setup, Driver::Autopilot);
    round.stop_at(end);
    round.into()
}

/// A replay of the run that `live_until` plays.
pub(crate) fn recording(setup: &Setup, end: Ticks) -> Arc<Replay> {
    let mut round = setup.start();
    let mut crew = Crew::new(setup, 0);
    let mut recorder = Recorder::new(&round);
    while round.now() < end {
        let commands = crew.complete(&round, default());
        recorder.step(&mut round, &commands);
    }
    Arc::new(recorder.finish(&round))
}

impl Game {
    fn from_source(source: RoundSource) -> Self {
        Self::launch(Some(source), 20.0, default())
    }

    fn collision(&self) -> &CollisionWorld {
        self.app.world().resource()
    }
}

#[test]
fn raycasts_in_the_client_agree_with_the_rounds_own() {
    let mut rng = SimRng::new(1);
    let mut hits = 0;
    // Bricks that break, crates that fly, platforms that move, and a course that grows.
    for id in ["arena-07", "arena-16", "ball-13", "ball-19", "ball-endless"] {
        let mut game = Game::from_source(RoundSource::start(&built_in(id), Driver::Autopilot));
        for _ in 0..40 {
            game.run(0.5);
            for thing in &game.view().latest.things {
                let from = thing.position + rng.signed_vec3() * 2.0 + Vec3::Y * 6.0;
                let to = thing.position + rng.signed_vec3() - Vec3::Y * 2.0;
                let mut queries = [game.collision().query(), game.round().spatial_query()];
                if rng.random() {
                    queries = queries.map(|query| query.fixed_only());
                }
                let [client, round] = queries.map(|query| {
                    query.raycast(from, to, LayerMask::SOLIDS).map_or(-1.0, |hit| hit.distance)
                });
                // Parry finds a ray's hit on a cylinder by iteration, to about a millimetre.
                let tolerance = if thing.kind == crate::Kind::Bumper { 3e-3 } else { 1e-3 };
                assert!(
                    (client - round).abs() < tolerance,
                    "{id}, near {thing:?}: {client} and {round}"
                );
                if round > 0.0 {
                    hits += 1;
                }
            }
        }
    }
    assert!(hits > 2000, "{hits}");
}

#[test]
fn the_aim_arc_bounces_according_to_the_current_tuning() {
    let mud = block([0.0, -0.5, 0.0], [100.0, 1.0, 100.0], "surface = \"mud\"");
    let mut game = Game::playing(&sandbox(&[&mud]), 60.0);
    let mut heights = Vec::new();
    for bounce in ["surface.mud_bounce=0.3", "surface.mud_bounce=1"] {
        game.local_round().edit(Edit::Retune(Overrides::assignment(bounce).unwrap()));
        game.run(0.1);
        let tuning = &game.view().tuning;
        let throw = Lob::grenade(tuning).solve(Vec3::Y, Vec3::X * 4.0, tuning);
        let path = throw.predict(game.collision().query(), tuning).path;
        assert_eq!(path, throw.predict(game.round().spatial_query(), tuning).path);
        heights.push(path[100..].iter().map(|at| at.y).fold(0.0, f32::max));
    }
    assert!(heights[0] + 0.2 < heights[1], "{heights:?}");
}

#[test]
fn a_replay_has_the_camera_and_the_shadows_of_its_round() {
    let mut frames_over_movers = 0;
    for id in ["ball-13", "ball-19", "arena-07"] {
        let setup = built_in(id);
        let end = seconds(12.0);
        let mut live = Game::from_source(live_until(&setup, end));
        let mut replay = Game::from_source(RoundSource::watch(recording(&setup, end)).unwrap());
        let mut angles = Vec::new();
        while live.view().latest.now < end {
            live.app.update();
            replay.app.update();
            assert_eq!(live.view().latest.now, replay.view().latest.now);
            let [a, b] = [&live, &replay].map(|game| game.app.world().resource::<CameraRig>().pose);
            assert!(a.translation.distance(b.translation) < 0.3, "{id}: {a:?} and {b:?}");
            angles.push(a.rotation.angle_between(b.rotation).to_degrees());

            let Some(player) = live.view().local_player() else { continue };
            let from = player.position;
            let to = player.position - Vec3::Y * 25.0;
            let [a, b, fixed] = [
                live.collision().query(),
                replay.collision().query(),
                live.collision().query().fixed_only(),
            ]
            .map(|query| {
                query.raycast(from, to, LayerMask::SCENERY).map_or(-1.0, |hit| hit.distance)
            });
            assert_near(a, b, 0.05);
            if a != fixed {
                frames_over_movers += 1;
            }
        }

        // A replay rounds positions to 8 mm, so the cameras may change waypoint a frame apart.
        angles.sort_by(f32::total_cmp);
        let median = angles[angles.len() / 2];
        let worst = angles[angles.len() - 1];
        assert!(median < 0.1 && worst < 2.0, "{id}: {median}° and {worst}°");
    }
    assert!(frames_over_movers > 0, "no shadow fell on a moving platform");
}

#[test]
fn a_replay_shows_the_tuning_that_applied_at_each_tick() {
    let mut round = built_in("sandbox").start();
    let mut recorder = Recorder::new(&round);
    for tick in 0..240 {
        if tick == 120 {
            recorder
                .edit(&mut round, &Edit::Retune(Overrides::assignment("world.gravity=3").unwrap()));
        }
        recorder.step(&mut round, &default());
    }

    let mut game =
        Game::from_source(RoundSource::watch(Arc::new(recorder.finish(&round))).unwrap());
    game.run(0.5);
    assert_eq!(game.view().tuning.world.gravity, 25.0);
    game.run(1.0);
    assert_eq!(game.view().tuning.world.gravity, 3.0);
    game.world().resource_mut::<RoundSource>().seek(Ticks(10));
    game.run(0.1);
    assert_eq!(game.view().tuning.world.gravity, 25.0);
}

#[test]
fn each_thing_has_one_mirror_entity_that_despawns_with_it_or_with_its_round() {
    let mut game = Game::playing(&sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]), 60.0);
    let mirrored = |game: &mut Game| {
        game.run(0.1);
        let world = game.world();
        let mut kinds: Vec<_> =
            world.query::<&Mirror>().iter(world).map(|thing| thing.kind.name()).collect();
        kinds.sort_unstable();
        kinds
    };
    for kind in [Kind::Crate, Kind::Debris] {
        game.local_round().edit(Edit::Place(Object::new(kind, vec3(9.0, 1.0, 0.0))));
    }
    assert_eq!(mirrored(&mut game), ["crate", "debris", "tank"]);
    game.run(2.0);
    assert_eq!(mirrored(&mut game), ["crate", "tank"]);
    game.tap(KeyCode::KeyR);
    assert_eq!(mirrored(&mut game), ["tank"]);
}

#[test]
fn the_local_player_need_not_be_in_seat_one() {
    let balls = [
        object("ball", [-30.0, 0.5, 0.0], "name = \"one\""),
        object("ball", [30.0, 0.5, 0.0], "name = \"two\""),
    ];
    let setup = sandbox(&[FLOOR, &balls[0], &balls[1]]);
    let mut game =
        Game::from_source(LocalRound::with_seats(&setup, Driver::Human, vec![Seat::Two]).into());
    KeyCode::KeyW.press(game.world());
    game.run(1.0);
    let one = game.round().get("one").position;
    let two = game.round().get("two").position;
    assert!(one.z.abs() < 0.01 && two.z < -3.0, "{one} and {two}");
    assert!(game.world().resource::<CameraRig>().pose.translation.distance(two) < 10.0);
}
