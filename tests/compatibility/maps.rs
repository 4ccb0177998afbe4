//! Between them these maps use every key of version 1. Defaults are spelt out, so that a changed
//! default fails here too.

use skycaster::{Axis, Cell, Filter, Layout, Light, Map, Sky, Texture, Thing, World};

use crate::frozen;

fn load(name: &str) -> Map {
    let map = Map::load(frozen(name)).unwrap();
    World::new(&map).unwrap();
    map
}

fn art(name: &str) -> Texture {
    Texture::builtin(name).unwrap()
}

/// A cell that has the defaults of version 1, and then `change`.
fn cell(change: impl FnOnce(&mut Cell)) -> Cell {
    let mut cell = Cell::default();
    (cell.floor, cell.floor_height, cell.ceiling_height, cell.light) = (art("flagstone"), 0.0, 1.0, 1.0);
    change(&mut cell);
    cell
}

fn walls(name: &str) -> Option<[Texture; 4]> {
    Cell::wall(art(name)).wall
}

/// The size of a frame, and its colour.
fn looks(texture: &Texture) -> (u32, u32, u32) {
    (texture.width(), texture.height(), texture.mean_color())
}

fn start(map: &Map) -> [f64; 3] {
    [map.start.x, map.start.y, map.start.heading]
}

fn sky_settings(sky: &Sky) -> (Layout, Filter, u32, [f64; 3], Option<f64>) {
    (sky.layout(), sky.filter, sky.repeat, [sky.horizon, sky.rotate, sky.drift], sky.distance)
}

#[test]
fn a_bare_grid_has_the_same_defaults_and_numbered_textures() {
    let map = load("bare.toml");
    assert_eq!((map.name.as_str(), map.width(), map.height(), map.warnings()), ("", 7, 3, &[][..]));
    assert_eq!(start(&map), [2.5, 1.5, 90.0]);
    let round = (0..7).map(|x| (x, 0)).chain([(6, 1)]).chain((0..7).rev().map(|x| (x, 2))).chain([(0, 1)]);
    let names = "brick stone moss panel metal flagstone planks cobble \
                 marble basalt sandstone tiles shingles dirt runes rust";
    for ((x, y), name) in round.zip(names.split(' ')) {
        assert_eq!(map.cell(x, y), Some(&cell(|cell| cell.wall = walls(name))), "{name}");
    }
    assert_eq!(map.cell(3, 1), Some(&cell(|_| ())));
    assert_eq!(sky_settings(&map.sky), (Layout::Strip, Filter::Nearest, 1, [0.5, 0.0, 0.0], None));
    let air = map.atmosphere;
    assert_eq!((air.ambient, air.fog, air.fog_distance), (0xffffff, 0, 32.0));
}

#[test]
fn every_unnumbered_built_in_name_still_names_a_texture() {
    let names = "lava door gate lift banner window grate fence glass brazier lamp barrel tree statue bones \
                 key health ammo portal fireball spark imp imp-attack imp-death weapon heart";
    let gone: Vec<_> = names.split(' ').filter(|name| Texture::builtin(name).is_err()).collect();
    assert!(gone.is_empty(), "{gone:?}");
}

#[test]
fn a_legend_gives_the_same_cells() {
    let map = load("legend.toml");
    assert_eq!((map.name.as_str(), map.width(), map.height()), ("Every key", 8, 4));
    assert_eq!(start(&map), [1.5, 1.25, -45.0]);
    let [past_the_list] = map.warnings() else { panic!("{:?}", map.warnings()) };
    assert_eq!(past_the_list.line(), Some(33));

    let at = |x, y| map.cell(x, y).unwrap();
    let (blue, orange) = (at(1, 1).floor.clone(), at(3, 1).side.clone().unwrap());
    let (whole, right) = (at(6, 1).roof.clone().unwrap(), at(6, 1).wall.clone().unwrap()[2].clone());
    assert_eq!(
        [&blue, &orange, &right, &at(4, 3).floor].map(looks),
        [(1, 1, 0x305080), (1, 1, 0xffaa00), (2, 4, 0x0000ff), (2, 2, 0xff0000)]
    );
    assert_eq!((whole.width(), whole.height()), (4, 8));

    let expect = |x, y, change: &dyn Fn(&mut Cell)| {
        let mut expected = cell(|cell| (cell.floor, cell.light) = (blue.clone(), 0.75));
        change(&mut expected);
        assert_eq!(at(x, y), &expected, "({x}, {y})");
    };
    expect(0, 0, &|it| it.wall = walls("brick"));
    expect(1, 1, &|it| (it.ceiling, it.ceiling_height, it.top) = (Some(art("planks")), 2.0, Some(2.5)));
    expect(2, 1, &|it| {
        (it.door, it.lock, it.along) = (Some(art("door")), Some("gold".into()), Some(Axis::Y))
    });
    expect(3, 1, &|it| (it.floor_height, it.side) = (0.25, Some(orange.clone())));
    expect(4, 1, &|it| it.lift = Some(1.5));
    expect(5, 1, &|it| it.light = 0.125);
    expect(6, 1, &|it| {
        it.wall = Some([art("brick"), blue.clone(), right.clone(), art("moss")]);
        (it.push, it.top, it.roof) = (true, Some(3.0), Some(whole.clone()));
    });
    expect(4, 2, &|it| (it.pane, it.along) = (Some(art("grate")), Some(Axis::X)));
    assert_eq!([(7, 0), (7, 1), (0, 3)].map(|(x, y)| map.cell(x, y)), [None; 3]);
}

#[test]
fn things_lights_air_and_sky_are_the_same() {
    let map = load("legend.toml");
    let [key, barrel] = &map.things[..] else { panic!("{:?}", map.things) };
    let shape = |it: &Thing| ([it.x, it.y, it.height, it.heading, it.opacity, it.radius], it.z, it.frame);
    assert_eq!(shape(key), ([3.5, 1.25, 0.375, 90.0, 0.5, 0.125], Some(0.5), Some(1)));
    assert_eq!(shape(barrel), ([5.5, 1.5, 1.0, 0.0, 1.0, 0.25], None, None));
    let roles = [key, barrel].map(|it| (it.solid, it.kind.as_str(), it.name.as_str()));
    assert_eq!(roles, [(true, "key", "gold"), (false, "", "")]);
    let sheet = key.sprite.sheet();
    assert_eq!((sheet.frames, sheet.fps, sheet.facings, sheet.glow), (2, 3.5, 8, true));
    assert_eq!((looks(&key.sprite), &barrel.sprite), ((2, 1, 0xff0000), &art("barrel")));

    let light = |it: &Light| ([it.x, it.y, it.radius, it.intensity], it.z, it.color);
    assert_eq!(
        map.lights.iter().map(light).collect::<Vec<_>>(),
        [([3.5, 1.75, 3.0, 2.0], Some(0.875), 0xff8000), ([1.0, 2.0, 5.0, 1.0], None, 0xffffff)]
    );
    let air = map.atmosphere;
    assert_eq!((air.ambient, air.fog, air.fog_distance), (0xffeedd, 0x102030, 12.0));
    assert_eq!(sky_settings(&map.sky), (Layout::Strip, Filter::Bilinear, 2, [0.625, 10.0, -0.5], None));
    assert_eq!(map.sky.files(), [frozen("sheet.ppm")]);
}

#[test]
fn layers_give_the_same_cells() {
    let map = load("layers.toml");
    assert_eq!((map.width(), map.height(), start(&map), map.warnings()), (6, 1, [1.5, 0.5, 0.0], &[][..]));
    let expect = |x, change: &dyn Fn(&mut Cell)| {
        let mut expected = cell(|cell| cell.top = Some(1.0));
        change(&mut expected);
        assert_eq!(map.cell(x, 0), Some(&expected), "{x}");
    };
    expect(0, &|it| (it.wall, it.top, it.roof) = (walls("brick"), Some(4.0), Some(art("metal"))));
    expect(1, &|it| {
        (it.ceiling, it.ceiling_height, it.top, it.light) = (Some(art("planks")), 1.5, Some(1.5), 0.5);
    });
    expect(2, &|it| {
        (it.floor, it.floor_height, it.side, it.light) = (art("planks"), -0.25, Some(art("moss")), 0.25);
        (it.ceiling, it.ceiling_height, it.top) = (Some(art("marble")), 2.0, Some(2.5));
        (it.pane, it.along) = (Some(art("glass")), Some(Axis::X));
    });
    expect(3, &|it| {
        (it.floor, it.door) = (art("lava"), Some(art("gate")));
        (it.along, it.lock) = (Some(Axis::Y), Some("iron".into()));
    });
    expect(4, &|it| it.floor = art("cobble"));
    expect(5, &|it| (it.wall, it.floor, it.push) = (walls("stone"), art("cobble"), true));

    assert_eq!(sky_settings(&map.sky), (Layout::Cube, Filter::Nearest, 1, [0.5, 0.0, 0.0], Some(50.0)));
    assert!(map.to_toml(".").unwrap().contains("convention = \"unity\""));
}
