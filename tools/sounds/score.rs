//! Plays written music into a loop.
//!
//! A part is bars divided by `|`. A bar is words such as `F#4:1.5`, a note and
//! its beats (1 if left out). `+` joins notes into a chord, and `-` is a rest.

use libm::exp2;

use crate::clip::Clip;
use crate::reverb::hall;
use crate::signal::Noise;

/// The frequency in hertz of a note such as `A4`, `C#5` or `Bb2`.
pub fn pitch(note: &str) -> f64 {
    let (name, octave) = note.split_at(note.len() - 1);
    let natural = "C.D.EF.G.A.B".find(&name[..1]).expect("a note starts with its letter") as f64;
    let accidental = f64::from(name[1..] == *"#") - f64::from(name[1..] == *"b");
    let octave: f64 = octave.parse().expect("a note ends with its octave");
    440.0 * exp2(octave - 4.0 + (natural + accidental - 9.0) / 12.0)
}

pub struct Score {
    clip: Clip,
    bars: usize,
    beats_in_bar: f64,
    /// In seconds.
    beat: f64,
    touch: Noise,
}

impl Score {
    /// `tempo` is in beats a minute.
    pub fn new(bars: usize, beats_in_bar: f64, tempo: f64) -> Self {
        let beat = 60.0 / tempo;
        let clip = Clip::silence(bars as f64 * beats_in_bar * beat);
        Self { clip, bars, beats_in_bar, beat, touch: Noise(200) }
    }

    /// Adds a part, repeated if it has fewer bars than the piece.
    pub fn play(&mut self, instrument: impl Fn(f64, f64) -> Clip, gain: f64, part: &str) {
        for (index, bar) in part.split('|').cycle().take(self.bars).enumerate() {
            let mut elapsed = 0.0;
            for word in bar.split_whitespace() {
                let (chord, beats) = word.split_once(':').unwrap_or((word, "1"));
                let beats: f64 = beats.parse().expect("a length is a number");
                let start = (index as f64 * self.beats_in_bar + elapsed) * self.beat;
                for note in chord.split('+').filter(|&note| note != "-") {
                    // Notes of one strength sound mechanical.
                    let accent = if elapsed == 0.0 { 1.0 } else { self.touch.between(0.75, 0.95) };
                    self.clip.add(start, gain * accent, &instrument(pitch(note), beats * self.beat));
                }
                elapsed += beats;
            }
            assert_eq!(elapsed, self.beats_in_bar, "the beats in `{bar}`");
        }
    }

    /// The loop, as heard in a [`hall`].
    pub fn finish(self, echo_seconds: f64, wet: f64) -> Clip {
        self.clip.map_round(hall(echo_seconds, wet))
    }
}
