//! Sides, capped skies, diminishing light and sprites with feet, in small levels of flat colours.

use skycaster::{Camera, CellKey, Map, Peg, Placement, Probe, Shape, Texture, Thing, World};

use crate::common::levels::{Level, Recipe, between, seeds};
use crate::common::pictures::{Picture, plain, shaded};
use crate::common::scenes::eye;

const SIZE: (usize, usize) = (64, 64);
const RED: u32 = 0xff_0000;
const GREEN: u32 = 0x00_ff00;
const BLUE: u32 = 0x00_00ff;
const WHITE: u32 = 0xff_ffff;

/// A white hall of 12 by 4 cells that is 4 high. `rest` goes on with its defaults.
fn hall(rest: &str) -> Map {
    let text = format!(
        "[map]\nsize = [12, 4]\n[atmosphere]\nfog_distance = 1e9\n[defaults]\nfloor = '#fff'\nceiling_height = 4\n{rest}"
    );
    Map::parse(&text, "hall.toml").unwrap_or_else(|error| panic!("{error}"))
}

/// All of the hall that is east of x = 6.
fn beyond(keys: &str) -> String {
    format!("\n[[shapes]]\npoints = [[6, 0], [12, 0], [12, 4], [6, 4]]\n{keys}\n")
}

/// Its front looks west.
fn line(keys: &str) -> String {
    format!("\n[[shapes]]\npoints = [[6, 0], [6, 4]]\n{keys}\n")
}

/// From 4 units west of the line, so that a unit on that is 8 pixels.
fn from_west() -> Camera {
    eye([2.0, 2.0, 2.0], 90.0)
}

/// What shows at some heights on the line, straight ahead.
fn at_heights<const N: usize>(picture: &Picture, heights: [f64; N]) -> [u32; N] {
    heights.map(|z| picture[(32, (32.0 - 8.0 * (z - 2.0)) as usize)])
}

fn seen<const N: usize>(map: &Map, heights: [f64; N]) -> [u32; N] {
    at_heights(&plain(&World::new(map).unwrap(), &from_west(), SIZE), heights)
}

/// Red over green, each a unit high.
fn stripes(peg: Option<Peg>) -> Texture {
    let mut placement = Placement::default();
    (placement.size, placement.peg) = ([1.0, 2.0], peg);
    Texture::from_pixels(1, 2, &[0xffff_0000, 0xff00_ff00]).unwrap().placed(placement).unwrap()
}

#[test]
fn a_side_has_an_upper_a_middle_and_a_lower_texture() {
    let faces = line("front = { upper = '#f00', middle = '#0f0', lower = '#00f' }");
    let opening = hall(&format!("ceiling = '#fff'{}{faces}", beyond("floor_height = 1\nceiling_height = 3")));
    // The middle hangs once, from the floor up, and the white hall shows over it.
    assert_eq!(seen(&opening, [3.5, 2.7, 1.5, 0.5]), [RED, WHITE, GREEN, BLUE]);
    let wall = hall(&format!("ceiling = '#fff'{}{faces}", beyond("wall = '#000'")));
    assert_eq!(seen(&wall, [3.5, 1.5, 0.5]), [GREEN; 3]);
    let shut = hall(&format!("ceiling = '#fff'{}{faces}", beyond("floor_height = 2\nceiling_height = 2")));
    assert_eq!(seen(&shut, [2.1, 1.9]), [RED, BLUE]);
    let from_east = plain(&World::new(&opening).unwrap(), &eye([10.0, 2.0, 2.0], 270.0), SIZE);
    assert!(!from_east.pixels.contains(&GREEN));
}

#[test]
fn a_texture_is_pegged_to_the_floor_the_ceiling_or_the_edge() {
    let lower = |peg| {
        let sectors = format!("ceiling = '#fff'\nfloor_height = -0.5{}", beyond("floor_height = 1.75"));
        let mut map = hall(&(sectors.replace("ceiling = ", "top = 9\nceiling = ") + &line("front = {}")));
        map.shapes[1].front.as_mut().unwrap().lower = Some(stripes(peg));
        seen(&map, [1.6, 1.2, 0.85, 0.6, 0.2])
    };
    assert_eq!(lower(None), [RED, RED, GREEN, GREEN, GREEN]);
    assert_eq!(lower(Some(Peg::Ceiling)), lower(None));
    assert_eq!(lower(Some(Peg::Floor)), [GREEN, RED, RED, RED, GREEN]);
    assert_eq!(lower(Some(Peg::Edge)), [RED, RED, RED, GREEN, GREEN]);
}

#[test]
fn a_capped_sky_hides_what_is_over_it_and_has_no_wall_to_the_next() {
    let sky = seen(&hall(""), [5.5, 3.5]);
    let tower = beyond("wall = '#f00'\ntop = 9");
    assert_eq!(seen(&hall(&tower), [5.5, 3.5]), [RED, RED]);
    assert_eq!(seen(&hall(&format!("capped = true{tower}")), [5.5, 3.5]), [sky[0], RED]);
    let lower = beyond("ceiling_height = 3") + &line("front = { upper = '#f00' }");
    let mut map = hall(&format!("capped = true\ntop = 9{lower}"));
    let mut kite = Thing::new(Texture::from_color(GREEN), 7.0, 2.0);
    (kite.z, kite.height) = (Some(3.2), 3.0);
    map.things.push(kite);
    assert_eq!(seen(&map, [5.5, 3.5]), sky);
    let hit = World::new(&map).unwrap().cast_ray([2.0, 2.0, 1.0], [0.0, 0.0, 1.0], 9.0, Probe::Shot);
    assert_eq!(hit.map(|hit| hit.distance), Some(3.0));
}

#[test]
fn a_line_that_blocks_stops_bodies_and_no_ray() {
    let (open, barred) = (World::new(&hall("")).unwrap(), World::new(&hall(&line("blocks = true"))).unwrap());
    assert!([0.0, 50.0].iter().all(|&z| !barred.fits(&skycaster::Body::new(6.1, 2.0, z))));
    assert_eq!(barred.cast_ray([2.0, 2.0, 1.0], [1.0, 0.0, 0.0], 9.0, Probe::Shot), None);
    shaded(&barred, &from_west(), SIZE).assert_is(&shaded(&open, &from_west(), SIZE), "barrier");
}

#[test]
fn light_diminishes_with_depth_by_its_formula() {
    let formula = |sixteenths: f64, depth: f64| {
        255.0 * (1.0 - ((15.0 - sixteenths) * 4.0 - (20.0 / depth).min(23.5)).clamp(0.0, 31.0) / 32.0)
    };
    let world =
        World::new(&hall(&format!("diminish = true\nlight = 0.5625{}", beyond("wall = '#fff'\ntop = 4"))))
            .unwrap();
    let picture = shaded(&world, &from_west(), SIZE);
    // A wall that runs north and south is a sixteenth brighter.
    for (row, level) in
        [(32, formula(10.0, 4.0)), (52, formula(9.0, 64.0 / 20.5)), (63, formula(9.0, 64.0 / 31.5))]
    {
        assert!((f64::from(picture[(32, row)] & 0xff) - level).abs() < 1.5, "row {row} is not {level}");
    }
}

#[test]
fn a_wave_takes_the_light_between_its_two_levels() {
    for diminish in [false, true] {
        let floor = |keys: &str, time: f64| {
            let mut world = World::new(&hall(&format!("diminish = {diminish}\n{keys}"))).unwrap();
            world.set_time(time);
            shaded(&world, &from_west(), SIZE)[(32, 60)]
        };
        let (high, low) = (floor("light = 0.75", 0.0), floor("light = 0.25", 0.0));
        let waved = |wave: &str, time| {
            floor(&format!("light = 0.75\nlow_light = 0.25\nwave = '{wave}'\nperiod = 2"), time)
        };
        assert_eq!(
            [waved("pulse", 0.0), waved("pulse", 1.0), waved("strobe", 2.1), waved("strobe", 2.5)],
            [high, low, high, low]
        );
        let dark = (0..40).filter(|&step| waved("blink", f64::from(step) / 20.0) == low).count();
        assert!((2..=3).contains(&dark) && waved("flicker", 0.0) != waved("flicker", 2.0), "{dark}");
    }
}

#[test]
fn a_sprite_with_feet_is_drawn_at_its_own_size_even_below_them() {
    let (mut map, mut placement) = (hall(""), *stripes(None).placement());
    placement.feet = Some([0.25, 1.5]);
    map.things.push(Thing::new(stripes(None).placed(placement).unwrap(), 6.0, 2.0));
    let picture = plain(&World::new(&map).unwrap(), &from_west(), SIZE);
    assert_eq!(at_heights(&picture, [1.3, 0.3, -0.3, -0.7]), [RED, GREEN, GREEN, WHITE]);
    assert_eq!([29, 30, 37, 38].map(|column| picture[(column, 46)]), [WHITE, GREEN, GREEN, WHITE]);
}

#[test]
fn the_roof_goes_on_over_a_low_wall() {
    let up = |map: &str| {
        let world = World::new(&Map::parse(map, "roof.toml").unwrap()).unwrap();
        world.cast_ray([2.5, 1.5, 0.5], [0.0, 0.0, 1.0], 9.0, Probe::Sight).map(|hit| hit.distance)
    };
    let grid = |row: &str| {
        format!(
            "[map]\ngrid = '''\n#####\n{row}\n#####\n'''\n[legend]\n'#' = {{ wall = 1 }}\n'.' = {{ ceiling = 2 }}\no = {{}}\nw = {{ wall = 1, top = 0.3 }}\n"
        )
    };
    assert_eq!(["#.w.#", "#ww.#", "#.wo#"].map(|row| up(&grid(row))), [Some(0.5), Some(0.5), None]);
    assert_eq!(
        up(&(grid("#...#") + "[[shapes]]\ncircle = { x = 2.5, y = 1.5, radius = 0.3 }\nwall = 1\ntop = 0.3")),
        Some(0.5)
    );
}

#[test]
fn a_world_whose_shapes_are_given_other_keys_is_as_one_made_with_those() {
    let mut changes = 0;
    for seed in seeds(60) {
        let mut random = fastrand::Rng::with_seed(seed);
        let level = Level::new(&mut random, Recipe { shapes: true, ..Recipe::EVERYTHING });
        let mut world = World::new(&level.map).unwrap();
        for _ in 0..4 {
            let (mut shapes, camera) = (world.shapes().to_vec(), level.camera(&mut random));
            let Some(shape): Option<&mut Shape> = random.choice(&mut shapes) else { break };
            let texture = Some(Texture::from_color(random.u32(..)));
            shape.keys.push(match random.u8(..7) {
                0 => CellKey::Floor(texture),
                1 => CellKey::Side(texture),
                2 => CellKey::Ceiling(texture),
                3 => CellKey::Light(random.f64()),
                4 => CellKey::FloorHeight(between(&mut random, 0.0..0.2)),
                5 => CellKey::CeilingHeight(between(&mut random, 2.0..5.0)),
                _ => CellKey::Wall(
                    texture.map(|it| std::array::from_fn(|_| it.clone())).filter(|_| random.bool()),
                ),
            });
            changes += u32::from(world.set_shapes(shapes).is_ok());
            let fresh = shaded(&World::new(&world.to_map()).unwrap(), &camera, SIZE);
            shaded(&world, &camera, SIZE).assert_is(&fresh, &format!("reshaped-{seed}"));
        }
    }
    assert!(changes > 60, "{changes}");
}
