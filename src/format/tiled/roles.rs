//! Which of a storey's tile layers are its walls, floor and ceiling.

use super::layers::Layer;
use crate::error::{Problem, quote};
use crate::format::native::cell_keys::CELL_KEYS;
use crate::format::report::Report;
use crate::map::{Cell, CellKey};
use crate::texture::Texture;

/// The cell key that a tile's picture is given to.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Wall,
    Floor,
    Ceiling,
    Door,
    Pane,
}

impl Role {
    pub const ALL: [Self; 5] = [Self::Wall, Self::Floor, Self::Ceiling, Self::Door, Self::Pane];

    pub fn name(self) -> &'static str {
        ["wall", "floor", "ceiling", "door", "pane"][self as usize]
    }

    /// In any case, singular or plural.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.strip_suffix(['s', 'S']).unwrap_or(name);
        Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name))
    }

    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Floor | Self::Ceiling)
    }

    /// Whether it is a line, whose picture may have holes.
    pub fn is_leaf(self) -> bool {
        matches!(self, Self::Door | Self::Pane)
    }

    pub fn key(self, picture: Texture) -> CellKey {
        match self {
            Self::Wall => CellKey::Wall(Cell::wall(picture).wall),
            Self::Floor => CellKey::Floor(Some(picture)),
            Self::Ceiling => CellKey::Ceiling(Some(picture)),
            Self::Door => CellKey::Door(Some(picture)),
            Self::Pane => CellKey::Pane(Some(picture)),
        }
    }

    /// Parts of the names that other maps give to such a layer.
    fn hints(self) -> &'static [&'static str] {
        match self {
            Self::Wall => &["wall", "colli", "solid", "block", "obstac", "north"],
            Self::Floor => &["floor", "ground"],
            Self::Ceiling => &["ceil", "roof"],
            Self::Door | Self::Pane => &[],
        }
    }
}

pub struct Roles<'a> {
    /// The layers that are read. One without a role only gives its keys to the cells that it has tiles in.
    pub layers: Vec<(Layer<'a>, Option<Role>)>,
    /// Only a floor that is named as one makes its gaps void.
    pub has_named_floor: bool,
}

/// `is_full` says whether a layer has a tile in every cell. It is asked only when names settle nothing.
pub fn assign<'a>(
    mut layers: Vec<Layer<'a>>,
    is_full: impl Fn(&Layer) -> bool,
    report: &Report,
) -> Roles<'a> {
    let stated = |layer: &mut Layer| {
        let flagged = Role::ALL.into_iter().find(|role| layer.properties.take_flag(role.name()));
        flagged.or(layer.element.get("class").and_then(Role::named)).or(Role::named(layer.name()))
    };
    let named: Vec<Option<Role>> = layers.iter_mut().map(stated).collect();
    if let ([layer], [role]) = (&layers[..], &named[..])
        && (role.is_none() || layer.base.is_none() && (*role != Some(Role::Floor) || !is_full(layer)))
    {
        return Roles { layers: vec![(layer.clone(), Some(Role::Wall))], has_named_floor: false };
    }
    let (mut roles, has_named_floor) = (named.clone(), named.contains(&Some(Role::Floor)));
    for role in Role::ALL.into_iter().filter(|role| !named.contains(&Some(*role))) {
        let is_hinted = |index: &usize| {
            let name = layers[*index].name().to_lowercase();
            roles[*index].is_none() && role.hints().iter().any(|hint| name.contains(hint))
        };
        if let Some(index) = (0..layers.len()).find(is_hinted) {
            roles[index] = Some(role);
        }
    }
    if !roles.contains(&Some(Role::Wall)) && !has_named_floor {
        let spare: Vec<usize> = (0..layers.len()).filter(|&index| roles[index].is_none()).collect();
        match spare[..] {
            // People paint the ground first, and the walls over it.
            [first, second, ..] if !roles.contains(&Some(Role::Floor)) && is_full(&layers[first]) => {
                (roles[first], roles[second]) = (Some(Role::Floor), Some(Role::Wall));
            }
            [first, ..] => roles[first] = Some(Role::Wall),
            [] => {}
        }
    }
    let has_keys = |layer: &Layer| CELL_KEYS.iter().any(|key| layer.properties.has(key));
    for (index, layer) in layers.iter().enumerate().filter(|(index, _)| named[*index].is_none()) {
        let fate = match roles[index] {
            Some(role) => format!("read as the {}s", role.name()),
            None if has_keys(layer) => continue,
            None => "ignored".into(),
        };
        let problem = Problem::warning(format!("the layer {} is {fate}", quote(layer.name())));
        report.add_at(
            layer.element.place,
            problem.help("name layers `walls`, `floor`, `ceiling`, `doors` or `panes`"),
        );
    }
    let layers = layers.into_iter().zip(roles).filter(|(layer, role)| role.is_some() || has_keys(layer));
    Roles { layers: layers.collect(), has_named_floor }
}
