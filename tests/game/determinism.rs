//! Determinism: the same inputs give the same checksum, and the checksum covers all state.

use bevy::prelude::*;
use carom::{
    Level, RoundPlugin, Setup,
    sim::{Checksum, Tracked, mechanics::Health},
};

use crate::{process::*, support::*};

fn checksum_after_autoplay(setup: &Setup) -> Checksum {
    let mut round = setup.start();
    round.autoplay(4.0);
    round.checksum()
}

#[test]
fn a_round_is_the_same_when_run_twice_and_on_another_thread() {
    for id in ["arena-02", "ball-16", "ball-endless"] {
        let setup = built_in(id).seeded(5);
        let on_other_thread = std::thread::scope(|scope| {
            scope.spawn(|| checksum_after_autoplay(&setup)).join().unwrap()
        });
        assert_eq!(
            [checksum_after_autoplay(&setup), checksum_after_autoplay(&setup)],
            [on_other_thread; 2]
        );
        assert_ne!(checksum_after_autoplay(&setup.seeded(6)), on_other_thread);
    }
}

#[test]
fn a_round_is_the_same_in_another_process() {
    let folder = tempfile::tempdir().unwrap();
    let report = json(folder.path(), &["sim", "arena-02", "--seed", "5", "--seconds", "4"]);
    assert_eq!(
        report["checksum"],
        checksum_after_autoplay(&built_in("arena-02").seeded(5)).to_string()
    );
}

#[test]
fn a_round_is_the_same_in_a_plain_app_that_has_entities_of_its_own() {
    for id in ["arena-02", "ball-endless"] {
        let mut round = built_in(id).start();
        round.wait(4.0);

        let mut app = App::new();
        app.world_mut().spawn_batch([(); 7]);
        app.add_plugins(RoundPlugin(built_in(id)));
        for _ in 0..480 {
            app.update();
        }
        assert_eq!(
            app.world().resource::<Tracked>().checksum(app.world()),
            round.checksum(),
            "{id}"
        );
    }
}

#[test]
fn the_checksum_notices_the_smallest_change() {
    let mut round = built_in("arena-01").start();
    let before = round.checksum();
    round.meddle(|world| {
        let mut health = world.query::<&mut Health>().iter_mut(world).next().unwrap();
        health.left = health.left.next_down();
    });
    assert_ne!(round.checksum(), before);
}

#[test]
fn the_checksum_leaves_out_no_state() {
    // Inputs, and what is derived from tracked state.
    let not_state = ["Tuning", "Tracked", "SceneryCache", "SeamIndex", "RapierContextEntity"];
    for level in Level::built_in() {
        let round = Setup::new(level).start();
        let tracked = round.world().resource::<Tracked>();
        let components = round.world().components().iter_registered();
        for component in components.filter(|component| component.layout().size() > 0) {
            let name = component.name().to_string();
            let exempt =
                !name.starts_with("carom::") || not_state.iter().any(|word| name.ends_with(word));
            assert!(
                exempt || tracked.covers(component.type_id().unwrap()),
                "{name} is not tracked"
            );
        }
    }
}
