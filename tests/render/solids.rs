//! What the map format says is solid at a point, for the ray tracer. It shares no code with the engine.

use std::collections::HashMap;

use skycaster::{Axis, Cell, Map, Texture};

use crate::keys::{Keys, Layers, Point, Storey, edges, leaf};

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
    pub risen: f64,
    pub storey: Storey,
    pub is_slab: bool,
    /// The highest that its top ever is.
    reach: f64,
    pub is_lift: bool,
}

/// A door, or one edge of a pane.
pub struct Sheet<'a> {
    /// What is left of it.
    pub line: [Point; 2],
    /// The `u` at the line's start, and at each end of the whole, as seen with the start on the left.
    pub u: f64,
    pub whole: [f64; 2],
    pub bottom: f64,
    pub top: f64,
    pub texture: &'a Texture,
    pub storey: Storey,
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
    pub layers: Layers<'a>,
    pub storeys: Vec<Storey>,
    /// How far each door that is not shut has slid, from 0 to 1: by its cell of the ground, or by its shape.
    /// For a cell with a lift, it is how far that has risen.
    pub openings: HashMap<(i32, i32), f64>,
    pub line_openings: HashMap<usize, f64>,
    pub sliding: Option<Sliding>,
    /// Whether any height differs within a cell or a shape.
    pub slopes: bool,
}

impl<'a> Solids<'a> {
    pub fn at_rest(map: &'a Map) -> Self {
        let storeys = [None].into_iter().chain(map.storeys().into_iter().map(Some)).collect();
        let (openings, line_openings, sliding) = Default::default();
        Self { layers: Layers::new(map), storeys, openings, line_openings, sliding, slopes: false }
    }

    /// The blocks over a point, lowest first.
    pub fn at(&self, point: Point) -> Vec<Block<'_>> {
        let mut blocks = Vec::new();
        for &storey in &self.storeys {
            let Some((own, is_well)) = self.own(storey, point) else { continue };
            blocks = storey.map_or(own.clone(), |base| replaced(blocks, own, base, is_well));
        }
        blocks
    }

    /// Whether a storey over another has taken a point of a door or a pane for its own, on both its sides.
    pub fn is_claimed(&self, storey: Storey, [x, y, z]: [f64; 3], [east, south]: Point) -> bool {
        let claims = |base: f64, by: f64| {
            let own = self.own(Some(base), [x + east * by, y + south * by]);
            own.is_some_and(|(own, _)| (base..own.last().map_or(base, |block| block.reach)).contains(&z))
        };
        self.storeys
            .iter()
            .flatten()
            .any(|&base| Some(base) > storey && claims(base, 1e-6) && claims(base, -1e-6))
    }

    /// One storey's own blocks over a point, and whether it is a stairwell there.
    fn own(&self, storey: Storey, point: Point) -> Option<(Vec<Block<'_>>, bool)> {
        let at = (point[0].floor() as i32, point[1].floor() as i32);
        let (keys, mut shelter) = self.layers.sheltered_at(storey, point);
        let mut keys = keys?;
        let mut slid = [0.0; 2];
        if let Some(Sliding { corner, under, .. }) = self.sliding.as_ref().filter(|it| it.cells.contains(&at))
        {
            match (0..2).all(|axis| (corner[axis]..corner[axis] + 1.0).contains(&point[axis])) {
                true => slid = *corner,
                false => (keys, shelter) = (Keys::of(under), None),
            }
        }
        let top = self.layers.top(storey, at, &keys);
        let mut own = blocks_of(&keys, storey, top, slid);
        for lift in own.iter_mut().filter(|block| block.is_lift && storey.is_none()) {
            lift.risen = self.openings.get(&at).copied().unwrap_or(0.0);
        }
        if let Some(roof) =
            shelter.filter(|roof| keys.top.map_or(top, |_| keys.ranges[2][1]) < roof.ranges[1][0])
        {
            own.extend(blocks_of(&roof, storey, self.layers.top(storey, at, &roof), slid).pop());
        }
        Some((own, keys.wall.is_none() && !keys.has_floor))
    }

    /// The same, with the sky's ground wherever no block reaches down for ever.
    pub fn shown_at(&self, point: Point) -> Vec<Block<'_>> {
        let (mut blocks, sky) = (self.at(point), &self.layers.map.sky);
        let lowest = blocks.first().map_or(f64::INFINITY, |block| block.bottom);
        if let Some(floor) = sky.ground.as_ref().filter(|_| lowest > f64::NEG_INFINITY) {
            let mut ground = self.layers.defaults(Some(0.0));
            (ground.floor, ground.has_floor, ground.floor_height) =
                (floor, true, sky.ground_height.min(lowest));
            (ground.ceiling, ground.side, ground.lift) = (None, None, None);
            blocks.splice(..0, blocks_of(&ground, None, 0.0, [0.0; 2]));
        }
        blocks
    }

    /// The blocks over the first of two points, with what the bottom and the top of each gain by the second. There
    /// are none if they do not run straight from one to the other.
    pub fn between(&self, [from, to]: [Point; 2]) -> Option<Vec<(Block<'_>, [f64; 2])>> {
        let at = |share: f64| self.shown_at([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
        if !self.slopes {
            return Some(at(0.5).into_iter().map(|block| (block, [0.0; 2])).collect());
        }
        const SHARES: [f64; 4] = [1e-5, 0.382, 0.618, 1.0 - 1e-5];
        let samples = SHARES.map(at);
        samples.iter().all(|blocks| blocks.len() == samples[0].len()).then_some(())?;
        let run = |heights: [f64; 4]| {
            let gain = if heights[0].is_finite() {
                (heights[3] - heights[0]) / (SHARES[3] - SHARES[0])
            } else {
                0.0
            };
            let first = heights[0] - gain * SHARES[0];
            let is_straight =
                |n: usize| heights[n] == first || (first + gain * SHARES[n] - heights[n]).abs() < 1e-9;
            (is_straight(1) && is_straight(2)).then_some((first, gain))
        };
        let block = |n: usize| {
            let (bottom, top) = (
                run(samples.each_ref().map(|it| it[n].bottom))?,
                run(samples.each_ref().map(|it| it[n].top))?,
            );
            Some((Block { bottom: bottom.0, top: top.0, ..samples[1][n] }, [bottom.1, top.1]))
        };
        (0..samples[0].len()).map(block).collect()
    }

    /// The lines, other than the grid's, along which the blocks may change.
    pub fn borders(&self) -> Vec<[Point; 2]> {
        let mut borders: Vec<_> =
            self.layers.map.shapes.iter().filter(|shape| leaf(shape).is_none()).flat_map(edges).collect();
        if let Some(Sliding { corner: [x, y], .. }) = self.sliding {
            let corners = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
            borders.extend((0..4).map(|n| [corners[n], corners[(n + 1) % 4]]));
        }
        borders
    }

    /// What the outlines give the face of a storey's block at a point: its texture, and its `u`.
    pub fn outline(&self, storey: Storey, point: Point, right: Point) -> (Option<&'a Texture>, Option<f64>) {
        let is_on_grid =
            (0..2).any(|axis| right[axis].abs() < 1e-9 && (point[axis] - point[axis].round()).abs() < 1e-7);
        let mut through = Vec::new();
        for shape in self
            .layers
            .map
            .shapes
            .iter()
            .filter(|it| leaf(it).is_none() && !(is_on_grid && it.outline.is_empty()))
        {
            let mut before = 0.0;
            for (number, line) in edges(shape).enumerate() {
                let ([along, aside], length) = (place(line, point), place(line, line[1])[0]);
                let sign = place(line, [point[0] + right[0], point[1] + right[1]])[0] - along;
                if aside.abs() < 1e-7 && (0.0..length).contains(&along) && sign.abs() > 1.0 - 1e-9 {
                    through.push((
                        shape.base,
                        shape.outline.get(number).or(shape.outline.first()),
                        (before + along) * sign.signum(),
                    ));
                }
                before += length;
            }
        }
        let chosen =
            |storey: Storey| through.iter().filter(|it| it.0 == storey).max_by_key(|it| it.1.is_some());
        match chosen(storey) {
            Some(&(_, texture, u)) => (texture, Some(u)),
            None => {
                (None, through.last().filter(|_| !is_on_grid).and_then(|last| chosen(last.0)).map(|it| it.2))
            }
        }
    }

    /// The doors and panes of a cell, on every storey.
    pub fn sheets(&self, at: (i32, i32)) -> impl Iterator<Item = Sheet<'_>> {
        self.storeys.iter().filter_map(move |&storey| {
            let cell = self.layers.cell(storey, at).filter(|cell| cell.wall.is_none())?;
            let texture = cell.pane.as_ref().or(cell.door.as_ref())?;
            let (x, y) = (f64::from(at.0), f64::from(at.1));
            let opening = self.openings.get(&at).filter(|_| storey.is_none()).copied().unwrap_or(0.0);
            let (line, u) = match cell.along? {
                Axis::X => ([[x + opening, y + 0.5], [x + 1.0, y + 0.5]], x),
                Axis::Y => ([[x + 0.5, y + opening], [x + 0.5, y + 1.0]], y),
            };
            let middle =
                self.layers.at(storey, [x + 0.500_002, y + 0.500_001]).filter(|keys| keys.wall.is_none());
            // Over a hole, a shape starts from the defaults, which have no door.
            let is_kept = |_: &Keys| !self.layers.is_holed(storey, [x + 0.500_002, y + 0.500_001]);
            let (keys, base) = (middle.filter(is_kept).unwrap_or(Keys::of(cell)), storey.unwrap_or(0.0));
            let (bottom, top) = (base + keys.ranges[0][0], base + keys.ranges[1][1]);
            (opening < 1.0).then_some(Sheet { line, u, whole: [u, u + 1.0], bottom, top, texture, storey })
        })
    }

    /// The doors and panes that are shapes.
    pub fn lines(&self) -> Vec<Sheet<'_>> {
        let mut sheets = Vec::new();
        for (number, shape) in self.layers.map.shapes.iter().enumerate() {
            let Some((texture, _)) = leaf(shape) else { continue };
            let middle = [0, 1].map(|axis| shape.points[0][axis].midpoint(shape.points[1][axis]));
            let there = self.layers.at(shape.base, middle).filter(|keys| keys.wall.is_none());
            let (keys, base) = (
                there.unwrap_or(self.layers.defaults(shape.base)).with(shape, middle),
                shape.base.unwrap_or(0.0),
            );
            let (bottom, top) = (base + keys.ranges[0][0], base + keys.ranges[1][1]);
            let whole = [0.0, edges(shape).map(|line| place(line, line[1])[0]).sum()];
            let (mut before, opening) = (0.0, self.line_openings.get(&number).copied().unwrap_or(0.0));
            for line @ [from, to] in edges(shape).filter(|_| opening < 1.0) {
                let end = [0, 1].map(|axis| to[axis] + (from[axis] - to[axis]) * opening);
                sheets.push(Sheet {
                    line: [from, end],
                    u: before + opening * whole[1],
                    whole,
                    bottom,
                    top,
                    texture,
                    storey: shape.base,
                });
                before += place(line, to)[0];
            }
        }
        sheets
    }

    /// Whether a point is in a solid, a door or a pane, or so near one that its view is undefined.
    pub fn touch(&self, [x, y, z]: [f64; 3]) -> bool {
        const NEAR: f64 = 1e-4;
        let has_z = |block: &Block| (block.bottom - NEAR..block.top + NEAR).contains(&z);
        (0..16).map(|n| (0.1 + f64::from(n) * 0.39).sin_cos()).any(|(dx, dy)| {
            let [near_x, near_y] = [x + dx * NEAR, y + dy * NEAR];
            let mut sheets = self.sheets((near_x.floor() as i32, near_y.floor() as i32)).chain(self.lines());
            self.shown_at([near_x, near_y]).iter().any(has_z)
                || sheets.any(|sheet| place(sheet.line, [x, y])[1].abs() < NEAR)
        })
    }
}

/// How far a point is along a line, and how far to one side of it. A line with no length is nowhere near.
pub fn place([from, to]: [Point; 2], point: Point) -> Point {
    let ([dx, dy], [x, y]) = ([to[0] - from[0], to[1] - from[1]], [point[0] - from[0], point[1] - from[1]]);
    if from == to { [0.0, 1.0] } else { [x * dx + y * dy, x * dy - y * dx].map(|it| it / dx.hypot(dy)) }
}

fn blocks_of<'a>(keys: &Keys<'a>, storey: Storey, top: f64, slid: Point) -> Vec<Block<'a>> {
    let (base, bottom) = (storey.unwrap_or(0.0), storey.map_or(f64::NEG_INFINITY, |_| 0.0));
    let block = |bottom: f64, top: f64, upper, lower, sides| {
        let (bottom, top) = (base + bottom, base + top);
        Block {
            bottom,
            top,
            upper,
            lower,
            sides,
            slid,
            risen: 0.0,
            storey,
            is_slab: false,
            reach: top,
            is_lift: false,
        }
    };
    if let Some(sides @ [north, ..]) = keys.wall {
        return vec![block(bottom, top, keys.roof.unwrap_or(north), north, sides.each_ref())];
    }
    let floor =
        block(bottom, keys.floor_height, keys.floor, keys.floor, [keys.side.unwrap_or(keys.floor); 4]);
    let reach = keys.lift.map_or(floor.top, |lift| floor.top + (lift - keys.ranges[0][0]).max(0.0));
    let floor = keys.has_floor.then_some(Block { reach, is_lift: keys.lift.is_some(), ..floor });
    let slab = keys.ceiling.map(|ceiling| {
        let (roof, sides) = (keys.roof.unwrap_or(ceiling), [keys.side.unwrap_or(ceiling); 4]);
        Block { is_slab: true, ..block(keys.ceiling_height, top, roof, ceiling, sides) }
    });
    floor.into_iter().chain(slab).collect()
}

/// A storey's part replaces whatever lies above its base, up to and including the top of its highest solid.
fn replaced<'a>(old: Vec<Block<'a>>, own: Vec<Block<'a>>, base: f64, is_well: bool) -> Vec<Block<'a>> {
    let end = own.last().map_or(base, |block| block.reach);
    let is_ceiling = |block: &Block| block.is_slab && block.bottom == base;
    let rises_through = |block: &Block| block.is_lift && is_well && block.bottom < base;
    let below = old.iter().filter(|block| block.bottom < base || is_ceiling(block) && !is_well);
    let below = below.map(|block| Block {
        top: if rises_through(block) { block.top } else { block.top.min(base) },
        ..*block
    });
    let above =
        old.iter().filter(|block| block.top > end && !(is_ceiling(block) && is_well || rises_through(block)));
    below.chain(own).chain(above.map(|block| Block { bottom: block.bottom.max(end), ..*block })).collect()
}

/// Where the highest solid of a cell of the ground ends.
pub fn top(map: &Map, at: (i32, i32), cell: &Cell) -> f64 {
    Layers::new(map).top(None, at, &Keys::of(cell))
}
