//! The same keys in dsda-doom. `.ci/run` installs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::*;
use crate::trials::{self, Press, Trial};

/// Doom's own header, or Boom's for a level that needs that, and then four bytes for each tic.
fn demo(trial: &Trial) -> Vec<u8> {
    let map = trial.map[3..].parse().unwrap();
    let header = match trial.level.lines.iter().any(|line| line.special > 141) {
        false => vec![109, 2, 1, map, 0, 0, 0, 0, 0, 1, 0, 0, 0],
        true => [&b"\xca\x1dBoom\xe6\0"[..], &[2, 1, map, 0, 0], &[0; 64], &[1], &[0; 31]].concat(),
    };
    let tics = trial.presses.iter().flat_map(|press| match *press {
        Press::Walk(tics) => [25, 0, 0, 0].repeat(tics as usize),
        Press::Wait(tics) => [0; 4].repeat(tics as usize),
        Press::Use => vec![0, 0, 0, 2, 0, 0, 0, 0],
        Press::Fire => [0, 0, 0, 1].repeat(6),
    });
    header.into_iter().chain(tics).chain([0x80]).collect()
}

fn is_won_in_dsda_doom(trial: &Trial, folder: &Path) -> bool {
    // It refuses a texture that Freedoom lacks.
    let mut level = trial.level.clone();
    for sector in &mut level.sectors {
        sector.flats = sector.flats.map(|flat| if flat == "GREY" { "FLOOR4_8" } else { "CEIL3_5" });
    }
    for side in level.lines.iter_mut().flat_map(|line| &mut line.sides).flatten() {
        side.textures = side.textures.map(|wall| if wall == "-" { wall } else { "STARTAN3" });
    }
    fs::write(folder.join("bare.wad"), Wad::default().level(trial.map, &level, Format::Doom).bytes())
        .unwrap();
    fs::write(folder.join("keys.lmp"), demo(trial)).unwrap();
    fs::write(folder.join("levelstat.txt"), "").unwrap();
    let run = |words: &str| {
        let mut words = words.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("SDL_VIDEODRIVER", "dummy").env("HOME", folder).current_dir(folder);
        let done = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned()
    };
    run("zdbsp -o built.wad bare.wad");
    let log = run(
        "/usr/games/dsda-doom -iwad /usr/share/games/doom/freedoom2.wad -file built.wad -timedemo keys.lmp -levelstat -nodraw -nosound -nomusic",
    );
    assert!(log.contains("Timed"), "{}: {log}", trial.name);
    fs::read_to_string(folder.join("levelstat.txt")).unwrap().contains(trial.map)
}

#[test]
#[ignore = "it needs Debian's packages `dsda-doom`, `zdbsp` and `freedoom`"]
fn dsda_doom_wins_and_loses_the_same_trials() {
    let folder = tempfile::tempdir().unwrap();
    let differing = trials::all().into_iter().filter(|it| is_won_in_dsda_doom(it, folder.path()) != it.wins);
    assert_eq!(differing.map(|trial| trial.name).collect::<Vec<_>>(), [""; 0]);
}
