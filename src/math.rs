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

/// A place or a direction on the ground, as `[x, y]`.
pub(crate) type Point = [f64; 2];

pub(crate) fn add(one: Point, other: Point) -> Point {
    [one[0] + other[0], one[1] + other[1]]
}

pub(crate) fn sub(one: Point, other: Point) -> Point {
    [one[0] - other[0], one[1] - other[1]]
}

pub(crate) fn dot(one: Point, other: Point) -> f64 {
    one[0] * other[0] + one[1] * other[1]
}

/// `from`, moved by `distance` lengths of `direction`.
pub(crate) fn advanced(from: Point, direction: Point, distance: f64) -> Point {
    [from[0] + direction[0] * distance, from[1] + direction[1] * distance]
}

/// The point that is `share` of the way along a line.
pub(crate) fn between([from, to]: [Point; 2], share: f64) -> Point {
    advanced(from, sub(to, from), share)
}

/// The point of a line that is nearest to another point.
pub(crate) fn nearest_on(line: [Point; 2], point: Point) -> Point {
    let run = sub(line[1], line[0]);
    between(line, tame(dot(sub(point, line[0]), run) / dot(run, run), 0.0, 0.0..=1.0))
}

pub(crate) fn length([from, to]: [Point; 2]) -> f64 {
    dot(sub(to, from), sub(to, from)).sqrt()
}

/// A plane that is not vertical: its height at a point is `offset` and the dot product with `gradient`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Incline {
    pub gradient: Point,
    pub offset: f64,
}

impl Incline {
    pub fn level(offset: f64) -> Self {
        Self { gradient: [0.0; 2], offset }
    }

    pub fn at(self, point: Point) -> f64 {
        dot(self.gradient, point) + self.offset
    }

    /// The most that it rises in a unit.
    pub fn steepness(self) -> f64 {
        dot(self.gradient, self.gradient).sqrt()
    }

    /// The unit vector that points up out of it.
    pub fn normal(self) -> [f64; 3] {
        let length = (1.0 + dot(self.gradient, self.gradient)).sqrt();
        [-self.gradient[0], -self.gradient[1], 1.0].map(|part| part / length)
    }

    pub fn less(self, other: Self) -> Self {
        Self { gradient: sub(self.gradient, other.gradient), offset: self.offset - other.offset }
    }

    /// The line along which it has a height, facing uphill. A level one has none.
    pub fn contour(self, z: f64) -> Option<Plane> {
        let steepness = self.steepness();
        (steepness > 0.0).then(|| Plane {
            normal: self.gradient.map(|part| part / steepness),
            offset: (z - self.offset) / steepness,
        })
    }
}

/// Cells that share a plane work it out from their own corners, to other last bits.
impl PartialEq for Incline {
    fn eq(&self, other: &Self) -> bool {
        let Self { gradient: [east, south], offset } = self.less(*other);
        east.abs() + south.abs() < 1e-12 && offset.abs() < 1e-9
    }
}

/// A vertical plane: the points whose dot product with the unit vector `normal` is `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub normal: Point,
    pub offset: f64,
}

impl Plane {
    /// Seen from its front, the line runs from left to right. The two points differ.
    pub fn through(line: [Point; 2]) -> Self {
        let [east, south] = sub(line[1], line[0]).map(|part| part / length(line));
        Self { normal: [-south, east], offset: dot([-south, east], line[0]) }
    }

    /// Whether it is another, but for rounding.
    pub fn is_near(self, other: Self) -> bool {
        let [east, south] = sub(self.normal, other.normal);
        east.abs() + south.abs() < 1e-10 && (self.offset - other.offset).abs() < 1e-7
    }

    pub fn is_slanted(self) -> bool {
        self.normal[0] != 0.0 && self.normal[1] != 0.0
    }

    /// The part of a line that is behind it or on it, if any is.
    pub fn clip(self, line: [Point; 2]) -> Option<[Point; 2]> {
        let [first, second] = line.map(|end| self.distance(end));
        let crossing = || between(line, first / (first - second));
        match (first > 0.0, second > 0.0) {
            (true, true) => None,
            (true, false) => Some([crossing(), line[1]]),
            (false, true) => Some([line[0], crossing()]),
            (false, false) => Some(line),
        }
    }

    /// How far a point is in front of it.
    pub fn distance(self, point: Point) -> f64 {
        dot(self.normal, point) - self.offset
    }

    /// The unit vector along it that points to the right of someone who faces its front.
    pub fn right(self) -> Point {
        [self.normal[1], -self.normal[0]]
    }

    pub fn reversed(self) -> Self {
        Self { normal: [-self.normal[0], -self.normal[1]], offset: -self.offset }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { offset: self.offset + dot(self.normal, by), ..self }
    }

    /// The axis that it most nearly runs along.
    pub fn major_axis(self) -> Axis {
        if self.normal[1].abs() >= self.normal[0].abs() { Axis::X } else { Axis::Y }
    }

    /// Its point that has this coordinate on its major axis.
    pub fn point_at(self, major: f64) -> Point {
        match self.major_axis() {
            Axis::X => [major, (self.offset - self.normal[0] * major) / self.normal[1]],
            Axis::Y => [(self.offset - self.normal[1] * major) / self.normal[0], major],
        }
    }
}

/// As `f64::min`, in one instruction and not five. If `one` is not a number, it is `other`.
pub(crate) fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

/// As [`lesser`], for `f64::max`.
pub(crate) fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

/// `value` to the nearest whole number, modulo 2³². Unlike a cast, it takes two instructions.
/// The sum has no bits left for a fraction, so long as `value` is within ±2⁵¹.
pub(crate) fn nearest(value: f64) -> i32 {
    (value + (3_u64 << 51) as f64).to_bits() as i32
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

pub fn dot3(one: [f64; 3], other: [f64; 3]) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}
