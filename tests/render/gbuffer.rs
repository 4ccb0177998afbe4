//! Depths and labels, against rays that are cast one at a time, and against the colours.

use fastrand::Rng;
use skycaster::{Camera, CellKey, Frame, GBuffer, Kernel, Probe, Shape, Target, Texture, Thing, World};

use crate::common::levels::{Level, Recipe, frame_size, seeds};
use crate::common::pictures::{Size, places, renderer};
use crate::common::scenes::{ROOM, SPRITE, eye, map_of, world_of};

fn seen(world: &World, camera: &Camera, (width, height): Size) -> (Frame<'static>, GBuffer) {
    let (mut frame, mut gbuffer) = (Frame::new(width, height).unwrap(), GBuffer::default());
    renderer(|settings| settings.fullbright = true).render_with(world, camera, &mut frame, &mut gbuffer);
    (frame, gbuffer)
}

#[test]
fn each_pixel_has_the_depth_and_the_cell_that_its_ray_meets() {
    let (mut hits, mut wrong) = (0, 0);
    for seed in seeds(120) {
        let random = &mut Rng::with_seed(seed);
        let mut level =
            Level::new(random, Recipe { sparse: seed % 4 == 0, slopes: seed % 3 == 0, ..Recipe::default() });
        level.map.sky.ground = None;
        let (world, mut camera, size) =
            (World::new(&level.map).unwrap(), level.camera(random), frame_size(random));
        // Off the faces and the edges, where the two have their own rules.
        (camera.x, camera.y, camera.z) = (camera.x + 0.0131, camera.y + 0.0173, camera.z + 0.0119);
        let (gbuffer, origin) = (seen(&world, &camera, size).1, [camera.x, camera.y, camera.z]);
        for (number, (column, row)) in places(size).enumerate().step_by(7) {
            let place = [column as f64 + 0.5, row as f64 + 0.5];
            let hit = world.cast_ray(origin, camera.ray(place, size.into()), f64::INFINITY, Probe::Sight);
            let (depth, target) =
                (f64::from(gbuffer.depths()[number]), gbuffer.target(gbuffer.labels()[number]));
            match hit {
                // An eye inside a solid sees out of it.
                Some(hit) if hit.distance < 1e-6 => break,
                Some(hit) => {
                    let [x, y, own] = camera.project(hit.point, size.into()).unwrap();
                    assert!((x - place[0]).abs() < 1e-3 && (y - place[1]).abs() < 1e-3, "seed {seed}");
                    wrong += usize::from((depth / own - 1.0).abs() > 1e-4 || target != Some(hit.target));
                    hits += 1;
                }
                None => wrong += usize::from(depth != f64::INFINITY || target.is_some()),
            }
        }
    }
    // Only a ray that grazes an edge may be decided the other way.
    assert!(hits > 10_000 && wrong * 1000 < hits, "{wrong} of {hits} are wrong");
}

#[test]
fn the_colours_are_unchanged_and_every_kernel_and_thread_count_agrees() {
    for seed in seeds(30) {
        let random = &mut Rng::with_seed(seed);
        let level = Level::new(random, Recipe { shapes: true, slopes: seed % 2 == 0, ..Recipe::EVERYTHING });
        let (world, camera) = (World::new(&level.map).unwrap(), level.camera(random));
        let (width, height) = if seed % 5 == 0 { (700, 150) } else { frame_size(random) };
        let (mut plain, mut first) = (Frame::new(width, height).unwrap(), None);
        renderer(|_| ()).render(&world, &camera, &mut plain);
        for (threads, kernel) in (1..).zip(Kernel::available()) {
            let (mut frame, mut gbuffer) = (Frame::new(width, height).unwrap(), GBuffer::default());
            renderer(|it| (it.kernel, it.threads) = (kernel, threads)).render_with(
                &world,
                &camera,
                &mut frame,
                &mut gbuffer,
            );
            assert!(frame.pixels() == plain.pixels(), "seed {seed}");
            assert!(gbuffer.depths().iter().all(|&depth| depth >= 0.0), "seed {seed}");
            assert!(gbuffer.labels().iter().all(|&label| (label == 0) == gbuffer.target(label).is_none()));
            let planes = (gbuffer.depths().to_vec(), gbuffer.labels().to_vec());
            assert!(*first.get_or_insert(planes.clone()) == planes, "seed {seed}, {kernel}");
        }
    }
}

#[test]
fn a_sprite_is_labelled_exactly_where_it_is_drawn() {
    let mut world = world_of(&ROOM, &[]);
    let texels: Vec<u32> = (0..81).map(|n| if n % 2 == 0 { 0xff00_0000 | SPRITE } else { 0 }).collect();
    let mut thing = Thing::new(Texture::from_pixels(9, 9, &texels).unwrap(), 3.3, 2.5);
    let removed = world.add_thing(thing.clone()).unwrap();
    world.remove_thing(removed);
    let id = world.add_thing(thing.clone()).unwrap();
    let camera = eye([3.5, 4.5, 0.5], 0.0);
    let (frame, gbuffer) = seen(&world, &camera, (200, 150));
    assert!(frame.pixels().contains(&SPRITE));
    for ((&color, &label), &depth) in frame.pixels().iter().zip(gbuffer.labels()).zip(gbuffer.depths()) {
        assert_eq!(color == SPRITE, gbuffer.target(label) == Some(Target::Thing(id)));
        assert!(color != SPRITE || depth == 2.0);
    }
    thing.opacity = 0.4;
    world.set_thing(id, thing).unwrap();
    let gbuffer = seen(&world, &camera, (200, 150)).1;
    assert!(gbuffer.labels().iter().all(|&label| gbuffer.target(label) != Some(Target::Thing(id))));
}

#[test]
fn a_shape_is_labelled_wherever_its_colour_shows() {
    let colors = [0xff_0000, 0xff_00ff, 0x00_ffff, 0xff_ff00];
    let [pillar, dais, door, pane] = colors.map(Texture::from_color);
    let mut map = map_of(&ROOM, &[]);
    map.shapes = vec![
        Shape::circle([2.2, 2.4], 0.6, 9),
        Shape::circle([4.3, 3.6], 0.9, 7),
        Shape::new(vec![[3.2, 1.3], [4.4, 1.9]]),
        Shape::new(vec![[5.0, 1.0], [5.0, 3.0]]),
    ];
    map.shapes[0].keys = vec![CellKey::Wall(skycaster::Cell::wall(pillar).wall)];
    map.shapes[1].keys = vec![CellKey::Floor(Some(dais)), CellKey::FloorHeight(0.2)];
    map.shapes[2].keys = vec![CellKey::Door(Some(door))];
    map.shapes[3].keys = vec![CellKey::Pane(Some(pane))];
    let (frame, gbuffer) = seen(&World::new(&map).unwrap(), &eye([3.1, 5.8, 1.4], 5.0), (400, 300));
    for (number, color) in colors.into_iter().enumerate() {
        let pixels = || frame.pixels().iter().zip(gbuffer.labels());
        let is_wrong = |&(&own, &label): &(&u32, &u32)| {
            (own == color) != (gbuffer.target(label) == Some(Target::Shape(number)))
        };
        assert!(frame.pixels().iter().filter(|&&own| own == color).count() > 300);
        assert_eq!(pixels().filter(is_wrong).count(), 0, "shape {number}");
    }
}

#[test]
fn a_repainted_texture_shows_the_other_until_that_is_undone() {
    let (screen, mut world) = (Texture::from_color(SPRITE), world_of(&ROOM, &[]));
    world.add_thing(Thing::new(screen.clone(), 3.5, 2.5)).unwrap();
    world.set_cell(2, 2, Some(skycaster::Cell::wall(screen.clone()))).unwrap();
    let count = |world: &World, color| {
        seen(world, &eye([3.5, 5.5, 0.5], 0.0), (80, 60))
            .0
            .pixels()
            .iter()
            .filter(|&&own| own == color)
            .count()
    };
    let (before, untouched, mut picture) = (count(&world, SPRITE), world.clone(), Frame::new(5, 3).unwrap());
    picture.pixels_mut().fill(0x12_3456);
    world.repaint(&screen, &picture.to_texture().unwrap());
    assert!(before > 100);
    assert_eq!(
        [count(&world, 0x12_3456), count(&world, SPRITE), count(&untouched, SPRITE)],
        [before, 0, before]
    );
    world.repaint(&screen, &screen);
    assert_eq!(count(&world, SPRITE), before);
}

#[test]
fn a_frame_is_stretched_and_clipped_onto_another() {
    let (mut small, mut large) = (Frame::new(3, 2).unwrap(), Frame::new(4, 3).unwrap());
    small.pixels_mut().copy_from_slice(&[1, 2, 3, 4, 5, 6]);
    large.draw_frame(&small, [-1, 2, 3, 2]);
    large.draw_frame(&small, [1, -1, 6, 2]);
    for rect in [[0, 0, 0, 5], [0, 0, -3, -3], [i32::MIN; 4], [i32::MAX; 4], [4, 0, 2, 2]] {
        large.draw_frame(&small, rect);
    }
    assert_eq!(large.pixels(), [0, 4, 4, 5, 0, 0, 0, 0, 2, 3, 0, 0]);
    assert!(large.write_rgba(&mut [0; 47]).is_err());
}
