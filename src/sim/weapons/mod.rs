//! Weapons: loadouts, firing, and the attacks that have no projectile.

mod firing;
mod flame;
mod lightning;

use bevy::prelude::*;

pub(crate) use firing::{Aim, Loadout, WeaponSlots};
pub use firing::{SlotView, WeaponsView};
pub(crate) use flame::Burning;

use super::{Attribution, Phase, Tick, Track};
use crate::data::FireMode;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<InstantAttack>()
        .track::<WeaponSlots>()
        .track::<Loadout>()
        .track::<Aim>()
        .track::<Burning>()
        .add_systems(
            Tick,
            (
                firing::fire_weapons,
                flame::ignite_targets,
                flame::apply_burn_damage,
                lightning::chain_lightning,
                lightning::repair_allies,
            )
                .chain_ignore_deferred()
                .in_set(Phase::Fire),
        );
}

/// A weapon without a projectile was fired.
#[derive(Message, Clone, Copy)]
struct InstantAttack {
    fire_mode: FireMode,
    vehicle: Entity,
    aim: Aim,
    attribution: Attribution,
}
