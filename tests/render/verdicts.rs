//! The frames that the ray tracer has passed. Tracing takes fifteen times as long under an emulator, and every
//! processor should draw the same pixels, so a run there need trace only a frame that differs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use crate::common::pictures::Picture;

/// Runs `check`, unless it has passed this very picture under this name. That is noted in the folder that
/// `SKYCASTER_VERDICTS` names, which must be emptied whenever the tests change.
pub fn once(name: &str, drawn: &Picture, check: impl FnOnce()) {
    let Some(folder) = std::env::var_os("SKYCASTER_VERDICTS") else { return check() };
    let mut hasher = DefaultHasher::new();
    (name, drawn.size, &drawn.pixels).hash(&mut hasher);
    let verdict = Path::new(&folder).join(format!("{:016x}", hasher.finish()));
    if !verdict.exists() {
        check();
        std::fs::write(verdict, name).unwrap();
    }
}
