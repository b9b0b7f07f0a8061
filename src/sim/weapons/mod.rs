//! Weapons: what each vehicle carries, when it fires, and what comes out.

mod firing;
mod flame;
mod lightning;

use crate::data::Delivery;
use bevy::prelude::*;

pub(crate) use firing::{Aim, Loadout, WeaponSlots};
pub use firing::{SlotView, WeaponsView};
pub(crate) use flame::Burning;

use super::{Attribution, Phase, Tick, Track};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<InstantAttack>()
        .track::<WeaponSlots>()
        .track::<Loadout>()
        .track::<Aim>()
        .track::<Burning>()
        .add_systems(
            Tick,
            (firing::fire, flame::scorch, flame::burn, lightning::strike, lightning::mend)
                .chain_ignore_deferred()
                .in_set(Phase::Fire),
        );
}

/// A weapon without a projectile was fired.
#[derive(Message, Clone, Copy)]
struct InstantAttack {
    delivery: Delivery,
    vehicle: Entity,
    aim: Aim,
    attribution: Attribution,
}
