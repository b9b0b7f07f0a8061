//! Spawns the model of each `Mirror` entity, with a child for each part, and animates it.

use bevy::{light::NotShadowCaster, mesh::MeshTag, prelude::*};

use super::models::{
    self, FlyerAnimation, Glow, MeshCache, Models, Part, flyer_look, shot_look, weapon_look,
};
use crate::{
    Kind,
    client::{
        camera::{CameraMode, CameraRig},
        common::FrameSet,
        profile::Settings,
        source::{Mirror, MirrorIndex, RoundChanged, RoundScoped, SimEventMessage},
    },
    sim::{Cause, CollisionLayer, SimEvent, Thing},
};

const FLASH_SECONDS: f32 = 0.18;
const RECOIL_SECONDS: f32 = 0.3;
/// How long a new flyer or pickup takes to scale up from nothing.
const GROW_IN_SECONDS: f32 = 0.3;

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
    grow_in: f32,
    /// A tank's up vector, which eases toward the ground's normal.
    up: Vec3,
}

impl Default for ModelState {
    fn default() -> Self {
        Self { flash: 0.0, recoil: 0.0, grow_in: 0.0, up: Vec3::Y }
    }
}

fn spawn_parts(
    mut commands: Commands,
    mut round_changes: MessageReader<RoundChanged>,
    mut added: Query<(Entity, &Mirror, &mut ModelState), Added<Mirror>>,
    mut models: Models,
) {
    let round_changed = round_changes.read().count() > 0;
    for (entity, thing, mut state) in &mut added {
        if !round_changed && matches!(thing.kind, Kind::Flyer(_) | Kind::Pickup(_)) {
            state.grow_in = 1.0;
        }
        // Things that are often airborne get only a blob shadow, which shows where they are better
        // than a cast one.
        let airborne = (thing.mover.is_some() && thing.kind == Kind::Box)
            || matches!(thing.kind, Kind::Shot(_) | Kind::Pickup(_) | Kind::Ball | Kind::Debris);
        for &part in models::parts_of(thing) {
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
            if let Some(flash) = flash {
                state.flash = flash;
            }
            if let Some(recoil) = recoil {
                state.recoil = recoil;
            }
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
        // The shader reads the `MeshTag` as the amount of white to mix in, out of 255.
        let whiteness = flash.max(fuse_flash(thing)) * if settings.flashes { 230.0 } else { 40.0 };
        let mut damage = thing.health.map_or(0.0, |health| 1.0 - health.fraction());
        if thing.part.is_some() && thing.spent > 0.0 {
            damage = damage.max(0.2 + thing.spent * 0.8);
        }

        for &child in children {
            let Ok((&part, mut transform, mut tag, mut visibility)) = parts.get_mut(child) else {
                continue;
            };
            transform.set_if_neq(part_transform(
                thing,
                part,
                &state,
                &rig,
                time.elapsed_secs_wrapped(),
            ));
            tag.set_if_neq(MeshTag(whiteness as u32));
            let hidden = match part {
                Part::Cracks(quarters) => damage < f32::from(quarters) / 4.0 - 0.1,
                Part::Pose(is_second) => {
                    is_second != ((thing.position.x * 0.7).rem_euclid(2.0) < 1.0)
                }
                Part::Lamp(is_lit) => is_lit != thing.is_on,
                Part::Body | Part::Turret | Part::Barrel | Part::Rotor => false,
            };
            visibility.set_if_neq(if hidden { Visibility::Hidden } else { Visibility::Inherited });
        }

        state.flash = (state.flash - dt / FLASH_SECONDS).max(0.0);
        state.grow_in = (state.grow_in - dt / GROW_IN_SECONDS).max(0.0);
        state.recoil = (state.recoil - dt / RECOIL_SECONDS).max(0.0);
    }
}

/// Whether a fuse's light is on. It blinks faster as the fuse runs down.
pub(crate) fn is_blink_on(spent: f32) -> bool {
    (spent * 2.0 + spent.powi(3) * 6.0).fract() > 0.55
}

/// How white a thing flashes as its fuse or lifetime runs out, from 0 to 1.
fn fuse_flash(thing: &Thing) -> f32 {
    let blinking = match thing.kind {
        Kind::Barrel | Kind::Enemy(_) => return thing.spent,
        Kind::Shot(shot) => shot_look(shot).glow == Glow::Fuse,
        Kind::Pickup(_) => thing.spent > 0.6,
        _ => false,
    };
    if blinking && is_blink_on(thing.spent) { 1.0 } else { 0.0 }
}

/// A part's transform, relative to the thing's position.
fn part_transform(
    thing: &Thing,
    part: Part,
    state: &ModelState,
    rig: &CameraRig,
    time: f32,
) -> Transform {
    let body = Transform {
        translation: Vec3::ZERO,
        rotation: thing.rotation,
        scale: thing.size / models::built_size(thing)
            * EaseFunction::BackOut.sample_clamped(1.0 - state.grow_in).max(0.01),
    };
    let kick = state.recoil * state.recoil;

    if let Some(cannon) = thing.cannon {
        let tilt = Quat::from_rotation_arc(Vec3::Y, state.up);
        let yaw = Quat::from_rotation_y(cannon.yaw);
        let recoil_tilt = |amount: f32| Quat::from_axis_angle(yaw * Vec3::X, kick * amount);
        let aim = yaw * Quat::from_rotation_x(cannon.pitch);
        return match part {
            Part::Barrel => body
                .with_rotation(aim)
                .with_translation(Vec3::Y * thing.size.y * 0.1 + aim * Vec3::Z * kick * 0.4),
            Part::Turret => body.with_rotation(recoil_tilt(0.14) * tilt * yaw),
            _ => body.with_rotation(recoil_tilt(0.08) * tilt * thing.rotation),
        };
    }

    match thing.kind {
        Kind::Pickup(_) => {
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
        Kind::Ship => body.with_rotation(Quat::from_rotation_y(thing.velocity.x * 0.035)),
        Kind::Jet => body.with_rotation(bank_rotation(thing, 1.0)),
        Kind::Flyer(flyer) => match flyer_look(flyer).animation {
            FlyerAnimation::None | FlyerAnimation::Walk => body,
            FlyerAnimation::Bank => body.with_rotation(bank_rotation(thing, -1.0)),
            FlyerAnimation::Spin => {
                body.with_rotation(Quat::from_euler(EulerRot::XYZ, 0.3, time, 0.0))
            }
        },
        Kind::Shot(shot) if shot_look(shot).tumbles => {
            body.with_rotation(Quat::from_scaled_axis(vec3(3.0, 5.0, 7.0) * thing.age.as_seconds()))
        }
        Kind::Debris => body.with_scale(body.scale * ((1.0 - thing.spent) * 4.0).clamp(0.01, 1.0)),
        Kind::Slab if part == Part::Rotor && thing.is_on => {
            body.with_rotation(thing.rotation * Quat::from_rotation_x(time * 14.0))
        }
        // A part that is about to break trembles.
        Kind::Slab | Kind::Sphere | Kind::Cylinder
            if thing.spent > 0.0 && thing.layer() == CollisionLayer::Scenery =>
        {
            let tremor = vec3(ops::sin(time * 61.0), -1.0, ops::sin(time * 47.0));
            body.with_translation(tremor * 0.05 * thing.spent * thing.spent)
        }
        Kind::Bumper => body.with_scale(body.scale * (1.0 + kick * vec3(0.35, -0.1, 0.35))),
        Kind::Barrel => body.with_scale(body.scale * (1.0 + thing.spent * 0.25)),
        _ => body,
    }
}

/// The tilt of a craft that climbs or dives. `nose` is 1 if it faces right, and -1 if left.
fn bank_rotation(craft: &Thing, nose: f32) -> Quat {
    Quat::from_euler(EulerRot::ZXY, craft.velocity.y * 0.016 * nose, craft.velocity.y * -0.03, 0.0)
}
