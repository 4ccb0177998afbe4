//! What a level looks like.

use skycaster::Map;

use super::*;
use crate::wad::{LOWER_UNPEGGED, UPPER_UNPEGGED, patch};

/// A hall, and at x = 256 a step up to 32 under a ceiling at 96.
fn stepped() -> Level {
    Level::row(&[Sector::new(0, 128), Sector::new(0, 128), Sector::new(32, 96)])
}

#[test]
fn all_three_formats_show_each_surface_in_its_place() {
    let mut level = stepped();
    level.thing(2035, [192, 96]);
    let views = FORMATS.map(|format| {
        let game = load(&pwad(&level, format));
        assert_eq!(game.warnings(), []);
        let eye = game.world(0).unwrap().start_camera();
        assert_eq!((eye.x, eye.y, eye.z, eye.heading), (2.0, 2.0, 0.76875, 90.0));
        view(&game)
    });
    assert!(views[0] == views[1] && views[0] == views[2]);
    let places = [[160, 64, 0], [256, 64, 16], [384, 64, 64], [256, 64, 112], [200, 64, 128], [192, 96, 16]];
    assert_eq!(places.map(|place| seen(&views[0], place)), [GREY, GREEN, RED, BLUE, WHITE, GREEN]);
    assert_ne!(seen(&views[0], [192, 32, 4]), GREEN);
}

#[test]
fn textures_follow_their_offsets_and_pegs() {
    // Each is the colour of the north half, at the heights 16 and 112.
    for (flags, offset, expected) in [
        (0, [0, 0], [RED, BLUE]),
        (UPPER_UNPEGGED, [0, 0], [RED, RED]),
        (LOWER_UNPEGGED, [0, 0], [BLUE, BLUE]),
        (0, [64, 0], [GREEN, YELLOW]),
        (0, [0, 64], [BLUE, RED]),
    ] {
        let mut level = stepped();
        let line = level.east_of(1);
        let side = line.sides[0].as_mut().unwrap();
        (side.textures, side.offset, line.flags) = (["QUARTERS", "-", "QUARTERS"], offset, flags);
        for format in FORMATS {
            let view = view(&load(&pwad(&level, format)));
            assert_eq!(
                [16, 112].map(|z| seen(&view, [256, 96, z])),
                expected,
                "{flags} {offset:?} {format:?}"
            );
        }
    }
}

#[test]
fn no_upper_wall_is_drawn_between_two_skies() {
    let mut level = stepped();
    level.east_of(1).sides[0].as_mut().unwrap().textures[0] = "YELLOW";
    level.sectors[..2].iter_mut().for_each(|sector| sector.flats[1] = "F_SKY1");
    let colors = |level: &Level| {
        let view = view(&load(&pwad(level, Format::Doom)));
        [[256, 64, 112], [200, 64, 128]].map(|place| seen(&view, place))
    };
    assert_eq!(colors(&level), [YELLOW, BLUE]);
    level.sectors[2].flats[1] = "F_SKY1";
    assert_eq!(colors(&level), [BLUE, BLUE]);
}

#[test]
fn light_diminishes_as_dooms_does() {
    let mut level = Level::hall(2);
    level.sectors.iter_mut().for_each(|sector| sector.light = 128);
    let view = draw(&load(&pwad(&level, Format::Doom)).world(0).unwrap(), false);
    // The far wall is 192 away and runs north and south, so its light counts as 144.
    let expected = 255.0 * (1.0 - ((15.0 - 9.0) * 4.0 - 1280.0 / 192.0) / 32.0);
    let red = f64::from(seen(&view, [256, 64, 41]) >> 16);
    assert!((red - expected).abs() < 5.0, "{red} should be {expected}");
}

#[test]
fn a_pwad_s_pictures_come_before_its_iwad_s_and_its_flats_animate() {
    let mut level = Level::hall(2);
    level.sectors.iter_mut().for_each(|sector| sector.flats[0] = "NUKAGE1");
    let wad = pwad(&level, Format::Doom).walls(&[("RED", patch([8, 8], |_, _| 4))]).lump("FF_START", []);
    let wad = wad.lump("NUKAGE1", [1; 4096]).lump("NUKAGE2", [2; 4096]).lump("NUKAGE3", [3; 4096]);
    let mut world = load(&wad.lump("FF_END", [])).world(0).unwrap();
    for (tics, floor) in [(4.0, RED), (12.0, GREEN), (20.0, BLUE), (28.0, RED)] {
        world.set_time(tics / 35.0);
        assert_eq!(
            [[256, 64, 41], [160, 64, 0]].map(|place| seen(&draw(&world, true), place)),
            [YELLOW, floor]
        );
    }
}

#[test]
fn a_converted_level_draws_the_same_and_finds_its_iwad_by_itself() {
    let (folder, mut level) = (tempfile::tempdir().unwrap(), stepped());
    (level.sectors[1].flats[1], level.sectors[2].light) = ("F_SKY1", 144);
    level.east_of(1).sides[0].as_mut().unwrap().textures = ["OWN", "-", "QUARTERS"];
    level.thing(3001, [200, 40]);
    let path = |name: &str| folder.path().join(name);
    ["far", "out"].iter().for_each(|name| std::fs::create_dir(path(name)).unwrap());
    let wad = pwad(&level, Format::Doom).walls(&[("OWN", patch([8, 8], |x, _| x as u8 % 6))]);
    std::fs::write(path("a.wad"), wad.bytes()).unwrap();
    std::fs::write(path("far/base.wad"), Wad::iwad().bytes()).unwrap();
    let game = load_from(&Assets::folder(&folder), "a.wad", |it| it.iwad = Some("far/base.wad".into()));
    game.levels()[0].save(path("out/a.toml")).unwrap();
    let copy = Map::load(path("out/a.toml")).unwrap();
    assert_eq!([game.warnings(), copy.warnings()].concat(), []);
    assert!(copy.files().iter().any(|file| file.ends_with("far/base.wad")));
    assert!(draw(&World::new(&copy).unwrap(), false) == draw(&game.world(0).unwrap(), false));
}

#[test]
fn a_lone_patch_is_at_the_top_whatever_its_offset() {
    let halves = patch([8, 128], |_, y| if y < 64 { 2 } else { 4 });
    let mut wad = pwad(&Level::hall(2), Format::Doom).walls(&[("RED", halves)]);
    wad.bytes_of("TEXTURE1")[32..34].copy_from_slice(&(-64_i16).to_le_bytes());
    let view = view(&load(&wad));
    assert_eq!([96, 32].map(|z| seen(&view, [256, 64, z])), [GREEN, YELLOW]);
}
