//! Gives each mirrored thing its model, with a child entity for each part, and animates it.

use super::models::{FlyerAnimation, Glow, flyer_look, shot_look, weapon_look};
use bevy::{light::NotShadowCaster, mesh::MeshTag, prelude::*};

use super::models::{self, MeshCache, Models, Part};
use crate::{
    Kind,
    client::{
        camera::{CameraMode, CameraRig},
        common::FrameSet,
        profile::Settings,
        source::{Mirror, MirrorIndex, RoundChanged, RoundScoped, SimEventMessage},
    },
    sim::{Cause, SimEvent, Thing},
};

/// Seconds that a hit flash takes to pass.
const FLASH: f32 = 0.18;
/// Seconds that a recoil takes to pass.
const RECOIL: f32 = 0.3;
/// Seconds that a new flyer or pickup takes to grow to its size.
const ARRIVAL: f32 = 0.3;

pub(crate) fn plugin(app: &mut App) {
    app.init_round_resource::<MeshCache>()
        .register_required_components::<Mirror, ModelState>()
        .register_required_components::<Mirror, Visibility>()
        .add_systems(
            Update,
            (spawn_parts, react_to_events, animate).chain().in_set(FrameSet::Show),
        );
}

/// The animation of one model. Each timer goes from 1, when it starts, down to 0.
#[derive(Component)]
struct ModelState {
    flash: f32,
    recoil: f32,
    arrival: f32,
    /// Which way is up for a tank. It eases toward the ground's normal.
    up: Vec3,
}

impl Default for ModelState {
    fn default() -> Self {
        Self { flash: 0.0, recoil: 0.0, arrival: 0.0, up: Vec3::Y }
    }
}

fn spawn_parts(
    mut commands: Commands,
    mut round_changes: MessageReader<RoundChanged>,
    mut added: Query<(Entity, &Mirror, &mut ModelState), Added<Mirror>>,
    mut models: Models,
) {
    let there_from_the_start = round_changes.read().count() > 0;
    for (entity, thing, mut state) in &mut added {
        if !there_from_the_start && matches!(thing.kind, Kind::Flyer(_) | Kind::Pickup(_)) {
            state.arrival = 1.0;
        }
        // What is often in the air has only the blob shadow beneath it, which shows where it is.
        let airborne = thing.mover.is_some() && thing.kind == Kind::Box
            || matches!(thing.kind, Kind::Shot(_) | Kind::Pickup(_) | Kind::Ball | Kind::Debris);
        for &part in models::parts(thing.kind) {
            commands
                .spawn((part, models.get(thing, part), MeshTag(0), ChildOf(entity)))
                .insert_if(NotShadowCaster, || airborne);
        }
    }
}

fn react_to_events(
    mut events: MessageReader<SimEventMessage>,
    index: Res<MirrorIndex>,
    mut states: Query<&mut ModelState>,
) {
    for event in events.read() {
        let (id, flash, recoil) = match **event {
            SimEvent::Hit { id, cause: Cause::Fire, .. } => (id, Some(0.35), None),
            SimEvent::Hit { id, .. }
            | SimEvent::Enraged { id, .. }
            | SimEvent::Reached { id, .. } => (id, Some(1.0), None),
            SimEvent::Kicked { id, .. } => (id, Some(1.0), Some(1.0)),
            SimEvent::Fired { id, weapon, .. } => (id, None, Some(weapon_look(weapon).recoil)),
            _ => continue,
        };
        if let Some(entity) = index.get(id)
            && let Ok(mut state) = states.get_mut(entity)
        {
            state.flash = flash.unwrap_or(state.flash);
            state.recoil = recoil.unwrap_or(state.recoil);
        }
    }
}

fn animate(
    time: Res<Time>,
    rig: Res<CameraRig>,
    settings: Res<Settings>,
    mut models: Query<(&Mirror, &mut ModelState, &Children)>,
    mut parts: Query<(&Part, &mut Transform, &mut MeshTag, &mut Visibility)>,
) {
    let dt = time.delta_secs();
    for (thing, mut state, children) in &mut models {
        let ground = thing.ground.unwrap_or(state.up);
        state.up = state.up.lerp(ground, 1.0 - ops::exp(-12.0 * dt)).normalize_or(Vec3::Y);
        // A boss is hit so often that a full flash would leave it white.
        let flash = if thing.kind.is_boss() { state.flash * 0.12 } else { state.flash };
        let whiteness = flash.max(glare(thing)) * if settings.flashes { 230.0 } else { 40.0 };
        let damage = thing.health.map_or(0.0, |health| 1.0 - health.share());
        for &child in children {
            let Ok((&part, mut pose, mut tag, mut visibility)) = parts.get_mut(child) else {
                continue;
            };
            pose.set_if_neq(place(thing, part, &state, &rig, time.elapsed_secs_wrapped()));
            tag.set_if_neq(MeshTag(whiteness as u32));
            let hidden = match part {
                Part::Cracks(quarters) => damage < f32::from(quarters) / 4.0 - 0.1,
                Part::Pose(second) => second != ((thing.position.x * 0.7).rem_euclid(2.0) < 1.0),
                Part::Body | Part::Turret | Part::Barrel => false,
            };
            visibility.set_if_neq(if hidden { Visibility::Hidden } else { Visibility::Inherited });
        }
        state.flash = (state.flash - dt / FLASH).max(0.0);
        state.arrival = (state.arrival - dt / ARRIVAL).max(0.0);
        state.recoil = (state.recoil - dt / RECOIL).max(0.0);
    }
}

/// Whether a fuse's light is on. It blinks faster as the fuse runs down.
pub(crate) fn blinks(spent: f32) -> bool {
    (spent * 2.0 + spent.powi(3) * 6.0).fract() > 0.55
}

fn glare(thing: &Thing) -> f32 {
    match thing.kind {
        Kind::Shot(shot) if shot_look(shot).glow == Glow::Fuse => f32::from(blinks(thing.spent)),
        Kind::Pickup(_) => f32::from(thing.spent > 0.6 && blinks(thing.spent)),
        Kind::Barrel | Kind::Enemy(_) => thing.spent,
        _ => 0.0,
    }
}

/// A part's transform, relative to the thing's position.
fn place(thing: &Thing, part: Part, state: &ModelState, rig: &CameraRig, time: f32) -> Transform {
    let body = Transform {
        translation: Vec3::ZERO,
        rotation: thing.rotation,
        scale: thing.size / models::built_size(thing)
            * EaseFunction::BackOut.sample_clamped(1.0 - state.arrival).max(0.01),
    };
    let kick = state.recoil * state.recoil;
    match (thing.kind, thing.cannon) {
        (_, Some(cannon)) => {
            let tilt = Quat::from_rotation_arc(Vec3::Y, state.up);
            let yaw = Quat::from_rotation_y(cannon.yaw);
            let rocked = |share: f32| Quat::from_axis_angle(yaw * Vec3::X, kick * share);
            let aim = yaw * Quat::from_rotation_x(cannon.pitch);
            match part {
                Part::Barrel => body
                    .with_rotation(aim)
                    .with_translation(Vec3::Y * thing.size.y * 0.1 + aim * Vec3::Z * kick * 0.4),
                Part::Turret => body.with_rotation(rocked(0.14) * tilt * yaw),
                _ => body.with_rotation(rocked(0.08) * tilt * thing.rotation),
            }
        }
        (Kind::Pickup(_), _) => {
            // It leans back to face the camera, and is smaller where the camera passes close by.
            let lean = ops::asin(rig.pose.forward().y);
            let scale = if rig.mode == CameraMode::Chase { 0.8 } else { 1.1 };
            Transform {
                translation: Vec3::Y * (0.2 + 0.12 * ops::sin(time * 3.0)),
                rotation: thing.rotation
                    * Quat::from_euler(EulerRot::XYZ, lean, 0.4 * ops::sin(time * 2.0), 0.0),
                scale: body.scale * (scale + 0.07 * ops::sin(time * 6.0)),
            }
        }
        (Kind::Ship, _) => body.with_rotation(Quat::from_rotation_y(thing.velocity.x * 0.035)),
        (Kind::Jet, _) => body.with_rotation(banked(thing, 1.0)),
        (Kind::Flyer(flyer), _) => match flyer_look(flyer).animation {
            FlyerAnimation::None | FlyerAnimation::Walk => body,
            FlyerAnimation::Bank => body.with_rotation(banked(thing, -1.0)),
            FlyerAnimation::Spin => {
                body.with_rotation(Quat::from_euler(EulerRot::XYZ, 0.3, time, 0.0))
            }
        },
        (Kind::Shot(shot), _) if shot_look(shot).tumbles => {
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

/// The tilt of a craft that climbs or dives. `nose` is 1 if it faces right, and -1 if left.
fn banked(craft: &Thing, nose: f32) -> Quat {
    Quat::from_euler(EulerRot::ZXY, craft.velocity.y * 0.016 * nose, craft.velocity.y * -0.03, 0.0)
}
