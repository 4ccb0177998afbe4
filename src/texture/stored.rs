//! Textures in a snapshot: built-in ones by name, and the rest by their texels.

use std::sync::Arc;

use super::mips::Mips;
use super::{Peg, Pictures, Placement, Shared, Sheet, Source, Texture, builtin};
use crate::codec::{Codec, Reader, Writer, damaged, ensure, record, variants};
use crate::error::Result;
use crate::limits;

record!(Sheet { rect, frames, fps, facings, glow, transparent, mirror, turn });
record!(Placement { size, offset, scroll, fit, peg = None, feet = None });
variants!(Peg { Floor, Ceiling, Edge });

impl Codec for Source {
    fn write(&self, writer: &mut Writer) {
        match self {
            Self::Builtin(name) => writer.put(&0_u8).put(&name.to_string()),
            Self::Color(rgb) => writer.put(&1_u8).put(rgb),
            Self::File(path) => writer.put(&2_u8).put(path),
            Self::Frames(frames) => writer.put(&3_u8).list(frames),
            Self::Memory => writer.put(&4_u8),
        };
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(match reader.get::<u8>()? {
            0 => {
                let name: String = reader.get()?;
                Self::Builtin(builtin::names().find(|known| *known == name).ok_or_else(damaged)?)
            }
            1 => Self::Color(reader.get()?),
            2 => Self::File(reader.get()?),
            3 => Self::Frames(reader.get::<Vec<_>>()?.into()),
            4 => Self::Memory,
            _ => return Err(damaged()),
        })
    }
}

impl Codec for Arc<Mips> {
    fn write(&self, writer: &mut Writer) {
        writer.shared(Arc::as_ptr(self).addr(), |writer| {
            let level = self.levels[0];
            writer.put(&[level.width, level.height]);
            for column in 0..level.width {
                self.texels[level.index(column, 0)..][..level.height as usize]
                    .iter()
                    .fold(&mut *writer, Writer::put);
            }
        });
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.shared(|reader| {
            let size @ [width, height]: [u32; 2] = reader.get()?;
            ensure(size.iter().all(|side| (1..=limits::TEXTURE_SIDE).contains(side)))?;
            reader.spend(Mips::memory(width, height))?;
            let texels = (0..width * height).map(|_| reader.get()).collect::<Result<Vec<u32>>>()?;
            Ok(Arc::new(Mips::new(width, height, |column, row| texels[(column * height + row) as usize])))
        })
    }
}

/// The built-in texture that a source names.
fn original(source: &Source) -> Option<Texture> {
    if let Source::Builtin(name) = source { builtin::named(name) } else { None }
}

impl Codec for Texture {
    fn write(&self, writer: &mut Writer) {
        writer.shared(Arc::as_ptr(&self.0).addr(), |writer| {
            let (Shared { source, sheet, placement, pictures, timing, .. }, original) =
                (&*self.0, original(self.source()));
            let is_original = original.as_ref() == Some(self);
            writer.put(source).put(&is_original);
            if !is_original {
                writer.put(sheet).put(placement).put(&timing.as_deref().map(<[_]>::to_vec));
                writer.shared(self.pictures_id(), |writer| {
                    let is_own = original.is_none_or(|original| original.pictures_id() != self.pictures_id());
                    writer.put(&is_own.then(|| pictures.to_vec()));
                });
            }
        });
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.shared(|reader| {
            let source: Source = reader.get()?;
            let original = original(&source).ok_or_else(damaged);
            if reader.get()? {
                return original;
            }
            let (sheet, placement, timing): (Sheet, Placement, Option<Vec<[f64; 2]>>) =
                (reader.get()?, reader.get()?, reader.get()?);
            let (pictures, opaque): (Pictures, _) = reader.shared(|reader| {
                let pictures = match reader.get::<Option<Vec<_>>>()? {
                    Some(own) => own.into(),
                    None => original?.0.pictures.clone(),
                };
                Ok((Pictures::clone(&pictures), pictures.iter().all(|picture| picture.is_opaque)))
            })?;
            let count = u64::from(sheet.frames) * u64::from(sheet.facings);
            ensure(
                count > 0
                    && count == pictures.len() as u64
                    && matches!(sheet.facings, 1 | 8)
                    && sheet.turn < 4,
            )?;
            placement.validate()?;
            Ok(Self(Arc::new(Shared {
                source,
                sheet,
                placement,
                opaque,
                pictures,
                timing: timing.map(Into::into),
            })))
        })
    }
}
