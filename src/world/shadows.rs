//! What can stand between a light and a place. Most solids in a light's reach cannot, so few are tried against each ray.

use super::height::Height;
use super::leaf::Leaf;
use super::plot::Piece;
use super::pose::Pose;
use super::solid::Solid;
use super::terrain::Terrain;
use super::trace::Ray;
use crate::grid::{self, Area, Footprint};
use crate::math::{self, Plane, Point};

/// In units. It is more than any rounding.
const MARGIN: f64 = 1e-5;

/// An upright box, as `[x, y, z]`. Its heights may be infinite.
#[derive(Clone, Copy)]
pub struct Volume {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

/// All the rays from one point that end in a finite [`Volume`].
#[derive(Clone, Copy)]
pub struct Beam {
    apex: [f64; 3],
    /// The inverses of the ways from there to the volume's least corner and, negated, to its greatest.
    inverses: [[f64; 2]; 3],
}

/// The solids and opaque leaves between a light and one cell.
#[derive(Default)]
pub struct Blockers<'a> {
    all: Vec<Blocker<'a>>,
    /// Those before the square in hand. The last to stop a ray comes first, as it is likely to stop the next.
    chosen: Vec<u32>,
}

struct Blocker<'a> {
    volume: Volume,
    /// That of its plot.
    origin: Point,
    matter: Matter<'a>,
}

enum Matter<'a> {
    Solid(&'a Piece, &'a Solid),
    /// With how far it has slid.
    Leaf(&'a Leaf, f32),
}

impl Volume {
    /// It is a little larger than what it is given.
    pub fn over(Footprint { min, max }: Footprint, [bottom, top]: [f64; 2]) -> Self {
        Self {
            min: [min[0] - MARGIN, min[1] - MARGIN, bottom - MARGIN],
            max: [max[0] + MARGIN, max[1] + MARGIN, top + MARGIN],
        }
    }

    /// At every height.
    pub fn of_cells(area: Area) -> Self {
        Self::over(area.footprint(), [f64::NEG_INFINITY, f64::INFINITY])
    }

    pub fn around(points: impl Iterator<Item = [f64; 3]>) -> Self {
        let nothing = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };
        points.fold(nothing, |Self { min, max }, point| Self {
            min: [0, 1, 2].map(|axis| math::lesser(min[axis], point[axis])),
            max: [0, 1, 2].map(|axis| math::greater(max[axis], point[axis])),
        })
    }
}

impl Beam {
    pub fn new(apex: [f64; 3], Volume { min, max }: Volume) -> Self {
        let inverses = [0, 1, 2].map(|axis| [1.0 / (min[axis] - apex[axis]), 1.0 / (apex[axis] - max[axis])]);
        Self { apex, inverses }
    }

    /// Whether any of its rays touches a volume.
    #[inline]
    pub fn meets(&self, Volume { min, max }: &Volume) -> bool {
        // The shares of the way between which its cross-section overlaps the volume on every axis.
        let (mut first, mut last) = (0.0, 1.0);
        for axis in 0..3 {
            let rooms = [max[axis] - self.apex[axis], self.apex[axis] - min[axis]];
            for (room, inverse) in rooms.into_iter().zip(self.inverses[axis]) {
                match inverse > 0.0 {
                    true => last = math::lesser(room * inverse, last),
                    false => first = math::greater(room * inverse, first),
                }
            }
        }
        first <= last
    }
}

impl<'a> Blockers<'a> {
    /// Finds those that a beam meets. It ends in or beside `area`.
    pub fn gather(&mut self, terrain: &'a Terrain, beam: &Beam, area: Area) {
        self.all.clear();
        let (x, y) = grid::cell_at([beam.apex[0], beam.apex[1]]);
        let between = area.with(Area::cell(x, y)).grown(1).clamped(terrain.bounds());
        for cell in between.cells().filter(|&(x, y)| beam.meets(&Volume::of_cells(Area::cell(x, y)))) {
            let plot = terrain.plot(cell, Pose::Lit);
            let origin = plot.origin(cell);
            let mut add = |footprint: Footprint, heights: [f64; 2], matter| {
                let volume = Volume::over(footprint.moved(origin), heights);
                self.all.extend(beam.meets(&volume).then_some(Blocker { volume, origin, matter }));
            };
            for piece in &plot.pieces {
                for solid in &terrain[piece.stack].solids {
                    let range = |height: Height| height.range(piece.corners(origin));
                    add(
                        piece.bounds,
                        [range(solid.underside_at(Pose::Lit))[0], range(solid.upside(Pose::Lit))[1]],
                        Matter::Solid(piece, solid),
                    );
                }
            }
            for leaf in plot.leaves.iter().filter(|leaf| terrain.is_opaque(leaf)) {
                let matter = Matter::Leaf(leaf, terrain.opening(leaf, cell, Pose::Lit));
                add(Footprint::around(leaf.ends), [leaf.bottom, leaf.top].map(f64::from), matter);
            }
        }
    }

    /// Narrows them to the rays from `apex` that end in a volume. Those stay in front of `face`.
    pub fn choose(&mut self, apex: [f64; 3], ends: Volume, face: Option<Plane>) {
        let (beam, low, high) = (Beam::new(apex, ends), ends.min[2].min(apex[2]), ends.max[2].max(apex[2]));
        let is_behind = |blocker: &Blocker, face: Plane| match blocker.matter {
            Matter::Solid(piece, _) => {
                piece.edges.iter().all(|edge| face.distance(math::add(edge.ends[0], blocker.origin)) < 1e-10)
            }
            Matter::Leaf(..) => false,
        };
        let is_in_way = |blocker: &Blocker| {
            (blocker.volume.min[2] <= high) & (low <= blocker.volume.max[2])
                && beam.meets(&blocker.volume)
                && !face.is_some_and(|face| is_behind(blocker, face))
        };
        self.chosen.clear();
        self.chosen.extend((0..).zip(&self.all).filter(|(_, it)| is_in_way(it)).map(|(number, _)| number));
    }

    /// Whether one of the chosen rays has a [shadow](Ray::shadow), from a solid that `counts` or from a leaf.
    pub fn stop(&mut self, ray: &Ray, counts: impl Fn(&Solid) -> bool) -> bool {
        let stops = |&number: &u32| {
            let Blocker { origin, matter, .. } = &self.all[number as usize];
            match matter {
                Matter::Solid(_, solid) if !counts(solid) => false,
                Matter::Solid(piece, solid) => (ray.over_piece(piece, *origin)).is_some_and(|over| {
                    ray.between(
                        over,
                        [solid.underside_at(Pose::Lit), solid.upside(Pose::Lit)].map(Height::plane),
                    )
                    .is_some()
                }),
                Matter::Leaf(leaf, travel) => ray.meets_leaf(leaf, *origin, *travel).is_some(),
            }
        };
        self.chosen.iter().position(stops).inspect(|&place| self.chosen.swap(0, place)).is_some()
    }
}
