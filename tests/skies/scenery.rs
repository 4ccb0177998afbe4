//! Clouds, and the crisp filter.

use image::{Rgb, RgbImage};
use skycaster::{Filter, Layout, Map, Placement, Renderer, Texture, World};

use crate::fixtures::*;

#[test]
fn clouds_are_a_drifting_ceiling_that_thins_towards_the_horizon() {
    // One copy covers 8 units, and its first quarter from the west is cloud.
    let texels: Vec<u32> = (0..64).map(|x| if x < 16 { u32::MAX } else { 0x00ff_ffff }).collect();
    let (mut map, mut placement) = (Map::new(1, 1).unwrap(), Placement::default());
    (placement.size, placement.scroll) = ([8.0; 2], [1.0, 0.0]);
    map.sky = sky_of(&RgbImage::new(512, 128), None);
    map.sky.clouds = Some(Texture::from_pixels(64, 1, &texels).unwrap().placed(placement).unwrap());
    map.sky.cloud_color = Some(0xff_8000);
    let mut world = World::new(&map).unwrap();
    let mut seen = |heading: f64, pitch: f64, time: f64| {
        let mut camera = looking(heading, pitch, 2.0);
        camera.z = 50.0;
        world.set_time(time);
        picture((33, 33), |frame| Renderer::new().render(&world, &camera, frame))[(16, 16)]
    };
    let (cloud, clear) = (Rgb([255, 128, 0]), Rgb([0; 3]));
    assert!(gap(seen(90.0, 45.0, 0.0), cloud) <= 1 && gap(seen(270.0, 45.0, 2.0), cloud) <= 1);
    assert_eq!([seen(270.0, 45.0, 0.0), seen(90.0, 45.0, 2.0), seen(0.0, 5.0, 1.0)], [clear; 3]);
    assert!((60..200).contains(&seen(0.0, 14.0, 1.0)[0]));
}

#[test]
fn a_crisp_edge_is_narrow_and_has_no_steps() {
    let slope = RgbImage::from_fn(512, 128, |x, y| Rgb([if x + 64 > y + 256 { 220 } else { 20 }; 3]));
    let mut sky = sky_of(&slope, Some(Layout::Strip));
    let mut measure = |filter| {
        sky.filter = filter;
        let picture = view(&sky, &looking(180.0, 0.0, 8.0), (200, 100));
        let count = |row: u32, levels: std::ops::Range<u8>| {
            (0..200).filter(|&x| levels.contains(&picture[(x, row)][0])).count()
        };
        let edge: Vec<_> = (0..100).map(|row| count(row, 0..120) as i32 - row as i32).collect();
        (count(50, 50..190), edge.iter().max().unwrap() - edge.iter().min().unwrap())
    };
    let [(_, steps), (blur, _), (width, wobble)] =
        [Filter::Nearest, Filter::Bilinear, Filter::Crisp].map(&mut measure);
    assert!(width * 2 < blur && wobble * 3 < steps, "{width} of {blur}, {wobble} of {steps}");
}
