//! A point of view.

use crate::math;

/// Where the eye is and how it looks.
///
/// Any values can be drawn: one that is not a number is read as its default, and one outside
/// its range as the nearest within it.
///
/// ```
/// use skycaster::Camera;
///
/// let mut camera = Camera::new(2.5, 4.5, Camera::EYE_HEIGHT);
/// camera.heading = 90.0;
/// assert_eq!(camera.forward(), [1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The eye, in units east.
    pub x: f64,
    /// The eye, in units south.
    pub y: f64,
    /// The eye, in units up.
    pub z: f64,
    /// Degrees clockwise from north. The default is 0.
    pub heading: f64,
    /// Degrees above level, from −85 to 85. It is a shear, so verticals stay vertical.
    pub pitch: f64,
    /// The horizontal field of view, from 1 to 170 degrees. The default is 80.
    pub fov: f64,
}

impl Camera {
    /// How far the eye is above the feet.
    pub const EYE_HEIGHT: f64 = 0.5;

    /// A level eye at (x, y, z), looking north.
    pub fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z, heading: 0.0, pitch: 0.0, fov: 80.0 }
    }

    /// The unit vector `[x, y]` of the heading, identical on every platform. Right is `[-y, x]`.
    pub fn forward(&self) -> [f64; 2] {
        math::forward(self.tamed().heading)
    }

    /// Where a point shows in a frame of this width and height: its column, its row and its depth.
    /// A point that is not in front of the eye has none.
    ///
    /// The top left pixel reaches from 0 to 1, and the result may lie off the frame. *Depth* is the
    /// distance along [`forward`](Self::forward).
    ///
    /// ```
    /// let camera = skycaster::Camera::new(2.0, 5.0, 0.5);
    /// assert_eq!(camera.project([2.0, 1.0, 0.5], [320, 200]), Some([160.0, 100.0, 4.0]));
    /// assert_eq!(camera.project([2.0, 6.0, 0.5], [320, 200]), None);
    /// ```
    pub fn project(&self, [x, y, z]: [f64; 3], [width, height]: [usize; 2]) -> Option<[f64; 3]> {
        let (camera, [east, south]) = (self.tamed(), self.forward());
        let ([focal, shear], offset) = (camera.lens(width), [x - camera.x, y - camera.y]);
        let (depth, right) = (math::dot(offset, [east, south]), math::dot(offset, [-south, east]));
        let column = width as f64 / 2.0 + focal * right / depth;
        let row = height as f64 / 2.0 + shear - focal * (z - camera.z) / depth;
        Some([column, row, depth]).filter(|place| depth > 0.0 && place.iter().all(|part| part.is_finite()))
    }

    /// The direction from the eye through a column and a row, counted as [`project`](Self::project)
    /// counts them. It has a depth of 1, so the eye plus a pixel's depth times this is what that shows.
    ///
    /// ```
    /// use skycaster::{Map, Probe, Target, World};
    ///
    /// let world = World::new(&Map::new(8, 8)?)?;
    /// let camera = world.start_camera();
    /// let ray = camera.ray([160.5, 199.5], [320, 200]); // the middle of the last row
    /// let hit = world.cast_ray([camera.x, camera.y, camera.z], ray, 100.0, Probe::Sight);
    /// assert_eq!(hit.map(|hit| hit.target), Some(Target::Cell(4, 3)));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn ray(&self, [column, row]: [f64; 2], [width, height]: [usize; 2]) -> [f64; 3] {
        let ([focal, shear], [east, south]) = (self.tamed().lens(width), self.forward());
        let aside = (column - width as f64 / 2.0) / focal;
        [east - south * aside, south + east * aside, (height as f64 / 2.0 + shear - row) / focal]
    }

    /// In pixels: the focal length, and how far the horizon is below the middle. The camera is tamed.
    pub(crate) fn lens(&self, width: usize) -> [f64; 2] {
        let focal = width as f64 / 2.0 / libm::tan(self.fov.to_radians() / 2.0);
        [focal, focal * libm::tan(self.pitch.to_radians())]
    }

    /// The same view, with every value finite and in range.
    pub(crate) fn tamed(&self) -> Self {
        /// From here the largest map is smaller than a pixel of the narrowest view.
        const FAR: f64 = 1e9;
        let usual = Self::new(0.0, 0.0, Self::EYE_HEIGHT);
        Self {
            x: math::tame(self.x, usual.x, -FAR..=FAR),
            y: math::tame(self.y, usual.y, -FAR..=FAR),
            z: math::tame(self.z, usual.z, -FAR..=FAR),
            heading: math::tame(self.heading % 360.0, usual.heading, -360.0..=360.0),
            pitch: math::tame(self.pitch, usual.pitch, -85.0..=85.0),
            fov: math::tame(self.fov, usual.fov, 1.0..=170.0),
        }
    }
}
