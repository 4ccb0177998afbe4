//! The keys of the tables that fill no one struct, and so are read by code of their own.

use crate::limits;
use crate::map::form::Form::{self, Special};
use crate::map::key::Key;
use crate::map::sort::Sort;

const HEIGHT: Form = Form::Number(limits::COORDINATE);

pub const VERSION: &[Key] =
    &[Key::new("version", Form::Count(1..=1), "The version of the format, which is 1.")];

pub const LEVEL: &[Key] = &[
    Key::new("map", Special, "The level's grid or size, its name and its start."),
    Key::new("sounds", Special, "Loops that play at a place."),
    Key::new("defaults", Special, "The cell keys that every cell starts from."),
    Key::new("legend", Special, "The cell keys of each symbol of the grid."),
    Key::new("layers", Special, "One cell key for all cells, as a grid of values."),
    Key::new("shapes", Special, "Rooms, pillars and lines at any angle, laid over the grid in order."),
    Key::new("storeys", Special, "Grids that lie over the ground's."),
    Key::new("sky", Special, "What shows where there is no ceiling."),
    Key::new("atmosphere", Special, "The colours of ambient light and of fog."),
    Key::new("things", Special, "Enemies, pickups, exits and scenery."),
    Key::new("lights", Special, "Point lights, which cast shadows."),
];

pub const ALONE: &[Key] =
    &[Key::new("alone", Special, "Rules that count only when the level is played without its game file.")];

pub const RULES: &[Key] = &[
    Key::new("player", Special, "The player's size, speed and belongings."),
    Key::new("weapons", Special, "The weapons of the player and of enemies, each under its name."),
    Key::new("kinds", Special, "The kinds of thing, each under its name."),
    Key::new("triggers", Special, "What makes things happen."),
    Key::new("skills", Special, "How hard the game can be, from the easiest."),
    Key::new("face", Special, "The game's colours, font and crosshair."),
    Key::new("fonts", Special, "The game's own lettering, each under its name."),
    Key::new("bar", Special, "The game's own status bar."),
];

pub const MAP: &[Key] = &[
    Key::new("name", Form::Text, "The level's title."),
    Key::new("textures", Special, "The textures that numbers stand for, counted from 1."),
    Key::new("start", Special, "Where the player starts."),
    Key::new("grid", Special, "The cells, a symbol for each, between two lines of '''."),
    Key::new("size", Form::Pair, "In place of a grid, so many columns and rows of the defaults."),
    Key::new("intro", Special, "Words, or a picture with words, that show as the level starts."),
    Key::new("music", Form::Sound, "A sound that loops all through the level."),
];

#[cfg(feature = "game")]
pub const GAME_FILE: &[Key] = &[
    Key::new("game", Special, "The game's name and its levels."),
    Key::new("textures", Special, "The game's own pictures, by the names that they have in a WAD's levels."),
];

#[cfg(feature = "game")]
pub const GAME: &[Key] = &[
    Key::new("name", Form::Text, "The game's title."),
    Key::new("levels", Form::Reference(Sort::Level), "The paths of its levels, in the order of play."),
    Key::new("title", Special, "Words, or a picture with words, that show before the first level."),
    Key::new("ending", Special, "Words, or a picture with words, that show once the game is won."),
];

pub const MARKS: &[Key] = &[
    Key::new(
        "thing",
        Form::Reference(Sort::Spawned),
        "A kind, or a table of a thing's keys, to stand in the middle.",
    ),
    Key::new("start", Form::Number(limits::ANGLE), "Has the player start in the middle, with this heading."),
];

pub const SYMBOL: &[Key] = &[
    Key::new("void", Form::Flag, "Whether the symbol is no cell at all."),
    Key::new(
        "half",
        Form::Choice(&["northwest", "northeast", "southwest", "southeast"]),
        "Makes the symbol a triangle in this corner of its cell.",
    ),
    Key::new("over", Form::Text, "The symbol that lies under and beside a half cell."),
];

pub const STOREY: &[Key] = &[
    Key::new("base", HEIGHT, "The height that the storey starts from."),
    Key::new("at", Form::Pair, "The cell of its grid's top left corner."),
    Key::new("grid", Special, "Its cells, in the symbols of the legend."),
];

pub const POINTS: &[Key] = &[
    Key::new("points", Special, "The corners of its outline, each as [x, y]."),
    Key::new("circle", Special, "A round outline, with `x`, `y`, `radius` and perhaps `sides`."),
];

pub const CIRCLE: &[Key] = &[
    Key::new("x", HEIGHT, "How far east its centre is."),
    Key::new("y", HEIGHT, "How far south its centre is."),
    Key::new("radius", Form::Positive, "The distance from its centre to its corners."),
    Key::new("sides", Form::Count(3..=limits::POINTS as u32), "How many sides it has, by default 24."),
];

pub const PLANE: &[Key] = &[
    Key::new("west", HEIGHT, "The height at the west side."),
    Key::new("east", HEIGHT, "The height at the east side."),
    Key::new("north", HEIGHT, "The height at the north side."),
    Key::new("south", HEIGHT, "The height at the south side."),
    Key::new(
        "corners",
        Special,
        "The heights at the north-west, north-east, south-west and south-east corners.",
    ),
];

pub const HILLS: &[Key] = &[
    Key::new("image", Special, "A grey image, which is stretched over the map."),
    Key::new("black", HEIGHT, "The height where it is black."),
    Key::new("white", HEIGHT, "The height where it is white."),
];

pub const IMAGE: &[Key] =
    &[Key::new("image", Form::Texture, "The path of an image, or a built-in texture's name.")];

pub const SKY_IMAGE: &[Key] =
    &[Key::new("image", Special, "A built-in sky's name, or the path of an image.")];

pub const LIKE: &[Key] = &[Key::new("like", Form::Reference(Sort::Spawned), "A kind to start from.")];

pub const AIM: &[Key] = &[
    Key::new("to", Form::Aim, "The height, or the mark, that it goes to."),
    Key::new("by", HEIGHT, "How far it goes from there, or from where it is."),
];

pub const QUESTION: &[Key] = &[Key::new("choices", Special, "The answers that the player may give.")];

pub const CHOICE: &[Key] = &[
    Key::new("say", Form::Words, "The answer, as the player reads it."),
    Key::new("do", Special, "The actions that follow from it."),
];

pub const BAR: &[Key] = &[Key::new("parts", Special, "The pictures, numbers and words on the bar.")];

/// The names of several lists of keys.
pub fn names(lists: &[&[Key]]) -> Vec<&'static str> {
    lists.iter().copied().flatten().map(|key| key.name).collect()
}
