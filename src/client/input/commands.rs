//! Turns each frame's input into the command that each seat gives in the coming ticks.

use bevy::prelude::*;

use super::{Action, ControlScheme, Controller, MouseState, aim_control::Reticle};
use crate::{
    Command, Kind,
    client::{
        bindings::Device,
        camera::{CameraRig, Chase},
        common::Screen,
        profile::Settings,
        source::{CollisionWorld, Driver, PendingInputs, RoundId, ViewState},
    },
    data::level::MAX_PLAYERS,
    sim::{Buttons, Thing},
};

const MOVE_KEYS: [Action; 4] = [Action::Forward, Action::Back, Action::Left, Action::Right];
const AIM_KEYS: [Action; 4] = [Action::AimUp, Action::AimDown, Action::AimLeft, Action::AimRight];
/// The pointer pulls a ball with full force from this far, as a fraction of the viewport's height.
const FULL_PULL_DISTANCE: f32 = 0.2;

/// The input state that one seat keeps between frames.
#[derive(Default)]
pub(super) struct SeatControls {
    /// Decides how the seat aims.
    scheme: ControlScheme,
    /// Whether a craft follows the pointer, as it does from a move of the mouse to a press of a key.
    follows_pointer: bool,
    reticle: Reticle,
    round: RoundId,
}

/// The devices of one seat, and what they act on.
pub(super) struct InputContext<'a> {
    controllers: Vec<&'a Controller>,
    pub mouse: &'a MouseState,
    pub rig: &'a CameraRig,
    pub view: &'a ViewState,
    pub collision: &'a CollisionWorld,
    pub settings: &'a Settings,
    /// The length of this frame, scaled by the sensitivity.
    pub seconds: f32,
}

impl InputContext<'_> {
    fn holds(&self, action: Action) -> bool {
        self.controllers
            .iter()
            .any(|controller| controller.holds(action) && !controller.suppressed.has(action))
    }

    fn pressed(&self, action: Action) -> bool {
        self.controllers
            .iter()
            .any(|controller| controller.pressed(action) && !controller.suppressed.has(action))
    }

    fn steer(&self) -> Vec2 {
        self.controllers
            .iter()
            .map(|controller| controller.move_stick + controller.key_direction(MOVE_KEYS))
            .sum()
    }

    pub(crate) fn aim_keys(&self) -> Vec2 {
        self.controllers.iter().map(|controller| controller.key_direction(AIM_KEYS)).sum()
    }

    pub(crate) fn aim_stick(&self) -> Vec2 {
        self.controllers.iter().map(|controller| controller.aim_stick).sum()
    }

    fn moved_mouse(&self) -> bool {
        self.mouse.active
            && self.controllers.iter().any(|controller| controller.scheme == ControlScheme::Mouse)
    }

    /// The control scheme that was used in this frame, if any.
    fn scheme(&self) -> Option<ControlScheme> {
        if self.moved_mouse() {
            return Some(ControlScheme::Mouse);
        }
        let in_use = self.controllers.iter().find(|controller| {
            !controller.pressed.is_empty() || controller.aim_stick != Vec2::ZERO
        });
        in_use.map(|controller| controller.scheme)
    }
}

pub(super) fn gather_commands(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    rig: Res<CameraRig>,
    mouse: Res<MouseState>,
    buttons: Res<ButtonInput<MouseButton>>,
    settings: Res<Settings>,
    mut controllers: Query<&mut Controller>,
    mut pending: ResMut<PendingInputs>,
    mut chase: ResMut<Chase>,
    mut seats: Local<[SeatControls; MAX_PLAYERS]>,
) {
    let in_play =
        view.driver == Driver::Human && *screen == Screen::Playing && !mouse.keys_captured;
    let is_clicking = buttons.get_pressed().chain(buttons.get_just_pressed()).next().is_some();
    // A press made outside play, or a click on a panel, is ignored until it is released.
    for mut controller in &mut controllers {
        controller.suppressed.0 &= controller.held.0;
        if !in_play || mouse.captured && is_clicking && controller.device == Device::Keyboard {
            controller.suppressed.0 |= controller.pressed.0;
        }
    }

    let sensitivity = f32::from(settings.sensitivity) / 100.0;
    chase.turning = 0.0;
    for &seat in &view.local_seats {
        let vehicle = match view.latest.player(seat) {
            Some(vehicle) if in_play => vehicle,
            _ => {
                pending.release(seat);
                continue;
            }
        };

        let seat_controllers: Vec<_> =
            controllers.iter().filter(|controller| controller.seat == Some(seat)).collect();
        let controls = &mut seats[seat.index()];
        if controls.round != view.round {
            let scheme =
                if let [only] = seat_controllers[..] { only.scheme } else { controls.scheme };
            *controls = SeatControls { round: view.round, scheme, ..default() };
        }
        let input = InputContext {
            controllers: seat_controllers,
            mouse: &mouse,
            rig: &rig,
            view: &view,
            collision: &collision,
            settings: &settings,
            seconds: time.delta_secs().min(0.1) * sensitivity,
        };
        controls.scheme = input.scheme().unwrap_or(controls.scheme);

        let (mut command, [primary, secondary]) = if vehicle.kind == Kind::Ball {
            let mut turn = input.aim_stick().x;
            if input.holds(Action::LookRight) {
                turn += 1.0;
            }
            if input.holds(Action::LookLeft) {
                turn -= 1.0;
            }
            chase.turning += turn * if settings.invert_camera { -sensitivity } else { sensitivity };
            (ball_command(vehicle, &input), [Action::Jump, Action::Brake])
        } else if vehicle.kind == Kind::Tank {
            (
                controls.tank_command(vehicle, pending.aim(seat), &input),
                [Action::Throw, Action::Shoot],
            )
        } else {
            (controls.craft_command(vehicle, &input), [Action::Throw, Action::Shoot])
        };
        command.buttons.primary = input.holds(primary);
        command.buttons.secondary = input.holds(secondary);
        let pressed = Buttons {
            primary: input.pressed(primary),
            secondary: input.pressed(secondary),
            ..default()
        };
        pending.set(seat, command, pressed);
    }
}

fn ball_command(ball: &Thing, input: &InputContext) -> Command {
    let mut pull = Vec2::ZERO;
    if input.holds(Action::Pull)
        && let Some(pointer) = input.mouse.pixel
        && let Some(ball_pixel) = input.rig.project(ball.position)
    {
        pull = (pointer - ball_pixel) * vec2(1.0, -1.0) / (input.rig.size.y * FULL_PULL_DISTANCE);
    }
    Command::default().steering(input.rig.ground_direction(input.steer() + input.aim_keys() + pull))
}

impl SeatControls {
    fn tank_command(
        &mut self,
        tank: &Thing,
        last_aim: Option<Vec3>,
        input: &InputContext,
    ) -> Command {
        let mouse_target = match self.scheme {
            ControlScheme::Mouse if input.mouse.captured => last_aim,
            ControlScheme::Mouse => {
                input.mouse.target(input.rig, input.collision.query(), tank.foot().y)
            }
            _ => None,
        };
        Command::default()
            .steering(input.rig.ground_direction(input.steer()))
            .aiming(self.reticle.aim_tank(tank, mouse_target, self.scheme, input))
    }

    fn craft_command(&mut self, craft: &Thing, input: &InputContext) -> Command {
        // Only the orb can fire in any direction, so only it needs the arrows for that.
        let (steer, aim) = match craft.kind {
            Kind::Orb => (input.steer(), input.aim_keys() + input.aim_stick()),
            _ => (input.steer() + input.aim_keys(), Vec2::ZERO),
        };
        self.follows_pointer = steer == Vec2::ZERO && (self.follows_pointer || input.moved_mouse());
        let command = Command::default().flying(steer);

        if self.scheme == ControlScheme::Mouse
            && !input.mouse.captured
            && let Some(pixel) = input.mouse.pixel
            && let Some(point) = input
                .rig
                .ray(pixel)
                .plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Z))
        {
            return command
                .aiming(point)
                .pressing(Buttons { follow: self.follows_pointer, ..default() });
        }

        let direction = if aim == Vec2::ZERO { steer } else { aim };
        match self.reticle.aim_craft(craft, direction, input) {
            Some(point) => command.aiming(point),
            None => command,
        }
    }
}
