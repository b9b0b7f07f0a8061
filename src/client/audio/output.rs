//! Keeps the mixer playing on a device, through whatever happens to devices.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread::{self, Thread},
    time::Duration,
};

use bevy::log::debug;

use super::{Mixer, mixer::BLOCK};

/// Frames that a device is asked to take at once: 12 ms, and 46 ms on a machine that cannot keep up.
const SHORTEST_BUFFER: u32 = 512;
const LONGEST_BUFFER: u32 = 2048;
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// A stream is given up after this many checks in a row with no samples taken, or with underruns.
const BAD_CHECKS: u32 = 3;

/// The system's sound devices.
pub(crate) trait Devices {
    /// Plays until it is dropped.
    type Stream;

    /// Tells the default device from others. It changes when a headset is plugged in.
    fn default_id(&self) -> Option<String>;

    /// Starts playing `feed` on the default device, `frames` at a time.
    fn open(&mut self, frames: u32, feed: Feed) -> Result<Self::Stream, String>;
}

/// What a stream's own thread tells the one that watches it.
pub(crate) struct Status {
    watcher: Thread,
    failed: AtomicBool,
    underruns: AtomicU32,
    blocks: AtomicU32,
}

impl Status {
    pub(crate) fn note_underrun(&self) {
        self.underruns.fetch_add(1, Relaxed);
    }

    /// A failed ALSA stream spins until it is closed, so the watcher is woken at once.
    pub(crate) fn note_failure(&self) {
        self.failed.store(true, Relaxed);
        self.watcher.unpark();
    }
}

/// The mixer's samples for one stream.
pub(crate) struct Feed {
    pub status: Arc<Status>,
    /// Whether left and right are mixed down to one channel.
    pub is_mono: bool,
    mixer: Arc<Mutex<Mixer>>,
    block: std::vec::IntoIter<f32>,
}

impl Feed {
    fn next_sample(&mut self) -> Option<f32> {
        if self.block.len() == 0 {
            self.block = lock(&self.mixer).by_ref().take(2 * BLOCK).collect::<Vec<_>>().into_iter();
            self.status.blocks.fetch_add(1, Relaxed);
        }
        self.block.next()
    }
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let sample = self.next_sample()?;
        Some(if self.is_mono { sample.midpoint(self.next_sample()?) } else { sample })
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The mixer, and the stream that plays it if there is one.
pub(crate) struct Output<D: Devices> {
    devices: D,
    mixer: Arc<Mutex<Mixer>>,
    frames: u32,
    open: Option<Open<D::Stream>>,
}

struct Open<Stream> {
    _stream: Stream,
    device: Option<String>,
    status: Arc<Status>,
    silent_checks: u32,
    underrun_checks: u32,
}

impl<D: Devices> Output<D> {
    pub(crate) fn new(devices: D, mixer: Mixer) -> Self {
        Self { devices, mixer: Arc::new(Mutex::new(mixer)), frames: SHORTEST_BUFFER, open: None }
    }

    /// Plays for as long as anything else holds `is_open`, which it keeps up to date.
    pub(crate) fn run(mut self, is_open: &Arc<AtomicBool>) {
        while Arc::strong_count(is_open) > 1 {
            self.check();
            is_open.store(self.open.is_some(), Relaxed);
            match self.open {
                Some(_) => thread::park_timeout(CHECK_EVERY),
                None => thread::sleep(CHECK_EVERY / 2),
            }
        }
    }

    /// Opens a stream if there is none, or closes one that is no longer any good.
    fn check(&mut self) {
        let Some(open) = &mut self.open else {
            self.open = self.try_to_open();
            return;
        };
        let in_a_row = |count: u32, again: bool| if again { count + 1 } else { 0 };
        open.silent_checks = in_a_row(open.silent_checks, open.status.blocks.swap(0, Relaxed) == 0);
        open.underrun_checks =
            in_a_row(open.underrun_checks, open.status.underruns.swap(0, Relaxed) > 0);
        let why = if open.status.failed.load(Relaxed) {
            "the device failed"
        } else if open.silent_checks >= BAD_CHECKS {
            "the device takes no samples"
        } else if open.device != self.devices.default_id() {
            "another device is the default"
        } else if open.underrun_checks >= BAD_CHECKS && self.frames < LONGEST_BUFFER {
            self.frames *= 2;
            "the buffer keeps running dry"
        } else {
            return;
        };
        debug!("sound: closed, since {why}");
        self.open = None;
    }

    fn try_to_open(&mut self) -> Option<Open<D::Stream>> {
        lock(&self.mixer).drop_effects();
        let status = Arc::new(Status {
            watcher: thread::current(),
            failed: false.into(),
            underruns: 0.into(),
            blocks: 0.into(),
        });
        let feed = Feed {
            status: status.clone(),
            is_mono: false,
            mixer: self.mixer.clone(),
            block: Vec::new().into_iter(),
        };
        let device = self.devices.default_id();
        match self.devices.open(self.frames, feed) {
            Ok(stream) => {
                debug!("sound: opened, with {} frames a buffer", self.frames);
                Some(Open { _stream: stream, device, status, silent_checks: 0, underrun_checks: 0 })
            }
            Err(why) => {
                debug!("sound: {why}");
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::client::audio::{MixerCommand, RATE, Sound};

    /// One device, which may be unplugged or swapped for another.
    struct Mock {
        plugged_in: Option<&'static str>,
        /// The buffer of each stream opened, and the latest one's feed.
        buffers: Vec<u32>,
        feed: Option<Feed>,
    }

    impl Devices for Mock {
        type Stream = ();

        fn default_id(&self) -> Option<String> {
            self.plugged_in.map(Into::into)
        }

        fn open(&mut self, frames: u32, feed: Feed) -> Result<(), String> {
            self.plugged_in.ok_or("no device")?;
            self.buffers.push(frames);
            self.feed = Some(feed);
            Ok(())
        }
    }

    /// Playing a steady 0.1 on the left and 0.3 on the right.
    fn playing() -> (Output<Mock>, mpsc::Sender<MixerCommand>) {
        let (orders, receiver) = mpsc::channel();
        orders.send(MixerCommand::Music(vec![[0.1, 0.3]; 100])).unwrap();
        let devices = Mock { plugged_in: Some("headset"), buffers: Vec::new(), feed: None };
        let mut output = Output::new(devices, Mixer::new(receiver));
        output.check();
        feed(&mut output).nth(4 * RATE as usize - 1);
        (output, orders)
    }

    fn feed(output: &mut Output<Mock>) -> &mut Feed {
        output.devices.feed.as_mut().unwrap()
    }

    fn hundredths(feed: &mut Feed, samples: usize) -> Vec<i32> {
        feed.take(samples).map(|sample| (sample * 100.0).round() as i32).collect()
    }

    #[test]
    fn sound_returns_after_an_unplugged_headset_without_what_was_missed() {
        let (mut output, orders) = playing();
        output.devices.plugged_in = None;
        feed(&mut output).status.note_failure();
        output.check();
        assert!(output.open.is_none());
        orders
            .send(MixerCommand::Play { sound: Sound::Gun, gain: 1.0, speed: 1.0, pan: 0.0 })
            .unwrap();
        output.check();
        output.devices.plugged_in = Some("speakers");
        output.check();
        assert_eq!(output.devices.buffers, [512, 512]);
        assert_eq!(hundredths(feed(&mut output), 2000), [10, 30].repeat(1000));
    }

    #[test]
    fn a_new_default_or_a_stream_that_goes_silent_is_reopened_and_a_sound_one_is_not() {
        let (mut output, _orders) = playing();
        for _ in 0..10 {
            feed(&mut output).nth(1023);
            output.check();
        }
        assert_eq!(output.devices.buffers.len(), 1);
        output.devices.plugged_in = Some("speakers");
        (0..2).for_each(|_| output.check());
        assert_eq!(output.devices.buffers.len(), 2);
        (0..4).for_each(|_| output.check());
        assert_eq!(output.devices.buffers.len(), 3);
    }

    #[test]
    fn lasting_underruns_lengthen_the_buffer() {
        let (mut output, _orders) = playing();
        for _ in 0..30 {
            feed(&mut output).nth(1023);
            feed(&mut output).status.note_underrun();
            output.check();
        }
        assert_eq!(output.devices.buffers, [512, 1024, 2048]);
    }

    #[test]
    fn a_mono_device_hears_both_sides() {
        let (mut output, _orders) = playing();
        feed(&mut output).is_mono = true;
        assert_eq!(hundredths(feed(&mut output), 4), [20; 4]);
    }
}
