//! Faults that skies are prone to: seams, streaks, repeats and mirrored faces.

use image::{Rgb, RgbImage};
use skycaster::{Filter, Layout};

use crate::fixtures::*;
use crate::formulas::Ray;

#[test]
fn a_uniform_sky_is_uniform_everywhere() {
    let blue = Rgb([31, 99, 255]);
    for (layout, side) in LAYOUTS.into_iter().flat_map(|layout| [1, 2, 85].map(|side| (layout, side))) {
        let mut sky = sky_of(&RgbImage::from_pixel(6 * side, side, blue), Some(layout));
        for (filter, horizon) in
            FILTERS.into_iter().flat_map(|filter| [0.5, -1e30, 9.0].map(|horizon| (filter, horizon)))
        {
            (sky.filter, sky.horizon) = (filter, horizon);
            for (heading, pitch, fov) in
                [(0.0, 0.0, 1.0), (180.0, 0.0, 90.0), (45.0, 85.0, 170.0), (225.0, -85.0, 60.0)]
            {
                let drawn = view(&sky, &looking(heading, pitch, fov), (65, 49));
                assert!(
                    drawn.pixels().all(|&pixel| pixel == blue),
                    "{sky:?} {filter:?} {horizon} at {heading}"
                );
            }
        }
    }
}

/// The skies are a few texels of noise, so that a clamped or misplaced border makes a large step.
#[test]
fn no_line_shows_at_an_edge_a_corner_or_the_wrap() {
    let image = noise(16, 8, 1);
    for mut sky in [cube_of(&noise_cube(4)), sky_of(&image, None), sky_of(&image, Some(Layout::Panorama))] {
        sky.filter = Filter::Bilinear;
        for heading in (0..8).map(|eighth| f64::from(eighth) * 45.0) {
            for pitch in [-45.0, -35.26, 0.0, 35.26, 45.0] {
                let step = worst_step(&view(&sky, &looking(heading, pitch, 10.0), (64, 64)));
                assert!(step <= 8, "a step of {step} in {sky:?} at heading {heading}, pitch {pitch}");
            }
        }
    }
}

#[test]
fn a_panorama_s_columns_blend_together_towards_a_pole() {
    let halves = RgbImage::from_fn(8, 4, |x, _| Rgb([if x < 4 { 0 } else { 200 }; 3]));
    let mut sky = sky_of(&halves, Some(Layout::Panorama));
    for (horizon, pitch) in [(-1000.0, 85.0), (1000.0, -85.0)] {
        sky.horizon = horizon;
        let [west, east] =
            [270.0, 90.0].map(|heading| view(&sky, &looking(heading, pitch, 10.0), (1, 1))[(0, 0)]);
        assert!(gap(west, east) <= 104, "{west:?} and {east:?} at pitch {pitch}");
    }
}

#[test]
fn a_mark_stays_over_its_bearing_at_any_field_of_view() {
    let sky = sky_of(
        &RgbImage::from_fn(360, 90, |x, _| Rgb([if (108..112).contains(&x) { 255 } else { 0 }; 3])),
        None,
    );
    for fov in [60.0, 120.0] {
        let camera = looking(90.0, 0.0, fov);
        let drawn = view(&sky, &camera, (320, 200));
        let marked: Vec<u32> = (0..320).filter(|&i| drawn[(i, 100)][0] == 255).collect();
        let bearing = Ray::through_pixel(&camera, (320, 200), marked[marked.len() / 2] as usize, 100).bearing;
        assert!((bearing.to_degrees() - 110.0).abs() < 0.6, "{} at fov {fov}", bearing.to_degrees());
    }
}

/// Red stripes on black above, and green below.
fn striped_strip() -> RgbImage {
    RgbImage::from_fn(512, 128, |x, y| {
        Rgb(if y < 64 { [(x / 4 % 2 * 200) as u8, 0, 0] } else { [0, 255, 0] })
    })
}

#[test]
fn a_strip_fades_to_its_edge_s_mean_and_never_repeats() {
    let mut sky = sky_of(&striped_strip(), None);
    for filter in FILTERS {
        sky.filter = filter;
        let overhead = view(&sky, &looking(10.0, 60.0, 90.0), (320, 90));
        assert!(overhead.pixels().all(|pixel| pixel[1] == 0));
        for (pitch, mean) in [(80.0, [100, 0, 0]), (-80.0, [0, 255, 0])] {
            assert!(view(&sky, &looking(10.0, pitch, 90.0), (320, 90)).pixels().all(|pixel| pixel.0 == mean));
        }
    }
}

#[test]
fn details_on_a_strip_s_edge_do_not_streak() {
    let (image, camera) = (striped_strip(), looking(0.0, 42.0, 40.0));
    let sky = sky_of(&image, None);
    let drawn = view(&sky, &camera, (200, 200));
    let row =
        |i, j| Ray::through_pixel(&camera, (200, 200), i as usize, j as usize).on_strip(&sky, &image)[1];
    let beyond = drawn.enumerate_pixels().filter(|&(i, j, _)| row(i, j) < -3.0);
    assert!(beyond.map(|(_, _, &pixel)| gap(pixel, Rgb([100, 0, 0]))).max().unwrap() <= 12);
}

#[test]
fn a_lettered_cube_reads_correctly_from_inside() {
    let faces = lettered_cube(8);
    let mut sky = cube_of(&faces);
    sky.filter = Filter::Nearest;
    for (face, heading) in [(0, 90.0), (1, 270.0), (4, 0.0), (5, 180.0)] {
        assert!(view(&sky, &looking(heading, 0.0, 90.0), (8, 8)) == faces[face], "face {face}");
    }
    // Facing north, the half of the top that is in view is its lower one, and of the bottom its upper one.
    for (face, up, rows) in [(2, 1.0, 4..8), (3, -1.0, 0..4)] {
        for (x, y) in rows.flat_map(|y| (0..8).map(move |x| (x, y))) {
            let [right, down] = [x, y].map(|index| (f64::from(index) - 3.5) / 4.0);
            let ray = Ray::towards([right, up, down * up]);
            let camera = looking(ray.bearing.to_degrees(), ray.t.atan().to_degrees(), 1.0);
            assert_eq!(view(&sky, &camera, (1, 1))[(0, 0)], faces[face][(x, y)], "({x}, {y}) of face {face}");
        }
    }
}
