//! The flags' values: sizes, places and bounded numbers.

use std::fmt;
use std::str::FromStr;

use skycaster::{Frame, Problem};

/// A width and a height in pixels, neither of them zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const FRAME: Self = Self { width: 1280, height: 720 };
    pub const ANIMATION: Self = Self { width: 480, height: 270 };

    /// Reads `WxH`, or one number for both.
    pub fn or_square(text: &str) -> Result<Self, String> {
        text.parse().or_else(|_| format!("{text}x{text}").parse())
    }

    pub fn frame(self) -> skycaster::Result<Frame<'static>> {
        Frame::new(self.width as usize, self.height as usize)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }))
            .ok_or_else(|| "give a width and a height of at least 1, such as 1280x720".into())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A point on the map, and perhaps the height of the eye there.
#[derive(Clone, Copy)]
pub struct Place {
    pub x: f64,
    pub y: f64,
    pub z: Option<f64>,
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split(',').map(finite).collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[x, y]) => Ok(Self { x, y, z: None }),
            Ok(&[x, y, z]) => Ok(Self { x, y, z: Some(z) }),
            _ => Err("give two or three finite numbers with commas between them, such as 4.5,2.5".into()),
        }
    }
}

/// One of the library's choices, such as a kernel.
pub fn named<T: FromStr<Err = skycaster::Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.problems().iter().map(Problem::summary).collect())
}

pub fn finite(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| "give a finite number".into())
}

pub fn within(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = finite(text).ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("give a number from {low} to {high}"))
    }
}

/// A level's or a skill's place from 1, or its name.
pub fn place_or_name(text: &str) -> Result<String, String> {
    let is_bad =
        text.is_empty() || text.parse::<f64>().is_ok() && !text.parse::<u32>().is_ok_and(|it| it > 0);
    if is_bad { Err("give its place, counted from 1, or its name".into()) } else { Ok(text.into()) }
}
