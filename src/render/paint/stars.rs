//! A starry painting's stars, as specks of light that are added to the sky's pixels.

use std::f64::consts::TAU;

use crate::color;
use crate::render::cast::surface::Surface;
use crate::render::kernel::band::Band;
use crate::render::kernel::sky::Outlook;
use crate::sky::stars::{COUNT, Star};

/// The focal length at which the faintest star's radius is a pixel.
const USUAL_FOCAL: f32 = 750.0;
/// Of the faintest star, in pixels. One that should be smaller is dimmed instead, or it would flicker.
const RADII: [f32; 2] = [1.0, 3.0];

/// One pixel of a star.
pub struct Speck {
    pub row: i16,
    column: i16,
    light: [u8; 3],
}

impl Speck {
    pub fn paint(&self, band: &mut Band) {
        let row = (i32::from(self.row) - band.rows.start) as usize;
        let pixel = &mut band.pixels[row * band.width + self.column as usize];
        let [red, green, blue, _] = color::unpack(*pixel);
        let [r, g, b] = self.light;
        *pixel = color::pack([red.saturating_add(r), green.saturating_add(g), blue.saturating_add(b), 0]);
    }
}

/// Gives the specks that lie on a surface of sky.
pub fn specks(stars: &[Star], outlook: &Outlook, surface: &Surface, mut found: impl FnMut(Speck)) {
    let (&Outlook { view, forward: [east, south], .. }, columns) = (outlook, surface.columns());
    let (focal, middle, level) = (view.focal as f32, view.middle_column as f32, view.level_row as f32);
    let least = (focal / USUAL_FOCAL).clamp(RADII[0], RADII[1]);
    let (dimming, reach) = ((focal / USUAL_FOCAL).min(1.0), 2.0 * least);
    let sink = outlook.painting_sink();
    let heading = libm::atan2(east.into(), (-south).into());
    let number =
        |column: f32| ((heading + libm::atan(view.aside(column.into()))) / TAU * COUNT as f64) as i32;
    for number in number(columns.start as f32 - reach) - 2..number(columns.end as f32 + reach) + 2 {
        let star = &stars[number as usize % COUNT];
        let scale = focal / (star.east * east - star.north * south);
        let (x, y) =
            (middle - (star.east * south + star.north * east) * scale, level - (star.slope + sink) * scale);
        if !(-reach..view.height as f32 + reach).contains(&y) {
            continue;
        }
        let radius = least * star.size;
        let (near, per_pixel) =
            (|at: f32| (at - radius + 1.0) as i32..(at + radius + 1.0) as i32, 1.0 / radius);
        let (across, down) = (near(x), near(y));
        for column in across.start.max(columns.start)..across.end.min(columns.end) {
            let at = (column - surface.left) as usize;
            for row in down.start.max(surface.tops[at].into())..down.end.min(surface.bottoms[at].into()) {
                let (dx, dy) = ((column as f32 - x) * per_pixel, (row as f32 - y) * per_pixel);
                let rest = 1.0 - dx * dx - dy * dy;
                if rest > 0.0 {
                    let light = star.light.map(|level| (level * rest * rest * dimming) as u8);
                    found(Speck { row: row as i16, column: column as i16, light });
                }
            }
        }
    }
}
