//! Records and variants, which are stored by name.
//!
//! The first value of each type is preceded by its *layout*: the names of its fields or variants. So
//! code may put them in any order and add more, and bytes from before a field existed give it its
//! default. The names are what is stored, and may not change.

use std::rc::Rc;

use super::{Reader, Writer, damaged, ensure, first_layouts};
use crate::error::{Error, ErrorKind, Result, quote};

impl Writer {
    pub fn layout(&mut self, type_name: &'static str, names: &[&str]) -> &mut Self {
        if self.laid_out.insert(type_name) {
            self.put(&names.iter().map(ToString::to_string).collect::<Vec<_>>());
        }
        self
    }

    /// `name` is one of `names`.
    pub fn variant(&mut self, type_name: &'static str, names: &[&str], name: &str) -> &mut Self {
        let number = names.iter().take_while(|other| **other != name).count();
        self.layout(type_name, names).put(&(number as u8))
    }
}

impl Reader<'_> {
    pub fn layout(&mut self, type_name: &'static str) -> Result<Rc<[String]>> {
        if let Some(known) = self.layouts.get(type_name) {
            return Ok(known.clone());
        }
        let names: Vec<String> = match self.version {
            1 => first_layouts::of(type_name.rsplit(':').next().unwrap_or(type_name))
                .ok_or_else(damaged)?
                .split_whitespace()
                .map(Into::into)
                .collect(),
            _ => self.get()?,
        };
        // A value of no fields takes no bytes, so a few bytes could ask for any number of them.
        ensure(!names.is_empty())?;
        Ok(self.layouts.entry(type_name).or_insert(names.into()).clone())
    }
}

pub fn unknown(name: &str) -> Error {
    let message = format!("the snapshot has {}, which only a later Skycaster knows", quote(name));
    Error::new(message).of_kind(ErrorKind::Unsupported)
}

/// What tells a type from another of the same name. It is not stored.
macro_rules! type_path {
    ($type:ident) => {
        concat!(module_path!(), "::", stringify!($type))
    };
}

/// Implements [`Codec`](super::Codec) for a struct. A field that is added later gives the value that
/// older bytes mean, as `field = value`. With `..base` at the end, every such value comes from that.
macro_rules! record {
    ($type:ident { $($field:ident $(= $default:expr)?),* $(,)? }) => {
        $crate::codec::record!(@impl $type { $($field),* }, |reader| {
            $(let mut $field = None;)*
            $crate::codec::record!(@read $type, reader, $($field => $field = Some(reader.get()?)),*);
            Self {
                $($field: match $field {
                    Some(value) => value,
                    None => $crate::codec::record!(@missing $($default)?),
                }),*
            }
        });
    };
    ($type:ident { $($field:ident,)* ..$base:expr }) => {
        $crate::codec::record!(@impl $type { $($field),* }, |reader| {
            let mut record: Self = $base;
            $crate::codec::record!(@read $type, reader, $($field => record.$field = reader.get()?),*);
            record
        });
    };
    (@missing) => { return Err($crate::codec::damaged()) };
    (@missing $default:expr) => { $default };
    (@read $type:ident, $reader:ident, $($field:ident => $read:expr),*) => {
        for name in $reader.layout($crate::codec::layout::type_path!($type))?.iter() {
            match name.as_str() {
                $(stringify!($field) => $read,)*
                _ => return Err($crate::codec::layout::unknown(name)),
            }
        }
    };
    (@impl $type:ident { $($field:ident),* }, |$reader:ident| $read:expr) => {
        impl $crate::codec::Codec for $type {
            fn write(&self, writer: &mut $crate::codec::Writer) {
                // With no `..`, a field that is left out of the list fails to compile.
                let Self { $($field),* } = self;
                writer.layout($crate::codec::layout::type_path!($type), &[$(stringify!($field)),*]) $(.put($field))*;
            }

            fn read($reader: &mut $crate::codec::Reader) -> $crate::error::Result<Self> {
                Ok($read)
            }
        }
    };
}

/// Implements [`Codec`](super::Codec) for an enum. A variant's own fields are stored in order, so one that
/// may grow holds a record.
macro_rules! variants {
    ($type:ident { $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? }) => {
        impl $crate::codec::Codec for $type {
            fn write(&self, writer: &mut $crate::codec::Writer) {
                const NAMES: &[&str] = &[$(stringify!($variant)),*];
                match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        writer.variant($crate::codec::layout::type_path!($type), NAMES, stringify!($variant))
                            $($(.put($item))*)? $($(.put($field))*)?;
                    })*
                }
            }

            fn read(reader: &mut $crate::codec::Reader) -> $crate::error::Result<Self> {
                let names = reader.layout($crate::codec::layout::type_path!($type))?;
                match names.get(usize::from(reader.get::<u8>()?)).ok_or_else($crate::codec::damaged)?.as_str() {
                    $(stringify!($variant) => {
                        $($(let $item = reader.get()?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field: reader.get()?),* })?)
                    })*
                    name => Err($crate::codec::layout::unknown(name)),
                }
            }
        }
    };
}

pub(crate) use {record, type_path, variants};

#[cfg(test)]
mod tests {
    use crate::ErrorKind;
    use crate::codec::{Codec, pack, unpack};

    mod earlier {
        #[derive(Debug)]
        pub struct Door {
            pub width: f64,
            pub state: State,
        }

        #[derive(Debug)]
        pub enum State {
            Shut,
            Ajar(f64),
        }

        record!(Door { width, state });
        variants!(State { Shut, Ajar(share) });
    }

    #[derive(Debug, PartialEq)]
    struct Door {
        state: State,
        speed: u32,
        width: f64,
    }

    #[derive(Debug, PartialEq)]
    enum State {
        Jammed,
        Ajar(f64),
        Shut,
    }

    record!(Door { state, speed = 7, width });
    variants!(State { Jammed, Ajar(share), Shut });

    #[test]
    fn fields_and_variants_may_be_added_and_reordered() {
        let doors = [earlier::State::Ajar(0.5), earlier::State::Shut]
            .map(|state| earlier::Door { width: 2.0, state });
        let read: [Door; 2] = unpack(&pack(|writer| doors.write(writer)), Codec::read).unwrap();
        assert_eq!(read, [State::Ajar(0.5), State::Shut].map(|state| Door { state, speed: 7, width: 2.0 }));
    }

    #[test]
    fn a_layout_with_no_names_is_refused() {
        let bytes = pack(|writer| _ = writer.layout("Door", &[]));
        assert!(unpack(&bytes, |reader| reader.layout("Door")).is_err());
    }

    #[test]
    fn a_field_of_a_later_release_is_refused_by_name() {
        let bytes = pack(|writer| Door { state: State::Jammed, speed: 1, width: 2.0 }.write(writer));
        let error = unpack(&bytes, earlier::Door::read).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("Jammed"), "{error}");
    }
}
