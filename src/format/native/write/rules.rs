//! A game's tables. Kinds are written whole, with no `like`.

use super::keys::{Keys, key, list, string};
use super::names::Names;
use super::scenery;
use crate::error::Result;
use crate::map::rules::{Ambience, Kind, Player, Rules, Screen, Weapon};
use crate::map::trigger::{Action, Trigger};
use crate::map::value::Value;

/// `within` starts the name of each table: nothing, or another's name and a dot.
pub fn tables(rules: &Rules, within: &str, names: &mut Names) -> Result<String> {
    let mut text = String::new();
    for sound in &rules.sounds {
        text += &names.all_keys(sound, &Ambience::plain(sound.sound.clone()))?.entry("[[sounds]]");
    }
    text += &names.keys(&rules.player, &Player::plain(), &[])?.table(&format!("[{within}player]"));
    text += &super::face::tables(rules, within, names)?;
    for weapon in &rules.weapons {
        let header = format!("[{within}weapons.{}]", key(&weapon.name));
        text += &names.all_keys(&**weapon, &Weapon::plain(""))?.entry(&header);
    }
    if rules.has_tables {
        text += &format!("\n[{within}kinds]\n");
    }
    for (name, entry) in &rules.kinds {
        text += &kind(name, entry, names)?.entry(&format!("[{within}kinds.{}]", key(name)));
    }
    for entry in &rules.triggers {
        text += &trigger(entry, names)?.entry(&format!("[[{within}triggers]]"));
    }
    Ok(text)
}

pub fn screen(screen: Option<&Screen>, names: &mut Names) -> Result<Option<String>> {
    screen.map(|screen| Ok(names.keys(screen, &Screen::plain(), &[])?.inline())).transpose()
}

fn kind(name: &str, kind: &Kind, names: &mut Names) -> Result<Keys> {
    let (mut keys, plain) = (Keys::default(), Kind::usual(name, !kind.gives.is_empty()));
    keys.maybe("sprite", kind.has_sprite.then(|| names.of(&kind.thing.sprite)).transpose()?);
    keys.append(names.keys(&kind.thing, &plain.thing, &["x", "y", "sprite"])?);
    keys.append(names.keys(kind, &plain, &[])?);
    Ok(keys)
}

fn trigger(trigger: &Trigger, names: &mut Names) -> Result<Keys> {
    let mut keys = names.keys(trigger, &Trigger::plain(), &[])?;
    let lines = actions(&trigger.actions, names)?.into_iter().map(|entry| format!("    {entry},\n"));
    keys.put("do", format!("[\n{}]", lines.collect::<String>()));
    Ok(keys)
}

/// Each as a table. A question's has its choices, and theirs have their actions.
fn actions(actions: &[Action], names: &mut Names) -> Result<Vec<String>> {
    let (mut tables, mut place) = (Vec::new(), 0);
    while let Some(entry) = actions.get(place) {
        place += 1;
        let Action::Ask(text) = entry else {
            tables.push(action(entry, names)?.inline());
            continue;
        };
        let (turns, mut choices): (Vec<_>, _) = (Action::turns(actions, place).collect(), Vec::new());
        for pair in turns.windows(2) {
            let Action::Choice(label) = &actions[pair[0]] else { continue };
            let own = list(&self::actions(&actions[pair[0] + 1..pair[1]], names)?);
            choices.push(Keys::default().put("say", string(label)).put("do", own).inline());
        }
        tables.push(Keys::default().put("ask", string(text)).put("choices", list(&choices)).inline());
        place = turns.last().map_or(place, |end| end + 1);
    }
    Ok(tables)
}

fn action(action: &Action, names: &mut Names) -> Result<Keys> {
    let mut keys = Keys::default();
    match action {
        Action::Set(name, cell) => keys.put("set", string(name)).append(names.cell_keys(cell.clone())?),
        Action::Sky(sky) => keys.put("sky", scenery::sky(sky, names)?.inline()),
        Action::Await(name) => keys.put("wait", string(name)),
        Action::Choice(_) | Action::Asked => keys.put("wait", 0),
        Action::Again => keys.put("again", true),
        Action::Win => keys.put("win", true),
        Action::Exit(None) => keys.put("exit", true),
        Action::Exit(Some(entry)) => keys.put("exit", names.level(entry)),
        _ => {
            let (declared, values) = action.values();
            for (place, (key, value)) in declared.iter().zip(values).enumerate() {
                if place == 0 || value != Value::None {
                    keys.put(key.name, names.value(&value, &key.form)?);
                }
            }
            &mut keys
        }
    };
    Ok(keys)
}
