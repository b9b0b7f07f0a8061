//! Live edits, and properties of all keys.

use std::path::Path;

use bevy::prelude::*;
use carom::{
    Command, Kind, Level, Round, Setup, Tuning,
    data::{
        level::{Category, Mode, Object},
        tuning::{Key, Overrides},
    },
    round::Edit,
    sim::{Buttons, Seat},
};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::support::*;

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
fn an_edit_wakes_a_sleeping_body_and_keeps_its_share_of_health() {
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

#[test]
fn any_object_can_be_placed_moved_and_deleted() {
    for kind in Kind::all() {
        let mut round = sandbox(&[FLOOR]).with(&[("world.gravity", 0.0)]);
        let place = |round: &Round| {
            let fixed = round.scenery().blocks.get(1).map(|(id, block, _)| (*id, block.position));
            fixed.or(round.snapshot().things.first().map(|thing| (thing.id, thing.position)))
        };
        round.edit(&Edit::Place(Object::new(kind, Vec3::Y * 5.0)));
        let (id, _) = place(&round).unwrap();
        for spot in [vec3(9.0, 5.0, 0.0), vec3(0.0, 5.0, 7.0)] {
            round.edit(&Edit::Move(id, spot));
            round.step(&[]);
            // A flyer has begun to move by itself.
            assert!(
                place(&round).is_some_and(|(same, at)| same == id
                    && at.distance(spot) < if matches!(kind, Kind::Flyer(_)) { 0.2 } else { 1e-6 }),
                "{kind:?}"
            );
        }
        round.edit(&Edit::Delete(id));
        round.step(&[]);
        assert_eq!(
            (
                place(&round),
                round
                    .spatial_query()
                    .overlap_sphere(vec3(0.0, 5.0, 7.0), 1.0, carom::sim::LayerMask::ALL)
                    .len()
            ),
            (None, 0)
        );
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

/// What a player could see of a round: never the tuning itself.
fn seen(round: &mut Round) -> impl PartialEq + use<> {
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
        .map(|thing| (thing.position, thing.rotation, thing.health, thing.shield, thing.arms))
        .collect();
    (events, things, snapshot.match_state, snapshot.countdown)
}

#[test]
fn no_key_is_without_effect() {
    let scenes = crate::scenes::all();
    let usual: Vec<Vec<_>> = scenes
        .par_iter()
        .map(|(_, setup, time)| {
            let mut round = setup.start();
            (0..*time * 2).map(|_| seen(&mut round)).collect()
        })
        .collect();
    let has_effect = |key: &'static Key| {
        let mut order: Vec<_> = scenes.iter().zip(&usual).collect();
        order.sort_by_key(|((shows, ..), _)| {
            !shows.split(' ').any(|shown| shown == key.group || shown == key.name)
        });
        order.into_iter().any(|((_, setup, _), usual)| {
            let value = key.get(&setup.tuning());
            [value * 0.5, value * 2.0 + 1.0].into_iter().any(|changed| {
                let mut setup = setup.clone();
                setup.overrides.set(key, changed);
                let mut round = setup.start();
                changed != value && usual.iter().any(|usual| seen(&mut round) != *usual)
            })
        })
    };
    let idle: Vec<_> = Key::all()
        .collect::<Vec<_>>()
        .into_par_iter()
        .filter(|key| !has_effect(key))
        .map(|key| &key.name)
        .collect();
    assert_eq!(idle, [""; 0]);
}

#[test]
fn the_key_reference_is_in_step_with_the_code() {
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

/// A share of each key's range, with the two ends as likely as all the rest.
pub(crate) fn any_tuning() -> impl Strategy<Value = Overrides> {
    let share =
        prop_oneof![Just(None), Just(Some(0.0)), Just(Some(1.0)), (0.0f32..1.0).prop_map(Some)];
    prop::collection::vec(share, Key::all().count()).prop_map(|shares| {
        Key::all()
            .zip(shares)
            .filter_map(|(key, share)| {
                Some((key, key.range.start().lerp(*key.range.end(), share?)))
            })
            .collect()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_tuning_runs_every_mode(overrides in any_tuning(), later in any_tuning(), seed: u64, level: prop::sample::Index) {
        let levels: Vec<_> = Level::built_in().collect();
        let special = levels.iter().filter(|level| level.category != Category::Campaign);
        let choices: Vec<_> = levels.iter().chain(special.cycle().take(levels.len() / 2)).collect();
        let mut round = Setup { overrides, ..Setup::new((*level.get(&choices)).clone()).seeded(seed) }.start();
        for second in 0..6 {
            if second == 3 {
                round.edit(&Edit::Retune(later.clone()));
            }
            round.autoplay(1.0);
            let things = round.snapshot().things;
            prop_assert!(things.iter().all(|thing| thing.position.is_finite() && thing.velocity.is_finite() && thing.rotation.is_finite()));
            prop_assert!(things.len() < 2000);
        }
    }
}
