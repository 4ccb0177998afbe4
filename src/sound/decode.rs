//! WAV and Ogg Vorbis, decoded only as far as they have been played.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;

use crate::error::{Error, ErrorKind, Result};
use crate::files::Bytes;
use crate::limits;

pub struct Decoder {
    /// Frames a second.
    pub rate: u32,
    channels: usize,
    /// The channels take turns.
    samples: Box<dyn Iterator<Item = i16> + Send>,
    /// Left and right, so far.
    frames: Vec<[i16; 2]>,
}

fn damaged(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::new(format!("is a damaged sound, or one packed in a way that is not read: {cause}"))
        .caused_by(cause)
}

impl Decoder {
    /// A file that is damaged after its start ends there.
    pub fn new(bytes: &Bytes) -> Result<Self> {
        let file = Cursor::new(bytes.clone());
        let (rate, channels, samples): (_, usize, Box<dyn Iterator<Item = i16> + Send>) = match bytes
            .as_ref()
            .first_chunk()
        {
            Some(b"RIFF") => {
                let reader = WavReader::new(file).map_err(damaged)?;
                let spec = reader.spec();
                let widen =
                    move |sample: i32| ((i64::from(sample) << 16) >> spec.bits_per_sample.min(32)) as i16;
                let samples: Box<dyn Iterator<Item = i16> + Send> = match spec.sample_format {
                    SampleFormat::Int => Box::new(reader.into_samples().map_while(|it| it.ok()).map(widen)),
                    SampleFormat::Float => Box::new(
                        reader.into_samples().map_while(|it| it.ok()).map(|it: f32| (it * 32768.0) as i16),
                    ),
                };
                (spec.sample_rate, spec.channels.into(), samples)
            }
            Some(b"OggS") => {
                let mut reader = OggStreamReader::new(file).map_err(damaged)?;
                let (rate, channels) = (reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels);
                (
                    rate,
                    channels.into(),
                    Box::new(std::iter::from_fn(move || reader.read_dec_packet_itl().ok()?).flatten()),
                )
            }
            _ => return Err(Error::new("is not a WAV or Ogg Vorbis sound").of_kind(ErrorKind::Unsupported)),
        };
        let mut decoder = Self { rate, channels, samples: Box::new(samples.fuse()), frames: Vec::new() };
        if !limits::SAMPLE_RATE.contains(&rate) || channels == 0 || decoder.frame(0).is_none() {
            let (least, most) = limits::SAMPLE_RATE.into_inner();
            return Err(Error::new(format!(
                "has no samples that can be read, at a rate from {least} to {most} a second"
            )));
        }
        Ok(decoder)
    }

    /// There is none past the end. Of more than two channels, the first two are heard.
    pub fn frame(&mut self, number: usize) -> Option<[i16; 2]> {
        while self.frames.len() <= number.min(limits::SOUND_FRAMES) {
            let mut frame = self.samples.by_ref().take(self.channels);
            let left = frame.next()?;
            self.frames.push([left, frame.next().unwrap_or(left)]);
            frame.for_each(drop);
        }
        self.frames.get(number).copied()
    }
}
