//! What light, face shading and fog must do, whatever their exact curves.

use skycaster::{Cell, Light, Map, Texture, Thing, World};

use crate::common::pictures::{Picture, channels, gap, plain, shaded};
use crate::common::scenes::*;

/// The level with no fog to speak of.
fn clear(mut map: Map) -> World {
    map.atmosphere.fog_distance = 1e9;
    World::new(&map).unwrap()
}

/// A level whose `.` and `r` have no light of their own.
fn dark(rows: &[&str]) -> World {
    let unlit = |mut cell: Cell| {
        cell.light = 0.0;
        cell
    };
    clear(map_of(rows, &[('.', unlit(floor(|_| ()))), ('r', unlit(roofed(1.0, 1.0)))]))
}

/// The colour of the floor at a point.
fn floor_at(world: &World, x: f64, y: f64) -> u32 {
    let mut camera = eye([x, y + 0.01, 0.01], 0.0);
    camera.pitch = -45.0;
    shaded(world, &camera, (1, 1))[(0, 0)]
}

fn brightness(color: u32) -> u8 {
    channels(color)[1]
}

fn worst_step(colors: impl Iterator<Item = u32>) -> u8 {
    colors.collect::<Vec<_>>().windows(2).map(|pair| gap(pair[0], pair[1])).max().unwrap()
}

#[test]
fn a_floor_shows_the_light_of_its_cell() {
    for (light, expected) in [(1.0, FLOOR), (0.5, 0x40_4040), (0.0, 0)] {
        let world = clear(map_of(&ROOM, &[('.', floor(|cell| cell.light = light))]));
        assert!(gap(floor_at(&world, 3.5, 3.5), expected) <= 1, "{light}");
    }
}

#[test]
fn a_point_light_has_its_colour_and_fades_to_nothing_at_its_radius() {
    let mut world = dark(&["........"; 3]);
    let mut light = Light::new(1.5, 1.5);
    (light.color, light.radius) = (0x00_ff00, 4.0);
    world.add_light(light).unwrap();
    let colors = [1.5, 2.5, 3.5, 4.5, 6.0].map(|x| floor_at(&world, x, 1.5));
    assert!(colors.iter().all(|color| color & 0xff_00ff == 0), "{colors:x?}");
    assert!(colors.is_sorted_by(|near, far| near > far) && colors[4] == 0, "{colors:x?}");
}

#[test]
fn walls_and_slabs_cast_shadows() {
    let mut world = dark(&[".....", "..#..", ".....", "....."]);
    world.add_light(Light::new(1.5, 1.5)).unwrap();
    assert_eq!(floor_at(&world, 3.5, 1.5), 0);
    assert!(brightness(floor_at(&world, 1.5, 3.5)) > 20);

    let mut world = dark(&["rrrrr"; 5]);
    let mut above = Light::new(2.5, 2.5);
    above.z = Some(1.5);
    world.add_light(above).unwrap();
    assert_eq!(floor_at(&world, 2.5, 2.5), 0);
    let roof = shaded(&world, &eye([2.5, 4.5, 1.5], 0.0), (64, 64))[(32, 40)];
    assert!(brightness(roof) > 40);
}

#[test]
fn no_light_enters_a_sealed_room() {
    let mut world = dark(&[".......", "..###..", ".#rrr#.", ".#rrr#.", "..###..", "......."]);
    for [x, y, z] in [[1.5, 1.5, 0.5], [5.9, 4.1, 0.2], [3.5, 0.99, 0.9], [3.5, 3.0, 1.1], [1.0, 1.0, 0.5]] {
        let mut light = Light::new(x, y);
        (light.z, light.intensity) = (Some(z), 16.0);
        world.add_light(light).unwrap();
    }
    for heading in [0.0, 90.0, 180.0, 270.0] {
        let black = Picture::from_fn((80, 80), |_| 0);
        shaded(&world, &eye([3.4, 2.9, 0.5], heading), black.size).assert_is(&black, "sealed room");
    }
}

#[test]
fn light_is_smooth_from_cell_to_cell() {
    let legend = [('.', floor(|cell| cell.light = 0.1)), (',', floor(|cell| cell.light = 0.8))];
    let mut world = clear(map_of(&["########", "..,,..,.", "..,..,,.", "........"], &legend));
    world.add_light(Light::new(3.2, 2.3)).unwrap();
    let steps = || (2..398).map(|n| f64::from(n) / 50.0);
    assert!(worst_step(steps().map(|x| floor_at(&world, x, 2.4))) <= 5);
    assert!(worst_step(steps().map(|y| floor_at(&world, 2.7, 1.0 + y * 0.37))) <= 5);
    let wall = shaded(&world, &eye([4.0, 3.9, 0.5], 0.0), (400, 100));
    assert!(worst_step(wall.row(50).iter().copied()) <= 5);
    assert!(worst_step(wall.column(150).skip(17).take(66)) <= 5);
    assert!(gap(wall[(5, 50)], wall[(130, 50)]) > 50);
}

#[test]
fn daylight_spills_under_a_roof_but_not_through_a_wall() {
    let mut indoors = roofed(1.0, 1.0);
    indoors.light = 0.0;
    let world = clear(map_of(&[".rrrrrrr", "########", ".#rrrrrr"], &[('r', indoors)]));
    let levels = [0.5, 1.5, 2.5, 3.5, 7.5].map(|x| brightness(floor_at(&world, x, 0.5)));
    assert!(levels.is_sorted_by(|near, far| near > far) && levels[4] == 0, "{levels:?}");
    assert_eq!(floor_at(&world, 2.1, 2.5), 0);
}

#[test]
fn a_surface_is_half_fog_at_the_fog_distance_and_the_sky_is_clear() {
    let mut map = map_of(&["#"], &[('#', Cell::wall(Texture::from_color(0)))]);
    (map.atmosphere.fog, map.atmosphere.fog_distance) = (0xc8_6400, 10.0);
    let world = World::new(&map).unwrap();
    let fog_at = |distance: f64| {
        let mut camera = eye([0.5, 1.0 + distance, 0.5], 0.0);
        camera.fov = 1.0;
        shaded(&world, &camera, (1, 1))[(0, 0)]
    };
    assert!(
        gap(fog_at(0.01), 0) <= 1 && gap(fog_at(10.0), 0x64_3200) <= 2 && gap(fog_at(1e4), 0xc8_6400) <= 2
    );
    let away = eye([0.5, 2.0, 0.5], 180.0);
    shaded(&world, &away, (64, 40)).assert_is(&plain(&world, &away, (64, 40)), "sky in fog");
}

/// Fog goes by distance, so turning the head does not change it.
#[test]
fn fog_is_the_same_at_the_edge_of_the_view_as_in_its_middle() {
    let mut map = map_of(&ROOM, &[]);
    map.atmosphere.fog_distance = 2.0;
    let world = World::new(&map).unwrap();
    let ahead = shaded(&world, &eye([3.5, 3.5, 0.5], 90.0), (321, 41))[(160, 20)];
    assert!(gap(ahead, shaded(&world, &eye([3.5, 3.5, 0.5], 135.0), (321, 41))[(0, 20)]) <= 1);
}

#[test]
fn walls_that_meet_at_a_corner_differ_in_shade() {
    let world = clear(map_of(&ROOM, &[]));
    let shades = [0.0, 90.0, 180.0, 270.0]
        .map(|heading| shaded(&world, &eye([3.5, 3.5, 0.5], heading), (1, 1))[(0, 0)]);
    for (n, &shade) in shades.iter().enumerate() {
        assert!(gap(shade, shades[(n + 1) % 4]) >= 16 && gap(shade, WALL) <= 64, "{shades:x?}");
    }
}

#[test]
fn a_sprite_is_lit_by_where_it_stands() {
    let mut world = dark(&ROOM);
    world.add_thing(Thing::new(Texture::from_color(SPRITE), 4.5, 3.5)).unwrap();
    let seen = |world: &World| shaded(world, &eye([2.5, 3.5, 0.5], 90.0), (1, 1))[(0, 0)];
    assert_eq!(seen(&world), 0);
    world.add_light(Light::new(4.0, 3.5)).unwrap();
    assert!(brightness(seen(&world)) > 128 && seen(&world) & !SPRITE == 0);
}

#[test]
fn a_moved_light_leaves_no_trace() {
    let view = |world: &World| shaded(world, &eye([1.2, 1.2, 0.5], 135.0), (96, 60));
    let (mut world, mut fresh) = (dark(&ROOM), dark(&ROOM));
    let (unlit, end) = (view(&world), Light::new(4.5, 4.5));
    let id = world.add_light(Light::new(1.5, 1.5)).unwrap();
    for step in 0..20 {
        let mut light = Light::new(1.5 + f64::from(step) / 5.0, 3.0);
        light.intensity = 16.0;
        world.set_light(id, light).unwrap();
    }
    world.set_light(id, end).unwrap();
    fresh.add_light(end).unwrap();
    view(&world).assert_is(&view(&fresh), "moved light");
    assert!(view(&world) != unlit);
    assert_eq!(world.remove_light(id), Some(end));
    view(&world).assert_is(&unlit, "removed light");
}
