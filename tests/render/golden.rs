//! A few whole pictures with default shading, so that no change to them goes unnoticed.
//!
//! After a change that is meant, look at what `SKYCASTER_REMAKE_GOLDEN=1 cargo test --test render` writes.

use std::path::Path;

use image::{Rgb, RgbImage};
use skycaster::{Cell, Light, Sky, SkyOptions, Texture, Thing, World};

use crate::common::pictures::{Picture, shaded};
use crate::common::scenes::*;

/// The art is made here, so that repainting the built-in textures changes nothing.
fn painted(texel: impl Fn(usize, usize) -> u32) -> Texture {
    Texture::from_pixels(32, 32, &Picture::from_fn((32, 32), |(i, j)| texel(i, j)).pixels).unwrap()
}

fn bricks(color: u32) -> Texture {
    painted(|i, j| if j % 8 == 0 || (i + j / 8 * 8) % 16 == 0 { 0xff40_4040 } else { 0xff00_0000 | color })
}

fn courtyard() -> World {
    let (red, grey, tan) = (bricks(0xb0_5040), bricks(0x90_98a0), bricks(0xc0_a070));
    let paved = |mut cell: Cell, light| {
        (cell.floor, cell.light) = (grey.clone(), light);
        cell.ceiling = cell.ceiling.and(Some(tan.clone()));
        cell
    };
    let mut tower = Cell::wall(tan.clone());
    tower.top = Some(4.0);
    let glass = painted(|i, j| if i % 16 < 2 || j % 16 < 2 { 0xff20_2020 } else { 0x6040_a0ff });
    let legend = [
        ('#', Cell::wall(red)),
        ('T', tower),
        ('.', paved(floor(|_| ()), 0.8)),
        ('r', paved(roofed(1.25, 1.5), 0.15)),
        ('b', paved(roofed(1.5, 1.75), 0.8)),
        ('s', paved(floor(|cell| cell.floor_height = 0.25), 0.8)),
        ('p', paved(floor(|cell| cell.floor_height = -0.5), 0.8)),
        ('g', paved(floor(|cell| cell.pane = Some(glass)), 0.8)),
    ];
    let rows = [
        "############",
        "#rrr#..b..T#",
        "#rrrg..b...#",
        "#rrrr..b.s.#",
        "#r#r#.pb.ss#",
        "#rrr#.pb...#",
        "############",
    ];
    let mut map = map_of(&rows, &legend);
    let ball =
        painted(|i, j| if i.abs_diff(16).pow(2) + j.abs_diff(16).pow(2) < 220 { 0xff60_e060 } else { 0 });
    map.things = [[3.4, 2.6], [8.5, 2.5]].map(|[x, y]| Thing::new(ball.clone(), x, y)).into();
    map.things[0].height = 0.4;
    map.lights = [[1.5, 5.5], [2.5, 1.5]].map(|[x, y]| Light::new(x, y)).into();
    (map.lights[0].color, map.lights[1].color, map.atmosphere.fog) = (0x40_80ff, 0xff_a040, 0x40_2030);
    let file = tempfile::Builder::new().suffix(".bmp").tempfile().unwrap();
    RgbImage::from_fn(256, 64, |x, y| Rgb([80 + 2 * y as u8, (x % 32 + y) as u8, 70])).save(&file).unwrap();
    map.sky = Sky::load(&file, &SkyOptions::default()).unwrap();
    World::new(&map).unwrap()
}

#[test]
fn the_golden_images_are_unchanged() {
    let world = courtyard();
    for (name, at, heading, pitch) in [
        ("indoors", [1.3, 3.4, 0.5], 80.0, 0.0),
        ("yard", [5.2, 4.6, 0.5], 65.0, 12.0),
        ("rooftops", [10.5, 7.5, 5.0], 310.0, -38.0),
    ] {
        let mut camera = eye(at, heading);
        camera.pitch = pitch;
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/render/golden/{name}.png"));
        shaded(&world, &camera, (200, 125)).assert_is_golden(&path);
    }
}
