//! Enemies that arrive a wave at a time. The round is won when the last wave is gone.

use crate::data::{EndlessEntry, level::Mode};
use std::collections::VecDeque;

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::{Rule, match_control::MatchControl};
use crate::{
    data::{
        Kind,
        level::{Category, Level, Object},
        tuning::Tuning,
    },
    sim::{
        Clock, Controls, MatchState, Reason, Side, SimEvent, SimEvents, SimRng, Tick, Ticks, Track,
        mechanics::Despawning, seconds, spawn,
    },
};

/// The most enemies in one endless wave. Past that, waves only draw on stronger kinds.
const MAX_WAVE: usize = 40;
/// Every so many endless waves bring a boss.
const BOSS_EVERY: u32 = 8;

/// Where and when each member of a wave arrives, in seconds from the wave's start.
pub(crate) type Placer = fn(&[Kind], &mut World) -> Vec<(f32, Object)>;

/// What a mode's waves are made of, and how they come in.
#[derive(Clone, Copy)]
pub(crate) struct WaveConfig {
    pub place: Placer,
    /// Where each kind of enemy stands in this mode's endless level, if it comes there.
    pub endless: fn(Kind, &Tuning) -> Option<EndlessEntry>,
    /// What an endless wave may bring for the players.
    pub gifts: &'static [Kind],
}

#[derive(Resource, Serialize)]
struct Waves {
    #[serde(skip)]
    config: WaveConfig,
    endless: bool,
    written: VecDeque<Vec<Kind>>,
    arriving: Vec<(Ticks, Object)>,
}

pub(crate) fn rules(app: &mut App, level: &Level, config: WaveConfig) {
    let waves = Waves {
        config,
        endless: level.category == Category::Endless,
        written: level.waves.iter().cloned().collect(),
        arriving: Vec::new(),
    };
    app.insert_resource(waves).track::<Waves>().add_plugins(super::combo::plugin).add_systems(
        Tick,
        (
            (begin_wave.run_if(is_quiet), arrive).chain().in_set(Rule::Reinforce),
            (win.run_if(is_quiet), lose).chain().in_set(Rule::Judge),
        ),
    );
}

fn is_quiet(
    waves: Res<Waves>,
    vehicles: Query<&Side, (With<Controls>, Without<Despawning>)>,
) -> bool {
    waves.arriving.is_empty() && vehicles.iter().all(|&side| side != Side::Enemy)
}

fn begin_wave(world: &mut World) {
    world.resource_scope(|world, mut waves: Mut<Waves>| {
        let number = world.resource::<MatchState>().wave + 1;
        let (config, endless) = (waves.config, waves.endless);
        let Some(wave) =
            waves.written.pop_front().or_else(|| endless.then(|| config.generate(number, world)))
        else {
            return;
        };
        world.resource_mut::<MatchState>().wave = number;
        world.resource_mut::<SimEvents>().push(SimEvent::Wave { number });
        let start = world.resource::<Clock>().now + seconds(world.resource::<Tuning>().waves.pause);
        waves.arriving = (config.place)(&wave, world)
            .into_iter()
            .map(|(delay, object)| (start + seconds(delay), object))
            .collect();
    });
}

fn arrive(world: &mut World) {
    let now = world.resource::<Clock>().now;
    let due: Vec<_> =
        world.resource_mut::<Waves>().arriving.extract_if(.., |(due, _)| *due <= now).collect();
    due.iter().for_each(|(_, object)| _ = spawn(world, object));
}

fn win(mut control: MatchControl, waves: Res<Waves>) {
    if !waves.endless && waves.written.is_empty() && !control.all_are_lost() {
        control.win(Reason::Cleared);
    }
}

fn lose(mut control: MatchControl) {
    control.call_losses();
}

impl WaveConfig {
    /// Wave `number` of an endless level, counted from 1.
    fn generate(&self, number: u32, world: &mut World) -> Vec<Kind> {
        let tuning = world.resource::<Tuning>();
        let (mut regulars, mut bosses) = (Vec::new(), Vec::new());
        for kind in Kind::all() {
            match (self.endless)(kind, tuning) {
                Some(EndlessEntry::Regular { first_wave, cost }) if first_wave <= number => {
                    regulars.push((first_wave, kind, cost))
                }
                Some(EndlessEntry::Boss) => bosses.push(kind),
                Some(EndlessEntry::Regular { .. }) | None => {}
            }
        }
        regulars.sort_by_key(|&(first_wave, ..)| first_wave);

        let mut strength =
            tuning.waves.first_size as f32 + tuning.waves.growth * (number - 1) as f32;
        let mut rng = world.resource_mut::<SimRng>();
        let mut wave = Vec::from_iter(self.gifts.choose(&mut **rng).copied());
        if number.is_multiple_of(BOSS_EVERY) && !bosses.is_empty() {
            wave.push(bosses[(number / BOSS_EVERY - 1) as usize % bosses.len()]);
            strength /= 3.0;
        }
        while let Some(&(_, kind, cost)) = regulars.choose(&mut **rng)
            && strength > 0.0
            && wave.len() < MAX_WAVE
        {
            wave.push(kind);
            strength -= cost;
        }
        wave
    }
}

/// The part of an arcade enemy in the endless level of `mode`.
pub(crate) fn flyer_entry(mode: Mode, kind: Kind, tuning: &Tuning) -> Option<EndlessEntry> {
    let Kind::Flyer(flyer) = kind else { return None };
    let (own_mode, entry) = flyer.def(tuning).endless?;
    (own_mode == mode).then_some(entry)
}

pub(crate) fn has_waves(level: &Level) -> bool {
    !level.waves.is_empty() || level.category == Category::Endless
}

/// `campaign`, unless the waves never end.
pub(crate) fn objective(level: &Level, campaign: &'static str) -> &'static str {
    if level.category == Category::Endless { "Last as long as you can" } else { campaign }
}
