//! A level seen from above, for `check --plan` and the minimap.

use skycaster::{Camera, Cell, Frame, Map, Thing};

use crate::Result;
use crate::game::Kind;

const BACKGROUND: u32 = 0xff14_141a;
const PLAYER: u32 = 0xff40_ff70;
const PROBLEM: u32 = 0xffff_20c0;
/// The longer side of a plan that has room for it, in pixels.
const PLAN_SIDE: usize = 1024;

/// Every cell's column and row.
pub fn places(map: &Map) -> impl Iterator<Item = (i32, i32)> + use<> {
    let width = map.width() as i32;
    (0..map.height() as i32).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// Draws the whole map, with a ring round each cell of `marks`.
pub fn draw(map: &Map, marks: &[(i32, i32)]) -> Result<Frame<'static>> {
    let scale = (PLAN_SIDE / map.width().max(map.height())).clamp(1, 48);
    let mut frame = Frame::new(map.width() * scale, map.height() * scale)?;
    let whole = [0, 0, frame.width() as i32, frame.height() as i32];
    frame.fill_rect(whole, BACKGROUND);
    let mut chart = Chart { frame: &mut frame, clip: whole, origin: [0, 0], scale: scale as i32 };
    for (x, y) in places(map) {
        chart.cell(x, y, map.cell(x, y));
    }
    map.things.iter().for_each(|thing| chart.thing(thing));
    marks.iter().for_each(|&(x, y)| chart.ring(x, y));
    let mut start = Camera::new(map.start.x, map.start.y, 0.0);
    start.heading = map.start.heading;
    chart.arrow(&start, scale.max(12) as i32);
    Ok(frame)
}

/// A part of a frame on which map positions are drawn.
pub struct Chart<'a, 'f> {
    pub frame: &'a mut Frame<'f>,
    /// Nothing is drawn outside this `[x, y, width, height]`.
    pub clip: [i32; 4],
    /// The pixel of the map's north-west corner.
    pub origin: [i32; 2],
    /// Pixels a cell.
    pub scale: i32,
}

impl Chart<'_, '_> {
    /// Walls are pale, and floors have their texture's colour: lighter when high, darker when roofed.
    pub fn cell(&mut self, x: i32, y: i32, cell: Option<&Cell>) {
        let Some(cell) = cell else { return };
        let [left, top] = self.pixel(x.into(), y.into());
        let square = [left, top, self.scale, self.scale];
        let (ground, veil) = match (&cell.wall, &cell.ceiling) {
            (Some([north, ..]), _) => (north, 0x98ff_ffff),
            (None, Some(_)) if !cell.floor.sheet().glow => (&cell.floor, 0x8000_0000),
            (None, _) => (
                &cell.floor,
                ((cell.floor_height.max(0.0).sqrt() * 50.0).min(110.0) as u32) << 24 | 0xff_ffff,
            ),
        };
        self.fill(square, 0xff00_0000 | ground.mean_color());
        self.fill(square, veil);
        let fitting = match cell {
            Cell { wall: Some(_), .. } => return,
            Cell { door: Some(_), lock: Some(_), .. } => 0xffff_d030,
            Cell { door: Some(_), .. } => 0xffc0_7030,
            Cell { pane: Some(_), .. } => 0x9090_d8ff,
            Cell { lift: Some(_), .. } => 0xff30_b0a0,
            _ => return,
        };
        let inset = self.scale / 8;
        self.fill([left + inset, top + inset, self.scale - 2 * inset, self.scale - 2 * inset], fitting);
    }

    pub fn thing(&mut self, thing: &Thing) {
        let (color, side) = match Kind::of(thing) {
            Some(Kind::Key) => (0xffff_e040, 0.7),
            Some(Kind::Exit) => (0xffb0_70ff, 0.9),
            Some(Kind::Enemy) => (0xffff_3020, 0.5),
            Some(Kind::Health) => (0xffff_a0b0, 0.4),
            Some(Kind::Ammo) => (0xff50_b0ff, 0.4),
            None => (0x80ff_ffff, 0.25),
        };
        self.dot(self.pixel(thing.x, thing.y), (side * f64::from(self.scale)) as i32, color);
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
    fn ring(&mut self, x: i32, y: i32) {
        let [x, y] = self.pixel(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let side = self.scale.max(12);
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
        let scaled = |units: f64| (units * f64::from(self.scale)).floor() as i32;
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
