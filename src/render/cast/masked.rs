//! What can be seen through: sprites, grates, glass and water. These hide nothing, and are laid over the
//! rest from back to front.

use std::ops::Range;

use super::edge;
use super::sprites::{Bounds, Candidate};
use super::surface::{Face, Patch, Sprite};
use super::trapezoid::{Linear, Trapezoid, shared};
use crate::render::view::View;

/// Puts the visible parts of things, which come farthest first, and of panes, which come nearest
/// first, into the order of painting. It uses `panes` up.
pub fn order<'w>(
    view: &View,
    (opaque, bounds): (&[Patch], &[Bounds]),
    things: &[Candidate<'w>],
    panes: &mut Vec<Patch<'w>>,
    ordered: &mut Vec<Patch<'w>>,
) {
    // Flat things take their places among the panes, before the sprites are fitted in between.
    for is_flat in [true, false] {
        for thing in things.iter().filter(|thing| matches!(thing.patch.face, Face::Wall(_)) == is_flat) {
            take_behind(view, &thing.patch.shape, thing.scale, panes, ordered);
            let first = ordered.len();
            ordered.push(thing.patch);
            let (shape, rows) = (thing.patch.shape, thing.patch.shape.rows());
            let farthest = thing.scale.at(shape.left).min(thing.scale.at(shape.right - 1)) as f32;
            let may_hide = |(bounds, _): &(&Bounds, _)| {
                let overlaps = |[start, end]: [i16; 2], own: &Range<i32>| {
                    (own.start < end.into()) & (own.end > start.into())
                };
                // The scale of a floor at the eye's height is not a number.
                let is_behind = bounds.scale < farthest;
                overlaps(bounds.columns, &shape.columns()) & overlaps(bounds.rows, &rows) & !is_behind
            };
            let near = bounds.iter().zip(opaque).filter(may_hide).map(|(_, patch)| patch);
            for patch in near.filter(|patch| !shows_over(&thing.patch.face, &patch.face)) {
                before(view, patch, thing.scale, |hidden| subtract(&hidden, ordered, first));
                if ordered.len() == first {
                    break;
                }
            }
            if is_flat {
                panes.extend(ordered.drain(..).rev());
            }
        }
    }
    ordered.extend(panes.drain(..).rev());
}

/// Whether a face is not to hide a sprite. A level floor does not hide the part of a picture that reaches below its
/// feet. Nor, if the thing has asked, does a wall that it stands before, within its own width.
fn shows_over(thing: &Face, face: &Face) -> bool {
    let Face::Sprite(Sprite { thing, feet, .. }) = thing else { return false };
    match face {
        Face::Wall(wall) => {
            thing.over_walls && (0.0..thing.width()).contains(&wall.plane.distance([thing.x, thing.y]))
        }
        Face::Flat(flat) => {
            !flat.is_ceiling && flat.slope.is_none() && (f64::from(flat.z) - feet).abs() < 1e-6
        }
        _ => false,
    }
}

/// Moves on the parts of panes and of water that are behind something with this scale, in its columns.
fn take_behind<'w>(
    view: &View,
    shape: &Trapezoid,
    scale: Linear,
    panes: &mut Vec<Patch<'w>>,
    ordered: &mut Vec<Patch<'w>>,
) {
    for index in (0..panes.len()).rev() {
        if let Patch { shape: water, face: face @ Face::Flat(flat) } = panes[index]
            && water.overlaps(&shape.columns())
        {
            let columns = shared(&water.columns(), &shape.columns());
            let both = water.only(columns.clone());
            let line = both.divider(edge::rows(view, scale, flat.z.into()));
            let mut parts = [(both.top_divider(), line.clone()), (line, both.bottom_divider())];
            parts.rotate_left(usize::from(flat.is_ceiling));
            let [behind, before] = parts;
            if behind.0.has_below() && behind.1.has_above() {
                panes.remove(index);
                water.beside(&columns).for_each(|shape| panes.insert(index, Patch { shape, face }));
                both.between(&before.0, &before.1, |shape| panes.insert(index, Patch { shape, face }));
                both.between(&behind.0, &behind.1, |shape| ordered.push(Patch { shape, face }));
            }
            continue;
        }
        let Patch { shape: pane, face: face @ Face::Wall(wall) } = panes[index] else { continue };
        if pane.overlaps(&shape.columns()) {
            let behind =
                scale.exceeds(edge::scale(view, wall.plane), shared(&pane.columns(), &shape.columns()));
            if !behind.is_empty() {
                panes.remove(index);
                pane.beside(&behind).for_each(|shape| panes.insert(index, Patch { shape, face }));
                ordered.push(Patch { shape: pane.only(behind), face });
            }
        }
    }
}

/// The parts of an opaque patch that are nearer than something with this scale.
fn before(view: &View, Patch { shape, face }: &Patch, scale: Linear, mut part: impl FnMut(Trapezoid)) {
    match face {
        Face::Wall(wall) => part(shape.only(edge::scale(view, wall.plane).exceeds(scale, shape.columns()))),
        Face::Flat(flat) => {
            let divider = shape.divider(edge::rows_of(view, scale, flat.z, flat.slope));
            match flat.is_ceiling {
                true => shape.between(&shape.top_divider(), &divider, part),
                false => shape.between(&divider, &shape.bottom_divider(), part),
            }
        }
        Face::Sky | Face::Sprite(_) => {}
    }
}

/// Takes a part of the screen out of the patches from `first` on.
fn subtract(hidden: &Trapezoid, patches: &mut Vec<Patch>, first: usize) {
    for index in (first..patches.len()).rev() {
        let shape = patches[index].shape;
        let columns = shared(&shape.columns(), &hidden.columns());
        if columns.is_empty() {
            continue;
        }
        let reaches_down = hidden.bottom.exceeds(shape.top, columns.clone());
        let columns = shared(&reaches_down, &shape.bottom.exceeds(hidden.top, columns));
        if !columns.is_empty() {
            let (face, middle) = (patches.swap_remove(index).face, shape.only(columns.clone()));
            let mut keep = |shape| patches.push(Patch { shape, face });
            shape.beside(&columns).for_each(&mut keep);
            middle.between(&middle.top_divider(), &middle.divider(hidden.top), &mut keep);
            middle.between(&middle.divider(hidden.bottom), &middle.bottom_divider(), &mut keep);
        }
    }
}
