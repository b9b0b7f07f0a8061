//! Sound. All of it is synthesised and mixed here, and played on the system's default device.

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
pub(crate) use synth::RATE;
pub(crate) use tunes::Tune;

/// Orders that may wait for the mixer. With no device it takes them only once in each check.
const QUEUE: usize = 256;

pub(super) fn plugin(app: &mut App) {
    let (orders, receiver) = mpsc::sync_channel(QUEUE);
    let is_open = Arc::<AtomicBool>::default();
    let mixer = MixerHandle { orders, is_open: is_open.clone() };
    // Opening a device can take longer than a frame.
    thread::spawn(move || {
        output::Output::new(device::SystemDevices::default(), Mixer::new(receiver)).run(&is_open);
    });
    app.insert_resource(mixer).add_plugins(cues::plugin);
}

/// Where orders for the mixer are handed in.
#[derive(Resource, Clone)]
struct MixerHandle {
    orders: SyncSender<MixerCommand>,
    is_open: Arc<AtomicBool>,
}

impl MixerHandle {
    /// Says whether there was room for the order.
    fn send(&self, order: MixerCommand) -> bool {
        self.orders.try_send(order).is_ok()
    }

    /// Whether a device is playing what the mixer makes.
    fn is_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }
}
