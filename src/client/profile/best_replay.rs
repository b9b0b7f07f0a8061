//! Reads and saves the best replay of each level.

use std::path::{Path, PathBuf};

use super::{Records, ReplayFolder, document};
use crate::{Fault, Setup, replay::Replay, round::Record, storage};

fn path(replays: &Path, key: &str) -> PathBuf {
    replays.join(format!("{}/{key}.replay", ReplayFolder::Best))
}

/// The best run of `setup` among the `replays`, with its result.
pub(crate) fn read(replays: &Path, setup: &Setup) -> Option<(Replay, Record)> {
    let mut best: Option<(Replay, Record)> = None;
    for key in Records::keys(setup) {
        let Ok(replay) = Replay::open(&path(replays, &key)) else { continue };
        let record = replay.record(&setup.level);
        if best.as_ref().is_none_or(|&(_, best)| record.beats(best, &setup.level)) {
            best = Some((replay, record));
        }
    }
    best
}

/// Saves `replay`, whose file is `bytes`, as the best of `setup`, unless the one there is as good.
pub(crate) fn save_if_better(
    replays: &Path,
    setup: &Setup,
    replay: &Replay,
    bytes: &[u8],
) -> Result<(), Fault> {
    let _lock = storage::lock(replays)?;
    let run = replay.record(&setup.level);
    if read(replays, setup).is_some_and(|(_, best)| !run.beats(best, &setup.level)) {
        return Ok(());
    }

    let path = path(replays, &Records::key(setup));
    if Replay::is_newer(&path) {
        return Err(Fault::new(path.display(), "a newer Carom wrote it, so it is left untouched"));
    }
    if storage::exists(&path) && Replay::open(&path).is_err() {
        storage::rename(&path, &document::backup_path(&path)).map_err(|error| {
            Fault::new(path.display(), format!("it is damaged, and cannot be set aside: {error}"))
        })?;
    }
    storage::save_in_folder(&path, bytes)
}
