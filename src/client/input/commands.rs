//! Turns each frame's input into the command that each seat gives in the coming ticks.

use crate::client::source::{CollisionWorld, PendingInputs, RoundId};
use bevy::prelude::*;

use super::{Action, Controller, MouseState, Scheme, reticle::Reticle};
use crate::{
    Command, Kind,
    client::{
        camera::{CameraRig, Chase},
        common::Screen,
        profile::Settings,
        source::{Driver, ViewState},
    },
    data::level::MAX_PLAYERS,
    sim::{Buttons, Thing},
};

const MOVE_KEYS: [Action; 4] = [Action::Forward, Action::Back, Action::Left, Action::Right];
const AIM_KEYS: [Action; 4] = [Action::AimUp, Action::AimDown, Action::AimLeft, Action::AimRight];
/// The pull of the mouse on a ball is full this far from it, as a share of the picture's height.
const FULL_PULL: f32 = 0.2;

/// What is remembered of how one seat is controlled.
#[derive(Default)]
pub(super) struct SeatControls {
    /// How it aims.
    scheme: Scheme,
    /// Whether a craft follows the pointer, as it does from a move of the mouse to a press of a key.
    follows: bool,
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
            .any(|controller| controller.holds(action) && !controller.muted.has(action))
    }

    fn pressed(&self, action: Action) -> bool {
        self.controllers
            .iter()
            .any(|controller| controller.pressed(action) && !controller.muted.has(action))
    }

    fn steer(&self) -> Vec2 {
        self.controllers
            .iter()
            .map(|controller| controller.move_stick + controller.cross(MOVE_KEYS))
            .sum()
    }

    pub(crate) fn aim_keys(&self) -> Vec2 {
        self.controllers.iter().map(|controller| controller.cross(AIM_KEYS)).sum()
    }

    pub(crate) fn aim_stick(&self) -> Vec2 {
        self.controllers.iter().map(|controller| controller.aim_stick).sum()
    }

    fn moved_mouse(&self) -> bool {
        self.mouse.active
            && self.controllers.iter().any(|controller| controller.scheme == Scheme::Mouse)
    }

    /// The way of playing that was used in this frame, if any.
    fn scheme(&self) -> Option<Scheme> {
        let in_use = self
            .controllers
            .iter()
            .find(|controller| controller.pressed.0 != 0 || controller.aim_stick != Vec2::ZERO);
        self.moved_mouse().then_some(Scheme::Mouse).or(in_use.map(|controller| controller.scheme))
    }
}

pub(super) fn gather(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    rig: Res<CameraRig>,
    mouse: Res<MouseState>,
    settings: Res<Settings>,
    mut controllers: Query<&mut Controller>,
    mut pending: ResMut<PendingInputs>,
    mut chase: ResMut<Chase>,
    mut seats: Local<[SeatControls; MAX_PLAYERS]>,
) {
    let in_play =
        view.driver == Driver::People && *screen == Screen::Playing && !mouse.keys_captured;
    for mut controller in &mut controllers {
        controller.muted.0 &= controller.held.0;
        if !in_play || mouse.captured && controller.scheme == Scheme::Mouse {
            controller.muted.0 |= controller.pressed.0;
        }
    }
    let sensitivity = f32::from(settings.sensitivity) / 100.0;
    chase.turning = 0.0;
    for &seat in &view.local_seats {
        let (true, Some(vehicle)) = (in_play, view.latest.player(seat)) else {
            pending.release(seat);
            continue;
        };
        let own: Vec<_> =
            controllers.iter().filter(|controller| controller.seat == Some(seat)).collect();
        let controls = &mut seats[seat.index()];
        if controls.round != view.round {
            let scheme = if let [only] = own[..] { only.scheme } else { controls.scheme };
            *controls = SeatControls { round: view.round, scheme, ..default() };
        }
        let input = InputContext {
            controllers: own,
            mouse: &mouse,
            rig: &rig,
            view: &view,
            collision: &collision,
            settings: &settings,
            seconds: time.delta_secs().min(0.1) * sensitivity,
        };
        controls.scheme = input.scheme().unwrap_or(controls.scheme);
        let (mut command, [primary, secondary]) = if vehicle.kind == Kind::Ball {
            let turn = input.aim_stick().x + f32::from(input.holds(Action::LookRight))
                - f32::from(input.holds(Action::LookLeft));
            chase.turning += turn * if settings.invert_camera { -sensitivity } else { sensitivity };
            (roll(vehicle, &input), [Action::Jump, Action::Brake])
        } else if vehicle.kind == Kind::Tank {
            (controls.drive(vehicle, pending.aim(seat), &input), [Action::Throw, Action::Shoot])
        } else {
            (controls.fly(vehicle, &input), [Action::Throw, Action::Shoot])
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

fn roll(ball: &Thing, input: &InputContext) -> Command {
    let to_pointer = input
        .mouse
        .pixel
        .zip(input.rig.project(ball.position))
        .map(|(pixel, ball)| (pixel - ball) * vec2(1.0, -1.0));
    let pull = to_pointer.filter(|_| input.holds(Action::Pull)).unwrap_or_default()
        / (input.rig.size.y * FULL_PULL);
    Command::default().steering(input.rig.ground_direction(input.steer() + input.aim_keys() + pull))
}

impl SeatControls {
    fn drive(&mut self, tank: &Thing, last_aim: Option<Vec3>, input: &InputContext) -> Command {
        let pointed = match self.scheme {
            Scheme::Mouse if input.mouse.captured => last_aim,
            Scheme::Mouse => input.mouse.target(input.rig, input.collision.query(), tank.foot().y),
            _ => None,
        };
        Command::default()
            .steering(input.rig.ground_direction(input.steer()))
            .aiming(self.reticle.aim(tank, pointed, self.scheme, input))
    }

    fn fly(&mut self, craft: &Thing, input: &InputContext) -> Command {
        // Only the orb can fire in any direction, so only it needs the arrows for that.
        let (steer, aim) = match craft.kind {
            Kind::Orb => (input.steer(), input.aim_keys() + input.aim_stick()),
            _ => (input.steer() + input.aim_keys(), Vec2::ZERO),
        };
        self.follows = steer == Vec2::ZERO && (self.follows || input.moved_mouse());
        let ray = input
            .mouse
            .pixel
            .filter(|_| self.scheme == Scheme::Mouse && !input.mouse.captured)
            .map(|pixel| input.rig.ray(pixel));
        let command = Command::default().flying(steer);
        match ray
            .and_then(|ray| ray.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Z)))
        {
            Some(point) => {
                command.aiming(point).pressing(Buttons { follow: self.follows, ..default() })
            }
            None => self
                .reticle
                .bearing(craft, if aim == Vec2::ZERO { steer } else { aim }, input)
                .map_or(command, |point| command.aiming(point)),
        }
    }
}
