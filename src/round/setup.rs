//! The settings that a round starts from, and the plugin that builds its world.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;
use rand::RngExt;
use strum::IntoEnumIterator;

use super::Round;
use crate::{
    bots,
    data::{
        level::{Category, Level, Object},
        tuning::{Difficulty, Key, Overrides, Tuning, TuningLayer},
    },
    fault::Fault,
    modes::{self, Player, Roster},
    sim::{
        self, Owner, Route, Seat, Side, SimRng, SpawnLevel, Tick, mechanics::Countdown, seconds,
    },
};

const SCENE_HEADER: &str = "format = 1\nname = \"Scene\"\nmode = \"sandbox\"\n";
const SCENE_FLOOR: &str = "\n[[block]]\nposition = [0, -0.5, 0]\nsize = [20000, 1, 20000]\n";

/// A level, a tuning and a seed.
#[derive(Debug, Clone)]
pub struct Setup {
    /// The level to play.
    pub level: Arc<Level>,
    /// Changes to the tuning, on top of the level's own.
    pub overrides: Overrides,
    /// The RNG seed.
    pub seed: u64,
    /// How many of the level's seats are taken. A sandbox or a versus match fills them all.
    pub players: usize,
    /// Whether a versus match is two against two.
    pub teams: bool,
    /// How good the enemies are.
    pub difficulty: Difficulty,
}

impl Setup {
    /// `level` as designed, for one player, with seed 0.
    pub fn new(level: Level) -> Self {
        Self {
            level: Arc::new(level),
            overrides: default(),
            seed: 0,
            players: 1,
            teams: false,
            difficulty: default(),
        }
    }

    /// A built-in level by its id, or a level file.
    pub fn find(level: impl AsRef<Path>) -> Result<Self, Fault> {
        Level::find(level.as_ref()).map(Self::new)
    }

    /// A sandbox with nothing but a level floor, 20 km across, whose top is at y = 0.
    pub fn floor() -> Self {
        Self::scene("").expect("the floor is a valid level")
    }

    /// That floor, and the objects, joints and other tables of a level that `toml` holds.
    pub fn scene(toml: &str) -> Result<Self, Fault> {
        let level = Level::from_toml(&format!("{SCENE_HEADER}{toml}{SCENE_FLOOR}"));
        level.map(Self::new).map_err(|fault| Fault {
            line: fault.line.map(|line| line.saturating_sub(SCENE_HEADER.lines().count()).max(1)),
            ..fault
        })
    }

    /// The same setup with a preset such as `moon`, or a tuning file, on top of its tuning.
    pub fn preset(mut self, name: impl AsRef<Path>) -> Result<Self, Fault> {
        let preset = TuningLayer::find(name.as_ref())?.overrides;
        self.overrides = self.overrides.iter().chain(preset.iter()).collect();
        Ok(self)
    }

    /// The same setup with another seed.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same setup with one tuning key overridden.
    pub fn set(mut self, name: &str, value: f32) -> Result<Self, Fault> {
        let key = Key::named(name).map_err(|message| Fault::new(name, message))?;
        self.overrides
            .set(key, key.check(value.into()).map_err(|message| Fault::new(name, message))?);
        Ok(self)
    }

    /// The built-in tuning, then the level's, then the overrides.
    pub fn tuning(&self) -> Tuning {
        Tuning::default().with(&self.level.tuning).with(&self.overrides)
    }

    /// Whether the tuning is the level's own, as it must be for a run to set a record.
    pub fn is_as_designed(&self) -> bool {
        self.tuning() == Tuning::default().with(&self.level.tuning)
    }

    /// Builds the round.
    pub fn start(&self) -> Round {
        Round::new(self.clone())
    }

    /// How many seats have a vehicle.
    pub fn seats(&self) -> usize {
        let starts = self.player_starts().count();
        if self.fills_all_seats() { starts } else { starts.min(self.players) }
    }

    fn fills_all_seats(&self) -> bool {
        matches!(self.level.category, Category::Sandbox | Category::Versus)
    }

    fn player_starts(&self) -> impl Iterator<Item = &Object> {
        self.level.layout.objects.iter().filter(|object| object.kind.is_player())
    }

    /// A team is identified by its first seat.
    pub(crate) fn side_of(&self, seat: Seat) -> Side {
        if !self.fills_all_seats() {
            return Side::Team(Seat::One);
        }
        match seat {
            Seat::Three if self.teams => Side::Team(Seat::One),
            Seat::Four if self.teams => Side::Team(Seat::Two),
            _ => Side::Team(seat),
        }
    }

    /// Gives each occupied seat a side and a start.
    fn roster(&self, rng: &mut SimRng) -> Vec<Player> {
        let mut starts: Vec<_> = self.player_starts().cloned().collect();
        if self.level.category == Category::Versus {
            // Rotate the starts at random, so that no seat always gets the best corner.
            let offset = rng.random_range(0..starts.len() as u32) as usize;
            starts.rotate_left(offset);
        }
        Seat::iter()
            .zip(starts)
            .take(self.seats())
            .map(|(seat, start)| Player { seat, side: self.side_of(seat), start })
            .collect()
    }

    fn spawn_level(&self, world: &mut World) {
        let Level { layout, category, time_limit, .. } = &*self.level;
        for block in &layout.blocks {
            sim::spawn_block(world, block.clone());
        }
        let players = self.roster(&mut world.resource_mut());
        let mut entities = vec![None; layout.objects.len()];
        for Player { seat, side, start } in &players {
            let vehicle = sim::spawn_owned(world, start, Owner::Player(*seat, *side));
            if let Some(index) = layout.objects.iter().position(|object| object == start) {
                entities[index] = Some(vehicle);
            }
        }
        let deferred = layout.deferred_objects();
        for (index, object) in layout.objects.iter().enumerate() {
            if !object.kind.is_player() && !deferred.contains(&index) {
                entities[index] = Some(sim::spawn(world, object));
            }
        }
        sim::machines::assemble(world, layout, &entities);

        world.resource_mut::<Roster>().players = players;
        world.insert_resource(Route(layout.route.clone()));
        if let Some(limit) = *time_limit
            && *category != Category::Sandbox
        {
            world.insert_resource(Countdown(seconds(limit)));
        }
    }
}

/// Turns a plain `App` into a round, in which each `update` is one tick.
///
/// ```
/// use bevy::prelude::*;
/// use carom::{Kind, Level, RoundPlugin, Setup};
///
/// let mut app = App::new();
/// app.add_plugins(RoundPlugin(Setup::new(Level::find("arena-01")?)));
/// app.update();
/// let mut kinds = app.world_mut().query::<&Kind>();
/// assert!(kinds.iter(app.world()).any(|&kind| kind == Kind::Tank));
/// # Ok::<(), carom::Fault>(())
/// ```
pub struct RoundPlugin(pub Setup);

impl Plugin for RoundPlugin {
    fn build(&self, app: &mut App) {
        let setup = self.0.clone();
        app.insert_resource(setup.tuning())
            .insert_resource(SimRng::new(setup.seed))
            .insert_resource(setup.difficulty)
            .init_resource::<Roster>();
        app.add_plugins((sim::plugin, bots::plugin));
        modes::add_rules(app, &setup.level);
        app.add_systems(
            Startup,
            (move |world: &mut World| setup.spawn_level(world)).in_set(SpawnLevel),
        )
        .add_systems(Update, |world: &mut World| world.run_schedule(Tick));
    }
}
