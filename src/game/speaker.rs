//! Where a session's sound comes out.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::play::level::Level;
use super::play::vector;
use crate::sound::mixer::{self, Emitter, Listener, Mixer};

/// Under the effects.
const MUSIC_VOLUME: f32 = 0.6;

/// Gives a [`Session`](super::Session)'s sound, on any thread. A clone is the same speaker.
/// See the example on [the module](super).
#[derive(Clone, Default)]
pub struct Speaker(Arc<Mutex<Mixer>>);

impl Speaker {
    /// Frames a second.
    pub const RATE: u32 = mixer::RATE;

    /// Writes the next frames: left and right, each from −1 to 1.
    pub fn fill(&self, frames: &mut [[f32; 2]]) {
        self.mixer().mix(frames);
    }

    pub(super) fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the sounds of a level's last tick, and keeps its loops going.
    pub(super) fn follow(&self, level: &mut Level, volume: f64) {
        let (pose, mut mixer) = (level.pose(), self.mixer());
        let [east, south] = pose.forward();
        (mixer.listener, mixer.volume) =
            (Listener { position: vector::eye(&pose), right: [-south, east] }, volume as f32);
        level
            .cues
            .drain(..)
            .for_each(|(sound, at)| mixer.play(&sound, at.map_or(Emitter::Within, Emitter::At)));
        let sounds =
            (1..).zip(&level.rules.sounds).filter(|(_, sound)| !level.silenced.contains(&sound.name));
        let loops = sounds.map(|(id, it)| {
            (
                id,
                &it.sound,
                Emitter::Around([it.x, it.y, it.z.unwrap_or(pose.z)], it.radius),
                it.volume as f32,
            )
        });
        mixer.set_loops(
            level.rules.music.iter().map(|music| (0, music, Emitter::Within, MUSIC_VOLUME)).chain(loops),
        );
    }
}

impl fmt::Debug for Speaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Speaker")
    }
}
