//! A world that has been changed is the world that would have been built that way.

use fastrand::Rng;
use skycaster::{Body, Cell, Light, Texture, Thing, World};

use crate::common::levels::{Level, Recipe, seeds};
use crate::common::pictures::{plain, shaded};
use crate::common::scenes::*;

#[track_caller]
fn assert_looks_as_built(world: &World, level: &Level, random: &mut Rng, name: &str) {
    let built = World::new(&level.map).unwrap();
    for _ in 0..4 {
        let camera = level.camera(random);
        let name = format!("{name}: {camera:?}");
        shaded(world, &camera, (64, 40)).assert_is(&shaded(&built, &camera, (64, 40)), &name);
    }
}

#[test]
fn changed_cells_are_drawn_and_lit_as_if_built_so() {
    for seed in seeds(60) {
        let random = &mut Rng::with_seed(seed);
        let [mut level, other] = [(); 2].map(|()| Level::new(random, Recipe::EVERYTHING));
        // The light above the roofs is chosen from the open cells as a world is built, so all have the same.
        let even = |cell: Option<&Cell>| {
            let mut cell = cell?.clone();
            cell.light = if cell.ceiling.is_some() { cell.light } else { 0.9 };
            Some(cell)
        };
        for (x, y) in level.cells() {
            level.map.set_cell(x, y, even(level.map.cell(x, y))).unwrap();
        }
        level.map.set_cell(0, 0, even(Some(&Cell::default()))).unwrap();
        let mut world = World::new(&level.map).unwrap();
        for (x, y) in random.choose_multiple(level.cells().skip(1), 12) {
            let [from_x, from_y] = other.point(random);
            let cell = even(other.map.cell(from_x as i32, from_y as i32));
            world.set_cell(x, y, cell.clone()).unwrap();
            assert_eq!(world.cell(x, y), cell.as_ref());
            level.map.set_cell(x, y, cell).unwrap();
        }
        assert_looks_as_built(&world, &level, random, &format!("changed cells {seed}"));
    }
}

#[test]
fn things_and_lights_are_added_moved_and_removed() {
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let mut level = Level::new(random, Recipe::EVERYTHING);
        let (mut world, models) = (World::new(&level.map).unwrap(), level.map.things.clone());
        assert!(world.things().map(|(_, thing)| thing).eq(&models));
        for _ in 0..30 {
            let (mut thing, light) = (random.choice(&models).unwrap().clone(), level.light(random));
            [thing.x, thing.y] = level.point(random);
            let old_thing = random.choice(world.things().map(|(id, _)| id).collect::<Vec<_>>());
            let old_light = random.choice(world.lights().map(|(id, _)| id).collect::<Vec<_>>());
            match (random.u8(..6), old_thing, old_light) {
                (0, Some(id), _) => world.set_thing(id, thing).unwrap(),
                (1, Some(id), _) => assert!(world.remove_thing(id).is_some()),
                (2, _, Some(id)) => world.set_light(id, light).unwrap(),
                (3, _, Some(id)) => assert!(world.remove_light(id).is_some()),
                (4, ..) => drop(world.add_light(light).unwrap()),
                _ => drop(world.add_thing(thing).unwrap()),
            }
        }
        level.map.things = world.things().map(|(_, thing)| thing.clone()).collect();
        level.map.lights = world.lights().map(|(_, &light)| light).collect();
        assert_looks_as_built(&world, &level, random, &format!("changed things {seed}"));
    }
}

#[test]
fn a_cell_may_change_on_every_frame() {
    let mut world = world_of(&["#.."], &[]);
    for color in 0..1000 {
        world.set_cell(2, 0, Some(Cell::wall(Texture::from_color(color)))).unwrap();
        let seen = [90.0, 270.0].map(|heading| plain(&world, &eye([1.5, 0.5, 0.5], heading), (1, 1))[(0, 0)]);
        assert_eq!(seen, [color, WALL]);
    }
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut world = world_of(&[".."], &[]);
    let (thing, light) = (Thing::new(Texture::from_color(SPRITE), 0.5, 0.5), Light::new(0.5, 0.5));
    let (thing_id, light_id) = (world.add_thing(thing.clone()).unwrap(), world.add_light(light).unwrap());
    assert!(world.set_thing(thing_id, Thing::new(Texture::from_color(SPRITE), 2.1, 0.5)).is_err());
    assert!(world.set_light(light_id, Light::new(f64::NAN, 0.5)).is_err());
    assert!(world.set_cell(0, 0, Some(roofed(2.0, 1.0))).is_err() && world.set_cell(2, 0, None).is_err());
    assert_eq!((world.thing(thing_id), world.light(light_id)), (Some(&thing), Some(&light)));
    assert_eq!(world.cell(0, 0), world.cell(1, 0));
}

#[test]
fn a_stale_id_names_nothing_even_once_its_place_is_reused() {
    let mut world = world_of(&["."], &[]);
    let (thing, light) = (Thing::new(Texture::from_color(SPRITE), 0.5, 0.5), Light::new(0.5, 0.5));
    let add = |world: &mut World| {
        let body = world.add_body(Body::new(0.5, 0.5, 0.0)).unwrap();
        (world.add_thing(thing.clone()).unwrap(), world.add_light(light).unwrap(), body)
    };
    let remove = |world: &mut World, (thing, light, body)| {
        [
            world.remove_thing(thing).is_some(),
            world.remove_light(light).is_some(),
            world.remove_body(body).is_some(),
        ]
    };
    let stale = add(&mut world);
    assert_eq!(remove(&mut world, stale), [true; 3]);
    let fresh = add(&mut world);
    for world in [&mut world, &mut world_of(&["."], &[])] {
        assert!(world.thing(stale.0).is_none() && world.light(stale.1).is_none());
        assert!(world.body(stale.2).is_none() && world.body_mut(stale.2).is_none());
        assert!(world.set_thing(stale.0, thing.clone()).is_err() && world.set_light(stale.1, light).is_err());
        assert_eq!(remove(world, stale), [false; 3]);
    }
    assert_eq!(remove(&mut world.clone(), fresh), [true; 3]);
    assert_eq!(remove(&mut world, fresh), [true; 3]);
}

#[test]
fn the_clock_and_the_viewpoint_choose_a_sprite_s_picture() {
    let file = tempfile::Builder::new().suffix(".bmp").tempfile().unwrap();
    image::RgbImage::from_fn(3, 8, |frame, facing| [0, facing as u8, frame as u8].into())
        .save(&file)
        .unwrap();
    let mut sheet = skycaster::Sheet::default();
    (sheet.frames, sheet.fps, sheet.facings) = (3, 2.0, 8);
    let mut thing = Thing::new(Texture::load(&file, sheet).unwrap(), 3.5, 3.5);
    let mut world = world_of(&ROOM, &[]);
    let id = world.add_thing(thing.clone()).unwrap();
    let from_north = |world: &World| plain(world, &eye([3.5, 1.5, 0.5], 180.0), (1, 1))[(0, 0)];
    for (time, frame) in [(0.4, 0), (0.6, 1), (1.2, 2), (1.6, 0), (-0.1, 2)] {
        world.set_time(time);
        assert_eq!(from_north(&world), frame);
    }
    for (heading, facing) in [(22.0, 0), (23.0, 1), (90.0, 2), (180.0, 4), (-45.0, 7)] {
        (thing.heading, thing.frame) = (heading, Some(4));
        world.set_thing(id, thing.clone()).unwrap();
        assert_eq!(from_north(&world), facing << 8 | 1);
    }
}

#[test]
fn a_world_s_map_keeps_its_rules_and_its_music() {
    let text = "[map]\nsize = [3, 3]\nmusic = 'march'\n[kinds.coin]\nsprite = 'gem'\ngives = { coin = 1 }\n\
                [[triggers]]\non = 'start'\ndo = [{ say = 'Hello.' }]";
    let map = skycaster::Map::parse(text, "rules.toml").unwrap();
    let (world, written) = (World::new(&map).unwrap(), map.to_toml(".").unwrap());
    assert!(["march", "coin", "Hello."].iter().all(|word| written.contains(word)));
    assert_eq!(world.to_map().to_toml(".").unwrap(), written);
    assert_eq!(World::from_bytes(&world.to_bytes()).unwrap().to_map().to_toml(".").unwrap(), written);
}
