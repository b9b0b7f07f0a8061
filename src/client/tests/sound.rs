//! Audio: measures the mixer's output for clipping, loudness, clicks and ducking.

use std::sync::mpsc;

use crate::client::audio::{Mixer, MixerCommand, SAMPLE_RATE, Sound, Tune, VehicleSound};
use rayon::prelude::*;
use strum::IntoEnumIterator;

fn play(sound: Sound, pan: f32) -> MixerCommand {
    MixerCommand::Play { sound, gain: 1.0, speed: 1.0, pan }
}

/// For each step, sends its commands and then mixes for its number of seconds. Returns the samples
/// of each step, with left and right interleaved.
fn mix(steps: impl IntoIterator<Item = (Vec<MixerCommand>, f32)>) -> Vec<Vec<f32>> {
    let (sender, receiver) = mpsc::channel();
    let mut mixer = Mixer::new(receiver);
    let mut output = Vec::new();
    for (commands, seconds) in steps {
        for command in commands {
            sender.send(command).unwrap();
        }
        output.push(mixer.by_ref().take((seconds * SAMPLE_RATE as f32) as usize * 2).collect());
    }
    output
}

fn last_left_sample(samples: &[f32]) -> f32 {
    samples[samples.len() - 2]
}

fn decibels(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32)
        .log10()
}

#[test]
fn fifty_barrels_over_music_and_engine_do_not_clip() {
    let start = (
        vec![
            MixerCommand::Music(Tune::Arena.render()),
            MixerCommand::VehicleSound(VehicleSound::Engine, 1.0),
        ],
        1.0,
    );
    let five_barrels =
        || (0..5).flat_map(|_| [play(Sound::Explosion, 0.8), play(Sound::Wreck, 0.8)]).collect();
    let output = mix([start].into_iter().chain((0..10).map(|_| (five_barrels(), 0.05)))).concat();
    let peak = output.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    assert!((0.5..1.0).contains(&peak), "{peak}");
}

#[test]
fn effects_are_about_equally_loud_and_end_in_silence() {
    for sound in Sound::iter() {
        let clip = sound.clip();
        let loudness = clip.chunks(SAMPLE_RATE as usize / 10).next().map(decibels).unwrap();
        assert!((-21.0..-12.0).contains(&loudness), "{sound:?}: {loudness}");
        assert!(clip[0].abs() < 0.02 && clip[clip.len() - 1].abs() < 0.002, "{sound:?}");
    }
}

#[test]
fn tunes_are_equally_loud_and_loop_without_a_click() {
    Tune::iter().par_bridge().for_each(|tune| {
        let left: Vec<_> = tune.render().into_iter().map(|[left, _]| left).collect();
        let steps: Vec<_> = left.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let seam = left[0] - left[left.len() - 1];
        assert!(decibels(&[seam]) < decibels(&steps) + 10.0, "{tune:?}: {seam}");
        assert!((-21.0..-17.0).contains(&decibels(&left)), "{tune:?}: {}", decibels(&left));
    });
}

#[test]
fn music_ducks_under_a_blast_and_comes_back() {
    // The blast is far to the right, so the left is all music.
    let music = vec![MixerCommand::Music(vec![[0.1; 2]; 100])];
    let output = mix([(music, 2.0), (vec![play(Sound::Explosion, 1.0)], 0.1), (vec![], 3.0)]);
    let [before, during, after] = [0, 1, 2].map(|step| last_left_sample(&output[step]));
    assert!(during < before * 0.6 && after > before * 0.98, "{before} {during} {after}");
}

#[test]
fn a_restart_leaves_no_sound_behind() {
    let output = mix([
        (vec![play(Sound::Explosion, 0.0)], 0.1),
        (vec![MixerCommand::StopEffects], 0.05),
        (vec![], 0.1),
    ]);
    assert!(decibels(&output[0]) > -30.0 && output[2].iter().all(|&sample| sample == 0.0));
}
