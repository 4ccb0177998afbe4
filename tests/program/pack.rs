//! `pack`, and zips in the other commands. `src/web/page/test` plays a web folder.

use std::fs;
use std::io::Write;
use std::process::Command;

use crate::desk::{BLUE, Desk, GREEN, RED, ROOM, in_repository, middle};

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let (mut entry, config) = archive.new_file(*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes).unwrap();
        let descriptor = writer.finish().unwrap().1;
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn names_in(zip: &[u8]) -> Vec<String> {
    let archive = rawzip::ZipArchive::from_slice(zip).unwrap();
    archive
        .entries()
        .map(|entry| String::from_utf8_lossy(entry.unwrap().file_path().as_bytes()).into())
        .collect()
}

/// A game in `source/game`, whose east wall is red in its first level and blue in its second.
fn desk_with_game(red: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "source/game/my.toml",
        "version = 1\n# Mine\n[game]\nlevels = ['one.toml', 'deep/two.toml']\n",
    );
    desk.write("source/game/one.toml", ROOM.replace("\"#00ff00\"", &format!("'{red}'")));
    desk.write("source/game/deep/two.toml", ROOM.replace("#00ff00", "../art/wall.png"));
    desk.write("source/game/art/unused.txt", "not wanted");
    for (name, color) in [("game/art/red.png", RED), ("game/art/wall.png", BLUE), ("wall.png", RED)] {
        desk.paint(&format!("source/{name}"), (2, 2), color);
    }
    desk
}

fn assert_plays_alone(desk: &Desk, zip: &str) {
    fs::remove_dir_all(desk.path("source")).unwrap();
    assert_eq!(desk.run(&format!("check --strict --json {zip}")).out.lines().count(), 2);
    assert_eq!([zip, &format!("{zip} --level 2")].map(|flags| middle(&desk.view(flags))), [RED, BLUE]);
}

#[test]
fn a_zip_holds_exactly_the_authors_files_and_is_the_same_each_time() {
    let desk = desk_with_game("art/red.png");
    desk.run("pack source/game/my.toml -o a.zip");
    let zip = desk.read("a.zip");
    assert_eq!(names_in(&zip), ["art/red.png", "art/wall.png", "deep/two.toml", "game.toml", "one.toml"]);
    let inside = skycaster::Assets::zip(&zip).unwrap();
    assert_eq!(inside.read("game.toml").unwrap(), desk.read("source/game/my.toml"));
    let elsewhere = desk_with_game("art/red.png");
    elsewhere.run("pack ./source/../source/game/my.toml -o b.zip");
    desk.run("pack a.zip -o again.zip");
    assert!(elsewhere.read("b.zip") == zip && desk.read("again.zip") == zip);
    desk.run("pack a.zip -o again.zip");
    desk.run("pack a.zip -o room.toml");
    assert!(desk.read("room.toml.bak") == ROOM.as_bytes() && !desk.path("again.zip.bak").exists());
    desk.refuses("pack a.zip -o a.zip", "reads that file");
    assert_plays_alone(&desk, "a.zip");
}

#[test]
fn files_are_gathered_from_wherever_they_lie_and_their_folders_are_not_told() {
    let far = Desk::new();
    far.paint("wall.png", (2, 2), RED);
    let packs = ["../wall.png", "..\\wall.png", far.path("wall.png").to_str().unwrap()].map(|path| {
        let desk = desk_with_game(path);
        desk.run("pack source/game/my.toml -o a.zip");
        assert_plays_alone(&desk, "a.zip");
        desk.read("a.zip")
    });
    let names = ["art/wall.png", "game.toml", "level-1.toml", "level-2.toml", "outside-1/wall.png"];
    assert!(names_in(&packs[0]) == names && packs.iter().all(|zip| *zip == packs[0]));
}

#[test]
fn a_rewritten_game_keeps_its_rules_its_sky_its_sounds_and_its_ways_between_levels() {
    let desk = desk_with_game("../wall.png");
    let game = "[game]\nlevels = ['one.toml', '../far.txt', 'deep/two.toml']\n[[triggers]]\non = 'start'\n\
                do = [{ sound = '../hum.ogg' }, { say = 'Hi' }, { set = 'it', wall = { image = '../wall.png', glow = true } }]";
    desk.write("source/game/my.toml", game);
    desk.write("source/far.txt", "111\n1P1\n111\n");
    desk.write("source/hum.ogg", in_repository("textures/sounds/hum.ogg"));
    desk.run("sky convert night --to cube --size 8 -o source/sky");
    let more = "'x' = { name = 'it' }\n[sky]\nimage = '../sky'\n[[triggers]]\non = 'start'\ndo = [{ exit = 'deep/two.toml' }]";
    desk.write("source/game/one.toml", ROOM.replacen("W.", "Wx", 1) + more);
    let start = "start = { x = 3.5, y = 3.5, z = 0.5, heading = 90, pitch = 0, fov = 80 }";
    desk.write(
        "run.rec",
        format!("skycaster-recording = 1\nrules = 1\n{start}\nmap = '1'\ninput = '9 1 0 0'"),
    );
    let outcome = |game: &str| {
        (desk.json(&format!("replay run.rec --on {game}")), desk.view(&format!("{game} --pitch 30")))
    };
    let before = outcome("source/game/my.toml");
    assert_eq!((&before.0["level"], before.0["messages"].as_array().unwrap().len()), (&3.into(), 2));
    desk.run("pack source/game/my.toml -o a.zip");
    fs::remove_dir_all(desk.path("source")).unwrap();
    assert!(outcome("a.zip") == before);
}

#[test]
fn the_packed_episode_is_won_by_the_same_input() {
    let (desk, home) = (Desk::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
    let packing = desk.command("pack --strict -o a.zip").arg(home.join("maps/episode/game.toml")).output();
    assert!(packing.unwrap().status.success());
    desk.write("run.rec", in_repository("tests/program/episode-win.rec"));
    assert_eq!(desk.json("replay run.rec --on a.zip")["outcome"], "won");
}

#[test]
fn a_map_converted_from_a_zip_finds_its_images_there() {
    let desk = desk_with_game("art/red.png");
    desk.run("pack source/game/my.toml -o a.zip");
    fs::remove_dir_all(desk.path("source")).unwrap();
    desk.run("convert a.zip --level 2 -o two.toml");
    assert_eq!(middle(&desk.view("two.toml --strict")), BLUE);
}

#[test]
fn the_game_is_found_in_a_zip_as_people_make_them() {
    let (desk, room, game) = (Desk::new(), ROOM.as_bytes(), &b"[game]\nlevels = ['b.toml']"[..]);
    let blue = ROOM.replace("#00ff00", "#0000ff");
    let (blue, words) = (blue.as_bytes(), &b"Have fun!\n"[..]);
    for files in [
        &[("room.toml", room)][..],
        &[("mine/room.toml", room), ("README.txt", words), ("__MACOSX/mine/._room.toml", words)],
        &[("mine/room.toml", room), ("mine/.DS_Store", b"\0"), ("mine/notes.txt", words)],
        &[("room.toml", room), ("old/room.toml", blue)],
        &[("mine/a.toml", blue), ("mine/b.toml", room), ("mine/game.toml", game)],
        &[("a.toml", blue), ("b.toml", room), ("story.toml", game)],
    ] {
        desk.write("a.zip", zip_of(files));
        assert_eq!(middle(&desk.view("a.zip")), GREEN, "{:?}", files.last().unwrap().0);
    }
    for (files, cause) in
        [(&[][..], "holds no map"), (&[("a.toml", room), ("b.toml", room)], "more than one map")]
    {
        desk.write("a.zip", zip_of(files));
        desk.refuses("check a.zip", cause);
    }
}

#[test]
fn nothing_in_a_zip_reaches_outside_it() {
    let desk = Desk::new();
    desk.paint("secret.png", (2, 2), RED);
    for path in ["../secret.png", "secret.png", desk.path("secret.png").to_str().unwrap()] {
        desk.write(
            "a.zip",
            zip_of(&[("room.toml", ROOM.replace("\"#00ff00\"", &format!("'{path}'")).as_bytes())]),
        );
        desk.refuses("check a.zip", "secret.png: no such file");
        desk.refuses("check a.zip/room.toml", "secret.png: no such file");
    }
    let mut zip = zip_of(&[("room.toml", ROOM.as_bytes()), ("xx/out.txt", b"")]);
    while let Some(at) = zip.windows(3).position(|bytes| bytes == b"xx/") {
        zip[at..at + 2].copy_from_slice(b"..");
    }
    desk.write("a.zip", zip);
    desk.refuses("check a.zip", "a.zip: the zip's entry `../out.txt`");
}

#[test]
fn a_damaged_zip_is_refused_by_name() {
    let (desk, whole) = (Desk::new(), zip_of(&[("room.toml", ROOM.as_bytes())]));
    let mut flipped = whole.clone();
    flipped[100] ^= 1;
    for zip in [&whole[..4], &whole[..200], &whole[..whole.len() - 1], &flipped] {
        desk.write("a.zip", zip);
        desk.refuses("check a.zip", "a.zip: the zip is cut off or damaged");
    }
}

#[test]
fn a_program_has_its_game_in_place_of_the_demo_and_can_pack_another() {
    let desk = desk_with_game("../wall.png");
    desk.run("pack source/game/my.toml --for program -o mine");
    fs::remove_dir_all(desk.path("source")).unwrap();
    let run = |program: &str, line: &str| {
        let output =
            Command::new(desk.path(program)).args(line.split(' ')).current_dir(desk.path("")).output();
        assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    };
    run("mine", "render --level 2 --size 64x40 --fullbright -o view.png");
    assert_eq!(middle(&desk.image("view.png")), BLUE);
    assert_eq!(middle(&desk.view("mine")), RED);

    // As signing does.
    let unsigned = desk.read("mine");
    desk.write("mine", [&unsigned[..], &[7; 9000]].concat());
    ["check", "convert -o own.toml", "pack -o own.zip"].into_iter().for_each(|line| run("mine", line));
    assert!(unsigned.ends_with(&desk.read("own.zip")));
    run("mine", "pack room.toml --for program -o second");
    desk.run("pack room.toml --for program -o third");
    assert!(desk.read("second") == desk.read("third"));
    desk.refuses("pack room.toml --for program --player view.png -o fourth", "not a Skycaster program");
    assert!(!desk.path("fourth").exists());
}

#[test]
fn a_web_folder_needs_the_player_and_replaces_only_an_earlier_one() {
    let desk = Desk::new();
    desk.refuses("pack room.toml --for web --player web -o site", "`tools/web web` builds it");
    assert!(!desk.path("site").exists());
    for name in ["index.html", "player.css", "player.js", "skycaster.wasm"] {
        desk.write(&format!("web/player/{name}"), name);
    }
    for _ in 0..2 {
        desk.run("pack room.toml --for web --player web -o site");
    }
    assert_eq!(
        (desk.read("site/player.js"), middle(&desk.view("site/game.zip"))),
        ("player.js".into(), GREEN)
    );
    desk.write("blog/index.html", "precious");
    desk.refuses("pack room.toml --for web --player web -o blog", "give another folder");
    assert_eq!(desk.read("blog/index.html"), b"precious");
}

#[test]
fn no_output_replaces_a_zip_that_an_input_lies_in_and_a_damaged_one_is_named() {
    let (desk, zip) = (Desk::new(), zip_of(&[("wall.ppm", b"P3 1 1 9 9 0 0\n")]));
    desk.write("art.zip", &zip);
    desk.write("red.toml", ROOM.replace("#00ff00", "art.zip/wall.ppm"));
    assert_eq!(middle(&desk.view("red.toml")), RED);
    desk.refuses("pack red.toml -o art.zip", "reads that file");
    desk.write("art.zip", &zip[..40]);
    desk.refuses("check red.toml", "art.zip: the zip is cut off");
}
