//! Changing how a shape's sectors look, in place. No outline is cut again and no light is baked.

use super::height::Tract;
use super::stack::Stack;
use super::terrain::Terrain;
use crate::map::{CellKey, Shape};

/// Whether a key in the place of another, or of none, leaves every solid where it is.
fn is_cosmetic(key: &CellKey, old: Option<&CellKey>) -> bool {
    use CellKey::*;
    match (key, old) {
        (Wall(Some(_)), Some(Wall(Some(_)))) | (Ceiling(Some(_)), Some(Ceiling(Some(_)))) => true,
        (Floor(Some(_)), None | Some(Floor(Some(_)))) => true,
        (Side(_) | Roof(_) | Light(_) | LowLight(_) | Wave(_) | Period(_) | Diminish(_), _) => true,
        _ => matches!(key, Name(_) | Damage(_) | Lock(_) | ByHand(_)),
    }
}

fn given<'a>(shape: &'a Shape, key: &CellKey) -> Option<&'a CellKey> {
    shape.keys.iter().rfind(|own| own.name() == key.name())
}

impl Terrain {
    /// Writes into its sectors what has changed in a shape since it was `old`, and says whether that was all
    /// that had to be done. If not, nothing is written.
    pub fn restyle(&mut self, number: u32, old: &Shape) -> bool {
        let (shapes, stacks) = (&self.blueprint.shapes, &mut self.plots.stacks);
        let new = &shapes[number as usize];
        let changed: Vec<_> = new.keys.iter().filter(|&key| given(new, key) != given(old, key)).collect();
        let form = |shape: &Shape| (shape.void, shape.blocks, shape.is_dressed(), shape.hangs());
        if form(new) != form(old)
            || self.buried.contains(&number)
            || new.name() != old.name()
                && [new, old].iter().any(|it| self.blueprint.moved.contains_key(it.name()))
            || old.keys.iter().any(|key| given(new, key).is_none())
            || !changed.iter().all(|key| is_cosmetic(key, given(old, key)))
        {
            return false;
        }
        let storey = self.blueprint.storey(new.base);
        let restyled = |stack: &Stack| {
            let later =
                stack.shapes.iter().filter(|&&other| other > number).map(|&other| &shapes[other as usize]);
            let later: Vec<_> = later.filter(|other| other.base == new.base).collect();
            let shows =
                |key: &&&CellKey| later.iter().all(|other| !other.void && given(other, key).is_none());
            let mut sectors = stack.sectors.clone();
            for sector in
                sectors.iter_mut().filter(|sector| sector.storey == storey && sector.shape.is_some())
            {
                let had_floor = sector.keys.has_floor;
                changed.iter().filter(shows).for_each(|key| key.apply(&mut sector.keys));
                if sector.shelter.is_some() || !had_floor {
                    return None;
                }
            }
            let tract = Tract::new(&[]);
            Stack::new(sectors, stack.shapes.clone(), &tract)
                .ok()
                .filter(|_| !stack.is_private && !tract.is_local())
        };
        let all = stacks.under(number).into_iter().map(|id| Some((id, restyled(&stacks[id])?)));
        let Some(all) = all.collect::<Option<Vec<_>>>() else { return false };
        self.machinery.is_stale |= all.iter().any(|(_, stack)| stack.can_move());
        all.into_iter().for_each(|(id, stack)| stacks.replace(id, stack));
        self.fit_machinery();
        self.place_lifts();
        true
    }
}
