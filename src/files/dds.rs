//! DirectDraw surfaces: one picture or a cube map, plain or block-compressed.

use dds::header::ParseOptions;
use dds::{ColorFormat, Decoder, ImageViewMut, Precision};
use image::error::DecodingError;
use image::{DynamicImage, ImageError, ImageFormat, ImageResult, Rgb32FImage, RgbaImage};

use super::assets::{self, Stream};

pub struct Dds<'a>(Decoder<Box<dyn Stream + 'a>>);

fn corrupt(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> ImageError {
    ImageError::Decoding(DecodingError::new(ImageFormat::Dds.into(), cause))
}

impl<'a> Dds<'a> {
    pub fn new(mut file: Box<dyn Stream + 'a>) -> ImageResult<Self> {
        // Given the length, the decoder mends the counts that common exporters get wrong.
        let options = ParseOptions::new_permissive(Some(assets::length(&mut file)?));
        Decoder::new_with_options(file, &options).map(Self).map_err(corrupt)
    }

    pub fn size(&self) -> (u32, u32) {
        (self.0.main_size().width, self.0.main_size().height)
    }

    pub fn is_cube(&self) -> bool {
        self.0.layout().texture_array().is_some_and(|array| array.kind() != dds::TextureArrayKind::Textures)
    }

    /// The largest level of the first picture, or of +X −X +Y −Y +Z −Z.
    pub fn surfaces(mut self) -> ImageResult<Vec<DynamicImage>> {
        if !self.is_cube() {
            return Ok(vec![self.surface()?]);
        }
        if self.size().0 != self.size().1 || self.0.layout().texture_array().is_some_and(|it| it.len() < 6) {
            return Err(corrupt("a cube map needs six square faces"));
        }
        let face = |_| self.0.skip_mipmaps().map_err(corrupt).and_then(|()| self.surface());
        (0..6).map(face).collect()
    }

    fn surface(&mut self) -> ImageResult<DynamicImage> {
        let (size, is_float) = (self.0.main_size(), self.0.native_color().precision == Precision::F32);
        let mut read = |bytes: &mut [u8], color| {
            let view = ImageViewMut::new(bytes, size, color).expect("the buffer is made for this size");
            self.0.read_surface(view).map_err(corrupt)
        };
        if is_float {
            let mut image = Rgb32FImage::new(size.width, size.height);
            read(bytemuck::cast_slice_mut(&mut image), ColorFormat::RGB_F32)?;
            return Ok(image.into());
        }
        let mut image = RgbaImage::new(size.width, size.height);
        read(&mut image, ColorFormat::RGBA_U8)?;
        Ok(image.into())
    }
}
