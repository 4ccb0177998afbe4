//! The three pieces. Each ends on its dominant, which leads back to its start.

use crate::clip::Clip;
use crate::instruments::{bass, bell, burst, celesta, flute, harp, horn, strings, thump};
use crate::score::Score;

/// A lament in D minor, over a falling bass.
pub fn dirge() -> Clip {
    let mut score = Score::new(8, 3.0, 72.0);
    let melody = "A4:2 F4 | E4:1.5 F4:.5 E4 | D4 F4 Bb4 | A4:2.5 -:.5 |
        Bb4:1.5 C5:.5 D5 | A4:2 F4 | G4 F4:.5 E4:.5 D4 | E4:1.5 C#4 -:.5";
    let harmony = "F3+A3+D4:3 | E3+A3+C4:3 | F3+Bb3:3 | E3+A3+C#4:3 |
        G3+Bb3+D4:3 | F3+A3+D4:3 | E3+Bb3:3 | E3+A3:3";
    score.play(flute, 0.55, melody);
    score.play(strings, 0.2, harmony);
    score.play(strings, 0.5, "D3:3 | C3:3 | Bb2:3 | A2:3 | G2:3 | F2:3 | G2:3 | A2:3");
    score.play(|pitch, _| bell(pitch, 5.0), 0.3, "D4:3 | -:3 | -:3 | -:3 | G3:3 | -:3 | -:3 | -:3");
    score.play(|pitch, _| thump(pitch, 0.7), 0.55, "D2:3 | -:2.5 A1:.5");
    score.finish(2.4, 0.55)
}

/// A bar of galloping bass on `root`, which leaps to `top`.
fn gallop((root, top): (&str, &str)) -> String {
    format!(
        "{root}:.5 {root}:.25 {root}:.25 {root}:.5 {top}:.5 {root}:.5 {root}:.25 {root}:.25 {top}:.5 {root}:.5"
    )
}

/// A quick march in E minor: a call, its answer, and a climb.
pub fn march() -> Clip {
    let mut score = Score::new(12, 4.0, 150.0);
    let melody =
        "E4:1.5 E4:.5 G4 B4 | A4:.5 G4:.5 F#4:.5 G4:.5 E4:2 | E4:1.5 G4:.5 C5 B4 | A4:1.5 F#4:.5 D4 - |
        E4:1.5 E4:.5 G4 B4 | E5:1.5 D5:.5 B4:2 | C5 B4:.5 A4:.5 G4 A4 | B4:3 - |
        C5:1.5 B4:.5 A4 E5 | B4:1.5 A4:.5 G4 E4 | G4 A4:.5 B4:.5 C5 A4 | F#4:1.5 D#4:.5 B3 -";
    let harmony =
        "G3+B3:4 | G3+B3:4 | G3+C4:4 | F#3+A3:4 | G3+B3:4 | G3+B3+E4:4 | G3+C4+E4:4 | F#3+B3+D#4:4 |
        A3+C4+E4:4 | G3+B3+E4:4 | G3+C4+E4:4 | F#3+A3:4";
    let [e, c, d, b, a] = [("E2", "E3"), ("C2", "C3"), ("D2", "D3"), ("B1", "B2"), ("A2", "E3")];
    let snare = |pitch, _| burst(&[2400.0, 1600.0], 0.18, 201).with(0.0, 0.5, thump(pitch, 0.1));
    let backbeat = "- F3 - F3 | - F3 - F3 | - F3 - F3 | - F3 -:.5 F3:.5 F3:.5 F3:.25 F3:.25";
    let cymbal = |pitch, _| burst(&[pitch, pitch], 0.06, 202);
    score.play(horn, 0.75, melody);
    score.play(strings, 0.19, harmony);
    score.play(bass, 0.7, &[e, e, c, d, e, e, c, b, a, e, c, b].map(gallop).join("|"));
    score.play(|pitch, _| thump(pitch, 0.22), 0.85, "A1:2 A1:2 | A1:1.5 A1:.5 A1:2");
    score.play(snare, 0.65, backbeat);
    score.play(cymbal, 0.22, "-:.5 C8 C8 C8 C8:.5");
    score.finish(1.0, 0.3)
}

/// A slow waltz in F major.
pub fn lullaby() -> Clip {
    let mut score = Score::new(8, 3.0, 75.0);
    let melody = "A4 C5 F5 | E5:1.5 D5:.5 C5 | D5 F5:.5 D5:.5 Bb4 | C5:2 A4 |
        Bb4 D5 G5 | F5:1.5 E5:.5 D5 | D5 C5:.5 Bb4:.5 A4 | G4:3";
    let ripple = "F3:.5 C4:.5 F4:.5 A4:.5 F4 | A3:.5 C4:.5 E4:.5 A4:.5 E4 | Bb3:.5 D4:.5 F4:.5 Bb4:.5 F4 |
        A3:.5 C4:.5 F4:.5 A4:.5 F4 | G3:.5 D4:.5 G4:.5 Bb4:.5 G4 | A3:.5 D4:.5 F4:.5 A4:.5 F4 |
        F3:.5 Bb3:.5 D4:.5 F4:.5 D4 | G3:.5 C4:.5 E4:.5 C4:.5 Bb3";
    let harmony = "A3+C4:3 | A3+C4:3 | Bb3+D4:3 | A3+C4:3 | Bb3+D4:3 | A3+D4:3 | Bb3+D4:3 | G3+C4:3";
    score.play(|pitch, seconds| celesta(pitch, seconds + 1.6), 0.8, melody);
    score.play(harp, 0.24, ripple);
    score.play(strings, 0.06, harmony);
    score.play(harp, 0.45, "F2:3 | A2:3 | Bb2:3 | F2:3 | G2:3 | D3:3 | Bb2:3 | C3:3");
    score.finish(1.8, 0.45)
}
