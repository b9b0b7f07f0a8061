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
    data::{Source, tuning::Overrides},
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
    tuning: Option<WatchedFile>,
    /// The last valid contents of the tuning file.
    from_file: Overrides,
    /// What `--set` gave, which stays on top of the file.
    pinned: Overrides,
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
    /// Watches a level file and a tuning file, over which `pinned` keys stay as they are.
    pub(crate) fn new(level: Option<PathBuf>, tuning: Option<PathBuf>, pinned: Overrides) -> Self {
        let from_file =
            tuning.as_ref().and_then(|path| Overrides::parse(&Source::read(path).ok()?).ok());
        Self {
            level: level.map(WatchedFile::new),
            tuning: tuning.map(WatchedFile::new),
            from_file: from_file.unwrap_or_default(),
            pinned,
        }
    }

    /// `current` with the changes that the tuning file has had, now that it holds `saved`.
    /// Keys that the save did not touch keep any value that the tuning panel has given them.
    fn merge_tuning(&self, mut current: Overrides, saved: &Overrides) -> Overrides {
        for old @ (key, _) in self.from_file.iter() {
            if !saved.iter().any(|new| new == old) {
                current.unset(key);
            }
        }
        let changed = saved.iter().filter(|new| !self.from_file.iter().any(|old| old == *new));
        current.iter().chain(changed).chain(self.pinned.iter()).collect()
    }

    fn fault(&self) -> Option<&Fault> {
        [&self.level, &self.tuning].into_iter().flatten().find_map(|file| file.fault.as_ref())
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
    let tuning =
        files.tuning.as_mut().and_then(|file| file.poll(|source| Overrides::parse(&source)));
    let level = files.level.as_mut().and_then(|file| file.poll(Level::parse));
    if tuning.is_none() && level.is_none() {
        return;
    }

    if let Some(Ok(saved)) = tuning {
        let overrides = files.merge_tuning(source.setup().overrides.clone(), &saved);
        if let Some(round) = source.local_mut() {
            round.edit(Edit::Retune(overrides));
        }
        files.from_file = saved;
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
