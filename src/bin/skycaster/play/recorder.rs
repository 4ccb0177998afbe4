//! Saving a recording as it grows, away from the frame loop, so that a crash or a kill loses little.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::game::Input;
use crate::game::recording::Recording;
use crate::{Result, report};

/// Between the end of one save and the start of the next.
const REST: Duration = Duration::from_secs(1);

pub struct Recorder {
    /// `None` ends the recording.
    inputs: Sender<Option<Input>>,
    thread: JoinHandle<Result<String>>,
}

impl Recorder {
    /// Nothing is written before there has been play, or [`finish`](Self::finish) is called.
    pub fn start(recording: Recording, path: PathBuf) -> io::Result<Self> {
        let (inputs, receiver) = mpsc::channel();
        Ok(Self {
            inputs,
            thread: thread::Builder::new()
                .name("record".into())
                .spawn(move || record(recording, &path, &receiver))?,
        })
    }

    pub fn push(&self, input: Input) {
        // A thread that has gone is told of by `finish`.
        let _ = self.inputs.send(Some(input));
    }

    /// Saves it whole, and says where and how long it is.
    pub fn finish(self) -> Result<String> {
        let _ = self.inputs.send(None);
        self.thread.join().map_err(|_| "the recording was stopped by a fault")?
    }
}

fn record(mut recording: Recording, path: &Path, inputs: &Receiver<Option<Input>>) -> Result<String> {
    let mut due = None;
    while let Some(input) = inputs.recv()? {
        recording.push(input);
        if *due.get_or_insert_with(|| Instant::now() + REST) <= Instant::now() {
            // A full disk may be mended in time, so only the last save's failure is told.
            let _ = recording.save(path);
            due = None;
        }
    }
    recording.save(path)?;
    Ok(format!("{}, {:.2} s", report::file_name(path), recording.seconds()))
}
