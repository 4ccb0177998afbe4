//! Files that version 1.0 read and wrote, which every later release must take just as it did.
//!
//! Nothing in `v1/` is ever edited, and no expected value here is ever changed. A new key, format
//! version or rules version adds files of its own.

mod maps;
#[cfg(feature = "app")]
mod recordings;

use std::path::{Path, PathBuf};

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility/v1").join(name)
}
