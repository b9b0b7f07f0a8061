//! The system's sound devices, through rodio and cpal.

use std::time::Duration;

use rodio::{
    ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate, Source,
    cpal::{
        self, BufferSize, StreamError, SupportedBufferSize,
        traits::{DeviceTrait, HostTrait},
    },
};

use super::{
    SAMPLE_RATE,
    output::{Devices, MixerSource},
};

pub(crate) struct SystemDevices(cpal::Host);

impl Default for SystemDevices {
    fn default() -> Self {
        Self(cpal::default_host())
    }
}

impl Devices for SystemDevices {
    type Stream = MixerDeviceSink;

    fn default_id(&self) -> Option<String> {
        Some(self.0.default_output_device()?.id().ok()?.to_string())
    }

    fn open(&mut self, frames: u32, source: MixerSource) -> Result<MixerDeviceSink, String> {
        // Silences ALSA on this thread. It would print several lines to stderr at each try.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        let device = self.0.default_output_device().ok_or("there is no device")?;
        open_stream(device, frames, source).map_err(|error| error.to_string())
    }
}

fn open_stream(
    device: cpal::Device,
    frames: u32,
    mut source: MixerSource,
) -> Result<MixerDeviceSink, DeviceSinkError> {
    let config = device.default_output_config().map_err(DeviceSinkError::DefaultSinkConfigError)?;
    let frames = match *config.buffer_size() {
        SupportedBufferSize::Range { min, max } => frames.max(min).min(max),
        SupportedBufferSize::Unknown => frames,
    };
    let status = source.status.clone();
    let mut sink = DeviceSinkBuilder::default()
        .with_device(device)
        .with_supported_config(&config)
        .with_buffer_size(BufferSize::Fixed(frames))
        .with_error_callback(move |error| match error {
            StreamError::BufferUnderrun => status.report_underrun(),
            _ => status.report_failure(),
        })
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    // On a mono device rodio would drop the right channel, so the source mixes it down.
    source.is_mono = sink.config().channel_count().get() == 1;
    sink.mixer().add(source);
    Ok(sink)
}

impl Source for MixerSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        if self.is_mono { ChannelCount::MIN } else { const { ChannelCount::new(2).unwrap() } }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
