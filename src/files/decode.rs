//! Images, recognised by their content.

use std::io::{BufRead, Cursor};
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::error::ImageFormatHint;
use image::metadata::Orientation;
use image::{
    AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult,
    RgbaImage,
};

use super::assets::{Assets, Stream};
use super::dds::Dds;
use super::{radiance, tone, xpm};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// As messages list them.
pub const FORMATS: &str = "PNG, JPEG, BMP, TGA, PPM, GIF, XPM, WebP, DDS or Radiance HDR";

const EXTENSIONS: [&str; 15] = [
    "png", "dds", "tga", "bmp", "jpg", "jpeg", "webp", "hdr", "ppm", "pgm", "pbm", "pnm", "pam", "gif", "xpm",
];

/// Formats that are known but not read: their signatures, names and what to convert them to.
const UNREAD: [(&[u8], &str, &str); 3] = [
    (b"v/1\x01", "an OpenEXR", "Radiance HDR (.hdr)"),
    (b"\xabKTX 20", "a KTX2", "PNG or DDS"),
    (b"\xabKTX 11", "a KTX", "PNG or DDS"),
];

/// Whether the extension is an image's, even of a kind that is refused by name.
pub fn is_image_name(path: &Path) -> bool {
    let mut known = EXTENSIONS.iter().chain(&["exr", "ktx", "ktx2"]);
    path.extension().is_some_and(|found| known.any(|known| found.eq_ignore_ascii_case(known)))
}

/// An image whose header has been read.
enum Opened<'a> {
    /// From a WAD.
    Decoded(RgbaImage),
    Dds(Box<Dds<'a>>),
    /// One picture, or the first of an animation's.
    Still {
        decoder: Box<dyn ImageDecoder + 'a>,
        orientation: Orientation,
        channels: Channels,
    },
}

/// What a still's channels hold.
enum Channels {
    AsDecoded,
    /// The fourth is padding.
    Opaque,
    Xyz,
}

/// The frames of an animation, or one still.
pub struct Footage {
    pub frames: Vec<RgbaImage>,
    /// How long each shows, in seconds.
    pub durations: Vec<f64>,
    /// Whether only the first frame is here, because the rest were too large or damaged.
    pub is_cut_short: bool,
}

impl Assets {
    /// The upright picture, or the six faces of a cube map. One wider or taller than `limit` is refused.
    pub(crate) fn surfaces(&self, path: &Path, limit: (u32, u32)) -> Result<Vec<DynamicImage>> {
        open(self, path, limit)?.surfaces().map_err(|cause| undecodable(path, cause))
    }

    /// The first of [`Assets::surfaces`], in eight bits.
    pub(crate) fn image(&self, path: &Path, limit: (u32, u32)) -> Result<RgbaImage> {
        Ok(self.footage(path, limit, 0)?.frames.swap_remove(0))
    }

    /// As [`Assets::image`], with the rest of an animation's frames if they fit in `room` bytes.
    pub(crate) fn footage(&self, path: &Path, limit: (u32, u32), room: u64) -> Result<Footage> {
        let opened = open(self, path, limit)?;
        let (width, height) = opened.size();
        let may_move = room > 0 && matches!(opened, Opened::Still { .. });
        let file = may_move.then(|| self.open(path)).transpose()?;
        let footage = file.map_or(Ok(None), frames).and_then(|frames| match frames {
            Some(frames) => animation(frames, room / (4 * u64::from(width) * u64::from(height))),
            None => opened.surfaces().map(|mut surfaces| {
                surfaces.truncate(1);
                Footage { frames: tone::develop(surfaces, 0.0), durations: Vec::new(), is_cut_short: false }
            }),
        });
        footage.map_err(|cause| undecodable(path, cause))
    }

    /// The width and height that [`Assets::image`] would give, from the header alone.
    pub(crate) fn image_size(&self, path: &Path, limit: (u32, u32)) -> Result<(u32, u32)> {
        Ok(open(self, path, limit)?.size())
    }
}

/// A PNG or a WebP that is in memory. `image::load_from_memory` would link a second copy of every decoder.
pub fn decode_image(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let file: Box<dyn Stream> = Box::new(Cursor::new(bytes));
    ImageReader::with_format(file, image::guess_format(bytes)?).decode()
}

fn open<'a>(assets: &'a Assets, path: &Path, (most_width, most_height): (u32, u32)) -> Result<Opened<'a>> {
    if let Some(picture) = assets.wad_picture(path) {
        return picture.map(Opened::Decoded);
    }
    let mut file = assets.open(path)?;
    let head = file.fill_buf().unwrap_or_default();
    if let Some((_, name, other)) = UNREAD.iter().find(|(signature, ..)| head.starts_with(signature)) {
        return Err(Error::in_file(
            path,
            format!("is {name} image, which is not read; convert it to {other}"),
        )
        .of_kind(ErrorKind::Unsupported));
    }
    let opened = Opened::new(file).map_err(|cause| undecodable(path, cause))?;
    let (width, height) = opened.size();
    let most = match &opened {
        Opened::Dds(dds) if dds.is_cube() => {
            [most_width, most_height].map(|most| most.min(limits::CUBE_SIDE))
        }
        _ => [most_width, most_height],
    };
    if !(1..=most[0]).contains(&width) || !(1..=most[1]).contains(&height) {
        let limit = format!("from 1×1 to the limit of {}×{}", most[0], most[1]);
        let kind = if width.min(height) == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
        return Err(
            Error::in_file(path, format!("is {width}×{height} pixels, but must be {limit}")).of_kind(kind)
        );
    }
    Ok(opened)
}

impl<'a> Opened<'a> {
    fn new(mut file: Box<dyn Stream + 'a>) -> ImageResult<Self> {
        /// The bytes that a format is known by, wherever the file lies.
        const HEAD: usize = 8192;
        let head = file.fill_buf()?;
        let head = &head[..head.len().min(HEAD)];
        let mut channels = Channels::AsDecoded;
        let mut decoder: Box<dyn ImageDecoder + 'a> = match (image::guess_format(head), head) {
            (Ok(ImageFormat::Dds), _) => return Ok(Self::Dds(Dds::new(file)?.into())),
            (Ok(ImageFormat::Hdr), _) | (_, [b'#', b'?', ..]) => {
                let (decoder, orientation, is_xyz) = radiance::decoder(file)?;
                let channels = if is_xyz { Channels::Xyz } else { channels };
                return Ok(Self::Still { decoder: Box::new(decoder), orientation, channels });
            }
            // TGA has no signature, only a palette flag and an image type. Its first bytes can be an icon's.
            (Err(_) | Ok(ImageFormat::Ico), [_, 0 | 1, 1..=3 | 9..=11, rest @ ..]) => {
                // The low half of the header's last byte counts the alpha bits.
                if rest.get(14).is_some_and(|descriptor| descriptor & 0xf == 0) {
                    channels = Channels::Opaque;
                }
                Box::new(ImageReader::with_format(file, ImageFormat::Tga).into_decoder()?)
            }
            (Err(_), _) if xpm::is_xpm(head) => Box::new(xpm::decoder(file)?),
            (format, _) => Box::new(ImageReader::with_format(file, format?).into_decoder()?),
        };
        // A damaged note on which way is up is no reason to refuse the picture.
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok(Self::Still { decoder, orientation, channels })
    }

    fn size(&self) -> (u32, u32) {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        match self {
            Self::Decoded(image) => image.dimensions(),
            Self::Dds(dds) => dds.size(),
            Self::Still {
                decoder,
                orientation: Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH,
                ..
            } => {
                let (width, height) = decoder.dimensions();
                (height, width)
            }
            Self::Still { decoder, .. } => decoder.dimensions(),
        }
    }

    fn surfaces(self) -> ImageResult<Vec<DynamicImage>> {
        match self {
            Self::Decoded(image) => Ok(vec![image.into()]),
            Self::Dds(dds) => dds.surfaces(),
            Self::Still { decoder, orientation, channels } => {
                let mut image = DynamicImage::from_decoder(decoder)?;
                image.apply_orientation(orientation);
                Ok(vec![match channels {
                    Channels::AsDecoded => image,
                    Channels::Opaque => image.into_rgb8().into(),
                    Channels::Xyz => radiance::xyz_to_rgb(image.into_rgb32f()).into(),
                }])
            }
        }
    }
}

/// Those of a GIF, or of a PNG or a WebP that is animated.
fn frames<'a>(mut file: Box<dyn Stream + 'a>) -> ImageResult<Option<Frames<'a>>> {
    Ok(match image::guess_format(file.fill_buf()?) {
        Ok(ImageFormat::Gif) => {
            let mut gif = GifDecoder::new(file)?;
            gif.set_limits(image::Limits::default())?;
            Some(gif.into_frames())
        }
        Ok(ImageFormat::Png) => {
            let png = PngDecoder::with_limits(file, image::Limits::default())?;
            // The decoder composes frames only of a byte to a channel.
            let is_narrow = png.color_type().bytes_per_pixel() == png.color_type().channel_count();
            (png.is_apng()? && is_narrow).then(|| png.apng()).transpose()?.map(AnimationDecoder::into_frames)
        }
        Ok(ImageFormat::WebP) => Some(WebPDecoder::new(file)?)
            .filter(WebPDecoder::has_animation)
            .map(AnimationDecoder::into_frames),
        _ => None,
    })
}

/// There is room for the `most` frames.
fn animation(frames: Frames, most: u64) -> ImageResult<Footage> {
    /// Browsers show a frame with next to no delay for this long, and animations are made to suit them.
    const USUAL_SECONDS: f64 = 0.1;
    let most = most.clamp(1, limits::FRAMES as u64) as usize;
    let mut footage = Footage { frames: Vec::new(), durations: Vec::new(), is_cut_short: false };
    for frame in frames {
        if !footage.frames.is_empty() && (frame.is_err() || footage.frames.len() == most) {
            footage.frames.truncate(1);
            return Ok(Footage { is_cut_short: true, ..footage });
        }
        let frame = frame?;
        let seconds = std::time::Duration::from(frame.delay()).as_secs_f64();
        footage.durations.push(if seconds < 0.015 { USUAL_SECONDS } else { seconds });
        footage.frames.push(frame.into_buffer());
    }
    if footage.frames.is_empty() {
        return Err(std::io::Error::other("it has no frame").into());
    }
    Ok(footage)
}

fn undecodable(path: &Path, cause: ImageError) -> Error {
    let kind = match cause {
        ImageError::Unsupported(_) => ErrorKind::Unsupported,
        ImageError::Limits(_) => ErrorKind::TooLarge,
        _ => ErrorKind::Invalid,
    };
    let message = match &cause {
        ImageError::Unsupported(_) => format!("is not a {FORMATS} image: {cause}"),
        // The XPM decoder's own error panics when shown, if it is about a colour name with a space.
        ImageError::Decoding(cause) if matches!(cause.format_hint(), ImageFormatHint::Name(_)) => {
            let faults = "it is cut off, disagrees with its header or names an unknown colour";
            return Error::in_file(path, format!("is a corrupt XPM image: {faults}"));
        }
        ImageError::Limits(_) => format!("is too large an image: {cause}"),
        _ => format!("is a corrupt image: {cause}"),
    };
    Error::in_file(path, message).of_kind(kind).caused_by(cause)
}
