//! A game's tables. Kinds are written whole, with no `like`.

use super::keys::{Keys, color, number, string};
use super::names::Names;
use super::{cell, scenery};
use crate::error::Result;
use crate::map::rules::{Ambience, Items, Kind, Player, Rules, Screen, Sounds, Weapon};
use crate::map::trigger::{Action, Occasion, Trigger};
use crate::sound::{Origin, Sound};
use crate::texture::Texture;

pub fn tables(rules: &Rules, names: &mut Names) -> Result<String> {
    let mut text = String::new();
    for Ambience { sound: own, x, y, z, radius, volume, name } in &rules.sounds {
        let mut keys = Keys::default();
        keys.put("sound", sound(Some(own), names)?)
            .put("x", number(*x))
            .put("y", number(*y))
            .maybe("z", z.map(number));
        text += &keys
            .put("radius", number(*radius))
            .number("volume", *volume, 1.0)
            .text("name", name)
            .table("[[sounds]]");
    }
    text += &player(&rules.player, names)?;
    for entry in &rules.weapons {
        text += &weapon(entry, names)?.table(&format!("[weapons.{}]", string(&entry.name)));
    }
    text += if rules.has_tables { "\n[kinds]\n" } else { "" };
    for (name, entry) in &rules.kinds {
        text += &kind(entry, names)?.table(&format!("[kinds.{}]", string(name)));
    }
    for entry in &rules.triggers {
        text += &trigger(entry, names)?.table("[[triggers]]");
    }
    Ok(text)
}

pub fn screen(screen: Option<&Screen>, names: &Names) -> Result<Option<String>> {
    let Some(Screen { text, picture: own }) = screen else { return Ok(None) };
    Ok(Some(Keys::default().put("text", string(text)).maybe("picture", picture(own, names)?).inline()))
}

pub fn sound(sound: Option<&Sound>, names: &Names) -> Result<String> {
    match sound.map(|sound| &sound.origin) {
        None => Ok("false".into()),
        Some(Origin::BuiltIn(name)) => Ok(string(name)),
        Some(Origin::File(path)) => names.path(path, &[]),
    }
}

fn picture(texture: &Option<Texture>, names: &Names) -> Result<Option<String>> {
    texture.as_ref().map(|texture| names.entry(texture)).transpose()
}

fn items(items: &Items) -> String {
    items.iter().fold(&mut Keys::default(), |keys, (name, count)| keys.put(&string(name), count)).inline()
}

fn sounds(sounds: &Sounds, names: &Names) -> Result<Option<String>> {
    let mut keys = Keys::default();
    sounds.iter().try_for_each(|(occasion, own)| {
        sound(own.as_ref(), names).map(|text| _ = keys.put(occasion, text))
    })?;
    Ok((!sounds.is_empty()).then(|| keys.inline()))
}

pub fn player(player: &Player, names: &Names) -> Result<String> {
    let (mut keys, mut icons) = (Keys::default(), Keys::default());
    for (item, icon) in &player.icons {
        icons.put(&string(item), names.entry(icon)?);
    }
    let show = |show: &Vec<String>| {
        format!("[{}]", show.iter().map(|item| string(item)).collect::<Vec<_>>().join(", "))
    };
    keys.maybe("items", player.items.as_ref().map(items))
        .maybe("most", (!player.most.is_empty()).then(|| items(&player.most)));
    keys.maybe("weapon", player.weapon.as_deref().map(string)).maybe("show", player.show.as_ref().map(show));
    keys.maybe("icons", (!player.icons.is_empty()).then(|| icons.inline()));
    Ok(keys.maybe("sounds", sounds(&player.sounds, names)?).table("[player]"))
}

fn weapon(weapon: &Weapon, names: &Names) -> Result<Keys> {
    let mut keys = Keys::default();
    keys.put("damage", weapon.damage).put("interval", number(weapon.interval));
    keys.maybe("ammo", weapon.ammo.as_deref().map(string)).maybe("range", weapon.range.map(number));
    keys.maybe("projectile", weapon.projectile.as_deref().map(string)).number(
        "pellets",
        weapon.pellets.into(),
        1.0,
    );
    keys.number("spread", weapon.spread, 0.0)
        .number("blast", weapon.blast, 0.0)
        .put("aim", number(weapon.aim));
    keys.maybe("recharge", weapon.recharge.map(number))
        .number("jitter", weapon.jitter, 0.0)
        .put("noise", number(weapon.noise));
    keys.put("sprite", names.entry(&weapon.sprite)?)
        .put("impact", picture(&weapon.impact, names)?.unwrap_or("false".into()));
    keys.maybe("flash", weapon.flash.map(color)).put("sound", sound(weapon.sound.as_ref(), names)?);
    keys.put("impact_sound", sound(weapon.impact_sound.as_ref(), names)?);
    Ok(keys)
}

fn kind(kind: &Kind, names: &Names) -> Result<Keys> {
    let (mut keys, plain) = (Keys::default(), Kind::new(""));
    keys.maybe("sprite", kind.has_sprite.then(|| names.entry(&kind.thing.sprite)).transpose()?);
    scenery::thing_keys(&mut keys, &kind.thing, &plain.thing);
    for (key, pose) in Kind::POSES.iter().zip(&kind.poses) {
        keys.maybe(key, picture(pose, names)?);
    }
    keys.maybe("gives", (!kind.gives.is_empty()).then(|| items(&kind.gives)));
    keys.put("gives_name", kind.gives_name).put("carry", kind.carry).put("exit", kind.exit);
    keys.maybe("message", kind.message.as_deref().map(string)).maybe("health", kind.health);
    keys.number("speed", kind.speed, plain.speed).maybe("weapon", kind.weapon.as_deref().map(string));
    keys.number("sight", kind.sight, plain.sight).flag("deaf", kind.deaf).number(
        "distance",
        kind.distance,
        plain.distance,
    );
    keys.number("wind_up", kind.wind_up, plain.wind_up).number("flinch", kind.flinch, plain.flinch);
    keys.maybe("drops", kind.drops.as_deref().map(string)).maybe("glow", kind.glow.map(color));
    keys.maybe("sounds", sounds(&kind.sounds, names)?);
    Ok(keys)
}

fn trigger(trigger: &Trigger, names: &mut Names) -> Result<Keys> {
    let lines = trigger.actions.iter().map(|entry| Ok(format!("    {},\n", action(entry, names)?.inline())));
    let (lines, mut keys) = (lines.collect::<Result<String>>()?, Keys::default());
    keys.put("on", string(Occasion::NAMES[trigger.on as usize])).text("at", &trigger.at);
    keys.maybe("needs", (!trigger.needs.is_empty()).then(|| items(&trigger.needs)))
        .flag("repeat", trigger.repeat);
    keys.put("do", format!("[\n{lines}]"));
    Ok(keys)
}

fn action(action: &Action, names: &mut Names) -> Result<Keys> {
    let mut keys =
        if let Action::Set(_, keys) = action { cell::keys(keys.clone(), names)? } else { Keys::default() };
    match action {
        Action::Open(name) => keys.put("open", string(name)),
        Action::Close(name) => keys.put("close", string(name)),
        Action::Set(name, _) => keys.put("set", string(name)),
        Action::Spawn { kind, at } => keys.put("spawn", string(kind)).put("at", string(at)),
        Action::Remove(name) => keys.put("remove", string(name)),
        Action::Teleport { to, heading } => {
            keys.put("teleport", string(to)).maybe("heading", heading.map(number))
        }
        Action::Give(given) => keys.put("give", items(given)),
        Action::Take(taken) => keys.put("take", items(taken)),
        Action::Say(text) => keys.put("say", string(text)),
        Action::Sound(own) => keys.put("sound", sound(own.as_ref(), names)?),
        Action::Sky(sky) => keys.put("sky", scenery::sky(sky, names)?.inline()),
        Action::Wait(seconds) => keys.put("wait", number(*seconds)),
        Action::Exit(level) => {
            keys.put("exit", level.as_deref().map_or("true".into(), |entry| names.level(entry)))
        }
    };
    Ok(keys)
}
