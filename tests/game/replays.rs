//! Recording, verifying, watching and refusing replays.

use crate::process::*;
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

use crate::support::*;

/// The magic words and the format's number.
const HEADER: usize = 15;

/// The autopilot's round as read back from its bytes, with `meanwhile` called before each tick.
fn record(
    setup: &Setup,
    time: f32,
    mut meanwhile: impl FnMut(&mut Recorder, &mut Round),
) -> (Replay, Round) {
    let (mut round, mut crew) = (setup.start(), Crew::new(setup, 0));
    let mut recorder = Recorder::new(&round);
    while round.now() < seconds(time) {
        meanwhile(&mut recorder, &mut round);
        let commands = crew.complete(&round, default());
        recorder.step(&mut round, &commands);
    }
    (Replay::from_bytes(&recorder.finish(&round).to_bytes()).unwrap(), round)
}

static SHORT: LazyLock<Vec<u8>> =
    LazyLock::new(|| record(&built_in("arena-01"), 2.5, |_, _| {}).0.to_bytes());

/// The short replay with its unpacked body changed, and packed again as a forger would.
fn forged(change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = Vec::new();
    GzDecoder::new(&SHORT[HEADER..]).read_to_end(&mut body).unwrap();
    change(&mut body);
    let mut packer = GzEncoder::new(SHORT[..HEADER].to_vec(), Compression::fast());
    packer.write_all(&body).unwrap();
    packer.finish().unwrap()
}

/// Changes the first digit after `words` and `skip` more characters.
fn bump_after(body: &mut [u8], words: &str, skip: usize) {
    let at = body.windows(words.len()).position(|there| there == words.as_bytes()).unwrap();
    body[at + words.len() + skip] ^= 1;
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
fn watching_shows_what_was_seen_in_any_order() {
    let mut seen: Vec<Snapshot> = Vec::new();
    let (replay, _) = record(&built_in("arena-02"), 9.0, |_, round| seen.push(round.snapshot()));
    let mut playback = Playback::new(Arc::new(replay));
    for tick in [900, 0, 240, 234, 246, 1074, 6] {
        let (shown, real) = (playback.snapshot(Ticks(tick)), &seen[tick as usize]);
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
    for (other_version, verdict) in [(false, "This same version"), (true, "Another version")] {
        let bytes = forged(|body| {
            bump_after(body, "\"checksums\":[[120,", 9);
            if other_version {
                bump_after(body, "\"game\":\"", 0);
            }
        });
        fs::write(folder.path().join("b.replay"), bytes).unwrap();
        let output = carom(folder.path(), &["replay", "b.replay", "--verify"]).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(1) && said.contains("tick 120") && said.contains(verdict),
            "{said}"
        );
    }
}

#[test]
fn a_newer_an_oversized_and_a_foreign_file_are_named() {
    let mut newer = SHORT.clone();
    newer[HEADER - 2] = 2;
    for (bytes, cause) in [
        (newer, "needs a newer Carom"),
        (forged(|body| body.resize(100 << 20, 0)), "unpacks to more than"),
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
    fn a_cut_or_altered_file_is_refused(place: prop::sample::Index, flip in 1u8..) {
        prop_assert!(Replay::from_bytes(&SHORT[..place.index(SHORT.len())]).is_err());
        // The first ten bytes of a gzip stream hold a date and hints, and none of the content.
        let (mut altered, content) = (SHORT.clone(), HEADER + 10);
        altered[content + place.index(SHORT.len() - content)] ^= flip;
        prop_assert!(Replay::from_bytes(&altered).is_err());
    }

    #[test]
    fn a_forged_file_is_refused_or_plays(changes: [(prop::sample::Index, u8); 2]) {
        let bytes = forged(|body| for (place, byte) in changes {
            let old = place.get_mut(body);
            // A digit for a digit gets past the syntax, and so tries the checks behind it.
            *old = if old.is_ascii_digit() { b'0' + byte % 10 } else { byte };
        });
        if let Ok(replay) = Replay::from_bytes(&bytes) {
            prop_assert!(replay.rerun(replay.length()).is_ok());
            let mut playback = Playback::new(Arc::new(replay));
            for tick in (0..310).step_by(7).map(Ticks) {
                playback.scenery(tick);
                prop_assert!(playback.snapshot(tick).things.iter().all(|thing| thing.position.is_finite()));
            }
        }
    }
}
