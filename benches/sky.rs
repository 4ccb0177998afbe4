//! A 1080p screen full of sky, in pixels a second.
//!
//! `steps` goes from the obvious loop to the engine's, one idea at a time. `layouts` has each kind
//! of sky under each filter, and `paintings` the built-in skies as they are drawn when no filter is named.
//! The engine's rows call `Renderer::render_sky`, as its frames do.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use skycaster::{Camera, Filter, Frame, Kernel, Layout, Renderer, Settings, Sky, SkyOptions};

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;
/// In degrees. At this field of view the strip covers the screen, so its faded ends are not needed.
const FOV: f64 = 90.0;
const HEADING: f64 = 17.0;

const STRIP_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/textures/sky/ember.png");
const STRIP_WIDTH: usize = 512;
const STRIP_HEIGHT: usize = 128;

/// The line that a screen column follows down the strip, in texels.
struct Track {
    column: usize,
    /// For the top pixel, and what each pixel down adds.
    row: f64,
    step: f64,
}

/// The one `atan2` of a screen column.
fn track(x: usize) -> Track {
    let focal = WIDTH as f64 / 2.0 / (FOV / 2.0).to_radians().tan();
    let offset = (x as f64 + 0.5 - WIDTH as f64 / 2.0) / focal;
    let (east, north) = HEADING.to_radians().sin_cos();
    let bearing = f64::atan2(east + north * offset, north - east * offset);
    let step = STRIP_WIDTH as f64 / TAU / (1.0 + offset * offset).sqrt() / focal;
    Track {
        column: ((bearing / TAU + 1.0) * STRIP_WIDTH as f64) as usize % STRIP_WIDTH,
        row: STRIP_HEIGHT as f64 / 2.0 - (HEIGHT as f64 / 2.0 - 0.5) * step,
        step,
    }
}

/// The strip as an image file has it. Each pixel works out its row, and multiplies to find it.
fn unrotated(rows: &[[u32; STRIP_WIDTH]], pixels: &mut [u32]) {
    for x in 0..WIDTH {
        let Track { column, row, step } = track(x);
        for (y, line) in pixels.chunks_exact_mut(WIDTH).enumerate() {
            line[x] = rows[(row + y as f64 * step) as usize][column];
        }
    }
}

/// The strip turned 90°. A screen column reads one short array, with one add a pixel.
fn rotated(columns: &[[u32; STRIP_HEIGHT]], pixels: &mut [u32]) {
    const FRACTION: u32 = 24;
    let fixed = |texels: f64| (texels * f64::from(1 << FRACTION)) as u32;
    for x in 0..WIDTH {
        let Track { column, row, step } = track(x);
        let (texels, mut row, step) = (&columns[column], fixed(row), fixed(step));
        for line in pixels.chunks_exact_mut(WIDTH) {
            line[x] = texels[(row >> FRACTION) as usize % STRIP_HEIGHT];
            row += step;
        }
    }
}

fn camera() -> Camera {
    let mut camera = Camera::new(0.0, 0.0, Camera::EYE_HEIGHT);
    (camera.heading, camera.fov) = (HEADING, FOV);
    camera
}

fn renderer(kernel: Kernel, threads: usize) -> Renderer {
    let mut settings = Settings::default();
    (settings.kernel, settings.threads) = (kernel, threads);
    Renderer::with_settings(settings).unwrap()
}

fn drawn(draw: impl FnOnce(&mut Frame)) -> Frame<'static> {
    let mut frame = Frame::new(WIDTH, HEIGHT).unwrap();
    draw(&mut frame);
    frame
}

/// The variants round differently, so the edge between two texels may lie one pixel higher or lower.
fn assert_same_sky(name: &str, found: &[u32], expected: &[u32]) {
    let differing: Vec<_> = (0..expected.len()).filter(|&at| found[at] != expected[at]).collect();
    assert!(differing.len() < expected.len() / 200, "{name}: {} pixels differ", differing.len());
    for at in differing.into_iter().filter(|at| (WIDTH..expected.len() - WIDTH).contains(at)) {
        let neighbours = [expected[at - WIDTH], expected[at + WIDTH]];
        assert!(neighbours.contains(&found[at]), "{name}: pixel {at} shows another texel");
    }
}

fn steps(criterion: &mut Criterion) {
    let image = image::open(STRIP_FILE).unwrap().into_rgb8();
    let texel = |x: usize, y: usize| {
        let [red, green, blue] = image.get_pixel(x as u32, y as u32).0;
        u32::from_be_bytes([0, red, green, blue])
    };
    let rows: Vec<_> = (0..STRIP_HEIGHT).map(|y| std::array::from_fn(|x| texel(x, y))).collect();
    let columns: Vec<_> = (0..STRIP_WIDTH).map(|x| std::array::from_fn(|y| texel(x, y))).collect();
    let (sky, camera) = (Sky::load(STRIP_FILE, &SkyOptions::default()).unwrap(), camera());
    let expected = drawn(|frame| unrotated(&rows, frame.pixels_mut()));

    let mut group = criterion.benchmark_group("steps");
    group.throughput(Throughput::Elements((WIDTH * HEIGHT) as u64));
    let mut step = |name: &str, draw: &dyn Fn(&mut Frame)| {
        let mut frame = drawn(draw);
        assert_same_sky(name, frame.pixels(), expected.pixels());
        group.bench_function(name, |bencher| bencher.iter(|| draw(black_box(&mut frame))));
    };
    step("unrotated, a multiply a pixel", &|frame| unrotated(&rows, frame.pixels_mut()));
    step("pre-rotated, an add a pixel", &|frame| rotated(&columns, frame.pixels_mut()));
    for kernel in Kernel::available() {
        let engine = renderer(kernel, 1);
        step(&format!("engine, {kernel}"), &|frame| engine.render_sky(&sky, &camera, frame));
    }
    let engine = Renderer::new();
    step("engine, all threads", &|frame| engine.render_sky(&sky, &camera, frame));

    let mut frame = Frame::new(WIDTH, HEIGHT).unwrap();
    group.bench_function("plain fill, the limit", |bencher| {
        bencher.iter(|| black_box(frame.pixels_mut()).fill(black_box(0x40_1008)));
    });
}

fn layouts(criterion: &mut Criterion) {
    let day = Sky::load("day", &SkyOptions::default()).unwrap();
    let skies = [
        ("strip 512x128", Sky::load(STRIP_FILE, &SkyOptions::default()).unwrap()),
        ("cube 1024x1024", day.convert(Layout::Cube, Some((1024, 1024)), |_| ()).unwrap()),
        ("panorama 4096x2048", day.convert(Layout::Panorama, Some((4096, 2048)), |_| ()).unwrap()),
    ];
    let mut group = criterion.benchmark_group("layouts");
    for (layout, mut sky) in skies {
        for filter in [Filter::Nearest, Filter::Bilinear] {
            sky.filter = filter;
            measure(&mut group, &format!("{layout}, {filter}"), &sky);
        }
    }
}

fn paintings(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("paintings");
    for name in ["ember", "day", "night"] {
        measure(&mut group, name, &Sky::load(name, &SkyOptions::default()).unwrap());
    }
}

/// On one thread, with the best kernel.
fn measure(group: &mut BenchmarkGroup<WallTime>, name: &str, sky: &Sky) {
    let (engine, scalar, camera) = (renderer(Kernel::Auto, 1), renderer(Kernel::Scalar, 1), camera());
    let mut frame = drawn(|frame| engine.render_sky(sky, &camera, frame));
    let expected = drawn(|frame| scalar.render_sky(sky, &camera, frame));
    assert!(frame.pixels() == expected.pixels(), "the kernels differ on {name}");
    group.throughput(Throughput::Elements((WIDTH * HEIGHT) as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| engine.render_sky(sky, &camera, black_box(&mut frame)));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = steps, layouts, paintings
}
criterion_main!(benches);
