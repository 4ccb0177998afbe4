//! Everything between a map file and a `Map`.

mod assets;
mod bad_input;
mod cub;
mod docs;
mod images;
mod json;
mod native;
mod plain;
mod recipe;
mod review;
mod shapes;
mod tiled;
mod tiled_keys;
mod writing;

use std::path::{Path, PathBuf};

use skycaster::{Frame, Map, Problem, Renderer, Settings, Texture, World};

fn sample_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/samples").join(name)
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(sample_path(name)).unwrap()
}

const SAMPLES: [&str; 13] = [
    "everything.toml",
    "shapes.toml",
    "numbers.toml",
    "sized.txt",
    "literal.txt",
    "maze.txt",
    "sheet.txt",
    "room.cub",
    "layers.tmx",
    "chunks.tmx",
    "keys.tmx",
    "keys.tmj",
    "level.json",
];

/// Reads text as if it lay among the samples, under a name that says nothing of its format.
fn try_parse(text: &str) -> skycaster::Result<Map> {
    Map::parse(text, sample_path("level"))
}

#[track_caller]
fn parse(text: &str) -> Map {
    try_parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[track_caller]
fn errors(text: &str) -> Vec<Problem> {
    let error = try_parse(text).err().unwrap_or_else(|| panic!("this should not load:\n{text:.500}"));
    error.problems().iter().filter(|problem| problem.is_error()).cloned().collect()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let summary = errors(text)[0].summary();
    assert!(summary.contains(cause), "{summary:?} should mention {cause:?}");
}

/// Checks that there is one warning for each of `causes`, and no other.
#[track_caller]
fn assert_warns(map: &Map, causes: &[&str]) {
    let warnings: Vec<&str> = map.warnings().iter().map(Problem::message).collect();
    let is_told = |cause: &&str| warnings.iter().any(|warning| warning.contains(cause));
    assert!(
        warnings.len() == causes.len() && causes.iter().all(is_told),
        "{warnings:?} should be {causes:?}"
    );
}

fn positions(map: &Map) -> impl Iterator<Item = (i32, i32)> + use<> {
    let width = map.width() as i32;
    (0..map.height() as i32).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// Walls as `#`, floors as `.` and void as `~`, with `/` between rows.
fn plan(map: &Map) -> String {
    let symbol = |(x, y)| map.cell(x, y).map_or('~', |cell| if cell.wall.is_some() { '#' } else { '.' });
    let symbols: Vec<char> = positions(map).map(symbol).collect();
    symbols.chunks(map.width()).map(String::from_iter).collect::<Vec<_>>().join("/")
}

fn start(map: &Map) -> (f64, f64, f64) {
    (map.start.x, map.start.y, map.start.heading)
}

fn builtin(name: &str) -> Texture {
    Texture::builtin(name).unwrap()
}

fn wall(map: &Map, x: i32, y: i32) -> Texture {
    map.cell(x, y).unwrap().wall.as_ref().unwrap()[0].clone()
}

/// The colour in the middle of the view from the start.
fn ahead(map: &Map, time: f64) -> u32 {
    let (mut world, mut settings) = (World::new(map).unwrap(), Settings::default());
    world.set_time(time);
    (settings.fullbright, settings.threads) = (true, 1);
    let mut frame = Frame::new(1, 1).unwrap();
    Renderer::with_settings(settings).unwrap().render(&world, &world.start_camera(), &mut frame);
    frame.pixels()[0]
}

/// All that a map holds, in a form that can be compared across loads.
fn contents(map: &Map) -> String {
    let cells: Vec<_> = positions(map).map(|(x, y)| map.cell(x, y)).collect();
    let Map { name, start, sky, atmosphere, things, lights, shapes, .. } = map;
    let scenery = (&sky.clouds, sky.cloud_color, &sky.ground, sky.ground_height);
    let sky =
        (sky.layout(), sky.filter, sky.repeat, sky.horizon, sky.rotate, sky.drift, sky.distance, scenery);
    let upstairs: Vec<_> = map.storey_cells().collect();
    format!("{:?}", (map.width(), name, start, sky, atmosphere, things, lights, cells, shapes, upstairs))
}

#[test]
fn a_file_loads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(sample_path("checks.xpm"), folder.path().join("checks.xpm")).unwrap();
    let load = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let map = Map::load(folder.path().join(name)).unwrap();
        (contents(&map), map.warnings().len())
    };
    for name in SAMPLES {
        let text = sample(name);
        let clean = load(name, text.as_bytes());
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
        let indented: String = text.lines().map(|line| format!("  {line}  \n")).collect();
        let saved: [Vec<u8>; 8] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            format!("\n\n{text}\n\n").into(),
            text.trim_end().into(),
            indented.into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert_eq!(load(name, bytes), clean, "{name}, way {index}");
        }
        for wrong in ["level", "level.TOML", "level.CUB", "level.tmx", "level.csv"] {
            assert_eq!(load(wrong, text.as_bytes()), clean, "{name} as {wrong}");
        }
    }
}
