//! Turns the cells of a map into blocks: floors, decks, ramps, walls, pockets and the rim.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use bevy::prelude::*;

use super::{
    Block, Shape, Surface,
    block::{LOW_WALL_HEIGHT, THIN_WALL_WIDTH},
};

const FLOOR_THICKNESS: f32 = 1.2;
/// A turned piece of floor lies this far under its neighbours, which then hide where it overlaps them.
const FLUSH_RECESS: f32 = 0.005;
/// The direction in which a ramp rises, by its quarter turns.
const UPHILL: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y, IVec2::X];

/// What fills a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Terrain {
    Pit,
    /// No floor, and beyond the rim.
    Outside,
    /// A round hole.
    Pocket,
    /// A column from the underside of the floor up to the height `top`.
    Solid {
        surface: Surface,
        top: f32,
    },
    /// A slope, turned anticlockwise from one that rises to the north.
    Ramp {
        quarter_turns: u8,
        base: f32,
        top: f32,
    },
    /// Floor, with a low wall from corner to corner.
    Diagonal {
        rises_eastward: bool,
    },
}

const FLOOR: Terrain = Terrain::Solid { surface: Surface::Floor, top: 0.0 };

/// The cells of a map that is centred on the origin.
pub(super) struct TerrainGrid {
    rows: Vec<Vec<Terrain>>,
    size: IVec2,
    cell_size: f32,
    deck_height: f32,
}

impl TerrainGrid {
    pub(super) fn new(width: usize, depth: usize, cell_size: f32, deck_height: f32) -> Self {
        let size = IVec2::new(width as i32, depth as i32);
        Self { rows: vec![vec![Terrain::Pit; width]; depth], size, cell_size, deck_height }
    }

    pub(super) fn get(&self, cell: IVec2) -> Terrain {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        if is_inside { self.rows[cell.y as usize][cell.x as usize] } else { Terrain::Outside }
    }

    pub(super) fn set(&mut self, cell: IVec2, terrain: Terrain) {
        self.rows[cell.y as usize][cell.x as usize] = terrain;
    }

    /// Converts a position in cells to world space.
    pub(super) fn world_position(&self, cells: Vec2, height: f32) -> Vec3 {
        ((cells - self.size.as_vec2() / 2.0) * self.cell_size).extend(height).xzy()
    }

    /// `rim` is the height of the wall round the map's outline, if it has one.
    pub(super) fn blocks(&self, rim: Option<f32>) -> Vec<Block> {
        let mut ground = self.rows.clone();
        let mut details = Vec::new();
        for z in 0..self.size.y {
            for x in 0..self.size.x {
                let cell = IVec2::new(x, z);
                ground[z as usize][x as usize] = self.ground(cell, &mut details);
            }
        }

        let mut blocks = Vec::new();
        for (terrain, area) in merge_cells(ground) {
            self.add_area(terrain, area.as_rect(), &mut blocks);
        }
        blocks.extend(details);
        if let Some(height) = rim {
            for outward in [IVec2::Y, IVec2::NEG_Y, IVec2::X, IVec2::NEG_X] {
                self.add_rim(outward, height, &mut blocks);
            }
        }
        blocks
    }

    /// What can be merged with its neighbours in `cell`. The rest of it is added to `details`.
    fn ground(&self, cell: IVec2, details: &mut Vec<Block>) -> Terrain {
        let centre = cell.as_vec2() + 0.5;
        match self.get(cell) {
            Terrain::Outside => Terrain::Pit,
            Terrain::Pocket => {
                // A square on its point in each corner leaves a regular octagon.
                let side = self.cell_size * (SQRT_2 - 1.0);
                for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                    let block = self.column(
                        cell.as_vec2() + corner,
                        Vec2::splat(side),
                        -FLUSH_RECESS,
                        Surface::Floor,
                    );
                    details.push(Block { rotation: Quat::from_rotation_y(FRAC_PI_4), ..block });
                }
                Terrain::Pit
            }
            Terrain::Diagonal { rises_eastward } => {
                let size = vec2(self.cell_size * SQRT_2, THIN_WALL_WIDTH);
                let turn = if rises_eastward { FRAC_PI_4 } else { -FRAC_PI_4 };
                let wall = self.column(centre, size, LOW_WALL_HEIGHT, Surface::Wall);
                let rotation = Quat::from_rotation_y(turn);
                details.push(Block { rotation, ..wall });

                // Across a corner of the outline, only the inner half of the cell has floor.
                let cut =
                    [IVec2::X, IVec2::NEG_X].into_iter().find(|&side| self.cuts_corner(cell, side));
                let Some(side) = cut else { return FLOOR };
                let inward = -(side + across_diagonal(side, rises_eastward)).as_vec2();
                let size = vec2(SQRT_2, SQRT_2 / 2.0) * self.cell_size;
                details.push(Block {
                    rotation,
                    ..self.column(centre + inward / 4.0, size, -FLUSH_RECESS, Surface::Floor)
                });
                Terrain::Pit
            }
            ramp @ Terrain::Ramp { quarter_turns, .. } => {
                let uphill = UPHILL[usize::from(quarter_turns)];
                let top = self.height_past(cell, uphill);
                let base = self.height_past(cell, -uphill);
                if top > self.deck_height && base < top {
                    Terrain::Ramp { quarter_turns, base, top }
                } else {
                    ramp
                }
            }
            terrain @ (Terrain::Pit | Terrain::Solid { .. }) => terrain,
        }
    }

    /// The height of the floor where the run of cells like `start` ends, in one direction.
    fn height_past(&self, start: IVec2, direction: IVec2) -> f32 {
        let mut cell = start;
        while self.get(cell) == self.get(start) {
            cell += direction;
        }
        match self.get(cell) {
            Terrain::Solid { surface: Surface::Floor, top } => top,
            _ => 0.0,
        }
    }

    /// A block from the underside of the floor up to `top`. Its centre is in cells, and its size in metres.
    fn column(&self, centre: Vec2, size: Vec2, top: f32, surface: Surface) -> Block {
        let position = self.world_position(centre, (top - FLOOR_THICKNESS) / 2.0);
        Block::cuboid(position, size.extend(top + FLOOR_THICKNESS).xzy(), surface)
    }

    fn add_area(&self, terrain: Terrain, area: Rect, blocks: &mut Vec<Block>) {
        let size = area.size() * self.cell_size;
        if let Terrain::Solid { surface, top } = terrain {
            blocks.push(self.column(area.center(), size, top, surface));
        } else if let Terrain::Ramp { quarter_turns, base, top } = terrain {
            let rotation = Quat::from_rotation_y(f32::from(quarter_turns) * FRAC_PI_2);
            let shape = Shape::Ramp((rotation * size.extend(top - base).xzy()).abs());
            let position = self.world_position(area.center(), base.midpoint(top));
            blocks.push(self.column(area.center(), size, base, Surface::Floor));
            blocks.push(Block { position, rotation, shape, surface: Surface::Floor });
        }
    }

    /// Whether the rim runs along the side of `cell` that faces `outward`.
    fn has_rim(&self, cell: IVec2, outward: IVec2) -> bool {
        self.get(cell) != Terrain::Outside
            && self.get(cell + outward) == Terrain::Outside
            && !self.cuts_corner(cell, outward)
    }

    /// Whether `cell` has a diagonal wall across a corner of the outline, with `side` beyond it. That
    /// wall is then the rim.
    fn cuts_corner(&self, cell: IVec2, side: IVec2) -> bool {
        let Terrain::Diagonal { rises_eastward } = self.get(cell) else { return false };
        [side, across_diagonal(side, rises_eastward)]
            .into_iter()
            .all(|step| self.get(cell + step) == Terrain::Outside)
    }

    /// Adds a wall for each straight run of the outline that faces `outward`.
    fn add_rim(&self, outward: IVec2, height: f32, blocks: &mut Vec<Block>) {
        let along = outward.yx().abs();
        let width = THIN_WALL_WIDTH / self.cell_size;
        for z in 0..self.size.y {
            for x in 0..self.size.x {
                let first = IVec2::new(x, z);
                if !self.has_rim(first, outward) || self.has_rim(first - along, outward) {
                    continue;
                }
                let mut last = first;
                while self.has_rim(last + along, outward) {
                    last += along;
                }

                // The walls that run east and west fill the outer corners.
                let overhang = |cell: IVec2, side: IVec2| {
                    if along == IVec2::X && self.has_rim(cell, side) { width } else { 0.0 }
                };
                let start = first.as_vec2() - along.as_vec2() * (0.5 + overhang(first, -along));
                let end = last.as_vec2() + along.as_vec2() * (0.5 + overhang(last, along));
                let centre = start.midpoint(end) + 0.5 + outward.as_vec2() * (1.0 + width) / 2.0;
                let size = (end - start + outward.abs().as_vec2() * width) * self.cell_size;
                blocks.push(self.column(centre, size, height, Surface::Wall));
            }
        }
    }
}

/// The other side of a cell that is in the same half as `side`, when a diagonal divides it.
fn across_diagonal(side: IVec2, rises_eastward: bool) -> IVec2 {
    if rises_eastward { side.yx() } else { -side.yx() }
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
