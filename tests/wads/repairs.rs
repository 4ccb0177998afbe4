//! Untidy levels load, with one warning for each kind of repair.

use skycaster::game::Key;

use super::*;
use crate::wad::Side;

/// Spoils a hall of three rooms. It must give that one warning, and the player must get as far east as `x`.
#[track_caller]
fn assert_mended(warning: &str, x: f64, spoil: impl Fn(&mut Level)) {
    let mut level = Level::hall(3);
    spoil(&mut level);
    for format in FORMATS {
        let game = load(&pwad(&level, format));
        assert_eq!(game.warnings().iter().map(|it| it.message()).collect::<Vec<_>>(), [warning]);
        let eye = play(&game, 0).hold(Key::Up, 120).status().camera;
        let stop = (eye.x - 1.0) * 64.0 + 16.0;
        assert!((stop - x).abs() < 1.0 && (eye.z - 0.76875).abs() < 0.1, "{format:?} ends at {eye:?}");
    }
}

#[test]
fn a_sector_that_does_not_close_is_closed() {
    assert_mended("sectors that do not close: 2, first sector 1 in MAP01", 384.0, |level| {
        level
            .lines
            .retain(|line| line.ends != [[128, 128], [256, 128]] && line.ends != [[384, 128], [384, 0]]);
    });
}

#[test]
fn a_line_of_no_length_is_left_out() {
    assert_mended("lines with no length or no side: 1, first line 10 in MAP01", 384.0, |level| {
        let mut line = level.lines[0].clone();
        line.ends = [[100, 64]; 2];
        level.lines.push(line);
    });
}

#[test]
fn a_sector_that_refers_to_itself_can_be_crossed() {
    assert_mended("sectors that refer to themselves: 1, first sector 3 in MAP01", 384.0, |level| {
        level.room(&[[160, 32], [160, 96], [224, 96], [224, 32]], Sector::new(0, 128));
        for line in &mut level.lines[10..] {
            let side = Some(Side { sector: 3, textures: ["-"; 3], offset: [0; 2] });
            (line.sides, line.flags) = ([side.clone(), side], 0);
        }
    });
}

#[test]
fn a_floor_above_its_ceiling_is_a_wall() {
    assert_mended("sectors whose floor is above the ceiling: 1, first sector 2 in MAP01", 256.0, |level| {
        level.sectors[2].heights = [72, 64];
    });
}

#[test]
fn a_step_with_no_texture_still_stops_the_player() {
    assert_mended("steps and walls with no texture: 1, first line 5 in MAP01", 256.0, |level| {
        level.sectors[2].heights[0] = 25;
        level.east_of(1).sides[0].as_mut().unwrap().textures = ["-"; 3];
    });
}

#[test]
fn missing_pictures_have_stand_ins() {
    assert_mended("textures that are in no WAD or are damaged: 1, first NOWHERE in MAP01", 384.0, |level| {
        level.sectors.iter_mut().for_each(|sector| sector.flats[0] = "NOWHERE");
    });
    assert_mended("sprites that are in no WAD or are damaged: 1, first CAND-A in MAP01", 384.0, |level| {
        level.thing(34, [200, 64]);
    });
}

#[test]
fn things_that_are_unknown_or_outside_are_left_out() {
    assert_mended("things of no known kind: 1, first thing 1, of type 777, in MAP01", 384.0, |level| {
        level.thing(777, [200, 64]);
    });
    assert_mended("things outside every sector: 1, first thing 1 in MAP01", 384.0, |level| {
        level.thing(2035, [200, -64]);
    });
}

#[test]
fn a_level_with_no_start_has_another() {
    assert_mended("levels with no start for player 1: 1, first moved to 64,64 in MAP01", 384.0, |level| {
        level.things[0].number = 11;
    });
    let game = load(&pwad(&Level { things: Vec::new(), ..Level::hall(1) }, Format::Doom));
    assert_eq!((game.levels()[0].start.x, game.levels()[0].start.y), (2.0, 2.0));
}

#[test]
fn with_no_iwad_one_warning_says_how_to_get_one() {
    let mut level = Level::hall(2);
    level.thing(3001, [200, 64]);
    let game = load_from(&Assets::memory([("a.wad", pwad(&level, Format::Doom).bytes())]), "a.wad", |_| {});
    assert!(
        matches!(game.warnings(), [only] if only.to_string().contains("Freedoom")),
        "{:?}",
        game.warnings()
    );
    assert_eq!(kinds(&game), ["imp"]);
}

#[test]
fn the_last_of_several_starts_counts() {
    assert_mended("more starts for player 1 (voodoo dolls): 1, first thing 0 in MAP01", 384.0, |level| {
        level.things[0].angle = 180;
        level.thing(1, [200, 64]);
    });
}
