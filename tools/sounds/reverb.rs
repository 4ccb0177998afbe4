//! The echo of a stone hall.

use libm::pow;

use crate::signal::RATE;

/// Delays in samples. They are primes, so that their echoes seldom coincide.
const COMBS: [usize; 6] = [601, 691, 773, 877, 983, 1097];
const DIFFUSERS: [usize; 3] = [241, 109, 47];

/// A process that adds `wet` of an echo, which takes `seconds` to fall by 60 dB.
pub fn hall(seconds: f64, wet: f64) -> impl FnMut(f64) -> f64 {
    let feedback = |delay: usize| pow(0.001, delay as f64 / RATE / seconds);
    let mut combs = COMBS.map(|delay| (vec![0.0; delay], feedback(delay), 0.0));
    let mut diffusers = DIFFUSERS.map(|delay| vec![0.0; delay]);
    let mut clock = 0;
    move |dry| {
        clock += 1;
        let mut echo = 0.0;
        for (line, feedback, dulled) in &mut combs {
            let slot = clock % line.len();
            echo += line[slot] / COMBS.len() as f64;
            *dulled += 0.6 * (line[slot] - *dulled);
            line[slot] = dry + *feedback * *dulled;
        }
        for line in &mut diffusers {
            let slot = clock % line.len();
            let stored = echo + 0.6 * line[slot];
            echo = line[slot] - 0.6 * stored;
            line[slot] = stored;
        }
        dry + wet * echo
    }
}
