//! Water, against the same level without it: a pixel is tinted just where its ray crosses the surface first.

use fastrand::Rng;
use skycaster::{Camera, Cell, CellKey, Frame, GBuffer, Map, Shape, Slope, Texture, Thing, World};

use crate::common::pictures::{places, renderer};

const SIZE: (usize, usize) = (96, 64);
const LEVEL: f64 = -0.1;
const BLUE: u32 = 0xff;

/// Nothing in it has any blue but its water.
fn pools(random: &mut Rng, water: Option<Texture>) -> Map {
    let (mut map, red) = (Map::new(20, 20).unwrap(), Texture::from_color(0xc0_0000));
    for (x, y) in (0..400).map(|at| (at % 20, at / 20)) {
        let mut cell = Cell::default();
        (cell.floor, cell.ceiling, cell.ceiling_height) = (red.clone(), Some(red.clone()), 2.0);
        (cell.water, cell.water_height, cell.floor_height) = (water.clone(), LEVEL, -1.0);
        match random.u8(..12) {
            _ if x % 19 == 0 || y % 19 == 0 => cell = Cell::wall(red.clone()),
            0 => cell.floor_height = 0.0,
            1 => cell.floor_height = -0.3,
            2 => cell.floor_slope = Some(Slope::WestToEast([-0.5, 0.2]).into()),
            3 => (cell.door, cell.ceiling_height) = (Some(red.clone()), 0.5),
            4 => map.things.push(Thing::new(red.clone(), f64::from(x) + 0.5, f64::from(y) + 0.5)),
            _ => {}
        }
        map.set_cell(x, y, Some(cell)).unwrap();
    }
    let mut island = Shape::circle([4.0 + 12.0 * random.f64(), 10.0], 1.7, 7);
    island.keys.push(CellKey::FloorHeight(0.1));
    map.shapes.push(island);
    map
}

#[test]
fn water_lies_over_just_what_is_beyond_its_surface() {
    let (mut wet, mut wrong) = (0, 0);
    for seed in 0..40 {
        let world = World::new(&pools(&mut Rng::with_seed(seed), Some(Texture::from_color(BLUE)))).unwrap();
        let random = &mut Rng::with_seed(seed + 99);
        let [x, y] = [(); 2].map(|()| 2.0 + 16.0 * random.f64());
        let mut camera =
            Camera::new(x, y, world.ground(x, y).unwrap() + 0.05 + 0.25 * f64::from(random.u8(..6)));
        camera.heading = 360.0 * random.f64();
        if world.cell(x as i32, y as i32).is_some_and(|cell| camera.z > cell.ceiling_height) {
            continue;
        }
        let (mut frame, mut gbuffer) = (Frame::new(SIZE.0, SIZE.1).unwrap(), GBuffer::default());
        renderer(|settings| settings.fullbright = true).render_with(
            &world,
            &camera,
            &mut frame,
            &mut gbuffer,
        );
        for (number, (column, row)) in places(SIZE).enumerate() {
            let ray = camera.ray([column as f64 + 0.5, row as f64 + 0.5], SIZE.into());
            let way = (LEVEL - camera.z) / ray[2];
            let point = [x + way * ray[0], y + way * ray[1], LEVEL];
            let (depth, seen) =
                (camera.project(point, SIZE.into()).map(|it| it[2]), gbuffer.depths()[number]);
            // Over the top of a low door's cell, and beyond the walls, is the sky.
            if seen.is_finite() {
                let is_wet = way > 0.0 && depth.is_some_and(|depth| depth < seen.into());
                let blue = frame.pixels()[number] & BLUE;
                wet += usize::from(is_wet);
                wrong += usize::from(if is_wet { !(150..170).contains(&blue) } else { blue != 0 });
            }
        }
    }
    assert!(wet > 20_000 && wrong < wet / 1000, "{wrong} wrong, of {wet} that are wet");
}
