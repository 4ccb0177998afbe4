use skycaster::World;

use super::*;

fn map(tables: &str) -> String {
    format!("[map]\nsize = [8, 8]\n{tables}")
}

fn warnings(text: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), text).unwrap();
    Map::inspect(file.path()).1.iter().map(Problem::summary).collect()
}

const SQUARE: &str = "points = [[1, 1], [3, 1], [3, 3], [1, 3]]";

#[test]
fn the_sample_gives_what_its_keys_say() {
    let map = Map::load(sample_path("shapes.toml")).unwrap();
    let world = World::new(&map).unwrap();
    assert_eq!((map.storeys(), world.start_camera().z), (vec![1.0, 2.5], 1.5));
    let upstairs: Vec<_> = map.storey_cells().map(|(_, at, cell)| (at, cell.has_floor)).collect();
    assert_eq!(upstairs, [((1, 1), true), ((2, 1), true), ((3, 1), false)]);
    let is_wall = |x, y| world.cell_at(x, y, 0.0).unwrap().1.wall.is_some();
    assert_eq!((is_wall(1.4, 1.4), is_wall(1.6, 1.6)), (true, false));
    assert_eq!(
        (map.shapes[1].points[0], world.ground(4.0, 1.3), world.ground(4.0, 2.7)),
        ([4.0, 1.25], Some(0.25), Some(0.0))
    );
    let placement = *map.defaults.floor.placement();
    assert_eq!([placement.size, placement.offset, placement.scroll], [[2.0, 2.0], [0.5, 0.0], [0.0, 0.25]]);
}

#[test]
fn a_bad_shape_or_storey_is_refused_at_its_line_and_column() {
    for (tables, place, cause) in [
        ("[[shapes]]\nwall = 1".into(), "3:1", "`points` or a `circle`"),
        ("[[shapes]]\npoints = [[1, 1], [2, 2]]".into(), "4:10", "at least 3"),
        ("[[shapes]]\npoints = [[1, 1], [2], [3, 1]]".into(), "4:19", "a pair of numbers"),
        ("[[shapes]]\npoints = [[1, 1], [9, 2], [3, 1]]".into(), "4:10", "off the 8×8 grid"),
        ("[[shapes]]\npoints = [[1, 1], [nan, 2], [3, 1]]".into(), "4:20", "number"),
        ("[[shapes]]\ncircle = { x = 4, y = 4, radius = 0 }".into(), "4:35", "above 0"),
        ("[[shapes]]\ncircle = { x = 4, y = 4, radius = 1, sides = 2 }".into(), "4:46", "3"),
        (format!("[[shapes]]\n{SQUARE}\npush = true"), "5:8", "cannot have `push`"),
        (format!("[[shapes]]\n{SQUARE}\noutline = [1, 2]"), "5:11", "one for each edge"),
        (format!("[[shapes]]\n{SQUARE}\ndoor = 1"), "4:10", "a door has 2"),
        (format!("[[shapes]]\n{SQUARE}\npane = 1\nlight = 1"), "6:9", "cannot have `light`"),
        (format!("[[shapes]]\n{SQUARE}\nfloor = false"), "5:9", "on the ground"),
        (format!("[[shapes]]\n{SQUARE}\nbase = 1\nfloor_height = -1"), "6:16", "negative"),
        (
            format!("[defaults]\nceiling = 1\n[[shapes]]\n{SQUARE}\nfloor_height = 2"),
            "7:16",
            "in shape 1 at (1.50, 1.50)",
        ),
        ("[[storeys]]\ngrid = '0'".into(), "3:1", "`base`"),
        ("[[storeys]]\nbase = 1\nat = [7, 7]\ngrid = '00'".into(), "5:6", "8×8"),
        ("[legend]\na = { floor_height = -1 }\n[[storeys]]\nbase = 1\ngrid = 'a'".into(), "4:22", "negative"),
    ] {
        let summary = errors(&map(&tables))[0].summary();
        assert!(
            summary.contains(&format!("level:{place}: ")) && summary.contains(cause),
            "{tables}\n{summary}"
        );
    }
}

#[test]
fn the_limits_are_met_exactly_and_refused_one_past() {
    let storeys = |count: usize| {
        map(&(1..=count).map(|base| format!("[[shapes]]\n{SQUARE}\nbase = {base}\n")).collect::<String>())
    };
    assert_eq!(parse(&storeys(64)).storeys().len(), 64);
    assert_refused(&storeys(65), "limit of 64");

    let large = |tables: String| format!("[map]\nsize = [256, 257]\n{tables}");
    let triangle = |n: usize| {
        format!("[[shapes]]\npoints = [[{0}, {1}], [{0}.5, {1}], [{0}, {1}.5]]\n", n % 256, n / 256)
    };
    assert_eq!(parse(&large((0..65_536).map(triangle).collect())).shapes.len(), 65_536);
    assert_refused(&large((0..65_537).map(triangle).collect()), "65536");

    let circle = |sides: usize| {
        format!("[[shapes]]\ncircle = {{ x = 128, y = 128, radius = 128, sides = {sides} }}\n")
    };
    assert_refused(&large(circle(500_001).repeat(2)), "1000000 points");
    assert_refused(&large(circle(24).repeat(2000)), "cover more than the limit");
}

#[test]
fn a_room_is_reached_through_shapes_and_between_storeys() {
    let rock = "start = { x = 2, y = 2 }\n[defaults]\nwall = 1\ntop = 3\nceiling = 1";
    let rooms = format!(
        "{rock}\n[[shapes]]\nwall = 0\n{SQUARE}\n[[shapes]]\nwall = 0\ncircle = {{ x = 6, y = 6, radius = 1.5 }}\n"
    );
    let passage = "[[shapes]]\nwall = 0\npoints = [[2, 2.8], [2.8, 2], [6, 5.2], [5.2, 6]]\n";
    let attic = format!("[[shapes]]\nbase = 1\n{SQUARE}\n");
    let lift = "[[shapes]]\nlift = 1\ncircle = { x = 2, y = 2, radius = 0.6 }
        [[shapes]]\nbase = 1\nfloor = false\ncircle = { x = 2, y = 2, radius = 0.6 }\n";
    let pane = "[[shapes]]\npane = 'grate'\npoints = [[3, 5], [5, 3]]\n";
    for (more, expected) in [
        (String::new(), Some("level:11:1: an area of 7 cells")),
        (passage.into(), None),
        (format!("{passage}{pane}"), Some("cannot be reached")),
        (format!("{passage}{attic}"), Some("on the storey at 1 cannot be reached")),
        (format!("{passage}{attic}{lift}"), None),
    ] {
        let found = warnings(&map(&format!("{rooms}{more}")));
        let expected = expected.map(|text| text.trim_start_matches("level"));
        assert!(
            found.len() == expected.iter().len()
                && found.iter().zip(expected).all(|(it, text)| it.contains(text)),
            "{more}\n{found:?}"
        );
    }
}
