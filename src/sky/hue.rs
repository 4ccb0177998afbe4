//! Recolouring a sky.

use std::sync::Arc;

use super::{Sky, Texels};

impl Sky {
    /// This sky with every hue turned by `degrees`, from red towards green: 140 makes a blue day red.
    ///
    /// Saturation and value stay as they are. An angle that is not finite changes nothing.
    #[must_use]
    pub fn shift_hue(&self, degrees: f64) -> Self {
        let sextants = if degrees.is_finite() { (degrees.rem_euclid(360.0) / 60.0) as f32 } else { 0.0 };
        let texels = Texels::new(self.layout(), |number| {
            let mut image = self.texels().upright(number);
            image.pixels_mut().for_each(|texel| texel.0 = shifted(texel.0, sextants));
            image
        });
        Self {
            source: super::Supply::Built(Arc::new(texels)),
            enlarged: Arc::default(),
            mean: Arc::default(),
            origin: None,
            ..self.clone()
        }
    }
}

/// Turns the hue as HSV defines it. `imageops::huerotate` keeps luminance instead, which makes sky blue pink.
fn shifted(color: [u8; 3], sextants: f32) -> [u8; 3] {
    let [r, g, b] = color.map(f32::from);
    let value = r.max(g).max(b);
    let chroma = value - r.min(g).min(b);
    if chroma == 0.0 {
        return color;
    }
    let hue = if value == r {
        (g - b) / chroma
    } else if value == g {
        2.0 + (b - r) / chroma
    } else {
        4.0 + (r - g) / chroma
    };
    [5.0, 3.0, 1.0].map(|phase| {
        let place = (phase + hue + sextants) % 6.0;
        (value - chroma * place.min(4.0 - place).clamp(0.0, 1.0) + 0.5) as u8
    })
}
