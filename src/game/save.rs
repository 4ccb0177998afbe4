//! A saved game: its text, and the state of its run.

use super::document::{self, Sort};
use super::hud::seen::Seen;
use super::loaded::Game;
use super::play::run::Run;
use super::transcript::{checksum, script_of};
use crate::{Result, codec};

const SORT: Sort =
    Sort { mark: "skycaster-save", format: 2, name: "saved game", advice: "the game's menu makes one" };

/// Its paths lead from the game's own folder, so it outlives a move of the saves.
pub fn to_text(run: &Run, seen: &Seen) -> Result<String> {
    let transcript = run.game.transcript()?;
    let (keys, sum) = transcript.stored();
    let state = codec::pack(|writer| {
        run.write(writer.put(sum));
        writer.put(seen);
    });
    Ok(SORT.heading(run.level.version, run.game.skill()) + keys + &document::bytes_key("state", &state))
}

/// `home` is the game that is being played, whose folder and files the save's paths lead to.
pub fn parse(bytes: &[u8], home: &Game) -> Result<(Run, Seen)> {
    let document = SORT.parse(bytes)?;
    let own = home.transcript().ok().filter(|own| own.is_in(&document));
    let (script, state) =
        (own.is_none().then(|| script_of(&document)).transpose()?, document.bytes("state")?);
    let read = |reader: &mut codec::Reader| {
        let sum = script.as_ref().map(checksum).or(own.map(|own| own.stored().1));
        codec::ensure(Some(reader.get()?) == sum)?;
        let game = match &script {
            None => home.clone(),
            Some(script) => Game::of_script(script, &home.assets, &home.path)?,
        };
        let game = game.keeping_skill(document.skill()?);
        codec::ensure(game.skill() == document.skill()?)?;
        Ok((Run::read(reader, &game, document.rules)?, reader.get()?))
    };
    codec::unpack(&state, read).map_err(|cause| SORT.damaged(cause.summary()).of_kind(cause.kind()))
}

/// The game whose text a save holds, which is much quicker to read than its state. `home` is as for [`parse`].
pub fn game(bytes: &[u8], home: &Game) -> Result<Game> {
    Game::of_script(&script_of(&SORT.parse(bytes)?)?, &home.assets, &home.path)
}
