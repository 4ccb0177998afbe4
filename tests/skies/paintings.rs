//! The built-in skies, as they are drawn when no filter is named.

use image::RgbImage;
use skycaster::{Filter, Kernel, Layout, Map, Renderer, Settings, Sky, Texture, World};

use crate::fixtures::*;

const NAMES: [&str; 3] = ["ember", "day", "night"];
const EMBER_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/textures/sky/ember.png");

fn sky_of_map(keys: &str) -> Sky {
    Map::parse(&format!("[map]\nsize = [1, 1]\n[sky]\n{keys}"), "a.toml").unwrap().sky
}

fn mean_gap(one: &RgbImage, other: &RgbImage) -> f64 {
    let gaps = one.pixels().zip(other.pixels()).map(|(one, other)| f64::from(gap(*one, *other)));
    gaps.sum::<f64>() / one.pixels().len() as f64
}

#[test]
fn every_kernel_draws_the_same_paintings_stars_and_clouds() {
    let mut random = fastrand::Rng::with_seed(0);
    for round in 0..24 {
        let mut map = Map::new(1, 1).unwrap();
        map.sky = load(NAMES[round % 3]);
        map.sky.clouds = Texture::builtin("clouds").ok().filter(|_| round % 2 == 0);
        if round >= 12 {
            (map.sky.repeat, map.sky.horizon) = (random.u32(1..4), random.f64());
        }
        let world = World::new(&map).unwrap();
        let camera = looking(random.f64() * 360.0, random.f64() * 130.0 - 45.0, 5.0 + random.f64() * 150.0);
        let size = (random.usize(1..400), random.usize(1..150));
        let drawn = |kernel, threads| {
            let mut settings = Settings::default();
            (settings.kernel, settings.threads) = (kernel, threads);
            picture(size, |frame| Renderer::with_settings(settings).unwrap().render(&world, &camera, frame))
        };
        let expected = drawn(Kernel::Scalar, 1);
        for kernel in Kernel::available() {
            assert!(drawn(kernel, 1 + round % 4) == expected, "{kernel} in round {round}");
        }
    }
}

#[test]
fn there_is_something_to_see_in_every_direction() {
    for (name, pitch) in NAMES.into_iter().flat_map(|name| [-60.0, 0.0, 50.0, 75.0].map(|it| (name, it))) {
        for heading in [0.0, 120.0, 240.0] {
            let picture = view(&load(name), &looking(heading, pitch, 80.0), (160, 90));
            let contrast = picture.pixels().map(|pixel| gap(*pixel, picture[(0, 0)])).max().unwrap();
            assert!(contrast > 16, "{name} at {heading}, {pitch}: {contrast}");
        }
    }
}

#[test]
fn the_default_is_smooth_where_its_strip_has_blocks() {
    let [painting, strip] = [Sky::default(), load(EMBER_FILE)]
        .map(|sky| worst_step(&view(&sky, &looking(30.0, 10.0, 10.0), (240, 135))));
    assert!(painting * 2 < strip, "{painting}, {strip}");
}

#[test]
fn a_named_filter_draws_the_strip_and_a_user_s_strip_is_nearest() {
    let seen = |sky: &Sky| view(sky, &looking(30.0, 10.0, 60.0), (160, 90));
    let mut own = sky_of_map(&format!("image = '{EMBER_FILE}'"));
    assert_eq!((own.layout(), own.filter), (Layout::Strip, Filter::Nearest));
    assert!(seen(&sky_of_map("")) == seen(&Sky::default()) && seen(&sky_of_map("")) != seen(&own));
    for filter in FILTERS {
        own.filter = filter;
        assert!(seen(&sky_of_map(&format!("filter = '{filter}'"))) == seen(&own), "{filter}");
    }
}

#[test]
fn a_saved_map_and_a_snapshot_keep_the_painting_or_its_absence() {
    let (folder, camera) = (tempfile::tempdir().unwrap(), looking(30.0, 10.0, 60.0));
    for (number, keys) in ["", "filter = 'nearest'", "image = 'day'", "image = 'night'"].iter().enumerate() {
        let (mut map, path) = (Map::new(1, 1).unwrap(), folder.path().join(format!("{number}.toml")));
        map.sky = sky_of_map(keys);
        map.save(&path).unwrap();
        let restored = World::from_bytes(&World::new(&map).unwrap().to_bytes()).unwrap();
        for sky in [&Map::load(&path).unwrap().sky, restored.sky()] {
            assert!(view(sky, &camera, (80, 45)) == view(&map.sky, &camera, (80, 45)), "{keys}");
        }
    }
}

#[test]
fn a_converted_sky_shows_what_the_painting_does() {
    for name in NAMES {
        let sky = load(name);
        let converted = sky.convert(Layout::Panorama, Some((2048, 1024)), |_| ()).unwrap();
        for (heading, pitch) in [(20.0, 0.0), (140.0, 45.0), (260.0, -30.0)] {
            // A narrower frame would be drawn from a halving of the painting.
            let seen = |sky, turn: f64| view(sky, &looking(heading + turn, pitch, 80.0), (900, 60));
            let [same, turned] = [0.0, 30.0].map(|turn| mean_gap(&seen(&converted, 0.0), &seen(&sky, turn)));
            assert!(same < 4.0 && same * 2.0 < turned, "{name} at {heading}: {same}, {turned}");
        }
    }
}

#[test]
fn the_paintings_are_small_enough_for_a_web_page() {
    let size = |name| std::fs::metadata(format!("textures/sky/paintings/{name}.webp")).unwrap().len();
    assert!(NAMES.map(size).iter().sum::<u64>() < 600_000);
}
