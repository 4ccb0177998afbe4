//! Random shapes and storeys for a random level, with outlines that cross, touch and coincide.

use fastrand::Rng;
use skycaster::{CellKey, Map, Placement, Shape, World};

use super::levels::{Level, Palette, Recipe, between, height, pick};

impl Level {
    /// Gives about half of the textures a placement.
    pub(super) fn place_textures(&mut self, random: &mut Rng, palette: &mut Palette, recipe: Recipe) {
        for texture in palette.opaque.iter_mut().chain(&mut palette.masked) {
            let mut placement = Placement::default();
            placement.size = [(); 2].map(|()| height(random, 0.5..3.0));
            placement.offset = [(); 2].map(|()| height(random, -2.0..2.0));
            placement.scroll = [(); 2].map(|()| between(random, -1.0..1.0));
            placement.fit = random.u8(..3) == 0 && !recipe.slopes;
            if random.bool() {
                let picture = self.texels[texture].clone();
                *texture = texture.placed(placement).unwrap();
                self.texels.insert(texture.clone(), picture);
            }
        }
    }

    pub(super) fn add_shapes(&mut self, random: &mut Rng, palette: &Palette, recipe: Recipe) {
        self.map.defaults = palette.floor(random, recipe);
        self.map.sky.ground = (random.u8(..3) == 0).then(|| pick(random, &palette.opaque));
        self.map.sky.ground_height = height(random, -1.0..0.5);
        let mut bases = vec![None; 2];
        bases.extend((0..random.usize(..3)).map(|_| Some((between(random, 0.5..3.0) * 4.0).round() / 4.0)));
        for base in bases.clone().into_iter().flatten() {
            for (x, y) in random.choose_multiple(self.cells(), 8) {
                let mut cell = palette.cell(random, recipe);
                cell.iter_mut().for_each(|cell| cell.has_floor = random.u8(..5) > 0);
                self.attempt(|map| drop(map.set_storey_cell(base, x, y, cell)));
            }
        }
        // A lattice makes outlines meet each other and the grid.
        let lattice = random.choice([0.0, 1.0, 2.0, 4.0]).unwrap();
        for _ in 0..random.usize(1..10) {
            let mut shape = match random.u8(..6) {
                0 if recipe.fittings => self.line(random, palette),
                _ => self.area(random, palette, recipe, lattice),
            };
            shape.base = *random.choice(&bases).unwrap();
            self.attempt(|map| map.shapes.push(shape));
        }
    }

    /// Keeps a change if the level still goes together.
    pub(super) fn attempt(&mut self, change: impl FnOnce(&mut Map)) {
        let mut map = self.map.clone();
        change(&mut map);
        if World::new(&map).is_ok() {
            self.map = map;
        }
    }

    /// A point near another, on the grid.
    fn near(&self, random: &mut Rng, center: [f64; 2]) -> [f64; 2] {
        let size = [self.map.width(), self.map.height()];
        [0, 1].map(|axis| {
            between(random, (center[axis] - 4.0).max(0.0)..(center[axis] + 4.0).min(size[axis] as f64))
        })
    }

    /// A pane, or a door with a lock of its own.
    fn line(&self, random: &mut Rng, palette: &Palette) -> Shape {
        let (center, texture, is_door) = (self.point(random), pick(random, &palette.masked), random.bool());
        let count = if is_door { 2 } else { random.usize(2..5) };
        let mut line = Shape::new((0..count).map(|_| self.near(random, center)).collect());
        line.keys = match is_door {
            true => {
                vec![CellKey::Door(Some(texture)), CellKey::Lock(Some(self.map.shapes.len().to_string()))]
            }
            false => vec![CellKey::Pane(Some(texture))],
        };
        if random.bool() {
            line.keys.push(CellKey::FloorHeight(height(random, -0.5..1.0)));
            line.keys.push(CellKey::CeilingHeight(height(random, 1.25..3.0)));
        }
        line
    }

    fn area(&self, random: &mut Rng, palette: &Palette, recipe: Recipe, lattice: f64) -> Shape {
        let center = self.point(random);
        let snapped = |at: f64| if lattice == 0.0 { at } else { (at * lattice).round() / lattice };
        let corners: Vec<_> =
            (0..random.usize(3..7)).map(|_| self.near(random, center).map(snapped)).collect();
        let areas = self.map.shapes.iter().filter(|shape| !shape.keys.iter().any(is_leaf));
        let earlier = random.choice(areas.map(|shape| &shape.points).collect::<Vec<_>>());
        let mut area = match (random.u8(..8), earlier, &corners[..]) {
            (0, Some(points), _) => Shape::new(points.iter().rev().copied().collect()),
            (1 | 2, Some(points), &[corner, ..]) => Shape::new(vec![points[1], points[0], corner]),
            (3, ..) => Shape::circle(center.map(snapped), height(random, 0.25..2.5), random.usize(3..40)),
            (4, _, &[[x, y], [east, south], ..]) => {
                Shape::new(vec![[x, y], [east, y], [east, south], [x, south]])
            }
            _ => Shape::new(corners),
        };
        let mut texture = || pick(random, &palette.opaque);
        let (sides, [floor, ceiling, side, roof]) =
            ([(); 4].map(|()| texture()), [(); 4].map(|()| Some(texture())));
        let keys = [
            CellKey::Wall(random.bool().then_some(sides)),
            CellKey::Floor(floor.filter(|_| random.u8(..6) > 0)),
            CellKey::Ceiling(ceiling.filter(|_| random.bool())),
            CellKey::Side(side),
            CellKey::Roof(roof),
            CellKey::FloorHeight(height(random, -0.5..1.0)),
            CellKey::CeilingHeight(height(random, 1.25..3.0)),
            CellKey::Top(random.bool().then(|| height(random, 0.25..4.0))),
        ];
        area.keys = keys.into_iter().filter(|_| random.u8(..5) < 2).collect();
        area.keys.extend((recipe.lights && random.bool()).then(|| CellKey::Light(random.f64())));
        area.keys.extend(
            (recipe.fittings && random.u8(..8) == 0).then(|| CellKey::Lift(Some(height(random, 0.0..1.0)))),
        );
        let count = random.choice([0, 0, 1, area.points.len()]).unwrap();
        area.outline = (0..count).map(|_| pick(random, &palette.opaque)).collect();
        area.void = random.u8(..12) == 0;
        area
    }
}

pub(super) fn is_leaf(key: &CellKey) -> bool {
    matches!(key, CellKey::Pane(Some(_)) | CellKey::Door(Some(_)))
}
