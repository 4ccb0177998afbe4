//! The grids of a native map: `[defaults]`, under each grid and the `[legend]`, under `[layers]`.

use super::cell_keys::{self, CELL_KEYS};
use super::item::{Item, Table};
use super::layers::Layer;
use super::legend::Legend;
use super::marks::Marked;
use super::rules::book::Book;
use super::slopes;
use super::tables;
use super::textures::Textures;
use crate::error::{Error, Problem, quote};
use crate::format::rows::Spacing;
use crate::format::survey::Survey;
use crate::limits;
use crate::map::{Cell, Cells, Map, Placing, Shape};
use crate::math::add;

/// Where in the file each part of a map was given.
#[derive(Default)]
pub struct Origins<'a> {
    /// Each with its storey's base, and the cell of its top left corner.
    grids: Vec<(Option<f64>, [i32; 2], Layer<'a>)>,
    /// For each of the map's shapes, its table or its entry in the legend.
    pub shapes: Vec<Item<'a>>,
    /// For each of its things.
    pub things: Vec<&'a str>,
    size: Option<&'a str>,
    /// Where a cell's keys come from.
    legend: Option<Table<'a>>,
    defaults: Option<Table<'a>>,
}

impl<'a> Origins<'a> {
    /// The text of a storey's cell.
    pub fn cell(&self, base: Option<f64>, (x, y): (i32, i32)) -> &'a str {
        let places =
            self.grids.iter().rev().filter(|grid| grid.0 == base).filter_map(|(_, [left, top], grid)| {
                Some(grid.place(usize::try_from(x - left).ok()?, usize::try_from(y - top).ok()?))
            });
        let written = places.clone().find(|place| !place.trim_ascii().is_empty());
        written.or(places.clone().next()).or(self.size).unwrap_or_default()
    }

    /// Where a cell, given by its text, got the first of the keys that an error is about.
    pub fn key(&self, symbol: &str, cause: &Error) -> Option<Item<'a>> {
        let entry = self.legend.and_then(|legend| legend.get(symbol)).filter(|entry| entry.value.is_table());
        let mut tables = entry.and_then(Item::open_table).into_iter().chain(self.defaults);
        tables.find_map(|table| cause.keys().find_map(|key| table.get(key)))
    }
}

struct Reader<'a, 'b, 'c> {
    defaults: Option<Table<'a>>,
    legend: Option<Legend<'a>>,
    textures: &'b mut Textures<'c>,
    origins: Origins<'a>,
    marked: Marked<'a>,
}

/// A map with nothing but its grids, and the shapes of their half cells.
pub fn read<'a>(
    root: Table<'a>,
    header: Table<'a>,
    book: &Book,
    textures: &mut Textures,
) -> Option<(Map, Origins<'a>, Marked<'a>)> {
    let defaults = root.get("defaults").and_then(|item| item.table(&CELL_KEYS));
    let base = Cell::default().with(&defaults.map_or_else(Vec::new, |table| cell_keys::all(table, textures)));
    let legend = match root.get("legend") {
        Some(item) => Some(Legend::read(item.open_table()?, book, textures)),
        None => None,
    };
    let origins =
        Origins { legend: legend.as_ref().map(|legend| legend.table), defaults, ..Origins::default() };
    let mut reader = Reader { defaults, legend, textures, origins, marked: Marked::default() };
    let (mut map, indent) = reader.ground(root, header, base)?;
    let mut room = limits::COVERAGE;
    for item in root.get("storeys").into_iter().flat_map(|list| list.entries(limits::SHAPES)) {
        reader.storey(item, &mut map, indent, &mut room);
    }
    Some((map, reader.origins, reader.marked))
}

impl<'a> Reader<'a, '_, '_> {
    /// It comes with the indentation of its grid.
    fn ground(&mut self, root: Table<'a>, header: Table<'a>, defaults: Cell) -> Option<(Map, usize)> {
        let (mut cells, shapes, grid, indent) = match (header.get("grid"), header.get("size")) {
            (Some(_), Some(size)) => {
                return size.refuse(Problem::error("a map has a `grid` or a `size`, not both"));
            }
            (None, Some(size)) => {
                let [width, height] = size.pair(|side| side.count_in(1..=limits::GRID_SIDE as u32))?;
                self.origins.size = Some(size.place);
                (Cells::filled(width as usize, height as usize, defaults.clone()), Vec::new(), None, 0)
            }
            _ => {
                let mut grid = Layer::new(Item { key: "wall", ..header.require("grid")? })?;
                let ((cells, shapes), indent) = (self.cells(&mut grid, &defaults, None)?, grid.indent());
                (cells, shapes, Some(grid), indent)
            }
        };
        let table =
            root.get("layers").and_then(|item| item.table(&[&CELL_KEYS[..], &[slopes::CORNERS]].concat()));
        // In the keys' order, so that the walls are known to the layers that follow.
        let layers: Vec<Layer> =
            CELL_KEYS.iter().filter_map(|key| Layer::new(table?.get(key)?)?.fit(&cells)).collect();
        layers.iter().try_for_each(|layer| layer.apply(&mut cells, self.textures))?;
        if let Some(corners) = table.and_then(|table| table.get(slopes::CORNERS)) {
            if table?.get("floor_height").is_some() {
                return corners
                    .refuse(Problem::error("the layers have `corners` or `floor_height`, not both"));
            }
            slopes::roll(corners, &mut cells, self.textures)?;
        }
        let is_alone = root.get("storeys").or(root.get("shapes")).is_none();
        self.validate(
            &mut cells,
            if is_alone { Placing::Only } else { Placing::Ground },
            header.item,
            grid.as_ref(),
            &layers,
        );
        if let Some((legend, grid)) = self.legend.as_ref().zip(grid.as_ref()) {
            legend.mark(grid, &cells, None, &mut self.marked);
        }
        self.origins.grids.extend(grid.map(|grid| (None, [0; 2], grid)));
        let (shapes, origins) = shapes.into_iter().unzip();
        self.origins.shapes = origins;
        Some((Map { shapes, defaults, ..Map::from_cells(cells) }, indent))
    }

    /// `room` is how many more cells the storeys may take up.
    fn storey(&mut self, item: Item<'a>, map: &mut Map, indent: usize, room: &mut u64) -> Option<()> {
        let table = item.table(&tables::names(&[tables::STOREY]))?;
        let (base_item, grid) = (table.require("base"), table.require("grid"));
        let base = base_item?.number_in(limits::COORDINATE)?;
        let at = table
            .get("at")
            .map_or(Some([0; 2]), |at| at.pair(|it| it.count_in(0..=limits::GRID_SIDE as u32)))?;
        // Over a packed grid, a space is a cell.
        let ground = self.origins.grids.first().filter(|grid| grid.0.is_none());
        let packed = ground.map(|grid| grid.2.rows.spacing).filter(|&spacing| spacing == Spacing::Packed);
        let mut grid = Layer::indented(Item { key: "wall", ..grid? }, indent)?;
        let (mut cells, shapes) = self.cells(&mut grid, &map.defaults.upstairs(), packed)?;
        cells.origin = at.map(|at| at as i32);
        let (area, ground) = (cells.bounds(), map.cells.bounds());
        if area.with(ground) != ground {
            let ([x, y], [width, height]) = (area.max, ground.size());
            let problem = Problem::error(format!(
                "the storey reaches to cell ({x}, {y}), which is off the {width}×{height} grid"
            ));
            return table
                .get("at")
                .unwrap_or(grid.item)
                .refuse(problem.help("make the ground larger, with void if need be"));
        }
        self.validate(&mut cells, Placing::Storey, item, Some(&grid), &[]);
        let whole = base_item?.accept(map.storey_grid(base, area))?;
        // Growing a storey copies it.
        let [width, height] =
            if whole.bounds().with(area) == whole.bounds() { area } else { whole.bounds().with(area) }.size();
        *room = room.checked_sub((width * height) as u64).or_else(|| {
            let message =
                format!("the storeys come to cover more than the limit of {} cells", limits::COVERAGE);
            grid.item.refuse(Problem::error(message))
        })?;
        whole.paste(&cells);
        self.legend.iter().for_each(|legend| legend.mark(&grid, &cells, Some(base), &mut self.marked));
        for (shape, origin) in shapes {
            let points = shape.points.iter().map(|&point| add(point, at.map(f64::from))).collect();
            map.shapes.push(Shape { points, base: Some(base), ..shape });
            self.origins.shapes.push(origin);
        }
        self.origins.grids.push((Some(base), cells.origin, grid));
        Some(())
    }

    fn cells(
        &mut self,
        grid: &mut Layer<'a>,
        base: &Cell,
        spacing: Option<Spacing>,
    ) -> Option<(Cells, Vec<(Shape, Item<'a>)>)> {
        match &self.legend {
            Some(legend) => legend.cells(grid, base),
            None => Some((numbered_cells(grid, base, spacing, self.textures)?, Vec::new())),
        }
    }

    /// Reports each kind of cell that breaks a rule, at the overriding place that set one of its
    /// keys, and replaces it.
    fn validate(
        &self,
        cells: &mut Cells,
        placing: Placing,
        table: Item,
        grid: Option<&Layer<'a>>,
        layers: &[Layer<'a>],
    ) {
        let mut is_broken: Vec<bool> =
            cells.kinds.iter().map(|kind| kind.validate(placing).is_err()).collect();
        if !is_broken.contains(&true) {
            return;
        }
        for (offset, &kind) in cells.indices.iter().enumerate() {
            if !is_broken.get_mut(kind as usize).is_some_and(std::mem::take) {
                continue;
            }
            let cell = std::mem::take(&mut cells.kinds[kind as usize]);
            let (Err(cause), false) = (cell.validate(placing), table.report.is_full()) else { continue };
            let (x, y) = (offset % cells.width, offset / cells.width);
            let entry = self
                .legend
                .as_ref()
                .zip(grid)
                .and_then(|(legend, grid)| legend.table.get(grid.rows.place(x, y)));
            let origins = |key: &str| {
                let in_legend = entry
                    .filter(|entry| entry.value.is_table())
                    .and_then(|entry| entry.open_table()?.get(key));
                [
                    layers.iter().find(|layer| layer.item.key == key).map(|layer| layer.place(x, y)),
                    in_legend.map(|item| item.place),
                    self.defaults.and_then(|table| table.get(key)).map(|item| item.place),
                ]
            };
            let origin = (0..3).find_map(|rank| cause.keys().find_map(|key| origins(key)[rank]));
            let place = origin.or(grid.map(|grid| grid.place(x, y))).unwrap_or(table.place);
            let (x, y) = (x + cells.origin[0] as usize, y + cells.origin[1] as usize);
            table.report.add_at(
                place,
                Problem::error(format!("in cell ({x}, {y}), {}", cause.summary())).on_cell(x, y),
            );
        }
    }
}

/// Without a legend, each symbol is the number of a `wall`.
fn numbered_cells(
    grid: &mut Layer,
    base: &Cell,
    spacing: Option<Spacing>,
    textures: &mut Textures,
) -> Option<Cells> {
    let is_number =
        |word: &str| word.len() <= 2 || word.parse().is_ok_and(|number: usize| number <= textures.len());
    let spacing =
        spacing.unwrap_or(if grid.rows.is_spaced(is_number) { Spacing::Blanks } else { Spacing::Packed });
    grid.rows.spacing = grid.rows.delimiter().unwrap_or(spacing);
    let survey = Survey::new(&grid.rows, grid.item.report)?;
    let is_blank = |text: &str| matches!(text, " " | "");
    if let Some(symbol) =
        survey.symbols.iter().find(|symbol| !is_blank(symbol.text) && symbol.text.parse::<f64>().is_err())
    {
        let problem = Problem::error(format!("{} is not a wall's number", quote(symbol.text)))
            .on_cell(symbol.x, symbol.y);
        return grid.item.report.refuse_at(
            grid.locate(symbol.text),
            problem.help("add a `[legend]` to say what each symbol is"),
        );
    }
    Some(survey.into_cells(|symbol| {
        (!is_blank(symbol.text)).then(|| base.with(grid.setting(symbol.text, textures).as_slice()))
    }))
}
