//! Where a level's teleports lead.

use super::effect::{Bearing, Destination};
use super::geometry::rightward;
use super::things;
use super::wiring::Wirer;
use crate::map::trigger::Action;
use crate::math::{self, Point};

impl Wirer<'_, '_> {
    /// `tag` is that of the sector that a mark must be in, unless it is 0.
    pub fn teleport(&mut self, from: usize, to: Destination, tag: i32, is_seamless: bool) -> Option<Action> {
        let level = self.builder.level;
        let (name, ends, heading) = match to {
            Destination::Mark(id, bearing) => {
                let is_it = |mark: &&(usize, Point, i32)| {
                    (id == 0 || level.things[mark.0].id == id) && (tag == 0 || mark.2 == tag)
                };
                let &(number, at, _) = self.marks.iter().find(is_it).filter(|_| id != 0 || tag != 0)?;
                // Anticlockwise from east: the way that the mark faces, and that from the line's front to its back.
                let ([east, north], marked) =
                    (rightward(level.ends(&level.lines[from])), level.things[number].angle);
                let over = libm::atan2(-north, -east).to_degrees();
                let (angle, name) = match if is_seamless { bearing } else { Bearing::Marked } {
                    Bearing::Marked => (marked, format!("arrival-{number}")),
                    Bearing::Mirrored => (2.0 * over - marked, format!("arrival-from-line-{from}")),
                    Bearing::Kept => (over, format!("arrival-from-line-{from}")),
                };
                let heading = things::heading(angle);
                // One who goes over this line from its front goes that way.
                let [east, south] = math::forward(heading);
                let ends = [-1.0, 1.0].map(|side| math::advanced(at, [-south, -east], side / 8.0));
                (name, ends, Some(heading).filter(|_| !is_seamless))
            }
            Destination::Line { id, is_reversed } => {
                let &number =
                    self.identified.get(&id).filter(|_| id != 0)?.iter().find(|&&line| line != from)?;
                let [first, last] = level.ends(&level.lines[number]);
                let (word, ends) =
                    if is_reversed { ("behind", [first, last]) } else { ("before", [last, first]) };
                (format!("{word}-line-{number}"), ends, None)
            }
        };
        if self.destinations.insert(name.clone()) {
            self.add_line(&name, ends);
        }
        Some(Action::Teleport { to: name, heading })
    }
}
