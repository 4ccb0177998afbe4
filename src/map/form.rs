//! The forms that a key's value can have.

use std::ops::RangeInclusive;

use super::sort::Sort;

/// What a key's value may be.
pub enum Form {
    Flag,
    /// A flag, or `"auto"` to leave it to the rules.
    FlagOrAuto,
    Number(RangeInclusive<f64>),
    /// A number, or a [`Slope`](super::Slope).
    Height,
    /// A number, the name of a [`Mark`](super::moves::Mark), or a table of `to` and `by`.
    Aim,
    /// Any number above 0.
    Positive,
    /// A whole number.
    Count(RangeInclusive<u32>),
    /// Two numbers.
    Pair,
    /// `[x, y, width, height]` in pixels.
    Rect,
    /// A multiple of 90°, which is held as quarter turns.
    Turn,
    Color,
    Choice(&'static [&'static str]),
    Text,
    /// Text within the limit on names.
    Name,
    /// A name, or a list of up to so many.
    Names(usize),
    /// Text for the player to read.
    Words,
    /// A table of counts, by the items' names.
    Items,
    /// A table of numbers, by the items' names.
    Amounts(RangeInclusive<f64>),

    Texture,
    /// A texture, one for each side of a cell, or 0 for none.
    Wall,
    /// A texture, or the sky.
    Ceiling,
    /// A texture, or `true` for the built-in one.
    Clouds,
    /// A texture, or a list of them.
    Outline,
    /// A table with the keys of a [`Facade`](super::Facade).
    Facade,
    /// A table of textures, by the items' names.
    Icons,

    /// A name that must stand for something.
    Reference(Sort),
    /// One such name, a list of up to so many, or `false` for none.
    References(Sort, usize),
    Sound,
    /// A table of sounds for these occasions.
    Sounds(&'static [&'static str]),

    /// What only its own table's reader and writer know.
    Special,
}
