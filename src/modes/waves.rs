//! Enemies that arrive a wave at a time. The round is won when the last wave is gone.

use crate::sim::machines::Spawner;
use std::collections::VecDeque;

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::{Rule, match_control::MatchControl};
use crate::{
    data::{
        EndlessEntry, Kind,
        level::{Category, Level, Mode, Object},
        tuning::Tuning,
    },
    sim::{
        Clock, Controls, MatchState, Reason, Side, SimEvent, SimEvents, SimRng, Tick, Ticks, Track,
        mechanics::Despawning, seconds, spawn,
    },
};

/// The most enemies in one endless wave. Past that, waves only draw on stronger kinds.
const MAX_WAVE_SIZE: usize = 40;
/// Every so many endless waves bring a boss.
const BOSS_EVERY: u32 = 8;

/// One member of a wave.
pub(crate) struct Arrival {
    /// Seconds from the start of the wave.
    pub delay: f32,
    pub object: Object,
}

/// What a mode's waves are made of, and how they come in.
#[derive(Clone, Copy)]
pub(crate) struct WaveConfig {
    /// Chooses where and when each member of a wave spawns.
    pub place: fn(&[Kind], &mut World) -> Vec<Arrival>,
    /// When a kind of enemy appears in this mode's endless level, if it does.
    pub endless: fn(Kind, &Tuning) -> Option<EndlessEntry>,
    /// Each endless wave brings one of these, chosen at random.
    pub pickups: &'static [Kind],
}

#[derive(Resource, Serialize)]
struct Waves {
    #[serde(skip)]
    config: WaveConfig,
    endless: bool,
    /// The waves from the level file that have not begun.
    scripted: VecDeque<Vec<Kind>>,
    /// The members of the current wave that have not spawned.
    pending: Vec<PendingSpawn>,
}

#[derive(Serialize)]
struct PendingSpawn {
    at: Ticks,
    object: Object,
}

/// A kind of enemy that an endless wave may draw on.
struct Candidate {
    kind: Kind,
    first_wave: u32,
    /// How much of the wave's strength one of them uses up.
    cost: f32,
}

pub(crate) fn rules(app: &mut App, level: &Level, config: WaveConfig) {
    let waves = Waves {
        config,
        endless: level.category == Category::Endless,
        scripted: level.waves.iter().cloned().collect(),
        pending: Vec::new(),
    };
    app.insert_resource(waves).track::<Waves>().add_plugins(super::combo::plugin).add_systems(
        Tick,
        (
            (begin_wave.run_if(wave_is_cleared), spawn_due).chain().in_set(Rule::SpawnWaves),
            (win.run_if(wave_is_cleared), lose).chain().in_set(Rule::Judge),
        ),
    );
}

fn wave_is_cleared(
    waves: Res<Waves>,
    vehicles: Query<&Side, (With<Controls>, Without<Despawning>)>,
) -> bool {
    waves.pending.is_empty() && vehicles.iter().all(|&side| side != Side::Enemy)
}

fn begin_wave(world: &mut World) {
    world.resource_scope(|world, mut waves: Mut<Waves>| {
        let number = world.resource::<MatchState>().wave + 1;
        let wave = match waves.scripted.pop_front() {
            Some(wave) => wave,
            None if waves.endless => waves.config.generate(number, world),
            None => return,
        };
        world.resource_mut::<MatchState>().wave = number;
        world.resource_mut::<SimEvents>().push(SimEvent::Wave { number });

        let start = world.resource::<Clock>().now + seconds(world.resource::<Tuning>().waves.pause);
        waves.pending = (waves.config.place)(&wave, world)
            .into_iter()
            .map(|Arrival { delay, object }| PendingSpawn { at: start + seconds(delay), object })
            .collect();
    });
}

fn spawn_due(world: &mut World) {
    let now = world.resource::<Clock>().now;
    let due: Vec<_> =
        world.resource_mut::<Waves>().pending.extract_if(.., |entry| entry.at <= now).collect();
    for entry in due {
        spawn(world, &entry.object);
    }
}

fn win(mut control: MatchControl, waves: Res<Waves>, spawners: Query<&Spawner>) {
    let more_to_come =
        waves.endless || !waves.scripted.is_empty() || spawners.iter().any(Spawner::holds_enemy);
    if !more_to_come && !control.all_players_out() {
        control.win(Reason::Cleared);
    }
}

fn lose(mut control: MatchControl) {
    control.check_defeat();
}

impl WaveConfig {
    /// Wave `number` of an endless level, counted from 1.
    fn generate(&self, number: u32, world: &mut World) -> Vec<Kind> {
        let tuning = world.resource::<Tuning>();
        let mut regulars = Vec::new();
        let mut bosses = Vec::new();
        for kind in Kind::all() {
            match (self.endless)(kind, tuning) {
                Some(EndlessEntry::Regular { first_wave, cost }) if first_wave <= number => {
                    regulars.push(Candidate { kind, first_wave, cost });
                }
                Some(EndlessEntry::Boss) => bosses.push(kind),
                Some(EndlessEntry::Regular { .. }) | None => {}
            }
        }
        regulars.sort_by_key(|candidate| candidate.first_wave);

        let mut strength =
            tuning.waves.first_size as f32 + tuning.waves.growth * (number - 1) as f32;
        let mut rng = world.resource_mut::<SimRng>();
        let mut wave = Vec::from_iter(self.pickups.choose(&mut **rng).copied());
        if number.is_multiple_of(BOSS_EVERY) && !bosses.is_empty() {
            wave.push(bosses[(number / BOSS_EVERY - 1) as usize % bosses.len()]);
            strength /= 3.0;
        }
        while let Some(&Candidate { kind, cost, .. }) = regulars.choose(&mut **rng)
            && strength > 0.0
            && wave.len() < MAX_WAVE_SIZE
        {
            wave.push(kind);
            strength -= cost;
        }
        wave
    }
}

/// When an arcade enemy appears in the endless level of `mode`, if it does.
pub(crate) fn flyer_entry(mode: Mode, kind: Kind, tuning: &Tuning) -> Option<EndlessEntry> {
    let Kind::Flyer(flyer) = kind else { return None };
    let (own_mode, entry) = flyer.def(tuning).endless?;
    (own_mode == mode).then_some(entry)
}

pub(crate) fn has_waves(level: &Level) -> bool {
    !level.waves.is_empty() || level.category == Category::Endless
}

/// The objective to show: `campaign`, unless the level is endless.
pub(crate) fn objective(level: &Level, campaign: &'static str) -> &'static str {
    if level.category == Category::Endless { "Last as long as you can" } else { campaign }
}
