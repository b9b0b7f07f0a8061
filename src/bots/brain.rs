//! Enemy brains, which think inside the tick.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    Sight,
    tank::{Chart, Pilot, Style, THINK},
};
use crate::{
    data::{Kind, tuning::Tuning},
    sim::{
        Clock, Controls, Dice, Id, Observer, Phase, Probe, Scenery, Tick, Track, vehicles::Cannon,
    },
};

/// Gives every enemy a brain.
pub fn plugin(app: &mut App) {
    app.track::<Brain>().add_observer(give_brain).add_systems(
        Tick,
        think.run_if(|clock: Res<Clock>| clock.now.0 % THINK.0 == 1).in_set(Phase::Think),
    );
}

#[derive(Component, Default, Serialize)]
struct Brain(Pilot);

fn give_brain(added: On<Add, Cannon>, kinds: Query<&Kind>, mut commands: Commands) {
    if let Ok(Kind::Enemy(_)) = kinds.get(added.entity) {
        commands.entity(added.entity).insert(Brain::default());
    }
}

fn think(
    world: &mut World,
    brains: &mut QueryState<(Entity, &Id, &mut Brain)>,
    mut observer: Local<Observer>,
    mut chart: Local<Chart>,
) {
    // The pilots are taken out of the world while they look at it.
    let take = |(entity, &id, mut brain): (Entity, &Id, Mut<Brain>)| {
        (entity, id, std::mem::take(&mut brain.0))
    };
    let mut pilots: Vec<_> = brains.iter_mut(world).map(take).collect();
    if pilots.is_empty() {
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
    let mut decide = |id, pilot: &mut Pilot| {
        let me = snapshot.thing(id)?;
        let Kind::Enemy(enemy) = me.kind else { return None };
        Some(pilot.think(me, Style::enemy(enemy, sight.tuning), sight, &mut chart, &mut dice))
    };
    let decisions: Vec<_> =
        pilots.iter_mut().map(|(_, id, pilot)| decide(*id, pilot).unwrap_or_default()).collect();

    *world.resource_mut::<Dice>() = dice;
    for ((entity, _, pilot), decision) in pilots.into_iter().zip(decisions) {
        let mut enemy = world.entity_mut(entity);
        enemy.insert((Brain(pilot), Controls(decision.command)));
        if let Some(mut cannon) = enemy.get_mut::<Cannon>() {
            cannon.warning = decision.warning;
        }
    }
}
