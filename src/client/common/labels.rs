//! The figures and names that pop-ups, the HUD and the result all show, so that they agree.

use strum::IntoEnumIterator;

use crate::{
    Kind, Tuning,
    data::{Pickup, PickupEffect, Weapon},
    sim::mechanics::Health,
};

/// `damage` as a whole percentage of `full` health. It reaches 100 only when all of that is gone.
pub(crate) fn damage_percent(damage: f32, full: f32) -> u32 {
    let percent = damage / full * 100.0;
    // A sum of hits that took everything can fall short by a rounding error.
    if percent < 99.999 { percent.round().min(99.0) as u32 } else { percent.round() as u32 }
}

/// The percentage of a vehicle's health that is lost. It is 100 only for a destroyed one.
pub(crate) fn lost_percent(health: Option<Health>) -> u32 {
    match health {
        Some(Health { left, full }) if left > 0.0 => damage_percent(full - left, full).min(99),
        _ => 100,
    }
}

/// The change in [`lost_percent`] from hits that total `damage` and left the vehicle with `after`.
pub(crate) fn hit_percent(damage: f32, after: Health) -> u32 {
    let before = Health { left: (after.left + damage).min(after.full), ..after };
    lost_percent(Some(after)) - lost_percent(Some(before))
}

/// The health that a player's vehicle starts with.
pub(crate) fn full_health(vehicle: Kind, tuning: &Tuning) -> f32 {
    match vehicle {
        Kind::Ball => tuning.ball.health,
        Kind::Orb => tuning.orb.health,
        _ => tuning.tank.health,
    }
}

/// What a pickup is called on screen.
pub(crate) fn pickup_name(pickup: Pickup) -> &'static str {
    if pickup == Pickup::Ward { "shield" } else { pickup.into() }
}

/// What a weapon is called on screen: the same as the pickup that gives it.
pub(crate) fn weapon_name(weapon: Weapon) -> &'static str {
    let pickup = Pickup::iter().find(|pickup| pickup.def().effect == PickupEffect::Give(weapon));
    pickup.map_or(weapon.into(), pickup_name)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sim::SimRng;

    #[test]
    fn pop_ups_add_up_to_the_gauge_and_the_result() {
        let mut rng = SimRng::new(1);
        for _ in 0..2000 {
            let full = [100.0, 30.0, 250.0][rng.random_range(0..3)];
            let mut health = Health { left: full, full };
            let mut taken = 0.0;
            let mut popped_up = 0;
            while health.left > 0.0 {
                let damage = rng.random_range(0.0..0.5 * full).min(health.left);
                health.left -= damage;
                taken += damage;
                popped_up += hit_percent(damage, health);
                assert_eq!(
                    [popped_up, damage_percent(taken, full)],
                    [lost_percent(Some(health)); 2]
                );
            }
            assert_eq!(popped_up, 100);
        }
    }

    #[test]
    fn figures_are_rounded_and_a_survivor_is_never_at_100() {
        let lost = |left| lost_percent(Some(Health { left, full: 100.0 }));
        assert_eq!([80.0, 64.4, 22.7, 0.2, 0.0].map(lost), [20, 36, 77, 99, 100]);
    }

    #[test]
    fn a_weapon_has_the_name_of_its_pickup() {
        let names = [Weapon::Ricochet, Weapon::Flame, Weapon::Ward, Weapon::Gun].map(weapon_name);
        assert_eq!(names, ["shells", "flamethrower", "shield", "gun"]);
    }
}
