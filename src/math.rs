//! Directions on the map, and numbers made safe to compute with.

/// One of the map's two horizontal axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "a grid has two axes")]
pub enum Axis {
    /// West to east: along a row of the text.
    X,
    /// North to south: down a column of the text.
    Y,
}

impl Axis {
    /// Where this axis stands in an `[x, y]` pair.
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }
}

/// The unit vector `[x, y]` of a heading in degrees.
///
/// It is exact at the four compass points, and the same on every platform.
pub(crate) fn forward(heading: f64) -> [f64; 2] {
    let heading = heading.rem_euclid(360.0);
    let quarters = (heading / 90.0).round();
    let (sin, cos) = libm::sincos((heading - quarters * 90.0).to_radians());
    match quarters as u8 % 4 {
        0 => [sin, -cos],
        1 => [cos, sin],
        2 => [-sin, cos],
        _ => [-cos, -sin],
    }
}

/// `value` held within `range`, or `default` if it is not a number.
pub(crate) fn tame(value: f64, default: f64, range: std::ops::RangeInclusive<f64>) -> f64 {
    if value.is_nan() { default } else { value.clamp(*range.start(), *range.end()) }
}
