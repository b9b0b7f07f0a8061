//! The tuning: every gameplay number, as a resource that is loaded from TOML.
//!
//! Each field of the structs below declares one key: its doc comment is the meaning and its
//! [`Range`] the limits and unit. Validation, the tuning panel and the printed reference all read
//! it by reflection, through [`Key`]. The built-in values are in `assets/tuning.toml`.

mod arcade;
mod enemies;
mod key;
mod machines;
mod overrides;
mod print;
mod props;
mod special_weapons;
mod vehicles;
mod weapons;
mod world;

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

pub use arcade::*;
pub use enemies::*;
pub use key::Key;
use key::Range;
pub use machines::*;
pub use overrides::Overrides;
pub(crate) use overrides::TuningLayer;
pub use props::*;
pub use special_weapons::*;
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
    /// Spheres, slabs and cylinders, where a level gives no values of its own.
    pub parts: PartTuning,
    /// The built-in machines.
    pub machines: MachineTuning,
    /// Things to collect.
    pub pickup: PickupTuning,
    /// The enemy that is bolted down.
    pub turret: TurretTuning,
    /// The enemy that keeps its distance and lobs.
    pub lobber: EnemyTuning,
    /// The enemy that closes in and fires bullets.
    pub gunner: EnemyTuning,
    /// The enemy that shells from far behind cover.
    pub mortar: EnemyTuning,
    /// The enemy that banks shells off walls.
    pub banker: EnemyTuning,
    /// The enemy with a flamethrower.
    pub flamer: EnemyTuning,
    /// The enemy that sidesteps every shot that it sees.
    pub dodger: EnemyTuning,
    /// The enemy that is shielded from the front.
    pub bulwark: EnemyTuning,
    /// The enemy that breaks into two mites.
    pub splitter: EnemyTuning,
    /// What a splitter breaks into.
    pub mite: EnemyTuning,
    /// The first boss.
    pub warden: EnemyTuning,
    /// The last boss.
    pub overlord: EnemyTuning,
    /// The enemy that drives up and blows itself up.
    pub rusher: SupportEnemyTuning,
    /// The enemy that lays mines.
    pub miner: SupportEnemyTuning,
    /// The enemy that repairs the others.
    pub mender: SupportEnemyTuning,
    /// Enemies at the easy difficulty.
    pub easy: DifficultyTuning,
    /// Enemies at the normal difficulty.
    pub normal: DifficultyTuning,
    /// Enemies at the hard difficulty.
    pub hard: DifficultyTuning,
    /// The shell that ricochets.
    pub shell: ShellTuning,
    /// The bomb that bursts where it lands.
    pub cluster: ClusterTuning,
    /// The grenade that stays on whatever it touches.
    pub sticky: StickyTuning,
    /// The mine.
    pub mine: MineTuning,
    /// The flamethrower.
    pub flame: FlameTuning,
    /// The beam that jumps between targets.
    pub lightning: LightningTuning,
    /// The mortar's bomb, which explodes where it lands.
    pub bomb: BombTuning,
    /// Enemies' special equipment.
    pub gadget: GadgetTuning,
    /// Waves, supplies and second chances.
    pub waves: WaveTuning,
    /// Space Box: the ball on its rubber band.
    pub orb: OrbTuning,
    /// Invaders and Skyline.
    pub ship: ShipTuning,
    /// The orb's laser balls.
    pub laser: GunTuning,
    /// The ship's missiles.
    pub missile: GunTuning,
    /// The jet's gun.
    pub pulse: GunTuning,
    /// What arcade enemies fire.
    pub plasma: GunTuning,
    /// The ship's cluster bomb.
    pub flak: FlakTuning,
    /// Space Box: a small box.
    pub drifter: DroneTuning,
    /// Space Box: a big box that splits.
    pub hulk: DroneTuning,
    /// Space Box: a fast box that charges from afar.
    pub dart: DroneTuning,
    /// Skyline: flies straight.
    pub drone: DroneTuning,
    /// Skyline: flies in waves.
    pub weaver: DroneTuning,
    /// Skyline: homes in.
    pub lancer: DroneTuning,
    /// Space Box: a box that fires.
    pub sentry: ArmedFlyerTuning,
    /// Space Box: the boss.
    pub monolith: ArmedFlyerTuning,
    /// Invaders: the common monster.
    pub crab: ArmedFlyerTuning,
    /// Invaders: the quick one.
    pub squid: ArmedFlyerTuning,
    /// Invaders: the one that aims.
    pub brute: ArmedFlyerTuning,
    /// Invaders: the one that swoops.
    pub diver: ArmedFlyerTuning,
    /// Invaders: the boss.
    pub mothership: ArmedFlyerTuning,
    /// Skyline: fires at the jet.
    pub gunship: ArmedFlyerTuning,
    /// Skyline: the boss.
    pub zeppelin: ArmedFlyerTuning,
    /// Handicaps for the autopilot, to make it play more like a person.
    pub autopilot: AutopilotTuning,
    /// Points.
    pub score: ScoreTuning,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl Tuning {
    pub(crate) fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Tuning> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../assets/tuning.toml"))
                .expect("assets/tuning.toml gives every key a value")
        });
        &BUILT_IN
    }

    /// This tuning with `overrides` applied.
    #[must_use]
    pub fn with(mut self, overrides: &Overrides) -> Self {
        for (key, value) in overrides.iter() {
            key.set(&mut self, value);
        }
        self
    }

    /// The table for one difficulty.
    pub fn difficulty(&self, difficulty: Difficulty) -> DifficultyTuning {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Normal => self.normal,
            Difficulty::Hard => self.hard,
        }
    }

    /// The keys in which this tuning differs from `base`.
    pub fn changes_from(&self, base: &Self) -> Overrides {
        let changed = Key::all().filter(|key| key.get(self) != key.get(base));
        changed.map(|key| (key, key.get(self))).collect()
    }
}
