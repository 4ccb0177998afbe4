//! Small levels in flat colours, written as rows of text.

use skycaster::{Camera, Cell, Map, Texture, World};

pub const WALL: u32 = 0xc0_c0c0;
pub const FLOOR: u32 = 0x80_8080;
pub const CEILING: u32 = 0x60_6060;
pub const DOOR: u32 = 0x00_00ff;
pub const SPRITE: u32 = 0x00_ff00;

pub const ROOM: [&str; 7] = ["#######", "#.....#", "#.....#", "#.....#", "#.....#", "#.....#", "#######"];

/// An open floor, but for `change`.
pub fn floor(change: impl FnOnce(&mut Cell)) -> Cell {
    let mut cell = Cell::default();
    cell.floor = Texture::from_color(FLOOR);
    change(&mut cell);
    cell
}

/// A floor with a slab between two heights.
pub fn roofed(ceiling_height: f64, top: f64) -> Cell {
    floor(|cell| {
        (cell.ceiling, cell.ceiling_height, cell.top) =
            (Some(Texture::from_color(CEILING)), ceiling_height, Some(top));
    })
}

pub fn wall() -> Cell {
    floor(|cell| cell.wall = Cell::wall(Texture::from_color(WALL)).wall)
}

/// `#` is a wall, `.` an open floor, `r` a roofed one, `D` a door and a space void, unless `legend` differs.
pub fn map_of(rows: &[&str], legend: &[(char, Cell)]) -> Map {
    let door = floor(|cell| cell.door = Some(Texture::from_color(DOOR)));
    let usual = [('#', wall()), ('.', floor(|_| ())), ('r', roofed(1.0, 1.0)), ('D', door)];
    let mut map = Map::new(rows[0].len(), rows.len()).unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.chars()) {
            let cell = legend.iter().chain(&usual).find(|(known, _)| *known == symbol);
            assert_eq!(cell.is_none(), symbol == ' ', "{symbol:?} is not in the legend");
            map.set_cell(x, y, cell.map(|(_, cell)| cell.clone())).unwrap();
        }
    }
    map
}

pub fn world_of(rows: &[&str], legend: &[(char, Cell)]) -> World {
    World::new(&map_of(rows, legend)).unwrap()
}

/// A level eye with a field of view of 90°.
pub fn eye([x, y, z]: [f64; 3], heading: f64) -> Camera {
    let mut camera = Camera::new(x, y, z);
    (camera.heading, camera.fov) = (heading, 90.0);
    camera
}

pub fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.tick());
}
