//! `check`.

use serde_json::{Value, json};

use crate::desk::{Desk, ROOM, in_repository};

#[test]
fn json_describes_each_map_that_loads() {
    let desk = Desk::new();
    desk.write("bad.toml", ROOM.replace("floor", "flor"));
    desk.write("roofed.toml", ROOM.replace("floor", "ceiling"));
    let printed = desk.exits(1, "check room.toml bad.toml roofed.toml --json");
    let expected = |path, sky_cells| {
        let start = json!({ "x": 3.5, "y": 3.5, "heading": 90.0 });
        json!({ "path": path, "width": 7, "height": 7, "start": start, "walls": 24, "sky_cells": sky_cells, "warnings": [] })
    };
    let lines: Vec<Value> = printed.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines, [expected("room.toml", 25), expected("roofed.toml", 0)]);
    assert!(printed.err.contains("bad.toml:19:") && printed.err.contains("`floor`"), "{}", printed.err);
}

#[test]
fn the_demo_has_no_warnings() {
    let desk = Desk::new();
    desk.write("demo.toml", in_repository("maps/demo.toml"));
    assert_eq!(desk.run("check --strict demo.toml").err, "");
}

#[test]
fn a_near_miss_of_a_kind_and_a_lock_without_a_key_are_warnings() {
    let desk = Desk::new();
    let locked =
        ROOM.replacen("W.....E", "W.....D", 1) + "D = { door = 'gate', lock = 'gold', along = 'y' }\n";
    let with = |kind: &str| {
        let thing = format!("[[things]]\nsprite = 'key'\nx = 2\ny = 2\nname = 'gold'\nkind = '{kind}'\n");
        desk.write("locked.toml", format!("{locked}{thing}"));
        desk.json("check locked.toml")["warnings"].to_string()
    };
    assert_eq!(with("key"), "[]");
    assert!(with("kye").contains("did you mean") && with("Key").contains("cell 6,1 can never open"));
    assert!(!with("chest").contains("did you mean"));
    desk.refuses("check locked.toml --strict", "can never open");
}

#[test]
fn the_plan_marks_the_start_and_the_problems() {
    const START: [u8; 3] = [0x40, 0xff, 0x70];
    const PROBLEM: [u8; 3] = [0xff, 0x20, 0xc0];
    let desk = Desk::new();
    desk.write("odd.txt", "11111\n1P0?1\n10001\n11111\n");
    desk.run("check odd.txt --plan plan.png");
    let plan = desk.image("plan.png");
    let cells_with = |color| {
        let pixels = plan.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == color);
        pixels
            .map(|(x, y, _)| (x * 5 / plan.width(), y * 4 / plan.height()))
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!((cells_with(START), cells_with(PROBLEM)), ([(1, 1)].into(), [(3, 1)].into()));
}

#[test]
fn the_plan_has_a_panel_for_each_storey() {
    let desk = Desk::new();
    let gallery = "[[shapes]]\nbase = 2\nfloor = '#ff0000'\npoints = [[0, 0], [4, 0], [0, 4]]";
    desk.write("two.toml", format!("[map]\nsize = [4, 4]\n{gallery}"));
    assert!(desk.run("check two.toml --plan plan.png").out.contains("storeys 1"));
    let plan = desk.image("plan.png");
    let red: Vec<_> = plan.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255, 0, 0]).collect();
    assert!(red.iter().all(|&(x, ..)| x > plan.width() / 2));
    assert!(red.len().abs_diff(192 * 192 / 2) < 200, "{}", red.len());
}

#[cfg(unix)]
#[test]
fn a_file_s_name_stays_text() {
    let desk = Desk::new();
    let name = "a\"\u{1b}[2J.toml";
    desk.write(name, ROOM);
    assert_eq!(desk.json(&format!("check {name}"))["path"], name);
    assert!(!desk.run(&format!("check {name}")).out.contains('\u{1b}'));
}
