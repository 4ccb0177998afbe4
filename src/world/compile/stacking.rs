//! Piling up the storeys' parts over one spot.

use crate::error::Error;
use crate::world::plot::Part;
use crate::world::solid::{Role, Solid, Stack};

/// The solids of some parts, lowest first, each of which comes with its `top`.
///
/// # Errors
/// If a lift would run into another solid. It comes with that lift's storey.
pub fn stack<'a>(parts: impl Iterator<Item = (&'a Part, f64)>) -> Result<Stack, (u8, Error)> {
    let mut solids: Vec<Solid> = Vec::new();
    for (part, top) in parts {
        let own = Stack::of_cell(&part.cell, top, part.storey, part.base, part.lifter).solids;
        solids = if part.storey == 0 { own } else { replace(solids, own, part) };
    }
    for pair in solids.windows(2).filter(|pair| pair[0].lift.is_some()) {
        let (reach, ceiling) = (pair[0].top_range()[1], pair[1].bottom);
        if reach > ceiling || reach == ceiling && pair[1].role == Role::Slab {
            let message = format!("`lift` reaches {reach}, but must stay below the solid at {ceiling}");
            return Err((pair[0].storey, Error::new(message).about_keys(&["lift"])));
        }
    }
    Ok(Stack { solids })
}

/// A part replaces what lies above its base, up to and including the top of its highest solid.
fn replace(old: Vec<Solid>, own: Vec<Solid>, part: &Part) -> Vec<Solid> {
    let (base, is_well) = (part.base as f32, part.cell.wall.is_none() && !part.cell.has_floor);
    let end = own.last().map_or(base, |highest| highest.top_range()[1]);
    let (mut below, mut above) = (Vec::new(), Vec::new());
    for solid in old {
        let is_ceiling = solid.role == Role::Slab && solid.bottom == base;
        if is_ceiling && is_well {
            continue;
        }
        if solid.lift.is_some() && solid.bottom < base && (is_well || solid.top <= base) {
            below.push(solid);
            continue;
        }
        // What is left of a lift that is cut stands still.
        if solid.top > end {
            above.push(Solid {
                bottom: solid.bottom.max(end),
                lift: solid.lift.filter(|_| solid.bottom >= end),
                ..solid.clone()
            });
        }
        if solid.bottom < base || is_ceiling {
            below.push(Solid { top: solid.top.min(base), lift: None, ..solid });
        }
    }
    [below, own, above].concat()
}
