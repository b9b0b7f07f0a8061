//! The sound effects, each defined as a few synthesiser voices.

use std::sync::LazyLock;

use strum::{EnumIter, IntoEnumIterator};

use super::synth::{Voice, Wave::*, noise, normalise, note, samples, tone};
use crate::{
    data::{Weapon, level::Look},
    sim::SimRng,
};

/// The RMS of each effect's loudest tenth of a second. Cues set the balance from there.
const LOUDNESS: f32 = 0.2;

/// A sound effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter)]
pub(crate) enum Sound {
    Lob,
    Gun,
    Shell,
    Drop,
    Flame,
    Lightning,
    Laser,
    Missile,
    Plasma,
    Clink,
    Thud,
    Hit,
    Hurt,
    Deflect,
    Explosion,
    Wreck,
    Splinter,
    Pop,
    Mend,
    Alarm,
    Pickup,
    Checkpoint,
    Bumper,
    Boost,
    Jump,
    Respawn,
    Feat,
    Beep,
    Go,
    Won,
    Lost,
    Focus,
    Choose,
    Bank,
    Click,
    Motor,
    Snap,
    Crack,
    Shatter,
    Knock,
    Clang,
}

/// MIDI notes that start `gap` seconds apart and last `length` seconds each.
fn chimes(notes: &[i32], gap: f32, length: f32) -> Vec<Voice> {
    let chime = |(index, &number): (u8, &i32)| {
        [note(Triangle, number, length), note(Sine, number + 12, length * 0.6).level(0.3)]
            .map(|voice| voice.after(f32::from(index) * gap))
    };
    (0..).zip(notes).flat_map(chime).collect()
}

impl Sound {
    fn voices(self) -> Vec<Voice> {
        match self {
            Self::Lob => {
                vec![tone(Sine, [260.0, 60.0], 0.22), noise([1400.0, 200.0], 0.16).level(0.5)]
            }
            Self::Gun => vec![noise([4000.0, 500.0], 0.11), tone(Triangle, [420.0, 110.0], 0.09)],
            Self::Shell => vec![
                noise([3000.0, 300.0], 0.2),
                tone(Saw, [700.0, 140.0], 0.25).low_pass([2500.0, 500.0]).level(0.6),
            ],
            Self::Drop => vec![
                tone(Triangle, [180.0, 110.0], 0.1),
                note(Sine, 88, 0.08).level(0.4).after(0.1),
            ],
            Self::Flame => vec![
                noise([700.0, 350.0], 0.3).envelope(0.06, 1),
                noise([3500.0, 1500.0], 0.2).envelope(0.03, 2).level(0.2),
            ],
            Self::Lightning => (0..5u8)
                .map(|crack| {
                    tone(Saw, [1500.0 - 170.0 * f32::from(crack), 120.0], 0.07)
                        .after(f32::from(crack) * 0.035)
                })
                .chain([noise([5000.0, 900.0], 0.3).level(0.8)])
                .collect(),
            Self::Laser => vec![tone(Square, [1100.0, 260.0], 0.13).low_pass([3200.0, 900.0])],
            Self::Missile => vec![
                noise([600.0, 2600.0], 0.22).envelope(0.02, 2),
                tone(Triangle, [240.0, 620.0], 0.16).level(0.6),
            ],
            Self::Plasma => vec![
                tone(Saw, [330.0, 130.0], 0.2).low_pass([1400.0, 400.0]),
                tone(Sine, [660.0, 250.0], 0.15).level(0.4),
            ],
            Self::Clink => [(820.0, 1.0), (1370.0, 0.5), (2150.0, 0.25)]
                .map(|(hertz, level)| {
                    tone(Sine, [hertz, hertz * 0.97], 0.14).envelope(0.001, 4).level(level)
                })
                .into(),
            Self::Thud => {
                vec![tone(Sine, [170.0, 65.0], 0.15), noise([900.0, 200.0], 0.07).level(0.5)]
            }
            Self::Hit => vec![
                noise([3200.0, 900.0], 0.08),
                tone(Square, [300.0, 190.0], 0.1).low_pass([1800.0, 600.0]).level(0.7),
            ],
            Self::Hurt => vec![
                noise([2400.0, 250.0], 0.26),
                tone(Saw, [190.0, 60.0], 0.3).low_pass([1200.0, 300.0]),
            ],
            Self::Deflect => vec![
                tone(Sine, [1200.0, 1900.0], 0.18),
                tone(Triangle, [600.0, 950.0], 0.18).level(0.6),
            ],
            Self::Explosion => vec![
                noise([2600.0, 70.0], 1.2).envelope(0.002, 3),
                tone(Sine, [110.0, 32.0], 0.7).level(1.2),
                noise([500.0, 120.0], 0.9).envelope(0.1, 2).level(0.4).after(0.1),
            ],
            Self::Wreck => vec![
                noise([3400.0, 160.0], 0.6).envelope(0.002, 3),
                tone(Square, [240.0, 45.0], 0.4).low_pass([1500.0, 200.0]).level(0.6),
            ],
            Self::Splinter => (0..4u8)
                .map(|piece| {
                    noise([2800.0 - 450.0 * f32::from(piece), 500.0], 0.09)
                        .after(f32::from(piece) * 0.04)
                })
                .chain([tone(Triangle, [260.0, 120.0], 0.12)])
                .collect(),
            Self::Pop => {
                vec![tone(Sine, [620.0, 160.0], 0.11), noise([3000.0, 800.0], 0.06).level(0.6)]
            }
            Self::Mend => vec![tone(Sine, [520.0, 880.0], 0.22).envelope(0.04, 1)],
            Self::Alarm => [0.0, 0.28]
                .map(|delay| {
                    tone(Saw, [220.0, 330.0], 0.26)
                        .low_pass([900.0, 1500.0])
                        .envelope(0.03, 1)
                        .after(delay)
                })
                .into(),
            Self::Pickup => chimes(&[76, 81, 88], 0.06, 0.22),
            Self::Checkpoint => chimes(&[69, 76, 81], 0.09, 0.4),
            Self::Bumper => vec![
                tone(Sine, [240.0, 560.0], 0.2),
                tone(Triangle, [480.0, 1100.0], 0.12).level(0.5),
            ],
            Self::Boost => vec![
                noise([400.0, 3600.0], 0.5).envelope(0.08, 1),
                tone(Saw, [130.0, 620.0], 0.45)
                    .low_pass([600.0, 2200.0])
                    .envelope(0.03, 1)
                    .level(0.5),
            ],
            Self::Jump => vec![tone(Triangle, [220.0, 520.0], 0.16)],
            Self::Respawn => vec![
                tone(Sine, [260.0, 1040.0], 0.4).envelope(0.08, 1),
                tone(Triangle, [390.0, 1560.0], 0.4).envelope(0.1, 2).level(0.4),
            ],
            Self::Bank => vec![
                tone(Sine, [1500.0, 2300.0], 0.2).envelope(0.001, 3),
                tone(Triangle, [750.0, 1150.0], 0.16).level(0.6),
                noise([5000.0, 2000.0], 0.03).level(0.5),
            ],
            Self::Click => {
                vec![noise([3500.0, 1500.0], 0.03), note(Triangle, 79, 0.12).after(0.03)]
            }
            Self::Motor => vec![
                tone(Saw, [70.0, 190.0], 0.35).low_pass([400.0, 1300.0]).envelope(0.02, 1),
                noise([1800.0, 400.0], 0.08).level(0.7),
            ],
            Self::Snap => vec![
                noise([5000.0, 1200.0], 0.05),
                tone(Saw, [520.0, 130.0], 0.3).low_pass([2500.0, 400.0]).level(0.6),
            ],
            Self::Crack => (0..6u8)
                .map(|piece| {
                    noise([1500.0 - 160.0 * f32::from(piece), 300.0], 0.07)
                        .after(f32::from(piece) * 0.075)
                })
                .collect(),
            Self::Shatter => (0u8..)
                .zip([3100.0, 4300.0, 2600.0, 5200.0, 3700.0])
                .map(|(piece, hertz)| {
                    tone(Sine, [hertz, hertz * 0.98], 0.18)
                        .envelope(0.001, 4)
                        .after(f32::from(piece) * 0.045)
                })
                .chain([noise([7000.0, 2500.0], 0.25)])
                .collect(),
            Self::Knock => vec![
                tone(Sine, [430.0, 330.0], 0.08).envelope(0.001, 4),
                noise([2000.0, 700.0], 0.03).level(0.6),
            ],
            Self::Clang => [(230.0, 1.0), (565.0, 0.7), (1010.0, 0.4), (1490.0, 0.2)]
                .map(|(hertz, level)| {
                    tone(Sine, [hertz, hertz * 0.99], 0.45).envelope(0.001, 4).level(level)
                })
                .into(),
            Self::Feat => chimes(&[81, 84, 88, 93], 0.05, 0.25),
            Self::Beep => chimes(&[69], 0.0, 0.2),
            Self::Go => chimes(&[81, 76], 0.0, 0.5),
            Self::Won => chimes(&[69, 73, 76, 81, 76, 81, 85], 0.11, 0.6),
            Self::Lost => chimes(&[64, 60, 57, 52], 0.2, 0.7),
            Self::Focus => chimes(&[74], 0.0, 0.1),
            Self::Choose => chimes(&[74, 81], 0.05, 0.15),
        }
    }

    /// Its samples, in mono. All sounds are synthesised the first time that any is asked for.
    pub(crate) fn clip(self) -> &'static [f32] {
        static CLIPS: LazyLock<Vec<Vec<f32>>> =
            LazyLock::new(|| Sound::iter().map(|sound| render(&sound.voices())).collect());
        &CLIPS[self as usize]
    }
}

fn render(voices: &[Voice]) -> Vec<f32> {
    let seconds = voices.iter().map(|voice| voice.end()).fold(0.0, f32::max);
    let mut track = vec![0.0; samples(seconds) + 2];
    let mut rng = SimRng::new(5);
    for voice in voices {
        voice.mix_into(&mut track, &mut rng);
    }
    normalise(&mut track, 0.1, LOUDNESS, 0.95);
    track
}

/// The sound of a part that is struck.
pub(super) fn of_look(look: Look) -> Sound {
    match look {
        Look::Stone | Look::Tile | Look::Belt | Look::Turntable => Sound::Thud,
        Look::Wood | Look::Plank | Look::Domino => Sound::Knock,
        Look::Steel | Look::Hazard | Look::Door | Look::Mirror | Look::Fan | Look::Magnet => {
            Sound::Clang
        }
        Look::Paddle | Look::Spring => Sound::Bumper,
        Look::Glass => Sound::Clink,
    }
}

/// The sound of firing a weapon, and its gain.
pub(super) fn of_weapon(weapon: Weapon) -> Option<(Sound, f32)> {
    Some(match weapon {
        Weapon::Grenade | Weapon::Cluster | Weapon::Sticky | Weapon::Mortar | Weapon::Flak => {
            (Sound::Lob, 0.9)
        }
        Weapon::Gun => (Sound::Gun, 0.45),
        Weapon::Ricochet => (Sound::Shell, 0.7),
        Weapon::Mine => (Sound::Drop, 0.7),
        Weapon::Flame => (Sound::Flame, 0.45),
        Weapon::Lightning => (Sound::Lightning, 0.7),
        Weapon::Laser | Weapon::Pulse => (Sound::Laser, 0.25),
        Weapon::Missile => (Sound::Missile, 0.4),
        Weapon::Plasma | Weapon::Fan | Weapon::Ring => (Sound::Plasma, 0.45),
        Weapon::Ward => (Sound::Respawn, 0.6),
        Weapon::Mend | Weapon::Detonate => return None,
    })
}
