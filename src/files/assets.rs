//! Where files come from: a folder, memory or a zip.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::memory::Memory;
use super::wad::Wads;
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
pub struct Assets {
    store: Store,
    /// Whether they are on a disk, or in a zip that is.
    is_from_disk: bool,
    pub(super) wads: Arc<Wads>,
}

#[derive(Clone)]
enum Store {
    Folder(PathBuf, Arc<Mutex<Zips>>),
    Memory(Memory),
}

/// The zips that paths have led into, and the files of each.
type Zips = Vec<(PathBuf, Result<Memory>)>;

/// The most zips that the paths of one folder lead into. Each is unpacked whole.
const MOST_ZIPS: usize = 4;

/// An open file.
pub trait Stream: BufRead + Seek {}

impl<T: BufRead + Seek> Stream for T {}

impl Assets {
    /// The files in a folder. Their paths may lead out of it, as any file's may, and into a zip or a WAD as if
    /// that were a folder.
    ///
    /// ```
    /// let map = skycaster::Assets::folder("maps").map("tiny.toml")?;
    /// assert!(map.files()[0].ends_with("maps/tiny.toml"));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn folder(path: impl AsRef<Path>) -> Self {
        Self {
            store: Store::Folder(path.as_ref().into(), Arc::default()),
            is_from_disk: true,
            wads: Arc::default(),
        }
    }

    /// Files given as paths and bytes: a `Vec`, or a slice from `include_bytes!`, which is not copied.
    /// A path that leads above the top is left out. See the example on [`Assets`].
    pub fn memory<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<Path>,
        B: Into<Cow<'static, [u8]>>,
    {
        Self {
            store: Store::Memory(Memory::new(Path::new(""), files)),
            is_from_disk: false,
            wads: Arc::default(),
        }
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

    /// The paths of the files that were given in [`memory`](Self::memory) or in a [`zip`](Self::zip).
    /// A folder has none.
    pub fn paths(&self) -> Vec<PathBuf> {
        match &self.store {
            Store::Memory(files) => files.paths_under(Path::new("")).map(Into::into).collect(),
            Store::Folder(..) => Vec::new(),
        }
    }

    /// A caller's path as the methods below take it, and as messages give it.
    pub(crate) fn locate(&self, path: &Path) -> PathBuf {
        match &self.store {
            Store::Folder(folder, _) => folder.join(path),
            Store::Memory(_) => path.into(),
        }
    }

    /// Whether a file is a zip, or a program that ends in one.
    pub(crate) fn is_zip(&self, path: &Path) -> bool {
        self.open_file(path).is_ok_and(|mut file| zip::is_zip(&mut file))
    }

    /// A zip's files, whose paths start with its own.
    pub(crate) fn unzip(&self, path: &Path) -> Result<Self> {
        self.unpack(path).map(|files| self.confined(files))
    }

    fn confined(&self, files: Memory) -> Self {
        Self { store: Store::Memory(files), ..self.afresh() }
    }

    /// The same files, with every WAD to be read again.
    pub(crate) fn afresh(&self) -> Self {
        Self { wads: Arc::default(), ..self.clone() }
    }

    /// The disk that they are from, where an IWAD may be even if they are a zip's.
    pub(crate) fn disk(&self) -> Option<Self> {
        self.is_from_disk.then(Self::default)
    }

    fn unpack(&self, path: &Path) -> Result<Memory> {
        let files = zip::unpack(&self.bytes(path, limits::PACK_BYTES)?).map_err(|cause| cause.about(path))?;
        Ok(Memory::new(path, files))
    }

    /// Only the files in memory, or in the zip that a path leads into. There are none for a path on a disk.
    pub(crate) fn confined_to_zip(&self, path: &Path) -> Option<Self> {
        self.memory_for(path).map(|files| self.confined(files))
    }

    fn memory_for(&self, path: &Path) -> Option<Memory> {
        self.try_memory_for(path)?.ok()
    }

    /// There is nothing for a path on a disk, and a failure for one into a zip that cannot be read.
    fn try_memory_for(&self, path: &Path) -> Option<Result<Memory>> {
        let zips = match &self.store {
            Store::Memory(files) => return Some(Ok(files.clone())),
            Store::Folder(_, zips) => zips,
        };
        let holder = path.ancestors().find(|it| it.exists()).filter(|it| *it != path && self.is_zip(it))?;
        let mut zips = zips.lock().unwrap_or_else(PoisonError::into_inner);
        if zips.len() < MOST_ZIPS && zips.iter().all(|(known, _)| known != holder) {
            zips.push((holder.into(), self.unpack(holder)));
        }
        let excess = || Error::too_large(format!("paths lead into more than the limit of {MOST_ZIPS} zips"));
        Some(
            zips.iter()
                .find(|(known, _)| known == holder)
                .map_or_else(|| Err(excess()), |(_, files)| files.clone()),
        )
    }

    /// A pipe or a device is refused, since it could block for ever.
    pub(crate) fn open(&self, path: &Path) -> Result<Box<dyn Stream + '_>> {
        self.open_file(path)
            .or_else(|cause| Ok(Box::new(Cursor::new(self.wad_bytes(path).unwrap_or(Err(cause))?))))
    }

    /// As [`Assets::open`], for what is in no WAD.
    pub(super) fn open_file(&self, path: &Path) -> Result<Box<dyn Stream + '_>> {
        match self.try_memory_for(path).transpose()?.map(|files| files.get(path)) {
            Some(Some(bytes)) => Ok(Box::new(Cursor::new(bytes))),
            Some(None) => Err(unreadable(path, io::ErrorKind::NotFound.into())),
            None if !path.metadata().map_err(|cause| unreadable(path, cause))?.is_file() => {
                Err(Error::in_file(path, "is not a regular file").of_kind(ErrorKind::Io))
            }
            None => open_on_disk(path),
        }
    }

    /// A regular file of at most `limit` bytes.
    pub(crate) fn bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        read_within(self.open(path)?, path, limit)
    }

    /// As [`Assets::bytes`], for a file that the user has named, which may be a pipe.
    pub(crate) fn given_bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        match self.try_memory_for(path) {
            None => read_within(open_on_disk(path)?, path, limit),
            Some(_) => self.bytes(path, limit),
        }
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.is_plain_file(path) || self.wad_bytes(path).is_some_and(|bytes| bytes.is_ok())
    }

    /// Whether it is a file, and in no WAD.
    pub(super) fn is_plain_file(&self, path: &Path) -> bool {
        self.memory_for(path).map_or_else(|| path.is_file(), |files| files.get(path).is_some())
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.memory_for(path).map_or_else(|| path.is_dir(), |files| files.paths_under(path).next().is_some())
    }

    /// The names of up to `most` of the files and folders in a folder, in order.
    pub(crate) fn names(&self, folder: &Path, most: usize) -> Result<Vec<PathBuf>> {
        let mut names: Vec<PathBuf> = match self.memory_for(folder) {
            None => (Path::new(".").join(folder).read_dir())
                .and_then(|entries| entries.take(most).map(|entry| Ok(entry?.file_name().into())).collect())
                .map_err(|cause| unreadable(folder, cause))?,
            Some(files) => {
                files.paths_under(folder).filter_map(|rest| rest.split('/').next()).map(Into::into).collect()
            }
        };
        names.sort_unstable();
        names.dedup();
        names.truncate(most);
        Ok(names)
    }

    /// The one name of a file, however a path spells it.
    pub(crate) fn real_path(&self, path: &Path) -> PathBuf {
        let real = match self.memory_for(path) {
            None => path.canonicalize().ok(),
            Some(files) => files.inner(path).map(|inner| files.top.join(inner)),
        };
        self.real_wad_path(path).or(real).unwrap_or_else(|| path.into())
    }

    /// What tells a file from others. For one in a zip, that does not change when the zip is moved.
    #[cfg(feature = "game")]
    pub(crate) fn identity(&self, path: &Path) -> PathBuf {
        let inner = |files: Memory| {
            Some(Path::new(files.top.file_name().unwrap_or_default()).join(files.inner(path)?))
        };
        self.memory_for(path).and_then(inner).unwrap_or_else(|| self.real_path(path))
    }
}

impl Default for Assets {
    fn default() -> Self {
        Self::folder("")
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.store {
            Store::Folder(folder, _) => write!(f, "Assets({folder:?})"),
            Store::Memory(files) => write!(f, "Assets({} files)", files.count()),
        }
    }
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
