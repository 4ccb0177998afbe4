//! Which frame shows when, and animations whose frames come from separate pictures.

use std::sync::Arc;

use super::{Placement, Shared, Sheet, Source, Texture};
use crate::error::{Error, Result, check_range};
use crate::files::Footage;
use crate::limits;

impl Texture {
    /// A sheet that gives its own frames is cut from the footage's first.
    pub(crate) fn from_footage(footage: &Footage, sheet: Sheet, source: &Source) -> Result<Self> {
        let cut = |image| Self::cut(image, sheet, source.clone());
        if footage.frames.len() == 1 || sheet.frames > 1 {
            return cut(&footage.frames[0]);
        }
        let frames = footage.frames.iter().map(cut).collect::<Result<Vec<_>>>()?;
        Self::timed(&frames, &footage.durations, sheet, source.clone())
    }

    /// Shows each of `frames` for its duration, in seconds.
    pub(crate) fn from_frames(frames: &[Self], durations: &[f64]) -> Result<Self> {
        Self::timed(frames, durations, Sheet::STILL, Source::Frames(frames.into()))
    }

    fn timed(frames: &[Self], durations: &[f64], sheet: Sheet, source: Source) -> Result<Self> {
        let form = |frame: &Self| (frame.width(), frame.height(), frame.sheet().facings);
        if !(1..=limits::FRAMES).contains(&frames.len())
            || frames.iter().any(|it| form(it) != form(&frames[0]))
        {
            return Err(Error::new(format!(
                "`frames` must be from 1 to {} pictures of one size",
                limits::FRAMES
            ))
            .about_keys(&["frames"]));
        }
        if durations.len() != frames.len() {
            return Err(Error::new(format!(
                "`durations` must be {} numbers, one for each frame",
                frames.len()
            ))
            .about_keys(&["durations"]));
        }
        durations
            .iter()
            .try_for_each(|&seconds| check_range("durations", seconds, limits::FRAME_DURATION))?;
        let timing = durations.iter().scan(0.0, |end, &seconds| {
            *end += seconds;
            Some([seconds, *end])
        });
        let sheet = Sheet { frames: frames.len() as u32, facings: frames[0].sheet().facings, ..sheet };
        let first =
            |frame: &Self, facing: u32| frame.0.pictures[(facing * frame.sheet().frames) as usize].clone();
        let pictures =
            (0..sheet.facings).flat_map(|facing| frames.iter().map(move |frame| first(frame, facing)));
        Ok(Self(Arc::new(Shared {
            source,
            sheet,
            placement: Placement::PLAIN,
            opaque: frames.iter().all(Self::is_opaque),
            pictures: pictures.collect(),
            timing: Some(timing.collect()),
        })))
    }

    /// The seconds that each frame shows for, unless its `fps` gives them.
    pub(crate) fn durations(&self) -> Option<impl Iterator<Item = f64>> {
        Some(self.0.timing.as_ref()?.iter().map(|&[seconds, _]| seconds))
    }

    /// The frame that shows `time` seconds into the animation.
    pub(crate) fn frame_at(&self, time: f64) -> u32 {
        match (self.0.sheet, self.0.timing.as_deref()) {
            (Sheet { frames: 1, .. }, _) => 0,
            (_, Some(timing @ [.., [_, length]])) => {
                let time = time.rem_euclid(*length);
                timing.partition_point(|&[_, end]| end <= time) as u32
            }
            (Sheet { frames, fps, .. }, _) => (time * fps).rem_euclid(frames.into()) as u32,
        }
    }
}
