//! What the map format says is solid at a point, for the ray tracer. It shares no code with the engine.

use std::collections::HashMap;

use skycaster::{Axis, Cell, Map, Texture};

pub type Point = [f64; 2];

/// Matter between two heights.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub bottom: f64,
    pub top: f64,
    pub upper: &'a Texture,
    pub lower: &'a Texture,
    /// North, east, south and west.
    pub sides: [&'a Texture; 4],
    /// How far it has carried its textures.
    pub slid: Point,
}

/// A door or a pane. Its texture starts at `from`, and what is left of it ends at `to`.
pub struct Sheet<'a> {
    pub from: Point,
    pub to: Point,
    pub bottom: f64,
    pub top: f64,
    pub texture: &'a Texture,
}

/// A push wall on its way. The map has it in both of the cells that it is between.
pub struct Sliding {
    pub cells: [(i32, i32); 2],
    /// Its north-west corner.
    pub corner: Point,
    /// What it uncovers, with its `top` set.
    pub under: Cell,
}

/// A map at one moment. Its lifts are where their `floor_height` says.
pub struct Solids<'a> {
    pub map: &'a Map,
    /// How far each door that is not shut has slid, from 0 to 1.
    pub openings: HashMap<(i32, i32), f64>,
    pub sliding: Option<Sliding>,
}

impl<'a> Solids<'a> {
    pub fn at_rest(map: &'a Map) -> Self {
        Self { map, openings: HashMap::new(), sliding: None }
    }

    /// The blocks over a point, lowest first.
    pub fn at(&self, point: Point) -> Vec<Block<'_>> {
        let at = (point[0].floor() as i32, point[1].floor() as i32);
        let Some(mut cell) = self.map.cell(at.0, at.1) else { return Vec::new() };
        let mut slid = [0.0; 2];
        if let Some(Sliding { corner, under, .. }) = self.sliding.as_ref().filter(|it| it.cells.contains(&at))
        {
            match (0..2).all(|axis| (corner[axis]..corner[axis] + 1.0).contains(&point[axis])) {
                true => slid = *corner,
                false => cell = under,
            }
        }
        let block = |bottom, top, upper, lower, sides| Block { bottom, top, upper, lower, sides, slid };
        if let Some(sides @ [north, ..]) = &cell.wall {
            let roof = cell.roof.as_ref().unwrap_or(north);
            return vec![block(f64::NEG_INFINITY, top(self.map, at, cell), roof, north, sides.each_ref())];
        }
        let (floor, side) = (&cell.floor, cell.side.as_ref());
        let ground = block(f64::NEG_INFINITY, cell.floor_height, floor, floor, [side.unwrap_or(floor); 4]);
        let slab = cell.ceiling.as_ref().map(|ceiling| {
            let (roof, sides) = (cell.roof.as_ref().unwrap_or(ceiling), [side.unwrap_or(ceiling); 4]);
            block(cell.ceiling_height, top(self.map, at, cell), roof, ceiling, sides)
        });
        [ground].into_iter().chain(slab).collect()
    }

    /// The lines, other than the grid's, along which the blocks may change.
    pub fn borders(&self) -> Vec<[Point; 2]> {
        let Some(Sliding { corner: [x, y], .. }) = self.sliding else { return Vec::new() };
        let corners = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
        (0..4).map(|n| [corners[n], corners[(n + 1) % 4]]).collect()
    }

    /// The door or pane of a cell.
    pub fn sheet(&self, at: (i32, i32)) -> Option<Sheet<'_>> {
        let cell = self.map.cell(at.0, at.1).filter(|cell| cell.wall.is_none())?;
        let texture = cell.pane.as_ref().or(cell.door.as_ref())?;
        let (x, y, opening) =
            (f64::from(at.0), f64::from(at.1), self.openings.get(&at).copied().unwrap_or(0.0));
        let (from, to) = match cell.along? {
            Axis::X => ([x + opening, y + 0.5], [x + 1.0, y + 0.5]),
            Axis::Y => ([x + 0.5, y + opening], [x + 0.5, y + 1.0]),
        };
        (opening < 1.0).then_some(Sheet {
            from,
            to,
            bottom: cell.floor_height,
            top: cell.ceiling_height,
            texture,
        })
    }

    /// Whether a point is in a solid, a door or a pane, or so near one that its view is undefined.
    pub fn touch(&self, [x, y, z]: [f64; 3]) -> bool {
        const NEAR: f64 = 1e-4;
        let has_z = |block: &Block| (block.bottom - NEAR..block.top + NEAR).contains(&z);
        [[-NEAR, -NEAR], [-NEAR, NEAR], [NEAR, -NEAR], [NEAR, NEAR]].into_iter().any(|[dx, dy]| {
            let sheet = self.sheet(((x + dx).floor() as i32, (y + dy).floor() as i32));
            self.at([x + dx, y + dy]).iter().any(has_z)
                || sheet.is_some_and(|Sheet { from, to, .. }| {
                    ((x - from[0]) * (to[1] - from[1]) - (y - from[1]) * (to[0] - from[0])).abs() < NEAR
                })
        })
    }
}

/// Where a cell's highest solid ends.
pub fn top(map: &Map, (x, y): (i32, i32), cell: &Cell) -> f64 {
    let is_roofed = |cell: &Cell| cell.wall.is_none() && cell.ceiling.is_some();
    if cell.wall.is_none() && !is_roofed(cell) {
        return cell.floor_height;
    }
    cell.top.unwrap_or_else(|| {
        let around = (0..9).filter_map(|n| map.cell(x - 1 + n % 3, y - 1 + n / 3));
        let least = if cell.wall.is_some() { 1.0 } else { f64::NEG_INFINITY };
        around.filter(|near| is_roofed(near)).map(|near| near.ceiling_height).fold(least, f64::max)
    })
}
