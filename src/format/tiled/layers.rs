//! A map's layers, taken out of their groups, and where they lie.

use super::element::Element;
use super::properties::Properties;
use crate::error::{Problem, quote};
use crate::format::report::Report;
use crate::limits;
use crate::math::{self, Point};

const LAYERS: usize = 1024;
/// Ways of drawing a layer that have no like here. Tiled saves them only where they are set.
const UNREAD: [&str; 3] = ["tintcolor", "parallaxx", "parallaxy"];

/// A tile layer or an object layer, with all that it takes from the groups around it.
#[derive(Clone)]
pub struct Layer<'a> {
    pub element: &'a Element<'a>,
    /// In pixels of Tiled's screen.
    pub offset: Point,
    pub opacity: f64,
    pub properties: Properties<'a>,
    /// Its storey's, unless it is on the ground.
    pub base: Option<f64>,
}

impl Layer<'_> {
    pub fn name(&self) -> &str {
        self.element.get("name").unwrap_or_default()
    }
}

/// In the order of the file, which is from the bottom up. The map is the first, as the outermost group.
pub fn flatten<'a>(map: &'a Element<'a>, report: &Report) -> Option<Vec<Layer<'a>>> {
    let root =
        Layer { element: map, offset: [0.0; 2], opacity: 1.0, properties: Properties::default(), base: None };
    let (mut layers, mut pending) = (Vec::new(), vec![root]);
    while let Some(outer) = pending.pop() {
        let is_layer = |it: &&Element| matches!(&*it.name, "layer" | "objectgroup" | "group" | "imagelayer");
        for element in outer.element.children.iter().rev().filter(is_layer) {
            if layers.len() + pending.len() > LAYERS {
                return report
                    .refuse_at(element.place, Problem::too_large(format!("the limit is {LAYERS} layers")));
            }
            for key in UNREAD.into_iter().filter(|key| element.get(key).is_some()) {
                report.add_once(element.place, Problem::warning(format!("a layer's `{key}` is left out")));
            }
            if let Some(mode) = element.get("mode").filter(|mode| *mode != "normal") {
                let message = format!("a layer's blend mode {} is left out", quote(mode));
                report.add_once(element.place, Problem::warning(message));
            }
            let mut properties = outer.properties.under(&Properties::of(element, report));
            let base = take_base(&mut properties, outer.base, report);
            let offset = math::add(outer.offset, element.pair(["offsetx", "offsety"]));
            let opacity = outer.opacity * element.number("opacity").unwrap_or(1.0);
            pending.push(Layer { element, offset, opacity, properties, base });
        }
        if outer.element.name == "imagelayer" {
            let problem = Problem::warning(format!("the image layer {} is left out", quote(outer.name())));
            report
                .add_at(outer.element.place, problem.help("a `sky` property on the map gives it a backdrop"));
        }
        layers.push(outer);
    }
    Some(layers)
}

/// A `base` of 0 is the ground.
pub fn take_base(properties: &mut Properties, outer: Option<f64>, report: &Report) -> Option<f64> {
    let own = properties.take(&["base"]).attempt_each(report, |item| item.number_in(limits::COORDINATE));
    own.first().copied().or(outer).filter(|&base| base != 0.0)
}

/// How Tiled's screen lies over the cells.
#[derive(Clone, Copy)]
pub struct Projection {
    /// A cell's width and height, in pixels.
    pub tile: Point,
    is_isometric: bool,
}

impl Projection {
    pub fn new(map: &Element, report: &Report) -> Option<Self> {
        let (tile, orientation) = (map.pair(["tilewidth", "tileheight"]), map.get("orientation"));
        if !tile.iter().all(|side| (1.0..1e9).contains(side)) {
            let problem = Problem::error("the map needs a `tilewidth` and a `tileheight`");
            return report.refuse_at(map.place, problem.help("save it again from Tiled"));
        }
        if let Some(orientation) = orientation.filter(|name| *name != "orthogonal") {
            report.add_at(
                map.place,
                Problem::warning(format!("the {} map is read as a square grid", quote(orientation))),
            );
        }
        Some(Self { tile, is_isometric: orientation == Some("isometric") })
    }

    pub fn is_isometric(self) -> bool {
        self.is_isometric
    }

    /// Where an object's coordinates are on the screen. An isometric map's run along the grid, and
    /// both count in a cell's height.
    pub fn screen(self, [x, y]: Point) -> Point {
        if self.is_isometric { [(x - y) * self.tile[0] / self.tile[1] / 2.0, (x + y) / 2.0] } else { [x, y] }
    }

    pub fn cells(self, screen: Point) -> Point {
        let [x, y] = [screen[0] / self.tile[0], screen[1] / self.tile[1]];
        if self.is_isometric { [y + x, y - x] } else { [x, y] }
    }
}
