//! The frames that the ray tracer has passed. Tracing takes fifteen times as long under an emulator, and every
//! processor should draw the same pixels, so a run there need trace only a frame that differs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use crate::common::pictures::Picture;

/// Runs `check`, unless it has passed this very picture under this name, and gives what it counted. That is noted in
/// the folder that `SKYCASTER_VERDICTS` names, which must be emptied whenever the tests change.
pub fn once<const N: usize>(name: &str, drawn: &Picture, check: impl FnOnce() -> [usize; N]) -> [usize; N] {
    let Some(folder) = std::env::var_os("SKYCASTER_VERDICTS") else { return check() };
    let mut hasher = DefaultHasher::new();
    (name, drawn.size, &drawn.pixels).hash(&mut hasher);
    let verdict = Path::new(&folder).join(format!("{:016x}", hasher.finish()));
    if !verdict.exists() {
        std::fs::write(&verdict, bytemuck::bytes_of(&check())).unwrap();
    }
    bytemuck::pod_read_unaligned(&std::fs::read(verdict).unwrap())
}
