//! Voices in, stereo samples out.

use super::clip::{Origin, Sound};
use super::decode::Decoder;
use crate::sorting::Arrange;

/// Frames a second.
pub const RATE: u32 = 44_100;
/// More effects than this at once are only noise, so the oldest make way.
const MOST_EFFECTS: usize = 24;
const MOST_LOOPS: usize = 8;
/// The units at which an effect has faded away.
const EARSHOT: f64 = 30.0;
/// The share of the way to its wanted loudness that a voice goes in each frame, so that none clicks.
const GLIDE: f32 = 0.004;

/// Where the player's head is, and the unit vector to its right.
#[derive(Clone, Copy, Default)]
pub struct Listener {
    pub position: [f64; 3],
    pub right: [f64; 2],
}

/// Where a sound comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Emitter {
    /// The same in both ears.
    Within,
    /// An effect's point.
    At([f64; 3]),
    /// A loop's point, and the units at which it has faded away.
    Around([f64; 3], f64),
}

struct Voice {
    /// Its place among the decoders.
    clip: usize,
    source: Emitter,
    volume: f32,
    /// What tells a loop from the others. An effect has none.
    id: Option<usize>,
    /// In the clip's frames.
    place: usize,
    gains: [f32; 2],
}

#[derive(Default)]
pub struct Mixer {
    pub listener: Listener,
    /// From 0 to 1.
    pub volume: f32,
    clips: Vec<(Origin, Decoder)>,
    voices: Vec<Voice>,
}

impl Listener {
    /// How loud a source is in each ear.
    fn gains(&self, source: Emitter) -> [f32; 2] {
        let (Emitter::At(point) | Emitter::Around(point, _)) = source else { return [0.8; 2] };
        let [east, south, up] = [0, 1, 2].map(|axis| point[axis] - self.position[axis]);
        let distance = (east * east + south * south + up * up).sqrt();
        let loudness = match source {
            Emitter::Around(_, radius) => (1.0 - distance / radius).max(0.0).powi(2),
            _ => (1.0 - distance / EARSHOT).max(0.0) / (1.0 + distance / 6.0),
        };
        // The far ear still hears a little, and what is very near is heard by both.
        let pan = 0.85 * (east * self.right[0] + south * self.right[1]) / distance.max(0.7);
        [1.0 - pan, 1.0 + pan].map(|share| (loudness * (share / 2.0).sqrt()) as f32)
    }
}

impl Mixer {
    pub fn play(&mut self, sound: &Sound, source: Emitter) {
        let gains = self.listener.gains(source);
        let Some(clip) = self.clip(sound).filter(|_| gains != [0.0; 2]) else { return };
        // One sound begun many times at once would only be too loud.
        if self.voices.iter().filter(|voice| voice.clip == clip && voice.place == 0).count() >= 2 {
            return;
        }
        let mut effects = (0..self.voices.len()).filter(|&place| self.voices[place].id.is_none());
        if let Some(oldest) = effects.next().filter(|_| effects.count() + 1 >= MOST_EFFECTS) {
            self.voices.remove(oldest);
        }
        self.voices.push(Voice { clip, source, volume: 1.0, id: None, place: 0, gains });
    }

    /// Keeps the loudest of some loops going, each with its id and its volume, and fades out all others.
    pub fn set_loops<'a>(&mut self, loops: impl Iterator<Item = (usize, &'a Sound, Emitter, f32)>) {
        let loudness = |&(.., source, volume): &(usize, &Sound, Emitter, f32)| {
            self.listener.gains(source).iter().sum::<f32>() * volume
        };
        let mut loops: Vec<_> = loops.filter(|it| loudness(it) > 0.0).collect();
        loops.arrange_by(|one, other| loudness(other).total_cmp(&loudness(one)));
        self.voices.iter_mut().filter(|voice| voice.id.is_some()).for_each(|voice| voice.volume = 0.0);
        for (id, sound, source, volume) in loops.into_iter().take(MOST_LOOPS) {
            let Some(clip) = self.clip(sound) else { continue };
            match self.voices.iter_mut().find(|voice| (voice.id, voice.clip) == (Some(id), clip)) {
                Some(voice) => (voice.source, voice.volume) = (source, volume),
                None => {
                    self.voices.push(Voice { clip, source, volume, id: Some(id), place: 0, gains: [0.0; 2] })
                }
            }
        }
        self.voices.retain(|voice| voice.volume > 0.0 || voice.gains.iter().any(|&gain| gain > 1e-4));
    }

    /// Stops every voice, and forgets what was decoded, since the files may have changed.
    pub fn reset(&mut self) {
        (self.voices, self.clips) = Default::default();
    }

    fn clip(&mut self, sound: &Sound) -> Option<usize> {
        self.clips.iter().position(|(origin, _)| *origin == sound.origin).or_else(|| {
            self.clips.push((sound.origin.clone(), Decoder::new(&sound.bytes).ok()?));
            Some(self.clips.len() - 1)
        })
    }

    /// Writes the next frames, left and right, each from −1 to 1.
    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        self.voices.retain_mut(|voice| {
            let wanted = self.listener.gains(voice.source).map(|gain| gain * voice.volume);
            voice.add_to(frames, &mut self.clips[voice.clip].1, wanted).is_some()
        });
        for sample in frames.as_flattened_mut() {
            // It bends towards the limit, where cutting it off would crackle.
            let level = (*sample * self.volume).clamp(-1.5, 1.5);
            *sample = level - level * level * level * (4.0 / 27.0);
        }
    }
}

impl Voice {
    /// Gives nothing once an effect has ended.
    fn add_to(&mut self, frames: &mut [[f32; 2]], clip: &mut Decoder, wanted: [f32; 2]) -> Option<()> {
        for frame in frames {
            if self.id.is_some() && clip.frame(self.place).is_none() {
                self.place = 0;
            }
            let [left, right] = clip.frame(self.place)?.map(|sample| f32::from(sample) / 32768.0);
            let heard =
                if self.source == Emitter::Within { [left, right] } else { [left.midpoint(right); 2] };
            for ear in 0..2 {
                self.gains[ear] += (wanted[ear] - self.gains[ear]) * GLIDE;
                frame[ear] += heard[ear] * self.gains[ear];
            }
            self.place += 1;
        }
        Some(())
    }
}
