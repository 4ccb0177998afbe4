//! A game's data, loaded and checked.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::pack::Packer;
use super::transcript::Transcript;
use crate::format::campaign::Reading;
use crate::format::script::Script;
use crate::format::text::playable;
use crate::format::{self, Folder, LoadOptions, find};
use crate::map::campaign::Campaign;
use crate::map::choice;
use crate::map::rules::Rules;
use crate::map::skill::Skill;
use crate::old_rules::Edition;
use crate::world::terrain::Terrain;
use crate::{Assets, CellKey, Error, Frame, Map, Problem, Renderer, Result, Settings, Sky, World};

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
    /// The place of the skill that it is played at, if it has skills.
    pub(super) skill: usize,
    warnings: Arc<[Problem]>,
    /// Only one that was inspected can have any.
    error: Option<Error>,
    files: Arc<[PathBuf]>,
    /// The level that was last built, as it starts, with its number.
    built: Arc<Mutex<Option<(usize, World)>>>,
    ahead: Arc<Mutex<Option<Ahead>>>,
    /// A level's terrain, which revising it has left for its first sketch.
    compiled: Arc<Mutex<Option<(usize, Terrain)>>>,
    written: Arc<Mutex<Option<Written>>>,
}

/// A game as text, with the path that it had then.
type Written = (PathBuf, Arc<Transcript>);

/// A level that another thread is building, or has built.
struct Ahead {
    level: (usize, Edition),
    /// One to keep and one to play, since even a copy takes longer than a tick should.
    worlds: JoinHandle<Result<[World; 2]>>,
}

/// Frees something large on another thread, where there are threads.
pub(super) fn discard(value: impl Send + 'static) {
    _ = thread::Builder::new().spawn(move || drop(value));
}

impl Game {
    /// Reads a game file and its levels, a WAD, any map as a game of one level, or a zip that holds one of those.
    ///
    /// # Errors
    /// If it cannot be played. The error lists all its problems.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(assets, path, &LoadOptions::default())
    }

    /// As [`load`](Self::load), with what the player has chosen.
    ///
    /// # Errors
    /// As for `load`.
    pub fn load_with(assets: &Assets, path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        playable(Self::read(assets, path.as_ref(), false, options))
    }

    /// As [`Map::inspect`], for every level. It also finds the exits and the items that cannot be reached.
    /// If any problem is an error, the game has only the levels that could be read, and cannot be played or packed.
    pub fn inspect(assets: &Assets, path: impl AsRef<Path>) -> (Option<Self>, Vec<Problem>) {
        Self::inspect_with(assets, path, &LoadOptions::default())
    }

    /// As [`inspect`](Self::inspect), with what the player has chosen.
    pub fn inspect_with(
        assets: &Assets,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> (Option<Self>, Vec<Problem>) {
        Self::read(assets, path.as_ref(), true, options)
    }

    fn read(
        assets: &Assets,
        given: &Path,
        is_inspecting: bool,
        options: &LoadOptions,
    ) -> (Option<Self>, Vec<Problem>) {
        let given = assets.locate(given);
        let options =
            LoadOptions { iwad: options.iwad.as_ref().map(|it| assets.locate(it)), ..options.clone() };
        match find::open(assets, &given) {
            Ok((assets, path)) => {
                let mut reading = Reading::of_file(&assets, &path, is_inspecting, &options);
                reading.files.extend((given != path).then_some(given));
                Self::new(reading, &assets, path, options.skill.as_deref())
            }
            Err(error) => (None, error.problems().to_vec()),
        }
    }

    /// Loads it again from `assets`, and gives the problems that [`load`](Self::load) finds. That is quick if nothing has
    /// changed but the texts of some `levels`, counted from 0, since the others are not read, and a `set` that the
    /// level would refuse is left for [`inspect`](Self::inspect) or play to tell of. With no levels, all is read.
    pub fn revise(&self, assets: &Assets, levels: &[usize]) -> (Option<Self>, Vec<Problem>) {
        let is_whole = self.error.is_none() && !self.campaign.entries.is_empty() && !levels.is_empty();
        let revise = || Reading::of_revision(assets, &self.path, &self.campaign, levels);
        let Some((reading, compiled)) = is_whole.then(revise).flatten() else {
            return Self::read(assets, &self.path, false, &LoadOptions::default());
        };
        let (game, problems) = Self::new(reading, assets, self.path.clone(), None);
        (game.map(|game| Self { compiled: Mutex::new(compiled).into(), ..game }), problems)
    }

    /// The episode that is compiled in.
    pub fn demo() -> Self {
        Self::demo_with(&LoadOptions::default()).expect("the demo is a valid game")
    }

    /// As [`demo`](Self::demo), with what the player has chosen.
    ///
    /// # Errors
    /// If it lacks the level that is asked for.
    pub fn demo_with(options: &LoadOptions) -> Result<Self> {
        let assets = Assets::memory([
            ("demo.toml", &include_bytes!("../../maps/demo.toml")[..]),
            ("episode/game.toml", include_bytes!("../../maps/episode/game.toml")),
            ("episode/harbour.toml", include_bytes!("../../maps/episode/harbour.toml")),
            ("episode/spire.toml", include_bytes!("../../maps/episode/spire.toml")),
        ]);
        Ok(Self { files: [].into(), ..Self::load_with(&assets, "episode/game.toml", options)? })
    }

    /// `path` names the script in messages, and its paths lead from beside that.
    pub(super) fn of_script(script: &Script, assets: &Assets, path: &Path) -> Result<Self> {
        playable(Self::new(Reading::of_script(assets, script, path), assets, path.into(), None))
    }

    fn new(
        Reading { campaign, mut problems, files }: Reading,
        assets: &Assets,
        path: PathBuf,
        skill: Option<&str>,
    ) -> (Option<Self>, Vec<Problem>) {
        let first = campaign.as_ref().and_then(|campaign| campaign.levels.first());
        let skill = first.map_or(Ok(0), |map| choice::place_of_skill(&map.rules.skills, skill));
        let skill = skill.inspect_err(|error| problems.extend_from_slice(error.problems())).unwrap_or(0);
        let warnings = problems.iter().filter(|problem| problem.is_warning()).cloned().collect();
        let error = playable((Some(()), problems.clone())).err();
        let (assets, files, built) = (assets.clone(), files.into(), Arc::default());
        (
            campaign.map(|campaign| Self {
                campaign: campaign.into(),
                assets,
                path,
                skill,
                warnings,
                error,
                files,
                built,
                ahead: Arc::default(),
                compiled: Arc::default(),
                written: Arc::default(),
            }),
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

    /// One of them, counted from 0.
    ///
    /// # Errors
    /// If there is no such level.
    pub fn level(&self, level: usize) -> Result<&Map> {
        let (number, count) = (level.saturating_add(1), self.levels().len());
        self.levels()
            .get(level)
            .ok_or_else(|| Error::new(format!("there is no level {number}, since the game has {count}")))
    }

    /// The number from 0 of the level that a player gives by its place from 1, or by a name such as `E2M3`.
    ///
    /// # Errors
    /// If there is no such level.
    pub fn find_level(&self, given: &str) -> Result<usize> {
        choice::place_of_level(&self.campaign.entries, given)
    }

    /// The name of the skill that it is played at, if it has skills.
    pub fn skill(&self) -> Option<&str> {
        self.skills().get(self.skill).map(|skill| skill.name.as_str())
    }

    /// The same game at the skill that a player gives by its place from 1, or by its name.
    ///
    /// # Errors
    /// If there is no such skill.
    pub fn at_skill(&self, given: &str) -> Result<Self> {
        Ok(self.at_skill_number(choice::place_of_skill(self.skills(), Some(given))?))
    }

    pub(super) fn at_skill_number(&self, skill: usize) -> Self {
        Self { skill, ..self.clone() }
    }

    /// The same game at the skill of exactly this name, if it has that.
    pub(super) fn keeping_skill(&self, name: Option<&str>) -> Self {
        let place = self.skills().iter().position(|skill| Some(skill.name.as_str()) == name);
        self.at_skill_number(place.unwrap_or(self.skill))
    }

    pub(super) fn skills(&self) -> &[Skill] {
        self.levels().first().map_or(&[], |map| &map.rules.skills)
    }

    /// A level as native text that can take the place of its file. Unlike [`Map::to_toml`], it leaves out
    /// the rules that the game file gives it.
    ///
    /// # Errors
    /// If there is no such level, or it cannot be written.
    pub fn level_to_toml(&self, level: usize) -> Result<String> {
        let map = self.level(level)?;
        let folder = Folder::new(map.files()[0].parent().unwrap_or(Path::new("")));
        format::script::level_text(map, &folder)
    }

    /// The guesses and the doubts of loading.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Every file that loading read or looked for: the ones to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Its game file or its lone map. One in a zip has the zip's path and then its own.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A zip of exactly the files that it uses, as they are now. The same files give the same bytes.
    ///
    /// ```
    /// use skycaster::{Assets, game::Game};
    ///
    /// let zip = Game::load(&Assets::default(), "maps/starter/game.toml")?.pack()?;
    /// let copy = Game::load(&Assets::memory([("mine.zip", zip)]), "mine.zip")?;
    /// assert_eq!((copy.path().to_str(), copy.levels().len()), (Some("mine.zip/game.toml"), 2));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a file can no longer be read, or they come to more than 512 MiB.
    pub fn pack(&self) -> Result<Vec<u8>> {
        self.error.clone().map_or(Ok(()), Err)?;
        Packer { campaign: &self.campaign, assets: &self.assets, path: &self.path, files: &self.files }.pack()
    }

    /// Its text, with paths from its own folder.
    pub(super) fn transcript(&self) -> Result<Arc<Transcript>> {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, transcript)) = written.as_ref().filter(|(path, _)| *path == self.path) {
            return Ok(transcript.clone());
        }
        let script = Script::new(&self.campaign, &Folder::new(self.path.parent().unwrap_or(Path::new(""))))?;
        Ok(written.insert((self.path.clone(), Transcript::new(script).into())).1.clone())
    }

    /// Starts to work out its text on another thread, if there are threads, so that the first save is quick too.
    pub(super) fn transcribe_ahead(&self) {
        let game = self.clone();
        _ = thread::Builder::new().spawn(move || game.transcript().map(|transcript| _ = transcript.stored()));
    }

    /// Gives every level the same sky. A ceiling of plain colour over all of a level, as cub3D has, is taken off.
    pub fn set_sky(&mut self, sky: &Sky) {
        for map in &mut Arc::make_mut(&mut self.campaign).levels {
            map.sky = sky.clone();
            format::open_to_sky(map);
        }
        (self.files, self.built) = ([&self.files, sky.files()].concat().into(), Arc::default());
        (self.ahead, self.compiled, self.written) = Default::default();
    }

    /// Starts to build a level on another thread, if there is such a level and there are threads.
    pub(super) fn build_ahead(&self, level: usize, edition: Edition) {
        let mut ahead = self.ahead.lock().unwrap_or_else(PoisonError::into_inner);
        if level >= self.levels().len() || ahead.as_ref().is_some_and(|it| it.level == (level, edition)) {
            return;
        }
        let campaign = self.campaign.clone();
        let build = move || {
            let world = World::under(&campaign.levels[level], edition, &|_| {})?;
            // What the first frame would have to prepare, such as the sky, is prepared by this one.
            let renderer = Renderer::with_settings(Settings { threads: 1, ..Settings::default() })?;
            renderer.render(&world, &world.start_camera(), &mut Frame::new(16, 16)?);
            Ok([world.clone(), world])
        };
        *ahead =
            thread::Builder::new().spawn(build).ok().map(|worlds| Ahead { level: (level, edition), worlds });
    }

    /// A level as it starts, with the things of the game's skill. The last one is kept, so building it ahead, or on another thread, spares a
    /// session the wait.
    ///
    /// # Errors
    /// If there is no such level, it cannot be built, or the game has an error.
    pub fn world(&self, level: usize) -> Result<World> {
        self.world_with_progress(level, |_| {})
    }

    /// As [`world`](Self::world), with `progress` as [`World::with_progress`] takes it.
    ///
    /// # Errors
    /// As for `world`.
    pub fn world_with_progress(&self, level: usize, progress: impl Fn(f64)) -> Result<World> {
        self.world_under(level, Edition::LATEST, progress)
    }

    pub(super) fn world_under(
        &self,
        level: usize,
        edition: Edition,
        progress: impl Fn(f64),
    ) -> Result<World> {
        self.world_of_all_skills(level, edition, progress).map(|world| self.at_own_skill(world))
    }

    /// As [`World::sketch`], with the things of the game's skill.
    pub(super) fn sketch(&self, level: usize, old: &World) -> Result<World> {
        self.error.clone().map_or(Ok(()), Err)?;
        let compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner).take();
        let compiled = compiled.filter(|(number, _)| *number == level && old.edition() == Edition::LATEST);
        World::sketch(self.level(level)?, compiled.map(|it| it.1), old).map(|world| self.at_own_skill(world))
    }

    fn at_own_skill(&self, mut world: World) -> World {
        let skill = self.skill();
        let is_absent = |marks: &[String]| !marks.is_empty() && marks.iter().all(|it| Some(&**it) != skill);
        let absent = world.things().filter(|(_, thing)| is_absent(&thing.skills)).map(|(id, _)| id);
        absent.collect::<Vec<_>>().into_iter().for_each(|id| _ = world.remove_thing(id));
        world
    }

    fn world_of_all_skills(&self, level: usize, edition: Edition, progress: impl Fn(f64)) -> Result<World> {
        self.error.clone().map_or(Ok(()), Err)?;
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let ahead = self
            .ahead
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take_if(|it| it.level == (level, edition));
        if let Some(Ahead { worlds, .. }) = ahead {
            let [kept, world] = worlds.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            discard(built.replace((level, kept)));
            return Ok(world);
        }
        let kept = match built.take().filter(|(number, world)| (*number, world.edition()) == (level, edition))
        {
            Some(kept) => kept,
            None => (level, World::under(self.level(level)?, edition, &progress)?),
        };
        Ok(built.insert(kept).1.clone())
    }

    /// Whether any level has something to do in it but walk.
    pub(super) fn has_play(&self) -> bool {
        self.levels().iter().enumerate().any(|(number, map)| {
            let (own, rules) = (&map.rules, self.rules(number));
            let hurts = |key: &CellKey| matches!(key, CellKey::Damage(Some(_)));
            own.player.items.is_some()
                || !own.triggers.is_empty()
                || map.things.iter().any(|thing| rules.kinds.contains_key(&thing.kind))
                || map.grids().flat_map(|(_, cells)| &cells.kinds).any(|cell| cell.damage.is_some())
                || map.shapes.iter().flat_map(|shape| &shape.keys).any(hurts)
        })
    }

    /// A level's at the game's skill, with the built-in ones beneath them.
    pub(super) fn rules(&self, level: usize) -> Arc<Rules> {
        self.levels()[level].rules.over(format::built_in_rules()).at_skill(self.skill).into()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({:?}, {} levels)", self.path, self.levels().len())
    }
}
