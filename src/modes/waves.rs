//! Enemies that arrive a wave at a time. The round is won when the last wave is gone.

use std::collections::VecDeque;

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::{Rule, referee::Referee};
use crate::{
    data::{
        Kind,
        level::{Category, Level, Object},
        tuning::Tuning,
    },
    sim::{
        Clock, Controls, Dice, Event, Events, Reason, Side, Standing, Tick, Ticks, Track,
        mechanics::Fate, seconds, spawn,
    },
};

/// The most enemies in one endless wave. Past that, waves only draw on stronger kinds.
const MAX_WAVE: usize = 40;
/// Every so many endless waves bring a boss.
const BOSS_EVERY: u32 = 8;

/// Where and when each member of a wave arrives, in seconds from the wave's start.
pub type Placer = fn(&[Kind], &mut World) -> Vec<(f32, Object)>;

/// What a mode's waves are made of, and how they come in.
#[derive(Clone, Copy)]
pub struct Plan {
    pub place: Placer,
    /// The kinds of an endless level, each with its strength. One more comes into play with each wave.
    pub kinds: &'static [(Kind, f32)],
    pub bosses: &'static [Kind],
    /// What an endless wave may bring for the players.
    pub gifts: &'static [Kind],
}

#[derive(Resource, Serialize)]
struct Waves {
    #[serde(skip)]
    plan: Plan,
    endless: bool,
    written: VecDeque<Vec<Kind>>,
    arriving: Vec<(Ticks, Object)>,
}

pub fn rules(app: &mut App, level: &Level, plan: Plan) {
    let waves = Waves {
        plan,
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

fn is_quiet(waves: Res<Waves>, vehicles: Query<&Side, (With<Controls>, Without<Fate>)>) -> bool {
    waves.arriving.is_empty() && vehicles.iter().all(|&side| side != Side::Enemy)
}

fn begin_wave(world: &mut World) {
    world.resource_scope(|world, mut waves: Mut<Waves>| {
        let number = world.resource::<Standing>().wave + 1;
        let (plan, endless) = (waves.plan, waves.endless);
        let Some(wave) =
            waves.written.pop_front().or_else(|| endless.then(|| plan.invent(number, world)))
        else {
            return;
        };
        world.resource_mut::<Standing>().wave = number;
        world.resource_mut::<Events>().push(Event::Wave { number });
        let start = world.resource::<Clock>().now + seconds(world.resource::<Tuning>().waves.pause);
        waves.arriving = (plan.place)(&wave, world)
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

fn win(mut referee: Referee, waves: Res<Waves>) {
    if !waves.endless && waves.written.is_empty() && !referee.all_are_lost() {
        referee.win(Reason::Cleared);
    }
}

fn lose(mut referee: Referee) {
    referee.call_losses();
}

impl Plan {
    fn invent(&self, number: u32, world: &mut World) -> Vec<Kind> {
        let rules = world.resource::<Tuning>().waves;
        let mut dice = world.resource_mut::<Dice>();
        let mut strength = rules.first_size as f32 + rules.growth * (number - 1) as f32;
        let mut wave: Vec<_> = self.gifts.choose(&mut **dice).copied().into_iter().collect();
        if number.is_multiple_of(BOSS_EVERY) {
            wave.push(self.bosses[(number / BOSS_EVERY - 1) as usize % self.bosses.len()]);
            strength /= 3.0;
        }
        let known = &self.kinds[..self.kinds.len().min(number as usize + 1)];
        while let Some(&(kind, cost)) =
            known.choose(&mut **dice).filter(|_| strength > 0.0 && wave.len() < MAX_WAVE)
        {
            wave.push(kind);
            strength -= cost;
        }
        wave
    }
}
