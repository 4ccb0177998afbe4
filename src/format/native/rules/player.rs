//! `[player]`.

use super::book::{self, Book, Sort};
use crate::format::native::item::Item;
use crate::format::native::textures::Textures;
use crate::map::rules::Player;

const OCCASIONS: [&str; 10] =
    ["step", "land", "hurt", "death", "door", "lift", "push_wall", "locked", "teleport", "exit"];

pub fn read(item: Item, book: &mut Book, textures: &mut Textures) -> Option<Player> {
    let (table, mut player) =
        (item.table(&["items", "most", "weapon", "show", "icons", "sounds"])?, Player::default());
    player.items = table.get("items").and_then(book::items);
    table.read_into("most", &mut player.most, book::items);
    player.weapon = table.get("weapon").and_then(|item| book.refer(item, Sort::Weapon));
    player.show =
        table.get("show").and_then(|list| list.entries(16).map(|item| item.name().map(Into::into)).collect());
    let icons = book::definitions(table.get("icons")).into_iter();
    player.icons = icons.map(|icon| (icon.key.into(), textures.read(icon))).collect();
    book.sounds(table.get("sounds"), &OCCASIONS, &mut player.sounds);
    Some(player)
}
