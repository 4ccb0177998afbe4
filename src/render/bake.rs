//! Rendering a level from one point into the six faces of a cube.

use image::{Rgb, RgbImage};

use super::renderer::Renderer;
use super::view::View;
use crate::camera::Camera;
use crate::error::{Result, check_range};
use crate::frame::Frame;
use crate::sky::Sky;
use crate::world::World;
use crate::{color, limits};

impl Renderer {
    /// Renders all that is seen from `eye` into a cube sky with faces of `size` texels a side.
    /// Each texel is the ray through its centre. `progress` is told the fraction done.
    ///
    /// # Errors
    /// If `eye` is not finite, or `size` is not from 1 to 4096.
    pub fn bake_sky(
        &self,
        world: &World,
        eye: [f64; 3],
        size: u32,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Sky> {
        check_range("size", size.into(), 1.0..=limits::TEXTURE_SIDE.into())?;
        eye.into_iter().try_for_each(|at| check_range("eye", at, f64::MIN..=f64::MAX))?;
        let facing = |heading| Camera { heading, ..Camera::new(eye[0], eye[1], eye[2]) }.tamed();
        let mut frame = Frame::new(size as usize, size as usize)?;
        // +X −X +Y −Y +Z −Z
        let mut done = 0.0;
        let faces =
            [(90.0, 0), (270.0, 0), (0.0, 1), (0.0, -1), (0.0, 0), (180.0, 0)].map(|(heading, up)| {
                let face = match up {
                    0 => self.bake_side(world, &facing(heading), &mut frame),
                    _ => self.bake_cap(world, [0.0, 90.0, 180.0, 270.0].map(facing), up, &mut frame),
                };
                done += 1.0;
                progress(done / 6.0);
                face
            });
        Ok(Sky::from_cube_faces(faces))
    }

    fn bake_side(&self, world: &World, camera: &Camera, frame: &mut Frame) -> RgbImage {
        let size = frame.width();
        self.draw_world(
            world,
            &View::sheared(camera, size, size, size as f64 / 2.0, 0.0),
            frame.pixels_mut(),
        );
        frame.to_image()
    }

    /// No shear looks straight up. But each side of a square ring of texels around the zenith is
    /// one row of a 90° view with a steep enough shear, so the ordinary renderer draws the top and
    /// bottom too, ring by ring. `up` is 1 or −1.
    fn bake_cap(&self, world: &World, cameras: [Camera; 4], up: i32, scratch: &mut Frame) -> RgbImage {
        let size = scratch.width() as i32;
        let mut face = RgbImage::new(size as u32, size as u32);
        // In half texels from the centre.
        for ring in (0..size).rev().step_by(2) {
            let pixels = &mut scratch.pixels_mut()[..=ring as usize];
            for camera in &cameras {
                let focal = (f64::from(ring) / 2.0).max(1e-3);
                self.draw_world(
                    world,
                    &View::sheared(camera, pixels.len(), 1, focal, f64::from(up * size) / 2.0),
                    pixels,
                );
                let [east, south] = camera.forward().map(|part| part as i32);
                for (right, &pixel) in (-ring..).step_by(2).zip(&*pixels) {
                    let place = [ring * east - right * south, -up * (ring * south + right * east)];
                    let [s, t] = place.map(|half_texels| (half_texels + size) as u32 / 2);
                    let [r, g, b, _] = color::unpack(pixel);
                    face.put_pixel(s, t, Rgb([r, g, b]));
                }
            }
        }
        face
    }
}
