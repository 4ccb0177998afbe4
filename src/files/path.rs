//! Paths among files that are not on a disk.

use std::path::Path;

/// A path from the top, with `/` between its parts and no `.` or `..`. One that leads outside has none.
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
    Some(parts.join("/"))
}
