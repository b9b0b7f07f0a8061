//! What each event looks like.

use crate::client::{
    source::CollisionWorld,
    view::models::{BounceEffect, shot_look},
};
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    decals::Decals,
    particles::{Form, Particle, Particles},
};
use crate::{
    Kind,
    client::{
        camera::CameraRig,
        profile::Settings,
        source::{SimEventMessage, ViewState},
        view::{
            palette,
            palette::{ALARM, ENERGY, FIRE, FLAME, PRIZE, TEXT},
            render_camera::Trauma,
            sprite_style::SpriteStyle,
        },
    },
    sim::{Cause, Id, SimEvent, Thing},
};

/// The most explosions that are begun in one frame.
const MAX_NEW_EXPLOSIONS: usize = 8;
/// Softer bounces raise no dust.
const DUST_SPEED: f32 = 6.0;

#[derive(SystemParam)]
pub(crate) struct Effects<'w> {
    pub particles: ResMut<'w, Particles>,
    pub decals: ResMut<'w, Decals>,
    pub trauma: ResMut<'w, Trauma>,
    pub collision: Res<'w, CollisionWorld>,
    pub view: Res<'w, ViewState>,
    rig: Res<'w, CameraRig>,
    pub settings: Res<'w, Settings>,
}

pub(crate) fn react(mut happened: MessageReader<SimEventMessage>, mut effects: Effects) {
    let mut explosions = 0..MAX_NEW_EXPLOSIONS;
    for event in happened.read() {
        match **event {
            SimEvent::Exploded { at, radius, .. } if explosions.next().is_some() => {
                effects.explosion(at, radius.clamp(0.5, 12.0))
            }
            SimEvent::Destroyed { kind, at, .. } if kind.is_vehicle() => {
                effects.explosion(at, (kind.default_size().x * 1.1 + 0.9).min(8.0))
            }
            SimEvent::Destroyed { kind: Kind::Crate | Kind::Brick | Kind::Bunker, at, .. } => {
                effects.dust(at, Vec3::Y, 1.3)
            }
            SimEvent::Fired { weapon, at, direction, .. } => effects.fired(weapon, at, direction),
            SimEvent::Arced { from, to } => effects.lightning(from, to),
            SimEvent::Mended { from, to } => effects.particles.add(Particle::new(
                Form::Line(to),
                from,
                0.35,
                [0.25, 0.1],
                SpriteStyle::light(palette::MEND, 1.6),
            )),
            SimEvent::Burst { kind: Kind::Shot(_), at } => {
                effects.sparks(at, Vec3::Y * 2.0, 10, FLAME)
            }
            SimEvent::Enraged { at, .. } => {
                effects.halo(at, 8.0, ALARM);
                effects.trauma.add(0.6);
            }
            SimEvent::Bounced { kind: Kind::Shot(shot), at, normal, .. }
                if shot_look(shot).bounce == BounceEffect::Sparks =>
            {
                effects.sparks(at, normal * 4.0, 4, FLAME)
            }
            SimEvent::Bounced { kind: Kind::Shot(shot), .. }
                if shot_look(shot).bounce == BounceEffect::None => {}
            SimEvent::Bounced { kind: Kind::Flyer(_), .. } => {}
            SimEvent::Hit { kind, at, cause: Cause::Impact(Kind::Shot(shot)), .. }
                if shot_look(shot).ripples =>
            {
                for (delay, spread) in [(0.0, 1.0), (0.07, 1.35), (0.14, 1.7)] {
                    let radius = kind.default_size().x * 0.7;
                    effects.particles.add(
                        Particle::new(
                            Form::Facing,
                            at,
                            0.35,
                            [radius, radius * spread],
                            SpriteStyle::light(ENERGY, 1.0).ring(0.08),
                        )
                        .delayed(delay),
                    );
                }
            }
            SimEvent::Bounced { at, normal, speed, .. } if speed > DUST_SPEED => {
                effects.dust(at, normal, (speed / 16.0).min(1.0))
            }
            SimEvent::Hit { at, damage, seat, cause, .. } => {
                if let Cause::Impact(_) = cause {
                    effects.sparks(at, Vec3::Y * 3.0, (damage as usize / 2).min(14), FIRE);
                }
                effects.trauma.add(if seat.is_some() && damage > 10.0 {
                    damage / 70.0
                } else {
                    0.0
                });
            }
            SimEvent::Deflected { at, .. } => effects.halo(at, 1.9, ENERGY),
            SimEvent::Respawned { at, .. } => effects.halo(at, 2.4, ENERGY),
            SimEvent::PickedUp { at, seat, .. } => {
                let drift = effects
                    .view
                    .interpolated
                    .player(seat)
                    .map_or(Vec3::ZERO, |player| player.velocity);
                effects.glitter(at, drift + Vec3::Y * 3.0, 12, PRIZE)
            }
            SimEvent::Reached { kind: Kind::Goal, at, .. } => effects.fireworks(at),
            SimEvent::Reached { kind, id, .. } => {
                effects.flare_posts(id, if kind == Kind::Checkpoint { ENERGY } else { PRIZE })
            }
            SimEvent::Kicked { at, .. } => effects.halo(at, 2.0, TEXT),
            SimEvent::Jumped { at, .. } => effects.dust(at, Vec3::Y, 0.45),
            _ => {}
        }
    }
}

impl Effects<'_> {
    pub(crate) fn sparks(&mut self, at: Vec3, drift: Vec3, count: usize, colour: Color) {
        self.particles.add(Particle::new(
            Form::Facing,
            at,
            0.12,
            [0.6, 0.3],
            SpriteStyle::light(colour, 2.0),
        ));
        self.particles.scatter(count, |way, vary| {
            Particle::new(
                Form::Spark,
                at,
                0.35 * vary,
                [0.07, 0.03],
                SpriteStyle::light(colour, 3.0),
            )
            .moving(drift + way * 7.0, 2.0, 16.0)
        });
    }

    pub(crate) fn halo(&mut self, at: Vec3, radius: f32, colour: Color) {
        // Close to the camera, it is kept small enough to see past.
        let radius = radius.min(self.rig.pose.translation.distance(at) * 0.13);
        self.particles.add(Particle::new(
            Form::Facing,
            at,
            0.35,
            [radius * 0.3, radius],
            SpriteStyle::light(colour, 1.2).ring(0.12),
        ));
    }

    fn glitter(&mut self, at: Vec3, drift: Vec3, count: usize, colour: Color) {
        let size = (self.rig.pose.translation.distance(at) * 0.003).clamp(0.05, 0.16);
        self.particles.scatter(count, |way, vary| {
            let style = SpriteStyle::light(if vary > 1.25 { TEXT } else { colour }, 2.0).edged(0.5);
            Particle::new(Form::Facing, at, 0.6 * vary, [size, size / 2.0], style).moving(
                drift + way * 4.5,
                1.0,
                9.0,
            )
        });
    }

    /// The posts of an arch spout sparks, well to the sides of the way through it.
    fn flare_posts(&mut self, arch: Id, colour: Color) {
        let Some(&Thing { position, rotation, size, .. }) = self.view.interpolated.thing(arch)
        else {
            return;
        };
        for side in [-0.5, 0.5] {
            self.glitter(position + rotation * Vec3::X * side * size.x, Vec3::Y * 5.0, 16, colour);
        }
    }

    /// Confetti at the goal, and rockets that burst beyond it and under its banner.
    fn fireworks(&mut self, at: Vec3) {
        let (ahead, right) = (self.rig.pose.forward().with_y(0.0), self.rig.pose.right());
        for (index, colour) in (0u8..).zip([PRIZE, ENERGY, FIRE, palette::MEND]) {
            let side = [-1.0, 1.0, -1.5, 1.5][usize::from(index)];
            self.glitter(at + right * side * 1.5, ahead * 7.0 + Vec3::Y * 3.0, 30, colour);
            let centre = at + ahead * 12.0 + right * side * 8.0 - Vec3::Y;
            self.particles.scatter(36, |way, vary| {
                Particle::new(
                    Form::Spark,
                    centre,
                    1.1 * vary,
                    [0.2, 0.12],
                    SpriteStyle::light(colour, 3.0),
                )
                .moving(way.normalize_or_zero() * 11.0, 2.2, 4.0)
                .delayed(f32::from(index) * 0.18)
            });
        }
    }
}
