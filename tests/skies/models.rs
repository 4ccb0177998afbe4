//! Skies from DirectX `.x` models.

use std::fs;
use std::io::Write;

use image::{Rgb, RgbImage, imageops};
use skycaster::{Layout, Sky, SkyOptions};
use tempfile::TempDir;

use crate::fixtures::*;

const DOME: &str = include_str!("samples/dome.x");

/// A model's objects with a box of one mesh for each face, whose middle is `shift` along x.
fn box_objects(shift: f64) -> String {
    let mesh = |face: usize| {
        let corner = |(s, t): (f64, f64)| {
            let [x, y, z] =
                [[1., -t, -s], [-1., -t, s], [s, 1., t], [s, -1., -t], [s, -t, 1.], [-s, -t, -1.]][face];
            format!("{:?} ; {y:?} ; {z:?} ; ", x + shift)
        };
        let corners: String = [(-1., -1.), (1., -1.), (1., 1.), (-1., 1.)].map(corner).concat();
        // Either side of a face shows.
        let order = if face.is_multiple_of(2) { "0 , 1 , 2 , 3" } else { "3 , 2 , 1 , 0" };
        format!(
            "Mesh {{ 4 ; {corners} 1 ; 4 ; {order} ; MeshTextureCoords {{ 4 ; 0.0 0.0 , 1.0 0.0 , 1.0 1.0 , 0.0 1.0 ; }} \
             MeshMaterialList {{ 1 ; 1 ; 0 ; Material {{ 1.0 1.0 1.0 1.0 TextureFilename {{ \"C:\\Art\\{}.DDS\" ; }} }} }} }}\n",
            AXES[face].to_uppercase()
        )
    };
    (0..6).map(mesh).collect()
}

/// Objects whose tokens stand apart, in the binary form.
fn binary(objects: &str, has_doubles: bool) -> Vec<u8> {
    let token = |word: &str| -> Vec<u8> {
        let counted = |code: u8, text: &str| {
            [&[code, 0][..], &(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
        };
        match (word, word.parse::<u32>(), word.parse::<f64>()) {
            ("{", ..) => vec![10, 0],
            ("}", ..) => vec![11, 0],
            (";" | ",", ..) => vec![20, 0],
            (_, Ok(whole), _) => [&[3, 0][..], &whole.to_le_bytes()].concat(),
            (_, _, Ok(float)) if has_doubles => [&[7, 0, 1, 0, 0, 0][..], &float.to_le_bytes()].concat(),
            (_, _, Ok(float)) => [&[7, 0, 1, 0, 0, 0][..], &(float as f32).to_le_bytes()].concat(),
            _ if word.starts_with('"') => counted(2, word.trim_matches('"')),
            _ => counted(1, word),
        }
    };
    objects.split_whitespace().flat_map(token).collect()
}

fn compressed(body: &[u8]) -> Vec<u8> {
    let mut bytes = (body.len() as u32 + 16).to_le_bytes().to_vec();
    for block in body.chunks(1000) {
        let mut packer = flate2::write::DeflateEncoder::new(b"CK".to_vec(), Default::default());
        packer.write_all(block).unwrap();
        let packed = packer.finish().unwrap();
        bytes.extend(
            [block.len(), packed.len()]
                .into_iter()
                .flat_map(|length| (length as u16).to_le_bytes())
                .chain(packed),
        );
    }
    bytes
}

fn try_model(folder: &TempDir, bytes: &[u8]) -> skycaster::Result<Sky> {
    fs::write(folder.path().join("sky.x"), bytes).unwrap();
    Sky::load(folder.path().join("sky.x"), &SkyOptions::default())
}

fn faces_of(folder: &TempDir, objects: &str) -> Vec<RgbImage> {
    images_of(&try_model(folder, format!("xof 0303txt 0032\n{objects}").as_bytes()).unwrap())
}

/// A folder with the dome's texture.
fn dome_folder(texture: &RgbImage) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Textures")).unwrap();
    texture.save(folder.path().join("Textures/sky.png")).unwrap();
    folder
}

#[test]
fn a_box_in_any_form_gives_its_own_texels() {
    let (faces, objects) = (noise_cube(16), box_objects(0.0));
    let folder = folder_of(&faces, AXES, "*.png");
    for (header, body) in [
        ("txt 0032", objects.clone().into_bytes()),
        ("txt 0064", objects.replace(',', ";;").replace('\n', " // a {\r\n# b }\r\n").into_bytes()),
        ("bin 0032", binary(&objects, false)),
        ("bin 0064", binary(&objects, true)),
        ("tzip0032", compressed(objects.as_bytes())),
        ("bzip0032", compressed(&binary(&objects, false))),
    ] {
        let sky = try_model(&folder, &[b"xof 0302", header.as_bytes(), &body].concat()).unwrap();
        assert_eq!(
            (worst_gap(&images_of(&sky), &faces), sky.layout(), sky.files().len()),
            (0, Layout::Cube, 7),
            "{header}"
        );
    }
}

#[test]
fn frames_move_what_they_hold_or_name_and_a_distant_box_is_seen_from_its_middle() {
    let faces = noise_cube(16);
    let folder = folder_of(&faces, AXES, "*.png");
    assert_eq!(worst_gap(&faces_of(&folder, &box_objects(50.0)), &faces), 0);

    // The inner frame brings the box to the origin, and the outer turns east to north.
    let inner = format!(
        "Frame box {{ FrameTransformMatrix {{ 1,0,0,0, 0,1,0,0, 0,0,1,0, -0.5,0,0,1 }} {} }}",
        box_objects(0.5)
    );
    let outer = "Frame { FrameTransformMatrix { 0,0,3,0, 0,3,0,0, -3,0,0,0, 0,0,0,1 }";
    for objects in [format!("{outer} {inner} }}"), format!("{inner} {outer} {{ box }} }}")] {
        let turned = faces_of(&folder, &objects);
        assert!(turned[4] == faces[0] && turned[1] == faces[4] && turned[2] == imageops::rotate90(&faces[2]));
    }
}

#[test]
fn a_texture_repeats_only_where_its_coordinates_go_past_it() {
    let halves = RgbImage::from_fn(16, 16, |x, _| Rgb([if x < 8 { 0 } else { 200 }; 3]));
    let folder = folder_of(&std::array::from_fn(|_| halves.clone()), AXES, "*.png");
    let row = |objects: String| -> Vec<u8> {
        let face = &faces_of(&folder, &objects)[4];
        [1, 3, 5, 7].map(|eighth| face[(face.width() * eighth / 8, 8)][0]).into()
    };
    assert_eq!(row(box_objects(0.01)), [0, 0, 200, 200]);
    assert_eq!(row(box_objects(0.0).replace(", 1.0 0.0 , 1.0 1.0", ", 2.0 0.0 , 2.0 1.0")), [0, 200, 0, 200]);
}

#[test]
fn below_a_dome_its_rim_fades_smoothly_into_its_mean() {
    let folder = dome_folder(&RgbImage::from_fn(64, 64, |x, _| Rgb([4 * x as u8, 0, 200])));
    let faces = images_of(&try_model(&folder, DOME.as_bytes()).unwrap());
    let side = faces[0].width();
    assert!(faces[0][(side / 2, side / 2 + 2)][0] > 230 && faces[1][(side / 2, side / 2 + 2)][0] < 25);
    assert!(faces[3].pixels().all(|&texel| gap(texel, Rgb([126, 0, 200])) < 4));
    let steps: Vec<u8> = faces.iter().map(worst_step).collect();
    assert!(steps.iter().all(|&step| step < 16), "{steps:?}");
}

#[test]
fn coordinates_may_be_declared_data() {
    let folder = dome_folder(&noise(8, 8, 1));
    let words = [0.5_f32, 0.5, 0.5, 0., 1., 0.5, 0.5, 1., 0., 0.5].map(f32::to_bits);
    let data: String = words.chunks(2).map(|uv| format!("7, 7, 7, {}, {}, ", uv[0], uv[1])).collect();
    let plain = DOME.lines().find(|line| line.contains("MeshTextureCoords")).unwrap();
    let declared = DOME.replace(plain, &format!("DeclData {{ 2; 2;0;3;0;, 1;0;5;0;; 25; {data} }}"));
    let [declared, plain] =
        [&declared, DOME].map(|text| images_of(&try_model(&folder, text.as_bytes()).unwrap()));
    assert_eq!(worst_gap(&declared, &plain), 0);
}

#[test]
fn a_model_that_cannot_be_a_sky_says_why() {
    let folder = dome_folder(&noise(2, 2, 1));
    for (old, new, cause) in [
        ("SKY.BMP", "moon.bmp", "moon.bmp`, which is not beside it"),
        ("TextureFilename", "Other", "no texture"),
        ("MeshTextureCoords", "Other", "no texture coordinates"),
        ("Mesh Dome", "Other", "no mesh"),
        ("  }\n}", "", "cut off at line 13"),
        ("3;0,4,1", "3;0,9,1", "`Dome`, with a face at vertex 9 of 5"),
        ("5; 0;1;0", "4000000000; 0;1;0", "fewer numbers"),
        ("0;1;0;,", "0;1e99;0;,", "not finite"),
        ("{ Sky }", "{ Gone }", "material that the file lacks"),
        ("Mesh Dome", "{ Root } } Frame { { Root } Mesh", "without end"),
        ("txt ", "tzip", "compressed"),
        ("// A", &"a {".repeat(100), "nested 64 deep"),
    ] {
        let message = try_model(&folder, DOME.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(message.contains("sky.x") && message.contains(cause), "{message}");
    }
}

#[test]
fn any_mutated_model_gives_a_sky_or_an_error() {
    let (folder, mut rng) = (dome_folder(&noise(2, 2, 1)), fastrand::Rng::with_seed(5));
    let spaced = DOME[16..].replace("// A pyramid, open below.", "").replace(';', " ; ").replace(',', " , ");
    for whole in [DOME.as_bytes().to_vec(), [&b"xof 0303bin 0032"[..], &binary(&spaced, false)].concat()] {
        let mut loaded = 0;
        for _ in 0..60 {
            let mut bytes = whole.clone();
            for _ in 0..3 {
                bytes[rng.usize(16..whole.len())] = *rng.choice(b"019-.{}\"e;\0\xff").unwrap();
            }
            loaded += usize::from(try_model(&folder, &bytes).is_ok());
        }
        assert!((1..60).contains(&loaded), "{loaded}");
    }
}
