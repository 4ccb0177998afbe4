//! Drawing frames, and comparing them.

use std::ops::Index;
use std::path::{Path, PathBuf};

use skycaster::{Camera, Frame, Renderer, Settings, World};

pub type Size = (usize, usize);

/// The pixels of a frame, by `(column, row)`.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub size: Size,
    pub pixels: Vec<u32>,
}

impl Index<(usize, usize)> for Picture {
    type Output = u32;

    fn index(&self, (i, j): (usize, usize)) -> &u32 {
        &self.pixels[j * self.size.0 + i]
    }
}

impl Picture {
    pub fn from_fn(size: Size, pixel: impl FnMut((usize, usize)) -> u32) -> Self {
        Self { size, pixels: places(size).map(pixel).collect() }
    }

    /// Draws over pixels that no renderer writes, and checks that none of them is left.
    pub fn drawn(renderer: &Renderer, world: &World, camera: &Camera, size: Size) -> Self {
        let mut pixels = vec![u32::MAX; size.0 * size.1];
        renderer.render(world, camera, &mut Frame::from_buffer(&mut pixels, size.0, size.1).unwrap());
        assert!(pixels.iter().all(|&pixel| pixel >> 24 == 0), "a gap at {size:?} from {camera:?}");
        Self { size, pixels }
    }

    pub fn count(&self, color: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    pub fn column(&self, i: usize) -> impl Iterator<Item = u32> {
        (0..self.size.1).map(move |j| self[(i, j)])
    }

    pub fn row(&self, j: usize) -> &[u32] {
        &self.pixels[j * self.size.0..][..self.size.0]
    }

    fn save(mut self, path: &Path) {
        Frame::from_buffer(&mut self.pixels, self.size.0, self.size.1).unwrap().save(path).unwrap();
    }

    /// Fails unless every pixel is that of `expected`.
    #[track_caller]
    pub fn assert_is(&self, expected: &Self, name: &str) {
        assert_eq!(self.size, expected.size, "{name}");
        let wrong: Vec<_> = places(self.size).filter(|&at| self[at] != expected[at]).collect();
        self.assert_none_wrong(expected, &wrong, name);
    }

    /// Fails if any pixel is `wrong`, and saves this picture, `expected` and those pixels side by side.
    #[track_caller]
    pub fn assert_none_wrong(&self, expected: &Self, wrong: &[(usize, usize)], name: &str) {
        let Some(&first) = wrong.first() else { return };
        let (width, height) = self.size;
        let mut marks = Self::from_fn(self.size, |_| 0);
        wrong.iter().for_each(|&(i, j)| marks.pixels[j * width + i] = 0xff_ffff);
        let stem: String = name.chars().take_while(|&letter| letter != ':').collect();
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(stem.replace(' ', "-") + ".png");
        let panels = [self, expected, &marks];
        Self::from_fn((3 * width, height), |(i, j)| panels[i / width][(i % width, j)]).save(&path);
        panic!(
            "{name}: {} of {width}×{height} pixels are wrong; {first:?} is {:06x}, not {:06x}; see {}",
            wrong.len(),
            self[first],
            expected[first],
            path.display()
        );
    }

    pub fn load(path: &Path) -> Self {
        let image =
            image::open(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display())).into_rgb8();
        let pixels = image.pixels().map(|&image::Rgb([r, g, b])| u32::from_be_bytes([0, r, g, b])).collect();
        Self { size: (image.width() as usize, image.height() as usize), pixels }
    }

    /// Compares with the image at `path`, which `SKYCASTER_REMAKE_GOLDEN=1` first replaces.
    #[track_caller]
    pub fn assert_is_golden(&self, path: &Path) {
        if std::env::var_os("SKYCASTER_REMAKE_GOLDEN").is_some() {
            self.clone().save(path);
        }
        let name = path.file_stem().unwrap().display();
        self.assert_is(
            &Self::load(path),
            &format!("golden {name}: SKYCASTER_REMAKE_GOLDEN=1 accepts a change"),
        );
    }
}

/// Every `(column, row)`, in the order of a frame's pixels.
pub fn places((width, height): Size) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |j| (0..width).map(move |i| (i, j)))
}

/// A renderer on one thread, with the default settings but for `change`.
pub fn renderer(change: impl FnOnce(&mut Settings)) -> Renderer {
    let mut settings = Settings::default();
    settings.threads = 1;
    change(&mut settings);
    Renderer::with_settings(settings).unwrap()
}

/// The texels themselves: fullbright, without mip-maps.
pub fn plain(world: &World, camera: &Camera, size: Size) -> Picture {
    let renderer = renderer(|settings| (settings.fullbright, settings.mipmaps) = (true, false));
    Picture::drawn(&renderer, world, camera, size)
}

/// With light, fog and mip-maps.
pub fn shaded(world: &World, camera: &Camera, size: Size) -> Picture {
    Picture::drawn(&renderer(|_| ()), world, camera, size)
}

/// Red, green and blue.
pub fn channels(color: u32) -> [u8; 3] {
    let [_, channels @ ..] = color.to_be_bytes();
    channels
}

/// The largest difference in any channel.
pub fn gap(one: u32, other: u32) -> u8 {
    channels(one).into_iter().zip(channels(other)).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}
