//! Records, best replays and the ghost: which runs count, and when one replaces another.

use std::{fs, path::Path, thread};

use crate::{
    Kind, Setup,
    client::{
        common::Screen,
        menu::{Choice, Chosen, Menu},
        profile::{Ghost, Records, ReplayFolder, ReplayStore, SaveFolder, load},
        source::{Driver, RoundSource, SimEventMessage, TimeControl},
    },
    data::{
        level::Medal,
        tuning::{Difficulty, Overrides},
    },
    replay::Replay,
    round::Edit,
    seconds,
    sim::SimEvent,
};
use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use tempfile::tempdir;

use super::Game;
use crate::test_support::*;

fn sprint() -> Setup {
    let track = "[track]\npieces = [{ length = 4, things = \"O\" }, { length = 9, end = \"checkpoint\" }, { length = 12, end = \"goal\" }]";
    level("ball", &["time_limit = 30", track])
}

/// Waits `delay` seconds at the start, rolls to the goal, and returns the game once its replays are
/// saved.
fn play_to_result(home: &Path, setup: &Setup, delay: f32, prepare: impl FnOnce(&mut Game)) -> Game {
    let mut game = Game::with_save_folder(home, Some(setup));
    prepare(&mut game);
    game.run(2.2 + delay);
    KeyCode::KeyW.press(game.world());
    game.run(12.0);
    assert_eq!(game.screen(), Screen::Result);
    game.world().resource_mut::<ReplayStore>().finish();
    game
}

/// Finishes the sprint, and returns the folder of each saved replay.
fn race(home: &Path, delay: f32, prepare: impl FnOnce(&mut Game)) -> Vec<ReplayFolder> {
    let mut game = play_to_result(home, &sprint(), delay, prepare);
    game.world().resource::<ReplayStore>().entries().into_iter().map(|entry| entry.folder).collect()
}

#[test]
fn only_a_better_standard_run_replaces_a_record() {
    let home = tempdir().unwrap();
    let best = || load::<Records>(home.path()).0.of(&sprint()).ticks.unwrap();
    assert_eq!(race(home.path(), 1.0, |_| {}), [ReplayFolder::Recent, ReplayFolder::Best]);
    let first = best();

    race(home.path(), 2.0, |_| {});
    race(home.path(), 0.0, |game| {
        let faster = Overrides::assignment("ball.acceleration=30").unwrap();
        game.local_round().edit(Edit::Retune(faster));
    });
    race(home.path(), 0.0, |game| game.world().resource_mut::<TimeControl>().speed = 0.5);
    assert_eq!(best(), first);

    race(home.path(), 0.0, |_| {});
    assert_near((first - best()) as f32, 120.0, 4.0);
}

#[test]
fn the_best_run_is_the_ghost_of_the_next() {
    let home = tempdir().unwrap();
    race(home.path(), 0.0, |_| {});
    let mut game = Game::with_save_folder(home.path(), Some(&sprint()));
    game.tap(KeyCode::Escape);
    // Another thread reads the file.
    for _ in 0..3000 {
        game.app.update();
        if game.world().resource::<Ghost>().ball.is_some() {
            break;
        }
        thread::sleep(std::time::Duration::from_millis(10));
    }

    game.tap(KeyCode::Escape);
    game.run(4.0);
    let ghost = game.world().resource::<Ghost>().ball.unwrap();
    assert!(ghost.position.distance(game.local_player().position) > 10.0);
    let checkpoint = game.round().snapshot().all(Kind::Checkpoint).next().unwrap().id;
    let gap = game.world().resource::<Ghost>().gap(checkpoint, seconds(5.0)).unwrap();
    assert!((3.0..4.2).contains(&gap), "{gap}");
}

fn says_new_best(game: &mut Game) -> bool {
    game.world().resource::<Menu>().content.note.contains("new best")
}

fn best_replay_path(home: &Path) -> std::path::PathBuf {
    home.join(format!("replays/best/{}.replay", Records::key(&sprint())))
}

#[test]
fn finishing_a_custom_level_does_not_change_where_continue_leads() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("records.toml"), "format = 1\nnext = \"ball-07\"").unwrap();
    assert!(says_new_best(&mut play_to_result(home.path(), &sprint(), 0.0, |_| {})));
    assert_eq!(load::<Records>(home.path()).0.next.unwrap(), "ball-07");
}

#[test]
fn the_best_replay_is_replaced_only_by_a_better_one_even_with_damaged_records() {
    let stale = format!("format = 1\n[levels.{}]\nticks = 9999", Records::key(&sprint()));
    for (records, knows_best) in [("\0\0\0", true), ("format = 2", true), (&*stale, false)] {
        let home = tempdir().unwrap();
        race(home.path(), 1.0, |_| {});
        let best = fs::read(best_replay_path(home.path())).unwrap();
        fs::write(home.path().join("records.toml"), records).unwrap();
        let mut slower = play_to_result(home.path(), &sprint(), 2.0, |_| {});
        assert!(fs::read(best_replay_path(home.path())).unwrap() == best, "{records}");
        assert!(!(knows_best && says_new_best(&mut slower)), "{records}");
        race(home.path(), 0.0, |_| {});
        assert!(fs::read(best_replay_path(home.path())).unwrap() != best, "{records}");
    }
}

#[test]
fn a_best_replay_that_cannot_be_read_is_not_overwritten() {
    for (bytes, extension) in
        [(&b"CAROM REPLAY\n\x02\0"[..], "replay"), (b"junk", "replay.damaged-1")]
    {
        let home = tempdir().unwrap();
        fs::create_dir_all(home.path().join("replays/best")).unwrap();
        fs::write(best_replay_path(home.path()), bytes).unwrap();
        race(home.path(), 0.0, |_| {});
        assert_eq!(
            fs::read(best_replay_path(home.path()).with_extension(extension)).unwrap(),
            bytes
        );
    }
}

#[test]
fn a_record_that_was_not_saved_is_not_called_a_new_best() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("records.toml"), "format = 2").unwrap();
    let mut game = play_to_result(home.path(), &sprint(), 0.0, |_| {});
    assert!(!says_new_best(&mut game));
    assert!(game.world().resource::<Menu>().content.note.contains("could not be saved"));
}

#[test]
fn a_win_counts_though_the_player_retries_before_its_result_is_shown() {
    let home = tempdir().unwrap();
    let mut game = Game::with_save_folder(home.path(), Some(&sprint()));
    KeyCode::KeyW.press(game.world());
    while game.round().match_state().verdict.is_none() {
        game.app.update();
    }
    let time = game.round().match_state().verdict.unwrap().decided;
    game.tap(KeyCode::KeyR);
    game.world().resource_mut::<ReplayStore>().finish();
    assert_eq!(load::<Records>(home.path()).0.of(&sprint()).ticks, Some(time.0));
    assert!(Replay::open(&best_replay_path(home.path())).is_ok());
    // The retry already has that run as its ghost.
    game.app.update();
    assert!(game.world().resource::<Ghost>().ball.is_some());
}

#[test]
fn the_same_run_twice_has_no_gap_at_any_frame_rate() {
    let home = tempdir().unwrap();
    let mut gaps = Vec::new();
    for frame_rate in [60.0, 17.0, 23.0, 144.0] {
        let source = RoundSource::start(&sprint(), Driver::Human);
        let mut game = Game::launch(Some(source), frame_rate, SaveFolder(Some(home.path().into())));
        game.world().resource_mut::<ReplayStore>().finish();
        KeyCode::KeyW.press(game.world());
        while game.screen() != Screen::Result {
            game.app.update();
            let world = game.world();
            for message in
                world.resource::<Messages<SimEventMessage>>().iter_current_update_messages()
            {
                if let SimEvent::Reached { id, kind: Kind::Checkpoint, .. } = message.event {
                    gaps.extend(world.resource::<Ghost>().gap(id, message.tick));
                }
            }
        }
    }
    assert!(gaps.len() >= 3 && gaps.iter().all(|&gap| gap == 0.0), "{gaps:?}");
}

#[test]
fn a_course_with_no_enemies_has_one_record_for_all_difficulties() {
    let home = tempdir().unwrap();
    let key = Records::key(&sprint());
    let split = format!(
        "format = 1\n[levels.{key}-hard]\nticks = 90\nmedal = \"gold\"\n[levels.{key}]\nscore = 99999\n\
         [levels.arena-01-hard]\nscore = 5"
    );
    fs::write(home.path().join("records.toml"), split).unwrap();
    let with_difficulty = |difficulty, setup| Setup { difficulty, ..setup };
    let merged = |records: &Records| {
        let record = records.of(&with_difficulty(Difficulty::Easy, sprint()));
        (record.ticks, record.medal, record.score)
    };
    assert_eq!(merged(&load(home.path()).0), (Some(90), Some(Medal::Gold), 99999));

    assert!(!says_new_best(&mut play_to_result(
        home.path(),
        &with_difficulty(Difficulty::Easy, sprint()),
        0.0,
        |_| {}
    )));
    let records: Records = load(home.path()).0;
    assert_eq!(merged(&records), (Some(90), Some(Medal::Gold), 99999));
    assert_eq!(records.levels.keys().collect::<Vec<_>>(), ["arena-01-hard", &key]);

    let mission_scores = [Difficulty::Hard, Difficulty::Normal]
        .map(|difficulty| records.of(&with_difficulty(difficulty, built_in("arena-01"))).score);
    assert_eq!(mission_scores, [5, 0]);
}

#[test]
fn a_result_stays_whole_until_its_replay_opens() {
    let home = tempdir().unwrap();
    let mut game = play_to_result(home.path(), &sprint(), 0.0, |_| {});
    game.world().write_message(Chosen(Choice::Watch(None)));
    for _ in 0..3 {
        game.run_frames(1);
        let menu = game.world().resource::<Menu>();
        assert_eq!(menu.page().is_none(), menu.content.items.is_empty());
    }
    assert_eq!(game.screen(), Screen::Watching);
}
