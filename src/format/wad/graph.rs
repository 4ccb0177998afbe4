//! A level's lines as a planar graph: with its gaps closed, and with a node wherever lines touch or cross.

use rustc_hash::FxHashMap;

use super::records::Level;
use super::repairs::{Repair, Repairs};
use crate::error::{Error, Result};
use crate::limits;
use crate::math::{Point, length};
use crate::sorting::Arrange;

/// Points nearer than this are one, in Doom's units.
const GRAIN: f64 = 1.0 / 1024.0;
/// The most pairs of edges that are compared.
const MOST_PAIRS: usize = 300_000_000;

#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [usize; 2],
    /// What its line says is on its right and on its left, where none is rock.
    pub sectors: [Option<usize>; 2],
    /// Whether it only closes a gap.
    pub is_guessed: bool,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Point>,
    /// Several may join the same two nodes.
    pub edges: Vec<Edge>,
    numbers: FxHashMap<[i64; 2], usize>,
}

impl Graph {
    pub fn new(level: &Level, repairs: &mut Repairs) -> Result<Self> {
        let mut graph = Self::default();
        for line in level.lines.iter().filter(|line| line.sides != [None; 2]) {
            let ends = level.ends(line).map(|end| graph.node(end));
            graph.edges.push(Edge { ends, sectors: level.sectors_of(line), is_guessed: false });
        }
        graph.close_gaps(repairs);
        graph.split()?;
        Ok(graph)
    }

    fn node(&mut self, point: Point) -> usize {
        *self.numbers.entry(point.map(|it| (it / GRAIN).round() as i64)).or_insert_with(|| {
            self.nodes.push(point);
            self.nodes.len() - 1
        })
    }

    /// Joins each node where a sector's outline stops to the nearest where it starts again.
    fn close_gaps(&mut self, repairs: &mut Repairs) {
        /// How many starts are compared for each stop.
        const CANDIDATES: usize = 256;
        let mut balance = FxHashMap::<(usize, usize), i32>::default();
        for Edge { ends, sectors, .. } in &self.edges {
            for (side, sector) in (0..2).filter_map(|side| Some((side, sectors[side]?))) {
                *balance.entry((sector, ends[side])).or_default() -= 1;
                *balance.entry((sector, ends[1 - side])).or_default() += 1;
            }
        }
        let mut loose: Vec<_> = balance.into_iter().filter(|entry| entry.1 != 0).collect();
        loose.sort_unstable();
        for own in loose.chunk_by(|one, other| one.0.0 == other.0.0) {
            let sector = own[0].0.0;
            repairs.note(Repair::Unclosed, format_args!("sector {sector}"));
            let nodes = |sign: i32| {
                own.iter().flat_map(move |&((_, node), count)| (0..count * sign).map(move |_| node))
            };
            let mut starts: Vec<usize> = nodes(-1).collect();
            for stop in nodes(1) {
                let away = |place: &usize| length([self.nodes[stop], self.nodes[starts[*place]]]);
                let nearest = (0..starts.len().min(CANDIDATES)).min_by(|a, b| away(a).total_cmp(&away(b)));
                let ends = [stop, starts.swap_remove(nearest.expect("there are as many starts as stops"))];
                self.edges.push(Edge { ends, sectors: [Some(sector), None], is_guessed: true });
            }
        }
    }

    fn split(&mut self) -> Result<()> {
        let bounds = |(number, edge): (usize, &Edge)| {
            let [from, to] = edge.ends.map(|end| self.nodes[end]);
            ([0, 1].map(|axis| [from[axis].min(to[axis]) - GRAIN, from[axis].max(to[axis]) + GRAIN]), number)
        };
        let mut boxes: Vec<_> = self.edges.iter().enumerate().map(bounds).collect();
        boxes.arrange_by(|one, other| one.0[0][0].total_cmp(&other.0[0][0]));
        let (mut cuts, mut pairs) = (vec![Vec::new(); self.edges.len()], 0);
        for (place, &([across, up], one)) in boxes.iter().enumerate() {
            for &([_, its_up], other) in boxes[place + 1..].iter().take_while(|it| it.0[0][0] <= across[1]) {
                let is_near = its_up[0] <= up[1] && up[0] <= its_up[1];
                let cut_count = if is_near { self.meet([one, other], &mut cuts) } else { 0 };
                // A cut costs far more than a comparison, now and later.
                pairs += 1 + 8 * usize::from(is_near) + cut_count * MOST_PAIRS / limits::WAD_RECORDS;
            }
            if pairs > MOST_PAIRS {
                return Err(Error::too_large("has too many lines that cross or overlap"));
            }
        }
        for (edge, mut cuts) in std::mem::take(&mut self.edges).into_iter().zip(cuts) {
            let away = |node: &usize| length([self.nodes[edge.ends[0]], self.nodes[*node]]);
            cuts.arrange_by(|one, other| away(one).total_cmp(&away(other)));
            let mut from = edge.ends[0];
            for to in cuts.into_iter().chain([edge.ends[1]]) {
                self.edges.extend((from != to).then_some(Edge { ends: [from, to], ..edge }));
                from = to;
            }
        }
        Ok(())
    }

    /// Notes where each of two edges is cut by the other, and counts those places.
    fn meet(&mut self, edges: [usize; 2], cuts: &mut [Vec<usize>]) -> usize {
        let (ends, mut count) = (edges.map(|edge| self.edges[edge].ends), 0);
        // How far the other's ends are to the side of each.
        let mut asides = [[0.0; 2]; 2];
        for own in 0..2 {
            let [from, to] = ends[own].map(|end| self.nodes[end]);
            let (span, way) = (length([from, to]), [to[0] - from[0], to[1] - from[1]]);
            for (aside, node) in asides[own].iter_mut().zip(ends[1 - own]) {
                let [x, y] = [0, 1].map(|axis| self.nodes[node][axis] - from[axis]);
                *aside = (way[0] * y - way[1] * x) / span;
                if aside.abs() < GRAIN && (GRAIN..span - GRAIN).contains(&((way[0] * x + way[1] * y) / span))
                {
                    cuts[edges[own]].push(node);
                    count += 1;
                }
            }
        }
        if asides.iter().all(|[one, other]| one.min(*other) <= -GRAIN && one.max(*other) >= GRAIN) {
            let ([from, to], [before, after]) = (ends[0].map(|end| self.nodes[end]), asides[1]);
            let node = self
                .node([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * before / (before - after)));
            edges.iter().for_each(|&edge| cuts[edge].push(node));
            count += 2;
        }
        count
    }
}
