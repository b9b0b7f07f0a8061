//! Parses the `[[block]]`, `[[object]]`, `[[joint]]` and `[[trigger]]` tables of a level or a prefab.

use bevy::prelude::*;

use super::{
    Block, Joint, Layout, Receiver,
    names::{ObjectNames, number_repeated_names},
    parse,
    prefab::{Prefab, Prefabs},
    trigger::{self, UnresolvedWire},
    validate,
};
use crate::{
    data::{
        Source,
        reader::{Table, Value},
    },
    fault::Fault,
};

/// Adds the parts that `scope` lists. Its joints and wires may name what `layout` already holds.
pub(super) fn add_to_layout(
    scope: Table,
    source: &Source,
    prefabs: &mut Prefabs,
    layout: &mut Layout,
) -> Result<(), Fault> {
    for table in scope.tables("block")? {
        layout.blocks.extend(Block::read(table)?);
        layout.check_part_count().map_err(|message| table.fault(message))?;
        layout.record_span(table.offset());
    }

    let mut object_tables = Vec::new();
    for table in scope.tables("object")? {
        let first = layout.objects.len();
        add_object(table, prefabs, layout)?;
        object_tables.extend(std::iter::repeat_n(table, layout.objects.len() - first));
        number_repeated_names(&mut layout.objects[first..]);
        layout.record_span(table.offset());
    }
    layout.check_part_count().map_err(|message| scope.fault(message))?;
    validate::check_names_and_starts(layout, source, &object_tables)?;

    let names = ObjectNames::of(layout);
    for table in scope.tables("joint")? {
        if let Some(signal) = table.get("power") {
            layout
                .unresolved
                .push(UnresolvedWire::new(signal, Receiver::Motor(layout.joints.len()))?);
        }
        layout.joints.push(Joint::read(table, layout, &names)?);
        layout.check_part_count().map_err(|message| table.fault(message))?;
        layout.record_span(table.offset());
    }
    trigger::add_to_layout(scope, source, &names, layout)
}

/// Adds one object or prefab, or a grid of copies that is centred on its position.
fn add_object(table: Table, prefabs: &mut Prefabs, layout: &mut Layout) -> Result<(), Fault> {
    let mut instance = Prefab::read_instance(table, &["position", "grid", "spacing"], prefabs)?;
    let centre = table.required("position")?.vec3(parse::POSITION_RANGE)?;
    let grid = table.optional("grid", read_grid)?.unwrap_or(Vec3::ONE);
    if !instance.is_defined {
        instance.parts.objects[0].position = Vec3::ZERO;
    }
    let parts = &instance.parts;

    let spacing = match (table.get("spacing"), &parts.objects[..]) {
        (Some(value), _) if table.get("grid").is_none() => {
            return Err(value.fault("it needs a `grid` to space"));
        }
        (Some(value), _) => value.vec3(0.0..=*parse::SIZE_RANGE.end())?,
        (None, [object]) if parts.part_count() == 1 => object.size,
        (None, _) if grid == Vec3::ONE => Vec3::ZERO,
        (None, _) => return Err(table.fault("a `grid` of this prefab needs a `spacing`")),
    };
    let rotation = parse::read_rotation(table)?;
    let UVec3 { x, y, z } = grid.as_uvec3();
    for index in 0..x * y * z {
        let cell =
            UVec3::new(index % x, index / x % y, index / x / y).as_vec3() - (grid - 1.0) / 2.0;
        let position = centre + rotation * (cell * spacing);
        layout.append(parts, position, Quat::IDENTITY).map_err(|message| table.fault(message))?;
    }
    Ok(())
}

/// The number of copies along each axis.
fn read_grid(value: Value) -> Result<Vec3, Fault> {
    // `vec3` alone would accept fractions.
    for item in value.list()? {
        item.count(1..=1000)?;
    }
    value.vec3(1.0..=1000.0)
}
