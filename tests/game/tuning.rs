//! Live tuning edits, and properties that every tuning key must have.

use std::path::Path;

use bevy::prelude::*;
use carom::{
    Command, Kind, Level, Round, Setup, Tuning,
    data::{
        level::{Category, Mode, Object},
        tuning::{Key, Overrides},
    },
    round::Edit,
    sim::{Buttons, Id, LayerMask, Seat},
};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::{
    scenes::{self, TestScene},
    support::*,
};

fn retune(round: &mut Round, assignment: &str) {
    round.edit(&Edit::Retune(Overrides::assignment(assignment).unwrap()));
}

#[test]
fn edits_reach_existing_bodies_on_the_next_tick() {
    let mut round = sandbox(&[&object("grenade", [0.0; 3], "velocity = [12, 0, 0]")]).start();
    round.wait(0.5);
    let before = round.get("grenade").velocity;
    retune(&mut round, "world.gravity=12");
    round.step(&[]);
    assert_near(round.get("grenade").velocity.y - before.y, -0.1, 1e-4);
    retune(&mut round, "grenade.linear_damping=1.2");
    round.step(&[]);
    assert_near(round.get("grenade").velocity.x, 12.0 / 1.01, 0.002);
    retune(&mut round, "grenade.fuse=0.2");
    round.step(&[]);
    assert_eq!(round.tally().explosions, 1);
}

#[test]
fn an_edit_wakes_a_sleeping_body_and_keeps_its_fraction_of_health() {
    let mut round = sandbox(&[
        FLOOR,
        &object("ball", [0.0, 0.5, 0.0], ""),
        &object("bullet", [0.0, 3.0, 0.0], "velocity = [0, -30, 0]"),
    ])
    .with(&[("bullet.damage", 25.0)]);
    round.wait(5.0);
    retune(&mut round, "ball.radius=1");
    round.wait(1.0);
    assert_near(round.get("ball").position.y, 1.0, 0.02);
    retune(&mut round, "ball.health=200");
    round.step(&[]);
    assert_eq!(round.health("ball"), 150.0);
}

/// The id and position of the one object on the floor, whether it is scenery or a body.
fn placed_object(round: &Round) -> Option<(Id, Vec3)> {
    // The first block is the floor.
    if let Some((id, block, _)) = round.scenery().blocks.get(1) {
        return Some((*id, block.position));
    }
    round.snapshot().things.first().map(|thing| (thing.id, thing.position))
}

#[test]
fn any_object_can_be_placed_moved_and_deleted() {
    for kind in Kind::all() {
        let mut round = sandbox(&[FLOOR]).with(&[("world.gravity", 0.0)]);
        round.edit(&Edit::Place(Object::new(kind, Vec3::Y * 5.0)));
        let (id, _) = placed_object(&round).unwrap();

        // A flyer starts to move by itself within the tick.
        let tolerance = if matches!(kind, Kind::Flyer(_)) { 0.2 } else { 1e-6 };
        for target in [vec3(9.0, 5.0, 0.0), vec3(0.0, 5.0, 7.0)] {
            round.edit(&Edit::Move(id, target));
            round.step(&[]);
            let arrived = placed_object(&round).is_some_and(|(found, position)| {
                found == id && position.distance(target) < tolerance
            });
            assert!(arrived, "{kind:?}");
        }

        round.edit(&Edit::Delete(id));
        round.step(&[]);
        let overlaps =
            round.spatial_query().overlap_sphere(vec3(0.0, 5.0, 7.0), 1.0, LayerMask::ALL);
        assert_eq!((placed_object(&round), overlaps.len()), (None, 0));
    }
}

#[test]
fn placing_a_ball_takes_the_tanks_seat() {
    let mut round = built_in("sandbox").start();
    round.edit(&Edit::Place(Object::new(Kind::Ball, Vec3::Y)));
    round.hold(steer(1.0, 0.0), 0.3);
    let snapshot = round.snapshot();
    assert!(
        snapshot
            .player(Seat::One)
            .is_some_and(|player| player.kind == Kind::Ball && player.velocity.x > 1.0)
    );
    assert_eq!(snapshot.all(Kind::Tank).count(), 0);
}

/// Plays for about half a second, and returns what a player could observe: never the tuning itself.
fn play_and_observe(round: &mut Round) -> impl PartialEq + use<> {
    let mut events = round.autoplay(0.5);
    if round.setup().level.mode == Mode::Spacebox {
        // The autopilot uses no pointer, and never raises a ward to ram with.
        let buttons = Buttons { follow: true, secondary: true, ..default() };
        events.extend(round.hold(Command::default().aiming(Vec3::X * 4.0).pressing(buttons), 0.1));
    }
    let snapshot = round.snapshot();
    let things: Vec<_> = snapshot
        .things
        .iter()
        .map(|thing| (thing.position, thing.rotation, thing.health, thing.shield, thing.weapons))
        .collect();
    (events, things, snapshot.match_state, snapshot.countdown)
}

fn is_meant_for(scene: &TestScene, key: &Key) -> bool {
    scene.keys.split(' ').any(|name| name == key.group || name == key.name)
}

#[test]
fn no_key_is_without_effect() {
    let scenes = scenes::all();
    let baselines: Vec<Vec<_>> = scenes
        .par_iter()
        .map(|scene| {
            let mut round = scene.setup.start();
            (0..scene.seconds * 2).map(|_| play_and_observe(&mut round)).collect()
        })
        .collect();

    let has_effect = |key: &'static Key| {
        // For speed, try the scenes that are meant for this key first.
        let mut candidates: Vec<_> = scenes.iter().zip(&baselines).collect();
        candidates.sort_by_key(|(scene, _)| !is_meant_for(scene, key));
        candidates.into_iter().any(|(scene, baseline)| {
            let value = key.get(&scene.setup.tuning());
            [value * 0.5, value * 2.0 + 1.0].into_iter().any(|changed| {
                let mut setup = scene.setup.clone();
                setup.overrides.set(key, changed);
                let mut round = setup.start();
                changed != value
                    && baseline.iter().any(|expected| play_and_observe(&mut round) != *expected)
            })
        })
    };

    let without_effect: Vec<_> = Key::all()
        .collect::<Vec<_>>()
        .into_par_iter()
        .filter(|key| !has_effect(key))
        .map(|key| &key.name)
        .collect();
    assert_eq!(without_effect, [""; 0]);
}

#[test]
fn the_key_reference_matches_the_code() {
    let mut page = String::from(
        "# Tuning keys\n\nMade from the declarations in `src/data/tuning/`. After changing those, run\n`CAROM_WRITE_DOCS=1 scripts/test key_reference`.\n",
    );
    let keys: Vec<_> = Key::all().collect();
    for group in keys.chunk_by(|a, b| a.group == b.group) {
        page += &format!(
            "\n## {}\n\n{}\n\n| Key | Default | Range | Unit | Meaning |\n|---|---|---|---|---|\n",
            group[0].group, group[0].group_help
        );
        for key in group {
            let (low, high) = key.range.clone().into_inner();
            page += &format!(
                "| `{}` | {} | {low} to {high} | {} | {} |\n",
                key.name,
                key.get(&Tuning::default()),
                key.unit,
                key.help
            );
            assert!(
                key.check(key.get(&Tuning::default()).into()).is_ok() && !key.help.is_empty(),
                "{}",
                key.name
            );
        }
    }

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/keys.md");
    if std::env::var_os("CAROM_WRITE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(page.lines()),
        "docs/keys.md is out of date; its first lines say how to remake it"
    );
}

/// Random overrides. Each key is equally likely to be left alone, at its minimum, at its maximum or
/// somewhere between.
pub(crate) fn any_tuning() -> impl Strategy<Value = Overrides> {
    let fraction =
        prop_oneof![Just(None), Just(Some(0.0)), Just(Some(1.0)), (0.0f32..1.0).prop_map(Some)];
    prop::collection::vec(fraction, Key::all().count()).prop_map(|fractions| {
        Key::all()
            .zip(fractions)
            .filter_map(|(key, fraction)| {
                Some((key, key.range.start().lerp(*key.range.end(), fraction?)))
            })
            .collect()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_tuning_runs_every_mode(
        overrides in any_tuning(),
        later in any_tuning(),
        seed: u64,
        level: prop::sample::Index,
    ) {
        let levels: Vec<_> = Level::built_in().collect();
        let non_campaign = levels.iter().filter(|level| level.category != Category::Campaign);
        let choices: Vec<_> =
            levels.iter().chain(non_campaign.cycle().take(levels.len() / 2)).collect();
        let mut round =
            Setup { overrides, ..Setup::new((*level.get(&choices)).clone()).seeded(seed) }.start();

        for second in 0..6 {
            if second == 3 {
                round.edit(&Edit::Retune(later.clone()));
            }
            round.autoplay(1.0);
            let things = round.snapshot().things;
            prop_assert!(things.iter().all(|thing| thing.position.is_finite()
                && thing.velocity.is_finite()
                && thing.rotation.is_finite()));
            prop_assert!(things.len() < 2000);
        }
    }
}
