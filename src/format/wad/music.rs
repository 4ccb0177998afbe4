//! The lump that holds a level's music.

use super::slot::slot;
use crate::files::wad::Name;

/// Those of MAP01 to MAP32.
const TRACKS: &str = "RUNNIN STALKS COUNTD BETWEE DOOM THE_DA SHAWN DDTBLU IN_CIT DEAD STLKS2 THEDA2 DOOM2 DDTBL2 \
    RUNNI2 DEAD2 STLKS3 ROMERO SHAWN2 MESSAG COUNT2 DDTBL3 AMPIE THEDA3 ADRIAN MESSG2 ROMER2 TENSE SHAWN3 OPENIN EVIL ULTIMA";
/// The fourth episode has the music of these levels.
const BORROWED: &str = "E3M4 E3M2 E3M3 E1M5 E2M7 E2M4 E2M6 E2M5 E1M9";

/// The names to try, in order.
pub fn lumps(level: Name) -> impl Iterator<Item = String> {
    let usual = slot(level).and_then(|(episode, number)| {
        let list = [(0, TRACKS), (4, BORROWED)].into_iter().find(|it| it.0 == episode)?.1;
        list.split(' ').nth((number as usize).checked_sub(1)?)
    });
    [level.to_string()].into_iter().chain(usual.map(Into::into)).map(|name| format!("D_{name}"))
}
