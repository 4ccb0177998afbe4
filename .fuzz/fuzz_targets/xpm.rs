//! Any bytes after XPM's signature give a texture or an error.
#![no_main]

use std::io::Write;

use skycaster::{Sheet, Texture};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&[b"/* XPM */", bytes].concat()).unwrap();
    if let Ok(texture) = Texture::load(file.path(), Sheet::default()) {
        assert!((1..=4096).contains(&texture.width()));
    }
});
