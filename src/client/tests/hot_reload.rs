//! Files saved during play.

use std::fs;

use crate::{
    Level, Setup,
    client::{common::Notice, flow::WatchedFiles},
    data::{catalogue::LEVELS, tuning::Overrides},
};

use super::Game;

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
        Some(tuning.clone()),
        pinned,
    ));
    let state = |game: &mut Game| {
        game.run(0.5);
        let notice = game.world().resource::<Notice>();
        let fault = if notice.is_fault { notice.text.clone() } else { String::new() };
        (game.round().tuning().world.gravity, game.round().tuning().grenade.fuse, fault)
    };

    fs::write(&draft, "world.gravity = 7\ngrenade.fuse = 9").unwrap();
    fs::rename(&draft, &tuning).unwrap();
    assert_eq!(state(&mut game), (7.0, 2.0, String::new()));

    fs::write(&tuning, "world.gravity = 7,5").unwrap();
    let (gravity, _, fault) = state(&mut game);
    assert!(gravity == 7.0 && fault.contains("tuning.toml:1: world.gravity"), "{fault}");

    fs::write(&tuning, "# nothing").unwrap();
    assert_eq!(state(&mut game), (25.0, 2.0, String::new()));

    fs::write(&level, text.replace("mode", "mood")).unwrap();
    assert!(state(&mut game).2.contains("`mode`") && game.round().now().as_seconds() > 1.9);

    fs::write(&level, text.replace("Test Range", "Mine")).unwrap();
    assert_eq!(state(&mut game), (25.0, 2.0, String::new()));
    assert!(game.round().setup().level.name == "Mine" && game.round().now().as_seconds() < 0.5);
}
