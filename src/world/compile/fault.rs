//! Why a map's grids and shapes do not go together.

use crate::error::Error;
use crate::math::Point;

/// A broken rule, with what is needed to find it in a file.
pub struct Fault {
    /// The shape to blame, by its place in the list, or else the base of the storey.
    pub shape: Option<u32>,
    pub base: Option<f64>,
    pub point: Option<Point>,
    pub cause: Error,
}

impl Fault {
    pub fn of_shape(shape: usize, cause: Error) -> Self {
        Self { shape: Some(shape as u32), base: None, point: None, cause }
    }
}

impl From<&Fault> for Error {
    fn from(Fault { shape, base, point, cause }: &Fault) -> Self {
        let culprit = match (shape, base) {
            (Some(shape), _) => format!("in shape {}", shape + 1),
            (None, Some(base)) => format!("on the storey at {base}"),
            (None, None) => "on the ground".into(),
        };
        let place = point.map_or_else(String::new, |[x, y]| format!(" at ({x:.2}, {y:.2})"));
        Self::new(format!("{culprit}{place}, {}", cause.summary())).of_kind(cause.kind())
    }
}
