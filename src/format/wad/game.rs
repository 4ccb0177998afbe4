//! A WAD as a game.

use std::path::Path;

use super::{Claims, Reader, unplayed, unused};
use crate::error::{Problem, Result};
use crate::files::Assets;
use crate::format::LoadOptions;
use crate::map::campaign::Campaign;
use crate::map::choice::place_of_skill;
use crate::map::rules::Rules;

/// A WAD's own levels in order, or just `level`. It lacks those that cannot be read.
pub fn read(
    assets: &Assets,
    path: &Path,
    level: Option<&str>,
    is_inspecting: bool,
    options: &LoadOptions,
) -> Result<(Campaign, Vec<Problem>)> {
    let mut reader = Reader::new(assets, path, options, Claims::default())?;
    let places = match level.or(options.only.as_deref()) {
        Some(level) => vec![reader.place_of(level)?],
        None => (0..reader.wad.levels.len()).collect(),
    };
    let names = reader.names();
    let entries: Vec<_> = places.iter().map(|&place| names[place].to_string()).collect();
    let mut rules = reader.kinds.first_rules(|_| false);
    // A level that is taken by itself, to be converted, keeps the skill that was chosen.
    if options.only.is_some() && options.skill.is_some() {
        let chosen = place_of_skill(&rules.skills, options.skill.as_deref())?;
        rules.skills[chosen].default = true;
    }
    let shared = Rules { game: Some(rules.clone().into()), ..rules.clone() };
    let (mut levels, mut problems) = (Vec::new(), Vec::new());
    for &place in &places {
        match reader.level(place, shared.clone(), (places.len() > 1).then_some(&entries)) {
            Ok(map) => levels.push(map),
            Err(cause) => problems.extend_from_slice(cause.problems()),
        }
    }
    problems.extend(levels.iter().filter(|_| is_inspecting).filter_map(super::review::exits));
    problems.extend(reader.warnings());
    problems.extend(unplayed::note(&reader.wad, path).filter(|_| is_inspecting));
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    let mut campaign = Campaign { name, entries, rules, levels, ..Campaign::default() };
    unused::take_back(&mut campaign, &shared);
    Ok((campaign, problems))
}
