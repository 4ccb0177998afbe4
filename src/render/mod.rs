//! From a world to pixels. Drawing cannot fail, and reads no clock and no file.
//!
//! A frame is cut into strips of sixteen columns, which threads draw independently. In each,
//! `cast` walks the grid and finds what is visible; `flat`, `face`, the sky and `veil` fill those
//! spans; and `kernel` holds their inner loops.

mod bake;
mod band;
mod canvas;
mod cast;
mod crossing;
mod face;
mod flat;
mod kernel;
mod lighting;
mod painter;
mod sky;
mod sky_column;
mod span;
mod strips;
mod veil;
mod view;

use std::fmt;

pub use kernel::Kernel;

use crate::camera::Camera;
use crate::error::{Error, Result, check_range};
use crate::frame::Frame;
use crate::limits;
use crate::sky::Sky;
use crate::world::World;
use band::Crew;
use canvas::Strips;
use lighting::Air;
use sky::Backdrop;
use strips::{Job, Scene, Scratch};
use view::View;

/// How a [`Renderer`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The instruction set. The default is the fastest that the CPU has.
    pub kernel: Kernel,
    /// How many threads draw, the caller's included, up to 256. The default, 0, is one for each core.
    pub threads: usize,
    /// Draws plain texels, with no light, face shading or fog. It is off by default.
    pub fullbright: bool,
    /// Draws distant surfaces from smaller copies of their textures. It is on by default.
    pub mipmaps: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { kernel: Kernel::Auto, threads: 0, fullbright: false, mipmaps: true }
    }
}

/// Draws worlds into frames. Keep one, since it holds threads and working memory.
///
/// The pixels are the same for every kernel and number of threads.
///
/// ```
/// use skycaster::{Frame, Kernel, Map, Renderer, Settings, World};
///
/// let world = World::new(&Map::new(8, 8)?)?;
/// let mut settings = Settings::default();
/// (settings.kernel, settings.threads) = (Kernel::Scalar, 1);
/// let (mut plain, mut fast) = (Frame::new(320, 200)?, Frame::new(320, 200)?);
/// Renderer::with_settings(settings)?.render(&world, &world.start_camera(), &mut plain);
/// Renderer::new().render(&world, &world.start_camera(), &mut fast);
/// assert_eq!(plain.pixels(), fast.pixels());
/// # Ok::<(), skycaster::Error>(())
/// ```
pub struct Renderer {
    settings: Settings,
    crew: Crew<Scratch>,
}

impl Renderer {
    /// A renderer with the default [`Settings`]. Where threads cannot be started, it does without.
    pub fn new() -> Self {
        let crew = Crew::new(cores()).unwrap_or_else(|_| Crew::alone());
        Self {
            settings: Settings { kernel: fastest_kernel(), threads: crew.size(), ..Settings::default() },
            crew,
        }
    }

    /// A renderer with other settings.
    ///
    /// # Errors
    /// If the CPU lacks the kernel, or the threads are too many or cannot be started.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        let kernel = if settings.kernel == Kernel::Auto { fastest_kernel() } else { settings.kernel };
        if !Kernel::available().contains(&kernel) {
            let available: Vec<_> = Kernel::available().iter().map(Kernel::to_string).collect();
            return Err(Error::new(format!(
                "this CPU cannot run the {kernel} kernel; it has {}",
                available.join(", ")
            )));
        }
        check_range("threads", settings.threads as f64, 0.0..=limits::THREADS as f64)?;
        let crew = Crew::new(if settings.threads == 0 { cores() } else { settings.threads })?;
        Ok(Self { settings: Settings { kernel, threads: crew.size(), ..settings }, crew })
    }

    /// The settings in use, with the kernel and the number of threads that were chosen.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Draws what `camera` sees, over every pixel of `frame`.
    pub fn render(&self, world: &World, camera: &Camera, frame: &mut Frame) {
        self.draw_world(world, &View::new(camera, frame.width(), frame.height()), frame.pixels_mut());
    }

    /// Draws a sky alone, at time 0. A fixed box is centred on x = 0, y = 0.
    pub fn render_sky(&self, sky: &Sky, camera: &Camera, frame: &mut Frame) {
        let view = View::new(camera, frame.width(), frame.height());
        self.draw(&view, &Backdrop::new(sky, &view, 0.0, [0.0; 2]), None, frame.pixels_mut());
    }

    fn draw_world(&self, world: &World, view: &View, pixels: &mut [u32]) {
        let middle = [world.width(), world.height()].map(|side| side as f64 / 2.0);
        let scene = Scene { world, air: Air::new(world, self.settings.fullbright), settings: self.settings };
        self.draw(view, &Backdrop::new(world.sky(), view, world.time(), middle), Some(&scene), pixels);
    }

    fn draw(&self, view: &View, backdrop: &Backdrop, scene: Option<&Scene>, pixels: &mut [u32]) {
        let strips = &Strips::new(pixels, view.width, self.crew.size());
        self.crew.run(|scratch| {
            self.settings.kernel.run(Job { view, backdrop, scene, strips, scratch });
        });
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(limits::THREADS))
}

fn fastest_kernel() -> Kernel {
    Kernel::available().pop().unwrap_or(Kernel::Scalar)
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Renderer").field(&self.settings).finish()
    }
}
