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

use crate::{
    Fault,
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
    /// The key of its level's record.
    pub key: String,
    /// Where it goes.
    pub shelf: Shelf,
}

enum Order {
    Save(Job),
    /// Every recent replay is written here too.
    Copy(PathBuf),
    Stop,
}

/// Where a session hands its replay in.
#[derive(Clone)]
pub struct Outbox(mpsc::Sender<Order>);

impl Outbox {
    /// Has `job` saved soon.
    pub fn send(&self, job: Job) {
        // It fails only once the game is closing, and has said goodbye to the thread.
        let _ = self.0.send(Order::Save(job));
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
    faults: Arc<Mutex<Vec<Fault>>>,
    clerk: Option<JoinHandle<()>>,
}

impl Archive {
    pub(super) fn new(home: Option<&Path>) -> Self {
        let (sender, orders) = mpsc::channel();
        let (folder, faults) =
            (home.map(|home| home.join("replays")), Arc::<Mutex<Vec<_>>>::default());
        let (shelves, report) = (folder.clone(), faults.clone());
        let clerk = thread::spawn(move || {
            let mut copy = None;
            for order in orders {
                match order {
                    Order::Save(job) => {
                        let faults = job.carry_out(shelves.as_deref(), copy.as_deref());
                        report
                            .lock()
                            .into_iter()
                            .for_each(|mut report| report.extend(faults.clone()));
                    }
                    Order::Copy(path) => copy = Some(path),
                    Order::Stop => return,
                }
            }
        });
        Self { folder, outbox: Outbox(sender), faults, clerk: Some(clerk) }
    }

    /// Also writes each round to `path`, in place of the one before.
    pub fn copy_to(&self, path: PathBuf) {
        let _ = self.outbox.0.send(Order::Copy(path));
    }

    /// Where to hand replays in.
    pub fn outbox(&self) -> &Outbox {
        &self.outbox
    }

    /// The file of the best run for a record.
    pub fn best(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}/{key}.replay", Shelf::Best)))
    }

    /// Every replay, shelf by shelf and newest first.
    pub fn entries(&self) -> Vec<Entry> {
        self.folder
            .iter()
            .flat_map(|folder| Shelf::iter().flat_map(|shelf| list(folder, shelf)))
            .collect()
    }

    /// Waits until all that was handed in is saved, and takes no more.
    pub fn finish(&mut self) {
        let _ = self.outbox.0.send(Order::Stop);
        self.clerk.take().into_iter().for_each(|clerk| _ = clerk.join());
    }

    fn take_faults(&self) -> Vec<Fault> {
        self.faults.lock().map(|mut faults| std::mem::take(&mut *faults)).unwrap_or_default()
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
    fn carry_out(&self, folder: Option<&Path>, copy: Option<&Path>) -> Vec<Fault> {
        let bytes = self.replay.to_bytes();
        let stamp = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let name = if self.shelf == Shelf::Best {
            self.key.clone()
        } else {
            format!("{}.{stamp}", self.key)
        };
        let shelved = folder.map(|folder| {
            file::save_in_folder(&folder.join(format!("{}/{name}.replay", self.shelf)), &bytes)?;
            // Only files that the game named itself are cleared away.
            let is_ours = |entry: &Entry| {
                entry
                    .path
                    .with_extension("")
                    .extension()
                    .is_some_and(|stamp| stamp.to_string_lossy().parse::<u64>().is_ok())
            };
            list(folder, Shelf::Recent)
                .into_iter()
                .filter(is_ours)
                .skip(RECENT)
                .for_each(|old| _ = fs::remove_file(old.path));
            Ok(())
        });
        let copied =
            copy.filter(|_| self.shelf == Shelf::Recent).map(|path| file::save(path, &bytes));
        [shelved, copied].into_iter().flatten().filter_map(Result::err).collect()
    }
}

/// Gives each new session somewhere to hand its replay in, and passes on any failure to save.
pub fn attend(archive: Res<Archive>, mut session: ResMut<Session>, mut notice: ResMut<Notice>) {
    session.outbox.get_or_insert_with(|| archive.outbox.clone());
    if let Some(fault) = archive.take_faults().pop() {
        *notice = Notice::fault(format!("The replay was not saved. {fault}"));
    }
}

/// A round that is quit half way is kept too.
pub fn close(mut archive: ResMut<Archive>, mut session: ResMut<Session>) {
    session.hand_in(None);
    archive.finish();
    archive.take_faults().into_iter().for_each(|fault| error!("the replay was not saved: {fault}"));
}
