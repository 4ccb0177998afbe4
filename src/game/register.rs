//! Which saved games are whose.
//!
//! The names of a game's saves start with its *stem*, which stays the same for as long as the game lasts. The
//! register, `games.toml`, has a [`Card`] under the stem of each game on a disk that has been played.

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use toml::Table;

use super::card::{Card, Likeness, place_on_disk, untitled_lines};
use super::loaded::Game;
use super::save;
use super::slot::{Slot, stem_of_quick_save};
use super::storage::{Storage, checksum, read_if_there};
use crate::Assets;
use crate::files::Text;
use crate::sorting::Arrange;

pub const FILE_NAME: &str = "games.toml";

/// The stem of a game that is new to the register, and of any game while that cannot be used.
pub fn first_stem(game: &Game) -> String {
    stem_at(game, &place_on_disk(game).map_or_else(|| short_path(game), |(_, home)| home))
}

/// Finds a game's stem, and notes how the game now is. `known` is the stem of the game that it was reloaded from.
pub fn enter(storage: &mut dyn Storage, game: &Game, known: Option<&str>) -> io::Result<String> {
    let _lock = storage.lock();
    if let Some(name) = storage.game() {
        let stem = format!("{}-{:08x}", slug(&name), checksum(&name));
        return hand_down(storage, &first_stem(game), &stem).map(|()| stem);
    }
    let Some(card) = Card::of(game) else {
        let stem = first_stem(game);
        return known.map_or(Ok(()), |known| hand_down(storage, known, &stem)).map(|()| stem);
    };
    let text = Text::new(&read_if_there(storage, FILE_NAME)?.unwrap_or_default()).text;
    let old: Table =
        text.parse().map_err(|cause: toml::de::Error| io::Error::other(cause.message().to_owned()))?;
    let mut register = Register { storage, cards: old.clone() };
    let stem = known.map_or_else(|| register.stem_for(game, &card), |known| Ok(known.into()))?;
    for (other, displaced) in register.cards().into_iter().filter(|(_, other)| other.home == card.home) {
        register.cards.insert(other, displaced.homeless().to_value());
    }
    register.cards.insert(stem.clone(), card.to_value());
    if register.cards != old {
        register.storage.write(FILE_NAME, register.cards.to_string().as_bytes())?;
    }
    Ok(stem)
}

struct Register<'a> {
    storage: &'a mut dyn Storage,
    cards: Table,
}

impl Register<'_> {
    fn cards(&self) -> Vec<(String, Card)> {
        let named = self.cards.iter().filter(|(stem, _)| !stem.contains(['/', '\\', ':', '.']));
        named.filter_map(|(stem, card)| Some((stem.clone(), Card::read(card)?))).collect()
    }

    fn has_save(&mut self, stem: &str) -> bool {
        Slot::all().any(|slot| !matches!(read_if_there(self.storage, &slot.file(stem)), Ok(None)))
    }

    fn stem_for(&mut self, game: &Game, fresh: &Card) -> io::Result<String> {
        let Some((stem, card)) = self.own_card(fresh) else { return self.stem_for_newcomer(game, fresh) };
        let surest_doubt = if card.home == fresh.home { Likeness::Lines } else { Likeness::Title };
        let likeness = card.likeness(fresh);
        if likeness == Likeness::File || !self.has_save(&stem) {
            return Ok(stem);
        }
        if likeness > surest_doubt {
            // Two games that start from one template are alike, so the card's own file may yet turn up elsewhere.
            if likeness >= Likeness::Content && card.has_birth() {
                let spare = self.free_stem(game);
                hand_down(self.storage, &stem, &spare)?;
                self.cards.insert(spare, card.homeless().by_file_alone().to_value());
            }
            return Ok(stem);
        }
        // It may yet be another game, so the saves also stay for one with exactly the card's content.
        let heir = self.free_stem(game);
        hand_down(self.storage, &stem, &heir)?;
        self.cards.insert(stem, card.homeless().by_content_alone().to_value());
        Ok(heir)
    }

    /// The card of the game that was at this path, or of one that has left its own.
    fn own_card(&mut self, fresh: &Card) -> Option<(String, Card)> {
        let (here, elsewhere): (Vec<_>, Vec<_>) =
            self.cards().into_iter().partition(|(_, card)| card.home == fresh.home);
        let here = here.into_iter().find(|(_, card)| card.likeness(fresh) > Likeness::None);
        let to_beat =
            here.as_ref().map_or(Likeness::Lines, |(_, card)| card.likeness(fresh).max(Likeness::Title));
        let mut rivals: Vec<_> = (elsewhere.into_iter())
            .filter(|(_, card)| card.likeness(fresh) > to_beat)
            .map(|(stem, card)| ((card.likeness(fresh), self.has_save(&stem)), stem, card))
            .filter(|((_, has_save), ..)| *has_save || here.is_none())
            .collect();
        rivals.arrange_by_key(|(rank, ..)| *rank);
        let moved = rivals.into_iter().rev().find(|((likeness, _), _, card)| has_left(card, *likeness));
        moved.map(|(_, stem, card)| (stem, card)).or(here)
    }

    /// A save with no card is from version 1.1, which named it by the title and the [`short_path`].
    fn stem_for_newcomer(&mut self, game: &Game, fresh: &Card) -> io::Result<String> {
        let usual = stem_at(game, &short_path(game));
        if usual == first_stem(game) && !self.cards.contains_key(&usual) && self.has_save(&usual) {
            return Ok(usual);
        }
        let ending = Slot::Quick.file(&usual[usual.rfind('-').unwrap_or(0)..]);
        let names = self.storage.names().into_iter().filter(|name| name.ends_with(&ending));
        let retitled = names.filter_map(|name| stem_of_quick_save(&name).map(String::from));
        let free = self.free_stem(game);
        let mut stems: Vec<String> = [usual.clone()].into_iter().chain(retitled).collect();
        stems.retain(|stem| !self.cards.contains_key(stem));
        for stem in stems {
            let Some(saved) = self.saved_game(&stem, game) else { continue };
            if level_lines(&saved).is_some_and(|lines| Some(lines) == level_lines(game)) {
                return Ok(stem);
            }
            // This is either a new version of its game or another game, which must still find it.
            if have_same_level_names(&saved, game) {
                hand_down(self.storage, &stem, &free)?;
            }
        }
        // A copy of a known game starts with no save.
        if self.cards().iter().all(|(_, card)| card.likeness(fresh) < Likeness::Content)
            && let Some(stem) = self.stray_save(game)
        {
            hand_down(self.storage, &stem, &free)?;
        }
        Ok(free)
    }

    /// The save of version 1.1 that is most like a game, which may have been moved or renamed since. Its name does
    /// not tell whether its own game is still in place, so it must stay for that one.
    fn stray_save(&mut self, game: &Game) -> Option<String> {
        let mut stems: Vec<String> =
            self.storage.names().iter().filter_map(|name| stem_of_quick_save(name).map(Into::into)).collect();
        stems.retain(|stem| !self.cards.contains_key(stem));
        stems.sort_unstable();
        let own = Some(game).filter(|_| !stems.is_empty()).and_then(level_lines)?;
        let rank = |stem: String| {
            let saved = self.saved_game(&stem, game)?;
            let (lines, is_titled) =
                (level_lines(&saved)?, !game.name().is_empty() && saved.name() == game.name());
            let [old, new] = [&lines, &own].map(FxHashSet::<&String>::from_iter);
            let kept = old.intersection(&new).count();
            let is_edited = is_titled && have_same_level_names(&saved, game) && 4 * kept >= 3 * old.len();
            (lines == own || is_edited).then_some((lines == own, is_titled, kept, stem))
        };
        stems.into_iter().filter_map(rank).max().map(|(.., stem)| stem)
    }

    fn saved_game(&mut self, stem: &str, home: &Game) -> Option<Game> {
        save::game(&read_if_there(self.storage, &Slot::Quick.file(stem)).ok()??, home).ok()
    }

    fn free_stem(&mut self, game: &Game) -> String {
        let (first, mut number) = (first_stem(game), 1);
        let mut stem = first.clone();
        while self.cards.contains_key(&stem)
            || Slot::all().any(|slot| matches!(read_if_there(self.storage, &slot.file(&stem)), Ok(Some(_))))
        {
            number += 1;
            stem = format!("{first}-{number}");
        }
        stem
    }
}

/// Whether a card's path no longer holds its game, when a game elsewhere has this `likeness` to it.
fn has_left(card: &Card, likeness: Likeness) -> bool {
    let (assets, home) = (Assets::default(), Path::new(&card.home));
    if !assets.is_file(home) {
        return true;
    }
    // One that does not load is in the middle of an edit.
    let present = Game::load(&assets, home).ok().and_then(|game| Card::of(&game));
    let enough = if likeness == Likeness::File { likeness } else { Likeness::Title };
    present.map_or(likeness == Likeness::File, |present| card.likeness(&present) < enough)
}

/// Gives the stem `heir` a copy of each save that it lacks.
fn hand_down(storage: &mut dyn Storage, stem: &str, heir: &str) -> io::Result<()> {
    for slot in Slot::all().filter(|_| stem != heir) {
        if let Some(bytes) = read_if_there(storage, &slot.file(stem))?
            && read_if_there(storage, &slot.file(heir))?.is_none()
        {
            storage.write(&slot.file(heir), &bytes)?;
        }
    }
    Ok(())
}

fn have_same_level_names(one: &Game, other: &Game) -> bool {
    one.levels().iter().map(|map| &map.name).eq(other.levels().iter().map(|map| &map.name))
}

/// A game's levels as today's writer has them, which is alike for its own files and for a save's text.
fn level_lines(game: &Game) -> Option<Vec<String>> {
    let transcript = game.transcript().ok()?;
    Some(
        transcript
            .script
            .levels
            .iter()
            .flat_map(|text| untitled_lines(text, game.name()))
            .map(Into::into)
            .collect(),
    )
}

/// Its real path, but with a zip given by its file's name alone.
fn short_path(game: &Game) -> PathBuf {
    game.assets.identity(&game.path)
}

fn stem_at(game: &Game, path: &Path) -> String {
    let file = game.path.file_stem().unwrap_or_default().to_string_lossy();
    let title = if game.name().is_empty() { &file } else { game.name() };
    format!("{}-{:08x}", slug(title), checksum(&*path.to_string_lossy()))
}

fn slug(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(32).collect()
}
