//! Numbers, texts and containers.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::Read;
use std::path::PathBuf;

use super::{Codec, Reader, Writer, damaged};
use crate::error::Result;
use crate::sorting::Inserted;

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

/// What was shared is shared again once it is read.
impl<T: Codec + 'static> Codec for std::sync::Arc<T> {
    fn write(&self, writer: &mut Writer) {
        writer.shared(Self::as_ptr(self).addr(), |writer| T::write(self, writer));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.shared(|reader| reader.get().map(Self::new))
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
        reader.get::<Vec<_>>().map(|all| all.into_iter().inserted())
    }
}

impl<T: Codec + Ord> Codec for BTreeSet<T> {
    fn write(&self, writer: &mut Writer) {
        self.iter().fold(writer.put(&self.len()), Writer::put);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.get::<Vec<_>>().map(|all| all.into_iter().inserted())
    }
}

impl<T: Codec> Codec for VecDeque<T> {
    fn write(&self, writer: &mut Writer) {
        self.iter().fold(writer.put(&self.len()), Writer::put);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.get::<Vec<_>>().map(Self::from)
    }
}
