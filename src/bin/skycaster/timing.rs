//! Frame times, for `bench` and `replay --bench`.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

use serde_json::{Value, json};
use skycaster::{Camera, Frame, Renderer, World};

/// Draws whole frames, and keeps only how long each took.
pub struct Stopwatch {
    renderer: Renderer,
    frame: Frame<'static>,
    milliseconds: Vec<f64>,
}

impl Stopwatch {
    /// Draws one untimed frame, which starts the threads and touches the memory.
    pub fn warmed_up(renderer: Renderer, mut frame: Frame<'static>, world: &World, camera: &Camera) -> Self {
        renderer.render(world, camera, &mut frame);
        Self { renderer, frame, milliseconds: Vec::new() }
    }

    pub fn draw(&mut self, world: &World, camera: &Camera) {
        let start = Instant::now();
        self.renderer.render(world, camera, black_box(&mut self.frame));
        self.milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
    }

    /// At least one frame must have been drawn.
    pub fn finish(mut self) -> Timings {
        self.milliseconds.sort_by(f64::total_cmp);
        let (times, settings) = (&self.milliseconds, self.renderer.settings());
        Timings {
            frames: times.len(),
            size: [self.frame.width(), self.frame.height()],
            threads: settings.threads,
            kernel: settings.kernel.to_string(),
            mean: times.iter().sum::<f64>() / times.len() as f64,
            median: median(times),
            p99: p99(times),
        }
    }
}

fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

/// The least time that 99% of frames do not exceed.
fn p99(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() * 99).div_ceil(100) - 1]
}

/// Times are in milliseconds.
pub struct Timings {
    frames: usize,
    size: [usize; 2],
    threads: usize,
    kernel: String,
    mean: f64,
    median: f64,
    p99: f64,
}

impl Timings {
    pub fn to_json(&self) -> Value {
        let to_nanoseconds = |milliseconds: f64| (milliseconds * 1e6).round() / 1e6;
        json!({
            "frames": self.frames,
            "width": self.size[0],
            "height": self.size[1],
            "threads": self.threads,
            "kernel": self.kernel,
            "mean_ms": to_nanoseconds(self.mean),
            "median_ms": to_nanoseconds(self.median),
            "p99_ms": to_nanoseconds(self.p99),
        })
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, size: [width, height], threads, kernel, mean, median, p99 } = self;
        writeln!(f, "frames {frames}, size {width}x{height}, kernel {kernel}, threads {threads}")?;
        write!(f, "mean {mean:.3} ms ({:.0} fps), median {median:.3} ms, p99 {p99:.3} ms", 1e3 / mean)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_and_99th_percentile_follow_their_definitions() {
        let upto = |last: u32| (1..=last).map(f64::from).collect::<Vec<_>>();
        assert_eq!([1, 2, 3, 200].map(|count| median(&upto(count))), [1.0, 1.5, 2.0, 100.5]);
        assert_eq!([1, 99, 100, 200].map(|count| p99(&upto(count))), [1.0, 99.0, 99.0, 198.0]);
    }
}
