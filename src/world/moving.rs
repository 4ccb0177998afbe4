//! Putting doors, lifts and push walls where their movers say that they are.

use super::compile::compiler::{Compiler, Passing};
use super::leaf::Leaf;
use super::mover::{Motion, Slide};
use super::plot::{Edge, Plot};
use super::plots::PlotId;
use super::pose::Pose;
use super::solid::{Address, Anchor, Solid};
use super::stack::Stack;
use super::stacks::StackId;
use super::terrain::Terrain;
use crate::grid::{self, Area, Compass, Footprint};
use crate::map::Cell;

impl Terrain {
    /// How far a mover has gone, from 0 to 1.
    pub fn travel(&self, mover: Anchor, pose: Pose) -> f32 {
        self.movers.get(&mover).map_or(0.0, |mover| match (pose, &mover.motion) {
            (Pose::Now, _) => mover.travel,
            (Pose::Drawn, _) => mover.travel_at(self.blend),
            (Pose::Lit, Motion::Door) => (mover.travel * 3.0).round() / 3.0,
            (Pose::Rest | Pose::Lit, _) => 0.0,
        })
    }

    /// How far a leaf of a cell has slid, from 0 to 1.
    pub fn opening(&self, leaf: &Leaf, cell: (i32, i32), pose: Pose) -> f32 {
        if leaf.is_door { self.travel(leaf.mover(cell), pose) } else { 0.0 }
    }

    /// The cells that a mover may be in.
    pub fn area_of(&self, mover: Anchor) -> Area {
        match mover {
            Anchor::Cell(Address { cell: (x, y), .. }) => Area::cell(x, y),
            Anchor::Shape(shape) => {
                Footprint::around(self.blueprint.shapes[shape as usize].points.iter().copied()).area()
            }
        }
    }

    /// Draws movers `blend` of the way from the tick before to the last.
    pub fn set_blend(&mut self, blend: f32) {
        if std::mem::replace(&mut self.blend, blend) != blend {
            self.place_pistons();
        }
        self.place_movers();
    }

    /// Writes where each lift is into the stacks that it is part of.
    pub fn place_lifts(&mut self) {
        let lifts = self.movers.iter().filter(|(_, mover)| matches!(mover.motion, Motion::Lift(_)));
        lifts
            .map(|(&anchor, _)| anchor)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|anchor| self.place_lift(anchor));
    }

    /// It costs the lift's stacks, however large an area those cover.
    pub fn place_lift(&mut self, anchor: Anchor) {
        let (cell, stacks) = match anchor {
            Anchor::Cell(Address { cell, .. }) => (cell, self.private_stacks(cell)),
            Anchor::Shape(shape) => ((0, 0), self.plots.stacks.under(shape)),
        };
        let travels = [Pose::Now, Pose::Drawn].map(|pose| self.travel(anchor, pose));
        let moved = |solid: &Solid| {
            let end = solid.lift.filter(|_| solid.mover(cell) == Some(anchor))?.end as f32;
            Some(travels.map(|travel| solid.top + (end - solid.top) * travel))
                .filter(|tops| *tops != solid.lifted)
        };
        for id in stacks {
            if self[id].solids.iter().any(|solid| moved(solid).is_some()) {
                for solid in self.plots.stacks.solids_mut(id) {
                    solid.lifted = moved(solid).unwrap_or(solid.lifted);
                }
            }
        }
    }

    /// The stacks of a cell that have lifts. Cells of one kind share theirs, so it first gets copies of its own.
    fn private_stacks(&mut self, cell @ (x, y): (i32, i32)) -> Vec<StackId> {
        let is_shared = |stack: &Stack| stack.has_lift() && !stack.is_private;
        let plot = self.plot(cell, Pose::Rest);
        if let Some(offset) =
            self.cells().offset(x, y).filter(|_| plot.pieces.iter().any(|it| is_shared(&self[it.stack])))
        {
            let (mut plot, stacks) = (plot.clone(), &mut self.plots.stacks);
            for piece in &mut plot.pieces {
                if is_shared(&stacks[piece.stack]) {
                    piece.stack = stacks.intern(Stack { is_private: true, ..stacks[piece.stack].clone() });
                }
            }
            let id = self.plots.intern(plot);
            self.plots.swap(&mut self.ids[offset], id);
            self.plots.sweep();
            self.forget_districts(Area::cell(x, y));
            self.machinery.is_stale |= self.moves_in(cell);
            self.fit_machinery();
        }
        let pieces =
            [Pose::Rest, Pose::Now, Pose::Drawn].into_iter().flat_map(|pose| &self.plot(cell, pose).pieces);
        pieces.map(|piece| piece.stack).filter(|&id| self[id].is_private).collect()
    }

    /// The floor of a cell that a push wall is passing over.
    pub fn passed_over(&self, address: Address) -> Option<&Cell> {
        match &self.movers.get(&Anchor::Cell(address))?.motion {
            Motion::Slide(slide) => Some(&slide.under),
            _ => None,
        }
    }

    fn slides(&self) -> Vec<(Address, Slide)> {
        let slides = self.movers.iter().filter_map(|(&anchor, mover)| match (anchor, &mover.motion) {
            (Anchor::Cell(address), Motion::Slide(slide)) => Some((address, Slide::clone(slide))),
            _ => None,
        });
        slides.collect()
    }

    /// Calls `light` while the cells that push walls are passing over are floors, as which they are lit.
    pub fn as_lit<T>(&mut self, light: impl FnOnce(&Self) -> T) -> T {
        let floors: Vec<_> =
            self.slides().into_iter().map(|(address, slide)| (address, Some(slide.under))).collect();
        let walls: Vec<_> =
            floors.iter().map(|&(address, _)| (address, self.blueprint.cell(address).cloned())).collect();
        floors.into_iter().for_each(|(address, floor)| drop(self.set(address, floor)));
        let lit = light(self);
        walls.into_iter().for_each(|(address, wall)| drop(self.set(address, wall)));
        lit
    }

    /// Brings the plots of push walls, and then the lifts, up to date with `movers`.
    pub fn place_movers(&mut self) {
        let old = std::mem::take(&mut self.sliding);
        for slides in self.slides().chunk_by(|one, other| one.0.cell == other.0.cell) {
            let ids = [Pose::Now, Pose::Drawn].map(|pose| {
                let (plot, mut held) = (self.sliding_plot(slides, pose), PlotId::VOID);
                let id = self.plots.intern(plot);
                self.plots.swap(&mut held, id);
                held
            });
            self.sliding.insert(slides[0].0.cell, ids);
            self.forget_districts(Area::cell(slides[0].0.cell.0, slides[0].0.cell.1));
        }
        for ((x, y), ids) in old {
            ids.into_iter().for_each(|mut held| self.plots.swap(&mut held, PlotId::VOID));
            self.forget_districts(Area::cell(x, y));
        }
        self.plots.sweep();
        self.place_lifts();
    }

    /// The plot of a cell that some push walls are passing through, each on its own storey.
    fn sliding_plot(&mut self, slides: &[(Address, Slide)], pose: Pose) -> Plot {
        let cell = slides[0].0.cell;
        let passing = slides.iter().map(|(address, slide)| {
            let (across, forwards) = (slide.pushed.across(), slide.is_forwards());
            // Neither part may be empty, or its face would show with nothing behind it.
            let travel = self.travel(Anchor::Cell(*address), pose).clamp(0.001, 0.999);
            let (at, mut shift) = (if forwards { travel } else { 1.0 - travel }, [0.0; 2]);
            shift[across.index()] = at;
            let (mut wall, is_first) = (Footprint::UNIT, forwards == slide.arriving);
            *if is_first { &mut wall.max[across.index()] } else { &mut wall.min[across.index()] } = at.into();
            let face = Edge::of_side(wall.moved(grid::corner(cell)), Compass::met(across, !is_first)).ends;
            let under = Cell { top: Some(slide.under_top), ..slide.under.clone() };
            Passing { storey: address.storey, face, shift, under }
        });
        let passing: Vec<_> = passing.collect();
        let plot = Compiler::default().plot(&self.blueprint, &mut self.plots.stacks, cell, &passing);
        plot.unwrap_or_else(|| self.plot(cell, Pose::Rest).clone())
    }
}
