//! Changing the tuning mid-round disturbs nothing else, and no amount of damage breaks a round.

use bevy::prelude::*;
use carom::{
    Crew, Kind, Round,
    data::{level::Object, tuning::Overrides},
    round::Edit,
    seconds,
    sim::{
        Cause, SimEvent,
        mechanics::{Boss, Damage, Health},
    },
};
use proptest::prelude::*;

use crate::{support::*, tuning::any_tuning};

/// Damages everything that has health, by the amount that `amount` returns for that health.
fn damage_all(round: &mut Round, mut amount: impl FnMut(Health) -> f32) {
    round.meddle(|world| {
        let things: Vec<_> = world
            .query::<(Entity, &Health)>()
            .iter(world)
            .map(|(thing, &health)| (thing, health))
            .collect();
        for (target, health) in things {
            let amount = amount(health);
            let attribution = default();
            world.write_message(Damage {
                target,
                amount,
                cause: Cause::Crush,
                attribution,
                from: None,
            });
        }
    });
}

#[test]
fn a_boss_with_almost_no_health_is_still_in_its_third_phase() {
    for kind in Kind::all().filter(|kind| kind.is_boss()) {
        let mut round = sandbox(&[FLOOR, &object(kind.name(), [0.0, 3.0, 0.0], "")]).start();
        round.set_health(kind.name(), 1e-6);
        let events = round.wait(0.5);
        let phase_changes =
            events.iter().filter(|event| matches!(event, SimEvent::Enraged { .. })).count();
        assert_eq!((phase_changes, round.health(kind.name())), (2, 1e-6), "{kind:?}");
    }
}

#[test]
fn a_change_of_phase_leaves_health_as_it_was() {
    let mut round =
        sandbox(&[FLOOR, &object("warden", [0.0, 1.5, 0.0], "")]).with(&[("warden.health", 100.0)]);
    for left in [60.0, 24.0] {
        round.set_health("warden", left);
        round.wait(0.1);
        assert_eq!(round.health("warden"), left);
    }
}

#[test]
fn changing_an_unused_key_leaves_the_checksum_unchanged() {
    for id in ["arena-10", "arena-16", "ball-12", "invaders-03", "sandbox"] {
        let [plain, edited] = [false, true].map(|with_edits| {
            let setup = built_in(id);
            let mut round = setup.start();
            let mut crew = Crew::new(&setup, 0);
            while round.now() < seconds(8.0) {
                if with_edits && round.now().0 % 50 == 7 {
                    let key = format!("waves.versus_kills={}", round.now().0 % 90 + 1);
                    round.edit(&Edit::Retune(Overrides::assignment(&key).unwrap()));
                }
                round.step(&crew.complete(&round, default()));
            }
            round.checksum()
        });
        assert_eq!(plain, edited, "{id}");
    }
}

/// A fraction of the remaining health, biased toward edge cases such as all or almost all of it.
fn any_fraction() -> impl Strategy<Value = f32> {
    prop_oneof![0.0f32..1.0, Just(1.0 / 3.0), Just(0.999_999_9), Just(1.0), Just(1e30), Just(1e-30)]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_kind_takes_any_damage_under_any_tuning(
        steps in prop::collection::vec((any_tuning(), prop::collection::vec(any_fraction(), 7)), 5),
    ) {
        let mut round = sandbox(&[FLOOR]).start();
        for (index, kind) in (0u8..).zip(Kind::all()) {
            let position = vec3(f32::from(index % 9), 0.0, f32::from(index / 9)) * 20.0 - 80.0;
            round.edit(&Edit::Place(Object::new(kind, position.with_y(4.0))));
        }

        for (tuning, fractions) in steps {
            round.edit(&Edit::Retune(tuning));
            let mut fractions = fractions.into_iter().cycle();
            damage_all(&mut round, |health| health.left * fractions.next().unwrap());
            round.wait(0.1);

            for thing in round.snapshot().things {
                prop_assert!(thing.position.is_finite() && thing.velocity.is_finite(), "{thing:?}");
                let is_in_range = |health: Health| (0.0..=health.full).contains(&health.left);
                prop_assert!(thing.health.is_none_or(is_in_range), "{thing:?}");
            }
            let mut bosses = round.world().try_query::<&Boss>().unwrap();
            prop_assert!(bosses.iter(round.world()).all(|boss| boss.phase < 3));
        }
    }
}
