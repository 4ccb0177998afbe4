//! The areas that a level's lines enclose, each with the sector that most of its border names.

use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::math::{Point, length};
use crate::sorting::Arrange;

/// The faces that are tried as the holes of one.
const MOST_HOLES: usize = 4096;

pub struct Face {
    /// Its outer border, clockwise. Its holes are other faces.
    pub points: Vec<Point>,
    /// There is none for rock.
    pub sector: Option<usize>,
    area: f64,
    bounds: [Point; 2],
}

/// The largest comes first, so each lies over any that is around it.
pub struct Faces(pub Vec<Face>);

/// One way along an edge, with its face on the right.
struct Half {
    from: usize,
    /// What lines say of that face, each with a weight.
    votes: Vec<(Option<usize>, f64)>,
}

impl Faces {
    pub fn new(graph: &Graph) -> Self {
        // The two halves of an edge differ in the last bit of their numbers.
        let (mut halves, mut known) = (Vec::<Half>::new(), FxHashMap::default());
        for edge in &graph.edges {
            let [one, other] = edge.ends;
            let first = *known.entry([one.min(other), one.max(other)]).or_insert_with(|| {
                halves.extend(edge.ends.map(|from| Half { from, votes: Vec::new() }));
                halves.len() - 2
            });
            let forward = first + usize::from(halves[first].from != one);
            let span = length(edge.ends.map(|end| graph.nodes[end]));
            for (side, sector) in edge.sectors.into_iter().enumerate() {
                // A line with one sector on both sides says little, and one that is drawn over another says no rock.
                let is_weak = edge.is_guessed || edge.sectors[0] == edge.sectors[1];
                halves[forward ^ side].votes.push((sector, if is_weak { span * 1e-6 } else { span }));
            }
        }
        let next = successors(graph, &halves);
        let (mut owners, mut faces) = (vec![usize::MAX; halves.len()], Vec::new());
        for first in 0..halves.len() {
            let (mut ring, mut half) = (Vec::new(), first);
            while owners[half] == usize::MAX {
                owners[half] = first;
                ring.push(half);
                half = next[half];
            }
            let Some((area, points)) = outer_loop(graph, ring.iter().map(|&half| halves[half].from)) else {
                continue;
            };
            let mut tally = FxHashMap::<Option<usize>, f64>::default();
            for &half in &ring {
                let votes = &halves[half].votes;
                // A wall with no thickness has no rock behind it.
                let has_rock = owners[half ^ 1] != first
                    && votes.iter().all(|vote| vote.0.is_none() || vote.1 < 1e-5 * votes[0].1);
                for &(sector, weight) in votes.iter().filter(|vote| vote.0.is_some() || has_rock) {
                    *tally.entry(sector).or_default() += weight;
                }
            }
            let most =
                tally.into_iter().max_by(|one, other| one.1.total_cmp(&other.1).then(one.0.cmp(&other.0)));
            faces.push(Face { sector: most.and_then(|it| it.0), area, bounds: bounds(&points), points });
        }
        faces.arrange_by(|one, other| other.area.total_cmp(&one.area));
        Self(faces)
    }

    /// The faces that lie within one, and within none of its others.
    pub fn holes(&self, number: usize) -> Vec<&Face> {
        let (own, mut holes) = (&self.0[number], Vec::<&Face>::new());
        let is_near = |face: &&Face| {
            (0..2).all(|axis| {
                own.bounds[0][axis] <= face.bounds[0][axis] && face.bounds[1][axis] <= own.bounds[1][axis]
            })
        };
        for face in self.0[number + 1..].iter().filter(is_near).take(MOST_HOLES) {
            let is_hole = |middle| own.holds(middle) && !holes.iter().any(|hole| hole.holds(middle));
            holes.extend(face.middle().is_some_and(is_hole).then_some(face));
        }
        holes
    }

    /// The sector at a point, which is moved a little if it lies on a border.
    pub fn locate(&self, point: Point) -> Option<(Point, usize)> {
        const NUDGE: f64 = 1.0 / 16.0;
        let is_near = |face: &&Face| {
            (0..2).all(|axis| {
                face.bounds[0][axis] - NUDGE <= point[axis] && point[axis] <= face.bounds[1][axis] + NUDGE
            })
        };
        let near: Vec<_> = self.0.iter().rev().filter(is_near).collect();
        let around = [[1.0, 0.5], [-0.5, 1.0], [0.5, -1.0], [-1.0, -0.5]].map(|way| {
            let place = crate::math::advanced(point, way, NUDGE);
            Some((place, near.iter().find(|face| face.holds(place))?.sector?))
        });
        let (place, sector) = around.into_iter().flatten().next()?;
        Some((
            if around.iter().all(|it| it.is_some_and(|it| it.1 == sector)) { point } else { place },
            sector,
        ))
    }
}

impl Face {
    /// Where its border crosses a line from west to east.
    fn crossings(&self, y: f64) -> impl Iterator<Item = f64> {
        let crosses = move |[from, to]: &[Point; 2]| (from[1] > y) != (to[1] > y);
        edges(&self.points)
            .filter(crosses)
            .map(move |[from, to]| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]))
    }

    fn holds(&self, [x, y]: Point) -> bool {
        self.crossings(y).filter(|&at| at > x).count() % 2 == 1
    }

    /// A point well inside its border.
    pub fn middle(&self) -> Option<Point> {
        let y = (self.bounds[0][1] + self.bounds[1][1]) / 2.0;
        let mut crossings: Vec<f64> = self.crossings(y).collect();
        crossings.sort_unstable_by(f64::total_cmp);
        let widest = crossings
            .chunks_exact(2)
            .max_by(|one, other| (one[1] - one[0]).total_cmp(&(other[1] - other[0])))?;
        Some([(widest[0] + widest[1]) / 2.0, y])
    }
}

/// The lowest and the highest corner of a box around some points.
pub fn bounds(points: &[Point]) -> [Point; 2] {
    points.iter().fold([[f64::MAX; 2], [f64::MIN; 2]], |[low, high], point| {
        [[0, 1].map(|axis| low[axis].min(point[axis])), [0, 1].map(|axis| high[axis].max(point[axis]))]
    })
}

fn edges(points: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

/// For each half, the one that turns furthest to the right at its end.
fn successors(graph: &Graph, halves: &[Half]) -> Vec<usize> {
    let bearing = |half: usize| {
        let [from, to] = [half, half ^ 1].map(|half| graph.nodes[halves[half].from]);
        (halves[half].from, libm::atan2(to[1] - from[1], to[0] - from[0]), half)
    };
    let mut leaving: Vec<_> = (0..halves.len()).map(bearing).collect();
    leaving.arrange_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    let mut next = vec![0; halves.len()];
    for star in leaving.chunk_by(|one, other| one.0 == other.0) {
        star.iter().zip(star.iter().cycle().skip(1)).for_each(|(back, onward)| next[back.2 ^ 1] = onward.2);
    }
    next
}

/// The clockwise loop in a walk round a face, with its area. The walk's other loops are holes and dead ends.
fn outer_loop(graph: &Graph, walk: impl Iterator<Item = usize> + Clone) -> Option<(f64, Vec<Point>)> {
    let (mut path, mut places, mut best) = (Vec::new(), FxHashMap::default(), None::<(f64, Vec<Point>)>);
    for node in walk.clone().chain(walk.take(1)) {
        if let Some(&place) = places.get(&node) {
            let points: Vec<Point> = path
                .drain(place..)
                .inspect(|node| _ = places.remove(node))
                .map(|node: usize| graph.nodes[node])
                .collect();
            let area = edges(&points).map(|[from, to]| (to[0] - from[0]) * (to[1] + from[1]) / 2.0).sum();
            if area > best.as_ref().map_or(1e-3, |best| best.0) {
                best = Some((area, points));
            }
        }
        places.insert(node, path.len());
        path.push(node);
    }
    best
}
