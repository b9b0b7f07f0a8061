//! Keeps replays: the latest few, each level's best, and those that the player chooses.
//!
//! Packing a replay takes longer than a frame, so a thread of its own does the saving.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
    thread::{self, JoinHandle},
    time::{SystemTime, UNIX_EPOCH},
};

use bevy::prelude::*;
use strum::{Display, EnumIter, IntoEnumIterator};

use super::{Record, Records, best};
use crate::{
    Fault, Setup,
    client::{Notice, Session},
    data::file,
    replay::Replay,
};

/// How many of the latest rounds are kept.
const RECENT: usize = 10;

/// A folder of replays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Shelf {
    /// The latest few.
    Recent,
    /// One for each record.
    Best,
    /// Those that the player chose. Nothing is ever removed from here.
    Kept,
}

/// A replay to be saved.
pub struct Job {
    /// The replay.
    pub replay: Arc<Replay>,
    /// What was played.
    pub setup: Setup,
    /// Where it goes.
    pub shelves: Vec<Shelf>,
}

/// Where replays are saved.
#[derive(Default)]
struct Destinations {
    folder: Option<PathBuf>,
    /// Every recent replay is written here too.
    copy: Option<PathBuf>,
}

type Task = Box<dyn FnOnce(&mut Destinations) + Send>;

/// The thread that does the saving, one task after another.
///
/// Dropping it waits for the tasks in hand. The window can close without another frame, as on Cmd+Q
/// or a lost GPU, and then drops its resources in any order; so the session shares this with the archive.
struct Worker {
    running: Option<(mpsc::Sender<Task>, JoinHandle<()>)>,
    faults: Arc<Mutex<Vec<Fault>>>,
}

impl Worker {
    fn take_faults(&self) -> Vec<Fault> {
        self.faults.lock().map(|mut faults| std::mem::take(&mut *faults)).unwrap_or_default()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some((tasks, thread)) = self.running.take() {
            drop(tasks);
            // A panic there has already been printed.
            let _ = thread.join();
        }
        for fault in self.take_faults() {
            error!("the replay was not saved: {fault}");
        }
    }
}

/// Where a session hands its replay in.
#[derive(Clone)]
pub struct Outbox(Arc<Worker>);

impl Outbox {
    /// Has `job` saved soon.
    pub fn send(&self, job: Job) {
        let faults = self.0.faults.clone();
        self.run(move |destinations| {
            let failed = job.save(destinations);
            if let Ok(mut faults) = faults.lock() {
                faults.extend(failed);
            }
        });
    }

    fn run(&self, task: impl FnOnce(&mut Destinations) + Send + 'static) {
        if let Some((tasks, _)) = &self.0.running {
            // It fails only if the thread has panicked.
            let _ = tasks.send(Box::new(task));
        }
    }
}

/// A replay on a shelf.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// Which shelf.
    pub shelf: Shelf,
    /// Its file.
    pub path: PathBuf,
    /// When it was saved.
    pub saved: SystemTime,
}

/// The shelves, and the thread that fills them.
#[derive(Resource)]
pub struct Archive {
    folder: Option<PathBuf>,
    outbox: Outbox,
}

impl Archive {
    pub(super) fn new(home: Option<&Path>) -> Self {
        let folder = home.map(|home| home.join("replays"));
        let mut destinations = Destinations { folder: folder.clone(), copy: None };
        let (sender, tasks) = mpsc::channel::<Task>();
        let thread = thread::spawn(move || {
            for task in tasks {
                task(&mut destinations);
            }
        });
        let worker = Worker { running: Some((sender, thread)), faults: default() };
        Self { folder, outbox: Outbox(Arc::new(worker)) }
    }

    /// Also writes each round to `path`, in place of the one before.
    pub fn copy_to(&self, path: PathBuf) {
        self.outbox.run(|destinations| destinations.copy = Some(path));
    }

    /// Passes the best replay of `setup` to `found` on another thread, once earlier saves are done.
    pub fn with_best(&self, setup: Setup, found: impl FnOnce(Replay) + Send + 'static) {
        self.outbox.run(move |destinations| {
            if let Some(folder) = &destinations.folder
                && let Some((replay, _)) = best::read(folder, &setup)
            {
                found(replay);
            }
        });
    }

    /// The result of the best replay of `setup`.
    pub(super) fn best_record(&self, setup: &Setup) -> Option<Record> {
        best::read(self.folder.as_ref()?, setup).map(|(_, record)| record)
    }

    /// Every replay, shelf by shelf and newest first.
    pub fn entries(&self) -> Vec<Entry> {
        self.folder
            .iter()
            .flat_map(|folder| Shelf::iter().flat_map(|shelf| list(folder, shelf)))
            .collect()
    }

    /// Waits until all that was handed in is saved.
    pub fn finish(&mut self) {
        let (done, wait) = mpsc::channel::<()>();
        self.outbox.run(move |_| drop(done));
        let _ = wait.recv();
    }
}

fn list(folder: &Path, shelf: Shelf) -> Vec<Entry> {
    let files = folder.join(shelf.to_string()).read_dir().into_iter().flatten().flatten();
    let entry = |file: fs::DirEntry| {
        Some(Entry { shelf, path: file.path(), saved: file.metadata().ok()?.modified().ok()? })
    };
    let mut entries: Vec<_> = files
        .filter_map(entry)
        .filter(|entry| entry.path.extension().is_some_and(|ending| ending == "replay"))
        .collect();
    entries.sort_by(|a, b| (b.saved, &b.path).cmp(&(a.saved, &a.path)));
    entries
}

impl Job {
    fn save(&self, destinations: &Destinations) -> Vec<Fault> {
        let bytes = self.replay.to_bytes();
        let mut faults = Vec::new();
        for &shelf in &self.shelves {
            if let Some(folder) = &destinations.folder {
                faults.extend(self.shelve(folder, shelf, &bytes).err());
            }
            if let (Shelf::Recent, Some(path)) = (shelf, &destinations.copy) {
                faults.extend(file::save(path, &bytes).err());
            }
        }
        faults
    }

    fn shelve(&self, folder: &Path, shelf: Shelf, bytes: &[u8]) -> Result<(), Fault> {
        if shelf == Shelf::Best {
            return best::offer(folder, &self.setup, &self.replay, bytes);
        }
        let stamp = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let key = Records::key(&self.setup);
        file::save_in_folder(&folder.join(format!("{shelf}/{key}.{stamp}.replay")), bytes)?;
        // Only files that the game named itself are cleared away.
        let is_ours = |entry: &Entry| {
            let stem = entry.path.with_extension("");
            stem.extension().is_some_and(|stamp| stamp.to_string_lossy().parse::<u64>().is_ok())
        };
        for old in list(folder, Shelf::Recent).into_iter().filter(is_ours).skip(RECENT) {
            // Another copy of the game may have removed it first.
            let _ = fs::remove_file(old.path);
        }
        Ok(())
    }
}

/// Gives each new session somewhere to hand its replay in, and passes on any failure to save.
pub fn attend(archive: Res<Archive>, mut session: ResMut<Session>, mut notice: ResMut<Notice>) {
    session.outbox.get_or_insert_with(|| archive.outbox.clone());
    if let Some(fault) = archive.outbox.0.take_faults().pop() {
        *notice = Notice::fault(format!("The replay was not saved. {fault}"));
    }
}

/// A round that is quit half way is kept too.
pub fn close(mut archive: ResMut<Archive>, mut session: ResMut<Session>) {
    session.hand_in(None);
    archive.finish();
}
