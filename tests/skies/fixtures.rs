//! Generated skies, and ways to load, draw and compare them.

use std::array::from_fn;
use std::f64::consts::{PI, TAU};
use std::path::Path;

use image::{Rgb, RgbImage, imageops};
use skycaster::{Camera, Filter, Frame, Layout, Renderer, Sky, SkyOptions};
use tempfile::{TempDir, tempdir};

use crate::formulas::Ray;

pub type Faces = [RgbImage; 6];

pub const AXES: [&str; 6] = ["px", "nx", "py", "ny", "pz", "nz"];
pub const PLAIN: [&str; 6] = ["right", "left", "top", "bottom", "front", "back"];
pub const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Bilinear];
pub const LAYOUTS: [Layout; 3] = [Layout::Strip, Layout::Cube, Layout::Panorama];

/// An image painted by the fractions across and down of its texels' centres.
fn paint(width: u32, height: u32, ray: impl Fn(f64, f64) -> Ray) -> RgbImage {
    let fraction = |index, count| (f64::from(index) + 0.5) / f64::from(count);
    RgbImage::from_fn(width, height, |x, y| ray(fraction(x, width), fraction(y, height)).color())
}

pub fn direction_cube(side: u32) -> Faces {
    from_fn(|face| paint(side, side, |x, y| Ray::through_face(face, 2.0 * x - 1.0, 2.0 * y - 1.0)))
}

pub fn direction_strip(width: u32, height: u32) -> RgbImage {
    let span = TAU * f64::from(height) / f64::from(width);
    paint(width, height, |x, y| Ray { bearing: x * TAU, t: (0.5 - y) * span })
}

pub fn direction_panorama(width: u32, height: u32) -> RgbImage {
    paint(width, height, |x, y| Ray { bearing: (x - 0.5) * TAU, t: ((0.5 - y) * PI).tan() })
}

/// Faces of one colour each, with a white F, whose edges meet in no arrangement.
pub fn lettered_cube(side: u32) -> Faces {
    const LETTER: [&str; 8] =
        ["        ", "  ####  ", "  #     ", "  ###   ", "  #     ", "  #     ", "  #     ", "        "];
    [[200, 0, 0], [0, 200, 200], [0, 200, 0], [200, 0, 200], [0, 0, 200], [200, 200, 0]].map(|ground| {
        RgbImage::from_fn(side, side, |x, y| {
            let is_ink = LETTER[(y * 8 / side) as usize].as_bytes()[(x * 8 / side) as usize] == b'#';
            Rgb(if is_ink { [255; 3] } else { ground })
        })
    })
}

pub fn noise(width: u32, height: u32, seed: u64) -> RgbImage {
    let mut random = fastrand::Rng::with_seed(seed);
    RgbImage::from_fn(width, height, |_, _| Rgb(from_fn(|_| random.u8(..))))
}

pub fn noise_cube(side: u32) -> Faces {
    from_fn(|face| noise(side, side, face as u64))
}

/// A new folder with each face under its name, which replaces the `*` in `pattern`.
pub fn folder_of(faces: &Faces, names: [&str; 6], pattern: &str) -> TempDir {
    let folder = tempdir().unwrap();
    for (face, name) in faces.iter().zip(names).filter(|(_, name)| !name.is_empty()) {
        face.save(folder.path().join(pattern.replace('*', name))).unwrap();
    }
    folder
}

/// Faces laid out as `plan` shows, by their numbers. `6` is face 5 turned upside down.
pub fn net_of(faces: &Faces, plan: &[&str], background: [u8; 3]) -> RgbImage {
    let side = faces[0].width();
    let mut image =
        RgbImage::from_pixel(plan[0].len() as u32 * side, plan.len() as u32 * side, Rgb(background));
    for (row, line) in (0..).zip(plan) {
        for (column, symbol) in (0..).zip(line.chars()) {
            let face = match symbol.to_digit(10) {
                Some(6) => imageops::rotate180(&faces[5]),
                Some(face) => faces[face as usize].clone(),
                None => continue,
            };
            imageops::replace(&mut image, &face, (column * side).into(), (row * side).into());
        }
    }
    image
}

pub fn load(source: impl AsRef<Path>) -> Sky {
    Sky::load(source, &SkyOptions::default()).unwrap()
}

pub fn refusal(source: impl AsRef<Path>) -> String {
    Sky::load(source, &SkyOptions::default()).unwrap_err().to_string()
}

pub fn with_layout(layout: Option<Layout>) -> SkyOptions {
    let mut options = SkyOptions::default();
    options.layout = layout;
    options
}

pub fn sky_of(image: &RgbImage, layout: Option<Layout>) -> Sky {
    let folder = tempdir().unwrap();
    let path = folder.path().join("sky.bmp");
    image.save(&path).unwrap();
    Sky::load(path, &with_layout(layout)).unwrap()
}

pub fn cube_of(faces: &Faces) -> Sky {
    load(folder_of(faces, AXES, "*.bmp"))
}

/// A sky whose colours encode their directions. The strip reaches 72° up and down.
pub fn direction_sky(layout: Layout) -> Sky {
    match layout {
        Layout::Strip => sky_of(&direction_strip(512, 512), Some(layout)),
        Layout::Cube => cube_of(&direction_cube(128)),
        _ => sky_of(&direction_panorama(512, 256), Some(layout)),
    }
}

/// A sky's images, as it saves them.
pub fn images_of(sky: &Sky) -> Vec<RgbImage> {
    let folder = tempdir().unwrap();
    let path = folder.path().join("saved.bmp");
    sky.save(&path).unwrap();
    let files =
        if path.is_dir() { AXES.map(|name| path.join(format!("{name}.png"))).to_vec() } else { vec![path] };
    files.iter().map(|file| image::open(file).unwrap().into_rgb8()).collect()
}

/// The largest difference in any channel.
pub fn gap(one: Rgb<u8>, other: Rgb<u8>) -> u8 {
    (0..3).map(|channel| one[channel].abs_diff(other[channel])).max().unwrap()
}

/// The largest difference between two lists of images.
pub fn worst_gap(found: &[RgbImage], expected: &[RgbImage]) -> u8 {
    let sizes = |images: &[RgbImage]| images.iter().map(RgbImage::dimensions).collect::<Vec<_>>();
    assert_eq!(sizes(found), sizes(expected));
    let pairs = found.iter().zip(expected).flat_map(|(one, other)| one.pixels().zip(other.pixels()));
    pairs.map(|(one, other)| gap(*one, *other)).max().unwrap()
}

/// The largest difference between pixels that lie side by side, or one above the other.
pub fn worst_step(image: &RgbImage) -> u8 {
    let steps = image.enumerate_pixels().flat_map(|(x, y, &pixel)| {
        [(x + 1, y), (x, y + 1)]
            .map(|(x, y)| image.get_pixel_checked(x, y).map_or(0, |&next| gap(pixel, next)))
    });
    steps.max().unwrap()
}

pub fn looking(heading: f64, pitch: f64, fov: f64) -> Camera {
    let mut camera = Camera::new(0.5, 0.5, 0.5);
    (camera.heading, camera.pitch, camera.fov) = (heading, pitch, fov);
    camera
}

/// What `draw` makes of a frame whose pixels start as no pixel may end.
pub fn picture((width, height): (usize, usize), draw: impl FnOnce(&mut Frame)) -> RgbImage {
    let mut frame = Frame::new(width, height).unwrap();
    frame.pixels_mut().fill(u32::MAX);
    draw(&mut frame);
    let bytes = frame.pixels().iter().flat_map(|pixel| {
        let [unused, r, g, b] = pixel.to_be_bytes();
        assert_eq!(unused, 0, "a pixel was left undrawn");
        [r, g, b]
    });
    RgbImage::from_raw(width as u32, height as u32, bytes.collect()).unwrap()
}

pub fn view(sky: &Sky, camera: &Camera, size: (usize, usize)) -> RgbImage {
    picture(size, |frame| Renderer::new().render_sky(sky, camera, frame))
}
