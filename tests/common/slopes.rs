//! Random slopes for a random level, gentle and steep, which cross each other and the storeys.

use fastrand::Rng;
use skycaster::{CellKey, Slope};

use super::levels::{Level, between, height};
use super::shapes::is_leaf;

impl Level {
    pub(super) fn add_slopes(&mut self, random: &mut Rng) {
        for (x, y) in random.choose_multiple(self.cells(), 12) {
            let base = random.choice(self.map.storeys()).filter(|_| random.u8(..4) == 0);
            let cell = base.map_or(self.map.cell(x, y), |base| self.map.storey_cell(base, x, y));
            let Some(mut cell) = cell.filter(|cell| cell.lift.is_none()).cloned() else { continue };
            let lows = [cell.floor_height, cell.ceiling_height, cell.top.unwrap_or(3.0)];
            let [floor, ceiling, top] = lows.map(|low| random.bool().then(|| self.slope(random, low).into()));
            (cell.floor_slope, cell.ceiling_slope, cell.top_slope) = (floor, ceiling, top);
            self.attempt(|map| match base {
                Some(base) => drop(map.set_storey_cell(base, x, y, Some(cell))),
                None => drop(map.set_cell(x, y, Some(cell))),
            });
        }
        for number in 0..self.map.shapes.len() {
            let keys = [
                CellKey::FloorSlope(self.slope(random, 0.0)),
                CellKey::CeilingSlope(self.slope(random, 1.5)),
                CellKey::TopSlope(self.slope(random, 3.0)),
            ];
            let is_area = !self.map.shapes[number].keys.iter().any(is_leaf);
            for key in keys.into_iter().filter(|_| is_area && random.bool()) {
                self.attempt(|map| map.shapes[number].keys.push(key));
            }
        }
    }

    fn slope(&self, random: &mut Rng, low: f64) -> Slope {
        let most = random.choice([0.5, 1.0, 2.5]).unwrap();
        let heights @ [one, other, ..] = [(); 4].map(|()| low + height(random, 0.0..most));
        match random.u8(..4) {
            0 => Slope::WestToEast([one, other]),
            1 => Slope::NorthToSouth([one, other]),
            2 => Slope::Corners(heights),
            _ => {
                let ([x, y], far) = (self.point(random), between(random, 2.0..6.0));
                Slope::Through([[x, y, one], [x + far, y + 1.0, other], [x - 1.0, y + far, heights[2]]])
            }
        }
    }
}
