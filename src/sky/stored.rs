//! Skies in a snapshot: built-in ones by name, and the rest by their texels.

use std::path::PathBuf;
use std::sync::Arc;

use image::RgbImage;

use super::builtin::Builtin;
use super::{Convention, Filter, Layout, Sky, SkyOptions, Texels};
use crate::codec::{Codec, Reader, Writer, by_fields, by_proxy, damaged, ensure};
use crate::error::Result;
use crate::limits;

by_proxy!(Layout as u8: |&it| it as u8, |number| Self::ALL.get(usize::from(number)).copied());
by_proxy!(Filter as u8: |&it| it as u8, |number| Self::ALL.get(usize::from(number)).copied());
by_proxy!(Convention as u8: |&it| it as u8, |number| Self::ALL.get(usize::from(number)).copied());
by_fields!(SkyOptions { layout, convention, exposure });

impl Codec for Arc<Texels> {
    fn write(&self, writer: &mut Writer) {
        writer.shared(Arc::as_ptr(self).addr(), |writer| {
            let images: Vec<_> =
                (0..self.images().len()).map(|number| self.upright(number).into_raw()).collect();
            writer.put(&self.layout()).put(&self.size()).put(&images);
        });
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.shared(|reader| {
            let (layout, (width, height)): (Layout, (u32, u32)) = reader.get()?;
            ensure((1..=limits::SKY_SIZE.0).contains(&width) && (1..=limits::SKY_SIZE.1).contains(&height))?;
            let image = |bytes| RgbImage::from_raw(width, height, bytes).ok_or_else(damaged);
            let mut images = reader.get::<Vec<_>>()?.into_iter().map(image).collect::<Result<Vec<_>>>()?;
            ensure(if layout == Layout::Cube {
                images.len() == 6 && width == height
            } else {
                images.len() == 1
            })?;
            Ok(Arc::new(Texels::new(layout, |number| std::mem::take(&mut images[number]))))
        })
    }
}

fn builtin(origin: Option<&(PathBuf, SkyOptions)>) -> Option<(&'static Builtin, SkyOptions)> {
    origin.and_then(|(source, options)| Some((Builtin::named(source)?, *options)))
}

impl Codec for Sky {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.origin).put(&self.files).put(&self.note);
        if builtin(self.origin.as_ref()).is_none() {
            writer.put(self.texels());
        }
        writer.put(&self.filter).put(&self.repeat).put(&self.horizon).put(&self.rotate).put(&self.drift);
        writer
            .put(&self.distance)
            .put(&self.clouds)
            .put(&self.cloud_color)
            .put(&self.ground)
            .put(&self.ground_height);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let (origin, files, note): (Option<_>, _, _) = (reader.get()?, reader.get()?, reader.get()?);
        let bare = match builtin(origin.as_ref()) {
            Some((builtin, options)) => builtin.load(&options)?,
            None => Self::new(reader.get::<Arc<Texels>>()?),
        };
        Ok(Self {
            filter: reader.get()?,
            repeat: reader.get()?,
            horizon: reader.get()?,
            rotate: reader.get()?,
            drift: reader.get()?,
            distance: reader.get()?,
            clouds: reader.get()?,
            cloud_color: reader.get()?,
            ground: reader.get()?,
            ground_height: reader.get()?,
            origin,
            files,
            note,
            ..bare
        })
    }
}
