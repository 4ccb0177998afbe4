//! Areas and lines at any angle, laid over the grid.

use super::CellKey;
use super::cell::Cell;
use super::form::Form;
use super::key::declare;
use crate::error::{Error, Result, check_range};
use crate::limits;
use crate::math::{self, Point};
use crate::texture::Texture;

declare! {
    /// An outline, inside which some keys override those of whatever is there.
    ///
    /// With a [`Pane`](CellKey::Pane) or a [`Door`](CellKey::Door) it is a line, which does not close.
    /// That takes only the two heights, a lock and a name. A door has two points, and slides towards the first.
    /// With a `front` or a `back`, or if it `blocks`, it is a line too. So are two points with only a name.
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
    pub struct Shape, plain(points: Vec<[f64; 2]>), stored(Shape::new(Vec::new())) {
        /// `[x, y]`, on the grid or its edge. The outline closes itself, and inside is by the even-odd rule.
        pub points: Vec<[f64; 2]> = points;
        /// Any but [`Push`](CellKey::Push) and [`Along`](CellKey::Along).
        pub keys: Vec<CellKey> = Vec::new();
        /// The textures of the vertical faces on the outline: one for all, or one for each edge.
        /// There may be none.
        pub outline: Vec<Texture> = Vec::new() => Form::Outline;
        /// The base of the storey that it lies on.
        /// The default is the ground.
        pub base: Option<f64> = None => Form::Number(limits::COORDINATE);
        /// Whether it cuts a hole.
        pub void: bool = false => Form::Flag;
        /// Makes it a line, with these textures on the face from which it runs from left to right.
        pub front: Option<Box<Facade>> = None => Form::Facade;
        /// Makes it a line, with these textures on its other face.
        pub back: Option<Box<Facade>> = None => Form::Facade;
        /// Makes it a line that no body can cross at any height, though sight and shots can.
        pub blocks: bool = false => Form::Flag;
        /// Makes it a line that muffles airborne noise, which stops at the second such line.
        pub muffles: bool = false => Form::Flag;
    }
}

declare! {
    /// The textures on one face of a line. Each is placed on its own, and one that is left out is the solid's own.
    ///
    /// ```
    /// use skycaster::{Facade, Map, Shape, Texture};
    ///
    /// let (mut railing, mut face) = (Shape::new(vec![[2.0, 2.0], [5.0, 3.0]]), Facade::default());
    /// face.middle = Some(Texture::builtin("fence")?);
    /// railing.front = Some(face.into());
    /// Map::new(8, 8)?.shapes.push(railing);
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    #[derive(Clone, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Facade, plain(), stored(Facade::plain()) {
        /// The texture of the side of a ceiling that is lower beyond the line.
        pub upper: Option<Texture> = None => Form::Texture;
        /// The texture of a wall, or of a picture that hangs once in the opening and stops nothing.
        pub middle: Option<Texture> = None => Form::Texture;
        /// The texture of the side of a floor that is higher beyond the line.
        pub lower: Option<Texture> = None => Form::Texture;
    }
}

impl Shape {
    /// An outline on the ground that changes nothing yet.
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        Self::plain(points)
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

    /// A line does not close, and has no inside.
    pub(crate) fn is_line(&self) -> bool {
        self.front.is_some()
            || self.back.is_some()
            || self.blocks
            || self.muffles
            || self.leaf().is_some()
            || self.is_unseen()
    }

    /// Whether it is two points with a name alone, which only a trigger on `cross` knows of.
    fn is_unseen(&self) -> bool {
        self.points.len() == 2
            && matches!(self.keys[..], [CellKey::Name(_)])
            && !self.void
            && self.outline.is_empty()
    }

    /// Whether it has textures for the faces that lie on it.
    pub(crate) fn is_dressed(&self) -> bool {
        !self.outline.is_empty() || self.front.is_some() || self.back.is_some()
    }

    /// Whether its front, and its back, have a middle.
    pub(crate) fn hangs(&self) -> [bool; 2] {
        [&self.front, &self.back].map(|face| face.as_ref().is_some_and(|face| face.middle.is_some()))
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.points.len() - usize::from(self.is_line())
    }

    pub(crate) fn edge(&self, number: usize) -> [Point; 2] {
        [self.points[number], self.points[(number + 1) % self.points.len()]]
    }

    /// The rules that hold wherever it lies on a grid of this size.
    pub(crate) fn validate(&self, size: [usize; 2]) -> Result<()> {
        let (count, leaf, line) = (self.points.len(), self.leaf(), self.is_line().then_some(()));
        let is_allowed = |key: &&CellKey| match key {
            CellKey::Push(_) | CellKey::Along(_) => false,
            CellKey::FloorHeight(_) | CellKey::CeilingHeight(_) | CellKey::Lock(_) => {
                leaf.is_some() || line.is_none()
            }
            CellKey::Opens(_) => leaf.is_some() || line.is_none(),
            CellKey::Name(_) => true,
            CellKey::Pane(None) | CellKey::Door(None) => true,
            CellKey::Pane(_) | CellKey::Door(_) => {
                leaf.is_some_and(|(_, is_door)| is_door == (key.name() == "door"))
            }
            _ => line.is_none(),
        };
        let stray = self.keys.iter().find(|key| !is_allowed(key)).map(CellKey::name);
        let is_on_grid = |point: &&Point| (0..2).all(|axis| (0.0..=size[axis] as f64).contains(&point[axis]));
        // A last point that repeats the first adds no edge.
        let edges = count - usize::from(count > 0 && self.points.first() == self.points.last());
        let stray =
            stray.or(line.and(self.void.then_some("void").or(self.outline.first().map(|_| "outline"))));
        let fault = match (line, stray) {
            (None, Some(key)) => Some((key, format!("a shape cannot have `{key}`"))),
            (Some(_), Some(key)) if leaf.is_some() && key.ends_with("_height") => {
                Some((key, format!("the `{key}` of a pane or a door cannot slope")))
            }
            (Some(_), Some(key)) => {
                let what = if leaf.is_some() {
                    "a pane or a door"
                } else {
                    "a shape with `front`, `back` or `blocks`"
                };
                Some((key, format!("{what} is a line, which cannot have `{key}`")))
            }
            (None, _) if count < 3 => {
                Some(("points", format!("an area needs at least 3 `points`, not {count}")))
            }
            _ if leaf.is_some_and(|(_, is_door)| is_door) && count != 2 => {
                Some(("points", format!("a door has 2 `points`, not {count}")))
            }
            (Some(_), _) if self.points.iter().all(|point| *point == self.points[0]) => {
                Some(("points", "a line needs at least 2 `points` that differ".into()))
            }
            _ if ![0, 1, edges, count].contains(&self.outline.len()) => {
                let given = self.outline.len();
                Some((
                    "outline",
                    format!("`outline` has {given} textures, but needs 1, or {edges}: one for each edge"),
                ))
            }
            _ => self.points.iter().find(|point| !is_on_grid(point)).map(|[x, y]| {
                (
                    "points",
                    format!("({x}, {y}), one of its `points`, is off the {}×{} grid", size[0], size[1]),
                )
            }),
        };
        if let Some((key, fault)) = fault {
            return Err(Error::new(fault).about_keys(&[key]));
        }
        self.check_ranges()?;
        let mut slopes = self.keys.iter().filter_map(|key| Some((key.name(), key.height()?.1?)));
        slopes.try_for_each(|(key, slope)| {
            let heights = slope.validate(key).map(|()| slope.range(&self.points))?;
            heights.into_iter().try_for_each(|z| check_range(key, z, limits::COORDINATE))
        })?;
        Cell::default().with(&self.keys).check_ranges()
    }
}
