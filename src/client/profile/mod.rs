//! What is kept for the player between runs: settings, records and replays.

mod best_replay;
mod document;
mod ghost;
mod lenient_read;
mod lenient_toml;
mod quality;
mod records;
mod replay_store;
mod save_queue;
mod settings;

use std::path::PathBuf;

use bevy::prelude::*;
pub(crate) use document::{Document, load, peek, update};
pub(crate) use ghost::Ghost;
pub(crate) use quality::Quality;
pub(crate) use records::{Rank, Records, RoundRank};
pub(crate) use replay_store::{ReplayFolder, ReplayStore, SavedReplay};
pub(crate) use settings::Settings;
use strum::IntoEnumIterator;

use super::common::{FrameSet, Notice, Screen};
use crate::{Fault, client::source::RoundScoped, storage};

pub(super) fn plugin(app: &mut App) {
    let save_folder = app.world().get_resource::<SaveFolder>().cloned().unwrap_or_default();
    save_folder.remove_stale_temp_files();
    let (settings, settings_fault) = save_folder.load::<Settings>();
    let (records, records_fault) = save_folder.load::<Records>();
    let faults: Vec<_> =
        [settings_fault, records_fault].iter().flatten().map(Fault::to_string).collect();
    let notice = Notice::fault(faults.join("\n"));

    app.insert_resource(ReplayStore::new(save_folder.0.as_deref()))
        .insert_resource(save_folder)
        .insert_resource(settings)
        .insert_resource(records)
        .insert_resource(notice)
        .init_round_resource::<RoundRank>()
        .add_plugins(ghost::plugin)
        .add_systems(OnEnter(Screen::Result), replay_store::finish_recording)
        .add_systems(
            Update,
            (
                records::save_result.after(FrameSet::Load).before(FrameSet::Flow),
                replay_store::save_replays.after(FrameSet::Flow),
            ),
        )
        .add_systems(
            Last,
            (replay_store::finish_recording, replay_store::wait_for_saves)
                .chain()
                .run_if(on_message::<AppExit>)
                .after(bevy::window::ExitSystems),
        );
}

/// The folder that the player's files are in. With none, nothing is read or kept.
#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct SaveFolder(pub Option<PathBuf>);

impl SaveFolder {
    fn load<T: Document>(&self) -> (T, Option<Fault>) {
        self.0.as_deref().map_or((T::default(), None), load)
    }

    /// Removes the temporary files of interrupted saves.
    fn remove_stale_temp_files(&self) {
        let Some(home) = &self.0 else { return };
        let folders =
            ReplayFolder::iter().map(|folder_kind| home.join(format!("replays/{folder_kind}")));
        for folder in [home.clone(), home.join("presets")].into_iter().chain(folders) {
            storage::remove_stale_temp_files(&folder);
        }
    }

    /// Makes `change` to a document in its file and in memory. If saving fails, the player is told,
    /// the change holds for as long as the game runs, and this returns false.
    pub(crate) fn change<T: Document>(
        &self,
        document: &mut T,
        notice: &mut Notice,
        change: impl Fn(&mut T),
    ) -> bool {
        change(document);
        let saved = self.0.as_deref().map_or(Ok(None), |home| update(home, change));
        if let Ok(Some(fault)) | Err(fault) = &saved {
            *notice = Notice::fault(fault);
        }
        saved.is_ok()
    }
}
