//! `Command`, the quantised input that drives a vehicle, for players and bots alike.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Phase, Seat, Tick, Track};
use crate::data::level::MAX_PLAYERS;

const STEER_STEPS: f32 = 127.0;
const AIM_STEPS_PER_METRE: f32 = 128.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SeatCommands>()
        .track::<SeatCommands>()
        .track::<Controls>()
        .add_systems(Tick, copy_commands_to_vehicles.in_set(Phase::Prepare));
}

/// The buttons held in one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons {
    /// Throws a grenade, or jumps.
    pub primary: bool,
    /// Fires the gun, or brakes.
    pub secondary: bool,
    /// Moves a craft toward the aim point, and overrides its steering.
    pub follow: bool,
}

/// A driver's input for one tick. It is quantised to integers, so a recording is exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    steer: [i8; 2],
    aim: Option<IVec3>,
    /// The buttons held.
    pub buttons: Buttons,
}

impl Command {
    /// How many numbers a command is stored as.
    pub const NUMBERS: usize = 6;

    /// The form that replays store: steering, aim, and flags.
    pub fn to_numbers(self) -> [i32; Self::NUMBERS] {
        let Buttons { primary, secondary, follow } = self.buttons;
        let [steer_x, steer_z] = self.steer;
        let aim = self.aim.unwrap_or_default();
        let flags = [self.aim.is_some(), follow, secondary, primary]
            .into_iter()
            .fold(0, |bits, flag| bits << 1 | i32::from(flag));
        [steer_x.into(), steer_z.into(), aim.x, aim.y, aim.z, flags]
    }

    /// The reverse of [`Command::to_numbers`].
    pub fn from_numbers([steer_x, steer_z, x, y, z, flags]: [i32; Self::NUMBERS]) -> Self {
        let [primary, secondary, follow, has_aim] = [0, 1, 2, 3].map(|bit| flags >> bit & 1 == 1);
        Self {
            steer: [steer_x as i8, steer_z as i8],
            aim: has_aim.then_some(IVec3::new(x, y, z)),
            buttons: Buttons { primary, secondary, follow },
        }
    }

    /// Only the primary button.
    pub fn fire() -> Self {
        Self::default().pressing(Buttons { primary: true, ..default() })
    }

    /// Only the secondary button.
    pub fn secondary() -> Self {
        Self::default().pressing(Buttons { secondary: true, ..default() })
    }

    /// With these buttons held.
    #[must_use]
    pub fn pressing(self, buttons: Buttons) -> Self {
        Self { buttons, ..self }
    }

    /// Steering along the world's X and Z. Length 1 is full effort.
    #[must_use]
    pub fn steering(self, steer: Vec2) -> Self {
        let steps = (steer.clamp_length_max(1.0) * STEER_STEPS).round();
        Self { steer: [steps.x as i8, steps.y as i8], ..self }
    }

    /// Steering a craft in its upright plane, with Y up.
    #[must_use]
    pub fn flying(self, steer: Vec2) -> Self {
        self.steering(vec2(steer.x, -steer.y))
    }

    /// Aiming at a point in the world.
    #[must_use]
    pub fn aiming(self, point: Vec3) -> Self {
        Self { aim: Some((point * AIM_STEPS_PER_METRE).round().as_ivec3()), ..self }
    }

    /// The steering, as a horizontal vector no longer than 1.
    pub fn steer(self) -> Vec3 {
        let [x, z] = self.steer.map(f32::from);
        (Vec3::new(x, 0.0, z) / STEER_STEPS).clamp_length_max(1.0)
    }

    /// The point aimed at; with none, the cannon stays as it is.
    pub fn aim(self) -> Option<Vec3> {
        self.aim.map(|steps| steps.as_vec3() / AIM_STEPS_PER_METRE)
    }
}

/// A vehicle's command for this tick.
#[derive(Component, Debug, Default, Deref, Serialize)]
pub(crate) struct Controls(pub Command);

/// Each seat's command for the coming tick.
#[derive(Resource, Debug, Default, Serialize)]
pub struct SeatCommands(pub [Command; MAX_PLAYERS]);

impl SeatCommands {
    /// A command for each seat in order. Missing seats are idle.
    pub fn new(commands: &[Command]) -> Self {
        Self(std::array::from_fn(|seat| commands.get(seat).copied().unwrap_or_default()))
    }
}

fn copy_commands_to_vehicles(
    seats: Res<SeatCommands>,
    mut vehicles: Query<(&Seat, &mut Controls)>,
) {
    for (seat, mut controls) in &mut vehicles {
        controls.0 = seats.0[seat.index()];
    }
}
