//! Reads a level's ASCII `[map]`: the terrain of each cell, and the objects that stand on it.

use bevy::prelude::*;

use super::{
    Layout, Surface,
    block::LOW_WALL_HEIGHT,
    legend::Legend,
    terrain::{Terrain, TerrainGrid},
};
use crate::{
    data::reader::{Table, Value},
    fault::Fault,
};

const MAX_CELLS_PER_SIDE: usize = 300;

/// `deck_height` is that of the lowest deck.
fn terrain(symbol: char, deck_height: f32) -> Option<Terrain> {
    let deck =
        |storeys: f32| Terrain::Solid { surface: Surface::Floor, top: storeys * deck_height };
    let ramp = |quarter_turns| Terrain::Ramp { quarter_turns, base: 0.0, top: deck_height };
    Some(match symbol {
        '.' => deck(0.0),
        '=' => deck(1.0),
        ':' => deck(2.0),
        ';' => deck(3.0),
        '_' => Terrain::Pit,
        '-' => Terrain::Outside,
        'Q' => Terrain::Pocket,
        '~' => Terrain::Solid { surface: Surface::Ice, top: 0.0 },
        ',' => Terrain::Solid { surface: Surface::Mud, top: 0.0 },
        '#' => Terrain::Solid { surface: Surface::Wall, top: LOW_WALL_HEIGHT },
        'H' => Terrain::Solid { surface: Surface::Wall, top: 3.2 },
        '/' => Terrain::Diagonal { rises_eastward: true },
        '\\' | '`' => Terrain::Diagonal { rises_eastward: false },
        '^' => ramp(0),
        '<' => ramp(1),
        'v' => ramp(2),
        '>' => ramp(3),
        _ => return None,
    })
}

pub(super) fn is_terrain(symbol: char) -> bool {
    terrain(symbol, 1.0).is_some()
}

/// Whether a legend may not redefine `symbol`. It may redefine terrain that level format 1 did not
/// have at first, since older levels do.
pub(super) fn is_reserved(symbol: char) -> bool {
    ".=_~,#H^<v>".contains(symbol)
}

/// One row of the drawing, without its spaces.
struct MapRow {
    /// Its line in the drawing, counted from 0.
    line: usize,
    symbols: Vec<char>,
}

/// Adds the map's blocks and objects to `layout`, centred on the origin.
pub(super) fn add_to_layout(map: Table, legend: &Legend, layout: &mut Layout) -> Result<(), Fault> {
    map.allow_only(&["rows", "cell", "rim", "deck"])?;
    let cell_size = map.number("cell", 0.5..=20.0)?.unwrap_or(2.0);
    let deck_height = map.number("deck", 0.1..=10.0)?.unwrap_or(1.0);
    let drawing = map.required("rows")?;
    let rows = read_rows(drawing)?;
    let mut grid = TerrainGrid::new(rows[0].symbols.len(), rows.len(), cell_size, deck_height);

    let first_block = layout.blocks.len();
    for (z, row) in (0..).zip(&rows) {
        let fault = |message| drawing.fault_on_line(row.line, message);
        for (x, &symbol) in (0..).zip(&row.symbols) {
            let cell = IVec2::new(x, z);
            if !legend.defines(symbol)
                && let Some(terrain) = terrain(symbol, deck_height)
            {
                grid.set(cell, terrain);
                continue;
            }

            let prefab = legend.get(symbol).map_err(fault)?;
            // An object stands on the same ground as its left neighbour, and a bridge is level with its bank.
            let mut left = cell - IVec2::X;
            while prefab.over_pit && grid.get(left) == Terrain::Pit {
                left -= IVec2::X;
            }
            let (surface, top) = match grid.get(left) {
                Terrain::Solid { surface, top } if surface != Surface::Wall => (surface, top),
                _ => (Surface::Floor, 0.0),
            };
            grid.set(
                cell,
                if prefab.over_pit { Terrain::Pit } else { Terrain::Solid { surface, top } },
            );
            let base = grid.world_position(cell.as_vec2() + 0.5, top);
            layout.append(&prefab.parts, base, Quat::IDENTITY).map_err(fault)?;
        }
        layout.record_span(drawing.offset_of_line(row.line));
    }

    // The terrain goes first, since a renderer lines its tiles up with the first block.
    let blocks = grid.blocks(map.number("rim", 0.1..=50.0)?);
    layout.spans.blocks.splice(first_block..first_block, blocks.iter().map(|_| map.offset()));
    layout.blocks.splice(first_block..first_block, blocks);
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
