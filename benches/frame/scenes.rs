//! The levels that frames are timed in.

use skycaster::{Cell, Light, Map, Texture, Thing};

pub const HALL_SIDE: usize = 24;
pub const HALL_WALLS: [&str; 5] = ["brick", "stone", "moss", "panel", "metal"];
pub const HALL_FLOOR: &str = "flagstone";
pub const HALL_CEILING: &str = "planks";

fn texture(name: &str) -> Texture {
    Texture::builtin(name).unwrap()
}

fn square_map(side: usize, start: [f64; 2], cell: impl Fn(usize, usize) -> Cell) -> Map {
    let mut map = Map::new(side, side).unwrap();
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        map.set_cell(x as i32, y as i32, Some(cell(x, y))).unwrap();
    }
    [map.start.x, map.start.y] = start;
    map
}

/// Which of [`HALL_WALLS`] stands in a cell: a border, and twenty pillars.
pub fn hall_wall(x: usize, y: usize) -> Option<usize> {
    let is_border = [x, y].iter().any(|at| at % (HALL_SIDE - 1) == 0);
    (is_border || x.is_multiple_of(5) && y % 4 == 2).then_some((x + y) % HALL_WALLS.len())
}

fn pillars(ceiling: Option<Texture>) -> Map {
    let mut open = Cell::default();
    (open.floor, open.ceiling) = (texture(HALL_FLOOR), ceiling);
    square_map(HALL_SIDE, [12.3, 11.6], |x, y| {
        hall_wall(x, y).map_or_else(|| open.clone(), |wall| Cell::wall(texture(HALL_WALLS[wall])))
    })
}

/// A large room, in which floor and ceiling are most of the picture.
pub fn hall() -> Map {
    pillars(Some(texture(HALL_CEILING)))
}

/// The hall without its ceiling.
pub fn yard() -> Map {
    pillars(None)
}

/// One roofed room with nothing in it: long rays, and little to see.
pub fn field(side: usize) -> Map {
    let row = format!("1{}1\n", "0".repeat(side - 2));
    let (grid, middle) = (format!("{0}\n{1}{0}", "1".repeat(side), row.repeat(side - 2)), side / 2);
    let text = format!(
        "defaults.ceiling = 7\n[map]\nstart = {{ x = {middle}.3, y = {middle}.6 }}\ngrid = '''{grid}'''"
    );
    Map::parse(&text, "field.toml").unwrap()
}

pub fn demo() -> Map {
    Map::load(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/demo.toml")).unwrap()
}

const YARD_SIDE: usize = 8;

/// Walled yards under the sky, seen from a middle one. `side` is one more than a multiple of eight.
fn yards(side: usize, has_gates: bool) -> Map {
    let (wall, middle) = (Cell::wall(texture("stone")), (side / 2 / YARD_SIDE * YARD_SIDE) as f64);
    square_map(side, [middle + 3.7, middle + 4.4], |x, y| {
        let is_inside = [x, y].iter().all(|at| at % (side - 1) != 0);
        let is_gate = has_gates && is_inside && [x, y].iter().any(|at| at % YARD_SIDE == YARD_SIDE / 2);
        let is_wall = [x, y].iter().any(|at| at % YARD_SIDE == 0) && !is_gate;
        if is_wall { wall.clone() } else { Cell::default() }
    })
}

/// Closed yards. A large town has a tower in its corner, 60 units tall and too far off to be seen.
pub fn town(side: usize) -> Map {
    let mut map = yards(side, false);
    if side > 1000 {
        let mut tower = Cell::wall(texture("basalt"));
        tower.top = Some(60.0);
        map.set_cell(4, 4, Some(tower)).unwrap();
    }
    map
}

/// Sixty-four yards that open into each other, with things scattered evenly over their floors.
pub fn village(sprites: usize, lights: usize) -> Map {
    const SIDE: usize = 8 * YARD_SIDE + 1;
    let (mut map, mut random) = (yards(SIDE, true), fastrand::Rng::with_seed(1));
    let mut spot = || {
        let yard = random.usize(..SIDE / YARD_SIDE) * YARD_SIDE;
        yard as f64 + 1.3 + random.f64() * (YARD_SIDE as f64 - 1.6)
    };
    let kinds = [("barrel", 0.55), ("imp", 0.8), ("lamp", 0.7), ("statue", 1.0), ("health", 0.3)];
    for (name, height) in kinds.into_iter().cycle().take(sprites) {
        let mut thing = Thing::new(texture(name), spot(), spot());
        thing.height = height;
        map.things.push(thing);
    }
    for color in [0xff_9040, 0x40_90ff, 0x60_ff80].into_iter().cycle().take(lights) {
        let mut light = Light::new(spot(), spot());
        light.color = color;
        map.lights.push(light);
    }
    map
}

/// The yard, with sprites and lights on ground that lies behind its walls.
pub fn yard_with_unseen(sprites: usize, lights: usize) -> Map {
    let mut map = village(sprites, lights);
    let (yard, margin) = (yard(), HALL_SIDE as f64 + 6.0);
    for (x, y) in (0..HALL_SIDE as i32).flat_map(|y| (0..HALL_SIDE as i32).map(move |x| (x, y))) {
        map.set_cell(x, y, yard.cell(x, y).cloned()).unwrap();
    }
    let moved_out = |x: f64, y: f64| if x.max(y) < margin { x + 4.0 * YARD_SIDE as f64 } else { x };
    map.things.iter_mut().for_each(|thing| thing.x = moved_out(thing.x, thing.y));
    map.lights.iter_mut().for_each(|light| light.x = moved_out(light.x, light.y));
    map.start = yard.start;
    map
}

/// A level with a Doom map's detail, as a map file: 2,000 edges on 50×50 cells. Twenty-five rooms,
/// each with a dais, a skylight and four round pillars, are joined by slanted corridors.
pub fn catacombs() -> String {
    let mut text =
        "[map]\nsize = [50, 50]\nstart = { x = 23.7, y = 27.2 }\n[defaults]\nwall = 'basalt'\n".to_owned();
    let (mut random, mut edges) = (fastrand::Rng::with_seed(1), 0);
    let mut add = |count: usize, table: String| {
        edges += count;
        text += &format!("[[shapes]]\n{table}\n");
    };
    let circle = |[x, y]: [f64; 2], radius: f64, sides: usize| {
        format!("circle = {{ x = {x}, y = {y}, radius = {radius}, sides = {sides} }}")
    };
    let centers = || (0..25).map(|room| [room % 5, room / 5].map(|at| f64::from(at) * 10.0 + 5.0));
    for [x, y] in centers() {
        // Those that would leave the map lead back into it.
        let [east, south] = [x, y].map(|at| if at < 40.0 { at + 10.0 } else { at - 10.0 });
        for points in [
            [[x, y - 1.6], [east, y - 0.4], [east, y + 1.6], [x, y + 0.4]],
            [[x - 1.6, y], [x - 0.4, south], [x + 1.6, south], [x + 0.4, y]],
        ] {
            add(
                4,
                format!(
                    "points = {points:?}\nwall = 0\nfloor = 'cobble'\nceiling = 'stone'\nceiling_height = 1.25"
                ),
            );
        }
    }
    for center @ [x, y] in centers() {
        let (wall, height) = (HALL_WALLS[random.usize(..5)], 1.5 + random.f64() * 1.5);
        let room = format!(
            "wall = 0\nfloor = 'flagstone'\nceiling = 'planks'\nceiling_height = {height}\noutline = '{wall}'"
        );
        add(20, format!("{}\n{room}", circle(center, 4.1 + random.f64() * 0.6, 20)));
        add(12, format!("{}\nfloor = 'tiles'\nfloor_height = 0.2", circle(center, 1.4, 12)));
        add(8, format!("{}\nceiling = 0", circle(center, 1.0, 8)));
        for [east, south] in [[-2.1, -2.1], [2.1, -2.1], [2.1, 2.1], [-2.1, 2.1]] {
            add(8, format!("{}\nwall = 'marble'", circle([x + east, y + south], 0.3, 8)));
        }
    }
    assert_eq!(edges, 2000);
    text
}

/// One floor that rises by `gradient` to the east, and by half that to the south.
pub fn plain(gradient: f64) -> Map {
    let heights = [[32.0, 32.0, 0.0], [33.0, 32.0, gradient], [32.0, 34.0, gradient]];
    let text = format!(
        "[map]\nsize = [64, 64]\nstart = {{ x = 32.3, y = 31.6 }}\n[[shapes]]\n\
         points = [[0, 0], [64, 0], [64, 64], [0, 64]]\nfloor = '{HALL_FLOOR}'\nfloor_height = {heights:?}"
    );
    Map::parse(&text, "plain.toml").unwrap()
}

/// Hills of 64×64 cells, each with its own two triangles.
pub fn hills() -> Map {
    let height =
        |x: i32, y: i32| (f64::from(x) * 0.3).sin() + (f64::from(y) * 0.23 + f64::from(x) * 0.1).cos();
    let row = |y| (0..=64).map(|x| format!("{:.3} ", height(x, y))).collect::<String>() + "\n";
    let text = format!(
        "defaults.floor = 'moss'\n[map]\nsize = [64, 64]\nstart = {{ x = 32.3, y = 31.6 }}\n[layers]\ncorners = '''{}'''",
        (0..=64).map(row).collect::<String>()
    );
    Map::parse(&text, "hills.toml").unwrap()
}
