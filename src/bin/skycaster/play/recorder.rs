//! Saving a recording as it grows, away from the frame loop, so that a crash or a kill loses little.

use std::io;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use skycaster::game::Recording;

use crate::Result;

/// The ticks from one save to the next.
const REST: u64 = 60;

pub struct Recorder {
    copies: SyncSender<Recording>,
    thread: JoinHandle<()>,
    /// The length of the last copy, and the frames for which the recording has been longer.
    saved: u64,
    offered: u64,
}

impl Recorder {
    /// Nothing is written before there has been play, or [`finish`](Self::finish) is called.
    pub fn start() -> io::Result<Self> {
        let (copies, receiver) = mpsc::sync_channel::<Recording>(1);
        // A full disk may be mended in time, so only the last save's failure is told.
        let thread = thread::Builder::new()
            .name("record".into())
            .spawn(|| receiver.into_iter().for_each(|copy| _ = copy.save()))?;
        Ok(Self { copies, thread, saved: 0, offered: 0 })
    }

    /// To be called on every frame. It saves each second's play, and the rest once that stops growing.
    pub fn offer(&mut self, recording: &Recording) {
        /// Frames that show no tick, even at the highest frame rate, mean a pause.
        const IDLE: u64 = 30;
        self.offered = if recording.ticks() > self.saved { self.offered + 1 } else { 0 };
        if (recording.ticks() >= self.saved + REST || self.offered > 4 * REST + IDLE)
            && self.copies.try_send(recording.clone()).is_ok()
        {
            (self.saved, self.offered) = (recording.ticks(), 0);
        }
    }

    pub fn finish(self, recording: &Recording) -> Result {
        drop(self.copies);
        self.thread.join().map_err(|_| "the recording was stopped by a fault")?;
        Ok(recording.save()?)
    }
}
