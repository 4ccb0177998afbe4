use fastrand::Rng;
use skycaster::{Axis, Cell, Light, Sky, SkyOptions, Thing};

use super::*;

#[track_caller]
fn assert_survives(map: &Map) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.toml");
    map.save(&path).unwrap();
    let again = Map::load(&path).unwrap();
    assert_eq!(contents(&again), contents(map));
    assert_warns(&again, &[]);
    assert_eq!(again.to_toml(folder.path()).unwrap(), std::fs::read_to_string(&path).unwrap());
}

fn texture(rng: &mut Rng) -> Texture {
    match rng.u8(..4) {
        0 => Texture::from_color(rng.u32(..1 << 24)),
        _ => builtin(rng.choice(["brick", "lava", "grate", "flagstone"]).unwrap()),
    }
}

fn sometimes<T>(rng: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.u8(..3) == 0).then(|| make(rng))
}

fn number(rng: &mut Rng) -> f64 {
    let any = rng.f64() * 8.0 - 2.0;
    rng.choice([any, any, any.round() + 0.0, any * 1e-9]).unwrap()
}

fn text(rng: &mut Rng) -> String {
    (0..rng.u8(..6))
        .map(|_| rng.choice(['a', '"', '\'', '\\', '\n', '\r', '\0', '#', 'é', '\u{1b}']).unwrap())
        .collect()
}

fn cell(rng: &mut Rng) -> Cell {
    let mut cell = Cell::default();
    cell.wall = sometimes(rng, |rng| std::array::from_fn(|_| texture(rng)));
    for field in [&mut cell.ceiling, &mut cell.side, &mut cell.roof, &mut cell.pane, &mut cell.door] {
        *field = sometimes(rng, texture);
    }
    (cell.floor, cell.floor_height, cell.ceiling_height, cell.light) =
        (texture(rng), number(rng), number(rng), rng.f64());
    (cell.top, cell.lift, cell.lock) = (sometimes(rng, number), sometimes(rng, number), sometimes(rng, text));
    (cell.push, cell.along) = (rng.bool(), sometimes(rng, |rng| if rng.bool() { Axis::X } else { Axis::Y }));
    cell
}

fn random_map(rng: &mut Rng, side: usize) -> Map {
    let mut map = Map::new(rng.usize(side / 2..=side), rng.usize(side / 2..=side)).unwrap();
    let home = (map.start.x as i32, map.start.y as i32);
    for (x, y) in positions(&map).filter(|&position| position != home) {
        while map.set_cell(x, y, rng.bool().then(|| cell(rng))).is_err() {}
    }
    (map.name, map.start.heading, map.sky.drift) = (text(rng), number(rng), number(rng));
    let mut thing = Thing::new(texture(rng), rng.f64(), rng.f64());
    (thing.z, thing.heading, thing.kind) = (sometimes(rng, number), number(rng), text(rng));
    map.things.push(thing);
    map.lights.push(Light::new(rng.f64(), rng.f64()));
    map
}

#[test]
fn any_valid_map_survives_writing_and_reading() {
    let mut rng = Rng::with_seed(1);
    for side in [2, 3, 6].repeat(50).into_iter().chain([24, 60]) {
        assert_survives(&random_map(&mut rng, side));
    }
}

#[test]
fn every_format_converts() {
    for name in SAMPLES {
        assert_survives(&Map::load(sample_path(name)).unwrap());
    }
}

#[test]
fn paths_lead_from_the_folder_and_are_never_taken_for_names() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["brick", "day"] {
        std::fs::copy(sample_path("checks.xpm"), folder.path().join(name)).unwrap();
    }
    let mut map =
        Map::parse("[map]\ngrid = '0'\n[defaults]\nfloor = './brick'", folder.path().join("a.toml")).unwrap();
    map.sky = Sky::load(folder.path().join("day"), &SkyOptions::default()).unwrap();
    let text = map.to_toml(folder.path()).unwrap();
    assert!(text.contains("\"./brick\"") && text.contains("\"./day\""), "{text}");
    assert!(map.to_toml(folder.path().join("not/yet")).unwrap().contains("\"../../brick\""));
    assert_survives(&map);
}

#[test]
fn a_map_that_would_not_load_is_not_written() {
    let faults: [fn(&mut Map); 5] = [
        |map| map.start.x = f64::NAN,
        |map| map.set_cell(1, 1, Some(Cell::wall(builtin("brick")))).unwrap(),
        |map| map.set_cell(0, 0, Some(Cell::wall(Texture::from_pixels(1, 1, &[0]).unwrap()))).unwrap(),
        |map| map.things.push(Thing::new(builtin("key"), 9.0, 1.0)),
        |map| map.sky.horizon = 1e300,
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), "old").unwrap();
    for fault in faults {
        let mut map = Map::new(3, 3).unwrap();
        fault(&mut map);
        assert!(map.save(file.path()).is_err());
        assert_eq!(std::fs::read_to_string(file.path()).unwrap(), "old");
    }
}
