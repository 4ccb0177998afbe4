//! Sound files as frames at the mixer's rate, decoded only as far as they have been played.

use std::io::{Cursor, Read};

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::resample::Resampler;
use crate::error::{Error, ErrorKind, Result};
use crate::files::Bytes;
use crate::limits;

pub struct Decoder {
    file: Box<dyn FormatReader>,
    /// There is none once the file has ended.
    stream: Option<Stream>,
    /// Left and right, so far.
    frames: Vec<[i16; 2]>,
}

/// A chained Ogg file is several of these, each at a rate of its own. Any other file is one.
struct Stream {
    track: u32,
    codec: Box<dyn AudioDecoder>,
    resampler: Resampler,
}

fn unsupported(what: &str) -> Error {
    Error::new(format!("{what}; save it as Ogg Vorbis, MP3, FLAC or WAV")).of_kind(ErrorKind::Unsupported)
}

fn refusal(cause: Fault) -> Error {
    match cause {
        Fault::Unsupported(_) => unsupported("is not a sound in a format that is read"),
        _ => Error::new(format!("is a damaged sound: {cause}")),
    }
    .caused_by(cause)
}

impl Stream {
    fn new(file: &dyn FormatReader) -> Result<Self> {
        let track = file.default_track(TrackType::Audio);
        let (track, coding) = track
            .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
            .ok_or_else(|| unsupported("holds no sound that can be read"))?;
        if coding.codec == CODEC_ID_OPUS {
            return Err(unsupported("is an Opus sound, which is not read"));
        }
        let rate = coding.sample_rate.filter(|rate| limits::SAMPLE_RATE.contains(rate)).ok_or_else(|| {
            let (least, most) = limits::SAMPLE_RATE.into_inner();
            Error::new(format!("must have from {least} to {most} samples a second"))
        })?;
        let codec = symphonia::default::get_codecs().make_audio_decoder(coding, &Default::default());
        Ok(Self { track, codec: codec.map_err(refusal)?, resampler: Resampler::new(rate) })
    }
}

impl Decoder {
    pub fn new(bytes: &Bytes) -> Result<Self> {
        let source = bare_wav(bytes).unwrap_or_else(|| Box::new(Cursor::new(bytes.clone())));
        let source = MediaSourceStream::new(Box::new(ReadOnlySource::new(source)), Default::default());
        let file = symphonia::default::get_probe()
            .probe(&Default::default(), source, Default::default(), Default::default())
            .map_err(refusal)?;
        let mut decoder = Self { stream: Some(Stream::new(&*file)?), file, frames: Vec::new() };
        decoder.frame(0).ok_or_else(|| Error::new("has no samples that can be read"))?;
        Ok(decoder)
    }

    /// There is none past the end.
    pub fn frame(&mut self, number: usize) -> Option<[i16; 2]> {
        while self.frames.len() <= number.min(limits::SOUND_FRAMES) {
            self.read_packet()?;
        }
        self.frames.get(number).copied()
    }

    /// A damaged packet is left out, and a file that is cut short ends there.
    fn read_packet(&mut self) -> Option<()> {
        let stream = self.stream.as_mut()?;
        match self.file.next_packet() {
            Ok(Some(packet)) if packet.track_id != stream.track => {}
            Ok(Some(packet)) => {
                let mut channels = Vec::<Vec<f32>>::new();
                if let Ok(sound) = stream.codec.decode(&packet) {
                    sound.copy_to_vecs_planar(&mut channels);
                }
                // Of more than two channels, the first two are heard.
                if let [left, right, ..] | [left @ right] = &channels[..] {
                    let frames = left.iter().zip(right).map(|(&left, &right)| [left, right]);
                    stream.resampler.feed(frames, &mut self.frames);
                }
            }
            end => {
                self.stream.take()?.resampler.finish(&mut self.frames);
                if matches!(end, Err(Fault::ResetRequired)) {
                    self.stream = Stream::new(&*self.file).ok();
                }
            }
        }
        Some(())
    }
}

/// A WAV file's format and samples alone, as a stream of no stated length. Symphonia refuses a file for
/// what other players pass over: a tag of odd length, a padded format, or a length that was never filled in.
fn bare_wav(bytes: &Bytes) -> Option<Box<dyn Read + Send + Sync>> {
    let file = Some(bytes.as_ref()).filter(|it| it.starts_with(b"RIFF") && it.get(8..12) == Some(b"WAVE"))?;
    let chunk = |at: usize| {
        let (name, rest) = file.get(at..)?.split_first_chunk::<4>()?;
        let (length, rest) = rest.split_first_chunk()?;
        Some((name, at + 8, rest.len().min(u32::from_le_bytes(*length) as usize)))
    };
    let chunks = std::iter::successors(chunk(12), |(_, at, length)| chunk(at + length.next_multiple_of(2)));
    let find = |name| chunks.clone().find(|(own, ..)| *own == name).map(|(_, at, length)| (at, length));
    let ((format_at, format_length), (at, length)) = (find(b"fmt ")?, find(b"data")?);
    let format = match &file[format_at..][..format_length] {
        // Whole numbers and floats need only these fields.
        format @ [1 | 3, 0, ..] => format.get(..16)?,
        format => format,
    };
    let size = (format.len() as u32).to_le_bytes();
    let header = [b"RIFF\xff\xff\xff\xffWAVEfmt ", &size[..], format, b"data\xff\xff\xff\xff"].concat();
    let mut samples = Cursor::new(bytes.clone());
    samples.set_position(at as u64);
    Some(Box::new(Cursor::new(header).chain(samples.take(if length == 0 {
        u64::MAX
    } else {
        length as u64
    }))))
}
