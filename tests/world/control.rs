//! Orders to movers, a tick's events, riders and crowds.

use skycaster::{
    Body, Cell, CellKey, Event, MoverKind, Order, Probe, Shape, Target, Texture, Thing, UseOutcome, World,
};

use crate::common::scenes::{DOOR, ROOM, eye, floor, map_of, run, wall, world_of};
use crate::{assert_near, stand, wait, walk};

/// A door, a lift and a push wall, each with a free cell to its west.
fn works() -> World {
    let door = floor(|cell| (cell.door, cell.name) = (Some(Texture::from_color(DOOR)), "door".into()));
    let lift = floor(|cell| (cell.lift, cell.name) = (Some(1.0), "lift".into()));
    let mut secret = wall();
    (secret.push, secret.name) = (true, "secret".into());
    let rows = ["#######", "#.D...#", "#######", "#.L...#", "#######", "#.S...#", "#######"];
    world_of(&rows, &[('D', door), ('L', lift), ('S', secret)])
}

fn travel(world: &World, name: &str) -> f64 {
    world.mover(world.movers_named(name)[0]).unwrap().travel
}

fn order(world: &mut World, name: &str, order: Order) -> bool {
    world.operate(world.movers_named(name)[0], order)
}

#[test]
fn movers_are_found_by_place_and_by_name() {
    let world = works();
    let expected = [
        ("door", 1.5, MoverKind::Door),
        ("lift", 3.5, MoverKind::Lift),
        ("secret", 5.5, MoverKind::PushWall),
    ];
    for (name, y, kind) in expected {
        let id = world.mover_at(2.2, y, 0.5).unwrap();
        let mover = world.mover(id).unwrap();
        assert_eq!((world.movers_named(name), mover.kind, mover.position), (vec![id], kind, [2.5, y, 0.0]));
    }
    assert_eq!([world.mover_at(1.5, 1.5, 0.0), world.mover_at(f64::NAN, 1e300, 0.0)], [None; 2]);
}

#[test]
fn a_door_stays_as_ordered_but_never_shuts_on_a_body() {
    let mut world = works();
    assert!(order(&mut world, "door", Order::Open));
    run(&mut world, 600);
    assert_eq!(travel(&world, "door"), 1.0);
    let id = stand(&mut world, [2.5, 1.5, 0.0]);
    order(&mut world, "door", Order::Close);
    wait(&mut world, id, 2.0);
    assert_eq!(travel(&world, "door"), 1.0);
    walk(&mut world, id, [3.0, 0.0], 0.8);
    assert_eq!(travel(&world, "door"), 0.0);
    assert_eq!(world.use_ahead(&eye([3.5, 1.5, 0.5], 270.0), &[]), UseOutcome::Door);
}

#[test]
fn a_lift_stays_as_ordered_until_it_is_cycled() {
    let mut world = works();
    order(&mut world, "lift", Order::Close);
    let id = stand(&mut world, [2.5, 3.5, 0.0]);
    assert_near(wait(&mut world, id, 3.0), [2.5, 3.5, 0.0]);
    order(&mut world, "lift", Order::Open);
    assert_near(wait(&mut world, id, 1.0), [2.5, 3.5, 1.0]);
    walk(&mut world, id, [2.0, 0.0], 10.0);
    assert_eq!(travel(&world, "lift"), 1.0);
    order(&mut world, "lift", Order::Cycle);
    wait(&mut world, id, 1.0);
    assert_eq!(travel(&world, "lift"), 0.0);
}

#[test]
fn any_mover_can_be_locked_and_a_door_keeps_its_lock_in_a_map() {
    let mut world = works();
    for (name, y, outcome) in [
        ("door", 1.5, UseOutcome::Door),
        ("lift", 3.5, UseOutcome::Lift),
        ("secret", 5.5, UseOutcome::PushWall),
    ] {
        order(&mut world, name, Order::Lock(Some("jade".into())));
        let camera = eye([1.5, y, 0.5], 90.0);
        assert_eq!(world.use_ahead(&camera, &[]), UseOutcome::Locked("jade".into()));
        assert_eq!(world.clone().use_ahead(&camera, &["jade"]), outcome);
    }
    let id = stand(&mut world, [2.5, 3.5, 0.0]);
    assert_near(wait(&mut world, id, 2.0), [2.5, 3.5, 0.0]);
    assert_eq!(world.to_map().cell(2, 1).unwrap().lock.as_deref(), Some("jade"));
    order(&mut world, "lift", Order::Lock(None));
    assert_near(wait(&mut world, id, 2.0), [2.5, 3.5, 1.0]);
}

#[test]
fn a_push_wall_takes_only_a_push_that_it_has_room_for() {
    let mut world = works();
    assert!(!order(&mut world, "secret", Order::Open) && !order(&mut world, "secret", Order::Push(0.0)));
    assert!(order(&mut world, "secret", Order::Push(100.0)));
    run(&mut world, 30);
    let walls = |map: &skycaster::Map| [2, 3, 4].map(|x| map.cell(x, 5).unwrap().wall.is_some());
    assert_eq!(walls(&world.to_map()), [true, false, false]);
    run(&mut world, 120);
    assert_eq!((walls(&world.to_map()), world.movers_named("secret")), ([false, false, true], vec![]));
}

#[test]
fn a_shape_moves_with_its_name_and_other_shapes_can_change_meanwhile() {
    let mut map = map_of(&ROOM, &[]);
    map.shapes = vec![Shape::new(vec![[1.2, 2.0], [2.4, 1.2]]), Shape::circle([4.0, 4.0], 1.0, 8)];
    map.shapes[0].keys = vec![CellKey::Door(Some(Texture::from_color(DOOR))), CellKey::Name("both".into())];
    map.shapes[1].keys = vec![CellKey::Lift(Some(0.5)), CellKey::Name("both".into())];
    let mut world = World::new(&map).unwrap();
    let both = world.movers_named("both");
    assert_eq!(
        [world.mover_at(1.9, 1.7, 0.0), world.mover_at(4.2, 3.9, 0.0)],
        [Some(both[0]), Some(both[1])]
    );
    both.iter().for_each(|&id| assert!(world.operate(id, Order::Open)));
    run(&mut world, 60);
    map.shapes[0].points[0] = [1.1, 2.2];
    world.set_shapes(map.shapes.clone()).unwrap();
    assert_eq!((world.mover(both[0]).unwrap().travel, world.ground(4.0, 4.0)), (0.0, Some(0.5)));
    map.shapes[1].points[0] = [99.0, 0.0];
    assert!(world.set_shapes(map.shapes).is_err());
    assert_eq!(world.ground(4.0, 4.0), Some(0.5));
    world.set_shapes(Vec::new()).unwrap();
    assert!(world.mover(both[1]).is_none() && !world.operate(both[1], Order::Open));
}

#[test]
fn a_tick_tells_what_moved_landed_and_touched() {
    let mut world = works();
    let coin = world.add_thing(Thing::new(Texture::from_color(0), 4.5, 1.5)).unwrap();
    let mut body = Body::new(3.5, 1.5, 0.2);
    body.velocity[0] = 3.0;
    let (id, door) = (world.add_body(body).unwrap(), world.movers_named("door")[0]);
    world.operate(door, Order::Open);
    let (mut story, mut opened) = (Vec::new(), 0.0);
    for _ in 0..90 {
        world.tick();
        for &event in world.events() {
            match event {
                Event::Moved { mover, from, to, .. } if mover == door => opened += to - from,
                Event::Landed { body, .. } if body == id => story.push(None),
                Event::Touched { body, target, .. } if body == id => story.push(Some(target)),
                other => panic!("{other:?}"),
            }
        }
    }
    story.dedup();
    assert_eq!((story, opened), (vec![None, Some(Target::Thing(coin)), Some(Target::Cell(6, 1))], 1.0));
}

#[test]
fn a_solid_rider_follows_its_body_and_does_not_launch_it() {
    let mut world = world_of(&ROOM, &[]);
    let mut thing = Thing::new(Texture::from_color(0), 5.5, 5.5);
    thing.solid = true;
    let (thing, body) = (world.add_thing(thing).unwrap(), stand(&mut world, [1.5, 1.5, 0.0]));
    world.ride(thing, Some(body)).unwrap();
    assert_near(walk(&mut world, body, [3.0, 0.0], 1.0), [4.5, 1.5, 0.0]);
    let place = |world: &World| world.thing(thing).map(|it| [it.x, it.y, it.z.unwrap()]).unwrap();
    assert_near(place(&world), [4.5, 1.5, 0.0]);
    let shot =
        |world: &World| world.cast_ray([1.5, 1.5, 0.5], [1.0, 0.0, 0.0], 9.0, Probe::Shot).unwrap().target;
    assert_eq!(shot(&world), Target::Body(body));
    world.interpolate(0.5);
    assert_near(place(&world), [4.475, 1.5, 0.0]);
    world.remove_body(body);
    assert_eq!(shot(&world), Target::Thing(thing));
    assert!(world.ride(thing, Some(body)).is_err());
}

#[test]
fn bodies_on_one_spot_stack_unless_they_jostle() {
    for jostles in [false, true] {
        let (mut world, mut body) = (world_of(&ROOM, &[]), Body::new(3.5, 3.5, 0.0));
        body.jostles = jostles;
        (0..6).for_each(|_| assert!(world.add_body(body).is_ok()));
        run(&mut world, 180);
        let bodies: Vec<Body> = world.bodies().map(|(_, body)| *body).collect();
        assert_eq!(bodies.iter().all(|body| body.z == 0.0), jostles);
        let gap = |one: &Body, other: &Body| (one.x - other.x).abs().max((one.y - other.y).abs());
        assert_eq!(
            (1..6).all(|one| (0..one).all(|other| gap(&bodies[one], &bodies[other]) > 0.399)),
            jostles
        );
    }
}

#[test]
fn a_shot_meets_a_body_wherever_it_has_just_been_put() {
    let mut world = World::new(&skycaster::Map::new(64, 64).unwrap()).unwrap();
    let ids: Vec<_> = (0..60).map(|x| stand(&mut world, [f64::from(x) + 0.5, 60.5, 0.0])).collect();
    for (x, &id) in (2..).zip(&ids[..3]) {
        let body = world.body_mut(id).unwrap();
        (body.x, body.y) = (f64::from(x), 3.0);
    }
    for (x, &id) in (2..).zip(&ids[..3]) {
        let hit = world.cast_ray([x.into(), 2.0, 0.5], [0.0, 1.0, 0.0], 1.0, Probe::Shot).unwrap();
        assert_eq!((hit.target, hit.normal), (Target::Body(id), [0.0, -1.0, 0.0]));
    }
}

#[test]
fn a_hit_gives_the_normal_of_a_face_that_is_not_buried() {
    let mut map = map_of(&ROOM, &[]);
    map.shapes.push(Shape::new(vec![[4.0, 6.0], [6.0, 4.0], [6.0, 6.0]]));
    map.shapes[0].keys = vec![CellKey::Wall(Cell::wall(Texture::from_color(0)).wall)];
    let (world, half) = (World::new(&map).unwrap(), 0.5_f64.sqrt());
    let normal = |direction| world.cast_ray([3.5, 3.5, 0.5], direction, 9.0, Probe::Sight).unwrap().normal;
    assert_near(normal([1.0, 1.1, 0.0]), [-half, -half, 0.0]);
    // Each of these meets the very line between two cells.
    assert_near(normal([1.0, 0.0, -1.0]), [0.0, 0.0, 1.0]);
    assert_near(normal([0.5, -2.5, 0.0]), [0.0, 1.0, 0.0]);
    assert_near(normal([-2.5, -1.5, 0.0]), [1.0, 0.0, 0.0]);
}
