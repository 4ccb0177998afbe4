//! What items do while they are held: armour, powers, and the time that they last.

use super::inventory::{HEALTH, Inventory};
use super::vector::ticks;
use crate::map::rules::Player;
use crate::map::value::Amounts;
use crate::sorting::Arrange;

impl Inventory {
    /// The factors of those of some items that are held, multiplied together.
    pub fn factor(&self, factors: &Amounts) -> f64 {
        factors.iter().filter(|(item, _)| self.count(item) > 0).map(|(_, factor)| factor).product()
    }

    pub fn has_any(&self, items: &[String]) -> bool {
        items.iter().any(|item| self.count(item) > 0)
    }

    /// What the status bar says of an item: its count, or the seconds that are left of one that lasts and is no armour.
    pub fn reading(&self, item: &str, player: &Player) -> u32 {
        let timer =
            self.timers.get(item).filter(|_| self.count(item) > 0 && !player.absorb.contains_key(item));
        timer.map_or(self.count(item), |left| left.div_ceil(ticks(1.0)))
    }

    /// Lets a tick pass, and takes away the items whose time is up.
    pub fn grow_older(&mut self) {
        self.timers.values_mut().for_each(|left| *left = left.saturating_sub(1));
        while let Some(item) = self.timers.iter().find(|(_, left)| **left == 0).map(|(item, _)| item.clone())
        {
            self.timers.remove(&item);
            self.take(&item, u32::MAX);
        }
    }

    /// Takes some harm, from the items that absorb it and then from health, and says whether any got past the
    /// powers. The item with the greatest share goes first.
    pub fn suffer(&mut self, harm: u32, player: &Player) -> bool {
        let harm = self.rounded(HEALTH, f64::from(harm) * self.factor(&player.harm));
        let worn = player.absorb.iter().filter(|(item, _)| self.count(item) > 0);
        let mut armour: Vec<_> =
            worn.map(|(item, share)| (item, *self.shares.get(item).unwrap_or(share))).collect();
        armour.arrange_by(|one, other| other.1.total_cmp(&one.1));
        let mut left = harm;
        for (item, share) in armour {
            let lost = self.rounded(item, f64::from(harm) * share).min(left).min(self.count(item));
            self.take(item, lost);
            left -= lost;
            if self.count(item) == 0 {
                self.shares.remove(item);
            }
        }
        self.take(HEALTH, left);
        harm > 0
    }

    /// A loss of an item as a whole number. The rest counts towards its next, so that many small ones add up rightly.
    fn rounded(&mut self, item: &str, loss: f64) -> u32 {
        if loss.fract() == 0.0 {
            return loss as u32;
        }
        let remainder = self.remainders.entry(item.into()).or_default();
        let whole = (loss + *remainder + 0.5).floor();
        *remainder += loss - whole;
        whole as u32
    }
}
