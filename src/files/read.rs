//! Reading a file within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};

pub struct Text {
    pub text: String,
    /// Whether some bytes were not UTF-8, and are now U+FFFD.
    pub is_lossy: bool,
}

/// Opens a file that another one names. A pipe or a device is refused, since it could block for ever.
pub fn open_regular(path: &Path) -> Result<File> {
    if !path.metadata().map_err(|cause| unreadable(path, &cause))?.is_file() {
        return Err(Error::in_file(path, "is not a regular file"));
    }
    File::open(path).map_err(|cause| unreadable(path, &cause))
}

/// A file of more than `limit` bytes is refused.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || Error::in_file(path, format!("is larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > limit {
        return Err(too_large());
    }
    // A pipe has no size, so the limit also holds while reading.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, &cause))?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path, limit: u64) -> Result<Text> {
    let bytes = read_bytes(path, limit)?;
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
    Ok(Text { text: text.into_owned(), is_lossy })
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => Error::in_file(path, "no such file"),
        _ => Error::in_file(path, format!("cannot be read: {cause}")),
    }
}
