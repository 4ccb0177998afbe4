//! Bodies that run, jump and use things at random never end inside a solid.

use fastrand::Rng;
use skycaster::{Body, BodyId, CellKey, Probe, UseOutcome, World};

use crate::common::levels::{Level, Recipe, between, seeds};
use crate::common::scenes::eye;

const TICKS: u32 = 4000;

fn populate(random: &mut Rng, recipe @ Recipe { shapes, .. }: Recipe) -> (World, Vec<BodyId>) {
    let mut level = Level::new(random, Recipe { fittings: true, sprites: true, ..recipe });
    level.map.things.truncate(level.map.width() * level.map.height() / 6);
    level
        .map
        .things
        .iter_mut()
        .for_each(|thing| (thing.solid, thing.radius) = (true, between(random, 0.05..0.6)));
    for (x, y) in level.cells() {
        let (mut cell, mut map) = (level.map.cell(x, y).cloned(), level.map.clone());
        // A thing would drop from a wall that slid away, onto whatever had followed it.
        let is_laden = map.things.iter().any(|thing| (thing.x as i32, thing.y as i32) == (x, y));
        cell.iter_mut().for_each(|cell| cell.push = random.bool() && !is_laden);
        map.set_cell(x, y, cell).unwrap();
        // Shapes leave a push wall alone, so it may not go with the storey above.
        if !shapes || map.cell(x, y).is_some_and(|cell| cell.wall.is_some()) && World::new(&map).is_ok() {
            level.map = map;
        }
    }
    let (mut world, mut ids) = (World::new(&level.map).unwrap(), Vec::new());
    for _ in 0..50 {
        let [x, y] = level.point(random);
        let mut body = Body::new(x, y, between(random, 0.0..4.0));
        if random.bool() {
            (body.radius, body.height) = (between(random, 0.01..0.7), between(random, 0.05..1.5));
        }
        if ids.len() < 4
            && world.fits(&body)
            && !ids.iter().any(|&id| collide(&body, world.body(id).unwrap()))
        {
            ids.push(world.add_body(body).unwrap());
        }
    }
    (world, ids)
}

fn collide(one: &Body, other: &Body) -> bool {
    const TOUCHING: f64 = 1e-5;
    (one.x - other.x).abs().max((one.y - other.y).abs()) + TOUCHING < one.radius + other.radius
        && one.z + TOUCHING < other.z + other.height
        && other.z + TOUCHING < one.z + one.height
}

/// Now and then turns, jumps or uses what is ahead.
fn act(random: &mut Rng, world: &mut World, id: BodyId) -> UseOutcome {
    let body = world.body_mut(id).unwrap();
    match random.u8(..60) {
        0 | 1 => {
            let speed = random.choice([0.0, 1.0, 4.0, 4.0, 7.0, 60.0]).unwrap();
            body.velocity[..2].fill_with(|| between(random, -speed..speed));
        }
        2 => body.jump(),
        3 => {
            let camera = eye([body.x, body.y, body.z + body.height / 2.0], random.f64() * 360.0);
            return world.use_ahead(&camera, &[]);
        }
        _ => {}
    }
    UseOutcome::Nothing
}

#[test]
fn no_body_ends_inside_a_solid_in_a_million_ticks() {
    check(Recipe::default());
}

#[test]
fn nor_among_shapes_and_storeys() {
    check(Recipe { shapes: true, ..Recipe::default() });
}

#[test]
fn nor_on_slopes_and_under_them() {
    check(Recipe { shapes: true, slopes: true, ..Recipe::default() });
}

fn check(recipe: Recipe) {
    let (mut uses, mut distance) = (Vec::new(), 0.0);
    for seed in seeds(1_000_000 / u64::from(TICKS)) {
        let random = &mut Rng::with_seed(seed);
        let (mut world, ids) = populate(random, recipe);
        let bodies = |world: &World| ids.iter().map(|&id| *world.body(id).unwrap()).collect::<Vec<_>>();
        for tick in 0..TICKS {
            uses.extend(
                ids.iter().map(|&id| act(random, &mut world, id)).filter(|used| *used != UseOutcome::Nothing),
            );
            let before = bodies(&world);
            world.tick();
            let after = bodies(&world);
            for (n, (was, body)) in before.iter().zip(&after).enumerate() {
                // A ray is a second opinion, from code that the physics does not share.
                let (feet, up) = ([body.x, body.y, body.z + 0.001], [0.0, 0.0, 1.0]);
                let is_clear = world.fits(body)
                    && world.cast_ray(feet, up, body.height - 0.002, Probe::Sight).is_none()
                    && !after[..n].iter().any(|other| collide(body, other));
                assert!(is_clear, "seed {seed}, tick {tick}: {was:?} became {body:?}");
                distance += (body.x - was.x).hypot(body.y - was.y);
            }
        }
    }
    let counts = [UseOutcome::Door, UseOutcome::Lift, UseOutcome::PushWall]
        .map(|kind| uses.iter().filter(|&used| *used == kind).count());
    assert!(
        distance > 50_000.0 && counts.iter().all(|&count| count > 50),
        "{distance} units, {counts:?} uses"
    );
}

#[test]
fn nor_while_cells_and_shapes_change_around_them() {
    let mut moves = 0;
    for seed in seeds(30) {
        let random = &mut Rng::with_seed(seed);
        let (mut world, ids) =
            populate(random, Recipe { shapes: seed % 2 == 0, slopes: seed % 3 == 0, ..Recipe::default() });
        let other = Level::new(random, Recipe { fittings: true, ..Recipe::default() });
        for round in 0..40 {
            let Some(&was) = random.choice(&ids).and_then(|&id| world.body(id)) else { break };
            let before: Vec<_> = world.bodies().map(|(_, body)| [body.x, body.y, body.z]).collect();
            let ([x, y], mut shapes) = (other.point(random), world.shapes().to_vec());
            // A change that breaks a rule, or leaves no room, is refused and changes nothing.
            _ = match random.choice(&mut shapes).filter(|_| random.bool()) {
                Some(shape) => {
                    shape.keys.push(CellKey::FloorHeight(between(random, -1.0..2.0)));
                    world.set_shapes(shapes)
                }
                None => {
                    world.set_cell(was.x as i32, was.y as i32, other.map.cell(x as i32, y as i32).cloned())
                }
            };
            moves += world.bodies().filter(|(_, body)| !before.contains(&[body.x, body.y, body.z])).count();
            for tick in 0..10 {
                ids.iter().for_each(|&id| _ = act(random, &mut world, id));
                world.tick();
                for (_, body) in world.bodies() {
                    assert!(world.fits(body) && body.z > -3.0, "seed {seed}, {round}, {tick}: {body:?}");
                }
            }
        }
    }
    assert!(moves > 100, "{moves} moves");
}
