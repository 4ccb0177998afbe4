//! The renderer draws what the ray tracer sees, on random levels from random poses.
//!
//! Rounding may carry a pixel across an edge, and do nothing else: a pixel may differ from its own
//! ray only if a ray a tiny fraction of a pixel or of a texel away has its colour.

use std::collections::HashMap;

use fastrand::Rng;
use image::{Rgb, RgbImage};
use skycaster::{Camera, Sky, SkyOptions, UseOutcome, World};

use crate::common::levels::{Level, Recipe, between, frame_size, seeds};
use crate::common::pictures::{Picture, Size, channels, gap, places, plain};
use crate::common::scenes::{eye, map_of, run, wall};
use crate::solids::{self, Sliding, Solids};
use crate::tracer::{Tracer, focal_length};
use crate::verdicts;

const PIXEL_SLACK: f64 = 1.0 / 64.0;
pub const TEXEL_SLACK: f64 = 1.0 / 32.0;
/// Each translucent layer is blended in eight bits, which may move a channel by this much.
const BLEND_SLACK: u8 = 3;
/// A floor's fixed point cannot step this many texels a pixel. Without mip-maps it is noise by then.
const NOISE: f64 = 4000.0;
/// The ticks that a door takes to open.
pub const DOOR_TICKS: u32 = 30;

/// A strip of noise, as the tracer and the renderer each take it.
pub fn noise_sky(random: &mut Rng) -> (Picture, Sky) {
    let size @ (width, height) = random.choice([(512, 128), (37, 23), (100, 90)]).unwrap();
    let texels = Picture::from_fn(size, |(_, j)| match j {
        0 => 0x20_4060,
        _ if j == height - 1 => 0x60_4020,
        _ => random.u32(..1 << 24),
    });
    let file = tempfile::Builder::new().suffix(".bmp").tempfile().unwrap();
    let pixel = |i, j| Rgb(channels(texels[(i as usize, j as usize)]));
    RgbImage::from_fn(width as u32, height as u32, pixel).save(&file).unwrap();
    let mut sky = Sky::load(&file, &SkyOptions::default()).unwrap();
    if random.bool() {
        (sky.repeat, sky.horizon) = (random.u32(1..5), between(random, 0.2..0.9));
        sky.rotate = between(random, -360.0..360.0);
    }
    (texels, sky)
}

/// Sets doors and lifts going at random moments, and stops time with them on their way. The
/// level's lifts are moved to match, and the doors' openings returned.
fn set_going(random: &mut Rng, level: &mut Level, world: &mut World) -> HashMap<(i32, i32), f64> {
    let movers = level.cells().filter_map(|(x, y)| Some(((x, y), level.map.cell(x, y)?.clone())));
    let movers = movers.filter(|(_, cell)| cell.door.is_some() || cell.lift.is_some());
    let movers: Vec<_> = movers.map(|(at, cell)| (at, cell, random.u32(..DOOR_TICKS * 3 / 2))).collect();
    let mut openings = HashMap::new();
    for left in (1..=DOOR_TICKS).rev() {
        for &((x, y), ref cell, _) in movers.iter().filter(|&&(.., ticks)| ticks == left) {
            let inside = [f64::from(x) + 0.3, f64::from(y) + 0.3, cell.floor_height + 0.1];
            if world.use_ahead(&eye(inside, 0.0), &[]) == UseOutcome::Door {
                openings.insert((x, y), f64::from(left) / f64::from(DOOR_TICKS));
            }
        }
        world.tick();
    }
    for ((x, y), mut cell, _) in movers.into_iter().filter(|(_, cell, _)| cell.lift.is_some()) {
        let rest = std::mem::replace(&mut cell.floor_height, world.ground(x.into(), y.into()).unwrap());
        openings.insert((x, y), cell.floor_height - rest);
        level.map.set_cell(x, y, Some(cell)).unwrap();
    }
    openings
}

/// The rays at and very near the centre of a pixel.
pub fn rays_near((i, j): (usize, usize)) -> impl Iterator<Item = [f64; 2]> {
    // Far away, even the slack spans many texels, so ever smaller steps are tried too.
    let steps = || (0..8).map(|n| PIXEL_SLACK / f64::from(1 << (2 * n))).flat_map(|step| [step, -step]);
    let nudges = move || [0.5].into_iter().chain(steps().map(|step| 0.5 + step));
    nudges().flat_map(move |right| nudges().map(move |down| [i as f64 + right, j as f64 + down]))
}

/// Whether one of those has this colour.
fn allows(tracer: &Tracer, camera: &Camera, size: Size, pixel: (usize, usize), drawn: u32) -> bool {
    rays_near(pixel).any(|through| {
        let sight = tracer.look(camera, size, through);
        sight.texels_per_pixel(focal_length(camera, size.0)) > NOISE
            || sight
                .colors(TEXEL_SLACK)
                .any(|(color, blends)| gap(color, drawn) <= blends.saturating_mul(BLEND_SLACK))
    })
}

pub fn compare(name: &str, tracer: &Tracer, world: &World, camera: &Camera, size: Size) {
    let drawn = plain(world, camera, size);
    let traced =
        |(i, j)| tracer.look(camera, size, [i as f64 + 0.5, j as f64 + 0.5]).colors(0.0).next().unwrap().0;
    let name = &format!("{name}: {camera:?}");
    verdicts::once(name, &drawn, || {
        let expected = Picture::from_fn(size, traced);
        let is_wrong = |&at: &_| drawn[at] != expected[at] && !allows(tracer, camera, size, at, drawn[at]);
        let wrong: Vec<_> = places(size).filter(is_wrong).collect();
        drawn.assert_none_wrong(&expected, &wrong, name);
        []
    });
}

fn check(name: &str, count: u64, recipe: Recipe, size: fn(&mut Rng) -> Size) {
    for seed in seeds(count) {
        let random = &mut Rng::with_seed(seed);
        let (mut level, (texels, sky)) = (Level::new(random, recipe), noise_sky(random));
        level.map.sky = sky;
        let mut world = World::new(&level.map).unwrap();
        let openings = set_going(random, &mut level, &mut world);
        let solids = &Solids { openings, ..Solids::at_rest(&level.map) };
        let tracer = Tracer { level: &level, solids, sky: &texels, time: 0.0 };
        let cameras = std::iter::repeat_with(|| level.camera(random));
        let cameras = cameras.filter(|camera| !solids.touch([camera.x, camera.y, camera.z]));
        for camera in cameras.take(3).collect::<Vec<_>>() {
            compare(&format!("{name} {seed}"), &tracer, &world, &camera, size(random));
        }
    }
}

#[test]
fn walls_floors_slabs_and_void() {
    check("solids", 100, Recipe::default(), frame_size);
}

#[test]
fn panes_doors_and_lifts() {
    check("fittings", 100, Recipe { fittings: true, ..Recipe::default() }, frame_size);
}

/// Pushes a random wall that has room to go, and stops time with it on its way.
fn push_a_wall(random: &mut Rng, level: &mut Level) -> Option<(World, Sliding)> {
    let ([x, y], heading) = (level.point(random).map(|at| at as i32), random.usize(..4));
    let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][heading];
    let (cells @ [from, to], map) = ([(x, y), (x + dx, y + dy)], &mut level.map);
    let (mut pushed, mut under) = (map.cell(x, y)?.clone(), map.cell(to.0, to.1)?.clone());
    pushed.push = true;
    map.set_cell(x, y, Some(pushed.clone())).unwrap();
    let (top, mut world) = (solids::top(map, from, &pushed), World::new(map).unwrap());
    let before =
        [f64::from(x) + 0.5 - 0.6 * f64::from(dx), f64::from(y) + 0.5 - 0.6 * f64::from(dy), top - 0.01];
    if world.use_ahead(&eye(before, heading as f64 * 90.0), &[]) != UseOutcome::PushWall {
        return None;
    }
    let ticks = random.u32(1..60);
    run(&mut world, ticks);
    under.top = Some(solids::top(map, to, &under));
    pushed.top = under.top.map(|roof| roof.max(top));
    cells.iter().for_each(|&(x, y)| map.set_cell(x, y, Some(pushed.clone())).unwrap());
    let corner = [(x, dx), (y, dy)].map(|(at, step)| f64::from(at) + f64::from(step * ticks as i32) / 60.0);
    Some((world, Sliding { cells, corner, under }))
}

#[test]
fn push_walls_on_their_way() {
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let (texels, sky) = noise_sky(random);
        let pushed = std::iter::repeat_with(|| {
            let mut level = Level::new(random, Recipe::default());
            level.map.sky = sky.clone();
            Some((push_a_wall(random, &mut level)?, level))
        });
        let ((world, sliding), level) = pushed.flatten().next().unwrap();
        let [x, y] = sliding.corner;
        let solids = &Solids { sliding: Some(sliding), ..Solids::at_rest(&level.map) };
        let cameras = std::iter::repeat_with(|| {
            let mut camera = level.camera(random);
            camera.heading = (x + 0.5 - camera.x).atan2(camera.y - y - 0.5).to_degrees();
            camera
        });
        for camera in cameras.filter(|camera| !solids.touch([camera.x, camera.y, camera.z])).take(3) {
            let tracer = Tracer { level: &level, solids, sky: &texels, time: 0.0 };
            compare(&format!("push wall {seed}"), &tracer, &world, &camera, (90, 60));
        }
    }
}

#[test]
fn sprites_among_everything_else() {
    check("sprites", 100, Recipe::EVERYTHING, frame_size);
}

#[test]
fn large_levels_where_rays_skip_ahead() {
    check("sparse", 30, Recipe { sparse: true, ..Recipe::EVERYTHING }, frame_size);
}

/// Here most texels are magnified, which takes other paths through the kernels.
#[test]
fn large_frames() {
    check("large", 3, Recipe::EVERYTHING, |random| (random.usize(600..900), random.usize(400..600)));
}

#[test]
fn the_largest_textures() {
    let random = &mut Rng::with_seed(1);
    let (texels, sky) = noise_sky(random);
    for size in [(4096, 64), (64, 4096), (1001, 999)] {
        let mut level = Level::new(random, Recipe::default());
        let texture = level.texture(Picture::from_fn(size, |_| 0xff00_0000 | random.u32(..)));
        let (mut block, mut ground) = (wall(), wall());
        block.wall = Some(std::array::from_fn(|_| texture.clone()));
        (ground.wall, ground.floor) = (None, texture);
        level.map = map_of(&["####", "#..#", "#..#", "####"], &[('#', block), ('.', ground)]);
        level.map.sky = sky.clone();
        let tracer = Tracer { level: &level, solids: &Solids::at_rest(&level.map), sky: &texels, time: 0.0 };
        for at in [[1.3, 2.6, 0.5], [2.99, 1.01, 0.01]] {
            compare(
                "largest textures",
                &tracer,
                &World::new(&level.map).unwrap(),
                &eye(at, 50.0),
                (150, 200),
            );
        }
    }
}
