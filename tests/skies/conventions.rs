//! Which way round a cube's faces go.

use std::array::from_fn;

use image::{Rgb, RgbImage, imageops};
use skycaster::{Convention, Sky, SkyOptions};

use crate::fixtures::*;

/// Each convention's names for +X −X +Y −Y +Z −Z.
const CONVENTIONS: [(&str, [&str; 6]); 3] = [
    ("opengl", PLAIN),
    ("unity", ["left", "right", "top", "bottom", "front", "back"]),
    ("quake", ["front", "back", "top", "bottom", "right", "left"]),
];
const QUAKE: [&str; 6] = ["ft", "bk", "up", "dn", "rt", "lf"];

fn flipped(faces: &Faces) -> Faces {
    faces.each_ref().map(imageops::flip_vertical)
}

/// Every convention's name, and a folder of `faces` stored by it.
fn stored_every_way(faces: &Faces, pattern: &str) -> Vec<(String, tempfile::TempDir)> {
    let both = |(name, names): (&str, _)| {
        [
            (name.into(), folder_of(faces, names, pattern)),
            (format!("{name}-flipped"), folder_of(&flipped(faces), names, pattern)),
        ]
    };
    CONVENTIONS.into_iter().flat_map(both).collect()
}

#[test]
fn the_convention_whose_edges_meet_is_chosen_and_named() {
    for side in [8, 33, 128] {
        let faces = direction_cube(side);
        for (name, folder) in stored_every_way(&faces, "*.png") {
            let sky = load(&folder);
            assert_eq!(worst_gap(&images_of(&sky), &faces), 0, "{name} at {side}");
            match sky.note() {
                Some(note) => assert!(note.contains(&format!("the \"{name}\" convention")), "{note}"),
                None => assert_eq!(name, "opengl"),
            }
        }
    }
}

#[test]
fn a_painted_sky_is_recognised_through_jpeg_noise() {
    let day: Vec<_> =
        images_of(&load("day")).iter().map(|face| imageops::thumbnail(face, 128, 128)).collect();
    let faces: Faces = day.try_into().unwrap();
    let expected = images_of(&load(folder_of(&faces, AXES, "*.jpg")));
    for (name, folder) in stored_every_way(&faces, "*.jpg") {
        assert!(worst_gap(&images_of(&load(&folder)), &expected) < 40, "{name}");
    }
}

#[test]
fn a_faint_sky_is_recognised() {
    let mut faces = direction_cube(64);
    faces.iter_mut().flat_map(|face| face.iter_mut()).for_each(|level| *level /= 16);
    for (name, folder) in stored_every_way(&faces, "*.png") {
        assert_eq!(worst_gap(&images_of(&load(&folder)), &faces), 0, "{name}");
    }
}

#[test]
fn a_sky_mirrored_in_water_stays_upright() {
    let mut faces = direction_cube(32);
    for texel in faces.iter_mut().flat_map(|face| face.pixels_mut()) {
        texel[1] = texel[1].max(255 - texel[1]) - u8::from(texel[1] < 128);
    }
    for (name, folder) in stored_every_way(&faces, "*.png") {
        assert_eq!(worst_gap(&images_of(&load(&folder)), &faces), 0, "{name}");
    }
}

#[test]
fn a_missing_or_filler_bottom_does_not_hide_the_convention() {
    let faces = direction_cube(32);
    for bottom in [None, Some(1), Some(32)] {
        let mut stored = faces.clone();
        stored[3] = RgbImage::new(bottom.unwrap_or(1), bottom.unwrap_or(1));
        for (name, folder) in stored_every_way(&stored, "*.png") {
            if bottom.is_none() {
                std::fs::remove_file(folder.path().join("bottom.png")).unwrap();
            }
            let mut found = images_of(&load(&folder));
            found[3] = faces[3].clone();
            assert_eq!(worst_gap(&found, &faces), 0, "{name} with {bottom:?}");
        }
    }
}

#[test]
fn a_turned_top_or_bottom_is_turned_back() {
    let faces = direction_cube(32);
    for (top, bottom) in [(3, 1), (2, 2), (3, 0), (0, 1)] {
        let mut stored = faces.clone();
        for (cap, quarters) in [(2, top), (3, bottom)] {
            (0..quarters).for_each(|_| stored[cap] = imageops::rotate90(&stored[cap]));
        }
        for names in [PLAIN, QUAKE] {
            let sky = load(folder_of(&stored, names, "*.png"));
            assert_eq!(worst_gap(&images_of(&sky), &faces), 0, "{names:?} turned {top} and {bottom}");
            assert!(sky.note().unwrap().contains("turned"));
        }
    }
}

#[test]
fn test_patterns_that_meet_nowhere_keep_the_usual_convention() {
    let pattern = |texel: &dyn Fn(u8, u8, u8) -> [u8; 3]| -> Faces {
        from_fn(|face| RgbImage::from_fn(32, 32, |x, y| Rgb(texel(face as u8, x as u8, y as u8))))
    };
    let patterns = [
        ("lettered", lettered_cube(32)),
        ("noise", noise_cube(32)),
        ("uniform", pattern(&|_, _, _| [40, 90, 200])),
        ("coordinates", pattern(&|face, x, y| [x * 8, y * 8, face * 50])),
        ("coordinates, faintly numbered", pattern(&|face, x, y| [x * 8, y * 8, face])),
        ("marked corner", pattern(&|face, x, y| if x < 8 && y < 8 { [255; 3] } else { [face; 3] })),
        ("marked top", pattern(&|face, _, y| if y < 4 { [255; 3] } else { [face * 40, 0, 0] })),
        ("quadrants", pattern(&|face, x, y| [x / 16 * 255, y / 16 * 255, face * 50])),
    ];
    for (name, faces) in patterns {
        for names in [AXES, PLAIN, QUAKE] {
            let sky = load(folder_of(&faces, names, "*.png"));
            assert_eq!(sky.note(), None, "{name} as {names:?}");
            assert_eq!(worst_gap(&images_of(&sky), &faces), 0, "{name} as {names:?}");
        }
    }
}

#[test]
fn a_given_convention_is_followed_whatever_the_edges_say() {
    let given = |name: &str| {
        let mut options = SkyOptions::default();
        options.convention = Some(name.parse().unwrap());
        options
    };
    let faces = lettered_cube(16);
    for (name, folder) in stored_every_way(&faces, "*.png") {
        let sky = Sky::load(&folder, &given(&name)).unwrap();
        assert_eq!((worst_gap(&images_of(&sky), &faces), sky.note()), (0, None), "{name}");
    }
    let upside_down = flipped(&direction_cube(16));
    let sky = Sky::load(folder_of(&upside_down, AXES, "*.png"), &given("opengl")).unwrap();
    assert_eq!(worst_gap(&images_of(&sky), &upside_down), 0);
}

#[test]
fn an_unknown_name_lists_the_choices() {
    assert_eq!("Quake-Flipped".parse(), Ok(Convention::QuakeFlipped));
    assert!(
        "doom"
            .parse::<Convention>()
            .unwrap_err()
            .to_string()
            .contains("opengl, unity, quake, opengl-flipped")
    );
}
