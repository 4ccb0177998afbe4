//! Shapes and storeys: against the ray tracer, and against the faults that walls at any angle invite.

use fastrand::Rng;
use skycaster::{Cell, CellKey, Light, Map, Shape, Texture, Thing, UseOutcome, World};

use crate::agreement::{DOOR_TICKS, compare, noise_sky};
use crate::common::levels::{Level, Recipe, between, frame_size, seeds};
use crate::common::pictures::{Picture, channels, gap, plain, shaded};
use crate::common::scenes::*;
use crate::keys::leaf;
use crate::solids::Solids;
use crate::tracer::Tracer;

/// Starts to open each door that is a line, if it can be got at, and says which.
fn open_lines(map: &Map, world: &mut World) -> Vec<usize> {
    let solids = Solids::at_rest(map);
    let doors =
        map.shapes.iter().enumerate().filter(|(_, shape)| leaf(shape).is_some_and(|(_, is_door)| is_door));
    let opens = |(number, door): &(usize, &Shape)| {
        let sheet = solids.lines().into_iter().find(|sheet| sheet.line == door.points[..]).unwrap();
        let [x, y] = [0, 1].map(|axis| sheet.line[0][axis].midpoint(sheet.line[1][axis]));
        let (camera, lock) = (eye([x, y + 0.01, sheet.bottom.midpoint(sheet.top)], 0.0), number.to_string());
        world.clone().use_ahead(&camera, &[]) == UseOutcome::Locked(lock.clone())
            && world.use_ahead(&camera, &[&lock]) == UseOutcome::Door
    };
    doors.filter(opens).map(|(number, _)| number).collect()
}

fn check(name: &str, count: u64, recipe: Recipe, change: fn(&mut Rng, &mut Level)) {
    for seed in seeds(count) {
        let random = &mut Rng::with_seed(seed);
        let (mut level, (texels, mut sky)) =
            (Level::new(random, Recipe { shapes: true, ..recipe }), noise_sky(random));
        (sky.ground, sky.ground_height) = (level.map.sky.ground.clone(), level.map.sky.ground_height);
        level.map.sky = sky;
        change(random, &mut level);
        let (mut world, ticks) = (World::new(&level.map).unwrap(), random.u32(..DOOR_TICKS));
        let opened = open_lines(&level.map, &mut world).into_iter();
        run(&mut world, ticks);
        let line_openings = opened.map(|number| (number, f64::from(ticks) / f64::from(DOOR_TICKS))).collect();
        let solids = &Solids { line_openings, slopes: recipe.slopes, ..Solids::at_rest(&level.map) };
        let tracer = Tracer { level: &level, solids, sky: &texels, time: world.time() };
        let cameras = std::iter::repeat_with(|| level.camera(random));
        let cameras = cameras.filter(|camera| !solids.touch([camera.x, camera.y, camera.z]));
        for camera in cameras.take(2).collect::<Vec<_>>() {
            compare(&format!("{name} {seed}"), &tracer, &world, &camera, frame_size(random));
        }
    }
}

#[test]
fn outlines_that_cross_touch_and_coincide() {
    check("shapes", 120, Recipe::default(), |_, _| ());
}

#[test]
fn lines_and_sprites_among_shapes() {
    check("lines", 80, Recipe::EVERYTHING, |_, _| ());
}

#[test]
fn slopes_that_cross_each_other_and_the_storeys() {
    check("slopes", 40, Recipe { slopes: true, ..Recipe::default() }, |_, _| ());
}

#[test]
fn lines_and_sprites_among_slopes() {
    check("sloped lines", 20, Recipe { slopes: true, ..Recipe::EVERYTHING }, |_, _| ());
}

#[test]
fn a_flat_thing_is_a_pane() {
    check("flat", 40, Recipe::EVERYTHING, |random, level| {
        level.map.things.truncate(1);
        let thing = &mut level.map.things[0];
        (thing.flat, thing.heading) = (true, between(random, 0.0..360.0));
        // Its picture is not placed.
        let picture = level.texels[&thing.sprite].clone();
        level.map.things[0].sprite = level.texture(picture);
        if random.bool() {
            let thing = &mut level.map.things[0];
            (thing.x, thing.heading) = ((thing.x.floor() + between(random, -0.009..0.009)).abs(), 90.0);
        }
    });
}

fn with_keys(mut shape: Shape, keys: &[CellKey]) -> Shape {
    shape.keys = keys.to_vec();
    shape
}

fn color(color: u32) -> Option<Texture> {
    Some(Texture::from_color(color))
}

/// A level whose floors have no light of their own, with no fog to speak of.
fn dark(rows: &[&str]) -> Map {
    let mut map = map_of(
        rows,
        &[
            ('.', floor(|cell| cell.light = 0.0)),
            ('D', floor(|cell| (cell.light, cell.door) = (0.0, color(DOOR)))),
        ],
    );
    map.atmosphere.fog_distance = 1e9;
    map
}

fn lamp(x: f64, y: f64, z: f64) -> Light {
    let mut light = Light::new(x, y);
    (light.z, light.radius, light.intensity) = (Some(z), 12.0, 3.0);
    light
}

/// The brightness of the floor under a point.
fn floor_at(world: &World, [x, y, z]: [f64; 3]) -> u8 {
    let mut camera = eye([x, y + 0.01, z + 0.01], 0.0);
    camera.pitch = -45.0;
    channels(shaded(world, &camera, (1, 1))[(0, 0)])[1]
}

#[test]
fn a_closed_room_of_shapes_shows_no_sky() {
    let room = [CellKey::Wall(None), CellKey::Ceiling(color(CEILING)), CellKey::CeilingHeight(2.0)];
    let star =
        [[4.0, 0.5], [5.0, 3.0], [7.5, 4.0], [5.0, 5.0], [4.0, 7.5], [3.0, 5.0], [0.5, 4.0], [3.0, 3.0]];
    for outline in
        [Shape::new(star.into()), Shape::circle([4.0; 2], 3.0, 8), Shape::circle([4.0; 2], 3.5, 360)]
    {
        let mut map = map_of(&["########"; 8], &[]);
        map.shapes.push(with_keys(outline.clone(), &room));
        let world = World::new(&map).unwrap();
        for (corner, next) in outline.points.iter().zip(&outline.points[1..]).take(8) {
            let on_edge = [0, 1].map(|axis| next[axis] + (4.0 - next[axis]) * 1e-8);
            for [x, y] in [[4.0; 2], [3.5, 4.25], on_edge] {
                let heading = (corner[0] - x).atan2(y - corner[1]).to_degrees();
                let picture = plain(&world, &eye([x, y, 1.0], heading), (161, 101));
                assert_eq!(
                    [WALL, FLOOR, CEILING].map(|it| picture.count(it)).iter().sum::<usize>(),
                    161 * 101
                );
            }
        }
    }
}

#[test]
fn floors_that_share_a_slanted_edge_leave_no_sliver() {
    let mut map = map_of(&["........."; 9], &[]);
    let third = |n: f64| [9.0 * n / 3.0, 0.7 + 7.1 * n / 3.0];
    for (points, paint) in [
        (vec![[0.0, 0.0], third(0.0), third(3.0), [9.0, 0.0]], DOOR),
        (vec![[0.0, 9.0], third(0.0), third(1.0), third(2.0), third(3.0), [9.0, 9.0]], SPRITE),
    ] {
        map.shapes.push(with_keys(
            Shape::new(points),
            &[CellKey::Floor(color(paint)), CellKey::FloorHeight(0.5), CellKey::Side(color(WALL))],
        ));
    }
    let ([x, y], along) = (third(0.1), 9.0_f64.atan2(-7.1).to_degrees());
    for heading in [along, along + 20.0] {
        let picture = plain(&World::new(&map).unwrap(), &eye([x, y, 0.6], heading), (801, 300));
        assert_eq!((picture.count(FLOOR), picture.count(WALL)), (0, 0));
        assert!(picture.count(DOOR).min(picture.count(SPRITE)) > 10_000);
    }
}

#[test]
fn a_round_pillar_casts_a_round_pillar_s_shadow() {
    let mut map = dark(&[".........."; 10]);
    map.shapes.push(with_keys(
        Shape::circle([4.5; 2], 0.7, 48),
        &[CellKey::Wall(wall().wall), CellKey::Top(Some(3.0))],
    ));
    map.lights.push(lamp(1.5, 1.5, 2.0));
    let world = World::new(&map).unwrap();
    // Twice as far from the lamp, the shadow reaches 1.42 to each side. A square's would reach 1.98.
    for side in [-1.0, 1.0] {
        let beside = |distance: f64| {
            floor_at(&world, [7.5 + side * distance * 0.707, 7.5 - side * distance * 0.707, 0.0])
        };
        assert!(beside(0.0) == 0 && beside(1.05) == 0 && beside(1.8) > 8, "{}", beside(1.8));
    }
}

#[test]
fn a_lamp_downstairs_lights_nothing_upstairs() {
    let mut map = dark(&["......"; 6]);
    map.lights.push(lamp(3.1, 2.9, 0.95));
    let mut gallery = Shape::new(vec![[0.0; 2], [6.0, 0.0], [6.0; 2], [0.0, 6.0]]);
    let mut pillar = with_keys(Shape::circle([3.0; 2], 0.4, 7), &[CellKey::Wall(wall().wall)]);
    (gallery.base, pillar.base, map.defaults) = (Some(1.0), Some(1.0), floor(|cell| cell.light = 0.0));
    map.shapes = vec![gallery, pillar];
    let world = World::new(&map).unwrap();
    let mut camera = eye([1.0, 1.0, 1.5], 135.0);
    (camera.pitch, camera.fov) = (-12.0, 12.0);
    assert_eq!(shaded(&world, &camera, (40, 40)).count(0), 1600);
    assert!(floor_at(&world, [2.0, 2.0, 0.0]) > 40 && floor_at(&world, [2.0, 2.0, 1.0]) == 0);
}

#[test]
fn light_passes_a_door_only_while_it_is_open() {
    let mut slanted = dark(&["######", "#....#", "######"]);
    slanted.shapes.push(with_keys(Shape::new(vec![[2.4, 1.0], [2.6, 2.0]]), &[CellKey::Door(color(DOOR))]));
    for mut map in [dark(&["######", "#.D..#", "######"]), slanted] {
        map.lights.push(lamp(4.5, 1.5, 0.5));
        let (mut world, near) = (World::new(&map).unwrap(), [2.2, 1.5, 0.0]);
        assert_eq!(floor_at(&world, near), 0);
        assert_eq!(world.use_ahead(&eye([1.5, 1.5, 0.5], 90.0), &[]), UseOutcome::Door);
        run(&mut world, 60);
        assert!(floor_at(&world, near) > 20);
        run(&mut world, 300);
        assert_eq!(floor_at(&world, near), 0);
    }
}

#[test]
fn a_built_in_door_shows_whole_with_its_handle_at_one_end() {
    let view = |[floor_height, ceiling_height]: [f64; 2], x: f64, heading: f64| {
        let mut door = Cell::default();
        (door.door, door.floor_height, door.ceiling_height) =
            (Texture::builtin("door").ok(), floor_height, ceiling_height);
        let world = world_of(&["#####", "#.D.#", "#####"], &[('D', door)]);
        let (camera, rows) =
            (eye([x, 1.5, floor_height.midpoint(ceiling_height)], heading), ceiling_height - floor_height);
        let picture = plain(&world, &camera, (128, (128.0 * rows) as usize));
        Picture::from_fn((128, 128), |(i, j)| picture[(i, ((j as f64 + 0.5) * rows) as usize)])
    };
    let usual = view([0.0, 1.0], 2.0, 90.0);
    view([0.5, 1.5], 2.0, 90.0).assert_is(&usual, "raised door");
    view([0.0, 3.0], 2.0, 90.0).assert_is(&usual, "tall door");
    let back = view([0.0, 1.0], 3.0, 270.0);
    Picture::from_fn((128, 128), |(i, j)| back[(127 - i, j)]).assert_is(&usual, "back of a door");
    assert!(back != usual);
}

#[test]
fn a_thing_may_ask_to_show_in_front_of_the_wall_beside_it() {
    let shown = |rows: &[&str], over_walls: bool| {
        let (mut world, mut corpse) =
            (world_of(rows, &[]), Thing::new(Texture::from_color(SPRITE), 4.5, 1.2));
        (corpse.height, corpse.over_walls) = (0.8, over_walls);
        world.add_thing(corpse).unwrap();
        plain(&world, &eye([1.5, 1.5, 0.5], 90.0), (320, 200)).count(SPRITE)
    };
    let (open, corridor, hidden) =
        (["......."; 3], ["#######", ".......", "......."], [".......", "...#...", "......."]);
    assert_eq!(shown(&corridor, true), shown(&open, false));
    assert!(shown(&corridor, false) < shown(&open, false) * 9 / 10);
    assert_eq!(shown(&hidden, true), 0);
}

#[test]
fn lights_flicker_and_pulse_with_the_clock() {
    let levels = |flicker: f64, pulse: f64| {
        let (mut map, mut light) = (dark(&["...."; 4]), Light::new(2.0, 2.0));
        (light.flicker, light.pulse) = (flicker, pulse);
        map.lights.push(light);
        let mut world = World::new(&map).unwrap();
        let level = |step: i32| {
            world.set_time(f64::from(step) / 10.0);
            floor_at(&world, [2.0, 2.5, 0.0])
        };
        (0..=20).map(level).collect::<Vec<_>>()
    };
    let (steady, pulsing, flickering) = (levels(0.0, 0.0)[0], levels(0.0, 1.0), levels(0.5, 0.0));
    assert!(
        gap(pulsing[0].into(), steady.into()) <= 1 && pulsing[10] == 0 && pulsing[20] == pulsing[0],
        "{pulsing:?}"
    );
    assert!(pulsing[10..].is_sorted());
    let (least, most) = (*flickering.iter().min().unwrap(), *flickering.iter().max().unwrap());
    assert!(steady / 2 <= least + 1 && least + steady / 8 < most && most <= steady, "{flickering:?}");
}
