//! `pack`: a game as a zip, a program or a web folder.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use skycaster::Assets;
use skycaster::game::Game;

use crate::cli::{Pack, Package};
use crate::output::Output;
use crate::{Result, level, packed, report};

/// What `tools/web` puts in its folder `player`. The page comes last, so that it never lacks the rest.
const WEB_PLAYER: [&str; 4] = ["skycaster.wasm", "player.js", "player.css", "index.html"];
const WEB_GAME: &str = "game.zip";

pub fn run(args: &Pack) -> Result {
    let game = level::load_game(&args.game, &args.loading.options(None), args.strict, &mut report::message)?;
    let (name, player) = (report::file_name(&args.output), args.player.as_deref());
    let (bytes, advice) = match args.package {
        Package::Zip => (zip(&game, &args.output)?, format!("Play it with: skycaster {name}")),
        Package::Program => (program(&game, player, &args.output)?, "It plays when it is run.".into()),
        Package::Web => (web(&game, player, &args.output)?, "Put the folder on any web host.".into()),
    };
    report::result(format_args!("Packed {name}, {} kB. {advice}", bytes.div_ceil(1000)))
}

/// The game's zip. What that has from WADs is told, since it may not be the author's to give away.
fn pack(game: &Game) -> skycaster::Result<Vec<u8>> {
    let zip = game.pack()?;
    let credits = Assets::zip(&zip)?.read("from-wads.txt").unwrap_or_default();
    for line in String::from_utf8_lossy(&credits).lines() {
        report::message(format_args!("note: the pack's folder {}", report::printable(line, 400)));
    }
    Ok(zip)
}

/// Like the next two, it gives the bytes written.
fn zip(game: &Game, path: &Path) -> Result<usize> {
    let (output, zip) = (Output::file(path, game.files())?, pack(game)?);
    output.write(&[&zip]).map(|()| zip.len())
}

fn program(game: &Game, player: Option<&Path>, path: &Path) -> Result<usize> {
    let source = player.map_or_else(env::current_exe, |path| Ok(path.into()))?;
    let output = Output::file(path, game.files().iter().chain([&source]))?;
    let program = Assets::default().read(&source)?;
    let unfit = || report::in_file(&source, "it is not a Skycaster program of version 1.1 or later");
    if program.starts_with(b"MZ") && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("exe")) {
        report::warning("Windows runs it only if its name ends in .exe");
    }
    let whole = packed::join(packed::player(&program).ok_or_else(unfit)?, &pack(game)?);
    output.write(&[&whole])?;
    make_executable(path).map_err(|cause| report::in_file(path, cause)).map(|()| whole.len())
}

#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    // Whoever may read it may run it.
    let mode = path.metadata()?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

fn web(game: &Game, player: Option<&Path>, folder: &Path) -> Result<usize> {
    let player = web_player(player)?;
    let sources = WEB_PLAYER.map(|name| player.join(name));
    let targets: Vec<_> = [WEB_GAME].iter().chain(&WEB_PLAYER).map(|name| folder.join(name)).collect();
    let is_earlier_pack = targets[..2].iter().all(|path| path.is_file());
    if let Some(taken) = targets.iter().find(|path| !is_earlier_pack && path.symlink_metadata().is_ok()) {
        return Err(report::in_file(
            taken,
            "it is not from an earlier pack, so it stays; give another folder",
        ));
    }
    let player_files = sources.iter().map(|path| Assets::default().read(path));
    let contents = std::iter::once(pack(game)).chain(player_files).collect::<skycaster::Result<Vec<_>>>()?;
    fs::create_dir_all(folder)
        .map_err(|cause| report::in_file(folder, format_args!("cannot be made a folder: {cause}")))?;
    Output::files(targets, game.files().iter().chain(&sources))?.write(&contents)?;
    Ok(contents.iter().map(Vec::len).sum())
}

/// The folder that holds the web player's files. That of an earlier pack will do.
fn web_player(given: Option<&Path>) -> Result<PathBuf> {
    let beside = env::current_exe()?.with_file_name("web");
    let roots = given.map_or(vec![&*beside, beside.parent().unwrap_or(&beside)], |given| vec![given]);
    let mut folders = roots.iter().flat_map(|root| [root.join("player"), root.into()]);
    folders.find(|folder| WEB_PLAYER.iter().all(|name| folder.join(name).is_file())).ok_or_else(|| {
        let name = report::file_name(roots[0]);
        let advice =
            format!("in Skycaster's source, `tools/web {name}` builds it, and --player names one elsewhere");
        report::in_file(roots[0], format_args!("there is no web player there; {advice}"))
    })
}
