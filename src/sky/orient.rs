//! Putting a cube's images together so that their edges meet.

use std::array::from_fn;

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use super::cube::{self, BOTTOM, TOP};
use super::fade::Fade;
use super::{Convention, Sky};

/// Each edge is compared in this many stretches, whose means hide the noise of compression.
const STRETCHES: i32 = 64;
/// A step across an edge that nobody would see, in levels of 255.
const UNSEEN_STEP: f64 = 1.0;
/// To be preferred to the expected arrangement, another needs seams this many times fainter.
const CLEAR_RATIO: f64 = 3.0;
/// Among the others, a rarer one needs seams this many times fainter than a commoner one.
const SLIGHT_RATIO: f64 = 1.25;
/// Seams that differ by less than this, in levels of 255, are equally good.
const TIE: f64 = 0.05;

/// Square images by name: right, left, top, bottom, front, back. The top and bottom may be missing.
pub type Images = [Option<RgbImage>; 6];

/// Assembles a cube by the `given` convention, or else by the one whose edges meet.
pub fn assemble(images: Images, usual: Convention, given: Option<Convention>) -> Sky {
    let side = images.iter().flatten().map(RgbImage::width).max().unwrap_or(1);
    let images = images.map(|image| image.map(|image| enlarged(image, side)));
    let plain =
        Arrangement { images: &images, side: side as i32, convention: given.unwrap_or(usual), turns: [0; 6] };
    let chosen = if given.is_some() { plain } else { plain.with_best_convention().with_best_turns() };
    let mut sky = Sky::from_cube_faces(from_fn(|face| chosen.face(face)));
    sky.note = chosen.note(plain.convention);
    sky
}

fn enlarged(image: RgbImage, side: u32) -> RgbImage {
    if image.width() == side { image } else { imageops::resize(&image, side, side, FilterType::Triangle) }
}

fn is_fainter(seams: f64, than: f64, ratio: f64) -> bool {
    seams * ratio + TIE < than
}

impl Convention {
    /// The name that belongs on each face, as an index into [`Images`].
    fn names(self) -> [usize; 6] {
        match self {
            Self::OpenGl | Self::OpenGlFlipped => [0, 1, 2, 3, 4, 5],
            Self::Unity | Self::UnityFlipped => [1, 0, 2, 3, 4, 5],
            Self::Quake | Self::QuakeFlipped => [4, 5, 2, 3, 0, 1],
        }
    }

    fn is_flipped(self) -> bool {
        matches!(self, Self::OpenGlFlipped | Self::UnityFlipped | Self::QuakeFlipped)
    }
}

/// One way to place the images.
///
/// The image named top always stays on top. Swapping it with the bottom while flipping every face
/// would be just as seamless, but would show the world upside down.
#[derive(Clone, Copy)]
struct Arrangement<'a> {
    images: &'a Images,
    side: i32,
    convention: Convention,
    /// Quarter turns of each face beyond the convention, anticlockwise.
    turns: [u32; 6],
}

impl Arrangement<'_> {
    fn with_best_convention(self) -> Self {
        // A bottom, or even a top, may be a filler that meets nothing. It must not hide the other edges' verdict.
        let verdict = [&[][..], &[BOTTOM], &[BOTTOM, TOP]].into_iter().find_map(|ignored| {
            let others = Convention::ALL.iter().map(|&convention| Self { convention, ..self });
            self.beaten_by(others, |face, neighbour| {
                !ignored.contains(&face) && !ignored.contains(&neighbour)
            })
        });
        verdict.unwrap_or(self)
    }

    /// Exporters that agree on the sides still differ in how they turn the top and the bottom.
    fn with_best_turns(self) -> Self {
        [TOP, BOTTOM].into_iter().fold(self, |best, cap| {
            let others = (1..4).map(|quarters| {
                let mut turned = best;
                turned.turns[cap] = quarters;
                turned
            });
            best.beaten_by(others, |face, _| face == cap).unwrap_or(best)
        })
    }

    /// The first of the best of `others`, if its seams are clearly fainter on the edges that count.
    fn beaten_by(
        self,
        others: impl Iterator<Item = Self>,
        counts: impl Fn(usize, usize) -> bool,
    ) -> Option<Self> {
        let scored = others.map(|other| (other, other.seams(&counts)));
        let (best, seams) =
            scored.reduce(|best, next| if is_fainter(next.1, best.1, SLIGHT_RATIO) { next } else { best })?;
        is_fainter(seams, self.seams(&counts), CLEAR_RATIO).then_some(best)
    }

    /// The mean of [`Self::seam`] over the edges between two faces that count.
    fn seams(self, counts: impl Fn(usize, usize) -> bool) -> f64 {
        let edges = (0..6).flat_map(|face| (0..4).map(move |edge| (face, edge)));
        let seams: Vec<f64> = edges
            .filter(|&(face, edge)| {
                let (neighbour, ..) = self.beside_edge(face, edge, 0, -1);
                self.image(face).is_some() && self.image(neighbour).is_some() && counts(face, neighbour)
            })
            .map(|(face, edge)| self.seam(face, edge))
            .collect();
        seams.iter().sum::<f64>() / seams.len().max(1) as f64
    }

    /// By how many levels the step across an edge exceeds the step just inside it.
    fn seam(self, face: usize, edge: u32) -> f64 {
        let stretches = STRETCHES.min(self.side);
        let excess = |stretch: i32| {
            let span = stretch * self.side / stretches..(stretch + 1) * self.side / stretches;
            let [outside, rim, inside] = [-1, 0, 1.min(self.side - 1)].map(|depth| {
                let texels = span.clone().map(|along| self.texel(self.beside_edge(face, edge, along, depth)));
                texels.fold([0; 3], |sum, texel| from_fn(|channel| sum[channel] + u32::from(texel[channel])))
            });
            let step = |to: [u32; 3]| {
                (0..3).map(|channel| f64::from(rim[channel].abs_diff(to[channel]))).fold(0.0, f64::max)
            };
            ((step(outside) - step(inside)) / span.len() as f64 - UNSEEN_STEP).max(0.0)
        };
        (0..stretches).map(excess).sum::<f64>() / f64::from(stretches)
    }

    /// The texel `depth` inside an edge. Edges are numbered, and run, clockwise from the top left.
    fn beside_edge(self, face: usize, edge: u32, along: i32, depth: i32) -> (usize, u32, u32) {
        let (column, row) = cube::turn(along, depth, self.side, edge);
        cube::fold(face, column, row, self.side)
    }

    fn image(&self, face: usize) -> Option<&RgbImage> {
        self.images[self.convention.names()[face]].as_ref()
    }

    fn texel(self, (face, column, row): (usize, u32, u32)) -> Rgb<u8> {
        let (x, y) = cube::turn(column as i32, row as i32, self.side, self.turns[face]);
        let y = if self.convention.is_flipped() { self.side - 1 - y } else { y };
        self.image(face).expect("only faces that are there are read")[(x as u32, y as u32)]
    }

    fn face(self, face: usize) -> RgbImage {
        if self.image(face).is_none() {
            return self.filler(face);
        }
        RgbImage::from_fn(self.side as u32, self.side as u32, |x, y| self.texel((face, x, y)))
    }

    /// A missing top or bottom: the sides fade into it, as a strip does past its edge.
    fn filler(self, face: usize) -> RgbImage {
        let side = self.side;
        let rim = (0..4)
            .flat_map(|edge| (0..side).map(move |along| self.texel(self.beside_edge(face, edge, along, -1))));
        let fade = Fade::new(rim, side as u32 / 4);
        let mut image = RgbImage::new(side as u32, side as u32);
        for edge in 0..4 {
            for depth in 0..(side + 1) / 2 {
                let length = side - 2 * depth;
                for step in 0..length {
                    let (_, x, y) = self.beside_edge(face, edge, depth + step, depth);
                    let along = (2 * step + 1) * side / (2 * length);
                    image[(x, y)] = fade.at(edge * side as u32 + along as u32, depth as u32 + 1);
                }
            }
        }
        image
    }

    fn note(self, expected: Convention) -> Option<String> {
        let mut guesses = Vec::new();
        if self.convention != expected {
            let (found, expected) = (self.convention.name(), expected.name());
            guesses.push(format!("by the \"{found}\" convention rather than \"{expected}\""));
        }
        for (cap, name) in [(TOP, "top"), (BOTTOM, "bottom")] {
            if self.turns[cap] != 0 {
                guesses.push(format!("with the {name} turned {}° clockwise", 360 - 90 * self.turns[cap]));
            }
        }
        let guesses = (!guesses.is_empty()).then(|| guesses.join(", "))?;
        Some(format!(
            "the cube's faces are placed so that their edges meet: {guesses}; set `convention` to override this"
        ))
    }
}
