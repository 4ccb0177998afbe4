//! Changes to a world's shapes and storeys, and the way back to a map.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::ambient::Ambient;
use super::body::Body;
use super::compile::blueprint::Blueprint;
use super::mover::{Motion, Mover};
use super::solid::{Address, Anchor};
use super::state::World;
use super::terrain::Terrain;
use crate::error::{Error, Result};
use crate::grid::Area;
use crate::map::{Cell, CellKey, Map, Shape, Storey};
use crate::physics::tenants::{self, Tenants};
use crate::sorting::Inserted;

impl World {
    /// The level as it has been edited, to [save](Map::save) or to build on. Doors, lifts and moves are at
    /// rest, and a sliding push wall is in the cell that it is leaving. Bodies are no part of a map.
    ///
    /// ```
    /// use skycaster::{Cell, Map, Texture, World};
    ///
    /// let mut world = World::new(&Map::new(3, 3)?)?;
    /// world.set_cell(0, 0, Some(Cell::wall(Texture::builtin("moss")?)))?;
    /// assert!(world.to_map().to_toml(".")?.contains("wall = \"moss\""));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn to_map(&self) -> Map {
        let mut blueprint = self.terrain.blueprint.clone();
        let mut shapes = self.shapes().to_vec();
        for (anchor, mover) in &self.terrain.movers {
            if let (&Anchor::Cell(address), Motion::Slide(slide)) = (anchor, &mover.motion)
                && slide.arriving
            {
                blueprint.set(address, Some(slide.under.clone()));
            }
        }
        for (&anchor, lock) in &self.terrain.locks {
            match anchor {
                Anchor::Cell(address) => {
                    let locked =
                        blueprint.cell(address).map(|cell| Cell { lock: lock.clone(), ..cell.clone() });
                    blueprint.set(address, locked);
                }
                Anchor::Shape(number) => {
                    if let Some(shape) = shapes.get_mut(number as usize) {
                        shape.keys.retain(|key| !matches!(key, CellKey::Lock(_)));
                        shape.keys.extend(lock.is_some().then(|| CellKey::Lock(lock.clone())));
                    }
                }
            }
        }
        Map {
            name: self.name.clone(),
            start: self.start,
            sky: self.sky.clone(),
            atmosphere: self.atmosphere,
            things: self.things.all.values().cloned().collect(),
            lights: self.lights().map(|(_, light)| *light).collect(),
            rules: self.rules.clone(),
            shapes,
            ..geometry(&blueprint)
        }
    }

    /// A copy for a saved game, which has the rules in its text.
    #[cfg(feature = "game")]
    pub(crate) fn without_rules(&self) -> Self {
        Self { rules: Default::default(), ..self.clone() }
    }

    /// Replaces the shapes. If they keep their number, their points and their storeys, that costs only
    /// what changes. Otherwise it takes about as long as loading the level, though only the lights near
    /// a change are baked. A door or lift starts at rest if more than its look has changed.
    ///
    /// ```
    /// use skycaster::{CellKey, Map, Shape, World};
    ///
    /// let mut world = World::new(&Map::new(8, 8)?)?;
    /// let (mut shapes, mut dais) = (world.shapes().to_vec(), Shape::circle([4.0, 4.0], 2.0, 16));
    /// dais.keys.push(CellKey::FloorHeight(0.25));
    /// shapes.push(dais);
    /// world.set_shapes(shapes)?;
    /// assert_eq!(world.ground(4.0, 4.0), Some(0.25));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the shapes break a rule or a limit of the map format, or leave a body with no room anywhere.
    /// The world is then left as it was.
    pub fn set_shapes(&mut self, shapes: Vec<Shape>) -> Result<()> {
        fn outline(shape: &Shape) -> (&[[f64; 2]], Option<f64>, bool) {
            (&shape.points, shape.base, shape.is_line())
        }
        if !self.edition().sets_at_once() || !shapes.iter().map(outline).eq(self.shapes().iter().map(outline))
        {
            return self.remodel(&Map { shapes, ..geometry(&self.terrain.blueprint) });
        }
        let shapes: Vec<_> =
            (0..).zip(shapes).filter(|(number, shape)| *shape != self.shapes()[*number as usize]).collect();
        let changed = self.extents(&shapes);
        let (tenants, is_new) = (Tenants::of(self, &changed, &[]), tenants::within(&changed));
        self.reshape(shapes, |world| tenants.check(world, &is_new))?;
        tenants.rehouse(self, &is_new);
        Ok(())
    }

    /// The cell of the storey with this base, or `None` for void. See [`set_storey_cell`](Self::set_storey_cell).
    pub(crate) fn storey_cell(&self, base: f64, x: i32, y: i32) -> Option<&Cell> {
        self.terrain.blueprint.cell(self.terrain.blueprint.address(Some(base), (x, y))?)
    }

    /// As [`set_cell`](Self::set_cell), on the storey with this base. To make a cell void, or to fill
    /// one that is, costs as much as [`set_shapes`](Self::set_shapes).
    ///
    /// ```
    /// use skycaster::{Cell, Map, World};
    ///
    /// let mut world = World::new(&Map::new(8, 8)?)?;
    /// world.set_storey_cell(1.5, 3, 4, Some(Cell::default()))?;
    /// assert_eq!(world.rest_height(3.5, 4.5, 2.0), Some(1.5));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Map::set_storey_cell`], or if the storeys no longer go together. It is then left as it was.
    pub fn set_storey_cell(&mut self, base: f64, x: i32, y: i32, cell: Option<Cell>) -> Result<()> {
        let address = |world: &Self| world.terrain.blueprint.address(Some(base), (x, y));
        if let (Some(address), Some(_), Some(_)) = (address(self), self.storey_cell(base, x, y), &cell) {
            return self.edit_cell(address, cell);
        }
        let mut map = Map { shapes: self.shapes().to_vec(), ..geometry(&self.terrain.blueprint) };
        map.set_storey_cell(base, x, y, cell)?;
        self.remodel(&map)
    }

    /// Takes on a map's grids and shapes, and keeps what it can of all that stands and moves on them.
    fn remodel(&mut self, map: &Map) -> Result<()> {
        /// How far from the bodies it matters what has changed, in units.
        const NEAR: f64 = 16.0;
        let old = &self.terrain;
        let mut blueprint =
            Blueprint::new(map, old.blueprint.edition).map_err(|fault| Error::from(&fault))?;
        let moved =
            |address: Address, to: &Blueprint| to.address(old.blueprint.base(address.storey), address.cell);
        blueprint.bare =
            old.blueprint.bare.iter().filter_map(|&address| moved(address, &blueprint)).collect();
        blueprint.moved = old.blueprint.moved.clone();
        let (mut terrain, faults) = Terrain::compiled(blueprint, None);
        faults.first().map_or(Ok(()), |fault| Err(Error::from(fault)))?;

        let new = &terrain.blueprint;
        let kept = |anchor| match anchor {
            Anchor::Cell(address) => {
                moved(address, new).filter(|&at| new.cell(at).is_some()).map(Anchor::Cell)
            }
            Anchor::Shape(shape) => {
                (new.shapes.get(shape as usize) == old.blueprint.shapes.get(shape as usize)).then_some(anchor)
            }
        };
        let movers =
            old.movers.iter().filter_map(|(&anchor, mover)| Some((kept(anchor)?, Mover::clone(mover))));
        let locks = old.locks.iter().filter_map(|(&anchor, lock)| Some((kept(anchor)?, lock.clone())));
        (terrain.movers, terrain.locks) = (movers.inserted::<BTreeMap<_, _>>(), locks.inserted());
        terrain.repaints = old.repaints.clone();
        (terrain.machinery.pistons, terrain.machinery.is_stale) = (old.machinery.pistons.clone(), true);
        terrain.fit_machinery();
        terrain.set_blend(old.blend);

        let tenants = Tenants::of(self, &[old.bounds()], &[]);
        let old = std::mem::replace(&mut self.terrain, terrain);
        let around = |(_, body): (_, &Body)| Area::around([body.tamed().x, body.tamed().y], NEAR);
        let near = self.bodies().map(around).reduce(Area::with).map(|area| area.clamped(old.bounds()));
        let new: FxHashSet<_> = near
            .into_iter()
            .flat_map(Area::cells)
            .filter(|&cell| !old.has_form_of(&self.terrain, cell))
            .collect();
        if let Err(cause) = tenants.check(self, &|cell| new.contains(&cell)) {
            self.terrain = old;
            return Err(cause);
        }
        let usual = &self.ambient.usual_levels()[..1];
        let is_changed = |area: Area, terrain: &Terrain| {
            area.clamped(old.bounds()).cells().any(|cell| !old.has_form_of(terrain, cell))
        };
        self.terrain.as_lit(|terrain| {
            self.ambient = Ambient::new(&terrain.blueprint, usual);
            self.lights.update(|reach| is_changed(reach, terrain), terrain);
        });
        self.things.refile(self.terrain.bounds(), &self.terrain);
        tenants.rehouse(self, &|cell| new.contains(&cell));
        Ok(())
    }
}

/// A map of the grids alone.
fn geometry(blueprint: &Blueprint) -> Map {
    let filled = |Storey { base, cells }: &Storey| Some(Storey { base: *base, cells: cells.cropped()? });
    let storeys = blueprint.storeys[1..].iter().filter_map(filled).collect();
    Map { storeys, defaults: blueprint.defaults(0), ..Map::from_cells(blueprint.ground().clone()) }
}
