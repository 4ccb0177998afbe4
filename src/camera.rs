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
