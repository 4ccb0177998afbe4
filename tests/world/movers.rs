//! Doors, lifts and push walls.

use skycaster::{Cell, Probe, Texture, Thing, UseOutcome, World};

use crate::common::pictures::plain;
use crate::common::scenes::*;
use crate::{assert_near, stand, wait, walk};

fn hall(row: &str, legend: &[(char, Cell)]) -> World {
    let walls = "#".repeat(row.len());
    world_of(&[&walls, row, &walls], legend)
}

fn use_east(world: &mut World, x: f64) -> UseOutcome {
    world.use_ahead(&eye([x, 1.5, 0.5], 90.0), &[])
}

/// How far east one can see along a hall, near its south wall, where a door opens last.
fn sight(world: &World) -> f64 {
    world.cast_ray([0.0, 1.99, 0.5], [1.0, 0.0, 0.0], 99.0, Probe::Sight).unwrap().distance
}

fn lift(to: f64, mut cell: Cell) -> Cell {
    cell.lift = Some(to);
    cell
}

fn secret() -> (char, Cell) {
    let mut cell = wall();
    cell.push = true;
    ('S', cell)
}

fn barrel(x: f64) -> Thing {
    let mut thing = Thing::new(Texture::from_color(SPRITE), x, 1.5);
    (thing.solid, thing.height) = (true, 0.5);
    thing
}

#[test]
fn a_door_opens_on_use_and_shuts_later() {
    let mut world = hall("..D..#", &[]);
    let body = stand(&mut world, [0.5, 1.5, 0.0]);
    assert_eq!(use_east(&mut world, 0.3), UseOutcome::Nothing);
    assert_near(walk(&mut world, body, [3.0, 0.0], 1.0), [2.3, 1.5, 0.0]);
    assert!(world.usable_ahead(&eye([2.3, 1.5, 0.5], 90.0)));
    assert_eq!(use_east(&mut world, 2.3), UseOutcome::Door);
    assert!(!world.usable_ahead(&eye([2.3, 1.5, 0.5], 90.0)));
    assert_near(walk(&mut world, body, [3.0, 0.0], 1.5), [4.8, 1.5, 0.0]);
    run(&mut world, 120);
    assert_eq!(sight(&world), 5.0);
    run(&mut world, 60);
    assert_eq!(sight(&world), 2.5);
    assert_near(walk(&mut world, body, [-3.0, 0.0], 1.0), [2.7, 1.5, 0.0]);
}

#[test]
fn a_door_is_not_used_through_a_wall_a_pane_or_a_roof() {
    let pane = floor(|cell| cell.pane = Some(Texture::from_pixels(1, 1, &[0x4000_00ff]).unwrap()));
    assert_eq!(use_east(&mut hall(".#D", &[]), 0.9), UseOutcome::Nothing);
    assert_eq!(use_east(&mut hall(".pD", &[('p', pane)]), 0.9), UseOutcome::Nothing);
    assert_eq!(hall(".D.", &[]).use_ahead(&eye([0.9, 1.5, 1.6], 90.0), &[]), UseOutcome::Nothing);
}

#[test]
fn a_locked_door_needs_its_own_key() {
    let gate = floor(|cell| (cell.door, cell.lock) = (Some(Texture::from_color(DOOR)), Some("gold".into())));
    let (mut world, camera) = (hall(".G.#", &[('G', gate)]), eye([0.5, 1.5, 0.5], 90.0));
    assert_eq!(world.use_ahead(&camera, &["iron"]), UseOutcome::Locked("gold".into()));
    run(&mut world, 60);
    assert_eq!(sight(&world), 1.5);
    assert_eq!(world.use_ahead(&camera, &["iron", "gold"]), UseOutcome::Door);
    run(&mut world, 60);
    assert_eq!(sight(&world), 3.0);
}

#[test]
fn a_door_stays_open_while_any_body_overlaps_it() {
    for x in [0.81, 1.5, 2.19] {
        let mut world = hall(".D.#", &[]);
        use_east(&mut world, 0.5);
        run(&mut world, 60);
        let body = stand(&mut world, [x, 1.5, 0.0]);
        for _ in 0..1000 {
            assert_near(wait(&mut world, body, World::TICK), [x, 1.5, 0.0]);
            assert_eq!(sight(&world), 3.0);
        }
        world.remove_body(body);
        run(&mut world, 220);
        assert_eq!(sight(&world), 1.5);
    }
}

#[test]
fn a_closing_door_opens_again_for_a_body() {
    let mut world = hall(".D.#", &[]);
    let body = stand(&mut world, [0.79, 1.5, 0.0]);
    use_east(&mut world, 0.5);
    run(&mut world, 220);
    assert_eq!(sight(&world), 1.5);
    assert_near(walk(&mut world, body, [3.0, 0.0], 1.5), [2.8, 1.5, 0.0]);
}

#[test]
fn a_door_is_drawn_between_its_last_two_ticks() {
    let mut world = hall(".D.#", &[]);
    use_east(&mut world, 0.5);
    run(&mut world, 15);
    let columns = [0.0, 0.5, 1.0].map(|fraction| {
        world.interpolate(fraction);
        plain(&world, &eye([0.5, 1.5, 0.5], 90.0), (600, 1)).count(DOOR)
    });
    assert_eq!(columns, [160, 155, 150]);
}

#[test]
fn a_lift_carries_a_body_up_or_down_and_comes_back_once_it_is_left() {
    for end in [3.0, -3.0] {
        let landing = floor(|cell| cell.floor_height = end);
        let mut world = world_of(&[".Le"], &[('L', lift(end, floor(|_| ()))), ('e', landing)]);
        let body = stand(&mut world, [0.5, 0.5, 0.0]);
        walk(&mut world, body, [3.0, 0.0], 1.0 / 3.0);
        for _ in 0..600 {
            assert_near(wait(&mut world, body, World::TICK), [1.5, 0.5, world.ground(1.5, 0.5).unwrap()]);
            assert!(world.body(body).unwrap().on_ground());
        }
        assert_near(walk(&mut world, body, [3.0, 0.0], 1.0), [2.8, 0.5, end]);
        run(&mut world, 330);
        assert_eq!(world.ground(1.5, 0.5), Some(0.0));
        assert_eq!(world.use_ahead(&eye([2.5, 0.5, end + 0.5], 270.0), &[]), UseOutcome::Lift);
        run(&mut world, 130);
        assert_eq!(world.ground(1.5, 0.5), Some(end));
    }
}

#[test]
fn a_rider_can_send_a_lift_back_and_is_not_carried_off_again() {
    let mut world = world_of(&["L"], &[('L', lift(1.5, floor(|_| ())))]);
    let body = stand(&mut world, [0.5, 0.5, 0.0]);
    assert_near(wait(&mut world, body, 3.0), [0.5, 0.5, 1.5]);
    assert_eq!(world.use_ahead(&eye([0.5, 0.5, 2.0], 0.0), &[]), UseOutcome::Lift);
    assert_near(wait(&mut world, body, 9.0), [0.5, 0.5, 0.0]);
}

/// The highest that a body gets in ten seconds, in each tick of which it is clear of every solid.
fn highest_ride(world: &mut World, at: [f64; 3]) -> f64 {
    let body = stand(world, at);
    (0..600).map(|_| wait(world, body, World::TICK)[2]).fold(f64::MIN, f64::max)
}

#[test]
fn a_lift_turns_back_rather_than_crush_a_body() {
    let legend = [('L', lift(1.9, roofed(2.0, 2.0))), ('r', roofed(1.0, 3.0))];
    assert!((1.25..1.3001).contains(&highest_ride(&mut world_of(&["Lr"], &legend), [0.5, 0.5, 0.0])));
    assert!((0.25..0.3001).contains(&highest_ride(&mut world_of(&["Lr"], &legend), [0.9, 0.5, 0.0])));
}

#[test]
fn a_solid_thing_on_a_lift_crushes_no_body_either() {
    let mut world = hall(".L", &[('L', lift(1.9, roofed(2.0, 2.0)))]);
    world.add_thing(barrel(1.5)).unwrap();
    use_east(&mut world, 0.5);
    assert!((1.25..1.3001).contains(&highest_ride(&mut world, [1.5, 1.5, 0.5])));

    let mut world = hall(".L", &[('L', lift(0.0, floor(|cell| cell.floor_height = 2.0)))]);
    world.add_thing(barrel(1.0)).unwrap();
    use_east(&mut world, 0.5);
    assert_eq!(highest_ride(&mut world, [0.8, 1.5, 0.0]), 0.0);
}

#[test]
fn a_push_wall_slides_two_cells_once_and_leaves_a_roof_behind() {
    let mut world = hall("rSrrrr#", &[secret()]);
    assert!(!world.usable_ahead(&eye([0.5, 1.5, 0.5], 90.0)));
    assert_eq!(use_east(&mut world, 0.5), UseOutcome::PushWall);
    let body = stand(&mut world, [0.5, 1.5, 0.0]);
    let [x, ..] = walk(&mut world, body, [3.0, 0.0], 0.5);
    assert!((sight(&world) - 1.5).abs() < 0.02 && (sight(&world) - x - 0.2).abs() < 1e-6);
    assert_near(walk(&mut world, body, [3.0, 0.0], 3.0), [2.8, 1.5, 0.0]);
    assert_eq!(use_east(&mut world, 2.5), UseOutcome::Nothing);
    assert_eq!([world.cell(1, 1), world.cell(2, 1)], [world.cell(0, 1); 2]);
}

#[test]
fn a_push_wall_stops_at_whatever_is_behind_it() {
    for (row, end) in
        [(".S#", 1.0), (".S", 1.0), (".S .", 1.0), (".S.#", 2.0), (".S.D.", 2.0), (".S...", 2.0)]
    {
        let mut world = hall(row, &[secret()]);
        world.add_thing(barrel(3.5)).ok();
        assert_eq!(use_east(&mut world, 0.5) == UseOutcome::PushWall, end > 1.0, "{row}");
        run(&mut world, 200);
        assert_eq!(sight(&world), end, "{row}");
    }
}

#[test]
fn a_push_wall_waits_for_a_body_in_its_way() {
    let mut world = hall(".S...#", &[secret()]);
    let body = stand(&mut world, [3.5, 1.5, 0.0]);
    use_east(&mut world, 0.5);
    assert_near(wait(&mut world, body, 5.0), [3.5, 1.5, 0.0]);
    assert!((sight(&world) - 2.0).abs() < 0.01);
    walk(&mut world, body, [3.0, 0.0], 2.0);
    assert_eq!(sight(&world), 3.0);
}

#[test]
fn replacing_either_cell_under_a_push_wall_removes_all_of_it() {
    for x in [1, 2] {
        let mut world = hall(".S...#", &[secret()]);
        use_east(&mut world, 0.5);
        run(&mut world, 30);
        world.set_cell(x, 1, Some(floor(|_| ()))).unwrap();
        run(&mut world, 200);
        assert_eq!(sight(&world), 5.0, "{x}");
    }
}
