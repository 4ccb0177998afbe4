//! Deciding what is visible: solids in, surfaces out. Nothing here reads a texel or writes a pixel.

mod edge;
mod gap;
mod gauge;
mod masked;
mod sprites;
pub mod surface;
mod trapezoid;
mod walk;
mod water;
mod window;

use std::ops::Range;

use super::recycle::recycled;
use super::view::View;
use crate::world::World;
use sprites::{Bounds, Candidate, Finder, Reach};
use surface::{Face, Joiner, Patch, Surface};
use trapezoid::Trapezoid;
use window::{Window, Windows};

/// Working memory for casting.
#[derive(Default)]
pub struct Caster<'w> {
    open: Vec<Window<'w>>,
    opaque: Vec<Patch<'w>>,
    panes: Vec<Patch<'w>>,
    sprites: Vec<Candidate<'w>>,
    masked: Vec<Patch<'w>>,
    reaches: Vec<Reach>,
    bounds: Vec<Bounds>,
    joiner: Joiner,
}

impl<'w> Caster<'w> {
    /// Finds the surfaces in some columns: opaque ones that cover each pixel once, and then masked
    /// ones from back to front. Without a world there is only sky. The caster is new or recycled.
    pub fn cast(
        &mut self,
        view: &View,
        world: Option<&'w World>,
        columns: Range<i32>,
        mut found: impl FnMut(Surface<'_, 'w>),
    ) {
        let Self { open, opaque, panes, sprites, masked, reaches, bounds, joiner } = self;
        let screen = Trapezoid::rectangle(columns, 0.0..view.height.into());
        if let Some(world) = world {
            let (terrain, backdrop) = (&world.terrain, world.backdrop.as_ref());
            Windows { view, terrain, time: world.time(), backdrop, open, first: 0, opaque, masked: panes }
                .walk(screen);
            Finder { view, world, screen, reaches, bounds, found: sprites }.find(opaque);
            masked::order(view, (opaque, bounds), sprites, panes, masked);
            // Until now, a capped sky has had its place, to hide the things beyond it.
            opaque.iter_mut().filter(|patch| patch.face.shows_sky()).for_each(|patch| patch.face = Face::Sky);
        } else {
            opaque.push(Patch { shape: screen, face: Face::Sky });
        }
        joiner.join(opaque, view.height, &mut found);
        for patches in masked.chunk_by(|one, other| one.face == other.face) {
            joiner.join(patches, view.height, &mut found);
        }
    }

    pub fn recycled<'next>(self) -> Caster<'next> {
        Caster {
            open: recycled(self.open),
            opaque: recycled(self.opaque),
            panes: recycled(self.panes),
            sprites: recycled(self.sprites),
            masked: recycled(self.masked),
            reaches: self.reaches,
            bounds: self.bounds,
            joiner: self.joiner,
        }
    }
}
