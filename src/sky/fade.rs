//! What lies beyond an edge of a sky: the edge itself, blurring and fading into its mean colour.

use image::Rgb;

/// Texels to either side that are blurred together, for each texel of distance from the edge.
/// Without the blur, every detail on the edge would be drawn out into a streak.
const SPREAD: u32 = 3;

/// The continuation of a closed loop of texels.
pub struct Fade {
    /// The sum of the texels before each position, and lastly of them all.
    sums: Vec<[u32; 3]>,
    reach: u32,
}

impl Fade {
    /// More than `reach` texels from `edge`, only its mean colour is left.
    pub fn new(edge: impl Iterator<Item = Rgb<u8>>, reach: u32) -> Self {
        let mut sum = [0; 3];
        let mut sums = vec![sum];
        for texel in edge {
            sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(texel[channel]));
            sums.push(sum);
        }
        Self { sums, reach }
    }

    /// The colour `distance` texels out from the edge's texel at `position`.
    pub fn at(&self, position: u32, distance: u32) -> Rgb<u8> {
        let length = self.sums.len() as u32 - 1;
        let radius = (distance * SPREAD).min((length - 1) / 2);
        let near = self.mean((position + length - radius) % length, 2 * radius + 1);
        let whole = self.mean(0, length);
        let progress = (distance as f32 / (self.reach + 1) as f32).min(1.0);
        let left = (1.0 - progress) * (1.0 - progress);
        Rgb([0, 1, 2].map(|channel| (whole[channel] + (near[channel] - whole[channel]) * left + 0.5) as u8))
    }

    /// The mean of `count` texels from `first` on, going round the loop at most once.
    fn mean(&self, first: u32, count: u32) -> [f32; 3] {
        let (first, end) = (first as usize, (first + count) as usize);
        let length = self.sums.len() - 1;
        let (start, stop, wrapped) =
            (self.sums[first], self.sums[end.min(length)], self.sums[end.saturating_sub(length)]);
        [0, 1, 2].map(|channel| (stop[channel] - start[channel] + wrapped[channel]) as f32 / count as f32)
    }
}
