//! No argument makes the library panic or hang: each is refused, or read as something sane.

use fastrand::Rng;
use skycaster::*;

use crate::common::levels::{Level, Recipe, between, frame_size, seeds};
use crate::common::pictures::{Picture, plain, renderer};
use crate::common::scenes::{ROOM, eye, world_of};

/// As often as not, a number that breaks arithmetic, or one at the limit of some range.
fn wild(random: &mut Rng) -> f64 {
    const EDGES: [f64; 20] = [
        f64::NAN,
        f64::INFINITY,
        f64::MAX,
        1e300,
        3e38,
        1e18,
        4294967296.0,
        2147483647.5,
        1e9,
        1e5,
        99_999.99,
        256.0,
        16.0,
        4.0,
        1.0,
        0.1,
        0.001,
        1e-30,
        5e-324,
        0.0,
    ];
    if random.bool() {
        between(random, 0.0..6.0)
    } else {
        random.choice(EDGES).unwrap() * [1.0, 1.0, -1.0][random.usize(..3)]
    }
}

fn wild_int(random: &mut Rng) -> i32 {
    wild(random) as i32
}

/// Makes about one in three of the fields wild.
fn disturb<const N: usize>(random: &mut Rng, fields: [&mut f64; N]) {
    for field in fields {
        if random.u8(..3) == 0 {
            *field = wild(random);
        }
    }
}

fn wild_camera(random: &mut Rng, level: &Level) -> Camera {
    let mut camera = level.camera(random);
    let Camera { x, y, z, heading, pitch, fov, .. } = &mut camera;
    disturb(random, [x, y, z, heading, pitch, fov]);
    camera
}

fn wild_sky(random: &mut Rng, skies: &[Sky]) -> Sky {
    let mut sky = random.choice(skies).unwrap().clone();
    disturb(random, [&mut sky.horizon, &mut sky.rotate, &mut sky.drift]);
    (sky.repeat, sky.distance) = (wild(random) as u32, random.bool().then(|| wild(random)));
    sky.filter = if random.bool() { Filter::Nearest } else { Filter::Bilinear };
    sky
}

fn small_skies() -> [Sky; 3] {
    [Layout::Strip, Layout::Cube, Layout::Panorama]
        .map(|to| Sky::default().convert(to, Some((5, 5)), |_| ()).unwrap())
}

/// Makes one call that changes or asks the world, with wild arguments.
fn meddle(random: &mut Rng, level: &Level, world: &mut World) {
    let [x, y] = level.point(random);
    match random.u8(..8) {
        0 => {
            let mut cell = level.map.cell(x as i32, y as i32).cloned().unwrap_or_default();
            let [mut top, mut lift] = [cell.top.unwrap_or(9.0), -1.0];
            disturb(
                random,
                [&mut cell.floor_height, &mut cell.ceiling_height, &mut cell.light, &mut top, &mut lift],
            );
            (cell.top, cell.lift, cell.push) = (Some(top), random.bool().then_some(lift), random.bool());
            let (x, y) = (wild_int(random), wild_int(random));
            assert!(world.set_cell(x, y, Some(cell.clone())).is_err() || world.cell(x, y) == Some(&cell));
        }
        1 => {
            let mut thing = random.choice(&level.map.things).unwrap().clone();
            let Thing { x, y, height, heading, opacity, radius, .. } = &mut thing;
            disturb(random, [x, y, height, heading, opacity, radius]);
            (thing.z, thing.frame) = (random.bool().then(|| wild(random)), Some(wild(random) as u32));
            thing.solid = random.bool();
            if let Ok(id) = world.add_thing(thing.clone()) {
                assert_eq!(world.thing(id), Some(&thing), "a value that is not a number got in");
            }
        }
        2 => {
            let mut light = level.light(random);
            disturb(random, [&mut light.x, &mut light.y, &mut light.radius, &mut light.intensity]);
            (light.z, light.color) = (random.bool().then(|| wild(random)), random.u32(..));
            if let Ok(id) = world.add_light(light) {
                assert_eq!(world.light(id), Some(&light), "a value that is not a number got in");
            }
        }
        3 => {
            let id = world.add_body(Body::new(x, y, 1.0)).unwrap();
            let Body { x, y, z, radius, height, velocity: [east, south, up], .. } =
                world.body_mut(id).unwrap();
            disturb(random, [x, y, z, radius, height, east, south, up]);
            let body = *world.body(id).unwrap();
            world.fits(&body);
            world.add_body(body).ok();
            world.cast_ray([0.5; 3], [1.0, 1.0, 0.0], 99.0, Probe::Shot);
            world.tick();
            let body = world.body(id).unwrap();
            assert!(
                [body.x, body.y, body.z].iter().chain(&body.velocity).all(|value| value.is_finite()),
                "{body:?}"
            );
        }
        4 => {
            let [origin, direction] = [(); 2].map(|()| [(); 3].map(|()| wild(random)));
            let hit = world.cast_ray(origin, direction, wild(random), Probe::Shot);
            let is_sane = |hit: Hit| hit.distance >= 0.0 && hit.point.iter().all(|at| !at.is_nan());
            assert!(hit.is_none_or(is_sane), "{hit:?} from {origin:?} along {direction:?}");
        }
        5 => {
            let [x, y, z] = [(); 3].map(|()| wild(random));
            let heights = [world.ground(x, y), world.rest_height(x, y, z)];
            assert!(heights.into_iter().flatten().all(f64::is_finite));
            assert!(heights == [None; 2] || x >= 0.0 && y >= 0.0, "there is ground at ({x}, {y})");
        }
        6 => {
            let camera = wild_camera(random, level);
            world.usable_ahead(&camera);
            world.use_ahead(&camera, &[""]);
            world.tick();
        }
        _ => {
            world.set_time(wild(random));
            world.interpolate(wild(random));
            assert!(world.time().is_finite());
        }
    }
}

#[test]
fn a_world_takes_any_values_and_is_drawn_alike_by_every_kernel() {
    let renderers =
        Kernel::available().into_iter().map(|kernel| renderer(|settings| settings.kernel = kernel));
    let (renderers, skies): (Vec<_>, _) = (renderers.collect(), small_skies());
    for seed in seeds(150) {
        let random = &mut Rng::with_seed(seed);
        let level = Level::new(random, Recipe::EVERYTHING);
        let mut map = level.map.clone();
        disturb(
            random,
            [&mut map.start.x, &mut map.start.y, &mut map.start.heading, &mut map.atmosphere.fog_distance],
        );
        (map.atmosphere.ambient, map.atmosphere.fog) = (random.u32(..), random.u32(..));
        let mut world = World::new(&map).or_else(|_| World::new(&level.map)).unwrap();
        assert!(world.start_camera().z.is_finite());
        for _ in 0..6 {
            (0..15).for_each(|_| meddle(random, &level, &mut world));
            world.set_sky(wild_sky(random, &skies));
            let (camera, size) = (wild_camera(random, &level), frame_size(random));
            let expected = Picture::drawn(&renderers[0], &world, &camera, size);
            for renderer in &renderers[1..] {
                let name = format!("wild {seed}: {camera:?}");
                Picture::drawn(renderer, &world, &camera, size).assert_is(&expected, &name);
            }
        }
    }
}

#[test]
fn a_camera_s_bad_values_are_read_as_documented() {
    let world = world_of(&ROOM, &[]);
    let (mut bad, mut good) = (eye([3.5, 3.5, f64::NAN], f64::INFINITY), eye([3.5, 3.5, 0.5], 0.0));
    (bad.pitch, bad.fov, good.pitch, good.fov) = (f64::NAN, 1e9, 0.0, 170.0);
    plain(&world, &bad, (64, 40)).assert_is(&plain(&world, &good, (64, 40)), "bad camera");
    assert_eq!(bad.forward(), good.forward());
}

#[test]
fn a_sky_with_any_settings_is_drawn_converted_and_baked() {
    let (skies, renderer, world) = (small_skies(), renderer(|_| ()), world_of(&ROOM, &[]));
    for seed in seeds(300) {
        let random = &mut Rng::with_seed(seed);
        let sky = wild_sky(random, &skies).shift_hue(wild(random));
        let mut frame = Frame::new(21, 13).unwrap();
        frame.pixels_mut().fill(u32::MAX);
        renderer.render_sky(&sky, &eye([(); 3].map(|()| wild(random)), wild(random)), &mut frame);
        assert!(frame.pixels().iter().all(|pixel| pixel >> 24 == 0));
        let (to, side) =
            (random.choice(&skies).unwrap().layout(), random.choice([0, 1, 2, 7, u32::MAX]).unwrap());
        let is_size = (1..=7).contains(&side);
        assert_eq!(sky.convert(to, Some((side, side)), |_| ()).is_ok(), is_size);
        let at = [(); 3].map(|()| wild(random));
        assert_eq!(
            renderer.bake_sky(&world, at, side, |_| ()).is_ok(),
            is_size && at.iter().all(|at| at.is_finite())
        );
    }
}

#[test]
fn an_overlay_anywhere_leaves_valid_pixels() {
    let (random, image) = (&mut Rng::with_seed(1), Texture::builtin("key").unwrap());
    let mut frame = Frame::new(9, 7).unwrap();
    for _ in 0..500 {
        let rect = [(); 4].map(|()| wild_int(random));
        frame.fill_rect(rect, random.u32(..));
        frame.draw_image(&image, wild(random) as u32, rect);
        frame.draw_text("\0é\r\n\n漢\u{10ffff}", rect[0], rect[1], wild(random) as u32, random.u32(..));
        assert!(frame.pixels().iter().all(|pixel| pixel >> 24 == 0));
    }
    assert!(frame.pixels().iter().any(|&pixel| pixel != 0));
}

#[test]
fn impossible_sizes_are_refused() {
    for (width, height) in
        [(0, 0), (0, 5), (5, 0), (1, 16385), (16384, 16384), (usize::MAX, 2), (1 << 31, 1 << 31)]
    {
        assert!(Map::new(width, height).is_err() && Frame::new(width, height).is_err());
        assert!(Frame::from_buffer(&mut [], width, height).is_err());
        assert!(Texture::from_pixels(width as u32, height as u32, &[]).is_err());
    }
    assert!(Frame::from_buffer(&mut [0; 5], 2, 2).is_err() && Texture::from_pixels(2, 2, &[0; 5]).is_err());
    let mut settings = Settings::default();
    settings.threads = usize::MAX;
    assert!(Renderer::with_settings(settings).is_err());
}

#[test]
fn any_sheet_is_refused_or_cuts_the_image_exactly() {
    let (random, file) =
        (&mut Rng::with_seed(1), tempfile::Builder::new().suffix(".bmp").tempfile().unwrap());
    image::RgbImage::new(16, 16).save(&file).unwrap();
    let textures = (0..3000).filter_map(|_| {
        let mut sheet = Sheet::default();
        sheet.rect = random.bool().then(|| [(); 4].map(|()| wild(random) as u32));
        (sheet.frames, sheet.facings, sheet.fps) =
            (wild(random) as u32, random.choice([0, 1, 1, 2, 8, 8, u32::MAX]).unwrap(), wild(random));
        let texture = Texture::load(&file, sheet).ok()?;
        let [_, _, width, height] = sheet.rect.unwrap_or([16; 4]);
        Some([texture.width() * sheet.frames, texture.height() * sheet.facings] == [width, height])
    });
    let exact: Vec<_> = textures.collect();
    assert!(exact.len() > 20 && !exact.contains(&false));
}

#[test]
fn paths_that_name_no_file_are_refused() {
    let (map, frame) = (Map::new(2, 2).unwrap(), Frame::new(1, 1).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let (long, missing) = (folder.path().join("x".repeat(5000)), folder.path().join("no/such.png"));
    for path in ["".as_ref(), "\0.png".as_ref(), folder.path(), &long, &missing] {
        assert!(Map::load(path).is_err() && Map::inspect(path).0.is_none(), "{path:?}");
        assert!(
            Texture::load(path, Sheet::default()).is_err()
                && Sky::load(path, &SkyOptions::default()).is_err()
        );
        assert!(map.save(path).is_err() && frame.save(path).is_err() && Sky::default().save(path).is_err());
        assert!(Map::parse("111\n101\n111", path).is_ok());
    }
}

/// What is written must load again, so a value that the format refuses is refused here.
#[test]
fn a_map_with_any_values_is_written_so_that_it_loads_or_not_at_all() {
    let mut written = 0;
    for seed in seeds(2000) {
        let (random, mut map) = (&mut Rng::with_seed(seed), Map::new(8, 8).unwrap());
        let (mut thing, mut light) = (Thing::new(Texture::from_color(0), 1.0, 1.0), Light::new(1.0, 1.0));
        match seed % 4 {
            0 => {
                disturb(random, [&mut map.start.x, &mut map.start.heading, &mut map.atmosphere.fog_distance])
            }
            1 => disturb(random, [&mut thing.x, &mut thing.height, &mut thing.opacity, &mut thing.radius]),
            2 => disturb(random, [&mut light.x, &mut light.y, &mut light.radius, &mut light.intensity]),
            _ => map.sky = wild_sky(random, &[Sky::default()]),
        }
        (light.color, map.atmosphere.fog) = (random.u32(..), random.u32(..));
        (map.things, map.lights) = (vec![thing], vec![light]);
        if let Ok(text) = map.to_toml(".") {
            World::new(&Map::parse(&text, "wild.toml").unwrap()).unwrap();
            written += 1;
        }
    }
    assert!(written > 500);
}

#[test]
fn a_lock_s_name_is_taken_only_if_a_file_can_hold_it() {
    let (mut map, mut cell) = (Map::new(2, 2).unwrap(), Cell::default());
    cell.lock = Some("k".repeat(64));
    map.set_cell(0, 0, Some(cell.clone())).unwrap();
    assert_eq!(Map::parse(&map.to_toml(".").unwrap(), "lock.toml").unwrap().cell(0, 0), Some(&cell));
    cell.lock = Some("k".repeat(65));
    assert!(map.set_cell(0, 0, Some(cell)).is_err());
}

#[test]
fn everything_can_be_shared_between_threads() {
    fn size_if_shared<T: Send + Sync + std::fmt::Debug>() -> usize {
        size_of::<T>()
    }
    assert!(size_if_shared::<(Map, World, Renderer, Frame, Texture, Sky, Error)>() > 0);
}
