//! What is kept for the player between runs: settings, records and replays.

mod archive;
mod best;
mod records;
mod salvage;
mod settings;
mod store;
mod syntax;

use std::path::PathBuf;

use bevy::prelude::*;
use strum::IntoEnumIterator;

pub use archive::{Archive, Entry, Job, Outbox, Shelf};
pub use records::{Rank, Record, Records};
pub use settings::Settings;
pub use store::{Document, load, peek, update};

use super::{Frame, Notice, Screen, Session};
use crate::{Fault, data::file};

pub(super) fn plugin(app: &mut App) {
    let home = app.world().get_resource::<Home>().cloned().unwrap_or_default();
    home.remove_drafts();
    let (settings, settings_fault) = home.load::<Settings>();
    let (records, records_fault) = home.load::<Records>();
    let faults: Vec<_> =
        [settings_fault, records_fault].iter().flatten().map(Fault::to_string).collect();
    let notice = Notice::fault(faults.join("\n"));
    app.insert_resource(Archive::new(home.0.as_deref()))
        .insert_resource(home)
        .insert_resource(settings)
        .insert_resource(records)
        .insert_resource(notice)
        .add_systems(OnEnter(Screen::Result), |mut session: ResMut<Session>| session.hand_in(None))
        .add_systems(
            Update,
            (records::file_result.before(Frame::Flow), archive::attend.after(Frame::Flow)),
        )
        .add_systems(
            Last,
            archive::close.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems),
        );
}

/// The folder that the player's files are in. With none, nothing is read or kept.
#[derive(Resource, Debug, Clone, Default)]
pub struct Home(pub Option<PathBuf>);

impl Home {
    fn load<T: Document>(&self) -> (T, Option<Fault>) {
        self.0.as_deref().map_or((T::default(), None), load)
    }

    /// Clears away what interrupted saves have left.
    fn remove_drafts(&self) {
        let Some(home) = &self.0 else { return };
        let shelves = Shelf::iter().map(|shelf| home.join(format!("replays/{shelf}")));
        for folder in [home.clone(), home.join("presets")].into_iter().chain(shelves) {
            file::remove_drafts(&folder);
        }
    }

    /// Makes `change` to a document in its file and in memory. If saving fails, the player is told,
    /// the change holds for as long as the game runs, and this returns false.
    pub(super) fn change<T: Document>(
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
