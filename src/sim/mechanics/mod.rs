//! The mechanics. Each is a component and a system, and any mode's level may use any of them.

mod attribution;
mod bounds;
mod bumpers;
mod burst;
mod checkpoint;
mod contact_damage;
mod countdown;
mod debris;
mod despawn;
mod explosion;
mod health;
mod impact;
mod lifetime;
mod motion;
mod pickup;
mod play_area;
mod projectile;
mod respawn;

use bevy::prelude::*;

pub(crate) use attribution::{Credit, LastHit};
pub(crate) use bumpers::{BoostPad, Bumper};
pub use burst::Boss;
pub(crate) use checkpoint::Checkpoint;
pub(crate) use contact_damage::{ContactDamage, Ward};
pub use countdown::Countdown;
pub(crate) use debris::{Breakable, PieceOf};
pub(crate) use despawn::Despawning;
pub use health::{Damage, Health};
pub(crate) use health::{FrontShield, FuseOnDeath, Shield};
pub(crate) use impact::{ImpactCooldown, ImpactDamage, Striker};
pub(crate) use lifetime::{Age, Lifetime};
pub use motion::Mover;
pub(crate) use pickup::Collectible;
pub use play_area::Field;
pub(crate) use projectile::{Proximity, Stuck, is_wall};
pub(crate) use respawn::{OutOfPlay, Respawn};

use super::{Phase, Tick, Track, undecided};
use crate::data::{Blast, Burst, Projectile};

/// The systems here that share a phase with those of `machines`.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct MechanicSet(pub Phase);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Damage>().add_message::<Credit>().add_message::<OutOfPlay>();
    app.track::<Age>()
        .track::<Blast>()
        .track::<Boss>()
        .track::<Burst>()
        .track::<Field>()
        .track::<FrontShield>()
        .track::<Proximity>()
        .track::<ContactDamage>()
        .track::<Stuck>()
        .track::<FuseOnDeath>()
        .track_by(|_: &Ward| ())
        .track::<Collectible>()
        .track::<Countdown>()
        .track::<Despawning>()
        .track::<ImpactDamage>()
        .track::<Health>()
        .track::<LastHit>()
        .track::<Lifetime>()
        .track::<Checkpoint>()
        .track::<Mover>()
        .track::<PieceOf>()
        .track::<Projectile>()
        .track::<Respawn>()
        .track::<Shield>()
        .track::<ImpactCooldown>();
    app.add_systems(
        Tick,
        (
            motion::follow_paths.in_set(MechanicSet(Phase::Animate)).in_set(Phase::Animate),
            projectile::bank_straight_shots.after(Phase::Fire).before(Phase::Physics),
            play_area::confine_players.run_if(resource_exists::<Field>).in_set(Phase::Confine),
            (
                projectile::handle_hits,
                projectile::follow_hosts,
                projectile::trigger_proximity_fuses,
                impact::deal_impact_damage,
                attribution::credit_pushes,
                attribution::apply_credit,
                attribution::spread_credit,
                contact_damage::deal_contact_damage,
                bumpers::apply_bumpers,
                bumpers::apply_boost_pads,
                pickup::collect_pickups.run_if(undecided),
                checkpoint::pass_checkpoints.run_if(undecided),
            )
                .chain_ignore_deferred()
                .in_set(MechanicSet(Phase::Touch))
                .in_set(Phase::Touch),
            (
                lifetime::tick_lifetimes,
                countdown::tick_countdown.run_if(undecided),
                attribution::expire_attribution,
                play_area::wrap_or_despawn_at_edges.run_if(resource_exists::<Field>),
                play_area::wrap_or_despawn_joined.run_if(resource_exists::<Field>),
                bounds::check_bounds,
                respawn::handle_out_of_play,
                respawn::respawn_waiting,
            )
                .chain_ignore_deferred()
                .in_set(Phase::Expire),
            explosion::explode.in_set(Phase::Explode),
            health::apply_damage.in_set(Phase::Harm),
            (debris::spawn_debris, burst::spawn_bursts, burst::advance_boss_phases)
                .chain_ignore_deferred()
                .in_set(Phase::Remains),
            despawn::despawn_marked.in_set(Phase::Remove),
        ),
    );
}
