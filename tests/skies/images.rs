//! Skies stored as one image, and the built-in ones.

use image::{Rgb, RgbImage, Rgba, RgbaImage};
use skycaster::{Filter, Layout, Sky};
use tempfile::tempdir;

use crate::fixtures::*;

const CROSSES: [&[&str]; 2] = [&[".2..", "1405", ".3.."], &[".2.", "140", ".3.", ".6."]];

#[test]
fn crosses_and_the_row_are_cut_as_documented() {
    for faces in [lettered_cube(16), direction_cube(17)] {
        for plan in [CROSSES[0], CROSSES[1], &["012345"]] {
            for background in [[0; 3], [255; 3], [255, 0, 255]] {
                let sky = sky_of(&net_of(&faces, plan, background), None);
                assert_eq!(worst_gap(&images_of(&sky), &faces), 0, "{plan:?}");
                assert_eq!(sky.note(), None);
            }
        }
    }
}

#[test]
fn corners_are_blank_when_transparent_compressed_or_signed() {
    let folder = tempdir().unwrap();
    for plan in CROSSES {
        let mut cross = net_of(&direction_cube(50), plan, [255; 3]);
        let hidden = noise(cross.width(), cross.height(), 1);
        let transparent = RgbaImage::from_fn(cross.width(), cross.height(), |x, y| {
            match (cross[(x, y)].0, hidden[(x, y)].0) {
                ([255, 255, 255], [r, g, b]) => Rgba([r, g, b, 0]),
                ([r, g, b], _) => Rgba([r, g, b, 255]),
            }
        });
        transparent.save(folder.path().join("transparent.png")).unwrap();
        cross.save(folder.path().join("compressed.jpg")).unwrap();
        (10..40).for_each(|x| cross[(x, 25)] = Rgb([0; 3]));
        cross.save(folder.path().join("signed.png")).unwrap();
        for name in ["transparent.png", "compressed.jpg", "signed.png"] {
            assert_eq!(load(folder.path().join(name)).layout(), Layout::Cube, "{name} as {plan:?}");
        }
    }
}

#[test]
fn the_shape_gives_the_layout_and_the_layout_its_filter() {
    let mut stars = noise(400, 300, 2);
    stars.pixels_mut().for_each(|texel| *texel = Rgb([if texel[0] < 3 { 255 } else { 0 }; 3]));
    let strips = [(512, 256), (256, 128), (400, 300), (300, 400), (64, 64), (1, 1), (601, 300)];
    for image in strips.map(|(width, height)| direction_strip(width, height)).iter().chain([&stars]) {
        let sky = sky_of(image, None);
        assert_eq!((sky.layout(), sky.filter), (Layout::Strip, Filter::Nearest), "{:?}", image.dimensions());
    }
    let dome = sky_of(&direction_panorama(514, 257), None);
    assert_eq!((dome.layout(), dome.filter), (Layout::Panorama, Filter::Bilinear));
}

#[test]
fn a_given_layout_overrides_the_shape() {
    for layout in LAYOUTS {
        assert_eq!(sky_of(&noise(40, 30, 3), Some(layout)).layout(), layout);
    }
    let message = Sky::load("ember", &with_layout(Some(Layout::Cube))).unwrap_err().to_string();
    assert!(message.contains("512×128") && message.contains("cross"), "{message}");
}

#[test]
fn the_built_in_skies_load_and_the_default_is_ember() {
    for (name, layout) in [("ember", Layout::Strip), ("night", Layout::Strip), ("day", Layout::Cube)] {
        let sky = load(name);
        assert_eq!((sky.layout(), sky.files().len()), (layout, 0));
        assert!(layout == Layout::Cube || images_of(&sky)[0].dimensions() == (512, 128));
    }
    assert_eq!(worst_gap(&images_of(&Sky::default()), &images_of(&load("ember"))), 0);
    let faces = images_of(&load("day"));
    let from_files = cube_of(&faces.clone().try_into().unwrap());
    assert_eq!((worst_gap(&images_of(&from_files), &faces), from_files.note()), (0, None));
}

#[test]
fn a_bad_source_gets_its_cause() {
    assert!(refusal("nihgt").contains("did you mean `night`?"));
    assert!(refusal("maps/Ember").contains("did you mean `ember`?"));
    assert!(refusal("sunset").contains("ember, day, night"));
    assert!(refusal("").contains("ember, day, night"));
    assert!(refusal("absent.png").contains("absent.png"));
    let folder = tempdir().unwrap();
    let path = folder.path().join("sky.ppm");
    std::fs::write(&path, "P6 16385 8 255\n").unwrap();
    assert!(refusal(&path).contains("16384"), "{}", refusal(&path));
    std::fs::write(&path, "P6 0 0 255\n").unwrap();
    assert!(refusal(&path).contains("sky.ppm"));
    RgbImage::new(16384, 1).save(&path).unwrap();
    assert_eq!(load(&path).layout(), Layout::Strip);
}
