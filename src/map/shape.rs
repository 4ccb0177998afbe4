//! Areas and lines at any angle, laid over the grid.

use super::cell::Cell;
use super::key::CellKey;
use crate::error::{Error, Result, check_range};
use crate::limits;
use crate::math::{self, Point};
use crate::texture::Texture;

/// An outline, inside which some keys override those of whatever is there.
///
/// With a [`Pane`](CellKey::Pane) or a [`Door`](CellKey::Door) it is a line, which does not close.
/// That takes only the two heights, a lock and a name. A door has two points, and slides towards the first.
///
/// ```
/// use skycaster::{Cell, CellKey, Map, Shape, Texture, World};
///
/// let mut pillar = Shape::circle([4.0, 2.0], 0.5, 24);
/// pillar.keys = vec![CellKey::Wall(Cell::wall(Texture::builtin("marble")?).wall), CellKey::Top(Some(3.0))];
/// let mut map = Map::new(8, 8)?;
/// map.shapes.push(pillar);
/// let world = World::new(&map)?;
/// assert_eq!((world.ground(4.3, 2.3), world.ground(4.4, 2.4)), (Some(3.0), Some(0.0)));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// `[x, y]`, on the grid or its edge. The outline closes itself, and inside is by the even-odd rule.
    pub points: Vec<[f64; 2]>,
    /// Any but [`Push`](CellKey::Push) and [`Along`](CellKey::Along).
    pub keys: Vec<CellKey>,
    /// The textures of the vertical faces on the outline: none, one, or one for each edge.
    pub outline: Vec<Texture>,
    /// That of its storey. The default is the ground.
    pub base: Option<f64>,
    /// Whether it cuts a hole.
    pub void: bool,
}

impl Shape {
    /// An outline on the ground that changes nothing yet.
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        Self { points, keys: Vec::new(), outline: Vec::new(), base: None, void: false }
    }

    /// A regular polygon. Its first corner is due north of the centre, and the rest follow clockwise.
    /// More sides than a map can have are taken as one more than that.
    pub fn circle(center: [f64; 2], radius: f64, sides: usize) -> Self {
        let sides = sides.min(limits::POINTS + 1);
        let corner =
            |number| math::advanced(center, math::forward(360.0 * number as f64 / sides as f64), radius);
        Self::new((0..sides).map(corner).collect())
    }

    /// The texture of a line, and whether that is a door.
    pub(crate) fn leaf(&self) -> Option<(&Texture, bool)> {
        self.keys.iter().find_map(|key| match key {
            CellKey::Pane(Some(texture)) => Some((texture, false)),
            CellKey::Door(Some(texture)) => Some((texture, true)),
            _ => None,
        })
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.points.len() - usize::from(self.leaf().is_some())
    }

    pub(crate) fn edge(&self, number: usize) -> [Point; 2] {
        [self.points[number], self.points[(number + 1) % self.points.len()]]
    }

    /// The rules that hold wherever it lies on a grid of this size.
    pub(crate) fn validate(&self, size: [usize; 2]) -> Result<()> {
        let (count, leaf) = (self.points.len(), self.leaf());
        let is_allowed = |key: &&CellKey| match key {
            CellKey::Push(_) | CellKey::Along(_) => false,
            CellKey::FloorHeight(_) | CellKey::CeilingHeight(_) | CellKey::Lock(_) | CellKey::Name(_) => true,
            CellKey::Pane(None) | CellKey::Door(None) => true,
            CellKey::Pane(_) | CellKey::Door(_) => {
                leaf.is_some_and(|(_, is_door)| is_door == (key.name() == "door"))
            }
            _ => leaf.is_none(),
        };
        let stray = self.keys.iter().find(|key| !is_allowed(key)).map(CellKey::name);
        let is_on_grid = |point: &&Point| (0..2).all(|axis| (0.0..=size[axis] as f64).contains(&point[axis]));
        // A last point that repeats the first adds no edge.
        let edges = count - usize::from(count > 0 && self.points.first() == self.points.last());
        let fault = match leaf {
            None if stray.is_some() => format!("a shape cannot have `{}`", stray.unwrap_or_default()),
            Some(_) if stray.is_some() || self.void || !self.outline.is_empty() => format!(
                "a pane or a door is a line, which cannot have `{}`",
                stray.unwrap_or(if self.void { "void" } else { "outline" })
            ),
            None if count < 3 => format!("an area needs at least 3 `points`, not {count}"),
            Some((_, true)) if count != 2 => format!("a door has 2 `points`, not {count}"),
            Some(_) if self.points.iter().all(|point| *point == self.points[0]) => {
                "a line needs at least 2 `points` that differ".into()
            }
            _ if ![0, 1, edges, count].contains(&self.outline.len()) => {
                format!(
                    "`outline` has {} textures, but needs 1, or {edges}: one for each edge",
                    self.outline.len()
                )
            }
            _ => match self.points.iter().find(|point| !is_on_grid(point)) {
                Some([x, y]) => {
                    format!("({x}, {y}), one of its `points`, is off the {}×{} grid", size[0], size[1])
                }
                None => String::new(),
            },
        };
        if !fault.is_empty() {
            return Err(Error::new(fault));
        }
        check_range("base", self.base.unwrap_or(0.0), limits::COORDINATE)?;
        Cell::default().with(&self.keys).check_ranges()
    }
}
