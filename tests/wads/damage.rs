//! Files that are cut short, damaged or too large.

use skycaster::ErrorKind;

use super::*;

fn sample(format: Format) -> Wad {
    let mut level = Level::row(&[Sector::new(0, 128), Sector::new(16, 96)]);
    level.sectors[0].flats[1] = "F_SKY1";
    level.thing(3001, [200, 64]);
    Wad::iwad().level("MAP01", &level, format)
}

fn try_load(bytes: Vec<u8>) -> skycaster::Result<Game> {
    Game::load(&Assets::memory([("a.wad", bytes)]), "a.wad")
}

#[track_caller]
fn assert_refused(bytes: Vec<u8>, cause: &str) -> ErrorKind {
    let error = try_load(bytes).unwrap_err();
    let text = error.to_string();
    assert!(text.contains("a.wad") && text.contains(cause), "{text} should mention {cause:?}");
    error.kind()
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_by_name() {
    for format in FORMATS {
        let bytes = pwad(&Level::hall(1), format).bytes();
        (4..bytes.len()).for_each(|length| _ = assert_refused(bytes[..length].into(), "cut short"));
    }
}

#[test]
fn a_damaged_lump_is_named() {
    for name in ["THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "TEXTURE1"] {
        let mut wad = sample(Format::Doom);
        wad.bytes_of(name).truncate(7);
        assert_refused(wad.bytes(), &format!("{name} is cut short"));
    }
    for (name, at, cause) in
        [("LINEDEFS", 0, "vertex 200"), ("LINEDEFS", 10, "side 200"), ("SIDEDEFS", 28, "sector 200")]
    {
        let mut wad = sample(Format::Doom);
        wad.bytes_of(name)[at] = 200;
        assert_refused(wad.bytes(), cause);
    }
    let mut wad = sample(Format::Udmf);
    wad.bytes_of("TEXTMAP").truncate(50);
    assert_refused(wad.bytes(), "line 3 of its TEXTMAP");
    assert_refused(Wad::iwad().bytes(), "no level");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let mut lines = sample(Format::Doom);
    lines.bytes_of("LINEDEFS").resize(14 * 65_537, 0);
    assert_eq!(assert_refused(lines.bytes(), "65536 lines"), ErrorKind::TooLarge);
    let lumps = Wad { is_iwad: false, lumps: vec![Default::default(); 65_537] };
    assert_eq!(assert_refused(lumps.bytes(), "65536 lumps"), ErrorKind::TooLarge);
}

#[test]
fn mutated_files_give_a_level_or_a_message() {
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(1), 0);
    for format in FORMATS.repeat(60) {
        let mut wad = sample(format);
        wad.lumps.retain(|lump| !lump.1.is_empty() || !lump.0.starts_with('F') || random.u8(..20) > 0);
        for _ in 0..4 {
            // The level's lumps come last, and the headers of the others first.
            let count = wad.lumps.len();
            let first = if random.bool() { count - 6 } else { 0 };
            let bytes = &mut wad.lumps[random.usize(first..count)].1;
            let reach = if first == 0 { bytes.len().min(48) } else { bytes.len() };
            if let Some(at) = random.choice(0..reach) {
                bytes[at] = random.choice([0, 1, 2, b'9', 0x7f, 0x80, 0xff]).unwrap();
            }
        }
        match try_load(wad.bytes()) {
            Ok(game) => {
                play(&game, 0).hold(skycaster::game::Key::Up, 5);
                view(&game);
                loaded += 1;
            }
            Err(error) => assert!(error.to_string().contains("a.wad"), "{error}"),
        }
    }
    assert!((30..170).contains(&loaded), "{loaded} of 180 load");
}
