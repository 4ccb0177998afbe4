//! Skycaster against dsda-doom's software renderer, on Freedoom 2.
//!
//! Both turn on the same three spots of each level, with no monsters, on one thread. Name some levels to
//! race on those alone: `cargo bench --bench race -- MAP01 MAP12`. It needs Linux, `perf`, and the
//! packages `dsda-doom` and `freedoom`.

mod wad;

use std::fs;
use std::path::Path;
use std::process::Command;

const DOOM: &str = "/usr/games/dsda-doom";
const IWAD: &str = "/usr/share/games/doom/freedoom2.wad";
/// Each size, with Doom's field of view there and the turns that Doom makes.
const SIZES: [(&str, u32, usize); 3] = [("320x240", 90, 6), ("640x480", 90, 6), ("1920x1080", 106, 2)];
/// Doom turns by two 256ths of a circle in each tic.
const TICS_A_TURN: usize = 128;
const SAMPLES_A_MS: usize = 4;

fn output(command: &mut Command) -> String {
    let done = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    [done.stdout, done.stderr].iter().map(|bytes| String::from_utf8_lossy(bytes)).collect()
}

/// Milliseconds a frame in Doom's own code, less those of the same tics with nothing drawn. So neither its
/// game nor its copy to a window counts against it.
fn doom_ms(folder: &Path, level: &str, size: &str, turns: usize) -> f64 {
    let (number, tics) = (level[3..].parse().unwrap(), turns * TICS_A_TURN);
    let heading = [109, 2, 1, number, 0, 0, 0, 1, 0, 1, 0, 0, 0];
    fs::write(folder.join("turn.lmp"), [&heading[..], &[0, 0, 2, 0].repeat(tics), &[0x80]].concat()).unwrap();
    let [drawing, idle] = ["", "-nodraw"].map(|flag| {
        fs::write(folder.join("doom.cfg"), "screenblocks 11\nhud_displayed 0\nhudadd_demoprogressbar 0\nrender_wipescreen 0\n").unwrap();
        let words = format!(
            "record -q -o perf.data -e cpu-clock -F {SAMPLES_A_MS}000 {DOOM} -iwad {IWAD} -file spot.wad -config doom.cfg \
             -timedemo turn.lmp -nomusic -nosound -vidmode sw -window -geom {size} {flag}"
        );
        let quiet = [("SDL_VIDEODRIVER", "dummy"), ("SDL_RENDER_DRIVER", "software"), ("SDL_FRAMEBUFFER_ACCELERATION", "0")];
        let log = output(Command::new("perf").args(words.split_whitespace()).envs(quiet).env("HOME", folder).current_dir(folder));
        assert!(log.contains("Timed"), "dsda-doom failed: {log}");
        let report = output(Command::new("perf").args("report -i perf.data --stdio -n --sort dso".split(' ')).current_dir(folder));
        let own = report.lines().find(|line| line.trim_end().ends_with(" dsda-doom")).expect("perf saw dsda-doom");
        own.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap()
    });
    (drawing - idle) / (SAMPLES_A_MS * tics) as f64
}

fn our_ms(folder: &Path, size: &str, fov: u32) -> f64 {
    let words = format!(
        "bench spot.wad --iwad {IWAD} --no-monsters --json --threads 1 --kernel avx2 --frames 256 --size {size} --fov {fov}"
    );
    let said =
        output(Command::new(env!("CARGO_BIN_EXE_skycaster")).args(words.split(' ')).current_dir(folder));
    let timing = said.lines().next().and_then(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    timing.and_then(|timing| timing["mean_ms"].as_f64()).unwrap_or_else(|| panic!("Skycaster failed: {said}"))
}

fn main() {
    let (folder, names) = (
        tempfile::tempdir().unwrap(),
        std::env::args().filter(|word| word.starts_with("MAP")).collect::<Vec<_>>(),
    );
    let mut times = SIZES.map(|_| Vec::new());
    for level in
        wad::levels(Path::new(IWAD)).iter().filter(|level| names.is_empty() || names.contains(&level.name))
    {
        for (number, spot) in level.spots().into_iter().enumerate() {
            fs::write(folder.path().join("spot.wad"), level.starting_at(spot)).unwrap();
            let place = format!("{} spot {number}", level.name);
            for ((size, fov, turns), times) in SIZES.into_iter().zip(&mut times) {
                let (doom, ours) =
                    (doom_ms(folder.path(), &level.name, size, turns), our_ms(folder.path(), size, fov));
                println!(
                    "{place}, {size}: dsda-doom {doom:.3} ms, Skycaster {ours:.3} ms, {:.2} times as fast",
                    doom / ours
                );
                times.push((doom, ours, place.clone()));
            }
        }
    }
    for ((size, ..), mut times) in SIZES.into_iter().zip(times) {
        times.sort_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
        let mean = |of: fn(&(f64, f64, String)) -> f64| {
            (times.iter().map(|it| of(it).ln()).sum::<f64>() / times.len() as f64).exp()
        };
        let (doom, ours, [worst, best]) = (
            mean(|it| it.0),
            mean(|it| it.1),
            [times.first(), times.last()].map(|it| it.expect("no such level")),
        );
        println!(
            "{size}: dsda-doom {doom:.3} ms, Skycaster {ours:.3} ms, {:.2} times as fast, from {:.2} at {} to {:.2} at {}",
            doom / ours,
            worst.0 / worst.1,
            worst.2,
            best.0 / best.1,
            best.2
        );
    }
}
