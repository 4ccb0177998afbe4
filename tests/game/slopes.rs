//! The manual's slopes, walked on and checked.

use skycaster::game::{Game, Key};
use skycaster::{Map, Probe, World};

use crate::player::{Player, files, level};

fn example(heading: &str) -> &'static str {
    let section = include_str!("../../docs/slopes.md").split_once(&format!("## {heading}")).unwrap().1;
    section.split_once("```toml").unwrap().1.split_once("```").unwrap().0
}

fn world(text: &str) -> World {
    World::new(&Map::parse(text, "level.toml").unwrap_or_else(|error| panic!("{error}"))).unwrap()
}

fn problems(text: &str) -> Vec<String> {
    Game::inspect(&files(&[("game.toml", text)]), "game.toml").1.iter().map(|it| it.summary()).collect()
}

/// The height of the feet at each tick while a key is held.
fn heights(player: &mut Player, key: Key, ticks: u32) -> Vec<f64> {
    let feet = |player: &mut Player| player.session.view().0.bodies().next().unwrap().1.z;
    (0..ticks).map(|_| feet(player.tap(key))).collect()
}

#[test]
fn a_ramp_is_walked_up_and_down_with_no_hop() {
    assert_eq!(problems(example("A ramp")), [""; 0]);
    let player = &mut Player::of(&files(&[("game.toml", example("A ramp"))]));
    let (up, down) = (heights(player, Key::Up, 70), heights(player, Key::Down, 90));
    assert!((up[69] - 0.8).abs() < 1e-6 && down[89].abs() < 1e-6, "{up:?} {down:?}");
    assert!(up.windows(2).all(|pair| (-1e-9..0.04).contains(&(pair[1] - pair[0]))), "{up:?}");
    assert!(down.windows(2).all(|pair| (-1e-9..0.04).contains(&(pair[0] - pair[1]))), "{down:?}");
}

#[test]
fn a_floor_steeper_than_one_in_one_is_a_wall_to_the_player_and_to_check() {
    for (rise, is_passed) in [(0.99, true), (1.0, true), (1.05, false), (3.0, false)] {
        let legend = format!(
            "R = {{ floor_height = {{ west = 0, east = {rise} }} }}\nH = {{ floor_height = {rise} }}\n\
            X = {{ floor_height = {rise}, thing = 'exit' }}"
        );
        assert_eq!(Player::new(">.RHHX", &legend).walk_to(4).column() == 4, is_passed, "{rise}");
        let told = problems(&level(">.RHHX", &legend)).concat();
        assert_eq!(told.contains("exit"), !is_passed, "{rise}: {told}");
    }
}

#[test]
fn an_enemy_follows_up_a_ramp_and_things_stand_on_it() {
    let legend = "R = { floor_height = [[3, 0, 1.5], [6, 0, 0], [6, 1, 0]] }\nH = { floor_height = 1.5 }\n\
        S = { floor_height = 1.5, start = 90 }\nc = { thing = 'biter' }\n\
        [kinds.biter]\nlike = 'enemy'\nsprite = 'crawler'";
    let player = &mut Player::new("HSRRR..c", legend);
    assert!(player.wait(400).count("health") < 100, "{:?}", player.places("biter"));
    assert_eq!(player.session.view().0.ground(4.5, 1.5), Some(0.75));
}

#[test]
fn a_pitched_roof_stops_rays_from_above_and_from_below() {
    let world = world(example("A pitched roof"));
    for (y, top) in [(2.5, 1.5), (3.9, 2.34), (5.0, 1.8)] {
        let hit = |z, up| world.cast_ray([4.3, y, z], [0.0, 0.0, up], 9.0, Probe::Sight).unwrap();
        let (over, under) = (hit(5.0, -1.0), hit(0.5, 1.0));
        assert!((over.point[2] - top).abs() < 1e-6 && (under.point[2] - top + 0.1).abs() < 1e-6, "{y}");
        assert!((over.normal[1] / over.normal[2] - 0.6_f64.copysign(y - 4.0)).abs() < 1e-6, "{over:?}");
    }
}

#[test]
fn rolling_ground_has_its_corners_heights_from_rows_and_from_an_image() {
    let text = example("Rolling ground");
    let at = |world: &World, x, y| (world.ground(x, y).unwrap() * 1e4).round() / 1e4;
    let rows = world(text);
    assert_eq!([at(&rows, 2.0, 1.0), at(&rows, 2.5, 1.0), at(&rows, 1.0, 1.5)], [0.8, 0.6, 0.25]);
    let walk = heights(&mut Player::of(&files(&[("game.toml", text)])), Key::Up, 60);
    assert!(walk.iter().any(|&z| z > 0.6), "{walk:?}");

    let text = "[map]\nsize = [4, 2]\n[layers]\ncorners = { image = 'hills.pgm', black = 1, white = 3 }";
    let assets = files(&[("level.toml", text), ("hills.pgm", "P2 2 2 255 0 255 0 255\n")]);
    let image = World::new(&assets.map("level.toml").unwrap()).unwrap();
    assert_eq!([at(&image, 0.0, 0.5), at(&image, 1.0, 1.2), at(&image, 3.5, 0.5)], [1.0, 1.5, 2.75]);
}

#[test]
fn a_bad_slope_is_an_error_at_its_line() {
    for (keys, cause) in [
        ("floor_height = { west = 0, east = 1.5 }, ceiling = 'planks'", "above `ceiling_height`"),
        ("ceiling_height = { north = 1, south = -1 }, ceiling = 'planks'", "above `ceiling_height`"),
        ("top = { north = 2, south = 0.5 }, ceiling = 'planks'", "above `top`"),
        ("floor_height = [[0, 0, 0], [1, 1, 1], [2, 2, 0]]", "in a line"),
        ("floor_height = [[0, 0, 0], [1, 1, 1]]", "three points"),
        ("floor_height = { west = 0, south = 1 }", "needs `west` and `east`"),
        ("floor_height = { west = 0 }", "`east`"),
        ("floor_height = { west = 0, east = nan }", "`east`"),
    ] {
        let in_legend = level(">R.E", &format!("R = {{ {keys} }}"));
        let in_shape = level(
            ">..E",
            &format!(
                "[[shapes]]\npoints = [[2, 1], [3, 1], [3, 2]]\n{}",
                keys.replace(", ceiling =", "\nceiling =")
            ),
        );
        for text in [in_legend, in_shape] {
            let line = text.lines().position(|line| line.contains(&keys[..16])).unwrap() + 1;
            let told = problems(&text).swap_remove(0);
            assert!(
                told.starts_with(&format!("game.toml:{line}:")) && told.contains(cause),
                "{text}\n{told}"
            );
        }
    }
}

#[test]
fn a_thing_that_is_marked_on_a_storey_stands_on_its_slope() {
    let text = "[map]\nsize = [4, 4]\n[[shapes]]\nbase = 2\npoints = [[1, 1], [3, 1], [3, 3], [1, 3]]\n\
        floor_height = { west = 0.2, east = 1.2 }\nthing = { sprite = 'barrel' }";
    let z = Map::parse(text, "level.toml").unwrap().things[0].z.unwrap();
    assert!((z - 2.7).abs() < 1e-9, "{z}");
}

#[test]
fn an_enemy_goes_round_to_where_a_ramp_s_side_is_low_enough() {
    for tenths in 0..6 {
        let top = 1.7 + f64::from(tenths) / 10.0;
        let legend = format!(
            "S = {{ floor_height = {top}, start = 180 }}\nc = {{ thing = 'biter' }}\n\
             [kinds.biter]\nlike = 'enemy'\nsight = 30\nweapon = 'nip'\n[weapons.nip]\ndamage = 1\ninterval = 1\nrange = 1\n\
             [[shapes]]\npoints = [[1, 2], [3, 2], [3, 8], [1, 8]]\nfloor_height = {{ north = {top}, south = 0 }}"
        );
        let player = &mut Player::new("S###/..../..../...c/..../..../..../....", &legend);
        assert!(
            player.tap(crate::player::FIRE).wait(900).count("health") < 100,
            "{top}: {:?}",
            player.places("biter")
        );
    }
}

#[test]
fn lava_burns_at_the_foot_of_a_ramp_and_on_it() {
    for x in [1.5, 1.9, 2.5] {
        let map = format!(
            "[map]\nstart = {{ x = {x}, y = 0.5 }}\ngrid = '.lr.'\n[player]\nitems = {{ health = 100 }}\n[legend]\n\
             '.' = {{}}\nl = {{ floor = 'lava' }}\nr = {{ floor = 'lava', floor_height = {{ west = 0, east = 0.5 }} }}"
        );
        assert_eq!(Player::of(&files(&[("game.toml", &map)])).wait(121).count("health"), 60, "at {x}");
    }
}

#[test]
fn the_player_s_slope_is_the_steepest_that_they_walk_up() {
    for (slope, climbs) in [(1.0, false), (1.5, true)] {
        let rest = format!(
            "r = {{ floor_height = {{ west = 0, east = 1.5 }} }}\ne = {{ floor_height = 1.5, thing = 'exit' }}\n\
             [player]\nslope = {slope}"
        );
        assert_eq!(Player::new(">re", &rest).hold(Key::Up, 120).x() > 2.5, climbs);
        assert_eq!(problems(&level(">re", &rest)).iter().all(|it| !it.contains("the exit")), climbs);
    }
}
