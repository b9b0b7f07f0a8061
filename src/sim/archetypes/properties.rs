//! Turns the properties that a level gave one object into components, over those of its kind.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use super::health_with_maximum;
use crate::{
    data::{
        Blast, Kind,
        level::{Properties, Property},
        tuning::Tuning,
    },
    sim::{
        Attribution, Clock,
        machines::{Conveyor, Crumbles, FieldKind, ForceField, PartInfo, Power, Shatters, Switch},
        mechanics::{Age, Breakable, FuseOnDeath, Health, ImpactDamage, Lifetime, Mover},
        seconds,
    },
};

/// How far wind or a pull reaches, if the level does not say.
const DEFAULT_RANGE: f32 = 8.0;

/// `health_before` is what it had before its kind's values were applied.
pub(super) fn apply(
    entity: &mut EntityWorldMut,
    kind: Kind,
    properties: &Properties,
    health_before: Option<Health>,
    tuning: &Tuning,
) {
    let get = |property| properties.get(property, tuning);
    if properties.is_explosive() {
        let barrel = &tuning.barrel;
        let usual = entity.get::<Blast>().copied();
        let usual = usual.unwrap_or(Blast::new(
            barrel.blast_radius,
            barrel.blast_damage,
            barrel.blast_impulse,
        ));
        let blast = Blast::new(
            get(Property::BlastRadius).unwrap_or(usual.radius),
            get(Property::BlastDamage).unwrap_or(usual.damage),
            get(Property::BlastImpulse).unwrap_or(usual.impulse),
        );
        entity.insert(blast).insert_if_new(Attribution::default());
    }

    // What could otherwise never break is as frail as a barrel.
    let needs_health = get(Property::Shatter).is_some()
        || properties.is_explosive() && kind.is_obstacle() && get(Property::Lifetime).is_none();
    let default_health = (needs_health && !kind.has_health()).then_some(tuning.barrel.health);
    if let Some(full) = get(Property::Health).or(default_health) {
        entity
            .insert((health_with_maximum(health_before, full), Breakable))
            .insert_if_new(Attribution::default());
    }

    // A blast needs a tick after the damage that sets it off.
    if properties.is_explosive() && entity.contains::<Health>() && !matches!(kind, Kind::Shot(_)) {
        let fuse = seconds(tuning.barrel.fuse);
        entity.insert((FuseOnDeath(fuse), Lifetime(fuse)));
    }
    if let Some(lifetime) = get(Property::Lifetime) {
        entity.insert(Lifetime(seconds(lifetime))).insert_if_new(Age::default());
        if kind.is_obstacle() {
            entity.insert(Breakable);
        }
    }
    if let Some(delay) = get(Property::Crumble) {
        entity.insert((Lifetime(seconds(delay)), Crumbles, Breakable));
    }
    if let Some(speed) = get(Property::Shatter) {
        // It leaves no debris to stand in the way.
        entity.insert(Shatters(speed)).remove::<Breakable>();
    }
    if let Some(spin) = get(Property::Spin) {
        set_spin(entity, spin.to_radians());
    }
    if let (Some(hold), Some(mut switch)) = (get(Property::Hold), entity.get_mut::<Switch>()) {
        switch.hold = seconds(hold);
    }
    if properties.is_harmless {
        entity.remove::<ImpactDamage>();
    }
}

/// Changes a mover's spin without turning it.
fn set_spin(entity: &mut EntityWorldMut, spin: f32) {
    let now = entity.resource::<Clock>().now;
    if let Some(mut mover) = entity.get_mut::<Mover>()
        && mover.motion.spin != spin
    {
        let turned = (mover.motion.spin - spin) * now.as_seconds();
        mover.home.rotation *= Quat::from_rotation_y(turned);
        mover.motion.spin = spin;
    }
}

/// Gives a sphere, a slab or a cylinder its look and, while it has power, its belt and its field.
pub(super) fn apply_to_part(entity: &mut EntityWorldMut, properties: &Properties, tuning: &Tuning) {
    let get = |property| properties.get(property, tuning);
    let range = get(Property::Range).unwrap_or(DEFAULT_RANGE);
    let field = |kind, property| Some(ForceField { kind, strength: get(property)?, range });
    let info = PartInfo {
        look: properties.look,
        is_fixed: properties.is_fixed,
        conveyor: get(Property::Conveyor).unwrap_or(0.0),
        field: field(FieldKind::Wind, Property::Wind).or(field(FieldKind::Pull, Property::Pull)),
    };
    entity.insert(info);

    let has_power = Power::is_on(entity.get());
    match info.field {
        Some(field) if has_power => entity.insert(field),
        _ => entity.remove::<ForceField>(),
    };

    let speed = if has_power { info.conveyor } else { 0.0 };
    if entity.get::<Conveyor>().map_or(0.0, |conveyor| conveyor.0) == speed {
        return;
    }
    if speed == 0.0 {
        entity.remove::<Conveyor>();
    } else {
        entity.insert(Conveyor(speed));
    }
    // Rapier wakes what rests on a collider when its shape changes.
    if let Some(mut collider) = entity.get_mut::<Collider>() {
        collider.set_changed();
    }
}
