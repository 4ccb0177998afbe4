//! Words and gauges, before they are laid out.

use super::bar::Readout;
use crate::Texture;
use crate::error::printable;
use crate::game::play::inventory::HEALTH;
use crate::game::play::level::Level;
use crate::game::play::tick::title;
use crate::map::face::{Face, Font};

const MOST_KEYS_SHOWN: usize = 6;
const LOW_HEALTH: u32 = 25;

/// Which of a face's colours some words are in.
#[derive(Clone, Copy)]
pub enum Tone {
    Plain,
    Accent,
    Alarm,
}

impl Tone {
    pub fn color(self, face: &Face) -> u32 {
        [face.text_color, face.accent_color, face.alarm_color][self as usize]
    }
}

/// Captions of one place stack, in their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Berth {
    /// At the top left, on a dark ground.
    Panel,
    Top,
    /// Large, in the middle; and under that, or under the crosshair.
    Banner,
    Middle,
    /// A question and its answers, in a box over the status bar.
    Question,
    /// A menu or a screen, which are in the middle together. A menu's lines are cut short, and never broken.
    Heading,
    Menu,
    Page,
}

/// All that is lettered over a view.
#[derive(PartialEq)]
pub struct Words {
    pub captions: Vec<Caption>,
    /// A game's own bar is in the place of the gauges, but not in a terminal.
    pub gauges: Vec<Gauge>,
    pub bar: Option<Readout>,
    pub crosshair: Option<Crosshair>,
    /// Whether there is a frame beside the menu, and the picture in that.
    pub inset: Option<Option<Texture>>,
    /// The least pixels from one of the menu's rows to the next. It is 0 unless a thumb is to hit them.
    pub thumb: usize,
    pub font: Option<Font>,
    /// The colour of the ground behind words.
    pub shade: u32,
}

#[derive(PartialEq)]
pub enum Crosshair {
    /// The built-in one, in a colour.
    Ticks(u32),
    Picture(Texture),
}

#[derive(PartialEq)]
pub struct Caption {
    pub place: Berth,
    /// `0xRRGGBB`.
    pub color: u32,
    /// One line, with no control characters.
    pub text: String,
}

/// One item on the status bar.
#[derive(PartialEq)]
pub struct Gauge {
    pub corner: Corner,
    pub name: String,
    pub icon: Option<Texture>,
    pub count: u32,
    pub color: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Corner {
    Left,
    Right,
    /// Over the left one, as an icon alone.
    Keys,
}

impl Caption {
    /// One for each line of a text.
    pub fn lines_of(place: Berth, color: u32, text: &str) -> impl Iterator<Item = Self> {
        text.lines()
            .map(move |line| Self { place, color, text: printable(&line.replace('…', "..."), 4096) })
    }

    /// The text in lines of at most `columns`, broken between words where it can be.
    fn wrapped(&self, columns: usize) -> Vec<String> {
        if self.place == Berth::Menu {
            return vec![self.text.chars().take(columns).collect()];
        }
        let characters: Vec<char> = self.text.chars().collect();
        let (mut rest, mut lines, columns) = (&characters[..], Vec::new(), columns.max(1));
        while rest.len() > columns {
            let space = rest[..=columns].iter().rposition(|&c| c == ' ').filter(|&space| space > 0);
            lines.push(rest[..space.unwrap_or(columns)].iter().collect());
            rest = &rest[space.map_or(columns, |space| space + 1)..];
        }
        lines.push(rest.iter().collect());
        lines
    }
}

/// The captions of one place as lines of at most `columns`, each with its colour.
pub fn lines(captions: &[Caption], place: Berth, columns: usize) -> Vec<(String, u32)> {
    let own = captions.iter().filter(|caption| caption.place == place);
    own.flat_map(|caption| caption.wrapped(columns).into_iter().map(|line| (line, caption.color))).collect()
}

impl Gauge {
    /// Those that the game shows or has on its bar, the ammunition in use, and the keys.
    pub fn all(level: &Level) -> Vec<Self> {
        let (rules, inventory) = (&level.rules, &level.inventory);
        let gauge = |corner, item: &str| {
            let giver = || {
                rules
                    .kinds
                    .get(item)
                    .into_iter()
                    .chain(rules.kinds.values())
                    .find(|kind| kind.has_sprite && kind.gives.contains_key(item))
            };
            let icon =
                rules.player.icons.get(item).or_else(|| giver().map(|kind| &kind.thing.sprite)).cloned();
            let count = inventory.reading(item, &rules.player);
            let tone = match corner {
                Corner::Keys => Tone::Accent,
                _ if item == HEALTH && count <= LOW_HEALTH => Tone::Alarm,
                _ => Tone::Plain,
            };
            Self { corner, name: title(item), icon, count, color: tone.color(&rules.face) }
        };
        let ammo = level.weapon().and_then(|weapon| weapon.ammo.as_ref());
        let mut all: Vec<_> = rules.player.show.iter().flatten().collect();
        for part in
            rules.face.bar.iter().flat_map(|bar| &bar.parts).filter(|part| super::bar::shows(part, level))
        {
            all.extend(part.count.as_ref().or(part.fill.as_ref()).filter(|item| !all.contains(item)));
        }
        let listed = || all.iter().copied();
        let shown = listed().filter(|item| (*item != HEALTH || inventory.is_mortal) && Some(*item) != ammo);
        let keys = inventory
            .keys
            .iter()
            .filter(|key| inventory.keys_are_apart || listed().all(|item| *item != key.name));
        // What one pickup gave shows once.
        let mut keys: Vec<_> = keys.collect();
        keys.dedup_by(|one, other| {
            one.icon == other.icon
                && one.name != other.name
                && rules
                    .kinds
                    .values()
                    .any(|it| it.gives.contains_key(&one.name) && it.gives.contains_key(&other.name))
        });
        let keys = keys
            .into_iter()
            .take(MOST_KEYS_SHOWN)
            .map(|key| Self { icon: Some(key.icon.clone()), ..gauge(Corner::Keys, &key.name) });
        shown
            .map(|item| gauge(Corner::Left, item))
            .chain(ammo.map(|ammo| gauge(Corner::Right, ammo)))
            .chain(keys)
            .collect()
    }
}
