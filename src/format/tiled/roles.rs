//! Which of a Tiled map's layers are its walls, floor and ceiling.

use super::xml::{Tag, tags};
use crate::error::{Problem, quote};
use crate::format::report::Report;

/// The most tile layers that are looked at.
const LAYERS: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Wall,
    Floor,
    Ceiling,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Wall, Self::Floor, Self::Ceiling];

    pub fn name(self) -> &'static str {
        self.hints()[0]
    }

    /// Parts of the names that other maps give to such a layer.
    fn hints(self) -> &'static [&'static str] {
        match self {
            Self::Wall => &["wall", "colli", "solid", "block", "obstac", "north"],
            Self::Floor => &["floor", "ground"],
            Self::Ceiling => &["ceiling", "ceil", "roof"],
        }
    }
}

pub struct Roles {
    /// For each tile layer, in the file's order.
    pub layers: Vec<Option<Role>>,
    /// Only a floor that is named as one makes its gaps void.
    pub has_named_floor: bool,
}

/// `is_full` says whether a layer has a tile in every cell. It is asked only when names settle nothing.
pub fn assign(report: &Report, is_full: impl Fn(usize) -> bool) -> Roles {
    let layers: Vec<Tag> = tags(report.text).filter(|tag| tag.name == "layer").take(LAYERS).collect();
    let written = |index: usize| layers[index].get("name").unwrap_or_default();
    let names: Vec<String> =
        (0..layers.len()).map(|index| written(index).trim_ascii().to_lowercase()).collect();
    let mut roles = vec![None; layers.len()];
    for role in Role::ALL {
        if let Some(index) =
            names.iter().position(|name| name.strip_suffix('s').unwrap_or(name) == role.name())
        {
            roles[index] = Some(role);
        }
    }
    if matches!(roles[..], [lone] if lone != Some(Role::Floor) || !is_full(0)) {
        return Roles { layers: vec![Some(Role::Wall)], has_named_floor: false };
    }
    let (named, has_named_floor) = (roles.clone(), roles.contains(&Some(Role::Floor)));
    for role in Role::ALL.into_iter().filter(|role| !named.contains(&Some(*role))) {
        let is_hinted = |index: &usize| {
            roles[*index].is_none() && role.hints().iter().any(|hint| names[*index].contains(hint))
        };
        if let Some(index) = (0..layers.len()).find(is_hinted) {
            roles[index] = Some(role);
        }
    }
    if !roles.contains(&Some(Role::Wall)) && !has_named_floor {
        let spare: Vec<usize> = (0..layers.len()).filter(|&index| roles[index].is_none()).collect();
        match spare[..] {
            // People paint the ground first, and the walls over it.
            [first, second, ..] if !roles.contains(&Some(Role::Floor)) && is_full(first) => {
                (roles[first], roles[second]) = (Some(Role::Floor), Some(Role::Wall));
            }
            [first, ..] => roles[first] = Some(Role::Wall),
            [] => {}
        }
    }
    for index in (0..layers.len()).filter(|&index| named[index].is_none()) {
        let fate = roles[index].map_or("ignored".into(), |role| format!("read as the {}s", role.name()));
        let problem = Problem::warning(format!("the layer {} is {fate}", quote(written(index))));
        report.add_at(layers[index].text, problem.help("name one layer each `walls`, `floor` and `ceiling`"));
    }
    Roles { layers: roles, has_named_floor }
}
