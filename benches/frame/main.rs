//! Whole frames, with default shading and a field of view of 90°.
//!
//! Each time is for one frame: the mean over a full turn on the spot. Unless a row's name says
//! otherwise, it is at 1920×1080, on one thread, with the fastest kernel.

mod scenes;
mod textbook;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use skycaster::{
    Camera, Filter, Frame, GBuffer, Kernel, Layout, Map, Renderer, Settings, Sky, SkyOptions, Texture, World,
};
use textbook::Textbook;

const FULL_HD: [usize; 2] = [1920, 1080];
const HEADINGS: u32 = 16;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

fn renderer(change: impl FnOnce(&mut Settings)) -> Renderer {
    let mut settings = Settings::default();
    settings.threads = 1;
    change(&mut settings);
    Renderer::with_settings(settings).unwrap()
}

/// A world, and the place in it to turn on.
fn scene(map: &Map) -> (World, Camera) {
    let world = World::new(map).unwrap();
    let mut camera = world.start_camera();
    camera.fov = 90.0;
    (world, camera)
}

fn time_turn(
    group: &mut Group,
    name: &str,
    [width, height]: [usize; 2],
    mut camera: Camera,
    mut draw: impl FnMut(&Camera, &mut Frame),
) {
    let mut frame = Frame::new(width, height).unwrap();
    group.throughput(Throughput::Elements((width * height) as u64)).bench_function(name, |bencher| {
        bencher.iter_custom(|frames| {
            let (turns, start) = (frames.div_ceil(HEADINGS.into()) as u32, Instant::now());
            for step in 0..turns * HEADINGS {
                camera.heading = f64::from(step % HEADINGS) * 360.0 / f64::from(HEADINGS);
                draw(&camera, black_box(&mut frame));
            }
            start.elapsed() * frames as u32 / (turns * HEADINGS)
        });
    });
}

fn time_scene(group: &mut Group, name: &str, size: [usize; 2], scene: &(World, Camera), renderer: &Renderer) {
    time_turn(group, name, size, scene.1, |camera, frame| renderer.render(&scene.0, camera, frame));
}

fn time_map(group: &mut Group, name: &str, map: &Map) {
    time_scene(group, name, FULL_HD, &scene(map), &renderer(|_| ()));
}

/// The baseline must draw the engine's picture, less the shading, or the comparison means nothing.
fn assert_same_hall(textbook: &Textbook, (world, camera): &(World, Camera)) {
    let [mut ours, mut theirs] = [(); 2].map(|()| Frame::new(FULL_HD[0], FULL_HD[1]).unwrap());
    let mut camera = *camera;
    let unshaded = renderer(|settings| (settings.fullbright, settings.mipmaps) = (true, false));
    for heading in [20.0, 200.0] {
        camera.heading = heading;
        unshaded.render(world, &camera, &mut ours);
        textbook.render(&camera, &mut theirs);
        let differing = ours.pixels().iter().zip(theirs.pixels()).filter(|(a, b)| a != b).count();
        assert!(differing < ours.pixels().len() / 100, "the baseline differs in {differing} pixels");
    }
}

fn sizes(criterion: &mut Criterion) {
    let (hall, demo, textbook) = (scene(&scenes::hall()), scene(&scenes::demo()), Textbook::new());
    assert_same_hall(&textbook, &hall);
    let (one_thread, all_threads) = (renderer(|_| ()), Renderer::new());
    for size @ [width, height] in [[320, 200], [640, 480], FULL_HD, [3840, 2160]] {
        let group = &mut group(criterion, &format!("{width}x{height}"));
        time_turn(group, "plain fill", size, hall.1, |_, frame| {
            frame.pixels_mut().fill(black_box(0x40_1008))
        });
        time_turn(group, "textbook hall", size, hall.1, |camera, frame| textbook.render(camera, frame));
        time_scene(group, "hall", size, &hall, &one_thread);
        time_scene(group, "demo", size, &demo, &one_thread);
        time_scene(group, "demo, all threads", size, &demo, &all_threads);
    }
}

fn kernels(criterion: &mut Criterion) {
    let (hall, start) = (scene(&scenes::hall()), scene(&scenes::demo()));
    let mut only_sky = scene(&scenes::yard());
    only_sky.1.z = 500.0;
    for kernel in Kernel::available() {
        for size @ [width, height] in [[320, 200], [640, 480], FULL_HD] {
            let (group, renderer) = (
                &mut group(criterion, &format!("{kernel}, {width}x{height}")),
                renderer(|it| it.kernel = kernel),
            );
            for (name, scene) in [("hall", &hall), ("demo", &start), ("sky", &only_sky)] {
                time_scene(group, name, size, scene, &renderer);
            }
        }
    }
}

fn skies(criterion: &mut Criterion) {
    let (group, mut yard) = (&mut group(criterion, "yard"), scenes::yard());
    time_map(group, "clouds", &{
        let mut cloudy = yard.clone();
        cloudy.sky.clouds = Texture::builtin("clouds").ok();
        cloudy
    });
    let day = Sky::load("day", &SkyOptions::default()).unwrap();
    for sky in [
        Sky::default(),
        day.convert(Layout::Cube, Some((1024, 1024)), |_| ()).unwrap(),
        day.convert(Layout::Panorama, Some((4096, 2048)), |_| ()).unwrap(),
    ] {
        yard.sky = sky;
        for filter in [Filter::Nearest, Filter::Bilinear] {
            yard.sky.filter = filter;
            time_map(group, &format!("{}, {filter}", yard.sky.layout()), &yard);
        }
    }
}

fn contents(criterion: &mut Criterion) {
    let group = &mut group(criterion, "contents");
    time_map(group, "field 200x200", &scenes::field(200));
    time_map(group, "field 4096x4096", &scenes::field(4096));
    time_map(group, "town 33x33", &scenes::town(33));
    time_map(group, "town 1025x1025", &scenes::town(1025));
    time_map(group, "village, empty", &scenes::village(0, 0));
    time_map(group, "village, 1000 sprites", &scenes::village(1000, 0));
    time_map(group, "village, 1000 sprites, 100 lights", &scenes::village(1000, 100));
    time_map(group, "out of sight, nothing", &scenes::yard_with_unseen(0, 0));
    time_map(group, "out of sight, 1000 sprites, 100 lights", &scenes::yard_with_unseen(1000, 100));
}

fn shapes(criterion: &mut Criterion) {
    let (group, text) = (&mut group(criterion, "shapes"), scenes::catacombs());
    let load = || Map::parse(&text, "catacombs.toml").unwrap();
    group.bench_function("2000 edges, loading", |bencher| bencher.iter(|| World::new(&load()).unwrap()));
    let (textbook, camera) = (Textbook::new(), scene(&scenes::hall()).1);
    time_turn(group, "textbook hall", FULL_HD, camera, |camera, frame| textbook.render(camera, frame));
    let keep = Map::load(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/keep.toml")).unwrap();
    for kernel in Kernel::available().into_iter().skip(1) {
        let renderer = renderer(|it| it.kernel = kernel);
        time_scene(group, &format!("2000 edges, {kernel}"), FULL_HD, &scene(&load()), &renderer);
        time_scene(group, &format!("keep, {kernel}"), FULL_HD, &scene(&keep), &renderer);
    }
}

fn slopes(criterion: &mut Criterion) {
    let (group, renderer) = (&mut group(criterion, "slopes"), renderer(|_| ()));
    for (name, gradient) in [("a screen of level floor", 0.0), ("a screen of slope", 0.3)] {
        let mut scene = scene(&scenes::plain(gradient));
        (scene.1.z, scene.1.pitch) = (1.5, -50.0);
        time_scene(group, name, FULL_HD, &scene, &renderer);
    }
    time_map(group, "rolling ground", &scenes::hills());
}

fn gbuffers(criterion: &mut Criterion) {
    let keep = Map::load(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/keep.toml")).unwrap();
    let scenes = [("hall", scenes::hall()), ("demo", scenes::demo()), ("keep", keep)];
    let (renderer, mut gbuffer) = (renderer(|_| ()), GBuffer::default());
    for size @ [width, height] in [[160, 120], [640, 480], FULL_HD] {
        let group = &mut group(criterion, &format!("depth and labels, {width}x{height}"));
        for (name, map) in &scenes {
            let scene = scene(map);
            time_scene(group, &format!("{name}, off"), size, &scene, &renderer);
            time_turn(group, &format!("{name}, on"), size, scene.1, |camera, frame| {
                renderer.render_with(&scene.0, camera, frame, &mut gbuffer);
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = sizes, kernels, skies, contents, shapes, slopes, gbuffers
}
criterion_main!(benches);
