//! Skies in the formats and under the names that other tools save.

use image::{Rgb, Rgb32FImage};
use skycaster::{Layout, Sky, SkyOptions};
use tempfile::NamedTempFile;

use crate::fixtures::*;

fn file(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    file
}

/// The header of a cube map. `format` is the flags, code, bits and four masks of its pixels.
fn dds_cube(side: u32, levels: u32, format: [u32; 7]) -> Vec<u8> {
    let words = [
        &[0x2053_4444, 124, 0x2_1007, side, side, 0, 0, levels][..],
        &[0; 11],
        &[32],
        &format,
        &[0x40_1008, 0xfe00, 0, 0, 0],
    ];
    words.concat().into_iter().flat_map(u32::to_le_bytes).collect()
}

#[test]
fn a_column_and_the_names_of_spacescape_and_unity_give_the_same_cube() {
    let faces = lettered_cube(8);
    let spacescape = ["right1", "left2", "top3", "bottom4", "front5", "back6"];
    let unity = ["2_Left+X", "3_Right-X", "4_Up+Y", "5_Down-Y", "0_Front+Z", "1_Back-Z"];
    for sky in [
        sky_of(&net_of(&faces, &["0", "1", "2", "3", "4", "5"], [0; 3]), None),
        load(folder_of(&faces, spacescape, "nebula2_*.png")),
        load(folder_of(&faces, unity, "Sky_Cam_*.webp")),
    ] {
        assert_eq!(worst_gap(&images_of(&sky), &faces), 0);
    }
}

#[test]
fn a_dds_cube_map_is_read_past_its_mipmaps_plain_or_compressed() {
    let faces = lettered_cube(8);
    let mut plain = dds_cube(8, 2, [0x40, 0, 24, 0xff, 0xff00, 0xff_0000, 0]);
    faces.iter().for_each(|face| plain.extend(face.iter().chain(&[7; 3 * 4 * 4])));
    assert_eq!(worst_gap(&images_of(&load(file(&plain))), &faces), 0);
    assert!(refusal(file(&plain[..plain.len() / 2])).contains("corrupt"));

    let mut packed = dds_cube(4, 1, [4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0]);
    for color in [0xf800_u16, 0x07e0, 0x001f, 0xffff, 0xffe0, 0x07ff] {
        packed.extend(color.to_le_bytes().into_iter().chain([0; 6]));
    }
    let colors: Vec<[u8; 3]> = images_of(&load(file(&packed))).iter().map(|face| face[(1, 2)].0).collect();
    assert_eq!(colors, [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3], [255, 255, 0], [0, 255, 255]]);
}

#[test]
fn high_range_keeps_its_mid_tones_and_its_highlights_in_order() {
    const LIGHT: [f32; 7] = [0.0, 0.05, 0.125, 0.216, 1.0, 4.0, 5000.0];
    let levels = |scale: f32, exposure: f64| -> Vec<u8> {
        let saved = NamedTempFile::with_suffix(".hdr").unwrap();
        Rgb32FImage::from_fn(7, 1, |x, _| Rgb([LIGHT[x as usize] * scale; 3])).save(saved.path()).unwrap();
        let mut options = with_layout(Some(Layout::Panorama));
        options.exposure = exposure;
        images_of(&Sky::load(saved.path(), &options).unwrap())[0].pixels().map(|texel| texel[1]).collect()
    };
    let usual = levels(0.5, 0.0);
    assert!(usual.is_sorted_by(|a, b| a < b) && (usual[0], usual[6]) == (0, 255), "{usual:?}");
    assert_eq!((usual[2], levels(0.5, 1.0)[2], levels(0.5, -1.0)[2]), (71, 99, 49));
    assert!((30..230).contains(&levels(1e4, 0.0)[3]), "a file in other units is brought into range");

    let mut options = SkyOptions::default();
    options.exposure = f64::NAN;
    assert!(Sky::load("day", &options).is_err());
}

#[test]
fn exr_and_ktx2_are_refused_with_what_to_convert_them_to() {
    assert!(
        refusal(file(b"v/1\x01\x02\0\0\0"))
            .contains("OpenEXR image, which is not read; convert it to Radiance")
    );
    assert!(
        refusal(file(b"\xabKTX 20\xbb\r\n\x1a\n"))
            .contains("KTX2 image, which is not read; convert it to PNG")
    );
}

#[test]
fn only_a_near_miss_is_taken_for_a_built_in_name() {
    assert!(refusal("embre").contains("did you mean `ember`"));
    assert!(!refusal("umbra").contains("did you mean"));
}
