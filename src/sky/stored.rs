//! Skies in a snapshot: built-in ones by name, and the rest by their texels.

use std::path::PathBuf;
use std::sync::Arc;

use image::RgbImage;

use super::builtin::Builtin;
use super::{Convention, Filter, Layout, Sky, SkyOptions, Texels};
use crate::codec::{Codec, Reader, Writer, by_proxy, damaged, ensure, record};
use crate::error::Result;
use crate::limits;
use crate::texture::Texture;

by_proxy!(Layout as u8: |&it| it as u8, |number| Self::ALL.get(usize::from(number)).copied());
by_proxy!(Filter as u8: |&it| it as u8, |number| Self::ALL.get(usize::from(number)).copied());
by_proxy!(Convention as u8: |&it| it as u8, |number| Self::ALL.get(usize::from(number)).copied());
record!(SkyOptions { layout, convention, exposure });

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
        writer.put(&SkyKeys::of(self));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let (origin, files, note): (Option<_>, _, _) = (reader.get()?, reader.get()?, reader.get()?);
        let bare = match builtin(origin.as_ref()) {
            Some((builtin, options)) => builtin.load(&options)?,
            None => Self::new(reader.get::<Arc<Texels>>()?),
        };
        Ok(reader.get::<SkyKeys>()?.over(Self { origin, files, note, ..bare }))
    }
}

/// Declares the fields of a sky that are not its picture, as a record.
macro_rules! sky_keys {
    ($($field:ident: $type:ty $(= $default:expr)?),* $(,)?) => {
        struct SkyKeys {
            $($field: $type),*
        }

        record!(SkyKeys { $($field $(= $default)?),* });

        impl SkyKeys {
            fn of(sky: &Sky) -> Self {
                Self { $($field: sky.$field.clone()),* }
            }

            fn over(self, sky: Sky) -> Sky {
                Sky { $($field: self.$field,)* ..sky }
            }
        }
    };
}

sky_keys! {
    filter: Filter,
    repeat: u32,
    horizon: f64,
    rotate: f64,
    drift: f64,
    distance: Option<f64>,
    clouds: Option<Texture>,
    cloud_color: Option<u32>,
    ground: Option<Texture>,
    ground_height: f64,
    painted: bool = false,
}
