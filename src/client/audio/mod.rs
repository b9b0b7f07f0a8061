//! Sound. All of it is synthesised here, mixed here, and handed to Bevy as one endless source.

mod cues;
mod instrument;
mod mixer;
mod music;
mod sounds;
mod synth;
mod tunes;

use std::{
    sync::{
        Mutex,
        mpsc::{self, SyncSender},
    },
    time::Duration,
};

use bevy::{
    audio::{AddAudioSource, ChannelCount, Decodable, SampleRate, Source},
    prelude::*,
};

pub use mixer::{Drone, Mixer, Order};
pub use sounds::Sound;
pub use synth::RATE;
pub use tunes::Tune;

/// Orders that may wait for the mixer. With no audio device nothing takes them, and more are dropped.
const QUEUE: usize = 256;

pub(super) fn plugin(app: &mut App) {
    let (sender, orders) = mpsc::sync_channel(QUEUE);
    app.add_audio_source::<Output>().insert_resource(Desk(sender)).add_plugins(cues::plugin);
    let output =
        app.world_mut().resource_mut::<Assets<Output>>().add(Output(Mutex::new(Some(orders))));
    app.world_mut().spawn(AudioPlayer(output));
}

/// Where orders for the mixer are handed in.
#[derive(Resource, Clone)]
struct Desk(SyncSender<Order>);

impl Desk {
    /// Says whether there was room for the order.
    fn send(&self, order: Order) -> bool {
        self.0.try_send(order).is_ok()
    }
}

#[derive(Asset, TypePath)]
struct Output(Mutex<Option<mpsc::Receiver<Order>>>);

impl Decodable for Output {
    type Decoder = Mixer;

    fn decoder(&self) -> Mixer {
        let orders = self.0.lock().ok().and_then(|mut orders| orders.take());
        Mixer::new(orders.unwrap_or_else(|| mpsc::sync_channel(0).1))
    }
}

impl Source for Mixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
