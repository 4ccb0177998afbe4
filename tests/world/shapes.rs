//! Bodies among slanted walls, and on storeys.

use skycaster::{Body, Map, Probe, UseOutcome, World};

use crate::common::scenes::{eye, run};
use crate::{assert_near, stand, wait, walk};

fn world(tables: &str) -> World {
    World::new(&Map::parse(&format!("[map]\nsize = [40, 20]\n{tables}"), "shapes.toml").unwrap()).unwrap()
}

#[test]
fn a_wall_of_many_short_edges_is_slid_along_at_a_steady_speed() {
    let points: String =
        (0..=300).map(|n| format!("[{}, {}],", f64::from(n) / 10.0, 5.0 + f64::from(n) / 30.0)).collect();
    let mut world = world(&format!("[[shapes]]\nwall = 1\npoints = [{points} [30, 0], [0, 0]]"));
    let id = stand(&mut world, [2.0, 6.3, 0.0]);
    let (sin, cos) = ((1.0_f64 / 3.0).atan() - 45.0_f64.to_radians()).sin_cos();
    let mut was = walk(&mut world, id, [3.0 * cos, 3.0 * sin], 1.0);
    for _ in 0..400 {
        let now = walk(&mut world, id, [3.0 * cos, 3.0 * sin], World::TICK);
        let speed = (now[0] - was[0]).hypot(now[1] - was[1]) / World::TICK;
        assert!((speed - 3.0 * 0.5_f64.sqrt()).abs() < 1e-3, "{speed} at {now:?}");
        was = now;
    }
}

#[test]
fn no_body_passes_the_tip_of_a_wedge_or_a_pane() {
    // 10° across, with its tip at (20, 10).
    let corners = "[2, 8.425], [20, 10], [2, 11.575]";
    let room = format!("[defaults]\nwall = 1\n[[shapes]]\nwall = 0\npoints = [{corners}]");
    for tables in [room, format!("[[shapes]]\npane = 'fence'\npoints = [{corners}]")] {
        for (speed, radius, aside) in
            [(3.0, 0.25, 0.0), (60.0, 0.01, 0.3), (1e6, 0.01, 0.0), (1e6, 0.25, -0.2)]
        {
            let (mut world, mut body) = (world(&tables), Body::new(4.0, 10.0, 0.0));
            body.radius = radius;
            let id = world.add_body(body).unwrap();
            let [x, y, _] = walk(&mut world, id, [speed, speed * aside], 8.0);
            assert!(
                (x - (20.0 - radius - radius / 0.0875)).abs() < 0.01 && (y - 10.0).abs() < 0.01,
                "{x}, {y}"
            );
        }
    }
}

#[test]
fn floors_that_share_a_slanted_edge_stop_no_body() {
    let mut world = world(
        "[[shapes]]\nfloor_height = 1\nfloor = 1\npoints = [[0, 0], [40, 0], [40, 17.3], [0, 0.7]]
        [[shapes]]\nfloor_height = 1\nfloor = 2\npoints = [[0, 20], [40, 20], [40, 17.3], [20, 9], [0, 0.7]]",
    );
    let id = stand(&mut world, [2.0, 4.0, 1.0]);
    assert_near(walk(&mut world, id, [3.0, 0.5], 10.0), [32.0, 9.0, 1.0]);
}

#[test]
fn slanted_steps_lead_to_a_gallery_that_can_be_walked_under() {
    let step = |n: i32| {
        format!(
            "[[shapes]]\nfloor_height = {}\npoints = [[{n}, 0], [10, 0], [10, 3], [{}, 3]]\n",
            f64::from(n) / 4.0,
            n + 1
        )
    };
    let gallery = "[[shapes]]\nbase = 1.5\npoints = [[10, 0], [20, 0], [21, 8], [10, 8]]";
    let mut world = world(&((1..=6).map(step).collect::<String>() + gallery));
    let (upper, lower) = (stand(&mut world, [0.5, 1.0, 0.0]), stand(&mut world, [0.5, 6.0, 0.0]));
    assert_near(walk(&mut world, upper, [3.0, 0.0], 5.0), [15.5, 1.0, 1.5]);
    assert_near(walk(&mut world, lower, [3.0, 0.0], 5.0), [15.5, 6.0, 0.0]);
    assert!(world.cast_ray([15.5, 6.0, 0.9], [0.0, -5.0, 1.0], 6.0, Probe::Sight).is_some());
    assert_near(walk(&mut world, upper, [3.0, 0.0], 3.0), [24.5, 1.0, 0.0]);
}

#[test]
fn a_round_lift_rises_as_one_piece_through_a_stairwell() {
    let mut world = world(
        "[defaults]\nceiling = 'planks'
        [[shapes]]\nlift = 1\ncircle = { x = 5, y = 5, radius = 1.5 }
        [[shapes]]\nbase = 1\npoints = [[0, 0], [12, 0], [12, 12], [0, 12]]
        [[shapes]]\nbase = 1\nfloor = false\ncircle = { x = 5, y = 5, radius = 1.5 }",
    );
    let id = stand(&mut world, [4.6, 4.6, 0.0]);
    assert_near(wait(&mut world, id, 2.0), [4.6, 4.6, 1.0]);
    assert_eq!(world.ground(5.9, 5.9), Some(1.0));
    assert_near(walk(&mut world, id, [3.0, 0.0], 1.0), [7.6, 4.6, 1.0]);
    assert_eq!(world.cell_at(7.6, 4.6, 1.0).unwrap().0, Some(1.0));
}

#[test]
fn a_slanted_door_slides_towards_its_first_point_and_keeps_to_its_storey() {
    let mut world = world(
        "[[shapes]]\nbase = 2\npoints = [[0, 0], [12, 0], [12, 12], [0, 12]]
        [[shapes]]\nbase = 2\ndoor = 'door'\nlock = 'red'\npoints = [[5, 4], [6, 6]]",
    );
    let is_shut =
        |world: &World, y: f64| world.cast_ray([4.0, y, 2.5], [1.0, 0.0, 0.0], 3.0, Probe::Sight).is_some();
    assert_eq!(world.use_ahead(&eye([4.5, 5.0, 0.5], 90.0), &["red"]), UseOutcome::Nothing);
    assert_eq!(world.use_ahead(&eye([4.5, 5.0, 2.5], 90.0), &[]), UseOutcome::Locked("red".into()));
    assert_eq!(world.use_ahead(&eye([4.5, 5.0, 2.5], 90.0), &["red"]), UseOutcome::Door);
    run(&mut world, 15);
    assert!(is_shut(&world, 4.5) && !is_shut(&world, 5.5));
    run(&mut world, 15);
    let id = stand(&mut world, [4.0, 5.0, 2.0]);
    assert_near(walk(&mut world, id, [3.0, 0.0], 0.5), [5.5, 5.0, 2.0]);
    wait(&mut world, id, 6.0);
    assert!(!is_shut(&world, 4.1));
    walk(&mut world, id, [3.0, 0.0], 1.0);
    wait(&mut world, id, 4.0);
    assert!(is_shut(&world, 5.9));
}

#[test]
fn the_keep_s_stair_and_gallery_lead_to_its_balcony() {
    let mut world = World::new(&Map::load("maps/keep.toml").unwrap()).unwrap();
    let around = |degrees: i32| f64::from(degrees).to_radians().sin_cos();
    let ring = (215..=540).step_by(5).map(around).map(|(sin, cos)| [14.0 + 4.2 * sin, 11.5 - 4.2 * cos]);
    let (id, mut at) = (stand(&mut world, [12.0, 14.0, 0.0]), [12.0, 14.0, 0.0]);
    for [x, y] in ring.chain([[14.0, 17.5]]) {
        at = walk(&mut world, id, [(x - at[0]) * 2.0, (y - at[1]) * 2.0], 0.5);
    }
    assert_near(at, [14.0, 17.5, 1.75]);
}
