//! Runs the AI of every enemy inside the tick, and writes its decision to the enemy's `Controls`.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    BotView, Decision, NavGrid,
    flyer_ai::FlyerAi,
    tank::{CombatStyle, THINK_INTERVAL, TankAi},
};
use crate::{
    data::{
        Kind,
        tuning::{Difficulty, Tuning},
    },
    sim::{
        Clock, Controls, Id, Phase, Scenery, SimRng, SnapshotQuery, SpatialQuery, Thing, Tick,
        Track, weapons::WeaponSlots,
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.track::<EnemyAi>().track::<Difficulty>().add_observer(add_enemy_ai).add_systems(
        Tick,
        think.run_if(|clock: Res<Clock>| clock.now.0 % THINK_INTERVAL.0 == 1).in_set(Phase::Think),
    );
}

#[derive(Component, Default, Serialize)]
struct EnemyAi {
    tank_ai: TankAi,
    flyer_ai: FlyerAi,
}

impl EnemyAi {
    fn decide(
        &mut self,
        me: &Thing,
        difficulty: Difficulty,
        view: BotView,
        nav_grid: &mut NavGrid,
        rng: &mut SimRng,
    ) -> Decision {
        match me.kind {
            Kind::Enemy(enemy) => {
                let style = CombatStyle::enemy(enemy, difficulty, view.tuning);
                self.tank_ai.think(me, style, view, nav_grid, rng)
            }
            Kind::Flyer(flyer) => {
                self.flyer_ai.think(me, flyer, view.tuning.difficulty(difficulty), view, rng)
            }
            _ => Decision::default(),
        }
    }
}

fn add_enemy_ai(added: On<Add, Controls>, kinds: Query<&Kind>, mut commands: Commands) {
    if kinds.get(added.entity).is_ok_and(|kind| kind.is_hostile()) {
        commands.entity(added.entity).insert(EnemyAi::default());
    }
}

fn think(
    world: &mut World,
    ai_query: &mut QueryState<(Entity, &Id, &mut EnemyAi)>,
    mut snapshot_query: Local<SnapshotQuery>,
    mut nav_grid: Local<NavGrid>,
) {
    // The AI components and the RNG are moved out of the world, which the view borrows.
    let mut enemies: Vec<_> = ai_query
        .iter_mut(world)
        .map(|(entity, &id, mut ai)| (entity, id, std::mem::take(&mut *ai)))
        .collect();
    if enemies.is_empty() {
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
    let mut decisions = Vec::with_capacity(enemies.len());
    for (_, id, ai) in &mut enemies {
        decisions.push(match snapshot.thing(*id) {
            Some(me) => ai.decide(me, difficulty, view, &mut nav_grid, &mut rng),
            None => Decision::default(),
        });
    }

    *world.resource_mut::<SimRng>() = rng;
    for ((entity, _, ai), decision) in enemies.into_iter().zip(decisions) {
        let mut enemy = world.entity_mut(entity);
        enemy.insert((ai, Controls(decision.command)));
        if let Some(mut slots) = enemy.get_mut::<WeaponSlots>() {
            slots.warning = decision.warning;
        }
    }
}
