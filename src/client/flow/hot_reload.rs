//! Hot reload of the level and tuning files that the game was started with.
//!
//! Files are polled by path, which sees a save by rename as well as one in place.

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use crate::{
    Fault, Level, Setup,
    client::{
        common::{FrameSet, Notice, Screen},
        source::{Driver, RoundSource},
    },
    data::{
        Source,
        tuning::{Overrides, TuningLayer},
    },
    round::Edit,
    storage,
    storage::FileInfo,
};

const POLL_INTERVAL: Duration = Duration::from_millis(120);

pub(crate) fn plugin(app: &mut App) {
    let due = resource_exists::<WatchedFiles>.and_then(on_real_timer(POLL_INTERVAL));
    app.add_systems(Update, reload.run_if(due).in_set(FrameSet::Flow));
}

/// The files that the game was started with.
#[derive(Resource, Default)]
pub(crate) struct WatchedFiles {
    level: Option<WatchedFile>,
    tunings: Vec<WatchedLayer>,
    /// What `--set` gave, which stays on top of the files.
    pinned: Overrides,
}

struct WatchedLayer {
    /// `None` for a built-in preset.
    file: Option<WatchedFile>,
    /// Its last valid contents.
    overrides: Overrides,
}

struct WatchedFile {
    path: PathBuf,
    /// The file's metadata when it was last read.
    last_read: Option<FileInfo>,
    /// Its metadata at the last poll.
    last_polled: Option<FileInfo>,
    fault: Option<Fault>,
}

impl WatchedFiles {
    /// Watches a level file and tuning files, over which `pinned` keys stay as they are.
    pub(crate) fn new(
        level: Option<PathBuf>,
        tunings: Vec<TuningLayer>,
        pinned: Overrides,
    ) -> Self {
        let watch = |TuningLayer { path, overrides }| WatchedLayer {
            file: path.map(WatchedFile::new),
            overrides,
        };
        Self {
            level: level.map(WatchedFile::new),
            tunings: tunings.into_iter().map(watch).collect(),
            pinned,
        }
    }

    /// Reads the tuning files that have been saved. Returns whether there were any.
    fn poll_tunings(&mut self) -> bool {
        let mut any_saved = false;
        for WatchedLayer { file, overrides } in &mut self.tunings {
            let saved =
                file.as_mut().and_then(|file| file.poll(|source| Overrides::parse(&source)));
            any_saved |= saved.is_some();
            if let Some(Ok(saved)) = saved {
                *overrides = saved;
            }
        }
        any_saved
    }

    fn layered(&self) -> Overrides {
        self.tunings.iter().flat_map(|layer| layer.overrides.iter()).collect()
    }

    /// `current` with the changes that the tuning files have had since they gave `before`.
    /// Keys that the save did not touch keep any value that the tuning panel has given them.
    fn merge_tuning(&self, mut current: Overrides, before: &Overrides) -> Overrides {
        let saved = self.layered();
        for old @ (key, _) in before.iter() {
            if !saved.iter().any(|new| new == old) {
                current.unset(key);
            }
        }
        let changed = saved.iter().filter(|new| !before.iter().any(|old| old == *new));
        current.iter().chain(changed).chain(self.pinned.iter()).collect()
    }

    fn fault(&self) -> Option<&Fault> {
        let tunings = self.tunings.iter().filter_map(|layer| layer.file.as_ref());
        self.level.iter().chain(tunings).find_map(|file| file.fault.as_ref())
    }
}

impl WatchedFile {
    fn new(path: PathBuf) -> Self {
        let info = storage::info(&path);
        Self { path, last_read: info, last_polled: info, fault: None }
    }

    /// Parses the file once it has changed and then stayed the same for one poll, so that a save in
    /// progress is not read.
    fn poll<T>(
        &mut self,
        parse: impl FnOnce(Source) -> Result<T, Fault>,
    ) -> Option<Result<T, Fault>> {
        let info = storage::info(&self.path);
        let is_settled = info == self.last_polled;
        self.last_polled = info;
        if !is_settled || info == self.last_read {
            return None;
        }

        self.last_read = info;
        let parsed = Source::read(&self.path).and_then(parse);
        self.fault = parsed.as_ref().err().cloned();
        Some(parsed)
    }
}

fn reload(
    mut files: ResMut<WatchedFiles>,
    mut source: ResMut<RoundSource>,
    mut notice: ResMut<Notice>,
    mut next: ResMut<NextState<Screen>>,
    screen: Res<State<Screen>>,
) {
    if source.driver() != Driver::Human {
        return;
    }
    let before = files.layered();
    let tuning_was_saved = files.poll_tunings();
    let level = files.level.as_mut().and_then(|file| file.poll(Level::parse));
    if !tuning_was_saved && level.is_none() {
        return;
    }

    if files.layered() != before {
        let overrides = files.merge_tuning(source.setup().overrides.clone(), &before);
        if let Some(round) = source.local_mut() {
            round.edit(Edit::Retune(overrides));
        }
    }
    if let Some(Ok(level)) = level
        && level.source.name == source.setup().level.source.name
    {
        let setup = Setup { level: Arc::new(level), ..source.setup().clone() };
        *source = RoundSource::start(&setup, Driver::Human);
        if *screen == Screen::Result {
            next.set(Screen::Playing);
        }
    }

    *notice = match files.fault() {
        Some(fault) => {
            Notice::fault(format!("{fault}\nPlaying on with the last good values.")).persistent()
        }
        None => Notice::info("Reloaded"),
    };
}
