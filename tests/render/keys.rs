//! The cell keys that the map format gives a point of one storey, for the ray tracer.

use std::cell::RefCell;
use std::collections::HashMap;

use skycaster::{Cell, CellKey, Map, Shape, Slope, Texture};

pub type Point = [f64; 2];
/// A storey's base, or `None` for the ground.
pub type Storey = Option<f64>;

#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub wall: Option<&'a [Texture; 4]>,
    pub floor: &'a Texture,
    pub has_floor: bool,
    pub ceiling: Option<&'a Texture>,
    pub side: Option<&'a Texture>,
    pub roof: Option<&'a Texture>,
    pub floor_height: f64,
    pub ceiling_height: f64,
    pub top: Option<f64>,
    /// The least and the most that each of those three is, anywhere in the cell or the shape that gave it.
    pub ranges: [[f64; 2]; 3],
    pub lift: Option<f64>,
    /// The shape that made its wall or slab.
    maker: Option<usize>,
}

/// The bits of a base, a column and a row.
type StoreyCell = (Option<u64>, i32, i32);

pub struct Layers<'a> {
    pub map: &'a Map,
    /// A point in each part that the outlines divide the cell into.
    samples: RefCell<HashMap<(i32, i32), Vec<Point>>>,
    /// The highest ceiling in and beside a cell, or the cells of a shape.
    by_cell: RefCell<HashMap<StoreyCell, f64>>,
    by_shape: RefCell<HashMap<usize, f64>>,
}

impl<'a> Keys<'a> {
    pub fn of(cell: &'a Cell) -> Self {
        let Cell { has_floor, floor_height, ceiling_height, top, lift, .. } = *cell;
        let (wall, floor) = (cell.wall.as_ref(), &cell.floor);
        let [ceiling, side, roof] = [&cell.ceiling, &cell.side, &cell.roof].map(Option::as_ref);
        Self {
            wall,
            floor,
            has_floor,
            ceiling,
            side,
            roof,
            floor_height,
            ceiling_height,
            top,
            ranges: [floor_height, ceiling_height, top.unwrap_or(f64::NAN)].map(|z| [z; 2]),
            lift,
            maker: None,
        }
    }

    /// Those of a cell that may slope, at a point in it.
    pub fn at(cell: &'a Cell, point: Point) -> Self {
        let [x, y] = point.map(f64::floor);
        let (mut keys, outline) = (Self::of(cell), [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]]);
        for (which, slope) in
            [&cell.floor_slope, &cell.ceiling_slope, &cell.top_slope].into_iter().enumerate()
        {
            slope.iter().for_each(|slope| keys.set(which, sloped(slope, &outline, point)));
        }
        keys
    }

    fn set(&mut self, which: usize, (z, range): (f64, [f64; 2])) {
        self.ranges[which] = range;
        match which {
            0 => self.floor_height = z,
            1 => self.ceiling_height = z,
            _ => self.top = Some(z),
        }
    }

    pub fn is_roofed(&self) -> bool {
        self.wall.is_none() && self.ceiling.is_some()
    }

    pub fn with(mut self, shape: &'a Shape, point: Point) -> Self {
        for key in &shape.keys {
            match key {
                CellKey::Wall(wall) => self.wall = wall.as_ref(),
                CellKey::Floor(floor) => {
                    (self.floor, self.has_floor) = (floor.as_ref().unwrap_or(self.floor), floor.is_some())
                }
                CellKey::Ceiling(ceiling) => self.ceiling = ceiling.as_ref(),
                CellKey::Side(side) => self.side = side.as_ref(),
                CellKey::Roof(roof) => self.roof = roof.as_ref(),
                &CellKey::FloorHeight(z) => self.set(0, (z, [z; 2])),
                &CellKey::CeilingHeight(z) => self.set(1, (z, [z; 2])),
                &CellKey::Top(Some(z)) => self.set(2, (z, [z; 2])),
                CellKey::Top(None) => self.top = None,
                CellKey::FloorSlope(slope) => self.set(0, sloped(slope, &shape.points, point)),
                CellKey::CeilingSlope(slope) => self.set(1, sloped(slope, &shape.points, point)),
                CellKey::TopSlope(slope) => self.set(2, sloped(slope, &shape.points, point)),
                CellKey::Lift(lift) => self.lift = *lift,
                _ => {}
            }
        }
        self
    }
}

/// The height of a slope at a point, and its range within an outline.
fn sloped(slope: &Slope, outline: &[Point], point: Point) -> (f64, [f64; 2]) {
    let range = |all: &mut dyn Iterator<Item = f64>| {
        all.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
    };
    let sides = [0, 1].map(|axis| range(&mut outline.iter().map(|corner| corner[axis])));
    let height = |point: Point| {
        let [u, v] = [0, 1].map(|axis| (point[axis] - sides[axis][0]) / (sides[axis][1] - sides[axis][0]));
        match *slope {
            Slope::WestToEast([west, east]) => west + (east - west) * u,
            Slope::NorthToSouth([north, south]) => north + (south - north) * v,
            Slope::Through(corners) => among(corners, point),
            Slope::Corners([nw, ne, sw, se]) => {
                let [nw, ne, sw, se] = [[0.0, 0.0, nw], [1.0, 0.0, ne], [0.0, 1.0, sw], [1.0, 1.0, se]];
                let triangle = match (nw[2] - se[2]).abs() <= (ne[2] - sw[2]).abs() {
                    true => [nw, se, if u > v { ne } else { sw }],
                    false => [ne, sw, if u + v < 1.0 { nw } else { se }],
                };
                among(triangle, [u, v])
            }
            _ => unreachable!("the tracer knows every slope"),
        }
    };
    match slope {
        Slope::Corners(heights) => (height(point), range(&mut heights.iter().copied())),
        _ => (height(point), range(&mut outline.iter().copied().map(height))),
    }
}

/// The height at a point of a triangle's plane: that of each corner, weighted by the area opposite it.
fn among(corners: [[f64; 3]; 3], [x, y]: Point) -> f64 {
    let weights = [0, 1, 2].map(|n| {
        let (a, b) = (corners[(n + 1) % 3], corners[(n + 2) % 3]);
        (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x)
    });
    (0..3).map(|n| weights[n] * corners[n][2]).sum::<f64>() / weights.iter().sum::<f64>()
}

/// The texture of a pane or a door, and whether it is a door.
pub fn leaf(shape: &Shape) -> Option<(&Texture, bool)> {
    shape.keys.iter().find_map(|key| match key {
        CellKey::Pane(texture) => texture.as_ref().zip(Some(false)),
        CellKey::Door(texture) => texture.as_ref().zip(Some(true)),
        _ => None,
    })
}

/// An area's outline closes, and a line does not.
pub fn edges(shape: &Shape) -> impl Iterator<Item = [Point; 2]> {
    let count = shape.points.len();
    (0..count - usize::from(leaf(shape).is_some()))
        .map(move |n| [shape.points[n], shape.points[(n + 1) % count]])
}

/// Where a line is at some `x`, if it gets there.
fn y_at([from, to]: [Point; 2], x: f64) -> Option<f64> {
    ((from[0] <= x) != (to[0] <= x)).then(|| from[1] + (to[1] - from[1]) * (x - from[0]) / (to[0] - from[0]))
}

fn holds(shape: &Shape, [x, y]: Point) -> bool {
    leaf(shape).is_none()
        && edges(shape).filter(|&edge| y_at(edge, x).is_some_and(|it| it < y)).count() % 2 == 1
}

/// The middles of the parts that some places divide a cell's side into.
fn middles(start: i32, places: impl Iterator<Item = f64>) -> Vec<f64> {
    let side = f64::from(start)..f64::from(start + 1);
    let mut places: Vec<_> = places.filter(|at| side.contains(at)).chain([side.start, side.end]).collect();
    places.sort_by(f64::total_cmp);
    places.windows(2).filter(|pair| pair[1] - pair[0] > 1e-7).map(|pair| pair[0].midpoint(pair[1])).collect()
}

impl<'a> Layers<'a> {
    pub fn new(map: &'a Map) -> Self {
        let (samples, by_cell, by_shape) = Default::default();
        Self { map, samples, by_cell, by_shape }
    }

    pub fn cell(&self, storey: Storey, (x, y): (i32, i32)) -> Option<&'a Cell> {
        storey.map_or(self.map.cell(x, y), |base| self.map.storey_cell(base, x, y))
    }

    pub fn defaults(&self, storey: Storey) -> Keys<'a> {
        let all = Keys::of(&self.map.defaults);
        if storey.is_none() {
            all
        } else {
            Keys {
                wall: None,
                top: None,
                floor_height: 0.0,
                ceiling_height: 1.0,
                ranges: [[0.0; 2], [1.0; 2], [0.0; 2]],
                ..all
            }
        }
    }

    /// The roofed cell whose roof a wall of the grid stands under.
    fn shelter(&self, storey: Storey, (x, y): (i32, i32)) -> Option<Keys<'a>> {
        let top = self.cell(storey, (x, y)).filter(|cell| cell.wall.is_some())?.top?;
        let end = |(east, south): (i32, i32)| {
            let way = (1..=4)
                .map(|steps| (steps, self.cell(storey, (x + east * steps, y + south * steps)).map(Keys::of)));
            way.into_iter().find(|(_, keys)| keys.is_none_or(|it| it.wall.is_none() || it.top != Some(top)))
        };
        let ends: Vec<_> = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter_map(end).collect();
        let is_indoors =
            ends.iter().all(|(_, keys)| keys.is_some_and(|it| it.wall.is_some() || it.is_roofed()));
        let roofs = ends
            .into_iter()
            .filter(|(_, keys)| keys.is_some_and(|it| it.is_roofed() && it.ceiling_height > top));
        roofs.min_by_key(|(steps, _)| *steps).filter(|_| is_indoors)?.1
    }

    pub fn at(&self, storey: Storey, point: Point) -> Option<Keys<'a>> {
        self.sheltered_at(storey, point).0
    }

    /// The keys at a point, and for a wall those of any roof that it stands under.
    pub fn sheltered_at(&self, storey: Storey, point: Point) -> (Option<Keys<'a>>, Option<Keys<'a>>) {
        let at = (point[0].floor() as i32, point[1].floor() as i32);
        let cell = self.cell(storey, at);
        let (mut keys, mut shelter) = (cell.map(|cell| Keys::at(cell, point)), self.shelter(storey, at));
        if cell.is_some_and(|cell| cell.push && cell.wall.is_some()) {
            return (keys, shelter);
        }
        for (number, shape) in
            self.map.shapes.iter().enumerate().filter(|(_, it)| it.base == storey && holds(it, point))
        {
            let mut laid = keys.unwrap_or_else(|| self.defaults(storey)).with(shape, point);
            let gives = |key: &CellKey| {
                matches!(key, CellKey::Wall(Some(_)))
                    || matches!(key, CellKey::Ceiling(_)) && laid.is_roofed()
            };
            let kind = |keys: Keys| (keys.wall.is_some(), keys.is_roofed());
            if keys.map(kind) != Some(kind(laid)) || shape.keys.iter().any(gives) {
                laid.maker = Some(number);
            }
            let builds = shape.keys.iter().any(|key| matches!(key, CellKey::Wall(Some(_))));
            let roofs = shape.keys.iter().any(|key| matches!(key, CellKey::Ceiling(Some(_))));
            let bare = keys.filter(|_| roofs && !builds).map(|wall| Keys { wall: None, top: None, ..wall });
            let before = if keys.is_some_and(|it| it.wall.is_some()) {
                shelter.or(bare)
            } else {
                keys.filter(Keys::is_roofed)
            };
            shelter = before.filter(|_| laid.wall.is_some() && !shape.void).map(|old| {
                let new = Keys {
                    wall: None,
                    maker: if roofs { Some(number) } else { old.maker },
                    ..old.with(shape, point)
                };
                if roofs && !builds {
                    new
                } else {
                    Keys {
                        top: old.top,
                        ranges: [new.ranges[0], new.ranges[1], old.ranges[2]],
                        roof: old.roof,
                        side: old.side,
                        ..new
                    }
                }
            });
            shelter
                .iter_mut()
                .for_each(|roof| roof.top = roof.top.filter(|&top| top >= roof.ceiling_height - 1e-9));
            (keys, shelter) = ((!shape.void).then_some(laid), shelter.filter(Keys::is_roofed));
        }
        (keys, shelter)
    }

    pub fn is_holed(&self, storey: Storey, point: Point) -> bool {
        self.map.shapes.iter().any(|shape| shape.void && shape.base == storey && holds(shape, point))
    }

    /// Where the highest solid of some keys ends, in a cell, from their storey's base.
    pub fn top(&self, storey: Storey, cell: (i32, i32), keys: &Keys) -> f64 {
        if keys.wall.is_none() && !keys.is_roofed() {
            return keys.floor_height;
        }
        keys.top.unwrap_or_else(|| {
            let highest =
                keys.maker.map_or_else(|| self.around_cell(storey, cell), |shape| self.around_shape(shape));
            highest.max(if keys.wall.is_some() { 1.0 } else { keys.ceiling_height })
        })
    }

    fn around_cell(&self, storey: Storey, (x, y): (i32, i32)) -> f64 {
        *self.by_cell.borrow_mut().entry((storey.map(f64::to_bits), x, y)).or_insert_with(|| {
            let around = (0..9).flat_map(|n| self.samples((x - 1 + n % 3, y - 1 + n / 3)));
            let roofed = around.filter_map(|point| self.at(storey, point)).filter(Keys::is_roofed);
            roofed.map(|keys| keys.ranges[1][1]).fold(f64::NEG_INFINITY, f64::max)
        })
    }

    fn around_shape(&self, number: usize) -> f64 {
        *self.by_shape.borrow_mut().entry(number).or_insert_with(|| {
            let (shape, width) = (&self.map.shapes[number], self.map.width() as i32);
            let along = |[from, to]: [Point; 2]| {
                (0..=400).map(move |n| {
                    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(n) / 400.0)
                })
            };
            // An outline with nothing inside it touches cells too.
            let outline: Vec<_> = edges(shape)
                .flat_map(along)
                .filter(|point| point.iter().all(|at| (at - at.round()).abs() > 1e-6))
                .collect();
            let touches = |&cell: &(i32, i32)| {
                outline.iter().any(|&[x, y]| (x as i32, y as i32) == cell)
                    || self.samples(cell).into_iter().any(|point| holds(shape, point))
            };
            let cells = (0..width * self.map.height() as i32).map(|n| (n % width, n / width)).filter(touches);
            cells.map(|cell| self.around_cell(shape.base, cell)).fold(f64::NEG_INFINITY, f64::max)
        })
    }

    /// Between two places where lines end or cross, the lines lie one above another.
    fn samples(&self, (x, y): (i32, i32)) -> Vec<Point> {
        let make = || {
            let sides = [y, y + 1].map(|y| [x, x + 1].map(|x| [x, y].map(f64::from)));
            let is_near = |[from, to]: &[Point; 2]| {
                (0..2).all(|axis| {
                    from[axis].min(to[axis]) <= sides[1][1][axis]
                        && from[axis].max(to[axis]) >= sides[0][0][axis]
                })
            };
            let lines: Vec<_> = self.map.shapes.iter().flat_map(edges).filter(is_near).chain(sides).collect();
            let crossing = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
                let side = |p: Point| (d[0] - c[0]) * (p[1] - c[1]) - (d[1] - c[1]) * (p[0] - c[0]);
                Some(side(a) / (side(a) - side(b)))
                    .filter(|share| (0.0..=1.0).contains(share))
                    .map(|share| a[0] + (b[0] - a[0]) * share)
            };
            let crossings =
                lines.iter().flat_map(|&one| lines.iter().filter_map(move |&other| crossing(one, other)));
            let columns = middles(x, lines.iter().flatten().map(|end| end[0]).chain(crossings));
            let column = |x: f64| {
                middles(y, lines.iter().filter_map(|&line| y_at(line, x))).into_iter().map(move |y| [x, y])
            };
            columns.into_iter().flat_map(column).collect()
        };
        self.samples.borrow_mut().entry((x, y)).or_insert_with(make).clone()
    }
}
