//! What a command wrote, and from what. Receipts are kept in the user's cache, and one that is lost or cannot
//! be written costs only a `.bak`.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde_json::{Value, json};

use crate::{Result, report};

/// Stands for some bytes.
#[derive(Clone, Copy, PartialEq)]
pub struct Digest(u64);

impl Digest {
    pub fn of(path: &Path) -> io::Result<Self> {
        let (mut file, mut hasher) =
            (BufReader::with_capacity(1 << 16, File::open(path)?), DefaultHasher::new());
        while let bytes @ [_, ..] = file.fill_buf()? {
            hasher.write(bytes);
            let count = bytes.len();
            file.consume(count);
        }
        Ok(Self(hasher.finish()))
    }
}

pub struct Receipt {
    digest: Digest,
    /// Each with its [`stamp`].
    sources: Vec<(PathBuf, String)>,
}

impl Receipt {
    pub fn read(output: &Path) -> Option<Self> {
        let fields: Value = serde_json::from_slice(&fs::read(place(output)?).ok()?).ok()?;
        let sources = serde_json::from_value(fields.get("sources")?.clone()).ok()?;
        Some(Self { digest: Digest(fields.get("digest")?.as_u64()?), sources })
    }

    pub fn write(output: &Path, sources: &[PathBuf]) {
        let sources: Vec<_> = sources.iter().map(|path| (path.to_string_lossy(), stamp(path))).collect();
        if let (Some(place), Ok(Digest(digest))) = (place(output), Digest::of(output)) {
            let _ = fs::write(place, json!({ "digest": digest, "sources": sources }).to_string());
        }
    }

    /// Whether the file is still as it was written, and each of its sources is either untouched or one of
    /// `sources`, from which its next version is being made.
    pub fn covers(&self, digest: Digest, sources: &[PathBuf]) -> bool {
        let is_at_hand =
            |(path, then): &(PathBuf, String)| stamp(path).as_ref() == Some(then) || sources.contains(path);
        self.digest == digest && self.sources.iter().all(is_at_hand)
    }

    /// Fails if another copy of the program has the lock for this output.
    pub fn lock(output: &Path) -> Result<Option<File>> {
        let file = place(output).and_then(|place| File::create(place.with_extension("lock")).ok());
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => {
                Err(report::in_file(output, "another Skycaster is writing it; give another name"))
            }
            _ => Ok(file),
        }
    }
}

/// Where the receipt for an output is kept.
fn place(output: &Path) -> Option<PathBuf> {
    let in_folder =
        || Some(std::path::absolute(output).ok()?.parent()?.canonicalize().ok()?.join(output.file_name()?));
    let (real, mut hasher) = (output.canonicalize().ok().or_else(in_folder)?, DefaultHasher::new());
    hasher.write(real.as_os_str().as_encoded_bytes());
    let folder = dirs::cache_dir()?.join("skycaster/receipts");
    fs::create_dir_all(&folder).ok()?;
    Some(folder.join(format!("{:016x}.json", hasher.finish())))
}

/// What changes when a file is edited.
fn stamp(path: &Path) -> Option<String> {
    let file = path.metadata().ok()?;
    Some(format!("{} {}", file.len(), file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos()))
}
