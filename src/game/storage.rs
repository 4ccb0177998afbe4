//! Where a front end keeps things.

use std::io;

/// Where a front end keeps the settings and the saved games. Names are plain file names.
///
/// Several running copies may share one, so `read` should give what any of them last wrote.
pub trait Storage: Send {
    /// # Errors
    /// With the kind `NotFound` for one that was never written.
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>>;

    /// # Errors
    /// If it cannot be written whole. The old one is then as it was.
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// The names of the saved games, if they can be listed.
    fn names(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Waits for other copies, and then has them wait until the result is dropped. A session holds this
    /// from reading a file to writing it back.
    fn lock(&mut self) -> Option<Box<dyn Send>> {
        None
    }

    /// The seconds since 1970, by which the menu tells how old each saved game is.
    fn now(&mut self) -> Option<u64> {
        None
    }

    /// Your own lasting name for the game that is played, which its saves then go by. Without one, a game on
    /// a disk is known by its place and its content, and one in memory by its path and its title.
    fn game(&mut self) -> Option<String> {
        None
    }
}

/// A file's bytes, if it has been written.
pub(super) fn read_if_there(storage: &mut dyn Storage, name: &str) -> io::Result<Option<Vec<u8>>> {
    match storage.read(name) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

pub(super) fn checksum(bytes: impl AsRef<[u8]>) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes.as_ref());
    crc.sum()
}
