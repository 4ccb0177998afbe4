//! Any bytes give a sky or an error.
#![no_main]

use std::sync::LazyLock;

use skycaster::{Frame, Sky, SkyOptions};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    Frame::new(2, 2).unwrap().save(folder.path().join("sky.png")).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.path().join("sky.x");
    std::fs::write(&path, bytes).unwrap();
    if let Err(error) = Sky::load(&path, &SkyOptions::default()) {
        assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control()));
    }
});
