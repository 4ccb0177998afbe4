//! Files that appear whole or not at all, and never in place of an input.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use atomic_write_file::AtomicWriteFile;
use signal_hook::consts::TERM_SIGNALS;

use crate::{Result, report};

/// Fails if `output` is one of `inputs`, under any name or link.
pub fn spare<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result {
    // Comparing two files opens them, which would block on a pipe.
    let same = |input: &Path| input.is_file() && same_file::is_same_file(output, input).unwrap_or(false);
    if output.is_file() && inputs.into_iter().any(|input| same(input)) {
        return Err(report::in_file(output, "this command reads that file; give the output another name"));
    }
    Ok(())
}

/// The same for the six faces that a cube is saved as.
pub fn spare_from_cube(folder: &Path, inputs: &[PathBuf]) -> Result {
    ["px", "nx", "py", "ny", "pz", "nz"]
        .iter()
        .try_for_each(|face| spare(&folder.join(format!("{face}.png")), inputs))
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Lets `fill` write a file that takes its name only when it is complete.
pub fn write_whole<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let write = || -> Result<T> {
        let mut file = BufWriter::new(open(path)?);
        let made = fill(&mut file)?;
        file.into_inner().map_err(io::IntoInnerError::into_error)?.commit()?;
        Ok(made)
    };
    write().map_err(|cause| unwritable(path, cause))
}

/// Fails now if [`write_whole`] would later.
pub fn check_writable(path: &Path) -> Result {
    open(path).and_then(AtomicWriteFile::discard).map_err(|cause| unwritable(path, cause))
}

fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    AtomicWriteFile::open(path)
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> crate::Failure {
    report::in_file(path, format_args!("cannot be written: {cause}"))
}

/// Turns Ctrl-C, `kill` and a lost terminal into a request, so that there is time to tidy up.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let raised = Arc::default();
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&raised))?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&raised))?;
        Ok(Self(raised))
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
