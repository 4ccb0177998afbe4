//! Between them these maps use every key that version 1.1 added, but for a game's rules.

use skycaster::{CellKey, Filter, Frame, Map, Renderer, Settings, Shape, Texture, World};

use crate::{assert_written, frozen_1_1};

fn load(name: &str) -> Map {
    let map = Map::load(frozen_1_1(name)).unwrap();
    assert_eq!(map.warnings(), []);
    World::new(&map).unwrap();
    map
}

fn wall_color(shape: &Shape) -> Option<u32> {
    shape.keys.iter().find_map(|key| match key {
        CellKey::Wall(Some([north, ..])) => Some(north.mean_color()),
        _ => None,
    })
}

fn placement(texture: &Texture) -> ([f64; 2], [f64; 2], [f64; 2], bool) {
    let it = texture.placement();
    (it.size, it.offset, it.scroll, it.fit)
}

/// The FNV-1a hash of a fullbright frame. The view must hold no built-in art, which may be redrawn.
fn view(map: &Map, [x, y, z]: [f64; 3], heading: f64) -> u32 {
    let (world, mut frame) = (World::new(map).unwrap(), Frame::new(64, 40).unwrap());
    let (mut camera, mut settings) = (world.start_camera(), Settings::default());
    (camera.x, camera.y, camera.z, camera.heading) = (x, y, z, heading);
    (settings.fullbright, settings.mipmaps) = (true, false);
    Renderer::with_settings(settings).unwrap().render(&world, &camera, &mut frame);
    let bytes = frame.pixels().iter().flat_map(|pixel| (pixel & 0xffffff).to_le_bytes());
    bytes.fold(0x811c9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x01000193))
}

#[test]
fn shapes_have_the_same_outlines_and_keys() {
    let map = load("shapes.toml");
    assert_eq!((map.width(), map.height(), map.start.z), (12, 10, Some(2.125)));
    let [hall, pool, pillar, railing, hatch, lift, hole, deck] = &map.shapes[..] else { panic!() };
    assert_eq!(hall.points, [[1.0, 4.0], [5.0, 1.0], [11.0, 2.0], [10.0, 9.0], [2.0, 8.0]]);
    assert_eq!((hall.outline.len(), hall.outline[0].width(), hall.base, hall.void), (1, 4, None, false));
    assert_eq!((pool.points.len(), pool.points[0]), (24, [7.0, 3.5]));
    assert_eq!(pillar.points, [[8.0, 2.5], [8.5, 3.0], [8.0, 3.5], [7.5, 3.0]]);
    let edges: Vec<_> = pillar.outline.iter().map(Texture::mean_color).collect();
    assert_eq!((wall_color(pillar), &edges[..]), (Some(0xffffff), &[0xff0000, 0xff00, 0xff, 0xffff00][..]));
    assert!(railing.keys.iter().any(|key| matches!(key, CellKey::Pane(Some(it)) if it.placement().fit)));
    assert!(railing.keys.contains(&CellKey::CeilingHeight(0.5)));
    assert!(hatch.keys.iter().any(|key| matches!(key, CellKey::Door(Some(_)))));
    assert!(hatch.keys.contains(&CellKey::Lock(Some("iron".into()))));
    assert!(hatch.keys.contains(&CellKey::Name("hatch".into())));
    assert_eq!(lift.keys, [CellKey::Lift(Some(0.5))]);
    assert!(map.things.iter().any(|it| [it.x, it.y, it.height] == [8.5, 7.5, 0.25]));
    assert_eq!((hole.void, deck.base), (true, Some(2.0)));
}

#[test]
fn shapes_and_storeys_make_the_same_solids() {
    let map = load("shapes.toml");
    assert_eq!(map.storeys(), [2.0, 4.0]);
    let upstairs = |x, y| map.storey_cell(2.0, x, y).map(|it| (it.wall.is_some(), it.has_floor, &*it.name));
    assert_eq!(
        [upstairs(1, 4), upstairs(2, 4), upstairs(4, 4), upstairs(5, 5)],
        [None, Some((false, true, "loft")), Some((false, false, "rock")), Some((true, true, ""))]
    );
    let highest = map.storey_cells().filter(|&(base, ..)| base == 4.0).map(|(_, place, _)| place);
    assert_eq!(highest.collect::<Vec<_>>(), [(1, 1)]);

    let world = World::new(&map).unwrap();
    let at = |x, y, z| {
        let (base, it) = world.cell_at(x, y, z)?;
        Some((base, it.floor.mean_color(), it.floor_height, it.light, it.damage, it.name.as_str()))
    };
    assert_eq!(at(3.5, 5.5, 0.0), Some((None, 0x206020, 0.0, 1.0, None, "hall")));
    assert_eq!(at(7.0, 5.0, 0.0), Some((None, 0x0040c0, -0.25, 0.5, Some(3), "hall")));
    assert_eq!(at(2.5, 5.5, 2.125), Some((Some(2.0), 0x206020, 0.125, 1.0, None, "loft")));
    assert_eq!(at(7.75, 4.25, 2.25), Some((Some(2.0), 0x00c0c0, 0.25, 1.0, None, "rock")));
    assert_eq!(at(0.25, 0.25, 0.0), None);
    assert_eq!(
        [view(&map, [3.1, 5.2, 0.6], 71.0), view(&map, [2.4, 5.2, 2.6], 71.0)],
        [0x8e7787b7, 0xaf0456d8]
    );
}

#[test]
fn half_cells_are_the_same_triangles() {
    let map = load("cells.toml");
    let triangle = |shape: &Shape| {
        let mut corners: Vec<_> = shape.points.iter().map(|point| point.map(|it| it as i32)).collect();
        corners.sort_unstable();
        (wall_color(shape).unwrap(), corners)
    };
    let mut triangles: Vec<_> = map.shapes.iter().map(triangle).collect();
    triangles.sort();
    let expected = [
        (0x0000ff, vec![[1, 3], [1, 4], [2, 4]]),
        (0x00ff00, vec![[4, 1], [5, 1], [5, 2]]),
        (0xff0000, vec![[1, 1], [1, 2], [2, 1]]),
        (0xffff00, vec![[4, 4], [5, 3], [5, 4]]),
    ];
    assert_eq!(triangles, expected);
    let under = |x, y| map.cell(x, y).unwrap().floor.mean_color();
    assert_eq!([under(1, 1), under(4, 3)], [0xc0c0c0, 0x206020]);
}

#[test]
fn cells_things_and_lights_have_the_same_new_keys() {
    let map = load("cells.toml");
    assert_eq!((map.start.x, map.start.y, map.start.heading, map.start.z), (2.5, 1.5, 135.0, None));
    let cell = |x, y| map.cell(x, y).map(|it| (it.name.as_str(), it.damage)).unwrap();
    assert_eq!([cell(2, 2), cell(3, 2)], [("acid", Some(7)), ("", None)]);

    let thing = |x, y| {
        let it = map.things.iter().find(|it| [it.x, it.y] == [x, y]).unwrap();
        (it.kind.as_str(), it.name.as_str(), it.height, it.flat, it.over_walls)
    };
    assert_eq!(map.things.len(), 4);
    assert_eq!(thing(1.5, 2.5), ("health", "", 0.35, false, false));
    assert_eq!(thing(4.5, 2.5), ("", "cask", 0.5, false, false));
    assert_eq!(thing(3.5, 3.5), ("", "", 0.25, true, false));
    assert_eq!(thing(2.5, 3.5), ("", "", 1.0, false, true));

    let lights: Vec<_> = map.lights.iter().map(|it| [it.flicker, it.pulse, it.period]).collect();
    assert_eq!(lights, [[0.25, 0.5, 3.0], [0.0, 0.0, 2.0]]);
    assert_written(&map.to_toml(frozen_1_1("")).unwrap(), "lights = [{ name = 'torch' }, {}]");
}

#[test]
fn textures_are_cut_placed_and_timed_the_same() {
    let map = load("textures.toml");
    let wall = |x, y| &map.cell(x, y).unwrap().wall.as_ref().unwrap()[0];
    assert_eq!(placement(wall(0, 0)), ([2.0, 0.5], [0.25, 0.125], [0.5, -0.25], false));
    assert_eq!(placement(wall(1, 0)), ([1.0; 2], [0.0; 2], [0.0; 2], false));
    assert_eq!(placement(wall(5, 0)), ([3.0; 2], [1.0, 2.0], [0.0, 1.0], true));
    assert_eq!(placement(wall(6, 4)), ([2.0; 2], [0.0; 2], [0.0; 2], false));
    assert_eq!([1, 2, 6].map(|x| (wall(x, 0).width(), wall(x, 0).height())), [(4, 2), (2, 4), (2, 4)]);
    assert_eq!((wall(3, 0).placement().fit, wall(3, 0).sheet().transparent), (true, Some(0xff00ff)));
    let (timed, even) = (wall(4, 0).sheet(), wall(5, 0).sheet());
    assert_eq!((timed.frames, even.frames, even.glow), (2, 3, true));
    let text = map.to_toml(frozen_1_1("")).unwrap();
    assert!(
        text.contains("durations = [0.5, 2]") && text.contains("durations = [0.25, 0.25, 0.25]"),
        "{text}"
    );
    let step = map.cell(3, 1).unwrap();
    assert_eq!((step.name.as_str(), step.damage), ("step", Some(5)));

    // Under a plain sky, since the crisp filter and the clouds may be improved.
    let mut map = map;
    map.sky = load("shapes.toml").sky;
    assert_eq!(view(&map, [3.45, 4.9, 0.55], 0.0), 0x9be723d8);
}

#[test]
fn skies_have_the_same_clouds_and_ground() {
    let map = load("textures.toml");
    let sky = &map.sky;
    assert_eq!((sky.filter, sky.cloud_color, sky.ground_height), (Filter::Crisp, Some(0xffe0c0), -0.5));
    assert_eq!(sky.ground.as_ref().map(Texture::mean_color), Some(0x103050));
    assert_eq!(sky.clouds.as_ref().map(placement), Some(([3.0; 2], [0.0; 2], [0.0; 2], false)));
    assert_written(&map.to_toml(frozen_1_1("")).unwrap(), "sky = { image = 'glare.hdr', exposure = 1.5 }");

    let sky = load("cells.toml").sky;
    assert_eq!(sky.clouds.as_ref().map(placement), Some(([4.0; 2], [0.0; 2], [0.02, 0.008], false)));
    assert_eq!((sky.cloud_color, sky.ground, sky.ground_height), (None, None, 0.0));
}

#[test]
fn every_new_built_in_name_still_names_a_texture() {
    let names = "water clouds switch switch-on pad orb gem shells cinders scattergun-pickup launcher-pickup \
                 crawler crawler-attack crawler-death warden warden-attack warden-death scattergun launcher";
    let gone: Vec<_> = names.split(' ').filter(|name| Texture::builtin(name).is_err()).collect();
    assert!(gone.is_empty(), "{gone:?}");
}
