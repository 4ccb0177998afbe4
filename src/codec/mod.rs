//! Values as bytes, to the last bit, for snapshots and saved games.
//!
//! Numbers are little-endian, and a list starts with its length. Fields and variants go by name: see
//! [`layout`]. What several values share is written once, and by its number after that. A snapshot
//! is a heading, the CRC-32 of the rest, and those bytes deflated.

mod first_layouts;
pub mod layout;
mod values;

use std::any::Any;
use std::io::{BufReader, Write};
use std::rc::Rc;

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Error, ErrorKind, Result};
use crate::limits;
pub(crate) use layout::{record, variants};
pub(crate) use values::by_proxy;

const SIGNATURE: &[u8] = b"skycaster snapshot\n";
/// A new field or variant needs no new version. Version 1 named neither.
const VERSION: u8 = 2;

pub trait Codec: Sized {
    fn write(&self, writer: &mut Writer);
    fn read(reader: &mut Reader) -> Result<Self>;
}

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    /// The numbers of the shared values so far, by their addresses.
    shared: FxHashMap<usize, u32>,
    /// The types whose layouts have been written.
    laid_out: FxHashSet<&'static str>,
}

pub struct Reader<'a> {
    source: BufReader<DeflateDecoder<&'a [u8]>>,
    version: u8,
    shared: Vec<Box<dyn Any>>,
    layouts: FxHashMap<&'static str, Rc<[String]>>,
    /// The bytes of memory that may still be taken, and how deep shared values are nested now.
    room: u64,
    depth: u32,
}

pub fn damaged() -> Error {
    Error::new("the snapshot is cut off or damaged")
}

pub fn ensure(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged()) }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// A snapshot of what `write` writes.
pub fn pack(write: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let (mut writer, mut encoder) = (Writer::default(), DeflateEncoder::new(Vec::new(), Compression::fast()));
    write(&mut writer);
    let packed =
        encoder.write_all(&writer.bytes).and_then(|()| encoder.finish()).expect("a vector takes any bytes");
    [SIGNATURE, &[VERSION], &checksum(&packed), &packed].concat()
}

pub fn unpack<T>(bytes: &[u8], read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let rest = bytes.strip_prefix(SIGNATURE).ok_or_else(|| Error::new("the bytes are not a snapshot"))?;
    let ([version, sum @ ..], packed) = rest.split_first_chunk::<5>().ok_or_else(damaged)?;
    if *version > VERSION {
        let message =
            format!("the snapshot is version {version}, but this Skycaster reads version {VERSION}");
        return Err(Error::new(message).of_kind(ErrorKind::Unsupported));
    }
    ensure(*version > 0 && *sum == checksum(packed))?;
    let (source, (shared, layouts)) = (BufReader::new(DeflateDecoder::new(packed)), Default::default());
    read(&mut Reader { source, version: *version, shared, layouts, room: limits::SNAPSHOT_BYTES, depth: 0 })
}

impl Writer {
    pub fn put(&mut self, value: &impl Codec) -> &mut Self {
        value.write(self);
        self
    }

    pub fn list<T: Codec>(&mut self, items: &[T]) -> &mut Self {
        self.put(&items.len());
        items.iter().fold(self, Self::put)
    }

    /// Has `write` write the value at an address, unless it has been written before.
    pub fn shared(&mut self, address: usize, write: impl FnOnce(&mut Self)) {
        let known = self.shared.get(&address).copied();
        self.put(&known);
        if known.is_none() {
            write(self);
            self.shared.insert(address, self.shared.len() as u32);
        }
    }
}

impl Reader<'_> {
    pub fn get<T: Codec>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Counts memory that is about to be taken.
    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        let limit = limits::SNAPSHOT_BYTES >> 30;
        let excess = || Error::too_large(format!("the snapshot holds more than the limit of {limit} GiB"));
        self.room = self.room.checked_sub(bytes).ok_or_else(excess)?;
        Ok(())
    }

    /// The other half of [`Writer::shared`].
    pub fn shared<T: Any + Clone>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if let Some(number) = self.get::<Option<u32>>()? {
            return self
                .shared
                .get(number as usize)
                .and_then(|value| value.downcast_ref())
                .cloned()
                .ok_or_else(damaged);
        }
        // Deeper than a map file can nest its tables.
        ensure(self.depth < 128)?;
        self.spend(256)?;
        self.depth += 1;
        let value = read(self)?;
        self.depth -= 1;
        self.shared.push(Box::new(value.clone()));
        Ok(value)
    }
}
