//! A steady frame takes no memory.

use fastrand::Rng;
use skycaster::{Frame, Sky, SkyOptions, World};

use crate::common::levels::{Level, Recipe};
use crate::common::pictures::renderer;

const FRAMES: u64 = 20;

/// The calling thread's allocations in drawing [`FRAMES`] views that have been drawn before.
fn allocations(threads: usize, sky: &str) -> u64 {
    let random = &mut Rng::with_seed(3);
    let mut level = Level::new(random, Recipe { shapes: true, ..Recipe::EVERYTHING });
    level.map.sky = Sky::load(sky, &SkyOptions::default()).unwrap();
    let (world, renderer) =
        (World::new(&level.map).unwrap(), renderer(|settings| settings.threads = threads));
    let cameras: Vec<_> = (0..FRAMES).map(|_| level.camera(random)).collect();
    let mut frame = Frame::new(321, 200).unwrap();
    let mut draw = || cameras.iter().for_each(|camera| renderer.render(&world, camera, &mut frame));
    assert!(allocation_counter::measure(&mut draw).count_total > 0, "the first frames take working memory");
    allocation_counter::measure(draw).count_total
}

#[test]
fn one_thread_allocates_nothing() {
    assert_eq!([allocations(1, "ember"), allocations(1, "day")], [0, 0]);
}

/// rayon boxes the job that it hands to each other thread, and now and then extends its queue.
/// Working memory may still grow, since a thread need not get the same strips as before.
#[test]
fn two_threads_allocate_little_more_than_rayon_s_job() {
    assert!(allocations(2, "ember") <= 2 * FRAMES);
}
