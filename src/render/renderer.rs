//! The renderer and its settings.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::gbuffer::GBuffer;
use super::kernel::shade::Fog;
use super::kernel::{Kernel, Loops};
use super::paint::scene::{Scene, Scratch};
use super::paint::sky::SkyView;
use super::passes::{self, Wedge};
use super::view::View;
use super::workers::Workers;
use crate::camera::Camera;
use crate::error::{Error, ErrorKind, Result, check_range};
use crate::frame::Frame;
use crate::limits;
use crate::sky::Sky;
use crate::world::World;
use crate::world::repaints::Repaints;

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
    loops: Box<dyn Loops>,
    workers: Workers<Scratch>,
    wedges: Box<Mutex<Vec<Wedge<'static>>>>,
}

impl Renderer {
    /// A renderer with the default [`Settings`]. Where threads cannot be started, it does without.
    pub fn new() -> Self {
        let on = |threads| Self::with_settings(Settings { threads, ..Settings::default() });
        on(0).or_else(|_| on(1)).expect("one thread and the fastest kernel are always there")
    }

    /// A renderer with other settings.
    ///
    /// # Errors
    /// If the CPU lacks the kernel, or the threads are too many or cannot be started.
    pub fn with_settings(settings: Settings) -> Result<Self> {
        let kernel = if settings.kernel == Kernel::Auto { fastest_kernel() } else { settings.kernel };
        let Some(loops) = kernel.loops() else {
            let available: Vec<_> = Kernel::available().iter().map(Kernel::to_string).collect();
            return Err(Error::new(format!(
                "this CPU cannot run the {kernel} kernel; it has {}",
                available.join(", ")
            ))
            .of_kind(ErrorKind::Unsupported));
        };
        check_range("threads", settings.threads as f64, 0.0..=limits::THREADS as f64)?;
        let workers = Workers::new(if settings.threads == 0 { cores() } else { settings.threads })?;
        let settings = Settings { kernel, threads: workers.size(), ..settings };
        Ok(Self { settings, loops, workers, wedges: Box::default() })
    }

    /// The settings in use, with the kernel and the number of threads that were chosen.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Draws what `camera` sees, over every pixel of `frame`.
    pub fn render(&self, world: &World, camera: &Camera, frame: &mut Frame) {
        self.draw_world(world, &View::new(camera, frame.width(), frame.height()), frame.pixels_mut());
    }

    /// As [`render`](Self::render), and also finds each pixel's depth and what it shows. See the
    /// example on [`GBuffer`].
    pub fn render_with(&self, world: &World, camera: &Camera, frame: &mut Frame, gbuffer: &mut GBuffer) {
        let view = View::new(camera, frame.width(), frame.height());
        self.draw(Some(world), world.sky(), &view, frame.pixels_mut(), Some(gbuffer));
    }

    /// Draws a sky alone, at time 0. A fixed box is centred on x = 0, y = 0.
    pub fn render_sky(&self, sky: &Sky, camera: &Camera, frame: &mut Frame) {
        self.draw(None, sky, &View::new(camera, frame.width(), frame.height()), frame.pixels_mut(), None);
    }

    pub(super) fn draw_world(&self, world: &World, view: &View, pixels: &mut [u32]) {
        self.draw(Some(world), world.sky(), view, pixels, None);
    }

    fn draw(
        &self,
        world: Option<&World>,
        sky: &Sky,
        view: &View,
        pixels: &mut [u32],
        gbuffer: Option<&mut GBuffer>,
    ) {
        let time = world.map_or(0.0, World::time);
        let lit_by = world.filter(|world| !self.settings.fullbright && !world.is_floodlit);
        let middle =
            world.map_or([0.0; 2], |world| [world.width(), world.height()].map(|side| side as f64 / 2.0));
        let fog =
            lit_by.map_or(Fog::NONE, |world| Fog::new(world.atmosphere.fog, world.atmosphere.fog_distance));
        let repaints = world.map_or(Repaints::NONE, |world| &world.terrain.repaints);
        let backdrop = SkyView::new(sky, repaints, view, time, middle);
        let scene = Scene {
            view,
            backdrop,
            loops: &*self.loops,
            lit_by,
            repaints,
            fog,
            time,
            mipmaps: self.settings.mipmaps,
        };
        // The lock is not held meanwhile, so frames that are drawn at the same time cannot block each other here.
        let kept = || self.wedges.lock().unwrap_or_else(PoisonError::into_inner);
        let wedges = std::mem::take(&mut *kept());
        let wedges = passes::draw(&self.workers, wedges, world, &scene, pixels, gbuffer);
        *kept() = wedges;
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
