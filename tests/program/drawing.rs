//! `render`, `bench` and the `sky` commands.

use crate::desk::{BLUE, Desk, GREEN, RED, ROOM, YELLOW, middle};

#[test]
fn the_demo_is_drawn_from_any_folder_at_the_default_size() {
    let desk = Desk::new();
    let printed = desk.run("render -o demo.png");
    assert_eq!((printed.out.as_str(), printed.err.as_str()), ("", ""));
    assert_eq!(desk.image("demo.png").dimensions(), (1280, 720));
}

#[test]
fn the_flags_place_the_camera() {
    let desk = Desk::new();
    let views = [
        ("", GREEN),
        ("--heading 0", RED),
        ("--heading -90", YELLOW),
        ("--heading 540", BLUE),
        ("--at -2,3.5", YELLOW),
        ("--pitch -60", [128; 3]),
        ("--at 3.5,3.5,3 --pitch -45", GREEN),
    ];
    for (flags, color) in views {
        assert_eq!(middle(&desk.view(&format!("room.toml {flags}"))), color, "{flags}");
    }
    let wall = desk.view("room.toml --fov 90 --at 4,3.5");
    assert_eq!((0..40).filter(|&y| wall[(32, y)].0 == GREEN).count(), 16);
}

#[test]
fn without_z_the_eye_stands_on_the_floor() {
    let desk = Desk::new();
    desk.write("raised.toml", ROOM.replace("floor =", "floor_height = 0.25, floor ="));
    assert_eq!(desk.view("raised.toml --at 2,2"), desk.view("raised.toml --at 2,2,0.75"));
}

#[test]
fn sky_replaces_the_whole_table_and_time_moves_a_drifting_one() {
    let desk = Desk::new();
    desk.write("drifting.toml", format!("{ROOM}[sky]\nimage = 'night'\ndrift = 10\n"));
    assert_ne!(desk.view("drifting.toml --time 3"), desk.view("drifting.toml"));
    assert_eq!(desk.view("drifting.toml --time 3 --sky ember"), desk.view("room.toml"));
}

#[test]
fn kernels_and_threads_draw_the_same_file() {
    let desk = Desk::new();
    desk.run("render --size 161x99 -o a.png --kernel scalar --threads 1");
    desk.run("render --size 161x99 -o b.png --threads 3");
    desk.run("render --size 161x99 -o c.png --no-mipmaps");
    assert_eq!(desk.read("a.png"), desk.read("b.png"));
    assert_ne!(desk.read("a.png"), desk.read("c.png"));
}

#[test]
fn bench_reports_what_it_ran() {
    let report = Desk::new().json("bench room.toml --frames 7 --size 64x48 --threads 2 --kernel scalar");
    assert_eq!(
        ["frames", "width", "height", "threads"].map(|key| report[key].as_u64().unwrap()),
        [7, 64, 48, 2]
    );
    assert_eq!(report["kernel"], "scalar");
    let [mean, median, p99] = ["mean_ms", "median_ms", "p99_ms"].map(|key| report[key].as_f64().unwrap());
    assert!(0.0 < median && median <= p99 && mean <= p99);
}

#[test]
fn a_sky_converts_to_each_layout_and_changes_hue() {
    let desk = Desk::new();
    desk.paint("red.png", (64, 16), RED);
    desk.run("sky convert red.png --to cube --size 8 -o cube");
    desk.run("sky convert cube --to strip --hue 120 -o strip.png");
    desk.run("sky convert cube --to panorama --size 32x16 --hue -120 -o dome.png");
    for (name, size, color) in
        [("cube/ny.png", (8, 8), RED), ("strip.png", (512, 128), GREEN), ("dome.png", (32, 16), BLUE)]
    {
        let image = desk.image(name);
        assert_eq!((image.dimensions(), middle(&image)), (size, color), "{name}");
    }
}

#[test]
fn a_baked_sky_has_each_wall_on_its_face() {
    let desk = Desk::new();
    desk.run("sky bake room.toml --at 3.5,3.5,0.5 --size 16 --fullbright -o baked");
    for (face, color) in [("pz", RED), ("px", GREEN), ("nz", BLUE), ("nx", YELLOW), ("ny", [128; 3])] {
        assert_eq!(middle(&desk.image(&format!("baked/{face}.png"))), color, "{face}");
    }
}
