//! A game's skills and its face.

use super::keys::key;
use super::names::Names;
use crate::error::Result;
use crate::map::face::{Bar, Face, Font, Part};
use crate::map::rules::Rules;
use crate::map::skill::Skill;

/// `within` starts the name of each table.
pub fn tables(Rules { skills, face, .. }: &Rules, within: &str, names: &mut Names) -> Result<String> {
    let mut text = String::new();
    for skill in skills {
        let header = format!("[{within}skills.{}]", key(&skill.name));
        text += &names.keys(skill, &Skill::plain(""), &[])?.entry(&header);
    }
    let mut keys = names.keys(&**face, &Face::plain(), &[])?;
    text +=
        &keys.maybe("crosshair", (!face.has_crosshair).then_some(false)).table(&format!("[{within}face]"));
    for (name, font) in &face.fonts {
        text += &names.keys(font, &Font::plain(), &[])?.entry(&format!("[{within}fonts.{}]", key(name)));
    }
    if let Some(bar) = &face.bar {
        let mut keys = names.keys(bar, &Bar::plain(), &[])?;
        let line = |part: &Part| Ok(format!("    {},\n", names.keys(part, &Part::plain(), &[])?.inline()));
        let lines = bar.parts.iter().map(line).collect::<Result<String>>()?;
        text += &keys.put("parts", format!("[\n{lines}]")).entry(&format!("[{within}bar]"));
    }
    Ok(text)
}
