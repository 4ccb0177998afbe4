//! Loading the game again whenever one of its files is saved, away from the frame loop.
//!
//! Files are polled by name. That sees every way of saving, renames included, on any file system.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use skycaster::game::Game;

use crate::cli::Level;
use crate::{Result, report};

const POLL: Duration = Duration::from_millis(15);
/// How many polls a file that fails to load must stay still for, since an image's encoder pauses as it writes.
const PATIENCE: u32 = 8;
/// A level of thousands of files is polled less often, to spend at most 1/10 of a core on it.
const REST_FOR_WORK: u32 = 10;

pub struct Reload {
    pub loaded: Result<Game>,
    pub warnings: Vec<String>,
}

pub struct Watcher {
    reloads: Receiver<Reload>,
    /// A game that has loaded, while its level is being built.
    building: Option<JoinHandle<Reload>>,
}

impl Watcher {
    pub fn start(level: Level, files: Vec<PathBuf>) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let loaded = stamps(but_own_folder(&level, files));
        // A map that came through a pipe cannot be read again.
        if !loaded.is_empty() && special_map(&level).is_none() {
            thread::Builder::new().name("reload".into()).spawn(move || watch(&level, loaded, &sender))?;
        }
        Ok(Self { reloads: receiver, building: None })
    }

    /// The next new version, once the `level` that is being played has been built in it.
    pub fn take(&mut self, level: impl FnOnce() -> usize) -> Option<Reload> {
        if let Some(reload) = self.building.is_none().then(|| self.reloads.try_recv().ok()).flatten() {
            let level = level();
            // The game keeps what is built, and a failure is met again when it is played.
            self.building = Some(thread::spawn(move || {
                let _ = reload.loaded.as_ref().map(|game| game.world(level));
                reload
            }));
        }
        self.building.take_if(|thread| thread.is_finished())?.join().ok()
    }
}

/// A file's modification time, size and identity, if it exists.
type Stamp = Option<(Option<SystemTime>, u64, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len(), identity(&file)))
}

#[cfg(unix)]
fn identity(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(file)
}

#[cfg(not(unix))]
fn identity(_: &Metadata) -> u64 {
    0
}

fn stamps(files: impl IntoIterator<Item = PathBuf>) -> Vec<(Stamp, PathBuf)> {
    files.into_iter().map(|path| (stamp(&path), path)).collect()
}

/// A folder that is played as a game also changes when a recording or a screenshot is saved in it.
fn but_own_folder(level: &Level, files: Vec<PathBuf>) -> impl Iterator<Item = PathBuf> {
    files.into_iter().filter(|path| level.map.as_ref() != Some(path) || !path.is_dir())
}

fn watch(level: &Level, mut loaded: Vec<(Stamp, PathBuf)>, sender: &Sender<Reload>) {
    let (mut seen, mut rest) = (loaded.clone(), POLL);
    loop {
        thread::sleep(rest);
        let began = Instant::now();
        let now = stamps(seen.iter().map(|(_, path)| path.clone()));
        rest = POLL.max(began.elapsed() * REST_FOR_WORK);
        // A file that is still changing is half written, so a change must last for two polls.
        if now != seen {
            seen = now;
        } else if seen != loaded {
            let mut warnings = Vec::new();
            let result = match special_map(level) {
                Some(path) => Err(report::in_file(path, "is not a regular file")),
                None => level.load_reporting(None, &mut |warning| warnings.push(warning)),
            };
            if result.is_err() && changes_soon(&now) {
                continue;
            }
            // Stamps from before the load are kept, so that a save during it is noticed.
            let fresh = |path: PathBuf| {
                now.iter().find(|known| known.1 == path).cloned().unwrap_or_else(|| (stamp(&path), path))
            };
            seen = but_own_folder(level, files_to_watch(level, &result, &now)).map(fresh).collect();
            loaded = seen.clone();
            if sender.send(Reload { loaded: result, warnings }).is_err() {
                return;
            }
        }
    }
}

/// The map, if it is a pipe or a device, whose reading could block for ever. Loading refuses any
/// other file of that sort.
fn special_map(level: &Level) -> Option<&Path> {
    level.map.as_deref().filter(|path| path.exists() && !path.is_file() && !path.is_dir())
}

fn changes_soon(files: &[(Stamp, PathBuf)]) -> bool {
    (0..PATIENCE).any(|_| {
        thread::sleep(POLL);
        files.iter().any(|(known, path)| stamp(path) != *known)
    })
}

/// After a failure, this includes an image that the map names and that is yet to be made or mended.
fn files_to_watch(level: &Level, result: &Result<Game>, watched: &[(Stamp, PathBuf)]) -> Vec<PathBuf> {
    let mut files = match result {
        Ok(game) => return game.files().into(),
        Err(_) => watched.iter().map(|(_, path)| path.clone()).collect::<Vec<_>>(),
    };
    let salvaged = level
        .map
        .as_ref()
        .filter(|_| special_map(level).is_none())
        .and_then(|path| Game::inspect_with(&Default::default(), path, &level.loading.options(None)).0);
    files.extend(salvaged.iter().flat_map(|game| game.files().to_vec()));
    files.sort();
    files.dedup();
    files
}
