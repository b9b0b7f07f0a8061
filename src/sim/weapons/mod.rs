//! Weapons: what each vehicle carries, when it fires, and what comes out.

mod armament;
mod flame;
mod lightning;
mod spec;

use bevy::prelude::*;

pub use armament::{Armament, ArmsView, Loadout, Sights, SlotView};
pub use flame::Burning;
pub use spec::{Delivery, Spec};

use super::{Blame, Phase, Tick, Track};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Discharge>()
        .track::<Armament>()
        .track::<Loadout>()
        .track::<Sights>()
        .track::<Burning>()
        .add_systems(
            Tick,
            (armament::fire, flame::scorch, flame::burn, lightning::strike, lightning::mend)
                .chain_ignore_deferred()
                .in_set(Phase::Fire),
        );
}

/// A weapon without a projectile was fired.
#[derive(Message, Clone, Copy)]
struct Discharge {
    delivery: Delivery,
    vehicle: Entity,
    sights: Sights,
    blame: Blame,
}
