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

#[test]
fn a_ppm_is_a_ppm() {
    let desk = Desk::new();
    desk.run("render room.toml --size 4x4 -o x.ppm");
    assert!(desk.read("x.ppm").starts_with(b"P6"));
}

#[test]
fn convert_keeps_each_differing_file_that_it_replaces() {
    let desk = Desk::new();
    for edit in ["one", "two", "one"] {
        desk.write("out.toml", edit);
        assert!(desk.run("convert room.toml -o out.toml").err.contains("kept as out.toml.bak"));
    }
    assert_eq!(desk.run("convert room.toml -o out.toml").err, "");
    assert_eq!(desk.names(), ["out.toml", "out.toml.bak", "out.toml.bak2", "room.toml"]);
    assert_eq!([desk.read("out.toml.bak"), desk.read("out.toml.bak2")], [b"one", b"two"]);
}

#[test]
fn every_command_keeps_a_file_that_it_did_not_write_and_replaces_its_own() {
    let (desk, start) =
        (Desk::new(), "start = { x = 3.5, y = 3.5, z = 0.5, heading = 90, pitch = 0, fov = 80 }");
    desk.write(
        "run.rec",
        format!("skycaster-recording = 1\nrules = 1\n{start}\nmap = '1'\ninput = '2 1 0 0'"),
    );
    for name in ["index.html", "player.css", "player.js", "skycaster.wasm"] {
        desk.write(&format!("web/{name}"), name);
    }
    desk.write("site/skycaster.wasm", "skycaster.wasm");
    let zip = in_repository("tests/compatibility/v1.1/game.zip");
    for (line, name) in [
        ("render room.toml --size 8x8 -o", "view.png"),
        ("check room.toml --plan", "plan.png"),
        ("convert room.toml -o", "out.toml"),
        ("sky convert night --to strip --size 8x4 -o", "strip.png"),
        ("sky convert night --to cube --size 2 -o", "faces/px.png"),
        ("sky bake room.toml --at 2,2 --size 2 -o", "baked/nz.png"),
        ("replay run.rec --on room.toml --size 8x8 -o", "run.gif"),
        ("replay run.rec --on room.toml -o", "run.wav"),
        ("pack room.toml -o", "game.zip"),
        ("pack room.toml --for web --player web -o", "site/game.zip"),
    ] {
        let line = format!("{line} {}", name.split('/').next().unwrap());
        desk.write(name, &zip);
        desk.write("room.toml", ROOM);
        assert!(desk.run(&line).err.contains(&format!("kept as {name}.bak")), "{line}");
        assert_eq!(desk.read(&format!("{name}.bak")), zip);
        desk.write("room.toml", ROOM.replace("#808080", "#202020"));
        assert_eq!(desk.run(&line).err, "");
    }
    desk.view("room.toml --sky faces");
}

#[test]
fn an_output_is_kept_once_it_has_been_edited_or_its_source_has_gone() {
    let desk = Desk::new();
    desk.write("other.toml", ROOM.replace("Room", "Other"));
    for map in ["room", "other"] {
        assert_eq!(desk.run(&format!("pack {map}.toml -o a.zip")).err, "");
    }
    let only_copy = desk.read("a.zip");
    std::fs::remove_file(desk.path("other.toml")).unwrap();
    desk.run("pack room.toml -o a.zip");
    let edited = [desk.read("a.zip"), b"more".into()].concat();
    desk.write("a.zip", &edited);
    desk.run("pack room.toml -o a.zip");
    assert!([desk.read("a.zip.bak"), desk.read("a.zip.bak2")] == [only_copy, edited]);
}

#[test]
fn nothing_that_a_terminal_obeys_is_printed_from_a_path() {
    let (desk, name) = (Desk::new(), "a\u{202e}b\u{9b}c.toml");
    desk.write(name, ROOM);
    assert_eq!(desk.json(&format!("check {name}"))["path"], name);
    for line in
        ["check", "check --json", "check --plan", "new", "pack room.toml -o", "check --level", "room.toml"]
    {
        let output = desk.command(line).arg(name).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!printed.is_empty() && !printed.contains(['\u{202e}', '\u{9b}']), "{line}: {printed:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_and_a_mode_is_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.write("art/real.png", "old");
    std::fs::set_permissions(desk.path("art/real.png"), PermissionsExt::from_mode(0o640)).unwrap();
    for (link, target) in [
        ("art/a.png", "real.png"),
        ("b.png", "art/a.png"),
        ("c.png", "art/new.png"),
        ("loop.png", "loop.png"),
    ] {
        symlink(target, desk.path(link)).unwrap();
    }
    for (link, target) in [("b.png", "art/real.png"), ("c.png", "art/new.png")] {
        desk.run(&format!("render room.toml --size 4x4 -o {link}"));
        assert!(desk.path(link).is_symlink() && desk.image(target).width() == 4);
    }
    assert_eq!(desk.path("art/real.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    desk.refuses("render room.toml -o loop.png", "loop.png");
}

#[test]
fn a_cube_changes_whole_or_not_at_all_and_is_checked_before_it_is_drawn() {
    let desk = Desk::new();
    desk.write("cube/px.png", "old");
    desk.write("cube/nz.png/in the way", "");
    let cube = skycaster::Sky::load("day", &Default::default()).unwrap();
    assert!(cube.save(desk.path("cube")).is_err());
    assert_eq!((desk.read("cube/px.png"), desk.path("cube").read_dir().unwrap().count()), (b"old".into(), 2));
    // The size is refused only when drawing starts, so the output's fault comes first.
    for output in ["cube", "room.toml", "room.toml/sky"] {
        desk.refuses(
            &format!("sky bake room.toml --at 2,2 --size 99999 -o {output}"),
            &format!("error: {output}"),
        );
    }
}
