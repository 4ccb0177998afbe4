use skycaster::{Axis, Filter};

use super::*;

fn native(grid: &str, rest: &str) -> String {
    format!("version = 1\n[map]\ngrid = '''\n{grid}\n'''\n{rest}\n")
}

fn room(rest: &str) -> String {
    native("1111\n1001\n1111", rest)
}

#[test]
fn every_key_reaches_its_field() {
    let map = parse(&sample("everything.toml"));
    assert_warns(&map, &[]);
    assert_eq!(plan(&map), "#######/#.....#/#..#..#/####.##/~~~###~");
    assert_eq!((map.name.as_str(), start(&map)), ("Every \"key\"", (1.5, 1.25, -45.0)));
    let cell = |x, y| map.cell(x, y).unwrap();
    assert_eq!((cell(1, 1).floor.mean_color(), cell(1, 1).light, cell(1, 2).light), (0x305080, 0.5, 0.25));
    assert_eq!((&cell(1, 1).ceiling, cell(1, 1).ceiling_height), (&Some(builtin("planks")), 2.0));
    assert_eq!((&cell(2, 2).ceiling, cell(2, 2).floor_height), (&None, 0.1));
    assert_eq!(cell(2, 2).side.as_ref().unwrap().mean_color(), 0xffaa00);
    assert_eq!((cell(3, 1).lock.as_deref(), cell(3, 1).along), (Some("gold"), Some(Axis::Y)));
    assert_eq!((&cell(3, 1).door, &cell(4, 2).pane), (&Some(builtin("door")), &Some(builtin("grate"))));
    assert_eq!((cell(5, 1).lift, cell(6, 2).push, cell(6, 2).top), (Some(1.5), true, Some(3.0)));
    let [north, east, south, west] = cell(6, 2).wall.clone().unwrap();
    assert_eq!((north, east.width(), south.width(), west), (builtin("brick"), 1, 2, builtin("moss")));
    let roof = cell(6, 2).roof.as_ref().unwrap().sheet();
    assert_eq!((roof.frames, roof.fps, roof.glow), (2, 3.5, true));

    let (thing, light, sky) = (&map.things[0], map.lights[0], &map.sky);
    assert_eq!((thing.z, thing.height, thing.heading, thing.opacity), (Some(0.2), 0.3, 90.0, 0.5));
    assert_eq!((thing.frame, thing.solid, thing.radius), (Some(2), true, 0.1));
    assert_eq!((thing.kind.as_str(), thing.name.as_str()), ("key", "gold"));
    assert_eq!(
        (light.x, light.z, light.color, light.radius, light.intensity),
        (7.0, Some(0.9), 0xff8000, 3.0, 2.0)
    );
    assert_eq!(
        (sky.filter, sky.repeat, sky.horizon, sky.rotate, sky.drift),
        (Filter::Bilinear, 2, 0.6, 10.0, -0.5)
    );
    assert_eq!(
        (map.atmosphere.ambient, map.atmosphere.fog, map.atmosphere.fog_distance),
        (0xffeedd, 0x102030, 12.0)
    );
    assert_eq!(map.files(), [sample_path("level"), sample_path("checks.xpm")]);
}

#[test]
fn a_grid_without_a_legend_is_packed_or_separated_numbers() {
    for grid in [
        "1121\n1001\n1111",
        "1 1 2 1\n1 0 0 1\n1 1 1 1",
        "1,1,2,1,\n1,0,0,1,\n1,1,1,1",
        "01 01 02 01\n01 00 00 01\n01 01 01 01",
    ] {
        let map = parse(&native(grid, ""));
        assert_eq!((plan(&map).as_str(), wall(&map, 2, 0)), ("####/#..#/####", builtin("stone")), "{grid}");
    }
    assert_eq!(plan(&parse(&native("111 111\n101 101\n111 111", ""))), "###~###/#.#~#.#/###~###");
    assert_eq!(plan(&parse(&native("0", ""))), ".");
    let map = parse(&sample("numbers.toml"));
    assert_eq!((wall(&map, 3, 0), wall(&map, 0, 2)), (builtin("rust"), builtin("tiles")));
    assert_eq!(
        (&map.cell(1, 1).unwrap().ceiling, map.cell(1, 1).unwrap().floor_height),
        (&Some(builtin("planks")), -0.5)
    );
    assert_refused(&native("1 1 1\n1 0 17\n1 1 1", ""), "no texture 17");
    assert_refused(&native("###\n#.#", ""), "[legend]");
}

#[test]
fn a_ceiling_that_is_no_texture_shows_the_sky() {
    for (value, warnings) in [("0", 0), ("-3", 0), ("\"sky\"", 0), ("17", 1), ("9999999999", 1)] {
        let map = parse(&room(&format!("[defaults]\nceiling = {value}")));
        assert_eq!((&map.cell(1, 1).unwrap().ceiling, map.warnings().len()), (&None, warnings), "{value}");
    }
    assert_refused(&room("[defaults]\nceiling = \"skye\""), "did you mean `sky`");
}

#[test]
fn a_layer_overrides_the_legend_which_overrides_the_defaults() {
    let rest = "[defaults]\nlight = 0.1\nfloor_height = 1\ntop = 9\n[legend]\na = { light = 0.2, floor_height = 2 }\n0 = {}";
    let map = parse(&native("a0", &format!("{rest}\n[layers]\nfloor_height = '34'")));
    let values =
        [0, 1].map(|x| map.cell(x, 0).map(|cell| (cell.top, cell.light, cell.floor_height)).unwrap());
    assert_eq!(values, [(Some(9.0), 0.2, 3.0), (Some(9.0), 0.1, 4.0)]);
}

#[test]
fn zero_in_a_layer_is_none_where_none_makes_sense() {
    let map = parse(&room("[layers]\nfloor = '''\n0000\n0230\n0000'''\ndoor = '''\n0000\n0050\n0000'''"));
    assert_eq!(
        (&map.cell(1, 1).unwrap().door, &map.cell(2, 1).unwrap().door),
        (&None, &Some(builtin("metal")))
    );
    assert_refused(&room("[layers]\nfloor = '''\n0000\n0200\n0000'''"), "no texture 0");
}

#[test]
fn a_bad_value_names_its_cause() {
    for (rest, cause) in [
        ("[defaults]\nfloor = 0", "no texture 0"),
        ("[defaults]\npane = -1", "no texture -1"),
        ("[defaults]\nfloor = 1.5", "must be a texture"),
        ("[defaults]\nfloor = \"brik\"", "did you mean `brick`"),
        ("[defaults]\nfloor = \"#12345\"", "must be a colour"),
        ("[defaults]\nfloor = \"gone.png\"", "gone.png: no such file"),
        ("[defaults]\nfloor = { image = \"checks.xpm\", rect = [1, 1, 2, 2] }", "does not fit"),
        ("[defaults]\nwall = { north = 1 }", "needs the key"),
        ("[defaults]\nlight = 2", "from 0 to 1"),
        ("[defaults]\nfloor_height = nan", "finite"),
        ("[defaults]\ntop = inf", "finite"),
        ("[defaults]\nalong = \"z\"", "one of: x, y"),
        ("[defaults]\nceiling = 1\nceiling_height = -1", "ceiling_height"),
        ("[defaults]\nceiling = 1\ntop = 0.5", "cannot be below"),
        ("[layers]\nlight = '''\n1111\n1111'''", "2 rows"),
        ("[layers]\nlight = '''\n1111\n111\n1111'''", "3 values"),
        ("[layers]\nlight = '''\n1 1 1 1\n1 NaN 1 1\n1 1 1 1'''", "finite"),
        ("[legend]\n10 = {}\n1 = {}\n0 = {}", "one character"),
        ("[sky]\nfilter = \"linear\"", "`bilinear`"),
        ("[sky]\nrepeat = 0", "from 1"),
        ("[sky]\nimage = \"embr\"", "ember"),
        ("[sky]\ndistance = 0", "above 0"),
        ("[things]\nx = 1", "[[things]]"),
        ("[[things]]\nsprite = 1\nx = 5\ny = 1", "from 0 to 4"),
        ("[[things]]\nx = 1\ny = 1", "`sprite`"),
        ("[[lights]]\nx = 1\ny = 1\nradius = 99", "`radius`"),
        ("[skye]", "did you mean `sky`"),
        ("start = { x = 0.5, y = 0.5 }", "inside a wall"),
        ("start = { x = -0.5, y = 1.5 }", "outside"),
    ] {
        assert_refused(&room(rest), cause);
    }
    assert_refused("version = 2\n[map]\nnovel = 1", "version 2");
    assert_refused(&native("11\n11", ""), "no floor");
}

#[test]
fn every_problem_is_told_at_its_place() {
    let text = native(
        "é#?\n#.#",
        "[legend]\n\"é\" = { wal = 1 }\n\"#\" = { wall = 99 }\n\".\" = { ceiling = 1, top = 0 }",
    );
    let places: Vec<_> =
        errors(&text).iter().map(|error| (error.line(), error.column(), error.cell())).collect();
    let at = |line, column, cell| (Some(line), Some(column), cell);
    assert_eq!(places, [at(4, 3, Some((2, 0))), at(8, 9, None), at(9, 16, None), at(10, 28, Some((1, 1)))]);
}

#[test]
fn a_message_shows_the_line_and_what_to_do() {
    let error = Map::parse(&room("[defaults]\nflor = 2"), "room.toml").unwrap_err();
    let lines = [
        "error: room.toml:9:1: unknown key `flor`",
        "  |",
        "9 | flor = 2",
        "  | ^^^^",
        "  |",
        "  = help: did you mean `floor`?",
    ];
    assert_eq!(error.to_string(), lines.join("\n"));
    assert_eq!(error.problems()[0].summary(), "room.toml:9:1: unknown key `flor`; did you mean `floor`?");
}

#[test]
fn equal_textures_are_shared() {
    let map = parse(&room(
        "[defaults]\nfloor = 'checks.xpm'\nside = '.\\checks.xpm'\nroof = { image = '../samples/checks.xpm' }",
    ));
    let cell = map.cell(1, 1).unwrap();
    assert_eq!([&cell.side, &cell.roof], [&Some(cell.floor.clone()); 2]);
}

#[test]
fn the_default_start_has_room_and_the_longest_view() {
    let map = parse(&native("111111111111\n101000000001\n101000000001\n111000000001\n111111111111", ""));
    assert_eq!(start(&map), (4.5, 2.5, 90.0));
    let walled_in = parse(&native("0000000\n0111110\n0100010\n0100010\n0100010\n0111110\n0000000", ""));
    assert_eq!((walled_in.start.x, walled_in.start.y), (3.5, 3.5));
}

#[test]
fn a_layout_applies_to_the_default_sky_too() {
    let text = |layout: &str| format!("[map]\ngrid = '101'\n[sky]\nlayout = '{layout}'");
    assert_eq!(parse(&text("panorama")).sky.layout(), skycaster::Layout::Panorama);
    assert_refused(&text("cube"), "a cube is");
}

#[test]
fn flickering_lights_past_their_limit_get_a_warning() {
    let level = |count: usize| {
        let light = "[[lights]]\nx = 50\ny = 50\nradius = 32\nflicker = 0.5\n";
        parse(&format!("[map]\nsize = [100, 100]\nstart = {{ x = 1, y = 1 }}\n{}", light.repeat(count)))
    };
    assert_warns(&level(100), &[]);
    assert_warns(&level(130), &["burn steadily"]);
}

#[test]
fn a_door_in_a_wall_is_told_of() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (door, count) in [("'door'", 1), ("false", 0)] {
        let text =
            format!("[map]\ngrid = '.#'\n[legend]\n'.' = {{}}\n'#' = {{ wall = 'brick', door = {door} }}");
        std::fs::write(&file, text).unwrap();
        let (_, problems) = Map::inspect(&file);
        assert_eq!(
            problems.iter().filter(|it| it.message().contains("no room for the `door`")).count(),
            count
        );
    }
}
