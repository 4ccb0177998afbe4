//! Where files come from: a folder, memory or a zip.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::path::inner_path;
use super::zip;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// A set of files that maps, textures and skies are loaded from. A clone shares them.
///
/// The default is the working folder, which [`Map::load`](crate::Map::load) and its like use. A
/// map from memory or a zip can reach nothing outside it, whatever paths it gives.
///
/// ```
/// use skycaster::Assets;
///
/// let level = "[map]\ntextures = ['../art/wall.ppm']\ngrid = \"111\\n101\\n111\"";
/// let assets = Assets::memory([("levels/cell.toml", level.as_bytes()), ("art/wall.ppm", b"P3 1 1 9 9 0 0")]);
/// let map = assets.map("levels/cell.toml")?;
/// assert_eq!(map.cell(0, 0).and_then(|cell| cell.wall.as_ref()).map(|wall| wall[0].mean_color()), Some(0xff0000));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone)]
pub struct Assets(Store);

#[derive(Clone)]
enum Store {
    Folder(PathBuf),
    /// By [`inner_path`].
    Memory(Arc<BTreeMap<String, Cow<'static, [u8]>>>),
}

/// An open file.
pub trait Stream: BufRead + Seek {}

impl<T: BufRead + Seek> Stream for T {}

pub struct Text {
    pub text: String,
    /// Whether some bytes were not UTF-8, and are now U+FFFD.
    pub is_lossy: bool,
}

impl Assets {
    /// The files in a folder. Their paths may lead out of it, as any file's may.
    ///
    /// ```
    /// let map = skycaster::Assets::folder("maps").map("tiny.toml")?;
    /// assert!(map.files()[0].ends_with("maps/tiny.toml"));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn folder(path: impl AsRef<Path>) -> Self {
        Self(Store::Folder(path.as_ref().into()))
    }

    /// Files given as paths and bytes: a `Vec`, or a slice from `include_bytes!`, which is not copied.
    /// A path that leads above the top is left out. See the example on [`Assets`].
    pub fn memory<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<Path>,
        B: Into<Cow<'static, [u8]>>,
    {
        let entry = |(path, bytes): (P, B)| Some((inner_path(path.as_ref())?, bytes.into()));
        Self(Store::Memory(Arc::new(files.into_iter().filter_map(entry).collect())))
    }

    /// The files in a zip, unpacked into memory.
    ///
    /// ```no_run
    /// let map = skycaster::Assets::zip(&std::fs::read("castle.zip")?)?.map("hall.toml")?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the zip is damaged, has more than 65,536 entries or 512 MiB in them, or has an entry that
    /// leads outside it.
    pub fn zip(bytes: &[u8]) -> Result<Self> {
        zip::unpack(bytes).map(Self::memory)
    }

    /// Any file's bytes, such as a game's own data.
    ///
    /// ```
    /// let assets = skycaster::Assets::memory([("story.txt", "Once…".as_bytes())]);
    /// assert_eq!(assets.read("./story.txt")?, "Once…".as_bytes());
    /// assert!(assets.read("../story.txt").is_err());
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it cannot be read, is no regular file, or is larger than 512 MiB.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        self.bytes(&self.locate(path.as_ref()), limits::PACK_BYTES)
    }

    /// A caller's path as the methods below take it, and as messages give it.
    pub(crate) fn locate(&self, path: &Path) -> PathBuf {
        match &self.0 {
            Store::Folder(folder) => folder.join(path),
            Store::Memory(_) => path.into(),
        }
    }

    /// A pipe or a device is refused, since it could block for ever.
    pub(crate) fn open(&self, path: &Path) -> Result<Box<dyn Stream + '_>> {
        match &self.0 {
            Store::Memory(files) => match inner_path(path).and_then(|path| files.get(&path)) {
                Some(bytes) => Ok(Box::new(Cursor::new(&bytes[..]))),
                None => Err(unreadable(path, io::ErrorKind::NotFound.into())),
            },
            Store::Folder(_) if !path.metadata().map_err(|cause| unreadable(path, cause))?.is_file() => {
                Err(Error::in_file(path, "is not a regular file").of_kind(ErrorKind::Io))
            }
            Store::Folder(_) => open_on_disk(path),
        }
    }

    /// A regular file of at most `limit` bytes.
    pub(crate) fn bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        read_within(self.open(path)?, path, limit)
    }

    /// As [`Assets::bytes`], for a file that the user has named, which may be a pipe.
    pub(crate) fn given_bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        match self.0 {
            Store::Folder(_) => read_within(open_on_disk(path)?, path, limit),
            Store::Memory(_) => self.bytes(path, limit),
        }
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        match &self.0 {
            Store::Folder(_) => path.is_file(),
            Store::Memory(files) => inner_path(path).is_some_and(|path| files.contains_key(&path)),
        }
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        match &self.0 {
            Store::Folder(_) => path.is_dir(),
            Store::Memory(files) => paths_under(files, path).next().is_some(),
        }
    }

    /// The names of up to `most` of the files and folders in a folder, in order.
    pub(crate) fn names(&self, folder: &Path, most: usize) -> Result<Vec<PathBuf>> {
        let mut names: Vec<PathBuf> = match &self.0 {
            Store::Folder(_) => (Path::new(".").join(folder).read_dir())
                .and_then(|entries| entries.take(most).map(|entry| Ok(entry?.file_name().into())).collect())
                .map_err(|cause| unreadable(folder, cause))?,
            Store::Memory(files) => {
                paths_under(files, folder).filter_map(|rest| rest.split('/').next()).map(Into::into).collect()
            }
        };
        names.sort();
        names.dedup();
        names.truncate(most);
        Ok(names)
    }

    /// The one name of a file, however a path spells it.
    pub(crate) fn real_path(&self, path: &Path) -> PathBuf {
        let real = match self.0 {
            Store::Folder(_) => path.canonicalize().ok(),
            Store::Memory(_) => inner_path(path).map(Into::into),
        };
        real.unwrap_or_else(|| path.into())
    }
}

impl Default for Assets {
    fn default() -> Self {
        Self::folder("")
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Store::Folder(folder) => write!(f, "Assets({folder:?})"),
            Store::Memory(files) => write!(f, "Assets({} files)", files.len()),
        }
    }
}

impl Text {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(bytes: &[u8]) -> Self {
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
        Self { text: text.into_owned(), is_lossy }
    }
}

/// The paths of the files below a folder, from that folder.
fn paths_under<'a, T>(
    files: &'a BTreeMap<String, T>,
    folder: &Path,
) -> impl Iterator<Item = &'a str> + use<'a, T> {
    inner_path(folder).into_iter().flat_map(|folder| {
        let prefix = if folder.is_empty() { folder } else { folder + "/" };
        files.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    })
}

fn open_on_disk(path: &Path) -> Result<Box<dyn Stream>> {
    Ok(Box::new(BufReader::new(File::open(path).map_err(|cause| unreadable(path, cause))?)))
}

fn read_within(mut file: Box<dyn Stream + '_>, path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || {
        Error::in_file(path, format!("is larger than the limit of {} MiB", limit >> 20))
            .of_kind(ErrorKind::TooLarge)
    };
    // A pipe has no length, so the limit also holds while reading.
    let length = file.fill_buf().map(drop).and_then(|()| length(&mut file)).unwrap_or(0);
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, cause))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// That of a file which is at its start.
pub fn length(file: &mut impl Seek) -> io::Result<u64> {
    let length = file.seek(io::SeekFrom::End(0))?;
    file.rewind().map(|()| length)
}

fn unreadable(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => {
            Error::in_file(path, "no such file").of_kind(ErrorKind::NotFound).caused_by(cause)
        }
        _ => Error::io(path, "cannot be read", cause),
    }
}
