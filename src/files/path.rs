//! The one spelling of a path.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// A path from the top, with `/` between its parts and no `.` or `..`. One that leads outside has none.
/// Its accents are composed, as people type them, though macOS stores them apart.
pub fn inner_path(path: &Path) -> Option<String> {
    let (text, mut parts) = (path.to_string_lossy(), Vec::new());
    if matches!(text.as_bytes(), [b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', ..]) {
        return None;
    }
    for part in text.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/").nfc().collect())
}

/// The one absolute name of a file or a folder, as far as it exists. Where there is no disk, it stays relative.
pub fn on_disk(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let from = |start: &Path| {
        Some(
            start
                .canonicalize()
                .ok()?
                .components()
                .chain(path.strip_prefix(start).ok()?.components())
                .collect(),
        )
    };
    path.ancestors().find_map(from).unwrap_or(path.clone())
}
