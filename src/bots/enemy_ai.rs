//! Enemy brains, which think inside the tick.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    BotView,
    flyer_ai::FlyerAi,
    tank::{CombatStyle, NavGrid, THINK, TankAi},
};
use crate::{
    data::{
        Kind,
        tuning::{Difficulty, Tuning},
    },
    sim::{
        Clock, Controls, Id, Phase, Scenery, SimRng, SnapshotQuery, SpatialQuery, Tick, Track,
        weapons::WeaponSlots,
    },
};

/// Gives every enemy a brain.
pub(crate) fn plugin(app: &mut App) {
    app.track::<EnemyAi>().track::<Difficulty>().add_observer(give_brain).add_systems(
        Tick,
        think.run_if(|clock: Res<Clock>| clock.now.0 % THINK.0 == 1).in_set(Phase::Think),
    );
}

#[derive(Component, Default, Serialize)]
struct EnemyAi {
    tank_ai: TankAi,
    flyer_ai: FlyerAi,
}

fn give_brain(added: On<Add, Controls>, kinds: Query<&Kind>, mut commands: Commands) {
    if kinds.get(added.entity).is_ok_and(|kind| kind.is_hostile()) {
        commands.entity(added.entity).insert(EnemyAi::default());
    }
}

fn think(
    world: &mut World,
    brains: &mut QueryState<(Entity, &Id, &mut EnemyAi)>,
    mut snapshot_query: Local<SnapshotQuery>,
    mut nav_grid: Local<NavGrid>,
) {
    // The brains are taken out of the world while they look at it.
    let take = |(entity, &id, mut enemy_ai): (Entity, &Id, Mut<EnemyAi>)| {
        (entity, id, std::mem::take(&mut *enemy_ai))
    };
    let mut thinkers: Vec<_> = brains.iter_mut(world).map(take).collect();
    if thinkers.is_empty() {
        return;
    }
    snapshot_query.refresh(world);
    let snapshot = snapshot_query.snapshot(world);
    let mut rng = world.resource::<SimRng>().clone();
    let view = BotView {
        snapshot: &snapshot,
        scenery: Scenery::of(world),
        spatial: SpatialQuery::of(world),
        tuning: world.resource::<Tuning>(),
    };
    let difficulty = *world.resource::<Difficulty>();
    let mut decide = |id, enemy_ai: &mut EnemyAi| {
        let me = snapshot.thing(id)?;
        match me.kind {
            Kind::Enemy(enemy) => Some(enemy_ai.tank_ai.think(
                me,
                CombatStyle::enemy(enemy, difficulty, view.tuning),
                view,
                &mut nav_grid,
                &mut rng,
            )),
            Kind::Flyer(flyer) => Some(enemy_ai.flyer_ai.think(
                me,
                flyer,
                view.tuning.difficulty(difficulty),
                view,
                &mut rng,
            )),
            _ => None,
        }
    };
    let decisions: Vec<_> = thinkers
        .iter_mut()
        .map(|(_, id, enemy_ai)| decide(*id, enemy_ai).unwrap_or_default())
        .collect();

    *world.resource_mut::<SimRng>() = rng;
    for ((entity, _, enemy_ai), decision) in thinkers.into_iter().zip(decisions) {
        let mut enemy = world.entity_mut(entity);
        enemy.insert((enemy_ai, Controls(decision.command)));
        if let Some(mut slots) = enemy.get_mut::<WeaponSlots>() {
            slots.warning = decision.warning;
        }
    }
}
