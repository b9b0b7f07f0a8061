//! Sound. All of it is synthesised and mixed here, and played on the system's default device.

mod cues;
mod device;
mod instrument;
mod mixer;
mod music;
mod output;
mod sounds;
mod synth;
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

pub use mixer::{Drone, Mixer, Order};
pub use sounds::Sound;
pub use synth::RATE;
pub use tunes::Tune;

/// Orders that may wait for the mixer. With no device it takes them only once in each check.
const QUEUE: usize = 256;

pub(super) fn plugin(app: &mut App) {
    let (orders, receiver) = mpsc::sync_channel(QUEUE);
    let is_open = Arc::<AtomicBool>::default();
    let desk = Desk { orders, is_open: is_open.clone() };
    // Opening a device can take longer than a frame.
    thread::spawn(move || {
        output::Output::new(device::SystemDevices::default(), Mixer::new(receiver)).run(&is_open);
    });
    app.insert_resource(desk).add_plugins(cues::plugin);
}

/// Where orders for the mixer are handed in.
#[derive(Resource, Clone)]
struct Desk {
    orders: SyncSender<Order>,
    is_open: Arc<AtomicBool>,
}

impl Desk {
    /// Says whether there was room for the order.
    fn send(&self, order: Order) -> bool {
        self.orders.try_send(order).is_ok()
    }

    /// Whether a device is playing what the mixer makes.
    fn is_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }
}
