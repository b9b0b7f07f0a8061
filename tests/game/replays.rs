//! Replays: recording, verifying, playback, and rejecting damaged files.

use std::{
    fs,
    io::{Read, Write},
    sync::{Arc, LazyLock},
};

use bevy::prelude::*;
use carom::{
    Crew, Kind, Round, Setup, Ticks,
    data::{level::Object, tuning::Overrides},
    replay::{Playback, Recorder, Replay},
    round::Edit,
    seconds,
    sim::Snapshot,
};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use proptest::prelude::*;
use rayon::prelude::*;
use tempfile::tempdir;

use crate::{process::*, support::*};

/// The length in bytes of the magic string and the format version.
const HEADER_LEN: usize = 15;

/// Records the autopilot's round, and returns the replay as read back from its bytes.
fn record(
    setup: &Setup,
    time: f32,
    mut before_tick: impl FnMut(&mut Recorder, &mut Round),
) -> (Replay, Round) {
    let mut round = setup.start();
    let mut crew = Crew::new(setup, 0);
    let mut recorder = Recorder::new(&round);
    while round.now() < seconds(time) {
        before_tick(&mut recorder, &mut round);
        let commands = crew.complete(&round, default());
        recorder.step(&mut round, &commands);
    }
    (Replay::from_bytes(&recorder.finish(&round).to_bytes()).unwrap(), round)
}

static SHORT_REPLAY: LazyLock<Vec<u8>> =
    LazyLock::new(|| record(&built_in("arena-01"), 2.5, |_, _| {}).0.to_bytes());

/// The short replay with its body decompressed, changed and compressed again, so that the gzip
/// checksum is still valid.
fn with_altered_body(change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = Vec::new();
    GzDecoder::new(&SHORT_REPLAY[HEADER_LEN..]).read_to_end(&mut body).unwrap();
    change(&mut body);
    let mut encoder = GzEncoder::new(SHORT_REPLAY[..HEADER_LEN].to_vec(), Compression::fast());
    encoder.write_all(&body).unwrap();
    encoder.finish().unwrap()
}

/// Changes the digit that is `skip` bytes past the end of `marker`.
fn change_digit_after(body: &mut [u8], marker: &str, skip: usize) {
    let at = body.windows(marker.len()).position(|window| window == marker.as_bytes()).unwrap();
    body[at + marker.len() + skip] ^= 1;
}

#[test]
fn every_mode_verifies_with_live_edits() {
    let levels = [
        "arena-02",
        "arena-versus-1",
        "ball-05",
        "ball-endless",
        "spacebox-01",
        "invaders-01",
        "skyline-01",
        "sandbox",
    ];
    levels.into_par_iter().for_each(|id| {
        let (replay, round) = record(&built_in(id).seeded(5), 8.3, |recorder, round| {
            let edit = match round.now().0 {
                0 | 240 => Edit::Place(Object::new(Kind::Crate, vec3(1.0, 6.0, 0.0))),
                301 => Edit::Retune(Overrides::assignment("world.gravity=14").unwrap()),
                700 => Edit::Retune(default()),
                _ => return,
            };
            recorder.edit(round, &edit);
        });
        let rerun = replay.rerun(replay.length()).unwrap();
        assert!(rerun.mismatch.is_none(), "{id}");
        assert_eq!(rerun.round.checksum(), round.checksum(), "{id}");
    });
}

#[test]
fn playback_matches_the_live_snapshots_in_any_seek_order() {
    let mut live: Vec<Snapshot> = Vec::new();
    let (replay, _) = record(&built_in("arena-02"), 9.0, |_, round| live.push(round.snapshot()));
    let mut playback = Playback::new(Arc::new(replay));
    for tick in [900, 0, 240, 234, 246, 1074, 6] {
        let shown = playback.snapshot(Ticks(tick));
        let real = &live[tick as usize];
        assert_eq!(
            (shown.things.len(), &shown.match_state),
            (real.things.len(), &real.match_state)
        );
        for (shown, real) in shown.things.iter().zip(&real.things) {
            assert_eq!((shown.id, shown.kind, shown.seat), (real.id, real.kind, real.seat));
            assert!(shown.position.distance(real.position) < 0.01);
            assert!(shown.rotation.angle_between(real.rotation) < 0.02);
        }
    }
}

#[test]
fn two_minutes_of_survival_take_under_a_megabyte() {
    let setup = built_in("arena-endless").set("tank.health", 1000.0).unwrap();
    assert!(record(&setup, 120.0, |_, _| {}).0.to_bytes().len() < 1_000_000);
}

#[test]
fn a_mismatch_names_its_checkpoint_and_the_version() {
    let folder = tempdir().unwrap();
    printed(folder.path(), &["sim", "ball-01", "--record", "a.replay"]);
    assert!(
        printed(folder.path(), &["replay", "a.replay", "--verify"])
            .starts_with("verified: ball-01")
    );

    for (other_version, expected) in [(false, "This same version"), (true, "Another version")] {
        let bytes = with_altered_body(|body| {
            change_digit_after(body, "\"checksums\":[[120,", 9);
            if other_version {
                change_digit_after(body, "\"game\":\"", 0);
            }
        });
        fs::write(folder.path().join("b.replay"), bytes).unwrap();
        let output = carom(folder.path(), &["replay", "b.replay", "--verify"]).output().unwrap();
        let message = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(1)
                && message.contains("tick 120")
                && message.contains(expected),
            "{message}"
        );
    }
}

#[test]
fn newer_oversized_and_foreign_files_each_get_their_own_error() {
    let mut newer = SHORT_REPLAY.clone();
    newer[HEADER_LEN - 2] = 2;
    for (bytes, cause) in [
        (newer, "needs a newer Carom"),
        (with_altered_body(|body| body.resize(100 << 20, 0)), "unpacks to more than"),
        (vec![0; 33 << 20], "larger than the limit"),
        (b"format = 1".to_vec(), "not a Carom replay"),
    ] {
        assert!(Replay::from_bytes(&bytes).err().unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn the_sample_of_format_1_is_still_watchable() {
    let replay = Replay::from_bytes(include_bytes!("../samples/format-1/round.replay")).unwrap();
    assert_eq!((replay.length(), &*replay.setup().unwrap().level.name), (seconds(6.0), "Sample"));
    let snapshot = Playback::new(Arc::new(replay)).snapshot(seconds(0.5));
    // Half a second into a throw at 4 m/s from 10 m up, under a gravity of 20 m/s².
    let grenade = snapshot.all(Kind::Shot(carom::data::Shot::Grenade)).next().unwrap();
    assert!(grenade.position.distance(vec3(2.0, 7.5, 8.0)) < 0.03);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_truncated_or_corrupted_file_is_refused(position: prop::sample::Index, flip in 1u8..) {
        prop_assert!(
            Replay::from_bytes(&SHORT_REPLAY[..position.index(SHORT_REPLAY.len())]).is_err()
        );
        // The first ten bytes of a gzip stream hold a date and hints, and none of the content.
        let content_start = HEADER_LEN + 10;
        let mut altered = SHORT_REPLAY.clone();
        altered[content_start + position.index(SHORT_REPLAY.len() - content_start)] ^= flip;
        prop_assert!(Replay::from_bytes(&altered).is_err());
    }

    #[test]
    fn a_file_with_an_altered_body_is_refused_or_plays(changes: [(prop::sample::Index, u8); 2]) {
        let bytes = with_altered_body(|body| {
            for (position, byte) in changes {
                let old = position.get_mut(body);
                // A digit in place of a digit keeps the syntax valid, so later checks run.
                *old = if old.is_ascii_digit() { b'0' + byte % 10 } else { byte };
            }
        });
        if let Ok(replay) = Replay::from_bytes(&bytes) {
            prop_assert!(replay.rerun(replay.length()).is_ok());
            let mut playback = Playback::new(Arc::new(replay));
            for tick in (0..310).step_by(7).map(Ticks) {
                playback.scenery(tick);
                prop_assert!(
                    playback.snapshot(tick).things.iter().all(|thing| thing.position.is_finite())
                );
            }
        }
    }
}
