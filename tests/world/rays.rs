//! `cast_ray` meets the geometry that is drawn.

use std::collections::HashMap;

use fastrand::Rng;
use skycaster::{Camera, Hit, Probe, Target, Texture, Thing, World};

use crate::common::levels::{Level, Recipe, between, seeds};
use crate::common::pictures::{Picture, Size, places, plain};
use crate::common::scenes::*;
use crate::{assert_near, stand};

const EAST: [f64; 3] = [1.0, 0.0, 0.0];

fn through(camera: &Camera, (width, height): Size, [i, j]: [f64; 2]) -> [f64; 3] {
    let focal = width as f64 / 2.0 / (camera.fov / 2.0).to_radians().tan();
    let ([east, south], aside) = (camera.forward(), (i - width as f64 / 2.0) / focal);
    let rise = (height as f64 / 2.0 - j) / focal + camera.pitch.to_radians().tan();
    [east - south * aside, south + east * aside, rise]
}

/// What a camera sees, and what it would see of the sky alone.
struct View<'a> {
    world: &'a World,
    camera: Camera,
    size: Size,
    drawn: Picture,
    sky: Picture,
}

impl<'a> View<'a> {
    /// It stands a little off the camera's round numbers. There is none from inside a solid.
    fn new(world: &'a World, mut camera: Camera, size: Size) -> Option<Self> {
        (camera.x, camera.y, camera.z) = (camera.x + 0.013, camera.y + 0.017, camera.z + 0.019);
        if cast(world, &camera, EAST).is_some_and(|hit| hit.distance == 0.0) {
            return None;
        }
        let (drawn, sky) = (plain(world, &camera, size), plain(&world_of(&[" "], &[]), &camera, size));
        Some(Self { world, camera, size, drawn, sky })
    }

    fn hit(&self, pixel: [f64; 2]) -> Option<Hit> {
        cast(self.world, &self.camera, through(&self.camera, self.size, pixel))
    }
}

fn cast(world: &World, camera: &Camera, direction: [f64; 3]) -> Option<Hit> {
    world.cast_ray([camera.x, camera.y, camera.z], direction, f64::INFINITY, Probe::Sight)
}

/// Paints each cell in one colour of its own. Its door or pane keeps a hole.
fn paint_cells(level: &mut Level) -> HashMap<(i32, i32), u32> {
    let colors: HashMap<_, _> = level.cells().zip(0x12_ff00..).collect();
    for (&(x, y), &color) in &colors {
        let Some(mut cell) = level.map.cell(x, y).cloned() else { continue };
        let solid = Texture::from_color(color);
        let holed =
            Texture::from_pixels(2, 2, &[0, 0xff, 0xff, 0xff].map(|alpha| alpha << 24 | color)).unwrap();
        cell.wall = cell.wall.map(|sides| sides.map(|_| solid.clone()));
        (cell.side, cell.roof, cell.ceiling) = (None, None, cell.ceiling.and(Some(solid.clone())));
        (cell.pane, cell.door) = (cell.pane.and(Some(holed.clone())), cell.door.and(Some(holed)));
        cell.floor = solid;
        level.map.set_cell(x, y, Some(cell)).unwrap();
    }
    colors
}

#[test]
fn rays_meet_the_shapes_and_storeys_that_are_drawn() {
    const SIZE: Size = (48, 32);
    let mut hits = 0;
    for seed in seeds(200) {
        let random = &mut Rng::with_seed(seed);
        let mut level =
            Level::new(random, Recipe { shapes: true, slopes: seed % 2 == 0, ..Recipe::default() });
        level.map.sky.ground = None;
        let (world, camera) = (World::new(&level.map).unwrap(), level.camera(random));
        let Some(view) = View::new(&world, camera, SIZE) else { continue };
        let View { camera, drawn, sky, .. } = &view;
        for (i, j) in places(SIZE) {
            let is_hit = |[right, down]: [f64; 2]| view.hit([i as f64 + right, j as f64 + down]).is_some();
            let (near, is_solid) = (
                [[0.5, 0.5], [0.49, 0.49], [0.49, 0.51], [0.51, 0.49], [0.51, 0.51]],
                drawn[(i, j)] != sky[(i, j)],
            );
            assert!(
                near.into_iter().any(|at| is_hit(at) == is_solid),
                "seed {seed}: ({i}, {j}) from {camera:?}"
            );
            hits += usize::from(is_solid);
        }
    }
    assert!(hits > 30_000, "{hits}");
}

#[test]
fn a_pixel_shows_the_cell_that_its_ray_hits() {
    const SIZE: Size = (48, 32);
    let mut hits = 0;
    for seed in seeds(200) {
        let random = &mut Rng::with_seed(seed);
        let mut level =
            Level::new(random, Recipe { fittings: true, sparse: seed % 20 == 0, ..Recipe::default() });
        let colors = paint_cells(&mut level);
        let mut world = World::new(&level.map).unwrap();
        for _ in 0..25 {
            world.use_ahead(&level.camera(random), &[]);
            world.tick();
        }
        let camera = level.camera(random);
        let Some(view) = View::new(&world, camera, SIZE) else { continue };
        let View { camera, drawn, sky, .. } = &view;
        for (i, j) in places(SIZE) {
            let is_over_wall = |x, y, z: f64| {
                world
                    .cell(x, y)
                    .is_some_and(|it| it.wall.is_some() && it.top.is_some_and(|top| z > top + 1e-4))
            };
            let seen = |[right, down]: [f64; 2]| match view.hit([i as f64 + right, j as f64 + down]) {
                // The roof over a low wall has the colour of another cell.
                Some(Hit { target: Target::Cell(x, y), point, .. }) if is_over_wall(x, y, point[2]) => {
                    colors.values().copied().find(|&color| color == drawn[(i, j)]).unwrap_or(!0)
                }
                Some(Hit { target: Target::Cell(x, y), .. }) => colors[&(x, y)],
                _ => sky[(i, j)],
            };
            let near = [[0.5, 0.5], [0.49, 0.49], [0.49, 0.51], [0.51, 0.49], [0.51, 0.51]];
            assert!(
                near.into_iter().any(|at| seen(at) == drawn[(i, j)]),
                "seed {seed}: ({i}, {j}) from {camera:?}"
            );
            hits += usize::from(drawn[(i, j)] != sky[(i, j)]);
        }
    }
    assert!(hits > 50_000, "{hits}");
}

#[test]
fn a_sliding_wall_is_drawn_where_rays_hit_it() {
    const SIZE: Size = (64, 48);
    let (mut secret, random) = (wall(), &mut Rng::with_seed(1));
    (secret.push, secret.top) = (true, Some(1.0));
    // Nothing but these cells is drawn in grey, and the roof that the wall slides under is higher than it.
    let rows = ["   r   ", "   r   ", "   r   ", "rrrSrrr", "   r   ", "   r   ", "   r   "];
    for heading in [0.0, 90.0, 180.0, 270.0] {
        let mut world = world_of(&rows, &[('S', secret.clone()), ('r', roofed(2.0, 3.0))]);
        let [east, south] = eye([0.0; 3], heading).forward();
        world.use_ahead(&eye([3.5 - east, 3.5 - south, 0.5], heading), &[]);
        for _ in 0..13 {
            run(&mut world, 10);
            let camera = eye([between(random, 0.0..7.0), 9.0, between(random, 0.1..4.0)], 0.0);
            let drawn = plain(&world, &camera, SIZE);
            for (i, j) in places(SIZE) {
                let direction = through(&camera, SIZE, [i as f64 + 0.5, j as f64 + 0.5]);
                let hit = world.cast_ray([camera.x, camera.y, camera.z], direction, 99.0, Probe::Sight);
                assert_eq!(
                    hit.is_some(),
                    [WALL, FLOOR, CEILING].contains(&drawn[(i, j)]),
                    "({i}, {j}) {camera:?}"
                );
            }
        }
    }
}

#[test]
fn a_hit_tells_its_distance_and_point_within_the_range() {
    let world = world_of(&["..r#"], &[]);
    for (origin, direction, distance, point) in [
        ([0.5, 0.5, 0.5], [7.0, 0.0, 0.0], 2.5, [3.0, 0.5, 0.5]),
        ([0.5, 0.5, 0.6], [4.0, 0.0, -3.0], 1.0, [1.3, 0.5, 0.0]),
        ([2.5, 0.5, 0.5], [0.0, 0.0, 1.0], 0.5, [2.5, 0.5, 1.0]),
        ([2.5, 0.5, 9.0], [0.0, 0.0, -1e-300], 8.0, [2.5, 0.5, 1.0]),
        ([3.5, -50.0, 0.5], [0.0, 1.0, 0.0], 50.0, [3.5, 0.0, 0.5]),
    ] {
        let hit = world.cast_ray(origin, direction, distance + 0.01, Probe::Sight).unwrap();
        assert!((hit.distance - distance).abs() < 1e-9, "{hit:?}");
        assert_near(hit.point, point);
        assert_eq!(world.cast_ray(origin, direction, distance - 0.01, Probe::Sight), None);
    }
    assert_eq!(world.cast_ray([0.5; 3], [0.0, 0.0, 1.0], f64::INFINITY, Probe::Shot), None);
}

#[test]
fn no_ray_slips_between_walls_that_meet_at_a_corner() {
    let world = world_of(&[".#.", "#.#", ".#."], &[]);
    for [east, south] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        let hit = world.cast_ray([1.5, 1.5, 0.5], [east, south, 0.0], 9.0, Probe::Sight).unwrap();
        assert_near(hit.point, [1.5 + east / 2.0, 1.5 + south / 2.0, 0.5]);
    }
}

#[test]
fn a_shot_stops_at_bodies_solid_things_and_glass_and_sight_does_not() {
    let glass = floor(|cell| cell.pane = Some(Texture::from_pixels(1, 1, &[0x4000_00ff]).unwrap()));
    let mut world = world_of(&["######", "....g#", "######"], &[('g', glass)]);
    let mut post = Thing::new(Texture::from_color(SPRITE), 1.5, 1.5);
    world.add_thing(post.clone()).unwrap();
    (post.x, post.solid) = (3.5, true);
    let post = world.add_thing(post).unwrap();
    let [_shooter, victim] = [0.5, 2.5].map(|x| stand(&mut world, [x, 1.5, 0.0]));
    let first = |world: &World, probe| world.cast_ray([0.5, 1.5, 0.5], EAST, 9.0, probe).unwrap().target;
    assert_eq!(first(&world, Probe::Sight), Target::Cell(5, 1));
    assert_eq!(first(&world, Probe::Shot), Target::Body(victim));
    world.remove_body(victim);
    assert_eq!(first(&world, Probe::Shot), Target::Thing(post));
    world.remove_thing(post);
    assert_eq!(first(&world, Probe::Shot), Target::Cell(4, 1));
}

#[test]
fn a_ray_tells_a_shape_from_its_cell() {
    let text = "[map]\nsize = [9, 4]\n[[shapes]]\ncircle = { x = 4.5, y = 0.5, radius = 0.3 }\nwall = 1\n\
                [[shapes]]\npoints = [[4, 2], [5, 3]]\npane = 1\n[[shapes]]\npoints = [[1, 1], [2, 1], [1, 2]]\nfloor = 2";
    let world = World::new(&skycaster::Map::parse(text, "shapes.toml").unwrap()).unwrap();
    let target = |from, way| world.cast_ray(from, way, 9.0, Probe::Shot).unwrap().target;
    assert_eq!([0.5, 2.5].map(|y| target([0.5, y, 0.5], EAST)), [Target::Shape(0), Target::Shape(1)]);
    assert_eq!(
        [1.2, 1.8].map(|at| target([at, at, 0.5], [0.0, 0.0, -1.0])),
        [Target::Shape(2), Target::Cell(1, 1)]
    );
}

#[test]
fn a_repainted_pane_is_as_opaque_as_its_new_picture() {
    let (board, grate) = (Texture::from_color(DOOR), Texture::builtin("grate").unwrap());
    let world_with = |pane: &Texture| {
        let mut map =
            map_of(&["#####", "#.p.#", "#####"], &[('p', floor(|cell| cell.pane = Some(pane.clone())))]);
        map.atmosphere.ambient = 0x20_2020;
        map.lights.push(skycaster::Light::new(3.5, 1.5));
        World::new(&map).unwrap()
    };
    let look = |world: &World| crate::common::pictures::shaded(world, &eye([1.1, 1.5, 0.5], 90.0), (64, 48));
    let seen = |world: &World| {
        let passes = |step: &i32| {
            world.cast_ray([1.5, 1.0 + f64::from(*step) / 40.0, 0.45], EAST, 2.0, Probe::Sight).is_none()
        };
        (1..40).filter(passes).count()
    };
    for (old, new) in [(&board, &grate), (&grate, &board)] {
        let mut world = world_with(old);
        world.repaint(old, new);
        look(&world).assert_is(&look(&world_with(new)), "repainted-pane");
        assert!(seen(&world) == seen(&world_with(new)) && seen(&world) != seen(&world_with(old)));
    }
}
