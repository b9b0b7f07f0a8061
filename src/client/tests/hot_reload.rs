//! Hot reload of level and tuning files that are saved during play.

use std::fs;

use crate::{
    Level, Setup,
    client::{common::Notice, flow::WatchedFiles},
    data::{
        catalogue::LEVELS,
        tuning::{Overrides, TuningLayer},
    },
};

use super::Game;

#[derive(Debug, PartialEq)]
struct Observed {
    gravity: f32,
    fuse: f32,
    /// The error notice, or an empty string if there is none.
    fault: String,
}

impl Observed {
    fn without_fault(gravity: f32, fuse: f32) -> Self {
        Self { gravity, fuse, fault: String::new() }
    }
}

/// Runs long enough for a saved file to be reloaded.
fn run_and_observe(game: &mut Game) -> Observed {
    game.run(0.5);
    let notice = game.world().resource::<Notice>();
    let fault = if notice.is_fault { notice.text.clone() } else { String::new() };
    let tuning = game.round().tuning();
    Observed { gravity: tuning.world.gravity, fuse: tuning.grenade.fuse, fault }
}

#[test]
fn saves_apply_within_a_second_and_a_broken_one_keeps_the_last_good_values() {
    let folder = tempfile::tempdir().unwrap();
    let [level, tuning, draft] =
        ["level.toml", "tuning.toml", "draft"].map(|name| folder.path().join(name));
    let text = LEVELS.get("sandbox").unwrap().text;
    fs::write(&level, &text).unwrap();
    fs::write(&tuning, "").unwrap();
    let pinned = Overrides::assignment("grenade.fuse=2").unwrap();
    let mut game = Game::playing(
        &Setup { overrides: pinned.clone(), ..Setup::new(Level::find(&level).unwrap()) },
        60.0,
    );
    game.world().insert_resource(WatchedFiles::new(
        Some(level.clone()),
        vec![TuningLayer::find(&tuning).unwrap()],
        pinned,
    ));

    // Many editors save by renaming a temporary file.
    fs::write(&draft, "world.gravity = 7\ngrenade.fuse = 9").unwrap();
    fs::rename(&draft, &tuning).unwrap();
    assert_eq!(run_and_observe(&mut game), Observed::without_fault(7.0, 2.0));

    fs::write(&tuning, "world.gravity = 7,5").unwrap();
    let Observed { gravity, fault, .. } = run_and_observe(&mut game);
    assert!(gravity == 7.0 && fault.contains("tuning.toml:1: world.gravity"), "{fault}");

    fs::write(&tuning, "# nothing").unwrap();
    assert_eq!(run_and_observe(&mut game), Observed::without_fault(25.0, 2.0));

    fs::write(&level, text.replace("mode", "mood")).unwrap();
    assert!(
        run_and_observe(&mut game).fault.contains("`mode`")
            && game.round().now().as_seconds() > 1.9
    );

    fs::write(&level, text.replace("Test Range", "Mine")).unwrap();
    assert_eq!(run_and_observe(&mut game), Observed::without_fault(25.0, 2.0));
    assert!(game.round().setup().level.name == "Mine" && game.round().now().as_seconds() < 0.5);
}

#[test]
fn a_saved_tuning_stays_under_the_later_ones_and_over_the_earlier() {
    let folder = tempfile::tempdir().unwrap();
    let [middle, top] = ["middle.toml", "top.toml"].map(|name| folder.path().join(name));
    fs::write(&middle, "world.gravity = 9").unwrap();
    fs::write(&top, "grenade.fuse = 5").unwrap();
    let names = ["moon".into(), middle.clone(), top.clone()];
    let setup = names
        .iter()
        .fold(Setup::find("sandbox").unwrap(), |setup, name| setup.preset(name).unwrap());
    let mut game = Game::playing(&setup, 60.0);
    let layers = names.iter().map(|name| TuningLayer::find(name).unwrap()).collect();
    game.world().insert_resource(WatchedFiles::new(None, layers, Overrides::default()));
    assert_eq!(run_and_observe(&mut game), Observed::without_fault(9.0, 5.0));

    fs::write(&middle, "grenade.fuse = 7.5").unwrap();
    assert_eq!(run_and_observe(&mut game), Observed::without_fault(4.2, 5.0));
    fs::write(&top, "").unwrap();
    assert_eq!(run_and_observe(&mut game), Observed::without_fault(4.2, 7.5));
}
