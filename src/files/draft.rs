//! The one safe way to write.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use crate::error::{Error, Result};

/// More links in a row than this are a loop.
const LINKS: usize = 40;

/// A file being written, which takes its name only when it is complete.
///
/// Until then an old file of that name is untouched, and a draft that is dropped leaves nothing. A
/// symbolic link is followed, and a file that is replaced passes on its permissions.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("scores.txt");
/// let mut draft = skycaster::Draft::new(&path)?;
/// writeln!(draft, "120 points")?;
/// assert!(!path.exists());
/// draft.commit()?;
/// assert_eq!(std::fs::read_to_string(path)?, "120 points\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Draft {
    file: BufWriter<File>,
    scratch: TempPath,
    /// As the user gave it, and with its links followed.
    name: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// Starts a file. Doing so before long work shows that its result can be kept.
    ///
    /// # Errors
    /// If `path` cannot be written, or is something other than a regular file.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref();
        Self::open(name).map_err(|cause| unwritable(name, cause))
    }

    fn open(name: &Path) -> io::Result<Self> {
        let old = match name.metadata() {
            Ok(old) if old.is_file() => Some(File::options().write(true).open(name).map(|_| old)?),
            Ok(_) => return Err(io::Error::other("it is not a regular file")),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
        let target = std::iter::successors(Some(name.into()), follow).take(LINKS).last().unwrap_or_default();
        let (file, scratch) = beside(&target, |path| File::create_new(path))?;
        old.map_or(Ok(()), |old| inherit(&file, &old))?;
        Ok(Self { file: BufWriter::new(file), scratch, name: name.into(), target })
    }

    /// Gives the file its name.
    ///
    /// # Errors
    /// If it cannot be stored. The old file is then as it was.
    pub fn commit(self) -> Result<()> {
        Self::commit_all(vec![self])
    }

    /// Writes these files, so that all of them change or none does.
    pub(crate) fn save_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
        let draft = |(path, bytes): (&Path, &[u8])| {
            let mut draft = Self::new(path)?;
            draft.write_all(bytes).map(|()| draft).map_err(|cause| unwritable(path, cause))
        };
        Self::commit_all(files.into_iter().map(draft).collect::<Result<_>>()?)
    }

    /// All that is slow or likely to fail comes first, which leaves only a quick run of renames.
    fn commit_all(drafts: Vec<Self>) -> Result<()> {
        let mut ready = Vec::new();
        let is_set = drafts.len() > 1;
        for Self { mut file, scratch, name, target } in drafts {
            file.flush()
                .and_then(|()| file.get_ref().sync_all())
                .map_err(|cause| unwritable(&name, cause))?;
            let keep =
                |path: &Path| fs::hard_link(&target, path).or_else(|_| fs::copy(&target, path).map(drop));
            let old = (is_set && target.exists()).then(|| beside(&target, keep)).transpose();
            ready.push((scratch, old.map_err(|cause| unwritable(&name, cause))?, name, target));
        }
        let mut done: Vec<(Option<((), TempPath)>, PathBuf)> = Vec::new();
        for (scratch, old, name, target) in ready {
            if let Err(failure) = scratch.persist(&target) {
                for (old, target) in done {
                    // The first failure is the one to tell.
                    let _ = match old {
                        Some(((), old)) => old.persist(target).map_err(io::Error::from),
                        None => fs::remove_file(target),
                    };
                }
                return Err(unwritable(&name, failure.error));
            }
            done.push((old, target));
        }
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a hidden file in the folder of `target`, where a rename can reach it.
fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(Builder::new().prefix(".skycaster-").make_in(folder_of(target), make)?.into_parts())
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only an administrator can give a file away, and for others it is right to become its owner.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

pub fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error::io(path, "cannot be written", cause)
}
