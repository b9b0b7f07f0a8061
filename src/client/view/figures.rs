//! Keeps one model on screen for each thing in the snapshot, and poses it.

use std::collections::BTreeMap;

use bevy::{light::NotShadowCaster, mesh::MeshTag, prelude::*};

use super::models::{self, Catalogue, Models, Part};
use crate::{
    Kind,
    client::{
        Frame, Stage,
        camera::{self, Lens},
        profile::Settings,
        stage::{Happened, Opened},
    },
    data::{Flyer, Shot, Weapon},
    sim::{Cause, Event, Id, Thing},
};

/// Seconds that a hit flash and a recoil take to pass.
const FLASH: f32 = 0.18;
const RECOIL: f32 = 0.3;
/// Seconds that a newcomer takes to swell to its size.
const ARRIVAL: f32 = 0.3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Catalogue>()
        .init_resource::<Figures>()
        .add_systems(Update, (cast, react, pose).chain().in_set(Frame::Show));
}

#[derive(Resource, Default)]
struct Figures(BTreeMap<Id, Figure>);

struct Figure {
    parts: Vec<(Part, Entity)>,
    /// Each from 1, when it happens, down to 0.
    flash: f32,
    recoil: f32,
    arrival: f32,
    /// Which way is up for a tank, following the ground.
    up: Vec3,
    /// How far a token leans back to face the camera.
    lean: f32,
    /// A token that the camera passes close by is smaller.
    token_scale: f32,
}

fn cast(
    mut commands: Commands,
    stage: Res<Stage>,
    mut opened: MessageReader<Opened>,
    mut figures: ResMut<Figures>,
    mut models: Models,
) {
    let fresh = opened.read().count() > 0;
    figures.0.retain(|&id, figure| {
        let stays = !fresh && stage.shown.thing(id).is_some();
        if !stays {
            figure.parts.iter().for_each(|&(_, entity)| commands.entity(entity).despawn());
        }
        stays
    });
    if fresh {
        models.forget();
    }
    for thing in &stage.shown.things {
        figures.0.entry(thing.id).or_insert_with(|| {
            // What is often in the air has only the shadow straight beneath it, so that there is no doubt where it is.
            let aloft = thing.mover.is_some() && thing.kind == Kind::Box
                || matches!(
                    thing.kind,
                    Kind::Shot(_) | Kind::Pickup(_) | Kind::Ball | Kind::Debris
                );
            let spawn = |&part| {
                (
                    part,
                    commands
                        .spawn((models.get(thing, part), MeshTag(0)))
                        .insert_if(NotShadowCaster, || aloft)
                        .id(),
                )
            };
            Figure {
                parts: models::parts(thing.kind).iter().map(spawn).collect(),
                flash: 0.0,
                recoil: 0.0,
                arrival: f32::from(
                    !fresh && matches!(thing.kind, Kind::Flyer(_) | Kind::Pickup(_)),
                ),
                up: Vec3::Y,
                lean: 0.0,
                token_scale: 1.0,
            }
        });
    }
}

fn react(mut happened: MessageReader<Happened>, mut figures: ResMut<Figures>) {
    for event in happened.read() {
        match **event {
            Event::Hit { id, cause, .. } => figures
                .0
                .entry(id)
                .and_modify(|figure| figure.flash = if cause == Cause::Fire { 0.35 } else { 1.0 }),
            Event::Enraged { id, .. } | Event::Reached { id, .. } => {
                figures.0.entry(id).and_modify(|figure| figure.flash = 1.0)
            }
            Event::Kicked { id, .. } => {
                figures.0.entry(id).and_modify(|figure| (figure.flash, figure.recoil) = (1.0, 1.0))
            }
            Event::Fired { id, weapon, .. } => figures.0.entry(id).and_modify(|figure| {
                figure.recoil = if matches!(weapon, Weapon::Gun | Weapon::Flame | Weapon::Mend) {
                    0.5
                } else {
                    1.0
                }
            }),
            _ => continue,
        };
    }
}

fn pose(
    time: Res<Time>,
    lens: Res<Lens>,
    settings: Res<Settings>,
    stage: Res<Stage>,
    mut figures: ResMut<Figures>,
    mut parts: Query<(&mut Transform, &mut MeshTag, &mut Visibility)>,
) {
    let dt = time.delta_secs();
    for (thing, figure) in stage.shown.things.iter().zip(figures.0.values_mut()) {
        figure.up = figure
            .up
            .lerp(thing.ground.unwrap_or(figure.up), 1.0 - ops::exp(-12.0 * dt))
            .normalize_or(Vec3::Y);
        figure.lean = ops::asin(lens.pose.forward().y);
        figure.token_scale = if lens.shot == camera::Shot::Chase { 0.8 } else { 1.1 };
        // A boss is hit so often that a full flash would leave it white.
        let glare =
            (figure.flash * if thing.kind.is_boss() { 0.12 } else { 1.0 }).max(glare(thing));
        let damage = thing.health.map_or(0.0, |health| 1.0 - health.share());
        for &(part, entity) in &figure.parts {
            let Ok((mut pose, mut tag, mut visibility)) = parts.get_mut(entity) else { continue };
            pose.set_if_neq(place(thing, part, figure, time.elapsed_secs_wrapped()));
            tag.set_if_neq(MeshTag((glare * if settings.flashes { 230.0 } else { 40.0 }) as u32));
            let hidden = match part {
                Part::Cracks(quarters) => damage < f32::from(quarters) / 4.0 - 0.1,
                Part::Pose(second) => second != ((thing.position.x * 0.7).rem_euclid(2.0) < 1.0),
                _ => false,
            };
            visibility.set_if_neq(if hidden { Visibility::Hidden } else { Visibility::Inherited });
        }
        figure.flash = (figure.flash - dt / FLASH).max(0.0);
        figure.arrival = (figure.arrival - dt / ARRIVAL).max(0.0);
        figure.recoil = (figure.recoil - dt / RECOIL).max(0.0);
    }
}

/// Whether a fuse's light is on. It blinks faster as the fuse runs down.
pub fn blinks(spent: f32) -> bool {
    (spent * 2.0 + spent.powi(3) * 6.0).fract() > 0.55
}

fn glare(thing: &Thing) -> f32 {
    match thing.kind {
        Kind::Shot(Shot::Grenade | Shot::Sticky | Shot::Bomblet) => f32::from(blinks(thing.spent)),
        Kind::Pickup(_) => f32::from(thing.spent > 0.6 && blinks(thing.spent)),
        Kind::Barrel | Kind::Enemy(_) => thing.spent,
        _ => 0.0,
    }
}

fn place(thing: &Thing, part: Part, figure: &Figure, time: f32) -> Transform {
    let body = Transform {
        translation: thing.position,
        rotation: thing.rotation,
        scale: thing.size / models::built_size(thing)
            * EaseFunction::BackOut.sample_clamped(1.0 - figure.arrival).max(0.01),
    };
    let kick = figure.recoil * figure.recoil;
    match (thing.kind, thing.cannon) {
        (_, Some(cannon)) => {
            let tilt = Quat::from_rotation_arc(Vec3::Y, figure.up);
            let yaw = Quat::from_rotation_y(cannon.yaw);
            let rocked = |share: f32| Quat::from_axis_angle(yaw * Vec3::X, kick * share);
            let aim = yaw * Quat::from_rotation_x(cannon.pitch);
            match part {
                Part::Barrel => body.with_rotation(aim).with_translation(
                    thing.position + Vec3::Y * thing.size.y * 0.1 + aim * Vec3::Z * kick * 0.4,
                ),
                Part::Turret => body.with_rotation(rocked(0.14) * tilt * yaw),
                _ => body.with_rotation(rocked(0.08) * tilt * thing.rotation),
            }
        }
        (Kind::Pickup(_), _) => Transform {
            translation: thing.position + Vec3::Y * (0.2 + 0.12 * ops::sin(time * 3.0)),
            rotation: thing.rotation
                * Quat::from_euler(EulerRot::XYZ, figure.lean, 0.4 * ops::sin(time * 2.0), 0.0),
            scale: body.scale * (figure.token_scale + 0.07 * ops::sin(time * 6.0)),
        },
        (Kind::Ship, _) => body.with_rotation(Quat::from_rotation_y(thing.velocity.x * 0.035)),
        (Kind::Jet | Kind::Flyer(Flyer::Drone | Flyer::Weaver | Flyer::Lancer), _) => {
            let nose = if thing.kind == Kind::Jet { 1.0 } else { -1.0 };
            body.with_rotation(Quat::from_euler(
                EulerRot::ZXY,
                thing.velocity.y * 0.016 * nose,
                thing.velocity.y * -0.03,
                0.0,
            ))
        }
        (Kind::Flyer(Flyer::Mothership), _) => {
            body.with_rotation(Quat::from_euler(EulerRot::XYZ, 0.3, time, 0.0))
        }
        (Kind::Shot(Shot::Wreck), _) => {
            body.with_rotation(Quat::from_scaled_axis(vec3(3.0, 5.0, 7.0) * thing.age.as_seconds()))
        }
        (Kind::Debris, _) => {
            body.with_scale(body.scale * ((1.0 - thing.spent) * 4.0).clamp(0.01, 1.0))
        }
        (Kind::Bumper, _) => body.with_scale(body.scale * (1.0 + kick * vec3(0.35, -0.1, 0.35))),
        (Kind::Barrel, _) => body.with_scale(body.scale * (1.0 + thing.spent * 0.25)),
        _ => body,
    }
}
