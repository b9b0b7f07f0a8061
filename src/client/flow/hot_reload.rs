//! Applies level and tuning files that are saved while the game runs.
//!
//! Files are polled by path, which sees a save by rename as well as one in place.

use crate::{client::source::RoundSource, storage, storage::FileInfo};
use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use crate::{
    Fault, Level, Setup,
    client::{
        common::{FrameSet, Notice, Screen},
        source::Driver,
    },
    data::{Source, tuning::Overrides},
    round::Edit,
};

const POLL: Duration = Duration::from_millis(120);

pub(crate) fn plugin(app: &mut App) {
    let due = resource_exists::<WatchedFiles>.and_then(on_real_timer(POLL));
    app.add_systems(Update, reload.run_if(due).in_set(FrameSet::Flow));
}

/// The files that the game was started with.
#[derive(Resource, Default)]
pub(crate) struct WatchedFiles {
    level: Option<Watched>,
    tuning: Option<Watched>,
    /// What the tuning file last held that was good.
    from_file: Overrides,
    /// What `--set` gave, which stays on top of the file.
    pinned: Overrides,
}

struct Watched {
    path: PathBuf,
    read: Option<FileInfo>,
    seen: Option<FileInfo>,
    fault: Option<Fault>,
}

impl WatchedFiles {
    /// Watches a level file and a tuning file, over which `pinned` keys stay as they are.
    pub(crate) fn new(level: Option<PathBuf>, tuning: Option<PathBuf>, pinned: Overrides) -> Self {
        let from_file =
            tuning.as_ref().and_then(|path| Overrides::parse(&Source::read(path).ok()?).ok());
        Self {
            level: level.map(Watched::new),
            tuning: tuning.map(Watched::new),
            from_file: from_file.unwrap_or_default(),
            pinned,
        }
    }
}

impl Watched {
    fn new(path: PathBuf) -> Self {
        let now = storage::info(&path);
        Self { path, read: now, seen: now, fault: None }
    }

    /// The file passed through `parse`, once it has changed and then held still for one poll.
    fn poll<T>(&mut self, parse: impl FnOnce(Source) -> Result<T, Fault>) -> Option<Option<T>> {
        let now = storage::info(&self.path);
        if std::mem::replace(&mut self.seen, now) != now || self.read == now {
            return None;
        }
        self.read = now;
        let parsed = Source::read(&self.path).and_then(parse);
        self.fault = parsed.as_ref().err().cloned();
        Some(parsed.ok())
    }
}

fn reload(
    mut watch: ResMut<WatchedFiles>,
    mut source: ResMut<RoundSource>,
    mut notice: ResMut<Notice>,
    mut next: ResMut<NextState<Screen>>,
    screen: Res<State<Screen>>,
) {
    if source.driver() != Driver::People {
        return;
    }
    let tuning =
        watch.tuning.as_mut().and_then(|file| file.poll(|source| Overrides::parse(&source)));
    let level = watch.level.as_mut().and_then(|file| file.poll(Level::parse));
    if tuning.is_none() && level.is_none() {
        return;
    }
    if let Some(saved) = tuning.flatten() {
        // Keys that the save did not touch keep whatever the panel has made of them.
        let mut overrides = source.setup().overrides.clone();
        watch
            .from_file
            .iter()
            .filter(|old| !saved.iter().any(|new| new == *old))
            .for_each(|(key, _)| overrides.unset(key));
        let fresh = saved.iter().filter(|new| !watch.from_file.iter().any(|old| old == *new));
        let overrides = overrides.iter().chain(fresh).chain(watch.pinned.iter()).collect();
        if let Some(round) = source.local_mut() {
            round.edit(Edit::Retune(overrides));
        }
        watch.from_file = saved;
    }
    if let Some(level) =
        level.flatten().filter(|level| level.source.name == source.setup().level.source.name)
    {
        *source = RoundSource::start(
            &Setup { level: Arc::new(level), ..source.setup().clone() },
            Driver::People,
        );
        if *screen == Screen::Result {
            next.set(Screen::Playing);
        }
    }
    *notice = match [&watch.level, &watch.tuning]
        .into_iter()
        .flatten()
        .find_map(|file| file.fault.as_ref())
    {
        Some(fault) => {
            Notice::fault(format!("{fault}\nPlaying on with the last good values.")).lasting()
        }
        None => Notice::news("Reloaded"),
    };
}
