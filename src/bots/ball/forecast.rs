//! Scores the autopilot's plans with a rough model of the ball. Rapier simulates the real one.

use bevy::prelude::*;

use super::{
    obstacle::{Obstacle, penalty_of, predict_part},
    route::RouteView,
};
use crate::{
    bots::BotView,
    data::{
        Kind,
        level::{Profile, Shape, Surface},
        tuning::Tuning,
    },
    sim::{Buttons, Command, LayerMask, Thing},
};

/// Seconds in one step of the model.
const STEP: f32 = 0.08;
const STEPS: usize = 22;
/// The step at which a plan changes from its first intent to its second.
const SWITCH_STEP: usize = 8;
/// The cost of falling off, in metres of progress.
const FALL_COST: f32 = 200.0;
/// The gap that is kept between the ball and a hazard.
const HAZARD_MARGIN: f32 = 0.3;

/// Where on the track to drive, and how fast.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Intent {
    /// From -1 at the left edge to 1 at the right.
    pub lane: f32,
    /// A fraction of the ball's top speed.
    pub speed: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Plan {
    pub first: Intent,
    pub second: Intent,
    /// Whether to jump at the edge of a gap.
    pub jumps: bool,
}

/// The ball, real or predicted.
#[derive(Clone, Copy)]
pub(crate) struct BallState {
    position: Vec3,
    velocity: Vec3,
    /// The next waypoint.
    index: usize,
    /// The velocity of what it stands on; `None` in the air.
    ground: Option<Vec3>,
}

impl BallState {
    pub(crate) fn observe(me: &Thing, route: RouteView, view: BotView) -> Self {
        let beneath = |platform: &&Thing| {
            Obstacle::of(platform, platform.pose(), 0.0)
                .support_height(me.position, me.size.y / 2.0)
                .is_some()
        };
        let platform = view.snapshot.all(Kind::Platform).find(beneath);
        let ray_end = me.position - Vec3::Y * me.size.y * 0.7;
        let grounded = me.ground.is_some()
            || (view.spatial.raycast(me.position, ray_end, LayerMask::SCENERY).is_some()
                && me.velocity.y < 2.0);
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
        jumps: bool,
        route: RouteView,
        tuning: &Tuning,
    ) -> Command {
        let (steer, buttons) = self.controls(intent, jumps, route, tuning);
        Command::default().steering(steer).pressing(buttons)
    }

    fn controls(
        &self,
        intent: Intent,
        jumps: bool,
        route: RouteView,
        tuning: &Tuning,
    ) -> (Vec2, Buttons) {
        let relative_velocity = (self.velocity - self.ground.unwrap_or_default()).xz();
        let speed = relative_velocity.length();
        let ahead = self.index + (1.5 + speed * 0.3) as usize;
        let frame = &route.at(ahead).frame;
        let aim = frame.position
            + frame.rotation
                * Vec3::X
                * intent.lane
                * route.usable_half_width(ahead, tuning.ball.radius);
        // At full speed it keeps whatever extra a slope or a pad has given it.
        let target_speed = if intent.speed < 1.0 {
            intent.speed * tuning.ball.top_speed
        } else {
            tuning.ball.top_speed.max(speed)
        };
        let wanted = (aim - self.position).xz().normalize_or_zero() * target_speed;

        let at_edge = route
            .at(route.advance(self.index, self.position + self.velocity * STEP))
            .surface
            .is_none();
        let buttons = Buttons {
            primary: jumps && at_edge,
            secondary: speed > target_speed + 1.5,
            ..default()
        };
        (((wanted - relative_velocity) * 0.6).clamp_length_max(1.0), buttons)
    }
}

/// The hazards and platforms near the ball, at each step to come.
pub(crate) struct Forecast<'a> {
    route: RouteView<'a>,
    tuning: &'a Tuning,
    fixed: Vec<Obstacle>,
    /// Indexed by step, as `platforms` is.
    moving: Vec<Vec<Obstacle>>,
    platforms: Vec<Vec<Obstacle>>,
    boost_pads: Vec<Obstacle>,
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
        let nearby_things = || {
            view.snapshot.things.iter().filter(|thing| {
                near(
                    thing.position,
                    thing.size
                        + thing.mover.map_or(Vec3::ZERO, |mover| mover.motion.travel.abs() * 2.0),
                )
            })
        };

        fixed.extend(nearby_things().filter_map(|thing| {
            let penalty = penalty_of(thing, me, view)?;
            Some(Obstacle::of(thing, thing.pose(), penalty))
        }));

        let parts_at = |step: usize| {
            nearby_things()
                .filter_map(move |thing| predict_part(thing, (step + 1) as f32 * STEP, view))
        };
        let movers_at = |kind, step: usize| -> Vec<Obstacle> {
            let time = view.snapshot.now.as_seconds() + (step + 1) as f32 * STEP;
            let predict = |thing: &Thing| {
                let mover = thing.mover?;
                let (before, pose) = (mover.pose(time - STEP), mover.pose(time));
                let velocity = Vec3::from(pose.translation - before.translation) / STEP;
                Some(Obstacle { velocity, ..Obstacle::of(thing, pose, 16.0) })
            };
            nearby_things().filter(|thing| thing.kind == kind).filter_map(predict).collect()
        };

        Self {
            route,
            tuning: view.tuning,
            fixed,
            moving: (0..STEPS)
                .map(|step| movers_at(Kind::Box, step).into_iter().chain(parts_at(step)).collect())
                .collect(),
            platforms: (0..STEPS).map(|step| movers_at(Kind::Platform, step)).collect(),
            boost_pads: nearby_things()
                .filter(|thing| thing.kind == Kind::Boost)
                .map(|pad| Obstacle::of(pad, pad.pose(), 0.0))
                .collect(),
            has_gap: (0..reach as usize)
                .any(|ahead| route.at(ball.index + ahead).surface.is_none()),
        }
    }

    pub(crate) fn has_gap(&self) -> bool {
        self.has_gap
    }

    /// The penalties that `plan` incurs, less the metres that it gains. Returns early once the
    /// cost is sure to exceed `limit`.
    pub(crate) fn cost(&self, mut ball: BallState, plan: Plan, limit: f32) -> f32 {
        let radius = self.tuning.ball.radius;
        let progress = |ball: &BallState| {
            let frame = &self.route.at(ball.index).frame;
            frame.distance + (ball.position - frame.position).dot(frame.rotation * Vec3::NEG_Z)
        };
        let start = progress(&ball);
        let fastest = ball.velocity.length().max(self.tuning.course.boost_speed);
        let mut penalty = plan.first.lane.abs() * 0.4;

        for step in 0..STEPS {
            let intent = if step < SWITCH_STEP { plan.first } else { plan.second };
            self.simulate_step(&mut ball, intent, plan.jumps, step);

            // Early steps are predicted better than late ones, so they count for more.
            let weight = 1.5 - step as f32 / STEPS as f32;
            let deck = self.route.deck(ball.index, ball.position);
            if ball.ground.is_none()
                && ball.position.y < deck.position.y.min(self.next_solid_height(ball.index))
            {
                return penalty + FALL_COST * weight;
            }
            if ball.ground.is_none_or(|ground| ground == Vec3::ZERO) {
                let overhang = deck.across.abs() - self.route.usable_half_width(ball.index, radius);
                penalty += overhang.max(0.0) * 25.0 * weight;
            }

            // Brushing past a hazard only costs much at speed, so a narrow gap is taken slowly.
            let speed_factor = 0.03 + ball.velocity.length() / 14.0;
            for hazard in self.fixed.iter().chain(&self.moving[step]) {
                let closeness = ((radius + HAZARD_MARGIN - hazard.distance(ball.position))
                    / HAZARD_MARGIN)
                    .clamp(0.0, 2.5);
                let severity =
                    speed_factor + hazard.velocity.length() / 8.0 + (closeness - 1.0).max(0.0);
                penalty += hazard.penalty * weight * closeness * closeness * severity;
            }

            let max_progress = progress(&ball) - start + fastest * STEP * (STEPS - 1 - step) as f32;
            if ball.index + 3 >= self.route.0.len() || penalty - max_progress > limit {
                return penalty - max_progress;
            }
        }

        // A plan that ends in the air over a gap has not shown that it lands.
        let ends_over_gap = ball.ground.is_none() && self.route.at(ball.index).surface.is_none();
        if ends_over_gap {
            penalty += 4.0;
        }
        penalty - (progress(&ball) - start)
    }

    /// The height of the first waypoint from `index` on that is not a gap.
    fn next_solid_height(&self, index: usize) -> f32 {
        let solid = self.route.0[index..].iter().find(|waypoint| waypoint.surface.is_some());
        solid.unwrap_or(self.route.at(index)).frame.position.y
    }

    fn simulate_step(&self, ball: &mut BallState, intent: Intent, jumps: bool, step: usize) {
        let (steer, buttons) = ball.controls(intent, jumps, self.route, self.tuning);
        let velocity = self.accelerate(ball, steer.extend(0.0).xzy(), buttons);
        self.move_and_land(ball, velocity, buttons.primary, step);
    }

    /// The ball's velocity after one step of this input, relative to the ground that it is on.
    fn accelerate(&self, ball: &BallState, steer: Vec3, buttons: Buttons) -> Vec3 {
        let Tuning { ball: rules, world, surface: ground_rules, .. } = self.tuning;
        let surface = self.route.at(ball.index).surface;
        let mut velocity = ball.velocity - ball.ground.unwrap_or_default();
        let limit = velocity.length().max(rules.top_speed);

        if ball.ground.is_some() {
            let normal = if surface.is_some() {
                self.route.deck(ball.index, ball.position).normal
            } else {
                Vec3::Y
            };
            let grip = if surface == Some(Surface::Ice) { ground_rules.ice_grip } else { 1.0 };
            velocity =
                (velocity + steer * rules.acceleration * grip * STEP).clamp_length_max(limit);
            if buttons.secondary {
                velocity -= velocity.clamp_length_max(rules.brake * grip * STEP);
            }
            // A solid sphere rolls down a slope with 5/7 of the acceleration of one that slides.
            velocity = (velocity - Vec3::Y * world.gravity * 5.0 / 7.0 * STEP)
                .reject_from_normalized(normal);
            let drag = if surface == Some(Surface::Mud) {
                ground_rules.mud_drag
            } else {
                rules.linear_damping + rules.angular_damping / 3.0
            };
            velocity /= 1.0 + drag * STEP;
            if buttons.primary {
                velocity += normal * rules.jump_speed;
            }
        } else {
            let horizontal = (velocity.with_y(0.0)
                + steer * rules.acceleration * rules.air_control * STEP)
                .clamp_length_max(limit);
            velocity = horizontal.with_y(velocity.y);
        }

        match self.boost_pads.iter().find(|pad| pad.distance(ball.position) < rules.radius) {
            Some(pad) => pad.to_local.inverse() * Vec3::NEG_Z * self.tuning.course.boost_speed,
            None => velocity,
        }
    }

    /// Moves the ball as if in free fall, then puts it on the deck or a platform if it meets one.
    fn move_and_land(
        &self,
        ball: &mut BallState,
        relative_velocity: Vec3,
        jumping: bool,
        step: usize,
    ) {
        let radius = self.tuning.ball.radius;
        let was_on_platform = ball.ground.is_some() && self.route.at(ball.index).surface.is_none();
        let velocity = relative_velocity + ball.ground.unwrap_or_default();
        let fall = Vec3::NEG_Y * self.tuning.world.gravity * STEP;
        let airborne = ball.position + (velocity + fall / 2.0) * STEP;
        ball.index = self.route.advance(ball.index, airborne);

        let waypoint = self.route.at(ball.index);
        let deck = self.route.deck(ball.index, airborne);
        let height = (airborne - deck.position).dot(deck.normal) - radius;
        let over_deck = waypoint.surface.is_some()
            && (deck.across.abs() < waypoint.frame.width / 2.0
                || waypoint.profile != Profile::Open);
        let deepest = -0.25 + relative_velocity.y.min(0.0) * STEP;
        let platform = self.platforms[step]
            .iter()
            .find_map(|platform| Some((platform, platform.support_height(airborne, radius)?)));

        if over_deck && (deepest..0.02).contains(&height) {
            ball.position = airborne - deck.normal * height;
            ball.velocity = velocity.reject_from_normalized(deck.normal);
            ball.ground = Some(Vec3::ZERO);
        } else if !jumping && let Some((platform, top)) = platform {
            ball.position = airborne.with_y(top + radius);
            ball.velocity = if was_on_platform {
                relative_velocity.with_y(0.0) + platform.velocity
            } else {
                relative_velocity.with_y(platform.velocity.y)
            };
            ball.ground = Some(platform.velocity);
        } else {
            ball.position = airborne;
            ball.velocity = velocity + fall;
            ball.ground = None;
        }
    }
}
