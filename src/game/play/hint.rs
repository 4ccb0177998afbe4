//! When to suggest using what is ahead. No rule reads this.

use std::sync::Arc;

use super::level::Level;
use super::vector;
use crate::grid::{self, Area};
use crate::map::trigger::{Action, Occasion, Trigger};
use crate::{Cell, CellKey, Probe, Target, Texture};

impl Level {
    /// A lift starts by itself, and using it turns it back.
    pub fn invites_use(&self) -> bool {
        let pose = self.pose();
        let here = self.world.cell_at(pose.x, pose.y, pose.z - self.world.eye_height());
        let is_mover = here.is_none_or(|(_, cell)| cell.lift.is_none()) && self.world.usable_ahead(&pose);
        let name = self.usable_name(false);
        let is_hidden = |it: &Arc<Trigger>| {
            it.on == Occasion::Use && Some(&it.at) == name.as_ref() && (it.secret || !it.prompt)
        };
        (is_mover || name.is_some())
            && !self.rules.triggers.iter().any(is_hidden)
            && !self.faces_secret(name.as_deref())
    }

    /// Whether what is to be used is a wall that gives way, or a wall or door that looks like the walls beside it.
    fn faces_secret(&self, name: Option<&str>) -> bool {
        let [east, south] = self.pose().forward();
        let hit = self.world.cast_ray(self.eye(), [east, south, 0.0], self.world.arm(), Probe::Shot);
        let Some(hit) = hit.filter(|hit| matches!(hit.target, Target::Cell(..) | Target::Shape(_))) else {
            return false;
        };
        let [x, y, z] = vector::advanced(hit.point, hit.normal, -2e-3);
        let Some((base, cell)) = self.world.cell_at(x, y, z) else { return false };
        let line =
            if let Target::Shape(number) = hit.target { self.world.shapes()[number].leaf() } else { None };
        let is_used = name.is_some_and(|name| self.names_hit(&hit, [east, south, 0.0]).contains(&name));
        let look = match (line, &cell.wall) {
            (Some((door, true)), _) => std::slice::from_ref(door),
            (_, Some(_)) if is_used && (cell.push || name.is_some_and(|name| self.gives_way(name))) => {
                return true;
            }
            (_, Some(sides)) if is_used => sides,
            (_, Some(_)) => return false,
            // A floor or a ceiling that moves when it is used.
            _ if is_used && cell.door.is_none() => {
                std::slice::from_ref(cell.side.as_ref().unwrap_or(&cell.floor))
            }
            _ => cell.door.as_slice(),
        };
        let is_alike = |other: &Cell| {
            let has = |texture: &Texture| {
                other.wall.iter().flatten().any(|side| side.pictures_id() == texture.pictures_id())
            };
            Some(other.name.as_str()) != name && !look.is_empty() && look.iter().all(has)
        };
        let (column, row) = grid::cell_at([x, y]);
        let mut around = Area::cell(column, row).grown(1).cells();
        around.any(|(x, y)| self.world.cell_parts(x, y, base).any(|(other, _)| is_alike(other)))
    }

    /// Whether using a wall takes that same wall away.
    fn gives_way(&self, name: &str) -> bool {
        let triggers = self.rules.triggers.iter().filter(|it| it.on == Occasion::Use && it.at == name);
        triggers.flat_map(|trigger| &trigger.actions).any(
            |action| matches!(action, Action::Set(place, keys) if place == name && keys.contains(&CellKey::Wall(None))),
        )
    }
}
