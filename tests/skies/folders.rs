//! Cubes stored as a folder of faces.

use std::fs;

use image::{Rgb, RgbImage};
use skycaster::{Layout, Sky};

use crate::fixtures::*;

#[test]
fn every_naming_scheme_loads_with_any_prefix_suffix_case_and_format() {
    let schemes = [
        AXES,
        ["posx", "negx", "posy", "negy", "posz", "negz"],
        ["+x", "-x", "+y", "-y", "+z", "-z"],
        PLAIN,
        ["Right", "LEFT", "Up", "down", "Front", "Back"],
        ["ft", "bk", "up", "dn", "rt", "lf"],
        ["FT", "BK", "UP", "DN", "RT", "LF"],
    ];
    let patterns = ["*.png", "desert_*.tga", "Sunset*.PNG", "left-over top.*.ppm", "ciel étoilé *_512px.bmp"];
    let faces = lettered_cube(8);
    for (names, pattern) in schemes.into_iter().flat_map(|names| patterns.map(|pattern| (names, pattern))) {
        let sky = load(folder_of(&faces, names, pattern));
        assert_eq!(worst_gap(&images_of(&sky), &faces), 0, "{names:?} as {pattern}");
        assert_eq!((sky.files().len(), sky.note()), (6, None));
    }
}

#[test]
fn stray_files_and_mixed_formats_make_no_difference() {
    let faces = direction_cube(8);
    let folder = folder_of(&faces, ["px", "nx", "py", "ny", "pz", ""], "*.png");
    faces[5].save(folder.path().join("NZ.tga")).unwrap();
    for stray in ["README", "px.png.meta", "._px.png", "px.txt", "preview.jpg", "top.png", "old_px.png"] {
        fs::write(folder.path().join(stray), "not a face").unwrap();
    }
    fs::create_dir(folder.path().join("py")).unwrap();
    assert_eq!(worst_gap(&images_of(&load(&folder)), &faces), 0);
}

#[test]
fn smaller_faces_are_enlarged() {
    let faces: Faces =
        std::array::from_fn(|face| direction_cube([64, 32, 48, 16, 64, 21][face])[face].clone());
    let sky = cube_of(&faces);
    assert!(worst_gap(&images_of(&sky), &direction_cube(64)) <= 4);
    assert_eq!(sky.note(), None);
}

#[test]
fn the_sides_fade_into_a_missing_top_or_bottom() {
    for side in [1, 2, 63, 64] {
        let faces = direction_cube(side);
        let found = images_of(&load(folder_of(&faces, ["px", "nx", "", "", "pz", "nz"], "*.png")));
        for (cap, cap_row, side_row) in [(2, side - 1, 0), (3, 0, side - 1)] {
            let step =
                (0..side).map(|x| gap(found[cap][(x, cap_row)], faces[4][(x, side_row)])).max().unwrap();
            assert!(side < 8 || step <= 16, "a step of {step} into face {cap}");
            let middle = found[cap][(side / 2, side / 2)];
            assert!(
                gap(middle, Rgb([128, faces[4][(side / 4, side_row)][1], 128])) <= 3,
                "{middle:?} at {side}"
            );
        }
    }
}

#[test]
fn a_missing_side_is_named() {
    let folder = folder_of(&lettered_cube(8), ["ft", "", "up", "dn", "rt", "lf"], "Desert_*.tga");
    let message = refusal(&folder);
    assert!(message.contains("Desert_bk.tga") && message.contains("missing"), "{message}");
}

#[test]
fn a_face_that_is_oblong_corrupt_or_huge_is_named() {
    let folder = folder_of(&lettered_cube(8), AXES, "*.ppm");
    let face = folder.path().join("nz.ppm");
    RgbImage::new(8, 4).save(&face).unwrap();
    assert!(refusal(&folder).contains("nz.ppm: is 8×4, but a cube's face must be square"));
    fs::write(&face, "P6 8 8 255\n").unwrap();
    assert!(refusal(&folder).contains("nz.ppm"));
    fs::write(&face, "P6 8192 8192 255\n").unwrap();
    let message = refusal(&folder);
    assert!(message.contains("nz.ppm") && message.contains("4729"), "{message}");
}

#[test]
fn an_ambiguous_folder_names_both_files() {
    let faces = lettered_cube(8);
    for (rivals, named) in [
        (&["day_px.bmp"][..], "day_px.bmp"),
        (&["right.png", "left.png", "front.png", "back.png"], "right.png"),
    ] {
        let folder = folder_of(&faces, AXES, "day_*.png");
        rivals.iter().for_each(|rival| faces[0].save(folder.path().join(rival)).unwrap());
        let message = refusal(&folder);
        assert!(["ambiguous", "day_px.png", named].iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn a_folder_is_a_cube_or_nothing() {
    assert!(refusal(tempfile::tempdir().unwrap()).contains("px nx py ny pz nz"));
    let folder = folder_of(&lettered_cube(8), AXES, "*.png");
    let message = Sky::load(&folder, &with_layout(Some(Layout::Strip))).unwrap_err().to_string();
    assert!(message.contains("a strip is one image"), "{message}");
}
