//! Settings and saved games, in the platform's usual folders.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use skycaster::game::Storage;
use skycaster::{Assets, Draft, ErrorKind};

/// The file whose lock a copy of the program holds while it changes any other.
const LOCK: &str = ".lock";

pub struct Folders;

fn folder_for(name: &str) -> io::Result<PathBuf> {
    let folder = if name == "settings.toml" { dirs::config_dir() } else { dirs::data_dir() };
    Ok(folder
        .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no home folder"))?
        .join("skycaster"))
}

fn as_io(error: skycaster::Error) -> io::Error {
    let kind =
        if error.kind() == ErrorKind::NotFound { io::ErrorKind::NotFound } else { io::ErrorKind::Other };
    io::Error::new(kind, error.problems()[0].summary())
}

impl Storage for Folders {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        Assets::folder(folder_for(name)?).read(name).map_err(as_io)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let folder = folder_for(name)?;
        fs::create_dir_all(&folder)?;
        let mut draft = Draft::new(folder.join(name)).map_err(as_io)?;
        draft.write_all(bytes)?;
        draft.commit().map_err(as_io)
    }

    fn names(&mut self) -> Vec<String> {
        let entries = folder_for("").and_then(fs::read_dir).into_iter().flatten();
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
    }

    fn now(&mut self) -> Option<u64> {
        UNIX_EPOCH.elapsed().ok().map(|time| time.as_secs())
    }

    fn lock(&mut self) -> Option<Box<dyn Send>> {
        let folder = folder_for(LOCK).ok()?;
        let file = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(LOCK))).ok()?;
        file.lock().ok().map(|()| Box::new(file) as _)
    }
}
