//! A game's data, loaded and checked.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::format::campaign::{Reading, Script};
use crate::format::{self, Campaign};
use crate::map::rules::Rules;
use crate::{Assets, Error, Map, Problem, Result, Sky, World};

/// A game's levels and rules, ready to be played in a [`Session`](super::Session). A clone shares them.
///
/// ```
/// let game = skycaster::game::Game::load(&Default::default(), "maps/museum/game.toml")?;
/// assert!(!game.name().is_empty() && game.warnings().is_empty());
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) campaign: Arc<Campaign>,
    pub(super) assets: Assets,
    pub(super) path: PathBuf,
    warnings: Arc<[Problem]>,
    files: Arc<[PathBuf]>,
    /// The level that was last built, as it starts, with its number.
    built: Arc<Mutex<Option<(usize, World)>>>,
}

impl Game {
    /// Reads a game file and its levels, or any map as a game of one level.
    ///
    /// # Errors
    /// If it cannot be played. The error lists all its problems.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = assets.locate(path.as_ref());
        playable(Self::new(Reading::of_file(assets, &path, false), assets, path))
    }

    /// As [`Map::inspect`], for every level. It also finds the exits and the items that cannot be reached.
    /// If any problem is an error, the game has only the levels that could be read, and is not fit to play.
    pub fn inspect(assets: &Assets, path: impl AsRef<Path>) -> (Option<Self>, Vec<Problem>) {
        let path = assets.locate(path.as_ref());
        Self::new(Reading::of_file(assets, &path, true), assets, path)
    }

    /// The episode that is compiled in.
    pub fn demo() -> Self {
        let assets = Assets::memory([
            ("demo.toml", &include_bytes!("../../maps/demo.toml")[..]),
            ("episode/game.toml", include_bytes!("../../maps/episode/game.toml")),
            ("episode/harbour.toml", include_bytes!("../../maps/episode/harbour.toml")),
            ("episode/spire.toml", include_bytes!("../../maps/episode/spire.toml")),
        ]);
        Self {
            files: [].into(),
            ..Self::load(&assets, "episode/game.toml").expect("the demo is a valid game")
        }
    }

    /// `path` names the script in messages, and its paths lead from beside that.
    pub(super) fn of_script(script: &Script, assets: &Assets, path: &Path) -> Result<Self> {
        playable(Self::new(Reading::of_script(assets, script, path), assets, path.into()))
    }

    fn new(
        Reading { campaign, problems, files }: Reading,
        assets: &Assets,
        path: PathBuf,
    ) -> (Option<Self>, Vec<Problem>) {
        let warnings = problems.iter().filter(|problem| problem.is_warning()).cloned().collect();
        let (assets, files, built) = (assets.clone(), files.into(), Arc::default());
        (
            campaign.map(|campaign| Self { campaign: campaign.into(), assets, path, warnings, files, built }),
            problems,
        )
    }

    /// Its title, which may be empty. It is the author's text, unfiltered.
    pub fn name(&self) -> &str {
        &self.campaign.name
    }

    /// Its maps, in the order of play.
    pub fn levels(&self) -> &[Map] {
        &self.campaign.levels
    }

    /// The guesses and the doubts of loading.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Every file that loading read or looked for: the ones to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Gives every level the same sky.
    pub fn set_sky(&mut self, sky: &Sky) {
        Arc::make_mut(&mut self.campaign).levels.iter_mut().for_each(|map| map.sky = sky.clone());
        (self.files, self.built) = ([&self.files, sky.files()].concat().into(), Arc::default());
    }

    /// A level as it starts, counted from 0. The last one is kept, so building it ahead, or on another
    /// thread, spares a session the wait. `progress` is as [`World::with_progress`] takes it.
    ///
    /// # Errors
    /// If there is no such level, or it cannot be built.
    pub fn world(&self, level: usize, progress: impl Fn(f64)) -> Result<World> {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = match built.take().filter(|(number, _)| *number == level) {
            Some(kept) => kept,
            None => {
                let lacking = || {
                    Error::new(format!(
                        "there is no level {}, since the game has {}",
                        level.saturating_add(1),
                        self.levels().len()
                    ))
                };
                (level, World::with_progress(self.levels().get(level).ok_or_else(lacking)?, progress)?)
            }
        };
        Ok(built.insert(kept).1.clone())
    }

    /// A level's, with the built-in ones beneath them.
    pub(super) fn rules(&self, level: usize) -> Arc<Rules> {
        self.levels()[level].rules.over(format::built_in_rules()).into()
    }
}

fn playable((game, problems): (Option<Game>, Vec<Problem>)) -> Result<Game> {
    game.filter(|_| !problems.iter().any(Problem::is_error)).ok_or_else(|| Error::from_problems(problems))
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({:?}, {} levels)", self.path, self.levels().len())
    }
}
