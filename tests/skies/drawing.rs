//! Drawn pixels against the formulas, from seeded random views.

use fastrand::Rng;
use image::{Rgb, RgbImage};
use skycaster::{Camera, Filter, Kernel, Layout, Map, Renderer, Settings, Sky, World};

use crate::fixtures::*;
use crate::formulas::{Ray, bilinear, nearest};

/// How far from the exact point a sample may be taken, in texels.
const SLACK: f64 = 0.06;

#[derive(Debug)]
struct Shot {
    camera: Camera,
    size: (usize, usize),
}

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + random.f64() * (high - low)
}

impl Shot {
    /// A random view, extremes included, with random settings put into `sky`.
    fn random(seed: u64, sky: &mut Sky) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut pick = |special: &[f64], low, high| {
            if random.bool() {
                special[random.usize(..special.len())]
            } else {
                between(&mut random, low, high)
            }
        };
        let heading = pick(&[0.0, 45.0, 90.0, 180.0, 270.0], -720.0, 720.0);
        let camera = looking(
            heading,
            pick(&[0.0, 0.0, -85.0, 85.0], -70.0, 70.0),
            pick(&[1.0, 90.0, 170.0], 30.0, 140.0),
        );
        sky.horizon = pick(&[0.5], 0.0, 1.0);
        sky.rotate = pick(&[0.0], -400.0, 400.0);
        sky.repeat = pick(&[1.0], 1.0, 6.0) as u32;
        let sizes = [(1, 1), (2, 3), (1, 90), (67, 1), (97, 61), (160, 90), (33, 300), (200, 120)];
        Self { camera, size: sizes[random.usize(..sizes.len())] }
    }

    fn rays(&self, image: &RgbImage) -> impl Iterator<Item = ((u32, u32), Rgb<u8>, Ray)> {
        let ray = |i, j| Ray::through_pixel(&self.camera, self.size, i as usize, j as usize);
        image.enumerate_pixels().map(move |(i, j, &pixel)| ((i, j), pixel, ray(i, j)))
    }
}

/// Checks each pixel against the image and point that `place` gives for its ray.
fn check_against_images<'a>(mut sky: Sky, place: impl Fn(&Sky, Ray) -> (&'a RgbImage, [f64; 2])) {
    let mut checked = 0;
    for seed in 0..120 {
        let shot = Shot::random(seed, &mut sky);
        sky.filter = FILTERS[seed as usize % 2];
        let (sample, tolerance): (fn(_, _) -> _, u8) =
            if sky.filter == Filter::Nearest { (nearest, 0) } else { (bilinear, 12) };
        for (at, pixel, ray) in shot.rays(&view(&sky, &shot.camera, shot.size)) {
            let (image, [x, y]) = place(&sky, ray.turned(&sky, 0.0));
            let inside = |place, length: u32| (0.6..f64::from(length) - 0.6).contains(&place);
            if !inside(y, image.height()) || sky.layout() == Layout::Cube && !inside(x, image.width()) {
                continue;
            }
            let offsets = [0.0, -SLACK, SLACK];
            let mut near = offsets.iter().flat_map(|dx| offsets.map(|dy| [x + dx, y + dy]));
            assert!(
                near.any(|point| gap(pixel, sample(image, point)) <= tolerance),
                "seed {seed}: {at:?} is {pixel:?}, not {:?} from ({x}, {y}), {:?} in {shot:?}",
                sample(image, [x, y]),
                sky.filter,
            );
            checked += 1;
        }
    }
    assert!(checked > 100_000, "only {checked} pixels were compared");
}

#[test]
fn a_strip_is_sampled_where_the_formula_says() {
    for image in [noise(512, 128, 1), noise(301, 403, 2)] {
        check_against_images(sky_of(&image, None), |sky, ray| (&image, ray.on_strip(sky, &image)));
    }
}

#[test]
fn a_cube_is_sampled_where_the_formula_says() {
    for side in [37, 256] {
        let faces = noise_cube(side);
        check_against_images(cube_of(&faces), |sky, ray| {
            let (face, point) = ray.lowered(sky).on_cube(side);
            (&faces[face], point)
        });
    }
}

#[test]
fn a_panorama_is_sampled_where_the_formula_says() {
    let image = noise(600, 300, 3);
    check_against_images(sky_of(&image, None), |sky, ray| (&image, ray.lowered(sky).on_panorama(&image)));
}

/// Checks a picture of a [`direction_sky`], given the direction that each pixel's ray should sample.
fn check_directions(shot: &Shot, sky: &Sky, picture: &RgbImage, sampled: impl Fn(Ray) -> Ray) {
    for (at, pixel, ray) in shot.rays(picture) {
        let ray = sampled(ray);
        let is_covered = sky.layout() != Layout::Strip || ray.t.abs() < 3.1;
        let expected = ray.color();
        assert!(
            !is_covered || gap(pixel, expected) <= 3,
            "{at:?} is {pixel:?}, not {expected:?}: {sky:?} {shot:?}"
        );
    }
}

/// A world of `sky`, whose middle is at (3, 2), and which has nothing in it but a floor far below.
fn world_under(sky: &Sky) -> World {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("void.toml");
    let grid = "......\n".repeat(4);
    std::fs::write(
        &path,
        format!("[map]\ngrid = '''\n{grid}'''\n[legend]\n'.' = {{ floor_height = -90000 }}\n"),
    )
    .unwrap();
    let mut world = World::new(&Map::load(path).unwrap()).unwrap();
    world.set_sky(sky.clone());
    world
}

#[test]
fn every_layout_shows_the_direction_looked_in_as_it_drifts() {
    for mut sky in LAYOUTS.map(direction_sky) {
        let mut world = world_under(&sky);
        for seed in 0..60 {
            let shot = Shot::random(seed, &mut sky);
            (sky.filter, sky.drift, sky.repeat) = (FILTERS[seed as usize % 2], -1.7, 1);
            if sky.layout() == Layout::Strip {
                sky.horizon = 0.5;
            }
            let time = seed.pow(3) as f64 * 1.1;
            world.set_sky(sky.clone());
            world.set_time(time);
            let drawn = picture(shot.size, |frame| Renderer::new().render(&world, &shot.camera, frame));
            check_directions(&shot, &sky, &drawn, |ray| ray.turned(&sky, time).lowered(&sky));
        }
    }
}

#[test]
fn a_sky_stays_put_as_one_walks() {
    for sky in LAYOUTS.map(direction_sky) {
        let (world, mut camera) = (world_under(&sky), looking(33.0, 10.0, 90.0));
        let alone = view(&sky, &camera, (64, 40));
        (camera.x, camera.y, camera.z) = (-900.0, 47.0, 300.0);
        assert!(
            alone == picture((64, 40), |frame| Renderer::new().render(&world, &camera, frame)),
            "{sky:?}"
        );
    }
}

#[test]
fn a_cube_at_a_distance_is_a_box_around_the_map_s_middle() {
    let mut sky = direction_sky(Layout::Cube);
    let mut world = world_under(&sky);
    for seed in 0..60 {
        let mut shot = Shot::random(seed, &mut sky);
        (sky.filter, sky.distance, sky.horizon, sky.rotate) =
            (FILTERS[seed as usize % 2], Some(10.0), 0.5, 0.0);
        world.set_sky(sky.clone());
        let mut random = Rng::with_seed(!seed);
        let eye = [(); 3].map(|()| between(&mut random, -12.0, 12.0));
        (shot.camera.x, shot.camera.y, shot.camera.z) = (3.0 + eye[0], 2.0 - eye[2], 0.5 + eye[1]);
        let drawn = picture(shot.size, |frame| Renderer::new().render(&world, &shot.camera, frame));
        check_directions(&shot, &sky, &drawn, |ray| ray.leaving_box(eye.map(|at| at.clamp(-9.5, 9.5)), 10.0));
    }
}

#[test]
fn a_box_still_shows_sky_from_its_surface_and_outside() {
    let mut sky = direction_sky(Layout::Cube);
    sky.distance = Some(10.0);
    let world = world_under(&sky);
    for (x, y, z) in [(13.0, 2.0, 0.5), (13.0, 12.0, 10.5), (40.0, 2.0, 0.5), (-1e9, 1e9, 1e9)] {
        for heading in [0.0, 90.0, 200.0, 270.0] {
            let mut camera = looking(heading, 20.0, 100.0);
            (camera.x, camera.y, camera.z) = (x, y, z);
            for pixel in picture((64, 40), |frame| Renderer::new().render(&world, &camera, frame)).pixels() {
                let length =
                    pixel.0.map(|level| (f64::from(level) / 127.5 - 1.0).powi(2)).iter().sum::<f64>().sqrt();
                assert!((length - 1.0).abs() < 0.04, "{pixel:?} is no direction's colour, from {camera:?}");
            }
        }
    }
}

#[test]
fn every_kernel_and_thread_count_draws_the_same_pixels() {
    let renderer = |kernel, threads| {
        let mut settings = Settings::default();
        (settings.kernel, settings.threads) = (kernel, threads);
        Renderer::with_settings(settings).unwrap()
    };
    let mut renderers: Vec<_> = Kernel::available()
        .into_iter()
        .flat_map(|kernel| [1, 3].map(|threads| renderer(kernel, threads)))
        .collect();
    let images = [noise(512, 128, 1), noise(3000, 700, 2), noise(600, 300, 3)];
    for mut sky in
        images.iter().map(|image| sky_of(image, None)).chain([5, 300].map(|side| cube_of(&noise_cube(side))))
    {
        for seed in 0..40 {
            let mut shot = Shot::random(seed, &mut sky);
            (sky.filter, sky.distance) = (FILTERS[seed as usize % 2], (seed % 3 == 0).then_some(2.0));
            if seed < 4 {
                shot.size = (961, 541);
            }
            let mut pictures = renderers
                .iter_mut()
                .map(|renderer| picture(shot.size, |frame| renderer.render_sky(&sky, &shot.camera, frame)));
            let first = pictures.next().unwrap();
            assert_eq!(pictures.position(|other| other != first), None, "seed {seed}: {sky:?} {shot:?}");
        }
    }
}

#[test]
fn settings_that_are_not_finite_are_drawn_as_their_defaults() {
    for plain in LAYOUTS.map(direction_sky) {
        let camera = looking(20.0, 30.0, 100.0);
        for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let mut sky = plain.clone();
            (sky.horizon, sky.rotate, sky.drift, sky.distance, sky.repeat) =
                (value, value, value, Some(value), 0);
            assert!(view(&sky, &camera, (40, 30)) == view(&plain, &camera, (40, 30)), "{sky:?} with {value}");
        }
    }
}
