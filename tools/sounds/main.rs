//! Synthesises all of Skycaster's sounds and music from fixed seeds.
//!
//! Run `cargo run --release --example sounds [FOLDER]`; the default folder is
//! `textures/sounds`. It needs `oggenc`. Each sound is a [`clip`] made of the parts in [`signal`],
//! and [`master`] brings it to its level.

mod ambience;
mod clip;
mod instruments;
mod level;
mod master;
mod music;
mod player;
mod reverb;
mod score;
mod signal;
mod voices;
mod weapons;

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use clip::Clip;
use master::Track;

/// A name, its maker, and its peak as a share of full scale.
type Sound = (&'static str, fn() -> Clip, f64);

/// Sounds with little decay get lower peaks, so as to seem no louder than the rest.
const EFFECTS: &[Sound] = &[
    ("step", player::step, 0.22),
    ("land", player::land, 0.6),
    ("hurt", voices::hurt, 0.7),
    ("die", voices::die, 0.7),
    ("pickup", player::pickup, 0.6),
    ("chime", player::chime, 0.65),
    ("teleport", player::teleport, 0.65),
    ("win", player::win, 0.7),
    ("door", level::door, 0.65),
    ("lift", level::lift, 0.6),
    ("grind", level::grind, 0.7),
    ("locked", level::locked, 0.7),
    ("switch", level::switch, 0.7),
    ("zap", weapons::zap, 0.65),
    ("bang", weapons::bang, 0.75),
    ("whoosh", weapons::whoosh, 0.7),
    ("boom", weapons::boom, 0.75),
    ("bite", weapons::bite, 0.7),
    ("thud", weapons::thud, 0.7),
    ("growl", voices::growl, 0.7),
    ("yelp", voices::yelp, 0.65),
    ("groan", voices::groan, 0.7),
    ("chitter", voices::chitter, 0.65),
    ("squeak", voices::squeak, 0.55),
    ("roar", voices::roar, 0.75),
    ("screech", voices::screech, 0.55),
    ("clank", player::clank, 0.6),
    ("surge", player::surge, 0.65),
];

const LOOPS: &[Sound] = &[
    ("wind", ambience::wind, 0.25),
    ("fire", ambience::fire, 0.32),
    ("water", ambience::water, 0.28),
    ("hum", ambience::hum, 0.16),
    ("dirge", music::dirge, 0.3),
    ("march", music::march, 0.35),
    ("lullaby", music::lullaby, 0.3),
];

/// Ogg Vorbis is a sixth of the size of WAV, and a web page has to fetch every sound.
fn write_ogg(path: &Path, track: Track) -> Result<(), Box<dyn Error>> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    let mut encoder = Command::new("oggenc");
    encoder.args(["--quiet", "--quality=4", "--serial=1", "--raw", "--raw-chan=1"]);
    encoder.arg(format!("--raw-rate={}", track.rate)).arg("-o").arg(path).arg("-").stdin(Stdio::piped());
    let mut encoder =
        encoder.spawn().map_err(|cause| format!("oggenc, from vorbis-tools, cannot be run: {cause}"))?;
    let bytes: Vec<_> = track.samples.into_iter().flat_map(i16::to_le_bytes).collect();
    encoder.stdin.take().ok_or("oggenc has no input")?.write_all(&bytes)?;
    if encoder.wait()?.success() { Ok(()) } else { Err("oggenc failed".into()) }
}

fn main() -> ExitCode {
    let folder = PathBuf::from(env::args_os().nth(1).unwrap_or("textures/sounds".into()));
    let effects = EFFECTS.iter().map(|&(name, make, peak)| (name, master::effect(make(), peak)));
    let loops = LOOPS.iter().map(|&(name, make, peak)| (name, master::endless(make(), peak)));
    for (name, track) in effects.chain(loops) {
        let path = folder.join(name).with_extension("ogg");
        if let Err(error) = write_ogg(&path, track) {
            eprintln!("cannot write {}: {error}", path.display());
            return ExitCode::FAILURE;
        }
        println!("{}", path.display());
    }
    ExitCode::SUCCESS
}
