//! Seeded random levels, with every kind of cell next to every other.

use std::collections::HashMap;
use std::ops::Range;

use fastrand::Rng;
use skycaster::{Axis, Camera, Cell, Light, Map, Texture, Thing};

use super::pictures::{Picture, Size, places};

/// The seeds of a property test. `SKYCASTER_EFFORT=100` tries a hundred times as many, and `SKYCASTER_SEED=7` just that one.
pub fn seeds(count: u64) -> Range<u64> {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    number("SKYCASTER_SEED").map_or(0..count * number("SKYCASTER_EFFORT").unwrap_or(1), |seed| seed..seed + 1)
}

pub fn between(random: &mut Rng, range: Range<f64>) -> f64 {
    range.start + random.f64() * (range.end - range.start)
}

/// What a level may hold, besides walls, floors, slabs and void.
#[derive(Clone, Copy, Default)]
pub struct Recipe {
    /// Panes, doors and lifts.
    pub fittings: bool,
    pub sprites: bool,
    /// Point lights, cells of differing brightness, and coloured fog.
    pub lights: bool,
    /// A large grid, nearly all plain, so that rays skip far.
    pub sparse: bool,
    /// Shapes, storeys, placed textures, and ground beyond the map.
    pub shapes: bool,
    /// Sloped floors, ceilings and roofs, on the cells and on any shapes.
    pub slopes: bool,
}

impl Recipe {
    pub const EVERYTHING: Self =
        Self { fittings: true, sprites: true, lights: true, sparse: false, shapes: false, slopes: false };
}

pub struct Level {
    pub map: Map,
    /// What each texture was made from, as `0xAARRGGBB`.
    pub texels: HashMap<Texture, Picture>,
}

/// Textures of noise, so that a wrong texel is a wrong colour.
pub(super) struct Palette {
    pub opaque: Vec<Texture>,
    /// One opaque, one cut out and one translucent.
    pub masked: Vec<Texture>,
}

impl Level {
    pub fn new(random: &mut Rng, recipe: Recipe) -> Self {
        let sides = if recipe.sparse { 20..150 } else { 1..13 };
        let map = Map::new(random.usize(sides.clone()), random.usize(sides)).unwrap();
        let mut level = Self { map, texels: HashMap::new() };
        let alphas: [&[u32]; 3] = [&[255], &[0, 255], &[0, 1, 90, 128, 200, 254, 255]];
        let mut palette = Palette {
            opaque: (0..5).map(|_| level.noise(random, &[255])).collect(),
            masked: alphas.iter().map(|alphas| level.noise(random, alphas)).collect(),
        };
        if recipe.shapes {
            level.place_textures(random, &mut palette, recipe);
        }
        let usual = palette.floor(random, recipe);
        let variety = if recipe.sparse { between(random, 0.0..0.03) } else { between(random, 0.1..1.0) };
        for (x, y) in level.cells() {
            let cell =
                if random.f64() < variety { palette.cell(random, recipe) } else { Some(usual.clone()) };
            level.map.set_cell(x, y, cell).unwrap();
        }
        if recipe.shapes {
            level.add_shapes(random, &palette, recipe);
        }
        if recipe.slopes {
            level.add_slopes(random);
        }
        if recipe.sprites {
            level.map.things = (0..random.usize(1..25)).map(|_| level.thing(random, &palette)).collect();
        }
        if recipe.lights {
            level.map.lights = (0..random.usize(1..5)).map(|_| level.light(random)).collect();
            level.map.atmosphere.fog = random.u32(..1 << 24);
            level.map.atmosphere.fog_distance = between(random, 2.0..40.0);
        }
        level
    }

    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        places((self.map.width(), self.map.height())).map(|(x, y)| (x as i32, y as i32))
    }

    /// A point on the grid.
    pub fn point(&self, random: &mut Rng) -> [f64; 2] {
        [self.map.width(), self.map.height()].map(|side| random.f64() * side as f64)
    }

    fn noise(&mut self, random: &mut Rng, alphas: &[u32]) -> Texture {
        const SIZES: [Size; 10] =
            [(1, 1), (2, 2), (3, 5), (7, 4), (1, 9), (16, 16), (64, 64), (33, 100), (130, 17), (1024, 3)];
        let size = random.choice(SIZES).unwrap();
        let (width, height) = if random.bool() { size } else { (size.1, size.0) };
        let picture = Picture::from_fn((width, height), |_| {
            random.choice(alphas).unwrap() << 24 | random.u32(..1 << 24)
        });
        self.texture(picture)
    }

    pub fn texture(&mut self, picture: Picture) -> Texture {
        let (width, height) = picture.size;
        let texture = Texture::from_pixels(width as u32, height as u32, &picture.pixels).unwrap();
        self.texels.insert(texture.clone(), picture);
        texture
    }

    pub(super) fn thing(&self, random: &mut Rng, palette: &Palette) -> Thing {
        let [x, y] = self.point(random);
        let mut thing = Thing::new(pick(random, &palette.masked), x, y);
        let aspect = f64::from(thing.sprite.width()) / f64::from(thing.sprite.height());
        let largest = if random.u8(..8) == 0 { 9.0 } else { 1.5 };
        thing.height = (between(random, 0.2..largest) / aspect.max(1.0)).max(0.001);
        thing.z = (random.u8(..3) == 0).then(|| between(random, -1.0..4.0));
        thing.opacity = if random.u8(..4) == 0 { random.f64() } else { 1.0 };
        thing
    }

    pub fn light(&self, random: &mut Rng) -> Light {
        let [x, y] = self.point(random);
        let mut light = Light::new(x, y);
        light.z = random.bool().then(|| between(random, 0.0..4.0));
        (light.color, light.radius) = (random.u32(..1 << 24), between(random, 1.0..6.0));
        light.intensity = between(random, 0.2..3.0);
        light
    }

    /// On the grid, beside it or far above it, and perhaps inside a solid. One in four has round
    /// numbers, whose rays run along edges and through corners.
    pub fn camera(&self, random: &mut Rng) -> Camera {
        let [x, y] = self.point(random);
        let mut camera = match random.u8(..8) {
            0 => Camera::new(
                x + between(random, -20.0..20.0),
                y + between(random, -20.0..20.0),
                height(random, -3.0..6.0),
            ),
            1 => Camera::new(x, y, between(random, 5.0..60.0)),
            _ => Camera::new(x, y, between(random, -0.5..3.5)),
        };
        camera.heading = between(random, -360.0..360.0);
        (camera.pitch, camera.fov) = match random.u8(..4) {
            0 => (between(random, -85.0..85.0), between(random, 1.0..170.0)),
            _ => (between(random, -25.0..15.0), between(random, 50.0..120.0)),
        };
        if camera.z > 5.0 {
            camera.pitch = between(random, -85.0..-40.0);
        }
        if random.u8(..4) == 0 {
            [camera.x, camera.y, camera.z] =
                [camera.x, camera.y, camera.z].map(|at| (at * 2.0).round() / 2.0);
            (camera.heading, camera.pitch, camera.fov) = ((camera.heading / 45.0).round() * 45.0, 0.0, 90.0);
        }
        camera
    }
}

impl Palette {
    pub fn floor(&self, random: &mut Rng, recipe: Recipe) -> Cell {
        let mut cell = Cell::default();
        cell.floor = pick(random, &self.opaque);
        cell.floor_height = if random.bool() { 0.0 } else { height(random, -1.0..1.5) };
        cell.ceiling_height = cell.floor_height + height(random, 0.25..2.5);
        let mut perhaps = || random.bool().then(|| pick(random, &self.opaque));
        (cell.ceiling, cell.side, cell.roof) = (perhaps(), perhaps(), perhaps());
        let tops = [None, Some(cell.ceiling_height), Some(cell.ceiling_height + height(random, 0.0..1.5))];
        cell.top = random.choice(tops).unwrap();
        cell.light = if recipe.lights { random.f64() } else { 1.0 };
        cell
    }

    pub fn cell(&self, random: &mut Rng, recipe: Recipe) -> Option<Cell> {
        let mut cell = self.floor(random, recipe);
        cell.along = random.choice([Axis::X, Axis::Y]);
        match random.u8(..12) {
            0 => return None,
            1..4 => {
                // A wall hides what is behind it even if its texture has holes.
                let textures = if random.u8(..8) == 0 { &self.masked } else { &self.opaque };
                cell.wall = Some(std::array::from_fn(|_| pick(random, textures)));
                let tallest = if recipe.sparse { 30.0 } else { 5.0 };
                cell.top = random.bool().then(|| height(random, -0.5..tallest));
            }
            4 | 5 if recipe.fittings => cell.pane = Some(pick(random, &self.masked)),
            6 | 7 if recipe.fittings => cell.door = Some(pick(random, &self.masked)),
            8 if recipe.fittings => cell.lift = Some(cell.ceiling_height - height(random, 0.25..3.0)),
            _ => {}
        }
        Some(cell)
    }
}

pub(super) fn pick(random: &mut Rng, textures: &[Texture]) -> Texture {
    random.choice(textures).unwrap().clone()
}

/// Often a whole number of quarters, so that neighbours meet exactly.
pub(super) fn height(random: &mut Rng, range: Range<f64>) -> f64 {
    let height = between(random, range);
    if random.bool() { height } else { (height * 4.0).round() / 4.0 }
}

/// Mostly small, and seldom a multiple of any vector's width.
pub fn frame_size(random: &mut Rng) -> Size {
    match random.u8(..12) {
        0 => (random.usize(1..4), random.usize(1..4)),
        1 => (random.usize(1..20), random.usize(200..1200)),
        2 => (random.usize(300..2000), random.usize(1..12)),
        _ => (random.usize(30..130), random.usize(20..90)),
    }
}
