//! The keys of the tables that fill no one struct, and so are read by code of their own.

use crate::limits;
use crate::map::form::Form::{self, Special};
use crate::map::key::TableKey;
use crate::map::sort::Sort;

const HEIGHT: Form = Form::Number(limits::COORDINATE);

pub const VERSION: &[TableKey] =
    &[TableKey::new("version", Form::Count(1..=1), "The version of the format, which is 1.")];

pub const LEVEL: &[TableKey] = &[
    TableKey::new("map", Special, "The level's grid or size, its name and its start."),
    TableKey::new("sounds", Special, "Loops that play at a place."),
    TableKey::new("defaults", Special, "The cell keys that every cell starts from."),
    TableKey::new("legend", Special, "The cell keys of each symbol of the grid."),
    TableKey::new("layers", Special, "One cell key for all cells, as a grid of values."),
    TableKey::new("shapes", Special, "Rooms, pillars and lines at any angle, laid over the grid in order."),
    TableKey::new("storeys", Special, "Grids that lie over the ground's."),
    TableKey::new("sky", Special, "What shows where there is no ceiling."),
    TableKey::new("atmosphere", Special, "The colours of ambient light and of fog."),
    TableKey::new("things", Special, "Enemies, pickups, exits and scenery."),
    TableKey::new("lights", Special, "Point lights, which cast shadows."),
];

pub const ALONE: &[TableKey] = &[TableKey::new(
    "alone",
    Special,
    "Rules that count only when the level is played without its game file.",
)];

pub const RULES: &[TableKey] = &[
    TableKey::new("player", Special, "The player's size, speed and belongings."),
    TableKey::new("weapons", Special, "The weapons of the player and of enemies, each under its name."),
    TableKey::new("kinds", Special, "The kinds of thing, each under its name."),
    TableKey::new("triggers", Special, "What makes things happen."),
    TableKey::new("skills", Special, "How hard the game can be, from the easiest."),
    TableKey::new("face", Special, "The game's colours, font and crosshair."),
    TableKey::new("fonts", Special, "The game's own lettering, each under its name."),
    TableKey::new("bar", Special, "The game's own status bar."),
];

pub const MAP: &[TableKey] = &[
    TableKey::new("name", Form::Text, "The level's title."),
    TableKey::new("textures", Special, "The textures that numbers stand for, counted from 1."),
    TableKey::new("start", Special, "Where the player starts."),
    TableKey::new("grid", Special, "The cells, a symbol for each, between two lines of '''."),
    TableKey::new("size", Form::Pair, "In place of a grid, so many columns and rows of the defaults."),
    TableKey::new("intro", Special, "Words, or a picture with words, that show as the level starts."),
    TableKey::new("music", Form::Sound, "A sound that loops all through the level."),
];

#[cfg(feature = "game")]
pub const GAME_FILE: &[TableKey] = &[
    TableKey::new("game", Special, "The game's name and its levels."),
    TableKey::new(
        "textures",
        Special,
        "The game's own pictures, by the names that they have in a WAD's levels.",
    ),
];

#[cfg(feature = "game")]
pub const GAME: &[TableKey] = &[
    TableKey::new("name", Form::Text, "The game's title."),
    TableKey::new("levels", Form::Reference(Sort::Level), "The paths of its levels, in the order of play."),
    TableKey::new("title", Special, "Words, or a picture with words, that show before the first level."),
    TableKey::new("ending", Special, "Words, or a picture with words, that show once the game is won."),
];

pub const MARKS: &[TableKey] = &[
    TableKey::new(
        "thing",
        Form::Reference(Sort::Spawned),
        "A kind, or a table of a thing's keys, to stand in the middle.",
    ),
    TableKey::new(
        "start",
        Form::Number(limits::ANGLE),
        "Has the player start in the middle, with this heading.",
    ),
];

pub const SYMBOL: &[TableKey] = &[
    TableKey::new("void", Form::Flag, "Whether the symbol is no cell at all."),
    TableKey::new(
        "half",
        Form::Choice(&["northwest", "northeast", "southwest", "southeast"]),
        "Makes the symbol a triangle in this corner of its cell.",
    ),
    TableKey::new("over", Form::Text, "The symbol that lies under and beside a half cell."),
];

pub const STOREY: &[TableKey] = &[
    TableKey::new("base", HEIGHT, "The height that the storey starts from."),
    TableKey::new("at", Form::Pair, "The cell of its grid's top left corner."),
    TableKey::new("grid", Special, "Its cells, in the symbols of the legend."),
];

pub const POINTS: &[TableKey] = &[
    TableKey::new("points", Special, "The corners of its outline, each as [x, y]."),
    TableKey::new("circle", Special, "A round outline, with `x`, `y`, `radius` and perhaps `sides`."),
];

pub const CIRCLE: &[TableKey] = &[
    TableKey::new("x", HEIGHT, "How far east its centre is."),
    TableKey::new("y", HEIGHT, "How far south its centre is."),
    TableKey::new("radius", Form::Positive, "The distance from its centre to its corners."),
    TableKey::new("sides", Form::Count(3..=limits::POINTS as u32), "How many sides it has, by default 24."),
];

pub const PLANE: &[TableKey] = &[
    TableKey::new("west", HEIGHT, "The height at the west side."),
    TableKey::new("east", HEIGHT, "The height at the east side."),
    TableKey::new("north", HEIGHT, "The height at the north side."),
    TableKey::new("south", HEIGHT, "The height at the south side."),
    TableKey::new(
        "corners",
        Special,
        "The heights at the north-west, north-east, south-west and south-east corners.",
    ),
];

pub const HILLS: &[TableKey] = &[
    TableKey::new("image", Special, "A grey image, which is stretched over the map."),
    TableKey::new("black", HEIGHT, "The height where it is black."),
    TableKey::new("white", HEIGHT, "The height where it is white."),
];

pub const IMAGE: &[TableKey] =
    &[TableKey::new("image", Form::Texture, "The path of an image, or a built-in texture's name.")];

pub const SKY_IMAGE: &[TableKey] =
    &[TableKey::new("image", Special, "A built-in sky's name, or the path of an image.")];

pub const LIKE: &[TableKey] =
    &[TableKey::new("like", Form::Reference(Sort::Spawned), "A kind to start from.")];

pub const AIM: &[TableKey] = &[
    TableKey::new("to", Form::Aim, "The height, or the mark, that it goes to."),
    TableKey::new("by", HEIGHT, "How far it goes from there, or from where it is."),
];

pub const QUESTION: &[TableKey] =
    &[TableKey::new("choices", Special, "The answers that the player may give.")];

pub const CHOICE: &[TableKey] = &[
    TableKey::new("say", Form::Words, "The answer, as the player reads it."),
    TableKey::new("do", Special, "The actions that follow from it."),
];

pub const BAR: &[TableKey] =
    &[TableKey::new("parts", Special, "The pictures, numbers and words on the bar.")];

/// The names of several lists of keys.
pub fn names(lists: &[&[TableKey]]) -> Vec<&'static str> {
    lists.iter().copied().flatten().map(|key| key.name).collect()
}
