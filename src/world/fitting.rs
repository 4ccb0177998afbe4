//! Finding a terrain's pistons, and writing their heights into its stacks. Nothing here cuts a cell or bakes light.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::height::Height;
use super::piston::{Housing, Label, Piston, Site};
use super::plot::Piece;
use super::pose::Pose;
use super::recutting::gathered;
use super::solid::Role;
use super::stack::Stack;
use super::stacks::StackId;
use super::terrain::Terrain;
use crate::grid::Area;
use crate::limits;
use crate::math::Point;
use crate::sorting::Inserted;

impl Stack {
    fn label(&self, number: usize) -> Option<Label> {
        let solid = Some(&self.solids[number]).filter(|solid| solid.can_move())?;
        let sector = self.sector(solid.storey)?;
        let sector = sector.shelter.as_deref().filter(|_| solid.role == Role::Slab).unwrap_or(sector);
        let names = sector.bearers.iter().map(|bearer| {
            let ends = bearer.ends(solid.role);
            ((bearer.name.clone(), bearer.shape), [0, 1].map(|end| ends[end] && solid.moves[end]))
        });
        let under = number.checked_sub(1).map_or(f32::NEG_INFINITY, |under| self.solids[under].built[1]);
        let over = self.solids.get(number + 1).map_or(f32::INFINITY, |over| over.built[0]);
        Some(Label {
            storey: solid.storey,
            role: solid.role,
            names: names.filter(|(_, ends)| ends.contains(&true)).collect(),
            built: solid.built.map(f32::to_bits),
            around: [under, over].map(f32::to_bits),
        })
    }

    /// See [`Site::slack`].
    fn slack(&self, number: usize, piece: &Piece, origin: Point) -> [f32; 3] {
        let face = |solid: Option<usize>, end: usize| Height {
            low: 0.0,
            tilt: solid.and_then(|solid| self.solids.get(solid)?.tilts[end].as_deref()),
        };
        let own = Some(number);
        let faces = [face(number.checked_sub(1), 1), face(own, 0), face(own, 1), face(Some(number + 1), 0)];
        [0, 1, 2].map(|lower| {
            let gaps =
                piece.corners(origin).map(|corner| faces[lower + 1].at(corner) - faces[lower].at(corner));
            gaps.fold(f64::INFINITY, f64::min) as f32
        })
    }
}

impl Terrain {
    /// Finds the pistons again if the stacks have changed, and puts each where it was, as far as there is room.
    pub fn fit_machinery(&mut self) {
        if !std::mem::take(&mut self.machinery.is_stale) {
            return;
        }
        let old = std::mem::take(&mut self.machinery);
        let mut families = BTreeMap::<_, Vec<&Piston>>::new();
        old.pistons.iter().for_each(|piston| families.entry(piston.label.family()).or_default().push(piston));
        for (number, (label, housing)) in self.housings().into_iter().enumerate() {
            let (kin, mut piston) = (families.get(&label.family()), Piston::new(label.clone()));
            let kin = kin.map_or(&[][..], Vec::as_slice);
            let same = kin.binary_search_by(|old| old.label.cmp(&label)).ok().map(|place| &kin[place]);
            for end in 0..2 {
                let known = same.or_else(|| kin.iter().find(|old| old.label.shares_end(&label, end)));
                known.inspect(|old| piston.take_end(old, end));
            }
            for ((name, _), _) in label.names {
                let named = self.machinery.named.entry(name).or_default();
                named.extend((named.last() != Some(&number)).then_some(number));
            }
            for site in &housing.sites {
                self.plots.stacks.solids_mut(site.stack)[site.solid].piston = Some(number as u32);
            }
            self.machinery.pistons.push(piston);
            self.machinery.housings.push(housing);
        }
        let (all, drives) = (0..self.machinery.pistons.len(), old.pistons.iter().flat_map(|it| it.drives));
        self.machinery.gangs = drives.flatten().fold(old.gangs, |next, drive| next.max(drive.gang + 1));
        all.clone().for_each(|number| self.place_piston(number));
        if !all.clone().all(|number| self.has_room(number)) {
            self.move_afresh();
        }
        self.stir(all);
    }

    fn housings(&self) -> BTreeMap<Label, Housing> {
        let (mut housings, mut sites) = (Vec::<Housing>::new(), FxHashMap::default());
        let mut numbers = BTreeMap::new();
        let cells = self.bounds().cells().take_while(|_| !self.blueprint.moved.is_empty());
        for cell in cells.filter(|&cell| self.moves_in(cell)) {
            let plot = self.plot(cell, Pose::Rest);
            for piece in &plot.pieces {
                let (id, stack) = (piece.stack, &self[piece.stack]);
                for solid in (0..stack.solids.len()).filter(|&solid| stack.solids[solid].can_move()) {
                    let found = sites.entry((id, solid)).or_insert_with(|| {
                        let number = *numbers.entry(stack.label(solid)?).or_insert(housings.len());
                        housings.resize_with(housings.len().max(number + 1), Housing::default);
                        let slack = [if stack.slopes { f32::INFINITY } else { 0.0 }; 3];
                        housings[number].sites.push(Site { stack: id, solid, slack });
                        Some((number, housings[number].sites.len() - 1))
                    });
                    let Some((number, site)) = *found else { continue };
                    let Housing { sites, cells } = &mut housings[number];
                    cells.extend((cells.last() != Some(&cell)).then_some(cell));
                    if stack.slopes {
                        let here = stack.slack(solid, piece, plot.origin(cell));
                        sites[site].slack = [0, 1, 2].map(|gap| sites[site].slack[gap].min(here[gap]));
                    }
                }
            }
        }
        numbers.into_iter().map(|(label, number)| (label, std::mem::take(&mut housings[number]))).inserted()
    }

    /// Whether a piston's faces are in order with those under and over it.
    fn has_room(&self, number: usize) -> bool {
        let [bottom, top] = self.machinery.pistons[number].heights;
        let is_under = |low: f32, high: f32| low <= high + 1e-6 * low.abs().clamp(1.0, 1e6);
        self.machinery.housings[number].sites.iter().all(|&Site { stack, solid, slack }| {
            let solids = &self[stack].solids;
            solid.checked_sub(1).is_none_or(|under| is_under(solids[under].reach().low, bottom + slack[0]))
                && is_under(bottom, top + slack[1])
                && solids.get(solid + 1).is_none_or(|over| is_under(top, over.bottom + slack[2]))
        })
    }

    /// Takes every piston from where the map has it towards where it is meant to be.
    fn move_afresh(&mut self) {
        let goals: Vec<_> = self.machinery.pistons.iter().map(|piston| piston.heights).collect();
        for number in 0..goals.len() {
            let piston = &mut self.machinery.pistons[number];
            piston.heights = piston.label.built.map(f32::from_bits);
            self.place_piston(number);
        }
        // One may have to wait for the next solid to get out of its way, and a storey has two.
        for _ in 0..=2 * self.blueprint.storeys.len() {
            (0..goals.len()).for_each(|number| self.push_piston(number, goals[number].map(Some)));
        }
    }

    /// The lowest and the highest that an end of a piston can go as things stand. A bottom pushes its top up.
    pub fn room_of(&self, number: usize, end: usize) -> [f32; 2] {
        let Piston { label, heights: [bottom, top], .. } = &self.machinery.pistons[number];
        let furthest = *limits::COORDINATE.end() as f32;
        let mut room = [self.blueprint.base(label.storey).map_or(-furthest, |base| base as f32), furthest];
        for &Site { stack, solid, slack } in &self.machinery.housings[number].sites {
            let solids = &self[stack].solids;
            let over = solids.get(solid + 1).map_or(f32::INFINITY, |over| over.bottom + slack[2]);
            let [low, high] = match (end, solid.checked_sub(1)) {
                (0, under) => [
                    under.map_or(f32::NEG_INFINITY, |under| solids[under].reach().low - slack[0]),
                    if solids[solid].moves[1] { over } else { *top } + slack[1],
                ],
                _ => [bottom - slack[1], over],
            };
            room = [room[0].max(low), room[1].min(high)];
        }
        let own = [*bottom, *top][end];
        [room[0].min(own), room[1].max(own)]
    }

    /// Takes some ends of a piston as near to some heights as there is room.
    pub fn push_piston(&mut self, number: usize, wanted: [Option<f32>; 2]) {
        for end in 0..2 {
            let Some(wanted) = wanted[end].filter(|&z| z != self.machinery.pistons[number].heights[end])
            else {
                continue;
            };
            let ([low, high], heights) =
                (self.room_of(number, end), &mut self.machinery.pistons[number].heights);
            let was = std::mem::replace(&mut heights[end], wanted.max(low).min(high));
            for site in self.machinery.housings[number].sites.iter().filter(|_| end == 0) {
                let is_pushed = heights[0] > was && self.plots.stacks[site.stack].solids[site.solid].moves[1];
                heights[1] = if is_pushed { heights[1].max(heights[0] - site.slack[1]) } else { heights[1] };
            }
        }
        self.place_piston(number);
    }

    /// Writes a piston's heights into its solids.
    pub fn place_piston(&mut self, number: usize) {
        let Piston { heights: heights @ [bottom, top], earlier, .. } = self.machinery.pistons[number];
        let drawn = [0, 1].map(|end| match earlier[end] == heights[end] {
            true => heights[end],
            false => heights[end] - (heights[end] - earlier[end]) * (1.0 - self.blend),
        });
        for site in &self.machinery.housings[number].sites {
            let solid = &mut self.plots.stacks.solids_mut(site.stack)[site.solid];
            let mut lifted = [top, drawn[1]];
            // A lift goes on from where its floor now rests, as far along its way as it was.
            if let Some(lift) = &mut solid.lift {
                let (end, way) = (lift.end as f32, lift.end as f32 - solid.top);
                let travel = if way == 0.0 { 0.0 } else { (solid.lifted[0] - solid.top) / way };
                (lift.rest, lifted) = (top.into(), lifted.map(|rest| rest + (end - rest) * travel));
            }
            (solid.bottom, solid.drawn_bottom, solid.top, solid.lifted) = (bottom, drawn[0], top, lifted);
        }
    }

    /// Writes those that the last tick has moved, as they are to be drawn.
    pub(super) fn place_pistons(&mut self) {
        for number in 0..self.machinery.pistons.len() {
            let Piston { heights, earlier, .. } = self.machinery.pistons[number];
            if heights != earlier {
                self.place_piston(number);
            }
        }
    }

    /// Makes the bounds that rays leap by hold all that some pistons are doing, and gives the areas where those
    /// have changed. They only grow, so a move that is repeated costs nothing here.
    pub fn stir(&mut self, numbers: impl Iterator<Item = usize>) -> Vec<Area> {
        let mut cells = Vec::new();
        for number in numbers {
            let Piston { ref label, heights, earlier, drives, .. } = self.machinery.pistons[number];
            if heights.map(f32::to_bits) == label.built
                && earlier == heights
                && drives.iter().all(Option::is_none)
            {
                continue;
            }
            let goals = drives.iter().flatten().map(|drive| drive.goal as f32);
            let (highest, mut grows) = (goals.fold(heights[1].max(earlier[1]), f32::max), false);
            for site in &self.machinery.housings[number].sites {
                let tilts = self.plots.stacks[site.stack].solids[site.solid].tilts.iter().flatten();
                let peak = highest + tilts.map(|tilt| tilt.rise).sum::<f32>();
                grows |= self.plots.stacks.stir(site.stack, peak);
            }
            cells.extend(self.machinery.housings[number].cells.iter().filter(|_| grows));
        }
        self.measure_again(&cells);
        let areas = gathered(cells.into_iter());
        areas.iter().for_each(|&area| self.update_regions(area));
        areas
    }

    /// The pistons of a stack.
    pub fn pistons_in(&self, stack: StackId) -> impl Iterator<Item = usize> {
        self[stack].solids.iter().filter_map(|solid| Some(solid.piston? as usize))
    }

    /// Where the last tick's moves have taken something that lay at a point.
    pub fn carried(&self, [x, y, z]: [f64; 3]) -> f64 {
        /// In units: more than any rounding.
        const NEAR: f64 = 1e-3;
        let carried = self.spot([x, y], Pose::Now).stack.solids.iter().find_map(|solid| {
            let Piston { heights, earlier, .. } = self.machinery.pistons[solid.piston? as usize];
            let now = solid.upside(Pose::Now).at([x, y]);
            let then = now - f64::from(heights[1]) + f64::from(earlier[1]);
            (heights[1] != earlier[1] && (then - NEAR..=now.max(then + NEAR)).contains(&z)).then_some(now)
        });
        carried.unwrap_or(z)
    }

    /// A number that changes with the heights of what can move in an area. There is none if nothing there can.
    #[cfg(feature = "game")]
    pub fn stamp(&self, area: Area) -> Option<u64> {
        use std::hash::{Hash, Hasher};
        let (cells, mut stamp) = (area.cells().take_while(|_| !self.machinery.pistons.is_empty()), None);
        for piece in
            cells.filter(|&cell| self.moves_in(cell)).flat_map(|cell| &self.plot(cell, Pose::Rest).pieces)
        {
            for number in self.pistons_in(piece.stack) {
                let heights = self.machinery.pistons[number].heights.map(f32::to_bits);
                heights.hash(stamp.get_or_insert_with(rustc_hash::FxHasher::default));
            }
        }
        stamp.map(|stamp| stamp.finish())
    }
}
