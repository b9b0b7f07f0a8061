//! The mechanics. Each is a component and a system, and any mode's level may use any of them.

mod bounds;
mod burst;
mod countdown;
mod credit;
mod debris;
mod explosion;
mod fate;
mod field;
mod health;
mod impact;
mod kicker;
mod lifetime;
mod marker;
mod motion;
mod pickup;
mod projectile;
mod ram;
mod respawn;

use bevy::prelude::*;

pub use burst::{Boss, Burst};
pub use countdown::Countdown;
pub use debris::{Breakable, PieceOf};
pub use explosion::Blast;
pub use fate::Fate;
pub use field::Field;
pub use health::{Damage, Guard, Health, Shield, Volatile};
pub use impact::{Bruise, Harmful};
pub use kicker::{BoostPad, Bumper};
pub use lifetime::{Age, Lifetime};
pub use marker::Marker;
pub use motion::Mover;
pub use pickup::Collectible;
pub use projectile::{Projectile, Proximity, Stuck};
pub use ram::{Ram, Ward};
pub use respawn::{Mishap, Respawn};

use super::{Phase, Tick, Track, undecided};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Damage>().add_message::<Mishap>();
    app.track::<Age>()
        .track::<Blast>()
        .track::<Boss>()
        .track::<Burst>()
        .track::<Field>()
        .track::<Guard>()
        .track::<Proximity>()
        .track::<Ram>()
        .track::<Stuck>()
        .track::<Volatile>()
        .track_by(|_: &Ward| ())
        .track::<Collectible>()
        .track::<Countdown>()
        .track::<Fate>()
        .track::<Harmful>()
        .track::<Health>()
        .track::<credit::LastHit>()
        .track::<Lifetime>()
        .track::<Marker>()
        .track::<Mover>()
        .track::<PieceOf>()
        .track::<Projectile>()
        .track::<Respawn>()
        .track::<Shield>()
        .track::<Bruise>();
    app.add_systems(
        Tick,
        (
            motion::follow_paths.in_set(Phase::Animate),
            field::confine.run_if(resource_exists::<Field>).in_set(Phase::Confine),
            (
                projectile::strike,
                projectile::cling,
                projectile::sense_opponents,
                impact::bruise,
                ram::ram,
                kicker::bump,
                kicker::boost,
                pickup::collect.run_if(undecided),
                marker::pass.run_if(undecided),
            )
                .chain_ignore_deferred()
                .in_set(Phase::Touch),
            (
                lifetime::age,
                countdown::count_down.run_if(undecided),
                credit::lapse,
                field::cross_edges.run_if(resource_exists::<Field>),
                bounds::catch_strays,
                respawn::recover,
                respawn::bring_back,
            )
                .chain_ignore_deferred()
                .in_set(Phase::Expire),
            explosion::explode.in_set(Phase::Explode),
            health::take_damage.in_set(Phase::Harm),
            (debris::shatter, burst::burst, burst::enrage)
                .chain_ignore_deferred()
                .in_set(Phase::Remains),
            fate::remove.in_set(Phase::Remove),
        ),
    );
}
