//! Turns each frame's input into the command that each seat gives in the coming ticks.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{Action, Controller, Pointer, Scheme, action::Actions};
use crate::{
    Command, Kind,
    client::{
        Driver, Screen, Session, Stage,
        camera::{Chase, Lens},
    },
    data::level::MAX_PLAYERS,
    sim::{Buttons, Layers, Seat, Thing, heading},
};

const MOVE_KEYS: [Action; 4] = [Action::Forward, Action::Back, Action::Left, Action::Right];
const AIM_KEYS: [Action; 4] = [Action::AimUp, Action::AimDown, Action::AimLeft, Action::AimRight];
/// Metres a second at which the keys move the aim.
const AIM_SPEED: f32 = 20.0;
/// Without a mouse, the aim settles on an enemy this near to it.
const ASSIST: f32 = 2.2;
/// The pull of the mouse is full this far from the ball, as a share of the picture's height.
const FULL_PULL: f32 = 0.2;

/// What the people at the controls want.
#[derive(Resource, Default)]
pub struct Wishes([Wish; MAX_PLAYERS]);

#[derive(Default, Clone, Copy)]
struct Wish {
    held: Command,
    /// Presses that no tick has taken yet, however brief they were.
    tapped: Buttons,
    /// How it aims.
    scheme: Scheme,
    /// Where keys or a stick have left the aim, as X and Z from the tank.
    reticle: Option<Vec2>,
    /// Where the tank was a frame ago.
    was_at: Vec2,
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
            })
        })
    }

    /// Where a seat is aiming.
    pub fn aim(&self, seat: Seat) -> Option<Vec3> {
        self.0[seat.index()].held.aim()
    }
}

pub(super) fn gather(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    session: Option<Res<Session>>,
    stage: Res<Stage>,
    lens: Res<Lens>,
    pointer: Res<Pointer>,
    mut controllers: Query<&mut Controller>,
    mut wishes: ResMut<Wishes>,
    mut chase: ResMut<Chase>,
) {
    let session =
        session.filter(|session| session.driver == Driver::People && *screen == Screen::Playing);
    let listening = session.is_some() && !pointer.keys_captured;
    for mut controller in &mut controllers {
        let elsewhere = !listening || pointer.captured && controller.scheme == Scheme::Mouse;
        controller.muted = Actions(
            controller.muted.0 & controller.held.0
                | if elsewhere { controller.pressed.0 } else { 0 },
        );
    }
    chase.turning = 0.0;
    for (seat, wish) in Seat::iter().zip(&mut wishes.0) {
        let (Some(session), Some(vehicle), true) = (&session, stage.latest.player(seat), listening)
        else {
            (wish.held, wish.tapped) =
                (wish.held.steering(Vec2::ZERO).pressing(default()), default());
            continue;
        };
        if wish.round != stage.serial {
            *wish = Wish {
                round: stage.serial,
                scheme: wish.scheme,
                was_at: vehicle.position.xz(),
                ..default()
            };
        }
        let own = || controllers.iter().filter(|controller| controller.seat == seat);
        let holds = |action| {
            own().any(|controller| controller.holds(action) && !controller.muted.has(action))
        };
        let pressed = |action| {
            own().any(|controller| controller.pressed(action) && !controller.muted.has(action))
        };
        let mut steer: Vec2 =
            own().map(|controller| controller.move_stick + controller.cross(MOVE_KEYS)).sum();
        let aim_keys: Vec2 = own().map(|controller| controller.cross(AIM_KEYS)).sum();
        let aim_stick: Vec2 = own().map(|controller| controller.aim_stick).sum();

        let mut command = Command::default();
        let [primary, secondary] = if vehicle.kind == Kind::Ball {
            steer += aim_keys;
            if let (true, Some(pixel), Some(ball)) =
                (holds(Action::Pull), pointer.pixel, lens.project(vehicle.position))
            {
                steer += (pixel - ball) * Vec2::new(1.0, -1.0) / (lens.size.y * FULL_PULL);
            }
            chase.turning += aim_stick.x + f32::from(holds(Action::LookRight))
                - f32::from(holds(Action::LookLeft));
            [Action::Jump, Action::Brake]
        } else {
            let in_use = |controller: &&Controller| {
                controller.pressed.0 != 0
                    || controller.aim_stick != Vec2::ZERO
                    || controller.scheme == Scheme::Mouse && pointer.active
            };
            wish.scheme = own().find(in_use).map_or(wish.scheme, |controller| controller.scheme);
            let foot = vehicle.position.y - vehicle.size.y / 2.0;
            let aim = match wish.scheme {
                Scheme::Mouse if pointer.captured => wish.held.aim(),
                Scheme::Mouse => pointer.target(&lens, session.round.probe(), foot),
                _ => None,
            };
            let nudge = lens.ground_direction(aim_keys) * AIM_SPEED * time.delta_secs().min(0.1);
            let steered =
                wish.steer_aim(vehicle, aim, lens.ground_direction(aim_stick), nudge, session);
            command =
                command.aiming(aim.unwrap_or_else(|| settle(vehicle, steered, &stage, session)));
            [Action::Throw, Action::Shoot]
        };
        wish.held = command
            .steering(lens.ground_direction(steer))
            .pressing(Buttons { primary: holds(primary), secondary: holds(secondary) });
        wish.tapped.primary |= pressed(primary);
        wish.tapped.secondary |= pressed(secondary);
    }
}

impl Wish {
    /// Moves the reticle. A stick holds it at an offset from the tank; keys move it over the ground.
    fn steer_aim(
        &mut self,
        tank: &Thing,
        mouse: Option<Vec3>,
        stick: Vec2,
        nudge: Vec2,
        session: &Session,
    ) -> Vec2 {
        let (here, range) = (tank.position.xz(), session.round.tuning().grenade.range);
        let ahead = heading(tank.cannon.map_or(0.0, |cannon| cannon.yaw)).xz() * range / 2.0;
        let travelled = here - std::mem::replace(&mut self.was_at, here);
        let reticle = self.reticle.get_or_insert(ahead);
        match (mouse, self.scheme) {
            (Some(point), _) => *reticle = point.xz() - here,
            // A stick that is let go springs back through the middle, which must not drag the aim.
            _ if stick.length() > 0.15 => {
                *reticle = stick.normalize() * range * 0.25.lerp(1.0, stick.length().min(1.0))
            }
            (_, Scheme::Keys) => *reticle += nudge - travelled,
            _ => {}
        }
        *reticle = reticle.clamp_length_max(range);
        *reticle
    }
}

/// The point on the ground for a reticle, or the enemy that it is clearly meant for.
fn settle(tank: &Thing, reticle: Vec2, stage: &Stage, session: &Session) -> Vec3 {
    let here = tank.position.xz();
    let meant = Segment2d::new(here + reticle * 0.7, here + reticle * 1.2);
    let miss =
        |thing: &&Thing| meant.closest_point(thing.position.xz()).distance(thing.position.xz());
    let hostile = stage.latest.things.iter().filter(|thing| {
        thing.health.is_some() && thing.side.is_some_and(|side| Some(side) != tank.side)
    });
    if let Some(enemy) =
        hostile.filter(|thing| miss(thing) < ASSIST).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    {
        return enemy.position - Vec3::Y * enemy.size.y / 2.0;
    }
    let foot = (here + reticle).extend(tank.position.y - tank.size.y / 2.0).xzy();
    let ground =
        session.round.probe().ray(foot + Vec3::Y * 6.0, foot - Vec3::Y * 6.0, Layers::SCENERY);
    ground.map_or(foot, |hit| hit.point)
}
