//! Keeps replays: the latest few, each level's best, and those that the player chooses.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use bevy::prelude::*;
use strum::{Display, EnumIter, IntoEnumIterator};

use super::{Records, best_replay, save_queue::SaveQueue};
use crate::{
    Fault, Setup,
    client::{
        common::Notice,
        source::{LocalRound, RoundSource},
    },
    replay::Replay,
    round::Record,
    storage,
};

const MAX_RECENT_REPLAYS: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ReplayFolder {
    /// The latest few.
    Recent,
    /// One for each record.
    Best,
    /// Those that the player chose. Nothing is ever removed from here.
    Kept,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SavedReplay {
    pub folder: ReplayFolder,
    pub path: PathBuf,
    pub saved: SystemTime,
}

/// The replay folders. Saving happens in the background, since compression takes longer than a frame.
#[derive(Resource, Clone)]
pub(crate) struct ReplayStore {
    root: Option<PathBuf>,
    /// Every recent replay is written here too, in place of the one before.
    pub copy_to: Option<PathBuf>,
    /// A round's replay handler shares it. A window can close without another frame, as on Cmd+Q
    /// or a lost GPU, and then drops its resources in any order.
    queue: Arc<SaveQueue>,
}

impl ReplayStore {
    pub(super) fn new(home: Option<&Path>) -> Self {
        Self { root: home.map(|home| home.join("replays")), copy_to: None, queue: default() }
    }

    pub(crate) fn save(
        &self,
        replay: Arc<Replay>,
        setup: &Setup,
        folders: &'static [ReplayFolder],
    ) {
        let root = self.root.clone();
        let copy_to = self.copy_to.clone();
        let setup = setup.clone();
        self.queue.push(move || {
            let bytes = replay.to_bytes();
            let mut faults = Vec::new();
            for &folder in folders {
                let Some(root) = &root else { break };
                let saved = match folder {
                    ReplayFolder::Best => {
                        best_replay::save_if_better(root, &setup, &replay, &bytes)
                    }
                    ReplayFolder::Recent | ReplayFolder::Kept => {
                        save_timestamped(root, folder, &setup, &bytes)
                    }
                };
                faults.extend(saved.err());
            }
            if let Some(path) = &copy_to
                && folders.contains(&ReplayFolder::Recent)
            {
                faults.extend(storage::save(path, &bytes).err());
            }
            faults
        });
    }

    /// Saves the replay of `round` when its recording ends, even if that is by dropping it.
    pub(super) fn save_when_finished(
        &self,
        round: &mut LocalRound,
        folders: &'static [ReplayFolder],
    ) {
        let store = self.clone();
        round.set_replay_handler(move |replay, setup| store.save(replay, setup, folders));
    }

    /// Passes the best replay of `setup` to `found` in the background, once earlier saves are done.
    pub(super) fn with_best(&self, setup: Setup, found: impl FnOnce(Replay) + Send + 'static) {
        let Some(root) = self.root.clone() else { return };
        self.queue.push(move || {
            if let Some((replay, _)) = best_replay::read(&root, &setup) {
                found(replay);
            }
            Vec::new()
        });
    }

    /// The result of the best replay of `setup`.
    pub(super) fn best_record(&self, setup: &Setup) -> Option<Record> {
        best_replay::read(self.root.as_ref()?, setup).map(|(_, record)| record)
    }

    /// Every replay, folder by folder and newest first.
    pub(crate) fn entries(&self) -> Vec<SavedReplay> {
        let Some(root) = &self.root else { return Vec::new() };
        ReplayFolder::iter().flat_map(|folder| list(root, folder)).collect()
    }

    /// Waits until all is saved.
    pub(crate) fn finish(&self) {
        self.queue.wait();
    }
}

fn list(root: &Path, folder: ReplayFolder) -> Vec<SavedReplay> {
    let mut replays = Vec::new();
    for path in storage::list(&root.join(folder.to_string())) {
        if path.extension().is_some_and(|extension| extension == "replay")
            && let Some(saved) = storage::info(&path).and_then(|info| info.modified)
        {
            replays.push(SavedReplay { folder, path, saved });
        }
    }
    replays.sort_by(|a, b| (b.saved, &b.path).cmp(&(a.saved, &a.path)));
    replays
}

/// Saves a replay under a new name, and removes the recent ones that are too old.
fn save_timestamped(
    root: &Path,
    folder: ReplayFolder,
    setup: &Setup,
    bytes: &[u8],
) -> Result<(), Fault> {
    let timestamp = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
    let key = Records::key(setup);
    storage::save_in_folder(&root.join(format!("{folder}/{key}.{timestamp}.replay")), bytes)?;

    // Only files that the game named itself are removed.
    let is_ours = |replay: &SavedReplay| {
        let stem = replay.path.with_extension("");
        stem.extension().is_some_and(|timestamp| timestamp.to_string_lossy().parse::<u64>().is_ok())
    };
    for old in list(root, ReplayFolder::Recent).into_iter().filter(is_ours).skip(MAX_RECENT_REPLAYS)
    {
        // Another copy of the game may have removed it first.
        let _ = storage::remove(&old.path);
    }
    Ok(())
}

/// Arranges for each new round's replay to be saved, and reports any failure to save.
pub(crate) fn save_replays(
    store: Res<ReplayStore>,
    mut source: ResMut<RoundSource>,
    mut notice: ResMut<Notice>,
) {
    if let Some(round) = source.local_mut()
        && round.needs_replay_handler()
    {
        store.save_when_finished(round, &[ReplayFolder::Recent]);
    }
    if let Some(fault) = store.queue.take_faults().pop() {
        *notice = Notice::fault(format!("The replay was not saved. {fault}"));
    }
}

pub(crate) fn finish_recording(mut source: ResMut<RoundSource>) {
    if let Some(round) = source.local_mut() {
        round.finish_recording();
    }
}

pub(crate) fn wait_for_saves(store: Res<ReplayStore>) {
    store.finish();
}
