//! Converting, recolouring and saving.

use std::fs;
use std::sync::Mutex;

use image::{Rgb, RgbImage};
use skycaster::{Layout, Sky};
use tempfile::tempdir;

use crate::fixtures::*;

fn converted(sky: &Sky, to: Layout, size: Option<(u32, u32)>) -> Sky {
    sky.convert(to, size, |_| ()).unwrap()
}

#[test]
fn every_layout_converts_to_every_other() {
    for from in LAYOUTS {
        let sky = direction_sky(from);
        let targets = [
            (Layout::Strip, vec![direction_strip(200, 50)]),
            (Layout::Cube, direction_cube(40).to_vec()),
            (Layout::Panorama, vec![direction_panorama(160, 80)]),
        ];
        for (to, expected) in targets {
            let found = images_of(&converted(&sky, to, Some(expected[0].dimensions())));
            let pairs = found.iter().zip(&expected).flat_map(|(one, other)| one.pixels().zip(other.pixels()));
            // A strip does not reach the poles.
            let covered =
                pairs.filter(|(_, expected)| from != Layout::Strip || (10..245).contains(&expected[1]));
            let worst = covered.map(|(one, other)| gap(*one, *other)).max().unwrap();
            assert!(worst <= 2, "{from:?} to {to:?} is off by {worst}");
        }
    }
}

#[test]
fn default_sizes_load_again_as_the_same_layout() {
    let folder = tempdir().unwrap();
    for (to, size) in
        [(Layout::Strip, (512, 128)), (Layout::Cube, (256, 256)), (Layout::Panorama, (1024, 512))]
    {
        let path = folder.path().join(format!("{to}.bmp"));
        converted(&sky_of(&direction_strip(64, 16), None), to, None).save(&path).unwrap();
        let again = load(&path);
        assert_eq!((again.layout(), images_of(&again)[0].dimensions()), (to, size));
    }
}

#[test]
fn a_converted_sky_shows_the_view_that_its_source_s_settings_give() {
    for (from, to) in
        [(Layout::Cube, Layout::Strip), (Layout::Strip, Layout::Panorama), (Layout::Panorama, Layout::Cube)]
    {
        let mut sky = direction_sky(from);
        (sky.rotate, sky.horizon, sky.repeat, sky.filter) = (70.0, 0.6, 2, skycaster::Filter::Bilinear);
        let copy = converted(&sky, to, None);
        for heading in [0.0, 130.0, 250.0] {
            let [before, after] =
                [&sky, &copy].map(|sky| [view(sky, &looking(heading, 0.0, 80.0), (64, 40))]);
            assert!(worst_gap(&before, &after) <= 4, "{from:?} to {to:?} at {heading}");
        }
    }
}

#[test]
fn the_same_layout_and_size_is_lossless() {
    let (strip, dome, faces) = (noise(512, 128, 1), noise(600, 300, 2), noise_cube(9));
    for (sky, expected) in [
        (sky_of(&strip, None), vec![strip]),
        (sky_of(&dome, None), vec![dome]),
        (cube_of(&faces), faces.to_vec()),
    ] {
        assert_eq!(worst_gap(&images_of(&converted(&sky, sky.layout(), None)), &expected), 0);
    }
}

#[test]
fn shrinking_a_fine_checker_gives_an_even_grey() {
    let checker = |width, height| RgbImage::from_fn(width, height, |x, y| Rgb([(x + y) as u8 % 2 * 255; 3]));
    let sources = [
        cube_of(&std::array::from_fn(|_| checker(256, 256))),
        sky_of(&checker(1024, 512), None),
        sky_of(&checker(1024, 256), None),
    ];
    for sky in sources {
        for (to, size) in
            [(Layout::Strip, (128, 32)), (Layout::Cube, (27, 27)), (Layout::Panorama, (100, 50))]
        {
            let found = images_of(&converted(&sky, to, Some(size)));
            // Near a pole, a panorama's texel is too thin to cover both colours evenly.
            let polar_rows = if to == Layout::Panorama { 10 } else { 0 };
            let rows = found
                .iter()
                .flat_map(|image| image.rows().take(size.1 as usize - polar_rows).skip(polar_rows));
            let worst = rows.flatten().map(|&texel| gap(texel, Rgb([128; 3]))).max().unwrap();
            assert!(worst <= 12, "{:?} to {to:?} is off by {worst}", sky.layout());
        }
    }
}

#[test]
fn progress_rises_to_one() {
    let reports = Mutex::new(Vec::new());
    Sky::default().convert(Layout::Cube, Some((40, 40)), |done| reports.lock().unwrap().push(done)).unwrap();
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() > 6 && reports.is_sorted() && reports.last() == Some(&1.0), "{reports:?}");
}

#[test]
fn impossible_sizes_are_refused() {
    for (to, size, cause) in [
        (Layout::Strip, (0, 128), "from 1×1"),
        (Layout::Panorama, (u32::MAX, u32::MAX), "16384×8192"),
        (Layout::Cube, (8192, 8192), "4729×4729"),
        (Layout::Cube, (64, 32), "square"),
    ] {
        let message = Sky::default().convert(to, Some(size), |_| ()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn wild_settings_and_tiny_sizes_keep_a_uniform_sky_uniform() {
    let blue = |width, height| RgbImage::from_pixel(width, height, Rgb([30, 99, 201]));
    for (from, to) in LAYOUTS.into_iter().flat_map(|from| LAYOUTS.map(|to| (from, to))) {
        for (value, repeat) in [(f64::NAN, 0), (f64::MAX, u32::MAX), (-1e300, 7), (0.5, 1)] {
            let mut sky = sky_of(&blue(6, 1), Some(from));
            (sky.horizon, sky.rotate, sky.repeat) = (value, value, repeat);
            for side in [1, 3] {
                let found = images_of(&converted(&sky, to, Some((side, side))));
                assert_eq!(
                    worst_gap(&found, &vec![blue(side, side); found.len()]),
                    0,
                    "{from:?} {to:?} {value}"
                );
            }
        }
    }
}

#[test]
fn a_hue_shift_keeps_saturation_and_value() {
    let shifted = |image: &RgbImage, degrees| images_of(&sky_of(image, None).shift_hue(degrees)).remove(0);
    for (before, degrees, after) in [
        ([0, 0, 255], 120.0, [255, 0, 0]),
        ([255, 0, 0], -300.0, [255, 255, 0]),
        ([40, 100, 220], 140.0, [220, 40, 40]),
        ([90, 90, 90], 77.0, [90, 90, 90]),
    ] {
        assert_eq!(shifted(&RgbImage::from_pixel(1, 1, Rgb(before)), degrees)[(0, 0)], Rgb(after));
    }
    let image = noise(64, 16, 4);
    assert!([0.0, 360.0, f64::NAN].into_iter().all(|degrees| shifted(&image, degrees) == image));
}

#[test]
fn saving_never_touches_the_source() {
    let folder = folder_of(&lettered_cube(8), PLAIN, "*.png");
    let front = folder.path().join("front.png");
    let before = fs::read(&front).unwrap();
    let roundabout = folder.path().join("..").join(folder.path().file_name().unwrap());
    for source in [load(&folder), load(&front)] {
        let strip = converted(&source, Layout::Strip, Some((8, 2))).shift_hue(90.0);
        assert!(strip.save(roundabout.join("front.png")).unwrap_err().to_string().contains("was read from"));
    }
    assert!(load(&folder).save(&roundabout).unwrap_err().to_string().contains("was read from"));
    assert!(load(&folder).save(&front).unwrap_err().to_string().contains("folder"));
    assert_eq!((fs::read(&front).unwrap(), fs::read_dir(&folder).unwrap().count()), (before, 6));
}
