//! Signals: plates, targets, timers and their combinations, and the power that they switch.

use bevy::prelude::*;
use serde::Serialize;

use super::{Conveyor, Jointed};
use crate::{
    data::{Kind, level::Schedule},
    sim::{
        Attribution, Clock, Contact, Id, PhysicsQuery, Seat, Side, SimEvent, SimEvents, Ticks,
        archetypes,
        mechanics::{Credit, Damage},
        seconds,
    },
};

/// A slower touch does not count as a hit on a target.
const MIN_HIT_SPEED: f32 = 2.0;

/// Whether a switch or a trigger is on.
#[derive(Component, Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct SignalState {
    pub is_on: bool,
    /// When it last changed.
    since: Ticks,
    /// Who last turned it on. They get the credit for what it works.
    pub attribution: Attribution,
}

/// A plate or a target.
#[derive(Component, Debug, Serialize)]
#[require(SignalState)]
pub(crate) struct Switch {
    /// How long it stays on once it is left alone.
    pub hold: Ticks,
    /// When it was last pressed or hit.
    pub last_touch: Option<Ticks>,
}

/// A trigger that is not an object.
#[derive(Component, Debug, Serialize)]
#[require(SignalState)]
pub(super) enum Logic {
    Timer(Schedule),
    All(#[serde(skip)] Vec<Entity>),
    Any(#[serde(skip)] Vec<Entity>),
}

/// Makes a motor, a belt or a force field run only while a signal is on.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Power {
    #[serde(skip)]
    source: Entity,
    is_on: bool,
    /// Who switched it on.
    pub attribution: Attribution,
}

impl Power {
    pub(super) fn from_signal(source: Entity) -> Self {
        Self { source, is_on: false, attribution: default() }
    }

    /// What is wired to no signal always has power.
    pub(crate) fn is_on(power: Option<&Self>) -> bool {
        power.is_none_or(|power| power.is_on)
    }
}

pub(super) fn sense_switches(
    clock: Res<Clock>,
    physics: PhysicsQuery,
    mut contacts: MessageReader<Contact>,
    mut damage: MessageReader<Damage>,
    mut switches: Query<(Entity, &mut Switch, &mut SignalState, &Id, &Kind, &Transform)>,
    loads: Query<(&Id, &Attribution, Option<(&Seat, &Side)>, Has<Jointed>)>,
    mut events: ResMut<SimEvents>,
) {
    if switches.is_empty() {
        return;
    }
    let credit_of = |entity| {
        let (&id, &attribution, player, _) = loads.get(entity).ok()?;
        Some(player.map_or(attribution, |(&seat, &side)| Attribution::of(id, Some(seat), side)))
    };
    let mut hits = Vec::new();
    for contact in contacts.read().filter(|contact| contact.speed > MIN_HIT_SPEED) {
        if switches.contains(contact.this) {
            hits.push((contact.this, credit_of(contact.other).unwrap_or_default()));
        }
    }
    for damage in damage.read() {
        if switches.contains(damage.target) {
            hits.push((damage.target, damage.attribution));
        }
    }

    for (entity, mut switch, mut signal, &id, &kind, pose) in &mut switches {
        let touch = if kind == Kind::Plate {
            // A machine's own parts pass over its plate.
            let is_load =
                |&other: &Entity| loads.get(other).is_ok_and(|(.., is_jointed)| !is_jointed);
            physics.state().overlapping(entity).find(is_load).and_then(credit_of)
        } else {
            hits.iter().find(|&&(target, _)| target == entity).map(|&(_, attribution)| attribution)
        };
        if let Some(attribution) = touch {
            switch.last_touch = Some(clock.now);
            signal.attribution = attribution;
        }

        let is_on = switch.last_touch.is_some_and(|touch| clock.now - touch <= switch.hold);
        if is_on != signal.is_on {
            signal.is_on = is_on;
            signal.since = clock.now;
            events.push(SimEvent::Switched { id, is_on, at: pose.translation });
        }
    }
}

/// Each trigger sees its inputs as they were in the last tick, so their order does not matter.
pub(super) fn run_logic(
    clock: Res<Clock>,
    triggers: Query<(Entity, &Logic)>,
    mut signals: Query<&mut SignalState>,
) {
    let mut changes = Vec::new();
    for (entity, logic) in &triggers {
        let state = |&input: &Entity| signals.get(input).copied().unwrap_or_default();
        let (is_on, inputs) = match logic {
            Logic::Timer(schedule) => (is_due(*schedule, clock.now), &[][..]),
            Logic::All(inputs) => (inputs.iter().all(|input| state(input).is_on), &inputs[..]),
            Logic::Any(inputs) => (inputs.iter().any(|input| state(input).is_on), &inputs[..]),
        };
        if is_on != state(&entity).is_on {
            let credited = inputs
                .iter()
                .map(state)
                .filter(|input| input.is_on && input.attribution.by.is_some());
            let attribution =
                credited.max_by_key(|input| input.since).unwrap_or_default().attribution;
            changes.push((entity, SignalState { is_on, since: clock.now, attribution }));
        }
    }
    for (entity, state) in changes {
        if let Ok(mut signal) = signals.get_mut(entity) {
            *signal = state;
        }
    }
}

fn is_due(Schedule { after, every, hold }: Schedule, now: Ticks) -> bool {
    let elapsed = now - seconds(after);
    let in_cycle = every.map_or(elapsed, |every| Ticks(elapsed.0 % seconds(every).0));
    now >= seconds(after) && hold.is_none_or(|hold| in_cycle < seconds(hold))
}

pub(super) fn switch_power(
    mut commands: Commands,
    signals: Query<&SignalState>,
    mut receivers: Query<(Entity, &mut Power, Option<&ChildOf>)>,
    poses: Query<&Transform>,
    mut credit: MessageWriter<Credit>,
    mut events: ResMut<SimEvents>,
) {
    for (entity, mut power, joint_body) in &mut receivers {
        let signal = signals.get(power.source).copied().unwrap_or_default();
        if signal.is_on == power.is_on {
            continue;
        }
        power.is_on = signal.is_on;
        power.attribution = signal.attribution;
        commands
            .entity(entity)
            .queue(|mut receiver: EntityWorldMut| archetypes::apply_tuning(&mut receiver));

        let object = joint_body.map_or(entity, ChildOf::parent);
        if signal.is_on
            && let Ok(pose) = poses.get(object)
        {
            credit.write(Credit { target: object, attribution: signal.attribution });
            events.push(SimEvent::Started { at: pose.translation });
        }
    }
}

/// Whoever switched a belt on is credited with what it carries.
pub(super) fn credit_belt_loads(
    physics: PhysicsQuery,
    belts: Query<(Entity, &Power), With<Conveyor>>,
    mut credit: MessageWriter<Credit>,
) {
    for (belt, &Power { attribution, .. }) in &belts {
        if attribution.by.is_some() {
            credit.write_batch(
                physics.state().touching(belt).map(|target| Credit { target, attribution }),
            );
        }
    }
}
