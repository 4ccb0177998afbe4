//! One object, with what it takes from its template and its tile, and where it lies among the cells.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::context::Context;
use super::element::Element;
use super::layers::{Layer, Projection, take_base};
use super::properties::Properties;
use super::tilesets::Gid;
use crate::error::Problem;
use crate::format::native::shapes::snapped;
use crate::math::{self, Point};

/// The children that give an object its form. One without any is a rectangle.
const FORMS: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

struct Template<'a> {
    object: Element<'a>,
    properties: Properties<'a>,
    gid: Option<Gid>,
}

/// By their paths as written. One that cannot be read is empty.
#[derive(Default)]
pub struct Templates<'a>(FxHashMap<String, Rc<Template<'a>>>);

impl<'a> Templates<'a> {
    fn of(&mut self, object: &Element<'a>, context: &mut Context<'a>) -> Rc<Template<'a>> {
        let path = object.get("template").unwrap_or_default();
        let read = || {
            let root =
                (!path.is_empty()).then(|| context.tilesets.library.read(path, "template", object.place));
            let root = root.transpose().unwrap_or_else(|cause| {
                let message = format!("objects lack what their template gives: {}", cause.summary());
                context.report.refuse_at(object.place, Problem::warning(message))
            });
            let root = root.unwrap_or_default();
            let object = root.child("object").cloned().unwrap_or_default();
            let tile = object.count("gid").map(Gid).zip(root.child("tileset"));
            let gid = tile.and_then(|(gid, reference)| context.tilesets.renumbered(gid, reference));
            Rc::new(Template { properties: Properties::of(&object, context.report), object, gid })
        };
        self.0.entry(path.into()).or_insert_with(read).clone()
    }
}

pub struct Object<'a> {
    pub place: &'a str,
    pub name: String,
    pub class: String,
    pub properties: Properties<'a>,
    /// Those that it shares with others of its layer or its tile, and which need not suit it.
    pub inherited: Properties<'a>,
    pub base: Option<f64>,
    pub gid: Option<Gid>,
    /// In degrees clockwise.
    pub rotation: f64,
    /// Its own, times its layer's.
    pub opacity: f64,
    /// In cells.
    pub size: Point,
    element: &'a Element<'a>,
    template: Rc<Template<'a>>,
    /// Its top left corner from the point that it turns about, and its size, in pixels.
    rect: [Point; 2],
    /// That point on the screen, and the grid's corner among the cells.
    pivot: Point,
    corner: Point,
    projection: Projection,
}

impl<'a> Object<'a> {
    pub fn new(
        element: &'a Element<'a>,
        layer: &Layer<'a>,
        corner: Point,
        templates: &mut Templates<'a>,
        context: &mut Context<'a>,
    ) -> Self {
        let (template, projection, report) =
            (templates.of(element, context), context.projection, context.report);
        let number = |key| element.number(key).or(template.object.number(key)).unwrap_or(0.0);
        let gid = element.count("gid").map(Gid).or(template.gid).filter(|gid| gid.number() != 0);
        let of_tile = gid.map(|gid| context.tilesets.properties(gid)).unwrap_or_default();
        let inherited = layer.properties.under(&of_tile);
        let mut properties = inherited.under(&template.properties).under(&Properties::of(element, report));
        let tile = gid.and_then(|gid| context.tilesets.tile(gid));
        let mut rect = [[0.0; 2], ["width", "height"].map(number)];
        if gid.is_some() {
            let natural = tile.as_ref().and_then(|tile| tile.size()).unwrap_or(projection.tile);
            // Older files leave out a tile's size.
            let size = if rect[1].contains(&0.0) { natural } else { rect[1] };
            let usual = [if projection.is_isometric() { 0.5 } else { 0.0 }, 1.0];
            let share = tile.as_ref().and_then(|tile| tile.alignment()).unwrap_or(usual);
            let offset = tile.as_ref().map_or([0.0; 2], |tile| tile.offset());
            rect = [[0, 1].map(|axis| (offset[axis] / natural[axis] - share[axis]) * size[axis]), size];
        }
        let class = element.class().or(template.object.class()).or(tile.and_then(|tile| tile.class()));
        Self {
            place: element.place,
            name: element
                .get("name")
                .or(template.object.get("name"))
                .unwrap_or_default()
                .chars()
                .take(256)
                .collect(),
            class: class.or(layer.element.get("class")).unwrap_or_default().chars().take(256).collect(),
            base: take_base(&mut properties, layer.base, report),
            properties,
            inherited,
            gid,
            rotation: Some(number("rotation")).filter(|degrees| degrees.is_finite()).unwrap_or(0.0),
            opacity: layer.opacity
                * element.number("opacity").or(template.object.number("opacity")).unwrap_or(1.0),
            size: [
                rect[1][0] / projection.tile[usize::from(projection.is_isometric())],
                rect[1][1] / projection.tile[1],
            ],
            element,
            rect,
            pivot: math::add(projection.screen(element.pair(["x", "y"])), layer.offset),
            corner,
            projection,
            template,
        }
    }

    fn form_element(&self) -> Option<&Element<'a>> {
        self.element
            .children
            .iter()
            .chain(&self.template.object.children)
            .find(|child| FORMS.contains(&&*child.name))
    }

    /// One of [`FORMS`], or `rectangle`. One of no size is a point.
    pub fn form(&self) -> &str {
        self.form_element()
            .map_or(if self.size == [0.0; 2] { "point" } else { "rectangle" }, |form| &form.name)
    }

    /// Where a point of its own lies among the cells. A tile stands upright on any screen.
    fn located(&self, own: Point) -> Point {
        let [x, y] = if self.gid.is_some() { own } else { self.projection.screen(own) };
        let [sin, minus_cos] = math::forward(self.rotation);
        let turned = [-x * minus_cos - y * sin, x * sin - y * minus_cos];
        math::sub(self.projection.cells(math::add(self.pivot, turned)), self.corner).map(snapped)
    }

    /// A point of its rectangle, given in shares of that from the top left.
    pub fn at(&self, shares: Point) -> Point {
        self.located([0, 1].map(|axis| self.rect[0][axis] + self.rect[1][axis] * shares[axis]))
    }

    pub fn middle(&self) -> Point {
        self.at([0.5; 2])
    }

    /// A polygon's or a polyline's. What is no number is NaN.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let text = self.form_element().and_then(|form| form.get("points")).unwrap_or_default();
        text.split_ascii_whitespace().map(|pair| {
            let (x, y) = pair.split_once(',').unwrap_or_default();
            self.located([x, y].map(|number| number.parse().unwrap_or(f64::NAN)))
        })
    }
}
