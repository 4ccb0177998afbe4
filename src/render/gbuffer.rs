//! Each pixel's depth, and what it shows.

use std::fmt;

use crate::frame::Frame;
use crate::world::things::ThingKey;
use crate::world::{Target, ThingId};

/// What a pixel shows, in 32 bits: its sort in the top byte, and which one below that.
pub mod label {
    pub const NOTHING: u32 = 0;
    pub const CELL: u32 = 1 << 24;
    pub const SHAPE: u32 = 2 << 24;
    pub const THING: u32 = 3 << 24;

    /// The cell is on a grid.
    pub fn of_cell((x, y): (i32, i32)) -> u32 {
        CELL | (y << 12 | x) as u32
    }

    pub fn cell(label: u32) -> (i32, i32) {
        (label as i32 & 0xfff, label as i32 >> 12 & 0xfff)
    }
}

/// The depth of each pixel of a frame, and what it shows. [`Renderer::render_with`](crate::Renderer::render_with)
/// fills it, and gives it the frame's size.
///
/// A texel of a sprite or a pane counts if it is at least half opaque, and so does its thing.
///
/// ```
/// use skycaster::{Frame, GBuffer, Map, Renderer, Target, Texture, Thing, World};
///
/// let mut world = World::new(&Map::new(8, 8)?)?;
/// let crate_id = world.add_thing(Thing::new(Texture::from_color(0x806040), 4.5, 1.5))?;
/// let (mut frame, mut seen) = (Frame::new(160, 120)?, GBuffer::default());
/// Renderer::new().render_with(&world, &world.start_camera(), &mut frame, &mut seen);
/// let (middle, top) = (60 * 160 + 80, 80);
/// assert_eq!(seen.target(seen.labels()[middle]), Some(Target::Thing(crate_id)));
/// assert_eq!((seen.depths()[middle], seen.depths()[top]), (3.0, f32::INFINITY));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Default)]
pub struct GBuffer {
    /// The depths' bits, and the labels.
    planes: Option<[Frame<'static>; 2]>,
    /// Those that may show, in order.
    pub(super) things: Vec<ThingKey>,
}

impl GBuffer {
    /// Each pixel's distance along the camera's heading, in rows from the top left. The sky's is infinite.
    /// [`Camera::ray`](crate::Camera::ray) turns one into a point.
    pub fn depths(&self) -> &[f32] {
        self.planes.as_ref().map_or(&[], |[depths, _]| bytemuck::cast_slice(depths.pixels()))
    }

    /// A number for what each pixel shows, in rows from the top left. One cell, shape or thing has the
    /// same in every frame, and the sky and its ground have 0.
    pub fn labels(&self) -> &[u32] {
        self.planes.as_ref().map_or(&[], |[_, labels]| labels.pixels())
    }

    /// What one of this frame's labels stands for. Where shapes lie over a cell, it is the last of them.
    pub fn target(&self, label: u32) -> Option<Target> {
        let number = label & 0xff_ffff;
        match label - number {
            label::CELL => Some(Target::Cell(label::cell(label).0, label::cell(label).1)),
            label::SHAPE => Some(Target::Shape(number as usize)),
            label::THING => {
                let place = self.things.binary_search_by_key(&number, |key| key.index).ok()?;
                Some(Target::Thing(ThingId(self.things[place])))
            }
            _ => None,
        }
    }

    /// The depths' bits and the labels, for a frame of this size.
    pub(super) fn planes(&mut self, width: usize, height: usize) -> [&mut [u32]; 2] {
        self.planes.take_if(|[depths, _]| (depths.width(), depths.height()) != (width, height));
        let new = || [(); 2].map(|()| Frame::new(width, height).expect("a frame has that size"));
        self.planes.get_or_insert_with(new).each_mut().map(Frame::pixels_mut)
    }
}

impl fmt::Debug for GBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GBuffer({} pixels)", self.labels().len())
    }
}
