//! The same inputs give the same round.

use crate::process::*;
use bevy::prelude::*;
use carom::{
    Level, RoundPlugin, Setup,
    sim::{Checksum, Tracked, mechanics::Health},
};

use crate::support::*;

fn played(setup: &Setup) -> Checksum {
    let mut round = setup.start();
    round.autoplay(4.0);
    round.checksum()
}

#[test]
fn twice_in_one_process_and_on_another_thread() {
    for id in ["arena-02", "ball-16", "ball-endless"] {
        let setup = built_in(id).seeded(5);
        let elsewhere = std::thread::scope(|scope| scope.spawn(|| played(&setup)).join().unwrap());
        assert_eq!([played(&setup), played(&setup)], [elsewhere; 2]);
        assert_ne!(played(&setup.seeded(6)), elsewhere);
    }
}

#[test]
fn in_another_process() {
    let folder = tempfile::tempdir().unwrap();
    let report = json(folder.path(), &["sim", "arena-02", "--seed", "5", "--seconds", "4"]);
    assert_eq!(report["checksum"], played(&built_in("arena-02").seeded(5)).to_string());
}

#[test]
fn in_a_plain_app_that_has_entities_of_its_own() {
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
    let not_state = ["Tuning", "Tracked", "SceneryCache", "SeamIndex", "Context"];
    for level in Level::built_in() {
        let round = Setup::new(level).start();
        let tracked = round.world().resource::<Tracked>();
        for component in round
            .world()
            .components()
            .iter_registered()
            .filter(|component| component.layout().size() > 0)
        {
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
