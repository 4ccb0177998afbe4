//! Keeping a recording's file as long as the play, so that a crash or a kill loses none of it.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use super::recording::{CLOSING, Recording};
use crate::{Error, Result};

/// The calls that it lets pass after a failure. Ticks would not do, since a paused game has none.
const REST: u32 = 60;

/// Writes a [`Recording`] to its file as it grows. The file can be replayed at any moment.
///
/// Each new input is added to the end of the file, which is quick. [`Recording::save`] gives a shorter file
/// and waits for the disk, so call that when play is over.
#[derive(Debug, Default)]
pub struct Recorder {
    /// With the offset of its closing quotes.
    file: Option<(File, u64)>,
    /// The recording's ticks and revision when it was last written.
    ticks: u64,
    revision: u32,
    /// After a failure, the calls until the next try.
    rest: Option<u32>,
}

impl Recorder {
    /// Brings the file up to date. Call it after each [update](super::Session::update), always with that
    /// session's recording. It writes nothing before the first tick.
    ///
    /// # Errors
    /// When the file can no longer be written. It then tries again once in sixty calls, and gives no more errors
    /// until it has succeeded.
    pub fn follow(&mut self, recording: &Recording) -> Result<()> {
        let (ticks, revision) = (recording.ticks(), recording.revision);
        self.rest = self.rest.map(|calls| calls.saturating_sub(1));
        if self.rest > Some(0) || ticks == 0 || (ticks, revision) == (self.ticks, self.revision) {
            return Ok(());
        }
        // Someone may have moved the file, or put another in its place.
        let is_in_place =
            |end| recording.path.metadata().is_ok_and(|it| it.len() == end + CLOSING.len() as u64);
        let unwritable = |cause| Error::io(&recording.path, "cannot be written", cause);
        let written = match self.file.take().filter(|&(_, end)| revision == self.revision && is_in_place(end))
        {
            Some((file, end)) => append(file, end, &recording.input_after(self.ticks)).map_err(unwritable),
            None => recording.save().and_then(|()| reopen(recording).map_err(unwritable)),
        };
        match written {
            Ok(file) => *self = Self { file: Some(file), ticks, revision, rest: None },
            Err(cause) => self.rest.replace(REST).map(drop).ok_or(cause)?,
        }
        Ok(())
    }
}

fn reopen(recording: &Recording) -> io::Result<(File, u64)> {
    let mut file = File::options().write(true).open(&recording.path)?;
    file.seek(SeekFrom::End(-(CLOSING.len() as i64))).map(|end| (file, end))
}

/// The lines and the closing quotes go in one write, so no kill comes between them.
fn append(mut file: File, end: u64, lines: &str) -> io::Result<(File, u64)> {
    let mut close_with = |lines: &str| {
        file.seek(SeekFrom::Start(end))?;
        file.write_all([lines, CLOSING].concat().as_bytes())
    };
    if let Err(cause) = close_with(lines) {
        // A full disk may have taken a part. Putting the old end back needs no room.
        close_with("").and_then(|()| file.set_len(end + CLOSING.len() as u64))?;
        return Err(cause);
    }
    Ok((file, end + lines.len() as u64))
}
