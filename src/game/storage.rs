//! Where a front end keeps things.

use std::io;

/// Where a front end keeps the settings and the saved games. Names are plain file names.
pub trait Storage: Send {
    /// # Errors
    /// With the kind `NotFound` for one that was never written.
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>>;

    /// # Errors
    /// If it cannot be written whole. The old one is then as it was.
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;
}
