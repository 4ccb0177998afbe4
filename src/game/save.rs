//! A saved game: its text, and the state of its run.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::document::Sort;
use super::hud::seen::Seen;
use super::loaded::Game;
use super::play::run::Run;
use crate::format::script::Script;
use crate::{Result, codec};

const SORT: Sort =
    Sort { mark: "skycaster-save", format: 2, name: "saved game", advice: "the game's menu makes one" };

/// Its paths lead from the game's own folder, so it outlives a move of the saves.
pub fn to_text(run: &Run, seen: &Seen) -> Result<String> {
    let script = run.game.script()?;
    let heading = SORT.heading(run.level.version, run.game.skill(), &script);
    let state = codec::pack(|writer| {
        run.write(writer.put(&checksum(&script)));
        writer.put(seen);
    });
    let lines: Vec<_> = state.chunks(75).map(|bytes| STANDARD.encode(bytes)).collect();
    Ok(format!("{heading}state = '''\n{}\n'''\n", lines.join("\n")))
}

/// `home` is the game that is being played, whose folder and files the save's paths lead to.
pub fn parse(bytes: &[u8], home: &Game) -> Result<(Run, Seen)> {
    let document = SORT.parse(bytes)?;
    let (script, state): (_, String) =
        (document.script()?, document.text("state")?.split_ascii_whitespace().collect());
    let state = STANDARD.decode(state).map_err(|_| SORT.damaged("`state` is not Base64"))?;
    let read = |reader: &mut codec::Reader| {
        codec::ensure(reader.get::<u32>()? == checksum(&script))?;
        let game = match home.script().is_ok_and(|own| *own == script) {
            true => home.clone(),
            false => Game::of_script(&script, &home.assets, &home.path)?,
        };
        let game = game.keeping_skill(document.skill()?);
        codec::ensure(game.skill() == document.skill()?)?;
        Ok((Run::read(reader, &game, document.rules)?, reader.get()?))
    };
    codec::unpack(&state, read).map_err(|cause| SORT.damaged(cause.summary()).of_kind(cause.kind()))
}

/// The game whose text a save holds, which is much quicker to read than its state. `home` is as for [`parse`].
pub fn game(bytes: &[u8], home: &Game) -> Result<Game> {
    Game::of_script(&SORT.parse(bytes)?.script()?, &home.assets, &home.path)
}

/// The state names triggers by their numbers, so it fits only the very text that it was saved with.
fn checksum(script: &Script) -> u32 {
    let mut crc = flate2::Crc::new();
    script
        .game
        .iter()
        .chain(&script.levels)
        .flat_map(|text| text.lines())
        .for_each(|line| crc.update(line.trim_end().as_bytes()));
    crc.sum()
}
