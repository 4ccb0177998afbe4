//! Brings frames to the mixer's rate through a windowed sinc, which lets neither images nor aliases through.

use std::f64::consts::PI;
use std::sync::LazyLock;

use super::mixer::RATE;

/// The sinc's zero crossings on each side, and the table's entries from one to the next.
const LOBES: usize = 16;
const STEPS: usize = 128;
/// The share of the lower rate's band that is kept. The filter falls away over the rest.
const BAND: f64 = 0.92;

/// One side of the sinc, under a Blackman window.
static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let weight = |step: usize| {
        let angle = PI * step as f64 / STEPS as f64;
        let across = angle / LOBES as f64;
        let window = 0.42 + 0.5 * libm::cos(across) + 0.08 * libm::cos(2.0 * across);
        if step == 0 { 1.0 } else { (window * libm::sin(angle) / angle) as f32 }
    };
    (0..=LOBES * STEPS).map(weight).collect()
});

pub struct Resampler {
    /// The input's frames a second.
    rate: u32,
    /// The filter's cut-off as a share of the input's band, and the input frames that it reads on each side.
    cutoff: f32,
    reach: usize,
    /// The input that is still needed, and the next output's place in it, in parts of [`RATE`] to a frame.
    input: Vec<[f32; 2]>,
    place: u64,
}

fn quantised(frame: [f32; 2]) -> [i16; 2] {
    frame.map(|sample| (sample * 32768.0).round() as i16)
}

impl Resampler {
    pub fn new(rate: u32) -> Self {
        let cutoff = BAND * (f64::from(RATE) / f64::from(rate)).min(1.0);
        let reach = (LOBES as f64 / cutoff).ceil() as usize;
        Self { rate, cutoff: cutoff as f32, reach, input: Vec::new(), place: 0 }
    }

    /// Takes samples from −1 to 1, and gives all the output that they settle.
    pub fn feed(&mut self, frames: impl Iterator<Item = [f32; 2]>, output: &mut Vec<[i16; 2]>) {
        if self.rate == RATE {
            return output.extend(frames.map(quantised));
        }
        self.input.extend(frames);
        self.run(self.input.len().saturating_sub(self.reach), output);
        let spent = self.whole_place().saturating_sub(self.reach);
        self.input.drain(..spent);
        self.place -= spent as u64 * u64::from(RATE);
    }

    pub fn finish(mut self, output: &mut Vec<[i16; 2]>) {
        self.run(self.input.len(), output);
    }

    fn whole_place(&self) -> usize {
        (self.place / u64::from(RATE)) as usize
    }

    /// Gives the output that lies before an input frame.
    fn run(&mut self, end: usize, output: &mut Vec<[i16; 2]>) {
        let (kernel, reach) = (&KERNEL[..], self.reach as isize);
        while self.whole_place() < end {
            let whole = self.whole_place() as isize;
            let part = (self.place % u64::from(RATE)) as f32 / RATE as f32;
            let mut sum = [0.0; 2];
            for offset in 1 - reach..=reach {
                let step = (offset as f32 - part).abs() * self.cutoff * STEPS as f32;
                let Some(&[near, far]) = kernel.get(step as usize..step as usize + 2) else { continue };
                let weight = self.cutoff * (near + (far - near) * (step - step as usize as f32));
                let [left, right] = self.frame(whole + offset);
                sum = [sum[0] + weight * left, sum[1] + weight * right];
            }
            output.push(quantised(sum));
            self.place += u64::from(self.rate);
        }
    }

    /// Past either end, the wave is mirrored through that end's sample. Silence there would make a loop click.
    fn frame(&self, number: isize) -> [f32; 2] {
        self.input.get(number as usize).copied().unwrap_or_else(|| {
            let inside = |number: isize| number.clamp(0, self.input.len() as isize - 1);
            let [end, mirrored] =
                [number, 2 * inside(number) - number].map(|number| self.input[inside(number) as usize]);
            [0, 1].map(|ear| 2.0 * end[ear] - mirrored[ear])
        })
    }
}
