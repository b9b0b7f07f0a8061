//! Every number that shapes play.
//!
//! Each field of the structs below declares one key: its doc comment is the meaning and its
//! [`Range`] the limits and unit. The checker, the panel and the printed reference all walk that
//! declaration through [`Key`]. The built-in values are in `assets/tuning.toml`.

mod key;
mod overrides;
mod print;
mod props;
mod vehicles;
mod weapons;
mod world;

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

use super::Enemy;

pub use key::{Key, Range};
pub use overrides::Overrides;
pub use props::*;
pub use vehicles::*;
pub use weapons::*;
pub use world::*;

/// The values of all keys. `Tuning::default()` is the built-in tuning.
#[derive(Resource, Reflect, Deserialize, Debug, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// Physics that applies to everything.
    pub world: WorldTuning,
    /// How blasts and damage behave, whatever caused them.
    pub combat: CombatTuning,
    /// Floors that are not plain.
    pub surface: SurfaceTuning,
    /// The player's tank. Enemy tanks share its body.
    pub tank: TankTuning,
    /// The player's ball.
    pub ball: BallTuning,
    /// The lobbed, bouncing grenade.
    pub grenade: GrenadeTuning,
    /// The fast, straight bullet.
    pub bullet: BulletTuning,
    /// Wooden crates.
    pub crates: CrateTuning,
    /// Explosive barrels.
    pub barrel: BarrelTuning,
    /// Boxes that hurt on impact.
    pub boxes: BoxTuning,
    /// Bumpers, boost pads and gates.
    pub course: CourseTuning,
    /// Things to collect.
    pub pickup: PickupTuning,
    /// The enemy that is bolted down.
    pub turret: TurretTuning,
    /// The enemy that keeps its distance and lobs.
    pub lobber: EnemyTuning,
    /// The enemy that closes in and fires bullets.
    pub gunner: EnemyTuning,
    /// What all enemies share.
    pub enemies: EnemiesTuning,
    /// Handicaps for the autopilot in a tank, to make it play more like a person.
    pub autopilot: AutopilotTuning,
    /// Points.
    pub score: ScoreTuning,
}

impl Default for Tuning {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Tuning> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../assets/tuning.toml"))
                .expect("assets/tuning.toml gives every key a value")
        });
        BUILT_IN.clone()
    }
}

impl Tuning {
    /// This tuning with `overrides` laid over it.
    #[must_use]
    pub fn with(mut self, overrides: &Overrides) -> Self {
        for (key, value) in overrides.iter() {
            key.set(&mut self, value);
        }
        self
    }

    /// The numbers of one kind of enemy.
    pub fn enemy(&self, enemy: Enemy) -> EnemyTuning {
        match enemy {
            Enemy::Turret => {
                let TurretTuning { health, range, pause, signal, aim_error } = self.turret;
                EnemyTuning { health, speed: 0.0, range, pause, signal, aim_error }
            }
            Enemy::Lobber => self.lobber,
            Enemy::Gunner => self.gunner,
        }
    }

    /// The keys in which this tuning differs from `base`.
    pub fn changes_from(&self, base: &Self) -> Overrides {
        let changed = Key::all().filter(|key| key.get(self) != key.get(base));
        changed.map(|key| (key, key.get(self))).collect()
    }
}
