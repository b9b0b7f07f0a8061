//! Enemy brains, which think inside the tick.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    Sight,
    swarm::Instinct,
    tank::{Chart, Pilot, Style, THINK},
};
use crate::{
    data::{
        Kind,
        tuning::{Difficulty, Tuning},
    },
    sim::{
        Clock, Controls, Dice, Id, Observer, Phase, Probe, Scenery, Tick, Track, weapons::Armament,
    },
};

/// Gives every enemy a brain.
pub fn plugin(app: &mut App) {
    app.track::<Brain>().track::<Difficulty>().add_observer(give_brain).add_systems(
        Tick,
        think.run_if(|clock: Res<Clock>| clock.now.0 % THINK.0 == 1).in_set(Phase::Think),
    );
}

#[derive(Component, Default, Serialize)]
struct Brain {
    pilot: Pilot,
    instinct: Instinct,
}

fn give_brain(added: On<Add, Controls>, kinds: Query<&Kind>, mut commands: Commands) {
    if kinds.get(added.entity).is_ok_and(|kind| kind.is_hostile()) {
        commands.entity(added.entity).insert(Brain::default());
    }
}

fn think(
    world: &mut World,
    brains: &mut QueryState<(Entity, &Id, &mut Brain)>,
    mut observer: Local<Observer>,
    mut chart: Local<Chart>,
) {
    // The brains are taken out of the world while they look at it.
    let take = |(entity, &id, mut brain): (Entity, &Id, Mut<Brain>)| {
        (entity, id, std::mem::take(&mut *brain))
    };
    let mut thinkers: Vec<_> = brains.iter_mut(world).map(take).collect();
    if thinkers.is_empty() {
        return;
    }
    observer.refresh(world);
    let snapshot = observer.snapshot(world);
    let mut dice = world.resource::<Dice>().clone();
    let sight = Sight {
        snapshot: &snapshot,
        scenery: Scenery::of(world),
        probe: Probe::of(world),
        tuning: world.resource::<Tuning>(),
    };
    let difficulty = *world.resource::<Difficulty>();
    let mut decide = |id, brain: &mut Brain| {
        let me = snapshot.thing(id)?;
        match me.kind {
            Kind::Enemy(enemy) => Some(brain.pilot.think(
                me,
                Style::enemy(enemy, difficulty, sight.tuning),
                sight,
                &mut chart,
                &mut dice,
            )),
            Kind::Flyer(flyer) => Some(brain.instinct.think(
                me,
                flyer,
                sight.tuning.difficulty(difficulty),
                sight,
                &mut dice,
            )),
            _ => None,
        }
    };
    let decisions: Vec<_> =
        thinkers.iter_mut().map(|(_, id, brain)| decide(*id, brain).unwrap_or_default()).collect();

    *world.resource_mut::<Dice>() = dice;
    for ((entity, _, brain), decision) in thinkers.into_iter().zip(decisions) {
        let mut enemy = world.entity_mut(entity);
        enemy.insert((brain, Controls(decision.command)));
        if let Some(mut armament) = enemy.get_mut::<Armament>() {
            armament.warning = decision.warning;
        }
    }
}
