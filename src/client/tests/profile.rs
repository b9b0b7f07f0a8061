//! The player's profile on disk: settings, key bindings and saved replays.

use std::{fs, path::Path, thread};

use crate::{
    Fault,
    client::{
        bindings::{Action, Binding},
        common::Notice,
        profile::{Quality, Records, ReplayStore, Settings, load, update},
        source::{Driver, RoundSource},
    },
    data::level::Medal,
    replay::Replay,
    round::Record,
};
use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};
use leafwing_input_manager::prelude::*;
use tempfile::tempdir;

use super::{Game, screens::choose};
use crate::test_support::*;

fn set_music(home: &Path, volume: u8) -> Result<Option<Fault>, Fault> {
    update(home, |settings: &mut Settings| settings.music_volume = volume)
}

#[test]
fn the_sample_settings_and_records_of_format_1_still_load() {
    let home = tempdir().unwrap();
    for (name, text) in [
        ("settings.toml", include_str!("../../../tests/samples/format-1/settings.toml")),
        ("records.toml", include_str!("../../../tests/samples/format-1/records.toml")),
    ] {
        // With a byte order mark and CRLF, as Notepad saves them.
        fs::write(home.path().join(name), format!("\u{feff}{}", text.replace('\n', "\r\n")))
            .unwrap();
    }

    let (settings, settings_fault) = load::<Settings>(home.path());
    let (records, records_fault) = load::<Records>(home.path());
    assert!(
        settings_fault.is_none() && records_fault.is_none(),
        "{settings_fault:?} {records_fault:?}"
    );
    assert_eq!(
        (settings.quality, settings.dead_zone, settings.shake),
        (Some(Quality::Medium), 35, false)
    );
    assert_eq!(settings.bindings.of(Action::Forward), [Binding::Key(KeyCode::KeyI)]);
    assert_eq!(settings.bindings.name(Binding::Key(KeyCode::KeyA)), "Q");
    assert_eq!(
        records.levels["ball-01"],
        Record { score: 4200, ticks: Some(1500), medal: Some(Medal::Gold), flawless: true }
    );
}

#[test]
fn a_damaged_file_is_set_aside_each_time() {
    let home = tempdir().unwrap();
    for (number, contents) in [(1, "format = 1\nmusic_vol"), (2, "\0\0\0")] {
        fs::write(home.path().join("settings.toml"), contents).unwrap();
        assert!(set_music(home.path(), 10).unwrap().unwrap().to_string().contains("set aside"));
        let backup = home.path().join(format!("settings.toml.damaged-{number}"));
        assert_eq!(fs::read_to_string(backup).unwrap(), contents);
    }
    assert_eq!(load::<Settings>(home.path()).0.music_volume, 10);
}

#[test]
fn a_newer_file_is_left_untouched() {
    let home = tempdir().unwrap();
    let path = home.path().join("settings.toml");
    let text = "format = 2\nholograms = true\n";
    fs::write(&path, text).unwrap();
    assert!(set_music(home.path(), 10).unwrap_err().to_string().contains("newer"));
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn copies_of_the_game_that_save_at_once_lose_nothing() {
    let home = tempdir().unwrap();
    let score_a_point =
        |records: &mut Records| records.levels.entry("a".into()).or_default().score += 1;
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..10 {
                    update(home.path(), score_a_point).unwrap();
                }
            });
        }
    });
    assert_eq!(load::<Records>(home.path()).0.levels["a"].score, 40);
}

#[test]
fn the_player_is_told_when_a_save_fails_and_the_setting_still_holds() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("home");
    let mut game = Game::with_save_folder(&home, None);
    fs::write(&home, "a file where the folder should be").unwrap();
    for label in ["Settings", "Sound and feel", "Shake"] {
        choose(&mut game, label);
    }
    assert!(game.world().resource::<Notice>().text.contains("cannot save"));
    assert!(!game.world().resource::<Settings>().shake);
}

#[test]
fn a_rebinding_shows_its_conflict_is_kept_and_can_be_undone() {
    let home = tempdir().unwrap();
    let mut game = Game::with_save_folder(home.path(), None);
    for label in ["Settings", "Keyboard and mouse", "Right"] {
        choose(&mut game, label);
    }
    game.tap(KeyCode::KeyW);
    assert!(game.focused_item().detail.contains("also Forward"), "{}", game.focused_item().detail);
    game.tap(KeyCode::Enter);
    game.tap(KeyCode::KeyL);

    let setup = sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]);
    let mut game = Game::with_save_folder(home.path(), Some(&setup));
    KeyCode::KeyL.press(game.world());
    game.run(0.3);
    assert!(game.local_player().velocity.x > 7.0);
    game.tap(KeyCode::Escape);
    for label in ["Settings", "Keyboard and mouse", "Restore defaults"] {
        choose(&mut game, label);
    }
    assert_eq!(
        load::<Settings>(home.path()).0.bindings.of(Action::Right),
        [Binding::Key(KeyCode::KeyD)]
    );
}

#[test]
fn a_round_left_midway_verifies_and_can_be_watched_and_taken_over() {
    let home = tempdir().unwrap();
    let mut game = Game::with_save_folder(home.path(), Some(&built_in("arena-01")));
    KeyCode::KeyD.press(game.world());
    game.run(5.0);
    game.world().write_message(AppExit::Success);
    game.app.update();
    let replay = Replay::open(&game.world().resource::<ReplayStore>().entries()[0].path).unwrap();
    assert!(replay.rerun(replay.length()).unwrap().mismatch.is_none());

    let mut game = Game::with_save_folder(home.path(), None);
    choose(&mut game, "Replays");
    for key in [KeyCode::Enter, KeyCode::Enter, KeyCode::ArrowRight, KeyCode::Comma] {
        game.tap(key);
    }
    let watched = game.world().resource::<RoundSource>().viewer().unwrap().now();
    assert_near(watched.as_seconds(), 3.0, 0.1);
    game.tap(KeyCode::Escape);
    choose(&mut game, "Take over from here");
    assert_eq!(game.round().checksum(), replay.rerun(watched).unwrap().round.checksum());
    let source = game.world().resource::<RoundSource>();
    assert!(source.driver() == Driver::Human && source.local().unwrap().record().is_none());
}

#[test]
fn a_key_is_bound_by_physical_position_and_labelled_by_keyboard_layout() {
    let mut game = Game::playing(&sandbox(&[FLOOR, &object("tank", [0.0, 0.8, 0.0], "")]), 60.0);
    // On a French keyboard, Z is where W is on an American one.
    game.world().write_message(KeyboardInput {
        key_code: KeyCode::KeyW,
        logical_key: Key::Character("z".into()),
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
    game.run(0.3);
    assert!(game.local_player().velocity.z < -7.0);
    let bindings = &game.world().resource::<Settings>().bindings;
    assert_eq!(bindings.name(bindings.of(Action::Forward)[0]), "Z");
}

#[test]
fn a_round_is_saved_when_the_app_is_dropped_with_no_further_frame() {
    // Cmd+Q clears the world, and a panic drops the app.
    for clears_world in [true, false] {
        let home = tempdir().unwrap();
        let mut game = Game::with_save_folder(home.path(), Some(&built_in("arena-01")));
        game.run(2.0);
        let played = game.round().now();
        if clears_world {
            game.world().clear_all();
        } else {
            drop(game);
        }
        let saved = home.path().join("replays/recent").read_dir().unwrap().next().unwrap().unwrap();
        assert_eq!(Replay::open(&saved.path()).unwrap().length(), played);
    }
}

#[test]
fn drafts_of_interrupted_saves_are_removed_at_startup() {
    let home = tempdir().unwrap();
    fs::create_dir_all(home.path().join("replays/best")).unwrap();
    let drafts =
        [".carom-a1B2c3", "replays/best/.carom-a1B2c3.draft"].map(|name| home.path().join(name));
    for draft in &drafts {
        fs::write(draft, "half").unwrap();
    }
    Game::with_save_folder(home.path(), None);
    assert_eq!(drafts.map(|draft| draft.exists()), [false; 2]);
}
