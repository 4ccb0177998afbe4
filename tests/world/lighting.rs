//! Light that follows a change is light that is baked afresh, and shapes bear on it as cells do.

use fastrand::Rng;
use skycaster::{CellKey, Map, Order, World};

use crate::common::levels::{Level, Recipe, between, seeds};
use crate::common::pictures::{channels, gap, shaded};
use crate::common::scenes::{eye, run};

/// A snapshot holds no baked light, so restoring one bakes all of it.
fn assert_lit_afresh(world: &World, level: &Level, random: &mut Rng, name: &str) {
    let fresh = World::from_bytes(&world.to_bytes()).unwrap();
    for _ in 0..4 {
        let camera = level.camera(random);
        shaded(world, &camera, (64, 40)).assert_is(&shaded(&fresh, &camera, (64, 40)), name);
    }
}

#[test]
fn light_follows_doors_and_lifts() {
    let mut orders = 0;
    for seed in seeds(24) {
        let random = &mut Rng::with_seed(seed);
        let level =
            Level::new(random, Recipe { shapes: seed % 2 == 0, slopes: seed % 3 == 0, ..Recipe::EVERYTHING });
        let mut world = World::new(&level.map).unwrap();
        let middles = level.cells().map(|(x, y)| [x, y].map(|at| f64::from(at) + 0.5));
        let movers: Vec<_> = middles.filter_map(|[x, y]| world.mover_at(x, y, world.ground(x, y)?)).collect();
        for order in [Order::Open, Order::Close] {
            orders += movers.iter().filter(|&&id| random.bool() && world.operate(id, order.clone())).count();
            run(&mut world, random.u32(10..120));
            assert_lit_afresh(&world, &level, random, &format!("light after {order:?} {seed}"));
        }
    }
    assert!(orders > 50, "{orders}");
}

#[test]
fn light_follows_changes_to_shapes_and_to_the_cells_under_them() {
    let mut changes = 0;
    for seed in seeds(24) {
        let random = &mut Rng::with_seed(seed);
        let level = Level::new(random, Recipe { shapes: true, ..Recipe::EVERYTHING });
        let mut world = World::new(&level.map).unwrap();
        for _ in 0..6 {
            let mut shapes = world.shapes().to_vec();
            let keys = [
                CellKey::FloorHeight(between(random, -0.5..1.0)),
                CellKey::Light(random.f64()),
                CellKey::Ceiling(None),
                CellKey::Wall(None),
            ];
            random
                .choice(&mut shapes)
                .into_iter()
                .for_each(|shape| shape.keys.extend(random.choice(&keys).cloned()));
            changes += usize::from(world.set_shapes(shapes).is_ok());
            let [[x, y], [from_x, from_y]] = [(); 2].map(|()| level.point(random).map(|at| at as i32));
            changes += usize::from(world.set_cell(x, y, level.map.cell(from_x, from_y).cloned()).is_ok());
        }
        assert_lit_afresh(&world, &level, random, &format!("light after changes {seed}"));
    }
    assert!(changes > 150, "{changes}");
}

/// The floor's colours along the middle row of a level, from west to east.
fn floors(row: &str, shapes: &str) -> Vec<u32> {
    let text = format!(
        "[map]\ngrid = '''\n{row}\n{row}\n{row}\n'''\n[defaults]\nfloor = '#c0c0c0'\n[legend]\n'.' = {{}}\n\
         r = {{ ceiling = 'stone', light = 0 }}\n'#' = {{ wall = 'stone' }}\n{shapes}"
    );
    let world = World::new(&Map::parse(&text, "a.toml").unwrap()).unwrap();
    let floor = |quarters: usize| {
        let mut camera = eye([quarters as f64 / 4.0 + 0.125, 1.5, 0.01], 0.0);
        camera.pitch = -45.0;
        shaded(&world, &camera, (1, 1))[(0, 0)]
    };
    (0..4 * row.len()).map(floor).collect()
}

fn across(west: f64, east: f64, keys: &str) -> String {
    format!("[[shapes]]\npoints = [[{west}, 0], [{east}, 0], [{east}, 3], [{west}, 3]]\n{keys}\n")
}

#[test]
fn daylight_spills_under_a_shape_s_roof_as_under_a_cell_s() {
    let cells = floors("..rrrrrrr", "");
    let shape = floors(".........", &across(2.0, 9.0, "ceiling = 'stone'\nlight = 0"));
    assert!(cells.iter().zip(&shape).all(|(&one, &other)| gap(one, other) <= 1), "{cells:x?} {shape:x?}");
    assert!(channels(shape[13])[1] > 50 && shape[35] == 0, "{shape:x?}");
}

#[test]
fn a_shape_s_wall_keeps_daylight_out_however_thin_it_is() {
    assert!(floors("..rrrrr", "")[16] > 0);
    let walls = [across(3.0, 4.0, "wall = 'stone'"), across(3.5, 3.51, "wall = 'stone'")];
    for (row, shape) in [("..r#rrr", ""), ("..rrrrr", &walls[0]), ("..rrrrr", &walls[1])] {
        let floors = floors(row, shape);
        assert!(floors[10] > 0 && floors[16..].iter().all(|&color| color == 0), "{shape} {floors:x?}");
    }
}
