//! The one place that decides whether a file may be replaced.
//!
//! One that the command reads may not be. One that a [`Receipt`] shows to have been written by a command, which
//! could write it again, simply is. Any other is first copied to `NAME.bak`.

mod receipt;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use skycaster::Draft;

use crate::{Result, report};
use receipt::{Digest, Receipt};

/// The files that a command is going to write, and those that it makes them from.
pub struct Output {
    paths: Vec<PathBuf>,
    /// There are none if it could not make them again.
    sources: Option<Vec<PathBuf>>,
}

/// Files that are written again and again, from play that cannot be repeated. No other copy of the program can
/// take them until this is dropped.
pub struct Claim {
    output: Output,
    _locks: Vec<File>,
}

/// A copy of a file that is about to be replaced.
struct Backup<'a> {
    of: &'a Path,
    digest: Digest,
    path: PathBuf,
    /// Whether it was not there already.
    is_new: bool,
}

impl Output {
    /// Fails now if `path` could not be written later, or is one of `inputs` under any name or link.
    pub fn file<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        Self::files(vec![path.into()], inputs)
    }

    pub fn files<'a>(paths: Vec<PathBuf>, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        // An input in a zip is that zip.
        let holders = inputs.into_iter().filter_map(|input| input.ancestors().find(|it| it.exists()));
        // Comparing two files opens them, which would block on a pipe.
        let (files, pipes): (Vec<_>, Vec<_>) = holders.filter(|it| !it.is_dir()).partition(|it| it.is_file());
        for path in &paths {
            if path.is_file()
                && files.iter().any(|input| same_file::is_same_file(path, input).unwrap_or(false))
            {
                return Err(report::in_file(
                    path,
                    "this command reads that file; give the output another name",
                ));
            }
            Draft::new(path)?;
        }
        let sources =
            pipes.is_empty().then(|| files.iter().filter_map(|file| file.canonicalize().ok()).collect());
        Ok(Self { paths, sources })
    }

    /// The six faces that a cube is saved as.
    pub fn cube(folder: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let paths =
            ["px", "nx", "py", "ny", "pz", "nz"].map(|face| folder.join(format!("{face}.png"))).into();
        // A folder can be made wherever a file can.
        match folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists()).last() {
            Some(missing) => {
                Ok(Self { paths, ..Self::file(&missing.components().collect::<PathBuf>(), inputs)? })
            }
            None if !folder.is_dir() => Err(report::in_file(folder, "cannot be made a folder: it is a file")),
            None => Self::files(paths, inputs),
        }
    }

    /// Has `write` put the files in place, which it must do whole or not at all.
    pub fn replace(&self, write: impl FnOnce() -> skycaster::Result<()>) -> Result {
        let backups = self.back_up()?;
        let written = write();
        for backup in backups {
            if Digest::of(backup.of).ok() != Some(backup.digest) {
                report::message(backup.note());
            } else if backup.is_new {
                // It holds only what the file still does, so it does no harm if it stays.
                let _ = fs::remove_file(backup.path);
            }
        }
        written?;
        self.sources
            .iter()
            .for_each(|sources| self.paths.iter().for_each(|path| Receipt::write(path, sources)));
        Ok(())
    }

    /// Gives each file its bytes, in order.
    pub fn write(&self, contents: &[impl AsRef<[u8]>]) -> Result {
        let fill = |(path, bytes): (&PathBuf, &[u8])| Ok(draft(path, |file| Ok(file.write_all(bytes)?))?.0);
        let drafts: Vec<_> =
            self.paths.iter().zip(contents.iter().map(AsRef::as_ref)).map(fill).collect::<Result<_>>()?;
        self.replace(|| drafts.into_iter().try_for_each(Draft::commit))
    }

    pub fn claim(self) -> Result<Claim> {
        let locks = self.paths.iter().filter_map(|path| Receipt::lock(path).transpose());
        Ok(Claim { _locks: locks.collect::<Result<_>>()?, output: Self { sources: None, ..self } })
    }

    fn back_up(&self) -> Result<Vec<Backup<'_>>> {
        let mut backups = Vec::new();
        for path in self.paths.iter().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0)) {
            let digest = Digest::of(path).map_err(|cause| report::in_file(path, cause))?;
            let receipt = Receipt::read(path).zip(self.sources.as_ref());
            if !receipt.is_some_and(|(receipt, sources)| receipt.covers(digest, sources)) {
                backups.push(Backup::new(path, digest)?);
            }
        }
        Ok(backups)
    }
}

impl Claim {
    /// Keeps a copy of whatever is now in the files' places.
    pub fn make_way(&self, tell: impl FnMut(String)) -> io::Result<()> {
        let backups = self.output.back_up().map_err(|cause| io::Error::other(cause.to_string()))?;
        backups.iter().map(Backup::note).for_each(tell);
        Ok(())
    }
}

impl<'a> Backup<'a> {
    fn new(of: &'a Path, digest: Digest) -> Result<Self> {
        let name =
            |number| of.with_added_extension(if number == 1 { "bak".into() } else { format!("bak{number}") });
        let holds_it = |copy: &Path| copy.is_file() && Digest::of(copy).ok() == Some(digest);
        let mut names = (1_u32..).map(name).filter(|copy| copy.symlink_metadata().is_err() || holds_it(copy));
        let path = names.next().ok_or("no name is free for a copy")?;
        let is_new = !path.exists();
        if is_new {
            let (copy, _) = draft(&path, |file| Ok(io::copy(&mut File::open(of)?, file)?))?;
            copy.commit()?;
            fs::set_permissions(&path, of.metadata()?.permissions())?;
        }
        Ok(Self { of, digest, path, is_new })
    }

    fn note(&self) -> String {
        let [of, path] = [self.of, &self.path].map(report::file_name);
        format!("note: {of} held something else, which is kept as {path}")
    }
}

/// Lets `fill` write a [`Draft`], for [`Output::replace`] to commit.
pub fn draft<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<(Draft, T)> {
    let mut draft = Draft::new(path)?;
    let made = fill(&mut draft)
        .map_err(|cause| report::in_file(path, format_args!("cannot be written: {cause}")))?;
    Ok((draft, made))
}

/// Has `write` make a file under a name that nothing else has, or can take meanwhile. Says whether it was free.
pub fn create(path: &Path, write: impl FnOnce(&Path) -> Result) -> Result<bool> {
    match File::create_new(path).map(drop) {
        Err(_) if path.symlink_metadata().is_ok() => Ok(false),
        Err(cause) => Err(report::in_file(path, format_args!("cannot be written: {cause}"))),
        Ok(()) => write(path).map(|()| true).inspect_err(|_| _ = fs::remove_file(path)),
    }
}
