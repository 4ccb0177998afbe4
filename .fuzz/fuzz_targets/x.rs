//! Any bytes give a short, printable error. No texture is at hand, so this stops before the slow
//! baking, which the tests feed with mutated models.
#![no_main]

use skycaster::{Sky, SkyOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sky.x");
    std::fs::write(&path, bytes).unwrap();
    if let Err(error) = Sky::load(&path, &SkyOptions::default()) {
        assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control()));
    }
});
