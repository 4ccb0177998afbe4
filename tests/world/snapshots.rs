//! A world that is cloned, or saved and restored, goes on as the original does.

use std::io::{Read, Write};

use fastrand::Rng;
use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};
use skycaster::{Body, Cell, ErrorKind, Layout, Light, Map, Order, Texture, Thing, World};

use crate::common::levels::{Level, Recipe, between, seeds};
use crate::common::pictures::shaded;
use crate::common::scenes::{ROOM, eye, map_of, run, wall, world_of};

fn level(seed: u64) -> (Level, Rng) {
    let mut random = Rng::with_seed(seed);
    (
        Level::new(
            &mut random,
            Recipe { shapes: seed.is_multiple_of(2), slopes: seed.is_multiple_of(3), ..Recipe::EVERYTHING },
        ),
        random,
    )
}

/// Adds, removes and orders at random, and tells all that can be told of what followed.
fn meddle(world: &mut World, level: &Level, mut random: Rng) -> String {
    let (random, mut story) = (&mut random, String::new());
    for _ in 0..12 {
        let [x, y] = level.point(random);
        let mut body = Body::new(x, y, between(random, 0.0..2.0));
        (body.velocity, body.jostles) =
            ([between(random, -3.0..3.0), between(random, -3.0..3.0), 0.0], random.bool());
        let body = world.add_body(body).unwrap();
        if let Ok(thing) = world.add_thing(Thing::new(Texture::from_color(random.u32(..)), x, y)) {
            world.ride(thing, Some(body)).unwrap();
        }
        let (bodies, things): (Vec<_>, Vec<_>) =
            (world.bodies().map(|it| it.0).collect(), world.things().map(|it| it.0).collect());
        match random.u8(..5) {
            0 => drop(random.choice(bodies).map(|id| world.remove_body(id))),
            1 => drop(random.choice(things).map(|id| world.remove_thing(id))),
            2 => drop(world.set_cell(x as i32, y as i32, Some(wall()))),
            3 => drop(world.add_light(level.light(random))),
            _ => {}
        }
        let order = [Order::Open, Order::Close, Order::Cycle, Order::Lock(Some("a".into()))]
            [random.usize(..4)]
        .clone();
        random.choice(world.movers_named("")).map(|id| world.operate(id, order));
        for _ in 0..random.u8(..9) {
            world.tick();
            story += &format!("{:?}", world.events());
        }
    }
    story + &format!("{:?}", world.bodies().collect::<Vec<_>>())
}

#[test]
fn a_restored_world_moves_and_looks_as_the_original() {
    for seed in seeds(60) {
        let (level, mut random) = level(seed);
        let mut world = World::new(&level.map).unwrap();
        meddle(&mut world, &level, random.fork());
        let (camera, dice) = (level.camera(&mut random), random.fork());
        let copies = [world.clone(), World::from_bytes(&world.to_bytes()).unwrap()];
        let story = meddle(&mut world, &level, dice.clone());
        for mut copy in copies {
            assert!(meddle(&mut copy, &level, dice.clone()) == story, "seed {seed}");
            shaded(&copy, &camera, (64, 48))
                .assert_is(&shaded(&world, &camera, (64, 48)), &format!("restored-{seed}"));
        }
    }
}

fn half_way() -> World {
    let mut secret = wall();
    secret.push = true;
    let mut map = map_of(&["######", "#....#", "#.S..#", "#....#", "######"], &[('S', secret)]);
    map.lights.push(Light::new(1.5, 1.5));
    map.sky = map.sky.convert(Layout::Cube, Some((2, 2)), |_| ()).unwrap();
    let mut world = World::new(&map).unwrap();
    world.repaint(&map.cell(0, 0).unwrap().wall.as_ref().unwrap()[0], &Texture::builtin("lava").unwrap());
    world.set_storey_cell(1.5, 4, 1, Some(Cell::default())).unwrap();
    assert!(world.operate(world.movers_named("")[0], Order::Push(90.0)));
    run(&mut world, 25);
    world
}

#[test]
fn a_sliding_wall_a_repainted_texture_and_a_sky_from_memory_are_restored() {
    let (mut world, camera) = (half_way(), eye([1.2, 3.6, 0.8], 50.0));
    let mut copy = World::from_bytes(&world.to_bytes()).unwrap();
    for _ in 0..3 {
        shaded(&copy, &camera, (120, 90)).assert_is(&shaded(&world, &camera, (120, 90)), "sliding");
        run(&mut world, 60);
        run(&mut copy, 60);
    }
}

#[test]
fn built_in_art_is_stored_by_name() {
    let world = World::new(&Map::load("maps/demo.toml").unwrap()).unwrap();
    let bytes = world.to_bytes();
    assert!(bytes.len() < 20_000, "{}", bytes.len());
    assert!(World::from_bytes(&bytes).unwrap().things().eq(world.things()));
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = world_of(&ROOM, &[]).to_bytes();
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x10;
        assert!(World::from_bytes(&damaged).is_err() && World::from_bytes(&bytes[..place]).is_err());
    }
    let mut later = bytes;
    later["skycaster snapshot\n".len()] = 3;
    assert_eq!(World::from_bytes(&later).unwrap_err().kind(), ErrorKind::Unsupported);
}

/// Such bytes come from no accident, but a saved game may be anyone's.
#[test]
fn changed_bytes_with_a_right_checksum_cause_no_panic() {
    const HEADING: usize = "skycaster snapshot\n".len() + 1;
    let mut accepted = 0;
    for seed in seeds(8) {
        let (level, mut random) = level(seed);
        let mut world = if seed % 4 == 1 { half_way() } else { World::new(&level.map).unwrap() };
        if seed % 4 != 1 {
            meddle(&mut world, &level, random.fork());
        }
        let (bytes, mut plain) = (world.to_bytes(), Vec::new());
        DeflateDecoder::new(&bytes[HEADING + 4..]).read_to_end(&mut plain).unwrap();
        for _ in 0..150 {
            let (mut changed, mut encoder, mut crc) =
                (plain.clone(), DeflateEncoder::new(Vec::new(), Compression::none()), Crc::new());
            // Texels fill most of the start, and movers, things and bodies the end.
            let place = if random.bool() {
                random.usize(..plain.len())
            } else {
                plain.len() - 1 - random.usize(..plain.len().min(4000))
            };
            let values: [&[u8]; 6] = [&[0], &[1], &[2], &[0xff; 2], &[0xf0, 0x7f], &[random.u8(..)]];
            changed[place..]
                .iter_mut()
                .zip(values[random.usize(..6)])
                .for_each(|(byte, value)| *byte = *value);
            encoder.write_all(&changed).unwrap();
            let packed = encoder.finish().unwrap();
            crc.update(&packed);
            if let Ok(mut world) =
                World::from_bytes(&[&bytes[..HEADING], &crc.sum().to_le_bytes(), &packed].concat())
            {
                world.interpolate(0.5);
                shaded(&world, &level.camera(&mut random), (24, 16));
                run(&mut world, 3);
                world.to_map();
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100);
}

#[test]
fn an_edited_world_draws_as_its_map_does() {
    for seed in seeds(20) {
        let (level, mut random) = level(2 * seed);
        let mut world = World::new(&level.map).unwrap();
        let mut shapes = world.shapes().to_vec();
        shapes.truncate(shapes.len() / 2);
        if world.set_shapes(shapes).is_ok() {
            let camera = level.camera(&mut random);
            let fresh = shaded(&World::new(&world.to_map()).unwrap(), &camera, (64, 48));
            shaded(&world, &camera, (64, 48)).assert_is(&fresh, &format!("edited-{seed}"));
        }
    }
}

#[test]
fn a_cell_that_keeps_changing_lets_its_old_textures_go() {
    let mut world = World::new(&Map::new(64, 64).unwrap()).unwrap();
    let mut change = |times: u32| {
        let fresh = |color| Cell::wall(Texture::from_pixels(16, 16, &[color; 256]).unwrap());
        (0..times).for_each(|color| world.set_cell(3, 3, Some(fresh(color))).unwrap());
    };
    change(10);
    assert!(allocation_counter::measure(|| change(1000)).bytes_current.abs() < 4000);
}

#[test]
fn lights_past_the_room_for_their_shares_follow_edits_all_the_same() {
    let mut map = Map::new(70, 70).unwrap();
    map.atmosphere.ambient = 0x10_1010;
    for number in 0..70 {
        let mut light = Light::new(33.0 + f64::from(number % 5), 33.0 + f64::from(number / 20));
        (light.radius, light.intensity) = (32.0, 0.02);
        map.lights.push(light);
    }
    let done = std::cell::Cell::new(0.0);
    let mut world = World::with_progress(&map, |share| assert!(share > done.replace(share))).unwrap();
    assert_eq!(done.get(), 1.0);
    let last = world.lights().last().unwrap().0;
    world.remove_light(last).unwrap();
    world.set_cell(35, 30, Some(wall())).unwrap();
    let camera = eye([35.0, 24.0, 3.0], 180.0);
    let fresh = shaded(&World::new(&world.to_map()).unwrap(), &camera, (90, 60));
    shaded(&world, &camera, (90, 60)).assert_is(&fresh, "pooled");
}
