//! Keeps an output stream open: reopens it when the device fails, changes or underruns.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread::{self, Thread},
    time::Duration,
};

use bevy::log::debug;

use super::{Mixer, mixer::BLOCK_FRAMES};

/// The device's buffer size in frames, to begin with: 12 ms.
const MIN_BUFFER_FRAMES: u32 = 512;
/// The size that it may double up to, on a machine that cannot keep up: 46 ms.
const MAX_BUFFER_FRAMES: u32 = 2048;
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// A stream is closed after this many checks in a row with no samples taken, or with underruns.
const MAX_BAD_CHECKS: u32 = 3;

/// The system's sound devices. A trait, so that tests can mock them.
pub(crate) trait Devices {
    /// Plays until it is dropped.
    type Stream;

    /// Identifies the default device. It changes when a headset is plugged in.
    fn default_id(&self) -> Option<String>;

    /// Starts playing `source` on the default device, `frames` at a time.
    fn open(&mut self, frames: u32, source: MixerSource) -> Result<Self::Stream, String>;
}

/// What a stream's callbacks report to the thread that watches it.
pub(crate) struct StreamStatus {
    watcher: Thread,
    failed: AtomicBool,
    underruns: AtomicU32,
    blocks: AtomicU32,
}

impl StreamStatus {
    pub(crate) fn report_underrun(&self) {
        self.underruns.fetch_add(1, Relaxed);
    }

    /// A failed ALSA stream spins until it is closed, so the watcher is woken at once.
    pub(crate) fn report_failure(&self) {
        self.failed.store(true, Relaxed);
        self.watcher.unpark();
    }
}

/// The mixer's samples for one stream.
pub(crate) struct MixerSource {
    pub status: Arc<StreamStatus>,
    /// Whether left and right are mixed down to one channel.
    pub is_mono: bool,
    mixer: Arc<Mutex<Mixer>>,
    block: std::vec::IntoIter<f32>,
}

impl MixerSource {
    fn next_sample(&mut self) -> Option<f32> {
        if self.block.len() == 0 {
            self.block =
                lock(&self.mixer).by_ref().take(2 * BLOCK_FRAMES).collect::<Vec<_>>().into_iter();
            self.status.blocks.fetch_add(1, Relaxed);
        }
        self.block.next()
    }
}

impl Iterator for MixerSource {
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
    buffer_frames: u32,
    stream: Option<OpenStream<D::Stream>>,
}

struct OpenStream<Stream> {
    _stream: Stream,
    device: Option<String>,
    status: Arc<StreamStatus>,
    silent_checks: u32,
    underrun_checks: u32,
}

impl<D: Devices> Output<D> {
    pub(crate) fn new(devices: D, mixer: Mixer) -> Self {
        Self {
            devices,
            mixer: Arc::new(Mutex::new(mixer)),
            buffer_frames: MIN_BUFFER_FRAMES,
            stream: None,
        }
    }

    /// Plays for as long as anything else holds `is_open`, which it keeps up to date.
    pub(crate) fn run(mut self, is_open: &Arc<AtomicBool>) {
        while Arc::strong_count(is_open) > 1 {
            self.check();
            is_open.store(self.stream.is_some(), Relaxed);
            match self.stream {
                Some(_) => thread::park_timeout(CHECK_INTERVAL),
                None => thread::sleep(CHECK_INTERVAL / 2),
            }
        }
    }

    /// Opens a stream if there is none, or closes one that needs reopening.
    fn check(&mut self) {
        let Some(open) = &mut self.stream else {
            self.stream = self.try_to_open();
            return;
        };
        let was_silent = open.status.blocks.swap(0, Relaxed) == 0;
        let had_underruns = open.status.underruns.swap(0, Relaxed) > 0;
        open.silent_checks = if was_silent { open.silent_checks + 1 } else { 0 };
        open.underrun_checks = if had_underruns { open.underrun_checks + 1 } else { 0 };

        let why = if open.status.failed.load(Relaxed) {
            "the device failed"
        } else if open.silent_checks >= MAX_BAD_CHECKS {
            "the device takes no samples"
        } else if open.device != self.devices.default_id() {
            "another device is the default"
        } else if open.underrun_checks >= MAX_BAD_CHECKS && self.buffer_frames < MAX_BUFFER_FRAMES {
            self.buffer_frames *= 2;
            "the buffer keeps running dry"
        } else {
            return;
        };
        debug!("sound: closed, since {why}");
        self.stream = None;
    }

    fn try_to_open(&mut self) -> Option<OpenStream<D::Stream>> {
        lock(&self.mixer).drop_effects();
        let status = Arc::new(StreamStatus {
            watcher: thread::current(),
            failed: false.into(),
            underruns: 0.into(),
            blocks: 0.into(),
        });
        let source = MixerSource {
            status: status.clone(),
            is_mono: false,
            mixer: self.mixer.clone(),
            block: Vec::new().into_iter(),
        };
        let device = self.devices.default_id();
        match self.devices.open(self.buffer_frames, source) {
            Ok(stream) => {
                debug!("sound: opened, with {} frames a buffer", self.buffer_frames);
                Some(OpenStream {
                    _stream: stream,
                    device,
                    status,
                    silent_checks: 0,
                    underrun_checks: 0,
                })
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
    use crate::client::audio::{MixerCommand, SAMPLE_RATE, Sound};

    /// One device, which may be unplugged or swapped for another.
    struct MockDevices {
        plugged_in: Option<&'static str>,
        /// The buffer size of each stream opened.
        buffers: Vec<u32>,
        /// The source of the latest stream.
        source: Option<MixerSource>,
    }

    impl Devices for MockDevices {
        type Stream = ();

        fn default_id(&self) -> Option<String> {
            self.plugged_in.map(Into::into)
        }

        fn open(&mut self, frames: u32, source: MixerSource) -> Result<(), String> {
            self.plugged_in.ok_or("no device")?;
            self.buffers.push(frames);
            self.source = Some(source);
            Ok(())
        }
    }

    /// Playing a steady 0.1 on the left and 0.3 on the right.
    fn playing() -> (Output<MockDevices>, mpsc::Sender<MixerCommand>) {
        let (sender, receiver) = mpsc::channel();
        sender.send(MixerCommand::Music(vec![[0.1, 0.3]; 100])).unwrap();
        let devices =
            MockDevices { plugged_in: Some("headset"), buffers: Vec::new(), source: None };
        let mut output = Output::new(devices, Mixer::new(receiver));
        output.check();
        source(&mut output).nth(4 * SAMPLE_RATE as usize - 1);
        (output, sender)
    }

    fn source(output: &mut Output<MockDevices>) -> &mut MixerSource {
        output.devices.source.as_mut().unwrap()
    }

    fn hundredths(source: &mut MixerSource, samples: usize) -> Vec<i32> {
        source.take(samples).map(|sample| (sample * 100.0).round() as i32).collect()
    }

    #[test]
    fn sound_returns_after_an_unplugged_headset_without_what_was_missed() {
        let (mut output, sender) = playing();
        output.devices.plugged_in = None;
        source(&mut output).status.report_failure();
        output.check();
        assert!(output.stream.is_none());
        sender
            .send(MixerCommand::Play { sound: Sound::Gun, gain: 1.0, speed: 1.0, pan: 0.0 })
            .unwrap();
        output.check();
        output.devices.plugged_in = Some("speakers");
        output.check();
        assert_eq!(output.devices.buffers, [512, 512]);
        assert_eq!(hundredths(source(&mut output), 2000), [10, 30].repeat(1000));
    }

    #[test]
    fn a_new_default_or_a_stream_that_goes_silent_is_reopened_and_a_healthy_one_is_not() {
        let (mut output, _sender) = playing();
        for _ in 0..10 {
            source(&mut output).nth(1023);
            output.check();
        }
        assert_eq!(output.devices.buffers.len(), 1);
        output.devices.plugged_in = Some("speakers");
        for _ in 0..2 {
            output.check();
        }
        assert_eq!(output.devices.buffers.len(), 2);
        for _ in 0..4 {
            output.check();
        }
        assert_eq!(output.devices.buffers.len(), 3);
    }

    #[test]
    fn lasting_underruns_lengthen_the_buffer() {
        let (mut output, _sender) = playing();
        for _ in 0..30 {
            source(&mut output).nth(1023);
            source(&mut output).status.report_underrun();
            output.check();
        }
        assert_eq!(output.devices.buffers, [512, 1024, 2048]);
    }

    #[test]
    fn a_mono_device_hears_both_sides() {
        let (mut output, _sender) = playing();
        source(&mut output).is_mono = true;
        assert_eq!(hundredths(source(&mut output), 4), [20; 4]);
    }
}
