//! A racer's rough idea of how a plan would go. The real ball is Rapier's.

use bevy::prelude::*;

use super::route::RouteView;
use crate::{
    bots::BotView,
    data::{
        Kind,
        level::{Profile, Shape, Surface},
        tuning::Tuning,
    },
    sim::{Buttons, Command, LayerMask, Thing},
};

const STEP: f32 = 0.08;
const STEPS: usize = 22;
/// The step at which a plan changes from its first intent to its second.
const SWITCH: usize = 8;
/// The cost of falling off, in metres of progress.
const FALL: f32 = 200.0;
/// The gap that is kept between the ball and a hazard.
const BERTH: f32 = 0.3;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Intent {
    pub lane: f32,
    pub pace: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Plan {
    pub first: Intent,
    pub then: Intent,
    /// Whether to jump at the edge of a gap.
    pub leaps: bool,
}

/// The ball, real or imagined.
#[derive(Clone, Copy)]
pub(crate) struct BallState {
    position: Vec3,
    velocity: Vec3,
    /// The next waypoint.
    index: usize,
    /// The velocity of what it stands on; none in the air.
    ground: Option<Vec3>,
}

impl BallState {
    pub(crate) fn observe(me: &Thing, route: RouteView, view: BotView) -> Self {
        let beneath = |platform: &&Thing| {
            Obstacle::of(platform, pose_of(platform), 0.0)
                .carries(me.position, me.size.y / 2.0)
                .is_some()
        };
        let platform = view.snapshot.all(Kind::Platform).find(beneath);
        let grounded = me.ground.is_some()
            || view
                .spatial
                .raycast(me.position, me.position - Vec3::Y * me.size.y * 0.7, LayerMask::SCENERY)
                .is_some()
                && me.velocity.y < 2.0;
        let ground = grounded.then(|| platform.map_or(Vec3::ZERO, |platform| platform.velocity));
        Self {
            position: me.position,
            velocity: me.velocity,
            index: route.locate(me.position),
            ground,
        }
    }

    /// What to press in order to follow `intent`.
    pub(crate) fn command(
        &self,
        intent: Intent,
        leaps: bool,
        route: RouteView,
        tuning: &Tuning,
    ) -> Command {
        let (steer, buttons) = self.controls(intent, leaps, route, tuning);
        Command::default().steering(steer).pressing(buttons)
    }

    fn controls(
        &self,
        intent: Intent,
        leaps: bool,
        route: RouteView,
        tuning: &Tuning,
    ) -> (Vec2, Buttons) {
        let own = (self.velocity - self.ground.unwrap_or_default()).xz();
        let speed = own.length();
        let ahead = self.index + (1.5 + speed * 0.3) as usize;
        let frame = &route.at(ahead).frame;
        let mark = frame.position
            + frame.rotation * Vec3::X * intent.lane * route.room(ahead, tuning.ball.radius);
        // At full pace it keeps whatever speed a slope or a pad has given it.
        let pace = if intent.pace < 1.0 {
            intent.pace * tuning.ball.top_speed
        } else {
            tuning.ball.top_speed.max(speed)
        };
        let wanted = (mark - self.position).xz().normalize_or_zero() * pace;
        let at_edge = route
            .at(route.advance(self.index, self.position + self.velocity * STEP))
            .surface
            .is_none();
        let buttons =
            Buttons { primary: leaps && at_edge, secondary: speed > pace + 1.5, ..default() };
        (((wanted - own) * 0.6).clamp_length_max(1.0), buttons)
    }
}

fn pose_of(thing: &Thing) -> Isometry3d {
    Isometry3d::new(thing.position, thing.rotation)
}

/// A box at one moment.
struct Obstacle {
    centre: Vec3,
    to_local: Quat,
    half: Vec3,
    /// The cost of touching it.
    harm: f32,
    velocity: Vec3,
}

impl Obstacle {
    fn of(thing: &Thing, pose: Isometry3d, harm: f32) -> Self {
        Self::new(pose, thing.size, harm)
    }

    fn new(pose: Isometry3d, size: Vec3, harm: f32) -> Self {
        Self {
            centre: pose.translation.into(),
            to_local: pose.rotation.inverse(),
            half: size / 2.0,
            harm,
            velocity: Vec3::ZERO,
        }
    }

    fn distance(&self, point: Vec3) -> f32 {
        ((self.to_local * (point - self.centre)).abs() - self.half).max(Vec3::ZERO).length()
    }

    /// The height of its top, if a ball at `position` is on it or just over it.
    fn carries(&self, position: Vec3, radius: f32) -> Option<f32> {
        let local = self.to_local * (position - self.centre);
        let over = local.xz().abs().cmplt(self.half.xz() + radius * 0.4).all();
        (over && (-0.25..0.3).contains(&(local.y - self.half.y - radius)))
            .then_some(self.centre.y + self.half.y)
    }
}

/// The hazards and platforms near the ball, at each step to come.
pub(crate) struct Forecast<'a> {
    route: RouteView<'a>,
    tuning: &'a Tuning,
    fixed: Vec<Obstacle>,
    moving: Vec<Vec<Obstacle>>,
    platforms: Vec<Vec<Obstacle>>,
    pads: Vec<Obstacle>,
    has_gap: bool,
}

impl<'a> Forecast<'a> {
    pub(crate) fn new(
        me: &Thing,
        ball: &BallState,
        route: RouteView<'a>,
        view: BotView<'a>,
    ) -> Self {
        let reach = me.velocity.length().max(view.tuning.ball.top_speed) * STEP * STEPS as f32;
        let middle = route.at(ball.index + reach as usize / 2).frame.position;
        let near = |position: Vec3, size: Vec3| {
            position.distance(middle) < reach / 2.0 + size.length() / 2.0 + 4.0
        };

        let mut fixed = Vec::new();
        for (_, block, kind) in &view.scenery.blocks {
            if let (&Shape::Box(size), Some(Kind::Box)) = (&block.shape, kind)
                && near(block.position, size)
            {
                fixed.push(Obstacle::new(
                    Isometry3d::new(block.position, block.rotation),
                    size,
                    12.0,
                ));
            }
        }
        let things = || {
            view.snapshot.things.iter().filter(|thing| {
                near(
                    thing.position,
                    thing.size
                        + thing.mover.map_or(Vec3::ZERO, |mover| mover.motion.travel.abs() * 2.0),
                )
            })
        };
        fixed.extend(things().filter_map(|thing| {
            let harm = match thing.kind {
                Kind::Bumper | Kind::Enemy(_) | Kind::Barrel => 8.0,
                Kind::LooseBox | Kind::Crate => 0.4,
                _ => return None,
            };
            Some(Obstacle::of(thing, pose_of(thing), harm))
        }));
        let later = |kind, step: usize| {
            let time = view.snapshot.now.as_seconds() + (step + 1) as f32 * STEP;
            let slab = |thing: &Thing| {
                let mover = thing.mover?;
                let (before, pose) = (mover.pose(time - STEP), mover.pose(time));
                let velocity = Vec3::from(pose.translation - before.translation) / STEP;
                Some(Obstacle { velocity, ..Obstacle::of(thing, pose, 16.0) })
            };
            things().filter(|thing| thing.kind == kind).filter_map(slab).collect()
        };
        Self {
            route,
            tuning: view.tuning,
            fixed,
            moving: (0..STEPS).map(|step| later(Kind::Box, step)).collect(),
            platforms: (0..STEPS).map(|step| later(Kind::Platform, step)).collect(),
            pads: things()
                .filter(|thing| thing.kind == Kind::Boost)
                .map(|pad| Obstacle::of(pad, pose_of(pad), 0.0))
                .collect(),
            has_gap: (0..reach as usize)
                .any(|ahead| route.at(ball.index + ahead).surface.is_none()),
        }
    }

    pub(crate) fn has_gap(&self) -> bool {
        self.has_gap
    }

    /// The trouble that `plan` runs into, less the metres that it gains. Gives up past `limit`.
    pub(crate) fn cost(&self, mut ball: BallState, plan: Plan, limit: f32) -> f32 {
        let radius = self.tuning.ball.radius;
        let progress = |ball: &BallState| {
            let frame = &self.route.at(ball.index).frame;
            frame.distance + (ball.position - frame.position).dot(frame.rotation * Vec3::NEG_Z)
        };
        let start = progress(&ball);
        let fastest = ball.velocity.length().max(self.tuning.course.boost_speed);
        let mut trouble = plan.first.lane.abs() * 0.4;
        for step in 0..STEPS {
            self.roll(
                &mut ball,
                if step < SWITCH { plan.first } else { plan.then },
                plan.leaps,
                step,
            );
            // Trouble soon is surer than trouble later.
            let weight = 1.5 - step as f32 / STEPS as f32;
            let (deck, _, across) = self.route.deck(ball.index, ball.position);
            if ball.ground.is_none() && ball.position.y < deck.y.min(self.lowest_deck(ball.index)) {
                return trouble + FALL * weight;
            }
            if ball.ground.is_none_or(|ground| ground == Vec3::ZERO) {
                trouble +=
                    (across.abs() - self.route.room(ball.index, radius)).max(0.0) * 25.0 * weight;
            }
            // Brushing past a hazard is only dear at speed, so a narrow gap is taken slowly.
            let haste = 0.03 + ball.velocity.length() / 14.0;
            for slab in self.fixed.iter().chain(&self.moving[step]) {
                let closeness =
                    ((radius + BERTH - slab.distance(ball.position)) / BERTH).clamp(0.0, 2.5);
                trouble += slab.harm
                    * weight
                    * closeness
                    * closeness
                    * (haste + slab.velocity.length() / 8.0 + (closeness - 1.0).max(0.0));
            }
            let at_best = progress(&ball) - start + fastest * STEP * (STEPS - 1 - step) as f32;
            if ball.index + 3 >= self.route.0.len() || trouble - at_best > limit {
                return trouble - at_best;
            }
        }
        // A plan that ends in the air over a gap has not shown that it lands.
        let unsure = ball.ground.is_none() && self.route.at(ball.index).surface.is_none();
        trouble + f32::from(unsure) * 4.0 - (progress(&ball) - start)
    }

    /// The lower of the deck here and where it next resumes.
    fn lowest_deck(&self, index: usize) -> f32 {
        let solid = self.route.0[index..].iter().find(|waypoint| waypoint.surface.is_some());
        solid.unwrap_or(self.route.at(index)).frame.position.y
    }

    fn roll(&self, ball: &mut BallState, intent: Intent, leaps: bool, step: usize) {
        let Tuning { ball: rules, world, surface: ground_rules, .. } = self.tuning;
        let (steer, buttons) = ball.controls(intent, leaps, self.route, self.tuning);
        let steer = steer.extend(0.0).xzy();
        let surface = self.route.at(ball.index).surface;
        let carried = ball.ground.unwrap_or_default();
        let mut own = ball.velocity - carried;
        let limit = own.length().max(rules.top_speed);
        if ball.ground.is_some() {
            let normal = if surface.is_some() {
                self.route.deck(ball.index, ball.position).1
            } else {
                Vec3::Y
            };
            let grip = if surface == Some(Surface::Ice) { ground_rules.ice_grip } else { 1.0 };
            own = (own + steer * rules.acceleration * grip * STEP).clamp_length_max(limit);
            own -= own.clamp_length_max(rules.brake * grip * STEP) * f32::from(buttons.secondary);
            own = (own - Vec3::Y * world.gravity * 5.0 / 7.0 * STEP).reject_from_normalized(normal);
            let drag = if surface == Some(Surface::Mud) {
                ground_rules.mud_drag
            } else {
                rules.linear_damping + rules.angular_damping / 3.0
            };
            own /= 1.0 + drag * STEP;
            own += normal * rules.jump_speed * f32::from(buttons.primary);
        } else {
            let level = (own.with_y(0.0) + steer * rules.acceleration * rules.air_control * STEP)
                .clamp_length_max(limit);
            own = level.with_y(own.y);
        }
        if let Some(pad) = self.pads.iter().find(|pad| pad.distance(ball.position) < rules.radius) {
            own = pad.to_local.inverse() * Vec3::NEG_Z * self.tuning.course.boost_speed;
        }

        let fall = Vec3::NEG_Y * world.gravity * STEP;
        let airborne = ball.position + (own + carried + fall / 2.0) * STEP;
        ball.index = self.route.advance(ball.index, airborne);
        let waypoint = self.route.at(ball.index);
        let (deck, normal, across) = self.route.deck(ball.index, airborne);
        let height = (airborne - deck).dot(normal) - rules.radius;
        let over_deck = waypoint.surface.is_some()
            && (across.abs() < waypoint.frame.width / 2.0 || waypoint.profile != Profile::Open);
        let deepest = -0.25 + own.y.min(0.0) * STEP;
        let platform = self.platforms[step]
            .iter()
            .find_map(|slab| Some((slab, slab.carries(airborne, rules.radius)?)));
        (ball.position, ball.velocity, ball.ground) = match platform {
            _ if over_deck && (deepest..0.02).contains(&height) => (
                airborne - normal * height,
                (own + carried).reject_from_normalized(normal),
                Some(Vec3::ZERO),
            ),
            Some((slab, top)) if !buttons.primary => {
                let riding = ball.ground.is_some() && surface.is_none();
                let velocity = if riding {
                    own.with_y(0.0) + slab.velocity
                } else {
                    own.with_y(slab.velocity.y)
                };
                (airborne.with_y(top + rules.radius), velocity, Some(slab.velocity))
            }
            _ => (airborne, own + carried + fall, None),
        };
    }
}
