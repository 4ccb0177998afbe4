//! Values as bytes, to the last bit, for snapshots.
//!
//! Numbers are little-endian, a list starts with its length, and a struct is its fields in order.
//! What several values share is written once, and by its number after that. A snapshot is a
//! heading, the CRC-32 of the rest, and those bytes deflated.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufReader, Read, Write};
use std::path::PathBuf;

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use rustc_hash::FxHashMap;

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

const SIGNATURE: &[u8] = b"skycaster snapshot\n";
/// Changes whenever any value is laid out in another way. Readers of the old ways stay.
const VERSION: u8 = 1;

pub trait Codec: Sized {
    fn write(&self, writer: &mut Writer);
    fn read(reader: &mut Reader) -> Result<Self>;
}

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    /// The numbers of the shared values so far, by their addresses.
    shared: FxHashMap<usize, u32>,
}

pub struct Reader<'a> {
    source: BufReader<DeflateDecoder<&'a [u8]>>,
    shared: Vec<Box<dyn Any>>,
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
    ensure(*version == VERSION && *sum == checksum(packed))?;
    let source = BufReader::new(DeflateDecoder::new(packed));
    read(&mut Reader { source, shared: Vec::new(), room: limits::SNAPSHOT_BYTES, depth: 0 })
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

/// Implements [`Codec`] for a struct, by all its fields.
macro_rules! by_fields {
    ($type:ty { $($field:tt),* $(,)? }) => {
        impl $crate::codec::Codec for $type {
            fn write(&self, writer: &mut $crate::codec::Writer) {
                $(writer.put(&self.$field);)*
            }

            fn read(reader: &mut $crate::codec::Reader) -> $crate::error::Result<Self> {
                Ok(Self { $($field: reader.get()?),* })
            }
        }
    };
}

/// Implements [`Codec`] for an enum: a variant's number, and then its fields.
macro_rules! by_variants {
    ($type:ty { $($tag:literal $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? }) => {
        impl $crate::codec::Codec for $type {
            fn write(&self, writer: &mut $crate::codec::Writer) {
                match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        writer.put(&($tag as u8)) $($(.put($item))*)? $($(.put($field))*)?;
                    })*
                }
            }

            fn read(reader: &mut $crate::codec::Reader) -> $crate::error::Result<Self> {
                match reader.get::<u8>()? {
                    $($tag => {
                        $($(let $item = reader.get()?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field: reader.get()?),* })?)
                    })*
                    _ => Err($crate::codec::damaged()),
                }
            }
        }
    };
}

pub(crate) use {by_fields, by_variants};

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Codec for $type {
            fn write(&self, writer: &mut Writer) {
                writer.bytes.extend(self.to_le_bytes());
            }

            fn read(reader: &mut Reader) -> Result<Self> {
                let mut bytes = [0; _];
                reader.source.read_exact(&mut bytes).map_err(|_| damaged())?;
                Ok(Self::from_le_bytes(bytes))
            }
        }
    )*};
}

numbers!(u8, u32, u64, i32, f32, f64);

/// Implements [`Codec`] for a type, by way of another.
macro_rules! by_proxy {
    ($([$($bounds:tt)*])? $type:ty as $proxy:ty: $there:expr, $back:expr) => {
        impl $(<$($bounds)*>)? $crate::codec::Codec for $type {
            fn write(&self, writer: &mut $crate::codec::Writer) {
                let there: fn(&Self) -> $proxy = $there;
                writer.put(&there(self));
            }

            fn read(reader: &mut $crate::codec::Reader) -> $crate::error::Result<Self> {
                let back: fn($proxy) -> Option<Self> = $back;
                back(reader.get()?).ok_or_else($crate::codec::damaged)
            }
        }
    };
}

pub(crate) use by_proxy;

by_proxy!(bool as u8: |&flag| flag.into(), |byte| (byte < 2).then_some(byte == 1));
by_proxy!(usize as u32: |&count| count as u32, |count| Some(count as usize));
by_proxy!(String as Vec<u8>: |text| text.as_bytes().into(), |bytes| Self::from_utf8(bytes).ok());
by_proxy!(PathBuf as String: |path| path.to_string_lossy().into(), |text| Some(text.into()));

impl<T: Codec> Codec for Option<T> {
    fn write(&self, writer: &mut Writer) {
        self.iter().fold(writer.put(&self.is_some()), Writer::put);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.get::<bool>()?.then(|| reader.get()).transpose()
    }
}

impl<T: Codec> Codec for Box<T> {
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.spend(size_of::<T>() as u64)?;
        reader.get().map(Self::new)
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn write(&self, writer: &mut Writer) {
        writer.list(self);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let length: usize = reader.get()?;
        reader.spend(length as u64 * size_of::<T>() as u64)?;
        (0..length).map(|_| reader.get()).collect()
    }
}

impl<T: Codec, const N: usize> Codec for [T; N] {
    fn write(&self, writer: &mut Writer) {
        self.iter().fold(writer, Writer::put);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        (0..N).map(|_| reader.get()).collect::<Result<Vec<T>>>()?.try_into().map_err(|_| damaged())
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.0).put(&self.1);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        Ok((reader.get()?, reader.get()?))
    }
}

impl<K: Codec + Ord, V: Codec> Codec for BTreeMap<K, V> {
    fn write(&self, writer: &mut Writer) {
        self.iter().fold(writer.put(&self.len()), |writer, (key, value)| writer.put(key).put(value));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.get::<Vec<_>>().map(Self::from_iter)
    }
}

impl<T: Codec + Ord> Codec for BTreeSet<T> {
    fn write(&self, writer: &mut Writer) {
        self.iter().fold(writer.put(&self.len()), Writer::put);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.get::<Vec<_>>().map(Self::from_iter)
    }
}
