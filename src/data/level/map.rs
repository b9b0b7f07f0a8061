//! Turns a level's ASCII `[map]` into blocks and objects.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{Block, Layout, Shape, Surface, legend::Legend};
use crate::{
    data::reader::{Table, Value},
    fault::Fault,
};

const MAX_CELLS_PER_SIDE: usize = 300;
const FLOOR_THICKNESS: f32 = 1.2;
/// The height of a raised floor, and of the ramps up to it.
const DECK_HEIGHT: f32 = 1.0;
const RIM_WIDTH: f32 = 0.7;

/// What fills a cell.
#[derive(Clone, Copy, PartialEq)]
enum Terrain {
    Pit,
    /// A column from the underside of the floor up to the height `top`.
    Solid {
        surface: Surface,
        top: f32,
    },
    /// A slope up to deck height, turned anticlockwise from north.
    Ramp {
        quarter_turns: f32,
    },
}

const FLOOR: Terrain = Terrain::Solid { surface: Surface::Floor, top: 0.0 };

fn terrain(symbol: char) -> Option<Terrain> {
    Some(match symbol {
        '.' => FLOOR,
        '_' => Terrain::Pit,
        '~' => Terrain::Solid { surface: Surface::Ice, top: 0.0 },
        ',' => Terrain::Solid { surface: Surface::Mud, top: 0.0 },
        '=' => Terrain::Solid { surface: Surface::Floor, top: DECK_HEIGHT },
        '#' => Terrain::Solid { surface: Surface::Wall, top: 1.4 },
        'H' => Terrain::Solid { surface: Surface::Wall, top: 3.2 },
        '^' => Terrain::Ramp { quarter_turns: 0.0 },
        '<' => Terrain::Ramp { quarter_turns: 1.0 },
        'v' => Terrain::Ramp { quarter_turns: 2.0 },
        '>' => Terrain::Ramp { quarter_turns: 3.0 },
        _ => return None,
    })
}

pub(crate) fn is_terrain(symbol: char) -> bool {
    terrain(symbol).is_some()
}

/// One row of the drawing, without its spaces.
struct MapRow {
    /// Its line in the drawing, counted from 0.
    line: usize,
    symbols: Vec<char>,
}

/// The size of a cell and of the whole map, in metres.
struct Dimensions {
    cell_size: f32,
    extent: Vec2,
}

impl Dimensions {
    /// Converts a position in cells to world space, where the map is centred on the origin.
    fn world_position(&self, cells: Vec2, height: f32) -> Vec3 {
        (cells * self.cell_size - self.extent / 2.0).extend(height).xzy()
    }
}

/// Adds the map's blocks and objects to `layout`, centred on the origin.
pub(crate) fn add_to_layout(map: Table, legend: &Legend, layout: &mut Layout) -> Result<(), Fault> {
    map.allow_only(&["rows", "cell", "rim"])?;
    let cell_size = map.number("cell", 0.5..=20.0)?.unwrap_or(2.0);
    let drawing = map.required("rows")?;
    let rows = read_rows(drawing)?;
    let extent = Vec2::new(rows[0].symbols.len() as f32, rows.len() as f32) * cell_size;
    let dimensions = Dimensions { cell_size, extent };

    let mut grid = Vec::new();
    for (z, row) in rows.iter().enumerate() {
        let mut cells = Vec::new();
        for (x, &symbol) in row.symbols.iter().enumerate() {
            if let Some(terrain) = terrain(symbol) {
                cells.push(terrain);
                continue;
            }
            // An object stands on the same ground as its left neighbour.
            let (surface, top) = match cells.last() {
                Some(&Terrain::Solid { surface, top }) if surface != Surface::Wall => {
                    (surface, top)
                }
                _ => (Surface::Floor, 0.0),
            };
            cells.push(Terrain::Solid { surface, top });
            let base = dimensions.world_position(Vec2::new(x as f32, z as f32) + 0.5, top);
            let objects =
                legend.get(symbol).map_err(|message| drawing.fault_on_line(row.line, message))?;
            layout.objects.extend(objects.iter().map(|object| object.placed(base, Quat::IDENTITY)));
        }
        grid.push(cells);
        layout.record_span(drawing.offset_of_line(row.line));
    }

    add_terrain_blocks(grid, &dimensions, &mut layout.blocks);
    if let Some(height) = map.number("rim", 0.1..=50.0)? {
        layout.blocks.extend(rim_walls(extent, height));
    }
    layout.record_span(map.offset());
    Ok(())
}

/// Reads the rows that are not blank, and checks that they form a rectangle.
fn read_rows(drawing: Value) -> Result<Vec<MapRow>, Fault> {
    let mut rows: Vec<MapRow> = Vec::new();
    for (line, text) in drawing.text()?.lines().enumerate() {
        let symbols: Vec<char> = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        if symbols.is_empty() {
            continue;
        }
        if symbols.len() > MAX_CELLS_PER_SIDE || rows.len() >= MAX_CELLS_PER_SIDE {
            let message = format!("a map has at most {MAX_CELLS_PER_SIDE} cells a side");
            return Err(drawing.fault_on_line(line, message));
        }
        if let Some(first) = rows.first()
            && first.symbols.len() != symbols.len()
        {
            let message = format!(
                "this row has {} cells and the first has {}; write `_` for a pit",
                symbols.len(),
                first.symbols.len()
            );
            return Err(drawing.fault_on_line(line, message));
        }
        rows.push(MapRow { line, symbols });
    }
    if rows.is_empty() {
        return Err(drawing.fault("the map is empty"));
    }
    Ok(rows)
}

fn add_terrain_blocks(grid: Vec<Vec<Terrain>>, dimensions: &Dimensions, blocks: &mut Vec<Block>) {
    for (terrain, area) in merge_cells(grid) {
        let centre = area.as_rect().center();
        let size = area.as_rect().size() * dimensions.cell_size;
        let column = |surface, top: f32| {
            let position = dimensions.world_position(centre, (top - FLOOR_THICKNESS) / 2.0);
            Block::cuboid(position, size.extend(top + FLOOR_THICKNESS).xzy(), surface)
        };
        match terrain {
            Terrain::Pit => {}
            Terrain::Solid { surface, top } => blocks.push(column(surface, top)),
            Terrain::Ramp { quarter_turns } => {
                let rotation = Quat::from_rotation_y(quarter_turns * FRAC_PI_2);
                let shape = Shape::Ramp((rotation * size.extend(DECK_HEIGHT).xzy()).abs());
                let position = dimensions.world_position(centre, DECK_HEIGHT / 2.0);
                let slope = Block { position, rotation, shape, surface: Surface::Floor };
                blocks.extend([column(Surface::Floor, 0.0), slope]);
            }
        }
    }
}

/// Greedily merges cells of one terrain into rectangles, so that a floor is a few large blocks.
fn merge_cells(mut grid: Vec<Vec<Terrain>>) -> Vec<(Terrain, URect)> {
    let mut areas = Vec::new();
    for z in 0..grid.len() {
        for x in 0..grid[z].len() {
            let terrain = grid[z][x];
            if terrain == Terrain::Pit {
                continue;
            }
            let width = grid[z][x..].iter().take_while(|&&other| other == terrain).count();
            let mut depth = 0;
            for row in &mut grid[z..] {
                let cells = &mut row[x..x + width];
                if cells.iter().any(|&other| other != terrain) {
                    break;
                }
                // Merged cells become pits, so that no later rectangle takes them.
                cells.fill(Terrain::Pit);
                depth += 1;
            }
            let area = URect::new(x as u32, z as u32, (x + width) as u32, (z + depth) as u32);
            areas.push((terrain, area));
        }
    }
    areas
}

fn rim_walls(extent: Vec2, height: f32) -> [Block; 4] {
    let wall = |centre: Vec2, size: Vec2| {
        let position = centre.extend((height - FLOOR_THICKNESS) / 2.0).xzy();
        Block::cuboid(position, size.extend(height + FLOOR_THICKNESS).xzy(), Surface::Wall)
    };
    let offset = (extent + RIM_WIDTH) / 2.0;
    let along_x = Vec2::new(extent.x + 2.0 * RIM_WIDTH, RIM_WIDTH);
    let along_z = Vec2::new(RIM_WIDTH, extent.y);
    [
        wall(offset * Vec2::Y, along_x),
        wall(offset * Vec2::NEG_Y, along_x),
        wall(offset * Vec2::X, along_z),
        wall(offset * Vec2::NEG_X, along_z),
    ]
}
