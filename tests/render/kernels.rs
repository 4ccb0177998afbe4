//! Every kernel and number of threads draws the same pixels.

use fastrand::Rng;
use skycaster::{Frame, Kernel, Map, Texture, World};

use crate::common::levels::{Level, Recipe, frame_size, seeds};
use crate::common::pictures::{Picture, Size, renderer};

fn check(count: u64, size: fn(&mut Rng) -> Size) {
    let mut choices: Vec<_> = Kernel::available().into_iter().map(|kernel| (kernel, 1)).collect();
    assert_eq!(choices[0], (Kernel::Scalar, 1));
    choices.extend([(Kernel::Scalar, 2), (Kernel::Auto, 2), (Kernel::Auto, 3), (Kernel::Auto, 7)]);
    // Renderers are kept from level to level, so nothing may carry over from one frame to the next.
    let renderers =
        |&(kernel, threads): &_| renderer(|settings| (settings.kernel, settings.threads) = (kernel, threads));
    let renderers: Vec<_> = choices.iter().map(renderers).collect();
    for seed in seeds(count) {
        let random = &mut Rng::with_seed(seed);
        let mut level = Level::new(
            random,
            Recipe {
                sparse: seed % 8 == 7,
                shapes: seed % 2 == 0,
                slopes: seed % 5 < 2,
                ..Recipe::EVERYTHING
            },
        );
        level.map.sky.clouds = Texture::builtin("clouds").ok().filter(|_| seed % 3 == 0);
        let world = World::new(&level.map).unwrap();
        for _ in 0..3 {
            let (camera, size) = (level.camera(random), size(random));
            let expected = Picture::drawn(&renderers[0], &world, &camera, size);
            for (renderer, (kernel, threads)) in renderers.iter().zip(&choices).skip(1) {
                let name = format!("{kernel} on {threads} threads {seed}: {camera:?}");
                Picture::drawn(renderer, &world, &camera, size).assert_is(&expected, &name);
            }
        }
    }
}

#[test]
fn small_frames_are_identical() {
    check(60, frame_size);
}

#[test]
fn large_frames_are_identical() {
    check(6, |random| (random.usize(500..1000) | 1, random.usize(300..600) | 1));
}

/// Its rows are longer than one span can be.
#[test]
fn huge_frames_are_identical_wherever_they_start() {
    let (width, height) = (2560, 1650);
    let world = World::new(&Map::load("maps/demo.toml").unwrap()).unwrap();
    let (camera, mut aligned) = (world.start_camera(), Frame::new(width, height).unwrap());
    let mut shifted = Frame::new(width, height + 1).unwrap();
    let mut shifted =
        Frame::from_buffer(&mut shifted.pixels_mut()[1..][..width * height], width, height).unwrap();
    let expected =
        Picture::drawn(&renderer(|it| it.kernel = Kernel::Scalar), &world, &camera, (width, height));
    for kernel in Kernel::available() {
        for frame in [&mut aligned, &mut shifted] {
            frame.pixels_mut().fill(u32::MAX);
            renderer(|it| (it.kernel, it.threads) = (kernel, 2)).render(&world, &camera, frame);
            assert!(frame.pixels() == expected.pixels, "{kernel} differs");
        }
    }
}
