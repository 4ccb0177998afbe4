//! What commands write, and what they must not.

use crate::desk::{Desk, RED, ROOM, in_repository, middle};

#[test]
fn a_converted_map_draws_the_same_from_another_folder() {
    let desk = Desk::new();
    desk.paint("red.png", (4, 4), RED);
    desk.write("out/keep", "");
    desk.write(
        "level.cub",
        "NO red.png\nSO red.png\nWE red.png\nEA red.png\nF 1,2,3\nC 4,5,6\n\n111\n101\n1N1\n111\n",
    );
    desk.run("convert level.cub -o out/level.toml");
    assert_eq!(desk.view("out/level.toml --strict"), desk.view("level.cub"));
    assert_eq!(middle(&desk.image("view.png")), RED);
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::new();
    desk.paint("px.png", (8, 2), RED);
    desk.write("map.toml", ROOM.replace("#ff0000", "px.png"));
    desk.write("run.gif", in_repository("tests/program/demo-win.rec"));
    std::fs::hard_link(desk.path("map.toml"), desk.path("alias.toml")).unwrap();
    let contents = || desk.names().into_iter().map(|name| (desk.read(&name), name)).collect::<Vec<_>>();
    let before = contents();
    for line in [
        "convert map.toml -o ./map.toml",
        "convert map.toml -o alias.toml",
        "render map.toml -o px.png",
        "render room.toml --sky px.png -o px.png",
        "check map.toml --plan px.png",
        "play map.toml --record map.toml",
        "sky convert px.png --to strip -o px.png",
        "sky convert px.png --to cube -o .",
        "sky bake map.toml --at 2,2,1 -o .",
        "replay run.gif -o run.gif",
    ] {
        desk.refuses(line, "this command reads that file");
    }
    desk.refuses("--record map.toml", "not a recording");
    assert!(contents() == before);
}

#[test]
fn a_failure_leaves_the_old_output_and_nothing_else() {
    let desk = Desk::new();
    desk.write("bad.toml", ROOM.replace("3.5", "0.5"));
    desk.write("old.png", "precious");
    desk.refuses("render bad.toml -o old.png", "bad.toml");
    desk.refuses("render room.toml -o nowhere/new.png", "new.png");
    desk.refuses("play room.toml --record nowhere/run.rec", "run.rec");
    assert_eq!(desk.read("old.png"), b"precious");
    assert_eq!(desk.names(), ["bad.toml", "old.png", "room.toml"]);
}
