//! Finding the IWAD that suits a PWAD.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::slot::slot;
use crate::files::Assets;
use crate::files::wad::Wad;
use crate::sorting::Arrange;

/// The usual names, best first, for levels such as `MAP01` and for those such as `E1M1`.
const NAMES: [[&str; 4]; 2] =
    [["doom2", "freedoom2", "tnt", "plutonia"], ["doom", "doomu", "freedoom1", "doom1"]];

fn has_episodes(wad: &Wad) -> Option<bool> {
    wad.levels.iter().find_map(|level| slot(level.0)).map(|(episode, _)| episode > 0)
}

/// It is looked for beside the PWAD, beside any zip that holds that, and where Doom's ports look.
pub fn find(assets: &Assets, pwad: &Wad) -> Option<Arc<Wad>> {
    let is_episodic = has_episodes(pwad).unwrap_or(false);
    let search = |source: &Assets, folder: &Path| {
        let lowercase =
            |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().to_lowercase();
        let rank = |path: &PathBuf| {
            let [own, other] = [is_episodic, !is_episodic].map(|it| {
                NAMES[usize::from(it)].iter().position(|name| *name == lowercase(path.file_stem()))
            });
            own.unwrap_or(if other.is_some() { usize::MAX } else { usize::MAX - 1 })
        };
        let mut names = source.names(folder, crate::limits::PACK_ENTRIES).ok()?;
        names.retain(|name| lowercase(name.extension()) == "wad");
        names.arrange_by_key(rank);
        let paths =
            names.iter().map(|name| folder.join(name)).filter(|path| source.wad_mark(path) == Some(true));
        let mut wads = paths.filter_map(|path| assets.wad_from(source, &path).ok());
        wads.find(|iwad| has_episodes(iwad).is_none_or(|it| it == is_episodic))
    };
    search(assets, pwad.path.parent()?).or_else(|| {
        let disk = assets.disk()?;
        let beside = pwad.path.ancestors().find(|path| path.is_file()).and_then(Path::parent).map(Into::into);
        beside.into_iter().chain(usual_folders()).find_map(|folder: PathBuf| search(&disk, &folder))
    })
}

fn usual_folders() -> Vec<PathBuf> {
    let listed = |name| {
        env::var(name)
            .ok()
            .filter(|it| !it.is_empty())
            .map_or_else(Vec::new, |it| env::split_paths(&it).collect())
    };
    let own = listed("HOME").into_iter().map(|home| home.join(".local/share"));
    let data = listed("XDG_DATA_HOME").into_iter().chain(own).chain(listed("XDG_DATA_DIRS"));
    let data = data.chain(["/usr/local/share", "/usr/share"].map(Into::into));
    let shared = data.flat_map(|folder| ["games/doom", "doom"].map(|inner| folder.join(inner)));
    [listed("DOOMWADDIR"), listed("DOOMWADPATH"), vec![".".into()], shared.collect()].concat()
}
