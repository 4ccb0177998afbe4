//! The storeys and shapes over each cell, so that a cell's cost does not depend on the others.

use rustc_hash::FxHashMap;

use super::bsp::SNAP;
use super::fault::Fault;
use crate::error::Error;
use crate::grid::{self, Area};
use crate::limits;
use crate::map::{Shape, Storey};
use crate::math::{self, Point};

/// The place in each cell at which shapes are tested. No outline that people draw passes through it.
const PROBE: Point = [0.414_213_562_373, 0.577_215_664_901];

#[derive(Default)]
pub struct Coverage {
    width: usize,
    /// For each cell, its place in `covers`. It is empty if nothing lies over any cell.
    heads: Vec<u32>,
    covers: Vec<Cover>,
    /// The edges that touch each cell, in the order of their shapes.
    edges: FxHashMap<(i32, i32), Vec<EdgeId>>,
    /// For each shape, the distance along it to each point, and lastly to its end.
    pub distances: Vec<Vec<f64>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct EdgeId {
    pub shape: u32,
    pub number: u32,
}

/// What lies over some cells. Each is an earlier one with something added, and the first is nothing.
#[derive(Clone, Copy, Default)]
pub struct Cover {
    earlier: u32,
    /// One more that holds the probe.
    shape: Option<u32>,
    /// Bit `n` is set if storey `n + 1` has a cell here.
    pub storeys: u64,
    pub has_edges: bool,
}

impl Coverage {
    /// `storeys` start with the ground. The shapes are valid.
    pub fn new(storeys: &[Storey], shapes: &[Shape]) -> Result<Self, Fault> {
        if storeys.len() == 1 && shapes.is_empty() {
            return Ok(Self::default());
        }
        let (ground, distances) = (&storeys[0].cells, shapes.iter().map(distances).collect::<Vec<_>>());
        let runs = measure(storeys, shapes, &distances)?;
        let (heads, covers) = (vec![0; ground.indices.len()], vec![Cover::default()]);
        let mut coverage =
            Self { width: ground.width, heads, covers, edges: FxHashMap::default(), distances };
        for (bit, Storey { cells, .. }) in storeys[1..].iter().enumerate() {
            let filled = cells.bounds().cells().filter(|&(x, y)| cells.get(x, y).is_some());
            coverage.add(filled, |cover| cover.storeys |= 1 << bit);
        }
        for ((shape, outline), runs) in (0..).zip(shapes).zip(runs) {
            coverage.add(runs.into_iter().flat_map(Area::cells), |cover| cover.shape = Some(shape));
            for number in 0..outline.edge_count() {
                for cell in touched(outline.edge(number), ground.bounds()) {
                    coverage.edges.entry(cell).or_default().push(EdgeId { shape, number: number as u32 });
                }
            }
        }
        let crossed: Vec<_> = coverage.edges.keys().copied().collect();
        coverage.add(crossed.into_iter(), |cover| cover.has_edges = true);
        Ok(coverage)
    }

    fn add(&mut self, cells: impl Iterator<Item = (i32, i32)>, change: impl Fn(&mut Cover)) {
        let (mut known, mut last) = (FxHashMap::default(), None);
        cells.for_each(|(x, y)| {
            let head = &mut self.heads[y as usize * self.width + x as usize];
            if last.is_none_or(|(earlier, _)| earlier != *head) {
                let later = *known.entry(*head).or_insert_with(|| {
                    let mut cover = Cover { earlier: *head, shape: None, ..self.covers[*head as usize] };
                    change(&mut cover);
                    self.covers.push(cover);
                    self.covers.len() as u32 - 1
                });
                last = Some((*head, later));
            }
            *head = last.map_or(0, |(_, later)| later);
        });
    }

    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    /// Names what lies over a cell of the grid. It is 0 for nothing.
    pub fn head(&self, (x, y): (i32, i32)) -> u32 {
        self.heads.get(y as usize * self.width + x as usize).copied().unwrap_or(0)
    }

    pub fn cover(&self, cell: (i32, i32)) -> Cover {
        self.covers.get(self.head(cell) as usize).copied().unwrap_or_default()
    }

    pub fn edges(&self, cell: (i32, i32)) -> &[EdgeId] {
        self.edges.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The shapes that hold a cell's probe, last first. If no edge touches it, they hold all of it.
    pub fn shapes_over(&self, cell: (i32, i32)) -> impl Iterator<Item = u32> {
        let earlier = |cover: &Cover| (cover.earlier != 0).then(|| self.covers[cover.earlier as usize]);
        std::iter::successors(Some(self.cover(cell)), earlier).filter_map(|cover| cover.shape)
    }

    /// The areas that hold a point of a cell, in order. They differ from those of the probe by the
    /// edges that are crossed on the way from there: along its row, and then down a column.
    pub fn shapes_at(&self, shapes: &[Shape], cell: (i32, i32), point: Point) -> Vec<u32> {
        let probe = math::add(grid::corner(cell), PROBE);
        let mut found: Vec<u32> = self.shapes_over(cell).collect();
        for edges in self.edges(cell).chunk_by(|one, other| one.shape == other.shape) {
            let shape = &shapes[edges[0].shape as usize];
            let is_crossed = |edge: &&EdgeId| {
                let line = shape.edge(edge.number as usize);
                let in_row = crossing(line, 1, probe[1]).is_some_and(|x| (x <= probe[0]) != (x <= point[0]));
                in_row != crossing(line, 0, point[0]).is_some_and(|y| (y <= probe[1]) != (y <= point[1]))
            };
            if !shape.is_line() && edges.iter().filter(is_crossed).count() % 2 == 1 {
                found.push(edges[0].shape);
            }
        }
        found.sort_unstable();
        found.chunk_by(|one, other| one == other).filter(|same| same.len() == 1).map(|same| same[0]).collect()
    }
}

fn distances(shape: &Shape) -> Vec<f64> {
    let ends = (0..shape.edge_count()).scan(0.0, |sum, number| {
        *sum += math::length(shape.edge(number));
        Some(*sum)
    });
    [0.0].into_iter().chain(ends).collect()
}

/// The runs of cells that each shape covers, unless loading would cost more than the limit.
fn measure(storeys: &[Storey], shapes: &[Shape], distances: &[Vec<f64>]) -> Result<Vec<Vec<Area>>, Fault> {
    let mut cost: u64 = storeys[1..].iter().map(|storey| storey.cells.indices.len() as u64).sum();
    let mut spend = |shape: usize, more: u64| {
        cost += more;
        if cost > limits::COVERAGE { Err(Fault::of_shape(shape, too_much())) } else { Ok(()) }
    };
    for (shape, distances) in distances.iter().enumerate() {
        spend(shape, (distances.len() as u64 + distances[distances.len() - 1] as u64) * limits::EDGE_COST)?;
    }
    let measured = shapes.iter().enumerate().map(|(number, shape)| {
        let runs = runs(shape);
        spend(number, runs.iter().map(|run| run.size()[0] as u64).sum()).map(|()| runs)
    });
    measured.collect()
}

fn too_much() -> Error {
    Error::too_large(format!(
        "the storeys and shapes come to cover more than the limit of {} cells, where each point and each unit of outline counts as {}",
        limits::COVERAGE,
        limits::EDGE_COST
    ))
}

/// The other coordinate of the place where a line has one. Of its ends, only the lesser counts.
fn crossing([from, to]: [Point; 2], axis: usize, at: f64) -> Option<f64> {
    let share = || (at - from[axis]) / (to[axis] - from[axis]);
    ((from[axis] <= at) != (to[axis] <= at)).then(|| math::between([from, to], share())[1 - axis])
}

/// The cells of a grid that a shape lies over or touches. Some come more than once.
pub fn cells_of(shape: &Shape, bounds: Area) -> impl Iterator<Item = (i32, i32)> {
    let outline = (0..shape.edge_count()).flat_map(move |number| touched(shape.edge(number), bounds));
    runs(shape).into_iter().flat_map(Area::cells).chain(outline)
}

/// The cells whose probes are inside an area.
fn runs(shape: &Shape) -> Vec<Area> {
    let mut crossings = Vec::new();
    for line in (0..shape.edge_count()).filter(|_| !shape.is_line()).map(|number| shape.edge(number)) {
        for row in grid::floor(line[0][1].min(line[1][1]))..=grid::floor(line[0][1].max(line[1][1])) {
            let first_past = |x: f64| -grid::floor(PROBE[0] - x);
            crossings.extend(crossing(line, 1, f64::from(row) + PROBE[1]).map(|x| (row, first_past(x))));
        }
    }
    crossings.sort_unstable();
    let pairs = crossings.chunks_exact(2).filter(|pair| pair[0] != pair[1]);
    pairs.map(|pair| Area { min: [pair[0].1, pair[0].0], max: [pair[1].1 - 1, pair[0].0] }).collect()
}

/// The cells of a grid that a line enters or runs along.
fn touched(line: [Point; 2], bounds: Area) -> impl Iterator<Item = (i32, i32)> {
    let cells = move |ends: [f64; 2], axis: usize| {
        let (first, last) =
            (grid::floor(ends[0].min(ends[1]) - SNAP), grid::floor(ends[0].max(ends[1]) + SNAP));
        first.max(bounds.min[axis])..=last.min(bounds.max[axis])
    };
    let [from, to] = line;
    cells([from[0], to[0]], 0).filter(move |_| from != to).flat_map(move |x| {
        let y_at = |x: f64| math::between(line, ((x - from[0]) / (to[0] - from[0])).clamp(0.0, 1.0))[1];
        let sides = [f64::from(x) - SNAP, f64::from(x + 1) + SNAP];
        cells(if from[0] == to[0] { [from[1], to[1]] } else { sides.map(y_at) }, 1).map(move |y| (x, y))
    })
}
