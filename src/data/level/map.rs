//! A floor plan drawn in characters.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{Block, Layout, Shape, Surface, legend::Legend};
use crate::{
    data::reader::{Table, Value},
    fault::Fault,
};

const MAX_SIDE: usize = 300;
const SLAB: f32 = 1.2;
const DECK: f32 = 1.0;
const RIM_WIDTH: f32 = 0.7;

/// What fills a cell, from the underside of the slab up.
#[derive(Clone, Copy, PartialEq)]
enum Terrain {
    Pit,
    /// A column of this surface whose top is at this height.
    Solid(Surface, f32),
    /// A slope up to deck height, turned by this many right angles from north.
    Ramp(f32),
}

const FLOOR: Terrain = Terrain::Solid(Surface::Floor, 0.0);

fn terrain(symbol: char) -> Option<Terrain> {
    Some(match symbol {
        '.' => FLOOR,
        '_' => Terrain::Pit,
        '~' => Terrain::Solid(Surface::Ice, 0.0),
        ',' => Terrain::Solid(Surface::Mud, 0.0),
        '=' => Terrain::Solid(Surface::Floor, DECK),
        '#' => Terrain::Solid(Surface::Wall, 1.4),
        'H' => Terrain::Solid(Surface::Wall, 3.2),
        '^' => Terrain::Ramp(0.0),
        '<' => Terrain::Ramp(1.0),
        'v' => Terrain::Ramp(2.0),
        '>' => Terrain::Ramp(3.0),
        _ => return None,
    })
}

pub(crate) fn is_terrain(symbol: char) -> bool {
    terrain(symbol).is_some()
}

/// Adds the map's blocks and objects to `layout`, centred on the origin.
pub(crate) fn lay(map: Table, legend: &Legend, layout: &mut Layout) -> Result<(), Fault> {
    map.allow_only(&["rows", "cell", "rim"])?;
    let cell = map.number("cell", 0.5..=20.0)?.unwrap_or(2.0);
    let drawing = map.required("rows")?;
    let rows = rows(drawing)?;
    let extent = Vec2::new(rows[0].1.len() as f32, rows.len() as f32) * cell;
    let place = |cells: Vec2, height: f32| (cells * cell - extent / 2.0).extend(height).xzy();

    let mut grid = Vec::new();
    for (z, (line, symbols)) in rows.iter().enumerate() {
        let mut row = Vec::new();
        for (x, &symbol) in symbols.iter().enumerate() {
            if let Some(terrain) = terrain(symbol) {
                row.push(terrain);
                continue;
            }
            // An object stands on the same ground as its left neighbour.
            let (surface, top) = match row.last() {
                Some(&Terrain::Solid(surface, top)) if surface != Surface::Wall => (surface, top),
                _ => (Surface::Floor, 0.0),
            };
            row.push(Terrain::Solid(surface, top));
            let foot = place(Vec2::new(x as f32, z as f32) + 0.5, top);
            let objects = legend.get(symbol).map_err(|why| drawing.fault_on_line(*line, why))?;
            layout.objects.extend(objects.iter().map(|object| object.placed(foot, Quat::IDENTITY)));
        }
        grid.push(row);
        layout.written_at(drawing.offset_of_line(*line));
    }

    for (terrain, area) in merged(grid) {
        let (centre, size) = (area.as_rect().center(), area.as_rect().size() * cell);
        let column = |surface, top: f32| {
            Block::cuboid(place(centre, (top - SLAB) / 2.0), size.extend(top + SLAB).xzy(), surface)
        };
        match terrain {
            Terrain::Pit => {}
            Terrain::Solid(surface, top) => layout.blocks.push(column(surface, top)),
            Terrain::Ramp(turns) => {
                let rotation = Quat::from_rotation_y(turns * FRAC_PI_2);
                let shape = Shape::Ramp((rotation * size.extend(DECK).xzy()).abs());
                let position = place(centre, DECK / 2.0);
                let slope = Block { position, rotation, shape, surface: Surface::Floor };
                layout.blocks.extend([column(Surface::Floor, 0.0), slope]);
            }
        }
    }
    layout
        .blocks
        .extend(map.number("rim", 0.1..=50.0)?.into_iter().flat_map(|height| rim(extent, height)));
    layout.written_at(map.offset());
    Ok(())
}

/// The rows that are not blank, without their spaces, each with its line in the drawing.
fn rows(drawing: Value) -> Result<Vec<(usize, Vec<char>)>, Fault> {
    let mut rows: Vec<(usize, Vec<char>)> = Vec::new();
    for (line, text) in drawing.text()?.lines().enumerate() {
        let row: Vec<char> = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        if row.is_empty() {
            continue;
        }
        if row.len() > MAX_SIDE || rows.len() >= MAX_SIDE {
            return Err(
                drawing.fault_on_line(line, format!("a map has at most {MAX_SIDE} cells a side"))
            );
        }
        if let Some((_, first)) = rows.first().filter(|(_, first)| first.len() != row.len()) {
            let message = format!(
                "this row has {} cells and the first has {}; write `_` for a pit",
                row.len(),
                first.len()
            );
            return Err(drawing.fault_on_line(line, message));
        }
        rows.push((line, row));
    }
    if rows.is_empty() {
        return Err(drawing.fault("the map is empty"));
    }
    Ok(rows)
}

/// Covers the grid with rectangles of one terrain each, so that a floor is a few large blocks.
fn merged(mut grid: Vec<Vec<Terrain>>) -> Vec<(Terrain, URect)> {
    let mut areas = Vec::new();
    for z in 0..grid.len() {
        for x in 0..grid[z].len() {
            let terrain = grid[z][x];
            if terrain == Terrain::Pit {
                continue;
            }
            let width = grid[z][x..].iter().take_while(|&&other| other == terrain).count();
            let matches =
                |row: &&mut Vec<Terrain>| row[x..x + width].iter().all(|&other| other == terrain);
            let mut depth = 0;
            for row in grid[z..].iter_mut().take_while(matches) {
                row[x..x + width].fill(Terrain::Pit);
                depth += 1;
            }
            areas.push((
                terrain,
                URect::new(x as u32, z as u32, (x + width) as u32, (z + depth) as u32),
            ));
        }
    }
    areas
}

fn rim(extent: Vec2, height: f32) -> [Block; 4] {
    let wall = |centre: Vec2, size: Vec2| {
        let position = centre.extend((height - SLAB) / 2.0).xzy();
        Block::cuboid(position, size.extend(height + SLAB).xzy(), Surface::Wall)
    };
    let out = (extent + RIM_WIDTH) / 2.0;
    let along_x = Vec2::new(extent.x + 2.0 * RIM_WIDTH, RIM_WIDTH);
    let along_z = Vec2::new(RIM_WIDTH, extent.y);
    [
        wall(out * Vec2::Y, along_x),
        wall(out * Vec2::NEG_Y, along_x),
        wall(out * Vec2::X, along_z),
        wall(out * Vec2::NEG_X, along_z),
    ]
}
