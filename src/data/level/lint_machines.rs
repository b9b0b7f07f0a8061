//! Lints joints and stacks for what Rapier's solver will not hold.

use bevy::prelude::*;
use bevy_rapier3d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
};

use super::{Joint, JointKind, Layout, Object, lint::MAX_NEIGHBOURS};
use crate::data::{BodyMaterial, tuning::Tuning};

/// The solver does not hold a joint or a stack of masses that differ by more than this factor.
const MAX_MASS_RATIO: f32 = 50.0;
/// A body rests on what is no further under it than this.
const RESTING_GAP: f32 = 0.2;

/// Each warning, with its byte offset in the file.
pub(super) fn warnings(layout: &Layout, tuning: &Tuning) -> Vec<(usize, String)> {
    let masses: Vec<_> = layout.objects.iter().map(|object| loose_mass(object, tuning)).collect();
    let mut warnings = Vec::new();
    for (joint, &offset) in layout.joints.iter().zip(&layout.spans.joints) {
        warnings.extend(joint_warning(joint, &masses).map(|warning| (offset, warning)));
    }

    let half_extents = |object: &Object| Mat3::from_quat(object.rotation).abs() * object.size / 2.0;
    let loose: Vec<_> =
        (0..masses.len()).filter_map(|index| Some((index, masses[index]?))).collect();
    let bounds = loose.iter().map(|&(index, _)| &layout.objects[index]);
    let bounds: Vec<_> = bounds
        .map(|object| Aabb::from_half_extents(object.position, half_extents(object)))
        .collect();
    let bvh = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
    for &(index, heavy) in &loose {
        let object = &layout.objects[index];
        let foot = object.position - Vec3::Y * half_extents(object).y;
        let beneath = Aabb::new(foot - Vec3::Y * RESTING_GAP, foot);
        let mut supports =
            bvh.intersect_aabb(&beneath).take(MAX_NEIGHBOURS).map(|leaf| loose[leaf as usize].1);
        if let Some(light) = supports.find(|light| heavy > light * MAX_MASS_RATIO) {
            let name = object.kind.name();
            let warning = format!(
                "this {name} of {heavy:.1} kg rests on {light:.1} kg; past a mass ratio of {MAX_MASS_RATIO} it will sink in"
            );
            warnings.push((layout.spans.objects[index], warning));
        }
    }
    warnings
}

fn loose_mass(object: &Object, tuning: &Tuning) -> Option<f32> {
    let material = BodyMaterial::of(object.kind, object.size, tuning)?;
    object.is_loose().then(|| material.with(&object.properties, tuning).mass)
}

fn joint_warning(joint: &Joint, masses: &[Option<f32>]) -> Option<String> {
    let Joint { kind, length, .. } = *joint;
    let span = joint.at.distance(joint.tie);
    if kind == JointKind::Rope && span > length + 0.1 {
        return Some(format!(
            "this rope of {length} m spans {span:.1} m, so it will drag its load in"
        ));
    }

    let (first, second) = (masses[joint.body]?, masses[joint.to?]?);
    let (light, heavy) = (first.min(second), first.max(second));
    (kind != JointKind::Spring && heavy > light * MAX_MASS_RATIO).then(|| {
        format!("this {kind} joins {heavy:.1} kg to {light:.1} kg; past a mass ratio of {MAX_MASS_RATIO} it will stretch and shake")
    })
}
