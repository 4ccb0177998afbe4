//! One storey seen from above, for `check --plan` and the minimap.

use super::seen::Seen;
use crate::map::rules::Rules;
use crate::{Camera, Cell, Frame, Shape, Texture, Thing, World};

const PLAYER: u32 = 0xff40_ff70;
const PROBLEM: u32 = 0xffff_20c0;
const WALL: u32 = 0xffc8_c0b4;
const ROCK: u32 = 0xff2a_2830;
const LIFT: u32 = 0xff30_b0a0;
/// Laid over the ground where it is only there to find one's way by.
const FADE: u32 = 0xd014_141a;

/// What a shape that is no area is.
#[derive(Clone, Copy)]
enum LeafKind {
    Pane,
    Door,
    LockedDoor,
}

/// A part of a frame on which map positions are drawn.
pub struct Chart<'a, 'f> {
    pub frame: &'a mut Frame<'f>,
    pub world: &'a World,
    pub rules: &'a Rules,
    /// If it is given, nothing else is drawn.
    pub seen: Option<&'a Seen>,
    /// The textures of the walls that are drawn dark, as what the level is cut out of.
    pub rock: Option<&'a [Texture; 4]>,
    /// That of the storey, or `None` for the ground.
    pub base: Option<f64>,
    /// Nothing is drawn outside this `[x, y, width, height]`.
    pub clip: [i32; 4],
    /// The pixel of the map's north-west corner.
    pub origin: [i32; 2],
    /// Pixels a cell.
    pub scale: f64,
}

impl Chart<'_, '_> {
    /// The storey that a player with this view stands on.
    pub fn storey_of(world: &World, camera: &Camera) -> Option<f64> {
        world.cell_at(camera.x, camera.y, camera.z - world.eye_height() / 2.0)?.0
    }

    /// The floors, walls, doors and panes. A storey has the ground faintly beneath it.
    pub fn terrain(&mut self) {
        if self.base.is_some() {
            self.cells(None);
            self.fill(self.clip, FADE);
        }
        self.cells(self.base);
        let (world, base) = (self.world, self.base);
        for shape in world.shapes().iter().filter(|shape| shape.base == base) {
            let Some(line) = line(shape) else { continue };
            for ends in shape.points.windows(2) {
                if self.is_seen(base, crate::grid::cell_at(crate::math::between([ends[0], ends[1]], 0.5))) {
                    self.stroke(ends[0], ends[1], color_of(line));
                }
            }
        }
    }

    fn is_seen(&self, base: Option<f64>, cell: (i32, i32)) -> bool {
        self.seen.is_none_or(|seen| seen.has(base, cell))
    }

    fn cells(&mut self, base: Option<f64>) {
        let [columns, rows] = [0, 1].map(|axis| {
            let first = self.clip[axis] - self.origin[axis];
            let cell = |pixel: i32| ((f64::from(pixel) + 0.5) / self.scale).floor() as i32;
            let mut cells: Vec<_> = (first..first + self.clip[axis + 2]).map(cell).collect();
            cells.dedup();
            cells
        });
        let (world, mut polygon) = (self.world, Vec::new());
        for (x, y) in rows.iter().flat_map(|&y| columns.iter().map(move |&x| (x, y))) {
            if !self.is_seen(base, (x, y)) {
                continue;
            }
            let mut own = None;
            for (cell, corners) in world.cell_parts(x, y, base) {
                polygon.clear();
                polygon.extend(corners);
                let is_rock = self.rock.is_some() && cell.wall.as_ref() == self.rock;
                if is_rock { [ROCK, 0] } else { ground_colors(cell, self.seen.is_some()) }
                    .into_iter()
                    .for_each(|color| self.polygon(&polygon, color));
                own = own.or(own_line(cell));
            }
            if let Some(line) = own {
                let ([left, top], side) = (self.pixel(x.into(), y.into()), self.scale.max(1.0) as i32);
                let inset = side / 8;
                self.fill([left + inset, top + inset, side - 2 * inset, side - 2 * inset], color_of(line));
            }
        }
    }

    /// Fills the pixels whose centres are in a convex polygon.
    fn polygon(&mut self, corners: &[[f64; 2]], color: u32) {
        let scale = self.scale;
        let pixels = |places: &mut dyn Iterator<Item = f64>| {
            let pixels = places.map(|at| (at * scale).round() as i32);
            pixels.fold((i32::MAX, i32::MIN), |(first, end), at| (first.min(at), end.max(at)))
        };
        let (top, bottom) = pixels(&mut corners.iter().map(|corner| corner[1]));
        for row in top..bottom {
            let y = (f64::from(row) + 0.5) / scale;
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = edges.filter(|(from, to)| (from[1] < y) != (to[1] < y));
            let (left, right) = pixels(
                &mut crossed
                    .map(|(from, to)| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1])),
            );
            if left < right {
                self.fill([self.origin[0] + left, self.origin[1] + row, right - left, 1], color);
            }
        }
    }

    fn stroke(&mut self, from: [f64; 2], to: [f64; 2], color: u32) {
        let (run, half) = ([to[0] - from[0], to[1] - from[1]], (0.6 / self.scale).max(0.07));
        let [x, y] = [-run[1], run[0]].map(|part| part * half / run[0].hypot(run[1]).max(1e-9));
        let corners = [(from, 1.0), (to, 1.0), (to, -1.0), (from, -1.0)];
        self.polygon(&corners.map(|(end, side)| [end[0] + side * x, end[1] + side * y]), color);
    }

    /// Draws a thing, if it is on this storey.
    pub fn thing(&mut self, thing: &Thing) {
        let z = thing.z.or_else(|| self.world.ground(thing.x, thing.y)).unwrap_or(0.0);
        if self.world.cell_at(thing.x, thing.y, z).and_then(|(base, _)| base) != self.base
            || !self.is_seen(self.base, crate::grid::cell_at([thing.x, thing.y]))
        {
            return;
        }
        let (color, side) = match self.rules.kinds.get(&thing.kind) {
            Some(kind) if kind.exit => (0xffb0_70ff, 0.9),
            Some(kind) if !kind.weapon.is_empty() => (0xffff_3020, 0.5),
            Some(kind) if kind.gives_name || !kind.carry => (0xffff_e040, 0.7),
            Some(kind) if kind.gives.contains_key("health") => (0xffff_a0b0, 0.4),
            Some(kind) if !kind.gives.is_empty() => (0xff50_b0ff, 0.4),
            _ => (0x80ff_ffff, 0.25),
        };
        self.dot(self.pixel(thing.x, thing.y), (side * self.scale) as i32, color);
    }

    /// An arrowhead, `width` pixels across, where the camera is and pointing where it looks.
    pub fn arrow(&mut self, camera: &Camera, width: i32) {
        let ([x, y], [east, south]) = (self.pixel(camera.x, camera.y), camera.forward());
        let size = f64::from(width) * 0.48;
        let reach = size as i32 + 2;
        for (i, j) in (-reach..=reach).flat_map(|j| (-reach..=reach).map(move |i| (i, j))) {
            let ahead = (f64::from(i) * east + f64::from(j) * south) / size;
            let aside = (f64::from(j) * east - f64::from(i) * south).abs() / size;
            if ahead <= 1.0 - 2.3 * aside && ahead >= -0.4 - 0.5 * aside {
                self.fill([x + i, y + j, 1, 1], PLAYER);
            }
        }
    }

    /// A square ring round a cell, large enough to be found on any plan.
    pub fn ring(&mut self, x: i32, y: i32) {
        let [x, y] = self.pixel(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let side = self.scale.max(12.0) as i32;
        let (left, top, line) = (x - side / 2, y - side / 2, (side / 8).max(2));
        for offset in [0, side - line] {
            self.fill([left + offset, top, line, side], PROBLEM);
            self.fill([left, top + offset, side, line], PROBLEM);
        }
    }

    fn dot(&mut self, [x, y]: [i32; 2], side: i32, color: u32) {
        self.fill([x - side / 2, y - side / 2, side.max(1), side.max(1)], color);
    }

    fn pixel(&self, x: f64, y: f64) -> [i32; 2] {
        let scaled = |units: f64| (units * self.scale).floor() as i32;
        [self.origin[0] + scaled(x), self.origin[1] + scaled(y)]
    }

    fn fill(&mut self, [x, y, width, height]: [i32; 4], color: u32) {
        let [left, top, clip_width, clip_height] = self.clip;
        let (right, bottom) = ((x + width).min(left + clip_width), (y + height).min(top + clip_height));
        let (left, top) = (x.max(left), y.max(top));
        if left < right && top < bottom {
            self.frame.fill_rect([left, top, right - left, bottom - top], color);
        }
    }
}

/// A colour and a veil for it. Walls are pale, and floors have their texture's colour: lighter when
/// high, darker when roofed. Where it `keeps_secrets` all walls are alike, so that no push wall stands out.
fn ground_colors(cell: &Cell, keeps_secrets: bool) -> [u32; 2] {
    let (ground, veil) = match (&cell.wall, &cell.ceiling) {
        (Some(_), _) if keeps_secrets => return [WALL, 0],
        (Some([north, ..]), _) => (north, 0x98ff_ffff),
        _ if !cell.has_floor => return [0, 0x18ff_ffff],
        _ if cell.lift.is_some() => return [LIFT, 0],
        (None, Some(_)) if !cell.floor.sheet().glow => (&cell.floor, 0x8000_0000),
        _ => (&cell.floor, ((cell.floor_height.max(0.0).sqrt() * 50.0).min(110.0) as u32) << 24 | 0xff_ffff),
    };
    [0xff00_0000 | ground.mean_color(), veil]
}

fn line(shape: &Shape) -> Option<LeafKind> {
    Some(match (shape.leaf()?.1, shape.lock()) {
        (false, _) => LeafKind::Pane,
        (true, None) => LeafKind::Door,
        (true, Some(_)) => LeafKind::LockedDoor,
    })
}

fn own_line(cell: &Cell) -> Option<LeafKind> {
    match cell {
        Cell { wall: Some(_), .. } => None,
        Cell { door: Some(_), lock: Some(_), .. } => Some(LeafKind::LockedDoor),
        Cell { door: Some(_), .. } => Some(LeafKind::Door),
        _ => cell.pane.as_ref().map(|_| LeafKind::Pane),
    }
}

fn color_of(line: LeafKind) -> u32 {
    match line {
        LeafKind::Pane => 0x9090_d8ff,
        LeafKind::Door => 0xffc0_7030,
        LeafKind::LockedDoor => 0xffff_d030,
    }
}
