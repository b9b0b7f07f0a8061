//! What comes out of the mixer, measured.

use std::sync::mpsc;

use crate::client::audio::{Mixer, MixerCommand, RATE, Sound, Tune, VehicleSound};
use rayon::prelude::*;
use strum::IntoEnumIterator;

fn play(sound: Sound, pan: f32) -> MixerCommand {
    MixerCommand::Play { sound, gain: 1.0, speed: 1.0, pan }
}

/// Gives each group of orders in turn, and listens for its seconds. Left and right alternate.
fn listen(script: impl IntoIterator<Item = (Vec<MixerCommand>, f32)>) -> Vec<Vec<f32>> {
    let (sender, orders) = mpsc::channel();
    let mut mixer = Mixer::new(orders);
    let hear = |(orders, seconds): (Vec<MixerCommand>, f32)| {
        orders.into_iter().for_each(|order| sender.send(order).unwrap());
        mixer.by_ref().take((seconds * RATE as f32) as usize * 2).collect()
    };
    script.into_iter().map(hear).collect()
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
    let five =
        || (0..5).flat_map(|_| [play(Sound::Explosion, 0.8), play(Sound::Wreck, 0.8)]).collect();
    let heard = listen([start].into_iter().chain((0..10).map(|_| (five(), 0.05)))).concat();
    let peak = heard.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    assert!((0.5..1.0).contains(&peak), "{peak}");
}

#[test]
fn effects_are_about_equally_loud_and_end_in_silence() {
    for sound in Sound::iter() {
        let clip = sound.clip();
        let loudest = clip.chunks(RATE as usize / 10).next().map(decibels).unwrap();
        assert!((-21.0..-12.0).contains(&loudest), "{sound:?}: {loudest}");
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
    let heard = listen([(music, 2.0), (vec![play(Sound::Explosion, 1.0)], 0.1), (vec![], 3.0)]);
    let [before, under, after] = [0, 1, 2].map(|part| heard[part][heard[part].len() - 2]);
    assert!(under < before * 0.6 && after > before * 0.98, "{before} {under} {after}");
}

#[test]
fn a_restart_leaves_no_sound_behind() {
    let heard = listen([
        (vec![play(Sound::Explosion, 0.0)], 0.1),
        (vec![MixerCommand::Hush], 0.05),
        (vec![], 0.1),
    ]);
    assert!(decibels(&heard[0]) > -30.0 && heard[2].iter().all(|&sample| sample == 0.0));
}
