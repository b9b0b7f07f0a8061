//! Audio. All of it is synthesised and mixed here, and played on the system's default device.

mod cues;
mod device;
mod instrument;
mod mixer;
mod music;
mod output;
#[deny(clippy::wildcard_enum_match_arm)]
mod sounds;
mod synth;
#[deny(clippy::wildcard_enum_match_arm)]
mod tunes;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, SyncSender},
    },
    thread,
};

use bevy::prelude::*;

pub(crate) use mixer::{Mixer, MixerCommand, VehicleSound};
pub(crate) use sounds::Sound;
pub(crate) use synth::SAMPLE_RATE;
pub(crate) use tunes::Tune;

/// The most commands that can wait. With no device they are read only at each try to open one.
const QUEUE_CAPACITY: usize = 256;

pub(super) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::sync_channel(QUEUE_CAPACITY);
    let is_open = Arc::<AtomicBool>::default();
    let mixer = MixerHandle { sender, is_open: is_open.clone() };
    // Opening a device can take longer than a frame.
    thread::spawn(move || {
        output::Output::new(device::SystemDevices::default(), Mixer::new(receiver)).run(&is_open);
    });
    app.insert_resource(mixer).add_plugins(cues::plugin);
}

/// Sends commands to the mixer on the audio thread.
#[derive(Resource, Clone)]
struct MixerHandle {
    sender: SyncSender<MixerCommand>,
    is_open: Arc<AtomicBool>,
}

impl MixerHandle {
    /// Never blocks. Returns false if the queue was full and the command was dropped.
    fn send(&self, command: MixerCommand) -> bool {
        self.sender.try_send(command).is_ok()
    }

    /// Whether an output stream is open.
    fn is_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }
}
