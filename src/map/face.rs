//! A game's own face: its colours, its lettering and its status bar. No rule of play reads any of it.

use std::collections::BTreeMap;

use super::form::Form;
use super::key::declare;
use super::sort::Sort;
use super::value::{Field, Items, Value};
use crate::codec::variants;
use crate::error::{Error, Result};
use crate::limits::{self, COUNT};
use crate::texture::Texture;

/// A place on the status bar, in its own pixels.
const ON_THE_BAR: Form = Form::Number(-4096.0..=4096.0);

declare! {
    #[derive(Clone, Debug)]
    pub struct Face, plain(), stored(Face::plain()) {
        /// The colour of most words.
        pub text_color: u32 = 0xf4_ecdc => Form::Color;
        /// The colour of headings, of news and of the chosen row of a menu.
        pub accent_color: u32 = 0xff_d060 => Form::Color;
        /// The colour of bad news.
        pub alarm_color: u32 = 0xff_6048 => Form::Color;
        /// The colour that dims the view behind menus and words.
        pub shade_color: u32 = 0x10_0808 => Form::Color;
        /// The name of the font that all words are in.
        pub font: Option<String> = None => Form::Name, optional;
        /// The picture of the crosshair, or `false` for no crosshair at all.
        pub crosshair: Option<Texture> = None => Form::Texture, optional;
        /// Whether there is one. Without a picture it is the built-in one.
        pub has_crosshair: bool = true;
        /// Whether the player is told what can be used, and which key draws a new weapon.
        pub prompts: bool = true => Form::Flag;
        /// Whether a tally shows after each level.
        pub tally: bool = true => Form::Flag;
        /// The picture behind the tally.
        pub tally_picture: Option<Texture> = None => Form::Texture, optional;
        /// `[fonts]`, by their names.
        pub fonts: BTreeMap<String, Font> = BTreeMap::new();
        /// `[bar]`.
        pub bar: Option<Bar> = None;
    }
}

declare! {
    /// Characters that are all of one size.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Font, plain(), stored(Font::plain()) {
        /// Its characters, as a grid or with one in each frame.
        pub picture: Texture = Texture::from_color(0) => Form::Texture, required;
        /// Which characters those are, with a line for each row of the grid.
        pub characters: String = String::new() => Form::Words, required;
    }
}

declare! {
    /// It lies along the bottom of the view.
    #[derive(Clone, Debug)]
    pub struct Bar, plain(), stored(Bar::plain()) {
        /// Its own picture, whose pixels are what its parts are placed in.
        pub picture: Texture = Texture::from_color(0) => Form::Texture, required;
        /// A picture that is repeated to either side of it, out to the edges of the view.
        pub sides: Option<Texture> = None => Form::Texture, optional;
        /// About how much of the view's height it takes.
        pub share: f64 = 0.15 => Form::Number(0.01..=1.0);
        /// What `parts` lists, from back to front.
        pub parts: Vec<Part> = Vec::new();
    }
}

declare! {
    /// One thing on the status bar.
    #[derive(Clone, Debug)]
    pub struct Part, plain(), stored(Part::plain()) {
        /// Its place, in pixels from the bar's left.
        pub x: f64 = 0.0 => ON_THE_BAR, required;
        /// Its top, in pixels from the bar's.
        pub y: f64 = 0.0 => ON_THE_BAR, required;
        /// Which point of it lies at `x`.
        pub align: Align = Align::Left => Form::Choice(&Align::NAMES);
        /// A picture to show.
        pub picture: Option<Texture> = None => Form::Texture, optional;
        /// Words to show.
        pub text: Option<String> = None => Form::Name, optional;
        /// An item whose count is shown.
        pub count: Option<String> = None => Form::Name, optional;
        /// Something else that is shown of the game.
        pub show: Option<Reading> = None => Form::Choice(&Reading::NAMES), optional;
        /// An item whose count says how much of the picture shows, from its left.
        pub fill: Option<String> = None => Form::Name, optional;
        /// The count at which all of that picture shows.
        pub full: u32 = 100 => Form::Count(1..=*COUNT.end());
        /// The side of a square that its picture, or each key, is fitted into.
        pub size: Option<f64> = None => Form::Number(1.0..=4096.0), optional;
        /// The name of the font of its words or figures.
        pub font: Option<String> = None => Form::Name, optional;
        /// The colour of its words or figures.
        pub color: Option<u32> = None => Form::Color, optional;
        /// The items that the player must have for it to show.
        pub needs: Items = Items::new() => Form::Items;
        /// It is hidden while the player has this many or more of any one of these items.
        pub unless: Items = Items::new() => Form::Items;
        /// It shows only while this weapon is in hand.
        pub weapon: Option<String> = None => Form::Reference(Sort::Weapon), optional;
        /// Whether it shows only just after the player has been hurt.
        pub hurt: bool = false => Form::Flag;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Align {
    pub const ALL: [Self; 3] = [Self::Left, Self::Center, Self::Right];
    pub const NAMES: [&str; 3] = ["left", "center", "right"];
}

/// What a part can show that is no one item's count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Ammo,
    Weapon,
    Keys,
    Kills,
    Items,
    Secrets,
    Time,
}

impl Reading {
    pub const ALL: [Self; 7] =
        [Self::Ammo, Self::Weapon, Self::Keys, Self::Kills, Self::Items, Self::Secrets, Self::Time];
    pub const NAMES: [&str; 7] = ["ammo", "weapon", "keys", "kills", "items", "secrets", "time"];
}

variants!(Align { Left, Center, Right });
variants!(Reading { Ammo, Weapon, Keys, Kills, Items, Secrets, Time });

impl Default for Face {
    fn default() -> Self {
        Self::plain()
    }
}

impl Font {
    /// The columns and the rows of its picture.
    pub fn grid(&self) -> [u32; 2] {
        if self.picture.sheet().frames > 1 {
            return [1, 1];
        }
        let columns = self.characters.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        [columns, self.characters.lines().count()].map(|count| count.max(1) as u32)
    }

    pub fn validate(&self) -> Result<()> {
        let ([columns, rows], [width, height]) = (self.grid(), [self.picture.width(), self.picture.height()]);
        let (count, frames) =
            (self.characters.lines().flat_map(str::chars).count(), self.picture.sheet().frames);
        let fault = if count == 0 {
            "`characters` is empty".into()
        } else if frames > 1 && count != frames as usize {
            format!("there are {count} `characters`, but the picture has {frames} frames")
        } else if !width.is_multiple_of(columns) || !height.is_multiple_of(rows) {
            format!(
                "`characters` are {columns} across and {rows} down, but a {width}×{height} picture does not divide so"
            )
        } else if (width / columns).max(height / rows) > limits::GLYPH_SIDE {
            format!("a character is larger than the limit of {} pixels", limits::GLYPH_SIDE)
        } else {
            return Ok(());
        };
        Err(Error::new(fault).about_keys(&["characters"]))
    }
}

impl Part {
    pub fn validate(&self) -> Result<()> {
        const CONTENTS: [&str; 4] = ["picture", "text", "count", "show"];
        let given =
            [self.picture.to_value(), self.text.to_value(), self.count.to_value(), self.show.to_value()];
        if given.iter().filter(|value| **value != Value::None).count() != 1 {
            let fault = "a part has just one of `picture`, `text`, `count` and `show`";
            return Err(Error::new(fault).about_keys(&CONTENTS));
        }
        if self.fill.is_some() && self.picture.is_none() {
            return Err(Error::new("`fill` needs a `picture` to fill").about_keys(&["fill"]));
        }
        Ok(())
    }
}
