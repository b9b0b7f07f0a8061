//! What is kept for the player between runs: settings, records and replays.

mod archive;
mod records;
mod settings;
mod store;

use std::path::PathBuf;

use bevy::prelude::*;

pub use archive::{Archive, Entry, Job, Outbox, Shelf};
pub use records::{Record, Records};
pub use settings::Settings;
pub use store::{Document, load, peek, update};

use super::{Frame, Notice, Screen};

pub(super) fn plugin(app: &mut App) {
    let home = app.world().get_resource::<Home>().cloned().unwrap_or_default();
    let mut notice = Notice::default();
    let settings: Settings = home.load(&mut notice);
    let records: Records = home.load(&mut notice);
    app.insert_resource(Archive::new(home.0.as_deref()))
        .insert_resource(home)
        .insert_resource(settings)
        .insert_resource(records)
        .insert_resource(notice)
        .add_systems(OnEnter(Screen::Result), records::enter_result)
        .add_systems(Update, archive::attend.after(Frame::Flow))
        .add_systems(
            Last,
            archive::close.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems),
        );
}

/// The folder that the player's files are in. With none, nothing is read or kept.
#[derive(Resource, Debug, Clone, Default)]
pub struct Home(pub Option<PathBuf>);

impl Home {
    fn load<T: Document>(&self, notice: &mut Notice) -> T {
        let (document, fault) = self.0.as_deref().map_or((T::default(), None), load);
        fault.into_iter().for_each(|fault| *notice = Notice::fault(fault));
        document
    }

    /// Makes `change` to a document in its file and in memory. If saving fails, the player is told
    /// and the change holds for as long as the game runs.
    pub(super) fn change<T: Document>(
        &self,
        document: &mut T,
        notice: &mut Notice,
        change: impl Fn(&mut T),
    ) {
        change(document);
        let saved = self.0.as_deref().map(|home| update(home, change));
        if let Some(Ok(Some(fault)) | Err(fault)) = saved {
            *notice = Notice::fault(fault);
        }
    }
}
