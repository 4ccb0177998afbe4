//! Keeping a recording's file as long as the play, so that a crash or a kill loses none of it.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::SystemTime;

use super::recording::{CLOSING, Recording};
use crate::files::unwritable;
use crate::{Draft, Result};

/// The calls that it lets pass after a failure. Ticks would not do, since a paused game has none.
const REST: u32 = 60;

/// Writes a [`Recording`] to its file as it grows. The file can be replayed at any moment.
///
/// Before it replaces a file that it did not write, such as an earlier recording or one that was moved there
/// during play, it calls `make_way`. That may copy the file somewhere safe, or keep it in place by failing.
#[derive(Debug, Default)]
pub struct Recorder {
    /// All that it has put in the file.
    text: String,
    /// The file, while lines can be added to it, with its [`stamp`] after the last.
    open: Option<(File, Stamp)>,
    /// The recording's ticks and revision when it was last written.
    ticks: u64,
    revision: u32,
    /// After a failure, the calls until the next try.
    rest: Option<u32>,
}

impl Recorder {
    /// Brings the file up to date, which is quick, since each new input is added to its end. Call it after each
    /// [update](super::Session::update), always with that session's recording. It writes nothing before the first
    /// tick.
    ///
    /// # Errors
    /// When the file can no longer be written. It then tries again once in sixty calls, and gives no more errors
    /// until it has succeeded.
    pub fn follow(&mut self, recording: &Recording, make_way: impl FnOnce() -> io::Result<()>) -> Result<()> {
        let (ticks, revision, path) = (recording.ticks(), recording.revision, &*recording.path);
        self.rest = self.rest.map(|calls| calls.saturating_sub(1));
        if self.rest > Some(0) || ticks == 0 || (ticks, revision) == (self.ticks, self.revision) {
            return Ok(());
        }
        // Someone may have moved the file, or put another in its place.
        let is_current =
            |(_, then): &(File, Stamp)| revision == self.revision && stamp(path).ok() == Some(*then);
        let written = match self.open.take().filter(is_current) {
            Some((file, _)) => Ok(self.append(file, &recording.input_after(self.ticks))),
            None => self.rewrite(recording, make_way).map(|()| File::options().write(true).open(path)),
        };
        let stamped = |file: io::Result<File>| Ok((file?, stamp(path)?));
        match written.and_then(|file| stamped(file).map_err(|cause| unwritable(path, cause))) {
            Ok(open) => {
                (self.open, self.ticks, self.revision, self.rest) = (Some(open), ticks, revision, None)
            }
            Err(cause) => self.rest.replace(REST).map(drop).ok_or(cause)?,
        }
        Ok(())
    }

    /// Writes the file afresh when play is over, which makes it shorter, and waits for the disk.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn finish(mut self, recording: &Recording, make_way: impl FnOnce() -> io::Result<()>) -> Result<()> {
        self.open = None;
        self.rewrite(recording, make_way)
    }

    fn rewrite(&mut self, recording: &Recording, make_way: impl FnOnce() -> io::Result<()>) -> Result<()> {
        let (path, text) = (&*recording.path, recording.text());
        let is_own = |length| {
            length == self.text.len() as u64 && fs::read_to_string(path).is_ok_and(|it| it == self.text)
        };
        if path.metadata().is_ok_and(|file| !is_own(file.len())) {
            make_way().map_err(|cause| unwritable(path, cause))?;
        }
        Draft::save_all([(path, text.as_bytes())])?;
        self.text = text;
        Ok(())
    }

    /// The lines and the closing quotes go in one write, so no kill comes between them.
    fn append(&mut self, mut file: File, lines: &str) -> io::Result<File> {
        let end = self.text.len() - CLOSING.len();
        let mut close_with = |lines: &str| {
            file.seek(SeekFrom::Start(end as u64))?;
            file.write_all([lines, CLOSING].concat().as_bytes())
        };
        if let Err(cause) = close_with(lines) {
            // A full disk may have taken a part. Putting the old end back needs no room.
            close_with("").and_then(|()| file.set_len(self.text.len() as u64))?;
            return Err(cause);
        }
        self.text.insert_str(end, lines);
        Ok(file)
    }
}

/// What changes when a file is written or replaced.
type Stamp = (u64, SystemTime);

fn stamp(path: &Path) -> io::Result<Stamp> {
    path.metadata().and_then(|file| Ok((file.len(), file.modified()?)))
}
