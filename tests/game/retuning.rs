//! A change of tuning disturbs only what it changes, and no damage under any tuning breaks a round.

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

/// Deals each thing that has health the damage that `amount` gives for it.
fn hurt_all(round: &mut Round, mut amount: impl FnMut(Health) -> f32) {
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
fn a_boss_with_a_sliver_of_health_is_still_in_its_third_phase() {
    for kind in Kind::all().filter(|kind| kind.is_boss()) {
        let mut round = sandbox(&[FLOOR, &object(kind.name(), [0.0, 3.0, 0.0], "")]).start();
        round.set_health(kind.name(), 1e-6);
        let events = round.wait(0.5);
        let changes =
            events.iter().filter(|event| matches!(event, SimEvent::Enraged { .. })).count();
        assert_eq!((changes, round.health(kind.name())), (2, 1e-6), "{kind:?}");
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
fn changing_a_key_that_nothing_uses_leaves_the_round_bit_for_bit() {
    for id in ["arena-10", "arena-16", "ball-12", "invaders-03", "sandbox"] {
        let [plain, edited] = [false, true].map(|edits| {
            let setup = built_in(id);
            let (mut round, mut crew) = (setup.start(), Crew::new(&setup, 0));
            while round.now() < seconds(8.0) {
                if edits && round.now().0 % 50 == 7 {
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

/// A share of what is left, often all of it or all but a sliver.
fn any_share() -> impl Strategy<Value = f32> {
    prop_oneof![0.0f32..1.0, Just(1.0 / 3.0), Just(0.999_999_9), Just(1.0), Just(1e30), Just(1e-30)]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_kind_takes_any_damage_under_any_tuning(
        steps in prop::collection::vec((any_tuning(), prop::collection::vec(any_share(), 7)), 5),
    ) {
        let mut round = sandbox(&[FLOOR]).start();
        for (index, kind) in (0u8..).zip(Kind::all()) {
            let place = vec3(f32::from(index % 9), 0.0, f32::from(index / 9)) * 20.0 - 80.0;
            round.edit(&Edit::Place(Object::new(kind, place.with_y(4.0))));
        }
        for (tuning, shares) in steps {
            round.edit(&Edit::Retune(tuning));
            let mut shares = shares.into_iter().cycle();
            hurt_all(&mut round, |health| health.left * shares.next().unwrap());
            round.wait(0.1);
            for thing in round.snapshot().things {
                prop_assert!(thing.position.is_finite() && thing.velocity.is_finite(), "{thing:?}");
                let is_sane = |health: Health| (0.0..=health.full).contains(&health.left);
                prop_assert!(thing.health.is_none_or(is_sane), "{thing:?}");
            }
            let mut bosses = round.world().try_query::<&Boss>().unwrap();
            prop_assert!(bosses.iter(round.world()).all(|boss| boss.phase < 3));
        }
    }
}
