//! Exit statuses, and where messages go.

use std::process::Stdio;

use crate::desk::{Desk, in_repository};

#[test]
fn bad_usage_exits_with_2() {
    let desk = Desk::new();
    let flags = [
        "--size 0x5",
        "--size 640",
        "--fov 0.9",
        "--fov 171",
        "--pitch -86",
        "--heading nan",
        "--at 1",
        "--at 1,inf",
        "--at 1,2,3,4",
        "--time inf",
        "--threads -1",
        "--kernel abacus",
        "--layout cube",
        "--colour",
    ];
    let others =
        ["render", "check", "bench --frames 0", "sky convert day -o a.png", "check a b --plan c.png"];
    for line in flags.map(|flag| format!("render -o a.png {flag}")).iter().map(String::as_str).chain(others) {
        let printed = desk.exits(2, line);
        assert!(printed.out.is_empty() && printed.err.contains("error"), "{line}");
    }
    assert_eq!(desk.names(), ["room.toml"]);
}

#[test]
fn a_slip_in_the_first_argument_is_explained() {
    let desk = Desk::new();
    assert!(desk.exits(2, "chek room.toml").err.contains("did you mean `check`"));
    for line in ["room.toml room.toml", "--strict check room.toml"] {
        assert!(desk.exits(2, line).err.contains("too many arguments"), "{line}");
    }
    desk.write("run.rec", in_repository("tests/program/demo-win.rec"));
    desk.refuses("run.rec", "skycaster replay");
}

#[test]
fn the_version_is_the_package_s() {
    assert_eq!(Desk::new().run("--version").out.trim(), concat!("skycaster ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn playing_with_no_display_points_to_render() {
    for line in ["", "room.toml", "play room.toml --heading -90", "--terminal", "play --record run.rec"] {
        let desk = Desk::new();
        desk.refuses(line, "skycaster render");
        assert_eq!(desk.names(), ["room.toml"]);
    }
}

#[test]
fn every_command_names_a_missing_input() {
    let desk = Desk::new();
    for command in
        ["", "render -o a.png", "bench", "check", "convert -o a.toml", "replay", "sky convert --to cube -o a"]
    {
        desk.refuses(&format!("{command} gone.txt"), "gone.txt");
    }
}

#[test]
fn a_frame_past_the_limit_is_refused() {
    Desk::new().refuses("render -o a.png --size 16385x10", "16384");
}

#[test]
fn every_command_prints_warnings_and_strict_refuses_them() {
    let desk = Desk::new();
    desk.write("odd.txt", "1111\n1P?1\n1001\n1111\n");
    let small =
        ["render --size 8x8 -o a.png", "bench --size 8x8 --frames 1", "sky bake --at 2,2,1 --size 4 -o b"];
    for command in small.into_iter().chain(["check", "convert -o a.toml"]) {
        assert!(desk.run(&format!("{command} odd.txt")).err.contains("warning"), "{command}");
        desk.refuses(&format!("{command} odd.txt --strict"), "--strict");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    for line in ["check room.toml room.toml --json", "bench room.toml --size 8x8", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}
