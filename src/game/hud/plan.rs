//! A whole level from above, for `check --plan`.

use super::chart::Chart;
use crate::{Frame, Map, Result, World};

pub const BACKGROUND: u32 = 0xff14_141a;
const CAPTION: u32 = 0xfff4_ecdc;
/// In pixels: the longer side of a panel that has room for it, and the most for all side by side.
const PANEL_SIDE: usize = 1024;
const PLAN_SIDE: usize = 7000;
/// The pixels over each of several panels, and between them.
const MARGIN: usize = 32;

/// A level from above, with a panel for each storey.
///
/// ```
/// let plan = skycaster::game::Plan::new(&skycaster::Map::new(8, 4)?)?;
/// assert_eq!((plan.frame.width() as f64, &plan.panels[..]), (8.0 * plan.scale, &[(None, [0, 0])][..]));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The picture.
    pub frame: Frame<'static>,
    /// Pixels a cell.
    pub scale: f64,
    /// Each storey's base, or `None` for the ground, and the pixel of its north-west corner.
    pub panels: Vec<(Option<f64>, [i32; 2])>,
}

impl Plan {
    /// Draws the terrain and the things.
    ///
    /// # Errors
    /// If the picture would be too large for a frame.
    pub fn new(map: &Map) -> Result<Self> {
        Self::draw(map, None)
    }

    /// As [`new`](Self::new), with an arrow at the start and a ring round each of some cells.
    ///
    /// # Errors
    /// As for `new`.
    pub fn marked(map: &Map, cells: &[(i32, i32)]) -> Result<Self> {
        Self::draw(map, Some(cells))
    }

    fn draw(map: &Map, marks: Option<&[(i32, i32)]>) -> Result<Self> {
        let (world, rules) = (unlit(map)?, map.rules.over(crate::format::built_in_rules()));
        let bases: Vec<_> = [None].into_iter().chain(world.storeys().map(Some)).collect();
        let columns = (bases.len() - 1).isqrt() + 1;
        let longer = map.width().max(map.height());
        let scale =
            ((PANEL_SIDE / longer).clamp(1, 48) as f64).min(PLAN_SIDE as f64 / (columns * longer) as f64);
        let [width, height] = [map.width(), map.height()].map(|side| (side as f64 * scale).ceil() as usize);
        let margin = if bases.len() > 1 { MARGIN } else { 0 };
        let mut frame =
            Frame::new(columns * (width + margin), bases.len().div_ceil(columns) * (height + margin))?;
        frame.fill_rect([0, 0, i32::MAX, i32::MAX], BACKGROUND);
        let (start, mut panels) = (world.start_camera(), Vec::new());
        for (number, &base) in bases.iter().enumerate() {
            let left = (number % columns * (width + margin) + margin / 2) as i32;
            let top = (number / columns * (height + margin) + margin) as i32;
            if margin > 0 {
                let caption = base.map_or("ground".into(), |base| format!("base {base}"));
                frame.draw_text(&caption, left, top - 24, 2, CAPTION);
            }
            panels.push((base, [left, top]));
            let clip = [left, top, width as i32, height as i32];
            let mut chart = Chart {
                frame: &mut frame,
                world: &world,
                rules: &rules,
                seen: None,
                rock: None,
                base,
                clip,
                origin: [left, top],
                scale,
            };
            chart.terrain();
            map.things.iter().for_each(|thing| chart.thing(thing));
            marks.into_iter().flatten().for_each(|&(x, y)| chart.ring(x, y));
            if marks.is_some() && Chart::storey_of(&world, &start) == base {
                chart.arrow(&start, scale.max(12.0) as i32);
            }
        }
        Ok(Self { frame, scale, panels })
    }
}

/// As much of a map as goes together, since a plan is most wanted when something does not.
fn unlit(map: &Map) -> Result<World> {
    let mut bare = map.clone();
    (bare.lights, bare.things) = Default::default();
    let world = World::new(&bare).or_else(|_| {
        bare.shapes.clear();
        World::new(&bare)
    });
    world.or_else(|_| World::new(&Map::new(map.width(), map.height())?))
}
