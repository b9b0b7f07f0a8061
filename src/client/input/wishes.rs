//! Turns each frame's input into the command that each seat gives in the coming ticks.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Action, Controller, Pointer, Scheme, action::Actions, reticle::Reticle};
use crate::{
    Command, Kind,
    client::{
        Driver, Screen, Session, Stage,
        camera::{Chase, Lens},
        profile::Settings,
    },
    data::level::MAX_PLAYERS,
    sim::{Buttons, Seat, Thing},
};

const MOVE_KEYS: [Action; 4] = [Action::Forward, Action::Back, Action::Left, Action::Right];
const AIM_KEYS: [Action; 4] = [Action::AimUp, Action::AimDown, Action::AimLeft, Action::AimRight];
/// The pull of the mouse on a ball is full this far from it, as a share of the picture's height.
const FULL_PULL: f32 = 0.2;

/// What the people at the controls want.
#[derive(Resource, Default)]
pub struct Wishes([Wish; MAX_PLAYERS]);

#[derive(Default)]
struct Wish {
    held: Command,
    /// Presses that no tick has taken yet, however brief they were.
    tapped: Buttons,
    /// How it aims.
    scheme: Scheme,
    /// Whether a craft follows the pointer, as it does from a move of the mouse to a press of a key.
    follows: bool,
    reticle: Reticle,
    round: u32,
}

impl Wishes {
    /// The commands for one tick.
    pub(in crate::client) fn take(&mut self) -> [Command; MAX_PLAYERS] {
        self.0.each_mut().map(|wish| {
            let (held, tapped) = (wish.held.buttons, std::mem::take(&mut wish.tapped));
            wish.held.pressing(Buttons {
                primary: held.primary || tapped.primary,
                secondary: held.secondary || tapped.secondary,
                ..held
            })
        })
    }

    /// Where a seat is aiming.
    pub fn aim(&self, seat: Seat) -> Option<Vec3> {
        self.0[seat.index()].held.aim()
    }
}

/// The devices of one seat, and what they act on.
pub(super) struct Hands<'a> {
    controllers: Vec<&'a Controller>,
    pub pointer: &'a Pointer,
    pub lens: &'a Lens,
    pub stage: &'a Stage,
    pub session: &'a Session,
    pub settings: &'a Settings,
    /// The length of this frame, scaled by the sensitivity.
    pub seconds: f32,
}

impl Hands<'_> {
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

    pub fn aim_keys(&self) -> Vec2 {
        self.controllers.iter().map(|controller| controller.cross(AIM_KEYS)).sum()
    }

    pub fn aim_stick(&self) -> Vec2 {
        self.controllers.iter().map(|controller| controller.aim_stick).sum()
    }

    fn moved_mouse(&self) -> bool {
        self.pointer.active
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
    session: Option<Res<Session>>,
    stage: Res<Stage>,
    lens: Res<Lens>,
    pointer: Res<Pointer>,
    settings: Res<Settings>,
    mut controllers: Query<&mut Controller>,
    mut wishes: ResMut<Wishes>,
    mut chase: ResMut<Chase>,
) {
    let session = session.filter(|session| {
        session.driver == Driver::People && *screen == Screen::Playing && !pointer.keys_captured
    });
    for mut controller in &mut controllers {
        let elsewhere = session.is_none() || pointer.captured && controller.scheme == Scheme::Mouse;
        controller.muted = Actions(
            controller.muted.0 & controller.held.0
                | if elsewhere { controller.pressed.0 } else { 0 },
        );
    }
    let sensitivity = f32::from(settings.sensitivity) / 100.0;
    chase.turning = 0.0;
    for (seat, wish) in Seat::iter().zip(&mut wishes.0) {
        let (Some(session), Some(vehicle)) = (&session, stage.latest.player(seat)) else {
            (wish.held, wish.tapped) =
                (wish.held.steering(Vec2::ZERO).pressing(default()), default());
            continue;
        };
        let own: Vec<_> =
            controllers.iter().filter(|controller| controller.seat == Some(seat)).collect();
        if wish.round != stage.serial {
            let scheme = if let [only] = own[..] { only.scheme } else { wish.scheme };
            *wish = Wish { round: stage.serial, scheme, ..default() };
        }
        let hands = Hands {
            controllers: own,
            pointer: &pointer,
            lens: &lens,
            stage: &stage,
            session,
            settings: &settings,
            seconds: time.delta_secs().min(0.1) * sensitivity,
        };
        wish.scheme = hands.scheme().unwrap_or(wish.scheme);
        let (command, [primary, secondary]) = match vehicle.kind {
            Kind::Ball => {
                let turn = hands.aim_stick().x + f32::from(hands.holds(Action::LookRight))
                    - f32::from(hands.holds(Action::LookLeft));
                chase.turning +=
                    turn * if settings.invert_camera { -sensitivity } else { sensitivity };
                (roll(vehicle, &hands), [Action::Jump, Action::Brake])
            }
            Kind::Tank => (wish.drive(vehicle, &hands), [Action::Throw, Action::Shoot]),
            _ => (wish.fly(vehicle, &hands), [Action::Throw, Action::Shoot]),
        };
        wish.held = command.pressing(Buttons {
            primary: hands.holds(primary),
            secondary: hands.holds(secondary),
            ..command.buttons
        });
        wish.tapped.primary |= hands.pressed(primary);
        wish.tapped.secondary |= hands.pressed(secondary);
    }
}

fn roll(ball: &Thing, hands: &Hands) -> Command {
    let to_pointer = hands
        .pointer
        .pixel
        .zip(hands.lens.project(ball.position))
        .map(|(pixel, ball)| (pixel - ball) * vec2(1.0, -1.0));
    let pull = to_pointer.filter(|_| hands.holds(Action::Pull)).unwrap_or_default()
        / (hands.lens.size.y * FULL_PULL);
    Command::default()
        .steering(hands.lens.ground_direction(hands.steer() + hands.aim_keys() + pull))
}

impl Wish {
    fn drive(&mut self, tank: &Thing, hands: &Hands) -> Command {
        let pointed = match self.scheme {
            Scheme::Mouse if hands.pointer.captured => self.held.aim(),
            Scheme::Mouse => {
                hands.pointer.target(hands.lens, hands.session.round.probe(), tank.foot().y)
            }
            _ => None,
        };
        Command::default()
            .steering(hands.lens.ground_direction(hands.steer()))
            .aiming(self.reticle.aim(tank, pointed, self.scheme, hands))
    }

    fn fly(&mut self, craft: &Thing, hands: &Hands) -> Command {
        // Only the orb can fire in any direction, so only it needs the arrows for that.
        let (steer, aim) = match craft.kind {
            Kind::Orb => (hands.steer(), hands.aim_keys() + hands.aim_stick()),
            _ => (hands.steer() + hands.aim_keys(), Vec2::ZERO),
        };
        self.follows = steer == Vec2::ZERO && (self.follows || hands.moved_mouse());
        let ray = hands
            .pointer
            .pixel
            .filter(|_| self.scheme == Scheme::Mouse && !hands.pointer.captured)
            .map(|pixel| hands.lens.ray(pixel));
        let command = Command::default().flying(steer);
        match ray
            .and_then(|ray| ray.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Z)))
        {
            Some(point) => {
                command.aiming(point).pressing(Buttons { follow: self.follows, ..default() })
            }
            None => self
                .reticle
                .bearing(craft, if aim == Vec2::ZERO { steer } else { aim }, hands)
                .map_or(command, |point| command.aiming(point)),
        }
    }
}
