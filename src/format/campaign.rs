//! A game from its files, or a lone map as a game of one level.

use std::path::{Path, PathBuf};

use super::native::game;
use super::native::rules::built_in;
use super::recognition::read_map;
use super::report::Host;
use super::script::Script;
use super::text::read;
use super::{LoadOptions, Purpose, read_file, wad};
use crate::error::Problem;
use crate::files::{Assets, Text};
use crate::map::campaign::Campaign;
use crate::map::choice::place_of_level;
use crate::map::peace;
use crate::world::terrain::Terrain;

/// What reading found. There is no game if its own file is past reading.
pub struct Reading {
    pub campaign: Option<Campaign>,
    pub problems: Vec<Problem>,
    /// All that were read or looked for.
    pub files: Vec<PathBuf>,
}

impl Reading {
    pub fn of_file(assets: &Assets, path: &Path, is_inspecting: bool, options: &LoadOptions) -> Self {
        if let Some((wad, level)) = wad::split(assets, path) {
            return match wad::game::read(assets, wad, level.as_deref(), is_inspecting, options) {
                Ok((campaign, problems)) => {
                    let mut files: Vec<_> = campaign
                        .levels
                        .iter()
                        .flat_map(|map| map.files())
                        .cloned()
                        .chain([wad.into()])
                        .collect();
                    files.sort_unstable();
                    files.dedup();
                    Self { campaign: Some(campaign), problems, files }
                }
                Err(error) => {
                    Self { campaign: None, problems: error.problems().to_vec(), files: vec![wad.into()] }
                }
            };
        }
        let mut reading = Self::of_native(assets, path, is_inspecting, options);
        if let Some(campaign) = reading.campaign.as_mut().filter(|_| options.no_monsters) {
            peace::leave_out_enemies(campaign, built_in());
        }
        if let Some((campaign, only)) = reading
            .campaign
            .as_mut()
            .zip(options.only.as_ref())
            .filter(|_| !reading.problems.iter().any(Problem::is_error))
        {
            match place_of_level(&campaign.entries, only) {
                Ok(place) => {
                    campaign.levels = vec![campaign.levels.swap_remove(place)];
                    campaign.entries = campaign.entries.get(place).cloned().into_iter().collect();
                }
                Err(error) => reading.problems.extend_from_slice(error.problems()),
            }
        }
        reading
    }

    fn of_native(assets: &Assets, path: &Path, is_inspecting: bool, options: &LoadOptions) -> Self {
        let purpose = if is_inspecting { Purpose::Inspect } else { Purpose::Play };
        match Text::of_map(assets, path) {
            Ok(text) => Self::of_text(assets, &text, path, purpose, options, |_, path, host| {
                read_file(assets, path, purpose, Some(host))
            }),
            Err(error) => {
                Self { campaign: None, problems: error.problems().to_vec(), files: vec![path.into()] }
            }
        }
    }

    /// Reads a game file again for play, and of its levels only those that have `changed`. It also gives the last of
    /// those with its terrain, if reading had to compile that. It gives nothing if the game file cannot be read.
    pub fn of_revision(
        assets: &Assets,
        path: &Path,
        old: &Campaign,
        changed: &[usize],
    ) -> Option<(Self, Option<(usize, Terrain)>)> {
        let text = &Text::of_map(assets, path).ok()?;
        let (compiled, options) = (std::cell::Cell::new(None), LoadOptions::default());
        let reading = Self::of_text(assets, text, path, Purpose::Revise, &options, |number, path, host| {
            if let Some(map) = old.levels.get(number).filter(|_| !changed.contains(&number)) {
                return (Some(map.clone()), map.warnings.clone());
            }
            host.terrain.take();
            let level = read_file(assets, path, Purpose::Revise, Some(host));
            compiled.set(host.terrain.take().map(|terrain| (number, terrain)));
            level
        });
        Some((reading, compiled.into_inner()))
    }

    /// `path` names the script in messages, and its paths lead from beside that. Missing files are stood in for.
    pub fn of_script(assets: &Assets, script: &Script, path: &Path) -> Self {
        let text = |text: Option<&String>| Text { text: text.cloned().unwrap_or_default(), is_lossy: false };
        Self::of_text(
            assets,
            &text(script.game.as_ref().or(script.levels.first())),
            path,
            Purpose::Replay,
            &LoadOptions::default(),
            |number, _, host| {
                let level = text(script.levels.get(number));
                read(assets, &level, path, Some(host), |report| read_map(report, Purpose::Replay)).into_map()
            },
        )
    }

    fn of_text(
        assets: &Assets,
        text: &Text,
        path: &Path,
        purpose: Purpose,
        options: &LoadOptions,
        read_level: impl Fn(usize, &Path, &Host) -> (Option<crate::Map>, Vec<Problem>),
    ) -> Self {
        let (host, mut later) =
            (Host { is_inspecting: purpose == Purpose::Inspect, ..Host::default() }, Vec::new());
        let mut outcome = read(assets, text, path, Some(&host), |report| {
            if !super::native::is_game(report) {
                return read_map(report, purpose)
                    .map(|map| Campaign { levels: vec![map], ..Campaign::default() });
            }
            game::read(report, purpose, options, &mut |number, path, host| {
                let (map, problems) = read_level(number, path, host);
                later.extend(problems);
                map
            })
        });
        if let Some(Campaign { entries, levels, name, .. }) = &mut outcome.value
            && let ([], [lone]) = (&entries[..], &mut levels[..])
        {
            outcome
                .problems
                .iter()
                .filter(|problem| problem.is_warning())
                .for_each(|it| lone.warnings.push(it.clone()));
            (lone.files, *name) = (outcome.files.clone(), lone.name.clone());
        }
        let levels = outcome.value.iter().flat_map(|campaign| &campaign.levels);
        let mut files: Vec<_> =
            outcome.files.iter().chain(levels.flat_map(|map| map.files())).cloned().collect();
        files.sort_unstable();
        files.dedup();
        Self { campaign: outcome.value, problems: [outcome.problems, later].concat(), files }
    }
}
